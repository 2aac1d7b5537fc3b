"""A train that passes a pole, a platform or another train: relative speed × time = the lengths together."""

from functools import partial

from ...algebra.expressions import Expression, apply
from ...text.units import unit_named
from .figures import Figure, ratio, rescaled, split_unit
from .journey import Units
from .lexicon import mask
from .placing import Placement, Table, best_role
from .requests import Request
from .scene import Scene
from .sheet import Sheet, added, times

_LAW = "relative speed × time = the lengths together"


def crossing_tables(scene: Scene, figures: list[Figure], requests: list[Request]) -> list[Table]:
    if not requests or not scene.has("train") or not scene.has("cross") or not scene.has("extent"):
        return []
    return [Table("crossing", figures, [0] * len(figures), partial(_write, scene, requests[-1]))]


def _write(scene: Scene, request: Request, placement: Placement) -> list[Sheet | None]:
    lengths, speeds, spans = placement.of("length"), placement.of("speed"), placement.of("time")
    column = best_role("motion-question", request.marks)
    column = "distance" if request.marks & mask("<extent") and not request.marks & mask("<duration") else column
    if len(lengths) > 2 or len(speeds) > 2 or len(spans) != (column != "time") or not column or column == "clock":
        return []
    units = Units(lengths[0].unit if lengths else unit_named("meter"), spans[0].unit if spans else unit_named("second"))
    sheet = Sheet("crossing", placement)
    sought, asked = _sought(sheet, column, request, speeds, units)
    all_lengths = [figure.to(units.length) for figure in lengths] + [sought] * (column == "distance")
    speeds = sorted(speeds, key=lambda figure: -figure.size)
    all_speeds = [sought] * (column == "speed")
    all_speeds += [rescaled(f.value, units.factor("speed", f.unit, f.per_unit)) for f in speeds]
    if not 1 <= len(all_speeds) <= 2 or not 1 <= len(all_lengths) <= 2:
        return []
    relative = apply("+" if scene.has("closing") else "-", *all_speeds) if len(all_speeds) == 2 else all_speeds[0]
    sheet.equate(times(relative, spans[0].value if spans else sought), added(all_lengths), origin=_LAW)
    sheet.ask(asked)
    return [sheet]


def _sought(
    sheet: Sheet, column: str, request: Request, speeds: list[Figure], units: Units
) -> tuple[Expression, Expression]:
    """The unknown in the table's units, and as it is asked for."""
    if column != "speed":
        own = units.time if column == "time" else units.length
        unit = request.unit if ratio(own, request.unit) != 1 else own
        unknown = sheet.unknown("time" if column == "time" else "length", unit.name if unit else None)
        return rescaled(unknown, ratio(unit, own)), unknown
    above, below = split_unit(request.unit) if request.marks & mask("speed") else (units.length, units.time)
    if speeds and not request.unit:
        above, below = speeds[0].unit, speeds[0].per_unit
    unknown = sheet.unknown("speed", Units(above, below).name("speed"))
    return rescaled(unknown, units.factor("speed", above, below)), unknown
