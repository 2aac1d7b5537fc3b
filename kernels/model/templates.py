"""Equation templates, and the signatures under which their slots share weights."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..algebra.expressions import Equation, Expression, Number, Operation, Unknown, leaves, with_numbers
from ..algebra.program import compile_equations, equations_of
from ..jit.beam import MOST_SLOTS
from ..jit.tape import Ints
from ..jit.templates import SIGNATURES, Inventory
from .sheet import hashed

System = tuple[Equation, ...]


class Template(NamedTuple):
    equations: System  # Number.quantity is the slot
    unknowns: int
    after: tuple[int, ...]  # for each slot, as in the beam's Tables
    seen: int  # how many labels it came from

    @property
    def slots(self) -> int:
        return len(self.after)


def slot(index: int) -> Number:
    return Number(Fraction(1), index)


def substitute(equations: Sequence[Equation], fill: Callable[[int], Number]) -> System:
    """With each slot filled, and the constants left alone."""

    def replace(number: Number) -> Number:
        return fill(number.quantity) if number.quantity >= 0 else number

    return tuple([Equation(with_numbers(e.left, replace), with_numbers(e.right, replace)) for e in equations])


def compile_inventory(templates: Sequence[Template], row_of: Callable[[int], int]) -> Inventory:
    """`row_of` gives the row of the weights for a signature's key."""
    size = len(templates)
    after = np.zeros((size, MOST_SLOTS), np.int32)
    heads = np.full((size, SIGNATURES), -1, np.int32)
    singles = np.full((size, MOST_SLOTS, SIGNATURES), -1, np.int32)
    pairs = np.full((size, MOST_SLOTS, MOST_SLOTS, SIGNATURES), -1, np.int32)

    def note(rows: Ints, signatures: Sequence[object]) -> None:
        rows[: len(signatures)] = [row_of(hashed(("signature", signature))) for signature in signatures]

    for t, template in enumerate(templates):
        after[t, : template.slots] = template.after
        signer = _Signer(template)
        note(heads[t], signer.head())
        for s in range(template.slots):
            note(singles[t, s], signer.single(s))
            for r in range(s):
                note(pairs[t, r, s], signer.pair(r, s))
    programs = [compile_equations(template.equations) for template in templates]
    numbers = [number for _, _, found in programs for number in found]
    return Inventory(
        np.array([template.slots for template in templates], np.int32),
        np.array([template.unknowns for template in templates], np.int32),
        after,
        np.array([op for code, _, _ in programs for op in code], np.int32),
        np.cumsum([0, *(len(code) for code, _, _ in programs)], dtype=np.int32),
        np.array([number.quantity for number in numbers], np.int32),
        np.array([float(number.value) for number in numbers]),
        np.cumsum([0, *(len(found) for _, _, found in programs)], dtype=np.int32),
        heads,
        singles,
        pairs,
    )


def template_equations(inventory: Inventory, t: int) -> System:
    """Back from the arrays, which are all that a model file holds."""
    first, stop = inventory.leaf_offsets[t : t + 2]
    numbers = [
        slot(s) if s >= 0 else Number(Fraction(value).limit_denominator(10**8))
        for s, value in zip(inventory.leaf_slots[first:stop].tolist(), inventory.leaf_values[first:stop], strict=True)
    ]
    return tuple(
        equations_of(inventory.code[inventory.code_offsets[t] : inventory.code_offsets[t + 1]].tolist(), numbers)
    )


class _Signer:
    """Each part is signed by its place in the whole template, in its own equation, and beside its neighbour."""

    def __init__(self, template: Template) -> None:
        self.trees = [Operation("=", (equation.left, equation.right)) for equation in template.equations]
        code, _, numbers = compile_equations(template.equations)
        self.name = str((code.tolist(), [(n.quantity, str(n.value)) for n in numbers]))
        self.size = (template.unknowns, template.slots)

    def head(self) -> list[object]:
        return [self.name, self.size, *sorted({_shape(tree, {}) for tree in self.trees})[:2]]

    def single(self, s: int) -> list[object]:
        tree = self._home(s)
        return [(self.name, s), _shape(tree, {s: "A"}), self._beside(s), self._beside(s)[:2]]

    def pair(self, r: int, s: int) -> list[object]:
        marks = {r: "A", s: "B"}
        partners = self._partner(r), self._partner(s)
        same = partners[0] == partners[1] and partners[0] is not None
        local = (self._beside(r), self._beside(s), same)
        shared = next((tree for tree in self.trees if _holds(tree, r) and _holds(tree, s)), None)
        if shared is None:
            return [(self.name, r, s), (_shape(self._home(r), marks), _shape(self._home(s), marks), same), local]
        meeting = _ancestors(shared, r, s)[-1]
        join = (meeting.operator, meeting.operator in "-/^" and _holds(meeting.operands[0], r))
        return [(self.name, r, s), _shape(shared, marks), (join, local), join]

    def _home(self, s: int) -> Operation:
        return next(tree for tree in self.trees if _holds(tree, s))

    def _beside(self, s: int) -> tuple[object, ...]:
        """The operator over the slot, what it joins the slot to, and the operator over that."""
        *higher, parent = _ancestors(self._home(s), s, s)
        first = parent.operands[0] == slot(s)
        other = parent.operands[-1 if first else 0]
        kind = other.operator if isinstance(other, Operation) else type(other).__name__
        return (parent.operator, first and parent.operator in "-/^"), kind, higher[-1].operator if higher else ""

    def _partner(self, s: int) -> Expression | None:
        return next((part for part in _ancestors(self._home(s), s, s)[-1].operands if isinstance(part, Unknown)), None)


def _holds(part: Expression, s: int) -> bool:
    return any(isinstance(leaf, Number) and leaf.quantity == s for leaf in leaves(part))


def _ancestors(tree: Operation, r: int, s: int) -> list[Operation]:
    """The operations that hold both slots, from the top down."""
    for part in tree.operands:
        if isinstance(part, Operation) and _holds(part, r) and _holds(part, s):
            return [tree, *_ancestors(part, r, s)]
    return [tree]


def _shape(part: Expression, marks: dict[int, str]) -> str:
    """Written so that neither the names nor the order of terms and factors matter."""
    if isinstance(part, Operation):
        shapes = [_shape(operand, marks) for operand in part.operands]
        return f"({part.operator} {' '.join(sorted(shapes) if part.operator in '+*=' else shapes)})"
    if isinstance(part, Number):
        return marks.get(part.quantity, "n") if part.quantity >= 0 else str(part.value)
    return "u"
