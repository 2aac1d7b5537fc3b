"""What a phrase such as "the two largest" or "three consecutive odd integers" says about the numbers that it means."""

from functools import cache
from typing import NamedTuple

from ...text.reading import Reading
from .grammar import word_classes
from .parsing import Term

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
PLACES = ("units", "tens", "hundreds", "thousands")
_MARKS = (
    *ORDINALS, "last", "middle", "small", "large", "other", "next", "previous",
    "consecutive", "odd", "even", "positive", "negative", "nonzero", "integer", "original", "indefinite", "rest",
)  # fmt: skip
RANKS = frozenset((*ORDINALS, "last", "middle", "small", "large", "other", "next", "previous", "rest"))
TOO_MANY = 200  # more members than any scene takes, so a larger count is refused alike and sizes no list


class Reference(NamedTuple):
    marks: frozenset[str]  # the classes of its words
    size: int  # how many numbers, or 0 if it does not say
    digits: int  # 2 for "a two-digit number"
    ordinal: int  # 1 for "the first", or 0


@cache
def _marks() -> dict[str, tuple[str, ...]]:
    classes = word_classes()
    words = {word for mark in _MARKS for word in classes[mark]}
    return {word: tuple(mark for mark in _MARKS if word in classes[mark]) for word in words}


def describe(reading: Reading, term: Term) -> Reference:
    tokens, known = reading.tokens[term.first : term.stop], _marks()
    marks: set[str] = set()
    count = digits = 0
    for k, token in enumerate(tokens):
        if token.word in known:
            marks.update(known[token.word])
        if token.word == "multiples":
            break
        if token.quantity >= 0:
            value = min(int(reading.quantities[token.quantity].value), TOO_MANY)
            if any(after.word.startswith("digit") for after in tokens[k + 1 : k + 3]) and not _is_count(
                reading, term, k
            ):
                digits = value
            else:
                count = count or value
        elif token.word == "pair":
            count = 2
    ordinal = 0 if marks.isdisjoint(ORDINALS) else min(map(ORDINALS.index, marks.intersection(ORDINALS))) + 1
    return Reference(frozenset(marks), count, digits, ordinal)


def _is_count(reading: Reading, term: Term, k: int) -> bool:
    """The 3 of "3 two-digit numbers"."""
    return reading.tokens[term.first + k + 1].quantity >= 0
