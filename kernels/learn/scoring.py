"""When an answer counts as right. The rule is strict: just what was asked, to the precision of the label."""

import math
from collections.abc import Sequence
from decimal import Decimal

from ..algebra.expressions import Expression
from ..algebra.numeric import evaluate
from ..algebra.parser import parse_expression
from ..errors import InputError
from ..io.labelled import Problem
from ..solver.pool import Candidate
from ..solver.result import Result

Value = tuple[float | None, str | None]  # with its unit

MOST_UNKNOWNS = 6
MOST_SOLUTIONS = 4
PI_AS_3_14 = 6e-4


def is_right(problem: Problem, result: Result) -> bool:
    if problem.formulas:
        return len(result.answers) == 1 and _same_formula(problem, result.answers[0].exact or "")
    if not problem.answers:
        return result.status in ("unsure", "unsolved")
    solutions = [[(one.value, one.unit) for one in answers] for answers in (result.answers, *result.other_solutions)]
    return _fits(problem, solutions, [(unknown.value, unknown.unit) for unknown in result.unknowns])


def would_be_right(problem: Problem, candidate: Candidate, places: int | None) -> bool:
    """The same without the cost of an exact solution."""
    setup, outcome = candidate.setup, candidate.outcome
    solutions: list[list[Value]] = [
        [
            (value if value is None else round(value + 1e-11, 9 if places is None else places), asked.unit)
            for value, asked in zip(answers, setup.asked, strict=False)
        ]
        for answers in (outcome.answers, *outcome.others)
    ]
    unknowns = zip(outcome.unknowns, setup.unknowns, strict=False)
    return bool(problem.answers) and _fits(problem, solutions, [(round(value, 9), one.unit) for value, one in unknowns])


def _fits(problem: Problem, solutions: Sequence[Sequence[Value]], unknowns: Sequence[Value]) -> bool:
    wanted = len(problem.answers)
    if problem.labels == "all unknowns":
        return any(
            len(found) <= MOST_UNKNOWNS and _paired(found, problem) == wanted for found in (solutions[0], unknowns)
        )
    if problem.labels == "with helpers":
        return 0 < len(solutions[0]) == _paired(solutions[0], problem)
    return any(len(found) == wanted == _paired(found, problem) for found in solutions[:MOST_SOLUTIONS])


def _paired(found: Sequence[Value], problem: Problem) -> int:
    """How many of the label's numbers get a value of their own. 25% also matches 0.25."""
    left = [(value, value / 100 if unit == "%" else value) for value, unit in found if value is not None]
    before = len(left)
    for wanted in problem.answers:
        match = next((pair for pair in left if any(_close(value, wanted, problem.tolerance) for value in pair)), None)
        if match:
            left.remove(match)
    return before - len(left)


def _close(value: float, wanted: float, tolerance: float) -> bool:
    if not tolerance and float(value).is_integer() and float(wanted).is_integer():
        return value == wanted
    _, digits, exponent = Decimal(str(wanted)).normalize().as_tuple()
    last_place = 0.5001 * 10.0 ** int(exponent) if int(exponent) < 0 and len(digits) > 1 else 1e-9
    return abs(value - wanted) <= max((tolerance or PI_AS_3_14) * abs(wanted), last_place)


def _same_formula(problem: Problem, found: str) -> bool:
    def value_of(text: str) -> float:
        try:
            expression: Expression = parse_expression(text, list(problem.letters))
        except InputError:
            return math.nan
        return evaluate(expression, list(problem.letters.values()))

    return any(math.isclose(value_of(found), value_of(formula)) for formula in problem.formulas)
