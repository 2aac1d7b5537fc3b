"""An amount shared in one ratio: "Share $90 between Ann and Bo in the ratio 2:7."

Each share is its term times one unknown part. One amount fixes the part: the total, some shares, or the gap between
two. A second ratio is the goal of adding to one share.
"""

from itertools import pairwise
from math import gcd

from ...algebra.expressions import Equation, Expression, Number, Unknown, constant
from ...setup.structure import Asked, Setup, Variable
from ...text.reading import NONE, Question, Reading, Token
from .direct import DirectReader
from .mentions import key
from .ratios import Ratio, find_names, find_ratios
from .scene import HUNDRED, Unreadable, combine, fold
from .search import NAME

PART = Unknown(0)
MOST_TERMS = 5
_CONTENT = ("NOUN", "NAME", "LETTER", "VERB", "ADJ", "COMP")
_CUTS = (",", "if", "when", "then", "but", ";")


def propose_portions(reading: Reading) -> list[Setup]:
    """For a text with one question, or with an order to share and no question."""
    ratios = find_ratios(reading)
    if not 1 <= len(ratios) <= 2 or len(ratios[0].terms) > MOST_TERMS or len(reading.questions) > 1:
        return []
    try:
        return [_Portions(reading, ratios).derive()]
    except Unreadable:
        return []


class _Portions(DirectReader):
    def __init__(self, reading: Reading, ratios: list[Ratio]) -> None:
        super().__init__(reading, "portions", 0.1)
        self.ratios, self.ratio, self.terms = ratios, ratios[0], ratios[0].terms
        self.names = find_names(reading, self.ratio)
        self.everyone = list(range(len(self.terms)))
        self.sentence = reading.sentences[self.tokens[self.ratio.first].sentence]
        self.told = {key(token) for token in self.tokens[: self.ratio.stop]}.union(*(name.keys for name in self.names))
        self.accounted: set[int] = set()

    def derive(self) -> Setup:
        reading, amounts = self.reading, self._amounts()
        if len(amounts) > 1 or (len(self.ratios) == 1 and self._has(self.tokens, "portion_change")):
            raise Unreadable
        question = reading.questions[0] if reading.questions else None
        if question and question.first <= self.ratio.first < question.stop and not self._is_order(question):
            raise Unreadable
        asking = self._asking(question, amounts)
        quantity = reading.quantities[amounts[0]] if amounts else None
        unit = quantity.unit.name if quantity and quantity.unit else None
        if unit == "%" or (quantity and (quantity.form in ("multiplier", "fraction") or quantity.per != NONE)):
            raise Unreadable
        equations = [self._state(amounts[0], question) if amounts else Equation(PART, constant(1), origin="one part")]
        unknowns = [Variable("one part", unit)]
        if len(self.ratios) == 2:
            equations.append(self._reach_goal(asking))
            unknowns.append(Variable("amount added", unit))
            asked = [Asked(Unknown(1), "amount added", unit)]
        elif self._has(asking[:3], "proportion") and not self._has(asking[:3], "portion_noun"):
            return self._setup(equations, unknowns, [self._ask_fraction(asking)])
        else:
            asked = self._ask(asking, unit)
        if not quantity or any(one.expression == equations[0].left for one in asked):
            raise Unreadable
        if question and question.unit and question.unit != quantity.unit:
            if not quantity.unit or question.unit.dimension != quantity.unit.dimension:
                raise Unreadable
            factor = constant(quantity.unit.factor / question.unit.factor)
            asked = [Asked(combine("*", one.expression, factor), one.label, question.unit.name) for one in asked]
        unknowns[0].whole = self._counts_things(question, amounts[0])
        return self._setup(equations, unknowns, asked)

    def _setup(self, equations: list[Equation], unknowns: list[Variable], asked: list[Asked]) -> Setup:
        return Setup(NAME, equations, unknowns, asked, -self.cost, self.features, accounted=self.accounted)

    def _counts_things(self, question: Question | None, amount: int) -> bool:
        """Whether a part must be whole, as it must for things that are counted in a ratio in its lowest terms."""
        values = [term.value for term in self.terms]
        if not question or question.kind != "how many" or self.reading.quantities[amount].unit:
            return False
        return all(value.denominator == 1 for value in values) and gcd(*map(int, values)) == 1

    def _amounts(self) -> list[int]:
        """Not the "three" of "three pieces", which counts the terms."""
        amounts = []
        for index, quantity in enumerate(self.reading.quantities):
            if quantity.role or any(ratio.first <= quantity.token < ratio.stop for ratio in self.ratios):
                continue
            if quantity.value == len(self.terms) and not quantity.unit and quantity.form != "fraction":
                self.accounted.add(index)
            else:
                amounts.append(index)
        return amounts

    def _is_order(self, question: Question) -> bool:
        return self._has(self.tokens[question.first : question.first + 1], "share_out")

    def _asking(self, question: Question | None, amounts: list[int]) -> list[Token]:
        """The question's words up to any amount in it. An order to share has none."""
        if question is None or self._is_order(question):
            if self.sentence[1] < len(self.tokens) or not self._has(self.tokens, "share_out"):
                raise Unreadable
            return []
        inside = [at for k in amounts if question.first < (at := self.reading.quantities[k].token) < question.stop]
        return self.tokens[question.first : inside[0] if inside else question.stop]

    def _sum(self, places: list[int]) -> Expression:
        return fold("+", [combine("*", self.terms[place], PART) for place in places])

    def _gap(self, ahead: int, behind: int) -> Expression:
        return combine("-", self._sum([ahead]), self._sum([behind]))

    def _label(self, place: int) -> str:
        return self.names[place].label if self.names else f"share {place + 1}"

    def _named(self, phrase: list[Token]) -> list[int]:
        """The shares that a phrase names, by name, size or place, in its order."""
        by_size = sorted(self.everyone, key=lambda place: self.terms[place].value)
        places = []
        for token in phrase:
            own = [k for k, name in enumerate(self.names) if key(token) in name.keys and token.tag != "DET"]
            if own:
                places += own
            elif token.tag == "ORD" and 0 < token.order <= len(self.terms):
                places.append(token.order - 1)
            elif token.tag == "COMP" and token.word not in self.classes["gap"]:
                if token.word in self.classes["by_age"] or not self._has([token], "large_or_small"):
                    raise Unreadable  # the eldest need not get the most
                places.append(by_size[-1 if token.word in self.classes["large"] else 0])
            elif token.word == "middle" and len(by_size) == 3:
                places.append(by_size[1])
        return list(dict.fromkeys(places))

    def _check_words(self, phrase: list[Token], is_whole: bool) -> None:
        """A word that the ratio's own sentence lacks may name something else: the area, or the boys who swim."""
        if any(token.tag == "NEG" for token in phrase):
            raise Unreadable
        plain = self.classes["portion_plain"]
        for token in phrase:
            if token.tag not in _CONTENT or key(token) in self.told or token.kind == "measure":
                continue
            if token.tag in ("NAME", "LETTER") and token.word != "i":
                self._doubt("a stranger", 2)
            elif token.word not in plain and token.lemma not in plain:
                is_collective = is_whole and token.tag == "NOUN" and token.lemma in self.classes["collective"]
                self._doubt("new word", 0.1 if is_collective else 2 if token.tag == "NOUN" else 0.6)

    def _difference(self, phrase: list[Token], named: list[int]) -> Expression:
        if len(named) < 2 and len(self.terms) == 2:
            named = [*named, *(place for place in self.everyone if place not in named)]
        if len(named) != 2:
            raise Unreadable
        if self._has(phrase, "unordered_gap"):
            return self._gap(*sorted(named, key=lambda place: -self.terms[place].value))
        ahead, behind = named[::-1] if self._has(phrase, "behind") else named
        if self.terms[ahead].value <= self.terms[behind].value:
            raise Unreadable
        return self._gap(ahead, behind)

    def _state(self, index: int, question: Question | None) -> Equation:
        quantity = self.reading.quantities[index]
        first, stop = self._phrase(quantity.token, question)
        phrase = self.tokens[first:stop]
        named = self._named(phrase)
        if quantity.token < self.ratio.first and not self._has(phrase, "portion_gap"):
            # "Ann and Bo share $90", but "she mixes 2 cups of oil with vinegar".
            near = self._named([t for t in phrase if t.start > self.tokens[quantity.token].start][:3])
            if len(near) == 1 and not self._has(phrase, "share_out") and self.tokens[quantity.token + 1].word != "in":
                self._doubt("a share or the total", 1.5)
            if self.tokens[quantity.token].sentence < self.tokens[self.ratio.first].sentence and len(named) == 1:
                self._doubt("a share or the total", 0 if self.tokens[quantity.token + 1].tag != "PUNCT" else 1)
            else:
                named = []
        is_gap = self._has(phrase, "portion_gap")
        side = self._difference(phrase, named) if is_gap else self._sum(named or self.everyone)
        if len(named) > 1 and self._has(phrase, "each"):
            raise Unreadable
        self._check_words(phrase, not named)
        self.told.update(key(token) for token in phrase if not named or token.tag == "VERB")
        return Equation(side, Number(quantity.value, index), self.reading.span(first, stop))

    def _phrase(self, at: int, question: Question | None) -> tuple[int, int]:
        """The stretch that says what an amount is of."""
        low, high = self.reading.sentences[self.tokens[at].sentence]
        for _, first, stop in self.ratios:
            low, high = (max(low, stop), high) if stop <= at else (low, min(high, first))
        if question and not self._is_order(question):
            if question.first < at < question.stop:
                low = at
            else:
                low, high = (max(low, question.stop), high) if question.stop <= at else (low, min(high, question.first))
        first, stop = at, at + 1
        while first > low and self.tokens[first - 1].word not in _CUTS:
            first -= 1
        while stop < high and self.tokens[stop].word not in _CUTS:
            stop += 1
        return first, stop

    def _ask(self, asking: list[Token], unit: str | None) -> list[Asked]:
        named = self._named(asking)
        self._check_words(asking, not named)
        names_a_share = any(first.word == "the" and second.tag == "COMP" for first, second in pairwise(asking))
        if self._has(asking, "portion_gap") and (len(named) > 1 or not names_a_share):
            return [Asked(self._difference(asking, named), "difference", unit)]
        is_total = self._has(asking, "portion_total")
        if not asking or (not named and not is_total and self._has(asking, "one_by_one")):
            named = self.everyone
        elif not named or (is_total and len(named) > 1):
            if not is_total and not self.names:
                self._doubt("a share or the total", 1.5)
            return [Asked(self._sum(named or self.everyone), "total", unit)]
        elif len(named) > 1 and not self._has(asking, "one_by_one"):
            self._doubt("apart or together", 0.7)
        return [Asked(self._sum([place]), self._label(place), unit) for place in named]

    def _ask_fraction(self, asking: list[Token]) -> Asked:
        named = self._named(asking)
        self._check_words(asking, True)
        if len(named) != 1 or self._has(asking, "portion_gap"):
            raise Unreadable
        share = combine("/", self._sum(named), self._sum(self.everyone))
        if self._has(asking[:3], "fraction"):
            return Asked(share, "fraction", form="fraction")
        return Asked(combine("*", share, HUNDRED), "percent", "%")

    def _reach_goal(self, asking: list[Token]) -> Equation:
        """ "How much water must be added to make the ratio 3:2?\""""
        goal = self.ratios[1]
        verb = next((k for k, token in enumerate(asking) if token.lemma in self.classes["top_up"]), None)
        if verb is None or len(self.terms) != 2 or len(goal.terms) != 2 or self._has(self.tokens, "replace"):
            raise Unreadable
        named = self._named([token for token in asking[:verb] if token.word != "more"])
        if len(named) != 1:
            raise Unreadable
        sides = [combine("+", self._sum([k]), Unknown(1)) if k in named else self._sum([k]) for k in (0, 1)]
        if [name.keys for name in find_names(self.reading, goal)] == [name.keys for name in self.names[::-1]]:
            sides.reverse()
        left, right = combine("*", goal.terms[1], sides[0]), combine("*", goal.terms[0], sides[1])
        return Equation(left, right, self.reading.span(goal.first, goal.stop))
