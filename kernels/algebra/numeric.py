"""Solving and evaluating in floats."""

import math
from collections.abc import Sequence

import numpy as np

from ..jit.postfix import FLOOR, PI, function_value, trial_value
from ..jit.solve import CONTRADICTION, solve_program
from .expressions import Equation, Expression, Number, Operation, Unknown
from .program import OPCODES, compile_equations, float_of, letter_code

Root = tuple[float, ...]
MAX_ROOTS = 8


def solve_numeric(equations: Sequence[Equation], n_unknowns: int) -> list[Root]:
    """The real roots, with NaN for an unknown left free. A Letter other than pi takes a fixed trial value."""
    return solve_compiled(*compile_equations(equations)[:2], n_unknowns)[0]


def solve_compiled(code: np.ndarray, values: np.ndarray, n_unknowns: int) -> tuple[list[Root], bool]:
    """The roots, and whether it is a clash between linear equations that leaves none."""
    if n_unknowns == 0:
        return ([()] if solve_compiled(code, values, 1)[0] else []), True
    roots = np.zeros((MAX_ROOTS, n_unknowns))
    count = solve_program(code, values, n_unknowns, roots)
    if count == 0:
        return [], bool(roots[0, 0] == CONTRADICTION)
    return list(map(tuple, roots[:count].tolist())), False


def evaluate(expression: Expression, root: Sequence[float]) -> float:
    """NaN where the expression is undefined or holds a free unknown."""
    if isinstance(expression, Unknown):
        return root[expression.slot] if expression.slot < len(root) else math.nan
    if isinstance(expression, Number):
        return float_of(expression)
    if not isinstance(expression, Operation):
        code = letter_code(expression.name)
        return math.pi if code == PI else trial_value(code)
    operator, operands = expression
    value = evaluate(operands[0], root)
    if OPCODES[operator] >= FLOOR:
        return -value if operator == "neg" else function_value(OPCODES[operator], float(value), 0.0)[0]
    for operand in operands[1:]:
        value = _combine(operator, value, evaluate(operand, root))
    return value


def _combine(operator: str, a: float, b: float) -> float:
    if operator == "*":
        return a * b
    if operator == "/":
        return a / b if b else math.nan
    if operator in "+-":
        total = a + b if operator == "+" else a - b
        return 0.0 if abs(total) < 1e-13 * abs(a) else total
    return function_value(OPCODES[operator], float(a), float(b))[0]
