"""A sum spread over two different numbers of things: "had there been 3 more, each would have paid $2 less"."""

from functools import partial

from ...algebra.expressions import Expression, apply
from .figures import Figure, money_unit
from .lexicon import mask
from .placing import Placement, Table, best_role
from .requests import Request
from .scene import Scene
from .sheet import Sheet


def tables(scene: Scene, figures: list[Figure], requests: list[Request]) -> list[Table]:
    if not requests or len(figures) < 3 or not scene.has("up down raise lower gain saving loss"):
        return []
    if not any(f.measure == "money" for f in figures):
        return []
    single = ("more", "fewer", "dearer", "cheaper", "profit")
    needed = ("total", "more/fewer", "dearer/cheaper")
    return [Table("sharing", figures, [0] * len(figures), partial(_write, scene, requests), single, needed)]


def _write(scene: Scene, requests: list[Request], placement: Placement) -> list[Sheet | None]:
    totals, counts, prices = placement.of("total"), placement.of("more", "fewer"), placement.of("dearer", "cheaper")
    if not 1 <= len(totals) <= 2 - len(placement.of("profit")) or len(counts) != 1 or len(prices) != 1:
        return []
    sheet, unit = Sheet("sharing", placement), money_unit(totals)
    name = unit.name if unit else None
    things = next((request.label for request in requests if request.label), "things")
    count = sheet.unknown(f"original number of {things}", whole=counts[0].unit is None)
    price = sheet.unknown("original price of each", name)
    new_count = apply("+" if placement.of("more") else "-", count, counts[0].value)
    new_price = apply("+" if placement.of("dearer") else "-", price, prices[0].to(unit))
    before, after = totals[0].to(unit), totals[-1].to(unit)
    for profit in placement.of("profit"):
        after = apply("+", before, profit.to(unit))
    sheet.equate(price, apply("/", before, count), scene.span(*totals[0].segment), "price = total / number")
    sheet.equate(new_price, apply("/", after, new_count), scene.span(*prices[0].segment), "price = total / number")
    cells: dict[str, tuple[Expression, Expression]] = {"count": (count, new_count), "price": (price, new_price)}
    for request in requests:
        column = best_role("sharing-question", request.marks)
        real = not scene.has("supposed") and not request.marks & mask("former")
        if column and (request.marks & mask("outcome") and real):
            sheet.ask(cells[column][1], f"new {column}", name if column == "price" else None)
        elif column:
            sheet.ask(cells[column][0])
    return [sheet]
