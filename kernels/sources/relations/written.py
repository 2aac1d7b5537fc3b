"""Finds the equations that a story writes out, and what it says of their letters."""

import re
from fractions import Fraction
from typing import NamedTuple

from ...algebra.expressions import Equation, Expression, Number, Operation
from ...algebra.parser import parse_equations
from ...errors import InputError
from ...text.reading import Reading, Token
from .grammar import word_classes

MOST_EQUATIONS = 4
CONTENT = ("NOUN", "NAME", "VERB", "ADJ")
_ADJACENT = re.compile(r"(?<=\b[a-z]) (?=[a-z(])")
_BREAKS = ("and", "between", "where", "when", "if", "find", ".", "?", ";", ":")


class Written(NamedTuple):
    equations: list[Equation]
    letters: list[str]  # the names of the unknowns
    inside: set[int]  # the tokens of the equations
    calls: dict[str, str]  # for "h(t) = ...", the argument t of h


def find_equations(reading: Reading) -> Written | None:
    tokens, texts, spans = reading.tokens, [], []
    inside: set[int] = set()
    calls: dict[str, str] = {}
    for first, stop in _runs(tokens):
        words = [token.word for token in tokens[first:stop]]
        if "=" not in words[1:-1] or not any(token.tag == "LETTER" for token in tokens[first:stop]):
            continue
        spelled = [_spell(reading, token) for token in tokens[first:stop]]
        if words[1:5:2] == ["(", ")"] and words[4:5] == ["="] and tokens[first].tag == "LETTER":
            if tokens[first + 2].tag != "LETTER":
                continue  # f(2) = 7 is a given
            calls[words[0]] = words[2]
            del spelled[1:4]
        texts.append(_ADJACENT.sub("*", " ".join(_grouped_exponents(spelled))))
        spans.append(reading.span(first, stop))
        inside.update(range(first, stop))
    if not 0 < len(texts) <= MOST_EQUATIONS:
        return None
    try:
        equations, letters = parse_equations(texts)
    except InputError:
        return None
    if len(equations) != len(texts):
        return None
    indices = [tokens[k].quantity for k in sorted(inside) if tokens[k].quantity >= 0]
    linked = [
        Equation(_linked(reading, equation.left, indices), _linked(reading, equation.right, indices), span)
        for equation, span in zip(equations, spans, strict=True)
    ]
    return Written(linked, letters, inside, calls)


def _runs(tokens: list[Token]) -> list[tuple[int, int]]:
    """The stretches that hold nothing but numbers, letters, signs and names of functions."""
    functions, runs, first = word_classes()["function"], [], 0
    for k, token in enumerate(tokens):
        before = tokens[k - 1] if k > first else None
        # The "rt" of "d = rt" and the "bh" of "1/2bh" are products.
        product = before and token.tag in CONTENT and len(token.word) < 4 and token.word.isalpha()
        if before and product and (before.word == "=" or (before.tag != "LETTER" and before.end == token.start)):
            continue
        if token.tag not in ("NUM", "LETTER", "SYM") and token.word not in functions:
            runs.append((first, k))
            first = k + 1
    return [_balanced(tokens, first, stop) for first, stop in (*runs, (first, len(tokens))) if stop - first > 2]


def _balanced(tokens: list[Token], first: int, stop: int) -> tuple[int, int]:
    """Without a bracket that belongs to the sentence: "(use d = 5t)"."""
    depth = sum((token.word == "(") - (token.word == ")") for token in tokens[first:stop])
    if depth < 0 and tokens[stop - 1].word == ")" or tokens[stop - 1].word == "(":
        return first, stop - 1
    return first + (depth > 0 and tokens[first].word == "("), stop


def _spell(reading: Reading, token: Token) -> str:
    if token.quantity >= 0:
        value = reading.quantities[token.quantity].value / (100 if token.kind == "percent" else 1)
        sign = "- " if value < 0 else ""
        return sign + (str(abs(value)) if value.denominator == 1 else f"({abs(value)})")
    return "*".join(token.word) if token.tag in CONTENT and token.word not in word_classes()["function"] else token.word


def _grouped_exponents(spelled: list[str]) -> list[str]:
    """People write e^-0.6t for exp(-0.6t)."""
    for k in range(len(spelled) - 2):
        if spelled[k : k + 2] == ["e", "^"]:
            stop = k + 2 if spelled[k + 2] == "(" else k + 3 + ("".join(spelled[k + 3 : k + 4]).isalpha())
            power = f"({' '.join(spelled[k + 2 : stop])})" if stop > k + 2 else ""
            return [*spelled[:k], "exp" + power, *_grouped_exponents(spelled[stop:])]
    return spelled


def _linked(reading: Reading, expression: Expression, indices: list[int]) -> Expression:
    """With each number marked as the quantity that it is; `indices` are those still to be met."""
    if isinstance(expression, Operation):
        operator, operands = expression
        if operator == "/" and isinstance(operands[0], Number) and isinstance(operands[1], Number) and indices:
            ratio = operands[0].value / (operands[1].value or 1)
            if abs(ratio) == abs(_value(reading, indices[0])) and operands[1].value > 1:
                return Number(ratio, indices.pop(0))
        return Operation(operator, tuple([_linked(reading, operand, indices) for operand in operands]))
    if isinstance(expression, Number) and indices and abs(expression.value) == abs(_value(reading, indices[0])):
        return Number(expression.value, indices.pop(0))
    return expression


def _value(reading: Reading, index: int) -> Fraction:
    quantity = reading.quantities[index]
    return quantity.value / (100 if reading.tokens[quantity.token].kind == "percent" else 1)


def describe(reading: Reading, written: Written, letter: str) -> range:
    """The tokens that say what a letter is: "the cost in dollars, C", "t is the time", "after t seconds"."""
    tokens = reading.tokens
    for k, token in enumerate(tokens):
        if token.word != letter or k in written.inside or token.tag not in ("LETTER", "DET"):
            continue
        after = tokens[k + 1] if k + 1 < len(tokens) else token
        if after.word in word_classes()["defines"] or (after.tag == "NOUN" and token.tag == "LETTER"):
            stop = k + 2
            while stop < len(tokens) and not _ends_phrase(tokens[stop]) and tokens[stop].word != ",":
                stop += 1
            return range(k + 1 + (after.tag != "NOUN"), k + 2 if after.tag == "NOUN" else stop)
        first = stop = k - (k > 0 and tokens[k - 1].word in (",", "("))
        if token.tag == "LETTER" and stop > 0 and tokens[stop - 1].tag in CONTENT and tokens[stop - 1].kind != "ask":
            while first > 0 and not _ends_phrase(tokens[first - 1]) and first - 1 not in written.inside:
                first -= 1
            return range(first, stop)
    return range(0)


def _ends_phrase(token: Token) -> bool:
    return token.word in _BREAKS or token.tag == "LETTER"
