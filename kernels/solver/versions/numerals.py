"""The numbers of a text that may change: what each may become, and how that is spelled in its place."""

import math
import random
import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from ...algebra.printing import show_decimal, show_mixed
from ...sources.operands import find_operands
from ...tables import read_table
from ...text.number_words import number_words
from ...text.reading import NONE, Quantity, Reading, Span
from ...text.units import unit_named

SMALLEST, LARGEST = Fraction(2, 3), Fraction(3, 2)  # times the number that it was
_DIGITS = re.compile(r"(?<![\d.])(?:(?:\d+ )?\d+/\d+|\d\d?:\d\d|(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)")
_WORDS = re.compile(r"[A-Za-z]+(?:[- ](?:one|two|three|four|five|six|seven|eight|nine)\b)?", re.IGNORECASE)
_ARTICLE = re.compile(r"\b(an?) [$£€]?$", re.IGNORECASE)
_FACTS = (Fraction("3.14"), Fraction("3.142"), Fraction("3.1416"), Fraction(22, 7), Fraction("9.8"), Fraction("9.81"))
_CEILINGS = (24, 100)  # a number under one of these stays so, as hours in a day and marks in a test must


class Numeral(NamedTuple):
    """The characters that give a number its size: the 3 of "3 dozen", the 4.50 of "$4.50"."""

    span: Span
    text: str
    value: Fraction
    most: Fraction | None = None  # 7 for days a week

    @property
    def step(self) -> Fraction:
        """What it is a round multiple of, so that 250 may become 300 and not 263."""
        if ":" in self.text:
            return Fraction(5 if self.value * 60 % 5 == 0 else 1, 60)
        if "/" in self.text:
            return Fraction(1, int(self.text.rpartition("/")[2]))
        unit = Fraction(1, 10 ** len(self.text.partition(".")[2]))
        if self.value % 1 >= Fraction(9, 10):
            return Fraction(1)  # $4.99 goes to $5.99
        steps = (unit * 10**power * digit for power in range(12) for digit in (1, 5))
        return max((step for step in steps if self.value % step == 0 and self.value >= 4 * step), default=unit)

    def allows(self, value: Fraction) -> bool:
        """Whether that is of its kind and size."""
        own = self.value
        if (value - own) % self.step or value <= 0 or value == 1 or (self.most and value > self.most):
            return False
        if ":" in self.text:
            return value // 1 == own // 1
        if own.denominator > 1 and (value.denominator == 1 or (value < 1) != (own < 1)):
            return False
        if self.text[0].isalpha() and value > 99:
            return False
        return min(own * SMALLEST, own - 2 * self.step) <= value <= max(own * LARGEST, own + 3 * self.step)

    def drawn(self, rng: random.Random) -> Fraction:
        """At random. It may be as it was."""
        if "/" in self.text and self.value < 1 and self.value.numerator == 1:
            return Fraction(1, rng.randint(max(self.value.denominator - 2, 2), self.value.denominator + 2))
        reach = max(math.ceil(self.value * (LARGEST - 1) / self.step), 11 if ":" in self.text else 4)
        values = (self.value + rng.randint(-reach, reach) * self.step for _ in range(8))
        return next(filter(self.allows, values), self.value)

    def can_spell(self, value: Fraction) -> bool:
        if self.text[0].isalpha() or ":" in self.text:
            return self.allows(value)
        return "/" in self.text or (value * 10 ** len(self.text.partition(".")[2])).denominator == 1

    def spelled(self, value: Fraction) -> str:
        text = self.text
        if text[0].isalpha():
            words = _in_words(int(value))
            return words.upper() if text.isupper() else words.capitalize() if text[0].isupper() else words
        if ":" in text:
            return f"{text.partition(':')[0]}:{int(value % 1 * 60):02}"
        if "/" in text:
            return show_mixed(value) if " " in text else str(value)
        whole, point, decimals = show_decimal(value, len(text.partition(".")[2])).partition(".")
        whole = f"{int(whole):,}" if "," in text else whole.removeprefix("0" * text.startswith("."))
        return whole + point + decimals


@cache
def _cardinals() -> dict[int, str]:
    return {entry.value: word for word, entry in reversed(number_words().items()) if entry.kind == "cardinal"}


def _in_words(number: int) -> str:
    names = _cardinals()
    return names[number] if number in names else f"{names[number - number % 10]}-{names[number % 10]}"


def numeral_in(text: str, span: Span) -> Numeral | None:
    """The one in that stretch of the text."""
    found = list(_DIGITS.finditer(text, *span))
    if len(found) == 1:
        digits = found[0][0].replace(",", "")
        hours, _, minutes = digits.partition(":")
        if re.search(r"/0+$", digits):
            return None
        value = int(hours) + Fraction(int(minutes), 60) if minutes else sum(map(Fraction, digits.split()), Fraction(0))
        return Numeral(found[0].span(), found[0][0], value)
    words = None if found else _WORDS.match(text, *span)
    entries = [number_words().get(word) for word in re.split("[- ]", words[0].lower())] if words else []
    if words and all(entry and entry.kind == "cardinal" for entry in entries):
        return Numeral(words.span(), words[0], Fraction(sum(entry.value for entry in entries if entry)))
    return None


def numerals_of(reading: Reading, length: int) -> dict[int, Numeral]:
    """By quantity, those in the first `length` characters that are no constant, date, label or word such as "half"."""
    facts = {*_FACTS, *(one.value for one in find_operands(reading) if one.implied and one.fact)}
    units = reading.units()
    ratios = [a.factor / b.factor for a in units for b in units if a.dimension == b.dimension and a.factor > b.factor]
    found = {}
    for index, quantity in enumerate(reading.quantities):
        numeral = numeral_in(reading.text, quantity.span) if quantity.span[1] <= length else None
        if not numeral or numeral.value in (0, 1) or quantity.role or quantity.form in ("multiplier", "spoken"):
            continue
        is_fact = quantity.value in facts or any(abs(quantity.value / ratio - 1) < 0.02 for ratio in ratios)
        is_whole_of_it = (
            quantity.form == "clock" and ":" in numeral.text or (quantity.value / numeral.value) in _scales()
        )
        if is_whole_of_it and not is_fact and not _is_fixed(reading, quantity):
            found[index] = numeral._replace(most=_most(reading, quantity))
    return found


@cache
def _scales() -> set[int]:
    return {1, -1, *(entry.value for entry in number_words().values() if entry.kind == "scale")}


@cache
def _fixed() -> list[tuple[frozenset[Fraction], frozenset[str]]]:
    rows = read_table("fixed.txt", 2)
    return [(frozenset(map(Fraction, values.split())), frozenset(words.split())) for values, words in rows]


def _is_fixed(reading: Reading, quantity: Quantity) -> bool:
    """A fact of data/fixed.txt, a power, or a count of what the text goes on to name or ask for."""
    tokens, at = reading.tokens, quantity.token
    after = tokens[at + 1 : at + 5]
    near = {token.lemma for token in tokens[slice(*reading.sentences[tokens[at].sentence])]}
    near |= {quantity.unit.name.split()[0]} if quantity.unit else set()
    counted = [*after[:2], *tokens[quantity.noun : quantity.noun + 1]]
    is_few = (
        not quantity.unit
        and quantity.value <= 6
        and after
        and after[0].tag in ("NOUN", "ADJ")
        and after[0].word != "times"
    )
    is_listed = [token.tag for token in after[1:3]] == ["PUNCT", "NAME"] and after[1].word != "."
    is_count = is_few and (is_listed or any(token.kind == "math" for token in counted))
    is_clock = quantity.form == "clock" and ":" not in tokens[at].word
    is_fact = any(quantity.value in values and not words.isdisjoint(near) for values, words in _fixed())
    is_height = quantity.unit and quantity.unit.name == "foot" and "tall" in near and "inch" in near
    return bool(is_count or is_clock or is_fact or is_height or (at and tokens[at - 1].word == "^"))


def _most(reading: Reading, quantity: Quantity) -> Fraction | None:
    unit = quantity.unit
    if unit and unit.name == "%":
        return Fraction(99) if quantity.value < 100 else None
    if not unit or unit.name == "hour":
        ceiling = next((one for one in _CEILINGS[not unit :] if 0.6 * one < quantity.value <= one), None)
        if ceiling and quantity.per == NONE:
            return Fraction(ceiling)
    per = unit_named(reading.tokens[quantity.per].word) if quantity.per != NONE else None
    if unit and not any(unit.dimension) and "/" in unit.name and unit.factor < 1:  # hours a day
        return 1 / unit.factor
    if unit and per and unit.dimension == per.dimension and per.factor > unit.factor:
        return per.factor / unit.factor
    following = reading.quantities[max(reading.tokens[quantity.token - 2].quantity, 0)]
    is_rest = following is not quantity and following.token == quantity.token - 2  # the minutes of "2 hours 30 minutes"
    larger = following.unit if is_rest else None
    return (
        larger.factor / unit.factor - 1
        if unit and larger and larger.dimension == unit.dimension and larger.factor > unit.factor
        else None
    )


def respelled(text: str, changes: Mapping[Numeral, Fraction]) -> str:
    """With "a" or "an" as each new number needs. None is 1, and none was, so plurals stand."""
    for numeral, value in sorted(changes.items(), reverse=True):
        (start, end), spelt = numeral.span, numeral.spelled(value)
        head = text[:start]
        if article := _ARTICLE.search(head):
            head = f"{head[: article.start(1) + 1]}{'n' * _opens_with_a_vowel(spelt)}{head[article.end(1) :]}"
        text = head + spelt + text[end:]
    return text


def _opens_with_a_vowel(spelt: str) -> bool:
    whole = re.split(r"[./ :]", spelt.replace(",", ""))[0]
    return spelt.lower().startswith(("8", "e")) or (whole[:2] in ("11", "18") and len(whole) % 3 == 2)


def options_of(reading: Reading) -> Iterator[Numeral | None]:
    """The numeral of each choice."""
    end = len(reading.text)
    for choice in reversed(reading.choices):
        end = start = reading.text.rfind(choice.text, 0, end)
        yield (
            numeral_in(reading.text, (start, start + len(choice.text)))
            if start >= 0 and choice.value is not None
            else None
        )
