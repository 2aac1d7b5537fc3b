"""Model-written problems for training: small worlds told with many questions, long chains, and number puzzles."""

from collections.abc import Callable, Mapping
from itertools import repeat
from random import Random

from ...io.labelled import Problem
from .chains import chain
from .puzzles import puzzle
from .telling import tell
from .worlds import draw_values, plan, worlds

CORPUS = "generated"

Teller = Callable[[Random], tuple[str, str] | None]
"""Gives a problem and its label, which is a setup if it asks for something and otherwise one equation."""


def world_story(random: Random) -> tuple[str, str] | None:
    world = random.choices(worlds(), [world.weight for world in worlds()])[0]
    values = draw_values(world, random)
    story = plan(world, values, random) if values else None
    return (tell(world, story, random), f"x = {story.formula}") if story else None


SHARES: Mapping[Teller, float] = {world_story: 0.4, chain: 0.3, puzzle: 0.3}


def generate(count: int, seed: int, shares: Mapping[Teller, float] = SHARES) -> list[Problem]:
    """The same seed gives the same problems. They have no answers but those of their labels."""
    random = Random(seed)
    problems: list[Problem] = []
    for teller in random.choices(list(shares), list(shares.values()), k=count):
        text, label = next(filter(None, map(teller, repeat(random))))
        equations, setup = ([], label) if "?" in label else ([label], None)
        problems.append(Problem(f"{CORPUS}-{len(problems)}", text, [], equations, corpus=CORPUS, setup=setup))
    return problems
