"""What the writer and the engine have in common: weights, their keys, and the encoder of a passage."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar, NamedTuple

import numpy as np

from ..algebra.expressions import Expression, Letter, Number
from ..jit.encoder import Encoding, encode
from ..jit.hashing import look_up
from ..jit.layout import MATRICES_A_LAYER, TokenLayout
from ..jit.mixing import Links
from ..jit.tape import ABSENT, Doubles, Floats, Ints, Tape
from ..jit.tokens import encode_tokens, link
from .passage import Passage
from .tapes import NO_LINKS, key_table, scratch_tape


class Encoded(NamedTuple):
    encoding: Encoding
    tokens: int  # the first token's node
    memory: int
    size: int  # in tokens
    links: Links


@dataclass
class TokenNetwork:
    LAYOUT: ClassVar[TokenLayout]
    SCORING: ClassVar[tuple[int, ...]]  # the matrices that give scores, which start small and move slowly

    weights: Floats  # [LAYOUT.fixed_rows + len(keys), width]
    matrices: Floats  # those of the search, and then of each layer of the token encoder, if there are any
    keys: Ints
    _table: Ints = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self._table = key_table(self.keys, int(self.LAYOUT.fixed_rows))

    @property
    def layers(self) -> int:
        return int(len(self.matrices) - self.LAYOUT.layer_matrices) // int(MATRICES_A_LAYER)

    def scratch_tape(self) -> Tape:
        return scratch_tape(type(self).__name__, self.weights, self.matrices)

    def meanings(self) -> object:
        """What its fixed rows and columns stand for, where the layout does not say."""
        raise NotImplementedError

    def rows_of(self, keys: Ints) -> Ints:
        """-1 for a feature that it does not know."""
        rows = keys.copy()
        look_up(self._table, rows.reshape(-1))
        return rows

    def looked_up(self, passage: Passage) -> Passage:
        return passage._replace(tokens=self.rows_of(passage.tokens), sites=self.rows_of(passage.sites))

    def encoded(self, tape: Tape, passage: Passage) -> Encoded:
        """Of a passage that has been looked up."""
        size, links, tokens, memory, begun = 0, NO_LINKS, ABSENT, ABSENT, ABSENT
        if self.layers:
            size, links = len(passage.tokens), link(passage.grammar)
            tokens, memory, begun = encode_tokens(tape, passage.tokens, links, passage.places, self.LAYOUT)
        encoding = encode(tape, passage.sites, passage.offsets, len(passage.values), begun)
        return Encoded(encoding, tokens, memory, size, links)


def known_constant(spelt: str) -> Expression:
    return Letter(spelt) if spelt == "pi" else Number(Fraction(spelt))


def values_of(constants: tuple[str, ...]) -> Doubles:
    return np.array([math.pi if spelt == "pi" else float(Fraction(spelt)) for spelt in constants])
