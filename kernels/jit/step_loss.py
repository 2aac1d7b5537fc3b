"""The loss of a labelled setup: of its steps, and of their names."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import allocating_kernel, inner_kernel, kernel
from .actions import MISFIT, Actions, choose
from .layout import ASK, BRING, MOST_WORDS, NAME_UNIT, OPEN, PLUS, TIMES
from .step_names import END, UNITS, likeliest, next_word, subject_of
from .steps import (
    OPERATOR,
    Chart,
    Scope,
    State,
    is_quantity,
    needs_pair,
    score_actions,
    score_pairs,
    state_after,
    take_step,
)
from .tape import ABSENT, Gradient, Ints, Longs, Tape, linear_scores
from .template_loss import pool_loss

NAMING = 0.25  # the weight of names beside steps
GROUP, PART, SIGN, ITEM = range(4)
WAITING, SPENT = -1, -2


class Program(NamedTuple):
    """A label. A sum or product is one group however many members it has, since they may be joined in any order."""

    groups: Ints  # [G, 2]: operator, and for BRING the constant. The last is STOP, GIVE_UP, or an ASK of anything
    members: Ints  # [M, 3]: group; an operand, or n + a group; and -1 if it is subtracted, divides or comes second


@inner_kernel
def _misfit(chart: Chart, state: State, item: int, member: Longs) -> int:
    """0 if the item is just what the label wants, 1 if it is an operand used before, and MISFIT if it is not.

    A label does not say which of two equal numbers of the text it means. The last two operands are constants.
    """
    wanted, stated = member[ITEM], chart.n - 2
    if wanted >= stated or item >= stated:
        return 0 if item == wanted else MISFIT
    return state.used >> item & 1 if chart.values[item] == chart.values[wanted] else MISFIT


@inner_kernel
def _joining(operator: int, first: int, second: int) -> int:
    """The operator that joins two members of a group, given their signs, or ABSENT if they go the other way round."""
    if first < second:
        return ABSENT
    return operator + (first > second) if operator in (PLUS, TIMES) else operator


@allocating_kernel
def _fit_pairs(chart: Chart, state: State, groups: Ints, members: Longs, actions: Actions, fits: Longs) -> None:
    """Write each action's misfit, and the two members that it joins, where it beats what `fits` has."""
    for i in range(len(members)):
        for j in range(len(members)):
            first, second = members[i], members[j]
            if i == j or first[GROUP] != second[GROUP] or min(first[ITEM], second[ITEM]) < 0:
                continue
            operator = _joining(groups[first[GROUP], 0] + 0, first[SIGN], second[SIGN])
            for a in range(len(fits)):
                move = actions.moves[a]
                if move[0] == operator:
                    misfit = 0
                    if move[1] >= 0:
                        misfit = _misfit(chart, state, move[1], first) + _misfit(chart, state, move[2], second)
                    if misfit < fits[a, 0]:
                        fits[a, 0], fits[a, 1], fits[a, 2] = misfit, i, j


@inner_kernel
def _is_needed(group: int, n: int, members: Longs, groups: Ints) -> bool:
    """Whether a constant has something to be joined to. It is brought in no sooner."""
    for one in members:
        if one[PART] == n + group:
            for other in members:
                is_constant = other[PART] >= n and other[PART] != one[PART] and groups[other[PART] - n, 0] == BRING
                if other[GROUP] == one[GROUP] and (other[ITEM] >= 0 or (is_constant and other[ITEM] == WAITING)):
                    return True
    return False


@allocating_kernel
def _fit(chart: Chart, state: State, groups: Ints, members: Longs, made: Longs, actions: Actions) -> Longs:
    """Rows of misfit and then two members, or a group and ABSENT. Groups that join nothing are taken in order."""
    fits, due = np.full((len(actions.totals), 3), MISFIT), 0
    while made[due] >= 0:
        due += 1
    if groups[due, 0] != OPEN:
        _fit_pairs(chart, state, groups, members, actions, fits)
    for group in range(due, len(groups)):
        operator, left = groups[group, 0] + 0, groups[group, 1] + 0
        for member in members:
            if operator == ASK and member[GROUP] == group:
                left = member[ITEM]
        is_due = group == due
        if operator == BRING:
            is_due = groups[due, 0] != OPEN and made[group] < 0 and _is_needed(group, chart.n, members, groups)
        for a in range(len(fits) if operator >= ASK and is_due else 0):
            if actions.moves[a, 0] == operator and (left < 0 or actions.moves[a, 1] == left):
                fits[a, 0], fits[a, 1], fits[a, 2] = 0, group, ABSENT
    return fits


@inner_kernel
def _finish(n: int, members: Longs, made: Longs, group: int, item: int) -> None:
    made[group] = item
    for member in members:
        if member[GROUP] == group:
            member[ITEM] = SPENT
        if member[PART] == n + group:
            member[ITEM] = item


@kernel
def step_loss(tape: Tape, gradient: Gradient, chart: Chart, scope: Scope, program: Program) -> tuple[float, Longs]:
    """Every step that fits the label is valid, and the best scored is taken. The chart needs room for scope.steps.

    Returns the loss and each group's item, which is ABSENT from where the label could not be followed.
    """
    n, groups, loss = chart.n, program.groups, 0.0
    members, made = np.empty((len(program.members), 4), np.int64), np.full(len(groups), ABSENT)
    for m in range(len(members)):
        group, part, sign = program.members[m]
        members[m, GROUP], members[m, PART], members[m, SIGN] = group, part, sign
        members[m, ITEM] = part if part < n else WAITING
    for item in range(n, n + scope.steps + 1):
        state = state_after(tape, chart, item - 1 if item > n else ABSENT)
        actions = score_actions(tape, chart, state, scope)
        fits = _fit(chart, state, groups, members, made, actions)
        best, cost = choose(tape, gradient, actions, fits)
        if best >= 0 and needs_pair(actions.moves[best, 0]):
            loss += cost
            actions = score_pairs(tape, chart, state, actions.moves[best, 0])
            fits = _fit(chart, state, groups, members, made, actions)
            best, cost = choose(tape, gradient, actions, fits)
        loss += cost
        if best < 0 or (fits[best, 2] < 0 and fits[best, 1] == len(groups) - 1):
            break
        take_step(tape, chart, state, scope, item, actions.moves[best])
        group, left = fits[best, 1], 0
        if fits[best, 2] >= 0:
            members[group, ITEM], members[fits[best, 2], ITEM] = item, SPENT
            group = members[group, GROUP]
            for member in members:
                left += member[GROUP] == group and member[ITEM] != SPENT
        if left <= 1:
            _finish(n, members, made, group, item)
    return loss, made


@kernel
def name_loss(
    tape: Tape, gradient: Gradient, chart: Chart, tokens: int, made: Longs, names: Ints, spellings: Ints
) -> float:
    """names[g] is group g's unit and then its words, padded with END. A unit or a word of -1 is not known.

    A step that finishes no group has no name. `spellings` is as in `name_items`.
    """
    last, loss = made.max(), 0.0
    live, nameless = np.arange(last + 1), np.zeros(1 + MOST_WORDS, np.int32)
    for item in range(chart.n, last + 1):
        name, operator = nameless, chart.items[item, OPERATOR]
        for group in range(len(made)):
            if made[group] == item:
                name = names[group]
        if not is_quantity(operator) or operator == BRING or name[1] < 0:
            continue
        subject, vector, said = subject_of(tape, chart, live, item), ABSENT, ABSENT
        for place in range(MOST_WORDS):
            word = name[1 + place] + 0
            if word < 0:
                break
            vector, first = next_word(tape, chart, tokens, subject, place, vector, said)
            loss += _word_loss(tape, gradient, first, spellings == word)
            if word == END:
                break
            said = likeliest(tape, first, spellings, word)
            if not place and name[0] >= 0:
                loss += _word_loss(tape, gradient, linear_scores(tape, vector, NAME_UNIT), np.arange(UNITS) == name[0])
    return loss


@allocating_kernel
def _word_loss(tape: Tape, gradient: Gradient, first: int, valid: NDArray[np.bool_]) -> float:
    return pool_loss(tape, gradient.scores, np.arange(first, first + len(valid)).astype(np.int32), valid, 0.0, NAMING)
