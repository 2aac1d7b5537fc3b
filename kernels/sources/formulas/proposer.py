"""Tries each topic that a text calls to mind, and each reader that binds variables in a way of its own."""

from collections.abc import Callable

from ...text.reading import Reading
from ..derivation import Derivation
from .binding import solve_topic
from .clock import read_clock
from .conversions import read_conversion
from .givens import find_givens, find_letters
from .lettered import read_lettered
from .money import read_money
from .phrases import Phrases, find_phrases
from .similar import read_similar
from .table import library

MOST_TOKENS = 220
MOST_DERIVATIONS = 5

READERS: tuple[Callable[[Reading, Phrases], list[Derivation]], ...] = (
    read_money,
    read_conversion,
    read_clock,
    read_similar,
    read_lettered,
)


def propose(reading: Reading) -> list[Derivation]:
    if not reading.questions or len(reading.tokens) > MOST_TOKENS:
        return []
    phrases, triggers = find_phrases(reading), library().triggers
    found = [derivation for reader in READERS for derivation in reader(reading, phrases)]
    called = {topic.name: topic for phrase in phrases for topic in triggers.get(phrase, ())}
    if topics := [topic for topic in called.values() if topic.condition.holds(phrases.keys())]:
        givens = find_givens(reading)
        letters = find_letters(reading, givens)
        for topic in topics:
            found += solve_topic(reading, topic, phrases, givens)
            if letters and not any(derivation.score > -1 for derivation in found):
                found += solve_topic(reading, topic, phrases, sorted(givens + letters, key=lambda given: given.first))
    return sorted(found, key=lambda derivation: -derivation.score)[:MOST_DERIVATIONS]
