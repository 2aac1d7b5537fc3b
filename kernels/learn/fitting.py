"""Fitting the network's weights by AdaGrad."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ..jit.encoder import FIXED_ROWS, GATES, VECTORS, encode
from ..jit.gradient import backward, descend
from ..jit.step_loss import step_loss
from ..jit.tape import WIDTH, Doubles, Floats, Gradient, Ints, Tape
from ..jit.template_loss import template_loss
from ..model.network import Network, new_tape, without_constants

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
    valid: Ints | None  # entries of the template beam
    program: Ints | None
    share: float  # how often it is met in a pass, on average


def first_weights(rows: int, rng: np.random.Generator) -> Floats:
    weights = rng.standard_normal((FIXED_ROWS + rows, WIDTH), np.float32)
    weights[:GATES] *= 0.6 / np.sqrt(WIDTH)
    weights[GATES:VECTORS] = 0.5
    weights[VECTORS:FIXED_ROWS] *= 0.05
    weights[FIXED_ROWS:] *= 0.03
    return weights


def new_gradient(tape: Tape) -> Gradient:
    touched = np.zeros(len(tape.weights), np.bool_)
    return Gradient(np.zeros_like(tape.weights), touched, np.zeros_like(tape.nodes), np.zeros_like(tape.scores))


def add_gradient(network: Network, tape: Tape, gradient: Gradient, target: Target) -> float:
    """Returns the target's loss."""
    encoding, loss = encode(tape, target.rows, target.offsets, len(target.values)), 0.0
    if target.valid is not None:
        slotted, values = without_constants(encoding, target.values)
        limits, use_solution = network.limits._replace(solved=RIVALS), "solution" not in network.without
        loss += template_loss(
            tape, gradient.scores, slotted, network.inventory, values, target.valid, limits, use_solution
        )
    if target.program is not None:
        loss += step_loss(tape, gradient.scores, encoding, target.values, target.program)
    backward(tape, gradient)
    return loss


def fit(
    network: Network,
    targets: Sequence[Target],
    epochs: int,
    rng: np.random.Generator,
    progress: Callable[[str], None],
) -> None:
    """Changes network.weights in place."""
    tape = new_tape(network.weights, MOST_NOTES)
    gradient = new_gradient(tape)
    rates = np.full(len(network.weights), SMALL_ROW_RATE if len(targets) < FEW_ROWS else ROW_RATE, np.float32)
    rates[:GATES] = MATRIX_RATE
    history = np.full(len(rates), FIRST_HISTORY, np.float32)
    shares = np.array([target.share for target in targets])
    # A window on one long mask is much cheaper than fresh random numbers for every feature.
    kept = rng.random((1 << 20) + max((len(target.rows) for target in targets), default=0)) > DROPOUT
    for epoch in range(epochs):
        order = rng.permutation(np.repeat(np.arange(len(targets)), (shares + rng.random(len(shares))).astype(int)))
        starts, loss = rng.integers(1 << 20, size=len(order)).tolist(), 0.0
        for at, (index, start) in enumerate(zip(order.tolist(), starts, strict=True), 1):
            target = targets[index]
            rows = np.where(kept[start : start + len(target.rows)], target.rows, np.int32(-1))
            loss += add_gradient(network, tape, gradient, target._replace(rows=rows))
            if at % BATCH == 0 or at == len(order):
                remaining = 1 - (epoch + at / len(order)) / epochs
                descend(network.weights, gradient, history, rates, min(1.0, 0.1 + 2 * remaining), DECAY)
        progress(f"pass {epoch + 1} of {epochs}: loss {loss / max(len(order), 1):.3f}")
    # Solving drops no feature, so each must count for less.
    dropped = np.unique(np.concatenate([target.rows for target in targets]))
    network.weights[dropped] *= 1 - DROPOUT
