"""The steps that weights take."""

import math

import numpy as np
from numpy.typing import NDArray

from . import kernel
from .matrix import multiply
from .tape import Floats, add_scaled, dot

MOMENTUM = 0.93
LEAST_HISTORY = 1e-4  # or a row with next to no slope would take a full step, and decay to nothing


@kernel
def descend(
    weights: Floats,
    slopes: Floats,
    touched: NDArray[np.bool_],
    history: Floats,
    rate: float,
    decay: float,
    memory: float,
) -> None:
    """AdaGrad (Duchi et al. 2011), with one running sum for each row, of which `memory` is kept. Clears the slopes."""
    for row in range(len(weights)):
        if not touched[row]:
            continue
        touched[row] = False
        own, slope = weights[row], slopes[row]
        history[row] = memory * history[row] + dot(slope, slope) / len(slope)
        step = np.float32(rate / math.sqrt(max(history[row], LEAST_HISTORY)))
        keep = np.float32(1 - step * decay)
        for k in range(len(own)):
            own[k] = keep * own[k] - step * slope[k]
            slope[k] = 0


@kernel
def gather(slopes: Floats, touched: NDArray[np.bool_], more: Floats, also_touched: NDArray[np.bool_]) -> None:
    """Move one thread's slopes into another's."""
    for row in range(len(slopes)):
        if also_touched[row]:
            add_scaled(slopes[row], more[row], np.float32(1))
            touched[row], also_touched[row] = True, False
            more[row] = 0


@kernel
def turn(matrices: Floats, turned: Floats) -> None:
    for m in range(len(matrices)):
        for i in range(matrices.shape[1]):
            for j in range(matrices.shape[1]):
                turned[m, j, i] = matrices[m, i, j]


@kernel
def descend_evenly(
    matrices: Floats, slopes: Floats, more: Floats, momenta: Floats, rates: Floats, decay: float
) -> None:
    """Muon (Jordan et al. 2024): each matrix steps along its momentum, with the singular values made nearly equal.

    The gradient is the sum of `slopes` and `more`, and both are cleared.
    """
    width = matrices.shape[1]
    room = np.empty((4, width, width), np.float32)
    step, gram, mixed, after = room[0], room[1], room[2], room[3]
    flat_step, flat_gram, flat_mixed, flat_after = step.ravel(), gram.ravel(), mixed.ravel(), after.ravel()
    for m in range(len(matrices)):
        own, slope, other, momentum = matrices[m].ravel(), slopes[m].ravel(), more[m].ravel(), momenta[m].ravel()
        for k in range(len(own)):
            total = slope[k] + other[k]
            momentum[k] = np.float32(MOMENTUM) * momentum[k] + total
            flat_step[k] = np.float32(MOMENTUM) * momentum[k] + total
            slope[k] = other[k] = 0
        size = math.sqrt(dot(flat_step, flat_step))
        if size < 1e-6:
            continue
        flat_step *= np.float32(1 / size)
        for _ in range(4):  # Newton-Schulz, with their coefficients
            flat_gram[:] = 0
            multiply(gram, step.T, step)
            for k in range(len(own)):
                flat_mixed[k], flat_after[k] = np.float32(-4.775 / 2.0315) * flat_gram[k], 0
            multiply(mixed, gram, gram)
            multiply(after, step, mixed)
            for k in range(len(own)):
                flat_step[k] = np.float32(3.4445) * flat_step[k] + np.float32(2.0315) * flat_after[k]
        keep = np.float32(1 - rates[m] * decay)
        for k in range(len(own)):
            own[k] = keep * own[k] - rates[m] * flat_step[k]
