"""Rate × amount = total: the table that a textbook draws, filled in from the text. See docs/rates.md."""

from ...text.reading import Reading
from ..derivation import Derivation
from .comparisons import attach_comparisons
from .costs import propose_costs
from .figures import read_figures, situate
from .motion import propose_motion
from .proportions import propose_proportions
from .purchases import propose_purchases
from .requests import read_requests
from .scene import Scene
from .sheet import Shortlist
from .values import propose_values
from .work import propose_work

_MOST_QUANTITIES = 14
_MOST_QUESTIONS = 6
_TABLES = (propose_values, propose_motion, propose_work, propose_purchases, propose_costs, propose_proportions)


def propose(reading: Reading) -> list[Derivation]:
    if not 1 <= len(reading.quantities) <= _MOST_QUANTITIES or len(reading.questions) > _MOST_QUESTIONS:
        return []
    scene = Scene(reading)
    figures = attach_comparisons(scene, read_figures(scene))
    situate(scene, figures)
    requests = read_requests(scene)
    shortlist = Shortlist()
    for fill in _TABLES:
        fill(scene, figures, requests, shortlist)
    return shortlist.derivations()
