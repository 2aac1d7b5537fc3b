"""Reasons to doubt a rule that fits: nearly any problem has a list of numbers, but few have a list of like things."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations

from ...algebra.expressions import constant
from ...tables import read_table
from ...text.reading import NONE
from .patterns import Given
from .terms import Terms, kind_words

_OF_A_LIST = frozenset(["sum", "mean_of_items", "median", "mode", "least", "gcf", "multiple", "product"])
_OPERATORS = frozenset("+-*/^=<>|") | {"<=", ">="}
Doubt = tuple[str, float]


@cache
def _rows() -> list[list[str]]:
    return read_table("sets/doubts.txt", 4)


def find_doubts(terms: Terms, topic: str, names: Sequence[str]) -> Iterator[Doubt]:
    """Each with its cost. `names` are the terms that the rule uses."""
    for own, name, cues, cost in _rows():
        if own == topic and terms.line.holds(cues):
            yield name, float(cost)
    if topic != "remainder" and any(_in_formula(terms, item, topic) for item in terms.items):
        yield "a number inside a formula", 3.5
    if topic not in ("remainder", "chance") and not _OF_A_LIST.isdisjoint(names):
        yield from _of_list(terms, topic, names)
    if topic == "counting" and any(given.quantity.form == "multiplier" for given in terms.line.givens):
        yield "a number that is no item", 2.5
    if topic == "average":
        yield from _of_means(terms, names)
    if "smallest" in names and terms.values["smallest"] in [
        given.number._replace(quantity=-1) for given in terms.line.givens
    ]:
        yield "the answer is in the text", 2
    if topic == "chance":
        yield from _of_chance(terms)


def _in_formula(terms: Terms, item: Given, topic: str) -> bool:
    tokens = terms.line.reading.tokens
    token = tokens[item.token]
    neighbours = tokens[max(item.token - 1, 0) : item.token + 2]
    if any(other.tag == "LETTER" and (other.start == token.end or other.end == token.start) for other in neighbours):
        return item.quantity.unit is None
    return topic != "sequence" and item.mark == "n" and any(other.word in _OPERATORS for other in neighbours)


def _of_list(terms: Terms, topic: str, names: Sequence[str]) -> Iterator[Doubt]:
    reading, items = terms.line.reading, terms.items
    alike = [*items, terms.roles["mean"]] if "mean" in names else items
    quantities = [given.quantity for given in alike]
    values = [item.number.value for item in items]
    if topic == "counting":
        if any(
            (q.unit and any(q.unit.dimension)) or q.value.denominator > 1 or not 1 < q.value <= 100 for q in quantities
        ):
            yield "a factor that is no count of choices", 4
        return
    if len({q.unit.dimension + (q.unit.name == "%",) for q in quantities if q.unit}) > 1:
        yield "unlike units", 4
    if any(q.form == "multiplier" or reading.tokens[q.token].word in ("half", "one") for q in quantities):
        yield "a number that is no item", 2.5
    if topic == "divisors":
        if 1 in values or (len(values) == 2 and sum(q.form == "words" and q.value == 2 for q in quantities) == 1):
            yield "a number that is no item", 3
        if "gcf" in names and len({bool(q.unit) for q in quantities}) > 1:
            yield "unlike units", 2
        return
    if len({item.mark == "p" for item in items}) > 1:
        yield "unlike units", 2
    if "count" not in names and len(items) < 3:
        yield "a short list", 1 if "mean" in names or not _is_one_run(terms) else 0.3
    if "count" not in names and min(values) > 0 and max(q.value for q in quantities) > 12 * min(values):
        yield "items of unlike size", 0.5 if _is_one_run(terms) else 2.5
    if "count" not in names and len({q.noun != NONE and reading.tokens[q.noun].lemma for q in quantities}) > 2:
        yield "unlike things", 0.3 if _is_one_run(terms) else 1.5
    if any(token.tag == "LETTER" for token in reading.tokens[items[0].token : items[-1].token + 3]):
        yield "a letter among the items", 0.5 if "mean" in names and _is_one_run(terms) else 2.5


def _is_one_run(terms: Terms) -> bool:
    """ "4, 9, x and 12"."""
    places = [item.token for item in terms.items]
    return places[-1] - places[0] <= 4 * (len(places) - 1)


def _of_means(terms: Terms, names: Sequence[str]) -> Iterator[Doubt]:
    """A mean, its change and the values that it is taken over must be measured alike."""
    measured = [terms.roles[name] for name in ("mean", "mean2", "rise", "fall") if name in names]
    if len({given.quantity.unit for given in measured if given.quantity.unit}) > 1:
        yield "unlike units", 3
    if "mean_of_items" in names and not _is_one_run(terms):
        with_units = sum(item.quantity.unit is not None for item in terms.items)
        if 1 < with_units < len(terms.items) - 1 or terms.line.holds("# (W) (W) each/every ; each W #"):
            yield "counts among the values", 1.5
    if "weighted" in names:
        reading = terms.line.reading
        if any(item.quantity.form != "digits" and item.number.value <= 1 for item in terms.items):
            yield "a number that is no item", 2.5
        if len({reading.tokens[item.token].sentence for item in terms.items}) > 3:
            yield "counts in several sentences", 1.5
    elif "mean" in names and "n" in names and "count" not in names:
        mean = terms.roles["mean"].number.value
        if any(not mean / 3 <= item.number.value <= 3 * mean for item in terms.items) and not _is_one_run(terms):
            yield "items far from their mean", 1.5


def _of_chance(terms: Terms) -> Iterator[Doubt]:
    if len(terms.items) > 4 and len({terms.line.reading.tokens[item.token].sentence for item in terms.items}) > 1:
        yield "counts in several sentences", 2
    line, tokens = terms.line, terms.line.reading.tokens
    single = "favourable" in terms.values and not line.holds("?sum/total/add*/product/doubles/double")
    if single and line.holds("?all/none/both/dice/they/consist* ; ?at least/most #n W ; #n dice/coins ; DRAW #n W ~of"):
        yield "several draws read as one", 2
    counted = [item for item in terms.items if item in terms.covers.get("chance", ()) and item.token < line.asks[0]]
    if len(counted) > 1 and not line.holds("DIE/spin*/deck"):
        if len({tokens[item.token].sentence for item in counted}) > 1:
            yield "counts in several sentences", 1
        kinds = [frozenset(kind_words(line, item)) for item in counted]
        if not all(kinds) or any(first <= second for first, second in permutations(kinds, 2)):
            yield "a count of no kind of its own", 1.5
    if terms.values.get("favourable") == constant(0):
        yield "no outcome is favourable", 2
    if terms.line.holds("#n _ exactly # __ CHANCE"):
        yield "counts within counts", 2
