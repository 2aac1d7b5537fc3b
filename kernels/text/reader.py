"""The stages of reading, in order."""

from ..errors import InputError
from .arcs import link_sentence
from .chunks import find_chunks
from .clauses import find_clauses
from .cleaning import plain
from .limits import check_length
from .numbers import fold_numbers
from .quantities import describe_quantities
from .questions import find_questions
from .reading import Reading
from .referents import find_referents
from .scanner import scan
from .sentences import split_sentences
from .tagging import tag_sentence


def read(text: str) -> Reading:
    """Raises InputError for text that is empty or past the limits."""
    check_length(text)
    clean = plain(text)
    lower = clean.lower()
    notes: list[str] = []
    tokens, quantities = fold_numbers(scan(lower), lower, notes)
    if not tokens:
        raise InputError("The problem has no words or numbers.", "empty")
    cased = not clean.isupper()
    sentences = split_sentences(tokens, clean, cased)
    reading = Reading(text, tokens, sentences, [], [], quantities, [], notes=notes)
    for first, stop in sentences:
        tag_sentence(tokens[first:stop], clean, cased)
        find_chunks(reading, first, stop)
        link_sentence(reading, find_clauses(reading, first, stop))
    words = [token.word for token in tokens]
    find_referents(reading)
    describe_quantities(reading, words)
    find_questions(reading, words)
    return reading
