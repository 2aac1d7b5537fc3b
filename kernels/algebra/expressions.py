"""Expressions and equations, as immutable trees."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple, TypeAlias

_UNDONE_BY = {"+": "-", "-": "+", "*": "/", "/": "*"}


class Number(NamedTuple):
    value: Fraction
    quantity: int = -1  # which of the Reading's quantities it is; -1 for a constant


class Unknown(NamedTuple):
    slot: int


class Letter(NamedTuple):
    """A given that has no number, such as the mass m; or the constant "pi"."""

    name: str


class Operation(NamedTuple):
    """Binary: + - * / ^ mod gcd lcm min max. Unary: neg abs sqrt floor ceil exp log sin cos tan asin acos atan.

    Angles are in degrees and log is the natural logarithm.
    """

    operator: str
    operands: "tuple[Expression, ...]"


Expression: TypeAlias = Number | Unknown | Letter | Operation


class Equation(NamedTuple):
    left: Expression
    right: Expression
    span: tuple[int, int] | None = None  # the words that state it
    origin: str = ""  # where the words do not state it, what does: "area of a rectangle", "distance = rate × time"
    sign: str = "="  # or that of the inequality whose boundary it is


def constant(value: int | Fraction) -> Number:
    return Number(Fraction(value))


def apply(operator: str, *operands: Expression) -> Operation:
    return Operation(operator, operands)


def leaves(expression: Expression) -> Iterator[Number | Unknown | Letter]:
    """From left to right."""
    if isinstance(expression, Operation):
        for operand in expression.operands:
            yield from leaves(operand)
    else:
        yield expression


def with_numbers(expression: Expression, replace: Callable[[Number], Expression]) -> Expression:
    """The same tree with each Number replaced, from left to right."""
    if isinstance(expression, Operation):
        return Operation(expression.operator, tuple([with_numbers(part, replace) for part in expression.operands]))
    return replace(expression) if isinstance(expression, Number) else expression


def is_linear(expression: Expression) -> bool:
    """In its unknowns, but for rounding."""
    if not isinstance(expression, Operation):
        return True
    unknown = [any(isinstance(leaf, Unknown) for leaf in leaves(operand)) for operand in expression.operands]
    operator = expression.operator
    bent = sum(unknown) > 1 if operator == "*" else any(unknown[1:]) if operator == "/" else any(unknown)
    return (operator in ("+", "-", "neg", "ceil", "floor") or not bent) and all(map(is_linear, expression.operands))


def terms_of(expression: Expression) -> Iterator[Expression]:
    """What is added and subtracted at its top level."""
    if isinstance(expression, Operation) and expression.operator in ("+", "-"):
        for operand in expression.operands:
            yield from terms_of(operand)
    else:
        yield expression


def undone(side: Expression, other: Expression) -> Iterator[tuple[Expression, Expression]]:
    """From side = other, each operand of the side's last operation, with what it must be."""
    if isinstance(side, Operation) and side.operator in _UNDONE_BY and len(side.operands) == 2:
        operator, (first, second) = side
        yield first, apply(_UNDONE_BY[operator], other, second)
        yield second, apply(_UNDONE_BY[operator], other, first) if operator in "+*" else apply(operator, first, other)


def signed_terms(expression: Expression, sign: int = 1) -> Iterator[tuple[int, Expression]]:
    """Each term of a sum, without its own minus, after 1 or -1."""
    if isinstance(expression, Operation) and expression.operator in ("+", "-", "neg"):
        *earlier, last = expression.operands
        for operand in earlier:
            yield from signed_terms(operand, sign)
        yield from signed_terms(last, sign if expression.operator == "+" else -sign)
    elif isinstance(expression, Number) and expression.value < 0:
        yield -sign, expression._replace(value=-expression.value)
    elif isinstance(expression, Operation) and expression.operator in ("*", "/"):
        (inner, first), *others = signed_terms(expression.operands[0])
        yield (
            (sign, expression)
            if others
            else (sign * inner, apply(expression.operator, first, *expression.operands[1:]))
        )
    else:
        yield sign, expression


def scaled(value: Expression, factor: Fraction) -> Expression:
    if factor == 1:
        return value
    return apply("/", value, Number(1 / factor)) if factor.numerator == 1 else apply("*", value, Number(factor))
