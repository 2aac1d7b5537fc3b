"""What lower case would lose: mJ against MJ, the M of "1.2M", the letter O typed for a zero."""

import re
from collections import Counter
from functools import cache

from .lexicon import word_classes
from .reading import Token
from .scales import is_plural, scales
from .scanner import DIGITS
from .units import symbol_names, unit_named

_LETTER_FOR_ZERO = re.compile(r"(?<![\w.])[0-9][0-9,.]*O[0-9O]*(?:[,.][0-9O]+)*\b")
_LOWER_CASE_WORD = re.compile(r"(?<![^\s])[a-z]{4}")
_MILLIONS = {"M": "mn", "B": "bn"}


@cache
def _cased_symbols() -> dict[str, str]:
    """The symbols that lower case would turn into another unit's, each with its unit."""
    names = symbol_names()
    alike = Counter(symbol.lower() for symbol in names)
    return {
        symbol: name
        for symbol, name in names.items()
        if alike[symbol.lower()] > 1 and unit_named(symbol) != unit_named(name)
    } | {"ML": "megaliter"}  # which the table leaves out, since text in capitals means mL by it


def is_cased(clean: str) -> bool:
    """Capitals tell nothing in text that is all capitals, or that has one On Every Word."""
    return _LOWER_CASE_WORD.search(clean) is not None or (clean.count(" ") < 8 and not clean.isupper())


def with_zeros(clean: str, notes: list[str]) -> str:
    """ "12OO", as scanned pages have it."""

    def repaired(match: re.Match[str]) -> str:
        notes.append(f'Read "{match[0]}" as {match[0].replace("O", "0")}.')
        return match[0].replace("O", "0")

    return _LETTER_FOR_ZERO.sub(repaired, clean) if "O" in clean else clean


def respell_capitals(pieces: list[Token], words: set[str], clean: str) -> None:
    """For a text in which capitals mean something."""
    symbols = _cased_symbols()
    for i, piece in enumerate(pieces):
        if len(piece.word) > 3 or piece.tag:
            continue
        typed, before = clean[piece.start : piece.end], pieces[i - 1]
        if typed in symbols and i and (before.tag in (DIGITS, "SYM") or before.word in ("in", "to", "into", "many")):
            piece.word = symbols[typed]
        elif typed in _MILLIONS and i and before.tag == DIGITS and before.end == piece.start:
            named = i > 1 and pieces[i - 2].word in word_classes("labels")  # class 5B
            following = [later.word for later in pieces[i + 1 : i + 2]]
            is_many = "." in before.word and following != ["of"] or is_plural("".join(following))
            if (
                not named
                and words.isdisjoint(scales()["M"].unless)
                and is_many
                and (typed == "M" or "." in before.word)
            ):
                piece.word = _MILLIONS[typed]
