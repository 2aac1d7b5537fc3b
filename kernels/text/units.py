"""Units of measure."""

from fractions import Fraction
from typing import NamedTuple

DIMENSIONS = ("length", "mass", "time", "money", "temperature", "angle")


class Unit(NamedTuple):
    name: str  # singular and in full: "mile", "square foot", "mile/hour", "dollar", "%"
    dimension: tuple[int, ...]  # the power of each of DIMENSIONS
    factor: Fraction  # its size in metres, kilograms, seconds, whole units of money, kelvins and degrees
