"""A workbook as rows, with each cell as it was typed, before the spreadsheet took it for a date or a percent."""

import datetime
import posixpath
import re
import zipfile
from collections.abc import Iterator
from fractions import Fraction
from typing import Any
from xml.etree import ElementTree

import openpyxl

from ...algebra.printing import show_mixed
from ...errors import InputError
from ...solver.result import FromDate
from .document import MAX_LINES, PICTURE, Document, check_archive
from .tables import add_table

MAX_COLUMNS = 200
_KEY_SHEET = re.compile(r"(?:\b|_)(?:key|answers|solutions)\b", re.IGNORECASE)
_LITERAL = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.')


def read(path: str, column: str | None) -> Document:
    check_archive(path)
    document = Document()
    with open(path, "rb") as stream:  # or the library would go by the extension
        book, pictures = openpyxl.load_workbook(stream, read_only=True, data_only=True), _rows_with_pictures(path)
        for sheet in book.worksheets:
            rows = [
                (f"sheet {sheet.title!r}, row {k}", cells)
                for k, cells in _rows(sheet, pictures.get(sheet.title, set()))
            ]
            if (
                _KEY_SHEET.search(sheet.title)
                and document.items
                and not any("?" in "".join(cells) for _, cells in rows)
            ):
                document.add("Answer key", f"sheet {sheet.title!r}")
            add_table(document, rows, column)
    return document


def _rows(sheet: Any, pictures: set[int]) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = [_typed(cell.value, cell.number_format or "") for cell in row]
        if any(cells[MAX_COLUMNS:]) or (number > MAX_LINES and any(cells)):
            raise InputError(f"a sheet is past the limit of {MAX_LINES:,} rows or {MAX_COLUMNS} columns", "too_long")
        if number in pictures and any(cells):
            longest = max(range(len(cells)), key=lambda k: len(cells[k]))
            cells[longest] += f" {PICTURE}" * (len(cells[longest].split()) > 3)
        if any(cells):
            yield number, cells[:MAX_COLUMNS]


def _typed(value: object, form: str) -> str:
    codes = _LITERAL.sub("", form).lower()
    if isinstance(value, datetime.datetime) and value.year <= 1900 and "h" in codes:
        value = value.time()
    if isinstance(value, datetime.date):
        return _from_date(value, codes)
    if isinstance(value, datetime.timedelta):
        hours, minutes = divmod(round(value.total_seconds() / 60), 60)
        return f"{hours}:{minutes:02}"
    if isinstance(value, datetime.time):
        if "am/pm" in codes:
            return f"{value.hour % 12 or 12}:{value.minute:02} {'am' if value.hour < 12 else 'pm'}"
        return FromDate(f"{value.hour}:{value.minute:02}")
    if isinstance(value, bool) or not isinstance(value, int | float):
        return "" if value is None else str(value)
    if "?/" in codes and abs((simple := Fraction(value).limit_denominator(1000)) - value) < 1e-9:
        return show_mixed(simple)
    if "%" in codes:
        return f"{value * 100:.12g}%"
    sign = re.search(r"(?<!\[)[$£€₹¥]", form)
    return f"{'-' * (value < 0)}{sign[0]}{abs(value):.15g}" if sign else f"{value:.15g}"


def _from_date(date: datetime.date, codes: str) -> str:
    """3/4 becomes 4 March or 3 April, by the country. Where the format does not show which, the fraction is proper."""
    if "y" in codes and "d" in codes and "mmm" in codes:
        return f"{date.day} {date:%B %Y}"
    if "y" in codes and "d" not in codes:
        return FromDate(f"{date.month}/{date.year % 100}")
    top, bottom = sorted((date.month, date.day))
    if "mmm" not in codes and codes != "mm-dd-yy" and "d" in codes and "m" in codes and not codes.startswith("y"):
        top, bottom = (date.month, date.day) if codes.index("m") < codes.index("d") else (date.day, date.month)
    return FromDate(f"{top}/{bottom}")


def _rows_with_pictures(path: str) -> dict[str, set[int]]:
    """By sheet. The library finds pictures only with Pillow, and only when it holds the whole workbook in memory."""
    with zipfile.ZipFile(path) as archive:
        members = set(archive.namelist())

        def elements(member: str, name: str) -> list[ElementTree.Element]:
            return ElementTree.fromstring(archive.read(member)).findall(f".//{name}") if member in members else []

        def related(member: str) -> dict[str, str]:
            folder, name = posixpath.split(member)
            links = elements(f"{folder}/_rels/{name}.rels", "{*}Relationship")
            return {
                one.attrib["Id"]: posixpath.normpath(posixpath.join(folder, one.attrib["Target"])).lstrip("/")
                for one in links
            }

        found, sheets = {}, related("xl/workbook.xml")
        for sheet in elements("xl/workbook.xml", "{*}sheet"):
            own = sheets[next(value for key, value in sheet.attrib.items() if key.endswith("}id"))]
            drawings = (member for member in related(own).values() if "drawings/" in member and member.endswith(".xml"))
            anchors = (row for drawing in drawings for row in elements(drawing, "{*}from/{*}row"))
            found[sheet.attrib["name"]] = {int(row.text or 0) + 1 for row in anchors}
        return found
