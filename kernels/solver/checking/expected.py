"""Read the answer that somebody gave, as a check or as a label: "46 cents", "x = 5, y = -3", "5√2", "x < 4".

All of it is read, or none: a sign that has no place here raises InputError, and the words that name no number and no
unit are handed on for the caller to account for. Numbers and units are read as in a problem's text.
"""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction

from ...errors import InputError
from ...text.lexicon import senses, word_classes
from ...text.number_words import SPOKEN, number_word, number_words
from ...text.reader import read_numbers
from ...text.reading import NONE, Reading
from ...text.units import Unit, convert, unit_at, unit_named
from .arithmetic import is_letter, run_at, value_of
from .respelling import respelled

MAX_CHARACTERS = 400
MAX_VALUES = 12

_UNREAD = re.compile(r"""[^\w\s"'()≈~∴⇒→✓✔✅•]""")
_DECIMALS = re.compile(r"\.(\d+)$")
_FLIPPED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "!=": "!=", "=": "="}
_BREAKS = frozenset([",", ";", ".", "!", "and", "or", "but", "while", "whereas"])


@dataclass(slots=True)
class Given:
    """One value in the answer."""

    value: Fraction
    unit: Unit | None = None
    places: int | None = None  # how many it was written to; None for a fraction or anything else not rounded
    form: str = ""  # clock; o'clock; loose, where it may be two; or what joins it to `second`: ":", to, remainder
    second: Fraction = Fraction(0)
    relation: str = "="
    noun: str = ""  # the word straight after a number that has no unit
    words: list[str] = field(default_factory=list)  # those that go with it
    context: list[str] = field(default_factory=list)  # those of a number of the problem that is said beside it
    terms: list[Fraction] = field(default_factory=list)  # the numbers of a sum that is not worked out
    clause: int = 0
    opens_item: bool = False  # it follows a semicolon or "or", so it is not the rest of the value before
    aside: bool = False  # in brackets after another value, or "the other"


@dataclass(slots=True)
class Stated:
    """A whole answer."""

    givens: list[Given] = field(default_factory=list)
    words: list[str] = field(default_factory=list)  # all that are no number and no unit, in order
    headings: list[list[str]] = field(default_factory=list)  # clauses with no value before the first that has one
    endings: list[list[str]] = field(default_factory=list)  # and after it
    alternatives: bool = False  # "or" stands between values
    bracketed: bool = False  # "(3, 2)"


def unreadable(what: str) -> InputError:
    return InputError(what, "bad_row")


def read_expected(text: str) -> Stated:
    """The error's message goes on from "the answer", as in "is an equation"."""
    if len(text) > MAX_CHARACTERS:
        raise unreadable(f"is longer than the limit of {MAX_CHARACTERS} characters")
    text = respelled(text)
    try:
        reading = read_numbers(text)
    except InputError as error:
        raise unreadable("has no number" if error.reason == "empty" else "has a number that is too large") from None
    ends = [0, *(edge for token in reading.tokens for edge in (token.start, token.end)), len(text)]
    for start, end in zip(ends[::2], ends[1::2], strict=True):
        if text[start:end] != "-" and (sign := _UNREAD.search(text, start, end)):  # the hyphen of "5-mile" has no token
            raise unreadable(f'has a sign that is not understood, "{sign[0]}"')
    stated = _Parser(reading).stated()
    if len(stated.givens) > MAX_VALUES:
        raise unreadable(f"has more than {MAX_VALUES} values")
    return stated


def joined(values: list[Given]) -> list[Given]:
    """With "2 hours 30 minutes" as one value."""
    result: list[Given] = []
    for given in values:
        last = result[-1] if result else None
        large, small = last and last.unit, given.unit
        if last and large and small and large.dimension == small.dimension and last.value >= 0:
            fits = 0 <= given.value * small.factor < large.factor and last.value.denominator == 1
            apart = (
                given.opens_item
                or given.aside != last.aside
                or (last.clause != given.clause and last.words and given.words)
            )
            if fits and not apart and large.factor > small.factor and given.relation == "=":
                total = convert(last.value, large, small) + given.value
                result[-1] = replace(last, value=total, unit=small, places=given.places, words=last.words + given.words)
                continue
        result.append(given)
    return result


class _Parser:
    def __init__(self, reading: Reading) -> None:
        self.reading, self.words = reading, [token.word for token in reading.tokens]
        self.found = Stated()
        self.has_equation = False

    def stated(self) -> Stated:
        found, words = self.found, self.words
        first, at, depth = 0, 0, 0
        while at <= len(words):
            word = words[at] if at < len(words) else "."
            if (stop := run_at(self.reading, at)) > at:
                at = stop
                continue
            if word in _BREAKS or word in ("(", ")"):
                self._clause(first, at, aside=depth > 0)
                is_tuple = word == "(" and not found.givens
                found.bracketed |= is_tuple and self.reading.text[self.reading.tokens[at].start] == "("
                found.alternatives |= word == "or"
                depth = max(depth + (word == "(" and not is_tuple) - (word == ")"), 0)
                first = at + 1
            at += 1
        if self.has_equation:
            raise unreadable("is an equation or an expression in letters, and gives no value")
        return found

    def _clause(self, first: int, stop: int, aside: bool) -> None:
        words, found = self.words, self.found
        signs = [k for k in range(first, stop) if words[k] in _FLIPPED or self._names(k, first)]
        sides = [range(a + 1, b) for a, b in zip([first - 1, *signs], [*signs, stop], strict=True)]
        relations = [words[k] for k in signs if words[k] not in ("=", ":")]
        if len(sides) > 1 and self._has_number(sides[0]) and not self._has_number(sides[-1]):  # 7 < x
            sides, relations = sides[::-1], [_FLIPPED[relation] for relation in relations]
        if self._has_formula(sides[0]) or self._has_formula(sides[-1]):
            self.has_equation = True  # which is no fault if its solution follows
            return
        if len(relations) > 1 or (relations and sum(map(self._has_number, sides)) > 1):
            raise unreadable("compares several numbers")
        names: list[str] = []
        givens: list[Given] = []
        for side in sides:
            if side is not sides[-1] and self._is_working(side):
                names += self._working(side, sides[-1] if side is sides[-2] else None)
            else:
                values, rest = self._side(side)
                givens, names = givens + values, names + rest
        if relations and not givens:
            raise unreadable("compares nothing")
        clause = found.givens[-1].clause + 1 if found.givens else 0
        for given in givens:
            given.words, given.clause, given.relation = names + given.words, clause, (relations or ["="])[0]
            given.opens_item = words[first - 1] in (";", "or") and given is givens[0]
            given.aside = aside or "other" in given.words
        found.words += [
            word for word in words[first:stop] if word == ":" or any(word in g.words for g in givens) or word in names
        ]
        if givens:
            self.has_equation = False
        elif names:
            (found.endings if found.givens else found.headings).append(names)
        found.givens += givens

    def _names(self, at: int, first: int) -> bool:
        """Whether a colon ends a name, as against that of "3:4" or "boys:girls"."""
        tokens = self.reading.tokens
        if self.words[at] != ":" or at == first:
            return False
        return tokens[at - 1].quantity == NONE or (at + 1 < len(tokens) and tokens[at + 1].quantity == NONE)

    def _has_number(self, side: range) -> bool:
        return any(run_at(self.reading, at) > at for at in side)

    def _has_formula(self, side: range) -> bool:
        at = side.start
        while at < side.stop:
            stop = max(run_at(self.reading, at), at + 1)
            if stop > at + 1 and any(is_letter(self.reading, k) for k in range(at, stop)):
                return True
            at = stop + (self._unit(stop, side.stop)[1] if self.reading.tokens[stop - 1].quantity != NONE else 0)
        return False

    def _is_working(self, side: range) -> bool:
        """A sum that leads to the value after the equals sign, and may have units or letters in it."""
        signs = [
            at for at in side if self.words[at] in ("+", "-", "*", "/", "^", "x", "times", "plus", "minus", "divided")
        ]
        if signs and signs != [side.start] and self._has_number(side):
            return not self._is_measure(side)
        return self._has_formula(side) or (bool(signs) and len(side) > 2 and not self._has_number(side))

    def _is_measure(self, side: range) -> bool:
        """ "60 km/h"."""
        start = next(at for at in side if run_at(self.reading, at) > at)
        return run_at(self.reading, start) == start + 1 and start + 1 + self._unit(start + 1, side.stop)[1] == side.stop

    def _working(self, side: range, result: range | None) -> list[str]:
        """The words before it. A plain sum must come to the result that is given for it."""
        start = next((at for at in side if run_at(self.reading, at) > at), side.stop)
        if result and run_at(self.reading, start) == side.stop and not self._has_formula(side):
            worked = value_of(self.reading, start, side.stop)
            for given in self._side(result)[0][:1]:
                scales = (1, 100) if given.unit and given.unit.name == "%" else (1,)
                near = any(abs(worked * scale - given.value) <= abs(given.value) / 20 for scale in scales)
                if not near and not given.form and not (given.unit and given.unit.name in ("cent", "penny sterling")):
                    raise unreadable("has a sum that does not come to its result")
        return [word for word in self.words[side.start : start] if word.isalpha() and word not in ("x", "times")]

    def _side(self, side: range) -> tuple[list[Given], list[str]]:
        """Its values, each with the words next to it; or its words, if it has no value."""
        givens: list[Given] = []
        gaps: list[list[str]] = [[]]
        at = side.start
        while at < side.stop:
            both = self.words[at] == "±" and run_at(self.reading, at + 1) > at + 1
            if givens and not gaps[-1] and self._describes(at, side.stop):
                gaps[-1].append(self.words[at])
                at += 1
            elif both or run_at(self.reading, at) > at:
                middle = Fraction(0)
                if both and givens and not gaps[-1]:  # 1 ± 5
                    middle = givens.pop().value
                    gaps.pop()
                given, at = self._value(at + both, side.stop)
                pair = [replace(given, value=middle + sign * given.value) for sign in (1, -1)]
                givens += pair if both else [given]
                gaps += [[], []] if both else [[]]
                self.found.alternatives |= both
            else:
                gaps[-1].append(self._word(at))
                at += 1
        # "27 nickels 18 dimes", or "nickels 27 dimes 18"
        before = bool(gaps[0]) and not gaps[-1]
        for k, given in enumerate(givens):
            given.words = gaps[k] if before else gaps[0] * (k == 0) + gaps[k + 1]
            given.noun = "" if given.unit else "".join(gaps[k + 1][:1])
        return givens, [] if givens else gaps[0]

    def _describes(self, at: int, stop: int) -> bool:
        """The second word of "12 five-dollar bills" and "4 even numbers" is part of what is counted."""
        word = self.words[at]
        is_kind = word in ("even", "odd", "double", "half") or number_word(word).kind == "cardinal"
        plurals = (senses(later).get("NOUN") for later in self.words[at + 1 : min(at + 3, stop)] if later.isalpha())
        return is_kind and any(noun and noun.form == "plural" for noun in plurals) and self.words[at + 1] != "of"

    def _word(self, at: int) -> str:
        word = self.words[at]
        is_ordinal = self.reading.tokens[at].tag == "ORD"
        if not (word[0].isalpha() or word == "'s" or is_ordinal) or word_classes("answers").get(word) == "changing":
            raise unreadable(f'has a part that is not understood, "{word}"')
        if word in number_words() and not is_ordinal and word not in ("one", "quarter", "quarters"):
            raise unreadable(f'has a part that is not understood, "{word}"')
        return word

    def _value(self, at: int, limit: int) -> tuple[Given, int]:
        reading, words, stop = self.reading, self.words, run_at(self.reading, at)
        quantities = [reading.quantities[t.quantity] for t in reading.tokens[at:stop] if t.quantity != NONE]
        given = Given(value_of(reading, at, stop))
        if len(quantities) == 1 and {*words[at:stop]} - {*"()+-", words[quantities[0].token]} == set():
            quantity, word = quantities[0], words[quantities[0].token]
            if quantity.form == "multiplier":
                raise unreadable(f'has a part that is not understood, "{word}"')
            given.value, given.unit = given.value * (100 if _is_percent(quantity.unit) else 1), quantity.unit
            decimals = _DECIMALS.search(word)
            if quantity.form != "fraction" and given.value.denominator == 1 or decimals:
                given.places = len(decimals[1]) if decimals else 0
            if quantity.form == SPOKEN:
                given.form = "loose"
            elif quantity.form == "clock":
                given.form = "clock" if re.search(r"[ap]\W*m|noon|mid", word) or quantity.value >= 13 else ":"
                if given.form == ":":
                    given.value, given.second = Fraction(given.value // 1), given.value % 1 * 60
                    given.form = ":" if ":" in word else "o'clock"
        else:
            given.unit = next((q.unit for q in quantities if q.unit and not _is_percent(q.unit)), None)
            given.form = "loose" if "out" in words[at:stop] else ""
            if {*words[at:stop]}.isdisjoint(("/", "out", "π", "pi")):
                given.terms = [quantity.value for quantity in quantities]
        if stop + 1 < limit and words[stop] in (":", "to", "remainder") and run_at(reading, stop + 1) == stop + 2:
            given.form, given.second = words[stop], value_of(reading, stop + 1, stop + 2)
            stop += 2
        return given, stop + self._take_unit(given, stop, limit)

    def _take_unit(self, given: Given, at: int, limit: int) -> int:
        if given.unit is None:
            skipped = int(self.words[at : at + 1] == ["of"])  # "3/4 of a mile", "half an hour"
            is_part = given.value < 1 and self.words[at + skipped : at + skipped + 1] in (["a"], ["an"])
            skipped = skipped + 1 if is_part else 0
            given.unit, length = self._unit(at + skipped, limit)
            return length and length + skipped
        if self.words[at : at + 1] == ["/"] or self.words[at : at + 1] in (["per"], ["an"], ["a"]):
            below, length = self._unit(at + 1, limit)
            given.unit = below and unit_named(f"{given.unit.name}/{below.name}") or given.unit
            return length and length + 1
        again, length = self._unit(at, limit)  # "$36 dollars"
        if again and again != given.unit:
            raise unreadable("has two units")
        return length

    def _unit(self, at: int, limit: int) -> tuple[Unit | None, int]:
        return unit_at(self.words[:limit], at) or (None, 0)


def _is_percent(unit: Unit | None) -> bool:
    return unit is not None and unit.name == "%"
