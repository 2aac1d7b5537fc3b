"""A problem's words as one line, and the patterns of data/sets/ that are matched against it."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from ...algebra.expressions import Number
from ...tables import read_table
from ...text.reading import NONE, Quantity, Reading

MOST_GAP = 9
_TIME = (0, 0, 1, 0, 0, 0)
_MARKS = {"": "[npdu]", "n": "n", "o": "o", "c": "c", "d": "d", "p": "p", "u": "u"}
_NUMBER = re.compile(r"([@#])([nocdpu]?)")


class Given(NamedTuple):
    """A number or an ordinal of the text."""

    number: Number
    token: int
    mark: str  # n for a bare number, o ordinal, c clock time, d duration, p percent, u any other unit
    quantity: Quantity  # for an ordinal, one that the Reading does not list


class Line:
    """Words with a space on each side; the k-th of `givens` stands as "#k" and its mark."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.givens: list[Given] = []
        self.words: list[str] = []
        for index, token in enumerate(reading.tokens):
            given = _given(reading, index)
            if given:
                self.words.append(f"#{len(self.givens)}{given.mark}")
                self.givens.append(given)
            else:
                self.words.append("be" if token.lemma == "be" else token.word.replace("#", "no").replace(" ", "-"))
        self.text = self.between(0, len(self.words))
        questions = reading.questions
        self.asks = (questions[0].first, questions[-1].stop) if questions else reading.sentences[-1]
        # "On average, how many ..." asks from the start of its sentence.
        start = reading.sentences[reading.tokens[self.asks[0]].sentence][0]
        short = self.asks[0] - start < 4 and not any(start <= given.token < self.asks[0] for given in self.givens)
        self.question = self.between(start if short else self.asks[0], self.asks[1])

    def between(self, first: int, stop: int) -> str:
        return " " + " ".join(self.words[first:stop]) + " "

    def holds(self, cues: str) -> bool:
        """Cues are patterns joined by "&". One that starts with "?" is sought in the question, and "!" forbids."""
        return all(
            (pattern(cue.lstrip("!?")).search(self.question if "?" in cue[:2] else self.text) is None)
            == (cue[0] == "!")
            for cue in cues.split(" & ")
            if cue
        )

    def find(self, source: str, text: str = "") -> Iterator[tuple[re.Match[str], list[int]]]:
        """Each match, with the givens that its "@" signs stand for. "?" seeks in the question, and "<" before it."""
        if source[0] in "?<":
            text, source = self.question if source[0] == "?" else self.between(0, self.asks[0]), source[1:]
        for match in pattern(source).finditer(text or self.text):
            yield match, [int(group) for group in match.groups() if group is not None]


def _given(reading: Reading, index: int) -> Given | None:
    token = reading.tokens[index]
    if token.tag == "ORD":
        order = Fraction(token.order)
        return Given(Number(order), index, "o", Quantity(order, index, (token.start, token.end))) if order else None
    if token.quantity == NONE:
        return None
    quantity = reading.quantities[token.quantity]
    return Given(Number(quantity.value, token.quantity), index, _mark(quantity), quantity)


def _mark(quantity: Quantity) -> str:
    if quantity.form == "clock":
        return "c"
    if quantity.unit is None:
        return "n"
    return "p" if quantity.unit.name == "%" else "d" if quantity.unit.dimension == _TIME else "u"


@cache
def pattern(source: str) -> re.Pattern[str]:
    """See docs/sets.md for the language. Alternatives are divided by " ; "."""
    choices = ("".join(map(_element, choice.split())) for choice in source.split(" ; "))
    return re.compile(f"(?:{'|'.join(choices)})(?= )")


def _element(element: str) -> str:
    if element == "_":  # a few words, with no number or full stop among them
        return rf"(?: [^#.?! ][^ ]*){{0,{MOST_GAP}}}?"
    if element == "__":
        return rf"(?: [^.?! ][^ ]*){{0,{2 * MOST_GAP}}}?"
    if element == "$":
        return r"(?= [.?!] | $)"
    if element == "%":
        return r"(?! (?:, )?(?:, |and )#)"
    if element[0] == "~":
        return f"(?!{_element(element[1:])} )"
    if element[0] == "(" and len(element) > 1:
        return f"(?:{_element(element[1:-1])})?"
    return f" (?:{'|'.join(map(_word, element.split('/') if len(element) > 1 else [element]))})"


def _word(word: str) -> str:
    if number := _NUMBER.fullmatch(word):
        return ("#([0-9]+)" if number[1] == "@" else "#[0-9]+") + _MARKS[number[2]]
    if word in _word_lists() and word.isupper():
        return "|".join(map(_word, _word_lists()[word]))
    if word == "W":
        return "[a-z][^ ]*"
    return re.escape(word[:-1]) + "[a-z]*" if word.endswith("*") and len(word) > 1 else re.escape(word)


@cache
def _word_lists() -> dict[str, tuple[str, ...]]:
    lists: dict[str, tuple[str, ...]] = {}
    for name, words in read_table("sets/words.txt", 2):
        lists[name] = lists.get(name, ()) + tuple(words.split())
    return lists


def word_list(name: str) -> tuple[str, ...]:
    return _word_lists()[name]
