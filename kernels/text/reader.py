"""The stages of reading, in order."""

import re

from ..errors import InputError
from .arcs import link_sentence
from .chatter import drop_chatter
from .chunks import find_chunks
from .clauses import find_clauses
from .cleaning import plain
from .layout import read_layout
from .limits import check_formulas, check_length
from .numbers import fold_numbers
from .quantities import describe_quantities
from .questions import find_questions
from .reading import Reading
from .referents import find_referents
from .scanner import scan
from .sentences import split_sentences
from .tagging import tag_sentence
from .typos import repair_typos

_LOWER_CASE_WORD = re.compile(r"(?<![^\s])[a-z]{4}")


def read(text: str) -> Reading:
    """Raises InputError for text that is empty or past the limits."""
    check_length(text)
    clean = plain(text)
    # Capitals tell nothing in text that is all capitals, or that has one On Every Word.
    cased = _LOWER_CASE_WORD.search(clean) is not None or (clean.count(" ") < 8 and not clean.isupper())
    layout = read_layout(text, clean.lower())
    reading = Reading(text, [], [], [], [], [], [], layout.places, layout.choices, [], layout.parts, layout.figures)
    _find_tokens(reading, layout.lower, clean, cased)
    _parse(reading, clean, cased)
    words = [token.word for token in reading.tokens]
    find_referents(reading)
    describe_quantities(reading, words)
    find_questions(reading, words)
    for question in reading.questions:
        question.unit = question.unit or layout.unit
    return reading


def _find_tokens(reading: Reading, lower: str, clean: str, cased: bool) -> None:
    pieces = scan(lower)
    words = {piece.word for piece in pieces}
    pieces = drop_chatter(pieces, words)
    repair_typos(pieces, words, clean, cased, reading.notes)
    reading.tokens, reading.quantities = fold_numbers(pieces, lower, reading.notes)
    if not reading.tokens:
        raise InputError("The problem has no words or numbers.", "empty")
    if "(" in words or "^" in words:
        check_formulas(reading)


def _parse(reading: Reading, clean: str, cased: bool) -> None:
    reading.sentences = split_sentences(reading.tokens, clean, cased)
    for first, stop in reading.sentences:
        tag_sentence(reading.tokens[first:stop], clean, cased)
        find_chunks(reading, first, stop)
        link_sentence(reading, find_clauses(reading, first, stop))
