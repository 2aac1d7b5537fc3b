"""The normal form of an expression: one polynomial over another."""

import math
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from . import polynomials as poly
from .expressions import Expression, Letter, Number, Operation, apply, constant, leaves
from .numeric import evaluate
from .polynomials import Polynomial, TooHard
from .rationals import rational_result, split_square

MAX_EXPANDED_POWER = 6

_ONE = poly.of_number(1)
_SURD_SINES = {45: 2, 60: 3, 120: 3, 135: 2}  # the sine is half the square root of this


class Ratio(NamedTuple):
    top: Polynomial
    bottom: Polynomial = _ONE

    def number(self) -> Fraction | None:
        return poly.number_in(self.top) if self.bottom == _ONE else None

    def tree(self, decimals: bool = True) -> Expression:
        if self.bottom == _ONE:
            return poly.tree_of(self.top, decimals)
        coefficients = (*self.top.values(), *self.bottom.values())
        whole = math.lcm(*(coefficient.denominator for coefficient in coefficients))
        return apply("/", *(poly.tree_of(poly.scale(part, whole)) for part in self))


def simplify(expression: Expression, decimals: bool = True) -> Expression:
    """Raises TooHard rather than work for long."""
    return normal_form(expression).tree(decimals)


def normal_form(expression: Expression, expand: bool = True) -> Ratio:
    """Without `expand`, a power of a sum that holds an unknown stays whole."""
    if isinstance(expression, Number):
        return Ratio(poly.of_number(expression.value))
    if not isinstance(expression, Operation):
        return Ratio(poly.of_tree(expression))
    operator, operands = expression
    if operator == "^" and isinstance(operands[0], Operation) and operands[0].operator == "sqrt":
        half = apply("/", operands[1], constant(2))
        return normal_form(apply("^", operands[0].operands[0], half), expand)
    forms = [normal_form(operand, expand) for operand in operands]
    if len(forms) == 1 and operator.isalpha():
        return (
            Ratio(poly.scale(forms[0].top, -1), forms[0].bottom) if operator == "neg" else _function(operator, *forms)
        )
    return reduce(lambda a, b: _binary(operator, a, b, expand), forms)


def over_one_denominator(a: Ratio, b: Ratio) -> tuple[Polynomial, Polynomial, Polynomial]:
    """The two numerators over a common denominator, and that denominator."""
    if a.bottom == b.bottom:
        return a.top, b.top, a.bottom
    if for_a := poly.quotient(b.bottom, a.bottom):
        return poly.multiply(a.top, for_a), b.top, b.bottom
    if for_b := poly.quotient(a.bottom, b.bottom):
        return a.top, poly.multiply(b.top, for_b), a.bottom
    shared = poly.common_monomial(a.bottom, b.bottom)
    for_a, for_b = poly.without(b.bottom, shared), poly.without(a.bottom, shared)
    return poly.multiply(a.top, for_a), poly.multiply(b.top, for_b), poly.multiply(a.bottom, for_a)


def reduced(top: Polynomial, bottom: Polynomial) -> Ratio:
    """With the factors that are easy to see cancelled, and no lone surd left below."""
    if not bottom:
        raise TooHard
    if bottom == _ONE or not top:
        return Ratio(top)
    if (divisor := poly.number_in(bottom)) is not None:
        return Ratio(poly.scale(top, 1 / divisor))
    surds = [atom for atom in poly.atoms_in(bottom) if atom.radicand]
    if len(surds) == 1 and not poly.slots_in(bottom):
        conjugate = {term: -value if (surds[0], 1) in term else value for term, value in bottom.items()}
        top, bottom = poly.multiply(top, conjugate), poly.multiply(bottom, conjugate)
    shared = poly.common_monomial(top, bottom)
    top, bottom = poly.without(top, shared), poly.without(bottom, shared)
    if whole := poly.quotient(top, bottom):
        return Ratio(whole)
    if len(top) > 1 and (inverse := poly.quotient(bottom, top)):
        top, bottom = _ONE, inverse
    lead = bottom[poly.leading(bottom)]
    factor = 1 / (-abs(lead) if max(top.values()) < 0 and min(bottom.values()) < 0 else abs(lead))
    factor = -abs(factor) if max(bottom.values()) < 0 else factor
    return Ratio(poly.scale(top, factor), poly.scale(bottom, factor))


def _binary(operator: str, a: Ratio, b: Ratio, expand: bool) -> Ratio:
    if operator in "+-":
        first, second, bottom = over_one_denominator(a, b)
        return reduced(poly.add(first, second, 1 if operator == "+" else -1), bottom)
    if operator in "*/":
        top, bottom = b if operator == "*" else (b.bottom, b.top)
        return reduced(poly.multiply(a.top, top), poly.multiply(a.bottom, bottom))
    exponent = b.number()
    if operator != "^" or exponent is None:
        return _function(operator, a, b)
    if exponent == Fraction(1, 2):
        return _function("sqrt", a)
    moving_sum = len(a.top) + len(a.bottom) > 2 and poly.slots_in(a.top) | poly.slots_in(a.bottom)
    small = exponent.denominator == 1 and abs(exponent) <= MAX_EXPANDED_POWER
    if not small or (moving_sum and not expand and abs(exponent) > 1):
        return _function("^", a, b)
    power = Ratio(_ONE)
    for _ in range(abs(int(exponent))):
        power = _binary("*" if exponent > 0 else "/", power, a, expand)
    return power


def _function(operator: str, *arguments: Ratio) -> Ratio:
    """Its value if that is rational or a surd, and otherwise a new atom."""
    numbers = [number for argument in arguments if (number := argument.number()) is not None]
    if len(numbers) == len(arguments):
        if (value := rational_result(operator, *numbers)) is not None:
            return Ratio(poly.of_number(value))
        if surd := _surd_result(operator, numbers[0]):
            return Ratio(surd)
    tree = apply(operator, *(argument.tree() for argument in arguments))
    if operator in ("floor", "ceil", "abs", "min", "max") and is_constant(tree):
        # Floats are enough to place an irrational number between two others.
        rounded = evaluate(tree, ())
        if not math.isfinite(rounded):
            raise TooHard
        if operator in ("floor", "ceil"):
            return Ratio(poly.of_number(int(rounded)))
        if evaluate(tree.operands[0], ()) == rounded:
            return arguments[0]
        return Ratio(poly.scale(arguments[0].top, -1), arguments[0].bottom) if operator == "abs" else arguments[1]
    return Ratio(poly.of_tree(tree))


def _surd_result(operator: str, value: Fraction) -> Polynomial | None:
    if operator == "sqrt" and value > 0:
        outside, radicand = split_square(value.numerator * value.denominator)
        return poly.of_surd(Fraction(outside, value.denominator), radicand)
    if operator not in ("sin", "cos", "tan") or value.denominator != 1:
        return None
    angle = int(value) + 90 * (operator == "cos")
    if operator == "tan":
        outside_root_3 = {30: Fraction(1, 3), 60: Fraction(1), 120: Fraction(-1), 150: Fraction(-1, 3)}.get(angle % 180)
        return poly.of_surd(outside_root_3, 3) if outside_root_3 else None
    if angle % 180 not in _SURD_SINES:
        return None
    return poly.of_surd(Fraction(1 if angle % 360 < 180 else -1, 2), _SURD_SINES[angle % 180])


def is_constant(expression: Expression) -> bool:
    """Whether it holds only numbers and pi."""
    return all(isinstance(leaf, Number) or leaf == Letter("pi") for leaf in leaves(expression))
