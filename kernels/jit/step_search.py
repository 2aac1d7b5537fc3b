"""Beam search over the writer's programs."""

import math

import numpy as np

from . import kernel
from .actions import MARGIN, admit, normalise
from .layout import GIVE_UP, STOP
from .steps import Chart, Scope, needs_pair, score_actions, score_pairs, state_after, take_step
from .tape import ABSENT, NOTHING, Doubles, Tape


@kernel
def best_programs(tape: Tape, chart: Chart, scope: Scope, width: int) -> tuple[Doubles, float]:
    """Fills the chart, which needs room for `width` items a step.

    Returns the log probability of stopping at each item, and the probability of giving up.
    """
    reached, stopped = np.empty(len(chart.values)), np.empty(len(chart.values))
    moves, totals = np.empty((width + 1, 4), np.int64), np.empty(width + 1)
    first, stop, size, floor = ABSENT, NOTHING, chart.n, -math.inf
    giving_up = 0.0
    for item in range(len(stopped)):
        stopped[item] = -math.inf
    while first < stop:
        count, states = NOTHING, [state_after(tape, chart, last) for last in range(first, stop)]
        for k in range(len(states)):
            actions = score_actions(tape, chart, states[k], scope)
            least = normalise(actions.totals, reached[first + k] if first >= 0 else 0.0) - MARGIN
            for a in range(len(actions.totals)):
                operator, total = actions.moves[a, 0], actions.totals[a]
                if operator == STOP:
                    stopped[first + k], floor = total, max(floor, total - MARGIN)
                elif operator == GIVE_UP:
                    giving_up = math.exp(total)
                elif total <= least:
                    continue
                elif needs_pair(operator):
                    pairs = score_pairs(tape, chart, states[k], operator)
                    normalise(pairs.totals, total)
                    for b in range(len(pairs.totals)):
                        if pairs.totals[b] > least:
                            count = admit(moves, totals, count, pairs.moves[b], k, pairs.totals[b])
                else:
                    count = admit(moves, totals, count, actions.moves[a], k, total)
        first = size
        for m in range(count):
            if totals[m] > max(floor, totals[0] - MARGIN - 1):
                take_step(tape, chart, states[moves[m, 3]], scope, size, moves[m])
                reached[size] = totals[m]
                size += 1
        stop = size
    return stopped[:size], giving_up
