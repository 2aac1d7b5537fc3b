"""The pool: every proposer's setups for one problem, solved in floats."""

from bisect import bisect
from collections.abc import Iterable
from typing import NamedTuple

from ..engine import proposer as engine
from ..engine.search import Search, search
from ..model.file import Model
from ..model.network import View
from ..model.writer import Draft
from ..setup.structure import Setup
from ..sources import steps, templates
from ..sources.naming import Namer
from ..sources.outcome import Outcome, settle
from ..sources.registry import ENGINE, LEARNED, STEPS, rules_of
from ..text.reading import Reading
from .as_written import written_system
from .proof import Proof, proofread

MOST_FROM_ONE = 4
LONG_SHOT = 4.0  # this far below its proposer's best, a setup is not worth solving
SURE = -0.3  # less a few words, a text may be no problem at all, and then the writer only guesses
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
    """Grows by one proposer at a time. Only rules can be asked without a model."""

    def __init__(self, reading: Reading, model: Model | None = None, proposers: Iterable[str] = ()) -> None:
        self.reading, self.model = reading, model
        self.candidates: list[Candidate] = []
        self.written = written_system(reading)
        self._view: list[View | None] = []
        self._proof: list[Proof | None] = []
        self.draft: Draft | None = None
        self.search: Search | None = None
        self._namer: Namer | None = None
        for proposer in proposers:
            self.ask(proposer)

    def view(self) -> View | None:
        if not self._view:
            self._view.append(self.model.network.view(self.reading) if self.model else None)
        return self._view[0]

    @property
    def proof(self) -> Proof | None:
        """Not a cached_property, whose one lock in Python 3.11 would make every thread wait for the kernels."""
        if not self._proof:
            proofreader = self.model.proofreader if self.model else None
            self._proof.append(proofread(self.reading, proofreader, self._sure_answer) if proofreader else None)
        return self._proof[0]

    def _sure_answer(self, reading: Reading) -> tuple[object, ...] | None:
        """The writer's, to another text."""
        candidates = Pool(reading, self.model, [STEPS]).candidates
        return next((one.answer for one in candidates if one.setup.score > SURE), None)

    def ask(self, proposer: str) -> None:
        self._add(self._proposals(proposer), proposer)

    def misgivings(self) -> list[str]:
        """How inclined the writer and the engine were to give up, if they have been asked."""
        asked = (("writer", self.draft), ("engine", self.search))
        levels = ((name, bisect(GIVING_UP, one.giving_up)) for name, one in asked if one)
        return [f"the {name} gives up, level {k}" for name, level in levels for k in range(1, level + 1)]

    def _proposals(self, proposer: str) -> list[Setup]:
        reading, model = self.reading, self.model
        if proposer not in LEARNED:
            return rules_of(proposer)(reading)
        if model is None:
            return []
        namer = self._namer = self._namer or Namer(reading)
        if proposer == STEPS:
            self.draft = model.writer.draft(reading) if model.writer else None
            return steps.propose(self.draft, namer) if self.draft else []
        if proposer == ENGINE:
            self.search = search(reading, model.engine) if model.engine else None
            return engine.propose(reading, self.search, namer) if self.search else []
        view = self.view()
        return templates.propose(reading, model.network, view, namer) if view else []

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


def _answer(setup: Setup, outcome: Outcome) -> tuple[object, ...]:
    if None in outcome.answers:
        return (repr((setup.equations, setup.asked)),)
    return tuple(sorted([float(f"{value:.7g}") for value in outcome.answers]))
