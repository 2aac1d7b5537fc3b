"""An Explanation, laid out for people."""

from collections.abc import Iterator, Sequence

from ..solver.explanation import ExplainedEquation, Explanation, PlacedNumber
from .terminal import Styled, one_line

_WIDEST_COLUMN = 44


def explanation_lines(explanation: Explanation) -> Iterator[Styled]:
    sections = {
        "Equations": [(f"({item.line}) {item.display}", _source(item)) for item in explanation.equations],
        "Numbers": [(one_line(number.words), _place(number)) for number in explanation.numbers],
        "Numbers ignored": [(one_line(number.words), _place(number)) for number in explanation.ignored],
        "Brought in": [(fact, "") for fact in explanation.facts],
        "Steps": [(f"({step.line}) {step.display}", step.description) for step in explanation.steps],
        "Check": [(f"({item.line}) {item.display}", "true" if item.holds else "FALSE") for item in explanation.checks],
    }
    for title, rows in sections.items():
        if rows:
            yield from (("", None), (title, "bold"))
            yield from ((line, None) for line in _columns(rows))


def _source(equation: ExplainedEquation) -> str:
    words = f'"{one_line(equation.words)}"' if equation.words else None
    return ": ".join(filter(None, (equation.origin, words)))


def _place(number: PlacedNumber) -> str:
    lines = ", ".join(f"({line})" for line in number.lines)
    return f"at character {number.start + 1}" + (f", used in {lines}" if lines else "")


def _columns(rows: Sequence[tuple[str, str]]) -> list[str]:
    width = min(max(len(left) for left, _ in rows), _WIDEST_COLUMN)
    return [f"  {left:<{width}}   {right}".rstrip() for left, right in rows]
