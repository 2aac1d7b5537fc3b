"""Units of measure, simple and compound, from data/units.txt."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from ..tables import read_table

DIMENSIONS = ("length", "mass", "time", "money", "temperature", "angle")
_POWER_BEFORE = {"square": 2, "sq": 2, "cubic": 3, "cu": 3}
_POWER_AFTER = {"squared": 2, "cubed": 3}
_DIVIDERS = ("/", "per", "an", "a", "each", "every")
_MOST_FACTORS = 5
_WHOLE_MONEY = {"cent": "dollar", "penny sterling": "pound sterling", "paisa": "rupee"}
_STONE = ("stone", "st")  # which a number of pounds may follow
_ZERO_IN_KELVINS = {"degree Celsius": Fraction("273.15"), "degree Fahrenheit": Fraction("459.67") * 5 / 9}
# What may follow "in" or "n" when it is a unit: "5 in wide", but not "5 in the box".
_AFTER_UNIT = frozenset([
    ".", ",", ";", "?", "!", ")", "/", "^", "*", "by", "x", "and", "or", "long", "wide", "tall", "high", "deep",
    "thick", "more", "less", "longer", "shorter", "force", "per",
])  # fmt: skip
_AFTER_LETTER = _AFTER_UNIT | frozenset(
    ["of", "on", "to", "is", "at", "in", "for", "when", "acts", "from", "with", "while", "over"]
)


class Unit(NamedTuple):
    name: str  # singular and in full: "mile", "square foot", "mile/hour", "dollar", "%"
    dimension: tuple[int, ...]  # the power of each of DIMENSIONS
    factor: Fraction  # its size in metres, kilograms, seconds, whole units of money, kelvins and degrees


class _Table(NamedTuple):
    spellings: dict[str, Unit]  # of up to three words
    openers: frozenset[str]  # every word that a unit can begin with
    doubtful: frozenset[str]
    plurals: dict[str, str]
    extenders: frozenset[str]  # every word that can be the second of a unit
    parts: frozenset[str]  # and every word that can be anywhere in one


def _times(a: Unit, b: Unit, power: int, name: str) -> Unit:
    dimension = tuple(x + power * y for x, y in zip(a.dimension, b.dimension, strict=True))
    return Unit(name, dimension, a.factor * b.factor**power)


@cache
def _table() -> _Table:
    sizes = {name: Unit(name, tuple(int(name == other) for other in DIMENSIONS), Fraction(1)) for name in DIMENSIONS}
    spellings, doubtful, plurals = {}, set(), {}
    for name, many, size, others in read_table("units.txt", 4):
        number, *factors = size.split()
        unit = Unit(name, (0,) * len(DIMENSIONS), Fraction(number))
        for factor in factors:
            base, _, power = factor.partition("^")
            unit = _times(unit, sizes[base.replace("_", " ")], int(power or 1), name)
        sizes[name] = spellings[name.lower()] = spellings[many.lower()] = unit
        plurals[name] = many
        for spelling in others.split():
            word = spelling.rstrip("?").replace("_", " ")
            spellings[word] = unit
            if spelling.endswith("?"):
                doubtful.add(word)
            elif len(word) > 1:
                spellings.setdefault(word + "s", unit)
    openers = frozenset(spelling.split()[0] for spelling in spellings) | frozenset(_POWER_BEFORE)
    seconds = [word for spelling in spellings for word in spelling.split()[1:]]
    extenders = frozenset([*seconds, *_POWER_AFTER, *_DIVIDERS, "^", "*"])
    return _Table(spellings, openers, frozenset(doubtful), plurals, extenders, openers | extenders | {"2", "3"})


@cache
def symbol_names() -> dict[str, str]:
    """The unit of each symbol, in which case matters."""
    return {symbol: name for name, symbols in read_table("symbols.txt", 2) for symbol in symbols.split()}


def _raised(unit: Unit, power: int) -> Unit:
    word = "square" if power == 2 else "cubic"
    name = f"{word} {unit.name}" if unit.dimension[0] == 1 else f"{unit.name}^{power}"
    return _times(unit, unit, power - 1, name)


def _simple_at(words: Sequence[str], i: int) -> tuple[Unit, int] | None:
    """One unit with its power, and the index of the word after it."""
    spellings = _table().spellings
    power = _POWER_BEFORE.get(words[i], 1) if i < len(words) else 1
    i += power > 1
    for length in (3, 2, 1):
        if i + length <= len(words) and (unit := spellings.get(" ".join(words[i : i + length]))):
            break
    else:
        return None
    i += length
    if power == 1 and i + 1 < len(words) and words[i] == "^" and words[i + 1] in ("2", "3"):
        power, i = int(words[i + 1]), i + 2
    elif power == 1 and i < len(words) and words[i] in _POWER_AFTER:
        power, i = _POWER_AFTER[words[i]], i + 1
    return (unit if power == 1 else _raised(unit, power)), i


def unit_at(words: Sequence[str], i: int) -> tuple[Unit, int] | None:
    """The unit that begins at words[i], which are lower case, and how many words it takes."""
    table = _table()
    if not 0 <= i < len(words) or words[i] not in table.openers:
        return None
    word, after = words[i], words[i + 1] if i + 1 < len(words) else ""
    followers = _AFTER_UNIT if word == "in" else _AFTER_LETTER
    if word in table.doubtful and after and after not in followers and not (word in _STONE and after[0].isdigit()):
        return None
    if after not in table.extenders and word not in _POWER_BEFORE:
        return (table.spellings[word], 1) if word in table.spellings else None
    stop = i + 1
    while stop < len(words) and stop < i + 4 * _MOST_FACTORS and words[stop] in table.parts:
        stop += 1
    return _compound(tuple(words[i:stop]))


@lru_cache(maxsize=1024)
def _compound(words: tuple[str, ...]) -> tuple[Unit, int] | None:
    """Cached, because multiplying the sizes of units is slow."""
    found = _simple_at(words, 0)
    if found is None:
        return None
    unit, stop = found
    power = 1
    for _ in range(_MOST_FACTORS):
        sign = words[stop] if stop < len(words) else ""
        found = _simple_at(words, stop + 1) if (sign in _DIVIDERS or sign == "*") and unit.name != "%" else None
        if found is None or (words[stop + 1] == "in" and sign not in ("/", "per")):
            break
        power = power if sign == "*" else -1
        unit, stop = _times(unit, found[0], power, f"{unit.name}{'*' if power == 1 else '/'}{found[0].name}"), found[1]
    return unit, stop


@lru_cache(maxsize=4096)
def unit_named(name: str) -> Unit | None:
    """By its name, plural or abbreviation: "feet", "km/h", "square mile"."""
    words = name.lower().replace("/", " / ").replace("*", " * ").replace("^", " ^ ").split()
    found = unit_at(words, 0)
    return found[0] if found and found[1] == len(words) else None


def convert(value: Fraction, given: Unit, wanted: Unit) -> Fraction:
    """Between units of one dimension. A temperature is taken as a point on its scale, not as a difference."""
    shift = _ZERO_IN_KELVINS.get(given.name, 0) - _ZERO_IN_KELVINS.get(wanted.name, 0)
    return (value * given.factor + shift) / wanted.factor


def plural(name: str) -> str:
    """ "square foot" gives "square feet", and "mile/hour" gives "miles/hour"."""
    plurals = _table().plurals
    top, slash, bottom = name.partition("/")
    power, _, base = top.partition(" ")
    top = f"{power} {plurals.get(base, base)}" if power in _POWER_BEFORE else plurals.get(top, top)
    return top + slash + bottom


def currency(unit: Unit | None) -> str | None:
    """The whole unit of the money that this is counted in: "dollar" for cents, and for dollars an hour."""
    if unit is None or unit.dimension[DIMENSIONS.index("money")] != 1:
        return None
    name = unit.name.partition("/")[0]
    return _WHOLE_MONEY.get(name, name)


def same_currency(one: Unit | None, other: Unit | None) -> bool:
    """True also where neither is money. Euros have cents too."""
    names = {unit.name.partition("/")[0] for unit in (one, other) if unit}
    return currency(one) == currency(other) or names == {"cent", "euro"}


def equivalence(one: Unit, other: Unit) -> str:
    """ "1 foot = 12 inches"."""
    large, small = (one, other) if one.factor > other.factor else (other, one)
    return f"1 {large.name} = {float(large.factor / small.factor):.10g} {plural(small.name)}"
