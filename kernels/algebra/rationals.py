"""Operations whose results are rational, done exactly."""

import math
from collections.abc import Sequence
from fractions import Fraction

from .expressions import Expression, Number, Operation, Unknown

MAX_POWER_BITS = 256  # a larger power, such as 1.005^360, reads better left as it is

_HALF = Fraction(1, 2)
_SINES = {0: Fraction(0), 30: _HALF, 90: Fraction(1), 150: _HALF}
_SINES |= {angle + 180: -sine for angle, sine in _SINES.items()}
_TANGENTS = {0: Fraction(0), 45: Fraction(1), 135: Fraction(-1)}
_ARCSINES = {_SINES[angle % 360]: Fraction(angle) for angle in (-90, -30, 0, 30, 90)}


class _NotRational(Exception):
    pass


def nearest_simple(value: float) -> Fraction:
    """The fraction that a float most likely stands for."""
    scaled = round(value * 10_000) if abs(value) < 1e15 else int(value) * 10_000
    if abs(scaled / 10_000 - value) <= 1e-10 * abs(value):
        return Fraction(scaled, 10_000)
    return Fraction(value).limit_denominator(100_000)


def rational_value(expression: Expression, values: Sequence[Fraction] = ()) -> Fraction | None:
    """None if any part of it is irrational, undefined or too large."""
    try:
        return Fraction(*_pair(expression, values))
    except _NotRational:
        return None


def are_equal(left: Expression, right: Expression, values: Sequence[Fraction]) -> bool:
    """Whether both are rational and the same."""
    try:
        (a, b), (c, d) = _pair(left, values), _pair(right, values)
    except _NotRational:
        return False
    return a * d == b * c


def _pair(expression: Expression, values: Sequence[Fraction]) -> tuple[int, int]:
    """Numerator and denominator, not reduced, since making a Fraction at each node costs five times as much."""
    if isinstance(expression, Number):
        return expression.value.as_integer_ratio()
    if isinstance(expression, Unknown) and expression.slot < len(values):
        return values[expression.slot].as_integer_ratio()
    if not isinstance(expression, Operation):
        raise _NotRational
    operator, operands = expression
    a, b = _pair(operands[0], values)
    if len(operands) == 1 and operator.isalpha():
        return _or_raise(rational_result(operator, Fraction(a, b)))
    for operand in operands[1:]:
        c, d = _pair(operand, values)
        if operator == "*":
            a, b = a * c, b * d
        elif operator in "+-":
            a, b = a * d + (c if operator == "+" else -c) * b, b * d
        elif operator == "/" and c:
            a, b = a * d, b * c
        else:
            a, b = _or_raise(rational_result(operator, Fraction(a, b), Fraction(c, d)))
    return a, b


def _or_raise(value: Fraction | None) -> tuple[int, int]:
    if value is None:
        raise _NotRational
    return value.as_integer_ratio()


def rational_result(operator: str, a: Fraction, b: Fraction | None = None) -> Fraction | None:
    """The result of any operation but + - * /, if it is rational."""
    if b is None:
        return _unary(operator, a)
    if operator == "^":
        return _power(a, b)
    if operator in ("min", "max"):
        return min(a, b) if operator == "min" else max(a, b)
    if operator in ("gcd", "lcm"):
        common = math.gcd if operator == "gcd" else math.lcm
        return Fraction(common(a.numerator * b.denominator, b.numerator * a.denominator), a.denominator * b.denominator)
    return a % b if operator == "mod" and b else None


def _unary(operator: str, a: Fraction) -> Fraction | None:
    match operator:
        case "neg":
            return -a
        case "abs":
            return abs(a)
        case "floor" | "ceil":
            return Fraction(math.floor(a) if operator == "floor" else math.ceil(a))
        case "sqrt":
            return _power(a, _HALF)
        case "sin" | "cos" | "tan" if a.denominator == 1:
            angle = int(a) + 90 * (operator == "cos")
            return _TANGENTS.get(angle % 180) if operator == "tan" else _SINES.get(angle % 360)
        case "asin" | "acos" if a in _ARCSINES:
            return _ARCSINES[a] if operator == "asin" else 90 - _ARCSINES[a]
        case "atan" if a in (-1, 0, 1):
            return 45 * a
        case "exp" if a == 0:
            return Fraction(1)
        case "log" if a == 1:
            return Fraction(0)
    return None


def _power(base: Fraction, exponent: Fraction) -> Fraction | None:
    if base == 0:
        return base if exponent > 0 else None
    bits = max(abs(base.numerator), base.denominator).bit_length()
    if (bits - 1) * abs(exponent) > MAX_POWER_BITS or bits > 1000:
        return None
    if exponent.denominator > 1:
        if base < 0 or exponent.denominator > bits:
            return base if base == 1 else None
        top, bottom = (_whole_root(part, exponent.denominator) for part in base.as_integer_ratio())
        if Fraction(top, bottom) ** exponent.denominator != base:
            return None
        base = Fraction(top, bottom)
    return base**exponent.numerator


def _whole_root(value: int, degree: int) -> int:
    return math.isqrt(value) if degree == 2 else round(value ** (1 / degree))


def split_square(value: int) -> tuple[int, int]:
    """(a, b) such that value = a*a*b, with b as small as a short search makes it."""
    outside = 1
    for factor in range(2, min(math.isqrt(value), 1000) + 1):
        while value % (factor * factor) == 0:
            value //= factor * factor
            outside *= factor
    root = math.isqrt(value)
    return (outside * root, 1) if root * root == value else (outside, value)
