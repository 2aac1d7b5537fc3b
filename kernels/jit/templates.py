"""Scoring, searching and solving the derivations that equation templates give."""

import math
from typing import NamedTuple

import numpy as np

from . import inlined_kernel, inner_kernel, kernel
from .beam import MOST_SLOTS, Tables, search
from .encoder import Encoding
from .solve import solve_program
from .tape import NOTHING, ROW, SCORES, Doubles, Ints, Tape, dot, dot_score, new_node, new_score, row_node, run

MOST_UNKNOWNS = 4
MOST_ROOTS = 4
SIGNATURES = 4
SOLUTIONS = 8  # the first rows of the weights score the classes of solution
MARGIN = 9.0  # a template or derivation this far below the best has no say in any probability


class Inventory(NamedTuple):
    """T equation templates. Ragged arrays come with their T + 1 offsets."""

    slots: Ints  # [T]
    unknowns: Ints  # [T]
    after: Ints  # [T, MOST_SLOTS], as in Tables
    code: Ints
    code_offsets: Ints
    leaf_slots: Ints  # the slot of each number in the code, or -1 for a constant
    leaf_values: Doubles  # the constants
    leaf_offsets: Ints
    head_rows: Ints  # [T, SIGNATURES]: rows of the weights, or -1
    slot_rows: Ints  # [T, MOST_SLOTS, SIGNATURES]
    pair_rows: Ints  # [T, MOST_SLOTS, MOST_SLOTS, SIGNATURES]


class Limits(NamedTuple):
    shortlist: int  # templates that enter the beam, by the problem's words alone
    width: int
    per_template: int
    solved: int  # finished derivations that are solved and rescored


@inner_kernel
def _head_score(tape: Tape, problem: int, rows: Ints) -> float:
    total = np.float32(0)
    for s in range(SIGNATURES):
        if rows[s] >= 0:
            total += dot(tape.weights[rows[s]], tape.nodes[problem])
    return float(total)


@kernel
def shortlist(tape: Tape, problem: int, inventory: Inventory, n: int, most: int) -> Ints:
    """The templates that suit the problem best and need no more than its n operands, best first."""
    head_rows, slots = inventory.head_rows, inventory.slots
    chosen, totals = np.empty(most + 1, np.int32), np.empty(most + 1)
    size = 0
    for template in range(len(slots)):
        if slots[template] > n:
            continue
        total = _head_score(tape, problem, head_rows[template])
        at = size
        while at > 0 and totals[at - 1] < total:
            chosen[at], totals[at] = chosen[at - 1], totals[at - 1]
            at -= 1
        chosen[at], totals[at] = template, total
        size = min(size + 1, most)
    while size > 2 and totals[size - 1] < totals[0] - MARGIN:
        size -= 1
    return chosen[:size]


@inner_kernel
def _signature(tape: Tape, rows: Ints) -> int:
    node = new_node(tape)
    for s in range(SIGNATURES):
        if rows[s] >= 0:
            run(tape, ROW, node, NOTHING, rows[s] + 0)
    return node


@kernel
def score_parts(tape: Tape, encoding: Encoding, inventory: Inventory, chosen: Ints) -> Tables:
    """Score each slot and each pair of slots once, however many entries of the beam will share it."""
    problem, operands, pairs = encoding
    n, count = len(operands), len(chosen)
    slots, head = np.empty(count, np.int32), np.empty(count, np.int32)
    after, single = np.empty((count, MOST_SLOTS), np.int32), np.empty((count, MOST_SLOTS), np.int32)
    pair = np.empty((count, MOST_SLOTS, MOST_SLOTS), np.int32)
    for k in range(count):
        template = chosen[k]
        slots[k] = inventory.slots[template]
        head[k] = dot_score(tape, problem, _signature(tape, inventory.head_rows[template]))
        for s in range(slots[k]):
            after[k, s] = inventory.after[template, s]
            signature = _signature(tape, inventory.slot_rows[template, s])
            single[k, s] = tape.counts[SCORES]
            for i in range(n):
                dot_score(tape, operands[i], signature)
            for r in range(s):
                signature = _signature(tape, inventory.pair_rows[template, r, s])
                pair[k, r, s] = tape.counts[SCORES]
                for i in range(n):
                    for j in range(n):
                        if i == j:
                            new_score(tape)
                        else:
                            dot_score(tape, pairs[i, j], signature)
    return Tables(slots, after, head, single, pair)


@inner_kernel
def score_solutions(tape: Tape, problem: int) -> int:
    """Returns where the scores of the classes of solution begin."""
    first = tape.counts[SCORES]
    for kind in range(SOLUTIONS):
        dot_score(tape, problem, row_node(tape, kind))
    return first


@inlined_kernel
def solve_aligned(inventory: Inventory, template: int, alignment: Ints, values: Doubles, roots: Doubles) -> int:
    """Solve a template with the operands' values in its slots. `roots` is [MOST_ROOTS, the template's unknowns]."""
    first, stop = inventory.leaf_offsets[template], inventory.leaf_offsets[template + 1]
    leaves = np.empty(stop - first)
    for k in range(first, stop):
        slot = inventory.leaf_slots[k]
        leaves[k - first] = inventory.leaf_values[k] if slot < 0 else values[alignment[slot]]
    code = inventory.code[inventory.code_offsets[template] : inventory.code_offsets[template + 1]]
    count = solve_program(code, leaves, roots.shape[1], roots)
    for u in range(roots.shape[1] if count else 0):
        if not math.isfinite(roots[0, u]):
            return 0
    return count


@inner_kernel
def solution_class(roots: Doubles, count: int) -> int:
    """4 if all unknowns are positive, plus 2 if all are whole or 1 if all end at the hundredths; for the best root."""
    best = 0
    for r in range(count):
        positive = whole = short = True
        for u in range(roots.shape[1]):
            value = roots[r, u]
            positive &= value > 1e-9
            whole &= abs(value - np.rint(value)) < 1e-6
            short &= abs(100 * value - np.rint(100 * value)) < 1e-5
        best = max(best, 4 * positive + (2 if whole else 1 if short else 0))
    return best


def best_derivations(
    tape: Tape, encoding: Encoding, inventory: Inventory, values: Doubles, limits: Limits, use_solution: bool
) -> tuple[Ints, Doubles, Doubles]:
    """The beam's best solvable entries (by template number), their scores, and their roots padded with NaN."""
    chosen = shortlist(tape, encoding.problem, inventory, len(values), limits.shortlist)
    tables = score_parts(tape, encoding, inventory, chosen)
    entries, totals = search(tape.scores, tables, len(values), limits.width, limits.per_template)
    found = np.empty((limits.solved, MOST_ROOTS, MOST_UNKNOWNS))
    size = _keep_solvable(tape, encoding.problem, inventory, values, chosen, entries, totals, found, use_solution)
    return entries[:size], totals[:size], found[:size]


@kernel
def _keep_solvable(
    tape: Tape, problem: int, inventory: Inventory, values: Doubles, chosen: Ints,
    entries: Ints, totals: Doubles, found: Doubles, use_solution: bool,
) -> int:  # fmt: skip
    """Move the first solvable entries to the front, rescored, with their roots in `found`. Returns how many."""
    solutions = score_solutions(tape, problem)
    size, floor = 0, -math.inf
    for e in range(min(len(entries), 2 * len(found))):
        if size == len(found) or totals[e] < floor:
            break
        template = chosen[entries[e, 0]]
        roots = np.empty((MOST_ROOTS, inventory.unknowns[template]))
        count = solve_aligned(inventory, template, entries[e, 1:], values, roots)
        if count:
            kind = solution_class(roots, count)
            if kind >= 5:
                floor = max(floor, totals[e] - MARGIN)
            totals[size] = totals[e] + (tape.scores[solutions + kind] if use_solution else 0.0)
            entries[size, 0] = template
            for s in range(1, 1 + MOST_SLOTS):
                entries[size, s] = entries[e, s]
            for r in range(MOST_ROOTS):
                for u in range(MOST_UNKNOWNS):
                    found[size, r, u] = roots[r, u] if r < count and u < roots.shape[1] else math.nan
            size += 1
    return size
