"""Expressions as text: for programs (1.5*x + 4*y) and for people (1.50x + 4y)."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction

from .expressions import Equation, Expression, Letter, Number, Operation, Unknown

_SUM, _PRODUCT, _SIGNED, _POWER, _ATOM = range(5)
_Printed = tuple[str, int]  # the text, and how tightly it holds together
_MAX_PLACES = 24
_STANDARD_NAMES = {"ceil": "ceiling", "mod": "Mod"}  # as SymPy spells them


def show(expression: Expression, names: Sequence[str]) -> str:
    """The form for programs. Every product has its sign, and every number is exact."""
    return _Printer(names).print(expression)[0]


def show_equation(equation: Equation, names: Sequence[str]) -> str:
    return f"{show(equation.left, names)} = {show(equation.right, names)}"


def show_spaced(expression: Expression, names: Sequence[str], written: Mapping[Number, str]) -> str:
    """The form for setups, which both read: every product has its sign, and room round it."""
    return _Spaced(names, written).print(expression)[0].replace("*", " * ")


def teach(expression: Expression, names: Sequence[str], written: Mapping[Number, str] | None = None) -> str:
    """The form for people. `written` gives the spelling of some numbers: 0.10 for a dime, 1/2 for a half."""
    return _Teacher(names, written or {}).print(expression)[0]


def teach_equation(equation: Equation, names: Sequence[str], written: Mapping[Number, str] | None = None) -> str:
    return f"{teach(equation.left, names, written)} = {teach(equation.right, names, written)}"


def state(equation: Equation, names: Sequence[str]) -> str:
    """A formula whose names are words: area = π × radius²."""
    text = teach_equation(equation, names).replace(" - ", " − ")
    return re.sub(rf"\b({'|'.join(map(re.escape, names))})\(", r"\1 × (", text)


def show_number(value: Fraction) -> str:
    """A decimal if a short one is exact, and otherwise a fraction."""
    top, bottom = value.as_integer_ratio()
    if bottom == 1:
        return str(top)
    if 10_000 % bottom == 0:
        return show_decimal(value, 4).rstrip("0")
    fraction = f"{top}/{bottom}"
    decimal = fraction if 10**_MAX_PLACES % bottom else show_decimal(value, _MAX_PLACES).rstrip("0")
    return decimal if len(decimal) <= len(fraction) + 1 else fraction


def show_mixed(value: Fraction) -> str:
    """4 5/12 for 53/12."""
    whole, part = divmod(abs(value), 1)
    return f"{'-' * (value < 0)}{whole} {part}" if whole and part else str(value)


def show_decimal(value: Fraction, places: int) -> str:
    """With just so many places. A half goes away from zero, as it does at school."""
    top, bottom = value.as_integer_ratio()
    scaled = (2 * abs(top) * 10**places + bottom) // (2 * bottom)
    digits = str(scaled).rjust(places + 1, "0")
    sign = "-" if top < 0 and scaled else ""
    return f"{sign}{digits[:-places]}.{digits[-places:]}" if places else sign + digits


def _held(printed: _Printed, level: int) -> str:
    return printed[0] if printed[1] >= level else f"({printed[0]})"


def _following(printed: _Printed, level: int) -> str:
    """After an operator, a minus sign needs brackets too."""
    return f"({printed[0]})" if printed[1] < level or printed[0][0] == "-" else printed[0]


def _call(name: str, arguments: list[_Printed]) -> str:
    return f"{name}({', '.join(text for text, _ in arguments)})"


class _Printer:
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names

    def print(self, expression: Expression) -> _Printed:
        if isinstance(expression, Unknown):
            return self.names[expression.slot], _ATOM
        if isinstance(expression, Number):
            text = self.number(expression)
            return text, _PRODUCT if "/" in text else _SIGNED if text[0] == "-" else _ATOM
        if isinstance(expression, Letter):
            return self.letter(expression.name), _ATOM
        operator, operands = expression
        if len(operands) > 2:
            operands = (Operation(operator, operands[:-1]), operands[-1])
        parts = [self.print(operand) for operand in operands]
        if operator == "neg":
            return "-" + _following(parts[0], _PRODUCT), min(max(parts[0][1], _PRODUCT), _SIGNED)
        if operator.isalpha():
            return self.function(operator, parts), _ATOM
        if len(parts) == 1:
            return parts[0]
        left, right = parts
        if operator in "+-":
            return f"{left[0]} {operator} {_following(right, _SUM if operator == '+' else _PRODUCT)}", _SUM
        if operator == "*":
            return self.product(left, right), _PRODUCT
        if operator == "/":
            return self.quotient(left, right), _PRODUCT
        return self.power(left, right), _POWER

    def number(self, number: Number) -> str:
        return show_number(number.value)

    def letter(self, name: str) -> str:
        return name

    def function(self, name: str, arguments: list[_Printed]) -> str:
        return _call(_STANDARD_NAMES.get(name, name), arguments)

    def product(self, left: _Printed, right: _Printed) -> str:
        return f"{_held(left, _PRODUCT)}*{_following(right, _SIGNED if '/' in right[0] else _PRODUCT)}"

    def quotient(self, left: _Printed, right: _Printed) -> str:
        return f"{_held(left, _SIGNED if '/' in left[0] else _PRODUCT)}/{_following(right, _SIGNED)}"

    def power(self, base: _Printed, exponent: _Printed) -> str:
        return f"{_held(base, _ATOM)}^{_held(exponent, _ATOM)}"


class _Spaced(_Printer):
    def __init__(self, names: Sequence[str], written: Mapping[Number, str]) -> None:
        super().__init__(names)
        self.written = written

    def number(self, number: Number) -> str:
        return (self.written and self.written.get(number)) or show_number(number.value)

    def function(self, name: str, arguments: list[_Printed]) -> str:
        return _call(name, arguments)


class _Teacher(_Spaced):
    def letter(self, name: str) -> str:
        return "π" if name == "pi" else name

    def function(self, name: str, arguments: list[_Printed]) -> str:
        if name == "abs":
            return f"|{arguments[0][0]}|"
        if name == "sqrt":
            return "√" + _held(arguments[0], _ATOM)
        return _call("ln" if name == "log" else name, arguments)

    def product(self, left: _Printed, right: _Printed) -> str:
        if _is_numeral(right[0]) and left[0].isalpha() and left[0] != "π":  # x × 3 is written 3x
            left, right = right, left
        first = _held(left, _SIGNED if "/" in left[0] else _PRODUCT)
        second = _following(right, _SIGNED if "/" in right[0] else _PRODUCT)
        if second[0] == "(":
            return first + second if any(map(str.isalpha, second)) else f"{first} × {second}"
        one_letter = second[0].isalpha() and not second[1:2].isalpha() and second[0] != first[-1]
        long_name = first[-2:].isalpha() and any(len(name) > 1 for name in self.names)
        rooted = "√" in first.rpartition(" ")[2]
        return (
            first + second if (one_letter or second[0] == "√") and not (long_name or rooted) else f"{first} × {second}"
        )

    def power(self, base: _Printed, exponent: _Printed) -> str:
        raised = {"2": "²", "3": "³"}.get(exponent[0])
        if base[0][0] == "√":
            base = base[0], _POWER
        return _held(base, _ATOM) + raised if raised else super().power(base, exponent)


def _is_numeral(text: str) -> bool:
    return text.replace(".", "").replace("/", "").isdigit()
