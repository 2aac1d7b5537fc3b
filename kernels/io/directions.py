"""Which of a sheet's directions hold for each of its problems."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..text.directions import Direction, find_directions
from .headings import EXERCISES
from .records import Record, problem_id

MOST_DIRECTIONS = 50
MOST_HEADINGS = 12
_EXCEPT = re.compile(r",? (?:except|but not|apart from) *\.?$", re.IGNORECASE)
_NEW_SHEET = re.compile(r"\s*(?:worksheet|homework|quiz) #?\d", re.IGNORECASE)


class Heading(NamedTuple):
    """Text that is no problem. A reader gives it among its records, in case it holds directions."""

    text: str
    depth: int = 0  # of the JSON object that it is in
    ends: bool = False  # the directions at this depth and below hold no further


class _Standing(NamedTuple):
    direction: Direction
    exercises: tuple[range, ...]  # none, where it is for all
    depth: int
    excepts: bool  # it is for all but those exercises


def with_directions(items: Iterable[Record | Heading]) -> Iterator[Record]:
    """A direction holds until the next of its kind or the next sheet, or for the exercises that it names."""
    current: list[_Standing] = []
    above = deque[str](maxlen=MOST_HEADINGS)
    for item in items:
        if isinstance(item, Heading):
            above += [" ".join(line.split()) for line in item.text.splitlines() if line.strip() and not item.depth]
            if item.ends or is_new_sheet(item.text):
                current = [one for one in current if one.depth < item.depth]
            for new in find_directions(item.text):
                named = EXERCISES.search(new.sentence)
                exercises = _ranges(named[1]) if named else ()
                sentence, excepts = _EXCEPT.subn(".", EXERCISES.sub("", new.sentence))
                standing = _Standing(new._replace(sentence=sentence.strip()), exercises, item.depth, bool(excepts))
                current = [*current, standing][-MOST_DIRECTIONS:]
        else:
            yield item._replace(directions=_for(item, current), above="\n".join(above)) if current or above else item
            above.clear()


def is_new_sheet(heading: str) -> bool:
    return _NEW_SHEET.match(heading) is not None


def _ranges(listed: str) -> tuple[range, ...]:
    pairs = re.findall(r"(\d+)(?: ?(?:-|–|to|through) ?(\d+))?", listed)
    return tuple(range(int(first), int(last or first) + 1) for first, last in pairs)


def _for(record: Record, current: list[_Standing]) -> str:
    digits = (problem_id(record.fields) or "").rstrip("abcdefgh")
    number = int(digits) if digits.isdecimal() and len(digits) < 9 else -1
    holding: list[Direction] = []
    for new, exercises, _, excepts in current:
        if not exercises or any(number in span for span in exercises) != excepts:
            holding = [old for old in holding if not old.kinds <= new.kinds] + [new]
    return "\n".join(direction.sentence for direction in holding)
