"""The pictures in the docs. matplotlib is a development dependency."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from ..evaluation import Mark


@contextmanager
def _axes(path: Path, across: str, up: str) -> Iterator[Any]:
    figure = Figure(figsize=(6.4, 3.8), layout="constrained")
    axes = figure.subplots()
    yield axes
    axes.set(xlabel=across, ylabel=up)
    axes.grid(alpha=0.3)
    axes.legend()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "wordprobs"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None} if path.suffix == ".svg" else None)


def draw_supervision(shares: Sequence[float], alone: Sequence[float], helped: Sequence[float], path: Path) -> None:
    with _axes(path, "Rows with equations (%)", "Answers right on ALG514 (%)") as axes:
        for label, figures in (("with answers for the rest", helped), ("those rows alone", alone)):
            axes.plot([100 * share for share in shares], [100 * one for one in figures], marker="o", label=label)


def draw_precision(sets: Mapping[str, Sequence[Mark]], path: Path) -> None:
    """One curve for each set, as the line for "solved" is lowered. A dot marks where it stands."""
    with _axes(path, "Problems called solved (%)", "Of those, right (%)") as axes:
        for name, marks in sets.items():
            ordered = sorted(marks, key=lambda mark: (mark.result.status != "solved", -mark.result.confidence))
            precision = [100 * right / k for k, right in enumerate(accumulate(int(mark.right) for mark in ordered), 1)]
            solved = sum(mark.result.status == "solved" for mark in marks)
            coverage = [100 * k / len(marks) for k in range(1, len(marks) + 1)]
            axes.plot(coverage, precision, label=name, marker="o", markevery=[solved - 1] * bool(solved))
