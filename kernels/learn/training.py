"""Training, from labelled problems to a Model."""

import contextlib
import os
import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property, partial
from typing import TypeVar

import numpy as np

from ..errors import InputError
from ..io.labelled import Problem
from ..model.engine import Engine
from ..model.features import GROUPS
from ..model.file import BUNDLED, Model, load_model
from ..model.proofreader import Proofreader
from ..model.ranker import FINAL, PRIOR, Ranker
from ..model.token_network import TokenNetwork
from ..model.writer import Writer
from ..sources.registry import ENGINE, SOURCES, STEPS, proposers_of
from ..text import read
from . import engines, proofreading, writers
from .checkpoint import Checkpoint
from .examples import Example, Needs, prepare, prepare_all, tutors_among
from .generate import CORPUS, generate
from .labels import Unusable
from .lessons import add_lesson
from .networks import Settings, train_network
from .ranking import Case, cases_of, fit_rankers, is_check_row
from .recipe import treatment
from .spoiling import with_a_vague_number, with_question_of, without_a_sentence
from .token_fitting import THREADS, Course, Exercise, fit
from .writers import MANY_ROWS

FOLDS = 3
LEAST_TO_RANK = 60
GENERATED_SHARE = 0.4  # generated stories for each real row that the writer learns from
SPOILED_SHARE = 0.25  # copies for each time that a pass meets a row, before the recipe thins them as generated rows
PASSES = 14  # of a writer with few rows
LARGE_PASSES = 11  # of a large writer, and of the engine
FINISHING = 0.3  # the passes in which a writer goes on to the rows that were held back, beside its first ones
FINISHING_PACE = 0.5
HELD_BACK_SHARE = 2.0  # in those passes

Progress = Callable[[str], None]
Share = Callable[[Problem], float]
Trained = TypeVar("Trained", bound=TokenNetwork)


def train(
    problems: Iterable[Problem],
    *,
    start: Model | None = None,
    sources: Iterable[str] | None = None,
    without: Iterable[str] = (),
    epochs: int | None = None,
    seed: int = 0,
    checkpoint: str | os.PathLike[str] | None = None,
    progress: Progress = lambda message: None,
) -> Model:
    """The same problems and seed give the same model. With `start`, they become a lesson added to that model."""
    rows, off = trainable(problems, progress), frozenset(without)
    if unknown := sorted(off.difference(GROUPS)):
        raise InputError(f"there is no feature group {unknown[0]!r}; choose among {', '.join(GROUPS)}")
    if start is not None:
        if sources is not None or off:
            raise InputError(
                "--from keeps the sources and features of its model, so it takes neither --sources nor --without"
            )
        if checkpoint is not None:
            raise InputError("a lesson is quick and keeps no checkpoint, so --from takes no --checkpoint")
        return add_lesson(start, rows, Settings(epochs=epochs, seed=seed), progress)
    proposers = proposers_of(SOURCES if sources is None else sources)
    settings = Settings("templates" in proposers, off, epochs, seed)
    recipe = [treatment(corpus)._replace(ranking=0) for corpus in sorted({row.corpus for row in rows} | {CORPUS})]
    kept = Checkpoint(checkpoint, (*rows, recipe, proposers, sorted(off), epochs, seed))
    return _Training(rows, proposers, settings, kept, progress).model()


def trainable(problems: Iterable[Problem], progress: Progress) -> list[Problem]:
    rows, kept_out = [], Counter[str]()
    for problem in problems:
        if problem.corpus.endswith("-eval") or problem.holdout:
            kept_out["holdout rows" if problem.holdout else "rows of evaluation-only files"] += 1
        else:
            rows.append(problem)
    for kind, count in kept_out.items():
        progress(f"kept out {count} {kind}")
    if not rows:
        raise InputError("there is nothing to learn from: holdout rows and files named *-eval are never trained on")
    return rows


def _story(problem: Problem) -> int:
    """The same for the rows of one story, and for copies that differ only in their numbers or their ending."""
    return zlib.crc32((problem.story or re.sub(r"[^a-z]", "", problem.text.lower())[:50]).encode(errors="replace"))


def _fold(problem: Problem) -> int | None:
    if problem.corpus == CORPUS:
        return None
    fold = treatment(problem.corpus).fold
    return _story(problem) % FOLDS if fold is None else fold


def is_held_back(problem: Problem) -> bool:
    """From the first passes of a large writer, so that the ranker can see how it does on new rows."""
    treated = treatment(problem.corpus)
    if treated.held != "some":
        return treated.held == "all"
    return _story(problem) % 5 == 0 if problem.story or treated.practice else is_check_row(problem)


class _Training:
    """The ranker must not see a network answer a row that it trained on, so each is also trained without some rows."""

    def __init__(
        self,
        rows: Sequence[Problem],
        proposers: tuple[str, ...],
        settings: Settings,
        kept: Checkpoint,
        progress: Progress,
    ) -> None:
        self.rows, self.proposers, self.settings, self.kept, self.progress = rows, proposers, settings, kept, progress
        self.folds = range(FOLDS if len(rows) >= LEAST_TO_RANK else 0)
        self.is_large = len(rows) >= MANY_ROWS
        needs = settings.needs()
        self.needs = Needs(
            *needs[:2],
            STEPS in proposers,
            None if self.is_large else needs.features,
            self.is_large and ENGINE in proposers,
        )

        self.lender = load_model(BUNDLED) if ENGINE in proposers and not self.is_large else None

    def model(self) -> Model:
        whole, *others = self._networks()
        engine, trial_engine = self._engines(whole)
        writer, trials = self._writers(whole) if self.needs.writer else (None, [None] * FOLDS)

        proofreader = self._proofreader(whole)

        def cases() -> Iterator[Case]:
            for fold, other in enumerate(others):
                self.progress(f"proposing for fold {fold + 1} of {FOLDS}")
                own = [row for row in self.rows if _fold(row) == fold]
                for is_new in (True, False):
                    rows = [
                        row
                        for row in own
                        if is_new == (is_held_back(row) or not (self.is_large and (writer or engine)))
                    ]
                    yield from cases_of(
                        rows,
                        replace(other, writer=trials[fold], engine=trial_engine, proofreader=proofreader)
                        if is_new
                        else other,
                        is_new,
                    )

        rankers = fit_rankers(cases(), self.proposers)
        return replace(whole, rankers=rankers, writer=writer, engine=engine, proofreader=proofreader)

    @cached_property
    def examples(self) -> list[Example]:
        examples = prepare_all(self.rows, self.needs, tutors_among(self.proposers, self.lender), self.progress)
        if all(example.problem.unanswerable for example in examples):
            raise InputError("no row can be learned from: those that can be used are all unanswerable")
        made = generate(
            int(GENERATED_SHARE * sum(bool(one.written or one.planned) for one in examples)), self.settings.seed
        )
        made += self._unanswerable(examples) if self.is_large else []
        for problem in made:
            with contextlib.suppress(Unusable):  # a puzzle may say the same thing twice, and determine nothing
                examples.append(prepare(problem, self.needs))
        return examples

    def _unanswerable(self, examples: Sequence[Example]) -> list[Problem]:
        """Spoiled copies of some rows, on which the writer learns to give up."""
        rng, copies, previous = np.random.default_rng(self.settings.seed), [], None
        for example in examples:
            problem, label = example.problem, example.label
            if not label or is_held_back(problem) or rng.random() > SPOILED_SHARE * treatment(problem.corpus).share:
                continue
            reading, choice = read(problem.text), int(rng.integers(1 << 16))
            needed = example.used.intersection(range(len(reading.quantities)))
            texts = (
                with_a_vague_number(reading, needed, choice),
                with_question_of(reading, previous or reading),
                without_a_sentence(reading, needed & {0}, 0),  # a later one may leave a shorter problem that is whole
            )
            if text := texts[choice % len(texts)]:
                copies.append(Problem(problem.id, text, corpus=CORPUS, unanswerable=True))
            previous = reading
        return copies

    def _networks(self) -> list[Model]:
        """The templates' on every row, and without each fold. The kernels release the interpreter's lock."""
        names = {None: "templates"} | {fold: f"templates without fold {fold + 1}" for fold in self.folds}
        examples = [] if all(map(self.kept.has, names.values())) else self.examples

        def without_fold(fold: int | None) -> Model:
            def make() -> Model:
                rest = [one for one in examples if fold is None or _fold(one.problem) != fold]
                network = train_network(rest, self.settings, lambda message: self.progress(f"{names[fold]}: {message}"))
                return Model(network, {FINAL: Ranker(PRIOR)}, self.proposers, self.settings.seed)

            return self.kept.finished(names[fold], make)

        threads = ThreadPoolExecutor(THREADS)
        try:
            return list(threads.map(without_fold, names))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def _writers(self, whole: Model) -> tuple[Writer | None, list[Writer | None]]:
        """The model's, and one for each fold. A large one takes too long to train four times."""

        def trained(name: str, course: Course, share: Share, start: Writer | None = None) -> Writer | None:
            def make() -> Model:
                rng = np.random.default_rng(course.seed)
                writer = writers.copy_of(start) if start else writers.new_writer(self.examples, self.needs, rng)
                self._fit(name, writer, writers.exercises(self.examples, writer, share), course)
                return replace(whole, writer=writer)

            return self.kept.finished(name, make).writer

        if self.is_large:
            final, trial = self._in_two_stages("writer", trained)
            return final, [trial] * FOLDS
        course = Course(self.settings.epochs or PASSES, self.settings.seed)
        trials = [trained(f"writer without fold {fold + 1}", course, partial(_outside, fold)) for fold in self.folds]
        return trained("writer", course, lambda problem: 1.0), trials

    def _engines(self, whole: Model) -> tuple[Engine | None, Engine | None]:
        """The model's, and one for the ranker's rows. With few rows to train on, both are the bundled one."""
        if not self.needs.engine:
            bundled = self.lender.engine if self.lender else None
            return bundled, bundled

        def trained(name: str, course: Course, share: Share, start: Engine | None = None) -> Engine | None:
            def make() -> Model:
                rng = np.random.default_rng(course.seed)
                engine = engines.copy_of(start) if start else engines.new_engine(self.examples, rng)
                self._fit(name, engine, engines.exercises(self.examples, engine, share), course)
                return replace(whole, engine=engine)

            return self.kept.finished(name, make).engine

        return self._in_two_stages("engine", trained)

    def _proofreader(self, whole: Model) -> Proofreader | None:
        """It never meets the rows that are held back. With few rows to train on, it is the bundled one."""
        if not self.needs.engine:
            return self.lender.proofreader if self.lender else None

        def make() -> Model:
            rng = np.random.default_rng(self.settings.seed)
            real = [(one.problem, one.used) for one in self.examples if one.problem.corpus != CORPUS]
            rows = list(proofreading.marked_rows(real, rng, lambda row: float(not is_held_back(row))))
            network = proofreading.new_proofreader(rows, rng)
            course = Course(self.settings.epochs or proofreading.PASSES, self.settings.seed)
            self._fit("proofreader", network, proofreading.exercises(rows, network), course)
            return replace(whole, proofreader=network)

        return self.kept.finished("proofreader", make).proofreader

    def _in_two_stages(
        self, name: str, trained: Callable[[str, Course, Share, Trained | None], Trained | None]
    ) -> tuple[Trained | None, Trained | None]:
        """The finished network, and what it was before it met the rows that are held back."""
        course = Course(self.settings.epochs or LARGE_PASSES, self.settings.seed)
        trial = trained(f"{name} without the rows held back", course, lambda row: float(not is_held_back(row)), None)
        finishing = Course(max(round(FINISHING * course.passes), 1), course.seed + 1, FINISHING_PACE)
        return trained(name, finishing, lambda row: HELD_BACK_SHARE if is_held_back(row) else 1.0, trial), trial

    def _fit(self, name: str, network: TokenNetwork, exercises: Sequence[Exercise], course: Course) -> None:
        fit(network, exercises, course, lambda message: self.progress(f"{name}: {message}"), self.kept, name)


def _outside(fold: int, problem: Problem) -> float:
    return float(_fold(problem) != fold)
