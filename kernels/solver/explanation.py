"""The working behind an answer, as records. Offsets count characters in the text that the user gave."""

from dataclasses import dataclass


@dataclass(slots=True)
class ExplainedEquation:
    line: int  # from 1, in the order of Result.equations
    equation: str  # for programs
    display: str  # for people
    words: str | None  # the stretch of the problem that it came from
    start: int | None
    end: int | None
    origin: str | None  # the formula or fact behind it, where the words do not state it


@dataclass(slots=True)
class PlacedNumber:
    words: str  # as written: "two dozen", "$1.50"
    exact: str
    start: int
    end: int
    lines: list[int]  # the equations that use it


@dataclass(slots=True)
class ExplainedStep:
    """A line that follows from the earlier lines in `sources`. With several `equations`, one of them holds."""

    line: int  # steps are numbered on from the equations
    kind: str  # a fixed code; docs/explaining.md lists them
    description: str  # "Divide both sides of (5) by 2.5"
    equations: list[str]
    display: str
    sources: list[int]


@dataclass(slots=True)
class Check:
    """An equation with the values put back in."""

    line: int
    display: str  # "1.50 × 128 + 4 × 150 = 792"
    left: float | None  # None when the answer is a formula
    right: float | None
    holds: bool


@dataclass(slots=True)
class Explanation:
    equations: list[ExplainedEquation]
    numbers: list[PlacedNumber]  # those that were used or understood
    ignored: list[PlacedNumber]
    facts: list[str]  # constants, conversions and formulas brought in
    steps: list[ExplainedStep]
    checks: list[Check]
