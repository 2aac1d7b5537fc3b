"""The writer: the network that reads tokens and writes setups. Its weights, and what they are looked up by."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..jit import layout
from ..jit.mixing import Links
from ..jit.step_names import name_items
from ..jit.step_search import best_programs
from ..jit.steps import Chart, Scope, open_chart
from ..jit.tape import Ints, Tape
from ..sources.operands import Operand, find_operands
from ..text.reading import Reading
from .features import FeatureSet
from .passage import MOST_TOKENS, Passage, passage_of
from .token_network import TokenNetwork, values_of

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
class Writer(TokenNetwork):
    LAYOUT = layout.TOKENS
    SCORING = (
        *range(layout.STATE_QUERY, layout.ASK_QUERY + 1),
        *(layout.STATE_ITEM, layout.KINDS, layout.KNOWN),
        *range(layout.NAME_POINTER, layout.LAYER_MATRICES),
    )

    features: FeatureSet | None  # of operands and their pairs, which stand in for many rows of training
    with_implied: bool
    repertoire: Repertoire
    scope: Scope = field(init=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        steps, full, constants = self.repertoire[:3]
        self.scope = Scope(steps, full, values_of(constants))

    def meanings(self) -> object:
        return self.repertoire

    def open(self, tape: Tape, passage: Passage, results: int) -> Opening:
        """Encode a passage that has been looked up, and make a chart with room for so many results."""
        encoding, tokens, memory, size, links = self.encoded(tape, passage)
        units = passage.units * np.int32(self.repertoire.full)
        return Opening(open_chart(tape, encoding, memory, size, passage.values, units, results), tokens, links)

    def draft(self, reading: Reading) -> "Draft | None":
        """None if the text has no numbers, too many, or too many words."""
        operands = find_operands(reading, self.with_implied)
        if not operands or (self.layers and len(reading.tokens) > MOST_TOKENS):
            return None
        return Draft(self, reading, operands, self.looked_up(passage_of(reading, operands, self.features)))

    def spellings(self, words: Sequence[str]) -> tuple[list[str], Ints]:
        """Every choice for a word of a name, given the text's words; and for each, the first that is spelt like it."""
        plain = self.repertoire.words
        choices = [*plain, *["."] * (layout.NAME_WORDS - len(plain)), *words]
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
        self._tape = writer.scratch_tape()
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
