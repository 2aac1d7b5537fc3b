"""A table of an office file: problems under a header, problems laid out in cells, a key, or one problem's figures."""

import itertools
import re
from collections.abc import Iterator, Sequence

from ..csv_records import MAX_TITLE_LINES, distinct_names
from ..directions import Heading
from ..headings import ASKS
from ..keys import is_key_heading
from ..records import EXPECTED, TEXT_NAMES, find_field, plain_name
from .document import Document

Rows = Sequence[tuple[str, list[str]]]
"""Each after its place."""

_ANSWER_NAMES = ("answer", "answers", "key", "answerkey", "correctanswer")
_OPTION_NAME = re.compile(r"(?:option|choice)?([a-e])")
LEAST_WORDS = 4  # in a problem


def add_table(document: Document, rows: Rows, column: str | None) -> None:
    names = [column] if column else TEXT_NAMES
    for head, (_, cells) in enumerate(rows[:MAX_TITLE_LINES]):
        name = find_field(cells, names)
        below = [own[cells.index(name)] for _, own in rows[head + 1 :] if name and len(own) > cells.index(name)]
        # "Question" may also head a column of numbers, as in a key.
        if name and (
            column or _repeats(cells, names) or any(not cell.strip(" .)").isdecimal() for cell in below if cell)
        ):
            document.items += [Heading(" ".join(title).strip()) for _, title in rows[:head]]
            _add_lines(document, _add_records(document, cells, rows[head + 1 :], names))
            return
    _add_lines(document, rows)


def _repeats(header: list[str], names: Sequence[str]) -> bool:
    """Whether it has two columns for the text, such as "Problem" for the number beside "Question"."""
    return len({plain_name(cell) for cell in header} & set(names)) > 1


def _add_records(document: Document, header: list[str], rows: Rows, names: Sequence[str]) -> Rows:
    """Returns the rows from a key's heading on. A header that repeats across the table has a block under each."""
    stop = next((k for k, (_, cells) in enumerate(rows) if is_key_heading(" ".join(cells))), len(rows))
    width = max([len(header), *(len(cells) for _, cells in rows[:stop])])
    first = next(cell for cell in header if cell)
    starts = (
        [k for k, cell in enumerate(header) if cell == first]
        if header.count(str(find_field(header, names))) > 1
        else [0]
    )
    for start, end in itertools.pairwise([*starts, width]):
        fields = distinct_names([*header, *[""] * width][start:end])
        for place, cells in rows[:stop]:
            if any(cells[start:end]) and cells != header:
                _add_record(document, dict(itertools.zip_longest(fields, cells[start:end], fillvalue="")), place, names)
    return rows[stop:]


def _add_record(document: Document, fields: dict[str, str], place: str, names: Sequence[str]) -> None:
    options = [(match[1], fields[name]) for name in fields if (match := _OPTION_NAME.fullmatch(plain_name(name)))]
    if len(options) > 1 and (text := find_field(fields, names)):
        fields[text] += "".join(f"\n{letter.upper()}) {option}" for letter, option in options if option)
    answer = find_field(fields, _ANSWER_NAMES)
    document.add_record(fields | {EXPECTED: fields[answer]} if answer else fields, place)


def _add_lines(document: Document, rows: Rows) -> None:
    filled = [(place, [cell for cell in cells if cell.strip()]) for place, cells in rows]
    for place, cells in _upright(filled):
        for text in _lines_of(cells):
            document.add(text, place)
    if filled:
        document.add("", filled[-1][0])


def _upright(rows: Rows) -> Rows:
    """A key may have a row of numbers above a row of answers."""
    numbers = [cell for cell in rows[0][1] if cell.isdecimal()] if len(rows) == 2 else []
    if len(numbers) < 3 or numbers != [str(k + 1) for k in range(len(numbers))] or len(rows[1][1]) < len(numbers):
        return rows
    return [(rows[1][0], list(pair)) for pair in zip(numbers, rows[1][1][-len(numbers) :], strict=True)]


def _lines_of(cells: list[str]) -> Iterator[str]:
    """Problems that stand side by side are taken apart, and a short cell after a question is its answer."""
    is_problem = [
        len(cell.split()) >= LEAST_WORDS and bool(ASKS.search(cell) or cell.rstrip().endswith(".")) for cell in cells
    ]
    if not any(is_problem):
        yield "\t".join(cells)
        return
    is_numbered = cells[0].strip(" .)").isdecimal()
    starts = [k - (is_numbered and cells[k - 1].strip(" .)").isdecimal()) for k, own in enumerate(is_problem) if own]
    for start, end in itertools.pairwise([0, *starts[1:], len(cells)]):
        own = cells[start:end]
        if own[0].strip(" .)").isdecimal():
            own = [f"{own[0].strip(' .)')}. {own[1]}", *own[2:]]
        has_answer = (
            len(own) == 2 and len(own[1].split()) < LEAST_WORDS and ASKS.search(own[0]) and "mark" not in own[1]
        )
        yield (f"{own[0]}\nAnswer: {own[1]}" if has_answer else "\t".join(own)) + "\n"
