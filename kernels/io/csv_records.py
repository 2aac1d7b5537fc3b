"""Records from a spreadsheet saved as CSV."""

import csv
import itertools
from collections import deque
from collections.abc import Iterable, Iterator

from ..errors import InputError
from .directions import Heading
from .headings import ASKS
from .lines import TOO_LONG, Line
from .records import TEXT_NAMES, Record, bad_record, find_field, no_text_field

SEPARATORS = ",;\t|"
MAX_TITLE_LINES = 50
MAX_ROW_LINES = 1000


def csv_records(lines: Iterator[Line], column: str | None, usual: str) -> Iterator[Record | Heading]:
    """`usual` is the separator to assume where the header has one column, and so shows none."""
    title, header, separator = _find_header(lines, column, usual)
    yield from title
    names = distinct_names(header)
    for line, cells in _split(lines, separator, len(names)):
        if isinstance(cells, InputError):
            yield Record(line, {}, cells)
        elif (cells := _trimmed(cells)) and cells != header:  # sheets that were joined repeat their header
            yield _record(line, names, cells, separator)


def unused_name(name: str, taken: Iterable[str]) -> str:
    """Spreadsheets and databases ignore the case of a column's name, so this does too."""
    folded = {other.casefold() for other in taken}
    options = itertools.chain([name], (f"{name}_{count}" for count in itertools.count(2)))
    return next(option for option in options if option.casefold() not in folded)


def _record(line: int, names: list[str], cells: list[str], separator: str) -> Record:
    if len(names) == 1:  # a list of problems under one heading needs no quotes
        cells = [separator.join(cells)]
    if len(cells) > len(names):
        message = f"{len(cells)} cells under {len(names)} headings; put quotes round text that holds {separator!r}"
        return bad_record(line, message)
    return Record(line, dict(itertools.zip_longest(names, cells, fillvalue="")), decimal_comma=separator == ";")


def _find_header(lines: Iterator[Line], column: str | None, usual: str) -> tuple[list[Heading], list[str], str]:
    """The title, the first line that names the text column, and the separator under which it does."""
    widest: list[str] = []
    title: list[Heading] = []
    for line in itertools.islice(lines, MAX_TITLE_LINES):
        for separator in dict.fromkeys(usual + SEPARATORS):
            cells = _trimmed(next(csv.reader([line.text[:20_000]], delimiter=separator, skipinitialspace=True), []))
            if find_field(cells, [column] if column else TEXT_NAMES):
                return title, cells, separator
            if len(cells) > max(len(widest), 1) or not widest:
                widest = cells
        title.append(Heading(line.text[:2000].strip(f'{SEPARATORS}" \n')))
    raise InputError(no_text_field("column", column, widest) if widest else "it holds no problems")


def _trimmed(cells: list[str]) -> list[str]:
    while cells and not cells[-1].strip():
        cells.pop()
    return cells


def distinct_names(header: list[str]) -> list[str]:
    names: list[str] = []
    for position, name in enumerate(header, 1):
        names.append(unused_name(name.strip() or f"column_{position}", names))
    return names


def _split(lines: Iterator[Line], separator: str, width: int) -> Iterator[tuple[int, list[str] | InputError]]:
    """Rows of cells. A quote that is never closed spoils its own line only: those that it swallowed are read again."""
    waiting: deque[Line] = deque()
    taken: list[Line] = []

    def feed() -> Iterator[str]:
        while len(taken) < MAX_ROW_LINES and (line := waiting.popleft() if waiting else next(lines, None)):
            taken.append(line)
            if line.too_long:
                return
            yield line.text

    while True:
        taken.clear()
        try:
            cells = next(csv.reader(feed(), delimiter=separator, skipinitialspace=True, strict=True), None)
        except csv.Error:
            cells = None
        if not taken:
            return
        # With tabs, or under one heading, cells are seldom quoted, and so one may open with a quotation.
        as_typed = taken[0].text.rstrip("\n").split(separator)
        may_be_typed = width == 1 or (separator == "\t" and len(as_typed) == width)
        if cells is not None and not (may_be_typed and _swallows_rows(taken, separator, width)):
            yield taken[0].number, cells
            continue
        waiting.extendleft(reversed(taken[1:]))
        if len(taken[0].text) > csv.field_size_limit():
            yield taken[0].number, InputError(f"the row is {_too_long(taken[0])}", "too_long")
        elif may_be_typed or (separator == "\t" and len(as_typed) < width):
            yield taken[0].number, as_typed
        else:
            yield taken[0].number, InputError('a quote is left open; write " inside a quoted cell as ""', "bad_row")


def _swallows_rows(taken: list[Line], separator: str, width: int) -> bool:
    """Whether the lines of what seems one quoted cell are whole rows, the last of which happens to end in a quote."""
    if width == 1:
        is_whole = (
            line.text.lstrip('"')[:1].isupper() and line.text[1:2] != ")" and ASKS.search(line.text) for line in taken
        )
        return separator == "\t" and len(taken) > 1 and all(is_whole)
    return len(taken) > 1 and taken[-1].text.count(separator) == width - 1


def _too_long(line: Line) -> str:
    return TOO_LONG if line.too_long else f"over the limit of {csv.field_size_limit():,} characters in a cell"
