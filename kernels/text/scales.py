"""Shorthand and old words that multiply the number before them: "1.2k", "2 grand", "two score"."""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ..tables import read_table
from .lexicon import likely_tag, senses
from .number_words import number_word
from .reading import Token

_OPERATORS = frozenset("+-*/^=<>(")


class Scale(NamedTuple):
    value: int
    place: str
    unless: frozenset[str]


@cache
def scales() -> dict[str, Scale]:
    rows = read_table("text/scales.txt", 4)
    return {word: Scale(int(value), place, frozenset(unless.split())) for word, value, place, unless in rows}


def scale_at(pieces: list[Token], words: list[str], i: int, is_money: bool = False) -> int:
    """What words[i] multiplies the number before it by; 0 if it is no scale here."""
    scale = scales().get(words[i])
    if scale is None:
        return 0
    attached = pieces[i].start == pieces[i - 1].end
    if scale.place in ("attached", "money") and is_money:
        return scale.value * (attached or words[i] == "k")
    if not scale.unless.isdisjoint(words):
        return 0
    after = words[i + 1]
    if scale.place == "attached":
        fits = (
            attached
            and words[i - 2] not in ("a", "an")
            and not number_word(words[i - 2]).kind
            and not _is_algebra(words, i)
        )
    elif scale.place == "money":  # "2m people" are no metres
        noun = senses(after or ".").get("NOUN")
        fits = attached and noun is not None and noun.kind == "person" and noun.form == "plural"
    elif scale.place == "alone":
        fits = not after.isalpha() or likely_tag(after) not in ("NOUN", "NAME", "ADJ")
    elif scale.place in ("counting", "spelled"):
        goes_on = after == "and" and number_word(words[i + 2]).kind == "cardinal"
        counts = is_plural(words[i + 1 + (after == "of")]) or (not after.isalnum() and words[i - 1] != "a")
        fits = (goes_on or counts) and not (scale.place == "spelled" and words[i - 1].isdigit())
    else:  # "12 mil of medicine" makes every mil of its text a measure
        fits = is_money or (words[i], "of") not in pairwise(words)
    return scale.value * fits


def is_plural(word: str) -> bool:
    noun = senses(word or ".").get("NOUN")
    return noun is not None and noun.form == "plural"


def _is_algebra(words: list[str], i: int) -> bool:
    """The letter stands alone somewhere, or this one is in a formula."""
    alone = any(word == words[i] and not words[k - 1][:1].isdigit() for k, word in enumerate(words))
    beside = {words[i - 2], words[i + 1]} & _OPERATORS
    return alone or (bool(beside) and "=" in words[i:]) or (words[i - 2] == "=" and len(beside) > 1) or "^" in beside
