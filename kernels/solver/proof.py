"""What the proofreader finds in a problem, and whether an answer took notice of the words that matter."""

import contextlib
import math
from collections.abc import Callable
from typing import NamedTuple

from ..errors import InputError
from ..model.proofreader import PROOFREADER, Proofreader
from ..model.ranker import Evidence
from ..setup.structure import Setup
from ..text import read
from ..text.cleaning import blank
from ..text.reading import Reading

LEAST_STRESS = 0.15  # below this, words are not worth solving the problem again without
LEVELS = (0.03, 0.1, 0.3, 0.6, 0.85, 0.95)


class Stress(NamedTuple):
    """The stretch of the text that is marked most strongly."""

    chance: float
    words: str


class Proof(NamedTuple):
    unanswerable: float
    amiss: Stress
    needed: list[float]  # the chance that each quantity is
    twist: Stress
    without_twist: tuple[object, ...] | None  # the answer to the text less those words

    def overlooks(self, answer: tuple[object, ...]) -> bool:
        return answer == self.without_twist

    def of_none(self) -> Evidence:
        """Evidence that no candidate is right."""
        levels = [*_levels("unanswerable", self.unanswerable), *_levels("amiss", self.amiss.chance)]
        evidence = dict.fromkeys([*levels, *_levels("twist", self.twist.chance)], 1.0)
        evidence["odds"] = math.log(max(self.unanswerable, 1e-3) / max(1 - self.unanswerable, 1e-3)) / 3
        return {f"none: {PROOFREADER} {name}": value for name, value in evidence.items()}

    def of_candidate(self, reading: Reading, setup: Setup, answer: tuple[object, ...]) -> Evidence:
        used = {reading.quantities[index].value for index in setup.used()}
        known = used | {reading.quantities[index].value for index in setup.accounted}
        chances = list(zip(self.needed, reading.quantities, strict=True))
        left_out = max((chance for chance, one in chances if one.value not in known), default=0.0)
        needless = max((1 - chance for chance, one in chances if one.value in used), default=0.0)
        names = [*_levels("leaves out", left_out), *_levels("takes needlessly", needless)]
        names += _levels("overlooks", self.twist.chance * self.overlooks(answer))
        return {f"{PROOFREADER}: {name}": 1.0 for name in names}


def _levels(name: str, chance: float) -> list[str]:
    return [f"{name} {k}" for k, level in enumerate(LEVELS) if chance > level]


def proofread(
    reading: Reading, proofreader: Proofreader, answer_to: Callable[[Reading], tuple[object, ...] | None]
) -> Proof | None:
    marks = proofreader.marks(reading)
    if marks is None:
        return None
    of_words = [chance * (token.quantity < 0) for chance, token in zip(marks.matters, reading.tokens, strict=True)]
    (amiss, _), (twist, (start, end)) = _stress(reading, marks.amiss), _stress(reading, of_words)
    without = None
    if twist.chance > LEAST_STRESS:
        with contextlib.suppress(InputError):
            without = answer_to(read(blank(reading.text, start, end)))
    return Proof(marks.unanswerable, amiss, [marks.matters[one.token] for one in reading.quantities], twist, without)


def _stress(reading: Reading, chances: list[float]) -> tuple[Stress, tuple[int, int]]:
    top = max(chances)
    first = stop = chances.index(top)
    while first and chances[first - 1] > top / 3:
        first -= 1
    while stop < len(chances) and chances[stop] > top / 3:
        stop += 1
    stop = max(stop, first + 1)
    return Stress(top, reading.words(first, stop).strip(" ,.;")), reading.span(first, stop)
