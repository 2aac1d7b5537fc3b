"""Hashing features. Words arrive hashed, once each; here they are only combined."""

from typing import Any, NamedTuple

import numpy as np

from . import inner_kernel, kernel
from .tape import Doubles, Ints

# What a part of a feature template reads: a column of the first or second operand, whether two such columns are the
# same, a relation between the two, or a column of each token in a bag.
END, FIRST, SECOND, SAME, RELATION, BAG = range(6)
ORDER, SIZE, DIVIDES, DISTANCE, SENTENCES, ARCS, TWIN_VERB, TWIN_LINK, LINK = range(9)
WHOLE, ASKED, AROUND, CLAUSE, BETWEEN, PATH = range(6)
PROBLEM, OPERAND, PAIR = range(3)
# The first columns of the tokens and of the operands are positions and links; the rest are hashes.
HEAD, SENTENCE, IS_ASKED, ARC, PREPOSITION = range(5)
TOKEN, CLAUSE_FIRST, CLAUSE_STOP, VERB = range(4)
MOST_PARTS = 4
BAG_SIZES = (240, 48, 10, 24, 8, 6)


class Sheet(NamedTuple):
    """A reading as integers."""

    tokens: Ints  # [tokens, columns]
    operands: Ints  # [n + 1, columns]; the last row describes the problem; 0 is a column with nothing to say
    values: Doubles  # [n]


@inner_kernel
def _mix(key: int, value: int) -> int:
    low: Any = np.int64(value) & 0xFFFFFFFF  # uncompiled, a value from an array is an int32 and would overflow
    key = ((key ^ low) * 0x2C1B3C6D + 0x297A2D39) & 0xFFFFFFFF
    return key ^ (key >> 15)


@inner_kernel
def _path(tokens: Ints, a: int, b: int, bag: Ints) -> int:
    """Write the tokens strictly between a and b in the tree, and return how many; -1 if no short path joins them."""
    up = a
    for rise in range(BAG_SIZES[PATH]):
        down = b
        for fall in range(BAG_SIZES[PATH] - rise + 1):
            if up == down:
                size, token = 0, a
                for step in range(rise + fall):
                    token = tokens[b if step == rise else token, HEAD]
                    if token != a and token != b and (step < rise or token != up or not rise):
                        bag[size] = token
                        size += 1
                return size
            down = tokens[down, HEAD]
            if down < 0:
                break
        up = tokens[up, HEAD]
        if up < 0:
            break
    return -1


@inner_kernel
def _relate(sheet: Sheet, relations: Ints, paths: Ints) -> None:
    """relations[i, j] by the columns above; paths[i, j] is a count and then that many tokens."""
    tokens, operands, values = sheet
    n = len(values)
    for i in range(n):
        for j in range(n):
            a, b, x, y = operands[i, TOKEN], operands[j, TOKEN], abs(values[i]), abs(values[j])
            for k in range(LINK + 1):
                relations[i, j, k] = 0
            relations[i, j, SIZE] = 1 if x == y else 2 + (x > y) + 2 * (x > 8 * y or y > 8 * x)
            relations[i, j, DIVIDES] = 1 + (y > 0 and abs(x / y - np.rint(x / y)) < 1e-9)
            paths[i, j, 0] = 0
            if a < 0 or b < 0 or i == j:
                continue
            gap = abs(a - b)
            relations[i, j, ORDER] = 4 + max(-3, min(3, j - i))
            band = 0 + (gap > 1) + (gap > 2) + (gap > 4) + (gap > 7) + (gap > 14)  # NumPy's True + True is True
            relations[i, j, DISTANCE] = 1 + (a < b) + 2 * band
            relations[i, j, SENTENCES] = 3 + max(-2, min(2, tokens[b, SENTENCE] - tokens[a, SENTENCE]))
            size = _path(tokens, a + 0, b + 0, paths[i, j, 1:])
            if size >= 0:
                paths[i, j, 0] = size
                arcs = 1
                for k in range(size):
                    token = paths[i, j, 1 + k]
                    arcs = _mix(arcs + 0, tokens[token, ARC] + 0)
                    relations[i, j, LINK] |= tokens[token, PREPOSITION]
                relations[i, j, ARCS] = arcs >> 1
    # Quadruples: is this pair joined as some other pair is? "3 pens cost $6 and 5 pads cost $20."
    for pair in range(n * n):
        i, j = pair // n, pair % n
        for other in range(n * n if relations[i, j, ARCS] else 0):
            p, q = other // n, other % n
            if relations[p, q, ARCS] == relations[i, j, ARCS] and p != i and p != j and q != i and q != j:
                if operands[i, VERB] == operands[p, VERB]:
                    relations[i, j, TWIN_VERB] = 1 + (p > i)
                if relations[i, j, LINK] and relations[i, j, LINK] == relations[p, q, LINK]:
                    relations[i, j, TWIN_LINK] = 1 + (p > i)


@inner_kernel
def _fill_bag(sheet: Sheet, paths: Ints, kind: int, i: int, j: int, bag: Ints) -> int:
    tokens, operands, _ = sheet
    if kind == PATH:
        for k in range(paths[i, j, 0]):
            bag[k] = paths[i, j, 1 + k]
        return paths[i, j, 0]
    a, b = operands[i, TOKEN], operands[j, TOKEN]
    first, stop = 0, len(tokens)
    if kind > ASKED and (a < 0 or b < 0 or (kind == BETWEEN and abs(a - b) > BAG_SIZES[BETWEEN] + 1)):
        return 0
    if kind == AROUND:
        first, stop = max(0, a - 4), min(stop, a + 6)
    elif kind == CLAUSE:
        first, stop = max(operands[i, CLAUSE_FIRST], a - 12), operands[i, CLAUSE_STOP]
    elif kind == BETWEEN:
        first, stop = min(a, b) + 1, max(a, b)
    size = 0
    for token in range(first, stop):
        wanted = (
            tokens[token, IS_ASKED]
            if kind == ASKED
            else kind != AROUND or tokens[token, SENTENCE] == tokens[a, SENTENCE]
        )
        if wanted and size < BAG_SIZES[kind]:
            bag[size] = token
            size += 1
    return size


@kernel
def hash_features(sheet: Sheet, headers: Ints, parts: Ints, keys: Ints) -> Ints:
    """Write every feature's key, site by site as `encode` wants them, and return the sites' offsets.

    headers[f] is (level, seed, bag or -1) and parts[f] is up to MOST_PARTS of (what, column, other column).
    A feature with a part that is 0 does not fire. Keys are positive.
    """
    tokens, operands, values = sheet
    n = len(values)
    relations, paths = np.empty((n, n, LINK + 1), np.int32), np.empty((n, n, 1 + BAG_SIZES[PATH]), np.int32)
    _relate(sheet, relations, paths)
    offsets, bag = np.empty(2 + n + n * n, np.int32), np.empty(BAG_SIZES[WHOLE], np.int32)
    count = offsets[0] = 0
    for site in range(1 + n + n * n):
        level = PROBLEM if site == 0 else OPERAND if site <= n else PAIR
        i = n if site == 0 else site - 1 if site <= n else (site - 1 - n) // n
        j = (site - 1 - n) % n if level == PAIR else i
        for f in range(len(headers)):
            if headers[f, 0] != level or (level == PAIR and i == j):
                continue
            for member in range(1 if headers[f, 2] < 0 else _fill_bag(sheet, paths, headers[f, 2], i, j, bag)):
                key, value = headers[f, 1] + 0, 1  # adding 0 widens to int64
                for p in range(MOST_PARTS):
                    what, column = parts[f, p, 0], parts[f, p, 1]
                    if what == END or value == 0:
                        break
                    if what == SAME:
                        mine, theirs = operands[i, column], operands[j, parts[f, p, 2]]
                        value = 1 + (mine != 0) + 2 * (theirs != 0) + (mine != 0 and mine == theirs)
                    elif what == RELATION:
                        value = relations[i, j, column]
                    elif what == BAG:
                        value = tokens[bag[member], column]
                    else:
                        value = operands[i if what == FIRST else j, column]
                    key = _mix(key, value + 0)
                if value:
                    keys[count] = key >> 1 | 1
                    count += 1
        offsets[site + 1] = count
    return offsets


@kernel
def look_up(table: Ints, keys: Ints) -> None:
    """Replace each key by its row, or by -1. `table` is (key, row) pairs by open addressing, never full."""
    mask = len(table) - 1
    for k in range(len(keys)):
        at = keys[k] >> 1 & mask
        while table[at, 0] != 0 and table[at, 0] != keys[k]:
            at = at + 1 & mask
        keys[k] = table[at, 1]


@kernel
def fill_table(table: Ints, keys: Ints, first_row: int) -> None:
    """`table` comes in as (0, -1) pairs, a power of two of them. keys[k] gets row first_row + k."""
    mask = len(table) - 1
    for k in range(len(keys)):
        at = keys[k] >> 1 & mask
        while table[at, 0] != 0:
            at = at + 1 & mask
        table[at, 0], table[at, 1] = keys[k], first_row + k
