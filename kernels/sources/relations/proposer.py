"""Decides which scenes a text might be, and searches each."""

from ...text.reading import Reading
from ..derivation import Derivation
from .digits import DIGIT_OPERATORS, FRACTION_OPERATORS, DigitScene, FractionScene
from .numbers import NumberScene
from .parsing import Parse, encode, parses
from .scene import Scene
from .search import search

MOST_TOKENS = 200
MOST_DERIVATIONS = 6


def propose(reading: Reading) -> list[Derivation]:
    if not reading.quantities or len(reading.tokens) > MOST_TOKENS:
        return []
    encoded = encode(reading)
    derivations = search(reading, parses(encoded, "numbers"), _number_scene)
    return sorted(derivations, key=lambda derivation: -derivation.score)[:MOST_DERIVATIONS]


def _number_scene(reading: Reading, parse: Parse, decisions: tuple[int, ...]) -> Scene:
    operators = {term.operator for term in parse.terms}
    if operators & DIGIT_OPERATORS:
        return DigitScene(reading, parse, decisions)
    return (FractionScene if operators & FRACTION_OPERATORS else NumberScene)(reading, parse, decisions)
