"""Which roles a table's rules allow each figure, and the placements of all the figures from the best down."""

import heapq
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from .figures import Figure
from .lexicon import relevant, rules

if TYPE_CHECKING:
    from .sheet import Sheet

Options = tuple[tuple[float, str], ...]
SKIP = "skip"
_MOST_PLACEMENTS = 60
UNDERSTOOD = -0.6  # a figure that costs no more than this to skip is one that plays no part


class Placement(NamedTuple):
    score: float
    roles: list[tuple[Figure, str]]  # in the order of the text, without the skipped
    skipped: list[tuple[Figure, float]]
    by_role: dict[str, list[Figure]]

    def of(self, *roles: str) -> list[Figure]:
        if len(roles) == 1:
            return self.by_role.get(roles[0], [])
        return [figure for figure, role in self.roles if role in roles]


class Table(NamedTuple):
    """A kind of table that may fit a problem. `write` turns a placement into the sheets that it allows."""

    name: str  # of its file of rules
    figures: Sequence[Figure]
    extra: Sequence[int]  # for each figure, the marks that hold in this table only
    write: "Callable[[Placement], Iterable[Sheet | None]]"
    single: tuple[str, ...] = ()  # roles that at most one figure may take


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


def placements(tables: Sequence[Table], wanted: Callable[[float], bool]) -> Iterator[tuple[Table, Placement]]:
    """The placements of all the tables in one order, for as long as their scores are wanted."""
    menus = [[options(t.name, f.marks | extra) for f, extra in zip(t.figures, t.extra, strict=True)] for t in tables]
    heap = [(-sum([m[0][0] for m in menu]), n, (0,) * len(menu), 0) for n, menu in enumerate(menus) if all(menu)]
    heapq.heapify(heap)
    for _ in range(_MOST_PLACEMENTS):
        if not heap or not wanted(-heap[0][0]):
            return
        cost, n, picks, frozen = heapq.heappop(heap)
        table, menu = tables[n], menus[n]
        chosen = [choices[pick] for choices, pick in zip(menu, picks, strict=True)]
        names = [role for _, role in chosen]
        if not any(names.count(role) > 1 for role in table.single):
            yield table, _placement(-cost, table.figures, chosen)
        for k in range(frozen, len(menu)):  # stepping only from `frozen` on reaches each placement once
            if picks[k] + 1 < len(menu[k]):
                step = chosen[k][0] - menu[k][picks[k] + 1][0]
                heapq.heappush(heap, (cost + step, n, (*picks[:k], picks[k] + 1, *picks[k + 1 :]), k))


def _placement(score: float, figures: Sequence[Figure], chosen: list[tuple[float, str]]) -> Placement:
    placement = Placement(score, [], [], {})
    for figure, (weight, role) in zip(figures, chosen, strict=True):
        if role == SKIP:
            placement.skipped.append((figure, weight))
        else:
            placement.roles.append((figure, role))
            placement.by_role.setdefault(role, []).append(figure)
    return placement
