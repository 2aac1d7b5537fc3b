"""Equations as postfix programs, for the kernels."""

import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..jit import postfix
from .expressions import Equation, Expression, Letter, Number, Operation, Unknown

OPCODES = {
    "+": postfix.ADD, "-": postfix.SUBTRACT, "*": postfix.MULTIPLY, "/": postfix.DIVIDE, "^": postfix.POWER,
    "min": postfix.MIN, "max": postfix.MAX, "mod": postfix.MOD, "gcd": postfix.GCD, "lcm": postfix.LCM,
    "floor": postfix.FLOOR, "ceil": postfix.CEIL, "neg": postfix.NEG, "abs": postfix.ABS, "sqrt": postfix.SQRT,
    "exp": postfix.EXP, "log": postfix.LOG, "asin": postfix.ASIN, "acos": postfix.ACOS, "atan": postfix.ATAN,
    "sin": postfix.SIN, "cos": postfix.COS, "tan": postfix.TAN,
}  # fmt: skip


def compile_equations(equations: Sequence[Equation]) -> tuple[NDArray[np.int32], NDArray[np.float64], list[Number]]:
    """The code, the values and the Numbers. values[k] is the k-th Number from the left, so a caller may swap it."""
    code: list[int] = []
    numbers: list[Number] = []
    for equation in equations:
        _emit(equation.left, code, numbers)
        _emit(equation.right, code, numbers)
        code.append(postfix.EQUALS)
    return np.array(code, np.int32), np.array([float_of(number) for number in numbers], np.float64), numbers


def equations_of(code: Sequence[int], numbers: Sequence[Number]) -> list[Equation]:
    """The inverse of compile_equations, for code with no letter but pi."""
    operators = {opcode: operator for operator, opcode in OPCODES.items()}
    waiting = iter(numbers)
    stack: list[Expression] = []
    equations = []
    for op in code:
        if op < postfix.EQUALS:
            stack.append(Unknown(-1 - op) if op < 0 else Letter("pi") if op == postfix.PI else next(waiting))
        elif op == postfix.EQUALS:
            equations.append(Equation(stack.pop(-2), stack.pop()))
        else:
            arity = 1 if op >= postfix.FLOOR else 2
            stack[-arity:] = [Operation(operators[op], tuple(stack[-arity:]))]
    return equations


def float_of(number: Number) -> float:
    """NaN for a number too large for a float."""
    top, bottom = number.value.as_integer_ratio()
    try:
        return top / bottom
    except OverflowError:
        return float("nan")


def letter_code(name: str) -> int:
    return postfix.PI if name == "pi" else postfix.LETTER + zlib.crc32(name.encode()) % 1_000_003


def _emit(expression: Expression, code: list[int], numbers: list[Number]) -> None:
    if isinstance(expression, Operation):
        opcode = OPCODES[expression.operator]
        operands = expression.operands
        _emit(operands[0], code, numbers)
        if opcode >= postfix.FLOOR:
            code.append(opcode)
            return
        for operand in operands[1:]:
            _emit(operand, code, numbers)
            code.append(opcode)
    elif isinstance(expression, Number):
        code.append(postfix.NUMBER)
        numbers.append(expression)
    elif isinstance(expression, Unknown):
        code.append(-1 - expression.slot)
    else:
        code.append(letter_code(expression.name))
