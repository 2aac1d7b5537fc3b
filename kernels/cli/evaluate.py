"""wordprobs evaluate"""

import json
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..io.labelled import Problem, labelled_files, read_labelled
from ..io.plain import answer_line
from ..io.terminal import one_line, printable
from ..solver.result import Result
from .console import say
from .experiments import require_plotting
from .inputs import read_options, refuse_output_as_input
from .training import training_options

if TYPE_CHECKING:
    from ..learn.evaluation import Report


def run(arguments: Namespace) -> int:
    _check_usage(arguments)
    sets = _read_sets(arguments)
    measure = _measure(arguments)
    reports = {}
    for path, problems in sets.items():
        report = reports[path.stem] = measure(problems)
        # Holdout rows are the test set: whoever reads their misses begins to fit to them.
        misses = [(miss.problem, miss.result) for miss in report.misses if not miss.problem.holdout]
        if arguments.json:
            record = {"file": str(path), **report.to_dict()}
            if arguments.misses:
                record["misses"] = [_miss_record(*miss) for miss in misses]
            print(json.dumps(record), flush=True)
        else:
            lines = [line for miss in misses for line in _miss_lines(*miss)] if arguments.misses else []
            lines += [path.stem, *(f"  {line}" for line in report.lines())]
            print(printable("\n".join(lines)), flush=True)
        if arguments.misses and len(misses) < len(report.misses):
            say(f"{path.stem}: misses among the holdout rows are not shown")
    if arguments.plot:
        from ..learn.experiments.pictures import draw_precision

        draw_precision({name: report.marks for name, report in reports.items()}, Path(arguments.plot))
    return 0


def _check_usage(arguments: Namespace) -> None:
    if arguments.plot:
        if Path(arguments.plot).suffix not in (".svg", ".png"):
            raise InputError("--plot takes a file name that ends in .svg or .png")
        require_plotting(Path(arguments.plot).parent)
    if arguments.cross_validate:
        if arguments.model is not None or arguments.min_confidence is not None:
            raise InputError("--cross-validate trains its own models, so it takes neither --model nor --min-confidence")
        if arguments.spoil:
            raise InputError("--spoil scores one model, so it does not go with --cross-validate")
    elif any(getattr(arguments, name) is not None for name in ("start", "without", "epochs", "seed")):
        raise InputError("--from, --without, --epochs and --seed are for training; add --cross-validate")


def _read_sets(arguments: Namespace) -> dict[Path, list[Problem]]:
    files = labelled_files(arguments.files)
    refuse_output_as_input(files)
    sets = {path: read_labelled(path, read_options(arguments)) for path in files}
    if not arguments.holdout:
        return sets
    held = {path: rows for path, problems in sets.items() if (rows := [row for row in problems if row.holdout])}
    if not held:
        raise InputError('--holdout: no row is marked "holdout": true')
    return held


def _measure(arguments: Namespace) -> Callable[[list[Problem]], "Report"]:
    from ..learn.evaluation import cross_validate, evaluate, spoiled
    from ..solver.solver import Solver

    if arguments.cross_validate:
        options = training_options(arguments)
        return lambda problems: cross_validate(problems, **options)
    solver = Solver(arguments.model, min_confidence=arguments.min_confidence, sources=arguments.sources)
    return lambda problems: evaluate(spoiled(problems, solver) if arguments.spoil else problems, solver)


def _miss_record(problem: Problem, result: Result) -> dict[str, Any]:
    label = {"id": problem.id, "text": problem.text, "answers": problem.answers, "equations": problem.equations}
    return {**label, "result": result.to_dict()}


def _miss_lines(problem: Problem, result: Result) -> list[str]:
    wanted = ", ".join(problem.formulas or (f"{answer:.10g}" for answer in problem.answers)) or "no answer"
    found = answer_line(result.answers) or str(result.message)
    return [
        one_line(f"{problem.id}: {problem.text}"),
        f"  label  {_with_equations(wanted, problem.equations or problem.steps)}",
        f"  found  {_with_equations(found, result.equations)}   ({result.status}, {result.confidence:.0%})",
        "",
    ]


def _with_equations(answer: str, equations: list[str]) -> str:
    return f"{answer}   from {'; '.join(equations)}" if equations else answer
