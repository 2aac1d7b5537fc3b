"""How each public corpus is used in training, from data/recipe.txt."""

from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from ..tables import read_table


class Treatment(NamedTuple):
    share: float = 1.0
    templates: bool = True
    ranking: float = 1.0
    fold: int | None = None
    held: str = "some"
    practice: bool = False


@cache
def treatment(corpus: str) -> Treatment:
    practice = corpus.startswith(("practice-", "written-"))
    for name, share, templates, ranking, fold, held in read_table("recipe.txt", 6):
        if fnmatchcase(corpus, name):
            own_fold = None if fold == "-" else int(fold) - 1
            return Treatment(float(share), templates == "yes", float(ranking), own_fold, held, practice)
    return Treatment(practice=practice)
