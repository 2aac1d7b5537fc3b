"""Records from JSON Lines and from JSON."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TextIO

from ..errors import InputError
from .directions import Heading
from .headings import could_be_problem, is_direction
from .lines import BAD_ENCODING, TOO_LONG, Line
from .records import TEXT_NAMES, Record, bad_record, field_value, find_field, plain_name

MAX_VALUE = 16_000_000
"""Characters in one item of a JSON list, or in a whole file that is one object."""

MAX_DEPTH = 20

_LISTS = ("problems", "questions", "exercises")
_ABOUT = """title name description source version tags keywords topic topics subject author authors license licence
notes meta metadata answer answers key answerkey solution solutions"""
_NO_PROBLEMS = frozenset(_ABOUT.split())
_SUM = re.compile(r"(?!\d{4}-\d\d-)[\d.()]+(?:[-+*/x×÷^][\d.()]+)+=?\??")
_CHUNK = 65_536
_SPACE = re.compile(r"\s*")


def _finite(text: str) -> float | None:
    """Kept fields are written out again, and strict JSON has no NaN or infinity."""
    return value if math.isfinite(value := float(text)) else None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A second list under the same name is added to the first, where `dict` would drop the first."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if isinstance(value, list) and isinstance(fields.get(name), list):
            fields[name] += value
        else:
            fields[name] = value
    return fields


_DECODER = json.JSONDecoder(parse_float=_finite, parse_constant=_finite, object_pairs_hook=_object, strict=False)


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


def json_records(stream: TextIO, column: str | None) -> Iterator[Record | Heading]:
    """From a list, an object that holds lists, or objects one after another. A list is never in memory whole."""
    scanner, names = _Scanner(stream), [column] if column else TEXT_NAMES
    while scanner.peek():
        for line, value in _listed(scanner) if scanner.take("[") else [(scanner.line, scanner.value())]:
            found = _unwrapped(value, names, 1) if isinstance(value, dict | list) or _is_section(value) else []
            for item in found if _has_problem(found) or _is_section(value) else [value]:
                yield item if isinstance(item, Heading) else _record(line, item)


def _listed(scanner: "_Scanner") -> Iterator[tuple[int, Any]]:
    while not scanner.take("]"):
        yield scanner.line, scanner.value()
        if not scanner.take(",") and scanner.peek() != "]":
            raise InputError(f"not valid JSON at line {scanner.line} (a comma or a closing bracket is missing)")


def _has_empty_list(value: Any) -> bool:
    return isinstance(value, dict) and field_value(value, *_LISTS) == []


def _unwrapped(value: Any, names: Sequence[str], depth: int, is_sure: bool = False) -> list[Any]:
    """Every problem in {"title": "Week 3", "easy": [...], "hard": [...]}, among the headings that may direct them."""
    if depth > MAX_DEPTH:
        raise InputError(f"its lists and objects are nested more than {MAX_DEPTH} deep")
    if isinstance(value, dict):
        return _of_object(value, names, depth, is_sure)
    if isinstance(value, list):
        items = [_unwrapped(item, names, depth + 1, is_sure) for item in value]
        has_problem = any(map(_has_problem, items))  # and then each of its items is one, or is a bad row
        pairs = zip(value, items, strict=True)
        return [
            one
            for item, found in pairs
            for one in (found if not has_problem or _has_problem(found) or _is_section(item) else [item])
        ]
    if isinstance(value, str) and is_direction(value, stands_alone=True):
        return [Heading(value, max(depth - 1, 0))]
    is_worded = isinstance(value, str) and (" " in value.strip() or _SUM.fullmatch(value))
    return [value] if is_sure or (is_worded and could_be_problem(value)) else []


def _of_object(value: dict[str, Any], names: Sequence[str], depth: int, is_sure: bool) -> list[Any]:
    lists = [key for key, item in value.items() if plain_name(key) in _LISTS and isinstance(item, list | dict)]
    text = field_value(value, *names) if find_field(value, names) else []
    if not isinstance(text, list | dict):
        own = [value] if not lists or (isinstance(text, str) and could_be_problem(text)) else []
        return own + [item for key in lists for item in _unwrapped(value[key], names, depth + 1, True)]
    # The keys of an object have no order, so its directions are for all that it holds, and for nothing else.
    texts = [inner for inner in value.values() if isinstance(inner, str) and len(inner) < _CHUNK]
    nested = [
        item for key, inner in value.items() if plain_name(key) not in _NO_PROBLEMS
        for item in _unwrapped(inner, names, depth + 1, key in lists and isinstance(inner, list))
    ]  # fmt: skip
    if lists or (_has_problem(nested) and any(isinstance(inner, list | dict) for inner in value.values())):
        headings = [Heading(one, depth) for one in texts if not could_be_problem(one)]
        return [*headings, *nested, Heading("", depth, ends=True)]
    return [value] if is_sure or _has_problem(nested) else []  # a row whose text has another name: its error says so


def _has_problem(items: list[Any]) -> bool:
    return not all(isinstance(item, Heading) for item in items)


def _is_section(item: Any) -> bool:
    return _has_empty_list(item) or (isinstance(item, str) and is_direction(item, stands_alone=True))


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
