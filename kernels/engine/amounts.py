"""Arithmetic on amounts that know their units, so that feet and inches are never added as they stand."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..algebra.expressions import Expression, apply, constant, scaled
from ..sources.operands import Operand
from ..text.reading import Reading
from ..text.units import DIMENSIONS, Unit, currency, equivalence, same_currency, unit_named

BARE = Unit("", (0,) * len(DIMENSIONS), Fraction(1))
_MASS, _TIME, _TEMPERATURE = (DIMENSIONS.index(name) for name in ("mass", "time", "temperature"))


class Amount(NamedTuple):
    expression: Expression
    unit: Unit | None = None  # None where it is not known: a 7 that is brought in may be days a week


def amount_of(reading: Reading, operand: Operand) -> Amount:
    """A plan that brings in a conversion has seen to the units itself, so that has none."""
    if operand.quantity < 0:
        return Amount(operand.number())
    quantity = reading.quantities[operand.quantity]
    unit = quantity.unit or BARE
    if quantity.form == "clock":
        return Amount(operand.number(), unit_named("hour"))
    per = unit_named(reading.tokens[quantity.per].word) if quantity.per >= 0 and "/" not in unit.name else None
    if operand.scaled:
        unit = unit_named(currency(unit) or "") or BARE._replace(name="%" * bool(per))
    if per:
        dimension = tuple(own - other for own, other in zip(unit.dimension, per.dimension, strict=True))
        unit = Unit(unit.name and f"{unit.name}/{per.name}", dimension, unit.factor / per.factor)
    return Amount(operand.number(), unit)


def converted(amount: Amount, wanted: Unit | None, facts: list[str]) -> Amount:
    """As it was, unless its unit is known and is another of the same dimension. `facts` is told of the conversion."""
    own = amount.unit
    if not own or not wanted or own.dimension != wanted.dimension or not any(own.dimension):
        return amount
    if own.factor == wanted.factor or own.dimension[_TEMPERATURE] or not _are_one_money(own, wanted):
        return amount
    facts.append(equivalence(own, wanted) if own.name and wanted.name else "the units are made to agree")
    return Amount(scaled(amount.expression, own.factor / wanted.factor), wanted)


def _are_one_money(own: Unit, wanted: Unit) -> bool:
    return not own.name or not wanted.name or same_currency(own, wanted)


def alike(amounts: Sequence[Amount], asked: Unit | None, facts: list[str]) -> list[Amount]:
    """In one unit, which is that asked for if any of them has it."""
    units = [amount.unit for amount in amounts]
    return [converted(amount, asked if asked in units else units[0], facts) for amount in amounts]


def common_unit(amounts: Sequence[Amount]) -> Unit | None:
    units = [amount.unit for amount in amounts]
    return units[0] if all(unit and units[0] and unit[1:] == units[0][1:] for unit in units) else None


def product(left: Amount, right: Amount, divides: bool) -> Amount:
    expression = apply("/" if divides else "*", left.expression, right.expression)
    if divides and right.expression == constant(2):
        return Amount(expression, left.unit)
    if not left.unit or not right.unit:
        return Amount(expression)
    if right.unit == BARE or (left.unit == BARE and not divides):
        return Amount(expression, left.unit if right.unit == BARE else right.unit)
    power = -1 if divides else 1
    dimension = tuple(a + power * b for a, b in zip(left.unit.dimension, right.unit.dimension, strict=True))
    return Amount(expression, Unit("", dimension, left.unit.factor * right.unit.factor**power))


def working_units(measured: Mapping[str, Unit], given: Mapping[str, Unit]) -> dict[str, Unit]:
    """For the variables of a law, from the units of their measures and those that are given for some.

    Empty where the law is best taken as it stands, as with a force in pounds or a density in grams a liter.
    """
    sized = {name: unit for name, unit in measured.items() if any(unit.dimension)}
    if any(unit.dimension != sized[name].dimension for name, unit in given.items() if name in sized):
        return {}
    if any(unit.dimension[_MASS] and unit.dimension[_TIME] for unit in sized.values()):
        return sized  # mechanics is worked in SI
    parts = (part for unit in given.values() for part in unit.name.split("/"))
    named = (unit_named(part.removeprefix("square ").removeprefix("cubic ")) for part in parts)
    bases = [unit for unit in named if unit and sum(map(abs, unit.dimension)) == 1]
    period = next((unit_named(unit.name[2:]) for unit in given.values() if unit.name.startswith("%/")), None)
    units = {}
    for name, own in sized.items():
        sizes = [next((one.factor for one in bases if one.dimension[axis]), None) for axis in range(len(DIMENSIONS))]
        powers = [(size, power) for size, power in zip(sizes, own.dimension, strict=True) if power]
        if own.factor != 1:  # years, for interest that is by the year unless its rate says otherwise
            units[name] = period or own
        elif all(size for size, _ in powers):
            unit = Unit(
                "",
                own.dimension,
                math.prod((Fraction(size or 1) ** power for size, power in powers), start=Fraction(1)),
            )
            units[name] = next((one for one in (*given.values(), own) if one[1:] == unit[1:]), unit)
    return units
