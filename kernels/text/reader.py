"""The stages of reading, in order."""

from ..errors import InputError
from .cleaning import plain
from .limits import check_length
from .numbers import fold_numbers
from .questions import find_questions
from .reading import Reading
from .scanner import scan
from .sentences import split_sentences
from .tagging import tag_sentence
from .unit_lookup import unit_at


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
    for first, stop in sentences:
        tag_sentence(tokens[first:stop], clean, cased)
    reading = Reading(text, tokens, sentences, [], [], quantities, [], notes=notes)
    words = [token.word for token in tokens]
    for quantity in quantities:
        if not quantity.unit and quantity.token + 1 < len(words) and (found := unit_at(words, quantity.token + 1)):
            quantity.unit = found[0]
    find_questions(reading)
    return reading
