"""The networks' arithmetic, noted on a tape so that its gradient can be found by reverse accumulation.

A network has one width. Its parameters are square matrices and rows. A node is a vector that is built up in place, and
a score is a sum of dot products of nodes. While training, each operation is noted on the tape, so a loss only has to
say how it changes with each score. A node may be added to after it is read only if NORM or ADD was all that read it.
"""

import math
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from . import inner_kernel, summing_kernel
from .matrix import multiply


def constants(start: int, stop: int, step: int = 1) -> list[int]:
    """As NumPy integers, because Numba would compile a kernel once more for each plain literal that it is given."""
    return cast(list[int], list(np.arange(start, stop, step, dtype=np.int64)))


ROW, ADD, GATE, LINEAR, RELU, MAX, DOT, SUM, SPREAD, NORM, DROP, SCAN, ATTEND = constants(0, 13)
NOTHING, ONE = constants(0, 2)  # the first is for an argument that an operation does not read
(ABSENT,) = constants(-1, 0)
NODES, SCORES, NOTES, NOISE = range(4)
DROPOUT = 0.15

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Ints = NDArray[np.int32]
Longs = NDArray[np.int64]


class Tape(NamedTuple):
    weights: Floats  # [rows, width]
    matrices: Floats  # [count, width in, width out]
    nodes: Floats  # [capacity, width]
    scores: Floats  # [capacity]
    notes: Ints  # [capacity, 7]: operation, target, source, row, count and two more; empty when no gradient is wanted
    counts: Ints  # how many nodes, scores and notes are in use; and the seed of dropout, or 0 for none


class Gradient(NamedTuple):
    rows: Floats  # like Tape.weights
    touched: NDArray[np.bool_]  # which rows are not zero
    matrices: Floats
    nodes: Floats
    scores: Floats  # the loss's slope in each
    turned: Floats  # Tape.matrices, each transposed


@inner_kernel
def new_nodes(tape: Tape, count: int) -> int:
    first = tape.counts[NODES] + 0  # adding 0 widens to int64
    tape.counts[NODES] += count
    for node in range(first, first + count):
        vector = tape.nodes[node]
        for k in range(len(vector)):
            vector[k] = 0
    return first


@inner_kernel
def new_node(tape: Tape) -> int:
    return new_nodes(tape, ONE)


@inner_kernel
def new_score(tape: Tape) -> int:
    score = tape.counts[SCORES] + 0
    tape.counts[SCORES] += 1
    tape.scores[score] = 0
    return score


@inner_kernel
def note(tape: Tape, entry: tuple[int, int, int, int, int, int, int]) -> None:
    if len(tape.notes):
        for k in range(len(entry)):
            tape.notes[tape.counts[NOTES], k] = entry[k]
        tape.counts[NOTES] += 1


@summing_kernel
def dot(first: Floats, second: Floats) -> np.float32:
    total = np.float32(0)
    for k in range(len(first)):
        total += first[k] * second[k]
    return total


@summing_kernel
def add_scaled(target: Floats, source: Floats, factor: np.float32) -> None:
    for k in range(len(target)):
        target[k] += factor * source[k]


@summing_kernel
def run(tape: Tape, operation: int, target: int, source: int, row: int) -> None:
    """ROW: node += weights[row]. ADD: node += node. GATE: the same, times weights[row]. RELU: clip at zero.
    MAX: keep the larger. DOT: score += node `source` · node `row`. SUM: score += score.
    """
    nodes, scores = tape.nodes, tape.scores
    if operation == DOT:
        scores[target] += dot(nodes[source], nodes[row])
    elif operation == SUM:
        scores[target] += scores[source]
    else:
        out, given = nodes[target], tape.weights[row] if operation == ROW else nodes[source]
        if operation == GATE:
            gate = tape.weights[row]
            for k in range(len(out)):
                out[k] += given[k] * gate[k]
        elif operation == RELU:
            for k in range(len(out)):
                out[k] = max(out[k], np.float32(0))
        elif operation == MAX:
            for k in range(len(out)):
                out[k] = max(out[k], given[k])
        else:
            for k in range(len(out)):
                out[k] += given[k]
    note(tape, (operation, target, source, row, ONE, NOTHING, NOTHING))


@inner_kernel
def run_each(tape: Tape, operation: int, target: int, row: int, count: int) -> None:
    """ROW or RELU on `count` nodes in a row."""
    for node in range(target, target + count):
        run(tape, operation, node, NOTHING, row)


@summing_kernel
def _add_rows(out: Floats, factors: Floats, matrix: Floats) -> None:
    """For one node the time goes on fetching the matrix, which is quickest from end to end."""
    for j in range(0, len(factors), 4):
        a, b, c, d = factors[j], factors[j + 1], factors[j + 2], factors[j + 3]
        for k in range(len(out)):
            out[k] += a * matrix[j, k] + b * matrix[j + 1, k] + c * matrix[j + 2, k] + d * matrix[j + 3, k]


@inner_kernel
def add_linear(tape: Tape, target: int, source: int, matrix: int, count: int) -> None:
    """To each of `count` nodes, add its source times the matrix."""
    if count == 1:
        _add_rows(tape.nodes[target], tape.nodes[source], tape.matrices[matrix])
    else:
        multiply(tape.nodes[target : target + count], tape.nodes[source : source + count], tape.matrices[matrix])
    note(tape, (LINEAR, target, source, matrix, count, NOTHING, NOTHING))


@inner_kernel
def linear(tape: Tape, source: int, matrix: int, count: int) -> int:
    target = new_nodes(tape, count)
    add_linear(tape, target, source, matrix, count)
    return target


@inner_kernel
def normalised(tape: Tape, source: int, count: int) -> int:
    """Copies whose root mean square is 1. The factors are kept among the scores."""
    target, factors = new_nodes(tape, count), tape.counts[SCORES] + 0
    for at in range(count):
        vector = tape.nodes[source + at]
        factor = np.float32(1 / math.sqrt(dot(vector, vector) / len(vector) + 1e-5))
        tape.scores[new_score(tape)] = factor
        add_scaled(tape.nodes[target + at], vector, factor)
    note(tape, (NORM, target, source, factors, count, NOTHING, NOTHING))
    return target


@inner_kernel
def add_thinned(target: Floats, source: Floats, seed: int) -> None:
    """The seed says which of the source's elements are left out."""
    start = np.uint32(int(seed) * 7919 & 0xFFFFFFFF)
    for k in range(len(target)):
        noise = np.uint32((int(start) + k) * 0x2C1B3C6D & 0xFFFFFFFF)
        noise = np.uint32(int(noise ^ noise >> 15) * 0x297A2D39 & 0xFFFFFFFF)
        target[k] += source[k] * np.float32(1 / (1 - DROPOUT)) * np.float32(noise >> 16 > int(DROPOUT * 65536))


@inner_kernel
def dropped_out(tape: Tape, source: int, count: int) -> int:
    if not tape.counts[NOISE]:
        return source
    target = new_nodes(tape, count)
    seed = tape.counts[NOISE] + target
    for at in range(count):
        add_thinned(tape.nodes[target + at], tape.nodes[source + at], seed + at)
    note(tape, (DROP, target, source, seed, count, NOTHING, NOTHING))
    return target


@inner_kernel
def row_node(tape: Tape, row: int) -> int:
    node = new_node(tape)
    run(tape, ROW, node, NOTHING, row)
    return node


@inner_kernel
def dot_score(tape: Tape, first: int, second: int) -> int:
    score = new_score(tape)
    run(tape, DOT, score, first, second)
    return score


@inner_kernel
def linear_scores(tape: Tape, source: int, matrix: int) -> int:
    """A score for each column of the matrix. Returns the first."""
    node, first = linear(tape, source, matrix, ONE), tape.counts[SCORES] + 0
    vector = tape.nodes[node]
    for k in range(len(vector)):
        tape.scores[first + k] = vector[k]
    tape.counts[SCORES] += len(vector)
    note(tape, (SPREAD, first, node, NOTHING, ONE, NOTHING, NOTHING))
    return first
