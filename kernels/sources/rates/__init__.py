"""Rate × amount = total: the table that a textbook draws, filled in from the text. See docs/rates.md."""

import importlib
from collections.abc import Callable
from functools import cache

from ...setup.structure import Setup
from ...text.reading import NONE, Reading
from .comparisons import attach_comparisons
from .figures import Figure, read_figures
from .lexicon import mask
from .marks import situate, without_row_counts
from .placing import Search, Table
from .requests import Request, question_marks, read_requests
from .scene import Scene
from .sheet import CLEAR, FLOOR, Shortlist

_MOST_QUANTITIES = 14
_MOST_QUESTIONS = 6
_MODULES = {
    "tiers": "overtime first_part",
    "streaks": "streak",
    "arrays": "in_each",
    "crossing": "train",
    "labour": "crew",
    "values": "",
    "motion": "speed speed_word move",
    "work": "teamwork alone_word drain handover",
    "purchases": "",
    "costs": "",
    "proportions": "",
    "sharing": "apiece",
    "resources": "",
    "chains": "",
}
"""Each has a function `tables`, and is imported once a problem has one of these marks. The narrowest come first."""


def propose(reading: Reading) -> list[Setup]:
    if not 1 <= len(reading.quantities) <= _MOST_QUANTITIES or len(reading.questions) > _MOST_QUESTIONS:
        return []
    if _is_foreign(reading):
        return []
    scene = Scene(reading)
    if scene.has("foreign") or (scene.has("consecutive") and not scene.has("record")):
        return []
    figures = without_row_counts(scene, attach_comparisons(scene, read_figures(scene)))
    situate(scene, figures)
    requests = read_requests(scene)
    shortlist = Shortlist(question_marks(scene, requests))
    search = Search()
    present = scene.everywhere | mask("speed") * ("speed" in [figure.measure for figure in figures])
    # Most problems are settled by the first table that fits, before the others are set up.
    for module, cues in _MODULES.items():
        if cues and not present & mask(cues):
            continue
        if (tables := _finder(module)(scene, figures, requests)) and search.add(tables):
            _fill(shortlist, search, CLEAR)
            if shortlist.settled:
                break
    else:
        _fill(shortlist, search, FLOOR)
    setups = shortlist.setups()
    for setup in setups if scene.asides else ():
        setup.accounted |= scene.asides - setup.used()
    return setups


@cache
def _finder(module: str) -> Callable[[Scene, list[Figure], list[Request]], list[Table]]:
    tables: Callable[..., list[Table]] = importlib.import_module(f".{module}", __package__).tables
    return tables


def _is_foreign(reading: Reading) -> bool:
    """A glance that spares puzzles on bare numbers and on ages the full reading."""
    units = {quantity.unit.name for quantity in reading.quantities if quantity.unit}
    if not units <= {"year"}:
        return False
    lemmas = [token.lemma for token in reading.tokens]
    if not units and "number" in lemmas[:-1] and lemmas[lemmas.index("number") + 1] != "of":
        return "vary" not in lemmas and "proportional" not in lemmas
    return (
        bool(units)
        and ("old" in lemmas or "age" in lemmas)
        and all(quantity.per == NONE for quantity in reading.quantities)
    )


def _fill(shortlist: Shortlist, search: Search, floor: float) -> None:
    while found := search.take(max(floor, shortlist.bar)):
        table, placement = found
        for sheet in table.write(placement):
            if sheet:
                shortlist.offer(sheet)
