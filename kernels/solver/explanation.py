"""The working behind an answer, as records. Offsets count characters in the text that the user gave."""

from dataclasses import dataclass, field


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
class WorkedLine:
    """A line of the solution that a pupil is shown."""

    label: str  # what it finds, what was done, or the words that it stands for; may be empty
    text: str  # "1/4 of 36 = 9"
    value: float | None = None  # that a line of arithmetic comes to
    mark: str = ""  # "(1)", if a later line refers to it


@dataclass(slots=True)
class Segment:
    size: float
    text: str
    label: str


@dataclass(slots=True)
class Bar:
    """One bar of a bar model: a whole, and the parts that make it."""

    text: str
    label: str
    segments: list[Segment]


@dataclass(slots=True)
class Explanation:
    equations: list[ExplainedEquation]
    numbers: list[PlacedNumber]  # those that were used or understood
    ignored: list[PlacedNumber]
    facts: list[str]  # constants, conversions and formulas brought in
    steps: list[ExplainedStep]
    checks: list[Check]
    solution: list[WorkedLine] = field(default_factory=list)
    conclusion: str = ""  # "Maya has 25 pens left."
    bars: list[Bar] = field(default_factory=list)
    first_step: str = ""  # as a hint, without its result
