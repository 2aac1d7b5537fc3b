"""Where `solve` gets its problems: the command line, files, a pipe, or a person at a terminal."""

import itertools
import os
import re
import stat
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..errors import InputError
from ..io.lines import STANDARD_INPUT, display_name
from ..io.problems import ReadOptions, Row, read_rows, read_text
from .console import say

# What a shell leaves of "$4.50" and "$4." inside double quotes: ".50", ".", two spaces; or its own name, for "$0.25".
_EATEN_PRICE = re.compile(
    r"\b(?:costs?|costing|for|pays?|paid|spends?|spent|worth|earns?|earned|charges?|charged|has|had|of|is|at)"
    r" (?:\.\d\d\b(?! ?%)|[.,?](?!\d)|,?0\d+\b(?!:)| \w)|(?:\b(?:ba|z|da)|/)sh\.\d"
)


@dataclass(slots=True)
class Intake:
    rows: Iterator[Row]  # each has an id
    columns: list[str]  # of each file's first good row
    batch: bool  # False where the user can see which problem each result is for
    has_key: bool = False  # some sheet gives answers of its own


def read_options(arguments: Namespace) -> ReadOptions:
    return ReadOptions(arguments.input_format, arguments.encoding, arguments.column, hint=say)


def open_intake(arguments: Namespace) -> Intake:
    """Every file is opened here, so that a missing one is reported before any work is done."""
    if arguments.from_setup is not None:
        refuse_output_as_input([arguments.from_setup])
        fields = {"text": arguments.text or "", "setup": read_text(arguments.from_setup, arguments.encoding)}
        return Intake(iter([Row("1", fields["text"], fields=fields)]), list(fields), batch=False)
    text = None if arguments.text == STANDARD_INPUT else arguments.text
    paths = arguments.files + [STANDARD_INPUT] * (arguments.text == STANDARD_INPUT)
    if text is None and not paths:
        if os.isatty(0) and arguments.input_format in (None, "lines"):
            return Intake(_numbered(_prompted_rows()), ["text"], batch=False)
        paths = [STANDARD_INPUT]
    refuse_output_as_input(paths)
    streams = [] if text is None else [iter([_typed_row(text)])]
    streams += [read_rows(path, read_options(arguments)) for path in paths]
    columns: dict[str, None] = {}
    parts: list[Iterator[Row]] = []
    has_key = False
    for stream in streams:
        # Only what needs the columns looks past a bad row: the writer of a pipe may be waiting for its result.
        head = _up_to_good_row(stream, 100 if arguments.csv or arguments.answer_column else 1)
        columns.update(dict.fromkeys(head[-1].fields))
        has_key |= head[-1].has_key
        parts += [iter(head), stream]
    return Intake(_numbered(itertools.chain(*parts)), list(columns), bool(paths), has_key)


def title_of(arguments: Namespace) -> str:
    """For a printed page: the name of the sheet's file."""
    names = [os.path.splitext(os.path.basename(path))[0] for path in arguments.files if path != STANDARD_INPUT]
    title = re.sub(r"[_-]+", " ", names[0]).strip() if len(names) == 1 else ""
    return title[:1].upper() + title[1:] or "Word problems"


def refuse_output_as_input(paths: Iterable[str | os.PathLike[str]]) -> None:
    """With `-f k.csv >> k.csv` each result would be read as one more problem, until the disk was full."""
    try:
        output = os.fstat(sys.stdout.fileno())
    except OSError:  # a program that calls main() may have put a buffer in its place
        return
    for path in map(str, paths) if stat.S_ISREG(output.st_mode) else ():
        source = 0 if path == STANDARD_INPUT else path
        if os.path.exists(source) and os.path.samestat(output, os.stat(source)):
            raise InputError(f"{display_name(path)} is both the input and the output; write to another file")


def _up_to_good_row(rows: Iterator[Row], most: int) -> list[Row]:
    head = []
    for row in itertools.islice(rows, most):
        head.append(row)
        if row.error is None:
            break
    return head


def _typed_row(text: str) -> Row:
    if " " not in text and re.search(r"\.(?:txt|csv|tsv|jsonl?|docx|xlsx|pdf)$", text) or os.path.isfile(text):
        raise InputError(f"{text} looks like a file; put -f before it")
    if _EATEN_PRICE.search(text) and "$" not in text:
        say("a price may be missing: a shell removes $4 inside double quotes, so put the problem in single quotes")
    return Row(None, text, fields={"text": text})


def _prompted_rows() -> Iterator[Row]:
    print("Type a problem and press Enter. Ctrl-D ends.", file=sys.stderr)
    while True:
        print("problem> ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        if not line or line.strip().lower() in ("quit", "exit"):
            print(file=sys.stderr)
            return
        if text := line.strip():
            yield Row(None, text, fields={"text": text})


def _numbered(rows: Iterator[Row]) -> Iterator[Row]:
    for ordinal, row in enumerate(rows, 1):
        row.id = row.id or str(ordinal)
        yield row
