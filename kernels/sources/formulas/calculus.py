"""A polynomial law of motion or of force, such as x(t) = 3t^2 - t, asked for its value, rate of change or integral."""

from fractions import Fraction
from functools import cache, reduce

from ...algebra.expressions import Equation, Expression, Number, Unknown, apply, constant, scaled
from ...algebra.rationals import rational_value
from ...setup.structure import Asked, Setup, Variable
from ...tables import read_table
from ...text.reading import Reading
from ...text.units import unit_named
from ..outcome import settle
from .engine import PROPOSER
from .givens import find_givens
from .phrases import Phrases
from .table import has_any, parsed
from .written import Written, substituted

MOST_DEGREE = 5
_EXTRAS: dict[tuple[int, ...], str] = {(0, 1, 0, 0, 0, 0): "m", (1, 0, -1, 0, 0, 0): "u"}  # by dimension
Polynomial = list[Fraction]
"""Coefficients, the constant first."""


@cache
def _laws() -> list[list[str]]:
    return read_table("calculus.txt", 7)


def read_law(reading: Reading, phrases: Phrases, law: Written) -> list[Setup]:
    left, right = law.equation[:2]
    if len(law.letters) != 2 or left != Unknown(0):
        return []
    question = reading.questions[-1]
    asks = [token.lemma for token in reading.tokens[question.first : question.stop]]
    words = {token.lemma for token in reading.tokens}
    rows = [
        (asks.index(wanted), wanted, int(order), unit, answer or "y")
        for letters, argument, given, wanted, order, unit, answer in _laws()
        if law.letters[0] in letters.split() and law.letters[1] == argument and given in words and wanted in asks
    ]
    polynomial = _polynomial(substituted(right, [Unknown(1), Unknown(0)])) if rows else None
    if polynomial is None:
        return []
    _, wanted, order, unit, answer = min(rows)
    points, known = list[Expression](), dict[str, Expression](u=constant(0))
    for given in find_givens(reading):
        if given.unit and given.unit.dimension in _EXTRAS:
            known[_EXTRAS[given.unit.dimension]] = scaled(given.value, given.unit.factor)
        elif not law.first <= given.first < law.stop:
            points.append(given.value)
    if order < 0 and len(points) == 1:
        points.insert(0, constant(0))
    if "foot" in words:
        unit = unit.replace("meter", "foot")
    value: Expression
    if order < 0 and len(points) == 2:
        integral = [Fraction(0), *(c / (k + 1) for k, c in enumerate(polynomial))]
        value, origin = apply("-", _at(integral, points[1]), _at(integral, points[0])), "integral between the limits"
    elif order > 0 and len(points) == 2 and "average" in asks:
        earlier = _derived(polynomial, order - 1)
        change = apply("-", _at(earlier, points[1]), _at(earlier, points[0]))
        value, origin = apply("/", change, apply("-", points[1], points[0])), "average rate of change"
    elif order == 0 and len(points) == 2:
        value, origin = apply("-", _at(polynomial, points[1]), _at(polynomial, points[0])), "change"
    elif order > 0 and (len(points) == 1 or (not points and len(_derived(polynomial, order)) == 1)):
        value, origin = _at(_derived(polynomial, order), points[0] if points else constant(0)), "derivative"
    else:
        return []
    _, formula, symbols = parsed(f"y = {answer}")
    known["y"] = value
    if not known.keys() >= set(symbols):
        return []
    value = substituted(formula, [known[symbol] for symbol in symbols])
    if "magnitude" in asks:
        value = apply("abs", value)
    name = named.name if (named := unit_named(unit)) else None
    setup = Setup(
        PROPOSER, [Equation(Unknown(0), value, None, origin)], [Variable(wanted, name, signed=True)],
        [Asked(Unknown(0), wanted, name)], -0.2 - 1.5 * has_any(phrases, "extreme"), ["law in the text"],
        accounted={token.quantity for token in reading.tokens[law.first : law.stop] if token.quantity >= 0},
    )  # fmt: skip
    return [] if settle(setup).failure else [setup]


def _polynomial(expression: Expression) -> Polynomial | None:
    """By Newton's differences at 0, 1, 2 and so on; None if they do not die away."""
    values = [rational_value(expression, [Fraction(k)]) for k in range(MOST_DEGREE + 3)]
    row = [value for value in values if value is not None]
    if len(row) < len(values):
        return None
    total, basis = [Fraction(0)] * len(row), [Fraction(1)]
    for k in range(len(values)):
        for power, coefficient in enumerate(basis):
            total[power] += row[0] * coefficient
        row = [after - before for before, after in zip(row, row[1:], strict=False)]
        basis = [
            (low - k * high) / (k + 1) for low, high in zip([Fraction(0), *basis], [*basis, Fraction(0)], strict=True)
        ]
    while total and not total[-1]:
        total.pop()
    return total if 0 < len(total) <= MOST_DEGREE + 1 else None


def _derived(polynomial: Polynomial, order: int) -> Polynomial:
    for _ in range(order):
        polynomial = [k * c for k, c in enumerate(polynomial)][1:] or [Fraction(0)]
    return polynomial


def _at(polynomial: Polynomial, point: Expression) -> Expression:
    terms: list[Expression] = [
        apply("*", Number(c), point if k == 1 else apply("^", point, constant(k))) if k else Number(c)
        for k, c in enumerate(polynomial)
        if c
    ]
    return reduce(lambda total, term: apply("+", total, term), terms or [constant(0)])
