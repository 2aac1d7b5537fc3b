"""Tries each topic that a text calls to mind, and each reader that binds variables in a way of its own."""

from collections.abc import Callable

from ...text.reading import Reading
from ..derivation import Derivation
from .binding import solve_topic
from .givens import find_givens
from .money import read_money
from .phrases import Phrases, find_phrases
from .table import library

MOST_TOKENS = 220
MOST_DERIVATIONS = 5

READERS: tuple[Callable[[Reading, Phrases], list[Derivation]], ...] = (read_money,)


def propose(reading: Reading) -> list[Derivation]:
    if not reading.questions or len(reading.tokens) > MOST_TOKENS:
        return []
    phrases, triggers = find_phrases(reading), library().triggers
    found = [derivation for reader in READERS for derivation in reader(reading, phrases)]
    called = {topic.name: topic for phrase in phrases for topic in triggers.get(phrase, ())}
    if topics := [topic for topic in called.values() if topic.condition.holds(phrases.keys())]:
        givens = find_givens(reading)
        for topic in topics:
            found += solve_topic(reading, topic, phrases, givens)
    return sorted(found, key=lambda derivation: -derivation.score)[:MOST_DERIVATIONS]
