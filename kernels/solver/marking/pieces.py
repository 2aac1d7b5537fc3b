"""A line of working as pieces: numbers with their units, letters, signs, and the words between them."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ...errors import InputError
from ...text.lexicon import likely_tag
from ...text.markup import without_markup
from ...text.reader import read_numbers
from ...text.reading import NONE, Reading
from ...text.units import Unit, unit_at
from ..checking.conclusion import without_notes

NUMBER, LETTER, OPERATOR, RELATION, FUNCTION, OPEN, CLOSE, WORD, BREAK = range(9)
RELATIONS = ("=", "<", ">", "<=", ">=")

_RESPELLINGS = (
    (r"\\tag\{[^{}]*\}|\s[-+*/×÷−] ?[\d.]+[a-z]? (?:(?:to|from|on) )?both sides", ""),
    (r"\s(?:\| ?[-+*/:×÷][\d. ]+|\([-+*/×÷][\d. ]+\))$", ""),
    (r"(\d?) ?\\[dt]?frac(?:\{(\d+)\}\{(\d+)\}|(\d)(\d))", r"\1 \2\4/\3\5 "),
    (r"^([^=]*\d)\s*(?:→|->|=>)\s*(?=[$£€]?[\d.,]+[^=\d]*$)", r"\1 = "),
    (r"÷|(?<=[\d)%]) / (?=[$£€\d(])|\\div\b", " divided by "),  # so that 3 ÷ 4 ÷ 1/2 keeps its one fraction
    (r"[≈~≅]|\\approx\b", " = about "),
    (r"[→⇒∴✓✔]|=>|->|\\(?:[Rr]ightarrow|implies)\b", " ; "),
    (r"(?<=[\d)a-z]) +[(\[](?:[Ee]q\w*\.? ?)?\d[)\]]\s*$", ""),  # an equation's number
    (r"(?<=\d )(?:half|halves|thirds?|quarters?|fourths?)\b(?! of\b)", "parts"),  # 11 half-hours are 11
    (r"(?<=\d)([kKMB])\b", r" \1"),
    (r"^\s*[*•-]\s+", ""),
    (r"(?<=\d),? ?(?:with )?(?:a )?(?:remainder|rem\.?|[rR])(?: of)? ?(?=\d)", " remainder "),
    (r"\( ?[A-Za-z]{3,}(?: [A-Za-z]+)* ?\)", " "),
)
_IMPROPER = re.compile(r"(?<![\d./])(\d{1,9}) (\d{1,9})/(\d{1,9})")
_ASIDE = re.compile(r"\((?:[A-Za-z]{3,} [^()]*|[^()]*=[^()]*)\)")
_OPERATORS = {"+": "+", "-": "-", "*": "*", "/": "/", "^": "^", "times": "*", "plus": "+", "minus": "-"}
_BY = {"divided": "/", "multiplied": "*"}
_FUNCTIONS = ("√", "sqrt", "sin", "cos", "tan", "gcd", "lcm")
_COMING_TO = frozenset(["is", "equals", "gives", "makes", "leaves", "are"])
_BEFORE_A_LETTER = ("let", "+", "-", "(", "=")
_AFTER_A_LETTER = (*RELATIONS, "+", "-", "/", "^", "be", ")")
_ENDING = ("CONJ", "SUB", "AUX", "WH", "NEG")
_DECIMALS = re.compile(r"\.(\d+)")


class Piece(NamedTuple):
    kind: int
    text: str
    value: Fraction = Fraction(0)  # as written
    unit: Unit | None = None
    form: str = ""  # a Quantity's
    places: int | None = None  # None for a fraction


def readings_of(lines: Sequence[str], has_clocks: bool) -> list[Reading | None]:
    """None for a line with no word or number, or with one that is too large."""
    found: list[Reading | None] = []
    for line in lines:
        text = without_notes(line)
        for pattern, plainer in _RESPELLINGS:
            text = re.sub(pattern, plainer, text)
        text = _IMPROPER.sub(_as_sum, without_markup(text))
        if has_clocks:  # clock times are compared within a half day, so either half will do
            text = re.sub(r"(?<![\d:])(?:0?\d|1[0-2]):[0-5]\d(?![\d:]| ?[AaPp]\.?[Mm])", r"\g<0> am", text)
            text = re.sub(r"(?<![\d:])\d\d?:[6-9]\d\b", " ; ", text)  # 11:75, before the hour is carried
        try:
            found.append(
                read_numbers(" ; ".join([_ASIDE.sub(" ", text), *(one[1:-1] for one in _ASIDE.findall(text))]))
            )
        except InputError:
            found.append(None)
    return found


def _as_sum(mixed: re.Match[str]) -> str:
    """3 17/12, on the way to 4 5/12."""
    return f"({mixed[1]} + {mixed[2]}/{mixed[3]})" if int(mixed[3]) <= int(mixed[2]) < 3 * int(mixed[3]) else mixed[0]


def letters_in(readings: Sequence[Reading | None]) -> set[str]:
    """Those that stand by themselves somewhere, and so are unknowns even after a number: 5s is not five seconds."""
    found = set()
    for reading in filter(None, readings):
        words = ["", *(token.word for token in reading.tokens), "", ""]
        for at, token in enumerate(reading.tokens):
            before, after = words[at], words[at + 2]
            is_beside_sign = after in _AFTER_A_LETTER or before in _BEFORE_A_LETTER
            is_in_unit = (at and reading.tokens[at - 1].quantity != NONE) or (before == "/" and words[at - 1].isalpha())
            if (
                _is_single(token.word)
                and is_beside_sign
                and not is_in_unit
                and (before != "=" or token.word not in "ai")
            ):
                found.add(token.word)
    return found


def _is_single(word: str) -> bool:
    return len(word) == 1 and word.isascii() and word.isalpha()


def pieces_of(reading: Reading, letters: set[str], problem: Reading) -> list[Piece]:
    return _Splitter(reading, letters, problem).pieces()


class _Splitter:
    def __init__(self, reading: Reading, letters: set[str], problem: Reading) -> None:
        self.reading, self.tokens, self.letters = reading, reading.tokens, letters
        self.words = [token.word for token in reading.tokens] + ["", ""]
        self.axes = {axis for unit in problem.units() for axis, power in enumerate(unit.dimension) if power}
        self.found: list[Piece] = []

    def pieces(self) -> list[Piece]:
        at = 0
        while at < len(self.tokens):
            at = self._number(at) if self.tokens[at].quantity != NONE else self._other(at)
        return self.found

    def _touches(self, at: int) -> bool:
        return 0 < at < len(self.tokens) and self.tokens[at - 1].end == self.tokens[at].start

    def _is_number(self, at: int) -> bool:
        return at < len(self.tokens) and self.tokens[at].quantity != NONE

    def _number(self, at: int) -> int:
        quantity, word = self.reading.quantities[self.tokens[at].quantity], self.words[at]
        decimals = _DECIMALS.search(word)
        places = len(decimals[1]) if decimals else None if quantity.form in ("fraction", "clock") else 0
        unit, stop = quantity.unit, at + 1
        if not unit and (found := self._unit(stop)):
            unit, stop = found[0], stop + found[1]
        self.found.append(Piece(NUMBER, word, quantity.value, unit, quantity.form, places))
        if self.words[stop] == "of" and (quantity.form == "fraction" or self.tokens[at].kind == "percent"):
            whole = (
                stop + 1 + (likely_tag(self.words[stop + 1] or ".") in ("DET", "POSS") and self._is_number(stop + 2))
            )
            if self._is_number(whole) or self.words[whole] == "(" or self.words[whole] in self.letters - {"a"}:
                self.found.append(Piece(OPERATOR, "*"))
                return whole
        if quantity.form == "multiplier" and self._is_number(stop):
            self.found.append(Piece(OPERATOR, "*"))
        return stop

    def _unit(self, at: int) -> tuple[Unit, int] | None:
        """A single letter is one only if the problem has such a measure."""
        word = self.words[at]
        stop = next((k for k in range(at + 1, len(self.tokens)) if self.words[k] in ("*", "x", "+", "-", "=")), None)
        found = unit_at([*self.words[: stop or len(self.tokens)], "."], at)
        if not found or not _is_single(word):
            return found
        is_known = self.axes >= {axis for axis, power in enumerate(found[0].dimension) if power}
        is_litre = found[0].dimension[0] == 3 and found[1] == 1 and self._touches(at) and word == "l"
        return found if is_known and not is_litre and not (word in self.letters and self._touches(at)) else None

    def _other(self, at: int) -> int:
        word, last = self.words[at], self.found[-1].kind if self.found else BREAK
        kind, text, stop = WORD, word, at + 1
        if word in _BY and self.words[stop] == "by":
            kind, text, stop = OPERATOR, _BY[word], stop + 1
        elif word == "/" and last in (NUMBER, WORD) and self.words[stop].isalpha() and len(self.words[stop]) > 1:
            kind = WORD if self._touches(at) and self.words[stop] != "pi" else OPERATOR  # $3/pen
        elif word in _OPERATORS:
            is_noun = word == "times" and not (
                self._is_number(stop) or self.words[stop] in ("(", *self.letters - {"a"})
            )
            kind, text = WORD if is_noun else OPERATOR, word if is_noun else _OPERATORS[word]
        elif word in RELATIONS:
            kind = RELATION
        elif word == ":" and self._touches(at) and self._touches(stop) and last in (NUMBER, LETTER):
            kind, text = OPERATOR, "/"
        elif word in "([{" or word in ")]}":
            kind, text = (OPEN, "(") if word in "([{" else (CLOSE, ")")
        elif word in ("π", "pi"):
            kind, text = LETTER, "pi"
        elif word in _FUNCTIONS:
            kind = FUNCTION
        elif word == "x" and self._is_cross(at, last):
            kind, text = OPERATOR, "*"
        elif _is_single(word) and self._is_letter(at, last):
            kind, text = LETTER, self.reading.text[self.tokens[at].start]
        elif word in _COMING_TO and (self._is_number(stop) or self.words[stop] in ("about", "approximately")):
            kind, text = RELATION, "is"
        elif (
            not (word[0].isalpha() or word == "'s") or (len(word) > 1 and likely_tag(word) in _ENDING) or word == "then"
        ):
            kind = BREAK
        self.found.append(Piece(kind, text))
        return stop

    def _is_cross(self, at: int, last: int) -> bool:
        after = self.words[at + 1]
        is_operand = self._is_number(at + 1) or after in ("π", "pi", "√")
        if self._is_number(at + 1) and after.startswith("-") and "x" in self.letters:
            return False
        is_spaced = not self._touches(at) and not self._touches(at + 1)
        is_operand |= (after == "(" or after.isalpha()) and ("x" not in self.letters or (is_spaced and len(after) == 1))
        is_coefficient = "x" in self.letters and self._touches(at) and not self._touches(at + 1)
        return (
            last in (NUMBER, CLOSE, WORD, LETTER) and is_operand and not is_coefficient and self.words[at - 1] != "let"
        )

    def _is_letter(self, at: int, last: int) -> bool:
        word, after = self.words[at], self.words[at + 1]
        if word in self.letters and word not in "ai":
            return True
        if last == NUMBER and self._touches(at):
            return word in self.letters or not (word in "cp" and 3 in self.axes)  # 25c and 40p are money
        is_beside_sign = after in (*RELATIONS, "+", "-", "*", "/", "^", ")") or (
            last == OPERATOR and not after.isalpha()
        )
        is_in_ratio = after == ":" and self._touches(at + 1) and self._touches(at + 2)
        return (is_beside_sign or is_in_ratio) and last != NUMBER
