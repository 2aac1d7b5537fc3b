"""Gradients: the loss over a pool of candidates, and the way back along a tape."""

import math

import numpy as np
from numpy.typing import NDArray

from . import kernel, summing_kernel
from .matrix import multiply
from .mixing import Links, attend_back, scan_back
from .tape import (
    ADD,
    DOT,
    DROP,
    GATE,
    LINEAR,
    NODES,
    NORM,
    NOTES,
    RELU,
    ROW,
    SCAN,
    SCORES,
    SPREAD,
    SUM,
    Doubles,
    Gradient,
    Ints,
    Tape,
    add_scaled,
    add_thinned,
    dot,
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
def _one_back(tape: Tape, gradient: Gradient, operation: int, target: int, source: int, row: int) -> None:
    """The way back through `run`."""
    nodes, slopes, one = tape.nodes, gradient.nodes, np.float32(1)
    if operation == SUM:
        gradient.scores[source] += gradient.scores[target]
    elif operation == DOT:
        if abs(gradient.scores[target]) > 1e-6:
            add_scaled(slopes[source], nodes[row], gradient.scores[target])
            add_scaled(slopes[row], nodes[source], gradient.scores[target])
    elif operation == ROW:
        gradient.touched[row] = True
        add_scaled(gradient.rows[row], slopes[target], one)
    elif operation == ADD:
        add_scaled(slopes[source], slopes[target], one)
    else:
        slope, out, given, to_given = slopes[target], nodes[target], nodes[source], slopes[source]
        if operation == GATE:
            gradient.touched[row] = True
            gate, to_gate = tape.weights[row], gradient.rows[row]
            for k in range(len(slope)):
                to_given[k] += slope[k] * gate[k]
            for k in range(len(slope)):
                to_gate[k] += slope[k] * given[k]
        elif operation == RELU:
            for k in range(len(slope)):
                slope[k] *= np.float32(out[k] > 0)
        else:
            # The slope is handed over, not copied, so that of two equal sources only one gets it.
            for k in range(len(slope)):
                share = slope[k] * np.float32(out[k] == given[k])
                to_given[k] += share
                slope[k] -= share


@kernel
def backward(tape: Tape, gradient: Gradient, links: Links) -> None:
    """Add to the gradient's rows and matrices what follows from its scores and nodes, then clear those and the tape."""
    nodes, slopes, counts, width = tape.nodes, gradient.nodes, tape.counts, tape.nodes.shape[1]
    for at in range(counts[NOTES] - 1, -1, -1):
        entry = tape.notes[at]
        operation, target, source, row, count = entry[0] + 0, entry[1] + 0, entry[2] + 0, entry[3] + 0, entry[4] + 0
        if operation == LINEAR:
            multiply(slopes[source : source + count], slopes[target : target + count], gradient.turned[row])
            multiply(gradient.matrices[row], nodes[source : source + count].T, slopes[target : target + count])
        elif operation <= SUM:
            _one_back(tape, gradient, operation, target, source, row)
        elif operation == SPREAD:
            add_scaled(slopes[source], gradient.scores[target : target + width], np.float32(1))
        elif operation == NORM:
            for k in range(count):
                factor, along = tape.scores[row + k], dot(slopes[target + k], nodes[target + k]) / np.float32(width)
                add_scaled(slopes[source + k], slopes[target + k], factor)
                add_scaled(slopes[source + k], nodes[target + k], -factor * along)
        elif operation == DROP:
            for k in range(count):
                add_thinned(slopes[source + k], slopes[target + k], row + k)
        elif operation == SCAN:
            scan_back(nodes, slopes, target, source, row, count)
        else:
            attend_back(tape, gradient, at, links)
    slopes[: counts[NODES]] = 0
    gradient.scores[: counts[SCORES]] = 0
    counts[NODES] = counts[SCORES] = counts[NOTES] = 0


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
