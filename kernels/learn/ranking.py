"""Fitting the ranker, on pools from networks that never saw the rows."""

import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..io.labelled import Problem
from ..jit.gradient import linear_gradient
from ..jit.tape import Doubles
from ..model.network import Network
from ..model.ranker import PRIOR, Evidence, Ranker
from ..solver.evidence import weigh
from ..solver.pool import Candidate, gather
from ..solver.reasons import screen
from ..sources.registry import LEARNED
from ..text import read
from ..text.reading import Reading
from .recipe import treatment
from .scoring import would_be_right
from .spoiling import with_question_of, without_a_sentence

L2 = 1.5
STEPS = 150
SPOILED = 0.12  # the weight of each unanswerable copy of a row, beside 1 for the row
CHECK_WEIGHT = 2.0
LEAST_WEIGHT = 0.3  # lighter rows are sampled, to save time
_NUISANCE = "~"


class Pool(NamedTuple):
    evidence: list[Evidence]
    valid: list[bool]
    weight: float


def is_check_row(problem: Problem) -> bool:
    """Whoever writes rules leaves these rows unread, so only they show how rules do on new problems."""
    return zlib.crc32(problem.id.encode(errors="replace")) % 5 == 0


def pools_of(problems: Sequence[Problem], proposers: Sequence[str], network: Network, seed: int) -> Iterator[Pool]:
    rng = np.random.default_rng(seed)
    previous: Reading | None = None
    for problem in problems:
        weight = treatment(problem.corpus).ranking * (CHECK_WEIGHT if is_check_row(problem) else 1)
        if not problem.answers or rng.random() * LEAST_WEIGHT >= weight:
            continue
        weight = max(weight, LEAST_WEIGHT)
        reading, answered, evidence = _pool(problem.text, problem, proposers, network)
        if reading is None:
            continue
        valid = [would_be_right(problem, candidate, reading.places) for candidate in answered]
        yield Pool(evidence, [*valid, not any(valid)], weight)
        if any(valid):
            needed = answered[valid.index(True)].derivation.used()
            spoiled = (
                without_a_sentence(reading, needed, int(rng.integers(8))),
                with_question_of(reading, previous or reading),
            )
            for text in filter(None, spoiled):
                _, answered, evidence = _pool(text, problem, proposers, network)
                if answered and not any(would_be_right(problem, candidate, reading.places) for candidate in answered):
                    yield Pool(evidence, [*[False] * len(answered), True], weight * SPOILED)
            previous = reading


def _pool(
    text: str, problem: Problem, proposers: Sequence[str], network: Network
) -> tuple[Reading | None, list[Candidate], list[Evidence]]:
    try:
        reading = read(text)
    except InputError:
        return None, [], []
    obstacle = screen(reading)
    if obstacle and obstacle.fatal:
        return None, [], []
    answered, evidence = weigh(reading, gather(reading, proposers, network))
    # These absorb what is true only of training: a corpus's wrong labels and near-copies, and rules that were
    # written with the row in view. They are fitted and then thrown away.
    for candidate, features in zip(answered, evidence, strict=False):
        features[f"{_NUISANCE}{problem.corpus} {candidate.proposer in LEARNED}"] = 0.3
        if candidate.proposer not in LEARNED and not is_check_row(problem):
            features[f"{_NUISANCE}read {candidate.proposer}"] = 2.0
    return reading, answered, evidence


def fit_ranker(pools: Sequence[Pool]) -> Ranker:
    counts = Counter(name for pool in pools for features in pool.evidence for name in features)
    names = list(dict.fromkeys([*PRIOR, *(name for name, count in counts.items() if count >= 3)]))
    number = {name: k for k, name in enumerate(names)}
    rows = [
        [(number[n], v) for n, v in features.items() if n in number] for pool in pools for features in pool.evidence
    ]
    arrays = (
        np.array([k for row in rows for k, _ in row], np.int32),
        np.array([value for row in rows for _, value in row], float),
        np.cumsum([0, *map(len, rows)], dtype=np.int32),
        np.cumsum([0, *(len(pool.valid) for pool in pools)], dtype=np.int32),
        np.array([valid for pool in pools for valid in pool.valid], np.bool_),
        np.array([pool.weight for pool in pools], float),
    )
    prior = np.array([PRIOR.get(name, 0.0) for name in names])

    def objective(weights: Doubles) -> tuple[float, Doubles]:
        loss, gradient = linear_gradient(weights, *arrays)
        return loss + L2 * float(np.square(weights - prior).sum()), gradient + 2 * L2 * (weights - prior)

    fitted = zip(names, minimise(objective, prior).round(4).tolist(), strict=True)
    return Ranker({name: weight for name, weight in fitted if abs(weight) > 0.003 and not name.startswith(_NUISANCE)})


def minimise(objective: Callable[[Doubles], tuple[float, Doubles]], point: Doubles) -> Doubles:
    """L-BFGS (Liu and Nocedal 1989), halving each step until the loss falls."""
    loss, gradient = objective(point)
    memory: list[tuple[Doubles, Doubles]] = []
    for _ in range(STEPS):
        direction, shares = -gradient, []
        for moved, turned in reversed(memory):
            shares.append(moved @ direction / (moved @ turned))
            direction = direction - shares[-1] * turned
        if memory:
            direction = direction * (memory[-1][0] @ memory[-1][1]) / (memory[-1][1] @ memory[-1][1])
        for (moved, turned), share in zip(memory, reversed(shares), strict=True):
            direction = direction + (share - turned @ direction / (moved @ turned)) * moved
        for _ in range(30):
            new_loss, new_gradient = objective(point + direction)
            if new_loss < loss + 1e-4 * (gradient @ direction):
                break
            direction = direction / 2
        else:
            break
        if direction @ (new_gradient - gradient) > 1e-12:
            memory = [*memory[-9:], (direction, new_gradient - gradient)]
        point, loss, gradient = point + direction, new_loss, new_gradient
    return point
