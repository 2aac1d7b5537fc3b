"""Which roles a table's rules allow each figure, and the placements of all the figures from the best down."""

import heapq
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from .figures import Figure
from .lexicon import relevant, rules

Options = tuple[tuple[float, str], ...]
SKIP = "skip"
MOST_PLACEMENTS = 40
UNDERSTOOD = -0.6  # a figure that costs no more than this to skip is one that plays no part


class Placement(NamedTuple):
    score: float
    roles: list[tuple[Figure, str]]  # in the order of the text, without the skipped
    skipped: list[tuple[Figure, float]]

    def of(self, *roles: str) -> list[Figure]:
        return [figure for figure, role in self.roles if role in roles]


def options(table: str, marks: int) -> Options:
    """The roles with their weights, best first. For each role the first rule that fits decides."""
    return _options(table, marks & relevant(table))


@lru_cache(maxsize=8192)
def _options(table: str, marks: int) -> Options:
    found = []
    for role, role_rules in rules(table).items():
        for needed, forbidden, weight in role_rules:
            if marks & needed == needed and not marks & forbidden:
                if weight is not None:
                    found.append((weight, role))
                break
    return tuple(sorted(found, key=lambda option: -option[0]))


def best_role(table: str, marks: int) -> str:
    found = options(table, marks)
    return found[0][1] if found else ""


def placements(table: str, figures: Sequence[Figure], extra: Sequence[int] = ()) -> Iterator[Placement]:
    """`extra` has, for each figure, the marks that hold in this table only."""
    menus = [options(table, figure.marks | (extra[k] if extra else 0)) for k, figure in enumerate(figures)]
    if not all(menus):
        return
    heap = [(-sum(menu[0][0] for menu in menus), (0,) * len(menus), 0)]
    for _ in range(MOST_PLACEMENTS):
        if not heap:
            return
        cost, picks, frozen = heapq.heappop(heap)
        chosen = [(figure, *menu[pick]) for figure, menu, pick in zip(figures, menus, picks, strict=True)]
        roles = [(figure, role) for figure, _, role in chosen if role != SKIP]
        yield Placement(-cost, roles, [(figure, weight) for figure, weight, role in chosen if role == SKIP])
        for k in range(frozen, len(menus)):  # stepping only from `frozen` on reaches each placement once
            if picks[k] + 1 < len(menus[k]):
                step = menus[k][picks[k]][0] - menus[k][picks[k] + 1][0]
                heapq.heappush(heap, (cost + step, (*picks[:k], picks[k] + 1, *picks[k + 1 :]), k))
