"""From hashed features to a vector for the whole problem, for each operand and for each ordered pair of operands."""

from typing import NamedTuple

import numpy as np

from . import inner_kernel, kernel
from .tape import ADD, LINEAR, MAX, NOTHING, RELU, ROW, WIDTH, Ints, Longs, Tape, constants, linear_node, new_node, run

# The first rows of the weights are matrices. Changing this layout changes the model file's format.
(
    PROBLEM_TO_OPERAND, PAIR_FIRST, PAIR_SECOND, POOL_FIRST, POOL_SECOND, PROBLEM_OPERANDS, PROBLEM_PAIRS,
    ITEM_FIRST, ITEM_SECOND, ITEM_UNUSED, STATE_PROBLEM, STATE_LAST, STATE_ITEM, ITEM_PAIR,
) = constants(0, 14 * WIDTH, WIDTH)  # fmt: skip
STATE_QUERY, ITEM_LEFT, ITEM_RIGHT = constants(14 * WIDTH, 26 * WIDTH, 4 * WIDTH)  # one for each operator
# Then come rows that multiply a vector element by element, and rows that are simply vectors.
(GATES,) = constants(26 * WIDTH, 26 * WIDTH + 1)  # for each operator, four
VECTORS = GATES + 16
STOP = VECTORS
SOLUTION = STOP + 1  # 8 classes of solution
STATUS = SOLUTION + 8  # 5 states of an item
DEPTH = STATUS + 5  # 11 counts of steps taken
RESULT = DEPTH + 11  # for each operator, 8 classes of result
MADE = RESULT + 32  # the same, as a part of the new item
FIXED_ROWS = int(MADE + 32)


class Encoding(NamedTuple):
    """Nodes on a tape."""

    problem: int
    operands: Longs  # [n]
    pairs: Longs  # [n, n], without the diagonal


@inner_kernel
def _site(tape: Tape, rows: Ints, offsets: Ints, site: int) -> int:
    node = new_node(tape)
    for k in range(offsets[site], offsets[site + 1]):
        if rows[k] >= 0:
            run(tape, ROW, node, NOTHING, rows[k] + 0)
    return node


@kernel
def encode(tape: Tape, rows: Ints, offsets: Ints, n: int) -> Encoding:
    """Site s has the features rows[offsets[s]:offsets[s + 1]]. Site 0 is the problem, 1 + i is operand i, and
    1 + n + i * n + j is the pair (i, j). A row of -1 is a feature that the model does not know.
    """
    words = _site(tape, rows, offsets, NOTHING)
    run(tape, RELU, words, NOTHING, NOTHING)
    context = linear_node(tape, words, PROBLEM_TO_OPERAND)
    operands, pairs, parts = np.empty(n, np.int64), np.empty((n, n), np.int64), np.empty((n, 5), np.int64)
    for i in range(n):
        own = _site(tape, rows, offsets, 1 + i)
        run(tape, ADD, own, context, NOTHING)
        run(tape, RELU, own, NOTHING, NOTHING)
        parts[i, 0], parts[i, 1], parts[i, 2] = (
            own,
            linear_node(tape, own, PAIR_FIRST),
            linear_node(tape, own, PAIR_SECOND),
        )
        parts[i, 3], parts[i, 4] = new_node(tape), new_node(tape)
    for i in range(n):
        for j in range(n):
            pairs[i, j] = 0
            if i != j:
                pairs[i, j] = pair = _site(tape, rows, offsets, 1 + n + i * n + j)
                run(tape, ADD, pair, parts[i, 1], NOTHING)
                run(tape, ADD, pair, parts[j, 2], NOTHING)
                run(tape, RELU, pair, NOTHING, NOTHING)
                run(tape, MAX, parts[i, 3], pair, NOTHING)
                run(tape, MAX, parts[j, 4], pair, NOTHING)
    all_operands, all_pairs = new_node(tape), new_node(tape)
    for i in range(n):
        operands[i] = operand = linear_node(tape, parts[i, 3], POOL_FIRST)
        run(tape, LINEAR, operand, parts[i, 4], POOL_SECOND)
        run(tape, ADD, operand, parts[i, 0], NOTHING)
        run(tape, RELU, operand, NOTHING, NOTHING)
        run(tape, MAX, all_operands, operand, NOTHING)
        run(tape, MAX, all_pairs, parts[i, 3], NOTHING)
    problem = linear_node(tape, all_operands, PROBLEM_OPERANDS)
    run(tape, LINEAR, problem, all_pairs, PROBLEM_PAIRS)
    run(tape, ADD, problem, words, NOTHING)
    run(tape, RELU, problem, NOTHING, NOTHING)
    return Encoding(problem, operands, pairs)
