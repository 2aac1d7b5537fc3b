"""On real problems, SymPy confirms what is printed and each step follows from its sources.

A sample of each corpus is checked. With WORDPROBS_EVERY_ROW=1 every row but the holdout is, which takes
some minutes; but SymPy may never finish checking a power such as 0.46^0.1, so give that run a time limit.
"""

import json
import os
import random

import pytest
from algebra_support import false_lines, steps_that_do_not_follow, unconfirmed

import wordprobs

SAMPLE = 40
CORPORA = """alg514 asdiv-eval dolphin dolphin18k dolphin18k-noisy draw-dev draw-train gsm8k-train mathqa mawps
openstax-algebra openstax-finance openstax-mechanics svamp-eval"""


@pytest.mark.slow
@pytest.mark.parametrize("name", CORPORA.split())
def test_the_results_on_a_corpus(corpora, name):
    with open(corpora / f"{name}.jsonl", encoding="utf-8") as lines:
        rows = [row for row in map(json.loads, lines) if not row.get("holdout")]
    if not os.environ.get("WORDPROBS_EVERY_ROW"):
        rows = random.Random(0).sample(rows, min(SAMPLE, len(rows)))
    solver, answered, faults = wordprobs.Solver(), 0, {}
    for row in rows:
        result = solver.solve(row["text"], explain=True)
        answered += bool(result.answers)
        if result.answers and (found := faults_of(row["text"], result)):
            faults[row["id"]] = found
    assert answered and faults == {}


def faults_of(text, result):
    explanation = result.explanation
    placed = (*explanation.equations, *explanation.numbers, *explanation.ignored)
    return [
        *unconfirmed(result),
        *steps_that_do_not_follow(result),
        *false_lines(result),
        *(check.display for check in explanation.checks if not check.holds),
        *(item.words for item in placed if item.words not in (None, text[item.start : item.end])),
    ]
