"""The proofreader's loss, what it is taught, and the spoiled copies. Every problem here is model-written."""

import numpy as np
import pytest
from finite_differences import assert_slopes_match

from wordprobs.kernels.io.labelled import Problem
from wordprobs.kernels.learn import proofreading
from wordprobs.kernels.learn.fitting import MOST_NOTES, new_gradient
from wordprobs.kernels.learn.spoiling import Spoiler
from wordprobs.kernels.learn.token_fitting import Course, fit
from wordprobs.kernels.model.tapes import new_tape
from wordprobs.kernels.text import read

PLAIN = "Gus swims 14 laps every day. How many laps does he swim in 6 days?"
TWISTED = "Gus swims 14 laps every other day. How many laps does he swim in 6 days?"
VAGUE = "Gus swims several laps every day. How many laps does he swim in 6 days?"
BOTH = frozenset([0, 1])
ROWS = [
    (Problem("1", PLAIN, [84], story="laps"), BOTH),
    (Problem("2", TWISTED, [42], story="laps"), BOTH),
    (Problem("3", VAGUE, story="laps", unanswerable=True), frozenset()),
]


@pytest.fixture
def rows(monkeypatch):
    monkeypatch.setattr(proofreading, "DISGUISED", 0)
    monkeypatch.setattr(proofreading, "SPOILED_SHARE", 0)
    return list(proofreading.marked_rows(ROWS, np.random.default_rng(0), lambda problem: 1.0))


def test_rows_of_one_story_show_which_words_matter(rows):
    def marked(text, row, half):
        words = [token.word for token in read(text).tokens]
        return [word for word, truth in zip(words, row.truths[half * len(words) :], strict=False) if truth]

    assert [marked(PLAIN, rows[0], 0), marked(TWISTED, rows[1], 0)] == [["14", "6"], ["14", "other", "6"]]
    assert marked(VAGUE, rows[2], 1) == ["several"]
    assert [row.truths[-1] for row in rows] == [0, 0, 1]


def test_the_gradient_matches_finite_differences(rows):
    network = proofreading.new_proofreader(rows * 2, np.random.default_rng(0))
    tape = new_tape(network.weights, network.matrices, MOST_NOTES)
    exercise, gradient = proofreading.exercises(rows, network)[1], new_gradient(tape)
    exercise.add_gradient(tape, gradient)
    assert_slopes_match(network, gradient, lambda: exercise.add_gradient(tape, new_gradient(tape)))


def test_it_learns_what_it_is_shown(rows):
    network = proofreading.new_proofreader(rows * 2, np.random.default_rng(0))
    fit(network, proofreading.exercises(rows * 8, network), Course(30, 0), lambda message: None)
    plain, twisted, vague = (network.marks(read(text)) for text in (PLAIN, TWISTED, VAGUE))
    assert plain.unanswerable < 0.2 < 0.8 < vague.unanswerable
    assert np.argmax(vague.amiss) == 2 and twisted.matters[5] > 0.5


def test_a_spoiled_copy_loses_something_and_a_disguised_one_keeps_every_needed_number():
    texts = [PLAIN, "A stall has 30 kites and 8 hats. Mia buys 4 kites. How many kites are left?"]
    spoiler, spoiled, disguised = Spoiler(np.random.default_rng(0)), set(), set()
    for _ in range(60):
        spoiler.spoiled(read(texts[0]), BOTH)
        spoiled.add(spoiler.spoiled(read(texts[1]), {0, 2}))
        disguised.add(spoiler.disguised(read(texts[1]), {0, 2}))
    assert len(spoiled) > 20 and len(disguised) > 10 and texts[1] not in spoiled | disguised
    assert all({30, 4} <= {one.value for one in read(text).quantities} for text in disguised - {None})
