"""The writer: the network that reads tokens and writes setups. Its weights, and what they are looked up by."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..algebra.expressions import Expression, Letter, Number
from ..jit.encoder import encode
from ..jit.hashing import look_up
from ..jit.layout import FIXED_ROWS, LAYER_MATRICES, MATRICES_A_LAYER, NAME_WORDS
from ..jit.mixing import Links
from ..jit.step_names import name_items
from ..jit.step_search import best_programs
from ..jit.steps import Chart, Scope, open_chart
from ..jit.tape import ABSENT, Floats, Ints, Tape
from ..jit.tokens import encode_tokens, link
from ..sources.operands import Operand, find_operands
from ..text.reading import Reading
from .features import FeatureSet
from .passage import MOST_TOKENS, Passage, passage_of
from .tapes import NO_LINKS, key_table, scratch_tape

BEAM = 3  # 5 is right no more often


class Repertoire(NamedTuple):
    """What a writer can put in a setup."""

    steps: int
    full: bool  # false for one that knows only + - * / and one answer
    constants: tuple[str, ...] = ()
    words: tuple[str, ...] = ()  # that a name may have although the text does not; the first, "", ends it
    units: tuple[str, ...] = ()  # the first, "", is none


class Name(NamedTuple):
    words: tuple[str, ...]  # empty for a step that stays inside its line
    unit: str
    probability: float


class Opening(NamedTuple):
    chart: Chart
    tokens: int  # the first token's node
    links: Links


@dataclass
class Writer:
    weights: Floats  # [FIXED_ROWS + len(keys), width]
    matrices: Floats  # those of the decoder, and then of each layer of the token encoder, if there are any
    keys: Ints
    features: FeatureSet | None  # of operands and their pairs, which stand in for many rows of training
    with_implied: bool
    repertoire: Repertoire
    scope: Scope = field(init=False, repr=False)
    _table: Ints = field(init=False, repr=False)

    def __post_init__(self) -> None:
        steps, full, constants = self.repertoire[:3]
        self.scope = Scope(steps, full, np.array([math.pi if c == "pi" else float(Fraction(c)) for c in constants]))
        self._table = key_table(self.keys, FIXED_ROWS)

    @property
    def layers(self) -> int:
        return int(len(self.matrices) - LAYER_MATRICES) // int(MATRICES_A_LAYER)

    def constant(self, number: int) -> Expression:
        spelt = self.repertoire.constants[number]
        return Letter(spelt) if spelt == "pi" else Number(Fraction(spelt))

    def looked_up(self, passage: Passage) -> Passage:
        tokens, sites = passage.tokens.copy(), passage.sites.copy()
        look_up(self._table, tokens.reshape(-1))
        look_up(self._table, sites)
        return passage._replace(tokens=tokens, sites=sites)

    def open(self, tape: Tape, passage: Passage, results: int) -> Opening:
        """Encode a passage that has been looked up, and make a chart with room for so many results."""
        count, links, tokens, memory, begun = 0, NO_LINKS, ABSENT, ABSENT, ABSENT
        if self.layers:
            count, links = len(passage.tokens), link(passage.grammar)
            tokens, memory, begun = encode_tokens(tape, passage.tokens, links, passage.places)
        encoding = encode(tape, passage.sites, passage.offsets, len(passage.values), begun)
        units = passage.units * np.int32(self.repertoire.full)
        return Opening(open_chart(tape, encoding, memory, count, passage.values, units, results), tokens, links)

    def draft(self, reading: Reading) -> "Draft | None":
        """None if the text has no numbers, too many, or too many words."""
        operands = find_operands(reading, self.with_implied)
        if not operands or (self.layers and len(reading.tokens) > MOST_TOKENS):
            return None
        return Draft(self, reading, operands, self.looked_up(passage_of(reading, operands, self.features)))

    def spellings(self, words: Sequence[str]) -> tuple[list[str], Ints]:
        """Every choice for a word of a name, given the text's words; and for each, the first that is spelt like it."""
        plain = self.repertoire.words
        choices = [*plain, *["."] * (NAME_WORDS - len(plain)), *words]
        first: dict[str, int] = {}
        numbers = [first.setdefault(word, k) if not k or word[:1].isalpha() else -1 for k, word in enumerate(choices)]
        return choices, np.array(numbers, np.int32)


def nameable_words(reading: Reading) -> list[str]:
    """One for each token."""
    return [token.word if token.tag != "NUM" and token.word.isascii() else "" for token in reading.tokens]


class Draft:
    """The programs that the writer finds for one problem. It holds until the same thread drafts another."""

    def __init__(self, writer: Writer, reading: Reading, operands: list[Operand], passage: Passage) -> None:
        self.writer, self.reading, self.operands, self.passage = writer, reading, operands, passage
        self._tape = scratch_tape("writer", writer.weights, writer.matrices)
        self._opening = writer.open(self._tape, passage, BEAM * writer.scope.steps)
        chart = self._opening.chart
        scores, self.giving_up = best_programs(self._tape, chart, writer.scope, BEAM)
        stopped = scores.tolist()
        self.items: list[list[int]] = chart.items[: len(stopped)].tolist()
        self.values: list[float] = chart.values[: len(stopped)].tolist()
        self.finished = sorted(((math.exp(s), last) for last, s in enumerate(stopped) if s > -math.inf), reverse=True)
        """Each program's probability and last item, the likeliest first."""
        self._spellings: tuple[list[str], Ints] | None = None

    def names(self, last: int) -> list[Name]:
        """For each step of a program; empty from a writer that reads no tokens."""
        if not self.writer.layers:
            return []
        choices, spellings = self._spellings = self._spellings or self.writer.spellings(nameable_words(self.reading))
        found = name_items(self._tape, self._opening.chart, self._opening.tokens, last, spellings)
        units = dict(enumerate(self.writer.repertoire.units))
        return [
            Name(tuple(choices[word] for word in words if word), units.get(unit, ""), chance)
            for words, unit, chance in zip(*(array.tolist() for array in found), strict=True)
        ]
