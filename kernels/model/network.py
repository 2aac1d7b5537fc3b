"""The network that scores equation templates: its weights, and what they are looked up by."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..jit.encoder import Encoding, encode
from ..jit.hashing import look_up
from ..jit.tape import ABSENT, Doubles, Floats, Ints, Tape
from ..jit.templates import SOLUTIONS, Inventory, Limits
from ..sources.operands import CONSTANTS, Operand, find_operands
from ..text.reading import Reading
from .features import FeatureSet
from .sheet import describe
from .tapes import key_table, scratch_tape
from .templates import Template, template_equations

LIMITS = Limits(shortlist=12, width=200, per_template=20, solved=12)


class View(NamedTuple):
    """A problem as the network sees it. It holds until the same thread looks at another."""

    operands: list[Operand]
    values: Doubles
    tape: Tape
    encoding: Encoding
    words: Ints  # the keys of the whole problem's features


@dataclass
class Network:
    weights: Floats  # [SOLUTIONS + len(keys), width]
    matrices: Floats  # the encoder's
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
        self._table = key_table(self.keys, SOLUTIONS)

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
        tape = scratch_tape("templates", self.weights, self.matrices)
        return View(operands, sheet.values, tape, encode(tape, rows, offsets, len(operands), ABSENT), words)


def without_constants(encoding: Encoding, values: Sequence[float] | Doubles) -> tuple[Encoding, Doubles]:
    """The operands that can fill a template's slots."""
    n = len(values) - len(CONSTANTS)
    return Encoding(encoding.problem, encoding.operands[:n], encoding.pairs[:n, :n].copy()), np.asarray(values[:n])
