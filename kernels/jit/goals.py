"""Working back from the question. A goal is a law whose quantities are being found, one move each.

A quantity is an operand, a constant, one found earlier, a new unknown, or the result of another goal. Every move
writes a new row for the innermost goal and changes no old one, so the plans of a beam share their beginnings.
"""

import math
from typing import NamedTuple

import numpy as np

from . import allocating_kernel, inner_kernel, kernel
from .actions import Actions, offer, room, totalled
from .encoder import Encoding
from .goal_layout import (
    ASKED_COLUMN,
    ASKED_SCORES,
    BEGUN,
    CHILD,
    CLOSE_DONE,
    CLOSE_STATE,
    CLOSED,
    CLOSING_COLUMN,
    CONSTANT,
    CONSTANT_SCORES,
    DONE_STATE,
    FIT_COLUMN,
    JOIN,
    JOINED,
    KEEP,
    KINSHIPS,
    LAST_STATE,
    LAW,
    LINK,
    LINK_QUERY,
    MOVE_COLUMN,
    MOVE_SCORES,
    MOVES,
    NESTING_COLUMN,
    OPENED,
    OPERAND_QUERY,
    OPTION_CUE,
    OPTION_NAME,
    OPTION_QUERY,
    OUTCOME_COLUMN,
    OWING,
    PAIR_QUERY,
    PART_COLUMN,
    PART_SCORES,
    PLACE,
    QUESTION,
    READS,
    RESULT_COLUMN,
    RESULTS,
    SLOT,
    SPENT_COLUMN,
    TAKE,
    UNUSED,
    WITHIN,
)
from .layout import AT_LEAST, BRING, EQUAL, GIVE_UP, MINUS, MOST_OPEN, OPEN, OVER, PLUS, STOP, TIMES
from .steps import calculate, result_class
from .tape import (
    ABSENT,
    ADD,
    DOT,
    NOTHING,
    ONE,
    RELU,
    ROW,
    SUM,
    Doubles,
    Ints,
    Longs,
    Tape,
    add_linear,
    linear,
    linear_scores,
    new_nodes,
    new_score,
    normalised,
    row_node,
    run,
)
from .tokens import reread

MOST_MOVES = 48
MOST_ASKED = 4
MOST_OPERANDS = 62  # a bit for each
MOST_VARIABLES = 96

FIRST, SIZE, CUE_TOKEN, NAME_TOKEN, MEASURE, DIMENSION, TAKES, SOLVABLE = range(8)
"""The columns of a variable: where its law's variables begin, and how many they are; the tokens that call up the law
and that name the variable; two hashes; the operands that the law uses unasked; and whether it may be solved for."""

(
    KIND, SOLVED_FOR, UNDER, SIDE, GOAL, DONE, COUNT, LAST_SIDE, TOP, PER, HOLDS, IN_EQUATION,
    USED, OPERAND, STATE, UNKNOWNS, EQUATIONS, MADE,
    BEFORE, MOVE, ARGUMENT, MOVE_SIDE, RESULT, RESULT_TOP, RESULT_PER, RESULT_HOLDS, COLUMNS,
) = range(27)  # fmt: skip
"""The columns of a row. The first line is of the goal: UNDER is the row that it was begun from, and SIDE is 1 if it is
subtracted or divides there; GOAL and DONE are nodes for what is wanted and what has been found; TOP and PER are its
measure so far, and HOLDS says whether it has an unknown. The second line is of the whole plan: MADE counts the results.
The third is of the move that wrote the row, and of the result that the move finished, if any."""
RUNNING, FINISHED = range(2)


class Facts(NamedTuple):
    """What the text gives, and the laws that it calls up."""

    values: Doubles  # of the operands
    measures: (
        Longs  # [n + 1, 2]: hashes of what each counts and what it is for each of, or 0. The last is the question's
    )
    variables: Longs  # [V, 8]
    keys: Ints  # [V, features]; rows of the weights once they have been looked up
    fits: Longs  # [V, n]


class Scene(NamedTuple):
    """The facts as nodes, and a row for each move of any plan."""

    facts: Facts
    constants: Doubles
    problem: int
    memory: int  # the tokens' keys and values
    tokens: int  # how many
    operands: int  # this and the next three are the first of a run
    unused: int
    options: int  # each variable as what its law is solved for
    slots: int  # and as what is wanted
    pairs: Longs
    rows: Longs
    values: Doubles  # [capacity, 2]; NaN where an unknown or a law of the table comes in


class Found(NamedTuple):
    """A quantity."""

    vector: int
    value: float
    top: int
    per: int
    holds: int


@kernel
def open_scene(
    tape: Tape, encoding: Encoding, text: tuple[int, int, int], facts: Facts, constants: Doubles, capacity: int
) -> Scene:
    """`text` is the first token's node, their memory and their number. Row 0 is the question with nothing found."""
    (tokens, memory, count), size = text, len(facts.variables)
    options, cues, names = new_nodes(tape, size), new_nodes(tape, size), new_nodes(tape, size)
    for v in range(size):
        for row in facts.keys[v]:
            if row >= 0:
                run(tape, ROW, options + v, NOTHING, row + 0)
        run(tape, ADD, cues + v, tokens + facts.variables[v, CUE_TOKEN], NOTHING)
        if facts.variables[v, NAME_TOKEN] >= 0:
            run(tape, ADD, names + v, tokens + facts.variables[v, NAME_TOKEN], NOTHING)
    add_linear(tape, options, cues, OPTION_CUE, size)
    add_linear(tape, options, names, OPTION_NAME, size)
    options = normalised(tape, options, size)
    rows, values = np.empty((capacity, COLUMNS), np.int64), np.empty((capacity, 2))
    for column in range(COLUMNS):
        rows[0, column] = 0
    first = rows[0]
    first[KIND], first[GOAL] = QUESTION, row_node(tape, BEGUN + QUESTION)
    first[UNDER] = first[DONE] = first[OPERAND] = first[STATE] = first[BEFORE] = first[RESULT] = ABSENT
    values[0, RUNNING] = math.nan
    operands = encoding.operands[0]
    unused, slots = linear(tape, operands, UNUSED, len(facts.values)), linear(tape, options, SLOT, size)
    nodes = operands, unused, options, slots
    return Scene(facts, constants, encoding.problem, memory, count, *nodes, encoding.pairs, rows, values)


@inner_kernel
def _wanted(variables: Longs, row: Longs) -> int:
    """The variable that a law of the table needs next; ABSENT in any other goal."""
    if row[KIND] != LAW:
        return ABSENT
    place = variables[row[SOLVED_FOR], FIRST] + row[COUNT]
    return int(place + (place >= row[SOLVED_FOR]))


@inner_kernel
def _is_full(variables: Longs, row: Longs) -> bool:
    if row[KIND] == LAW:
        return bool(row[COUNT] == variables[row[SOLVED_FOR], SIZE] - 1)
    return bool(OVER < row[KIND] <= AT_LEAST and row[COUNT] == 2)


@inner_kernel
def _kinship(top: int, per: int, other_top: int, other_per: int) -> int:
    """Jars for each box go with boxes, by multiplying, and with jars, by dividing."""
    shared = (top == other_top != 0) + 2 * (top == other_per != 0) + 4 * (per == other_top != 0)
    return shared + 8 * (per == other_per != 0) + 16 * (other_per != 0)


@inner_kernel
def _value_class(value: float) -> int:
    return RESULTS - 1 if not abs(value) < 1e15 else result_class(PLUS, value, 0.0)


@allocating_kernel
def state_at(tape: Tape, scene: Scene, at: int) -> int:
    row = scene.rows[at]
    vector = row_node(tape, OWING + row[UNKNOWNS] - row[EQUATIONS])
    run(tape, ROW, vector, NOTHING, PLACE + min(row[COUNT], 3) + 4 * row[LAST_SIDE])
    run(tape, ROW, vector, NOTHING, WITHIN + row[KIND])
    run(tape, ADD, vector, scene.problem, NOTHING)
    run(tape, ADD, vector, row[GOAL], NOTHING)
    if row[DONE] >= 0:
        add_linear(tape, vector, row[DONE], DONE_STATE, ONE)
    if row[STATE] >= 0:
        add_linear(tape, vector, row[STATE], LAST_STATE, ONE)
    if row[KIND] == LAW:
        run(tape, ADD, vector, scene.slots + _wanted(scene.facts.variables, row), NOTHING)
    for i in range(len(scene.facts.values)):
        if not row[USED] >> i & 1:
            run(tape, ADD, vector, scene.unused + i, NOTHING)
    run(tape, RELU, vector, NOTHING, NOTHING)
    return reread(tape, vector, scene.memory, scene.tokens, READS)


@allocating_kernel
def _suitability(tape: Tape, scene: Scene, at: int, found: Found, side: int, columns: tuple[int, int, int]) -> int:
    """A score for how a quantity's measure and value go with the goal and the question; ABSENT if they cannot."""
    row, asked, (moves, parts, asks) = scene.rows[at], scene.facts.measures[-1], columns
    score = new_score(tape)
    if row[KIND] <= OVER and row[COUNT]:
        outcome = result_class(row[KIND] + side, scene.values[at, RUNNING], found.value)
        if outcome < 0:
            return ABSENT
        run(tape, SUM, score, moves + OUTCOME_COLUMN + outcome, NOTHING)
    half = side * KINSHIPS
    run(tape, SUM, score, parts + PART_COLUMN + half + _kinship(row[TOP], row[PER], found.top, found.per), NOTHING)
    run(tape, SUM, score, asks + ASKED_COLUMN + half + _kinship(asked[0], asked[1], found.top, found.per), NOTHING)
    return score


@allocating_kernel
def _operand(scene: Scene, i: int) -> Found:
    facts = scene.facts
    return Found(scene.operands + i, facts.values[i], facts.measures[i, 0], facts.measures[i, 1], NOTHING)


@allocating_kernel
def _result(scene: Scene, at: int) -> Found:
    row = scene.rows[at]
    return Found(row[RESULT], scene.values[at, FINISHED], row[RESULT_TOP], row[RESULT_PER], row[RESULT_HOLDS])


@allocating_kernel
def _offer_known(
    tape: Tape,
    scene: Scene,
    at: int,
    state: int,
    side: int,
    columns: tuple[int, int, int],
    actions: Actions,
    count: int,
) -> int:
    """The operands, and the plan's earlier results."""
    row, facts, zero = scene.rows[at], scene.facts, new_score(tape)
    own, wanted = columns[0] + MOVE_COLUMN + side * MOVES, _wanted(facts.variables, row)
    if row[KIND] != QUESTION:
        query, pair_query = linear(tape, state, OPERAND_QUERY + side, ONE), linear(tape, state, PAIR_QUERY + side, ONE)
        for i in range(len(facts.values)):
            score = _suitability(tape, scene, at, _operand(scene, i), side, columns)
            if score >= 0:
                if 0 <= row[OPERAND] != i:
                    run(tape, DOT, score, scene.pairs[row[OPERAND], i], pair_query)
                if wanted >= 0:
                    run(tape, SUM, score, columns[1] + FIT_COLUMN + facts.fits[wanted, i], NOTHING)
                spent = columns[0] + SPENT_COLUMN + 2 * side + (row[USED] >> i & 1)
                count = offer(actions, count, (TAKE, i, side), (scene.operands + i, query, own + TAKE, score, spent))
    query, earlier = linear(tape, state, LINK_QUERY + side, ONE) if row[MADE] else ABSENT, at
    while earlier > 0:
        if scene.rows[earlier, RESULT] >= 0:
            found = _result(scene, earlier)
            score = _suitability(tape, scene, at, found, side, columns)
            if score >= 0:
                move = (LINK, scene.rows[earlier, MADE] - 1, side)
                count = offer(actions, count, move, (found.vector, query, own + LINK, score, zero))
        earlier = scene.rows[earlier, BEFORE]
    return count


@inner_kernel
def _nesting(variables: Longs, wanted: int, option: int) -> int:
    """How well what one law gives suits what another needs."""
    if wanted < 0:
        return NOTHING
    ours, theirs = variables[wanted], variables[option]
    if ours[FIRST] == theirs[FIRST]:
        return 4
    return 1 if ours[MEASURE] == theirs[MEASURE] else 2 if ours[DIMENSION] == theirs[DIMENSION] else 3


@allocating_kernel
def score_moves(tape: Tape, scene: Scene, at: int, state: int) -> Actions:
    """A move is an operator, its argument or ABSENT, and a side."""
    row, facts, zero = scene.rows[at], scene.facts, new_score(tape)
    variables, kind = facts.variables, row[KIND]
    moves, asks = linear_scores(tape, state, MOVE_SCORES), linear_scores(tape, state, ASKED_SCORES)
    columns = moves, linear_scores(tape, state, PART_SCORES), asks
    constants = linear_scores(tape, state, CONSTANT_SCORES)
    option_query = linear(tape, state, OPTION_QUERY, ONE) if len(variables) else ABSENT
    actions, count = room(2 * (len(facts.values) + len(variables) + len(scene.constants) + row[MADE] + MOVES)), NOTHING
    last_side = 1 if kind <= OVER and row[COUNT] else 0
    if kind == QUESTION and (row[UNKNOWNS] > row[EQUATIONS] or row[COUNT] == MOST_ASKED):
        last_side = -1
    for side in range(row[LAST_SIDE], last_side + 1):  # what is added comes before what is subtracted
        own = moves + MOVE_COLUMN + side * MOVES
        count = _offer_known(tape, scene, at, state, side, columns, actions, count)
        for operator in range(OPEN + 1):
            may_open = operator == OPEN and row[IN_EQUATION] and row[UNKNOWNS] < MOST_OPEN
            if may_open or (operator < EQUAL and operator != MINUS and operator != OVER):
                count = offer(actions, count, (operator, ABSENT, side), (ABSENT, ABSENT, own + operator, zero, zero))
        for k in range(len(scene.constants) * (kind != QUESTION)):
            if scene.constants[k] or not side:
                count = offer(actions, count, (BRING, k, side), (ABSENT, ABSENT, own + BRING, constants + k, zero))
        for v in range(len(variables)):
            if variables[v, SOLVABLE]:
                nesting = moves + NESTING_COLUMN + _nesting(variables, _wanted(variables, row), v)
                count = offer(
                    actions, count, (LAW, v, side), (scene.options + v, option_query, own + LAW, nesting, zero)
                )
    for operator in (EQUAL, AT_LEAST, STOP, GIVE_UP):
        parts = (ABSENT, ABSENT, moves + MOVE_COLUMN + operator, zero, zero)
        if operator == STOP:
            allowed = row[COUNT] >= 1 if kind == QUESTION else kind <= OVER and row[COUNT] >= 2
            kinship = _kinship(facts.measures[-1, 0], facts.measures[-1, 1], row[TOP], row[PER]) % (KINSHIPS // 2)
            result = asks + RESULT_COLUMN + _value_class(scene.values[at, RUNNING])
            parts = (ABSENT, ABSENT, parts[2], result, asks + CLOSING_COLUMN + kinship)
        else:
            allowed = at == 0 if operator == GIVE_UP else kind == QUESTION and not row[COUNT]
        if allowed:
            count = offer(actions, count, (operator, ABSENT, NOTHING), parts)
    return totalled(tape, actions, count)


@inner_kernel
def _continue(scene: Scene, new: int, goal: int, before: int, move: tuple[int, int, int]) -> None:
    """Row `new` as the goal of row `goal`, in the plan of row `before`."""
    rows = scene.rows
    for column in range(BEFORE):
        rows[new, column] = rows[goal if column < USED else before, column]
    rows[new, BEFORE], rows[new, RESULT] = before, ABSENT
    rows[new, MOVE], rows[new, ARGUMENT], rows[new, MOVE_SIDE] = move
    scene.values[new, RUNNING] = scene.values[goal, RUNNING]


@allocating_kernel
def _join(tape: Tape, scene: Scene, at: int, found: Found, side: int) -> None:
    row, values = scene.rows[at], scene.values[at]
    done = row_node(tape, JOINED + side)
    add_linear(tape, done, found.vector, JOIN + side, ONE)
    if row[DONE] >= 0:
        add_linear(tape, done, row[DONE], KEEP, ONE)
    run(tape, RELU, done, NOTHING, NOTHING)
    row[DONE], row[LAST_SIDE] = normalised(tape, done, ONE), side
    row[HOLDS] |= found.holds
    top, per = (found.per, found.top) if side and row[KIND] == TIMES else (found.top, found.per)
    if row[KIND] == LAW:
        values[RUNNING] = math.nan
    elif not row[COUNT] or row[KIND] == QUESTION:
        values[RUNNING], row[TOP], row[PER] = found.value, top, per
    else:
        values[RUNNING] = calculate(row[KIND] + side, values[RUNNING], found.value)
        if row[KIND] == TIMES and row[PER] == top != 0:
            row[PER] = per
        elif row[KIND] == TIMES and row[TOP] == per != 0:
            row[TOP] = top
        elif row[KIND] == TIMES or not row[TOP]:
            row[TOP], row[PER] = row[TOP] or top, row[PER] or per
    row[COUNT] += 1


@allocating_kernel
def _finish(tape: Tape, scene: Scene, at: int, found: Found, side: int) -> None:
    """Join a new quantity, which later moves may link to."""
    row = scene.rows[at]
    row[RESULT], scene.values[at, FINISHED], row[RESULT_TOP], row[RESULT_PER], row[RESULT_HOLDS] = found
    row[MADE] += 1
    _join(tape, scene, at, found, side)


@allocating_kernel
def _close(tape: Tape, scene: Scene, new: int, at: int, state: int) -> bool:
    """Row `new` goes back to the goal under that of row `at`. False for an equation that fixes no unknown."""
    row, value = scene.rows[at], scene.values[at, RUNNING]
    _continue(scene, new, row[UNDER], at, (STOP, ABSENT, NOTHING))
    scene.rows[new, STATE] = state
    vector = row_node(tape, CLOSED + row[KIND])
    run(tape, ROW, vector, NOTHING, CLOSED + MOVES + _value_class(value))
    add_linear(tape, vector, state, CLOSE_STATE, ONE)
    if row[DONE] >= 0:
        add_linear(tape, vector, row[DONE], CLOSE_DONE, ONE)
    run(tape, RELU, vector, NOTHING, NOTHING)
    vector = normalised(tape, vector, ONE)
    if EQUAL <= row[KIND] <= AT_LEAST:
        scene.rows[new, DONE] = vector
        scene.rows[new, EQUATIONS] += 1
        return bool(row[HOLDS] and row[UNKNOWNS] > row[EQUATIONS])
    _finish(tape, scene, new, Found(vector, value, row[TOP], row[PER], row[HOLDS]), row[SIDE])
    return not math.isinf(value)


@allocating_kernel
def _begin(tape: Tape, scene: Scene, new: int, at: int, state: int, move: Longs) -> None:
    row, (operator, argument, side) = scene.rows[new], move[:3]
    goal = row_node(tape, BEGUN + side * MOVES + operator)
    add_linear(tape, goal, state, CHILD, ONE)
    if operator == LAW:
        run(tape, ADD, goal, scene.options + argument, NOTHING)
        row[USED] |= scene.facts.variables[argument, TAKES]
    row[KIND], row[SOLVED_FOR], row[UNDER], row[SIDE], row[GOAL], row[DONE] = operator, argument, at, side, goal, ABSENT
    row[COUNT] = row[LAST_SIDE] = row[TOP] = row[PER] = row[HOLDS] = 0
    row[IN_EQUATION] |= EQUAL <= operator <= AT_LEAST
    scene.values[new, RUNNING] = math.nan


@allocating_kernel
def make_move(tape: Tape, scene: Scene, at: int, state: int, move: Longs, new: int) -> int:
    """Write rows from `new` on, closing each goal that is full. Returns the last, or ABSENT if the plan has failed."""
    operator, argument, side = move[0], move[1], move[2]
    _continue(scene, new, at, at, (operator, argument, side))
    row = scene.rows[new]
    row[STATE] = state
    if operator == TAKE:
        row[USED], row[OPERAND] = row[USED] | 1 << argument, argument
        _join(tape, scene, new, _operand(scene, argument), side)
    elif operator == BRING:
        found = Found(row_node(tape, CONSTANT + argument), scene.constants[argument], NOTHING, NOTHING, NOTHING)
        _join(tape, scene, new, found, side)
    elif operator == LINK:
        earlier = at
        while scene.rows[earlier, RESULT] < 0 or scene.rows[earlier, MADE] != argument + 1:
            earlier = scene.rows[earlier, BEFORE]
        _join(tape, scene, new, _result(scene, earlier), side)
    elif operator == OPEN:
        vector = row_node(tape, OPENED + row[UNKNOWNS])
        run(tape, ADD, vector, state, NOTHING)
        row[UNKNOWNS] += 1
        _finish(tape, scene, new, Found(vector, math.nan, NOTHING, NOTHING, ONE), side)
    elif operator != STOP:
        _begin(tape, scene, new, at, state, move)
    is_closing, closed = operator == STOP, at
    while is_closing or _is_full(scene.facts.variables, scene.rows[new]):
        if not is_closing:
            closed, new = new, new + 1
        if not _close(tape, scene, new, closed, state):
            return ABSENT
        is_closing = False
    return new
