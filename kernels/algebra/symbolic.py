"""Our trees as SymPy's. Importing this module imports SymPy, so the ordinary path does not."""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import sympy

from .expressions import Expression, Letter, Number, Unknown
from .parser import parse_expression

_DEGREE = sympy.pi / 180
_BINARY: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv, "^": operator.pow,
    "mod": sympy.Mod, "min": sympy.Min, "max": sympy.Max,
    # SymPy's own gcd and lcm would take symbols for polynomials, and say that gcd(a, b) is 1.
    "gcd": sympy.Function("gcd"), "lcm": sympy.Function("lcm"),
}  # fmt: skip
_UNARY: dict[str, Callable[[Any], Any]] = {
    "neg": operator.neg, "abs": sympy.Abs, "sqrt": sympy.sqrt, "floor": sympy.floor, "ceil": sympy.ceiling,
    "exp": sympy.exp, "log": sympy.log,
    "sin": lambda a: sympy.sin(a * _DEGREE), "asin": lambda a: sympy.asin(a) / _DEGREE,
    "cos": lambda a: sympy.cos(a * _DEGREE), "acos": lambda a: sympy.acos(a) / _DEGREE,
    "tan": lambda a: sympy.tan(a * _DEGREE), "atan": lambda a: sympy.atan(a) / _DEGREE,
}  # fmt: skip


def unknown_symbol(slot: int) -> Any:
    return sympy.Symbol(f"u{slot}")


def from_sympy(expression: Any, names: list[str]) -> Expression | None:
    """For one whose symbols are unknowns, with these names. None if it has no value, as after dividing by zero."""
    if expression.has(sympy.zoo, sympy.nan):
        return None
    named = expression.xreplace({unknown_symbol(slot): sympy.Symbol(name) for slot, name in enumerate(names)})
    return parse_expression(sympy.sstr(named, order="grlex"), names)


def to_sympy(expression: Expression, *, quantities_as_symbols: bool = False) -> Any:
    """Unknown(i) is the symbol u<i>, a Letter is a positive symbol, and quantity k may be the symbol n<k>."""
    if isinstance(expression, Number):
        if quantities_as_symbols and expression.quantity >= 0:
            return sympy.Symbol(f"n{expression.quantity}")
        return sympy.Rational(*expression.value.as_integer_ratio())
    if isinstance(expression, Unknown):
        return unknown_symbol(expression.slot)
    if isinstance(expression, Letter):
        return sympy.pi if expression.name == "pi" else sympy.Symbol(expression.name, positive=True)
    operands = [to_sympy(operand, quantities_as_symbols=quantities_as_symbols) for operand in expression.operands]
    if expression.operator in _UNARY:
        return _UNARY[expression.operator](operands[0])
    return reduce(_BINARY[expression.operator], operands)
