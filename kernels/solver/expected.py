"""Read the answer that somebody gave: "46 cents", "2 1/3 hours", "x = 5, y = -3", "5√2"."""

import math
import re
from fractions import Fraction
from typing import NamedTuple

from ..algebra.numeric import evaluate
from ..algebra.parser import parse_expression
from ..errors import InputError
from ..text import read
from ..text.reading import NONE, Quantity, Reading
from ..text.units import Unit, convert, unit_at

_IRRATIONAL = re.compile(r"√|π|sqrt|(?<![a-z])pi\b|\d\s*\^|\b(?:ln|log)\s*\(")
_ITEM_BREAK = re.compile(r",\s|;|\band\b|\bor\b")
_DECIMALS = re.compile(r"\.(\d+)$|,(\d\d?)$")


class Given(NamedTuple):
    """One value in the answer."""

    value: Fraction
    unit: Unit | None = None
    places: int | None = None  # how many it was written to; None for a fraction or anything else not rounded
    name: str = ""  # what it says that it counts, or the letter that it is for
    clock: bool = False


def read_expected(text: str) -> list[Given]:
    """Empty if it holds no value that can be read."""
    try:
        if _IRRATIONAL.search(text):
            return [_worked_out(item) for item in _ITEM_BREAK.split(text)]
        reading = read("1" if text.strip().lower() == "one" else text)  # alone, the word would be read as a pronoun
    except InputError:
        return []
    return [_given(reading, quantity) for quantity in reading.quantities]


def joined(values: list[Given]) -> list[Given]:
    """With "2 hours 30 minutes" as one value."""
    result: list[Given] = []
    for given in values:
        last = result[-1] if result else None
        large, small = last and last.unit, given.unit
        if last and large and small and large.dimension == small.dimension and large.factor > small.factor:
            total = convert(last.value, large, small) + given.value
            result[-1] = given._replace(value=total)
        else:
            result.append(given)
    return result


def _given(reading: Reading, quantity: Quantity) -> Given:
    tokens, at = reading.tokens, quantity.token
    decimals = _DECIMALS.search(tokens[at].word)
    places = len(decimals[1] or decimals[2]) if decimals else 0
    if at >= 2 and tokens[at - 1].word in ("=", ":") and tokens[at - 2].quantity == NONE:
        name = tokens[at - 2].word
    else:
        name = tokens[quantity.noun].word if quantity.noun > at and quantity.unit is None else ""
    return Given(
        quantity.value, quantity.unit, None if quantity.form == "fraction" else places, name, quantity.form == "clock"
    )


def _worked_out(item: str) -> Given:
    """An expression, perhaps after "x =" and before a unit."""
    words = item.rpartition("=")[2].split()
    lowered = [word.lower() for word in words]
    units = ((at, unit_at(lowered, at)) for at in range(1, len(words)))
    stop, unit = next(((at, found[0]) for at, found in units if found), (len(words), None))
    value = evaluate(parse_expression(" ".join(words[:stop]), []), ())
    if not math.isfinite(value):
        raise InputError(f"The answer {item!r} is not a number.")
    return Given(Fraction(value), unit)
