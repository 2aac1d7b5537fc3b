"""Problems with their labels, for training and evaluation: ours, a teacher's, and the publishers' own files."""

import json
import math
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..setup.notation import read_setup, tidied
from ..solver.checking.conclusion import conclusion, has_calculation
from ..solver.checking.expected import joined, read_expected, unreadable
from ..solver.checking.respelling import ACCOUNTANTS_MINUS, with_decimal_points, without_dashes
from .problems import FORMAT_OF_EXTENSION, ReadOptions, Row, read_rows
from .records import field_value

_LIST_OR_DECIMAL = re.compile(r"(?<![\d,])\d+,(?:\d\d?|\d{4,})(?![\d,])|\b0,\d")
_THOUSANDS_OR_DECIMALS = re.compile(r"(?<![\d.,$£])[1-9]\d{0,2}(?:,\d\d0|\.\d{3})(?![\d.,])")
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
    setup: str | None = None
    story: str | None = None  # shared by rows that are one story told several ways
    unanswerable: bool = False  # it lacks a fact, so the writer should give up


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


def attach_setups(problems: Iterable[Problem], paths: Iterable[str | os.PathLike[str]]) -> int:
    """From files of ids and setups, to problems that have none. Returns how many setups found no problem."""
    setups: dict[str, str | None] = {}
    for path in labelled_files(paths):
        for row in read_rows(os.fspath(path), ReadOptions(column="setup")):
            if row.error or not row.id:
                raise InputError(f"{row.place}: {row.error or 'the setup has no id'}", "bad_row")
            if row.id in setups:
                raise InputError(f"{row.place}: the id {row.id[:40]!r} has a setup already", "bad_row")
            setups[row.id] = _setup_in(row.fields)
    used: set[str] = set()
    for problem in problems:
        if problem.id in used:
            raise InputError(
                f"two problems have the id {problem.id[:40]!r}, so its setup could be for either", "bad_row"
            )
        if problem.id in setups:
            problem.setup = problem.setup or setups[problem.id]
            used.add(problem.id)
    return len(setups) - len(used)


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
        holdout=_is_true(field_value(fields, "holdout")),
        formulas=_strings(field_value(fields, "formulas")),
        letters=_letters(field_value(fields, "letters") or {}),
        corpus=corpus,
        setup=_setup_in(fields),
        story=_optional_string(field_value(fields, "story")) or None,
        unanswerable=_is_true(field_value(fields, "unanswerable")),
    )
    problem.equations = [text if re.search("[=<>]", text) else f"x = {text}" for text in problem.equations]
    answers = field_value(fields, "answers", "answer", "solutions", "solution")
    if answers is not None:
        problem.answers = _answers(answers, row.decimal_comma)
    elif problem.setup and not (problem.formulas or problem.unanswerable):
        _answer_from_setup(problem, problem.setup)
    elif problem.equations:
        _answer_from_equations(problem)
    elif not (problem.formulas or problem.unanswerable):
        raise InputError('the row has neither an "answer" nor "equations" nor a "setup"', "bad_row")
    return problem


def _in_our_terms(fields: Mapping[str, Any]) -> Mapping[str, Any]:
    """ALG514, DRAW and GSM8K as published. SVAMP's names are ones that a teacher might use, and need nothing."""
    if "lSolutions" in fields:
        native = {"answers": fields["lSolutions"], "equations": fields.get("lEquations"), "labels": "all unknowns"}
        return {**fields, **native}
    working = fields.get("answer")
    if isinstance(working, str) and "####" in working:
        return {**fields, "steps": _GSM8K_STEP.findall(working)}
    return fields


def _answer_from_equations(problem: Problem) -> None:
    from ..algebra.numeric import solve_numeric  # loads Numba, which files that give their answers never need
    from ..algebra.parser import parse_equations

    equations, names = parse_equations(problem.equations)
    roots = [root for root in solve_numeric(equations, len(names)) if all(map(math.isfinite, root))]
    if not roots:
        raise InputError('the equations have no single solution; mend them or give an "answer"', "bad_row")
    problem.answers, problem.labels = list(max(roots, key=min)), "all unknowns"


def _answer_from_setup(problem: Problem, text: str) -> None:
    from ..setup.resolving import resolve  # loads Numba

    setup, outcome = resolve(read_setup(text))
    if outcome.failure:
        raise InputError('the setup gives no answer; mend it or give an "answer"', "bad_row")
    if None not in outcome.answers and not any(asked.options for asked in setup.asked):
        problem.answers = [value or 0.0 for value in outcome.answers]


def _answers(value: Any, decimal_comma: bool) -> list[float]:
    is_listed = isinstance(value, str) and value.lstrip().startswith('["')
    items = value if isinstance(value, list) else _strings(value) if is_listed else [value]
    found = (_numbers_in(item, decimal_comma) if isinstance(item, str) else [item] for item in items)
    return [_number(number, "answer") for numbers in found for number in numbers]


def _numbers_in(text: str, decimal_comma: bool) -> list[Fraction]:
    """From an answer as a teacher types it. A label in doubt is refused, since it would be learned as true."""
    if text.strip() == "[]":
        return []
    try:
        if ACCOUNTANTS_MINUS.fullmatch(text.strip()):
            raise unreadable("may be negative; write -2.5 or 2.5")
        final = conclusion(without_dashes(text))
        is_worked = final.marked or has_calculation(final.working)
        answer = final.text if is_worked or not final.working else f"{final.working}; {final.text}"
        if _THOUSANDS_OR_DECIMALS.search(answer) if decimal_comma else _LIST_OR_DECIMAL.search(answer):
            raise unreadable("has two readings; write 2.5 or 2500 for one number, and 2; 5 for two")
        stated = read_expected(with_decimal_points(answer) if decimal_comma else answer)
        givens = stated.givens
        if not givens or "not" in stated.words or any(given.relation == "!=" for given in givens):
            raise unreadable("gives no number")
        if any(given.form in (":", "to", "loose") for given in givens) or len(joined(givens)) < len(givens):
            raise unreadable("may be one number or two; write it as one number, or divide two by a semicolon")
    except InputError as error:
        raise InputError(f"the answer {text[:40]!r} {error}", "bad_row") from None
    return [value for one in givens for value in ((one.value, one.second) if one.form == "remainder" else (one.value,))]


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


def _setup_in(fields: Mapping[str, Any]) -> str | None:
    return tidied(str(field_value(fields, "setup") or "")).strip() or None


def _is_true(value: Any) -> bool:
    return str(value).strip().lower() in ("true", "yes", "1")


def _optional_string(value: Any) -> str | None:
    return None if value is None else str(value).strip()


def _letters(value: Any) -> dict[str, float]:
    if not isinstance(value, dict):
        raise InputError('"letters" must be an object such as {"m": 2.5}', "bad_row")
    return {name: _number(number, "value of a letter") for name, number in value.items()}
