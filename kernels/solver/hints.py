"""A result with a first step in place of its answer."""

import re
from dataclasses import replace

from .result import Answer, Result

_STATED = re.compile(r"^[A-Za-z]\w*(?: \[[^\]]*\])? = (?:1 ?\* ?)?(-?[\d./]+)\s*(?:#|$)", re.MULTILINE)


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
    spellings = {text for answer in answers for text in (answer.exact, f"{answer.value}")}
    return any(
        number in spellings or number.rstrip("0") in spellings and "." in number for number in _STATED.findall(lines)
    )
