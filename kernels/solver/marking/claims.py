"""What a line of working claims: chains such as "3 packs × 12 = 36 pens", as expressions."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from ...algebra.expressions import Expression, Number, leaves
from ...algebra.parser import parse_expression
from ...algebra.working import slots_of
from ...errors import InputError
from ...text.reading import Reading
from ...text.units import Unit
from .pieces import (
    BREAK,
    CLOSE,
    FUNCTION,
    LETTER,
    NUMBER,
    OPEN,
    OPERATOR,
    RELATION,
    RELATIONS,
    WORD,
    Piece,
    letters_in,
    pieces_of,
    readings_of,
)

MOST_WORDS = 5  # between a number and the next sign: "3 packs of blue pens × 12"
_ROUGHLY = ("about", "approximately", "approx", "roughly", "around", "nearly")
_CARRYING_ON = ("than", "twice", "half", "double", "sum", "difference", "product", "remainder", "quotient")
_PARTS = ("part", "parts", "unit", "units", "share", "shares")
_SIGNS = str.maketrans("*-", "×−")
_HOUR = 3600


@dataclass(slots=True)
class Side:
    """An expression. In `tree` a percent is hundredths, and Unknown(k) is the work's k-th name."""

    tree: Expression
    text: str  # as the student wrote it, less the words
    numbers: list[Piece]
    as_written: Expression  # with 25 for 25%
    measured: Expression  # with each amount in SI units, or in whole units of money
    has_words: bool = False
    is_rough: bool = False  # after "≈" or "about"
    remainder: Fraction | None = None  # of "3 remainder 2"

    @property
    def is_alone(self) -> bool:
        """Whether it is one number, or one amount such as 2 hours 30 minutes."""
        return isinstance(self.tree, Number) or (len(self.numbers) == 1 and not self.has_letters and not self.is_sum)

    @property
    def is_sum(self) -> bool:
        """Whether it has something to work out. 36/4 has, and 3/4 is a number."""
        if isinstance(self.tree, Number) or self.has_letters:
            return False
        first = self.numbers[0] if self.numbers else None
        is_fraction = first and len(self.numbers) == 1 and sum(1 for _ in leaves(self.tree)) == 2 and "/" in first.text
        return not (first and is_fraction and abs(first.value) < 1)

    @property
    def has_letters(self) -> bool:
        return bool(slots_of(self.tree))

    @property
    def unit(self) -> Unit | None:
        return self.numbers[0].unit if self.is_alone and self.numbers else None


@dataclass(slots=True)
class Chain:
    """Sides with a sign between each and the next."""

    sides: list[Side] = field(default_factory=list)
    signs: list[str] = field(default_factory=list)
    is_partial: bool = False  # words before it may be part of its first side: "5 more than 3 × 4 = 17"
    is_labelled: bool = False  # words stand before it
    is_continued: bool = False  # its first side ends a chain on the line above


def chains_by_line(lines: Sequence[str], problem: Reading, names: list[str]) -> list[list[Chain]]:
    """New letters are appended to `names`."""
    readings = readings_of(lines, any(one.form == "clock" for one in problem.quantities))
    letters = letters_in(readings) | {name.lower() for name in names}
    split = [pieces_of(reading, letters, problem) if reading else [] for reading in readings]
    words = {word for pieces in split for word in _used_as_letters(pieces)}
    split = [
        [one._replace(kind=LETTER) if _is_variable(pieces, k, words) else one for k, one in enumerate(pieces)]
        for pieces in split
    ]
    found: list[list[Chain]] = []
    for pieces in split:
        above = found[-1][-1] if found and found[-1] and pieces and pieces[0].text in RELATIONS else None
        found.append(list(_Chainer(_with_parts(pieces), names).chains(above)))
    return found


def _with_parts(pieces: list[Piece]) -> list[Piece]:
    """ "5 parts = 60" is an equation in the size of one."""
    is_shared = [one.kind for one in pieces[:3]] == [NUMBER, WORD, RELATION] and pieces[1].text in _PARTS
    return [pieces[0], Piece(LETTER, "part"), *pieces[2:]] if is_shared else pieces


def _used_as_letters(pieces: list[Piece]) -> Iterator[str]:
    """The words of "5 * nickels + 10 * dimes = 315"."""
    kinds = [BREAK, *(piece.kind for piece in pieces), BREAK]
    if NUMBER in kinds and RELATION in kinds:
        for k, piece in enumerate(pieces):
            if piece.kind == WORD and kinds[k] == OPERATOR and kinds[k + 2] in (OPERATOR, RELATION, CLOSE):
                yield piece.text
                if k == 2 and kinds[1] == WORD:
                    yield pieces[0].text


def _is_variable(pieces: list[Piece], k: int, words: set[str]) -> bool:
    before, after = (pieces[at].kind if 0 <= at < len(pieces) else BREAK for at in (k - 1, k + 1))
    is_between_signs = before in (BREAK, OPERATOR, RELATION, OPEN) and after in (OPERATOR, RELATION, CLOSE, BREAK)
    return pieces[k].kind == WORD and pieces[k].text in words and pieces[k].text.isalpha() and is_between_signs


class _Chainer:
    def __init__(self, pieces: list[Piece], names: list[str]) -> None:
        self.pieces, self.names = [*pieces, Piece(BREAK, ""), Piece(BREAK, "")], names

    def chains(self, above: Chain | None) -> Iterator[Chain]:
        """The line goes on from the chain `above`, if one is given."""
        pieces, at = self.pieces, 0
        while at < len(pieces) - 2:
            if pieces[at].text == "-" and pieces[at - 1].kind == WORD:  # "Total pens - 3 × 12 = 36"
                pieces[at] = Piece(BREAK, "")
            side, stop = (above.sides[-1], 0) if above else self._side(at)
            if side is None:
                at = max(stop, at + 1)
                continue
            before = pieces[at - 1]
            is_carried_on = before.kind == WORD and any(one.text in _CARRYING_ON for one in pieces[max(at - 2, 0) : at])
            is_partial = is_carried_on or before.kind in (OPERATOR, NUMBER, CLOSE)
            chain = Chain([side], [], is_partial, any(one.kind == WORD for one in pieces[:at]))
            chain.is_continued = bool(above and len(above.sides) > 1)
            while pieces[stop].kind == RELATION and (pieces[stop].text != "is" or chain.sides[-1].is_sum):
                is_rough = pieces[stop + 1].text in _ROUGHLY
                side, end = self._side(stop + 1 + is_rough)
                if side is None or (pieces[stop].text == "is" and not side.is_alone):
                    break
                side.is_rough = is_rough
                chain.signs.append("=" if pieces[stop].text == "is" else pieces[stop].text)
                chain.sides.append(side)
                stop = end
            if len(chain.sides) > 1 and pieces[stop].kind == OPERATOR and not chain.sides[-1].is_alone:
                del chain.sides[-1], chain.signs[-1]  # it goes on in words
            yield chain
            at, above = max(stop, at + 1), None

    def _side(self, first: int) -> tuple[Side | None, int]:
        """The longest whole expression from there, and its stop."""
        pieces, taken = self.pieces, list[Piece]()
        whole, at, depth, wants_operand, has_words = (0, first), first, 0, True, False
        while True:
            piece = pieces[at]
            if wants_operand:
                if piece.kind not in (NUMBER, LETTER, OPEN, FUNCTION) and piece.text != "-":
                    break
                depth += piece.kind == OPEN
                wants_operand = piece.kind not in (NUMBER, LETTER)
            elif piece.kind == OPERATOR or (piece.text == "," and depth):
                wants_operand = True
            elif piece.kind == CLOSE and depth:
                depth -= 1
            elif piece.kind in (LETTER, OPEN, FUNCTION) or (piece.kind == NUMBER and taken[-1].kind == CLOSE):
                taken.append(Piece(OPERATOR, "*"))
                wants_operand = True
                continue
            elif piece.kind == NUMBER and _is_rest_of(taken[-1], piece):
                taken[-1] = _joined(taken[-1], piece)
                at += 1
                whole = whole if depth else (len(taken), at)
                continue
            elif piece.kind == WORD and piece.text != "remainder" and (stop := self._past_words(at, taken[-1])):
                at, has_words = stop, True
                whole = whole if depth else (len(taken), at)
                continue
            else:
                break
            taken.append(piece)
            at += 1
            if not depth and not wants_operand:
                whole = len(taken), at
        side, stop = self._parsed(taken[: whole[0]], has_words), whole[1]
        if side and pieces[stop].text == "remainder" and pieces[stop + 1].kind == NUMBER:
            side.remainder, stop = pieces[stop + 1].value, stop + 2
        return side, stop

    def _past_words(self, at: int, last: Piece) -> int:
        """The stop of the words that go with a number, if a sign follows them; otherwise 0."""
        stop = next(k for k in range(at, len(self.pieces)) if self.pieces[k].kind != WORD)
        goes_on = self.pieces[stop].kind in (OPERATOR, RELATION, CLOSE)
        return stop * (goes_on and stop - at <= MOST_WORDS and last.kind != LETTER)

    def _parsed(self, pieces: list[Piece], has_words: bool) -> Side | None:
        numbers = [piece for piece in pieces if piece.kind == NUMBER]
        try:
            trees = [parse_expression(" ".join(_spelled(one, way) for one in pieces), self.names) for way in range(3)]
        except InputError:
            return None
        if len(pieces) == 1 and numbers and not _is_division(numbers[0]):
            trees = [Number(_value(numbers[0], way)) for way in range(3)]
        text = " ".join(one.text + "%" * bool(one.unit and one.unit.name == "%") for one in pieces)
        return Side(
            trees[0],
            text.translate(_SIGNS).replace("( ", "(").replace(" )", ")"),
            numbers,
            trees[1],
            trees[2],
            has_words or any(one.unit for one in numbers),
        )


def _is_division(number: Piece) -> bool:
    return (
        number.form == "fraction" and all(part.isdecimal() for part in number.text.split("/", 1)) and "/" in number.text
    )


def _value(number: Piece, way: int) -> Fraction:
    """As it is meant, as it is written, or as it is measured."""
    if number.form == "clock":
        return number.value * (_HOUR if way == 2 else 1)
    if number.unit and number.unit.name == "%":
        return number.value / (1 if way == 1 else 100)
    return number.value * (number.unit.factor if number.unit and way == 2 else 1)


def _spelled(piece: Piece, way: int) -> str:
    if piece.kind != NUMBER:
        return piece.text
    value = _value(piece, way)
    if _is_division(piece) and value == piece.value:
        return f"({piece.text})"
    return f"({value.numerator})" if value.denominator == 1 else f"({_decimal(value) or value})"


def _decimal(value: Fraction) -> str:
    """So that 0.25 stays one number."""
    return f"{float(value):.6f}" if 10**6 % value.denominator == 0 and math.fabs(value) < 1e9 else ""


def _is_rest_of(large: Piece, small: Piece) -> bool:
    """The minutes of "2 hours 30 minutes"."""
    return bool(
        large.unit
        and small.unit
        and large.unit.dimension == small.unit.dimension
        and large.unit.factor > small.unit.factor
    )


def _joined(large: Piece, small: Piece) -> Piece:
    assert large.unit and small.unit
    return large._replace(value=large.value + small.value * small.unit.factor / large.unit.factor, places=None, form="")
