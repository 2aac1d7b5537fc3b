"""The phrases of data/forms.txt, and the result that every form gives."""

import re
from collections.abc import Sequence
from functools import cache

from ...algebra.expressions import Expression
from ...algebra.printing import show, teach
from ...tables import read_table
from ...text.cleaning import plain
from ...text.reading import Reading
from ..decision import PROVED, Decision
from ..explanation import Explanation, WorkedLine
from ..result import Answer, Result

RELATION = re.compile(r"(<=|>=|[<>=])")
SIGNS = {"<=": "≤", ">=": "≥"}
_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


@cache
def phrases() -> dict[str, tuple[str, ...]]:
    return {name: tuple(cell.split(", ")) for name, cell in read_table("forms.txt", 2)}


@cache
def any_of(*names: str) -> str:
    """A pattern for the phrases of these classes."""
    found = sorted((phrase for name in names for phrase in phrases()[name]), key=len, reverse=True)
    return rf"(?:{'|'.join(map(re.escape, found))})"


def plain_text(reading: Reading) -> str:
    """On one line, with powers written out."""
    raised = re.sub("[⁰¹²³⁴-⁹]+", lambda power: "^" + power[0].translate(_DIGITS), reading.text)
    return " ".join(plain(raised.replace("≤", "<=").replace("≥", ">=")).split())


def formula(label: str, sides: Sequence[Expression], names: Sequence[str], sign: str = "=") -> Answer:
    """An expression, or with two sides an equation or inequality."""
    exact, display = (f" {sign} ".join(form(side, names) for side in sides) for form in (show, teach))
    return Answer(label, None, exact, None, display)


def in_words(label: str, words: str) -> Answer:
    return Answer(label, None, words, None, words)


def settled(reading: Reading, answers: list[Answer], working: list[WorkedLine], hint: str) -> Decision:
    """For a text of which every word has been read."""
    conclusion = f"Answer: {', '.join(one.display for one in answers)}."
    told = Explanation([], [], [], [], [], [], working, conclusion, [], hint)
    return Decision(
        reading, Result("1", "solved", PROVED, answers=answers, notes=list(reading.notes), explanation=told)
    )
