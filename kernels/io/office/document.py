"""What every office file is read into, and the limits that they share."""

import re
import zipfile
from dataclasses import dataclass, field

from ...errors import InputError
from ..directions import Heading
from ..headings import ASKS, EXERCISE
from ..lines import Line
from ..records import EXPECTED, Record, bad_record

PICTURE = "[picture]"
"""Stands where one was. A problem that has it is never called solved."""
MAX_BYTES = 100_000_000
MAX_LINES = 200_000
_PLAIN = re.compile(r"[\d.,]+|[^\W\d]|\([^()]*\)")
_POINTING_UP = re.compile(r"\b(?:above|shown|this (?:figure|picture|diagram|graph|shape))\b", re.IGNORECASE)
_POINTING_DOWN = re.compile(r"\b(?:below|shown|figure|picture|diagram|graph)\b", re.IGNORECASE)
_LOCKED = b"\xd0\xcf\x11\xe0"  # Office keeps an encrypted file, and its older formats, in this container


@dataclass(slots=True)
class Document:
    """Lines and records are numbered together from 1, and `places` says where each is: "page 2"."""

    items: list[Line | Record | Heading] = field(default_factory=list)
    places: list[str] = field(default_factory=list)
    _has_picture: bool = False

    def _number(self, place: str) -> int:
        if len(self.places) >= MAX_LINES:
            raise InputError(f"it has more than {MAX_LINES:,} lines or rows, which is the limit", "too_long")
        self.places.append(place)
        return len(self.places)

    def add(self, text: str, place: str) -> None:
        """A picture on a line of its own waits for the next text, which may be what it belongs to."""
        if text.strip() and not text.replace(PICTURE, "").strip():
            self._has_picture = True
            return
        if self._has_picture and text.strip() and self._is_picture_of(text):
            text, self._has_picture = f"{text.rstrip()} {PICTURE}" + "\n" * text.endswith("\n"), False
        elif text.strip():
            self.place_picture()
        self.items += [Line(self._number(place), f"{part}\n") for part in text.split("\n")]

    def _last_text(self) -> int | None:
        found = (
            k for k in range(len(self.items))[::-1] if isinstance(item := self.items[k], Line) and item.text.strip()
        )
        return next(found, None)

    def _is_picture_of(self, text: str) -> bool:
        last = self._last_text()
        is_claimed = (
            last is not None and isinstance(line := self.items[last], Line) and _POINTING_DOWN.search(line.text)
        )
        return bool(_POINTING_UP.search(text) and EXERCISE.match(text) and not is_claimed)

    def place_picture(self) -> None:
        """One that is waiting goes with the text before it, unless that is only a title."""
        last = self._last_text() if self._has_picture else None
        if last is not None and isinstance(line := self.items[last], Line) and any(map(_is_problem, self.items)):
            self.items[last] = line._replace(text=f"{line.text.rstrip()} {PICTURE}\n")
        self._has_picture = False

    def add_record(self, fields: dict[str, str], place: str) -> None:
        self.items.append(Record(self._number(place), fields, has_key=EXPECTED in fields))

    def add_fault(self, message: str, place: str) -> None:
        self.items.append(bad_record(self._number(place), message))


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


def followed_by(text: str, fraction: str) -> str:
    """With a stacked fraction after it, which must not join a number or a division before it."""
    before = text.rstrip()[-1:]
    return f"{text}({fraction.strip()})" if before and before in "÷/^√" else text + " " * text[-1:].isdigit() + fraction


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
