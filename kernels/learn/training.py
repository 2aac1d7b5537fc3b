"""Training, from labelled problems to a Model."""

import re
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from ..errors import InputError
from ..io.labelled import Problem
from ..model.features import GROUPS
from ..model.file import Model, quantised
from ..model.network import Network
from ..sources.registry import SOURCES, proposers_of
from .examples import Example, prepare_all
from .generate import generate
from .lessons import add_lesson
from .networks import Settings, train_network
from .ranking import Case, cases_of, fit_rankers
from .recipe import treatment

FOLDS = 3
LEAST_TO_RANK = 60
GENERATED_SHARE = 0.4  # generated stories for each real row with a program of steps
THREADS = 2

Progress = Callable[[str], None]


def train(
    problems: Iterable[Problem],
    *,
    start: Model | None = None,
    sources: Iterable[str] | None = None,
    without: Iterable[str] = (),
    epochs: int | None = None,
    seed: int = 0,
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
        model = add_lesson(start, rows, Settings(epochs=epochs, seed=seed), progress)
        _as_saved(model.lessons[-1].network)
        return model
    proposers = proposers_of(SOURCES if sources is None else sources)
    settings = Settings("templates" in proposers, "steps" in proposers, off, epochs, seed)
    examples = prepare_all(rows, settings.features(), "implied" not in off, proposers, progress)
    if settings.steps:
        stories = generate(int(GENERATED_SHARE * sum(example.program is not None for example in examples)), seed)
        made = [
            Problem(f"generated-{k}", text, [], [label], corpus="generated") for k, (text, label) in enumerate(stories)
        ]
        examples += (
            prepare_all(made, settings.features(), "implied" not in off, (), lambda message: None) if made else []
        )
    network, others = _train_networks(examples, settings, FOLDS if len(rows) >= LEAST_TO_RANK else 0, progress)

    def cases() -> Iterator[Case]:
        for fold, other in enumerate(others):
            progress(f"proposing for fold {fold + 1} of {FOLDS}")
            yield from cases_of([row for row in rows if _fold(row) == fold], proposers, other, seed)

    rankers = fit_rankers(cases(), proposers)
    _as_saved(network)
    return Model(network, rankers, proposers, seed)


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


def _fold(problem: Problem) -> int:
    """Copies that differ only in their numbers or their ending fall in the same fold."""
    fold = treatment(problem.corpus).fold
    return zlib.crc32(re.sub(r"[^a-z]", "", problem.text.lower())[:50].encode()) % FOLDS if fold is None else fold


def _train_networks(
    examples: Sequence[Example], settings: Settings, folds: int, progress: Progress
) -> tuple[Network, list[Network]]:
    """One on every row, and one without each fold. The kernels release the interpreter's lock."""

    def without_fold(fold: int | None) -> Network:
        rest = [one for one in examples if one.problem.corpus == "generated" or _fold(one.problem) != fold]
        name = "network" if fold is None else f"network without fold {fold + 1}"
        return train_network(rest, settings, lambda message: progress(f"{name}: {message}"))

    threads = ThreadPoolExecutor(THREADS)
    try:
        network, *others = threads.map(without_fold, [None, *range(folds)])
    finally:
        threads.shutdown(wait=False, cancel_futures=True)
    return network, others


def _as_saved(network: Network) -> None:
    """Round the weights as the file will."""
    steps, scales = quantised(network.weights)
    network.weights[:] = steps * scales
