"""The unit of an answer whose question names none: the problem's own unit of that dimension."""

from collections.abc import Sequence
from itertools import pairwise

from ...text.reading import Reading
from ...text.units import Unit, unit_named

POWERS = {
    "length": (1, 0, 0, 0, 0, 0),
    "area": (2, 0, 0, 0, 0, 0),
    "volume": (3, 0, 0, 0, 0, 0),
    "mass": (0, 1, 0, 0, 0, 0),
    "time": (0, 0, 1, 0, 0, 0),
    "money": (0, 0, 0, 1, 0, 0),
    "temperature": (0, 0, 0, 0, 1, 0),
    "angle": (0, 0, 0, 0, 0, 1),
    "speed": (1, 0, -1, 0, 0, 0),
    "acceleration": (1, 0, -2, 0, 0, 0),
}
_LONE = ("time", "length", "mass", "stuff")
_STUFF = (POWERS["volume"], POWERS["mass"], POWERS["length"], POWERS["area"])
_POWER_OF_LENGTH = {"area": "square ", "volume": "cubic "}


def own_unit(reading: Reading, dimensions: Sequence[str]) -> str | None:
    """The text's unit for the first of the dimensions that it has one for."""
    units = [quantity.unit for quantity in reading.quantities if quantity.unit]
    for dimension in dimensions:
        if name := _unit_of(units, dimension):
            return name
    # "8 pages in an hour" and "0.3 of a foot" have a unit that belongs to no number.
    tokens = reading.tokens
    lone = (token.word for before, token in pairwise(tokens) if before.kind in ("article", "each"))
    units = [unit for word in lone if len(word) > 2 and (unit := unit_named(word))]
    return next((name for d in dimensions if d in _LONE and (name := _unit_of(units, d))), None)


def _unit_of(units: list[Unit], dimension: str) -> str | None:
    if dimension == "age":
        return "year"
    if dimension == "percent":
        return "%"
    if not units or dimension == "none":
        return None
    if dimension == "share":
        return next((unit.name for unit in units if unit.name == "%"), None)
    if dimension == "any":
        return _likeliest(units)
    if dimension == "stuff":
        parts = [part for unit in units for part in _parts(unit)]
        return next((part.name for power in _STUFF for part in parts if part.dimension == power), None)
    if dimension == "rate":
        return next((unit.name for unit in units if "/" in unit.name), None)
    power = POWERS[dimension]
    whole = [unit for unit in units if unit.dimension == power]
    parts = [part for unit in units if "/" in unit.name for part in _parts(unit) if part.dimension == power]
    if dimension == "money" and (whole or parts):
        return max(whole + parts, key=lambda unit: unit.factor).name
    if parts or whole:
        # Dividing by a rate gives the rate's own unit: at 60 miles an hour, a time comes out in hours.
        return (parts or whole)[0].name
    return _derived(units, dimension)


def _parts(unit: Unit) -> list[Unit]:
    return [part for name in unit.name.split("/") if (part := unit_named(name))]


def _derived(units: list[Unit], dimension: str) -> str | None:
    if dimension == "speed":
        length, time = _unit_of(units, "length"), _unit_of(units, "time")
        return f"{length}/{time}" if length and time else None
    if dimension in _POWER_OF_LENGTH:
        length = next((unit.name for unit in units if unit.dimension == POWERS["length"]), None)
        return (
            _POWER_OF_LENGTH[dimension] + length
            if length and unit_named(_POWER_OF_LENGTH[dimension] + length)
            else None
        )
    if dimension == "length":
        return next((unit.name.split()[1] for unit in units if unit.name.startswith(("square ", "cubic "))), None)
    if dimension == "angle":
        return next((unit.name for unit in units if unit.name.startswith("degree")), None)
    return None


def _likeliest(units: list[Unit]) -> str | None:
    """Money if there is any, and time last of all, since "in 3 days" is seldom what "how much" is about."""
    if money := _unit_of(units, "money"):
        return money
    plain = [unit for unit in units if unit.name != "%"]
    if not plain:
        return None
    unit = next((unit for unit in plain if unit.dimension != POWERS["time"]), plain[0])
    return unit.name.split("/")[0]
