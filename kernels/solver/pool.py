"""The pool: every proposer's derivations for one problem, solved in floats."""

import math
import warnings
from collections.abc import Sequence
from typing import NamedTuple

from ..model.network import Network, View
from ..sources import steps, templates
from ..sources.derivation import Derivation
from ..sources.naming import Namer
from ..sources.outcome import Outcome, settle
from ..sources.registry import LEARNED, rules_of
from ..text.reading import Reading

MOST_FROM_ONE = 4
LONG_SHOT = 4.0  # this far below its proposer's best, a derivation is not worth solving


class Candidate(NamedTuple):
    proposer: str
    rank: int  # among its proposer's
    derivation: Derivation
    outcome: Outcome
    answer: tuple[object, ...]  # the same for all that give the same answers; empty if it gives none


class Option(NamedTuple):
    """A candidate and its probability."""

    probability: float
    candidate: Candidate


def from_rules(reading: Reading, proposers: Sequence[str]) -> list[Candidate]:
    pool: list[Candidate] = []
    for proposer in proposers:
        if proposer in LEARNED:
            continue
        propose = rules_of(proposer)
        try:
            _add(pool, propose(reading), proposer)
        except Exception as error:  # the other proposers, and the rest of a batch, still have something to say
            warnings.warn(f"a bug in the {proposer} rules left them out of one problem: {error!r}", RuntimeWarning, 1)
    return pool


def gather(reading: Reading, proposers: Sequence[str], network: Network, view: View | None = None) -> list[Candidate]:
    pool = from_rules(reading, proposers)
    if view is None and not LEARNED.isdisjoint(proposers):
        view = network.view(reading)
    if view:
        namer = Namer(reading)
        if "templates" in proposers:
            _add(pool, templates.propose(reading, network, view, namer), "templates")
        if "steps" in proposers:
            _add(pool, steps.propose(reading, view, namer), "steps")
    return pool


def from_lesson(reading: Reading, network: Network) -> list[Option]:
    pool: list[Candidate] = []
    if view := network.view(reading):
        _add(pool, templates.propose(reading, network, view, Namer(reading)), "templates")
    return [Option(math.exp(candidate.derivation.score), candidate) for candidate in pool if candidate.answer]


def _add(pool: list[Candidate], derivations: list[Derivation], proposer: str) -> None:
    derivations = sorted(derivations, key=lambda derivation: -derivation.score)
    given: set[tuple[object, ...]] = set()
    for derivation in derivations:
        if len(given) == MOST_FROM_ONE or (any(given) and derivation.score < derivations[0].score - LONG_SHOT):
            break
        outcome = settle(derivation)
        answer = _answer(derivation, outcome)
        if answer not in given:
            pool.append(Candidate(proposer, len(given), derivation, outcome, answer))
            given.add(answer)


def _answer(derivation: Derivation, outcome: Outcome) -> tuple[object, ...]:
    if None in outcome.answers:
        return (repr((derivation.equations, derivation.asked)),)
    return tuple(sorted([float(f"{value:.7g}") for value in outcome.answers]))
