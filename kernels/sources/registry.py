"""The sources of setups, and the proposers that each is made of."""

import importlib
from collections.abc import Callable, Iterable
from functools import cache

from ..errors import InputError
from ..setup.structure import Setup
from ..text.reading import Reading

SOURCES = {
    "templates": ("templates",),
    "composition": ("relations", "rates", "stories", "sets", "steps", "engine"),
    "formulas": ("formulas",),
}
PROPOSERS = ("relations", "rates", "templates", "formulas", "sets", "stories", "steps", "engine")
"""In the order in which they are asked."""
LEARNED = frozenset({"templates", "steps", "engine"})
"""These ask a network; the rest apply rows of rules."""
STEPS = "steps"
"""The writer's."""
ENGINE = "engine"
WITHOUT_RULES = ("templates", STEPS)
"""These two have a ranker of their own."""
RETIRED: tuple[str, ...] = ()
"""Families of rules that a model file may name, and whose place the engine has taken."""
SETUP = "setup"
"""In place of a proposer, for a setup that the user wrote."""


def proposers_of(sources: Iterable[str]) -> tuple[str, ...]:
    """Each name is a source or a single proposer."""
    wanted: set[str] = set()
    for source in sources:
        if source not in SOURCES and source not in PROPOSERS:
            raise InputError(f"there is no source {source!r}; choose among {', '.join(SOURCES)}")
        wanted.update(SOURCES.get(source, (source,)))
    if not wanted:
        raise InputError(f"name at least one source among {', '.join(SOURCES)}")
    return tuple(name for name in PROPOSERS if name in wanted)


@cache
def rules_of(proposer: str) -> Callable[[Reading], list[Setup]]:
    propose: Callable[[Reading], list[Setup]] = importlib.import_module(f".{proposer}", __package__).propose
    return propose
