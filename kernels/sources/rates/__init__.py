"""Rate × amount = total: the table that a textbook draws, filled in from the text. See docs/rates.md."""

from ...text.reading import Reading
from ..derivation import Derivation
from .comparisons import attach_comparisons
from .costs import cost_tables
from .crossing import crossing_tables
from .figures import read_figures, situate
from .motion import motion_tables
from .placing import placements
from .proportions import proportion_tables
from .purchases import purchase_tables
from .requests import read_requests
from .resources import resource_tables
from .scene import Scene
from .sharing import sharing_tables
from .sheet import Shortlist
from .values import value_tables
from .work import work_tables

_MOST_QUANTITIES = 14
_MOST_QUESTIONS = 6
_TABLES = (
    value_tables,
    motion_tables,
    work_tables,
    purchase_tables,
    cost_tables,
    proportion_tables,
    sharing_tables,
    crossing_tables,
    resource_tables,
)


def propose(reading: Reading) -> list[Derivation]:
    if not 1 <= len(reading.quantities) <= _MOST_QUANTITIES or len(reading.questions) > _MOST_QUESTIONS:
        return []
    scene = Scene(reading)
    if scene.has("foreign"):
        return []
    figures = attach_comparisons(scene, read_figures(scene))
    situate(scene, figures)
    requests = read_requests(scene)
    shortlist = Shortlist()
    tables = [table for find in _TABLES for table in find(scene, figures, requests)]
    for table, placement in placements(tables, shortlist.wants):
        for sheet in table.write(placement):
            shortlist.offer(sheet)
    return shortlist.derivations()
