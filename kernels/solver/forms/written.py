"""Simplifying, expanding and factoring what is written out; and equations that no number, or every one, solves."""

import math
import re
from fractions import Fraction
from typing import Any

from ...algebra.expressions import Equation, Expression, Number, Operation, is_linear, leaves
from ...algebra.numeric import solve_numeric
from ...algebra.parser import parse_expression
from ...algebra.printing import teach
from ...errors import InputError
from ...text.reading import Reading
from ..decision import Decision
from ..explanation import WorkedLine
from ..result import Answer
from .wording import RELATION, SIGNS, any_of, formula, in_words, phrases, plain_text, settled

MOST_LEAVES = 60
MOST_DEGREE = 24
MOST_LETTERS = 4
MOST_SIZE = 10**9  # of a number; past these limits SymPy can take minutes
LABELS = {"simplify": "simplest form", "expand": "expanded form", "factor": "factored form"}
_HINTS = {
    "simplify": "Multiply out any brackets, then put like terms together.",
    "expand": "Multiply each term in one bracket by each term in the other.",
    "factor": "Take out any common factor first.",
}
_TASKS = ("simplify", "expand", "factor", "solve", "counting")
# 12x^5 / 4x^2 divides by the whole term, while 1/2x is half of x.
_DIVISOR = re.compile(r"([A-Za-z](?:\^\d+)? ?[/÷] ?)(\d*(?:[A-Za-z](?:\^\d+)?)+)(?![\w(^])")


def tree_of(text: str, names: list[str]) -> Expression:
    """Each letter is a name of its own: xy is a product. Raises InputError for words, and for what is too large."""
    if re.search(
        r"[A-Za-z]{4}|\b(?:and|or|for|if|is|to|by|of|the|in|at|log|ln|sin|cos|tan)\b", text.replace("sqrt", "")
    ):
        raise InputError("it has words")
    text = re.sub(r"(?<=[\w)]) x (?=[\w(])", " * ", text)
    if re.search(r"\d ?x ?\d|\d x -\d", text):
        raise InputError("its x may mean times")
    text = _DIVISOR.sub(r"\1(\2)", text)
    spaced = re.sub(r"sqrt|pi|([A-Za-z])", lambda one: f"({one[1]})" if one[1] else one[0], text)
    tree = parse_expression(spaced, names)
    parts = list(leaves(tree))
    sizes = [max(map(abs, one.value.as_integer_ratio())) for one in parts if isinstance(one, Number)]
    if len(parts) > MOST_LEAVES or _degree(tree) > MOST_DEGREE / max(len(names), 1) or len(names) > MOST_LETTERS:
        raise InputError("it is too large")
    if max(sizes, default=0) > MOST_SIZE:
        raise InputError("it is too large")
    return tree


def _degree(tree: Expression) -> float:
    if not isinstance(tree, Operation):
        return float(not isinstance(tree, Number))
    degrees, last = list(map(_degree, tree.operands)), tree.operands[-1]
    if tree.operator == "^":
        return max(degrees[0], 0.5) * float(abs(last.value)) if isinstance(last, Number) else math.inf
    return sum(degrees) if tree.operator in "*/" else max(degrees)


def work_on_written(reading: Reading) -> Decision | None:
    if not re.match(rf"please|{any_of(*_TASKS)}", " ".join(token.word for token in reading.tokens[:6])):
        return None
    idle = rf"(?: {any_of('idle')}\b| for [a-z]\b)*"
    pattern = rf"(?:please )?({any_of(*_TASKS)}){idle} ?[:.]? (.+?){idle}[.?]?"
    if not (match := re.fullmatch(pattern, plain_text(reading), re.IGNORECASE)):
        return None
    task, names = next(task for task in _TASKS if match[1].lower() in phrases()[task]), list[str]()
    pieces = RELATION.split(match[2])
    try:
        sides = [tree_of(side, names) for side in pieces[::2]]
    except InputError:
        return None
    if "i" in names or not names or (task in LABELS) != (len(sides) == 1) or (len(sides) > 1 and len(names) > 1):
        return None
    if task in LABELS:
        return _rewritten(reading, task, sides[0], names)
    return _solved(reading, sides, pieces[1::2], names, task == "counting")


def _rewritten(reading: Reading, task: str, tree: Expression, names: list[str]) -> Decision | None:
    import sympy

    from ...algebra.symbolic import from_sympy, to_sympy

    given = to_sympy(tree)
    if not given.is_rational_function():
        return None
    is_quotient = not given.is_polynomial()
    size, rest = (sympy.factor(given) if task == "factor" or is_quotient else sympy.expand(given)).as_coeff_Mul()
    found = from_sympy(size * rest, names)
    if rest.is_Add and size != 1 and (inside := from_sympy(rest, names)):  # SymPy would multiply 3(x + 4) out
        found = Operation("*", (Number(Fraction(size.p, size.q)), inside)) if size != -1 else found
    if found is None:
        return None
    answer = formula(LABELS[task], [found], names)
    return settled(reading, [answer], [WorkedLine("", f"{teach(tree, names)} = {answer.display}")], _HINTS[task])


def _solved(
    reading: Reading, sides: list[Expression], signs: list[str], names: list[str], counts: bool
) -> Decision | None:
    """None where the answer is numbers or one bound, which the proposers give with all its working."""
    is_equation = signs == ["="]
    if "=" in signs and not is_equation or not counts and _is_ordinary(sides, is_equation):
        return None
    import sympy

    from ...algebra.symbolic import from_sympy, to_sympy, unknown_symbol

    letter, gaps = unknown_symbol(0), [to_sympy(a) - to_sympy(b) for a, b in zip(sides, sides[1:], strict=False)]
    if not all(gap.is_polynomial() and sympy.degree(gap, letter) <= 2 for gap in gaps):
        return None
    gaps = [sympy.expand(gap) for gap in gaps]
    relations = (sympy.Rel(gap, 0, "==" if sign == "=" else sign) for gap, sign in zip(gaps, signs, strict=True))
    found = sympy.Intersection(*(sympy.solveset(one, letter, sympy.S.Reals) for one in relations))
    if counts and found.is_FiniteSet or counts and found.is_empty:
        answer = Answer(
            "solutions", len(found), str(len(found)), None, f"{len(found)} solution{'s' * (len(found) != 1)}"
        )
    elif words := _described(found, names, is_equation):
        answer = in_words("solution", words)
        answer.display = re.sub("[<>]=", lambda sign: SIGNS[sign[0]], words)
    else:
        return None
    trees = (from_sympy(gap, names) for gap in gaps)
    tidy = [f"{teach(tree, names)} {SIGNS.get(sign, sign)} 0" for tree, sign in zip(trees, signs, strict=True) if tree]
    working = [WorkedLine("Bring everything to one side", " and ".join(tidy))]
    return settled(reading, [answer], working, "Bring everything to one side, and see what is left.")


def _is_ordinary(sides: list[Expression], is_equation: bool) -> bool:
    """Whether floats already show it to have a root, so that SymPy need not be loaded."""
    roots = solve_numeric([Equation(sides[0], sides[1])], 1)
    has_root = bool(roots) and not math.isnan(roots[0][0])
    return has_root and len(sides) == 2 and (is_equation or all(map(is_linear, sides)))


def _described(found: Any, names: list[str], is_equation: bool) -> str:
    if found.is_empty or (found.is_Interval and found.inf.is_infinite and found.sup.is_infinite):
        return "no solution" if found.is_empty else "all real numbers"
    pieces = found.args if found.is_Union else (found,)
    if is_equation or not all(piece.is_Interval for piece in pieces):
        return ""
    said = []
    for piece in pieces:
        low, high = ("<" if is_open else "<=" for is_open in (piece.left_open, piece.right_open))
        if piece.sup.is_infinite:
            said.append(f"{names[0]} {low.replace('<', '>')} {piece.inf}")
        else:
            said.append(f"{piece.inf} {low} " * (not piece.inf.is_infinite) + f"{names[0]} {high} {piece.sup}")
    return " or ".join(said)
