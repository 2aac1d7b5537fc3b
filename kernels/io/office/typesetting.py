"""From pieces of text at their places on a page back to lines: columns, stacked fractions and powers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..headings import ASKS, EXERCISE
from ..keys import is_key_heading
from .document import PICTURE, bracketed, followed_by, raised

NARROW, WIDE = 0.38, 0.62  # a letter's width, beside its size; a PDF's text comes without its widths
_ENDS = re.compile(r"[.?!_\]][\"')”’]*\s*$")


class Mark(NamedTuple):
    """A piece of text, where its baseline starts. y grows upwards."""

    x: float
    y: float
    size: float
    text: str
    is_stacked: bool = False  # a fraction

    def end(self, letter: float) -> float:
        return self.x + letter * self.size * len(self.text.strip())


class Rule(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def between(cls, a: tuple[float, float], b: tuple[float, float]) -> "Rule":
        return cls(min(a[0], b[0]), min(a[1], b[1]), abs(a[0] - b[0]), abs(a[1] - b[1]))


@dataclass(slots=True)
class TextLine:
    y: float
    size: float
    text: str
    ends_paragraph: bool = False


def lines_of(marks: list[Mark], rules: Sequence[Rule], width: float) -> list[TextLine]:
    lines = []
    for column in _columns(_with_fractions(marks, rules), width):
        own = _lines(column)
        for line, below in zip(own, [*own[1:], None], strict=False):
            gap = (line.y - below.y) / line.size if below else 0.0
            is_apart = gap > (1.55 if _ENDS.search(line.text) else 3) or (
                not below and line.text.rstrip().endswith("?")
            )
            line.ends_paragraph = is_apart
        lines += own
    return lines


def _with_fractions(marks: list[Mark], rules: Sequence[Rule]) -> list[Mark]:
    """A short rule with text close above and below it, that is no side of a table's cell."""
    upright = [rule for rule in rules if rule.width < 2 < rule.height]
    for bar in (rule for rule in rules if rule.height < 1.5 and 3 < rule.width < 200):
        over = [one for one in marks if bar.x - 2 <= one.x and one.end(NARROW) <= bar.x + bar.width + 2]
        top = [one for one in over if 0.15 * one.size < one.y - bar.y < 1.1 * one.size]
        bottom = [one for one in over if 0 < bar.y - one.y < 1.4 * one.size]
        if not (top and bottom) or max(one.end(WIDE) - bar.x for one in (*top, *bottom)) < 0.6 * bar.width:
            continue
        if not any(abs(side.x - bar.x) < 2 and side.y - 2 <= bar.y <= side.y + side.height + 2 for side in upright):
            size = max(one.size for one in top)
            whole = Mark(
                bar.x, bar.y - 0.3 * size, size, f" {bracketed(_joined(top))}/{bracketed(_joined(bottom))}", True
            )
            marks = [*(one for one in marks if one not in top and one not in bottom), whole]
    return marks


def _columns(marks: list[Mark], width: float) -> Iterator[list[Mark]]:
    """In reading order. A line that runs across the gutter ends the columns above it."""
    starts = sorted({round(one.x) for one in marks if 0.25 * width < one.x < 0.7 * width})
    gutter = next((x - 2 for x in starts if _starts_a_column(marks, x - 2)), None)
    if gutter is None:
        yield marks
        return
    across = sorted({one.y for one in marks if one.x < gutter < one.end(NARROW) - one.size}, reverse=True)
    for y in (*across, -1e9):
        above, marks = [one for one in marks if one.y > y + 6], [one for one in marks if one.y <= y + 6]
        yield [one for one in above if one.x < gutter]
        right = [one._replace(x=one.x - gutter) for one in above if one.x >= gutter]
        yield from _columns(right, width - gutter)
        yield [one for one in marks if one.y >= y - 6]
        marks = [one for one in marks if one.y < y - 6]


def _starts_a_column(marks: list[Mark], gutter: float) -> bool:
    """Problems start there, which a column of blanks or of options does not have, and little beside them crosses it."""
    flush = [one for one in marks if gutter <= one.x < gutter + 4]
    beside = [one for one in marks if one.x < gutter and any(abs(one.y - other.y) < one.size for other in flush)]
    if not beside or any(one.end(NARROW) > gutter for one in beside):
        return False
    if any(EXERCISE.match(one.text.strip()) or is_key_heading(one.text) for one in flush):
        return True
    is_continued = 2 * sum(one.end(0.5) > gutter - one.size / 2 for one in beside) > len(beside)
    sides = {one.x < gutter for one in marks if ASKS.search(one.text)}
    return len(flush) >= 3 and len(sides) == 2 and not is_continued


def _lines(marks: list[Mark]) -> list[TextLine]:
    """The longest pieces set the baselines, and the rest join the nearest."""
    rows: list[list[Mark]] = []
    for mark in sorted(marks, key=lambda one: (PICTURE in one.text, -len(one.text))):
        near = [row for row in rows if abs(row[0].y - mark.y) <= 0.6 * row[0].size]
        if near:
            min(near, key=lambda row: abs(row[0].y - mark.y)).append(mark)
        else:
            rows.append([mark])
    return [TextLine(row[0].y, max(row[0].size, 4), _joined(row)) for row in sorted(rows, key=lambda row: -row[0].y)]


def _joined(marks: list[Mark]) -> str:
    ordered = sorted(marks)
    text = ordered[0].text.lstrip()
    for before, mark in zip(ordered, ordered[1:], strict=False):
        gap = mark.x - before.end(WIDE)
        if mark.size < 0.85 * before.size and mark.y > before.y + 0.15 * before.size and PICTURE not in mark.text:
            text = text.rstrip() + raised(mark.text.lstrip())
        elif mark.is_stacked:
            text = followed_by(text, mark.text)
        elif gap > 2 * before.size and not EXERCISE.fullmatch(text.strip()):
            text = f"{text.rstrip()}\t{mark.text.lstrip()}"
        else:
            is_next_cell = before.text[-1].isalpha() and mark.text[0] in "$£€"
            text += " " * (gap > 0 or is_next_cell) + mark.text
    return re.sub(" +", " ", text).strip()
