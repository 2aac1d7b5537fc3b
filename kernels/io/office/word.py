"""A Word file as lines, with its automatic numbers written out and its equations in plain signs."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

import docx

from .document import PICTURE, Document, bracketed, check_archive, followed_by, raised
from .numbering import Numbering, attribute, child, name_of, value_of
from .tables import add_table

_UNSEEN = ("del", "moveFrom", "Fallback", "instrText", "pPr", "rPr", "txbxContent")
_RAISED = "\x01{}\x02"  # XML cannot hold these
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
            add_table(document, [(f"row {k} of the table at paragraph {count}", cells) for k, cells in rows], column)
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
        return f"{self.numbering.label(element)}{re.sub(' +', ' ', _text(element)).strip()}"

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
    elements = (one for one in (() if parent is None else parent) if not _is_unseen(one))
    for is_raised, run in itertools.groupby(elements, lambda one: _style(one, "vertAlign") == "superscript"):
        if is_raised:
            text += _RAISED.format("".join(map(_text, run)))
            continue
        for element in run:
            own = _own_text(element)
            if name_of(element) in ("f", "oMath") and re.fullmatch(r"\s*\d+/\d+\s*", own):
                text = followed_by(text, own) + " " * (name_of(element) == "oMath")
            else:
                text += (
                    " " * bool(name_of(parent) == "oMath" and re.search(r"\d/\d+$", text) and own[:1].isalnum()) + own
                )
    text = re.sub(_RAISED.format(r"(\d+)") + r"[⁄∕]", r" \1/", text)  # 2¹⁄₂
    text = re.sub(r"(?<!\S)" + _RAISED.format(r"(\d+)") + "/", r"\1/", text)
    text = re.sub(_RAISED.format("0") + r"(?= ?[CF]\b)", "°", text)
    return re.sub(_RAISED.format("(.*?)"), lambda power: raised(power[1]), text)


def _style(element: Any, name: str) -> str | None:
    """Of a run of text. One that is merely present is "true"."""
    style = child(child(element, "rPr"), name) if name_of(element) == "r" else None
    return None if style is None else attribute(style, "val") or "true"


def _is_unseen(element: Any) -> bool:
    is_struck = any(_style(element, name) not in (None, "0", "false") for name in ("vanish", "strike", "dstrike"))
    return is_struck or name_of(element) in _UNSEEN


def _own_text(element: Any) -> str:
    name = name_of(element)
    if name in ("t", *_SIGNS):
        return _SIGNS.get(name) or element.text or ""
    if name in _PICTURES or name in _UNREADABLE_MATHEMATICS:
        return f" {PICTURE} "
    if name == "sym":
        return next((_SYMBOLS[code.upper()] for code in element.attrib.values() if code.upper() in _SYMBOLS), PICTURE)
    return _mathematics(element, name) or _text(element)


def _mathematics(element: Any, name: str) -> str:
    def part(name: str) -> str:
        return _text(child(element, name))

    match name:
        case "f":
            return f"{bracketed(part('num'))}/{bracketed(part('den'))}"
        case "sSup" | "sSubSup":
            base = bracketed(part("e")) if "/" in part("e") else part("e")
            return f"{base}{part('sub')}{raised(part('sup'))}"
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
