"""The dependency path between two tokens."""

from typing import NamedTuple

from .reading import NONE, Reading


class Path(NamedTuple):
    """arcs[k] joins tokens[k] to tokens[k + 1]; tokens[top] is where the path stops climbing and descends."""

    tokens: list[int]
    arcs: list[str]
    top: int


def _ancestors(reading: Reading, i: int) -> list[int]:
    chain = [i]
    while (i := reading.tokens[i].head) != NONE:
        chain.append(i)
    return chain


def path(reading: Reading, a: int, b: int) -> Path | None:
    """From token a to token b, both included; None if they are in different sentences."""
    tokens = reading.tokens
    if tokens[a].sentence != tokens[b].sentence:
        return None
    up, down = _ancestors(reading, a), _ancestors(reading, b)
    top = NONE
    while up and down and up[-1] == down[-1]:
        top = up.pop()
        down.pop()
    down.reverse()
    return Path([*up, top, *down], [tokens[i].arc for i in up + down], len(up))
