"""The writer's decoder, which builds a setup a step at a time, after Jie, Li and Lu, "Learning to Reason Deductively"
(ACL 2022).

An item is an operand or the result of a step. A step joins or equates two items, used before or not; opens an unknown;
brings in a constant; or asks for an item. Unknowns are opened first and questions asked last. A program with no
unknown may stop without asking, and then its last result is the answer.
"""

import math
from typing import NamedTuple

import numpy as np

from . import allocating_kernel, inner_kernel, kernel
from .actions import Actions, offer, room, totalled
from .encoder import Encoding
from .layout import (
    ASK,
    ASK_QUERY,
    AT_LEAST,
    BRING,
    CLASSES,
    COMMUTING,
    CONSTANT,
    DEPTH,
    EQUAL,
    GATES,
    GCD,
    GIVE_UP,
    ITEM_FIRST,
    ITEM_LEFT,
    ITEM_PAIR,
    ITEM_READS,
    ITEM_RIGHT,
    ITEM_SECOND,
    ITEM_STATE,
    ITEM_UNUSED,
    KINDS,
    KNOWN,
    LARGER,
    LCM,
    MADE,
    MINUS,
    MOST_OPEN,
    OPEN,
    OPENED,
    OVER,
    OWING,
    PLUS,
    POWER,
    RECALL_QUERY,
    RECALLED,
    RELATE_QUERY,
    REMAINDER,
    ROUND_DOWN,
    ROUND_UP,
    SMALLER,
    STATE_ITEM,
    STATE_LAST,
    STATE_PROBLEM,
    STATE_QUERY,
    STATE_READS,
    STATUS,
    STOP,
    TIMES,
)
from .tape import (
    ABSENT,
    ADD,
    DOT,
    GATE,
    NOTHING,
    ONE,
    RELU,
    ROW,
    SCORES,
    Doubles,
    Ints,
    Longs,
    Tape,
    add_linear,
    dot_score,
    linear,
    linear_scores,
    new_node,
    new_nodes,
    new_score,
    row_node,
    run,
)
from .tokens import consult, reread

MOST_STEPS = 28
VECTOR, AS_FIRST, AS_SECOND, AS_UNUSED, OPERATOR, LEFT, RIGHT, BEFORE, UNIT = range(9)
"""The columns of an item. An operand's operator is ABSENT, and the LEFT of a constant is its number."""


class Scope(NamedTuple):
    """What a writer may do."""

    steps: int  # at most MOST_STEPS
    full: bool  # whether it has more than the first four operators
    constants: Doubles


class Chart(NamedTuple):
    """Every item that any program has made, the n operands first. A result names the one before it in its program."""

    n: int
    problem: int  # the node that the problem adds to every state
    memory: int  # the tokens' keys and values
    tokens: int  # how many
    items: Longs  # [capacity, 9]
    values: Doubles  # [capacity]; NaN for one that holds an unknown
    pairs: Longs  # [capacity, capacity]: nodes


class State(NamedTuple):
    """A program so far."""

    live: Longs  # the operands, and then its items
    used: int  # a bit for each of those
    vector: int
    item_scores: int  # the first of a score for each live item, after one that is zero


@inner_kernel
def _enter(tape: Tape, items: Longs, item: int, vector: int, count: int) -> None:
    as_first, as_second = linear(tape, vector, ITEM_FIRST, count), linear(tape, vector, ITEM_SECOND, count)
    as_unused = linear(tape, vector, ITEM_UNUSED, count)
    for k in range(count):
        entry = items[item + k]
        entry[VECTOR], entry[AS_FIRST], entry[AS_SECOND] = vector + k, as_first + k, as_second + k
        entry[AS_UNUSED] = as_unused + k


@kernel
def open_chart(
    tape: Tape, encoding: Encoding, memory: int, tokens: int, values: Doubles, units: Ints, results: int
) -> Chart:
    """Items in different `units` are never added. 0 is a unit that agrees with any."""
    n = len(values)
    size = n + results
    items, known, pairs = np.empty((size, 9), np.int64), np.empty(size), np.empty((size, size), np.int64)
    _enter(tape, items, NOTHING, encoding.operands[0], n)
    for i in range(n):
        known[i], items[i, OPERATOR], items[i, UNIT] = values[i], ABSENT, units[i]
        for j in range(n):
            pairs[i, j] = encoding.pairs[i, j]
    return Chart(n, linear(tape, encoding.problem, STATE_PROBLEM, ONE), memory, tokens, items, known, pairs)


@inner_kernel
def calculate(operator: int, left: float, right: float) -> float:
    """NaN if either is, and infinite where there is no result."""
    if math.isnan(left + right):
        return math.nan
    if operator == PLUS:
        return left + right
    if operator == MINUS:
        return left - right
    if operator == TIMES:
        return left * right
    if operator == LARGER:
        return max(left, right)
    if operator == SMALLER:
        return min(left, right)
    if operator == POWER:
        return left**right if left > 0 and abs(right * math.log(left)) < 34 else math.inf
    if right == 0:
        return math.inf
    if operator == OVER:
        return left / right
    if operator == ROUND_UP:
        return float(np.ceil(left / right - 1e-9))
    quotient = float(np.floor(left / right + 1e-9))
    if operator == ROUND_DOWN:
        return quotient
    if operator == REMAINDER:
        return left - right * quotient
    if min(left, right) < 1 or max(left, right) >= 1e15 or left != np.rint(left) or right != np.rint(right):
        return math.inf
    divisor = math.gcd(int(left), int(right))
    return divisor if operator == GCD else left / divisor * right if operator == LCM else math.inf


@inner_kernel
def result_class(operator: int, left: float, right: float) -> int:
    """A column of KINDS, or -1 for a step that cannot be taken."""
    if operator >= EQUAL:
        return CLASSES + operator if math.isnan(left + right) else -1
    value = calculate(operator, left, right)
    if abs(value) >= 1e15:
        return -1
    if operator > OVER:
        return CLASSES + operator
    if math.isnan(value):
        return 32 + operator
    if value < 1e-9:
        kind = 0 if value < -1e-9 else 1
    elif abs(value - np.rint(value)) < 1e-7:
        kind = 2 if abs(value - 1) < 1e-7 else 3
    else:
        kind = (
            4
            + (abs(100 * value - np.rint(100 * value)) > 1e-5)
            + 2 * (left == np.rint(left) and right == np.rint(right))
        )
    return 8 * operator + kind


@inner_kernel
def is_quantity(operator: int) -> bool:
    """Whether an item that this made can be joined to others."""
    return not EQUAL <= operator <= ASK


@allocating_kernel
def program_items(chart: Chart, last: int) -> Longs:
    """The operands, then the items of the program that ends at `last`, which is ABSENT for an empty one."""
    n, items = chart.n, chart.items
    size, item = n, last
    while item >= 0:
        size, item = size + 1, items[item, BEFORE]
    live, item = np.empty(size, np.int64), last
    for at in range(size - 1, -1, -1):
        live[at] = at if at < n else item
        if at >= n:
            item = items[item, BEFORE]
    return live


@inner_kernel
def uses(items: Longs, item: int, part: int) -> bool:
    return 0 <= items[item, OPERATOR] <= ASK and (items[item, LEFT] == part or items[item, RIGHT] == part)


@inner_kernel
def _count_steps(items: Longs, live: Longs, first: int, last: int) -> int:
    count = 0
    for item in live:
        count += first <= items[item, OPERATOR] <= last
    return count


@inner_kernel
def _status(n: int, size: int, at: int, used: int) -> int:
    return 4 if at >= n and at == size - 1 else 2 * (at >= n) + (used >> at & 1)


@allocating_kernel
def state_after(tape: Tape, chart: Chart, last: int) -> State:
    n, items, live = chart.n, chart.items, program_items(chart, last)
    size, used = len(live), 0
    for at in range(n, size):
        for other in range(at):
            used |= uses(items, live[at], live[other]) << other
    vector = row_node(tape, DEPTH + min(size - n, 10))
    owing = _count_steps(items, live, OPEN, OPEN) - _count_steps(items, live, EQUAL, AT_LEAST)
    run(tape, ROW, vector, NOTHING, OWING + owing)
    run(tape, ADD, vector, chart.problem, NOTHING)
    if size > n:
        add_linear(tape, vector, items[last, VECTOR], STATE_LAST, ONE)
    for at in range(size):
        if not used >> at & 1 and is_quantity(items[live[at], OPERATOR]):
            run(tape, ADD, vector, items[live[at], AS_UNUSED], NOTHING)
    run(tape, RELU, vector, NOTHING, NOTHING)
    if chart.tokens:
        stream, recalled = new_node(tape), new_nodes(tape, 2 * size)
        run(tape, ADD, stream, vector, NOTHING)
        for at in range(size):
            run(tape, ADD, recalled + at, items[live[at], VECTOR], NOTHING)
            run(tape, ROW, recalled + at, NOTHING, RECALLED + _status(n, size, at, used))
            run(tape, ROW, recalled + at, NOTHING, RECALLED + 5 + (min(size - 1 - at, 3) if at >= n else 3))
            run(tape, ADD, recalled + size + at, recalled + at, NOTHING)
        consult(tape, stream, recalled, size, RECALL_QUERY)
        vector = reread(tape, stream, chart.memory, chart.tokens, STATE_READS)
    wanted = linear(tape, vector, STATE_ITEM, ONE)
    new_score(tape)
    item_scores = tape.counts[SCORES] + 0
    for at in range(size):
        score = dot_score(tape, items[live[at], VECTOR], wanted)
        run(tape, DOT, score, items[live[at], VECTOR], row_node(tape, STATUS + _status(n, size, at, used)))
    return State(live, used, vector, item_scores)


@inner_kernel
def _offer_pairs(
    tape: Tape, chart: Chart, state: State, operator: int, kinds: int, actions: Actions, count: int
) -> int:
    """`kinds` is where the scores of the classes begin, or ABSENT if the operator has been paid for."""
    items, values, live, own = chart.items, chart.values, state.live, state.item_scores
    query = linear(tape, state.vector, RELATE_QUERY if operator >= EQUAL else STATE_QUERY + min(operator, 4), ONE)
    for a in range(len(live)):
        for b in range(a + 1 if COMMUTING >> operator & 1 else 0, len(live)):
            left, right = live[a], live[b]
            if a == b or not (is_quantity(items[left, OPERATOR]) and is_quantity(items[right, OPERATOR])):
                continue
            kind = result_class(operator, values[left], values[right])
            clash = operator <= MINUS and 0 != items[left, UNIT] != items[right, UNIT] != 0
            if kind >= 0 and not clash:
                parts = (chart.pairs[left, right], query, own + a, own + b, kinds + kind if kinds >= 0 else own - 1)
                count = offer(actions, count, (operator, left, right), parts)
    return count


@allocating_kernel
def score_pairs(tape: Tape, chart: Chart, state: State, operator: int) -> Actions:
    """The operands of an operator that was chosen without them."""
    actions = room(len(state.live) ** 2)
    return totalled(tape, actions, _offer_pairs(tape, chart, state, operator, ABSENT, actions, NOTHING))


@inner_kernel
def needs_pair(operator: int) -> bool:
    return OVER < operator < ASK


@allocating_kernel
def score_actions(tape: Tape, chart: Chart, state: State, scope: Scope) -> Actions:
    """What may come next."""
    n, items, live, zero = chart.n, chart.items, state.live, state.item_scores - 1
    size = len(live)
    opened, asked = _count_steps(items, live, OPEN, OPEN), _count_steps(items, live, ASK, ASK)
    owing, last = opened - _count_steps(items, live, EQUAL, AT_LEAST), items[live[size - 1], OPERATOR]
    kinds, goes_on = linear_scores(tape, state.vector, KINDS), size - n < scope.steps
    actions, count = room(3 * size * size + size + len(scope.constants) + GIVE_UP), NOTHING
    for operator in range(GIVE_UP + 1):
        if operator == STOP:
            allowed = asked > 0 or (not opened and 0 <= last < EQUAL)
        elif operator == ASK:
            allowed = goes_on and scope.full and not owing
        else:
            allowed = goes_on and not asked and (scope.full or operator <= OVER)
            allowed &= owing > 0 or not EQUAL <= operator <= AT_LEAST
            allowed &= operator != OPEN or opened == size - n < MOST_OPEN
            allowed &= operator != GIVE_UP or size == n
        if not allowed:
            continue
        own = kinds + CLASSES + operator
        if operator <= OVER:
            count = _offer_pairs(tape, chart, state, operator, kinds, actions, count)
        elif operator == BRING:
            known = linear_scores(tape, state.vector, KNOWN)
            for k in range(len(scope.constants)):
                count = offer(actions, count, (operator, k, ABSENT), (ABSENT, ABSENT, own, known + k, zero))
        elif operator == ASK:
            query = linear(tape, state.vector, ASK_QUERY, ONE)
            for item in live[n:]:
                is_new = is_quantity(items[item, OPERATOR]) and items[item, OPERATOR] != BRING
                for question in live[size - asked :]:
                    is_new &= items[question, LEFT] != item
                if is_new:
                    parts = (items[item, VECTOR], query, own, zero, zero)
                    count = offer(actions, count, (operator, item, ABSENT), parts)
        else:
            count = offer(actions, count, (operator, ABSENT, ABSENT), (ABSENT, ABSENT, own, zero, zero))
    return totalled(tape, actions, count)


@allocating_kernel
def take_step(tape: Tape, chart: Chart, state: State, scope: Scope, item: int, move: Longs) -> None:
    """Make `item` the result of one more step of the state's program."""
    items, values, pairs, live = chart.items, chart.values, chart.pairs, state.live
    operator, left, right = move[0], move[1], move[2]
    joins, group = operator < ASK, min(operator, 4)
    vector = row_node(
        tape, MADE + (result_class(operator, values[left], values[right]) if joins else CLASSES + operator)
    )
    values[item], items[item, UNIT] = math.nan, 0
    add_linear(tape, vector, state.vector, ITEM_STATE, ONE)
    if operator <= ASK:
        add_linear(tape, vector, items[left, VECTOR], ITEM_LEFT + group, ONE)
    if joins:
        add_linear(tape, vector, items[right, VECTOR], ITEM_RIGHT + group, ONE)
        add_linear(tape, vector, pairs[left, right], ITEM_PAIR, ONE)
        values[item] = calculate(operator, values[left], values[right])
        if operator <= MINUS and items[left, UNIT] == items[right, UNIT]:
            items[item, UNIT] = items[left, UNIT]
    elif operator == OPEN:
        run(tape, ROW, vector, NOTHING, OPENED + len(live) - chart.n)
    elif operator == BRING:
        run(tape, ROW, vector, NOTHING, CONSTANT + left)
        values[item] = scope.constants[left]
    run(tape, RELU, vector, NOTHING, NOTHING)
    items[item, OPERATOR], items[item, LEFT], items[item, RIGHT] = operator, left, right
    items[item, BEFORE] = live[len(live) - 1] if len(live) > chart.n else ABSENT
    if not is_quantity(operator):
        items[item, VECTOR] = vector
        return
    _enter(tape, items, item, reread(tape, vector, chart.memory, chart.tokens, ITEM_READS), ONE)
    # A result stands to another item much as its parts did: 3 boxes × 6 jars a box goes with whatever went with jars.
    for other in live:
        for side in range(2 * is_quantity(items[other, OPERATOR])):
            first, second = (other, item) if side else (item, other)
            pairs[first, second] = pair = new_node(tape)
            run(tape, ADD, pair, items[first, AS_FIRST], NOTHING)
            run(tape, ADD, pair, items[second, AS_SECOND], NOTHING)
            for which in range(2 * joins):
                part = right if which else left
                if part != other:
                    inherited = pairs[other, part] if side else pairs[part, other]
                    run(tape, GATE, pair, inherited, GATES + 4 * group + 2 * side + which)
            run(tape, RELU, pair, NOTHING, NOTHING)
