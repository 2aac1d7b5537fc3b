"""Records from JSON Lines and from JSON."""

import json
import math
import re
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from ..errors import InputError
from .lines import BAD_ENCODING, TOO_LONG, Line
from .records import TEXT_NAMES, Record, bad_record, find_field

MAX_VALUE = 16_000_000
"""Characters in one item of a JSON list, or in a whole file that is one object."""

_CHUNK = 65_536
_SPACE = re.compile(r"\s*")


def _finite(text: str) -> float | None:
    """Kept fields are written out again, and strict JSON has no NaN or infinity."""
    return value if math.isfinite(value := float(text)) else None


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite, strict=False)


def jsonl_records(lines: Iterable[Line]) -> Iterator[Record]:
    for line in lines:
        text = line.text.strip().lstrip("\ufeff")  # files joined with cat keep their byte-order marks
        if line.too_long:
            yield bad_record(line.number, f"the line is {TOO_LONG}", "too_long")
        elif text:
            try:
                yield _record(line.number, _DECODER.decode(text))
            except (ValueError, RecursionError) as error:
                yield bad_record(line.number, f"{_complaint(error)}; each line must be one object (see --input-format)")


def json_records(stream: TextIO) -> Iterator[Record]:
    """From a list, an object that holds a list, or objects one after another. A list is never in memory whole."""
    scanner = _Scanner(stream)
    while scanner.peek():
        if scanner.take("["):
            yield from _list_records(scanner)
        else:
            line, value = scanner.line, scanner.value()
            yield from (_record(line, item) for item in _unwrapped(value))


def _list_records(scanner: "_Scanner") -> Iterator[Record]:
    while not scanner.take("]"):
        yield _record(scanner.line, scanner.value())
        if not scanner.take(",") and scanner.peek() != "]":
            raise InputError(f"not valid JSON at line {scanner.line} (a comma or a closing bracket is missing)")


def _unwrapped(value: Any) -> list[Any]:
    """{"title": "Week 3", "problems": [...]} stands for its list."""
    if not isinstance(value, dict) or find_field(value, TEXT_NAMES):
        return [value]
    lists = [item for item in value.values() if isinstance(item, list) and item]
    named = find_field(value, ("problems", "questions", "exercises"))
    if named and isinstance(value[named], list):
        return list(value[named])
    return lists[0] if len(lists) == 1 and isinstance(lists[0][0], dict) else [value]


def _record(line: int, value: Any) -> Record:
    if isinstance(value, str):
        return Record(line, {"text": value})
    if isinstance(value, dict):
        return Record(line, value)
    return bad_record(line, 'a row must be an object such as {"text": "..."}')


def _complaint(error: Exception) -> str:
    cause = error.msg if isinstance(error, json.JSONDecodeError) else "nested too deeply, or a number is too long"
    return f"not valid JSON ({cause.removesuffix(' at')})"


class _Scanner:
    """Hands out JSON values one at a time, holding little more of the file than the current one."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._buffer = stream.read(_CHUNK)
        self._at = 0
        self.line = 1
        if "\0" in self._buffer[:8]:
            raise InputError(BAD_ENCODING, "bad_encoding")

    def peek(self) -> str:
        """The next character that is not space; "" at the end."""
        while True:
            space = _SPACE.match(self._buffer, self._at)
            self._advance(space.end() if space else self._at)
            if self._at < len(self._buffer) or not self._fill():
                return self._buffer[self._at : self._at + 1]

    def take(self, character: str) -> bool:
        found = self.peek() == character
        self._at += found
        return found

    def value(self) -> Any:
        while True:
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._at)
            except (ValueError, RecursionError) as error:
                line = self.line + self._buffer.count("\n", self._at, getattr(error, "pos", self._at))
                if len(self._buffer) - self._at > MAX_VALUE:
                    message = f"the value at line {self.line} is broken, or over the limit of {MAX_VALUE:,} characters"
                    raise InputError(message, "too_long") from None
                if not self._fill():
                    raise InputError(f"line {line} is {_complaint(error)}") from None
            else:
                self._advance(end)
                return value

    def _advance(self, end: int) -> None:
        self.line += self._buffer.count("\n", self._at, end)
        self._at = end

    def _fill(self) -> bool:
        """Doubles what is held, so that a long value is decoded only a few times over."""
        rest = self._buffer[self._at :]
        more = self._stream.read(max(_CHUNK, len(rest)))
        self._buffer, self._at = rest + more, 0
        return bool(more)
