"""Relations that a text states between a topic's variables: "the length is 3 more than twice the width"."""

from fractions import Fraction
from typing import NamedTuple

from ...algebra.expressions import Equation, Expression, Number, apply
from ...text.reading import Reading
from .cues import Hit
from .engine import variable
from .givens import Given
from .table import Topic, library, members


class Statement(NamedTuple):
    equation: Equation
    givens: tuple[Given, ...]  # the numbers that it takes up
    offset: Given | None  # the one that is a measurement, and may need converting
    symbol: str
    first: int
    stop: int


class Mention(NamedTuple):
    first: int
    stop: int
    symbols: tuple[str, ...]  # those that it may stand for
    is_name: bool  # "length", and not "long"


def find_statements(reading: Reading, topic: Topic, hits: list[Hit], givens: list[Given]) -> list[Statement]:
    words = [token.word for token in reading.tokens]
    scaling = any(quantity.form in ("multiplier", "fraction") for quantity in reading.quantities)
    if not scaling and members("relating").isdisjoint(words) and "%" not in reading.text:
        return []
    parser = _Parser(reading, topic, hits, givens, words)
    found: list[Statement] = []
    for at in range(len(words)):
        if not (found and at < found[-1].stop):
            found += parser.ratio(at) or parser.comparison(at)
    return found


class _Parser:
    def __init__(self, reading: Reading, topic: Topic, hits: list[Hit], givens: list[Given], words: list[str]) -> None:
        self.reading, self.topic, self.hits, self.words = reading, topic, hits, [*words, "", "", "", ""]
        self.givens = {given.first: given for given in givens if given.quantities}
        self.mentions: dict[int, Mention] = {}
        for first, stop, (mark, symbols) in hits:
            if mark in ("", ">") and len(symbols) == 1:
                old = self.mentions.get(first, Mention(first, stop, (), False))
                self.mentions[first] = Mention(first, stop, (*old.symbols, *symbols), old.is_name or not mark)
        for first, head in list(self.mentions.items()):  # "third side" is what both of its words may be
            tail = self.mentions.get(head.stop)
            if tail and (shared := tuple(symbol for symbol in head.symbols if symbol in tail.symbols)):
                self.mentions[first] = Mention(first, tail.stop, shared, True)
                del self.mentions[tail.first]

    def sign(self, word: str, up: str, down: str) -> str:
        classes = library().classes
        return "+" if word in classes[up] else "-" if word in classes[down] else ""

    def mention_at(self, at: int) -> Mention | None:
        """In "the length of the shorter leg", the leg."""
        for _ in range(5):
            if mention := self.mentions.get(at):
                inner = self.mention_at(mention.stop) if self.words[mention.stop] == "of" else None
                return inner if inner and self.words[at] in ("length", "size") else mention
            if self.words[at] not in members("fillers") and self.words[at] != "length":
                break
            at += 1
        return None

    def subject(self, at: int, other: Mention) -> Mention | None:
        """The nearest variable named before `at`, in its sentence, that can be compared with the other."""
        terms, start = self.topic.terms, self.reading.sentences[self.reading.tokens[at].sentence][0]
        for first in range(at - 1, start - 1, -1):
            mention = self.mentions.get(first)
            if not (mention and mention.is_name and len({*mention.symbols, *other.symbols}) > 1):
                continue
            if terms[mention.symbols[0]].dimension == terms[other.symbols[0]].dimension:
                return mention
        return None

    def factor(self, at: int) -> tuple[Expression, Given, int] | None:
        """ "twice", "3 times", "two thirds of", "40% of"."""
        given = self.givens.get(at)
        if given is None:
            return None
        if given.unit and given.unit.name == "%":
            return apply("/", given.value, Number(Fraction(100))), given, given.stop
        if self.words[at + 1] in ("times", "time"):
            return given.value, given, at + 2
        form = self.reading.quantities[given.quantities[0]].form
        is_factor = form in ("multiplier", "fraction") or self.words[at + 1] == "of"
        return (given.value, given, at + 1) if is_factor and given.stop == at + 1 else None

    def comparison(self, start: int) -> list[Statement]:
        """[N more than] [N times] [as long as] X [plus N], or: exceeds X by N, or: equals X."""
        words, at, offset, sign, adjective = self.words, start, self.givens.get(start), "", None
        if offset and words[offset.stop] in ("units", "unit"):
            at = offset.stop + 1
        elif offset:
            at = offset.stop
        if offset and (sign := self.sign(words[at], "more", "less")) and words[at + 1] in ("than", "then", "that"):
            adjective, at = self.mentions.get(at), at + 2
        else:
            offset, sign, at = None, "", start + (words[start] in library().classes["equalling"])
        factor = self.factor(at)
        if at == start and not factor:
            return []
        at = factor[2] if factor else at
        if words[at] == "as" and words[at + 2] == "as" or factor and words[at + 1] == "than":
            adjective, at = self.mentions.get(at + (words[at] == "as")), at + 2 + (words[at] == "as")
        is_sum = "sum" in words[at : at + 2]
        other = self.mention_at(words.index("sum", at) + 1 if is_sum else at)
        if is_sum and other and "other" in words[other.first : other.stop]:
            other = other._replace(symbols=tuple(s for s in self.topic.terms if s in "abc"))
        subject = other and (self.subject(start, other) or adjective)
        if not (other and subject):
            return []
        # Of "one angle" and "the other", the one that is said to be larger is the later in the table.
        is_smaller = sign == "-" and not factor
        choices = subject.symbols[:: 1 if is_smaller or len(other.symbols) < 2 or len(subject.symbols) > 2 else -1]
        symbol, base = next(((a, b) for a in choices for b in other.symbols if a != b), ("", ""))
        if not symbol:
            return []
        value: Expression = variable(base)
        stop = other.stop
        if is_sum:
            joint = next((k + 1 for k in range(stop, stop + 3) if words[k] == "and"), 0)
            second = self.mention_at(joint) if joint else None
            rest = [
                s
                for s in (second.symbols if second else self.group(3) or tuple(self.topic.terms)[:3])
                if s not in (symbol, base)
            ]
            if not rest:
                return []
            value, stop = apply("+", value, variable(rest[0])), second.stop if second else stop
        if factor:
            value = apply("*", factor[0], value)
        if not offset:
            offset, sign = self.tail(stop, words[start].startswith("exceed") or words[start - 1].startswith("exceed"))
            stop = offset.stop if offset else stop
        used = tuple(given for given in (factor and factor[1], offset) if given)
        if offset and offset.unit and offset.unit.name == "%":
            share = apply("/", offset.value, Number(Fraction(100)))
            value, offset = apply("*", value, apply(sign, Number(Fraction(1)), share)), None
        elif offset:
            value = apply(sign, value, offset.value)
        first = min(subject.first, start)
        equation = Equation(variable(symbol), value, self.reading.span(first, stop))
        return [Statement(equation, used, offset, symbol, first, stop)]

    def tail(self, at: int, exceeds: bool) -> tuple[Given | None, str]:
        for k in range(at, min(at + 5, len(self.reading.tokens))):
            sign = "+" if exceeds and self.words[k] == "by" else self.sign(self.words[k], "plus", "minus")
            if sign and (given := self.givens.get(k + 1 + (self.words[k + 1] == "by"))):
                return given, sign
            if self.words[k] in (".", "and", "?"):
                break
        return None, ""

    def group(self, size: int) -> tuple[str, ...]:
        """The variables of a word such as "sides"."""
        return next((hit.cue.symbols for hit in self.hits if len(hit.cue.symbols) == size), ())

    def ratio(self, start: int) -> list[Statement]:
        """ "the length and width are in the ratio 3:2", "the ratio of the angles is 1:2:3"."""
        parts, at = [], start
        while given := self.givens.get(at):
            parts.append(given)
            if self.words[at + 1] not in (":", "to"):
                break
            at += 2
        first = self.reading.sentences[self.reading.tokens[start].sentence][0]
        if len(parts) < 2 or "ratio" not in self.words[first : at + 3]:
            return []
        named = [m.symbols[0] for k, m in self.mentions.items() if first <= k < start and len(m.symbols) == 1]
        symbols = tuple(named[-len(parts) :]) if len(set(named)) >= len(parts) else self.group(len(parts))
        if len({self.topic.terms[symbol].dimension for symbol in symbols}) != 1:
            return []
        span, stop = self.reading.span(first, parts[-1].stop), parts[-1].stop
        found = []
        for part, symbol in zip(parts[1:], symbols[1:], strict=True):
            left, right = apply("*", part.value, variable(symbols[0])), apply("*", parts[0].value, variable(symbol))
            found.append(Statement(Equation(left, right, span), (parts[0], part), None, symbol, first, stop))
        return found
