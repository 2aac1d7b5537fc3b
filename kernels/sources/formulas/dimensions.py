"""Where no formula fits a problem in physics, the one product of its measurements that has the dimension asked for."""

from fractions import Fraction
from functools import reduce
from itertools import product

from ...algebra.expressions import Equation, Expression, Number, Unknown, apply, constant, scaled
from ...setup.structure import Asked, Setup, Variable
from ...text.reading import Reading
from ..outcome import settle
from .case import Case
from .chaining import UNUSED
from .engine import PROPOSER

COST = 2.0
MOST_FACTORS = 6
_GRAVITY = (1, 0, -2, 0, 0)


def by_dimensions(reading: Reading, case: Case) -> list[Setup]:
    """Each measurement multiplies or divides once, and so may g. A factor such as 1/2 cannot be found this way."""
    measured = [(given, given.unit) for given in case.givens if given.unit and any(given.unit.dimension[:3])]
    if len(case.asked) != 1 or not 2 <= len(measured) <= MOST_FACTORS or any(u.dimension[5] for _, u in measured):
        return []
    request = case.asked[0]
    doubt, (symbol, *_) = request.options[0]
    term = case.topic.terms[symbol]
    if term.unit is None or term.dimension[5] or not any(term.dimension[1] or u.dimension[1] for _, u in measured):
        return []
    fits = [
        (powers, gravity)
        for gravity in (0, 1, -1)
        for powers in product((1, -1), repeat=len(measured))
        if all(
            sum(power * unit.dimension[k] for power, (_, unit) in zip(powers, measured, strict=True)) + gravity * own
            == term.dimension[k]
            for k, own in enumerate(_GRAVITY)
        )
    ]
    if not fits or (len(fits) > 1 and abs(fits[0][1]) == abs(fits[1][1])):
        return []
    powers, gravity = fits[0]
    factors = [(power, scaled(given.value, unit.factor)) for power, (given, unit) in zip(powers, measured, strict=True)]
    factors += [(gravity, Number(Fraction("9.8")))] * abs(gravity)
    above, below = ([value for power, value in factors if power == side] for side in (1, -1))
    value = apply("/", _times(above), _times(below)) if below else _times(above)
    unit = request.unit or term.unit
    setup = Setup(
        PROPOSER, [Equation(Unknown(0), scaled(value, 1 / unit.factor), None, "the units must agree")],
        [Variable(term.label, unit.name)], [Asked(Unknown(0), term.label, unit.name)],
        -COST - doubt - 0.5 * abs(gravity) - UNUSED * (len(case.givens) - len(measured)),
        ["by dimensions"], ["g = 9.8 m/s^2."] * abs(gravity), accounted=case.understood,
    )  # fmt: skip
    return [] if settle(setup).failure else [setup]


def _times(factors: list[Expression]) -> Expression:
    return reduce(lambda total, factor: apply("*", total, factor), factors or [constant(1)])
