"""Tries each topic that a text calls to mind, and each reader that binds variables in a way of its own."""

from collections.abc import Callable

from ...text.reading import Reading
from ..derivation import Derivation
from .binding import solve_case
from .case import case_of, case_of_pair
from .clock import read_clock
from .conversions import read_conversion
from .dimensions import COST, by_dimensions
from .givens import find_givens, find_letters
from .lettered import read_lettered
from .money import read_money
from .phrases import Phrases, find_phrases
from .similar import read_similar
from .table import Topic, library, members
from .vectors import with_vectors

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
    topics = [topic for topic in called.values() if topic.condition.holds(phrases.keys())]
    may_pair = not phrases.keys().isdisjoint(members("pairing"))
    if topics or may_pair:
        found += _by_topics(reading, phrases, topics, may_pair)
    return sorted(found, key=lambda derivation: -derivation.score)[:MOST_DERIVATIONS]


def _by_topics(reading: Reading, phrases: Phrases, topics: list[Topic], may_pair: bool) -> list[Derivation]:
    """Letters are taken for givens only where the numbers alone leave doubt."""
    givens = with_vectors(reading, find_givens(reading))
    cases = [case_of(reading, topic, phrases, givens) for topic in topics]
    if may_pair:
        cases.append(case_of_pair(reading, phrases, givens))
    found = [derivation for case in cases if case for derivation in solve_case(reading, case)]
    physical = next((case for case in cases if case and case.topic.si), None)
    if physical and not any(derivation.score > -COST for derivation in found):
        found += by_dimensions(reading, physical)
    if any(cases) and not any(d.score > -1 for d in found) and (letters := find_letters(reading, givens)):
        givens = sorted(givens + letters, key=lambda given: given.first)
        cases = [case_of(reading, topic, phrases, givens) for topic in topics]
        found += [derivation for case in cases if case for derivation in solve_case(reading, case)]
    return found
