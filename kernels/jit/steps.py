"""Arithmetic built one operation at a time, after Jie, Li and Lu, "Learning to Reason Deductively" (ACL 2022).

An item is an operand or the result of a step. Each step joins two items, used before or not, or else stops.
"""

import math
from typing import NamedTuple

import numpy as np

from . import allocating_kernel, inner_kernel, kernel
from .encoder import (
    DEPTH,
    GATES,
    ITEM_FIRST,
    ITEM_LEFT,
    ITEM_PAIR,
    ITEM_RIGHT,
    ITEM_SECOND,
    ITEM_UNUSED,
    MADE,
    RESULT,
    STATE_ITEM,
    STATE_LAST,
    STATE_PROBLEM,
    STATE_QUERY,
    STATUS,
    STOP,
    Encoding,
)  # fmt: skip
from .tape import (
    ADD,
    DOT,
    GATE,
    LINEAR,
    NOTHING,
    RELU,
    SCORES,
    SUM,
    WIDTH,
    Doubles,
    Ints,
    Longs,
    Tape,
    dot_score,
    linear_node,
    new_node,
    row_node,
    run,
)

PLUS, MINUS, TIMES, OVER = range(4)
MOST_STEPS = 9
MARGIN = 5.0  # a program this far below the best finished one is given up
VECTOR, AS_FIRST, AS_SECOND, AS_UNUSED, OPERATOR, LEFT, RIGHT, BEFORE = range(8)


class Chart(NamedTuple):
    """Every item that any program has made, the n operands first. A result names the one before it in its program."""

    n: int
    problem: int  # the node that the problem adds to every state
    items: Longs  # [capacity, 8], by the columns above
    values: Doubles  # [capacity]
    pairs: Longs  # [capacity, capacity]: nodes


@inner_kernel
def _enter(tape: Tape, items: Longs, item: int, vector: int) -> None:
    items[item, VECTOR] = vector
    items[item, AS_FIRST] = linear_node(tape, vector, ITEM_FIRST)
    items[item, AS_SECOND] = linear_node(tape, vector, ITEM_SECOND)
    items[item, AS_UNUSED] = linear_node(tape, vector, ITEM_UNUSED)


@allocating_kernel
def open_chart(tape: Tape, encoding: Encoding, values: Doubles, results: int) -> Chart:
    n = len(values)
    size = n + results
    problem = linear_node(tape, encoding.problem, STATE_PROBLEM)
    chart = Chart(n, problem, np.empty((size, 8), np.int64), np.empty(size), np.empty((size, size), np.int64))
    for i in range(n):
        _enter(tape, chart.items, i, encoding.operands[i])
        chart.values[i] = values[i]
        for j in range(n):
            chart.pairs[i, j] = encoding.pairs[i, j]
    return chart


@inner_kernel
def _calculate(operator: int, left: float, right: float) -> float:
    if operator == PLUS:
        return left + right
    if operator == MINUS:
        return left - right
    if operator == TIMES:
        return left * right
    return left / right if right != 0 else math.nan


@inner_kernel
def _result_class(operator: int, left: float, right: float) -> int:
    value = _calculate(operator, left, right)
    if not abs(value) < 1e15:
        return -1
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


@allocating_kernel
def program_items(chart: Chart, last: int) -> tuple[Longs, int]:
    """The operands, then the results of the program that ends at item `last` (-1 for none); and a mask of the used."""
    n, items = chart.n, chart.items
    size, item = n, last
    while item >= 0:
        size, item = size + 1, items[item, BEFORE]
    live, item = np.empty(size, np.int64), last
    for at in range(size - 1, -1, -1):
        live[at] = at if at < n else item
        if at >= n:
            item = items[item, BEFORE]
    used = 0
    for at in range(n, size):
        for other in range(at):
            if live[other] == items[live[at], LEFT] or live[other] == items[live[at], RIGHT]:
                used |= 1 << other
    return live, used


@allocating_kernel
def score_actions(tape: Tape, chart: Chart, live: Longs, used: int) -> Ints:
    """What may come next: rows of (score, operator, left item, right item). Stopping has the operator -1."""
    n, problem, items, values, pairs = chart
    size = len(live)
    state = row_node(tape, DEPTH + size - n)
    run(tape, ADD, state, problem, NOTHING)
    if size > n:
        run(tape, LINEAR, state, items[live[size - 1], VECTOR], STATE_LAST)
    for at in range(size):
        if not used >> at & 1:
            run(tape, ADD, state, items[live[at], AS_UNUSED], NOTHING)
    run(tape, RELU, state, NOTHING, NOTHING)
    wanted = linear_node(tape, state, STATE_ITEM)
    item_scores = tape.counts[SCORES]
    for at in range(size):
        status = 4 if at >= n and at == size - 1 else 2 * (at >= n) + (used >> at & 1)
        score = dot_score(tape, items[live[at], VECTOR], wanted)
        run(tape, DOT, score, items[live[at], VECTOR], row_node(tape, STATUS + status))
    result_scores = tape.counts[SCORES]
    for kind in range(32):
        dot_score(tape, state, row_node(tape, RESULT + kind))
    actions = np.empty((3 * size * size + 1, 4), np.int32)
    count = 0
    if size > n:
        actions[0, 0], actions[0, 1] = dot_score(tape, state, row_node(tape, STOP)), -1
        count = 1
    for operator in range(4 if size - n < MOST_STEPS else 0):
        query = linear_node(tape, state, STATE_QUERY + operator * WIDTH)
        for a in range(size):
            for b in range(0 if operator % 2 else a + 1, size):
                kind = _result_class(operator, values[live[a]], values[live[b]])
                if a != b and kind >= 0:
                    score = dot_score(tape, pairs[live[a], live[b]], query)
                    run(tape, SUM, score, item_scores + a, NOTHING)
                    run(tape, SUM, score, item_scores + b, NOTHING)
                    run(tape, SUM, score, result_scores + kind, NOTHING)
                    actions[count, 0], actions[count, 1], actions[count, 2], actions[count, 3] = (
                        score,
                        operator,
                        live[a],
                        live[b],
                    )
                    count += 1
    return actions[:count]


@inner_kernel
def take_step(tape: Tape, chart: Chart, live: Longs, item: int, operator: int, left: int, right: int) -> None:
    """Make `item` the result of one more step of the program whose items are `live`."""
    n, _, items, values, pairs = chart
    vector = row_node(tape, MADE + _result_class(operator, values[left], values[right]))
    run(tape, LINEAR, vector, items[left, VECTOR], ITEM_LEFT + operator * WIDTH)
    run(tape, LINEAR, vector, items[right, VECTOR], ITEM_RIGHT + operator * WIDTH)
    run(tape, LINEAR, vector, pairs[left, right], ITEM_PAIR)
    run(tape, RELU, vector, NOTHING, NOTHING)
    _enter(tape, items, item, vector)
    items[item, OPERATOR], items[item, LEFT], items[item, RIGHT] = operator, left, right
    items[item, BEFORE] = live[len(live) - 1] if len(live) > n else -1
    values[item] = _calculate(operator, values[left], values[right])
    # A result stands to another item much as its parts did: 3 boxes × 6 jars a box goes with whatever went with jars.
    for at in range(len(live)):
        other = live[at]
        for side in range(2):
            first, second = (other, item) if side else (item, other)
            pairs[first, second] = pair = new_node(tape)
            run(tape, ADD, pair, items[first, AS_FIRST], NOTHING)
            run(tape, ADD, pair, items[second, AS_SECOND], NOTHING)
            for which in range(2):
                part = right if which else left
                if part != other:
                    inherited = pairs[other, part] if side else pairs[part, other]
                    run(tape, GATE, pair, inherited, GATES + 4 * operator + 2 * side + which)
            run(tape, RELU, pair, NOTHING, NOTHING)


@kernel
def best_programs(tape: Tape, encoding: Encoding, values: Doubles, width: int) -> tuple[Longs, Doubles, Doubles]:
    """Beam search. Returns the chart's items and values, and the log probability of stopping at each item."""
    chart = open_chart(tape, encoding, values, width * MOST_STEPS)
    reached, stopped = np.empty(len(chart.values)), np.empty(len(chart.values))
    moves, totals = np.empty((width + 1, 4), np.int64), np.empty(width + 1)
    first, stop, size, floor = -1, 0, chart.n, -math.inf
    while first < stop:
        count = 0
        for last in range(first, stop):
            live, used = program_items(chart, last)
            actions = score_actions(tape, chart, live, used)
            top, mass = -math.inf, 1e-30
            for a in range(len(actions)):
                top = max(top, tape.scores[actions[a, 0]])
            for a in range(len(actions)):
                if tape.scores[actions[a, 0]] > top - 12:
                    mass += math.exp(tape.scores[actions[a, 0]] - top)
            base = (reached[last] if last >= 0 else 0.0) - top - math.log(mass)
            for a in range(len(actions)):
                total = base + tape.scores[actions[a, 0]]
                if actions[a, 1] < 0:
                    stopped[last], floor = total, max(floor, total - MARGIN)
                elif total > base + top - MARGIN:
                    at = count
                    while at > 0 and totals[at - 1] < total:
                        totals[at] = totals[at - 1]
                        for k in range(4):
                            moves[at, k] = moves[at - 1, k]
                        at -= 1
                    totals[at], moves[at, 0] = total, last
                    for k in range(1, 4):
                        moves[at, k] = actions[a, k]
                    count = min(count + 1, width)
        first = size
        for m in range(count):
            if totals[m] > floor:
                take_step(
                    tape, chart, program_items(chart, moves[m, 0])[0], size, moves[m, 1], moves[m, 2], moves[m, 3]
                )
                reached[size] = totals[m]
                size += 1
        stop = size
    return chart.items[:size], chart.values[:size], stopped[:size]
