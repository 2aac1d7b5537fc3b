"""Arithmetic on amounts that know their units, so that feet and inches are never added as they stand."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ..algebra.expressions import Expression, apply, scaled
from ..sources.operands import Operand
from ..text.reading import Reading
from ..text.units import DIMENSIONS, Unit, currency, equivalence, same_currency, unit_named

BARE = Unit("", (0,) * len(DIMENSIONS), Fraction(1))
_MASS, _TIME, _TEMPERATURE = (DIMENSIONS.index(name) for name in ("mass", "time", "temperature"))


class Amount(NamedTuple):
    expression: Expression
    unit: Unit | None = None  # None where it is not known: a 7 that is brought in may be days a week


def amount_of(reading: Reading, operand: Operand) -> Amount:
    if operand.quantity < 0:
        return Amount(operand.number(), operand.unit)
    quantity = reading.quantities[operand.quantity]
    unit = quantity.unit or BARE
    if quantity.form == "clock":
        return Amount(operand.number(), unit_named("hour"))
    if operand.scaled:
        return Amount(operand.number(), unit_named(currency(unit) or "") or BARE)
    is_hidden_rate = quantity.per >= 0 and "/" not in unit.name and unit_named(reading.tokens[quantity.per].word)
    return Amount(operand.number(), None if is_hidden_rate else unit)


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
    if not left.unit or not right.unit:
        return Amount(expression)
    if right.unit == BARE or (left.unit == BARE and not divides):
        return Amount(expression, left.unit if right.unit == BARE else right.unit)
    power = -1 if divides else 1
    dimension = tuple(a + power * b for a, b in zip(left.unit.dimension, right.unit.dimension, strict=True))
    return Amount(expression, Unit("", dimension, left.unit.factor * right.unit.factor**power))


def working_unit(measured: Unit, law: Sequence[Unit], given: Sequence[Unit]) -> Unit:
    """For a variable of a law: built from the units that are given, or in SI for a law of mechanics.

    `measured` is the unit of its measure, and `law` has those of all the law's variables.
    """
    is_mechanics = any(unit.dimension[_MASS] and unit.dimension[_TIME] for unit in law)
    if is_mechanics or measured.factor != 1:  # years, for interest that is by the year
        return measured
    names = (name.removeprefix("square ").removeprefix("cubic ") for unit in given for name in unit.name.split("/"))
    bases = [unit for unit in map(unit_named, names) if unit and sum(map(abs, unit.dimension)) == 1]
    sizes = [next((unit.factor for unit in bases if unit.dimension[axis]), 1) for axis in range(len(DIMENSIONS))]
    factor = math.prod(
        (Fraction(size) ** power for size, power in zip(sizes, measured.dimension, strict=True)), start=Fraction(1)
    )
    unit = Unit("", measured.dimension, factor)
    return next((one for one in (*given, measured) if one[1:] == unit[1:]), unit)
