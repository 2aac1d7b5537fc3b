"""Finds a formula that is written out in the text, such as h(t) = -16t^2 + 48t."""

from typing import NamedTuple

from ...algebra.expressions import Equation, Expression, Letter, Number, Operation, Unknown, apply, constant
from ...algebra.parser import parse_equations
from ...errors import InputError
from ...text.reading import NONE, Reading, Token

_SIGNS = frozenset({*"+-*/^()[]=×÷√π_·", "**"})
_FUNCTIONS = frozenset({"sqrt", "ln", "log", "exp", "sin", "cos", "tan", "abs", "pi"})
_ENGLISH = frozenset({"AUX", "PREP", "CONJ", "SUB", "WH", "PRON", "DET", "POSS", "VERB"})
MOST_TOKENS = 70


class Written(NamedTuple):
    equation: Equation  # in which Unknown(i) is letters[i]
    letters: list[str]
    first: int
    stop: int


def find_written(reading: Reading) -> list[Written]:
    tokens, found = reading.tokens, list[Written]()
    for at, token in enumerate(tokens):
        if token.word != "=" or (found and at < found[-1].stop):
            continue
        first, stop = at, at + 1
        while first and _continues(tokens[first - 1], tokens[first]):
            first -= 1
        while stop < len(tokens) and _continues(tokens[stop], tokens[stop - 1]):
            stop += 1
        while stop > at and tokens[stop - 1].word in ("(", "-"):
            stop -= 1
        if first < at < stop - 1 and stop - first <= MOST_TOKENS and (written := _parse(reading, first, stop)):
            found.append(written)
    return found


def _continues(token: Token, neighbour: Token) -> bool:
    """Whether the token belongs to the formula that its neighbour is in."""
    if token.word in _SIGNS or token.word in _FUNCTIONS:
        return True
    touches = token.start == neighbour.end or token.end == neighbour.start
    is_operand = touches or (neighbour.word in _SIGNS and neighbour.word not in (")", "]"))
    if token.tag == "NUM" or token.word.isdigit():
        return is_operand or neighbour.tag == "LETTER"
    if len(token.word) == 1 and token.word.isalpha():
        return is_operand or (token.tag == "LETTER" and token.word in "xyt")
    return token.word.isalpha() and len(token.word) <= 3 and is_operand and (touches or token.tag not in _ENGLISH)


def _parse(reading: Reading, first: int, stop: int) -> Written | None:
    pieces: list[str] = []
    for token in reading.tokens[first:stop]:
        text = reading.text[token.start : token.end]
        if pieces[-1:] == ["_"]:
            pieces[-2:] = [f"{pieces[-2]}_{text}"] if len(pieces) > 1 else []
        elif token.quantity != NONE:
            is_signed = reading.quantities[token.quantity].value < 0 and pieces and pieces[-1][-1] not in "=(^*/+-"
            pieces += ["+"] * bool(is_signed) + [f"n__{token.quantity}"]
        elif token.word in _FUNCTIONS or not text.isalpha():
            pieces.append(token.word)
        else:
            pieces += text  # "lw" is l times w
    for at in reversed(range(len(pieces) - 3)):  # e^-0.6t is e^(-0.6t)
        if pieces[at : at + 2] == ["e", "^"] and pieces[at + 2].startswith("n__") and pieces[at + 3].isalpha():
            pieces[at + 2 : at + 4] = ["(", *pieces[at + 2 : at + 4], ")"]
    if pieces[1:2] == ["("] and pieces[3:5] == [")", "="] and pieces[0].isalpha() and pieces[2].isalpha():
        del pieces[1:4]  # h(t)
    try:
        equations, names = parse_equations([_with_products(pieces)])
    except InputError:
        return None
    letters = [name for name in names if not name.startswith("n__") and name != "e"]
    meanings: list[Expression] = [
        Unknown(letters.index(name)) if name in letters
        else Letter("e") if name == "e"
        else Number(reading.quantities[int(name[3:])].value, int(name[3:]))
        for name in names
    ]  # fmt: skip
    if len(equations) != 1 or not letters:
        return None
    left, right = (substituted(side, meanings) for side in equations[0][:2])
    return Written(Equation(left, right, reading.span(first, stop)), letters, first, stop)


def _with_products(pieces: list[str]) -> str:
    """With a * between neighbouring operands, and log to base 10."""
    text = ""
    for before, piece in zip(["=", *pieces], pieces, strict=False):
        ends = before in (")", "]", "π", "pi") or (before[0].isalnum() and before not in _FUNCTIONS)
        text += " * " if ends and (piece[0].isalnum() or piece in "([√π") else " "
        text += "1 / ln(10) * ln" if piece == "log" else piece
    return text


def substituted(expression: Expression, meanings: list[Expression]) -> Expression:
    """With each Unknown replaced by its meaning, and e as the base of natural logarithms."""
    if not isinstance(expression, Operation):
        meaning = meanings[expression.slot] if isinstance(expression, Unknown) else expression
        return apply("exp", constant(1)) if meaning == Letter("e") else meaning
    operands = tuple(substituted(operand, meanings) for operand in expression.operands)
    if expression.operator == "^" and operands[0] == apply("exp", constant(1)):
        return apply("exp", operands[1])
    return Operation(expression.operator, operands)
