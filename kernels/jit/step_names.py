"""Naming the items of a finished program. Each word is a token that is pointed at, or one of a few plain words."""

import math

import numpy as np

from . import allocating_kernel, inner_kernel, kernel
from .layout import (
    ASK,
    BRING,
    MOST_WORDS,
    NAME_ITEM,
    NAME_LAST,
    NAME_PLACE,
    NAME_POINTER,
    NAME_READS,
    NAME_TOKEN,
    NAME_UNIT,
    NAME_USES,
    NAME_VOCABULARY,
    NAME_WORD,
    NAME_WORDS,
    OPEN,
)
from .steps import OPERATOR, VECTOR, Chart, is_quantity, program_items, uses
from .tape import (
    ABSENT,
    ADD,
    NOTHING,
    ONE,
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
    row_node,
    run,
)
from .tokens import reread

END = 0  # the first plain word. A name that starts with it is none: the step stays inside its line
UNITS = 64


@inner_kernel
def subject_of(tape: Tape, chart: Chart, live: Longs, item: int) -> int:
    """What an item is named from: itself, and the steps that use it."""
    users = new_node(tape)
    for other in live:
        if uses(chart.items, other, item):
            run(tape, ADD, users, chart.items[other, VECTOR], NOTHING)
    subject = linear(tape, chart.items[item, VECTOR], NAME_ITEM, ONE)
    add_linear(tape, subject, users, NAME_USES, ONE)
    return subject


@allocating_kernel
def next_word(tape: Tape, chart: Chart, tokens: int, subject: int, place: int, last: int, said: int) -> tuple[int, int]:
    """`last` is the node that this returned before, and `said` the choice made there.

    Returns a node, and the first of the scores for NAME_WORDS plain words and then for each token.
    """
    vector = row_node(tape, NAME_PLACE + place)
    run(tape, ADD, vector, subject, NOTHING)
    if place:
        add_linear(tape, vector, last, NAME_LAST, ONE)
        if said < NAME_WORDS:
            run(tape, ROW, vector, NOTHING, NAME_WORD + said)
        else:
            add_linear(tape, vector, tokens + said - NAME_WORDS, NAME_TOKEN, ONE)
    vector = reread(tape, vector, chart.memory, chart.tokens, NAME_READS)
    pointer, first = linear(tape, vector, NAME_POINTER, ONE), tape.counts[SCORES] + 0
    for k in range(NAME_WORDS // tape.nodes.shape[1]):
        linear_scores(tape, vector, NAME_VOCABULARY + k)
    for t in range(chart.tokens):
        dot_score(tape, tokens + t, pointer)
    return vector, first


@inner_kernel
def likeliest(tape: Tape, first: int, spellings: Ints, wanted: int) -> int:
    """The best scored choice that is spelt so."""
    best = ABSENT
    for k in range(len(spellings)):
        if spellings[k] == wanted and (best < 0 or tape.scores[first + k] > tape.scores[first + best]):
            best = k
    return best


@allocating_kernel
def _choose(scores: np.ndarray, spellings: Ints, barred: Longs) -> tuple[int, float]:
    """The likeliest spelling that is not barred, and its probability."""
    top, total, mass = -math.inf, 0.0, np.zeros(len(scores))
    for score in scores:
        top = max(top, score)
    for k in range(len(scores)):
        if scores[k] > top - 12:
            share = math.exp(scores[k] - top)
            total += share
            if spellings[k] >= 0:
                mass[spellings[k]] += share
    for word in barred:
        mass[word] = 0
    best = NOTHING
    for k in range(len(mass)):
        if mass[k] > mass[best]:
            best = k
    return best, mass[best] / total


@kernel
def name_items(tape: Tape, chart: Chart, tokens: int, last: int, spellings: Ints) -> tuple[Longs, Longs, Doubles]:
    """For each step of the program: the words of its name, padded with END; its unit; and the name's probability.

    spellings[k] is the first choice that is spelt like choice k, or -1 for one that no name may have.
    """
    live = program_items(chart, last)
    count, choices = len(live) - chart.n, np.empty(UNITS, np.int32)
    names, units, chances = np.zeros((count, MOST_WORDS), np.int64), np.zeros(count, np.int64), np.zeros(count)
    for k in range(UNITS):
        choices[k] = k
    for step in range(count):
        item = live[chart.n + step]
        if not is_quantity(chart.items[item, OPERATOR]) or chart.items[item, OPERATOR] == BRING:
            continue
        subject, vector, said, chances[step] = subject_of(tape, chart, live, item), ABSENT, ABSENT, 1.0
        needs_name = chart.items[item, OPERATOR] == OPEN
        for other in live:
            needs_name |= chart.items[other, OPERATOR] == ASK and uses(chart.items, other, item)
        for place in range(MOST_WORDS):
            vector, first = next_word(tape, chart, tokens, subject, place, vector, said)
            if needs_name and not place:
                tape.scores[first + END] = -np.inf
            word, chance = _choose(tape.scores[first : first + len(spellings)], spellings, names[step, :place])
            chances[step] *= chance
            if word == END:
                break
            names[step, place], said = word, likeliest(tape, first, spellings, word)
            if not place:
                first = linear_scores(tape, vector, NAME_UNIT)
                unit, chance = _choose(tape.scores[first : first + UNITS], choices, names[step, :0])
                units[step] = unit * (chance > 0.8)
    return names, units, chances
