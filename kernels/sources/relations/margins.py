"""A whole that is known by the gap between two of its shares: a majority in a vote, or marks short of a pass."""

from ...algebra.expressions import Equation, Expression, Unknown, constant
from ...setup.structure import Asked, Setup, Variable
from ...text.reading import Reading
from ..outcome import settle
from .grammar import word_classes
from .mentions import key
from .scene import HUNDRED, Unreadable, combine
from .search import NAME
from .shares import WHOLE, as_number, is_share

MOST_NUMBERS = 4
NEAR = 6  # tokens from a share within which its part is named


def propose_margin(reading: Reading) -> list[Setup]:
    """For a text with one question."""
    tokens = reading.tokens
    numbers = [k for k, q in enumerate(reading.quantities) if not q.role and not _counts_sides(reading, k)]
    if not 2 <= len(numbers) <= MOST_NUMBERS:
        return []
    margins = [k for k in numbers if not is_share(reading, k) and _is_margin(reading, reading.quantities[k].token)]
    if not margins or not any(is_share(reading, k) for k in numbers):
        return []
    is_exam = not word_classes()["fail"].isdisjoint(token.word for token in tokens)
    try:
        text = _Margins(reading, numbers, margins)
        setup = text.examination() if is_exam else text.contest()
    except Unreadable:
        return []
    setup.accounted = set(range(len(reading.quantities))) - set(numbers)
    return [] if settle(setup).failure else [setup]


def _counts_sides(reading: Reading, index: int) -> bool:
    """ "Two candidates", "one of them"."""
    quantity = reading.quantities[index]
    if quantity.value not in (1, 2) or quantity.unit or quantity.form == "multiplier":
        return False
    return not _is_margin(reading, quantity.token)


def _is_margin(reading: Reading, at: int) -> bool:
    classes = word_classes()
    before = [token.word for token in reading.tokens[max(at - 2, 0) : at]]
    after = [token.word for token in reading.tokens[at + 1 : at + 3]]
    return before[-1:] == ["by"] or not classes["margin"].isdisjoint(before) or not classes["gap"].isdisjoint(after)


class _Margins:
    def __init__(self, reading: Reading, numbers: list[int], margins: list[int]) -> None:
        self.reading, self.tokens, self.classes = reading, reading.tokens, word_classes()
        self.numbers, self.margins, self.question = numbers, margins, reading.questions[0]
        self.words = {token.word for token in self.tokens}
        self.asked = {token.word for token in self.tokens[self.question.first : self.question.stop]}
        unit = reading.quantities[margins[0]].unit
        self.unit = unit.name if unit else None

    def _value(self, index: int) -> Expression:
        number = as_number(self.reading, index)
        return combine("*", number, WHOLE) if is_share(self.reading, index) else number

    def _asks(self, word_class: str) -> bool:
        return not self.classes[word_class].isdisjoint(self.asked)

    def examination(self) -> Setup:
        """Each margin parts the score before it from the pass mark, which is the number left over if there is one."""
        mark, equations, rest = Unknown(1), [], [k for k in self.numbers if k not in self.margins]
        for margin in self.margins:
            score = max((k for k in rest if k < margin), default=None)
            if score is None:
                raise Unreadable
            rest.remove(score)
            first, at = (self.reading.quantities[k].token for k in (score, margin))
            near = [token.word for token in self.tokens[first : at + 3]]
            is_short = not self.classes["short"].isdisjoint(near)
            level = combine("+" if is_short else "-", self._value(score), self._value(margin))
            equations.append(Equation(level, mark, self.reading.span(first, at + 1)))
        equations += [Equation(mark, self._value(k), self.reading.quantities[k].span) for k in rest]
        if len(equations) != 2 or not (self._asks("pass") or self._asks("full")):
            raise Unreadable
        unknowns = [Variable("maximum marks"), Variable("pass mark")]
        asked = [Asked(WHOLE, "maximum marks")] if self._asks("full") else []
        if self._asks("pass") and (not asked or "and" in self.asked):
            percent = Asked(combine("*", combine("/", mark, WHOLE), HUNDRED), "pass mark", "%")
            asked.append(percent if self._asks("proportion") else Asked(mark, "pass mark"))
        return Setup(NAME, equations, unknowns, asked, -0.2, ["margin", "pass mark"])

    def contest(self) -> Setup:
        """Two shares that differ by the margin. Where only one is given, the other is all the rest."""
        shares = [k for k in self.numbers if k not in self.margins]
        if len(self.margins) > 1 or len(shares) > 2 or not all(is_share(self.reading, k) for k in shares):
            raise Unreadable
        if self._asks("proportion") or self._asks("gap") or not self.classes["no_margin"].isdisjoint(self.words):
            raise Unreadable
        at = self.reading.quantities[self.margins[0]].token
        is_vote = not self.classes["vote"].isdisjoint(self.words)
        ahead, behind = (frozenset[str](),) * 2 if is_vote else self._sides(at)
        if not is_vote:
            self._check_sides(shares, ahead, behind)
        parts = [self._value(k) for k in shares]
        sizes = [as_number(self.reading, k).value for k in shares]
        if len(parts) == 1:
            parts.append(combine("-", WHOLE, parts[0]))
            sizes.append(constant(1).value - sizes[0])
        larger, smaller = parts if sizes[0] > sizes[1] else parts[::-1]
        span = self.reading.span(*self.reading.sentences[self.tokens[at].sentence])
        equation = Equation(combine("-", larger, smaller), self._value(self.margins[0]), span)
        named = self._keys(self.question.first, self.question.stop)
        wanted = [
            Asked(part, label, self.unit)
            for part, label, words, cue in (
                (larger, "larger part", ahead, "winner"),
                (smaller, "smaller part", behind, "loser"),
            )
            if words & named or self._asks(cue) or "each" in self.asked
        ]
        asked = wanted or [Asked(WHOLE, "total", self.unit)]
        whole = Variable("total", self.unit, whole=self.unit is None)
        return Setup(NAME, [equation], [whole], asked, -0.3, ["margin"])

    def _keys(self, first: int, stop: int) -> frozenset[str]:
        tokens = self.tokens[max(first, 0) : stop]
        return frozenset(
            key(t) for t in tokens if t.tag in ("NOUN", "NAME", "ADJ") and t.word not in self.classes["empty"]
        )

    def _sides(self, at: int) -> tuple[frozenset[str], frozenset[str]]:
        """The words that only the larger part has, and those of the smaller."""
        first, stop = self.reading.sentences[self.tokens[at].sentence]
        earlier = [q.token for q in self.reading.quantities if first <= q.token < at]
        if earlier:
            first = next((k for k in range(at, earlier[-1], -1) if self.tokens[k].word in (",", "and", "if")), at)
        link = next((k for k in range(first, stop) if self.tokens[k].word in self.classes["versus"]), None)
        if link is None:
            raise Unreadable
        stop = next((k for k in range(link, stop) if self.tokens[k].word == ","), stop)
        left, right = self._keys(first, link), self._keys(link + 1, stop)
        is_less = any(token.word in ("less", "fewer") for token in self.tokens[at:link])
        return (right - left, left - right) if is_less else (left - right, right - left)

    def _check_sides(self, shares: list[int], ahead: frozenset[str], behind: frozenset[str]) -> None:
        """The two sides of the margin must be the shares, or the one share and all that it leaves."""
        starts = [self.reading.quantities[k].token for k in shares]
        if len(shares) == 1:
            starts += [k for k, token in enumerate(self.tokens) if token.word in self.classes["rest"]][:1]
        if len(starts) == 1:
            if len(self.words & self.classes["one_of_two"]) != 2:
                raise Unreadable
            return
        if len(shares) == 2 and any(t.word in self.classes["rest"] for k in starts for t in self.tokens[k : k + 4]):
            raise Unreadable
        ends = [self.reading.sentences[self.tokens[k].sentence][1] for k in starts]
        one, other = (
            self._keys(starts[0], min(starts[1], ends[0])),
            self._keys(starts[1], min(starts[1] + NEAR, ends[1])),
        )
        if not ((ahead & one and behind & other) or (ahead & other and behind & one)):
            raise Unreadable
