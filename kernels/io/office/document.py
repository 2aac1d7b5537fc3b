"""What every office file is read into, and the limits that they share."""

import itertools
import re
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ...errors import InputError
from ..csv_records import MAX_TITLE_LINES, distinct_names
from ..directions import Heading
from ..headings import ASKS, EXERCISE
from ..lines import Line
from ..records import TEXT_NAMES, Record, bad_record, find_field

PICTURE = "[picture]"
"""Stands where one was. A problem that has it is never called solved."""
MAX_BYTES = 100_000_000
MAX_LINES = 200_000
_PLAIN = re.compile(r"[\d.,]+|[^\W\d]|\([^()]*\)")
_LOCKED = b"\xd0\xcf\x11\xe0"  # Office keeps an encrypted file, and its older formats, in this container


@dataclass(slots=True)
class Document:
    """Lines and records are numbered together from 1, and `places` says where each is: "page 2"."""

    items: list[Line | Record | Heading] = field(default_factory=list)
    places: list[str] = field(default_factory=list)

    def _number(self, place: str) -> int:
        if len(self.places) >= MAX_LINES:
            raise InputError(f"it has more than {MAX_LINES:,} lines or rows, which is the limit", "too_long")
        self.places.append(place)
        return len(self.places)

    def add(self, text: str, place: str) -> None:
        """A picture on a line of its own goes with the text before it, unless that is only a title."""
        if text.strip() and not text.replace(PICTURE, "").strip():
            before = next((k for k in range(len(self.items))[::-1] if _has_text(self.items[k])), None)
            line = None if before is None else self.items[before]
            if before is not None and isinstance(line, Line) and any(map(_is_problem, self.items)):
                self.items[before] = line._replace(text=f"{line.text.rstrip()} {PICTURE}\n")
            return
        self.items += [Line(self._number(place), f"{part}\n") for part in text.split("\n")]

    def add_fault(self, message: str, place: str) -> None:
        self.items.append(bad_record(self._number(place), message))

    def add_table(self, rows: Sequence[tuple[str, list[Any]]], column: str | None) -> None:
        """Rows of cells after their places. With a header that names the text, each is a record as in CSV."""
        names = [column] if column else TEXT_NAMES
        heads = (k for k, (_, cells) in enumerate(rows[:MAX_TITLE_LINES]) if find_field(map(str, cells), names))
        if (head := next(heads, None)) is None:
            for place, cells in rows:
                self._add_cells([str(cell) for cell in cells if str(cell).strip()], place)
            return
        self.items += [Heading(" ".join(map(str, cells)).strip()) for _, cells in rows[:head]]
        header = rows[head][1]
        width = max(len(_trimmed(cells)) for _, cells in rows[head:])
        fields = distinct_names([str(name) for name in (*header, *[""] * width)[:width]])
        for place, cells in rows[head + 1 :]:
            if _trimmed(cells) and cells != header:
                row = dict(itertools.zip_longest(fields, cells[:width], fillvalue=""))
                self.items.append(Record(self._number(place), row))

    def _add_cells(self, cells: list[str], place: str) -> None:
        """A table may lay problems out side by side, or hold one a row, or be the figures of one."""
        if len(cells) > 1 and cells[0].strip().isdecimal() and (len(cells) == 2 or ASKS.search(cells[1])):
            is_exercise = len(cells[1].split()) > 3
            cells = [f"{cells[0].strip()}. {cells[1]}", *cells[2:]] if is_exercise else cells
        if sum(bool(EXERCISE.match(cell) and ASKS.search(cell) or "?" in cell) for cell in cells) > 1:
            for cell in cells:
                self.add(f"{cell}\n", place)
        else:
            self.add("\t".join(cells), place)


def _trimmed(cells: list[Any]) -> list[Any]:
    return list(itertools.dropwhile(lambda cell: not str(cell).strip(), reversed(cells)))


def _has_text(item: Line | Record | Heading) -> bool:
    return not isinstance(item, Line) or bool(item.text.strip())


def _is_problem(item: Line | Record | Heading) -> bool:
    return isinstance(item, Line) and bool(EXERCISE.match(item.text) or ASKS.search(item.text))


def raised(text: str) -> str:
    """A superscript as a power, but for the "th" of "5th" and a degree sign."""
    if text.strip() in ("", "st", "nd", "rd", "th", "°", "o"):
        return text.replace("o", "°")
    return f"^{bracketed(text)}{' ' * text.endswith(' ')}"


def bracketed(text: str) -> str:
    text = text.strip()
    return text if _PLAIN.fullmatch(text) else f"({text})"


def check_archive(path: str) -> None:
    """Before anything is unpacked. zipfile never gives more of a member than its stated size."""
    with open(path, "rb") as stream:
        opening = stream.read(len(_LOCKED))
    if not opening:
        raise InputError("it is empty", "empty")
    if opening == _LOCKED:
        raise InputError("it is locked with a password, or is in an older format; save it again without one")
    with zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise InputError(f"it unpacks to more than {MAX_BYTES // 10**6} MB, which is the limit", "too_long")
