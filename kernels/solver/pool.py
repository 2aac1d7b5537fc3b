"""The pool: every proposer's setups for one problem, solved in floats."""

from bisect import bisect
from collections.abc import Iterable
from typing import NamedTuple

from ..model.network import Network, View
from ..model.writer import Draft, Writer
from ..setup.structure import Setup
from ..sources import steps, templates
from ..sources.naming import Namer
from ..sources.outcome import Outcome, settle
from ..sources.registry import LEARNED, STEPS, rules_of
from ..text.reading import Reading
from .as_written import written_system

MOST_FROM_ONE = 4
LONG_SHOT = 4.0  # this far below its proposer's best, a setup is not worth solving
PROMISING = -1.5
GIVING_UP = (0.003, 0.02, 0.1, 0.4, 0.8)


class Candidate(NamedTuple):
    proposer: str
    rank: int  # among its proposer's
    setup: Setup
    outcome: Outcome
    answer: tuple[object, ...]  # the same for all that give the same answers; empty if it gives none


class Option(NamedTuple):
    """A candidate and its probability."""

    probability: float
    candidate: Candidate


class Pool:
    """Grows by one proposer at a time. Only rules can be asked without a network."""

    def __init__(
        self,
        reading: Reading,
        network: Network | None = None,
        proposers: Iterable[str] = (),
        writer: Writer | None = None,
    ) -> None:
        self.reading, self.network, self.writer = reading, network, writer
        self.candidates: list[Candidate] = []
        self.written = written_system(reading)
        self._view: list[View | None] = []
        self.draft: Draft | None = None
        self._namer: Namer | None = None
        for proposer in proposers:
            self.ask(proposer)

    def view(self) -> View | None:
        if not self._view:
            self._view.append(self.network.view(self.reading) if self.network else None)
        return self._view[0]

    def ask(self, proposer: str) -> None:
        self._add(self._proposals(proposer), proposer)

    def writers_doubts(self) -> list[str]:
        """How inclined it was to give up, if it has been asked."""
        level = bisect(GIVING_UP, self.draft.giving_up) if self.draft else 0
        return [f"the writer gives up, level {k}" for k in range(1, level + 1)]

    def _proposals(self, proposer: str) -> list[Setup]:
        if proposer not in LEARNED:
            return rules_of(proposer)(self.reading)
        namer = self._namer = self._namer or Namer(self.reading)
        if proposer == STEPS:
            self.draft = self.writer.draft(self.reading) if self.writer else None
            return steps.propose(self.draft, namer) if self.draft else []
        view = self.view()
        return templates.propose(self.reading, self.network, view, namer) if view and self.network else []

    def _add(self, setups: list[Setup], proposer: str) -> None:
        setups = sorted(setups, key=lambda setup: -setup.score)
        given: set[tuple[object, ...]] = set()
        for setup in setups:
            if len(given) == MOST_FROM_ONE or (any(given) and setup.score < setups[0].score - LONG_SHOT):
                break
            outcome = settle(setup)
            if self.written and not self.written.allows(setup, outcome):
                continue
            answer = _answer(setup, outcome)
            if answer not in given:
                self.candidates.append(Candidate(proposer, len(given), setup, outcome, answer))
                given.add(answer)


def is_promising(candidates: Iterable[Candidate], proposer: str) -> bool:
    """Whether this proposer's best might be sure enough to end the search."""
    best = next((candidate for candidate in candidates if candidate.proposer == proposer), None)
    return best is not None and not best.outcome.failure and best.setup.score > PROMISING


def _answer(setup: Setup, outcome: Outcome) -> tuple[object, ...]:
    if None in outcome.answers:
        return (repr((setup.equations, setup.asked)),)
    return tuple(sorted([float(f"{value:.7g}") for value in outcome.answers]))
