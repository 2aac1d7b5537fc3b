"""Solve a setup that a person wrote or corrected, in place of our reading of the text."""

from ..setup.notation import read_setup
from ..setup.searching import resolve_or_search
from ..sources.registry import SETUP
from ..text.reading import Reading
from .answers import build_result
from .decision import Decision
from .pool import Candidate
from .reasons import reason_for


def solve_setup(text: str, problem: Reading, explain: bool) -> Decision:
    """Of the problem, which may be empty, only its options and its rounding count."""
    lines = read_setup(text)
    setup, outcome = resolve_or_search(lines)
    reading = Reading(text, [], [], [], [], [], [], choices=problem.choices)
    rounding = problem if lines.places is None and lines.figures is None else lines
    reading.places, reading.figures = rounding.places, rounding.figures
    result = build_result(reading, setup, outcome, explain, as_typed=text)
    if outcome.failure:
        reason = reason_for(outcome.failure)
        result.status, result.reason, result.message = (
            "unsure" if result.answers else "unsolved",
            reason.code,
            reason.message,
        )
    elif result.answers:
        result.status, result.confidence = "solved", 1.0
    return Decision(problem, result, Candidate(SETUP, 0, setup, outcome, ()))
