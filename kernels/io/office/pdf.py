"""A PDF with text as lines, in reading order and without its page headers and footers."""

import math
import os
import re
from collections import Counter
from typing import Any

import pypdf
from pypdf.errors import LimitReachedError

from ...errors import InputError
from ..answer_lines import split_answer
from ..directions import Heading
from ..headings import ASKS, EXERCISE
from ..keys import is_key_heading
from .document import MAX_BYTES, PICTURE, Document
from .typesetting import Mark, Rule, TextLine, lines_of

MAX_PAGES = 300
MAX_MARKS = 20_000  # pieces of text and rules on one page
MARGIN = 0.12  # of a page's height, in which its header and footer stand
SCAN = "it is a scan, with pictures of text and no text; run it through OCR, or type it"


class _Page:
    """What pypdf meets as it goes through one."""

    def __init__(self, page: Any) -> None:
        if page.rotation:
            page.transfer_rotation_to_content()
        self.box, self.marks, self.rules = page.mediabox, list[Mark](), list[Rule]()
        self.has_picture = False
        self._objects = page.get("/Resources", {}).get("/XObject", {})
        self._pen = (0.0, 0.0)
        page.extract_text(visitor_text=self._text, visitor_operand_before=self._operator)
        self.lines = lines_of(self.marks, self.rules, float(self.box.width))

    def _text(self, text: str, space: list[float], place: list[float], font: object, size: float) -> None:
        if len(self.marks) + len(self.rules) > MAX_MARKS:
            raise InputError(f"a page has more than {MAX_MARKS:,} pieces, which is the limit", "too_long")
        size = abs(size) * math.hypot(*place[2:4]) * math.hypot(*space[2:4])
        x, y = _placed(place[4], place[5], space)
        for k, line in enumerate(text.strip("\n").split("\n")):
            self.marks += [Mark(x, y - 1.2 * size * k, size, line)] * bool(line.strip())

    def _operator(self, name: bytes, operands: list[Any], space: list[float], place: list[float]) -> None:
        if name == b"re":
            x, y, width, height = map(float, operands)
            self.rules.append(Rule.between(_placed(x, y, space), _placed(x + width, y + height, space)))
        elif name in (b"m", b"l"):
            start, self._pen = self._pen, _placed(float(operands[0]), float(operands[1]), space)
            self.rules += [Rule.between(start, self._pen)] * (name == b"l")
        elif name == b"INLINE IMAGE" or (name == b"Do" and self._is_picture(operands[0])):
            self.has_picture, frame = True, Rule.between(_placed(0, 0, space), _placed(1, 1, space))
            is_background = frame.width * frame.height > 0.6 * float(self.box.width) * float(self.box.height)
            self.marks += [Mark(frame.x, frame.y, 1.0, f" {PICTURE} ")] * (not is_background and frame.height > 4)

    def _is_picture(self, name: str) -> bool:
        return name not in self._objects or self._objects[name].get("/Subtype") == "/Image"

    def in_margins(self) -> list[TextLine]:
        """The lines that could be its header or footer."""
        heights = ((line, (line.y - float(self.box.bottom)) / float(self.box.height)) for line in self.lines)
        return [
            line
            for line, height in heights
            if not MARGIN < height < 1 - MARGIN
            and not (EXERCISE.match(line.text) or "?" in line.text or split_answer(line.text)[1])
            and not is_key_heading(line.text)
        ]


def _placed(x: float, y: float, space: list[float]) -> tuple[float, float]:
    return x * space[0] + y * space[2] + space[4], x * space[1] + y * space[3] + space[5]


def read(path: str, column: str | None) -> Document:
    pages, document = _pages(path), Document()
    repeated = Counter(
        key
        for k, page in enumerate(pages, 1)
        for key in {key for line in page.in_margins() for key in _likeness(line, k)}
    )
    has_text = False
    for number, page in enumerate(pages, 1):
        running = [
            line
            for line in page.in_margins()
            if any(repeated[key] > 1 for key in _likeness(line, number))
            or (len(pages) == 1 and _stands_apart(line, page))
        ]
        document.items += [Heading(line.text) for line in running if number == 1]  # which may hold directions
        lines = [line for line in page.lines if line not in running]
        if page.has_picture and not any(line.text.replace(PICTURE, "").strip() for line in lines):
            document.add_fault(SCAN, f"page {number}")
            continue
        for line in lines:
            has_text = True
            document.add(line.text + "\n" * line.ends_paragraph, f"page {number}")
    if not has_text and any(page.has_picture for page in pages):
        raise InputError(SCAN)
    return document


def _pages(path: str) -> list[_Page]:
    if not 0 < os.path.getsize(path) <= MAX_BYTES:
        raise InputError(
            f"it is larger than the limit of {MAX_BYTES // 10**6} MB" if os.path.getsize(path) else "it is empty"
        )
    try:
        reader = pypdf.PdfReader(path)
        if reader.is_encrypted and not reader.decrypt(""):
            raise InputError("it is locked with a password; save it again without one")
        if len(reader.pages) > MAX_PAGES:
            raise InputError(f"it has more than {MAX_PAGES} pages, which is the limit", "too_long")
        return [_Page(page) for page in reader.pages]
    except LimitReachedError:
        raise InputError("a part of it unpacks past pypdf's limit on size", "too_long") from None


def _likeness(line: TextLine, page: int) -> list[tuple[str, int]]:
    """A header repeats but for its page's number. Sentences that differ in any number are not one."""
    text = " ".join(line.text.split())
    places = [] if text.endswith(".") else re.finditer(rf"\b{page}\b", text)
    forms = [text, *(f"{text[: one.start()]}#{text[one.end() :]}" for one in places)]
    return [(form, round(line.y / 4)) for form in forms]


def _stands_apart(line: TextLine, page: _Page) -> bool:
    """For a header or footer that no other page repeats: it is first or alone at the foot, and is no sentence."""
    if ASKS.search(line.text) or line.text.endswith((".", ",")) and not re.search("©|rights reserved", line.text):
        return False
    others = [other for other in page.lines if other is not line]
    if all(other.y < line.y for other in others):
        return not others or others[0].text[:1].isupper() or others[0].text.startswith(("1", PICTURE))
    return all(other.y > line.y + 2.2 * line.size for other in others)
