"""Reasons to trust a derivation less, beyond those that the engine knows."""

from ....text.reading import Reading
from ...derivation import Derivation
from .roles import roles_by_topic, strength
from .slots import Slot, Stream

_SURE_VOTE = 1.6


def doubts(
    reading: Reading,
    stream: Stream,
    topic: str,
    cast: list[tuple[Slot, str]],
    signs: dict[str, float],
    derivation: Derivation,
) -> dict[str, float]:
    """The cost of each doubt, by name."""
    roles, met = roles_by_topic()[topic], {}
    for slot, name in cast:
        if name and slot.sort != "period" and (lack := _SURE_VOTE - strength(slot, name, roles[name])) > 0:
            key, weight = ("question not described", 1.2) if slot.question else ("role guessed", 0.5)
            met[key] = met.get(key, 0.0) + weight * lack
    met.update((name.replace("_", " "), cost) for name, cost in signs.items() if name.startswith("doubt"))
    return met
