"""A file as numbered lines, none of which can fill the memory."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TextIO

from ..errors import InputError

STANDARD_INPUT = "-"
MAX_LINE = 1_000_000
TOO_LONG = f"longer than the limit of {MAX_LINE:,} characters"
BAD_ENCODING = "not text in the expected encoding; try --encoding cp1252 or --encoding utf-16"

CODE_FENCE = re.compile(r"```\w*\s*")  # left round text that was copied from a chat or a web page
_UNDECODED = re.compile("[\ud800-\udfff]")


class Line(NamedTuple):
    number: int
    text: str  # with its line end; only the first MAX_LINE characters of a longer line
    answer: str | None = None  # that stood on it or under it

    @property
    def too_long(self) -> bool:
        return len(self.text) > MAX_LINE


def display_name(path: str) -> str:
    return "standard input" if path == STANDARD_INPUT else path


def open_text(path: str, encoding: str) -> TextIO:
    """Bytes that the encoding does not allow are kept as surrogates, so that they spoil one row and not the run."""
    piped = path == STANDARD_INPUT
    return open(0 if piped else path, encoding=encoding, errors="surrogateescape", closefd=not piped)


def is_undecoded(text: str) -> bool:
    return not text.isascii() and _UNDECODED.search(text) is not None


def read_lines(stream: TextIO) -> Iterator[Line]:
    number = 0
    while text := stream.readline(MAX_LINE + 1):
        number += 1
        if number == 1 and "\0" in text[:8]:
            raise InputError(BAD_ENCODING, "bad_encoding")
        if not CODE_FENCE.fullmatch(text):
            yield Line(number, text)
        while text and not text.endswith("\n"):
            text = stream.readline(MAX_LINE)
