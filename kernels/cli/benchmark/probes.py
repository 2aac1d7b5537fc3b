"""Timings that are taken inside a process. Run as a module with a probe's name and arguments; prints JSON."""

import json
import random
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from ...algebra.parser import parse_equations
from ...engine.search import Search, search
from ...io.labelled import Problem, labelled_files, read_labelled
from ...io.problems import ReadOptions, read_rows
from ...learn.training import train, trainable
from ...model.writer import Draft
from ...solver.solver import Solver
from ...text import read
from ..warmup import SAMPLES

Item = TypeVar("Item")

KERNEL_PROBLEMS = 30
"""Few, and trained on for one pass, because the kernels are slow when they are not compiled."""

TRAINING_PROBLEMS = 1000
"""A tenth of these is still enough to fit a ranker, so that both sizes do the same kinds of work."""

_KERNELS = "wordprobs.kernels.jit."


def mean(reference: str, repeats: str) -> dict[str, float]:
    import sympy

    from ...algebra.symbolic import to_sympy, unknown_symbol

    problems, solver = _open_rows(reference), _warm_solver()
    systems = []
    for problem in problems:
        equations, names = parse_equations(problem.equations)
        zeros = [to_sympy(equation.left) - to_sympy(equation.right) for equation in equations]
        systems.append((zeros, [unknown_symbol(slot) for slot in range(len(names))]))
    ours, theirs = [], []
    for _ in range(int(repeats)):
        ours.append(statistics.fmean(_each(solver.solve, [problem.text for problem in problems])))
        sympy.core.cache.clear_cache()  # or later rounds would time its memory of the first
        theirs.append(statistics.fmean(_each(lambda system: sympy.solve(*system), systems)))
    return {"ours": min(ours), "sympy": min(theirs)}


def searches(repeats: str, *paths: str) -> dict[str, float]:
    """From the integers of a passage to those of the programs and plans."""
    model = _warm_solver().model
    writer, engine = model.writer, model.engine
    assert writer and engine
    readings = [read(problem.text) for path in paths for problem in _open_rows(path)]
    drafts = [draft for reading in readings if (draft := writer.draft(reading))]
    found = [one for reading in readings if (one := search(reading, engine))]

    def write(earlier: Draft) -> None:
        draft = Draft(writer, earlier.reading, earlier.operands, earlier.passage)
        for _, last in draft.finished[:1]:
            draft.names(last)

    def plan(earlier: Search) -> None:
        Search(engine, earlier.operands, earlier.passage, earlier.case)

    rounds = range(int(repeats))
    return {
        "writer": min(statistics.fmean(_each(write, drafts)) for _ in rounds),
        "engine": min(statistics.fmean(_each(plan, found)) for _ in rounds),
    }


def tail(batch: str) -> dict[str, float]:
    times = sorted(_each(_warm_solver().solve, _texts(batch)))
    return {"mean": statistics.fmean(times), "p99": times[len(times) * 99 // 100]}


def solving(batch: str) -> dict[str, float]:
    """The batch is shuffled, so its first tenth is like the whole."""
    times = _each(_warm_solver().solve, _texts(batch))
    count = len(times) // 10 * 10
    return {"count": count, "tenth": sum(times[: count // 10]), "all": sum(times[:count])}


def training(corpora: str) -> dict[str, float]:
    rows = (row for path in labelled_files([corpora]) for row in read_labelled(path))
    problems = trainable(rows, lambda message: None)
    random.Random(0).shuffle(problems)
    count = min(len(problems), TRAINING_PROBLEMS) // 10 * 10
    _, tenth, whole = _each(_train, [SAMPLES, problems[:count:10], problems[:count]])
    return {"count": count, "tenth": tenth, "all": whole}


def kernels(reference: str) -> dict[str, float]:
    """The time spent inside kernels, counted where the rest of the package calls them."""
    problems, solver = _open_rows(reference)[:KERNEL_PROBLEMS], _warm_solver()
    _train(SAMPLES, epochs=1)
    spent = _time_kernel_calls()
    for problem in problems:
        solver.solve(problem.text)
    in_solving = sum(spent)
    spent.clear()
    _train(problems, epochs=1)
    return {"solving": in_solving, "training": sum(spent)}


def _time_kernel_calls() -> list[float]:
    """Wraps each kernel that a module outside jit/ has imported. The list that is returned grows with every call."""
    spent: list[float] = []

    def timed(kernel: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            started = time.perf_counter()
            value = kernel(*arguments)
            spent.append(time.perf_counter() - started)
            return value

        return call

    for name, module in list(sys.modules.items()):
        if name.startswith("wordprobs.") and not name.startswith(_KERNELS):
            for attribute, value in list(vars(module).items()):
                if callable(value) and not isinstance(value, type) and str(value.__module__).startswith(_KERNELS):
                    setattr(module, attribute, timed(value))
    return spent


def _each(function: Callable[[Item], object], items: Sequence[Item]) -> list[float]:
    times = []
    for item in items:
        started = time.perf_counter()
        function(item)
        times.append(time.perf_counter() - started)
    return times


def _train(problems: list[Problem], epochs: int | None = None) -> None:
    train(problems, epochs=epochs, progress=lambda message: None)


def _warm_solver() -> Solver:
    solver = Solver()
    for problem in SAMPLES:
        solver.solve(problem.text)
    return solver


def _open_rows(path: str) -> list[Problem]:
    return [problem for problem in read_labelled(path) if not problem.holdout]


def _texts(path: str) -> list[str]:
    return [row.text for row in read_rows(path, ReadOptions())]


PROBES: dict[str, Callable[..., dict[str, float]]] = {
    probe.__name__: probe for probe in (mean, searches, tail, solving, training, kernels)
}

if __name__ == "__main__":
    print(json.dumps(PROBES[sys.argv[1]](*sys.argv[2:])))
