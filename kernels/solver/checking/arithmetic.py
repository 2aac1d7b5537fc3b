"""A stretch of an answer that is arithmetic, such as "-(7)", "12 x 3", "5√2" or "half of 36", and its value."""

import math
from fractions import Fraction

from ...algebra.parser import parse_expression
from ...algebra.rationals import rational_value
from ...errors import InputError
from ...text.reading import NONE, Reading
from ...text.units import unit_at

_CONSTANTS = ("π", "pi")
_FUNCTIONS = ("√", "sqrt", "ln", "sin", "cos", "tan", "abs")
_SIGNS = {"-": "-", "+": "+", "minus": "-", "negative": "-"}
_OPERATORS = {"*": "*", "/": "/", "^": "^", "times": "*", "plus": "+", "+": "+", "-": "-", "minus": "-"}
_IN_TWO_WORDS = {"divided by": "/", "multiplied by": "*", "out of": "/"}


def run_at(reading: Reading, first: int) -> int:
    """The stop of the longest whole expression with a number that starts at this token; `first` if there is none."""
    return _spelled(reading, first, len(reading.tokens))[1]


def value_of(reading: Reading, first: int, stop: int) -> Fraction:
    """A percent counts as hundredths."""
    token = reading.tokens[first]
    if stop == first + 1 and token.quantity != NONE:
        return reading.quantities[token.quantity].value / (100 if token.kind == "percent" else 1)
    names: list[str] = []
    try:
        tree = parse_expression(_spelled(reading, first, stop)[0], names)
    except InputError:
        raise InputError("has arithmetic that cannot be read", "bad_row") from None
    if (exact := rational_value(tree)) is not None:
        return exact
    from ...algebra.numeric import evaluate  # loads Numba, which plain numbers never need

    if names or not math.isfinite(value := evaluate(tree, ())):
        raise InputError("has arithmetic that gives no number", "bad_row")
    return Fraction(value)


def is_letter(reading: Reading, at: int) -> bool:
    """Whether this token stands for an unknown. The x of "12 x 3" does not."""
    word = reading.tokens[at].word
    return len(word) == 1 and word.isalpha() and word != "π" and not _is_cross(reading, at)


def _is_cross(reading: Reading, at: int) -> bool:
    tokens = reading.tokens
    if tokens[at].word != "x" or not 0 < at < len(tokens) - 1:
        return False
    follows = tokens[at + 1].quantity != NONE and not tokens[at + 1].word.startswith("-") or tokens[at + 1].word == "π"
    return follows and (tokens[at - 1].quantity != NONE or tokens[at - 1].word in (")", "π"))


def _spelled(reading: Reading, first: int, limit: int) -> tuple[str, int]:
    """The expression in the grammar of equations, and its stop."""
    tokens = reading.tokens
    words = [token.word for token in tokens[:limit]] + ["", ""]
    pieces: list[str] = []
    whole, at, depth, has_number, wants_operand = ("", first), first, 0, False, True
    while at < limit:
        token, word = tokens[at], words[at]
        touches = at > first and tokens[at - 1].end == token.start
        if not wants_operand:
            operator, length = _operator(reading, words, at)
            if operator:
                pieces.append(operator)
                at, wants_operand = at + length, True
                continue
            if word == ")" and depth:
                depth -= 1
            elif word in _CONSTANTS or word in _FUNCTIONS or touches and _is_factor(reading, words, at):
                pieces.append("*")
                wants_operand = True
                continue
            else:
                break
        elif token.quantity != NONE:
            word, has_number, wants_operand = f"({value_of(reading, at, at + 1)})", True, False
        elif word in _CONSTANTS:
            has_number, wants_operand = True, False
        elif is_letter(reading, at) and (word not in "ai" or at > first):
            wants_operand = False
        elif word == "(":
            depth += 1
        elif word in _SIGNS:
            word = _SIGNS[word]
        elif word not in _FUNCTIONS:
            break
        pieces.append(word)
        at += 1
        if has_number and not depth and not wants_operand:
            whole = " ".join(pieces), at
    return whole


def _operator(reading: Reading, words: list[str], at: int) -> tuple[str, int]:
    word, before = words[at], reading.tokens[at - 1]
    if pair := _IN_TWO_WORDS.get(f"{word} {words[at + 1]}"):
        return pair, 2
    token = reading.tokens[at]
    if (
        word == "-"
        and words[at + 1][:1].isdigit()
        and before.end < token.start
        and token.end == reading.tokens[at + 1].start
    ):
        return "", 1  # "3 -4" is two numbers
    if word == "of" and before.quantity != NONE:
        is_share = before.kind == "percent" or reading.quantities[before.quantity].form == "fraction"
        return "*" * is_share, 1
    return "*" if _is_cross(reading, at) else _OPERATORS.get(word, ""), 1


def _is_factor(reading: Reading, words: list[str], at: int) -> bool:
    """The bracket of "2(7)" and the x of "2x", but not the m of "2m"."""
    is_unit = unit_at(words, at) is not None or words[at] in "cf" and words[at + 1] == ""
    return words[at] == "(" or (is_letter(reading, at) and not is_unit)
