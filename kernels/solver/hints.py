"""A result with a first step in place of its answer."""

import math
import re
from dataclasses import replace
from fractions import Fraction

from .result import Answer, Result

_NAME, _NUMBER = r"[A-Za-z]\w*(?: \[[^\]]*\])?", r"(?:1 ?\* ?)?(-?[\d./]+)"
_STATED = re.compile(rf"^(?:{_NAME} = {_NUMBER}|{_NUMBER} = {_NAME})\s*(?:#|$)", re.MULTILINE)
DIVIDING = "Divide one amount by another: which is the part, and which is the whole?"


def as_hint(result: Result) -> Result:
    """The result must have its explanation, if it has any answer."""
    equations = zip(result.equations, result.teacher_equations, strict=True)
    kept = [pair for pair in equations if not _gives_away(pair[0], result.answers)]
    alternatives = [
        replace(
            one,
            answers=[],
            equations=[line for line in one.equations if not _gives_away(line, one.answers)],
            setup=None if _gives_away(one.setup or "", one.answers) else one.setup,
        )
        for one in result.alternatives
    ]
    first_step = result.explanation.first_step if result.explanation else ""
    if any(re.search(rf"out {re.escape(one.display.replace('/', ' ÷ '))}\.$", first_step) for one in result.answers):
        first_step = DIVIDING
    return replace(
        result,
        hint=(first_step or "Solve the equations.") if result.answers else None,
        answers=[],
        unknowns=[replace(unknown, value=None, exact=None) for unknown in result.unknowns],
        equations=[one for one, _ in kept],
        teacher_equations=[shown for _, shown in kept],
        setup=None if _gives_away(result.setup or "", result.answers) else result.setup,
        other_solutions=[],
        choice=None,
        alternatives=alternatives,
        explanation=None,
    )


def _gives_away(lines: str, answers: list[Answer]) -> bool:
    """Whether one is no more than "median = 9", as where a law has done all the work."""
    values = [answer.value for answer in answers if answer.value is not None]
    stated = (Fraction(number) for pair in _STATED.findall(lines) for number in pair if _is_plain(number))
    return any(math.isclose(number, value) for number in stated for value in values)


def _is_plain(number: str) -> bool:
    return re.fullmatch(r"-?\d+(?:\.\d+|/[1-9]\d*)?", number) is not None
