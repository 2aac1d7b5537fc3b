"""What training needs of equation templates: the derivations that reach given answers, and the loss."""

import numpy as np

from . import inner_kernel, kernel
from .beam import MOST_SLOTS, Tables, search
from .encoder import Encoding
from .gradient import marginal_loss
from .tape import NOTHING, SUM, Doubles, Floats, Ints, Tape, new_score, run
from .templates import (
    MOST_ROOTS,
    Inventory,
    Limits,
    score_parts,
    score_solutions,
    shortlist,
    solution_class,
    solve_aligned,
)

COST = 1.0  # added to wrong derivations in training, so that the right one learns to win by a margin
TEMPLATE_ALONE = 0.5  # the share of a second loss, which teaches the shortlist


@inner_kernel
def reaches(roots: Doubles, count: int, answers: Doubles) -> bool:
    """Whether in some root each answer is an unknown of its own, to the precision that answers are printed with."""
    for r in range(count):
        taken = matched = 0
        for answer in answers:
            for u in range(roots.shape[1]):
                slack = 1e-6 if answer == np.rint(answer) else 2e-3 * abs(answer)
                if not taken >> u & 1 and abs(roots[r, u] - answer) <= slack:
                    taken |= 1 << u
                    matched += 1
                    break
        if matched == len(answers):
            return True
    return False


@kernel
def alignments_reaching(inventory: Inventory, template: int, values: Doubles, answers: Doubles, found: Ints) -> int:
    """Try every alignment of one template. Writes those that reach the answers into `found`, and returns how many."""
    slots, n = inventory.slots[template], len(values)
    alignment = np.full(MOST_SLOTS, -1, np.int32)
    roots = np.empty((MOST_ROOTS, inventory.unknowns[template]))
    size = slot = 0
    while slot >= 0 and size < len(found):
        alignment[slot] += 1
        if alignment[slot] == n:
            alignment[slot] = -1
            slot -= 1
            continue
        allowed = True
        for earlier in range(slot):
            ordered = inventory.after[template, slot] >> earlier & 1
            allowed &= alignment[earlier] < alignment[slot] if ordered else alignment[earlier] != alignment[slot]
        if allowed and slot < slots - 1:
            slot += 1
        elif allowed and reaches(roots, solve_aligned(inventory, template, alignment, values, roots), answers):
            found[size, 0] = template
            for s in range(MOST_SLOTS):
                found[size, 1 + s] = alignment[s]
            size += 1
    return size


@inner_kernel
def _derivation_score(tape: Tape, tables: Tables, k: int, alignment: Ints, n: int) -> int:
    score = new_score(tape)
    run(tape, SUM, score, tables.head[k] + 0, NOTHING)
    for s in range(tables.slots[k]):
        run(tape, SUM, score, tables.single[k, s] + alignment[s], NOTHING)
        for r in range(s):
            run(tape, SUM, score, tables.pair[k, r, s] + alignment[r] * n + alignment[s], NOTHING)
    return score


@kernel
def pool_loss(tape: Tape, slopes: Floats, scores: Ints, valid: np.ndarray, cost: float, weight: float) -> float:
    """The marginal loss over the tape's `scores`, its slope added to `slopes`."""
    totals, changes = np.empty(len(scores)), np.empty(len(scores))
    for i in range(len(scores)):
        totals[i] = tape.scores[scores[i]] + (0.0 if valid[i] else cost)
    loss = marginal_loss(totals, valid, changes)
    for i in range(len(scores)):
        slopes[scores[i]] += weight * changes[i]
    return weight * loss


@kernel
def template_loss(
    tape: Tape, slopes: Floats, encoding: Encoding, inventory: Inventory, values: Doubles, valid: Ints,
    limits: Limits, use_solution: bool,
) -> float:  # fmt: skip
    """The loss of the `valid` entries against the beam's. Those that merely reach the same solution are left out."""
    n = len(values)
    listed = shortlist(tape, encoding.problem, inventory, n, limits.shortlist)
    chosen, wanted = np.empty(len(listed) + len(valid), np.int32), np.zeros(len(listed) + len(valid), np.bool_)
    for k in range(len(listed)):
        chosen[k] = listed[k]
    count, places = len(listed), np.empty(len(valid), np.int32)
    for v in range(len(valid)):
        k = 0
        while k < count and chosen[k] != valid[v, 0]:
            k += 1
        chosen[k], wanted[k], places[v], count = valid[v, 0], True, k, max(count, k + 1)
    tables = score_parts(tape, encoding, inventory, chosen[:count])
    entries, _ = search(tape.scores, tables, n, limits.width, limits.per_template)
    solutions = score_solutions(tape, encoding.problem)
    size, candidates = 0, len(valid) + min(len(entries), limits.solved)
    scores, right = np.empty(candidates, np.int32), np.zeros(candidates, np.bool_)
    answers = np.empty(0)
    for c in range(candidates):
        entry = valid[c] if c < len(valid) else entries[c - len(valid)]
        k = places[c] if c < len(valid) else entry[0]
        roots = np.empty((MOST_ROOTS, inventory.unknowns[chosen[k]]))
        solved = solve_aligned(inventory, chosen[k], entry[1:], values, roots)
        if c == 0:
            answers = roots[0]
        if c >= len(valid) and (not solved or reaches(roots, solved, answers)):
            continue
        scores[size], right[size] = _derivation_score(tape, tables, k, entry[1:], n), c < len(valid)
        if use_solution:
            run(tape, SUM, scores[size] + 0, solutions + solution_class(roots, solved), NOTHING)
        size += 1
    loss = pool_loss(tape, slopes, scores[:size], right[:size], COST, 1.0)
    return loss + pool_loss(tape, slopes, tables.head, wanted[:count], 0.0, TEMPLATE_ALONE)
