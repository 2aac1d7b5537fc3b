"""The arrays that a network works in."""

import threading

import numpy as np

from ..jit.hashing import fill_table
from ..jit.matrix import aligned
from ..jit.tape import Floats, Ints, Tape

# Kernels check no bounds. These hold what the most tokens, operands, slots and steps can need. Unused pages are free.
MOST_NODES = 1 << 16
MOST_SCORES = 1 << 20
NO_LINKS = np.empty((2, 0, 0), np.uint8)

_scratch = threading.local()


def new_tape(weights: Floats, matrices: Floats, notes: int) -> Tape:
    nodes, scores = aligned(MOST_NODES, weights.shape[1]), np.empty(MOST_SCORES, np.float32)
    return Tape(weights, matrices, nodes, scores, np.empty((notes, 7), np.int32), np.zeros(4, np.int32))


def scratch_tape(use: str, weights: Floats, matrices: Floats) -> Tape:
    """An empty one for solving, in place of the last that this thread had for the same use."""
    kept, key = vars(_scratch), f"{use} {weights.shape[1]}"
    if key not in kept:
        kept[key] = new_tape(weights, matrices, 0)[2:]
    tape = Tape(weights, matrices, *kept[key])
    tape.counts[:] = 0
    return tape


def key_table(keys: Ints, first_row: int) -> Ints:
    table = np.zeros((1 << (2 * len(keys) + 1).bit_length(), 2), np.int32)
    table[:, 1] = -1
    fill_table(table, keys, first_row)
    return table
