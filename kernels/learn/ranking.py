"""Fitting the ranker, on pools from networks that never saw the rows."""

import sys
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..faults import contained
from ..io.labelled import Problem
from ..jit.gradient import linear_gradient
from ..jit.tape import Doubles
from ..model.file import Model
from ..model.ranker import FINAL, PRIOR, UNRULED, Evidence, Ranker
from ..solver.doubts import doubts
from ..solver.evidence import weigh
from ..solver.pool import Candidate, Pool
from ..solver.proof import Proof
from ..solver.reasons import screen
from ..sources.registry import ENGINE, LEARNED, WITHOUT_RULES
from ..text import read
from ..text.reading import Reading
from .recipe import treatment
from .scoring import would_be_right
from .spoiling import Spoiler

L2 = 1.5
MOST_ITERATIONS = 150
SPOILED = 0.12  # the weight of each unanswerable copy of a row, beside 1 for the row
CHECK_WEIGHT = 2.0
WITHOUT_WRITER = 0.5
LEAST_WEIGHT = 0.3  # lighter rows are sampled, to save time
LEAST_UNRULED = 200
_NUISANCE = "~"


class Case(NamedTuple):
    """Every proposer's candidates for a row, or for an unanswerable copy of it."""

    problem: Problem
    reading: Reading
    candidates: list[Candidate]
    misgivings: list[str]
    proof: Proof | None
    spoiled: bool
    weight: float
    is_full: bool  # false where the writer and the engine trained on the row, and so were not asked


class Contest(NamedTuple):
    evidence: list[Evidence]
    valid: list[bool]
    weight: float


def is_check_row(problem: Problem) -> bool:
    """Whoever writes rules leaves these rows unread, so only they show how rules do on new problems."""
    return treatment(problem.corpus).practice or zlib.crc32(problem.id.encode(errors="replace")) % 5 == 0


def cases_of(problems: Sequence[Problem], model: Model, is_full: bool) -> Iterator[Case]:
    rng = np.random.default_rng(model.seed)
    spoiler = Spoiler(rng)
    for problem in problems:
        weight = treatment(problem.corpus).ranking * (CHECK_WEIGHT if is_check_row(problem) else 1)
        weight *= 1 if is_full else WITHOUT_WRITER
        is_labelled = problem.answers or problem.unanswerable
        reading = _readable(problem.text) if is_labelled and rng.random() * LEAST_WEIGHT < weight else None
        if reading is None:
            continue
        weight = max(weight, LEAST_WEIGHT)
        case = Case(problem, reading, *_proposals(reading, model), problem.unanswerable, weight, is_full)
        yield case
        right = next((one for one in case.candidates if would_be_right(problem, one, reading.places)), None)
        if right is None:
            continue
        for text in (spoiler.spoiled(reading, right.setup.used()) for _ in range(1 + is_full)):
            if text and (copy := _readable(text)):
                case = Case(problem, copy, *_proposals(copy, model), True, weight * SPOILED, is_full)
                if not any(would_be_right(problem, candidate, copy.places) for candidate in case.candidates):
                    yield case


def _proposals(reading: Reading, model: Model) -> tuple[list[Candidate], list[str], Proof | None]:
    """A row that meets a bug has none, and does not cost the whole training."""
    with contained():
        pool = Pool(reading, model, model.proposers)
        return pool.candidates, pool.misgivings(), pool.proof
    return [], [], None


def _readable(text: str) -> Reading | None:
    try:
        reading = read(text)
    except InputError:
        return None
    obstacle = screen(reading)
    return None if obstacle and obstacle.fatal else reading


def fit_rankers(cases: Iterable[Case], proposers: Sequence[str]) -> dict[str, Ranker]:
    """One for the whole pool, and one for the templates and the writer alone."""
    contests: dict[str, list[Contest]] = {UNRULED: [], FINAL: []}
    for case in cases:
        signs = doubts(case.reading)
        contests[FINAL].append(contest_of(case, proposers, signs + case.misgivings))
        if case.is_full and set(proposers) > set(WITHOUT_RULES):
            contests[UNRULED].append(
                contest_of(case, WITHOUT_RULES, signs + [one for one in case.misgivings if ENGINE not in one])
            )
    return {stage: fit_ranker(own) for stage, own in contests.items() if stage == FINAL or len(own) >= LEAST_UNRULED}


def contest_of(case: Case, asked: Sequence[str], signs: list[str]) -> Contest:
    problem, reading = case.problem, case.reading
    answered, evidence = weigh(reading, [one for one in case.candidates if one.proposer in asked], signs, case.proof)
    # These absorb what is true only of training: a corpus's wrong labels and near-copies, and rules that were
    # written with the row in view; and a pool that lacks the writer. They are fitted and then thrown away.
    for candidate, features in zip(answered, evidence, strict=False):
        features[f"{_NUISANCE}{problem.corpus} {candidate.proposer in LEARNED}"] = 0.3
        if candidate.proposer not in LEARNED and not is_check_row(problem):
            features[f"{_NUISANCE}read {candidate.proposer}"] = 2.0
    if not case.is_full:
        for features in evidence:
            features.update({f"{_NUISANCE}alone {name}": value for name, value in features.items()})
    valid = [not case.spoiled and would_be_right(problem, candidate, reading.places) for candidate in answered]
    interned = [{sys.intern(name): value for name, value in features.items()} for features in evidence]
    return Contest(interned, [*valid, not any(valid)], case.weight)


def fit_ranker(contests: Sequence[Contest]) -> Ranker:
    counts = Counter(name for contest in contests for features in contest.evidence for name in features)
    names = list(dict.fromkeys([*PRIOR, *(name for name, count in counts.items() if count >= 3)]))
    number = {name: k for k, name in enumerate(names)}
    rows = [
        [(number[n], v) for n, v in features.items() if n in number]
        for contest in contests
        for features in contest.evidence
    ]
    arrays = (
        np.array([k for row in rows for k, _ in row], np.int32),
        np.array([value for row in rows for _, value in row], float),
        np.cumsum([0, *map(len, rows)], dtype=np.int32),
        np.cumsum([0, *(len(contest.valid) for contest in contests)], dtype=np.int32),
        np.array([valid for contest in contests for valid in contest.valid], np.bool_),
        np.array([contest.weight for contest in contests], float),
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
    for _ in range(MOST_ITERATIONS):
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
