"""Steps from one noun phrase to its neighbours, shared by the readers of quantities and of questions."""

from .reading import NONE, Reading
from .referents import stands_for

AMOUNTS = frozenset(["number", "amount", "quantity", "total", "count"])
"""Nouns that only introduce what is counted: "the number of pears"."""


def word_at(reading: Reading, i: int) -> str:
    return reading.tokens[i].word if 0 <= i < len(reading.tokens) else ""


def phrase_at(reading: Reading, i: int) -> int:
    """The head of the noun phrase that holds token i, past any owner: "age" for the first word of "Ann's age"."""
    tokens = reading.tokens
    if i >= len(tokens) or tokens[i].chunk == NONE:
        return NONE
    chunk = reading.chunks[tokens[i].chunk]
    if chunk.kind != "noun":
        return NONE
    head = chunk.head
    while tokens[head].arc == "owner":
        head = tokens[head].head
    return head


def stop_of(reading: Reading, i: int) -> int:
    """The stop of the chunk that holds token i."""
    chunk = reading.tokens[i].chunk
    return i + 1 if chunk == NONE else reading.chunks[chunk].stop


def first_of(reading: Reading, i: int) -> int:
    chunk = reading.tokens[i].chunk
    return i if chunk == NONE else reading.chunks[chunk].first


def of_phrase(reading: Reading, i: int) -> int:
    """The head of X in "<the phrase at i> of X", as written."""
    tokens, stop = reading.tokens, stop_of(reading, i)
    if stop + 1 >= len(tokens):
        return NONE
    stop += tokens[stop].word in {"worth", "out", "full"}
    return phrase_at(reading, stop + 1) if tokens[stop].word == "of" else NONE


def thing(reading: Reading, head: int) -> int:
    """The noun that a phrase is about: pears, for "them", "each of the pears" and "the number of pears"."""
    if head == NONE:
        return NONE
    tokens = reading.tokens
    for _ in (1, 2, 3):
        if tokens[head].tag == "NOUN" and tokens[head].lemma not in AMOUNTS:
            break
        inner = of_phrase(reading, head)
        if inner == NONE or (tokens[head].tag == "NOUN" and tokens[inner].tag == "NUM"):
            break
        head = inner
    return stands_for(tokens, head)


def distributes(reading: Reading, head: int) -> bool:
    """Whether the phrase starts with "each" or "every"."""
    return head != NONE and reading.tokens[first_of(reading, head)].kind == "each"


def each_phrase(reading: Reading, first: int, stop: int) -> int:
    """The head of the first "per X", "each X" or "in every X" in tokens[first:stop], or a word such as "daily"."""
    tokens = reading.tokens
    for i in range(first, stop):
        token = tokens[i]
        if token.kind == "each":
            if token.word == "per":
                measured = i + 1 < len(tokens) and tokens[i + 1].kind in ("time", "measure")
                return i + 1 if measured else phrase_at(reading, i + 1)
            return i if token.chunk == NONE else phrase_at(reading, i)
        if token.kind == "period" and tokens[i - 1].lemma != "compound":
            return i
    return NONE
