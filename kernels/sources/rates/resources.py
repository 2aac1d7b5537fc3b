"""Two kinds that each use two things, with a total of each: "a desk takes 2 hours and $30, a chair 1 hour and $10"."""

from collections import defaultdict
from functools import partial

from .figures import Figure
from .kinds import Kind, name_of, pointed, tell_apart
from .lexicon import mask
from .placing import Placement, Table
from .requests import Request
from .scene import Scene
from .sheet import Sheet, added, times

_FIGURES = 6


def tables(scene: Scene, figures: list[Figure], requests: list[Request]) -> list[Table]:
    if not _FIGURES <= len(figures) <= _FIGURES + 2 or not any(
        request.marks & mask("many much") for request in requests
    ):
        return []
    return [Table("resource", figures, [0] * len(figures), partial(_write, scene, requests))]


def _columns(scene: Scene, figures: list[Figure]) -> list[list[Figure]]:
    """Two threes, by what they measure or else by the word that follows: "grams of fat", "grams of protein"."""
    for by_word in (False, True):
        columns: dict[str, list[Figure]] = defaultdict(list)
        for figure in figures:
            words = [word for word in scene.stems[figure.stop : figure.stop + 3] if word] if by_word else []
            columns[figure.key + "".join(words[:1])].append(figure)
        if [len(column) for column in columns.values()] == [3, 3]:
            return list(columns.values())
    return []


def _write(scene: Scene, requests: list[Request], placement: Placement) -> list[Sheet | None]:
    figures = placement.of("cell")
    columns = _columns(scene, figures) if len(figures) == _FIGURES else []
    totals = [max(column, key=lambda figure: figure.size) for column in columns]
    rates = [
        [figure for figure in column if figure is not total] for column, total in zip(columns, totals, strict=True)
    ]
    # In two purchases each total stands beside its own amounts; here the totals stand together.
    if not columns or abs(figures.index(totals[0]) - figures.index(totals[1])) != 1:
        return []
    sheet = Sheet("resource", placement)
    kinds = [Kind(figure.mention, figure.token, figure.value) for figure in rates[0]]
    tell_apart(scene, kinds)
    asked = frozenset().union(*(request.mention.words for request in requests))
    amounts = [sheet.unknown(name_of(scene, kind, asked) or f"kind {row + 1}") for row, kind in enumerate(kinds)]
    for column, total in zip(rates, totals, strict=True):
        used = added(times(figure.to(total.unit), amount) for figure, amount in zip(column, amounts, strict=True))
        sheet.equate(used, total.value, scene.span(*total.segment), "rate × amount = total, and the totals add")
    for request in requests:
        for row in [] if request.marks & mask("each") else pointed(scene, kinds, request.mention):
            sheet.ask(amounts[row])
    for amount in [] if sheet.setup.asked else amounts:
        sheet.ask(amount)
    return [sheet]
