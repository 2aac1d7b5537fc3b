"""Answers that are no number: an expression, an equation, a name, yes or no, a day.

None of these reads a story. Each does algebra on what is written out, or puts numeric questions to the proposers.
"""

from collections.abc import Callable

from ...text.reading import Reading
from ..decision import Decision
from ..reasons import reason_for
from .choosing import choose
from .days import find_day
from .lettering import write_in_letters
from .lines import describe_line
from .written import work_on_written


def answer_in_another_form(
    reading: Reading, decide: Callable[[str], Decision], min_confidence: float
) -> Decision | None:
    """None for a problem that asks for numbers. `decide` solves another text."""
    if reading.parts or reading.ambiguities or reading.unread or "[picture]" in reading.text:
        return None
    decision = (
        work_on_written(reading)
        or describe_line(reading)
        or find_day(reading)
        or write_in_letters(reading, decide)
        or choose(reading, decide)
    )
    if decision and decision.result.status == "solved" and decision.result.confidence < min_confidence:
        reason, result = reason_for("low_confidence"), decision.result
        result.status, result.reason, result.message = "unsure", reason.code, reason.message
    return decision
