"""Results for programs and spreadsheets."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from typing import Any

from ..solver.result import Result
from .csv_records import unused_name
from .plain import answer_line
from .problems import Row
from .records import field_value
from .terminal import printable

CSV_COLUMNS = ("status", "answer", "value", "unit", "choice", "confidence", "equations", "reason", "message", "notes")

_NUMBER = re.compile(r"[-+]?(?:\d[\d,]*\.?\d*|\.\d+)(?:[eE][-+]?\d+)?%?")


class JsonView:
    def __init__(self, keep: Sequence[str]) -> None:
        self._keep = keep

    def header(self) -> str:
        return ""

    def render(self, row: Row, result: Result, expected: str | None) -> str:
        record = result.to_dict()
        for name in self._keep:
            # The record's own names are fixed, so here it is the user's that gives way.
            free = f"input_{name}" if name in record else name
            record[free] = row.fields[name] if name in row.fields else field_value(row.fields, name)
        return json.dumps(record) + "\n"


class CsvView:
    def __init__(self, columns: Sequence[str], checking: bool) -> None:
        self._theirs = list(columns) if "id" in map(str.casefold, columns) else ["id", *columns]
        self._ours = [*CSV_COLUMNS, "verdict"] if checking else list(CSV_COLUMNS)

    def header(self) -> str:
        names = list(self._theirs)
        for name in self._ours:
            names.append(name if unused_name(name, names) == name else unused_name(f"wordprobs_{name}", names))
        return _csv_line(names)

    def render(self, row: Row, result: Result, expected: str | None) -> str:
        theirs = {**row.fields, "id": row.fields.get("id") or result.id}
        ours = {
            "status": result.status,
            "answer": answer_line(result.answers),
            "value": "; ".join(str(item.exact if item.value is None else item.value) for item in result.answers),
            "unit": "; ".join(item.unit or "" for item in result.answers).strip("; "),
            "choice": result.choice,
            "confidence": round(result.confidence, 3),
            "equations": "; ".join(result.equations),
            "reason": result.reason,
            "message": result.message,
            "notes": "; ".join([*result.assumptions, *result.notes]),
            "verdict": result.verdict,
        }
        return _csv_line([*map(theirs.get, self._theirs), *(ours[name] for name in self._ours)])


def _csv_line(values: Iterable[Any]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(_cell, values))
    return line.getvalue()


def _cell(value: Any) -> str:
    """A spreadsheet would run text that starts like a formula; after an apostrophe it stays text."""
    if value is None:
        return ""
    text = printable(value.replace("\r\n", "\n") if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
    bare = text.strip()
    return (
        f"'{text}"
        if bare.startswith(("=", "+", "-", "@")) and not (len(bare) < 400 and _NUMBER.fullmatch(bare))
        else text
    )
