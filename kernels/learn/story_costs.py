"""Fit the rows of data/stories/costs.txt, and print them. docs/stories.md has the command.

A logistic regression of "this setup is wrong" on its rules and doubts. Each problem is also tried with a
sentence taken out and with another problem's question, so that a story with a hole in it does not score well.
"""

import json
import math
import random
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..algebra.numeric import evaluate
from ..algebra.parser import parse_expression
from ..errors import WordprobsError
from ..setup.structure import Setup
from ..sources.outcome import settle
from ..sources.stories import propose
from ..sources.stories.lexicon import UNSEEN_COST
from ..text import read
from ..text.reading import Reading
from .generate import generate, world_story
from .spoiling import with_question_of, without_a_sentence


class Example(NamedTuple):
    features: list[str]
    wrong: bool
    weight: float = 1.0


_SPOILT = 0.6  # the share of problems read rightly that are also tried in spoilt forms
_SHORTENED = 0.4  # the weight of a problem less a sentence, since what remains is often a fair problem
_CORPUS_WEIGHT = 3700  # the most that one file's rows weigh together, so that a large one does not set every cost
_MOST_WEIGHT = 1.5
_PENALTY = 3.0
_SETTLED = 5  # steps after which the sign of a cost is trusted
_GENERATED = 2000  # stories with numbers that play no part, which the training corpora lack
_GENERATED_WEIGHT = 1.5
_REASSURING = {"all numbers used", "difference", "sharing", "quotient", "rate", "sum of deeds", "stock"}
_HEADER = """\
# What each relation and doubt adds to the log odds against an answer: name | cost.
# Fitted by kernels/learn/story_costs.py on training corpora and generated stories.
# A name with no row costs as much as one never seen in training."""


def _examples(setups: list[Setup], answers: list[float], weight: float) -> list[Example]:
    found = []
    for setup in setups:
        values = settle(setup).answers
        right = len(values) == len(answers) and all(
            value is not None and math.isclose(value, answer, rel_tol=1e-3)
            for value, answer in zip(values, answers, strict=True)
        )
        found.append(Example(setup.features, not right, weight))
    return found


def _readings(rows: Iterable[tuple[str, list[float]]]) -> Iterator[tuple[Reading, list[float]]]:
    for text, answers in rows:
        with suppress(WordprobsError):
            yield read(text), answers


def _of_corpus(path: str, chance: random.Random) -> Iterator[Example]:
    """Problems that are read rightly are also tried in spoilt forms, which have no right answer."""
    rows = [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]
    problems = list(_readings((row["text"], row["answers"]) for row in rows if not row.get("holdout")))
    weight = min(_MOST_WEIGHT, _CORPUS_WEIGHT / max(len(problems), 1))
    for reading, answers in problems:
        setups = propose(reading)
        found = _examples(setups, answers, weight)
        yield from found
        if all(example.wrong for example in found) or chance.random() > _SPOILT:
            continue
        used = setups[[example.wrong for example in found].index(False)].used()
        shortened = without_a_sentence(reading, used, chance.randrange(len(reading.sentences)))
        for text, share in ((shortened, _SHORTENED), (with_question_of(reading, chance.choice(problems)[0]), 1.0)):
            for spoilt, _ in _readings([(text, [])] if text else []):
                yield from _examples(propose(spoilt), [], share)


def fit(found: list[Example]) -> dict[str, float]:
    """By Newton's method, with each cost drawn towards that of an unseen doubt. A doubt may not raise a score."""
    names = ["bias", *sorted({feature for example in found for feature in example.features})]
    prior = np.array([0.0 if name in ("bias", *_REASSURING) else UNSEEN_COST for name in names])
    column = {name: index for index, name in enumerate(names)}
    counts = np.zeros((len(found), len(names)))
    for row, example in enumerate(found):
        for feature in ("bias", *example.features):
            counts[row, column[feature]] += 1
    wrong = np.array([example.wrong for example in found], dtype=float)
    weights = np.array([example.weight for example in found])
    costs, free = np.zeros(len(names)), np.ones(len(names), dtype=bool)
    for step in range(14):
        risk = 1 / (1 + np.exp(-counts @ costs))
        active = counts[:, free]
        curvature = (active.T * (weights * risk * (1 - risk))) @ active + _PENALTY * np.eye(active.shape[1])
        costs[free] -= np.linalg.solve(
            curvature, active.T @ (weights * (risk - wrong)) + _PENALTY * (costs - prior)[free]
        )
        if step >= _SETTLED:
            free[1:] &= (costs[1:] > 0) | np.array([name in _REASSURING for name in names[1:]])
            costs[~free] = 0
    return dict(zip(names, costs.tolist(), strict=True))


def main(paths: list[str]) -> None:
    chance = random.Random(0)
    found = [example for path in paths for example in _of_corpus(path, chance)]
    for problem in generate(_GENERATED, 0, {world_story: 1}):
        answer = evaluate(parse_expression(problem.equations[0].removeprefix("x = "), []), ())
        found += _examples(propose(read(problem.text)), [answer], _GENERATED_WEIGHT)
    print(_HEADER)
    for name, cost in sorted(fit(found).items(), key=lambda pair: -pair[1]):
        print(f"{name} | {cost:.1f}")
