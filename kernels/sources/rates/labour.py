"""A crew that changes size: workers × days is the same before and after, as is eaters × days for a store of food."""

from functools import partial

from ...algebra.expressions import Expression, apply, constant
from .figures import Figure
from .lexicon import mask
from .placing import Placement, Table
from .requests import Request
from .scene import Scene
from .sheet import Sheet, added, times

_LAW = "workers × time is the same for the same job"


def tables(scene: Scene, figures: list[Figure], requests: list[Request]) -> list[Table]:
    if not requests or not 3 <= len(figures) <= 6:
        return []
    if not any(f.measure == "time" for f in figures) or not any(f.has(">crew") for f in figures):
        return []
    single = ("spent", "joined", "left", "sooner", "longer")
    return [Table("labour", figures, [0] * len(figures), partial(_write, scene, requests[-1]), single)]


def _write(scene: Scene, request: Request, placement: Placement) -> list[Sheet | None]:
    crews, spans = placement.of("crew"), placement.of("span")
    if not 1 <= len(spans) <= 2:
        return []
    sheet = Sheet("labour", placement)
    if len(crews) > 2:
        return [_either(scene, sheet, request, crews, spans)] if len(placement.roles) == len(crews + spans) else []
    change, slip = placement.of("joined", "left"), placement.of("sooner", "longer")
    more = bool(request.marks & mask("<up <additional"))
    told = (len(crews) + len(change), len(spans) + len(slip))
    timed = bool(request.marks & mask("time <duration"))
    if told != ((2, 1) if timed else (1, 2)) or not (change or slip or placement.of("spent") or more):
        return []  # with nothing but the two cases it is a plain inverse proportion
    unit = spans[0].unit
    things = request.label or "workers"
    before = crews[0].value if crews else sheet.unknown(f"original number of {things}", whole=True)
    if change:
        after: Expression = apply("+" if placement.of("joined") else "-", before, change[0].value)
    else:
        after = crews[1].value if len(crews) == 2 else sheet.unknown(things)
    planned: Expression = spans[0].value
    for figure in placement.of("spent"):
        planned = apply("-", planned, figure.to(unit))
    if slip:
        taken: Expression = apply("+" if placement.of("longer") else "-", planned, slip[0].to(unit))
    else:
        taken = spans[1].to(unit) if len(spans) == 2 else sheet.unknown("time", unit.name if unit else None)
    sheet.equate(times(before, planned), times(after, taken), origin=_LAW)
    if timed:
        sheet.ask(taken)
    elif crews and more:
        sheet.ask(apply("-", after, before), f"more {things}")
    else:
        sheet.ask(after if crews else before)
    return [sheet]


def _either(scene: Scene, sheet: Sheet, request: Request, crews: list[Figure], spans: list[Figure]) -> Sheet | None:
    """ "4 men or 6 boys take 20 days": a man does 1/80 of the job in a day, and a boy 1/120."""
    full = {figure.noun: figure for figure in crews[:2]}
    if len(full) < 2 or (len(spans) == 1 and "or" not in scene.words[crews[0].token : crews[1].token]):
        return None
    if any(figure.noun not in full for figure in crews[2:]) or not request.marks & mask("time <duration"):
        return None
    unit = spans[0].unit
    time = sheet.unknown("time", unit.name if unit else None)
    effort = {
        noun: times(full[noun].value, span.to(unit)) for noun, span in zip(full, (spans[0], spans[-1]), strict=True)
    }
    rate = added(apply("/", figure.value, effort[figure.noun]) for figure in crews[2:])
    sheet.equate(times(rate, time), constant(1), origin=_LAW)
    sheet.ask(time)
    return sheet
