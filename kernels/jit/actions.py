"""The moves that a search may make next, with their scores: how they are listed, compared and learned from."""

import math
from typing import NamedTuple

import numpy as np

from . import allocating_kernel, inner_kernel
from .gradient import marginal_loss
from .tape import ABSENT, Doubles, Gradient, Longs, Tape, add_scaled, dot

MARGIN = 5.0  # a search gives up what is this far below the best that is finished, or below the best next move
MISFIT = 9


class Actions(NamedTuple):
    moves: Longs  # [count, 3]: an operator and two arguments
    parts: Longs  # [count, 5]: two nodes, or ABSENT; and three scores
    totals: Doubles  # [count]: the nodes' dot product plus the scores


@allocating_kernel
def room(count: int) -> Actions:
    return Actions(np.empty((count, 3), np.int64), np.empty((count, 5), np.int64), np.empty(count))


@inner_kernel
def offer(actions: Actions, count: int, move: tuple[int, int, int], parts: tuple[int, int, int, int, int]) -> int:
    for k in range(3):
        actions.moves[count, k] = move[k]
    for k in range(5):
        actions.parts[count, k] = parts[k]
    return count + 1


@allocating_kernel
def totalled(tape: Tape, actions: Actions, count: int) -> Actions:
    parts, scores = actions.parts, tape.scores
    for a in range(count):
        product = dot(tape.nodes[parts[a, 0]], tape.nodes[parts[a, 1]]) if parts[a, 0] >= 0 else np.float32(0)
        actions.totals[a] = product + scores[parts[a, 2]] + scores[parts[a, 3]] + scores[parts[a, 4]]
    return Actions(actions.moves[:count], parts[:count], actions.totals[:count])


@inner_kernel
def normalise(totals: Doubles, start: float) -> float:
    """Turn scores into log probabilities, counted from `start`. Returns the best."""
    top, mass = -math.inf, 1e-30
    for total in totals:
        top = max(top, total)
    for total in totals:
        if total > top - 12:
            mass += math.exp(total - top)
    best = start - math.log(mass)
    for a in range(len(totals)):
        totals[a] += best - top
    return best


@inner_kernel
def admit(moves: Longs, totals: Doubles, count: int, move: Longs, source: int, total: float) -> int:
    """Into a list that is kept best first, and whose last row is spare. Returns its new length."""
    at = count
    while at > 0 and totals[at - 1] < total:
        totals[at] = totals[at - 1]
        for k in range(4):
            moves[at, k] = moves[at - 1, k]
        at -= 1
    totals[at], moves[at, 3] = total, source
    for k in range(3):
        moves[at, k] = move[k]
    return min(count + 1, len(totals) - 1)


@allocating_kernel
def choose(tape: Tape, gradient: Gradient, actions: Actions, fits: Longs) -> tuple[int, float]:
    """The best scored of the actions that fit best, or ABSENT; and the loss of them all, whose slopes are added.

    fits[a, 0] is action a's misfit, which is MISFIT if the label rules it out.
    """
    best = ABSENT
    for a in range(len(fits)):
        if fits[a, 0] < MISFIT and (
            best < 0 or (fits[a, 0], actions.totals[best]) < (fits[best, 0], actions.totals[a])
        ):
            best = a
    if best < 0:
        return best, 0.0
    slopes = np.empty(len(fits))
    loss = marginal_loss(actions.totals, fits[:, 0] == fits[best, 0], slopes)
    for a in range(len(fits)):
        parts, slope = actions.parts[a], np.float32(slopes[a])
        if abs(slope) > 1e-6:
            for k in range(2, 5):
                gradient.scores[parts[k]] += slope
            if parts[0] >= 0:
                add_scaled(gradient.nodes[parts[0]], tape.nodes[parts[1]], slope)
                add_scaled(gradient.nodes[parts[1]], tape.nodes[parts[0]], slope)
    return best, loss
