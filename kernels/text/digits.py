"""Numbers written in digits: "12,50,000", "2,40", "816 000", "3 1/4", "2½", "9:30 am"."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache

from .lexicon import likely_tag, senses, word_classes
from .limits import MAX_DIGITS, check_digits
from .number_words import Found, extend, fraction_after, number_word, number_words
from .reading import Token
from .scanner import DIGITS
from .units import unit_named

VULGAR = frozenset("¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞")
DIVISION = "division"  # the kind of a slash that was typed as ÷
ORDINAL_ENDINGS = frozenset(["st", "nd", "rd", "th", "ths", "rds"])
GROUPED = re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|\d+(?:,000)+)(?:\.\d+)?")

_BEFORE_A_TIME = frozenset(["at", "until", "till", "by", "from", "before", "after", "is", "was", "to", "and", "now"])
_HALF_DAYS = {"am": 0, "pm": 12, "noon": 12, "midnight": 0}
_IN_A_SUM = frozenset("+-*/^")
_O_CLOCK = ("o'clock", "oclock")


@lru_cache(maxsize=4096)
def digits_value(word: str) -> Fraction:
    plain = word.replace(",", "")
    check_digits(len(plain))
    whole, _, decimals = plain.partition(".")
    return Fraction(int(whole + decimals), 10 ** len(decimals)) if decimals else Fraction(int(whole))


@cache
def _continuations() -> frozenset[str]:
    """The words that can be part of a number that starts with digits."""
    return frozenset(["and", "e", "x", *_HALF_DAYS, *_O_CLOCK, *number_words()])


def _is_whole(word: str) -> bool:
    return word.isdigit() and word.isascii()


def _vulgar(word: str) -> Fraction:
    return Fraction(unicodedata.numeric(word)).limit_denominator(10)


def _clock(words: list[str], i: int) -> Found | None:
    hour, _, minute = words[i].partition(".")
    stop = i + 1
    colon = words[stop] == ":" and len(words[stop + 1]) == 2 and not minute
    if colon:
        minute, stop = words[stop + 1], stop + 2
    if not _is_whole(hour) or len(hour) > 2 or int(hour) > 24:
        return None
    if minute and not (len(minute) == 2 and _is_whole(minute) and int(minute) < 60):
        return None
    hours = int(hour) + Fraction(int(minute or 0), 60)
    marked = words[stop] in _O_CLOCK
    stop += marked
    if words[stop] in _HALF_DAYS and hours < 13:
        return Found(hours % 12 + _HALF_DAYS[words[stop]], stop + 1, "clock")
    if colon and not marked and words[stop] != ":":
        nearby = words[max(0, i - 60) : i + 60]
        ratio = any(word.startswith(("ratio", "proportion", "scale", "odds")) for word in nearby)
        marked = minute[0] == "0" or (words[i - 1] in _BEFORE_A_TIME and not ratio)
    return Found(hours, stop + (words[stop] in _HALF_DAYS), "clock") if marked else None


def _slashed(tokens: list[Token], words: list[str], i: int) -> Found | None:
    """ "2/3", unless it is part of a date or of a longer expression such as x^2/3."""
    if words[i + 1] != "/" or not (_is_whole(words[i]) and _is_whole(words[i + 2])):
        return None
    if words[i - 1] == "^" or words[i + 3] in ("^", "!") or not words[i + 2].strip("0"):
        return None
    beside = [k for k in (i - 1, i + 3) if words[k] == "/"]
    if beside and (_divides(tokens, i + 1) or not all(_divides(tokens, k) for k in beside)):
        return None
    ending = words[i + 3] in ORDINAL_ENDINGS
    return Found(digits_value(words[i]) / digits_value(words[i + 2]), i + 3 + ending, "fraction")


def _divides(tokens: list[Token], i: int) -> bool:
    """Whether this slash stands between fractions and not within one: it was typed as ÷, or with spaces round it."""
    return tokens[i].kind == DIVISION or (0 < i < len(tokens) - 1 and tokens[i + 1].start - tokens[i - 1].end > 2)


def _mixed(tokens: list[Token], words: list[str], whole: Fraction, i: int) -> Found | None:
    """ "3 1/4", "3-1/4", "3 and 1/4" and "3¼", where words[i] follows the whole part."""
    if words[i] == "-" and tokens[i - 1].end == tokens[i].start and words[i + 4] not in ("=", "+", "-", "*", ")", ""):
        i += 1
    elif words[i] == "and" and words[i + 2] == "/" and words[i + 4].isalpha() and words[i + 4].endswith("s"):
        i += words[i + 4] not in ("is", "as", "was", "has", "its", "his")
    if words[i] in VULGAR:
        return Found(whole + _vulgar(words[i]), i + 1, "fraction")
    part = _slashed(tokens, words, i)
    return Found(whole + part.value, part.stop, "fraction") if part and part.value < 1 else None


def opens_list(words: Sequence[str], i: int) -> bool:
    """Whether the words before i promise several numbers: "the mean of", "the scores are"."""
    listing = word_classes("lists")
    return i > 0 and words[i - 1 - (i > 1 and words[i - 1] in ("of", "are", "were", ":"))] in listing


def _spaced_thousands(tokens: list[Token], words: list[str], i: int) -> int:
    """The stop of "816 000" or "10 , 000". A row of numbers such as "120 240 360 480" is left alone."""
    if len(words[i]) > 3 or words[i] == "0" or words[i - 1][:1].isdigit():
        return i + 1
    stop = i + 1
    while True:
        comma = words[stop] == "," and words[stop + 1].startswith("0")
        group = words[stop + comma].partition(".")[0]
        if len(group) != 3 or not _is_whole(group) or tokens[stop + comma].start - tokens[stop - 1].end > 1 + 2 * comma:
            break
        stop += 1 + comma
        if "." in words[stop - 1]:
            break
    round_groups = any(word.startswith("0") for word in words[i + 1 : stop])
    listed = words[stop][:1].isdigit() or (stop - i > 2 and (len(words[i]) == 3 or opens_list(words, i)))
    # "3 250-gram packs" counts packs.
    return i + 1 if not round_groups and (listed or words[stop] == "-") else stop


def _exponent(tokens: list[Token], words: list[str], i: int) -> tuple[int, int]:
    """The power of ten and the stop of "e-3" or "x 10^5" at i."""
    if words[i] == "e" and tokens[i - 1].end == tokens[i].start:
        j = i + 1
    elif words[i] in ("x", "*") and words[i + 1] == "10" and words[i + 2] == "^":
        j = i + 3
    else:
        return 0, i
    power, stop = _power(words, j)
    return (power, stop) if stop > j else (0, i)


def _is_counted(word: str) -> bool:
    """Whether the word is a plural or a unit, and so no letter of a formula."""
    noun = senses(word).get("NOUN") if len(word) > 1 and word.isalpha() and word != "times" else None
    return noun is not None and (noun.form == "plural" or unit_named(word) is not None) and likely_tag(word) == "NOUN"


def _power(words: list[str], i: int) -> tuple[int, int]:
    """The small whole number at i, as in "-3" or "(5)", and its stop, which is i where there is none."""
    j = i
    bracket = words[j] == "("
    j += bracket
    sign = -1 if words[j] == "-" else 1
    j += words[j] in ("-", "+")
    if not _is_whole(words[j]) or len(words[j]) > 2 or words[j + 1] == "^" or (bracket and words[j + 1] != ")"):
        return 0, i
    return sign * int(words[j]), j + 1 + bracket


def read_digits(tokens: list[Token], words: list[str], i: int, notes: list[str]) -> Found:
    """The number that starts at i, where there are digits or a sign such as "½"."""
    word, after = words[i], words[i + 1]
    if tokens[i].tag != DIGITS:
        return extend(words, Found(_vulgar(word), i + 1, "fraction"))
    if after not in _continuations() and (after.isalpha() or after in (".", "?", "%")):
        return Found(digits_value(word), i + 1, "digits")
    if (after == ":" or after in _HALF_DAYS or after in _O_CLOCK) and (clock := _clock(words, i)):
        return clock
    value, stop = digits_value(word), i + 1
    if _is_whole(word):
        if after == "/" and (fraction := _slashed(tokens, words, i)):
            return extend(words, fraction)
        if not after.isalpha() or after == "and":
            if fraction := _mixed(tokens, words, value, stop):
                return extend(words, fraction)
            if (stop := _spaced_thousands(tokens, words, i)) > i + 1:
                joined = "".join(words[i:stop]).replace(",", "")
                value = digits_value(joined)
                notes.append(f'Read "{" ".join(words[i:stop])}" as one number, {joined}.')
        elif number_word(after).kind and len(word) < 3 and (fraction := fraction_after(words, int(word), stop)):
            return fraction
    # "3 x 10^8 m/s" and "10^4 bolts" are one number each, and "3 x 10^2 + 5" a sum to work out.
    if after in ("e", "x", "*"):
        power, end = _exponent(tokens, words, stop)
        if "." in word or after == "e" or unit_named(words[end]) or _is_counted(words[end]):
            value, stop = value * Fraction(10) ** power, end
    elif after == "^" and words[i - 1] not in _IN_A_SUM:
        power, end = _power(words, i + 2)
        if power and value and len(word) * abs(power) <= MAX_DIGITS and _is_counted(words[end]):
            value, stop = value**power, end
    return extend(words, Found(value, stop, "digits"))
