"""The writer's actions, and what each of its matrices and rows is for. A change here changes the file format."""

from itertools import accumulate
from typing import NamedTuple

from .encoder import ENCODER_MATRICES
from .tape import constants

# A step's operator. The first four are scored together with their operands; for the rest, up to ASK, the operator is
# chosen first. ROUND_DOWN and ROUND_UP divide. OPEN makes an unknown, and BRING a constant.
(
    PLUS, MINUS, TIMES, OVER, ROUND_DOWN, ROUND_UP, REMAINDER, POWER, GCD, LCM, LARGER, SMALLER, EQUAL, AT_LEAST,
    ASK, OPEN, BRING, STOP, GIVE_UP, OPERATORS,
) = constants(0, 20)  # fmt: skip
COMMUTING = sum(1 << int(operator) for operator in (PLUS, TIMES, GCD, LCM, LARGER, SMALLER, EQUAL))
CLASSES = 36  # of a result: 8 for each of the first four operators, then one each for a result that holds an unknown
MOST_OPEN = 4
MOST_CONSTANTS = 64
MOST_WORDS = 4  # in a name
NAME_WORDS = 256  # that a name may have although the text does not
MOST_LAYERS = 4
MOST_HEADS = 8


class TokenLayout(NamedTuple):
    """Where a network keeps its token encoder."""

    own_matrices: int  # keys, values, the problem and the operands
    layer_matrices: int  # the rest of its matrices
    layer_rows: int
    fixed_rows: int  # after these come the rows of its features


def places(first: int, *sizes: int) -> list[int]:
    """Where each run of that size starts, and then where the last one ends."""
    return [constants(start, start + 1)[0] for start in accumulate(sizes, initial=first)]


# Matrices. A run of five has one for each of the first four operators and one for the rest.
(
    ITEM_FIRST, ITEM_SECOND, ITEM_UNUSED, STATE_PROBLEM, STATE_LAST, STATE_ITEM, ITEM_PAIR, ITEM_STATE,
    STATE_QUERY, RELATE_QUERY, ASK_QUERY, ITEM_LEFT, ITEM_RIGHT,
    KINDS,  # its columns score the CLASSES, and then each operator
    KNOWN,  # and these each constant
    RECALL_QUERY, RECALL_OUT,  # the state attends to the items
    STATE_READS, ITEM_READS,  # each attends to the tokens: query, output, and two for a hidden layer
    TOKEN_MATRICES,
    NAME_ITEM, NAME_USES, NAME_LAST, NAME_TOKEN, NAME_READS, NAME_POINTER, NAME_UNIT, NAME_VOCABULARY,
    LAYER_MATRICES,
) = places(
    ENCODER_MATRICES, 1, 1, 1, 1, 1, 1, 1, 1, 5, 1, 1, 5, 5, 1, 1, 1, 1, 4, 4, 4, 1, 1, 1, 1, 4, 1, 1, 4
)  # fmt: skip
TOKEN_KEYS, TOKEN_VALUES, TOKEN_PROBLEM, TOKEN_OPERAND = constants(0, 4)
# Those of each layer of the token encoder.
(
    HERE, PREVIOUS, NEXT, FORGET, SCAN_OUT, QUERY, KEY, VALUE, ATTEND_OUT, HIDDEN, HIDDEN_OUT, MATRICES_A_LAYER,
) = constants(0, 12)  # fmt: skip

# Rows.
(
    GATES,  # multiply element by element: four for each of five operators
    STATUS,  # 5 states of an item
    DEPTH,  # 11 counts of steps taken
    MADE,  # the CLASSES and the operators, as a part of the new item
    OWING,  # unknowns less equations
    OPENED,  # which unknown it is
    RECALLED,  # the state of an item, and then how lately it was made
    CONSTANT,
    NAME_PLACE,
    NAME_WORD,
    LAYER_ROWS,
) = places(0, 20, 5, 11, CLASSES + OPERATORS, MOST_OPEN + 1, MOST_OPEN, 9, MOST_CONSTANTS, MOST_WORDS + 1, NAME_WORDS)
HERE_BIAS, FORGET_BIAS, HIDDEN_BIAS, LINK_BIASES, ROWS_A_LAYER = places(0, 1, 1, 1, MOST_HEADS)
FIXED_ROWS = int(LAYER_ROWS + MOST_LAYERS * ROWS_A_LAYER)
TOKENS = TokenLayout(TOKEN_MATRICES, LAYER_MATRICES, LAYER_ROWS, LAYER_ROWS + MOST_LAYERS * ROWS_A_LAYER)
