"""On real problems, SymPy confirms what is printed and each step follows from its sources."""

import json
import random

import pytest
from algebra_support import steps_that_do_not_follow, unconfirmed

import wordprobs

SAMPLE = 8


@pytest.mark.parametrize("name", ["alg514", "dolphin", "draw-train", "mawps", "openstax-algebra", "openstax-finance"])
def test_a_sample_of_the_corpus(corpora, name):
    rows = map(json.loads, (corpora / f"{name}.jsonl").read_text(encoding="utf-8").splitlines())
    texts = [row["text"] for row in rows if not row.get("holdout")]
    solver = wordprobs.Solver()
    results = [(text, solver.solve(text, explain=True)) for text in random.Random(0).sample(texts, SAMPLE)]
    answered = [(text, result) for text, result in results if result.answers]
    assert answered
    for text, result in answered:
        assert unconfirmed(result) == steps_that_do_not_follow(result) == []
        explanation = result.explanation
        assert all(check.holds for check in explanation.checks)
        for item in (*explanation.equations, *explanation.numbers, *explanation.ignored):
            assert item.words is None or item.words == text[item.start : item.end]
