"""A record that a run of successes lifts to a given share: "has won 9 of 20; how many in a row to reach 60%?"."""

from functools import partial

from ...algebra.expressions import apply
from .figures import Figure
from .lexicon import mask
from .placing import Placement, Table
from .requests import Request
from .scene import Scene
from .sheet import Sheet, times


def tables(scene: Scene, figures: list[Figure], requests: list[Request]) -> list[Table]:
    if len(figures) != 3 or not requests or not requests[-1].marks & mask("many"):
        return []
    return [Table("streak", figures, [0] * 3, partial(_write, scene, requests[-1]), ("goal",), ("goal",))]


def _write(scene: Scene, request: Request, placement: Placement) -> list[Sheet | None]:
    goal, sheet = placement.of("goal")[0], Sheet("streak", placement)
    counts, lost = sorted(placement.of("count"), key=lambda figure: figure.size), placement.of("lost")
    if not counts:
        return []
    won = counts[0].value
    played = apply("+", won, lost[0].value) if lost else counts[1].value
    run = sheet.unknown(request.label or "successes in a row")
    share = times(goal.value, apply("+", played, run))
    sheet.equate(apply("+", won, run), share, scene.span(*goal.segment), "each success is also one more attempt")
    sheet.answer(apply("ceil", run), request.label or "successes in a row", None, "at least")
    return [sheet]
