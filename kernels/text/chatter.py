"""Drop the talk that people put round a problem: "Please help, this is due at 8!"."""

from functools import cache

from .lexicon import word_classes
from .reading import Token
from .scanner import DIGITS

_BEFORE_AN_IDLE_NUMBER = frozenset(
    ["at", "by", "in", "for", "question", "problem", "page", "grade", "chapter", "#", ":"]
)
_AFTER_AN_IDLE_NUMBER = frozenset(["points", "th", "st", "nd", "rd"])


@cache
def _cues() -> frozenset[str]:
    return frozenset(word for word, kind in word_classes("chatter").items() if kind in ("greeting", "cue"))


def drop_chatter(pieces: list[Token], words: set[str]) -> list[Token]:
    if words.isdisjoint(_cues()):
        return pieces
    kept: list[Token] = []
    first = 0
    for i, piece in enumerate(pieces):
        if piece.word in (".", "?", "!", "...") or i == len(pieces) - 1:
            kept += _without_chatter(pieces[first : i + 1])
            first = i + 1
    return kept or pieces


def _is_idle(sentence: list[Token], i: int) -> bool:
    piece = sentence[i]
    if piece.tag == DIGITS:
        after = sentence[i + 1].word if i + 1 < len(sentence) else ""
        return after in _AFTER_AN_IDLE_NUMBER or (i > 0 and sentence[i - 1].word in _BEFORE_AN_IDLE_NUMBER)
    return piece.tag == "PUNCT" or piece.word in "()#-" or piece.word in word_classes("chatter")


def _without_chatter(sentence: list[Token]) -> list[Token]:
    kinds = [word_classes("chatter").get(piece.word) for piece in sentence]
    greets = "greeting" in kinds
    if not greets and "cue" not in kinds:
        return sentence
    busy = [i for i in range(len(sentence)) if not _is_idle(sentence, i)]
    if not busy:
        words = {piece.word for piece in sentence}
        # "What is the number, please?" and "I studied for 3 hours for my exam" belong to the problem.
        counted = any(piece.tag == DIGITS for piece in sentence) and not (greets or "due" in words)
        if not counted and not ("what" in words and "number" in words):
            return []
        busy = [i for i, kind in enumerate(kinds) if kind != "greeting" and sentence[i].tag != "PUNCT"]
    if not greets or not busy:
        return sentence
    return sentence[_opening_stop(sentence, kinds, busy[0]) : _closing_start(sentence, kinds, busy[-1])]


def _opening_stop(sentence: list[Token], kinds: list[str | None], busy: int) -> int:
    if "greeting" not in kinds[:busy]:
        return 0
    greeting = kinds.index("greeting")
    if (
        greeting
        and sentence[greeting - 1].word in ("to", "will")
        or sentence[0].word in ("if", "a", "the", "what", "how")
    ):
        return 0
    ends = [i + 1 for i in range(greeting, busy) if kinds[i] or sentence[i].tag == "PUNCT"]
    numbers = [i for i in range(busy) if sentence[i].tag == DIGITS]
    marks = [end for end in ends if sentence[end - 1].tag == "PUNCT"]
    return max(marks or [end for end in ends if not numbers or end <= numbers[0]] or [0])


def _closing_start(sentence: list[Token], kinds: list[str | None], busy: int) -> int:
    for i in range(busy + 1, len(sentence)):
        helps = sentence[i].word == "help" and sentence[i - 1].tag not in ("PUNCT", DIGITS)
        if kinds[i] == "greeting" and not helps:
            # The stop that ends the sentence stays, in the place of the words that go.
            if sentence[-1].word in (".", "?", "!"):
                sentence[i] = sentence[-1]
                return i + 1
            return i
    return len(sentence)
