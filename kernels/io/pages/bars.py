"""A bar model as inline SVG."""

from collections.abc import Iterator, Sequence

from ...solver.explanation import Bar
from .mathml import text

WIDTH = 520
ROW = 78  # a bar with its whole above it and its labels below
LETTER = 6.5  # about the width of one
_FILLS = ("#dbe9f6", "#fdebd0", "#dff0d8")


def bar_model(bars: Sequence[Bar]) -> str:
    if not bars:
        return ""
    scale = (WIDTH - 2) / max(sum(segment.size for segment in bar.segments) for bar in bars)
    said = "; ".join(f"{bar.text} is {' and '.join(segment.text for segment in bar.segments)}" for bar in bars)
    shapes = "".join(shape for k, bar in enumerate(bars) for shape in _shapes(bar, scale, k * ROW))
    return (
        f'<svg role="img" aria-label="Bar model: {text(said)}" viewBox="0 0 {WIDTH} {ROW * len(bars)}">{shapes}</svg>'
    )


def _shapes(bar: Bar, scale: float, top: int) -> Iterator[str]:
    width, left = scale * sum(segment.size for segment in bar.segments), 1.0
    if len(bar.segments) > 1:
        yield f'<path d="M1 {top + 26}v-6h{width:.1f}v6" fill="none" stroke="#333"/>'
        yield _words(f"{bar.label}: {bar.text}" if bar.label else bar.text, 1 + width / 2, top + 14, WIDTH)
    kinds = list(dict.fromkeys(segment.text for segment in bar.segments))
    for k, segment in enumerate(bar.segments):
        size, fill = scale * segment.size, _FILLS[kinds.index(segment.text) % len(_FILLS)]
        yield f'<rect x="{left:.1f}" y="{top + 30}" width="{size:.1f}" height="28" fill="{fill}" stroke="#333"/>'
        yield _words(segment.text, left + size / 2, top + 49, WIDTH)
        if segment not in bar.segments[:k]:
            yield _words(segment.label, left + size / 2, top + 73, size)
        left += size


def _words(words: str, middle: float, line: int, room: float) -> str:
    """Nothing, where there is no room."""
    half = len(words) * LETTER / 2
    place = min(max(middle, half), WIDTH - half)
    return f'<text x="{place:.1f}" y="{line}" text-anchor="middle">{text(words)}</text>' * (0 < 2 * half <= room)
