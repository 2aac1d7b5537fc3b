"""The proofreader: a small network that marks which words of a text matter, and which leave it with no answer."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..jit import marks
from ..jit.mixing import Links
from ..jit.tape import Tape
from ..jit.tokens import encode_tokens, link
from ..sources.operands import find_operands
from ..text.reading import Reading
from .passage import MOST_TOKENS, Passage, passage_of
from .token_network import TokenNetwork

PROOFREADER = "proofreader"
"""In the name of each piece of evidence that comes from it."""
_NO_OPERANDS = np.empty(0, np.int32)


class Marks(NamedTuple):
    """Probabilities."""

    matters: list[float]  # for each token: a number that the answer needs, or a word without which it would differ
    amiss: list[float]  # a word that leaves the problem with no answer: "several", or a thing that is never given
    unanswerable: float


@dataclass
class Proofreader(TokenNetwork):
    LAYOUT = marks.TOKENS
    SCORING = ()

    def meanings(self) -> object:
        return ()

    def scored(self, tape: Tape, passage: Passage) -> tuple[int, Links]:
        """The first score, for a passage that has been looked up."""
        links = link(passage.grammar)
        tokens, _, problem = encode_tokens(tape, passage.tokens, links, _NO_OPERANDS, self.LAYOUT)
        return marks.score_marks(tape, tokens, len(passage.tokens), problem), links

    def marks(self, reading: Reading) -> Marks | None:
        if (passage := whole_passage(reading)) is None:
            return None
        tape, count = self.scratch_tape(), len(reading.tokens)
        first, _ = self.scored(tape, passage._replace(tokens=self.rows_of(passage.tokens)))
        chances = (1 / (1 + np.exp(-tape.scores[first : first + 2 * count + 1].clip(-30, 30)))).tolist()
        return Marks(chances[:count], chances[count:-1], chances[-1])


def whole_passage(reading: Reading) -> Passage | None:
    """With any number of numbers. None for a text that is too long."""
    if len(reading.tokens) > MOST_TOKENS:
        return None
    return passage_of(reading, find_operands(reading, False, len(reading.quantities)), None)
