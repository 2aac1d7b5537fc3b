"""Model-written arithmetic stories for training. One small world is told with many different questions."""

from random import Random

from .telling import tell
from .worlds import draw_values, plan, worlds


def generate(count: int, seed: int) -> list[tuple[str, str]]:
    """Pairs of a problem and its equation, such as "x = (12 - 5) * 3". The same seed gives the same pairs."""
    random = Random(seed)
    weights = [world.weight for world in worlds()]
    problems: list[tuple[str, str]] = []
    while len(problems) < count:
        world = random.choices(worlds(), weights)[0]
        values = draw_values(world, random)
        story = plan(world, values, random) if values else None
        if story:
            problems.append((tell(world, story, random), f"x = {story.formula}"))
    return problems
