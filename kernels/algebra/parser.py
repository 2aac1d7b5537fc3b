"""Equations from text, by recursive descent. docs/equations.md gives the grammar."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce

from ..errors import InputError
from .expressions import Equation, Expression, Letter, Number, Operation, Unknown, apply, constant

MAX_TOKENS = 400  # this also bounds the depth of a tree, which other code walks by recursion
MAX_NESTING = 40
MAX_DIGITS = 60
MAX_EXPONENT = 100_000
MAX_FACTORIAL = 100

UNARY = frozenset({"abs", "sqrt", "floor", "ceil", "exp", "log", "sin", "cos", "tan", "asin", "acos", "atan"})
BINARY = frozenset({"mod", "gcd", "lcm", "min", "max"})
_ALIASES = {"ln": "log", "ceiling": "ceil", "arcsin": "asin", "arccos": "acos", "arctan": "atan", "cm": "comb"}
_FUNCTIONS = UNARY | BINARY | {"round", "comb", "perm"}
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_SIGNS = str.maketrans({"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "²": "^2", "³": "^3", "π": " pi ", "°": ""})
_NUMBER = r"[0-9]+\.?[0-9]*|\.[0-9]+"
_TOKEN = re.compile(rf"{_NUMBER}|(?:sin|cos|tan|sqrt)(?=[0-9])|[A-Za-z_][A-Za-z_0-9]*|\*\*|//|\S")
_THOUSANDS = re.compile(r"(?<![\w.,])[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])")
_CALL = re.compile(r"(?:mod|gcd|lcm|min|max|round|comb|perm)\s*\(")
_INEQUALITY = re.compile(r"[<>≤≥≠]|\s!=")


def parse_equations(texts: Sequence[str]) -> tuple[list[Equation], list[str]]:
    """The equations, and the names of Unknown(0), Unknown(1) and so on. A chain a = b = c gives a = b and b = c."""
    names: list[str] = []
    equations = []
    for text in texts:
        sides = _Parser(text, names).sides()
        if len(texts) == len(sides) == 1 and not names:  # a bare sum, as some corpora label arithmetic
            return [Equation(Unknown(0), sides[0])], ["x"]
        if len(sides) < 2:
            raise InputError(f"The equation {_quoted(text)} has no equals sign.", "bad_equation")
        equations += [Equation(left, right) for left, right in zip(sides, sides[1:], strict=False)]
    return equations, names


def parse_expression(text: str, names: list[str]) -> Expression:
    """A name is Unknown(its place in `names`); new ones are appended, unless the text is refused."""
    extended = list(names)
    sides = _Parser(text, extended).sides()
    if len(sides) > 1:
        raise InputError(f"The expression {_quoted(text)} has an equals sign.", "bad_equation")
    names[:] = extended
    return sides[0]


def is_reserved(name: str) -> bool:
    """Whether this cannot stand for an unknown."""
    return name == "pi" or _function_named(name) is not None or _TOKEN.findall(name) != [name]


def _quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else text[:57] + "...")


def _function_named(token: str) -> str | None:
    name = token.lstrip("_").lower()
    name = _ALIASES.get(name, name)
    return name if name in _FUNCTIONS and token != "cm" else None


def _is_number(token: str) -> bool:
    return token.isascii() and token.replace(".", "").isdigit()


def _is_name(token: str) -> bool:
    return token.isascii() and token.isidentifier()


class _Parser:
    def __init__(self, text: str, names: list[str]) -> None:
        self.text, self.names = text, names
        if _INEQUALITY.search(text):
            raise InputError(f"{_quoted(text)} is an inequality, and only equations can be solved.", "inequality")
        plain = text.translate(_SIGNS)
        if "," in plain and not _CALL.search(plain):
            plain = _THOUSANDS.sub(lambda match: match[0].replace(",", ""), plain)
        self.tokens: list[str] = [*_TOKEN.findall(plain), "", ""]
        self.at = self.nesting = self.open_bars = 0
        if len(self.tokens) > MAX_TOKENS:
            raise self.too_large(f"has more than {MAX_TOKENS} numbers, names and signs")

    def bad(self, fault: str) -> InputError:
        return InputError(f"The equation {_quoted(self.text)} {fault}.", "bad_equation")

    def too_large(self, fault: str) -> InputError:
        return InputError(f"The equation {_quoted(self.text)} {fault}.", "equation_too_large")

    def unexpected(self) -> InputError:
        token = self.tokens[self.at]
        return self.bad(f"has an unexpected {_quoted(token)}" if token else "ends too soon")

    def take(self, *tokens: str) -> str:
        """The next token if it is one of these, and otherwise ""."""
        token = self.tokens[self.at]
        if token not in tokens:
            return ""
        self.at += 1
        return token

    def expect(self, token: str) -> None:
        if not self.take(token):
            raise self.unexpected()

    def starts_operand(self, token: str) -> bool:
        return token in _CLOSERS or token == "√" or _is_name(token) or (token == "|" and not self.open_bars)

    def sides(self) -> list[Expression]:
        sides = [self.sum()]
        while self.take("="):
            sides.append(self.sum())
        if self.tokens[self.at]:
            raise self.unexpected()
        return sides

    def sum(self) -> Expression:
        total = self.product()
        while sign := self.take("+", "-"):
            total = apply(sign, total, self.product())
        return total

    def product(self) -> Expression:
        """A product with no sign binds as one with a sign does: 9/100x is (9/100)*x."""
        product = self.signed()
        while True:
            token = self.tokens[self.at]
            if sign := self.take("*", "/", "%"):
                product = apply("mod" if sign == "%" else sign, product, self.signed())
            elif self.take("//"):
                product = apply("floor", apply("/", product, self.signed()))
            elif self.starts_operand(token) or (_is_number(token) and self.tokens[self.at - 1] == ")"):
                if (
                    _is_name(token)
                    and _is_name(self.tokens[self.at - 1])
                    and "pi" not in (token, self.tokens[self.at - 1])
                ):
                    raise self.unexpected()
                product = apply("*", product, self.signed())
            else:
                return product

    def signed(self) -> Expression:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            raise self.too_large(f"is nested more than {MAX_NESTING} deep")
        sign = self.take("+", "-")
        operand = self.signed() if sign else self.power()
        self.nesting -= 1
        if sign != "-":
            return operand
        return Number(-operand.value) if isinstance(operand, Number) else apply("neg", operand)

    def power(self) -> Expression:
        base = self.suffixed()
        if not self.take("^", "**"):
            return base
        exponent = self.signed()
        if _size(exponent) > MAX_EXPONENT:
            raise self.too_large(f"has an exponent above {MAX_EXPONENT}")
        return apply("^", base, exponent)

    def suffixed(self) -> Expression:
        """A % between two operands is a remainder, unless it clings to a number and the other is no number: 5%x."""
        operand = self.atom()
        if self.take("!"):
            return constant(math.factorial(self.small_whole(operand)))
        following = self.tokens[self.at + 1]
        remainder = _is_number(following) or (self.starts_operand(following) and not isinstance(operand, Number))
        if remainder or not self.take("%"):
            return operand
        return Number(operand.value / 100) if isinstance(operand, Number) else apply("/", operand, constant(100))

    def atom(self) -> Expression:
        token = self.tokens[self.at]
        if not (_is_number(token) or _is_name(token) or token in _CLOSERS or token in ("√", "|")):
            raise self.unexpected()
        self.at += 1
        if _is_number(token):
            if len(token) > MAX_DIGITS:
                raise self.too_large(f"has a number of more than {MAX_DIGITS} digits")
            return Number(Fraction(token))
        if token in _CLOSERS:
            inner = self.sum()
            self.expect(_CLOSERS[token])
            return inner
        if token == "|":
            self.open_bars += 1
            inner = self.sum()
            self.open_bars -= 1
            self.expect("|")
            return apply("abs", inner)
        return self.named(token)

    def named(self, token: str) -> Expression:
        function = "sqrt" if token == "√" else _function_named(token)
        if function and self.take("("):
            return self.call(function)
        if function in UNARY and (token == "√" or _is_number(self.tokens[self.at])):
            return apply(str(function), self.signed())
        if token == "pi":
            return Letter("pi")
        if self.tokens[self.at] == "(" and token.startswith(("_", "is_")):
            raise self.bad(f"has a function that is not known, {_quoted(token)}")
        if token not in self.names:
            self.names.append(token)
        return Unknown(self.names.index(token))

    def call(self, function: str) -> Expression:
        arguments = [self.sum()]
        while self.take(",") or _is_number(self.tokens[self.at]):  # one corpus writes _lcm(13 50)
            arguments.append(self.sum())
        self.expect(")")
        if function in UNARY and len(arguments) == 1:
            return apply(function, arguments[0])
        if function in BINARY and len(arguments) >= 2:
            return reduce(lambda a, b: apply(function, a, b), arguments)
        if function in ("comb", "perm") and len(arguments) == 2:
            count = math.comb if function == "comb" else math.perm
            return constant(count(*map(self.small_whole, arguments)))
        if function == "round" and len(arguments) <= 2:
            scale = constant(10 ** self.small_whole(arguments[1]) if arguments[1:] else 1)
            scaled = apply("+", apply("*", arguments[0], scale), constant(Fraction(1, 2)))
            return apply("/", apply("floor", scaled), scale)
        raise self.bad(f"gives {function} the wrong number of arguments")

    def small_whole(self, operand: Expression) -> int:
        if not isinstance(operand, Number) or operand.value.denominator != 1 or operand.value < 0:
            raise self.bad("counts arrangements or places with something other than a whole number")
        if operand.value > MAX_FACTORIAL:
            raise self.too_large(f"counts arrangements or places above {MAX_FACTORIAL}")
        return int(operand.value)


def _size(exponent: Expression) -> float:
    """How large a number, or a tower of powers of numbers, is."""
    if isinstance(exponent, Number):
        return float(abs(exponent.value))
    if isinstance(exponent, Operation) and exponent.operator == "^":
        base, power = map(_size, exponent.operands)
        return math.exp(min(power * math.log(base), 100)) if base > 1 else 1
    return 1
