"""wordprobs solve"""

import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from ..errors import InputError
from ..faults import INTERNAL_ERROR
from ..io.pages.results import PageView
from ..io.plain import PlainView, Review, review_line
from ..io.problems import Row
from ..io.records import EXPECTED, field_value, find_field
from ..io.views import WORK_COLUMNS, CsvView, JsonView, SetupView
from ..solver.result import Result, WithDecimalCommas, expected_text, failed
from .console import Progress, say, wants_colour, write_utf8
from .inputs import Intake, open_intake, title_of

if TYPE_CHECKING:
    from ..solver.solver import Solver

View = PlainView | JsonView | CsvView | SetupView | PageView

EXIT_STATUS = {"solved": 0, "unsure": 1, "unsolved": 1, "error": 3}


class Outcome(NamedTuple):
    """The little that the main process needs of a result, once a worker has rendered it."""

    output: str
    status: str
    reason: str | None
    verdict: str | None
    review: str | None  # why a person should look at this one
    key_row: str  # for a printed page


@dataclass(frozen=True, slots=True)
class Task:
    """Takes a row to its output."""

    solver: "Solver"
    view: View
    arguments: Namespace

    def __call__(self, row: Row) -> Outcome:
        expected = self._expected(row)
        try:
            return self._outcome(row, self._solve(row, expected), expected)
        except Exception as error:  # in showing the result, since solving never raises
            return self._outcome(Row(row.id, "", row.place), failed(error, str(row.id)), None)

    def _outcome(self, row: Row, result: Result, expected: str | None) -> Outcome:
        if result.status == "error" and row.place:
            result.message = f"{row.place}: {result.message}"
        if result.verdict is None and (self.arguments.answer_column or self.arguments.expect is not None):
            result.verdict = "cannot_tell"
        output = self.view.render(row, result, expected)
        key_row = self.view.key_row(result, expected) if isinstance(self.view, PageView) else ""
        return Outcome(output, result.status, result.reason, result.verdict, review_line(result, expected), key_row)

    def _solve(self, row: Row, expected: str | None) -> Result:
        if row.error:
            return failed(row.error, str(row.id))
        arguments = self.arguments
        return self.solver.solve(
            row.text,
            id=str(row.id),
            top=arguments.top,
            explain=arguments.explain,
            expect=expected,
            directions=row.directions,
            setup=field_value(row.fields, "setup"),
            work=field_value(row.fields, arguments.work_column) if arguments.work_column else arguments.work,
            hint=arguments.hint,
        )

    def _expected(self, row: Row) -> str | None:
        column = self.arguments.answer_column or (EXPECTED if row.has_key else None)
        value = field_value(row.fields, column) if column else self.arguments.expect
        if value is None or value == []:
            return None
        return WithDecimalCommas(value) if row.decimal_comma else expected_text(value)


def run(arguments: Namespace) -> int:
    _check_usage(arguments)
    # A program that holds a pipe open should hear of a bad model at once; a missing file should not wait for Numba.
    solver = _load_solver(arguments) if _is_piped(arguments) else None
    intake = open_intake(arguments)
    _check_columns(arguments, intake.columns)
    task = Task(solver or _load_solver(arguments), _view(arguments, intake), arguments)
    if (arguments.text is not None or arguments.from_setup is not None) and not (intake.batch or arguments.html):
        return _solve_one(task, next(intake.rows))
    if arguments.jobs > 1 and intake.batch:
        from .parallel import ordered_map

        return _write(ordered_map(task, intake.rows, arguments.jobs), task, intake.batch)
    return _write(map(task, intake.rows), task, intake.batch)


def _is_piped(arguments: Namespace) -> bool:
    return arguments.text is None and not arguments.files and arguments.from_setup is None


def _marks_work(arguments: Namespace) -> bool:
    return arguments.work is not None or bool(arguments.work_column)


def _check_usage(arguments: Namespace) -> None:
    if arguments.from_setup is not None and arguments.files:
        raise InputError("--from-setup solves one setup; in a file of problems, give a column called setup")
    if (
        arguments.setup
        and not (arguments.json or arguments.csv)
        and (arguments.explain or arguments.expect or arguments.answer_column or _marks_work(arguments))
    ):
        raise InputError("--setup prints the setup alone; with --json the record holds it beside the rest")
    if arguments.expect is not None and (_is_piped(arguments) or arguments.files):
        raise InputError("--expect checks one problem given as TEXT; for a file, use --answer-column")
    if arguments.work is not None and (_is_piped(arguments) or arguments.files):
        raise InputError("--work checks one problem given as TEXT; for a file, use --work-column")
    if arguments.work is not None and not arguments.work.strip():
        raise InputError("--work is empty; give the working, a step a line")
    if arguments.keep and not (arguments.json or arguments.csv):
        raise InputError("--keep adds a field to JSON output; add --json")
    if arguments.csv and (arguments.explain or arguments.top):
        raise InputError("--explain and --top do not fit in a table; use --json in place of --csv")
    if arguments.html and (arguments.setup or arguments.top):
        raise InputError("--setup and --top do not fit on a printed page; leave out --html")
    if arguments.hint and arguments.explain:
        raise InputError("--explain shows the answer that --hint holds back; use one of them")


def _check_columns(arguments: Namespace, columns: list[str]) -> None:
    found = ", ".join(map(repr, columns[:12]))
    for option, name in (("--answer-column", arguments.answer_column), ("--work-column", arguments.work_column)):
        if columns and name and not find_field(columns, [name]):
            raise InputError(f"{option}: nothing is called {name!r} (found {found})")
    for name in arguments.keep:
        if columns and not find_field(columns, [name]):
            say(f"--keep: the first row has no field {name!r} (found {found})")


def _load_solver(arguments: Namespace) -> "Solver":
    from ..solver.solver import Solver

    return Solver(arguments.model, min_confidence=arguments.min_confidence)


def _view(arguments: Namespace, intake: Intake) -> View:
    if arguments.json:
        return JsonView(arguments.keep)
    if arguments.csv:
        write_utf8()
        checking = bool(arguments.answer_column) or intake.has_key or arguments.expect is not None
        wanted = {"verdict": checking, "hint": arguments.hint} | dict.fromkeys(WORK_COLUMNS, _marks_work(arguments))
        return CsvView(intake.columns, [name for name in wanted if wanted[name]], with_setup=arguments.setup)
    if arguments.html:
        write_utf8()
        return PageView(title_of(arguments), arguments.explain, arguments.hint)
    if arguments.setup:
        return SetupView(intake.batch)
    return PlainView(batch=intake.batch, colour=wants_colour())


def _solve_one(task: Task, row: Row) -> int:
    outcome = task(row)
    # When the only input is unusable, that is worse than one bad row among others.
    is_unusable = outcome.status == "error" and outcome.reason != INTERNAL_ERROR
    if not is_unusable or not isinstance(task.view, PlainView | SetupView):
        sys.stdout.write(task.view.header() + outcome.output)
    if is_unusable:
        raise InputError(str(outcome.review).partition(": ")[2])
    if outcome.review and isinstance(task.view, SetupView):
        say(outcome.review.partition(". ")[2])
    return EXIT_STATUS[outcome.status]


def _write(outcomes: Iterable[Outcome], task: Task, batch: bool) -> int:
    review, progress, key = Review(), Progress(), list[tuple[bool, str]]()
    sys.stdout.write(task.view.header())
    sys.stdout.flush()  # forked workers must not inherit it unwritten
    try:
        for outcome in outcomes:
            sys.stdout.write(outcome.output)
            sys.stdout.flush()
            review.add(outcome.status, outcome.verdict, outcome.review)
            key += [(bool(outcome.review), outcome.key_row)] * bool(outcome.key_row)
            progress.advance()
    finally:
        progress.close()
    if isinstance(task.view, PageView):
        sys.stdout.write(task.view.footer(key))
    if batch and isinstance(task.view, PlainView):
        sys.stdout.write(review.render())
    elif batch and review.first_error:
        say(
            f"{review.statuses['error']:,} of {review.statuses.total():,} rows are bad; the first: {review.first_error}"
        )
    return max((EXIT_STATUS[status] for status in review.statuses), default=0)
