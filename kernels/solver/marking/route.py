"""The quantities of a solved problem, against which a student's setup is judged whatever its route."""

import contextlib
import math
from collections.abc import Iterator
from itertools import combinations

from ...algebra.expressions import Expression, Operation, signed_terms
from ...algebra.numeric import evaluate
from ...algebra.parser import parse_equations
from ...errors import InputError
from ...text.reading import Reading
from ..result import Answer, Result, UnknownValue
from .slips import DRIFT, is_near, scales_of

MOST_COMBINED = 6  # terms or factors whose every selection is a quantity too


class Route:
    def __init__(self, problem: Reading, result: Result) -> None:
        """The result must have its explanation."""
        self.scales = scales_of(problem)
        self.stated = [
            float(one.value) / (100 if one.unit and one.unit.name == "%" else 1) for one in problem.quantities
        ]
        self.records = [*result.answers, *(answer for other in result.other_solutions for answer in other)]
        self.answers = [answer.value for answer in self.records if answer.value is not None]
        self.asked = " and ".join(answer.label for answer in result.answers)
        lines = result.explanation.solution if result.explanation else []
        self.names = {one.value: one.label for one in result.unknowns if one.value is not None and len(one.label) > 1}
        self.names |= {one.value: one.label for one in lines if one.value is not None and one.label[:1].isalpha()}
        self.unknowns = [*self.answers, *(one.value for one in result.unknowns if one.value is not None)]
        self.steps = [*self.unknowns, *(line.value for line in lines if line.value is not None)]
        self.results = list(self.steps)
        records: list[Answer | UnknownValue] = [*result.unknowns, *result.answers]
        labelled = [(one.label.lower(), one.value) for one in records if one.value is not None]
        self.by_initial = {
            label[0]: {v for other, v in labelled if other[:1] == label[0]} for label, _ in labelled if label
        }
        self.partial: list[float] = []
        with contextlib.suppress(InputError):
            equations, letters = parse_equations(result.equations)
            values = {one.name: math.nan if one.value is None else one.value for one in result.unknowns}
            root = [values.get(letter, math.nan) for letter in letters]
            for part in (part for equation in equations for side in equation[:2] for part in _parts(side)):
                self.steps.append(evaluate(part, root))
                self.partial += _selections(part, root)
        if any(token.word in (":", "ratio") for token in problem.tokens):  # its parts in all, and the size of one
            runs = [sum(self.stated[k : k + size]) for size in (2, 3) for k in range(len(self.stated) - size + 1)]
            self.partial += [*runs, *(one / part for one in self.answers for part in self.stated if part)]

    def _has(self, values: list[float], value: float) -> bool:
        tolerance = 1e-7 if is_near(value * 10, round(value * 10)) else DRIFT / 4
        return any(is_near(abs(known) * scale, abs(value), tolerance) for known in values for scale in self.scales)

    def is_answer(self, value: float) -> bool:
        return math.isfinite(value) and self._has([one for one in self.answers if one * value >= 0], value)

    def is_step(self, value: float) -> bool:
        """Whether it is an unknown, or the value of any part of our equations."""
        return math.isfinite(value) and self._has(self.steps, value)

    def is_own_step(self, value: float) -> bool:
        """The same, in no other unit."""
        return any(is_near(known, value, DRIFT) for known in self.steps)

    def is_result(self, value: float) -> bool:
        """Whether a line of our worked solution comes to it."""
        return math.isfinite(value) and self._has(self.results, value)

    def is_quantity(self, value: float) -> bool:
        """Whether it is a step, or would be with the terms taken in another order."""
        return math.isfinite(value) and self._has([*self.steps, *self.partial], value)

    def name_of(self, value: float) -> str:
        return next((label for known, label in self.names.items() if is_near(known, value, 1e-6)), "")


def _parts(tree: Expression) -> Iterator[Expression]:
    if isinstance(tree, Operation):
        yield tree
        for operand in tree.operands:
            yield from _parts(operand)


def _factors(tree: Expression, power: int = 1) -> Iterator[tuple[int, Expression]]:
    if isinstance(tree, Operation) and tree.operator in ("*", "/"):
        yield from _factors(tree.operands[0], power)
        yield from _factors(tree.operands[1], power if tree.operator == "*" else -power)
    else:
        yield power, tree


def _selections(tree: Expression, root: list[float]) -> Iterator[float]:
    terms = [sign * evaluate(term, root) for sign, term in signed_terms(tree)][:MOST_COMBINED]
    factors = [(evaluate(factor, root) or math.nan) ** power for power, factor in _factors(tree)][:MOST_COMBINED]
    for size in range(2, MOST_COMBINED):
        yield from map(sum, combinations(terms, size))
        yield from map(math.prod, combinations(factors, size))
    for _, factor in _factors(tree):  # 70 × (1 - 0.3) has 70 × 0.3 in it
        share = evaluate(tree, root) / (evaluate(factor, root) or math.nan)
        yield from (share * evaluate(term, root) for _, term in signed_terms(factor))
    if len(factors) == 2:  # 80 × 0.25 has its complement, 0.75
        yield from (1 + sign * factor for factor in factors if 0 < factor < 1 for sign in (1, -1))
