"""Each kernel of the network beside a plain twin."""

import itertools
import math

import numpy as np
import pytest
from teaching_problems import ordinary

from wordprobs.kernels.jit.beam import MOST_SLOTS, Tables, search
from wordprobs.kernels.jit.gradient import linear_gradient, marginal_loss
from wordprobs.kernels.jit.hashing import look_up
from wordprobs.kernels.learn import fitting, networks
from wordprobs.kernels.learn.examples import prepare
from wordprobs.kernels.learn.fitting import MOST_NOTES, add_gradient, new_gradient
from wordprobs.kernels.learn.ranking import minimise
from wordprobs.kernels.model.network import LIMITS
from wordprobs.kernels.model.tapes import key_table, new_tape


def random_tables(rng, slots, n, ties=False):
    count = len(slots)
    scores = rng.integers(3, size=400).astype(np.float32) if ties else rng.standard_normal(400, np.float32)
    after = np.zeros((count, MOST_SLOTS), np.int32)
    after[0, 1] = 1
    places = (rng.integers(400 - n * n, size=(count, *[MOST_SLOTS] * k), dtype=np.int32) for k in range(3))
    return scores, Tables(np.array(slots, np.int32), after, *places)


def brute_force(scores, tables, n):
    totals = {}
    for k, slots in enumerate(tables.slots.tolist()):
        for way in itertools.permutations(range(n), slots):
            pairs = list(itertools.combinations(range(slots), 2))
            if not any(tables.after[k, s] >> r & 1 and way[r] > way[s] for r, s in pairs):
                parts = [tables.head[k], *(tables.single[k, s] + way[s] for s in range(slots))]
                parts += [tables.pair[k, r, s] + way[r] * n + way[s] for r, s in pairs]
                totals[(k, *way, *[-1] * (MOST_SLOTS - slots))] = float(scores[parts].sum())
    return totals


@pytest.mark.parametrize("ties", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_a_wide_beam_finds_what_brute_force_does(seed, ties):
    scores, tables = random_tables(np.random.default_rng(seed), [2, 4, 1, 3, 5], 4, ties)
    entries, totals = search(scores, tables, 4, 1000, 100)
    assert dict(zip(map(tuple, entries.tolist()), totals, strict=True)) == pytest.approx(
        brute_force(scores, tables, 4), abs=1e-4
    )
    assert totals.tolist() == sorted(totals, reverse=True)


def test_a_narrow_beam_obeys_both_caps():
    scores, tables = random_tables(np.random.default_rng(0), [3, 3, 4, 2], 5)
    entries, totals = search(scores, tables, 5, 10, 3)
    assert len(entries) == 10 and np.bincount(entries[:, 0]).max() == 3
    everything = brute_force(scores, tables, 5)
    assert totals == pytest.approx([everything[tuple(entry)] for entry in entries.tolist()], abs=1e-4)


def test_the_marginal_loss_is_minus_the_log_of_the_valid_probability():
    scores, valid, slopes = np.array([1.0, 2.0, 800.0, 799.0]), np.array([True, False, False, True]), np.empty(4)
    assert marginal_loss(scores, valid, slopes) == pytest.approx(math.log(1 + math.e))
    assert slopes == pytest.approx([0, 0, math.e / (1 + math.e), -math.e / (1 + math.e)])


def test_the_rankers_gradient_matches_finite_differences():
    rng = np.random.default_rng(0)
    ids, offsets = np.array([0, 1, 1, 2, 3, 0, 2], np.int32), np.array([0, 3, 3, 5, 6, 7], np.int32)
    pools, valid = np.array([0, 3, 5], np.int32), np.array([True, False, True, False, True])
    arrays, weights = (ids, rng.normal(size=7), offsets, pools, valid, np.array([1.0, 0.3])), rng.normal(size=4)
    slopes = [
        (linear_gradient(weights + step, *arrays)[0] - linear_gradient(weights - step, *arrays)[0]) / 2e-6
        for step in 1e-6 * np.eye(4)
    ]
    assert linear_gradient(weights, *arrays)[1] == pytest.approx(slopes, abs=1e-6)


@pytest.mark.parametrize("row", range(4))
def test_the_networks_gradient_matches_finite_differences(row, monkeypatch):
    kept = []
    monkeypatch.setattr(networks, "fit", lambda network, targets, *rest: kept.extend(targets))
    # The loss jumps where an entry drops out of the beam, so none may.
    monkeypatch.setattr(fitting, "RIVALS", 5000)
    settings = networks.Settings(limits=LIMITS._replace(width=5000, per_template=1000))
    examples = [prepare(problem, settings.needs()) for problem in ordinary(12, 0)]
    network = networks.train_network(examples, settings, print)
    tape = new_tape(network.weights, network.matrices, MOST_NOTES)
    gradient = new_gradient(tape)
    add_gradient(network, tape, gradient, kept[row])
    # Along the gradient within each block, so that no block can hide behind another.
    for table, slopes in ((network.weights, gradient.rows.copy()), (network.matrices, gradient.matrices.copy())):
        start = table.copy()
        for block in np.array_split(np.flatnonzero(slopes.reshape(len(slopes), -1).any(axis=1)), 7):
            size, losses = np.linalg.norm(slopes[block]), []
            for sign in (1, -1):
                table[block] = start[block] + sign * 2e-3 * slopes[block] / size
                losses.append(add_gradient(network, tape, gradient, kept[row]))
            table[block] = start[block]
            assert (losses[0] - losses[1]) / 4e-3 == pytest.approx(size, rel=0.05, abs=2e-3)


def test_keys_that_collide_keep_their_own_rows():
    keys = np.array([1 + (k << 20) for k in range(5)], np.int32)
    asked = np.array([keys[4], 3, keys[0], 1 + (9 << 20)], np.int32)
    look_up(key_table(keys, 8), asked)
    assert asked.tolist() == [12, -1, 8, -1]


def test_the_optimiser_finds_the_floor_of_a_narrow_valley():
    steep, floor = np.array([1.0, 30.0, 900.0]), np.array([3.0, -2.0, 0.5])
    found = minimise(lambda x: (float(steep @ (x - floor) ** 2), 2 * steep * (x - floor)), np.zeros(3))
    assert found == pytest.approx(floor, abs=1e-5)
