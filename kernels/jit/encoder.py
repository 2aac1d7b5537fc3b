"""From hashed features to a vector for the whole problem, for each operand and for each ordered pair of operands."""

from typing import NamedTuple

import numpy as np

from . import inner_kernel, kernel
from .tape import (
    ADD,
    MAX,
    NOTHING,
    ONE,
    RELU,
    ROW,
    Ints,
    Longs,
    Tape,
    add_linear,
    constants,
    linear,
    new_node,
    new_nodes,
    run,
    run_each,
)

# The first matrices of every network. Changing this layout changes the model file's format.
(
    PROBLEM_TO_OPERAND, PAIR_FIRST, PAIR_SECOND, POOL_FIRST, POOL_SECOND, PROBLEM_OPERANDS, PROBLEM_PAIRS,
    ENCODER_MATRICES,
) = constants(0, 8)  # fmt: skip


class Encoding(NamedTuple):
    """Nodes on a tape."""

    problem: int
    operands: Longs  # [n], which follow one another
    pairs: Longs  # [n, n], without the diagonal


@inner_kernel
def _add_site(tape: Tape, node: int, rows: Ints, offsets: Ints, site: int) -> None:
    for k in range(offsets[site], offsets[site + 1]):
        if rows[k] >= 0:
            run(tape, ROW, node, NOTHING, rows[k] + 0)


@kernel
def encode(tape: Tape, rows: Ints, offsets: Ints, n: int, begun: int) -> Encoding:
    """Site s has the features rows[offsets[s]:offsets[s + 1]]. Site 0 is the problem, 1 + i is operand i, and
    1 + n + i * n + j is the pair (i, j). A row of -1 is a feature that the model does not know.

    `begun` is the first of 1 + n nodes that the problem and the operands start from, or ABSENT.
    """
    words = begun if begun >= 0 else new_nodes(tape, 1 + n)
    _add_site(tape, words, rows, offsets, NOTHING)
    run(tape, RELU, words, NOTHING, NOTHING)
    own, context = words + 1, linear(tape, words, PROBLEM_TO_OPERAND, ONE)
    for i in range(n):
        _add_site(tape, own + i, rows, offsets, 1 + i)
        run(tape, ADD, own + i, context, NOTHING)
    run_each(tape, RELU, own, NOTHING, n)
    as_first, as_second = linear(tape, own, PAIR_FIRST, n), linear(tape, own, PAIR_SECOND, n)
    from_first, from_second = new_nodes(tape, n), new_nodes(tape, n)
    operands, pairs = np.empty(n, np.int64), np.empty((n, n), np.int64)
    for i in range(n):
        for j in range(n):
            pairs[i, j] = 0
            if i != j:
                pairs[i, j] = pair = new_node(tape)
                _add_site(tape, pair, rows, offsets, 1 + n + i * n + j)
                run(tape, ADD, pair, as_first + i, NOTHING)
                run(tape, ADD, pair, as_second + j, NOTHING)
                run(tape, RELU, pair, NOTHING, NOTHING)
                run(tape, MAX, from_first + i, pair, NOTHING)
                run(tape, MAX, from_second + j, pair, NOTHING)
    all_operands, all_pairs = new_node(tape), new_node(tape)
    first = linear(tape, from_first, POOL_FIRST, n)
    add_linear(tape, first, from_second, POOL_SECOND, n)
    for i in range(n):
        operands[i] = first + i
        run(tape, ADD, first + i, own + i, NOTHING)
        run(tape, RELU, first + i, NOTHING, NOTHING)
        run(tape, MAX, all_operands, first + i, NOTHING)
        run(tape, MAX, all_pairs, from_first + i, NOTHING)
    problem = linear(tape, all_operands, PROBLEM_OPERANDS, ONE)
    add_linear(tape, problem, all_pairs, PROBLEM_PAIRS, ONE)
    run(tape, ADD, problem, words, NOTHING)
    run(tape, RELU, problem, NOTHING, NOTHING)
    return Encoding(problem, operands, pairs)
