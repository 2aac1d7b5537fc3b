"""The valid derivations of a row that has answers and no equations."""

import math
from collections.abc import Iterator

import numpy as np

from ..algebra.expressions import Equation, Expression, Unknown, apply
from ..jit.beam import MOST_SLOTS
from ..jit.tape import Ints
from ..jit.template_loss import alignments_reaching
from ..jit.templates import Inventory
from ..model.templates import slot
from ..sources.operands import CONSTANTS
from .examples import Example
from .induction import Form

BUDGET = 40_000  # alignments tried for one row, the commonest templates first
MOST_VALID = 40
MOST_TEMPLATES = 8


def arithmetic_forms() -> list[Form]:
    """Every sum of two to four numbers with + - * /, for when no label supplies the templates."""

    def trees(first: int, stop: int) -> Iterator[Expression]:
        if stop == first + 1:
            yield slot(first)
        for cut in range(first + 1, stop):
            for left in trees(first, cut):
                yield from (apply(operator, left, right) for right in trees(cut, stop) for operator in "+-*/")

    return [Form((Equation(Unknown(0), tree),), 1, size) for size in (2, 3, 4) for tree in trees(0, size)]


def derivations_reaching(
    example: Example, inventory: Inventory, guard: bool, budget: int = BUDGET, most: int = MOST_TEMPLATES
) -> Ints | None:
    """The beam entries that give the example's answers."""
    values, answers = example.values[: -len(CONSTANTS)], np.array(example.problem.answers, float)
    room = np.empty((MOST_VALID, 1 + MOST_SLOTS), np.int32)
    found = []
    for template, (slots, unknowns) in enumerate(
        zip(inventory.slots.tolist(), inventory.unknowns.tolist(), strict=True)
    ):
        cost = math.perm(len(values), slots)
        if unknowns >= len(answers) and 0 < cost <= budget:
            budget -= cost
            found += room[: alignments_reaching(inventory, template, values, answers, room)].tolist()
    if guard and found:
        found = _without_luck(found, example)
    templates = list(dict.fromkeys(entry[0] for entry in found))
    kept = [entry for entry in found if entry[0] in templates[:most]][: 5 * most]
    return np.array(kept, np.int32) if kept else None


def _without_luck(found: list[list[int]], example: Example) -> list[list[int]]:
    """With four numbers and a few hundred templates, something nearly always reaches a small whole answer.

    Keep the entries that leave out the fewest stated values, at most one. The commonest template may always leave out
    one: where a problem has a number that plays no part, it is the derivation that uses them all that is lucky.
    """
    values = example.values.tolist()
    stated = {values[operand] for operand in example.stated}
    left_out = [len(stated.difference(values[operand] for operand in entry[1:] if operand >= 0)) for entry in found]
    allowed = min(*left_out, 1)
    pairs = zip(found, left_out, strict=True)
    return [entry for entry, count in pairs if count <= (1 if entry[0] == found[0][0] else allowed)]
