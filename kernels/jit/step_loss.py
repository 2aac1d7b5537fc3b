"""The loss of a labelled arithmetic program."""

import numpy as np

from . import inner_kernel, kernel
from .encoder import Encoding
from .steps import open_chart, program_items, score_actions, take_step
from .tape import Doubles, Floats, Ints, Tape
from .template_loss import pool_loss


@inner_kernel
def _misfit(item: int, wanted: int, made: Ints, values: Doubles, used: int) -> int:
    """0 if the item is just what the label wants, 1 if it is an operand used before, and 9 if it is not."""
    n = len(values)
    if wanted >= n:
        return 0 if made[wanted - n] == item else 9
    return used >> item & 1 if item < n and values[item] == values[wanted] else 9


@kernel
def step_loss(tape: Tape, slopes: Floats, encoding: Encoding, values: Doubles, program: Ints) -> float:
    """`program` has rows of (operator, left, right), where n + k is the result of row k.

    The label fixes neither the order of independent steps nor which of two equal numbers is meant, so every step
    that fits is valid, and the best scored is taken.
    """
    chart = open_chart(tape, encoding, values, len(program))
    n, loss = len(values), 0.0
    made = np.full(len(program), -1, np.int32)
    for depth in range(len(program) + 1):
        live, used = program_items(chart, n + depth - 1 if depth else -1)
        actions = score_actions(tape, chart, live, used)
        misfits, rows = np.full(len(actions), 9), np.zeros(len(actions), np.int32)
        for a in range(len(actions)):
            operator, left, right = actions[a, 1], actions[a, 2], actions[a, 3]
            if operator < 0 and depth == len(program):
                misfits[a] = 0
            for row in range(len(program)):
                if made[row] < 0 and program[row, 0] == operator:
                    for swap in range(2 - operator % 2):
                        misfit = _misfit(left, program[row, 1 + swap], made, values, used)
                        misfit += _misfit(right, program[row, 2 - swap], made, values, used)
                        if misfit < misfits[a]:
                            misfits[a], rows[a] = misfit, row
        best = 0
        for a in range(len(actions)):
            if (misfits[a], -tape.scores[actions[a, 0]]) < (misfits[best], -tape.scores[actions[best, 0]]):
                best = a
        if not len(actions) or misfits[best] == 9:
            break
        loss += pool_loss(tape, slopes, actions[:, 0].copy(), misfits == misfits[best], 0.0, 1.0)
        if depth < len(program):
            take_step(tape, chart, live, n + depth, actions[best, 1] + 0, actions[best, 2] + 0, actions[best, 3] + 0)
            made[rows[best]] = n + depth
    return loss
