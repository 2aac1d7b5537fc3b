"""Runs every experiment, and words the page that reports them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from ...io.labelled import Problem
from ...model.features import GROUPS
from ...model.network import LIMITS
from .pictures import draw_supervision
from .trials import (
    BASE,
    accuracy,
    answers_with_templates,
    baseline,
    count_right,
    count_templates,
    five_equations,
    network_for,
    some_equations,
)  # fmt: skip

SHARES = (0.05, 0.1, 0.25, 0.5, 0.75)
FAMILIES = {
    "pair": ("pair", "pair+"),
    "document": ("document", "document+"),
    "solution": ("solution",),
    "single": ("single", "single+", "question+"),
}
PUBLISHED_WITHOUT = {"pair": "42.8", "document": "63.8", "solution": "63.6", "single": "65.9"}
NOTICEABLE = 0.03  # about the 95% interval of one figure on 514 problems

INTRODUCTION = """\
# The paper's experiments

Kushman, Artzi, Zettlemoyer and Barzilay, "Learning to Automatically Solve Algebra Word Problems" (ACL 2014), rerun.
`wordprobs experiments CORPORA -o docs` writes this page and its picture; it needs matplotlib.

Figures are answer accuracy in percent on ALG514, over its five folds, so no problem was trained on by the model that
solves it. Only the `templates` source runs, with no rules and no fitted ranker. Each figure is one seed, and its 95%
interval is about 3 points either way. Only the network's width was chosen with ALG514 in view, but four fifths
of its problems were open to reading while the tokenizer, the naming of unknowns and the feature templates were
written."""

Row = Sequence[str | float]


def write_page(
    corpora: dict[str, list[Problem]], folder: Path, epochs: int | None, progress: Callable[[str], None]
) -> Path:
    lab = _Laboratory(corpora, epochs, progress)
    sections = [INTRODUCTION, lab.supervision(), lab.curve(folder), lab.luck(), lab.features(), lab.design()]
    page = folder / "experiments.md"
    page.write_text("\n\n".join(sections) + "\n", encoding="utf-8")
    return page


class _Laboratory:
    def __init__(self, corpora: dict[str, list[Problem]], epochs: int | None, progress: Callable[[str], None]) -> None:
        self.corpora, self.rows, self.progress = corpora, corpora["alg514"], progress
        self.settings = replace(BASE, epochs=epochs)
        self.full = accuracy(self.rows, self.settings)
        self.answers_only = accuracy(self.rows, self.settings, answers_with_templates)
        self.five_and_answers = accuracy(self.rows, self.settings, five_equations(True))

    def supervision(self) -> str:
        self.progress("supervision")
        ours = frozenset(group for group in GROUPS if group.endswith("+") or group == "implied")
        rows: list[Row] = [
            ("All equations", "68.7; best since, 83.0", self.full),
            ("The paper's own features, and no implied numbers", "68.7", self._without(ours)),
            ("Majority baseline", "", baseline(self.rows, False)),
            ("Correct-template baseline", "", baseline(self.rows, True)),
            ("Five equations alone", "20.8", accuracy(self.rows, self.settings, five_equations(False))),
            ("Five equations and all answers", "46.1", self.five_and_answers),
            ("Answers only, the templates given", "72.3", self.answers_only),
        ]
        note = (
            "83.0 is Upadhyay et al. (2016) and 72.3 is Zhou et al. (2015). Both baselines fill slots in the\n"
            "commonest order of the text. The paper's features pass through our hidden layers; its model was linear."
        )
        return f"## Supervision\n\n{_table(('Experiment', 'Published', 'Ours'), rows)}\n\n{note}"

    def curve(self, folder: Path) -> str:
        self.progress("the supervision curve")
        alone, helped = (
            [*(accuracy(self.rows, self.settings, some_equations(share, answers)) for share in SHARES), self.full]
            for answers in (False, True)
        )
        draw_supervision([*SHARES, 1], alone, helped, folder / "supervision.svg")
        rows = list(zip((f"{share:.0%}" for share in (*SHARES, 1)), alone, helped, strict=True))
        table = _table(("Rows with equations", "Those alone", "With answers for the rest"), rows)
        quarter = helped[SHARES.index(0.25)]
        gap = 100 * (self.full - quarter)
        finding = f"Published: a quarter with answers comes close to all. Here it is {gap:.1f} points short."
        picture = "![Accuracy against the share of rows with equations](supervision.svg)"
        return f"## How many equations are needed\n\n{picture}\n\n{table}\n\n{finding}"

    def luck(self) -> str:
        self.progress("the guard against luck")
        unguarded = replace(self.settings, guard=False)
        rows: list[Row] = [
            ("ALG514, answers only", accuracy(self.rows, unguarded, answers_with_templates), self.answers_only),
            (
                "ALG514, five equations and answers",
                accuracy(self.rows, unguarded, five_equations(True)),
                self.five_and_answers,
            ),
        ]
        for name in ("draw-train", "mawps"):
            figures = (accuracy(self.corpora[name], one, answers_with_templates) for one in (unguarded, self.settings))
            rows.append((f"`{name}`, answers only, five folds", *figures))
        table = _table(("Training", "Without the guard", "With it"), rows)
        note = "[The method](method.md#learning-from-answers-alone) describes the guard."
        return f"## The guard against luck\n\n{note}\n\n{table}"

    def features(self) -> str:
        self.progress("feature groups")
        rows: list[Row] = []
        for names in (*combinations(FAMILIES, 1), *combinations(FAMILIES, 2)):
            figure = self._without(frozenset(group for name in names for group in FAMILIES[name]))
            published = PUBLISHED_WITHOUT[names[0]] if len(names) == 1 else ""
            rows.append((" and ".join(names), published, figure, _effect(self.full - figure)))
        table = _table(
            ("Without", "Published (68.7 with all)", f"Ours ({100 * self.full:.1f} with all)", "A loss?"), rows
        )
        note = "Each goes together with our additions to it; `single` takes `question+` with it."
        return f"## Feature groups\n\n{note}\n\n{table}"

    def design(self) -> str:
        self.progress("search, merging and nouns")
        first = accuracy(self.rows, replace(self.settings, limits=LIMITS._replace(shortlist=1)))
        unmerged = accuracy(self.rows, replace(self.settings, merge=False))
        bare = accuracy(self.rows, self.settings, with_nouns=False)
        textbook, network = self.corpora["openstax-algebra"], network_for(self.rows, self.settings)
        plain, named = (count_right(network, textbook, nouns) / len(textbook) for nouns in (False, True))
        counts = f"{count_templates(self.rows, False)} to {count_templates(self.rows, True)}"
        rows: list[Row] = [
            ("Joint search, against the template first", "+15", first, self.full, _effect(self.full - first)),
            (
                f"Merging, which cuts the templates from {counts}",
                "a third as many; +7",
                unmerged,
                self.full,
                _effect(self.full - unmerged),
            ),
            ("Nouns as well as number slots", "", bare, self.full, _effect(self.full - bare)),
            ("The same, tested on `openstax-algebra`", "", plain, named, _effect(named - plain)),
        ]
        note = (
            "Unmerged templates still share the weights of their equations' signatures. Nouns are aligned after the\n"
            "search, to label the unknowns and pick those asked for. ALG514's labels list every unknown and so cannot\n"
            "reward that; the textbook's labels hold only what is asked."
        )
        return f"## Design\n\n{_table(('Choice', 'Published', 'Without', 'With', 'A gain?'), rows)}\n\n{note}"

    def _without(self, groups: frozenset[str]) -> float:
        return accuracy(self.rows, replace(self.settings, without=groups))


def _effect(gain: float) -> str:
    return "yes" if gain >= NOTICEABLE else "the reverse" if gain <= -NOTICEABLE else "none appears"


def _table(header: Sequence[str], rows: Sequence[Row]) -> str:
    lines = [[cell if isinstance(cell, str) else f"{100 * cell:.1f}" for cell in row] for row in (header, *rows)]
    first, *rest = (f"| {' | '.join(line)} |" for line in lines)
    return "\n".join([first, "|---" * len(header) + "|", *rest])
