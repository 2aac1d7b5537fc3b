"""Draws new numbers for a setup, under which every quantity on the way is of the kind that it was."""

import math
import random
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, permutations

from ...algebra.expressions import Equation, Expression, Number, Operation, Unknown, leaves, with_numbers
from ...algebra.numeric import evaluate, solve_numeric
from ...algebra.rationals import nearest_simple
from ...jit.solve import MAX_UNKNOWNS
from ...setup.structure import Setup
from ...sources.outcome import Outcome, settle
from ...text.reading import Reading
from .numerals import Numeral

TRIES = 600
GROWTH = 4  # the most that an answer may be multiplied or divided by

Values = dict[Fraction, Fraction]
"""New values by old ones. Equal numbers change together, since a setup may have taken either for the other."""


class Drawing:
    def __init__(self, reading: Reading, setup: Setup, outcome: Outcome, numerals: Mapping[int, Numeral]) -> None:
        self.reading, self.setup, self.outcome = reading, setup, outcome
        quantities = reading.quantities
        fixed = {one.value for index, one in enumerate(quantities) if index not in numerals and index in setup.used()}
        free = {quantities[index].value for index in setup.used() & numerals.keys()} - fixed
        self.numerals = {index: one for index, one in numerals.items() if quantities[index].value in free}
        self.models = {quantities[index].value: one for index, one in sorted(self.numerals.items(), reverse=True)}
        self.kinds = list(map(_kind, _values(setup, outcome)))

    def versions(self, rng: random.Random) -> Iterator[tuple[Values, Setup, Outcome]]:
        """As the tries go on, more numbers stay as they were."""
        for attempt in range(TRIES if self.models else 0):
            staying = attempt / TRIES * 0.7
            values = {old: old if rng.random() < staying else self._drawn(old, rng) for old in self.models}
            if attempt % 2:
                values = self._from_the_answer(values, rng)
            elif attempt % 20 == 18:
                values = self._scaled(rng)
            if not values or not self._is_in_order(values):
                continue
            setup = self._with(values)
            outcome = settle(setup)
            is_alike = not outcome.failure and len(outcome.others) == len(self.outcome.others)
            is_alike = is_alike and all(map(_keeps, self.kinds, map(_kind, _values(setup, outcome))))
            is_alike = is_alike and self._keeps_parity(outcome)
            if is_alike and self._is_new_answer(outcome) and self._keeps_bounds(values, setup, outcome):
                yield values, setup, outcome

    def changes(self, values: Values) -> dict[Numeral, Fraction]:
        olds = ((numeral, self.reading.quantities[index].value) for index, numeral in self.numerals.items())
        return {numeral: _shifted(numeral, old, values[old]) for numeral, old in olds if values[old] != old}

    def _drawn(self, old: Fraction, rng: random.Random) -> Fraction:
        model = self.models[old]
        new = model.drawn(rng)
        return old + new - model.value if ":" in model.text else old * new / model.value

    def _scaled(self, rng: random.Random) -> Values:
        """All by one factor, but for those that it does not suit."""
        bottom = rng.randint(2, 6)
        factor = Fraction(rng.randint(bottom // 2, 2 * bottom), bottom)
        models = self.models.items()
        return {old: old * factor if one.allows(_shifted(one, old, old * factor)) else old for old, one in models}

    def _from_the_answer(self, values: Values, rng: random.Random) -> Values:
        """Chooses the unknowns, and solves for one stated number in each equation: few totals have whole parts."""
        root = [_near(value, rng) for value in self.outcome.unknowns]
        solved: list[Fraction] = []
        for equation in self.setup.equations:
            own = [
                old for side in equation[:2] for leaf in leaves(side) if (old := self._old(leaf)) and old not in solved
            ]
            solved += [max(own, key=lambda old: abs(old) * rng.random())] if own else []
        if not math.isfinite(sum(root)) or len(solved) + len(root) > MAX_UNKNOWNS:
            return {}
        n = len(root)

        def opened(number: Number) -> Expression:
            old = self._old(number)
            if old in solved:
                return Operation("*", (Number(number.value / old), Unknown(n + solved.index(old))))
            return self._new(number, values)

        equations = [
            Equation(with_numbers(one.left, opened), with_numbers(one.right, opened)) for one in self.setup.equations
        ]
        equations += [
            Equation(Unknown(k), Number(nearest_simple(root[k]))) for k in rng.sample(range(n), min(len(solved), n))
        ]
        for found in solve_numeric(equations, n + len(solved)):
            if math.isfinite(sum(found[n:])):
                new = values | dict(zip(solved, map(nearest_simple, found[n:]), strict=True))
                if all(self.models[old].allows(_shifted(self.models[old], old, new[old])) for old in solved):
                    return new
        return {}

    def _old(self, leaf: Expression) -> Fraction | None:
        is_free = isinstance(leaf, Number) and leaf.quantity in self.numerals
        return self.reading.quantities[leaf.quantity].value if is_free and isinstance(leaf, Number) else None

    def _new(self, number: Number, values: Values) -> Expression:
        old = self._old(number)
        return number._replace(value=number.value * values[old] / old) if old else number

    def _with(self, values: Values) -> Setup:
        def new(part: Expression) -> Expression:
            return with_numbers(part, lambda number: self._new(number, values))

        def both(one: Equation) -> Equation:
            return one._replace(left=new(one.left), right=new(one.right), span=None)

        setup = self.setup
        asked = [
            replace(
                one, expression=new(one.expression), options=tuple((word, both(when)) for word, when in one.options)
            )
            for one in setup.asked
        ]
        return replace(setup, equations=list(map(both, setup.equations)), asked=asked, roots=None, interims=[])

    def _is_in_order(self, values: Values) -> bool:
        """The story may rest on more than the setup shows: which is the longer, or that a spare number is a total."""
        stated = [one for one in self.reading.quantities if not one.role]
        new = {one.value: values.get(one.value, one.value) for one in stated}
        if len(set(new.values())) < len(new) or all(old == value for old, value in values.items()):
            return False
        for index, numeral in self.numerals.items():
            old = self.reading.quantities[index].value
            if (
                numeral is not self.models[old]
                and values[old] != old
                and not numeral.allows(_shifted(numeral, old, values[old]))
            ):
                return False
        alike = (
            pair for pair in combinations(stated, 2) if pair[0].unit == pair[1].unit and pair[0].form != "multiplier"
        )
        if any(
            (a.value < b.value) != (new[a.value] < new[b.value]) for a, b in alike if self._is_rival(a.noun, b.noun)
        ):
            return False
        spare = {
            one.value for k, one in enumerate(self.reading.quantities) if k not in self.setup.used() and one.value > 2
        }
        triples = (one for one in permutations(new, 3) if not spare.isdisjoint(one)) if spare and len(new) < 12 else ()
        return all(new[a] + new[b] == new[c] for a, b, c in triples if a + b == c)

    def _keeps_bounds(self, values: Values, setup: Setup, outcome: Outcome) -> bool:
        """A part stays within a whole that the setup has no use for, a day within 24 hours, and a triangle closed."""
        quantities, lemmas = self.reading.quantities, {token.lemma for token in self.reading.tokens}
        bounds = [float(one.value) for k, one in enumerate(quantities) if k not in self.setup.used() and not one.role]
        bounds += [24.0] * ({"hour", "day"} <= lemmas)
        pairs = zip(_values(self.setup, self.outcome), _values(setup, outcome), strict=True)
        if any(old <= bound < new for old, new in pairs for bound in bounds if bound > 2):
            return False
        sides = (
            permutations([one.value for one in quantities], 3) if "triangle" in lemmas and len(quantities) < 6 else ()
        )
        return all(values.get(a, a) + values.get(b, b) > values.get(c, c) for a, b, c in sides if a + b > c)

    def _keeps_parity(self, outcome: Outcome) -> bool:
        """The equations of "consecutive even integers" do not say that they are even."""
        pairs = zip(self.outcome.answers, outcome.answers, strict=True)
        is_named = any(token.word in ("even", "odd") for token in self.reading.tokens)
        return not is_named or all(_is_multiple(new - old, 2) for old, new in pairs if old and new is not None)

    def _is_rival(self, noun: int, other: int) -> bool:
        tokens = self.reading.tokens
        return min(noun, other) < 0 or tokens[noun].lemma == tokens[other].lemma

    def _is_new_answer(self, outcome: Outcome) -> bool:
        pairs = [(old, new) for old, new in zip(self.outcome.answers, outcome.answers, strict=True) if old and new]
        return any(abs(old - new) > 1e-9 for old, new in pairs) and all(
            1 / GROWTH <= new / old <= GROWTH and (new != 1 or old == 1) for old, new in pairs
        )


def _values(setup: Setup, outcome: Outcome) -> list[float]:
    root = outcome.unknowns
    return [*root, *(evaluate(part, root) for side in setup.expressions() for part in _parts(side))]


def _shifted(numeral: Numeral, old: Fraction, new: Fraction) -> Fraction:
    """The numeral's value when its quantity goes from old to new."""
    return numeral.value + new - old if ":" in numeral.text else numeral.value * new / old


def _near(value: float, rng: random.Random) -> float:
    """With as few decimals."""
    if not math.isfinite(value):
        return value
    step = next(
        (step for step in (100, 10, 1, 0.5, 0.1, 0.05, 0.01) if _is_multiple(value, step) and abs(value) >= 4 * step), 1
    )
    reach = max(round(abs(value) / step / 2), 2)
    return value + rng.randint(-reach, reach) * step


def _is_multiple(value: float, step: float) -> bool:
    return abs(math.remainder(value / step, 1)) < 1e-7


def _parts(tree: Expression) -> Iterator[Expression]:
    """Each operation, and for one that chooses or rounds, what decides it."""
    if isinstance(tree, Operation):
        yield tree
        if tree.operator in ("min", "max"):
            yield Operation("-", tree.operands[:2])
        for operand in tree.operands:
            yield from _parts(operand)


def _kind(value: float) -> tuple[int, ...]:
    """Its sign, whether it is a share of one, and how untidy it is."""
    if not math.isfinite(value):
        return 2, 0, 0
    untidiness = sum(not _is_multiple(value, step) for step in (1, 0.01, 0.0001))
    return (value > 1e-12) - (value < -1e-12), 0 < abs(value) < 1 - 1e-9, untidiness


def _keeps(old: tuple[int, ...], new: tuple[int, ...]) -> bool:
    """What was not whole must not become so, or there would be nothing left to round or to carry."""
    return old[:2] == new[:2] and new[2] <= old[2] and (new[2] > 0 or old[2] < 2)
