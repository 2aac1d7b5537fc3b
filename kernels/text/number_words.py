"""Numbers written in words: "a hundred and two", "two and a half", "three fifths", "zero point five"."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from ..tables import read_table
from .lexicon import likely_tag, senses


class NumberWord(NamedTuple):
    kind: str
    value: int


class Found(NamedTuple):
    """A number that ends before the token `stop`."""

    value: Fraction
    stop: int
    form: str


PADDING = 6
"""Lists of words end with this many empty ones, so that looking ahead, or behind the first, needs no check."""

SPOKEN = "spoken"
"""The form of "four fifty", which is taken for 4.50 and may be 450."""

_BEFORE_A_YEAR = frozenset(["in", "year", "since", "until", "from", "to", "by", "and", "is", "of"])
_NO_NUMBER = NumberWord("", 0)
_BEFORE_A_SHARE = frozenset(["of", "as", "the", "that", "more", "less", "its", "his", "her", "their", "my", "your"])
_COINS = frozenset(["dime", "dimes", "nickel", "nickels", "penny", "pennies", "coin", "coins"])


@cache
def number_words() -> dict[str, NumberWord]:
    table = {word: NumberWord(kind, int(value)) for word, kind, value in read_table("text/numbers.txt", 3)}
    for word, entry in list(table.items()):
        if entry.kind in ("ordinal", "part") and entry.value > 2:
            table[word + "s"] = NumberWord("part", entry.value)
        elif word in ("dozen", "lakh", "crore", "million"):
            table[word + "s"] = entry
    return table


def number_word(word: str) -> NumberWord:
    return number_words().get(word, _NO_NUMBER)


def _below_hundred(words: list[str], i: int) -> tuple[int, int]:
    """The value and the stop, which is i where there is no such number."""
    kind, value = number_word(words[i])
    if kind != "cardinal":
        return 0, i
    if value >= 20:
        j = i + 2 if words[i + 1] == "-" else i + 1
        next_kind, units = number_word(words[j])
        if next_kind == "cardinal" and 0 < units < 10:
            return value + units, j + 1
    return value, i + 1


def _cardinal(words: list[str], i: int) -> tuple[int, int]:
    total = 0
    group, stop = _below_hundred(words, i)
    ceiling = 10**15
    while (scale := number_word(words[stop])).kind == "scale" and scale.value < ceiling:
        if scale.value == 12 or (scale.value == 100 and group >= 100) or (total and not group):
            break
        group = (group or 1) * scale.value
        if scale.value > 100:
            total, group, ceiling = total + group, 0, scale.value
        stop += 1
        after = stop + (words[stop] == "and")
        if words[stop] == "," and scale.value > 100 and _has_smaller_scale(words, stop + 1, scale.value):
            after += 1
        rest, end = _below_hundred(words, after)
        # In "between two hundred and three hundred" the second number is one of its own.
        follows = number_word(words[end])
        repeats = follows.kind == "scale" and follows.value == scale.value
        if end > after and not repeats and not _denominator(words, end, rest):
            group, stop = group + rest, end
    return total + group, stop


def _has_smaller_scale(words: list[str], i: int, than: int) -> bool:
    """Whether the comma before i is that of "one thousand, two hundred", and not one of a list."""
    stop = _below_hundred(words, i)[1]
    scale = number_word(words[stop])
    return stop > i and scale.kind == "scale" and 100 <= scale.value < than and words[stop + 1] != ","


def _denominator(words: list[str], i: int, numerator: int) -> int:
    """The denominator that words[i] names, or 0: "three quarters" may be coins and "a third number" is no share."""
    word, after = words[i], words[i + 1]
    kind, value = number_word(word)
    if word in ("half", "halves"):
        return 0 if after.startswith("dollar") else 2
    if kind not in ("ordinal", "part") or value < 3 or after.startswith("grade"):
        return 0
    if word.startswith("quarter"):
        if _COINS.intersection(words[max(0, i - 40) : i + 40]):
            return 4 if after == "of" else 0
        measured = after in ("a", "an", "full") or "NOUN" in senses(after or ".") and after.isalpha()
        mixed = words[i - 2] == "and"
        return 4 if numerator < 4 and (after in _BEFORE_A_SHARE or measured or mixed or words[i - 1] == "one") else 0
    if words[i - 1] in ("a", "an") and words[i - 2] != "and" and after not in _BEFORE_A_SHARE:
        return 0 if after.isalpha() and likely_tag(after) in ("NOUN", "ADJ", "AUX", "PRON") else value
    return value if kind == "part" or numerator < value else 0


def fraction_after(words: list[str], numerator: int, stop: int) -> Found | None:
    """ "... thirds", given the numerator before it."""
    j = stop + 1 if words[stop] == "-" else stop
    denominator = _denominator(words, j, numerator)
    return Found(Fraction(numerator, denominator), j + 1, "fraction") if denominator else None


def _simple_fraction(words: list[str], i: int) -> Found | None:
    if words[i] == "half":
        return Found(Fraction(1, 2), i + 1, "fraction")
    numerator, stop = (1, i + 1) if words[i] in ("a", "an") else _below_hundred(words, i)
    return fraction_after(words, numerator, stop) if stop > i else None


def _with_part(words: list[str], value: Fraction, stop: int) -> tuple[Fraction, int]:
    """Take in "and a half". After a scale it is half of that: "a million and a half", "two dozen and a half"."""
    part = _simple_fraction(words, stop + 1) if words[stop] == "and" else None
    # "is 12 and half of the other" starts a new phrase, where "2 and a half of them" is rare.
    if not part or part.value >= 1 or words[part.stop] in _BEFORE_A_SHARE:
        return value, stop
    scale = number_word(words[stop - 1])
    if scale.kind == "scale" and words[part.stop] in ("a", "an"):
        return value, stop  # "a dozen and half a dozen"
    return value + part.value * (scale.value if scale.kind == "scale" and scale.value != 100 else 1), part.stop


def extend(words: list[str], found: Found) -> Found:
    """Take in what may follow any number: "and a half", then "million" or "dozen"."""
    value, stop, form = found
    if form != "fraction" and value.denominator == 1:
        value, stop = _with_part(words, value, stop)
    after = stop
    if form == "fraction":
        after += words[after] == "of"
        after += words[after] in ("a", "an")
    for _ in range(2):
        scale = number_word(words[after])
        if scale.kind != "scale" or words[after + 1] in ("digit", "place"):
            break
        value, stop, form = value * scale.value, after + 1, "words" if form == "fraction" else form
        value, stop = _with_part(words, value, stop)
        smaller = number_word(words[stop + 1])
        if (
            words[stop].isdecimal()
            and len(words[stop]) < 4
            and smaller.kind == "scale"
            and 100 <= smaller.value < scale.value
        ):
            return Found(value + int(words[stop]) * smaller.value, stop + 2, form)  # 4 thousand 6 hundred
        after = stop
    return found if stop == found.stop else Found(value, stop, form)


def _decimals(words: list[str], whole: int, stop: int) -> Found:
    digits = ""
    if words[stop] == "point":
        while (digit := number_word(words[stop + 1 + len(digits)])).kind == "cardinal" and digit.value < 10:
            digits += str(digit.value)
            if len(digits) == 20:
                break
        tens, end = _below_hundred(words, stop + 1)
        if not digits and end > stop + 1:
            return Found(Fraction(f"{whole}.{tens}"), end, "words")
    if digits:
        return Found(Fraction(f"{whole}.{digits}"), stop + 1 + len(digits), "words")
    return Found(Fraction(whole), stop, "words")


def read_point(words: list[str], i: int) -> Found | None:
    """ "weighs point five", but not "at that point five boys left"."""
    if (
        not words[i - 1].isalpha()
        or likely_tag(words[i - 1]) not in ("VERB", "AUX")
        or words[i - 1] in ("get", "score")
    ):
        return None
    found = _decimals(words, 0, i)
    return found if found.stop > i else None


def _spoken_pair(words: list[str], i: int) -> Found | None:
    """A year, a time or a price, said as two numbers: "nineteen seventy five", "at six thirty", "costs four fifty"."""
    first, middle = _below_hundred(words, i)
    second, stop = _below_hundred(words, middle + (words[middle] == "oh"))
    if second < (1 if words[middle] == "oh" else 10) or number_word(words[stop]).kind:
        return None
    before, after = words[i - 1], words[stop]
    if 15 <= first <= 20 and before in _BEFORE_A_YEAR:
        return Found(Fraction(100 * first + second), stop, "words")
    if first <= 12 and second < 60 and after in ("am", "pm"):
        return Found(first % 12 + 12 * (after == "pm") + Fraction(second, 60), stop + 1, "clock")
    if after == "-" or after.isalpha() and likely_tag(after) in ("NOUN", "ADJ"):
        return None  # "three twenty dollar bills"
    if first <= 12 and second < 60 and before in ("at", "until", "till") and after not in ("each", "a", "per"):
        return Found(first + Fraction(second, 60), stop, "clock")
    return Found(first + Fraction(second, 100), stop, SPOKEN)


def read_words(words: list[str], i: int) -> Found | None:
    """The number that starts with the word at i, if one does."""
    kind, value = number_word(words[i])
    if kind in ("multiplier", "clock"):
        return Found(Fraction(value), i + 1, kind)
    if kind == "cardinal" and (pair := _spoken_pair(words, i)):
        return pair
    if kind == "cardinal" and words[i + 1] not in number_words() and words[i + 1] not in ("-", "and", "point"):
        return Found(Fraction(value), i + 1, "words")
    if fraction := _simple_fraction(words, i):
        return extend(words, fraction)
    if words[i] == "quarter" and words[i + 1] == "of" and words[i - 1] not in ("first", "second", "third", "last"):
        return Found(Fraction(1, 4), i + 1, "fraction")
    first = i + 1 if words[i] in ("a", "an") else i
    if number_word(words[first]).kind == "scale":
        if words[first].endswith("s") or words[i - 1] == "many":
            return None
        if words[first] == "dozen" and words[i - 1] == "'s" and words[i - 2] == "baker":
            return Found(Fraction(13), first + 1, "words")
        if words[first] == "dozen":
            return Found(*_with_part(words, Fraction(12), first + 1), "words")
    elif kind != "cardinal":
        return None
    whole, stop = _cardinal(words, first)
    return extend(words, _decimals(words, whole, stop))
