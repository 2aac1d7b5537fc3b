"""Beam search over the engine's plans, and the loss of a labelled one."""

import math

import numpy as np

from . import kernel
from .actions import MARGIN, MISFIT, admit, choose, normalise
from .goal_layout import QUESTION, TAKE
from .goals import KIND, MOST_MOVES, USED, Scene, make_move, score_moves, state_at
from .layout import GIVE_UP, STOP
from .tape import NOTHING, ONE, Doubles, Gradient, Ints, Tape

ROWS_A_PLAN = 2 * MOST_MOVES + 2  # a move writes one row, and one more when the goal that it begins is full


@kernel
def best_plans(tape: Tape, scene: Scene, width: int) -> tuple[Doubles, float]:
    """Fills the scene's rows, of which there must be `width` times ROWS_A_PLAN.

    Returns the log probability of stopping at each row, and the probability of giving up.
    """
    stopped, giving_up, floor = np.empty(len(scene.rows)), 0.0, -math.inf
    moves, totals = np.empty((width + 1, 4), np.int64), np.empty(width + 1)
    beam, reached = np.empty((3, width), np.int64), np.empty(width)
    ends, sources, states = beam[0], beam[1], beam[2]
    for at in range(len(stopped)):
        stopped[at] = -math.inf
    ends[0], reached[0], live, size = 0, 0.0, ONE, ONE
    for _ in range(MOST_MOVES):
        count = NOTHING
        for k in range(live):
            at = sources[k] = ends[k]
            states[k] = state_at(tape, scene, at)
            actions = score_moves(tape, scene, at, states[k])
            least = normalise(actions.totals, reached[k]) - MARGIN
            for a in range(len(actions.totals)):
                operator, total = actions.moves[a, 0], actions.totals[a]
                if operator == STOP and scene.rows[at, KIND] == QUESTION:
                    stopped[at], floor = total, max(floor, total - MARGIN)
                elif operator == GIVE_UP:
                    giving_up = math.exp(total)
                elif total > least:
                    count = admit(moves, totals, count, actions.moves[a], k, total)
        live = NOTHING
        for m in range(count):
            # Plans that part ways again and again may each close the same goals.
            if totals[m] > max(floor, totals[0] - MARGIN) and size + MOST_MOVES < len(stopped):
                end = make_move(tape, scene, sources[moves[m, 3]], states[moves[m, 3]], moves[m], size)
                if end >= 0:
                    ends[live], reached[live], live, size = end, totals[m], live + 1, end + 1
    return stopped[:size], giving_up


@kernel
def plan_loss(tape: Tape, gradient: Gradient, scene: Scene, plan: Ints) -> tuple[float, int]:
    """`plan` has a move in each row. Returns the loss, and how many of the moves could be made.

    A label does not say which of two equal numbers of the text it means, so one that is not used yet is preferred.
    """
    values, loss, at = scene.facts.values, 0.0, NOTHING
    stated = len(values) - 2  # the last two operands are constants
    for step in range(len(plan)):
        state, (operator, argument, side) = state_at(tape, scene, at), plan[step]
        actions = score_moves(tape, scene, at, state)
        fits = np.full((len(actions.totals), 1), MISFIT)
        for a in range(len(fits)):
            move = actions.moves[a]
            if move[0] != operator or move[2] != side:
                continue
            if operator == TAKE and max(argument, move[1]) < stated and values[move[1]] == values[argument]:
                fits[a, 0] = scene.rows[at, USED] >> move[1] & 1
            elif move[1] == argument:
                fits[a, 0] = 0
        best, cost = choose(tape, gradient, actions, fits)
        loss += cost
        if best < 0 or step == len(plan) - 1:
            return loss, step + (best >= 0)
        at = make_move(tape, scene, at, state, actions.moves[best], at + 1)
        if at < 0:
            return loss, step
    return loss, NOTHING
