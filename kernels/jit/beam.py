"""The joint beam search over equation templates and their alignments."""

import math
from typing import NamedTuple

import numpy as np

from . import kernel
from .tape import Doubles, Floats, Ints

MOST_SLOTS = 9


class Tables(NamedTuple):
    """Where the score of each part of a derivation is, for K equation templates and n operands."""

    slots: Ints  # [K]: how many number slots each has
    after: Ints  # [K, MOST_SLOTS]: a mask of the earlier slots whose operands must come before this slot's
    head: Ints  # [K]: the template's own score
    single: Ints  # [K, MOST_SLOTS]: slot s holding operand i is at single[k, s] + i
    pair: Ints  # [K, MOST_SLOTS, MOST_SLOTS]: slots r < s holding operands i, j are at pair[k, r, s] + i * n + j


@kernel
def search(scores: Floats, tables: Tables, n: int, width: int, per_template: int) -> tuple[Ints, Doubles]:
    """Fill one slot a step, keeping `width` entries, at most `per_template` of each template.

    Returns the entries, best first, and their scores. An entry is its template followed by each slot's operand.
    """
    slots, after, head, single, pair = tables
    count = len(slots)
    entries, totals = np.empty((max(width, count), 1 + MOST_SLOTS), np.int32), np.empty(max(width, count))
    kept, kept_totals = np.empty((count, per_template, 1 + MOST_SLOTS), np.int32), np.empty((count, per_template))
    filled, taken = np.empty(count, np.int32), np.empty(count, np.int32)
    longest, size = 0, count
    for k in range(count):
        entries[k, 0], totals[k], longest = k, scores[head[k]], max(longest, slots[k])
        for s in range(MOST_SLOTS):
            entries[k, 1 + s] = -1
    for slot in range(longest):
        for k in range(count):
            filled[k] = taken[k] = 0
        for e in range(size):
            k = entries[e, 0]
            finished = slot >= slots[k]
            for operand in range(-1 if finished else 0, 0 if finished else n):
                total = totals[e]
                if not finished:
                    total += scores[single[k, slot] + operand]
                    for earlier in range(slot):
                        other = entries[e, 1 + earlier]
                        if other == operand or (other > operand and after[k, slot] >> earlier & 1):
                            total = -math.inf
                            break
                        total += scores[pair[k, earlier, slot] + other * n + operand]
                at = filled[k]
                if total == -math.inf or (at == per_template and total <= kept_totals[k, at - 1]):
                    continue
                at = min(at, per_template - 1)
                filled[k] = at + 1
                while at > 0 and kept_totals[k, at - 1] < total:
                    kept_totals[k, at] = kept_totals[k, at - 1]
                    for s in range(1 + MOST_SLOTS):
                        kept[k, at, s] = kept[k, at - 1, s]
                    at -= 1
                kept_totals[k, at] = total
                for s in range(1 + MOST_SLOTS):
                    kept[k, at, s] = entries[e, s]
                kept[k, at, 1 + slot] = operand
        size = 0
        while size < width:
            best = -1
            for k in range(count):
                if taken[k] < filled[k] and (best < 0 or kept_totals[k, taken[k]] > kept_totals[best, taken[best]]):
                    best = k
            if best < 0:
                break
            totals[size] = kept_totals[best, taken[best]]
            for s in range(1 + MOST_SLOTS):
                entries[size, s] = kept[best, taken[best], s]
            taken[best] += 1
            size += 1
    return entries[:size], totals[:size]
