"""Measuring a solver on labelled problems."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..errors import InputError
from ..io.labelled import Problem
from ..solver.decision import decide
from ..solver.result import Result
from ..solver.solver import Solver
from ..text import read
from .diagnosis import Diagnoser
from .scoring import is_right
from .spoiling import with_question_of, without_a_sentence
from .training import train

FOLDS = 5
BINS = 10
MOST_KINDS = 25
FREQUENCIES = ((0, "never"), (5, "1 to 5 times"), (20, "6 to 20 times"), (math.inf, "more than 20 times"))


class Mark(NamedTuple):
    problem: Problem
    result: Result
    right: bool
    proposed: bool  # whether a right setup was anywhere in the beam or the pool
    same_equations: bool | None  # None without labelled equations
    seen: int | None  # how often training saw the label's template


@dataclass
class Report:
    marks: list[Mark]

    @property
    def misses(self) -> list[Mark]:
        return [mark for mark in self.marks if not mark.right]

    def to_dict(self) -> dict[str, Any]:
        marks = self.marks
        solved = [mark for mark in marks if mark.result.status == "solved"]
        return {
            "problems": len(marks),
            "answer_accuracy": _share(mark.right for mark in marks),
            "interval": wilson_interval(sum(mark.right for mark in marks), len(marks)),
            "equation_accuracy": _share(mark.same_equations for mark in marks if mark.same_equations is not None),
            "beam_recall": _share(mark.proposed or mark.right for mark in marks),
            "solved": len(solved) / len(marks),
            "solved_accuracy": _share(mark.right for mark in solved),
            "right_called_solved": _share(mark.result.status == "solved" for mark in marks if mark.right),
            "calibration_error": calibration_error(marks),
            "by_kind": self._grouped(lambda mark: mark.problem.kind),
            "by_template_frequency": self._grouped(_frequency),
        }

    def lines(self) -> list[str]:
        figures = self.to_dict()
        low, high = figures["interval"]
        lines = [
            f"answers right        {figures['answer_accuracy']:6.1%} of {len(self.marks)} (95%: {low:.1%}-{high:.1%})"
        ]
        for label, name in (
            ("equations right", "equation_accuracy"),
            ("right one in beam", "beam_recall"),
            ("called solved", "solved"),
            ("  of those, right", "solved_accuracy"),
            ("right, called solved", "right_called_solved"),
        ):
            if figures[name] is not None:
                lines.append(f"{label:21}{figures[name]:6.1%}")
        lines.append(f"calibration error    {figures['calibration_error']:6.3f}")
        for title, name in (("by kind", "by_kind"), ("by how often the template was seen", "by_template_frequency")):
            groups = list(figures[name].items())
            lines += [title] * bool(groups)
            lines += [f"  {one['accuracy']:6.1%} of {one['problems']:<5} {label}" for label, one in groups[:MOST_KINDS]]
            lines += [f"  and {len(groups) - MOST_KINDS} smaller ones, which --json lists"] * (len(groups) > MOST_KINDS)
        return lines

    def _grouped(self, label_of: Callable[[Mark], str | None]) -> dict[str, dict[str, float]]:
        groups = defaultdict(list)
        for mark in self.marks:
            if label := label_of(mark):
                groups[label].append(mark.right)
        ordered = sorted(groups.items(), key=lambda group: -len(group[1]))
        return {label: {"problems": len(rights), "accuracy": sum(rights) / len(rights)} for label, rights in ordered}


def evaluate(problems: Sequence[Problem], solver: Solver) -> Report:
    diagnoser, marks = Diagnoser(solver.model), []
    for problem in problems:
        result = solver.solve(problem.text, id=problem.id)
        marks.append(Mark(problem, result, is_right(problem, result), *diagnoser.diagnose(problem)))
    return Report(marks)


def spoiled(problems: Sequence[Problem], solver: Solver) -> list[Problem]:
    """Unanswerable copies of the rows that `solver` gets right, since its equations show which numbers are needed."""
    copies: list[Problem] = []
    previous = None
    for ordinal, problem in enumerate(problems):
        if not problem.answers or not is_right(problem, solver.solve(problem.text)):
            continue
        reading, _, candidate = decide(read(problem.text), solver.model, solver.min_confidence, 0, False)
        needed = candidate.setup.used() if candidate else set()
        for kind, text in (
            ("a sentence deleted", without_a_sentence(reading, needed, ordinal)),
            ("another problem's question", with_question_of(reading, previous or reading)),
        ):
            if text:
                copies.append(Problem(problem.id, text, [], kind=kind, holdout=problem.holdout))
        previous = reading
    if not copies:
        raise InputError("--spoil needs rows that the model gets right, with a statement apart from the question")
    return copies


def cross_validate(problems: Sequence[Problem], **options: Any) -> Report:
    """`options` are those of `train`."""
    marks = []
    for rest, held in folds_of(problems):
        marks += evaluate(held, Solver(train(rest, **options))).marks
    return Report(marks)


def folds_of(problems: Sequence[Problem]) -> list[tuple[list[Problem], list[Problem]]]:
    """The rows to train on and those to test on: by the `fold` field if every row has one, and otherwise in turn."""
    own = all(problem.fold is not None for problem in problems)
    numbers = [(problem.fold or 0) if own else k % FOLDS for k, problem in enumerate(problems)]
    if len(set(numbers)) < 2:
        raise InputError("cross-validation needs rows in at least two folds")
    rows = list(zip(numbers, problems, strict=True))
    return [([p for n, p in rows if n != fold], [p for n, p in rows if n == fold]) for fold in sorted(set(numbers))]


def wilson_interval(right: int, count: int) -> tuple[float, float]:
    z = 1.96
    spread = z * math.sqrt(right * (count - right) / count + z * z / 4)
    return (right + z * z / 2 - spread) / (count + z * z), (right + z * z / 2 + spread) / (count + z * z)


def calibration_error(marks: Sequence[Mark]) -> float:
    """The mean gap between confidence and accuracy, in ten bins, over the problems that have an answer."""
    answerable = [mark for mark in marks if mark.problem.answers or mark.problem.formulas]
    gaps = [0.0] * BINS
    for mark in answerable:
        gaps[min(int(mark.result.confidence * BINS), BINS - 1)] += mark.result.confidence - mark.right
    return sum(map(abs, gaps)) / max(len(answerable), 1)


def _frequency(mark: Mark) -> str | None:
    return None if mark.seen is None else next(label for most, label in FREQUENCIES if mark.seen <= most)


def _share(flags: Iterable[object]) -> float | None:
    found = [bool(flag) for flag in flags]
    return sum(found) / len(found) if found else None
