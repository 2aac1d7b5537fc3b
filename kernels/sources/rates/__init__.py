"""Rate × amount = total: the table that a textbook draws, filled in from the text. See docs/rates.md."""

from ...text.reading import NONE, Reading
from ..derivation import Derivation
from .chains import chain_tables
from .comparisons import attach_comparisons
from .costs import cost_tables
from .crossing import crossing_tables
from .figures import read_figures
from .labour import labour_tables
from .marks import situate, without_row_counts
from .motion import motion_tables
from .placing import Search
from .proportions import proportion_tables
from .purchases import purchase_tables
from .requests import question_marks, read_requests
from .resources import resource_tables
from .scene import Scene
from .sharing import sharing_tables
from .sheet import CLEAR, FLOOR, Shortlist
from .tiers import tier_tables
from .values import value_tables
from .work import work_tables

_MOST_QUANTITIES = 14
_MOST_QUESTIONS = 6
_TABLES = (  # those with narrow cues come first
    tier_tables,
    crossing_tables,
    labour_tables,
    value_tables,
    motion_tables,
    work_tables,
    purchase_tables,
    cost_tables,
    proportion_tables,
    sharing_tables,
    resource_tables,
    chain_tables,
)


def propose(reading: Reading) -> list[Derivation]:
    if not 1 <= len(reading.quantities) <= _MOST_QUANTITIES or len(reading.questions) > _MOST_QUESTIONS:
        return []
    if _is_foreign(reading):
        return []
    scene = Scene(reading)
    if scene.has("foreign"):
        return []
    figures = without_row_counts(scene, attach_comparisons(scene, read_figures(scene)))
    situate(scene, figures)
    requests = read_requests(scene)
    shortlist = Shortlist(question_marks(scene, requests))
    search = Search()
    for find in _TABLES:  # most problems are settled by the first table that fits, before the others are set up
        if search.add(find(scene, figures, requests)):
            _fill(shortlist, search, CLEAR)
            if shortlist.settled:
                break
    else:
        _fill(shortlist, search, FLOOR)
    derivations = shortlist.derivations()
    for derivation in derivations if scene.asides else ():
        derivation.accounted |= scene.asides - derivation.used()
    return derivations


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
