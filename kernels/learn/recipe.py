"""How each public corpus is used in training, from data/recipe.txt."""

from functools import cache
from typing import NamedTuple

from ..tables import read_table


class Treatment(NamedTuple):
    share: float = 1.0
    templates: bool = True
    ranking: float = 1.0
    fold: int | None = None


@cache
def treatment(corpus: str) -> Treatment:
    for name, share, templates, ranking, fold in read_table("recipe.txt", 5):
        if name == corpus:
            return Treatment(float(share), templates == "yes", float(ranking), None if fold == "-" else int(fold) - 1)
    return Treatment()
