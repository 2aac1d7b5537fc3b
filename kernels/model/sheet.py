"""A Reading as integers: the columns that feature templates read, for each token, each operand and the question."""

import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..jit.hashing import Sheet
from ..sources.operands import Operand
from ..text.reading import NONE, Quantity, Reading, Token
from .matching import QUESTION_COLUMNS, Request, content_words, lemma_at

TOKEN_COLUMNS = ("head", "sentence", "asked", "arc", "preposition", "lemma", "next", "class", "next_class", "echo")
OPERAND_COLUMNS = (
    "token", "clause_first", "clause_stop", "verb", "implied", "size", "before2", "before", "after", "after2", "after3",
    "class_before", "class_after", "class_after2", "verb_class", "tense", "clause", "subject", "party", "role",
    "comparison", "cue", "place", "place_from_end", "in_question", "form", "unit", "dimension", "noun", "noun_class",
    "per", "of", "modifier", "noun_asked", "per_asked", "of_asked", "modifier_asked", "verb_asked", "subject_asked",
    "party_asked", "unit_asked", "echo", "echo_rank", "contrast",
)  # fmt: skip
COLUMNS = (*OPERAND_COLUMNS, *QUESTION_COLUMNS, "count")
_CUES = frozenset(
    {"each", "total", "start", "now", "then", "rest", "remain", "equal", "period", "extra", "past", "other"}
)


@lru_cache(maxsize=1 << 16)
def hashed(word: object) -> int:
    """Positive, and the same in every run; 0 for the empty string."""
    spelt = str(word).replace("True", "1").replace("False", "0")  # the cache takes them for the same key
    return zlib.crc32(spelt.encode(errors="replace")) >> 1 | 1 if spelt else 0


def describe(reading: Reading, operands: Sequence[Operand]) -> Sheet:
    tokens = reading.tokens
    request = Request(reading)
    # Names and numbers stand for their kind, so that changing them changes no equation.
    lemmas = [
        token.tag + token.kind * (token.tag == "NUM") if token.tag in ("NUM", "NAME") else token.lemma
        for token in tokens
    ]
    words = [*map(hashed, lemmas), 1, 1, 1, 1]
    classes = [*(hashed((token.tag, token.kind if token.tag != "NAME" else "")) for token in tokens), 1, 1, 1]
    echo = (hashed("elsewhere"), hashed("asked"))
    table = [
        (
            token.head, token.sentence, request.first <= i < request.stop, hashed(token.arc),
            words[i] if token.tag == "PREP" else 0, words[i], words[i + 1], classes[i], classes[i + 1],
            echo[token.lemma in request.where],
        )
        for i, token in enumerate(tokens)
    ]  # fmt: skip
    shared = [*map(hashed, request.columns), hashed(len(reading.quantities))]
    segments = [_segment(reading, index) for index in range(len(reading.quantities))]
    echoes = request.echoes([content_words(reading, first, stop) for first, stop in segments])
    rows = []
    for operand in operands:
        row = _place(reading, operand, words, classes)
        if operand.quantity >= 0:
            quantity = reading.quantities[operand.quantity]
            row += map(hashed, _meaning(reading, request, operand, quantity, segments[operand.quantity]))
            row += map(hashed, echoes[operand.quantity])
        rows.append(row + [0] * (len(OPERAND_COLUMNS) - len(row)) + shared)
    rows.append([0] * len(OPERAND_COLUMNS) + shared)
    values = np.array([operand.value.numerator / operand.value.denominator for operand in operands])
    return Sheet(np.array(table, np.int32), np.array(rows, np.int32), values)


def _segment(reading: Reading, index: int) -> tuple[int, int]:
    """The part of its clause that belongs to one quantity: a comma or "and" divides two in the same clause."""
    tokens, quantities = reading.tokens, reading.quantities
    at = quantities[index].token
    clause = reading.clauses[tokens[at].clause]
    first, stop = clause.first, clause.stop
    if index and quantities[index - 1].token >= first:
        first = _divide(tokens, quantities[index - 1].token, at)
    if index + 1 < len(quantities) and quantities[index + 1].token < stop:
        stop = _divide(tokens, at, quantities[index + 1].token)
    return first, stop


def _divide(tokens: list[Token], earlier: int, later: int) -> int:
    return next((i for i in range(later - 1, earlier, -1) if tokens[i].tag in ("CONJ", "PUNCT")), later)


def size_class(operand: Operand) -> str:
    top, bottom = operand.value.as_integer_ratio()
    if bottom == 1:
        return str(top) if 0 <= top <= 2 else "negative" if top < 0 else "whole"
    return "part" if top < bottom else "mixed"


def _place(reading: Reading, operand: Operand, words: list[int], classes: list[int]) -> list[int]:
    """The columns that implied numbers have too."""
    at = operand.token
    kind = [hashed(operand.implied or "stated"), hashed(size_class(operand))]
    if at == NONE:
        return [NONE, 0, 0, 0, *kind]
    clause = reading.clauses[reading.tokens[at].clause]
    verb = reading.quantities[operand.quantity].verb if operand.quantity >= 0 else NONE
    return [
        at, clause.first, clause.stop, words[verb] if verb >= 0 else 0, *kind,
        words[at - 2], words[at - 1], words[at + 1], words[at + 2], words[at + 3],
        classes[at - 1], classes[at + 1], classes[at + 2],
    ]  # fmt: skip


def _meaning(
    reading: Reading, request: Request, operand: Operand, quantity: Quantity, segment: tuple[int, int]
) -> list[object]:
    tokens, at = reading.tokens, quantity.token
    clause = reading.clauses[tokens[at].clause]
    first, stop = segment
    verb = tokens[quantity.verb] if quantity.verb >= 0 else None
    noun, per, of = (lemma_at(reading, index) for index in (quantity.noun, quantity.per, quantity.of))
    subject = lemma_at(reading, quantity.owner)
    party, party_role = _party(reading, quantity, clause.first, clause.stop)
    modifiers = [
        token.lemma
        for token in tokens[at + 1 : max(quantity.noun, 0)][:4]
        if token.tag in ("ADJ", "NOUN", "NAME", "VERB")
    ]
    following = tokens[at + 1 : min(stop, at + 7)]
    comparison = " ".join(t.kind or t.lemma for t in following if t.tag == "COMP" or t.word in ("than", "times", "as"))
    cue = " ".join([t.kind + "<>"[i > at] for i, t in enumerate(tokens[first:stop], first) if t.kind in _CUES][:2])
    unit = quantity.unit
    return [
        (verb.kind or "other") if verb else "none",
        (clause.tense, clause.negated),
        tokens[at].clause,
        subject,
        party,
        (_role(tokens, at, quantity.noun), party_role),
        comparison or "none",
        cue or "none",
        min(operand.quantity, 4),
        min(len(reading.quantities) - 1 - operand.quantity, 3),
        2 if request.first <= at < request.stop else int(tokens[at].sentence == request.sentence),
        quantity.form + quantity.role,
        unit.name if unit else "",
        unit.dimension if unit else "count",
        noun or (unit.name if unit else ""),
        (tokens[quantity.noun].kind or "thing") if quantity.noun >= 0 else "none",
        per,
        of,
        " ".join(modifiers),
        request.role_of(noun),
        request.role_of(per),
        request.role_of(of),
        request.role_of(modifiers[0] if modifiers else ""),
        request.verb_match(verb),
        request.role_of(subject),
        request.role_of(party),
        request.unit_match(unit),
    ]


def _role(tokens: list[Token], at: int, noun: int) -> str:
    """How the number's phrase hangs in its clause: "subject", "object", or the preposition that it follows."""
    top = tokens[noun] if tokens[at].head == noun != NONE else tokens[at]
    return tokens[top.head].lemma if top.head >= 0 and tokens[top.head].tag == "PREP" else top.arc


def _party(reading: Reading, quantity: Quantity, first: int, stop: int) -> tuple[str, str]:
    """The other side of a transfer or comparison, and the word that marks it."""
    tokens = reading.tokens
    for index in range(first, stop):
        token = tokens[index]
        if token.arc == "recipient":
            return lemma_at(reading, index), "to"
        marker = tokens[token.head].word if index > quantity.token and token.head >= 0 else ""
        if marker in ("to", "from", "than", "as") and token.tag in ("NOUN", "NAME", "PRON"):
            return lemma_at(reading, index), marker
    return "", ""
