"""Records: what every file format is read into, before it is known which field is the problem."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from ..errors import InputError

TEXT_NAMES = ("text", "question", "problem", "squestion", "questiontext", "problemtext", "wordproblem")
ID_NAMES = ("id", "iindex", "problemid", "questionid", "exercise", "#", "no", "number")
EXPECTED = "expected"
"""The field that holds a sheet's own answer."""


class Record(NamedTuple):
    line: int
    fields: dict[str, Any]
    error: InputError | None = None
    directions: str = ""  # those above it in the file, a sentence a line
    decimal_comma: bool = False  # the file is of the kind in which "2,5" is one number
    has_key: bool = False  # the sheet gives answers of its own, to this problem or to others
    above: str = ""  # the titles and instructions between it and the problem before, one a line


def bad_record(line: int, message: str, reason: str = "bad_row") -> Record:
    return Record(line, {}, InputError(message, reason))


@lru_cache(maxsize=1024)
def plain_name(name: str) -> str:
    """So that "Question Text:" and "question_text" name the same column."""
    return re.sub(r"[\s_.:\-\ufeff]+", "", name).casefold()


def find_field(fields: Iterable[str], names: Iterable[str]) -> str | None:
    """The user's spelling of the first of these names that is there."""
    spellings = {plain_name(field): field for field in reversed(list(fields))}
    return next((spellings[name] for name in map(plain_name, names) if name in spellings), None)


def field_value(fields: Mapping[str, Any], *names: str) -> Any:
    """None for a field that is absent or blank."""
    field = names[0] if names[0] in fields else find_field(fields, names)
    value = None if field is None else fields[field]
    return None if isinstance(value, str) and not value.strip() else value


def problem_text(fields: Mapping[str, Any], column: str | None) -> str:
    if column is not None:
        values = [fields[name]] if (name := column if column in fields else find_field(fields, [column])) else []
    else:
        values = [value for field, value in fields.items() if plain_name(field) in TEXT_NAMES]
    if not values:
        raise InputError(no_text_field("field", column, fields), "bad_row")
    texts = [value for value in values if isinstance(value, str)]
    if not texts:
        raise InputError("the problem must be a string", "bad_row")
    text = max(texts, key=len)  # beside a "question" column, a "problem" column often holds just the number
    body = field_value(fields, "body")  # SVAMP and ASDiv keep the story apart from its question
    return f"{body.strip()} {text}" if column is None and isinstance(body, str) and body not in text else text


def no_text_field(noun: str, column: str | None, found: Iterable[str]) -> str:
    seen = ", ".join(repr(name[:30]) for name in list(found)[:10]) or "none"
    return f"no {noun} is called {column or 'text, question or problem'} (found {seen}); name it with --column"


def problem_id(fields: Mapping[str, Any]) -> str | None:
    value = field_value(fields, *ID_NAMES)
    return None if value is None else str(value).strip()
