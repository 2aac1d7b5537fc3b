"""The pool: every proposer's derivations for one problem, solved in floats."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..model.network import Network, View
from ..sources import steps, templates
from ..sources.derivation import Derivation
from ..sources.naming import Namer
from ..sources.outcome import Outcome, settle
from ..sources.registry import LEARNED, rules_of
from ..text.reading import Reading
from .as_written import written_system

MOST_FROM_ONE = 4
LONG_SHOT = 4.0  # this far below its proposer's best, a derivation is not worth solving
PROMISING = -1.5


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


class Pool:
    """Grows by one proposer at a time. Only rules can be asked without a network."""

    def __init__(self, reading: Reading, network: Network | None = None, proposers: Iterable[str] = ()) -> None:
        self.reading, self.network = reading, network
        self.candidates: list[Candidate] = []
        self.written = written_system(reading)
        self._view: list[View | None] = []
        for proposer in proposers:
            self.ask(proposer)

    def view(self) -> View | None:
        if not self._view:
            self._view.append(self.network.view(self.reading) if self.network else None)
            self._namer = Namer(self.reading)
        return self._view[0]

    def ask(self, proposer: str) -> None:
        self._add(self._proposing(proposer)(self.reading), proposer)

    def _proposing(self, proposer: str) -> Callable[[Reading], list[Derivation]]:
        if proposer not in LEARNED:
            return rules_of(proposer)
        view, network = self.view(), self.network
        if view is None or network is None:
            return lambda reading: []
        if proposer == "steps":
            return lambda reading: steps.propose(reading, view, self._namer)
        return lambda reading: templates.propose(reading, network, view, self._namer)

    def _add(self, derivations: list[Derivation], proposer: str) -> None:
        derivations = sorted(derivations, key=lambda derivation: -derivation.score)
        given: set[tuple[object, ...]] = set()
        for derivation in derivations:
            if len(given) == MOST_FROM_ONE or (any(given) and derivation.score < derivations[0].score - LONG_SHOT):
                break
            outcome = settle(derivation)
            if self.written and not self.written.allows(derivation, outcome):
                continue
            answer = _answer(derivation, outcome)
            if answer not in given:
                self.candidates.append(Candidate(proposer, len(given), derivation, outcome, answer))
                given.add(answer)


def is_promising(candidates: Iterable[Candidate], proposer: str) -> bool:
    """Whether this proposer's best might be sure enough to end the search."""
    best = next((candidate for candidate in candidates if candidate.proposer == proposer), None)
    return best is not None and not best.outcome.failure and best.derivation.score > PROMISING


def _answer(derivation: Derivation, outcome: Outcome) -> tuple[object, ...]:
    if None in outcome.answers:
        return (repr((derivation.equations, derivation.asked)),)
    return tuple(sorted([float(f"{value:.7g}") for value in outcome.answers]))
