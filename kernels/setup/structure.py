"""A Setup: one way to read a problem as mathematics. Every source proposes these, and the model ranks them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..algebra.expressions import Equation, Expression, Number, leaves
from ..text.reading import Span


@dataclass(slots=True)
class Variable:
    """What an unknown stands for. Unknown(i) is Setup.unknowns[i]."""

    label: str = ""  # as a teacher would put it: "nickels", "Ana's age", "amount at 4%"
    unit: str | None = None  # a Unit's name; None for a count of things or a bare number
    whole: bool = False  # a value that is not whole is impossible
    signed: bool = False  # a negative value is possible
    letter: str = ""  # the name that the text gives it, if any
    span: Span | None = None
    fuller: str = ""  # for its line of the setup, where the label is bare: "books sold" for "books"


@dataclass(slots=True)
class Asked:
    """One answer that the question wants, already in its unit. A percent is 25 with unit "%"."""

    expression: Expression
    label: str = ""
    unit: str | None = None
    form: str = ""  # how to display it: a bound such as "at least", "clock", "ratio", "fraction", "remainder"
    part: str | None = None
    options: tuple[tuple[str, Equation], ...] = ()  # for a choice: each answer in words, and when it is the one


class Interim(NamedTuple):
    """A named result on the way. The equations hold its working wherever it is used, so they are the whole model."""

    working: Expression
    label: str
    unit: str | None = None
    origin: str = ""  # as an Equation's


@dataclass(slots=True)
class Setup:
    proposer: str  # the name under which sources.registry lists what made it
    equations: list[Equation]
    unknowns: list[Variable]
    asked: list[Asked]
    score: float = 0.0  # the proposer's own opinion, like a log probability: 0 is flawless, -5 a long shot
    features: list[str] = field(default_factory=list)  # rules used and doubts met, each with a learned weight
    assumptions: list[str] = field(default_factory=list)  # sentences for the user: "g = 9.8 m/s^2"
    facts: list[str] = field(default_factory=list)  # constants and conversions brought in: "a dime is 10 cents"
    accounted: set[int] = field(default_factory=set)  # quantities understood but in no equation: "two numbers"
    roots: list[tuple[float, ...]] | None = None  # the unknowns' values in floats, once somebody has solved for them

    interims: list[Interim] = field(default_factory=list)  # each after those that it uses
    formulas: dict[str, str] = field(default_factory=dict)  # by origin, in words: "area = π × radius²"
    is_searched: bool = False  # whether its roots were found by trying whole numbers

    def expressions(self) -> list[Expression]:
        """Both sides of each equation, then what is asked."""
        sides = [side for equation in self.equations for side in (equation.left, equation.right)]
        return sides + [asked.expression for asked in self.asked]

    def numbers(self) -> list[Number]:
        return [leaf for expression in self.expressions() for leaf in leaves(expression) if isinstance(leaf, Number)]

    def used(self) -> set[int]:
        """The quantities that appear in an equation or in what is asked."""
        return {number.quantity for number in self.numbers() if number.quantity >= 0}
