"""The writer's kernels beside plain twins, and its gradient beside finite differences."""

import math

import numpy as np
import pytest
from finite_differences import assert_slopes_match
from numba import njit
from teaching_problems import with_setups

from wordprobs.kernels.io.labelled import Problem
from wordprobs.kernels.jit import layout
from wordprobs.kernels.jit.descent import descend_evenly
from wordprobs.kernels.jit.matrix import aligned, multiply
from wordprobs.kernels.jit.mixing import HEAD, attend, scan
from wordprobs.kernels.jit.step_search import best_programs
from wordprobs.kernels.jit.steps import BEFORE, LEFT, OPERATOR, RIGHT
from wordprobs.kernels.jit.tape import NODES, NOISE
from wordprobs.kernels.learn.examples import prepare
from wordprobs.kernels.learn.fitting import MOST_NOTES, new_gradient
from wordprobs.kernels.learn.networks import Settings
from wordprobs.kernels.learn.writers import exercises, new_writer
from wordprobs.kernels.model.passage import MOST_TOKENS
from wordprobs.kernels.model.tapes import MOST_NODES, new_tape
from wordprobs.kernels.text import read

NEEDS = Settings().needs()._replace(writer=True)


def untrained(problems):
    examples = [prepare(problem, NEEDS) for problem in problems * 2]
    writer = new_writer(examples, NEEDS, np.random.default_rng(0))
    return writer, exercises(examples, writer)


def filled_tape(rng, count):
    tape = new_tape(rng.standard_normal((4, 64), np.float32), aligned(1, 64, 64), 0)
    tape.nodes[:count], tape.counts[NODES] = rng.standard_normal((count, 64)), count
    return tape


# Only a kernel can call these three.
@njit
def attended(*arguments):
    return attend(*arguments)


@njit
def scanned(*arguments):
    return scan(*arguments)


@njit
def product(out, left, right):
    multiply(out, left, right)


@pytest.mark.parametrize(("rows", "depth"), [(0, 3), (1, 1), (4, 0), (7, 45)])
def test_the_matrix_product_is_numpys_and_stays_in_its_place(rows, depth):
    rng = np.random.default_rng(0)
    out, left, right = (rng.standard_normal(shape, np.float32) for shape in ((9, 99), (50, 9), (50, 99)))
    wanted = out.copy()
    wanted[:rows, 1:65] += left[:depth, :rows].T @ right[:depth, 3:67]
    product(out[:rows, 1:65], left[:depth, :rows].T, right[:depth, 3:67])
    assert out == pytest.approx(wanted, abs=1e-4)


def test_attention_is_a_softmax_over_biased_products():
    rng = np.random.default_rng(0)
    tape, links = filled_tape(rng, 15), rng.integers(64, size=(2, 5, 5), dtype=np.uint8)
    first = attended(tape, 0, 5, 5, 5, links, 1)
    for h in range(2):
        queries, keys, values = tape.nodes[:15, h * HEAD : (h + 1) * HEAD].reshape(3, 5, HEAD)
        odds = np.exp(queries @ keys.T / math.sqrt(HEAD) + tape.weights[1 + h][links].sum(axis=0))
        heard = tape.nodes[first : first + 5, h * HEAD : (h + 1) * HEAD]
        assert heard == pytest.approx(odds / odds.sum(axis=1, keepdims=True) @ values, abs=5e-3)


def test_the_scan_runs_both_ways():
    tape = filled_tape(np.random.default_rng(0), 12)
    first, (new, gates) = scanned(tape, 0, 6, 6), tape.nodes[:12].reshape(2, 6, 64)
    kept = 0.5 + 0.5 * gates / np.sqrt(1 + gates**2)
    for half, order in ((slice(32), range(6)), (slice(32, 64), range(5, -1, -1))):
        mean = 0
        for t in order:
            mean = kept[t, half] * mean + (1 - kept[t, half]) * new[t, half]
            assert tape.nodes[first + t, half] == pytest.approx(mean, abs=1e-5)


def test_a_matrix_steps_along_its_gradient_with_even_singular_values():
    rng = np.random.default_rng(0)
    left, right = (np.linalg.qr(rng.standard_normal((64, 64)))[0] for _ in range(2))
    matrices, slopes, more, momenta = (aligned(1, 64, 64) for _ in range(4))
    slopes[0] = left * np.linspace(1, 20, 64) @ right
    descend_evenly(matrices, slopes, more, momenta, np.ones(1, np.float32), 0.0)
    singular = -left.T @ matrices[0] @ right.T
    assert singular == pytest.approx(np.eye(64), abs=0.35) and not slopes.any()


@pytest.mark.parametrize("row", range(5))
def test_the_writers_gradient_matches_finite_differences(row):
    writer, own = untrained(with_setups(5, 0))
    tape = new_tape(writer.weights, writer.matrices, MOST_NOTES)
    gradient, tape.counts[NOISE] = new_gradient(tape), 8  # the loss jumps where two valid steps tie; none do here
    own[row].add_gradient(tape, gradient)
    assert_slopes_match(writer, gradient, lambda: sum(own[row].add_gradient(tape, gradient)))


def test_the_search_gives_a_program_the_probability_that_the_loss_does():
    writer, own = untrained([Problem("1", "Put 47 eggs in trays of 6.", [5], ["x = mod(47, 6)"])])
    scope = writer.scope._replace(steps=1)
    tape = new_tape(writer.weights, writer.matrices, MOST_NOTES)
    writer.scope = scope
    loss, _ = own[0].add_gradient(tape, new_gradient(tape))
    chart = writer.open(tape, own[0].passage, 300).chart
    stopped, _ = best_programs(tape, chart, scope, 300)
    moves = chart.items[: len(stopped), [OPERATOR, LEFT, RIGHT, BEFORE]].tolist()
    assert stopped[moves.index([layout.REMAINDER, 0, 1, -1], chart.n)] == pytest.approx(-loss, abs=1e-3)
    assert 0.3 < np.exp(stopped).sum() < 1


def test_amounts_in_different_units_are_never_added():
    writer, _ = untrained(with_setups(5, 0))
    writer.matrices[layout.KINDS] = 0
    for text, may in (("Join 7 feet to 9 inches.", False), ("Join 7 feet to 9 feet.", True)):
        tape, draft = new_tape(writer.weights, writer.matrices, 0), writer.draft(read(text))
        chart = writer.open(tape, draft.passage, 400).chart
        made = len(best_programs(tape, chart, writer.scope._replace(steps=1), 400)[0])
        assert ([layout.PLUS, 0, 1] in chart.items[chart.n : made, [OPERATOR, LEFT, RIGHT]].tolist()) == may


def test_the_longest_problem_and_program_leave_room_on_the_tape():
    writer, _ = untrained(with_setups(5, 0))
    writer.matrices[layout.KINDS] = 0
    text = " ".join(f"She had {k} dimes," for k in range(3, 15)) + " and pairs of pennies doubled" + " and so on" * 84
    reading, tape = read(text), new_tape(writer.weights, writer.matrices, 0)
    assert MOST_TOKENS - 10 < len(reading.tokens) <= MOST_TOKENS
    chart = writer.open(tape, writer.draft(reading).passage, 5 * writer.scope.steps).chart
    best_programs(tape, chart, writer.scope, 5)
    assert 10_000 < tape.counts[NODES] < 0.8 * MOST_NODES
    assert writer.draft(read(text + " and so on" * 5)) is None
