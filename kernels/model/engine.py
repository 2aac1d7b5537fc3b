"""The engine's weights, which score each move of its search."""

from dataclasses import dataclass, field

from ..jit import goal_layout
from ..jit.goals import Facts, Scene, open_scene
from ..jit.mixing import Links
from ..jit.tape import Doubles, Tape
from .passage import Passage
from .token_network import TokenNetwork, values_of


@dataclass
class Engine(TokenNetwork):
    LAYOUT = goal_layout.TOKENS
    SCORING = tuple(range(goal_layout.OPERAND_QUERY, goal_layout.TOKEN_MATRICES))

    constants: tuple[str, ...]
    _values: Doubles = field(init=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._values = values_of(self.constants)

    def meanings(self) -> object:
        return self.constants

    def open(self, tape: Tape, passage: Passage, facts: Facts, rows: int) -> tuple[Scene, Links]:
        """From a passage and facts that have been looked up, with room for so many rows."""
        encoding, tokens, memory, size, links = self.encoded(tape, passage)
        return open_scene(tape, encoding, (tokens, memory, size), facts, self._values, rows), links
