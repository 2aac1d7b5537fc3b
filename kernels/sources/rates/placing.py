"""Which roles a table's rules allow each figure, and the placements of all the figures from the best down."""

import heapq
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import getitem
from typing import TYPE_CHECKING, NamedTuple

from .figures import Figure
from .lexicon import relevant, rules

if TYPE_CHECKING:
    from .sheet import Sheet

Options = tuple[tuple[float, str], ...]
SKIP = "skip"
_MOST_PLACEMENTS = 60
HOPELESS = -3.3  # readings below this are hardly ever right
UNDERSTOOD = -0.6  # a figure that costs no more than this to skip is one that plays no part


class Placement:
    __slots__ = ("score", "roles", "skipped", "by_role")

    def __init__(self, score: float, figures: Sequence[Figure], chosen: list[tuple[float, str]]) -> None:
        self.score = score
        self.roles: list[tuple[Figure, str]] = []  # in the order of the text, without the skipped
        self.skipped: list[tuple[Figure, float]] = []
        self.by_role: dict[str, list[Figure]] = {}
        for figure, (weight, role) in zip(figures, chosen, strict=True):
            if role == SKIP:
                self.skipped.append((figure, weight))
            else:
                self.roles.append((figure, role))
                self.by_role.setdefault(role, []).append(figure)

    def of(self, role: str, *others: str) -> list[Figure]:
        if not others:
            return self.by_role.get(role) or []
        return [figure for figure, own in self.roles if own == role or own in others]


class Table(NamedTuple):
    """A kind of table that may fit a problem. `write` turns a placement into the sheets that it allows."""

    name: str  # of its file of rules
    figures: Sequence[Figure]
    extra: Sequence[int]  # for each figure, the marks that hold in this table only
    write: "Callable[[Placement], Iterable[Sheet | None]]"
    single: tuple[str, ...] = ()  # roles that at most one figure may take
    needed: tuple[str, ...] = ()  # roles that some figure must take; "a/b" is either


def options(table: str, marks: int) -> Options:
    """The roles with their weights, best first. For each role the first rule that fits decides."""
    return _options(table, marks & relevant(table))


@lru_cache(maxsize=8192)
def _options(table: str, marks: int) -> Options:
    found, absent = [], relevant(table) ^ marks
    for role, role_rules in rules(table).items():
        for needed, forbidden, weight in role_rules:
            if not (needed & absent or forbidden & marks):
                if weight is not None:
                    found.append((weight, role))
                break
    return tuple(sorted(found, key=lambda option: -option[0]))


def best_role(table: str, marks: int) -> str:
    found = options(table, marks)
    return found[0][1] if found else ""


class Search:
    """The placements of all the tables in one order, from the best down."""

    def __init__(self) -> None:
        self._tables: list[tuple[Table, list[Options]]] = []
        self._heap: list[tuple[float, int, tuple[int, ...], int]] = []
        self._taken = 0

    def add(self, tables: Sequence[Table]) -> bool:
        """Whether any of them has a role for every figure."""
        known = len(self._tables)
        for table in tables:
            name, seen = table.name, relevant(table.name)
            menu = [
                _options(name, (f.marks | extra) & seen) for f, extra in zip(table.figures, table.extra, strict=True)
            ]
            if all(menu):
                heapq.heappush(self._heap, (-sum([m[0][0] for m in menu]), len(self._tables), (0,) * len(menu), 0))
                self._tables.append((table, menu))
        return len(self._tables) > known

    def take(self, bar: float) -> tuple[Table, Placement] | None:
        """The next placement that scores above the bar and has each role an allowed number of times."""
        heap = self._heap
        while heap and -heap[0][0] > bar and self._taken < _MOST_PLACEMENTS:
            self._taken += 1
            cost, n, picks, frozen = heapq.heappop(heap)
            table, menu = self._tables[n]
            chosen = list(map(getitem, menu, picks))
            for k in range(frozen, len(menu)):  # stepping only from `frozen` on reaches each placement once
                if picks[k] + 1 < len(menu[k]):
                    dearer = cost + chosen[k][0] - menu[k][picks[k] + 1][0]
                    if -dearer > HOPELESS:
                        heapq.heappush(heap, (dearer, n, (*picks[:k], picks[k] + 1, *picks[k + 1 :]), k))
            names = [role for _, role in chosen]
            if _allowed(tuple(sorted(names)), table.single, table.needed):
                return table, Placement(-cost, table.figures, chosen)
        return None


@lru_cache(maxsize=4096)
def _allowed(names: tuple[str, ...], single: tuple[str, ...], needed: tuple[str, ...]) -> bool:
    present = all(any(role in names for role in choice.split("/")) for choice in needed)
    return present and all(names.count(role) < 2 for role in single)
