"""The plain twin of the way back along a tape."""

import numpy as np
import pytest


def assert_slopes_match(network, gradient, loss):
    slopes = gradient.matrices.copy(), gradient.rows.copy()
    # Along the gradient within each block, so that no block can hide behind another.
    for table, slope, blocks in zip((network.matrices, network.weights), slopes, (30, 10), strict=True):
        start = table.copy()
        moving = np.flatnonzero(slope.reshape(len(slope), -1).any(axis=1))
        for block in np.array_split(moving, min(blocks, len(moving))):
            size, losses = np.linalg.norm(slope[block]), []
            step = min(4e-3, 0.02 / size)
            for sign in (1, -1):
                table[block] = start[block] + sign * step * slope[block] / size
                losses.append(loss())
            table[block] = start[block]
            assert (losses[0] - losses[1]) / (2 * step) == pytest.approx(size, rel=0.05, abs=3e-3)
