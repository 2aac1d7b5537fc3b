"""Unequal sums at different times, brought to one date: present and future value, NPV and the internal rate."""

from fractions import Fraction
from functools import reduce

from ....algebra.expressions import Equation, Expression, Number, Unknown, apply, constant
from ....setup.structure import Asked, Setup, Variable
from ....text.reading import NONE, Reading
from ...outcome import settle
from ..chaining import UNUSED
from ..engine import PROPOSER
from ..phrases import Phrases
from ..table import has_any, members
from .slots import is_money, is_time

_COST = 0.4
_REACH = 7  # tokens between a sum and its date
Flow = tuple[Expression, Number]
"""A sum, and the year in which it falls."""


def read_flows(reading: Reading, phrases: Phrases) -> list[Setup]:
    sums = [k for k, quantity in enumerate(reading.quantities) if is_money(quantity.unit)]
    rates = [k for k, quantity in enumerate(reading.quantities) if quantity.unit and quantity.unit.name == "%"]
    if len(sums) < 2 or len(rates) > 1 or len(reading.questions) > 1 or has_any(phrases, "not flows"):
        return []
    asks = {phrase for phrase, places in phrases.items() if places[-1][0] >= reading.questions[0].first}
    goal = next(
        (name for name in ("internal_rate", "net_value", "present_value", "future_value") if has_any(asks, name)), ""
    )
    if not goal or bool(rates) == (goal == "internal_rate"):
        return []
    has_outlay = goal in ("internal_rate", "net_value")
    flows, accounted = _flows(reading, phrases, sums, has_outlay)
    end = _horizon(reading) if goal == "future_value" else constant(0)
    if len({year.value for _, year in flows}) < len(sums) or end is None:
        return []
    rate = Number(reading.quantities[rates[0]].value, rates[0]) if rates else Unknown(0)
    growth = apply("+", constant(1), apply("/", rate, constant(100)))
    first, *rest = (_moved(value, growth, end.value - year.value) for value, year in flows)
    inflow = reduce(lambda total, term: apply("+", total, term), rest)
    value = apply("-", inflow, first) if has_outlay else apply("+", first, inflow)
    money = reading.quantities[sums[0]].unit
    label, unit = goal.replace("net", "net present").replace("_", " "), money.name if rates and money else "%"
    equation = Equation(Unknown(0) if rates else constant(0), value, None, "each sum is moved to one date")
    setup = Setup(
        PROPOSER, [equation], [Variable(label, unit, signed=goal == "net_value")], [Asked(Unknown(0), label, unit)],
        -_COST, ["cash flows"], ["Each sum falls at the end of its year."], accounted=accounted,
    )  # fmt: skip
    setup.accounted |= {end.quantity} - {NONE}
    used = setup.used() | setup.accounted
    setup.score -= UNUSED * sum(k not in used and not q.role for k, q in enumerate(reading.quantities))
    return [] if settle(setup).failure else [setup]


def _flows(reading: Reading, phrases: Phrases, sums: list[int], has_outlay: bool) -> tuple[list[Flow], set[int]]:
    """Sums with no dates of their own fall a year apart, if there are three or more. Also the quantities understood."""
    quantities, flows, dates = reading.quantities, list[Flow](), set[int]()
    now = [first for phrase in members("now") for first, _ in phrases.get(phrase, ())]
    stops = [quantities[k].token for k in sums[1:]] + [len(reading.tokens)]
    for place, (k, stop) in enumerate(zip(sums, stops, strict=True)):
        near = range(quantities[k].token, min(stop, quantities[k].token + _REACH + 1))
        date = next((j for j, q in enumerate(quantities) if q.token in near and _is_year(reading, j)), None)
        ordinal = next((t.word for t in reading.tokens[near.start : near.stop] if t.tag == "ORD"), None)
        if has_outlay and place == 0 or date is None and any(at in near for at in now):
            year = constant(0)
        elif date is not None and (place == 0 or dates or len(sums) == 2):
            year = Number(quantities[date].value, date)
            dates.add(date)
        elif len(sums) > 2 or ordinal:
            year = constant(flows[-1][1].value + 1 if flows else 1)
        else:
            return [], set()
        flows.append((Number(quantities[k].value, k), year))
    counted = {j for j, q in enumerate(quantities) if _is_year(reading, j) and q.value == flows[-1][1].value}
    return flows, dates | counted


def _is_year(reading: Reading, index: int) -> bool:
    quantity = reading.quantities[index]
    if is_time(quantity.unit):
        return quantity.unit is not None and quantity.unit.name == "year"
    return reading.tokens[quantity.token - 1].lemma == "year" and quantity.unit is None and quantity.value < 100


def _horizon(reading: Reading) -> Number | None:
    """The year named last, if it is in the question."""
    years = [k for k in range(len(reading.quantities)) if _is_year(reading, k)]
    if not years or reading.quantities[years[-1]].token < reading.questions[0].first:
        return None
    return Number(reading.quantities[years[-1]].value, years[-1])


def _moved(value: Expression, growth: Expression, years: Fraction) -> Expression:
    if years == 0:
        return value
    return apply(
        "*" if years > 0 else "/", value, growth if abs(years) == 1 else apply("^", growth, constant(abs(years)))
    )
