"""From a Reading to the plans that the engine finds for it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ..jit.goal_search import ROWS_A_PLAN, best_plans
from ..jit.goals import BEFORE, MOST_OPERANDS, MOVE, MOVE_SIDE
from ..model.engine import Engine
from ..model.passage import MOST_TOKENS, Passage, passage_of
from ..sources.operands import CONSTANTS, MOST_IMPLIED, Operand, find_operands
from ..text.reading import Reading
from .facts import Case, case_of

BEAM = 4
MOST_NUMBERS = MOST_OPERANDS - MOST_IMPLIED - len(CONSTANTS)


class Move(NamedTuple):
    operator: int
    argument: int
    side: int


class Search:
    def __init__(self, engine: Engine, operands: list[Operand], passage: Passage, case: Case) -> None:
        """The passage and the case's facts have been looked up."""
        self.engine, self.operands, self.passage, self.case = engine, operands, passage, case
        tape = engine.scratch_tape()
        self._scene = engine.open(tape, passage, case.facts, BEAM * ROWS_A_PLAN)[0]
        scores, self.giving_up = best_plans(tape, self._scene, BEAM)
        stopped = enumerate(scores.tolist())
        self.finished = sorted(((math.exp(score), last) for last, score in stopped if score > -math.inf), reverse=True)
        """Each plan's probability and last row, the likeliest first."""

    def plan(self, last: int) -> list[Move]:
        """With a STOP after every goal but the question."""
        return list(self._backwards(last))[::-1]

    def _backwards(self, at: int) -> Iterator[Move]:
        rows = self._scene.rows
        while at > 0:
            yield Move(*rows[at, MOVE : MOVE_SIDE + 1].tolist())
            at = rows[at, BEFORE]


def search(reading: Reading, engine: Engine) -> Search | None:
    """None if the text has no numbers, or is past what the kernels have room for."""
    operands = find_operands(reading, most=MOST_NUMBERS)
    if not operands or len(reading.tokens) > MOST_TOKENS:
        return None
    case = case_of(reading, operands)
    case = case._replace(facts=case.facts._replace(keys=engine.rows_of(case.facts.keys)))
    return Search(engine, operands, engine.looked_up(passage_of(reading, operands, None)), case)
