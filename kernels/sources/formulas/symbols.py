"""Units as physics writes them, where case matters and factors stand side by side: "kg m/s", "m s^-2", "mJ"."""

import re
from functools import cache, lru_cache

from ...text.reading import Quantity, Reading
from ...text.units import Unit, symbol_names, unit_named

_GRAVITIES = re.compile(r"(?:accelerat|decelerat)\w* (?:\w+ ){0,3}$")
_IN_GRAVITIES = re.compile(r"\b(?:multiples? of|units of|terms of|in|how many|fraction of|times) g(?:'?s)?\b(?!/)")
_LOOK_BACK = 40  # characters


@cache
def _symbols() -> tuple[dict[str, str], re.Pattern[str]]:
    """The unit of each symbol, and a pattern for one factor: its joint, symbol and power."""
    names = symbol_names()
    choices = "|".join(sorted(names, key=lambda symbol: -len(symbol)))
    return names, re.compile(rf"( ?[/*·⋅] ?|[ .-]|)({choices})(?:(?:\^|(?=-?[123]\b))\(?(-?[123])\b\)?|(?![\w']))")


def written_unit(reading: Reading, quantity: Quantity) -> tuple[Unit, int] | None:
    """The unit of a number and the character after it, if it is in symbols that plain reading gets wrong."""
    start = reading.tokens[quantity.token].end
    found = symbols_at(reading.text, start)
    if found is None or quantity.form == "words":
        return None
    unit, end = found
    is_letter = len(reading.text[start:end].strip(" -")) == 1
    if unit.name == "gram" and _GRAVITIES.search(reading.text, max(0, start - _LOOK_BACK), quantity.span[0]):
        return (gravity, end) if (gravity := unit_named("gee")) else None
    if is_letter and (reading.text[start] not in " -" or "=" in reading.text[end : end + 2]) and unit.name != "newton":
        return None  # the 2d of algebra
    return None if quantity.unit and quantity.unit[1:] == unit[1:] or _is_longer(quantity.unit, unit) else found


def _is_longer(known: Unit | None, unit: Unit) -> bool:
    """Whether plain reading went on in words, as in "m per second", or began with money."""
    return known is not None and (known.name.startswith(unit.name) or bool(known.dimension[3]))


def symbols_at(text: str, at: int) -> tuple[Unit, int] | None:
    names, pattern = _symbols()
    factors: list[tuple[str, int]] = []
    side = 1
    while (match := pattern.match(text, at)) and (factors or match[1] in ("", " ", "-")):
        joint, symbol, power = match.groups()
        side = -1 if "/" in joint else side
        if symbol == "ms" and power and power[0] == "-":  # "ms^-1" is not per millisecond
            factors, symbol = [*factors, ("meter", 1)], "s"
        factors.append((names[symbol], side * int(power or 1)))
        at = match.end()
    unit = _product(tuple(factors)) if factors else None
    return (unit, at) if unit else None


@lru_cache(maxsize=256)
def _product(factors: tuple[tuple[str, int], ...]) -> Unit | None:
    def spelt(name: str, power: int) -> str:
        return name if power == 1 else f"{name}^{power}"

    above = "*".join(spelt(name, power) for name, power in factors if power > 0)
    return unit_named("/".join([above, *(spelt(name, -power) for name, power in factors if power < 0)]))


def token_after(reading: Reading, at: int, end: int) -> int:
    """The first token from `at` on that starts at this character or later."""
    tokens = reading.tokens
    return next((k for k in range(at, len(tokens)) if tokens[k].start >= end), len(tokens))


def asks_gravities(reading: Reading) -> bool:
    """ "Express the acceleration as a multiple of g"."""
    return bool(_IN_GRAVITIES.search(reading.text, reading.tokens[reading.questions[0].first].start))
