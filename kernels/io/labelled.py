"""Problems with their labels, for training and evaluation: ours, a teacher's, and the publishers' own files."""

import json
import math
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..errors import InputError
from .problems import FORMAT_OF_EXTENSION, ReadOptions, Row, read_rows
from .records import field_value

_NUMBER = re.compile(
    r"(?<![\w^.])(?P<sign>-)?[$£€]?(?:(?:(?P<whole>\d+) )?(?P<top>\d+)/(?P<bottom>0*[1-9]\d*)"
    r"|(?P<digits>(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+)(?P<exponent>[eE][-+]?\d+)?)"
)
_ACCOUNTANTS_MINUS = re.compile(r"\(\$?\d+(?:,\d{3})*(?:\.\d+)?\)|\$?[\d,.]+-")
_AMBIGUOUS = re.compile(r"\d,(?!\d{3}(?!\d))\d|\d[ \u00a0\u202f']\d{3}(?![\d/])|\d:\d|\.\d+,\d")
_GSM8K_STEP = re.compile(r"<<([^<>]*)>>")


@dataclass(slots=True)
class Problem:
    id: str
    text: str
    answers: list[float] = field(default_factory=list)  # empty for a problem that has no answer, or a symbolic one
    equations: list[str] = field(default_factory=list)
    asked: list[str] = field(default_factory=list)  # expressions in the equations' unknowns
    steps: list[str] = field(default_factory=list)  # GSM8K's arithmetic: "15*2=30"
    formula: str | None = None  # MathQA's program: "power(5, 4)"
    fold: int | None = None
    kind: str | None = None
    labels: str | None = None  # "all unknowns" or "with helpers" where `answers` is not just what is asked
    tolerance: float = 0.0
    holdout: bool = False
    formulas: list[str] = field(default_factory=list)  # symbolic answers, any of which is right
    letters: dict[str, float] = field(default_factory=dict)  # values at which to compare those
    corpus: str = ""  # the file's stem


def read_labelled(path: str | os.PathLike[str], options: ReadOptions | None = None) -> list[Problem]:
    """Raises InputError at the first bad row: a model or a score from part of a file would mislead."""
    problems = []
    corpus = Path(path).stem
    for ordinal, row in enumerate(read_rows(os.fspath(path), options or ReadOptions()), 1):
        try:
            problems.append(_problem(row, row.id or str(ordinal), corpus))
        except InputError as error:
            raise InputError(f"{row.place}: {error}", error.reason) from None
    return problems


def labelled_files(paths: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """A folder stands for the JSONL, JSON and CSV files directly in it, in order of name."""
    files = []
    for path in map(Path, paths):
        if not path.is_dir():
            files.append(path)
        elif found := sorted(file for file in path.glob("[!.]*") if file.suffix.lower() in FORMAT_OF_EXTENSION):
            files += found
        else:
            raise InputError(f"the folder {path} holds no .jsonl, .json or .csv files")
    return files


def _problem(row: Row, id: str, corpus: str) -> Problem:
    if row.error:
        raise row.error
    if not row.text.strip():
        raise InputError("the problem is empty", "empty")
    fields = _in_our_terms(row.fields)
    problem = Problem(
        id=id,
        text=row.text,
        equations=_strings(field_value(fields, "equations", "equation")),
        asked=_strings(field_value(fields, "asked")),
        steps=_strings(field_value(fields, "steps")),
        formula=_optional_string(field_value(fields, "formula")),
        fold=None if (fold := field_value(fields, "fold")) is None else int(_number(fold, "fold")),
        kind=_optional_string(field_value(fields, "kind", "type")),
        labels=_optional_string(field_value(fields, "labels")),
        tolerance=_number(field_value(fields, "tolerance") or 0, "tolerance"),
        holdout=str(field_value(fields, "holdout")).strip().lower() in ("true", "yes", "1"),
        formulas=_strings(field_value(fields, "formulas")),
        letters=_letters(field_value(fields, "letters") or {}),
        corpus=corpus,
    )
    problem.equations = [text if re.search("[=<>]", text) else f"x = {text}" for text in problem.equations]
    answers = field_value(fields, "answers", "answer", "solutions", "solution")
    if answers is not None:
        problem.answers = _answers(answers)
    elif problem.equations:
        _answer_from_equations(problem)
    elif not problem.formulas:
        raise InputError('the row has neither an "answer" nor "equations"', "bad_row")
    return problem


def _in_our_terms(fields: Mapping[str, Any]) -> Mapping[str, Any]:
    """ALG514, DRAW and GSM8K as published. SVAMP's names are ones that a teacher might use, and need nothing."""
    if "lSolutions" in fields:
        native = {"answers": fields["lSolutions"], "equations": fields.get("lEquations"), "labels": "all unknowns"}
        return {**fields, **native}
    working = fields.get("answer")
    if isinstance(working, str) and "####" in working:
        return {**fields, "answer": working.rpartition("####")[2], "steps": _GSM8K_STEP.findall(working)}
    return fields


def _answer_from_equations(problem: Problem) -> None:
    from ..algebra.numeric import solve_numeric  # loads Numba, which files that give their answers never need
    from ..algebra.parser import parse_equations

    equations, names = parse_equations(problem.equations)
    roots = [root for root in solve_numeric(equations, len(names)) if all(map(math.isfinite, root))]
    if not roots:
        raise InputError('the equations have no single solution; mend them or give an "answer"', "bad_row")
    problem.answers, problem.labels = list(max(roots, key=min)), "all unknowns"


def _answers(value: Any) -> list[float]:
    items = value if isinstance(value, list) else [value]
    return [n for item in items for n in (_numbers_in(item) if isinstance(item, str) else [_number(item, "answer")])]


def _numbers_in(text: str) -> list[float]:
    """From an answer as a teacher types it: "$1,200", "2 1/2 hours", "27 nickels; 18 dimes"."""
    if text.strip() == "[]":
        return []
    if _AMBIGUOUS.search(text):
        raise InputError(f"the answer {text[:40]!r} has two readings; write 2.5 for one number and 2; 5 for two")
    if _ACCOUNTANTS_MINUS.fullmatch(text.strip()):
        raise InputError(f"the answer {text[:40]!r} may be negative; write -2.5 or 2.5", "bad_row")
    numbers = [_value(match) for match in _NUMBER.finditer(text.replace("−", "-"))]
    if not numbers or re.search("[#¼-¾⅐-⅞]", text):  # a spreadsheet's "#DIV/0!" is not 0, nor "2½" 2
        raise InputError(f"the answer {text[:40]!r} is not a number in digits", "bad_row")
    return numbers


def _value(match: re.Match[str]) -> float:
    if match["digits"]:
        size = float(match["digits"].replace(",", "") + (match["exponent"] or ""))
    else:
        size = float(match["whole"] or 0) + float(match["top"]) / float(match["bottom"])
    return _number(-size if match["sign"] else size, "answer")


def _number(value: Any, name: str) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if isinstance(value, bool) or not math.isfinite(number):
        raise InputError(f"the {name} {str(value)[:40]!r} is not a number", "bad_row")
    return number


def _strings(value: Any) -> list[str]:
    """A list, or a cell whose items are divided by semicolons or line ends."""
    if isinstance(value, str) and value.lstrip().startswith('["'):
        try:
            value = json.loads(value)
        except (ValueError, RecursionError):
            raise InputError(f"{value[:40]!r} is not a valid JSON list", "bad_row") from None
    items = value if isinstance(value, list) else [] if value is None else re.split(r"[;\n]", str(value))
    return [text for item in items if (text := str(item).strip())]


def _optional_string(value: Any) -> str | None:
    return None if value is None else str(value).strip()


def _letters(value: Any) -> dict[str, float]:
    if not isinstance(value, dict):
        raise InputError('"letters" must be an object such as {"m": 2.5}', "bad_row")
    return {name: _number(number, "value of a letter") for name, number in value.items()}
