"""The bar model of a worked solution: a whole and its parts, or two amounts side by side."""

from collections.abc import Sequence

from ..explanation import Bar, Segment
from .figures import Figure
from .sums import Sum

MOST_SEGMENTS = 12
THINNEST = 1 / 40  # of the whole; a picture with a smaller part shows nothing


def bars_of(sums: Sequence[Sum], is_comparison: bool) -> list[Bar]:
    """Of the last step that has such a picture."""
    labels = {id(one.result): one.line.label for one in sums if not one.line.label.startswith("“")}
    for one in reversed(sums):
        figures = [one.result, *(figure for _, figure in one.parts)]
        if all(figure.value > 0 and figure.style not in ("clock", "duration") for figure in figures):
            bars = _Drawing(labels).bars(one, is_comparison)
            sizes = [segment.size for bar in bars for segment in bar.segments]
            if bars and len(sizes) <= MOST_SEGMENTS and min(sizes) >= THINNEST * sum(sizes):
                return bars
    return []


class _Drawing:
    def __init__(self, labels: dict[int, str]) -> None:
        self.labels = labels

    def _segment(self, figure: Figure) -> Segment:
        return Segment(float(figure.value), figure.text, self.labels.get(id(figure), ""))

    def _bar(self, whole: Figure, parts: Sequence[Figure]) -> Bar:
        return Bar(whole.text, self.labels.get(id(whole), ""), [self._segment(part) for part in parts])

    def bars(self, step: Sum, is_comparison: bool) -> list[Bar]:
        signs, result = "".join(sign for sign, _ in step.parts), step.result
        if not signs:
            return []
        first, *rest = figures = [figure for _, figure in step.parts]
        if signs in ("+", "-") and is_comparison:
            larger, smaller, gap = (result, first, rest[0]) if signs == "+" else (first, result, rest[0])
            return [self._bar(larger, [smaller._replace(), gap]), self._bar(smaller, [smaller._replace()])]
        if set(signs) == {"+"}:
            return [self._bar(result, figures)]
        if set(signs) == {"-"}:
            return [self._bar(first, [*rest, result])]
        if signs == "/" and _counts(rest[0]):
            return [self._bar(first, [result] * int(rest[0].value))]
        if signs != "*":
            return []
        few, each = sorted(figures, key=lambda figure: (figure.style == "money", figure.value))
        if few.value < 1 and few.style in ("fraction", "percent"):
            return [self._bar(each, [result, result._replace(value=each.value - result.value)])]
        alone = [self._bar(each, [each._replace()])] * is_comparison
        return [self._bar(result, [each._replace()] * int(few.value)), *alone] if _counts(few) else []


def _counts(figure: Figure) -> bool:
    return figure.value.denominator == 1 and 1 < figure.value < MOST_SEGMENTS and not figure.style
