"""The valid derivations of a row that has answers and no equations."""

import math

import numpy as np

from ..jit.beam import MOST_SLOTS
from ..jit.tape import Ints
from ..jit.template_loss import alignments_reaching
from ..jit.templates import Inventory
from ..sources.operands import CONSTANTS
from .examples import Example

BUDGET = 40_000  # alignments tried for one row, the commonest templates first
MOST_VALID = 40
MOST_TEMPLATES = 8


def derivations_reaching(example: Example, inventory: Inventory, guard: bool) -> tuple[Ints | None, float]:
    """The beam entries that give the example's answers, and how far to trust them.

    With four numbers and a few hundred templates, something nearly always reaches a small whole answer. The guard
    keeps those that leave out the fewest stated numbers, and trusts a row less the more templates still reach it.
    """
    values, answers = example.values[: -len(CONSTANTS)], np.array(example.problem.answers, float)
    room = np.empty((MOST_VALID, 1 + MOST_SLOTS), np.int32)
    found, budget = [], BUDGET
    for template, (slots, unknowns) in enumerate(zip(inventory.slots.tolist(), inventory.unknowns.tolist(), strict=True)):
        cost = math.perm(len(values), slots)
        if unknowns >= len(answers) and 0 < cost <= budget and (not guard or slots >= len(example.stated) - 1):
            budget -= cost
            found += room[: alignments_reaching(inventory, template, values, answers, room)].tolist()
    if guard and found:
        left_out = [len(set(example.stated).difference(entry[1:])) for entry in found]
        found = [entry for entry, count in zip(found, left_out, strict=True) if count == min(*left_out, 1)]
    templates = list(dict.fromkeys(entry[0] for entry in found))
    kept = [entry for entry in found if entry[0] in templates[:MOST_TEMPLATES]][:MOST_VALID]
    if not kept:
        return None, 0.0
    return np.array(kept, np.int32), 1 / math.sqrt(len(templates)) if guard else 1.0
