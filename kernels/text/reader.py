"""The stages of reading, in order."""

from ..errors import InputError
from .ambiguity import find_ambiguities
from .arcs import link_sentence
from .capitals import is_cased, respell_capitals, with_zeros
from .chatter import drop_chatter
from .chunks import find_chunks
from .clauses import find_clauses
from .cleaning import plain, unread_sign
from .digits import DIVISION
from .frames import without_frames
from .idioms import replace_idioms
from .layout import read_layout
from .limits import check_formulas, check_length
from .markup import without_markup
from .numbers import fold_numbers
from .quantities import describe_quantities
from .questions import find_questions
from .reading import Reading, Token
from .referents import find_referents
from .scanner import scan
from .sentences import split_sentences
from .tagging import tag_sentence
from .typos import repair_typos
from .units import DIMENSIONS, currency, unit_named


def read(text: str) -> Reading:
    """Raises InputError for text that is empty or past the limits."""
    check_length(text)
    reading = Reading(without_markup(text), [], [], [], [], [], [])
    clean = with_zeros(plain(reading.text), reading.notes)
    cased = is_cased(clean)
    layout = read_layout(reading.text, without_frames(clean, cased, reading.ambiguities))
    reading.places, reading.figures = layout.places, layout.figures
    reading.choices, reading.parts = layout.choices, layout.parts
    reading.give_in, reading.give_as = layout.give_in, layout.give_as
    reading.unread = unread_sign(reading.text, layout.lower)
    # A direction that stands alone is not empty, though it has nothing to solve.
    _find_tokens(reading, layout.lower if any(map(str.isalnum, layout.lower)) else clean.lower(), clean, cased)
    _parse(reading, clean, cased)
    words = [token.word for token in reading.tokens]
    find_referents(reading)
    describe_quantities(reading, words)
    find_questions(reading, words)
    for question in reading.questions:
        question.unit = question.unit or layout.unit
        if question.unit and question.unit.name == "pound" and _is_sterling(reading):
            question.unit = unit_named("pound sterling")
    reading.ambiguities += find_ambiguities(reading, words, cased)
    return reading


def _is_sterling(reading: Reading) -> bool:
    """Whether "how many pounds" asks for money: the text has some, and weighs nothing."""
    units = [quantity.unit for quantity in reading.quantities if quantity.unit]
    mass = DIMENSIONS.index("mass")
    has_weight = any(unit.dimension[mass] for unit in units) or any(t.word in ("per", "/") for t in reading.tokens)
    return "pound sterling" in map(currency, units) and not has_weight


def read_numbers(text: str) -> Reading:
    """Tokens and numbers alone, with nothing dropped or repaired: for an answer, which is no problem."""
    reading = Reading(plain(text), [], [], [], [], [], [])
    lower = reading.text.lower()
    pieces = scan(lower)
    respell_capitals(pieces, {piece.word for piece in pieces}, reading.text)
    _fold(reading, pieces, lower)
    return reading


def _find_tokens(reading: Reading, lower: str, clean: str, cased: bool) -> None:
    pieces = scan(lower)
    words = {piece.word for piece in pieces}
    pieces = drop_chatter(pieces, words)
    repair_typos(pieces, words, clean, cased, reading.notes)
    replace_idioms(pieces, words)
    if cased:
        respell_capitals(pieces, words, clean)
    _fold(reading, pieces, lower)


def _fold(reading: Reading, pieces: list[Token], lower: str) -> None:
    for piece in pieces if "÷" in reading.text else ():
        piece.kind = DIVISION if reading.text[piece.start] == "÷" else piece.kind
    reading.tokens, reading.quantities = fold_numbers(pieces, lower, reading.notes)
    if not reading.tokens:
        raise InputError("The problem has no words or numbers.", "empty")
    if any(token.word in "(^" for token in reading.tokens):
        check_formulas(reading)


def _parse(reading: Reading, clean: str, cased: bool) -> None:
    reading.sentences = split_sentences(reading.tokens, clean, cased)
    for first, stop in reading.sentences:
        tag_sentence(reading.tokens[first:stop], clean, cased)
        find_chunks(reading, first, stop)
        link_sentence(reading, find_clauses(reading, first, stop))
