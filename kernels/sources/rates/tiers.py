"""One price up to a threshold and another beyond it: overtime, and "$2 for the first 3 minutes"."""

from functools import partial

from ...algebra.expressions import Expression, apply, constant
from ...text.reading import NONE
from ...text.units import unit_at
from .figures import Figure, money_unit
from .lexicon import mask
from .placing import Placement, Table, best_role
from .requests import Request
from .scene import Scene
from .sheet import Sheet, added, times

_LAW = "total = charge up to the threshold + further rate × excess"
_WORKING_WEEK = 40


def tables(scene: Scene, figures: list[Figure], requests: list[Request]) -> list[Table]:
    if not requests or not 3 <= len(figures) <= 8:
        return []
    if not any(figure.measure == "money" for figure in figures):
        return []
    # "$2 for the first 3 minutes" is read as a rate too; a true one has its "per" or "each" written out.
    extra = [
        mask("marked")
        * bool(f.measure == "money" and scene.find("by", f.token, f.stop + 2) != NONE and not _opens_first(scene, f))
        for f in figures
    ]
    single = ("flat", "factor", "threshold", "amount", "excess", "total", "fee", "step")
    return [Table("tier", figures, extra, partial(_write, scene, requests[-1]), single)]


def _opens_first(scene: Scene, figure: Figure) -> bool:
    """ "$9 a month for the first 20 hours": the rate's unit is not the threshold's, so the sum is flat."""
    first = scene.find("first_part", figure.stop, figure.stop + 4)
    found = unit_at(scene.words, first + 2) if first != NONE and figure.per_unit else None
    return bool(found and figure.per_unit and found[0] != figure.per_unit)


def _factor(figure: Figure) -> Expression:
    """ "Time and a half" has only its half written as a number."""
    return apply("+", constant(1), figure.value) if figure.size < 1 else figure.value


def _write(scene: Scene, request: Request, placement: Placement) -> list[Sheet | None]:
    rates, flat, factor = placement.of("rate"), placement.of("flat"), placement.of("factor")
    threshold, amount, excess = placement.of("threshold"), placement.of("amount"), placement.of("excess")
    totals, used = placement.of("total"), amount + excess
    open_rate = not rates and bool(factor)
    if len(rates) + len(flat) + len(factor) + open_rate != 2 or (flat and not rates) or len(used) > 1:
        return []
    if (open_rate + (not used) + (not totals)) != 1 or not (threshold or scene.has("overtime")):
        return []
    sheet, money = Sheet("tier", placement), money_unit([*rates, *flat, *totals])
    name = money.name if money else None
    unit = next(filter(None, [*(f.per_unit for f in rates), *(f.unit for f in threshold + used)]), None)
    limit = threshold[0].to(unit) if threshold else constant(_WORKING_WEEK)
    if not threshold:
        sheet.note("usual working week", -0.4)
        sheet.setup.assumptions.append(f"overtime starts after {_WORKING_WEEK} hours")
    if amount and threshold and amount[0].unit == threshold[0].unit and amount[0].size <= threshold[0].size:
        return []
    if excess and not excess[0].has(">overtime >additional <additional offset"):
        sheet.note("guessed binding", -1)
    base = sheet.unknown("regular rate", name) if open_rate else rates[0].to(money)
    further = times(_factor(factor[0]), base) if factor else rates[-1].to(money)
    beyond = bool(request.marks & mask("overtime additional"))
    if used:
        over = excess[0].to(unit) if excess else apply("-", amount[0].to(unit), limit)
    else:
        sought = sheet.unknown(("extra " * beyond) + (request.label or "amount"), unit.name if unit else None)
        over = sought if beyond else apply("-", sought, limit)
    for step in placement.of("step"):  # "for each additional 1/10 mile"
        over = apply("/", over, step.to(unit))
    first = flat[0].to(money) if flat else times(base, limit)
    charge = added([*(figure.to(money) for figure in placement.of("fee")), first, times(further, over)])
    column = best_role("cost-question", request.marks)
    if totals:
        sheet.equate(charge, totals[0].to(money), scene.span(*totals[0].segment), _LAW)
        sheet.note("asks rate" if open_rate else "asks amount", 0 if (column == "amount") != open_rate else -2.5)
        sheet.ask(base if open_rate else sought)
    else:
        sheet.note("asks total", -2.5 if column == "amount" or request.marks & mask("surplus") else 0)
        sheet.ask(charge, "total", name, _LAW)
    return [sheet]
