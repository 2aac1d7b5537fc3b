"""Operands: the numbers that a learned setup may use. They are those of the text, and those that words imply."""

from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ..algebra.expressions import Number
from ..tables import read_table
from ..text.reading import NONE, Reading
from ..text.units import Unit, currency, equivalence, unit_named

MOST_QUANTITIES = 12  # the search grows with the square of this; one corpus problem in 300 has more
MOST_IMPLIED = 4


class Operand(NamedTuple):
    value: Fraction  # a percent as a fraction of one, and cents as dollars where the text has both
    token: int
    quantity: int = NONE
    implied: str = ""  # the class of an implied number
    fact: str = ""
    scaled: bool = False  # whether the text has it a hundred times larger
    unit: Unit | None = None  # of an exact conversion: minute/hour for 60

    def number(self) -> Number:
        return Number(self.value, self.quantity)


class _Implied(NamedTuple):
    company: frozenset[str]
    value: Fraction
    kind: str
    fact: str


CONSTANTS = (Operand(Fraction(1), NONE, implied="one"), Operand(Fraction(2), NONE, implied="two"))
"""These end every list of operands. Steps may use them; equation templates hold their own constants."""


@cache
def _implied() -> dict[str, list[_Implied]]:
    table: dict[str, list[_Implied]] = {}
    for words, company, value, kind, fact in read_table("implied.txt", 5):
        for word in words.split():
            said = fact.replace("it has", f"each {word} has")
            table.setdefault(word, []).append(_Implied(frozenset(company.split()), Fraction(value), kind, said))
    return table


def find_operands(reading: Reading, with_implied: bool = True, most: int = MOST_QUANTITIES) -> list[Operand]:
    """Text numbers in order, then implied ones, then CONSTANTS. Empty if there are none or too many."""
    if len(reading.quantities) > most:
        return []
    units = [quantity.unit.name if quantity.unit else "" for quantity in reading.quantities]
    implied = _find_implied(reading, units) if with_implied else []
    in_dollars = "dollar" in units or any(operand.implied == "coin" for operand in implied)
    in_pounds = "pound sterling" in units
    operands = []
    for index, (quantity, unit) in enumerate(zip(reading.quantities, units, strict=True)):
        scaled = unit == "%" or (unit == "cent" and in_dollars) or (unit == "penny sterling" and in_pounds)
        operands.append(
            Operand(quantity.value / 100 if scaled else quantity.value, quantity.token, index, scaled=scaled)
        )
    return [*operands, *implied, *CONSTANTS] if operands or implied else []


def _find_implied(reading: Reading, units: list[str]) -> list[Operand]:
    table = _implied()
    carriers = [(index, token) for index, token in enumerate(reading.tokens) if token.lemma in table]
    present = {token.lemma for token in reading.tokens}.union(units)
    found: dict[tuple[Fraction, str], Operand] = {}
    for index, token in carriers:
        for company, value, kind, fact in table[token.lemma]:
            if token.tag != "NUM" and (not company or not company.isdisjoint(present)):
                found.setdefault((value, kind), Operand(value, index, NONE, kind, fact))
    for operand in _conversions(reading):
        twin = found.get((operand.value, operand.implied))  # minutes in an hour, and seconds in a minute
        fact = f"{twin.fact}; {operand.fact}" if twin and twin.unit else operand.fact
        found[operand.value, operand.implied] = operand._replace(fact=fact)
    return [*sorted(found.values(), key=lambda operand: operand.token), *_ordinals(reading)][:MOST_IMPLIED]


def _ordinals(reading: Reading) -> list[Operand]:
    """The 20 of "the 20th term" is a number, but the last of "first, second, third" only tells things apart."""
    places = {token.order: index for index, token in enumerate(reading.tokens) if token.order}
    return [
        Operand(Fraction(order), index, NONE, "ordinal")
        for order, index in places.items()
        if order > 2 and order - 1 not in places
    ]


def _conversions(reading: Reading) -> list[Operand]:
    """Between each unit that the text has and the next larger, which carries it. data/implied.txt has the inexact."""
    places: dict[Unit, int] = {}
    for index, token in enumerate(reading.tokens):
        if token.kind in ("time", "measure") and token.tag == "NOUN" and (unit := unit_named(token.word)):
            places.setdefault(unit, index)
    carriers = [(one.unit, one.token) for one in reading.quantities] + [
        (one.unit, one.first) for one in reading.questions
    ]
    for compound, index in carriers:
        for name in compound.name.split("/") if compound else ():
            if unit := unit_named(name):
                places.setdefault(unit, index)
    found = []
    for small, large in pairwise(sorted(places, key=lambda unit: (unit.dimension, unit.factor))):
        ratio = large.factor / small.factor
        is_scale = small.dimension == large.dimension and any(small.dimension[:3]) and not currency(small)
        if (
            is_scale
            and ratio > 1
            and (ratio.denominator == 1 or not small.dimension[2])
            and 10**12 % ratio.denominator == 0
        ):
            unit = Unit(f"{small.name}/{large.name}", (0,) * len(small.dimension), 1 / ratio)
            found.append(Operand(ratio, places[large], NONE, "conversion", equivalence(small, large), unit=unit))
    return found
