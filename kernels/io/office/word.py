"""A Word file as lines, with its automatic numbers written out and its equations in plain signs."""

import re
from collections.abc import Iterator
from typing import Any

import docx

from .document import PICTURE, Document, bracketed, check_archive, raised
from .numbering import Numbering, child, name_of, value_of

_UNSEEN = ("del", "moveFrom", "Fallback", "instrText", "pPr", "rPr", "txbxContent")
_SIGNS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_SYMBOLS = {"F0B4": "×", "F0B8": "÷", "F070": "π", "F0B0": "°", "F02D": "-", "F0A3": "≤", "F0B3": "≥", "F0D6": "√"}
_PICTURES = ("pic", "chart", "imagedata", "OLEObject", "relIds", "wgp")
_UNREADABLE_MATHEMATICS = ("nary", "m", "limLow", "limUpp", "bar", "acc", "groupChr", "sPre")


def read(path: str, column: str | None) -> Document:
    check_archive(path)
    word, document = docx.Document(path), Document()
    reader = _Reader(Numbering(word))
    for count, block in enumerate(_blocks(word.element.body), 1):
        if name_of(block) == "p":
            document.add(reader.paragraph(block), f"paragraph {count}")
        else:
            rows = enumerate(reader.table(block), 1)
            document.add_table([(f"row {k} of the table at paragraph {count}", cells) for k, cells in rows], column)
    return document


def _blocks(parent: Any, wanted: tuple[str, ...] = ("p", "tbl")) -> Iterator[Any]:
    """Through content controls and tracked insertions, and then into the text boxes of each."""
    for element in parent:
        if name_of(element) in wanted:
            yield element
            for box in _text_boxes(element) if name_of(element) == "p" else ():
                yield from _blocks(box)
        elif name_of(element) not in _UNSEEN:
            yield from _blocks(element, wanted)


def _text_boxes(parent: Any) -> Iterator[Any]:
    for element in parent:
        if name_of(element) == "txbxContent":
            yield element
        elif name_of(element) not in _UNSEEN:
            yield from _text_boxes(element)


class _Reader:
    def __init__(self, numbering: Numbering) -> None:
        self.numbering = numbering

    def paragraph(self, element: Any) -> str:
        return f"{self.numbering.label(element)}{_text(element).strip()}"

    def table(self, element: Any) -> list[list[str]]:
        return [[self._cell(cell) for cell in _blocks(row, ("tc",))] for row in _blocks(element, ("tr",))]

    def _cell(self, cell: Any) -> str:
        parts = (
            self.paragraph(block) if name_of(block) == "p" else "\n".join(map("\t".join, self.table(block)))
            for block in _blocks(cell)
        )
        return "\n".join(filter(None, parts)).replace(f"\n{PICTURE}", f" {PICTURE}")


def _text(parent: Any) -> str:
    text = ""
    for element in parent if parent is not None else ():
        own = _own_text(element)
        is_mixed = text[-1:].isdigit() and name_of(element) in ("f", "oMath") and re.match(r"\d+/", own)
        follows_part = (
            name_of(element) != "t" and re.search(r"\d/\d+$", text) and own[:1].isalnum() and name_of(parent) != "r"
        )
        text += " " * bool(is_mixed or follows_part and name_of(parent) == "oMath") + own
    return text


def _own_text(element: Any) -> str:
    name = name_of(element)
    style = child(element, "rPr") if name == "r" else None
    if name in _UNSEEN or (child(style, "vanish") is not None and value_of(style, "vanish") not in ("0", "false")):
        return ""
    if name in ("t", *_SIGNS):
        return _SIGNS.get(name) or element.text or ""
    if name in _PICTURES or name in _UNREADABLE_MATHEMATICS:
        return f" {PICTURE} "
    if name == "sym":
        return next((_SYMBOLS[code.upper()] for code in element.attrib.values() if code.upper() in _SYMBOLS), PICTURE)
    if value_of(style, "vertAlign") == "superscript":
        return raised(_text(element))
    return _mathematics(element, name) or _text(element)


def _mathematics(element: Any, name: str) -> str:
    def part(name: str) -> str:
        return _text(child(element, name))

    match name:
        case "f":
            return f"{bracketed(part('num'))}/{bracketed(part('den'))}"
        case "sSup" | "sSubSup":
            return f"{part('e')}{part('sub')}{raised(part('sup'))}"
        case "rad" if part("deg").strip() in ("", "2"):
            return f"√{bracketed(part('e'))}"
        case "rad":
            return f"{bracketed(part('e'))}^(1/{bracketed(part('deg'))})"
        case "d":
            style = child(element, "dPr")
            opening, closing, between = (value_of(style, sign) for sign in ("begChr", "endChr", "sepChr"))
            inner = (between or ", ").join(_text(one) for one in element if name_of(one) == "e")
            return f"{'(' if opening is None else opening}{inner}{')' if closing is None else closing}"
        case "eqArr":
            return ", ".join(_text(one) for one in element if name_of(one) == "e")
    return ""
