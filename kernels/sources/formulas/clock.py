"""Times of day: end = start + duration, for whichever is asked."""

from functools import reduce

from ...algebra.expressions import Equation, Expression, Number, Unknown, apply, constant, scaled
from ...algebra.numeric import evaluate
from ...setup.structure import Asked, Setup, Variable
from ...text.reading import Reading
from ...text.units import Unit, equivalence, unit_named
from .chaining import UNUSED
from .engine import PROPOSER
from .givens import Given, find_givens
from .phrases import Phrases, phrases_within
from .table import has_any

_ORIGIN = "end = start + duration"


def read_clock(reading: Reading, phrases: Phrases) -> list[Setup]:
    givens, question = find_givens(reading), reading.questions[-1]
    clocks = [given for given in givens if reading.quantities[given.quantities[0]].form == "clock"]
    spans = [g for g in givens if g not in clocks and g.unit and g.unit.name in ("hour", "minute", "second")]
    asks = phrases_within(phrases, question.first, question.stop)
    cost = 0.2 + UNUSED * (len(givens) - len(clocks) - len(spans)) + 1.5 * has_any(phrases, "not timing")
    if len(clocks) == 1 and spans and has_any(asks, "asking the time"):
        return [_time_of_day(reading, phrases, asks, clocks[0], spans, cost)]
    is_span = question.kind == "how long" or "how_much_time" in asks or has_any(asks, "lasting")
    if len(clocks) in (2, 4) and (is_span or question.unit and question.unit.name in ("hour", "minute")):
        return [_duration(reading, clocks, spans, question.unit, cost)]
    return []


def _total(spans: list[Given], unit: Unit, facts: list[str]) -> Expression:
    parts = []
    for span in spans:
        own = span.unit or unit
        facts += [equivalence(own, unit)] if own != unit and not facts else []
        parts.append(scaled(span.value, own.factor / unit.factor))
    return reduce(lambda total, part: apply("+", total, part), parts)


def _unit(name: str) -> Unit:
    unit = unit_named(name)
    assert unit
    return unit


def _time_of_day(
    reading: Reading, phrases: Phrases, asks: set[str], clock: Given, spans: list[Given], cost: float
) -> Setup:
    clause = reading.clauses[reading.tokens[clock.first].clause]
    near = phrases_within(phrases, clause.first, clause.stop)
    backwards = has_any(phrases, "earlier") or (
        not has_any(asks, "ending")
        and (has_any(near, "ending") or has_any(asks, "starting") > has_any(near, "starting"))
    )
    facts: list[str] = []
    value = apply("-" if backwards else "+", clock.value, _total(spans, _unit("hour"), facts))
    if evaluate(value, ()) < 0:
        value = apply("+", value, constant(24))
    label = "starting time" if backwards else "ending time"
    return Setup(
        PROPOSER, [Equation(Unknown(0), value, None, _ORIGIN)], [Variable(f"{label}, in hours after midnight", "hour")],
        [Asked(Unknown(0), label, None, "clock")], -cost, ["time of day"], facts=facts,
    )  # fmt: skip


def _duration(reading: Reading, clocks: list[Given], spans: list[Given], unit: Unit | None, cost: float) -> Setup:
    """Durations given besides the clock times, such as a break, are taken off."""
    gaps: list[Expression] = []
    for start, end in zip(clocks[::2], clocks[1::2], strict=True):
        before = {token.word for token in reading.tokens[max(0, start.first - 4) : start.first]}
        if not before.isdisjoint(("ended", "finished", "arrived", "ends", "finishes", "arrives")):
            start, end = end, start
        gap: Expression = apply("-", end.value, start.value)
        if (hours := evaluate(gap, ())) <= 0:
            has_half = "m" in reading.tokens[end.first].word or hours <= -12
            gap = apply("+", gap, constant(24 if has_half else 12))
        gaps.append(gap)
    value, facts = reduce(lambda total, gap: apply("+", total, gap), gaps), list[str]()
    hours = evaluate(value, ())
    unit = unit or _unit("hour" if hours >= 1 and abs(hours * 2 - round(hours * 2)) < 1e-9 and not spans else "minute")
    if unit.name != "hour":
        value = apply("*", value, Number(3600 / unit.factor))
        facts.append(equivalence(_unit("hour"), unit))
    if spans:
        value, cost = apply("-", value, _total(spans, unit, facts)), cost + 0.9
    return Setup(
        PROPOSER, [Equation(Unknown(0), value, None, _ORIGIN)], [Variable("time taken", unit.name)],
        [Asked(Unknown(0), "time taken", unit.name)], -cost, ["elapsed time"], facts=facts,
    )  # fmt: skip
