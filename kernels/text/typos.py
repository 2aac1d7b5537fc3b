"""Repair one-letter slips, and say so.

An unknown word is far more often a real word that the lexicon lacks than a slip. So it is changed only into a word
that matters to the mathematics, or, by the few kinds of slip that seldom make a real word, into one that the same
text spells rightly.
"""

from functools import cache, lru_cache

from ..tables import read_table
from .lexicon import known_senses, likely_tag, senses, word_classes
from .number_words import number_words
from .reading import Token
from .scanner import DIGITS
from .units import unit_named

_KEY_NOUNS = ("math", "attribute", "measure", "time", "money", "coin", "shape")
_SHORTEST = 5
"""Shorter words are repaired only where two letters are swapped."""

_MOST_SUSPECTS = 100
"""Keeps a long text of unknown words quick."""

_LIKELIEST_FIRST = ("swapped", "doubled", "dropped", "changed", "added")


@cache
def _key_words() -> dict[tuple[str, int], list[str]]:
    """By first letter and length, the likelier first."""
    words = [word for word, kind in word_classes("typos").items() if kind == "key"][::-1]
    words += [word for word, entry in number_words().items() if entry.kind != "clock"]
    nouns = [word for word, kind in word_classes("nouns").items() if kind in _KEY_NOUNS and len(word) > 3]
    words += nouns + [plural for noun in nouns if known_senses(plural := noun + "s") and noun[-1] not in "shy"]
    table: dict[tuple[str, int], list[str]] = {}
    for word in words:
        table.setdefault((word[0], len(word)), []).append(word)
    return table


@cache
def _slips_in_context() -> dict[str, dict[str, str]]:
    table: dict[str, dict[str, str]] = {}
    for befores, typed, meant in read_table("text/slips.txt", 3):
        table.setdefault(typed, {}).update(dict.fromkeys(befores.split(), meant))
    return table


def _slip(typed: str, meant: str) -> str:
    """How one letter went wrong: swapped, changed, dropped, doubled or added; "" if the words differ by more."""
    k = next((k for k, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), min(len(typed), len(meant)))
    if len(typed) < len(meant):
        return "dropped" if typed[k:] == meant[k + 1 :] else ""
    if len(typed) > len(meant):
        return "" if typed[k + 1 :] != meant[k:] else "doubled" if typed[k] == typed[k - 1] else "added"
    if typed[k + 1 :] == meant[k + 1 :]:
        return "changed"
    return "swapped" if typed[k : k + 2] == meant[k : k + 2][::-1] and typed[k + 2 :] == meant[k + 2 :] else ""


@lru_cache(maxsize=20_000)
def _is_suspect(word: str) -> bool:
    if len(word) < 3 or known_senses(word) or not word.isalpha() or word in number_words():
        return False
    listed = word_classes("typos")
    return word not in listed and word.removesuffix("s") not in listed and not unit_named(word)


@lru_cache(maxsize=4096)
def _key_word_for(word: str) -> str:
    """ "" if there is none, or if the word is as near to two numbers."""
    found = []
    for length in (len(word), len(word) + 1, len(word) - 1):
        for key in _key_words().get((word[0], length), ()):
            slip = _slip(word, key) if key[-1] == word[-1] or key.startswith(word[:-2]) else ""
            if (
                slip
                and (slip in ("swapped", "doubled") or length >= _SHORTEST)
                and word not in (key + "d", key + "r", key + "y")
            ):
                found.append((_LIKELIEST_FIRST.index(slip), key))
    if len({number_words()[key].value for _, key in found if key in number_words()}) > 1:
        return ""
    return min(found, key=lambda pair: pair[0])[1] if found else ""


def _word_of_text_for(word: str, words: set[str]) -> str:
    if len(word) < _SHORTEST - 1:
        return ""
    initial = word[0]
    for other in sorted([other for other in words if other[0] == initial and other != word]):
        if abs(len(other) - len(word)) < 2 and len(other) >= _SHORTEST and known_senses(other):
            slip = _slip(word, other)
            if slip in ("swapped", "doubled") or (slip == "dropped" and not other.startswith(word)):
                return other
            if slip and len(word) > 7 and word[-2:] == other[-2:]:
                return other
    return ""


def repair_typos(pieces: list[Token], words: set[str], text: str, cased: bool, notes: list[str]) -> None:
    suspects = sorted(filter(_is_suspect, words))[:_MOST_SUSPECTS]
    repairs = {word: meant for word in suspects if (meant := _key_word_for(word) or _word_of_text_for(word, words))}
    slips = _slips_in_context()
    if not repairs and "n" not in words and words.isdisjoint(slips):
        return
    for i, piece in enumerate(pieces):
        word = piece.word
        if word in repairs:
            meant = "" if cased and _may_be_name(pieces, i, text, repairs[word]) else repairs[word]
        elif word in slips:
            meant = slips[word].get(pieces[i - 1].word, "") if i and not _opens_clause(pieces, i) else ""
        else:
            meant = "and" if word == "n" and _means_and(pieces, i, words) else ""
        if meant:
            note = f'Read "{text[piece.start : piece.end]}" as "{meant}".'
            notes += [note] * (note not in notes)
            piece.word = meant


def _opens_clause(pieces: list[Token], i: int) -> bool:
    """ "bought 3 more then he left" means what it says."""
    if i + 2 >= len(pieces) or pieces[i].word != "then":
        return False
    return pieces[i + 1].word in ("he", "she", "they", "how", "what", ",") or "VERB" in senses(pieces[i + 1].word)


def _may_be_name(pieces: list[Token], i: int, text: str, meant: str) -> bool:
    if not text[pieces[i].start].isupper():
        return False
    if i and pieces[i - 1].word not in ".?!" or i + 1 == len(pieces):
        return True
    after = pieces[i + 1].word
    if likely_tag(meant) in ("WH", "DET", "PRON") and _slip(pieces[i].word, meant) == "swapped":
        return False
    return (
        after in ("and", "'s", ",")
        or likely_tag(after) in ("VERB", "AUX", "ADV")
        or ("VERB" in senses(after) and after.endswith("s") and meant not in number_words())
    )


def _means_and(pieces: list[Token], i: int, words: set[str]) -> bool:
    """The "n" of "is 50 n one is", as against that of "a number n is" or "2 n + 1"."""
    if not 0 < i < len(pieces) - 1 or "=" in words:
        return False
    before, after = pieces[i - 1], pieces[i + 1]
    if before.end == pieces[i].start or after.tag not in ("", DIGITS):
        return False
    if before.tag != DIGITS and (before.tag or likely_tag(before.word) not in ("NOUN", "NAME")):
        return False
    if before.word in ("number", "integer", "times", "value"):
        return False
    return (
        after.tag == DIGITS or likely_tag(after.word) in ("DET", "POSS", "PRON", "NAME") or after.word in number_words()
    )
