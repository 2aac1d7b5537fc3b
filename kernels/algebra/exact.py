"""The exact values behind a root that was found in floats."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from .expressions import Equation, Expression, Letter, Number, Operation, Unknown, apply, constant, leaves
from .numeric import evaluate
from .polynomials import TooHard
from .printing import show, show_number
from .rationals import are_equal, nearest_simple, rational_value
from .ratios import is_constant
from .steps import Elimination
from .working import Step, slots_of

MAX_FACTORED_LEAVES = 60
_PI = Letter("pi")


class Value(NamedTuple):
    text: str  # "7/3", "5*sqrt(2)", "f/(g*m)"; twelve digits where there is no closed form
    number: Fraction | None  # as near as a float comes to one that is irrational; None for a formula
    rational: bool = True  # whether `number` is exact
    formula: Expression | None = None


class Solution(NamedTuple):
    unknowns: list[Value | None]  # None for one that is left free
    answers: list[Value | None]
    steps: list[Step]


def solve_exact(
    equations: Sequence[Equation],
    asked: Sequence[Expression],
    root: Sequence[float],
    answers: Sequence[float | None],
    with_steps: bool = False,
) -> Solution:
    """`root` and `answers` are the floats, with NaN or None for what is free or symbolic. Never raises."""
    quick = _by_guessing(equations, asked, root)
    if quick and not with_steps:
        return quick
    wanted = [*map(Unknown, range(len(root))), *asked]
    floats = [*root, *(math.nan if answer is None else answer for answer in answers)]
    try:
        working = Elimination(equations, root)
        values = [_value(working.value(part, with_steps), working.approximate) for part in wanted]
        steps = working.steps if all(map(_bears_out, values, floats)) else None
    except TooHard:
        steps = None
    if steps is None:
        values, steps = [_decimal(number) if math.isfinite(number) else None for number in floats], []
    return quick._replace(steps=steps) if quick else Solution(values[: len(root)], values[len(root) :], steps)


def _by_guessing(equations: Sequence[Equation], asked: Sequence[Expression], root: Sequence[float]) -> Solution | None:
    """Most roots are simple fractions, and to test a guess costs far less than to eliminate."""
    if not math.isfinite(sum(root)):
        return None
    guesses = [nearest_simple(value) for value in root]
    if not all(are_equal(equation.left, equation.right, guesses) for equation in equations):
        return None
    answers = [guesses[part.slot] if isinstance(part, Unknown) else rational_value(part, guesses) for part in asked]
    if any(answer is None or answer.denominator.bit_length() > 1000 or abs(answer) > 1e300 for answer in answers):
        return None
    return Solution([_rational(guess) for guess in guesses], [_rational(a) for a in answers if a is not None], [])


def _value(tree: Expression, approximate: bool) -> Value | None:
    if slots_of(tree):
        return None
    if not is_constant(tree):
        return Value(_formula(tree), None, False, tree)
    number, estimate = rational_value(tree), evaluate(tree, ())
    if not math.isfinite(estimate):
        raise TooHard
    if number is not None and not (approximate and number.denominator > 10**6):
        return _rational(number)
    return _decimal(estimate) if approximate else Value(show(in_radians(tree), ()), Fraction(estimate), False)


def _rational(number: Fraction) -> Value:
    return Value(show_number(number) if number.denominator > 10_000 else str(number), number)


def _decimal(number: float) -> Value:
    return Value(f"{number:.12g}", Fraction(f"{number:.12g}"), False)


def _bears_out(value: Value | None, number: float) -> bool:
    if not math.isfinite(number):
        return True
    return (
        value is not None
        and value.number is not None
        and math.isclose(value.number, number, rel_tol=1e-5, abs_tol=1e-9)
    )


def _formula(tree: Expression) -> str:
    """SymPy finds the common factors that our own normal form misses. Without a sum there are none."""
    text = show(in_radians(tree), ())
    if " " not in text or sum(1 for _ in leaves(tree)) > MAX_FACTORED_LEAVES or not _is_rational_function(tree):
        return text
    from sympy import factor

    from .symbolic import to_sympy

    factored = str(factor(to_sympy(tree))).replace("**", "^")
    return factored if len(factored) < len(text) else text


def _is_rational_function(tree: Expression) -> bool:
    """Of low degree and in few letters, so that factoring it cannot take long."""
    if not isinstance(tree, Operation):
        return True
    if tree.operator == "^":
        return isinstance(tree.operands[0], Letter) and tree.operands[1] in [constant(k) for k in (2, 3, 4)]
    few = len({leaf for leaf in leaves(tree) if not isinstance(leaf, Number)}) <= 6
    return few and tree.operator in ("+", "-", "*", "/", "neg") and all(map(_is_rational_function, tree.operands))


def _is_multiple_of_a_letter(angle: Expression) -> bool:
    if isinstance(angle, Operation) and angle.operator in ("*", "/"):
        return any(map(_is_multiple_of_a_letter, angle.operands))
    return isinstance(angle, Letter) and angle != _PI


def in_radians(expression: Expression) -> Expression:
    """Our angles are in degrees, and every other program's are in radians."""
    if not isinstance(expression, Operation):
        return expression
    operator, operands = expression.operator, tuple([in_radians(operand) for operand in expression.operands])
    if operator in ("sin", "cos", "tan"):
        if _is_multiple_of_a_letter(operands[0]):  # such an angle has no unit: sin(theta), sin(2*theta)
            return Operation(operator, operands)
        return apply(operator, apply("/", apply("*", operands[0], _PI), constant(180)))
    if operator in ("asin", "acos", "atan"):
        return apply("/", apply("*", constant(180), Operation(operator, operands)), _PI)
    return Operation(operator, operands)
