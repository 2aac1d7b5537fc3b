"""The network's arithmetic, and its gradient by reverse accumulation.

Every parameter is a row of one table, float32[rows, WIDTH]; a matrix is WIDTH rows together. A node is a vector that
is built up in place and only read once it is finished. A score is a sum of dot products of nodes. While training,
each operation is noted on the tape, so a loss only has to say how it changes with each score.
"""

from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from . import inner_kernel, summing_kernel

WIDTH = 64


def constants(start: int, stop: int, step: int = 1) -> list[int]:
    """As NumPy integers, because Numba would compile a kernel once more for each plain literal that it is given."""
    return cast(list[int], list(np.arange(start, stop, step, dtype=np.int64)))


ROW, ADD, GATE, LINEAR, RELU, MAX, DOT, SUM = constants(0, 8)
NOTHING = ROW  # for an argument that an operation does not read
NODES, SCORES, NOTES = range(3)

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]


class Tape(NamedTuple):
    weights: Floats  # [rows, WIDTH]
    nodes: Floats  # [capacity, WIDTH]
    scores: Floats  # [capacity]
    notes: Ints  # [capacity, 4]: operation, target, source, row; of length 0 when no gradient is wanted
    counts: Ints  # how many nodes, scores and notes are in use


class Gradient(NamedTuple):
    rows: Floats  # like Tape.weights
    touched: NDArray[np.bool_]  # which rows are not zero
    nodes: Floats  # like Tape.nodes
    scores: Floats  # like Tape.scores: the loss's slope in each


@inner_kernel
def new_node(tape: Tape) -> int:
    node = tape.counts[NODES] + 0  # adding 0 widens to int64
    tape.counts[NODES] += 1
    for k in range(WIDTH):
        tape.nodes[node, k] = 0
    return node


@inner_kernel
def new_score(tape: Tape) -> int:
    score = tape.counts[SCORES] + 0
    tape.counts[SCORES] += 1
    tape.scores[score] = 0
    return score


@summing_kernel
def run(tape: Tape, operation: int, target: int, source: int, row: int) -> None:
    """ROW: node += weights[row]. ADD: node += node. GATE: the same, times weights[row]. LINEAR: the same, times the
    matrix at row. RELU: clip at zero. MAX: keep the larger.
    DOT: score += node `source` · node `row`. SUM: score += score.
    """
    weights, nodes, scores, notes, counts = tape
    if operation == ROW:
        for k in range(WIDTH):
            nodes[target, k] += weights[row, k]
    elif operation == DOT:
        total = np.float32(0)
        for k in range(WIDTH):
            total += nodes[source, k] * nodes[row, k]
        scores[target] += total
    elif operation == SUM:
        scores[target] += scores[source]
    elif operation == ADD:
        for k in range(WIDTH):
            nodes[target, k] += nodes[source, k]
    elif operation == GATE:
        for k in range(WIDTH):
            nodes[target, k] += nodes[source, k] * weights[row, k]
    elif operation == LINEAR:
        for j in range(WIDTH):
            total = np.float32(0)
            for k in range(WIDTH):
                total += weights[row + j, k] * nodes[source, k]
            nodes[target, j] += total
    elif operation == RELU:
        for k in range(WIDTH):
            nodes[target, k] = max(nodes[target, k], np.float32(0))
    else:
        for k in range(WIDTH):
            nodes[target, k] = max(nodes[target, k], nodes[source, k])
    if len(notes):
        at = counts[NOTES]
        notes[at, 0], notes[at, 1], notes[at, 2], notes[at, 3] = operation, target, source, row
        counts[NOTES] += 1


@inner_kernel
def row_node(tape: Tape, row: int) -> int:
    node = new_node(tape)
    run(tape, ROW, node, NOTHING, row)
    return node


@inner_kernel
def linear_node(tape: Tape, source: int, matrix: int) -> int:
    node = new_node(tape)
    run(tape, LINEAR, node, source, matrix)
    return node


@inner_kernel
def dot_score(tape: Tape, first: int, second: int) -> int:
    score = new_score(tape)
    run(tape, DOT, score, first, second)
    return score
