"""The engine's moves, and what each of its matrices and rows is for. A change here changes the file format."""

from .encoder import ENCODER_MATRICES
from .layout import (
    ASK,
    CLASSES,
    MOST_CONSTANTS,
    MOST_LAYERS,
    MOST_OPEN,
    OPERATORS,
    ROWS_A_LAYER,
    TokenLayout,
    places,
)
from .tape import constants

# A move finds the quantity that is wanted next. The writer's operators start a law of that kind: PLUS adds any number
# of parts, and TIMES multiplies any number of factors. STOP closes one of those two. Besides:
TAKE, LINK, LAW, MOVES = constants(OPERATORS, OPERATORS + 4)  # an operand; an earlier quantity; a law of the table
QUESTION = ASK  # the goal under all others. Its parts are the equations, and then what is asked
LEAST_WIDTH = 96  # for the columns below

(
    UNUSED, DONE_STATE, LAST_STATE, READS, CHILD, KEEP, JOIN, CLOSE_DONE, CLOSE_STATE, OPTION_CUE, OPTION_NAME, SLOT,
    OPERAND_QUERY, PAIR_QUERY, LINK_QUERY, OPTION_QUERY, MOVE_SCORES, PART_SCORES, ASKED_SCORES, CONSTANT_SCORES,
    TOKEN_MATRICES, LAYER_MATRICES,
) = places(ENCODER_MATRICES, 1, 1, 1, 4, 1, 1, 2, 1, 1, 1, 1, 1, 2, 2, 2, 1, 1, 1, 1, 1, 4)  # fmt: skip

KINSHIPS = 32  # ways in which two measures can share what they count, and what they are for each of
FITS = 16  # ways in which an operand can suit a variable of a law
RESULTS = 9  # classes of a finished quantity's value
# Columns of MOVE_SCORES, PART_SCORES and ASKED_SCORES. Most runs have a half for each side.
MOVE_COLUMN, OUTCOME_COLUMN, SPENT_COLUMN, NESTING_COLUMN, _ = places(0, 2 * MOVES, CLASSES, 4, 8)
PART_COLUMN, FIT_COLUMN, _ = places(0, 2 * KINSHIPS, FITS)
ASKED_COLUMN, RESULT_COLUMN, CLOSING_COLUMN, _ = places(0, 2 * KINSHIPS, RESULTS, KINSHIPS // 2)

# Rows.
OWING, PLACE, WITHIN, BEGUN, JOINED, CLOSED, OPENED, CONSTANT, LAYER_ROWS = places(
    0, MOST_OPEN + 1, 8, MOVES, 2 * MOVES, 2, MOVES + RESULTS, MOST_OPEN, MOST_CONSTANTS
)
TOKENS = TokenLayout(TOKEN_MATRICES, LAYER_MATRICES, LAYER_ROWS, LAYER_ROWS + MOST_LAYERS * ROWS_A_LAYER)
