"""The proofreader's scores: two for each token, and one for the whole text. A change here changes the file format."""

import math

from . import kernel
from .layout import MOST_LAYERS, ROWS_A_LAYER, TokenLayout, places
from .tape import NOTHING, RELU, SCORES, Doubles, Gradient, Tape, dot_score, linear, row_node, run, run_each

MATTERS, AMISS, WHOLE, LAYER_ROWS = places(0, 1, 1, 1)  # rows
TOKEN_HIDDEN, TOKEN_MATRICES, LAYER_MATRICES = places(0, 1, 4)
TOKENS = TokenLayout(TOKEN_MATRICES, LAYER_MATRICES, LAYER_ROWS, LAYER_ROWS + MOST_LAYERS * ROWS_A_LAYER)


@kernel
def score_marks(tape: Tape, tokens: int, count: int, problem: int) -> int:
    """Returns the first of 2 * count + 1 scores: MATTERS for each token, then AMISS for each, then WHOLE."""
    hidden = linear(tape, tokens, TOKEN_HIDDEN, count)
    run_each(tape, RELU, hidden, NOTHING, count)
    run(tape, RELU, problem, NOTHING, NOTHING)
    first = tape.counts[SCORES] + 0
    for row in (MATTERS, AMISS):
        query = row_node(tape, row)
        for t in range(count):
            dot_score(tape, hidden + t, query)
    dot_score(tape, problem, row_node(tape, WHOLE))
    return first


@kernel
def mark_loss(tape: Tape, gradient: Gradient, first: int, truths: Doubles, weights: Doubles) -> float:
    """Each score is the log of the odds that its truth is 1."""
    loss = 0.0
    for k in range(len(truths)):
        score = tape.scores[first + k]
        gradient.scores[first + k] = weights[k] * (1 / (1 + math.exp(min(-score, 50.0))) - truths[k])
        loss += weights[k] * (max(score, 0.0) + math.log1p(math.exp(-abs(score))) - truths[k] * score)
    return loss
