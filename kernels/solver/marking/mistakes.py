"""Which line sets the problem up wrongly, and how: the one that a small mending would put right."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice, product
from typing import NamedTuple

from ...algebra.expressions import (
    Equation,
    Expression,
    Number,
    Operation,
    Unknown,
    apply,
    constant,
    leaves,
    with_numbers,
)
from ...algebra.rationals import nearest_simple
from ...text.reading import Reading
from .equations import holds, letters_of, roots_of
from .route import Route
from .slips import has_hundredths, is_near, spelled, value_of

MOST_MENDINGS = 400
MOST_TRIALS = 20_000
LATENESS = 0.5  # counts against a mending, for each line above it that we cannot place
USUAL = 0.5  # the dearest mending that is believed where the equation could also be right
MISMATCH = "This does not match the problem"
_VERBS = {"+": "adds", "-": "subtracts", "*": "multiplies", "/": "divides"}
_INFINITIVES = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}
_OPPOSITES = ({"+", "-"}, {"*", "/"})


class Calculation(NamedTuple):
    line: int
    tree: Expression
    written: float  # the result that the student gave it


class Premise(NamedTuple):
    """An equation that does not follow from those above it, and so must come from the problem."""

    line: int
    equation: Equation


class Mending(NamedTuple):
    cost: float  # the lower, the likelier a mistake
    mistake: str
    tree: Expression
    amount: float = math.nan  # as a Blame's


class Blame(NamedTuple):
    line: int
    message: str
    is_mended: bool  # the mistake is known, and not only its line
    amount: float = math.nan  # the number that is not the one needed, if that is the mistake


class Examiner:
    def __init__(self, problem: Reading, route: Route, written: Sequence[float]) -> None:
        """`written` are all the numbers in the work."""
        self.route = route
        words = {token.word for token in problem.tokens}
        is_compared = "than" in words and not words.isdisjoint(("less", "fewer"))
        self.reversal = '"less than" is reversed' if is_compared else "the subtraction is the wrong way round"
        is_money = has_hundredths(problem) and not any(unit.name == "%" for unit in problem.units())
        self.hundred = "cents and dollars are mixed" if is_money else "a percent is not in hundredths"
        self.unused = [
            one for one in route.stated if not any(is_near(one * k, own) for own in written for k in (1, 100))
        ]

    def _mendings(self, tree: Expression, others: Sequence[float]) -> Iterator[Mending]:
        yield from self._own_mendings(tree, others)
        for k, operand in enumerate(tree.operands) if isinstance(tree, Operation) else ():
            assert isinstance(tree, Operation)
            for one in self._mendings(operand, others):
                yield one._replace(tree=apply(tree.operator, *tree.operands[:k], one.tree, *tree.operands[k + 1 :]))

    def _own_mendings(self, tree: Expression, others: Sequence[float]) -> Iterator[Mending]:
        if isinstance(tree, Number):
            for scale in self.route.scales - {1.0}:
                mistake = self.hundred if scale in (100.0, 0.01) else "the units do not agree"
                yield Mending(0.5, mistake, Number(tree.value * nearest_simple(scale)))
            for other in (one for one in others if not self.route.is_answer(one)):
                amount = float(tree.value)
                yield Mending(1.0, f"{spelled(amount)} is not the amount that is needed here", _number(other), amount)
        for value, operator in product(self.unused, "+-*/"):
            yield Mending(1.0, f"it leaves out the {spelled(value)}", apply(operator, tree, _number(value)))
        if not isinstance(tree, Operation) or tree.operator not in _VERBS:
            return
        yield Mending(1.4, "the result has to be doubled", apply("*", tree, constant(2)))
        yield Mending(1.4, "the result has to be halved", apply("/", tree, constant(2)))
        operator, (first, second) = tree
        for right in (one for one in _VERBS if one != operator):
            mistake = f"it {_VERBS[operator]} where it should {_INFINITIVES[right]}"
            yield Mending(
                0.0 if {operator, right} in _OPPOSITES else 0.4 + 0.1 * (right == "/"),
                mistake,
                apply(right, first, second),
            )
        if operator in "-/":
            yield Mending(
                0.0,
                self.reversal if operator == "-" else "the division is the wrong way round",
                apply(operator, second, first),
            )
        if operator == "*":
            yield Mending(0.1, "it multiplies where it should divide", apply("/", second, first))
        if operator in "+-" and isinstance(first, Operation) and first.operator == "*":
            grouped = apply("*", first.operands[0], apply(operator, first.operands[1], second))
            yield Mending(0.3, "a bracket is missing", grouped)
        if operator == "*" and isinstance(second, Operation) and second.operator in "+-":
            opened = apply(second.operator, apply("*", first, second.operands[0]), second.operands[1])
            yield Mending(0.3, "the bracket should not be there", opened)
        yield from (Mending(2.2, "it has a step too many", kept) for kept in (first, second))

    def in_calculations(self, calculations: Sequence[Calculation], before: int, is_finished: bool) -> Blame | None:
        """Among the lines up to `before`, given that the last calculation, done rightly, is not the answer."""
        route, found = self.route, []
        for k, own in enumerate(calculations):
            value = _carried_on(calculations[: k + 1], -1, own.tree)
            if own.line > before or (route.is_step(value) and k < len(calculations) - 1):
                continue
            is_placed = route.is_quantity(value)
            others = [] if is_placed else [*route.stated, *(one.written for one in calculations[:k]), *route.results]
            lateness = LATENESS * sum(not route.is_quantity(value_of(one.tree)) for one in calculations[:k])
            for cost, mistake, mended, amount in islice(self._mendings(own.tree, others), MOST_MENDINGS):
                if route.is_answer(_carried_on(calculations, k, mended)):
                    merit = 2 * route.is_quantity(value_of(mended)) - is_placed - route.is_step(value)
                    found.append((cost + lateness - merit, -k if is_placed else k, own.line, mistake, amount))
        if found:
            *_, line, mistake, amount = min(found)
            return Blame(line, f"{MISMATCH}: {mistake}.", True, amount)
        astray = (one.line for one in calculations if one.line <= before and not route.is_quantity(value_of(one.tree)))
        line = next(astray, 0)
        return (
            Blame(line, f"{MISMATCH}: it finds nothing that the answer needs.", False) if line and is_finished else None
        )

    def in_premises(self, premises: Sequence[Premise], names: Sequence[str]) -> Blame | None:
        """None if each letter can stand for a quantity of the problem, so that all of them hold."""
        route, n = self.route, len(names)
        if not premises:
            return None
        if self._first_false(premises, names, [*route.steps, *route.partial]) is None:
            return self._in_lucky(premises, n)
        at = self._first_false(premises, names, route.unknowns) or 0
        for k in (at, *range(len(premises))):
            if mistake := self._mended(premises, k, n):
                return Blame(premises[k].line, f"{MISMATCH}: {mistake}.", True)
        return Blame(premises[at].line, f"{MISMATCH}.", False)

    def _in_lucky(self, premises: Sequence[Premise], n: int) -> Blame | None:
        """A wrong equation's root is often some stray part of the problem, or the answer in other units."""
        roots = roots_of([one.equation for one in premises], n)
        fixed = [value for root in roots for value in root if math.isfinite(value)]
        if not fixed or any(is_near(value, known, 1e-6) for value in fixed for known in self.route.results):
            return None
        for k, premise in enumerate(premises):
            if mistake := self._mended(premises, k, n, USUAL):
                return Blame(premise.line, f"{MISMATCH}: {mistake}.", True)
        return None

    def _first_false(
        self, premises: Sequence[Premise], names: Sequence[str], quantities: Sequence[float]
    ) -> int | None:
        """A letter that is the initial of one of our unknowns is taken to stand for that."""
        n, scales = len(names), self.route.scales
        initials = [self.route.by_initial.get(name.lower(), ()) if name not in "xyn" else () for name in names]
        values = {round(one * scale, 9) for one in quantities if math.isfinite(one) for scale in self.route.scales}
        meanings, free = [[math.nan] * n], set(range(n))
        for k, (_, equation) in enumerate(premises):
            new, free = sorted(letters_of(equation) & free), free - letters_of(equation)
            is_definition = isinstance(equation.left, Unknown) and isinstance(equation.right, Number)
            own = values | {scale * one for one in self.route.stated for scale in self.route.scales if is_definition}
            if len(meanings) * len(own) ** len(new) > MOST_TRIALS:
                return self._first_false_at_root(premises, n, values)
            options = [{one * scale for one in initials[slot] for scale in scales} or own for slot in new]
            options = [own] * len(new) if is_definition else options
            trials = (_with(meaning, new, chosen) for meaning in meanings for chosen in product(*options))
            if not (meanings := [trial for trial in trials if holds(equation, trial)]):
                return k
        return None

    def _first_false_at_root(self, premises: Sequence[Premise], n: int, values: set[float]) -> int | None:
        """With too many letters to try each meaning, only the values that they come to are looked at."""
        roots = roots_of([one.equation for one in premises], n)
        fixed = ([value for value in root if math.isfinite(value)] for root in roots)
        fits = any(not own or any(is_near(value, known, 1e-6) for value in own for known in values) for own in fixed)
        return None if fits else len(premises) - 1

    def _mended(self, premises: Sequence[Premise], k: int, n: int, dearest: float = math.inf) -> str:
        left, right = premises[k].equation[:2]
        others = [one.equation for at, one in enumerate(premises) if at != k]
        trials = [(one.cost, one.mistake, Equation(one.tree, right)) for one in self._mendings(left, [])]
        trials += [(one.cost, one.mistake, Equation(left, one.tree)) for one in self._mendings(right, [])]
        likely = (trial for trial in trials if trial[0] <= dearest)
        for _, mistake, equation in sorted(likely, key=lambda trial: trial[:2])[:MOST_MENDINGS]:
            for root in roots_of([*others, equation], n):
                fixed = [value for value in root if math.isfinite(value)]
                if fixed and all(
                    value > 0 and self.route.is_result(value) or self.route.is_answer(value) for value in fixed
                ):
                    return mistake
        return ""


def _number(value: float) -> Number:
    return constant(nearest_simple(value))


def _with(meaning: list[float], slots: list[int], values: Sequence[float]) -> list[float]:
    chosen = dict(zip(slots, values, strict=True))
    return [chosen.get(slot, value) for slot, value in enumerate(meaning)]


def _carried_on(calculations: Sequence[Calculation], k: int, mended: Expression) -> float:
    """What the last comes to with no slips, and with the k-th mended, where each uses the results above it."""
    results: dict[float, float] = {}

    def linked(number: Number) -> Expression:
        value = results.get(round(float(number.value), 9), math.nan)
        return Number(Fraction(value)) if math.isfinite(value) else number

    value = math.nan
    for at, (_, tree, written) in enumerate(calculations):
        value = results[round(written, 9)] = value_of(with_numbers(mended if at == k else tree, linked))
    return value


def comes_to(calculations: Sequence[Calculation]) -> float:
    """The result of the last, had there been no slips."""
    return _carried_on(calculations, -1, constant(0))


def numbers_in(tree: Expression) -> list[float]:
    return [float(leaf.value) for leaf in leaves(tree) if isinstance(leaf, Number)]
