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
from .records import field_value, find_field
from .terminal import one_line, printable
from .working import work_message

CSV_COLUMNS = ("status", "answer", "value", "unit", "choice", "confidence", "equations", "reason", "message", "notes")
WORK_COLUMNS = ("first_wrong", "work_message")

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
    def __init__(self, columns: Sequence[str], extras: Sequence[str], with_setup: bool) -> None:
        self._theirs = list(columns) if "id" in map(str.casefold, columns) else ["id", *columns]
        self._ours = [*CSV_COLUMNS, *extras]
        # One column serves both ways, so that the output can be corrected and solved again.
        self._setup = (find_field(columns, ["setup"]) or "setup") if with_setup else None
        self._ours += ["setup"] * (with_setup and self._setup not in columns)

    def header(self) -> str:
        names = list(self._theirs)
        for name in self._ours:
            names.append(name if unused_name(name, names) == name else unused_name(f"wordprobs_{name}", names))
        return csv_line(names)

    def render(self, row: Row, result: Result, expected: str | None) -> str:
        theirs = {**row.fields, "id": row.fields.get("id") or result.id}
        theirs |= {self._setup: result.setup or theirs.get(self._setup)} if self._setup else {}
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
            "setup": result.setup,
            "hint": result.hint,
            "first_wrong": result.work and result.work.first_wrong,
            "work_message": result.work and work_message(result.work),
        }
        return csv_line([*map(theirs.get, self._theirs), *(ours[name] for name in self._ours)])


class SetupView:
    """Setups alone. All else is in comments, so each can be solved as it stands."""

    def __init__(self, batch: bool) -> None:
        self._batch = batch

    def header(self) -> str:
        return ""

    def render(self, row: Row, result: Result, expected: str | None) -> str:
        own = result.setup or (f"# {result.hint}" if result.hint else "")
        blocks = [f"# {one.probability:.1%}\n{one.setup}" for one in result.alternatives if one.setup] or [own]
        text = "\n\n".join(blocks)
        if self._batch:
            doubt = "" if result.status == "solved" else f"# {result.status}: {one_line(result.message or '')}\n"
            text = f"# {one_line(result.id, 60)}. {one_line(row.text, 100)}\n{doubt}{text}".rstrip() + "\n"
        return printable(f"{text}\n") if text else ""


def csv_line(values: Iterable[Any]) -> str:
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
