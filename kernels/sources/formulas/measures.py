"""The units that a problem is worked in."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from ...text.reading import Reading
from ...text.units import Unit, unit_at, unit_named
from .table import Term

Bases = tuple[Unit | None, ...]
"""The unit of each dimension, or None where the text names none."""


@lru_cache(maxsize=512)
def _factors(name: str) -> tuple[Unit, ...]:
    """The units of one dimension each that a unit is made of: "square foot" gives foot."""
    parts = (part.removeprefix("square ").removeprefix("cubic ").partition("^")[0] for part in name.split("/"))
    return tuple(unit for unit in map(unit_named, parts) if unit and sum(map(abs, unit.dimension)) == 1)


def bases_of(units: Iterable[Unit | None]) -> Bases:
    """The first unit met of each dimension. Angles are always in degrees."""
    bases: list[Unit | None] = [None, None, None, None, None, unit_named("degree")]
    for unit in units:
        for factor in _factors(unit.name) if unit else ():
            if 1 in factor.dimension and bases[factor.dimension.index(1)] is None:
                bases[factor.dimension.index(1)] = factor
    return tuple(bases)


def working_unit(term: Term, bases: Bases) -> Unit | None:
    """The variable's unit when made of these bases; None if one that it needs is missing."""
    if not any(term.dimension[:-1]):
        return term.unit
    above, below, factor = list[str](), list[str](), Fraction(1)
    for power, base in zip(term.dimension, bases, strict=True):
        if power and base is None:
            return None
        if power and base:
            name = base.name if abs(power) == 1 else f"{base.name}^{abs(power)}"
            (above if power > 0 else below).append(name)
            factor *= base.factor**power
    name = "/".join(["*".join(above) or "1", *below])
    return unit_named(name) or Unit(name, term.dimension, factor)


def unit_named_last(reading: Reading) -> Unit | None:
    """ "Write the answer in centimeters", after the question itself."""
    words = [token.word for token in reading.tokens]
    for at in range(len(words) - 2, reading.questions[0].first, -1):
        if words[at] in ("in", "to", "into") and (found := unit_at(words, at + 1)):
            return found[0]
    return None


def own_unit(term: Term, units: list[Unit | None]) -> Unit | None:
    """For a problem in feet, or in kilometers and hours, the unit of a length, time, speed or acceleration."""
    second, sizes = unit_named("second"), {unit for unit in units if unit and not unit.dimension[5]}
    if len(sizes) == 1 and term.dimension == (only := sizes.pop()).dimension == (1, 0, -1, 0, 0, 0):
        return only
    bases = bases_of(sorted(units, key=lambda unit: not (unit and unit.dimension[0] and unit.dimension[2])))
    length, time = bases[0], bases[2] or second
    if length is None or time is None or term.dimension[1] or term.dimension[5]:
        return None
    is_slow = time.factor >= 3600 and all(unit and unit.dimension[2] >= -1 and unit != second for unit in units)
    is_slow &= any(unit and unit.factor >= 1000 and sum(map(abs, unit.dimension)) == 1 for unit in units)
    is_slow &= length.factor >= 1000 or any(unit and unit.dimension[2] == -1 for unit in units)
    if not is_slow and (length.name.endswith("meter") or not term.dimension[0]):
        return None
    if term.dimension[2] == -2 and time != second:
        return unit_named(f"{length.name}/{time.name}/second") if second in units else None
    return working_unit(term, (length, None, time, *bases[3:]))
