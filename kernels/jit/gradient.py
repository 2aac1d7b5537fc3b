"""Gradients: the loss over a pool of candidates, the way back along a tape, and the step that the weights take."""

import math

import numpy as np
from numpy.typing import NDArray

from . import kernel, summing_kernel
from .tape import (
    ADD,
    DOT,
    GATE,
    LINEAR,
    NODES,
    NOTES,
    RELU,
    ROW,
    SCORES,
    SUM,
    WIDTH,
    Doubles,
    Floats,
    Gradient,
    Ints,
    Tape,
)


@kernel
def marginal_loss(scores: Doubles, valid: NDArray[np.bool_], slopes: Doubles) -> float:
    """Minus the log of the total probability of the valid candidates, of which there must be one.

    Writes its slope in each score: the probability among all candidates, less that among the valid ones.
    """
    top = top_valid = -math.inf
    for i in range(len(scores)):
        top = max(top, scores[i])
        if valid[i]:
            top_valid = max(top_valid, scores[i])
    total = total_valid = 0.0
    for i in range(len(scores)):
        total += math.exp(scores[i] - top)
        if valid[i]:
            total_valid += math.exp(scores[i] - top_valid)
    for i in range(len(scores)):
        slopes[i] = math.exp(scores[i] - top) / total
        if valid[i]:
            slopes[i] -= math.exp(scores[i] - top_valid) / total_valid
    return top + math.log(total) - top_valid - math.log(total_valid)


@summing_kernel
def _backward(tape: Tape, gradient: Gradient) -> None:
    """Add to gradient.rows what follows from gradient.scores, then clear those and the tape."""
    weights, nodes, _, notes, counts = tape
    rows, touched, slopes, score_slopes = gradient
    for at in range(counts[NOTES] - 1, -1, -1):
        operation, target, source, row = notes[at, 0], notes[at, 1], notes[at, 2], notes[at, 3]
        if operation == SUM:
            score_slopes[source] += score_slopes[target]
        elif operation == DOT:
            slope = score_slopes[target]
            if abs(slope) > 1e-6:
                for k in range(WIDTH):
                    slopes[source, k] += slope * nodes[row, k]
                for k in range(WIDTH):
                    slopes[row, k] += slope * nodes[source, k]
        elif operation == ROW:
            touched[row] = True
            for k in range(WIDTH):
                rows[row, k] += slopes[target, k]
        elif operation == ADD:
            for k in range(WIDTH):
                slopes[source, k] += slopes[target, k]
        elif operation == GATE:
            touched[row] = True
            for k in range(WIDTH):
                slopes[source, k] += slopes[target, k] * weights[row, k]
            for k in range(WIDTH):
                rows[row, k] += slopes[target, k] * nodes[source, k]
        elif operation == LINEAR:
            for j in range(WIDTH):
                slope = slopes[target, j]
                if slope != 0:
                    touched[row + j] = True
                    for k in range(WIDTH):
                        slopes[source, k] += slope * weights[row + j, k]
                    for k in range(WIDTH):
                        rows[row + j, k] += slope * nodes[source, k]
        elif operation == RELU:
            for k in range(WIDTH):
                slopes[target, k] *= np.float32(nodes[target, k] > 0)
        else:
            # The slope is handed over, not copied, so that of two equal sources only one gets it.
            for k in range(WIDTH):
                share = slopes[target, k] * np.float32(nodes[target, k] == nodes[source, k])
                slopes[source, k] += share
                slopes[target, k] -= share
    for node in range(counts[NODES]):
        for k in range(WIDTH):
            slopes[node, k] = 0
    for score in range(counts[SCORES]):
        score_slopes[score] = 0
    counts[NODES] = counts[SCORES] = counts[NOTES] = 0


@summing_kernel
def _descend(weights: Floats, gradient: Gradient, history: Floats, rates: Floats, pace: float, decay: float) -> None:
    """One AdaGrad step (Duchi et al. 2011), with one running sum and one rate for each row. Clears the gradient."""
    rows, touched = gradient.rows, gradient.touched
    for row in range(len(weights)):
        if not touched[row]:
            continue
        touched[row] = False
        square = np.float32(0)
        for k in range(WIDTH):
            square += rows[row, k] * rows[row, k]
        history[row] += square / WIDTH
        step = np.float32(pace * rates[row] / math.sqrt(history[row]))
        keep = np.float32(1 - step * decay)
        for k in range(WIDTH):
            weights[row, k] = keep * weights[row, k] - step * rows[row, k]
            rows[row, k] = 0


@kernel
def backward(tape: Tape, gradient: Gradient) -> None:
    _backward(tape, gradient)


@kernel
def descend(weights: Floats, gradient: Gradient, history: Floats, rates: Floats, pace: float, decay: float) -> None:
    _descend(weights, gradient, history, rates, pace, decay)


@kernel
def linear_gradient(
    weights: Doubles,
    ids: Ints,
    values: Doubles,
    offsets: Ints,
    pools: Ints,
    valid: NDArray[np.bool_],
    importance: Doubles,
) -> tuple[float, Doubles]:
    """The loss and gradient of a log-linear model over many pools.

    Pool p has candidates pools[p]:pools[p + 1], and candidate c has features offsets[c]:offsets[c + 1].
    """
    scores, slopes, gradient = np.zeros(len(valid)), np.zeros(len(valid)), np.zeros(len(weights))
    loss = 0.0
    for pool in range(len(pools) - 1):
        first, stop = pools[pool], pools[pool + 1]
        for candidate in range(first, stop):
            for k in range(offsets[candidate], offsets[candidate + 1]):
                scores[candidate] += weights[ids[k]] * values[k]
        loss += importance[pool] * marginal_loss(scores[first:stop], valid[first:stop], slopes[first:stop])
        for candidate in range(first, stop):
            for k in range(offsets[candidate], offsets[candidate + 1]):
                gradient[ids[k]] += importance[pool] * slopes[candidate] * values[k]
    return loss, gradient
