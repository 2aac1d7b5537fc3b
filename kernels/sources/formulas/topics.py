"""Tries each topic of the tables that a text calls to mind."""

from ...setup.structure import Setup
from ...text.reading import Reading
from .binding import WORST, solve_case
from .case import Case, case_of, case_of_pair
from .dimensions import COST, by_dimensions
from .givens import find_givens, find_letters
from .phrases import find_phrases
from .table import library
from .vectors import with_vectors

_WINDOW = 1.5  # how far below the best setup so far another topic's are looked for


def read_topics(reading: Reading, names: list[str], may_pair: bool) -> list[Setup]:
    """Letters are taken for givens only where the numbers alone leave doubt."""
    phrases, topics = find_phrases(reading, library()), [library().topics[name] for name in names]
    givens = with_vectors(reading, find_givens(reading))
    cases = [case_of(reading, topic, phrases, givens) for topic in topics]
    if may_pair:
        cases.append(case_of_pair(reading, phrases, givens))
    found = _solved(reading, cases)
    physical = next((case for case in cases if case and case.topic.si), None)
    if physical and not any(setup.score > -COST for setup in found):
        found += by_dimensions(reading, physical)
    if any(cases) and not any(d.score > -1 for d in found) and (letters := find_letters(reading, givens)):
        givens = sorted(givens + letters, key=lambda given: given.first)
        cases = [case_of(reading, topic, phrases, givens) for topic in topics]
        found += _solved(reading, cases)
    return found


def _solved(reading: Reading, cases: list[Case | None]) -> list[Setup]:
    found: list[Setup] = []
    for case in filter(None, cases):
        found += solve_case(reading, case, min([WORST, *(_WINDOW - setup.score for setup in found)]))
    return found
