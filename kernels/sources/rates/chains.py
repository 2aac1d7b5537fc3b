"""Rates in a chain: the figures are multiplied and divided so that their units cancel to the one that is asked for."""

from fractions import Fraction
from functools import partial
from itertools import product
from typing import NamedTuple

from ...algebra.expressions import Expression, apply, constant
from ...text.reading import NONE
from ...text.units import Unit, unit_at, unit_named
from .figures import Figure, ratio, rescaled, split_unit
from .lexicon import mask
from .placing import Placement, Table, best_role
from .requests import Request
from .scene import Scene, stem
from .sheet import Sheet, times

_MOST_LINKS = 5
_KINDS = {"time": (0, 0, 1, 0), "length": (1, 0, 0, 0), "money": (0, 0, 0, 1)}


class _Side(NamedTuple):
    """What stands above or below the line of a rate: a dimension with its unit, or the noun of things counted."""

    kind: tuple[int, ...] | str
    unit: Unit | None = None


_Link = tuple[list[_Side], list[_Side]]


def tables(scene: Scene, figures: list[Figure], requests: list[Request]) -> list[Table]:
    if len(requests) != 1 or not 1 <= len(figures) <= _MOST_LINKS + 1 or requests[0].marks & mask("surplus"):
        return []
    rated = any(figure.per for figure in figures) or requests[0].marks & mask("apiece")
    if not rated or any(figure.comparison or figure.measure in ("percent", "clock") for figure in figures):
        return []
    return [Table("chain", figures, [0] * len(figures), partial(_write, scene, requests[0]))]


def _side(unit: Unit | None, noun: str) -> list[_Side]:
    if unit and any(unit.dimension):
        return [_Side(unit.dimension[:4] if any(unit.dimension[:4]) else unit.dimension, unit)]
    return [_Side(noun)] if noun else []


def _link(scene: Scene, figure: Figure) -> _Link:
    above = _side(figure.unit or (unit_named("dollar") if figure.measure == "money" else None), figure.noun)
    below = _side(figure.per_unit or unit_named(figure.per), figure.per)
    quantity = scene.reading.quantities[figure.quantities[0]] if figure.quantities else None
    opener = scene.find("apiece", figure.segment[0], figure.token - 1)
    if quantity and figure.per_unit and opener != NONE and scene.tokens[opener + 1].tag == "NOUN":
        below += _side(None, stem(scene.tokens[opener + 1].lemma))  # "each oven bakes 30 rolls an hour"
    return above, below


def _target(scene: Scene, request: Request, links: list[_Link]) -> _Link | None:
    above, below = split_unit(request.unit)
    measure = best_role("measure-question", request.marks)
    sides = [side for link in links for part in link for side in part]
    top = _side(above, request.noun if above is None else "")
    if not top and measure in _KINDS:
        top = [side for side in sides if side.kind == _KINDS[measure]][:1]
    rates = [above for above, below in links if below]
    if not top and len(rates) == 1 and request.marks & mask("<much"):
        top = rates[0]
    if below or not top:
        return (top, _side(below, "")) if top else None
    by = scene.find("apiece", request.mention.first, request.mention.stop - 1)
    if by == NONE:
        return top, []
    found = unit_at(scene.words, by + 1)
    return top, _side(found[0] if found else None, stem(scene.tokens[by + 1].lemma))


def _sides(links: list[_Link], powers: tuple[bool, ...], target: _Link) -> _Link:
    """Everything above and below the line, with the target turned over so that the two should match."""
    above = [side for link, up in zip(links, powers, strict=True) for side in link[not up]]
    below = [side for link, up in zip(links, powers, strict=True) for side in link[up]]
    return above + target[1], below + target[0]


def _cancels(above: list[_Side], below: list[_Side]) -> bool:
    kinds = [side.kind for side in below]
    mine = [side.kind for side in above]
    return len(mine) == len(kinds) and all(mine.count(kind) == kinds.count(kind) for kind in mine)


def _write(scene: Scene, request: Request, placement: Placement) -> list[Sheet | None]:
    figures = placement.of("link")
    links = [_link(scene, figure) for figure in figures]
    target = _target(scene, request, links) if 1 <= len(links) <= _MOST_LINKS else None
    if target is None or not all(above for above, _ in links):
        return []
    choices = product((True, False), repeat=len(links))
    fitting = [powers for powers in choices if _cancels(*_sides(links, powers, target))]
    if len(fitting) != 1:
        return []
    sheet = Sheet("chain", placement)
    value: Expression = constant(1)
    for up, figure in sorted(zip(fitting[0], figures, strict=True), key=lambda pair: not pair[0]):
        value = times(value, figure.value) if up else apply("/", value, figure.value)
    converted = _converted(scene, value, *_sides(links, fitting[0], target))
    if len(links) == 1 and converted is value:
        return []
    sheet.note(f"{len(links)} links", -0.35)
    names = [side.unit.name if side.unit else "" for side in (*target[0], *target[1])]
    unit = "/".join(filter(None, names)) if names[0] else None
    label = request.label or best_role("measure-question", request.marks).replace("money", "cost") or "amount"
    sheet.ask(converted, label, unit, "the units cancel")
    return [sheet]


def _converted(scene: Scene, value: Expression, above: list[_Side], below: list[_Side]) -> Expression:
    """Like units cancel first. Of the others, a conversion that the text states is used before the exact one."""
    left, factor = list(below), Fraction(1)
    for side in sorted(above, key=lambda side: side not in below):
        other = side if side in left else next(other for other in left if other.kind == side.kind)
        left.remove(other)
        for one, number, unit in scene.conversions:
            if {one, unit} == {side.unit, other.unit}:
                value = apply("*" if one == side.unit else "/", value, number)
                break
        else:
            factor *= ratio(side.unit, other.unit)
    return rescaled(value, factor)
