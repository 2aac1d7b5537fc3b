"""The measurements that a text gives: "5 ft 3 in" is one, and in "3 by 4 cm" both are in centimeters."""

import unicodedata
from dataclasses import dataclass

from ...algebra.expressions import Expression, Letter, Number, apply
from ...text.reading import NONE, Reading
from ...text.units import Unit, equivalence, unit_at, unit_named
from .symbols import token_after, written_unit

_TICKS = {"'": "foot", '"': "inch"}
_MONEY = (0, 0, 0, 1, 0, 0)
_JOINERS = frozenset({"by", "x", "×", "*", "and", ",", "to", "or"})


@dataclass(slots=True)
class Given:
    value: Expression
    unit: Unit | None
    first: int
    stop: int  # after its unit
    quantities: tuple[int, ...] = ()  # none for a letter
    fact: str = ""


def find_givens(reading: Reading) -> list[Given]:
    tokens = reading.tokens
    words = [token.word for token in tokens]
    givens: list[Given] = []
    for index, quantity in enumerate(reading.quantities):
        at = quantity.token
        if quantity.role or (givens and at < givens[-1].stop) or (at and words[at - 1] == "_"):
            continue
        unit, stop = _unit_after(words, at + 1, quantity.unit)
        if written := written_unit(reading, quantity):
            unit, stop = written[0], token_after(reading, at, written[1])
        is_price = unit and unit.dimension == _MONEY and words[stop : stop + 1] in (["per"], ["a"], ["/"], ["each"])
        if unit and is_price and (per := unit_at(words, stop + 1)):
            unit, stop = unit_named(f"{unit.name}/{per[0].name}"), stop + 1 + per[1]
            if unit and per[0].name == "kilowatt" and words[stop : stop + 2] in (["*", "h"], ["-", "h"]):
                unit, stop = unit_named(f"{unit.name}/hour"), stop + 2
        powers = (token.quantity for token in tokens[at + 1 : stop] if token.quantity != NONE)
        given = Given(Number(quantity.value, index), unit, at, stop, (index, *powers))
        if words[at - 1] == "√" or words[max(0, at - 2) : at] == ["sqrt", "("]:
            given.value = apply("sqrt", given.value)
        if unit is None and words[at + 1 : at + 2] in (["π"], ["pi"]):
            given.value = apply("*", given.value, Letter("pi"))
            given.unit, given.stop = _unit_after(words, at + 2, None)
        if not (givens and _absorbs(givens[-1], given, words)):
            givens.append(given)
    for given, following in zip(givens[-2::-1], givens[::-1], strict=False):
        between = words[given.stop : following.first]
        if given.unit is None and 0 < len(between) <= 2 and _JOINERS.issuperset(between):
            given.unit = following.unit
    return givens


def _unit_after(words: list[str], at: int, known: Unit | None) -> tuple[Unit | None, int]:
    start = at + (words[at : at + 1] == ["-"])
    if known is None and start < len(words) and words[start] in _TICKS:
        return unit_named(_TICKS[words[start]]), start + 1
    found = unit_at(words, start)
    if found is None and (known or start > at) and start < len(words) and (single := unit_named(words[start])):
        found = single, 1
    if found is None or (known and known.dimension[3] and not found[0].dimension[3]):
        return known, at
    unit, stop = known or found[0], start + found[1]
    if words[stop : stop + 1] in (["2"], ["3"]) and words[start] in ("cm", "m", "mm", "dm", "km") and stop == start + 1:
        return unit_named(f"{words[start]}^{words[stop]}"), stop + 1
    return unit, stop


def _absorbs(large: Given, small: Given, words: list[str]) -> bool:
    """Make one of "2 hours and 15 minutes", in the smaller unit."""
    if not (large.unit and small.unit) or large.unit.dimension != small.unit.dimension or large.unit.dimension[3]:
        return False
    between, ratio = words[large.stop : small.first], large.unit.factor / small.unit.factor
    if between not in ([], ["and"], [","], ["."], [",", "and"]) or ratio <= 1 or ratio.denominator > 1:
        return False
    if between and not (isinstance(small.value, Number) and small.value.value < ratio):
        return False
    large.fact = equivalence(large.unit, small.unit)
    large.value = apply("+", apply("*", large.value, Number(ratio)), small.value)
    large.unit, large.stop, large.quantities = small.unit, small.stop, large.quantities + small.quantities
    return True


def find_letters(reading: Reading, givens: list[Given]) -> list[Given]:
    """Letters that stand alone for a measurement, as in "a block of mass m"."""
    tokens, letters = reading.tokens, list[Given]()
    taken = {at for given in givens for at in range(given.first, given.stop)}
    for at, token in enumerate(tokens):
        if token.tag != "LETTER" or at in taken or at == 0 or tokens[at - 1].tag in ("SYM", "NUM"):
            continue
        name, stop = _spelt(reading.text[token.start : token.end]), at + 1
        if stop + 1 < len(tokens) and tokens[stop].word == "_":
            name, stop = f"{name}_{tokens[stop + 1].word}", stop + 2
        elif stop < len(tokens) and tokens[stop].start == token.end and tokens[stop].word.isdigit():
            name, stop = name + tokens[stop].word, stop + 1
        is_alone = stop == len(tokens) or tokens[stop].tag != "SYM"
        if is_alone and name.isascii() and name.isidentifier() and all(g.value != Letter(name) for g in letters):
            letters.append(Given(Letter(name), None, at, stop))
    return letters


def _spelt(letter: str) -> str:
    """θ is theta."""
    return letter if letter.isascii() else unicodedata.name(letter[0], "x").split()[-1].lower()
