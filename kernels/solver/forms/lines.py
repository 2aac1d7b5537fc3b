"""A straight line's equation, slope and intercepts, from points, a slope, or an equation."""

import re
from fractions import Fraction
from typing import NamedTuple

from ...algebra import polynomials as poly
from ...algebra.expressions import Expression, Number, Unknown, apply, is_linear
from ...algebra.rationals import rational_value
from ...errors import InputError
from ...text.reading import Reading
from ..decision import Decision
from ..explanation import WorkedLine
from ..result import Answer
from .wording import formula, in_words, phrases, plain_text, settled
from .written import tree_of

_NUMBER = r"-? ?\d{1,9}(?:\.\d{1,6}|/[1-9]\d{0,6})?"
_POINT = re.compile(rf"\( ?({_NUMBER}) ?, ?({_NUMBER}) ?\)")
_SLOPE = re.compile(rf"(?:slope|gradient)(?: of| is| m ?=)? ({_NUMBER})(?![\dx])")
_INTERCEPT = re.compile(rf"y[- ]intercept(?: of| is)? ({_NUMBER})(?![\dx])")
_EQUATION = re.compile(r"(?<![a-z])[-\d(xy][-+*/\d(). xy]*=[-+*/\d(). xy]*[\d)xy](?![a-z])")
_WANTED = re.compile(r"equation|slope(?!-)|gradient|[xy][- ]intercept|(?<!slope-)intercepts")


class Line(NamedTuple):
    """a·x + b·y = c."""

    a: Fraction
    b: Fraction
    c: Fraction


def describe_line(reading: Reading) -> Decision | None:
    if not any(
        token.word.endswith(("line", "slope", "gradient", "intercept", "intercepts")) for token in reading.tokens
    ):
        return None
    text = plain_text(reading).lower()
    points = [(_value(x), _value(y)) for x, y in _POINT.findall(text)]
    text = _POINT.sub(" ", text)
    slopes, intercepts = ([*map(_value, one.findall(text))] for one in (_SLOPE, _INTERCEPT))
    text = _INTERCEPT.sub(" ", _SLOPE.sub(" ", text))
    written, text = [*map(_line_of, _EQUATION.findall(text))], _EQUATION.sub(" ", text)
    wanted = _WANTED.findall(re.sub(r"(?:with|by|has) (?:the )?equation|slope[- ]intercept form", "", text))
    if not wanted or not set(re.findall(r"[\w-]+", text)) <= set(phrases()["line"]):
        return None
    points += [(Fraction(0), value) for value in intercepts]
    line = _found(points, slopes, written, "parallel" in text, "perpendicular" in text)
    answers = [answer for one in dict.fromkeys(wanted) for answer in _answers(line, one)] if line else []
    if not line or not answers:
        return None
    working = [WorkedLine("The line", _answers(line, "equation")[0].display)]
    if len(points) == 2 and line.b:
        (x1, y1), (x2, y2) = points
        rise = f"({y2} − {_after_a_sign(y1)})/({x2} − {_after_a_sign(x1)}) = {-line.a / line.b}"
        working.insert(0, WorkedLine("Slope", rise))
    hint = "The slope is the change in y divided by the change in x." if len(points) == 2 else "Write it as y = mx + b."
    return settled(reading, answers, working, hint)


def _value(text: str) -> Fraction:
    return Fraction(text.replace(" ", ""))


def _after_a_sign(value: Fraction) -> str:
    return f"({value})" if value < 0 or value.denominator > 1 else str(value)


def _line_of(equation: str) -> Line | None:
    names = ["x", "y"]
    try:
        gap = apply("-", *(tree_of(side, names) for side in equation.split("=")))
    except InputError:
        return None
    at, along, up = (rational_value(gap, [Fraction(x), Fraction(y)]) for x, y in ((0, 0), (1, 0), (0, 1)))
    if at is None or along is None or up is None or not is_linear(gap) or along == at == up:
        return None
    return Line(along - at, up - at, -at)


def _found(
    points: list[tuple[Fraction, Fraction]],
    slopes: list[Fraction],
    written: list[Line | None],
    is_parallel: bool,
    is_across: bool,
) -> Line | None:
    """None unless what is given is just enough."""
    counts, other = (len(points), len(slopes), len(written), is_parallel + is_across), next(iter(written), None)
    if counts == (0, 0, 1, 0):
        return other
    if counts == (2, 0, 0, 0):
        a, b = points[0][1] - points[1][1], points[1][0] - points[0][0]
    elif counts == (1, 1, 0, 0):
        a, b = -slopes[0], Fraction(1)
    elif counts == (1, 0, 1, 1) and other:
        a, b = (other.a, other.b) if is_parallel else (-other.b, other.a)
    else:
        return None
    return Line(a, b, a * points[0][0] + b * points[0][1]) if a or b else None


def _answers(line: Line, wanted: str) -> list[Answer]:
    a, b, c = line
    if wanted == "equation" and not b:
        return [formula("equation", [Unknown(0), Number(c / a)], "xy")]
    if wanted == "equation":
        tree: Expression = Number(c / b)
        if a:
            rising = poly.tree_of(poly.scale(poly.of_tree(Unknown(0)), -a / b), decimals=False)
            tree = apply("+" if c / b > 0 else "-", rising, Number(abs(c / b))) if c else rising
        return [formula("equation", [Unknown(1), tree], "xy")]
    if wanted == "intercepts":
        return [*_answers(line, "x-intercept"), *_answers(line, "y-intercept")]
    label = wanted.replace(" ", "-")
    top, bottom = (-a, b) if label in ("slope", "gradient") else (c, a if label[0] == "x" else b)
    if not bottom:
        return [in_words(label, "undefined" if label in ("slope", "gradient") else "none" if c else "every point")]
    value = top / bottom
    return [Answer(label, value.numerator if value.denominator == 1 else float(value), str(value), None, str(value))]
