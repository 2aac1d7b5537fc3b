"""Reads Terms as equations. A Scene knows the arithmetic; its subclasses know what the words refer to."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from ...algebra.expressions import Equation, Expression, Number, Operation, Unknown, leaves
from ...setup.structure import Asked, Variable
from ...tables import read_table
from ...text.reading import Reading, Span
from .grammar import word_classes
from .parsing import Parse, Term

Values = list[Expression]
"""What a Term stands for. A plural such as "the squares of the numbers" has several."""

ARITHMETIC = frozenset(("+", "-", "*", "/", "^", "neg", "abs", "sqrt"))
MOST_UNKNOWNS = 8
HUNDRED = Number(Fraction(100))


class Unreadable(Exception):
    """The statements make no sense with the decisions taken."""


class Branch(NamedTuple):
    """A decision that could have gone another way."""

    decisions: tuple[int, ...]
    cost: float
    on_failure: bool  # worth trying only if this reading has no sensible solution


class Bound(NamedTuple):
    """An inequality that was taken as an equation."""

    place: int  # among the equations
    is_lower: bool  # the left side is at least the right
    is_strict: bool


@cache
def constant(text: str) -> Number:
    return Number(Fraction(text))


@cache
def _implied_numbers() -> dict[str, str]:
    return {word: value for value, words in read_table("relations/implied.txt", 2) for word in words.split()}


def combine(operator: str, left: Expression, right: Expression) -> Expression:
    return Operation(operator, (left, right))


def fold(operator: str, values: Sequence[Expression]) -> Expression:
    if not values:
        raise Unreadable
    total = values[0]
    for value in values[1:]:
        total = Operation(operator, (total, value))
    return total


def paired(left: Values, right: Values) -> list[tuple[Expression, Expression]]:
    """One value goes with each of several; otherwise they go one with one."""
    if len(left) == 1 == len(right):
        return [(left[0], right[0])]
    if len(left) != len(right) and 1 not in (len(left), len(right)):
        raise Unreadable
    size = max(len(left), len(right))
    return list(zip(left * (size // len(left)), right * (size // len(right)), strict=True))


class Scene:
    """One pass over a Parse. The operator `name` of a rule's meaning is the method `read_name`.

    Where the words allow more than one thing, a method calls `choose`. The search replays the pass with
    other decisions.
    """

    SIGNED = False  # whether its quantities and their differences may be negative

    def __init__(self, reading: Reading, parse: Parse, decisions: tuple[int, ...]) -> None:
        self.reading, self.parse, self.decisions = reading, parse, decisions
        self.classes = word_classes()
        self.taken: tuple[int, ...] = ()
        self.branches: list[Branch] = []
        self.cost = 0.0
        self.features: set[str] = set()
        self.unknowns: list[Variable] = []
        self.equations: list[Equation] = []
        self.asked: list[Asked] = []
        self.accounted: set[int] = set()
        self.facts: list[str] = []
        self.orders: list[tuple[Expression, Expression]] = []  # in a sensible root the first is not below the second
        self.parities: list[tuple[Expression, int]] = []
        self.bound: Bound | None = None
        self.run_of: Expression | None = None  # the step between consecutive members
        self.guessed_order = False  # which of the unknowns is the larger
        self.asking = False
        self.statement = parse.statements[0]

    def run(self) -> None:
        raise NotImplementedError

    def narrow(self) -> None:
        """Called when the equations leave an unknown free. A scene may add one that its range of values allows."""

    # Decisions and doubts

    def choose(self, *costs: float, on_failure: bool = False) -> int:
        """The index of the option to take. The first is the default."""
        if len(self.taken) < len(self.decisions):
            option = self.decisions[len(self.taken)]
        else:
            option = 0
            for other, cost in enumerate(costs[1:], 1):
                self.branches.append(Branch((*self.taken, other), max(cost - costs[0], 0.0), on_failure))
        self.taken += (option,)
        self.cost += costs[option]
        return option

    def doubt(self, feature: str, cost: float) -> None:
        """A doubt that arises again costs a quarter as much, since it mostly has the same cause."""
        self.cost += cost / 4 if feature in self.features else cost
        if cost:
            self.features.add(feature)

    # Words

    def words(self, term: Term) -> list[str]:
        return [token.word for token in self.reading.tokens[term.first : term.stop]]

    def says(self, term: Term, word_class: str) -> bool:
        return not self.classes[word_class].isdisjoint(self.words(term))

    def span(self, term: Term) -> Span:
        return self.reading.span(term.first, term.stop)

    def quantities(self, term: Term) -> list[int]:
        return [token.quantity for token in self.reading.tokens[term.first : term.stop] if token.quantity >= 0]

    # Values

    def values(self, term: Term | str) -> Values:
        if isinstance(term, str):
            return [constant(term)]
        if term.operator in ARITHMETIC:
            return self._arithmetic(term.operator, *term.arguments)
        method: Callable[..., Values] | None = getattr(self, "read_" + term.operator, None)
        if method is None:
            raise Unreadable
        return method(term, *term.arguments)

    def value(self, term: Term | str) -> Expression:
        values = self.values(term)
        if len(values) != 1:
            raise Unreadable
        return values[0]

    def operand(self, term: Term | str) -> Values:
        """What a term stands for in arithmetic or as a side of an equation."""
        return self.values(term)

    def several(self, term: Term) -> Values:
        values = self.values(term)
        if len(values) < 2:
            raise Unreadable
        return values

    def _arithmetic(self, operator: str, left: Term | str, right: Term | str | None = None) -> Values:
        if right is None:
            values = self.operand(left)
            return values if operator == "^" else [Operation(operator, (value,)) for value in values]
        return [Operation(operator, pair) for pair in paired(self.operand(left), self.operand(right))]

    def new_unknown(self, variable: Variable) -> Unknown:
        if len(self.unknowns) == MOST_UNKNOWNS:
            raise Unreadable
        self.unknowns.append(variable)
        return Unknown(len(self.unknowns) - 1)

    def numeral(self, index: int) -> Expression:
        value = self.reading.quantities[index].value
        return Number(value / 100 if self._in_percent(index) else value, index)

    def _in_percent(self, index: int) -> bool:
        return self.reading.tokens[self.reading.quantities[index].token].kind == "percent"

    def is_percent(self, value: Expression) -> bool:
        if isinstance(value, Number):
            return value.quantity >= 0 and self._in_percent(value.quantity)
        return isinstance(value, Operation) and value.operator == "/" and value.operands[1] == HUNDRED

    def read_constant(self, term: Term, value: str) -> Values:
        return [constant(value)]

    def read_number(self, term: Term, default: str | None = None) -> Values:
        quantities = self.quantities(term)
        return [self.numeral(quantities[0]) if quantities else constant(default or "1")]

    def read_numbers(self, term: Term) -> Values:
        return [fold("/", [self.numeral(index) for index in self.quantities(term)])]

    def read_mixed(self, term: Term) -> Values:
        return [fold("+", [self.numeral(index) for index in self.quantities(term)])]

    def read_implied(self, term: Term) -> Values:
        """The number in a word such as "doubled" or "fifth": the word that stands nearest an end of the term."""
        tokens = self.reading.tokens[term.first : term.stop]
        for token in (tokens[-1], *tokens[:2], *reversed(tokens)):
            if token.word in _implied_numbers():
                return [Number(constant(_implied_numbers()[token.word]).value, token.quantity)]
        raise Unreadable

    def read_clock_ratio(self, term: Term) -> Values:
        """The 2:15 of a ratio, which looks like a time of day."""
        parts = self.reading.words(term.first, term.stop).replace(" ", "").split(":")
        if not all(part.isdecimal() for part in parts):
            raise Unreadable
        return [Number(Fraction(int(part)), self.quantities(term)[0]) for part in parts]

    def read_list(self, term: Term, *parts: Term) -> Values:
        return [value for part in parts for value in self.values(part)]

    def shifted(self, operator: str, base: Expression, step: Expression) -> Expression:
        """20% more than a number is a fifth of that number more."""
        if self.is_percent(step) and not self.is_percent(base):
            step = combine("*", step, base)
        return combine(operator, base, step)

    def read_raise(self, term: Term, base: Term, step: Term) -> Values:
        return [self.shifted("+", *pair) for pair in paired(self.operand(base), self.operand(step))]

    def read_added(self, term: Term, step: Term, base: Term) -> Values:
        """ "9% added to 70" adds 9% of 70."""
        pairs = paired(self.operand(step), self.operand(base))
        return [self.shifted("+", b, a) if self.is_percent(a) else combine("+", a, b) for a, b in pairs]

    def read_lower(self, term: Term, base: Term, step: Term) -> Values:
        return [self.shifted("-", *pair) for pair in paired(self.operand(base), self.operand(step))]

    def read_sum(self, term: Term, parts: Term) -> Values:
        return [fold("+", self.several(parts))]

    def read_product(self, term: Term, parts: Term) -> Values:
        return [fold("*", self.several(parts))]

    def read_mean(self, term: Term, parts: Term) -> Values:
        values = self.several(parts)
        return [combine("/", fold("+", values), Number(Fraction(len(values))))]

    def larger_first(self, parts: Term) -> Values:
        """The two values of a difference or a quotient, in the order in which it takes them."""
        values = self.several(parts)
        if len(values) != 2:
            raise Unreadable
        return values[::-1] if self.choose(0, 0.8 if self.SIGNED else 0.05, on_failure=True) else values

    def read_difference(self, term: Term, parts: Term) -> Values:
        larger, smaller = self.larger_first(parts)
        if not self.SIGNED:
            self.orders.append((larger, smaller))
        return [combine("-", larger, smaller)]

    def read_quotient(self, term: Term, parts: Term) -> Values:
        return [fold("/", self.larger_first(parts))]

    def read_distance(self, term: Term, parts: Term) -> Values:
        return [Operation("abs", (fold("-", self.several(parts)),))]

    def read_wanted_share(self, term: Term, kind: str) -> Values:
        unit = "%" if kind == "%" else None
        label = "percent" if unit else kind
        unknown = self.new_unknown(Variable(label, unit, signed=True, span=self.span(term)))
        self.asked.append(Asked(unknown, label, unit, "fraction" if kind == "fraction" else ""))
        return [combine("/", unknown, HUNDRED) if unit else unknown]

    # Statements

    def equate(self, left: Expression, right: Expression, origin: str = "") -> None:
        if left == right:
            raise Unreadable
        self.equations.append(Equation(left, right, None if origin else self.span(self.statement), origin))

    def read_equal(self, term: Term, left: Term, right: Term) -> Values:
        for pair in paired(self.operand(left), self.operand(right)):
            self.equate(*pair)
        return []

    def read_bound(self, term: Term, left: Term, right: Term, side: str) -> Values:
        self.doubt("bound", 2.0 if self.bound else 0.3)
        self.read_equal(term, left, right)
        self.bound = Bound(len(self.equations) - 1, side in ("least", "above"), side in ("above", "below"))
        return []

    def read_same(self, term: Term, parts: Term) -> Values:
        values = self.several(parts)
        for left, right in zip(values, values[1:], strict=False):
            self.equate(left, right)
        return []

    def read_proportion(self, term: Term, parts: Term, ratio: Term) -> Values:
        return self.share_out(self.several(parts), self.values(ratio))

    def share_out(self, values: Values, shares: Values) -> Values:
        if len(values) != len(shares):
            raise Unreadable
        for k in range(1, len(values)):
            self.equate(combine("*", shares[k], values[0]), combine("*", shares[0], values[k]))
        return []

    def ask(self, value: Expression, label: str, unit: str | None = None, form: str = "") -> None:
        """Plain arithmetic gets an unknown and an equation of its own."""
        if not isinstance(value, Unknown) and not any(isinstance(leaf, Unknown) for leaf in leaves(value)):
            if isinstance(value, Number):
                raise Unreadable
            unknown = self.new_unknown(Variable(label, unit, signed=True))
            self.equate(unknown, value)
            self.features.add("calculation")
            value = unknown
        if isinstance(value, Unknown):
            label, unit = self.unknowns[value.slot].label, self.unknowns[value.slot].unit
        if value not in [asked.expression for asked in self.asked]:
            self.asked.append(Asked(value, label, unit, form))
