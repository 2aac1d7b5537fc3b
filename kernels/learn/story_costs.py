"""Fit the rows of data/stories/costs.txt, and print them. docs/stories.md has the command.

A logistic regression of "this derivation is wrong" on its rules and doubts. Each problem is also tried with a
sentence taken out and with another problem's question, so that a story with a hole in it does not score well.
"""

import json
import math
import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ..algebra.numeric import evaluate
from ..algebra.parser import parse_expression
from ..errors import WordprobsError
from ..sources.outcome import settle
from ..sources.stories import propose
from ..text import read
from .generate import generate

Example = tuple[list[str], bool]
_SPOILT = 0.15  # the share of problems that are also tried in each spoilt form
_PENALTY = 1.5
_RAREST = 4
_SETTLED = 5  # steps after which the sign of a cost is trusted
_GENERATED = 2000  # stories with numbers that play no part, which the training corpora lack
_REASSURING = {"all numbers used", "difference", "sharing", "quotient", "rate", "sum of deeds", "stock"}
_HEADER = """\
# What each relation and doubt adds to the log odds against an answer: name | cost.
# Fitted by kernels/learn/story_costs.py on training corpora and generated stories.
# A name with no row costs nothing."""


def examples(text: str, answers: list[float]) -> Iterator[Example]:
    """The features of each derivation, and whether it is wrong."""
    try:
        reading = read(text)
    except WordprobsError:
        return
    for derivation in propose(reading):
        found = settle(derivation).answers
        right = len(found) == len(answers) and all(
            value is not None and math.isclose(value, answer, rel_tol=1e-3)
            for value, answer in zip(found, answers, strict=True)
        )
        yield derivation.features, not right


def _spoilt(text: str, other: str, chance: random.Random) -> Iterator[str]:
    *told, question = re.split(r"(?<=[.?!])\s+(?=[A-Z\d])", text)
    numbered = [sentence for sentence in told if re.search(r"\d", sentence)]
    if len(numbered) > 1 and chance.random() < _SPOILT:
        gone = chance.choice(numbered)
        yield " ".join([*(sentence for sentence in told if sentence is not gone), question])
    if told and chance.random() < _SPOILT:
        yield " ".join([*told, re.split(r"(?<=[.?!])\s+(?=[A-Z\d])", other)[-1]])


def fit(found: list[Example]) -> dict[str, float]:
    """By Newton's method, with a penalty on the square of each cost. A doubt may not raise a score."""
    seen = Counter(feature for features, _ in found for feature in set(features))
    names = ["bias", *sorted(name for name, count in seen.items() if count >= _RAREST)]
    column = {name: index for index, name in enumerate(names)}
    counts = np.zeros((len(found), len(names)))
    for row, (features, _) in enumerate(found):
        for feature in ("bias", *features):
            if feature in column:
                counts[row, column[feature]] += 1
    wrong = np.array([label for _, label in found], dtype=float)
    costs, free = np.zeros(len(names)), np.ones(len(names), dtype=bool)
    for step in range(24):
        risk = 1 / (1 + np.exp(-counts @ costs))
        active = counts[:, free]
        curvature = (active.T * (risk * (1 - risk))) @ active + _PENALTY * np.eye(active.shape[1])
        costs[free] -= np.linalg.solve(curvature, active.T @ (risk - wrong) + _PENALTY * costs[free])
        if step >= _SETTLED:
            free[1:] &= (costs[1:] > 0) | np.array([name in _REASSURING for name in names[1:]])
            costs[~free] = 0
    return dict(zip(names, costs.tolist(), strict=True))


def main(paths: list[str]) -> None:
    chance, found = random.Random(0), list[Example]()
    for path in paths:
        rows = [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]
        rows = [row for row in rows if not row.get("holdout")]
        for row in rows:
            found += examples(row["text"], row["answers"])
            for text in _spoilt(row["text"], chance.choice(rows)["text"], chance):
                found += examples(text, row["answers"])
    for text, equation in generate(_GENERATED, seed=0):
        found += examples(text, [evaluate(parse_expression(equation.removeprefix("x = "), []), ())])
    print(_HEADER)
    for name, cost in sorted(fit(found).items(), key=lambda pair: -pair[1]):
        if abs(cost) >= 0.05:
            print(f"{name} | {cost:.1f}")
