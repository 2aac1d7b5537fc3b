"""Takes out of an equation what its defaults left behind: "+ 0", "* 1" and the like."""

from .expressions import Expression, Number, Operation, constant

_ZERO, _ONE, _HUNDRED = constant(0), constant(1), constant(100)


def tidied(expression: Expression) -> Expression:
    """Numbers of the text differ from constants by their quantity, so they all stay."""
    if not isinstance(expression, Operation):
        return expression
    operator, operands = expression.operator, tuple(map(tidied, expression.operands))
    if len(operands) != 2:
        return Operation(operator, operands)
    a, b = operands
    if _is(b, _ZERO if operator in "+-" else _ONE) and operator in "+-*/^":
        return a
    if (operator == "+" and _is(a, _ZERO)) or (operator == "*" and _is(a, _ONE)):
        return b
    if operator in "*/" and _is(a, _ZERO):
        return a
    # Successive percents arrive as one: 100*(1 - f) stands in 1 - rate/100, and 100*(f - 1) in 1 + rate/100.
    if operator == "/" and _is(b, _HUNDRED) and (inner := _parts(a, "*")) and _is(inner[0], _HUNDRED):
        return inner[1]
    if _is(a, _ONE) and (inner := _parts(b, "-")):
        if operator == "-" and _is(inner[0], _ONE):
            return inner[1]
        if operator == "+" and _is(inner[1], _ONE):
            return inner[0]
    return Operation(operator, operands)


def _is(expression: Expression, number: Number) -> bool:
    return isinstance(expression, Number) and expression.quantity < 0 and expression.value == number.value


def _parts(expression: Expression, operator: str) -> tuple[Expression, ...]:
    return expression.operands if isinstance(expression, Operation) and expression.operator == operator else ()
