"""Numbers that are known by their parts: the digits of a number, and the numerator and denominator of a fraction."""

from fractions import Fraction

from ...algebra.expressions import Equation, Expression, Number
from ...algebra.numeric import evaluate, solve_numeric
from ...setup.structure import Variable
from ...text.reading import Reading
from .numbers import NumberScene
from .parsing import Parse, Term
from .references import PLACES, RANKS, describe
from .scene import Unreadable, Values, combine, constant, fold

DIGIT_OPERATORS = frozenset(("digit", "digits", "reversed", "turn"))
FRACTION_OPERATORS = frozenset(("part", "terms"))


def _place_value(digits: Values) -> Expression:
    powers = [constant(str(10**power)) for power in range(len(digits) - 1, 0, -1)]
    return fold("+", [*(combine("*", *pair) for pair in zip(powers, digits, strict=False)), digits[-1]])


class DigitScene(NumberScene):
    """The members are the digits, from left to right."""

    def __init__(self, reading: Reading, parse: Parse, decisions: tuple[int, ...]) -> None:
        super().__init__(reading, parse, decisions)
        words = {token.word for token in reading.tokens}
        by_place = max((k for k, place in enumerate(PLACES, 1) if k > 2 and place in words), default=2)
        counts = [describe(reading, term).digits for term in parse.terms if term.operator == "digits"]
        self.size = max([by_place, *counts, *(reference.digits for reference in self.references.values())])
        self.declared = 0
        self.turned = False
        self.features.add("digits")

    def make_members(self) -> Values:
        if self.size > len(PLACES):
            raise Unreadable
        digits: Values = [self.new_unknown(Variable(f"{p} digit", whole=True)) for p in PLACES[self.size - 1 :: -1]]
        self.orders += [(constant("9"), digit) for digit in digits] + [(digits[0], constant("1"))]
        number = _place_value(digits)
        self.names[number] = unknown = self.new_unknown(Variable("number", whole=True))
        self.equate(unknown, number, "place value")
        return digits

    def narrow(self) -> None:
        """One equation is often enough for two digits, since they are whole and below 10."""
        if not self._members:
            return
        leading, found = self._members[0], []
        for digit in range(1, 10):
            trial = Equation(leading, constant(str(digit)), origin="the digit that makes the others whole")
            for root in solve_numeric([*self.equations, trial], len(self.unknowns)):
                is_whole = all(abs((value + 0.5) % 1 - 0.5) < 1e-7 and value > -0.5 for value in root)
                if is_whole and all(evaluate(high, root) > evaluate(low, root) - 1e-7 for high, low in self.orders):
                    found.append(trial)
        if not found:
            return
        extremes = self.classes["extreme"].intersection(token.word for token in self.reading.tokens)
        largest, smallest = extremes & self.classes["large"], extremes & self.classes["small"]
        if len(found) > 1 and not (largest or smallest):
            return
        self.doubt("digits tried", 0.3)
        self.equations.append(found[-1 if largest else 0])

    def whole(self) -> Values:
        return [_place_value(self.members())]

    def read_one(self, term: Term, letter: Term | None = None) -> Values:
        marks = self.references[term.first, term.stop].marks
        self.accounted.update(self.quantities(term))
        if not marks.isdisjoint(RANKS):
            if self.references[term.first, term.stop].digits:  # "the largest two-digit number"
                return self.whole()
            if not self.says(term, "number"):
                return [self.member(self._place(self.references[term.first, term.stop]))]
            return self.whole() if "first" in marks else self.read_reversed(term)
        if self.turned and self.unused_change and "original" not in marks and self.statement.operator == "equal":
            return self.result()  # "when the digits are reversed, the number is 18 more than the original"
        return self.whole()

    def read_several(self, term: Term, step: Term | None = None) -> Values:
        self.accounted.update(self.quantities(term))
        if not self.says(term, "numbers"):
            return super().read_several(term)
        return [*self.whole(), *self.read_reversed(term)] if self.turned else self.members()

    def read_subject(self, term: Term) -> Values:
        return self.whole()

    def read_digit(self, term: Term) -> Values:
        reference = describe(self.reading, term)
        self.accounted.update(self.quantities(term))
        if self.says(term, "left"):
            return [self.member(0)]
        if self.says(term, "right"):
            return [self.member(self.size - 1)]
        if reference.marks.isdisjoint(RANKS) and self.words(term) != ["one", "digit"]:
            power = next((k for k, place in enumerate(PLACES) if self.says(term, place)), self.size)
            if power >= self.size:
                raise Unreadable
            return [self.member(self.size - 1 - power)]
        return [self.member(self._place(reference) if reference.marks & RANKS else 0)]

    def read_digits(self, term: Term) -> Values:
        self.accounted.update(self.quantities(term))
        return self.members()

    def several(self, term: Term) -> Values:
        return self.members() if term.operator == "one" else super().several(term)  # "the sum of a two-digit number"

    def read_reversed(self, term: Term) -> Values:
        if self.turned:
            self.unused_change = False
        return [_place_value(self.members()[::-1])]

    def read_turn(self, term: Term) -> Values:
        self.accounted.update(self.quantities(term))
        backwards = self.read_reversed(term)
        if self.results and not self.turned:  # "if 27 is added, the digits are reversed"
            self.equate(self.result()[0], backwards[0])
            return []
        self.turned = self.unused_change = True
        self.results.append(backwards)
        return backwards

    def read_change(self, term: Term, operator: str, target: Term, step: Term | str) -> Values:
        backwards = self.results[-1][0] if self.turned and self.unused_change and len(self.results) == 1 else None
        if backwards is None or operator not in ("raise", "lower") or target.operator not in ("one", "it", "outcome"):
            return super().read_change(term, operator, target, step)
        # "If the digits are reversed, the number is increased by 27."
        self.equate(backwards, combine("+" if operator == "raise" else "-", self.whole()[0], self.value(step)))
        self.unused_change = False
        return []

    def read_turned(self, term: Term, operator: str, step: Term) -> Values:
        """ "When you reverse the digits you increase its value by 9." """
        self.equate(self.result()[0], combine(operator, self.whole()[0], self.value(step)))
        return []

    def read_outcome(self, term: Term, kind: str = "") -> Values:
        if not self.results and not kind and self.says(term, "new"):
            return self.read_reversed(term)
        return super().read_outcome(term, kind)


class FractionScene(NumberScene):
    """The members are the numerator and the denominator."""

    def __init__(self, reading: Reading, parse: Parse, decisions: tuple[int, ...]) -> None:
        super().__init__(reading, parse, decisions)
        self.size, self.declared = 2, 0
        self.given = any(term.operator == "terms" for term in parse.terms)
        self.number: Values = []  # the one that changes a given fraction
        self.features.add("fraction")

    def make_members(self) -> Values:
        return [self.new_unknown(Variable(name, whole=True, signed=True)) for name in ("numerator", "denominator")]

    def whole(self) -> Values:
        return [fold("/", self.members())]

    def read_part(self, term: Term, name: str) -> Values:
        return [self.member(int(name == "denominator"))]

    def read_terms(self, term: Term, ratio: Term | None = None) -> Values:
        """Those of a fraction or ratio that is given, as in "added to both terms of 3/7"."""
        if ratio is None:
            index = self.quantities(term)[-1]
            written = [part.strip() for part in self.reading.tokens[term.stop - 1].word.split("/")]
            if len(written) != 2 or not all(part.isdecimal() for part in written):
                raise Unreadable
            self._members = [Number(Fraction(int(part)), index) for part in written]
        else:
            self._members = self.values(ratio)
        return self._members

    def read_fraction(self, term: Term) -> Values:
        if self.says(term, "original") or self.asking:
            return self.whole()
        return [fold("/", self.current(self.members()))]

    def read_one(self, term: Term, letter: Term | None = None) -> Values:
        if not self.given:
            return self.read_fraction(term)
        self.number = self.number or self.read_fresh(term)
        return self.number

    def read_subject(self, term: Term) -> Values:
        return self.whole()

    def result(self) -> Values:
        if any(member in self.changed for member in self._members):
            return [fold("/", self.current(self.members()))]
        return super().result()

    def ask(self, value: Expression, label: str, unit: str | None = None, form: str = "") -> None:
        if not self.given and [value] == self.whole():
            label, form = "fraction", "fraction"
        super().ask(value, label, unit, form)


def number_scene(reading: Reading, parse: Parse, decisions: tuple[int, ...]) -> NumberScene:
    """The scene that a parse's operators call for."""
    operators = {term.operator for term in parse.terms}
    if operators & DIGIT_OPERATORS:
        return DigitScene(reading, parse, decisions)
    return (FractionScene if operators & FRACTION_OPERATORS else NumberScene)(reading, parse, decisions)
