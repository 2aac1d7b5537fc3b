"""Fitting the templates' network by AdaGrad."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..jit.descent import descend, turn
from ..jit.encoder import ENCODER_MATRICES, encode
from ..jit.gradient import backward
from ..jit.matrix import aligned, aligned_copy
from ..jit.tape import ABSENT, Doubles, Floats, Gradient, Ints, Tape
from ..jit.template_loss import template_loss
from ..jit.templates import SOLUTIONS
from ..model.network import Network, without_constants
from ..model.tapes import NO_LINKS, new_tape

MOST_NOTES = 1 << 21
BATCH = 4
FEW_ROWS = 3000
RIVALS = 24  # of the beam's entries, those that enter the loss
# Measured on the check rows of draw-train, mawps and gsm8k-train.
ROW_RATE = 0.05
SMALL_ROW_RATE = 0.025  # for few rows, which get more passes; measured by cross-validation on draw-train
MATRIX_RATE = 0.015
DECAY = 0.002
DROPOUT = 0.25
FIRST_HISTORY = 1e-3


class Target(NamedTuple):
    """An example in one network's terms."""

    rows: Ints
    offsets: Ints
    values: Doubles
    valid: Ints  # entries of the template beam
    share: float  # how often it is met in a pass, on average


def common_keys(own: Sequence[Ints], shares: Sequence[float], most: int) -> tuple[Ints, Floats]:
    """The features that the most rows have, and their frequencies. One row alone would be learned by heart."""
    keys, which, counts = np.unique(
        np.concatenate([*own, np.empty(0, np.int32)]), return_inverse=True, return_counts=True
    )
    mass = np.bincount(which, np.repeat(shares, [len(one) for one in own])) * (counts > 1)
    best = np.argsort(-mass, kind="stable")[: min(most, np.count_nonzero(mass))]
    return keys[best], (counts[best] / max(len(own), 1)).astype(np.float32)


def first_weights(rows: int, width: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """The rows and the matrices."""
    weights = 0.03 * rng.standard_normal((SOLUTIONS + rows, width), np.float32)
    matrices = rng.standard_normal((ENCODER_MATRICES, width, width), np.float32) * np.float32(0.6 / np.sqrt(width))
    return aligned_copy(weights), aligned_copy(matrices)


def new_gradient(tape: Tape) -> Gradient:
    rows, matrices, nodes, scores, turned = (aligned(*array.shape) for array in (*tape[:4], tape.matrices))
    turn(tape.matrices, turned)
    return Gradient(rows, np.zeros(len(rows), np.bool_), matrices, nodes, scores, turned)


def shuffled(shares: Doubles, rng: np.random.Generator) -> list[int]:
    """The rows of one pass. Each comes as often as its share says, on average."""
    order: list[int] = rng.permutation(
        np.repeat(np.arange(len(shares)), (shares + rng.random(len(shares))).astype(int))
    ).tolist()
    return order


def add_gradient(network: Network, tape: Tape, gradient: Gradient, target: Target) -> float:
    """Returns the target's loss."""
    encoding = encode(tape, target.rows, target.offsets, len(target.values), ABSENT)
    slotted, values = without_constants(encoding, target.values)
    limits, use_solution = network.limits._replace(solved=RIVALS), "solution" not in network.without
    loss = template_loss(tape, gradient.scores, slotted, network.inventory, values, target.valid, limits, use_solution)
    backward(tape, gradient, NO_LINKS)
    return loss


def fit(
    network: Network,
    targets: Sequence[Target],
    epochs: int,
    rng: np.random.Generator,
    progress: Callable[[str], None],
) -> None:
    """Changes network.weights in place."""
    tape = new_tape(network.weights, network.matrices, MOST_NOTES)
    gradient = new_gradient(tape)
    row_rate = SMALL_ROW_RATE if len(targets) < FEW_ROWS else ROW_RATE
    dense, dense_slopes = (array.reshape(-1, array.shape[-1]) for array in (network.matrices, gradient.matrices))
    history, dense_history = (np.full(len(rows), FIRST_HISTORY, np.float32) for rows in (network.weights, dense))
    shares = np.array([target.share for target in targets])
    # A window on one long mask is much cheaper than fresh random numbers for every feature.
    kept = rng.random((1 << 20) + max((len(target.rows) for target in targets), default=0)) > DROPOUT
    for epoch in range(epochs):
        order = shuffled(shares, rng)
        starts, loss = rng.integers(1 << 20, size=len(order)).tolist(), 0.0
        for at, (index, start) in enumerate(zip(order, starts, strict=True), 1):
            target = targets[index]
            rows = np.where(kept[start : start + len(target.rows)], target.rows, np.int32(-1))
            loss += add_gradient(network, tape, gradient, target._replace(rows=rows))
            if at % BATCH == 0 or at == len(order):
                pace = min(1.0, 0.1 + 2 * (1 - (epoch + at / len(order)) / epochs))
                descend(network.weights, gradient.rows, gradient.touched, history, pace * row_rate, DECAY, 1.0)
                descend(
                    dense, dense_slopes, np.ones(len(dense), np.bool_), dense_history, pace * MATRIX_RATE, DECAY, 1.0
                )
                turn(network.matrices, gradient.turned)
        progress(f"pass {epoch + 1} of {epochs}: loss {loss / max(len(order), 1):.3f}")
    # Solving drops no feature, so each must count for less.
    dropped = np.unique(np.concatenate([target.rows for target in targets]))
    network.weights[dropped] *= 1 - DROPOUT
