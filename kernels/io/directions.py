"""Which of a sheet's directions hold for each of its problems."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..text.directions import Direction, find_directions
from .headings import EXERCISES
from .records import Record, problem_id

MOST_DIRECTIONS = 50


class Heading(NamedTuple):
    """Text that is no problem. A reader gives it among its records, in case it holds directions."""

    text: str


def with_directions(items: Iterable[Record | Heading]) -> Iterator[Record]:
    """A direction holds until the next of its kind, or for the exercises that it names."""
    current: list[tuple[Direction, range | None]] = []
    for item in items:
        if isinstance(item, Heading):
            named = EXERCISES.search(item.text)
            scope = range(int(named[1]), int(named[2] or named[1]) + 1) if named else None
            for new in find_directions(EXERCISES.sub("", item.text)):
                kept = [(old, own) for old, own in current if own != scope or not old.kinds <= new.kinds]
                current = [*kept, (new, scope)][-MOST_DIRECTIONS:]
        elif current:
            digits = (problem_id(item.fields) or "").rstrip("abcdefgh")
            number = int(digits) if digits.isdecimal() and len(digits) < 9 else -1
            yield item._replace(directions="\n".join(one.sentence for one, own in current if not own or number in own))
        else:
            yield item
