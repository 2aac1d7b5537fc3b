"""A temperature or a height that rises and falls, and may pass zero."""

from ...algebra.expressions import Expression, apply
from .terms import Terms


def signed_terms(terms: Terms) -> None:
    """`reached` is the first number after all the others, each of which must be said to go up or down."""
    line, items = terms.line, [item for item in terms.items if item.mark != "c"]
    units = {item.quantity.unit for item in items if item.quantity.unit and "degree" not in item.quantity.unit.name}
    if len(items) < 2 or len(units) > 1 or any(item.mark == "d" for item in items):
        return
    signs = {
        line.givens[index].token: sign
        for sign, verbs in (("+", "CLIMB"), ("-", "SINK"))
        for _, (index,) in line.find(f"{verbs} (by/of) (another/a) (further) @")
    }
    first, *changes = items
    if first.token in signs or any(change.token not in signs or change.number.value < 0 for change in changes):
        return
    reached: Expression = first.number
    if line.words[first.token : first.token + 4].count("below"):
        reached = apply("neg", reached)
    elif line.holds("depth/deep/under/underwater") and first.number.value > 0:
        return
    for change in changes:
        reached = apply(signs[change.token], reached, change.number)
    terms.define("reached", reached, [item for item in terms.items if item.mark == "c"])
