"""Fitting the weights of the writer or the engine, on two threads that share each batch."""

import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, Protocol

import numpy as np

from ..jit.descent import descend, descend_evenly, gather, turn
from ..jit.matrix import aligned
from ..jit.tape import NOISE, Floats, Gradient, Tape
from ..model.passage import WORD_FEATURES, Passage
from ..model.tapes import new_tape
from ..model.token_network import TokenNetwork
from .checkpoint import Checkpoint
from .fitting import MOST_NOTES, new_gradient, shuffled

THREADS = 2
MOST_BATCH = 128
# Measured on rows held back.
MATRIX_RATE = 0.01
MATRIX_DECAY = 0.08
SCORING_RATE = 0.25  # beside MATRIX_RATE; a few rows give too few steps to go so slowly
ROW_RATE = 0.08
FIXED_ROW_RATE = 0.03
ROW_DECAY = 0.002
MEMORY = 0.99
FORGOTTEN = 0.08  # the share of words that are taken for unknown ones
WARMING = 0.02  # the share of a course in which the rates rise; after that they fall to nothing


class Exercise(Protocol):
    """An example in one network's terms."""

    @property
    def passage(self) -> Passage: ...

    @property
    def share(self) -> float:
        """How often it is met in a pass, on average."""

    def learn(self, tape: Tape, gradient: Gradient, rng: np.random.Generator) -> float:
        """Add its gradient, with some features hidden. Returns its loss."""


class Inertia(NamedTuple):
    """What the optimiser carries from one step to the next."""

    momenta: Floats
    history: Floats


class Course(NamedTuple):
    passes: int
    seed: int
    pace: float = 1.0  # beside the usual rates


def with_words_hidden(passage: Passage, rng: np.random.Generator) -> Passage:
    tokens = passage.tokens.copy()
    tokens[rng.random(len(tokens)) < FORGOTTEN, :WORD_FEATURES] = -1
    return passage._replace(tokens=tokens)


def new_inertia(network: TokenNetwork) -> Inertia:
    return Inertia(aligned(*network.matrices.shape), np.zeros(len(network.weights), np.float32))


class Fitter:
    """Changes the network's weights in place. A pass depends only on them, the inertia, the course and its number."""

    def __init__(self, network: TokenNetwork, exercises: Sequence[Exercise], course: Course, inertia: Inertia) -> None:
        self.network, self.exercises, self.course, self.inertia = network, exercises, course, inertia
        self.shares = np.array([exercise.share for exercise in exercises])
        self.batch = int(np.clip(self.shares.sum() // 50, 4, MOST_BATCH))
        self.tapes = [new_tape(network.weights, network.matrices, MOST_NOTES) for _ in range(THREADS)]
        self.turned = aligned(*network.matrices.shape)
        self.gradients = [new_gradient(tape)._replace(turned=self.turned) for tape in self.tapes]
        self.rates = np.full(len(network.matrices), MATRIX_RATE, np.float32)
        self.rates[list(network.SCORING)] *= SCORING_RATE if self.batch == MOST_BATCH else 1

    def run_pass(self, number: int) -> float:
        """Returns the mean loss of the steps."""
        rng = np.random.default_rng([self.course.seed, number])
        order, loss = shuffled(self.shares, rng), 0.0
        turn(self.network.matrices, self.turned)
        with ThreadPoolExecutor(THREADS) as threads:
            for start in range(0, len(order), self.batch):
                batch = sorted(order[start : start + self.batch], key=lambda k: len(self.exercises[k].passage.tokens))
                halves = [batch[thread::THREADS] for thread in range(THREADS)]
                loss += sum(threads.map(self._learn, range(THREADS), halves, rng.spawn(THREADS)))
                done = (number + (start + len(batch) / 2) / len(order)) / self.course.passes
                pace = self.course.pace * min(done / WARMING, (1 - done) / 0.8, 1.0)
                list(threads.map(self._step, range(THREADS), [pace] * THREADS))
        return loss / max(len(order), 1)

    def _learn(self, thread: int, batch: list[int], rng: np.random.Generator) -> float:
        tape, loss = self.tapes[thread], 0.0
        for index in batch:
            tape.counts[NOISE] = rng.integers(1, 1 << 30)
            loss += self.exercises[index].learn(tape, self.gradients[thread], rng)
        return loss

    def _step(self, thread: int, pace: float) -> None:
        """Each thread moves half of the matrices, and the first the rows too."""
        (weights, matrices), (ours, theirs) = self.tapes[0][:2], self.gradients
        own = slice(thread * len(matrices) // THREADS, (thread + 1) * len(matrices) // THREADS)
        slopes, rates = (ours.matrices[own], theirs.matrices[own]), pace * self.rates[own]
        descend_evenly(matrices[own], *slopes, self.inertia.momenta[own], rates, MATRIX_DECAY)
        turn(matrices[own], self.turned[own])
        if not thread:
            fixed = self.network.LAYOUT.fixed_rows
            gather(ours.rows, ours.touched, theirs.rows, theirs.touched)
            for rows, rate in ((slice(fixed), FIXED_ROW_RATE), (slice(fixed, None), ROW_RATE)):
                arrays = weights[rows], ours.rows[rows], ours.touched[rows], self.inertia.history[rows]
                descend(*arrays, pace * rate, ROW_DECAY, MEMORY)


def fit(
    network: TokenNetwork,
    exercises: Sequence[Exercise],
    course: Course,
    progress: Callable[[str], None],
    kept: Checkpoint | None = None,
    name: str = "",
) -> None:
    """Each pass is kept under the name, and one that has been is not run again."""
    inertia, kept = new_inertia(network), kept or Checkpoint(None, ())
    fitter, arrays = Fitter(network, exercises, course, inertia), (network.weights, network.matrices, *inertia)
    meaning = zlib.crc32(network.keys.tobytes() + ascii(network.meanings()).encode())
    for number in range(kept.resume(name, arrays, meaning), course.passes):
        loss = fitter.run_pass(number)
        kept.keep(name, arrays, meaning, number + 1)
        progress(f"pass {number + 1} of {course.passes}: loss {loss:.3f}")
