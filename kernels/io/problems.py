"""Files of problems, in any of the formats, as one row for each problem."""

import contextlib
import itertools
import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TextIO

from ..errors import InputError
from .answer_lines import split_answer, with_answers
from .csv_records import csv_records
from .directions import Heading, with_directions
from .json_records import json_records, jsonl_records
from .keys import Key, find_keys, is_key_heading, with_keys, without_keys
from .lines import (
    BAD_ENCODING,
    CODE_FENCE,
    MAX_LINE,
    STANDARD_INPUT,
    Line,
    display_name,
    is_undecoded,
    open_text,
    read_lines,
)
from .office import READERS, read_document
from .office.document import Document
from .records import Record, problem_id, problem_text
from .worksheet import is_worksheet, is_wrapped, line_records, paragraph_records, split_heading

FORMAT_OF_EXTENSION = {".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "json", ".csv": "csv", ".tsv": "csv"}
_DOCUMENTS = {".docx": "docx", ".xlsx": "xlsx", ".xlsm": "xlsx", ".pdf": "pdf"}
_SAVED_AS = {".xls": ".xlsx", ".ods": ".xlsx", ".doc": ".docx", ".odt": ".docx", ".rtf": ".docx"}
_SAMPLE_LINES = 200
_SAMPLE_CHARACTERS = 50_000


@dataclass(frozen=True, slots=True)
class ReadOptions:
    format: str | None = None  # None goes by the extension
    encoding: str = "utf-8-sig"
    column: str | None = None
    hint: Callable[[str], None] | None = None  # told when standard input seems to be in another format


@dataclass(slots=True)
class Row:
    """One problem as the user gave it, or the error that stands in its place."""

    id: str | None
    text: str
    place: str = ""  # "sheet.csv, line 4"
    fields: dict[str, Any] = field(default_factory=dict)
    error: InputError | None = None
    directions: str = ""
    decimal_comma: bool = False
    has_key: bool = False  # as a Record's, and so is the next
    above: str = ""


def read_rows(path: str, options: ReadOptions) -> Iterator[Row]:
    """Streams. A bad row carries its error; a file that is unreadable or empty raises InputError."""
    name, extension = display_name(path), os.path.splitext(path)[1].lower()
    form, empty = options.format or (FORMAT_OF_EXTENSION | _DOCUMENTS).get(extension), True
    with _opened(path, options.encoding) as stream:
        if form is None and extension in _SAVED_AS:
            raise InputError(f"{extension} files are not read; save it as {_SAVED_AS[extension]}")
        document = read_document(path, form, options.column) if form in READERS else None
        records = _document_records(document) if document else _records(stream, path, form, options)
        for record in with_directions(records):
            empty = False
            place = document.places[record.line - 1] if document else f"line {record.line}"
            yield _row(record, f"{name}, {place}", options.column)
    if empty:
        raise InputError(f"{name} holds no problems", "empty")


def read_text(path: str, encoding: str) -> str:
    """A file that is one text, such as a setup. Enough is read to show that it is past the limit."""
    with _opened(path, encoding) as stream:
        text = stream.read(MAX_LINE)
        if is_undecoded(text) or "\0" in text:
            raise UnicodeError
    if not text.strip():
        raise InputError(f"{display_name(path)} is empty", "empty")
    return "\n".join("" if CODE_FENCE.fullmatch(line) else line for line in text.split("\n"))


@contextlib.contextmanager
def _opened(path: str, encoding: str) -> Iterator[TextIO]:
    name = display_name(path)
    try:
        with open_text(path, encoding) as stream:
            yield stream
    except OSError as error:
        raise InputError(f"cannot read {name}: {(error.strerror or str(error)).lower()}") from None
    except UnicodeError:
        raise InputError(f"cannot read {name}: {BAD_ENCODING}", "bad_encoding") from None
    except InputError as error:
        raise InputError(f"cannot read {name}: {error}", error.reason) from None


def _records(stream: TextIO, path: str, form: str | None, options: ReadOptions) -> Iterator[Record | Heading]:
    lines = read_lines(stream)
    match form:
        case "json":
            return json_records(stream, options.column)
        case "jsonl":
            return jsonl_records(lines)
        case "csv":
            return csv_records(lines, options.column, "\t" if path.lower().endswith(".tsv") else ",")
        case "lines":
            return line_records(lines)
        case "paragraphs" if not stream.seekable():
            return paragraph_records(with_answers(lines, live=True), live=True)
        case None if path == STANDARD_INPUT or not stream.seekable():
            return line_records(_hinting(lines, options.hint) if options.hint else lines)
    start = stream.tell()
    keys, has_answers = find_keys(lines)
    stream.seek(start)
    lines = with_answers(without_keys(read_lines(stream), list(keys)), live=False)
    return with_keys(paragraph_records(lines) if form else _text_records(lines), keys, has_answers)


def _document_records(document: Document) -> Iterator[Record | Heading]:
    keys, has_answers = find_keys(
        item if isinstance(item, Line) else Line(item.line, "A problem?")
        for item in document.items
        if not isinstance(item, Heading)
    )
    has_answers |= any(isinstance(item, Record) and item.has_key for item in document.items)
    runs = [list(run) for _, run in itertools.groupby(document.items, lambda item: isinstance(item, Line))]

    def records(spans: list[Key]) -> Iterator[Record | Heading]:
        for run in runs:
            yield from (item for item in run if not isinstance(item, Line))
            yield from _text_records(
                with_answers(without_keys((one for one in run if isinstance(one, Line)), spans), False)
            )

    return with_keys(records(list(keys)), keys, has_answers)


def _text_records(lines: Iterator[Line]) -> Iterator[Record | Heading]:
    sample: list[Line] = []
    size = 0
    while len(sample) < _SAMPLE_LINES and size < _SAMPLE_CHARACTERS and (line := next(lines, None)):
        sample.append(line)
        size += len(line.text)
    heading, sample = split_heading(sample)
    rest = itertools.chain(sample, lines)
    return itertools.chain(
        heading, paragraph_records(rest) if is_worksheet(sample) else line_records(rest, headed=True)
    )


def _hinting(lines: Iterator[Line], hint: Callable[[str], None]) -> Iterator[Line]:
    """A pipe cannot be sampled, since its writer may be waiting for each answer; so it is watched as it goes by."""
    previous = ""
    for line in itertools.islice(lines, _SAMPLE_LINES):
        advice = None if line.too_long else _advice(previous, line.text)
        if advice:
            hint(f"each line is read as one problem; {advice}")
        yield line
        if advice:
            break
        previous = "" if line.too_long else line.text
    yield from lines


def _advice(previous: str, text: str) -> str | None:
    if text.lstrip().startswith(('{"', "[{", '["')):
        return "for JSON, add --input-format jsonl or --input-format json"
    if previous and (is_key_heading(text) or split_answer(text)[1]):
        return "for a worksheet with its answers, give the file with -f"
    if is_wrapped(previous, text) or (previous.strip() and "?" not in previous and text.startswith(("How ", "What "))):
        return "for a worksheet with wrapped lines, add --input-format paragraphs"
    return None


def _row(record: Record, place: str, column: str | None) -> Row:
    row = Row(problem_id(record.fields), "", place, *record[1:])
    if row.error is None:
        try:
            _check_decoded(record.fields.items())
            row.text = problem_text(record.fields, column)
        except InputError as error:
            row.error = error
    return row


def _check_decoded(fields: Iterable[tuple[str, Any]]) -> None:
    if any(is_undecoded(name) or isinstance(value, str) and is_undecoded(value) for name, value in fields):
        raise InputError(BAD_ENCODING, "bad_encoding")
