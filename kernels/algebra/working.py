"""The written record of a solution: numbered lines, each drawn from earlier ones."""

from collections.abc import Sequence
from typing import NamedTuple

from .expressions import Equation, Expression, Number, Operation, Unknown, leaves
from .polynomials import TooHard

MAX_STEPS = 160
MAX_LEAVES = 1000


class Line(NamedTuple):
    number: int  # the given equations are 1, 2 and so on, and steps follow on from them
    left: Expression
    right: Expression


class Step(NamedTuple):
    """A line that follows from the lines in `sources`. With several equations, one of them holds."""

    number: int
    kind: str
    equations: tuple[Equation, ...]
    sources: tuple[int, ...]
    by: Expression | None = None  # what both sides were multiplied or divided by, or what was taken from both
    swapped: bool = False  # the sides then changed places


class Working:
    def __init__(self, equations: Sequence[Equation]) -> None:
        self.given = [Line(number, equation.left, equation.right) for number, equation in enumerate(equations, 1)]
        self.steps: list[Step] = []
        self.found: dict[int, Line] = {}  # unknown = something, in terms of the unknowns found after it

    def write(
        self, kind: str, sources: Sequence[int], sides: Sequence[tuple[Expression, Expression]], by: Expression | None
    ) -> int:
        if len(self.steps) >= MAX_STEPS:
            raise TooHard
        number = len(self.given) + len(self.steps) + 1
        self.steps.append(Step(number, kind, tuple(Equation(*pair) for pair in sides), tuple(sources), by))
        return number

    def then(self, line: Line, kind: str, left: Expression, right: Expression, by: Expression | None = None) -> Line:
        """The next line, unless it would only repeat this one."""
        if (bare(left), bare(right)) == (bare(line.left), bare(line.right)):
            return line
        return Line(self.write(kind, [line.number], [(left, right)], by), left, right)

    def filled(self, expression: Expression, used: list[int]) -> Expression:
        """With what has been found put in. The numbers of the lines drawn on are added to `used`."""
        if isinstance(expression, Operation):
            return Operation(expression.operator, tuple(self.filled(part, used) for part in expression.operands))
        if not isinstance(expression, Unknown) or expression.slot not in self.found:
            return expression
        line = self.found[expression.slot]
        used.append(line.number)
        if len(used) > MAX_LEAVES:
            raise TooHard
        return self.filled(line.right, used)

    def substitute(self, line: Line, right_only: bool = False) -> Line:
        used: list[int] = []
        left = line.left if right_only else self.filled(line.left, used)
        right = self.filled(line.right, used)
        if not used:
            return line
        return Line(self.write("substitute", [line.number, *dict.fromkeys(used)], [(left, right)], None), left, right)


def bare(expression: Expression) -> Expression:
    """Without the links from its numbers to the text, and with x*3 as 3*x, so that like compares as like."""
    if not isinstance(expression, Operation):
        return Number(expression.value) if isinstance(expression, Number) else expression
    operands = tuple(map(bare, expression.operands))
    if expression.operator == "*" and isinstance(operands[-1], Number):
        operands = operands[::-1]
    return Operation(expression.operator, operands)


def slots_of(*expressions: Expression) -> list[int]:
    """Each occurrence of an unknown."""
    return [leaf.slot for expression in expressions for leaf in leaves(expression) if isinstance(leaf, Unknown)]
