"""What is said of a student's working."""

from dataclasses import dataclass
from typing import Literal

LineVerdict = Literal["holds", "wrong", "cannot_tell"]


@dataclass(slots=True)
class WorkLine:
    text: str
    verdict: LineVerdict
    message: str | None = None


@dataclass(slots=True)
class Work:
    first_wrong: int | None  # lines count from 1, and blank ones are left out
    lines: list[WorkLine]
