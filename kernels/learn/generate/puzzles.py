"""Number puzzles: sentences of nested phrases about one number, two, three, or a run of consecutive ones."""

import re
from fractions import Fraction
from itertools import pairwise
from random import Random
from typing import NamedTuple

from ...algebra.parser import parse_expression
from ...algebra.rationals import rational_value
from .phrases import Cast

_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
)  # fmt: skip
_PLACES = ("first", "second", "third", "fourth", "fifth")
_SHARES = {"1/3": "one third", "2/3": "two thirds", "1/4": "one fourth", "3/4": "three-fourths", "2/5": "two fifths"}
_PAIRS = (("smaller", "larger"), ("smaller", "larger"), ("lesser", "greater"), ("first", "second"), ("second", "first"))


class _Phrase(NamedTuple):
    words: str
    code: str


class _Puzzle:
    def __init__(self, random: Random, noun: str) -> None:
        self.random, self.cast, self.noun = random, Cast("any", random), noun
        self.in_words = random.choice((0, 0.5, 0.9))
        self.values: dict[str, Fraction] = {}
        self.sentences: list[str] = []
        self.lines: list[str] = []

    def unknown(self, role: str, value: int) -> _Phrase:
        name = f"{role}_{self.noun}".lstrip("_")
        self.values[name] = Fraction(value)
        return _Phrase("the " + (name.replace("_", " ") if not role or self.random.random() < 0.4 else role), name)

    def number(self, value: Fraction | int) -> _Phrase:
        is_spelt = value in range(2, len(_WORDS)) and self.random.random() < self.in_words
        return _Phrase(_WORDS[int(value)] if is_spelt else str(value), str(value))

    def value(self, phrase: _Phrase) -> Fraction:
        names = list(self.values)
        found = rational_value(parse_expression(phrase.code, names), list(self.values.values()))
        if found is None:
            raise ZeroDivisionError
        return found

    def joined(self, pattern: str, *parts: _Phrase) -> _Phrase:
        codes = [f"({part.code})" if " " in part.code or part.code[0] == "-" else part.code for part in parts]
        return _Phrase(
            self.cast.phrase(pattern, "say", [part.words for part in parts]), self.cast.phrase(pattern, "means", codes)
        )

    def scaled(self, part: _Phrase, is_plain: bool = True) -> _Phrase:
        patterns = (
            "times-k" if is_plain else "k-times",
            "twice",
            "halved",
            "share-of",
            "square",
            "over-k",
            "reciprocal",
        )
        pattern = self.random.choices(patterns, (9, 5, 1, 1, 0.8, 0.7 * is_plain, 0.3 * is_plain))[0]
        factor, share = self.number(self.random.randint(3, 9)), self.random.choice(list(_SHARES))
        if pattern == "share-of":
            factor = _Phrase(self.random.choice((share, _SHARES[share])), share)
        return self.joined(pattern, factor, part)

    def term(self, part: _Phrase) -> _Phrase:
        return self.scaled(part) if self.random.random() < 0.65 else part

    def side(self, parts: list[_Phrase]) -> _Phrase:
        """A phrase that mentions each of the parts."""
        random, first = self.random, self.term(parts[0])
        if len(parts) == 1 and random.random() < 0.3:
            return first
        second = self.term(parts[1]) if len(parts) > 1 else self.number(random.randint(2, 20))
        if len(parts) > 2:
            listed = f"the sum of {first.words}, {second.words}, and {(third := self.term(parts[2])).words}"
            return _Phrase(listed, f"{first.code} + {second.code} + {third.code}")
        pattern = random.choices(("sum-of", "gap-of", "plus", "minus"), (4, 1.5, 2, 3))[0]
        if len(parts) > 1 and random.random() < 0.12:
            return self.joined("product-of", *parts)
        whole = self.joined(
            pattern, *((second, first) if pattern == "sum-of" and random.random() < 0.3 else (first, second))
        )
        return self.scaled(whole, False) if pattern.endswith("-of") and random.random() < 0.35 else whole

    def matching(self, value: Fraction, parts: list[_Phrase]) -> _Phrase:
        """A phrase of that value."""
        if not parts:
            return self.number(value)
        base = (
            self.term(parts[0])
            if len(parts) == 1
            else self.joined(self.random.choice(("sum-of", "sum-of", "product-of")), *parts)
        )
        gap = value - self.value(base)
        return self.joined("plus" if gap > 0 else "minus", base, self.number(abs(gap))) if gap else base

    def state(self, left: list[_Phrase], right: list[_Phrase]) -> None:
        draw = self.random.random()
        if draw < 0.25 and len(left) < 3:
            first = self.term(left[0])
            second = self.term(left[1]) if len(left) > 1 else self.number(self.random.randint(2, 30))
            pattern, sign = ("if-added", 1) if draw < 0.11 else ("if-taken", -1)
            self.say(
                self.joined(pattern, first, second, self.matching(self.value(first) + sign * self.value(second), right))
            )
            return
        first = self.side(left)
        if draw < 0.35 and right and (gap := self.value(first) - self.value(second := self.term(right[0]))) > 0:
            self.say(self.joined("exceeds-by", first, second, self.number(gap)))
        else:
            self.say(self.joined("equals", first, self.matching(self.value(first), right)))

    def define(self, name: _Phrase, other: _Phrase) -> None:
        self.say(self.joined("equals", name, self.matching(self.value(name), [other])))

    def total(self, pattern: str, group: str, parts: list[_Phrase], right: list[_Phrase]) -> None:
        codes = [part.code for part in parts]
        code = {"their-gap": " - ".join(reversed(codes)), "their-product": " * ".join(codes)}.get(
            pattern, " + ".join(codes)
        )
        code = f"({code}) / {len(parts)}" if pattern == "their-mean" else code
        result = self.matching(self.value(_Phrase("", code)), right)
        self.say(_Phrase(self.cast.phrase(pattern, "say", [group, result.words]), f"{code} = {result.code}"))

    def say(self, statement: _Phrase) -> None:
        self.sentences.append(statement.words)
        self.lines.append(statement.code)

    def ask(self, parts: list[_Phrase]) -> str:
        if len(parts) > 1 and self.random.random() < 0.3:
            parts = [self.random.choice(parts)]
        self.lines.append(f"? {', '.join(part.code for part in parts)}")
        if len(parts) == 1:
            return self.cast.phrase("puzzle", "ask", [parts[0].words])
        count = self.random.choice(("", "", f"{_WORDS[len(parts)]} "))
        return self.cast.phrase("puzzles", "ask", [f"the {count}{self.noun}s"])


def _one(puzzle: _Puzzle) -> str:
    random = puzzle.random
    number = puzzle.unknown("", random.choice((1, 1, 1, 1, -1)) * random.randint(2, 12) * random.choice((1, 1, 2, 6)))
    puzzle.state([number], [number] * (random.random() < 0.5))
    opener = "an integer" if puzzle.noun == "integer" else random.choice(("a number", "a number", "a certain number"))
    puzzle.sentences[0] = puzzle.sentences[0].replace(number.words, opener, 1)
    return puzzle.ask([number])


def _several(puzzle: _Puzzle) -> str:
    random = puzzle.random
    roles = _PLACES[:3] if random.random() < 0.25 else random.choice(_PAIRS)
    parts = list(map(puzzle.unknown, roles, sorted(random.sample(range(2, random.choice((20, 60))), len(roles)))))
    group, mixed = f"{_WORDS[len(parts)]} {puzzle.noun}s", random.sample(parts, len(parts))
    patterns = ("their-sum", "their-gap", "their-product", "their-mean")
    weights = (6, 2 * (len(parts) == 2 and "first" not in roles), 0.7 * (len(parts) == 2), 0.4)
    if has_total := random.random() < 0.7:
        puzzle.total(random.choices(patterns, weights)[0], group, parts, [])
    for k in range(1, len(parts)):
        if not has_total or len(parts) > 2 or random.random() < 0.55:
            puzzle.define(mixed[k], random.choice(mixed[:k]))
        else:
            puzzle.state(*random.choice(((mixed, []), (mixed[:1], mixed[1:]))))
    if not has_total:
        puzzle.state(*random.choice(((random.sample(parts, len(parts)), []), (mixed[:1], mixed[1:2]))))
    return puzzle.ask(parts if len(parts) > 2 or roles[0] != "second" else parts[::-1])


def _run(puzzle: _Puzzle) -> str:
    random = puzzle.random
    count, parity = random.choices((2, 3, 4, 5), (4, 6, 2, 0.6))[0], random.choice(("", "odd ", "even "))
    step, start = (
        2 if parity else 1,
        2 * random.randint(1, 40) + (parity == "odd " or (not parity and random.random() < 0.5)),
    )
    sizes = {2: random.choice(_PAIRS[:3]), 3: ("smallest", "middle", "largest")}.get(count)
    roles = sizes if sizes and random.random() < 0.45 else _PLACES[:count]
    parts = [puzzle.unknown(role, start + k * step) for k, role in enumerate(roles)]
    puzzle.lines += [f"{later.code} = {earlier.code} + {step}" for earlier, later in pairwise(parts)]
    group = f"{_WORDS[count] if random.random() < 0.85 else count} consecutive {parity}{puzzle.noun}s"
    mixed, draw = random.sample(parts, count), random.random()
    if draw < 0.4:
        pattern = random.choices(("their-sum", "their-product", "their-mean"), (7, 3 * (count == 2), 0.5))[0]
        puzzle.total(pattern, group, parts, mixed[:1] * (pattern == "their-sum" and random.random() < 0.3))
        return puzzle.ask(parts)
    cut = random.randint(1, min(count, 3))
    puzzle.state(sorted(mixed[:cut], key=parts.index), mixed[cut : cut + random.choice((1, 1, 2))])
    if draw < 0.75:
        puzzle.lines.append(f"? {', '.join(part.code for part in parts)}")
        return f"find {group} such that {puzzle.sentences.pop()}"
    opener = random.choice((f"there are {group}. ", f"given {group}, ", f"for {group}, ", ""))
    first = parts[0].words.split()[1]
    if not opener and f"the {first} " not in puzzle.sentences[0] + " ":
        opener = f"consider {group}. "
    told = (
        puzzle.sentences[0]
        if opener
        else re.sub(rf"the {first}(?: {puzzle.noun})?", f"the {first} of {group}", puzzle.sentences[0], count=1)
    )
    puzzle.sentences[0] = opener + told
    return puzzle.ask(parts)


def puzzle(random: Random) -> tuple[str, str] | None:
    """A problem and its setup, which may not determine the numbers. None if the draw makes a poor one."""
    tell = random.choices((_one, _several, _run), (4, 4, 3))[0]
    told = _Puzzle(random, "integer" if random.random() < (0.75 if tell is _run else 0.15) else "number")
    try:
        question = tell(told)
    except ZeroDivisionError:
        return None
    text = " ".join(
        [*(f"{sentence}." for sentence in told.sentences), question + "?."[not question.startswith("what")]]
    )
    if re.search(r"\d{4}|\d\d/|/\d\d", text):
        return None
    text = re.sub(r"(?:^|(?<=\. ))[a-z]", lambda match: match[0].upper(), " ".join(text.split()))
    return text, "\n".join(told.lines)
