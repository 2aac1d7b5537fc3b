"""Slotted equations as a program of single operations, where they can be worked without algebra."""

from collections.abc import Sequence

import numpy as np

from ..algebra.expressions import Equation, Expression, Number, Operation, Unknown, apply, leaves
from ..jit.steps import MOST_STEPS
from ..jit.tape import Ints
from ..sources.operands import Operand
from ..sources.steps import OPERATORS

_UNDONE_BY = {"+": "-", "-": "+", "*": "/", "/": "*"}


def step_program(equations: Sequence[Equation], operands: Sequence[Operand]) -> Ints | None:
    """Rows of (operator, left, right), where len(operands) + k is the result of row k."""
    if len(equations) != 1:
        return None
    expression = _isolate(equations[0].left, equations[0].right)
    rows: dict[tuple[int, int, int], int] = {}
    last_with = {operand.value: index for index, operand in enumerate(operands)}

    def item(part: Expression | None) -> int:
        if isinstance(part, Number):
            return part.quantity if part.quantity >= 0 else last_with[part.value]
        if not isinstance(part, Operation) or part.operator not in OPERATORS:
            raise KeyError(part)
        first, second = part.operands
        if isinstance(second, Number) and second.value == 1 and second.quantity < 0 and part.operator in "*/":
            return item(first)
        if isinstance(first, Number) and first.value == 1 and first.quantity < 0 and part.operator == "*":
            return item(second)
        left, right = item(first), item(second)
        if left == right and left < len(operands):
            twins = (i for i, other in enumerate(operands) if other.value == operands[left].value and i != left)
            right = next(twins, left)
        if left == right:
            if part.operator != "+":
                raise KeyError(part)
            return rows.setdefault((OPERATORS.index("*"), left, len(operands) - 1), len(operands) + len(rows))
        return rows.setdefault((OPERATORS.index(part.operator), left, right), len(operands) + len(rows))

    try:
        item(expression)
    except KeyError:  # a constant that the text does not imply, or an operation that steps do not have
        return None
    return np.array(list(rows), np.int32) if 0 < len(rows) <= MOST_STEPS else None


def _unknowns_in(part: Expression) -> int:
    return sum(isinstance(leaf, Unknown) for leaf in leaves(part))


def _isolate(left: Expression, right: Expression) -> Expression | None:
    """What the unknown equals, if it appears only once."""
    if _unknowns_in(left) + _unknowns_in(right) != 1:
        return None
    if _unknowns_in(right):
        left, right = right, left
    while isinstance(left, Operation):
        if left.operator not in _UNDONE_BY:
            return None
        operator, (first, second) = left
        if _unknowns_in(first):
            left, right = first, apply(_UNDONE_BY[operator], right, second)
        elif operator in "+*":
            left, right = second, apply(_UNDONE_BY[operator], right, first)
        else:
            left, right = second, apply(operator, first, right)
    return right
