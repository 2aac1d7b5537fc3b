"""Answers as a sheet's directions want them."""

import re
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ..algebra.expressions import scaled
from ..setup.structure import Asked, Setup
from ..sources.outcome import Outcome
from ..text.directions import find_directions
from ..text.reading import Reading
from ..text.units import DIMENSIONS, Unit, same_currency, unit_named
from .result import Answer, Result

_TEMPERATURE = DIMENSIONS.index("temperature")
_SHARES = re.compile(r"\b(?:probability|chance|fraction|part|portion|share)\b")
_AGES = re.compile(r"\bages?\b")
_USES = {"pi": re.compile(r"\bpi\b"), "g": re.compile(r"^g = ")}


def constants_needed(result: Result, directions: str) -> str:
    """The directions that give a value to a constant which this result took for granted."""
    lines = [*result.equations, *result.assumptions]
    given = [one for one in find_directions(directions) if one.constant and not one.cancels] if directions else []
    return " ".join(one.sentence for one in given if any(map(_USES[one.constant].search, lines)))


def as_directed(reading: Reading, setup: Setup, outcome: Outcome) -> tuple[Setup, Outcome]:
    """With each answer that can be in the unit or form of "Give all answers in ..."."""
    if not (reading.give_in or reading.give_as) or not outcome.answers:
        return setup, outcome
    changed = [_directed(reading, asked) for asked in setup.asked]

    def converted(values: tuple[float | None, ...]) -> tuple[Any, ...]:
        return tuple(v and v * float(factor) for v, (_, factor) in zip(values, changed, strict=True))

    outcome = outcome._replace(answers=converted(outcome.answers), others=[converted(one) for one in outcome.others])
    return replace(setup, asked=[asked for asked, _ in changed]), outcome


def _directed(reading: Reading, asked: Asked) -> tuple[Asked, Fraction]:
    own, factor = unit_named(asked.unit or ""), Fraction(1)
    if reading.give_as and not asked.form and asked.unit != "%":
        asked = replace(asked, form=reading.give_as)
    wanted = _wanted(reading, own, asked.label)
    if wanted is None or asked.form in ("clock", "ratio", "remainder") or wanted.dimension[_TEMPERATURE]:
        return asked, factor
    factor = (own.factor if own else 1) / wanted.factor
    return replace(asked, expression=scaled(asked.expression, factor), unit=wanted.name), factor


def _wanted(reading: Reading, own: Unit | None, label: str) -> Unit | None:
    """The unit that an answer must change to. One that its own question names stands."""
    unit = reading.give_in
    if unit is None or (own and any(question.unit == own for question in reading.questions)):
        return None
    if _AGES.search(label):
        return None
    if own is None:
        return unit if unit.name == "%" and _SHARES.search(label) else None
    powers = (unit_named(f"{power} {unit.name}") for power in ("square", "cubic"))
    alike = (one for one in (unit, *powers) if one and one.dimension == own.dimension and same_currency(one, own))
    return next((one for one in alike if one.factor != own.factor), None)


def unheeded(reading: Reading, answers: list[Answer]) -> Unit | None:
    """The unit of the directions, if an answer that should be in it may not be."""
    unit = reading.give_in
    if unit is None or any(question.unit or question.kind == "how many" for question in reading.questions):
        return None
    stated = {q.unit for q in reading.quantities if q.unit and q.unit.dimension == unit.dimension and q.unit != unit}
    for answer in answers:
        own = unit_named(answer.unit or "")
        if (own is None and stated and not answer.display.endswith(".m.")) or (
            own and _wanted(reading, own, answer.label)
        ):
            return unit
    return None
