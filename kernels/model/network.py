"""The network that scores equation templates and arithmetic steps: its weights, and what they are looked up by."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..jit.encoder import FIXED_ROWS, Encoding, encode
from ..jit.hashing import fill_table, look_up
from ..jit.tape import WIDTH, Doubles, Floats, Ints, Tape
from ..jit.templates import Inventory, Limits
from ..sources.operands import CONSTANTS, Operand, find_operands
from ..text.reading import Reading
from .features import FeatureSet
from .sheet import describe
from .templates import Template, template_equations

# Kernels check no bounds. These hold what the most operands, slots and steps can need; pages never used are free.
MOST_NODES = 1 << 14
MOST_SCORES = 1 << 20
LIMITS = Limits(shortlist=12, width=200, per_template=20, solved=12)

_scratch = threading.local()


class View(NamedTuple):
    """A problem as the network sees it. It holds until the same thread looks at another."""

    operands: list[Operand]
    values: Doubles
    tape: Tape
    encoding: Encoding
    words: Ints  # the keys of the whole problem's features


@dataclass
class Network:
    weights: Floats  # [FIXED_ROWS + len(keys), WIDTH]
    keys: Ints  # of the features and signatures
    features: FeatureSet
    without: frozenset[str]  # feature groups switched off
    inventory: Inventory
    seen: Ints  # for each equation template, as in Template
    frequencies: Floats  # for each key, the share of training rows that have it
    limits: Limits = LIMITS
    _table: Ints = field(init=False, repr=False)
    _templates: dict[int, Template] = field(init=False, repr=False, default_factory=dict)

    def __post_init__(self) -> None:
        self._table = key_table(self.keys)

    def template(self, t: int) -> Template:
        if t not in self._templates:
            inventory = self.inventory
            after = tuple(inventory.after[t, : inventory.slots[t]].tolist())
            self._templates[t] = Template(
                template_equations(inventory, t), int(inventory.unknowns[t]), after, int(self.seen[t])
            )
        return self._templates[t]

    def templates(self) -> list[Template]:
        return [self.template(t) for t in range(len(self.seen))]

    def view(self, reading: Reading) -> View | None:
        """None if the text has no numbers, or too many."""
        operands = find_operands(reading, "implied" not in self.without)
        if not operands:
            return None
        sheet = describe(reading, operands)
        rows, offsets = self.features.keys(sheet)
        words = rows[: offsets[1]].copy()
        look_up(self._table, rows)
        if not hasattr(_scratch, "arrays"):
            _scratch.arrays = new_tape(self.weights, 0)[1:]
        tape = Tape(self.weights, *_scratch.arrays)
        tape.counts[:] = 0
        return View(operands, sheet.values, tape, encode(tape, rows, offsets, len(operands)), words)


def new_tape(weights: Floats, notes: int) -> Tape:
    nodes, scores = np.empty((MOST_NODES, WIDTH), np.float32), np.empty(MOST_SCORES, np.float32)
    return Tape(weights, nodes, scores, np.empty((notes, 4), np.int32), np.zeros(3, np.int32))


def key_table(keys: Ints) -> Ints:
    table = np.zeros((1 << (2 * len(keys) + 1).bit_length(), 2), np.int32)
    table[:, 1] = -1
    fill_table(table, keys, FIXED_ROWS)
    return table


def without_constants(encoding: Encoding, values: Sequence[float] | Doubles) -> tuple[Encoding, Doubles]:
    """The operands that can fill a template's slots."""
    n = len(values) - len(CONSTANTS)
    return Encoding(encoding.problem, encoding.operands[:n], encoding.pairs[:n, :n].copy()), np.asarray(values[:n])
