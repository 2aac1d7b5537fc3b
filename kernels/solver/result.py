"""The Result: all that is said about one problem. Plain text, JSON and CSV are views of it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, is_dataclass
from typing import Any, Literal, SupportsFloat

from ..errors import InputError
from ..faults import INTERNAL_ERROR, report_fault
from .explanation import Explanation
from .marking.record import Work

Status = Literal["solved", "unsure", "unsolved", "error"]
Verdict = Literal["agrees", "close", "differs", "cannot_tell"]
Expected = str | SupportsFloat | Sequence[str | SupportsFloat]
"""An answer to check: text, a number, or a list of them."""


class WithDecimalCommas(str):
    """An answer from a spreadsheet that writes 2.5 as 2,5."""


class FromDate(str):
    """An answer such as 3/4 or 3:04 that a spreadsheet took for a date or a time, and so may have been 4/3 or 3:4."""

    def other_reading(self) -> str:
        return "/".join(self.split("/")[::-1]) if "/" in self else self.replace(":0", ":")


@dataclass(slots=True)
class Answer:
    """One thing that the question asks for."""

    label: str
    value: float | None  # rounded as the question says, and an int when whole; None for a symbolic answer
    exact: str | None  # never rounded: "150", "7/3", "f/(m*g)"
    unit: str | None = None
    display: str = ""  # "150 adults", "at least 14 weeks"
    part: str | None = None  # "a" for the answer to a question headed (a)


@dataclass(slots=True)
class UnknownValue:
    """A quantity that the problem leaves open, under the name that the equations give it."""

    name: str
    label: str
    value: float | None  # None for one that cancels
    exact: str | None
    unit: str | None = None


@dataclass(slots=True)
class Alternative:
    """One way to read the problem."""

    probability: float
    answers: list[Answer]
    equations: list[str]
    setup: str | None = None


@dataclass(slots=True)
class Result:
    """What came of one problem. Unless the status is "solved", `reason` and `message` say why."""

    id: str = "1"
    status: Status = "unsolved"
    confidence: float = 0.0
    reason: str | None = None  # a fixed code for programs
    message: str | None = None  # a sentence for people
    answers: list[Answer] = field(default_factory=list)
    unknowns: list[UnknownValue] = field(default_factory=list)
    equations: list[str] = field(default_factory=list)  # for programs: "1.5*x + 4*y = 792"
    other_solutions: list[list[Answer]] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    teacher_equations: list[str] = field(default_factory=list)  # the same equations for people: "1.50x + 4y = 792"
    notes: list[str] = field(default_factory=list)  # typos repaired, which of two readings of a number was taken
    choice: str | None = None  # the option of a multiple-choice problem that the answer matches
    verdict: Verdict | None = None  # on the answer that the user expected
    alternatives: list[Alternative] = field(default_factory=list)  # the likeliest readings, when asked for
    explanation: Explanation | None = None  # the working, when asked for
    setup: str | None = None  # the names, relations and question, in the notation that solve() also takes
    work: Work | None = None  # a student's working, marked
    hint: str | None = None  # a first step, when that was asked for in place of the answer

    def to_dict(self) -> dict[str, Any]:
        """The record that --json prints."""
        return {name: as_plain(getattr(self, name)) for name in self.__dataclass_fields__}


def expected_text(expected: Expected) -> str:
    if isinstance(expected, str) or not isinstance(expected, Iterable):
        return expected if isinstance(expected, str) else str(expected)
    return "; ".join(map(str, expected))


def failed(error: Exception, id: str) -> Result:
    """The result of a problem that raised, through its own fault or ours."""
    if isinstance(error, InputError):
        return Result(id, "error", reason=error.reason, message=str(error))
    return Result(id, "error", reason=INTERNAL_ERROR, message=report_fault(error))


def as_plain(value: Any) -> Any:
    """Records as dicts and tuples as lists, all the way down. JSON has no infinity or NaN, so those become None."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if is_dataclass(value):
        return {name: as_plain(getattr(value, name)) for name in value.__dataclass_fields__}
    return [as_plain(item) for item in value]
