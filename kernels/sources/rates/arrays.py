"""A number of things compared with the size of each: "each row has 5 more seats than there are rows"."""

from functools import partial

from ...text.reading import NONE
from .comparisons import related
from .figures import Figure
from .lexicon import mask
from .placing import Placement, Table
from .requests import Request
from .scene import Scene
from .sheet import Sheet, times


def tables(scene: Scene, figures: list[Figure], requests: list[Request]) -> list[Table]:
    if not requests or len(figures) > 3 or sum(figure.comparison is not None for figure in figures) != 1:
        return []
    roles = ("total", "more")
    return [Table("array", figures, [0] * len(figures), partial(_write, scene, requests), roles, roles)]


def _write(scene: Scene, requests: list[Request], placement: Placement) -> list[Sheet | None]:
    total, figure = placement.of("total")[0], placement.of("more")[0]
    assert figure.comparison
    other = figure.comparison.reference
    first = max([scene.sentence(figure.token)[0], *([total.stop] if total.token < figure.token else [])])
    own = scene.mention(first, max(first, other.first))
    sized = [bool(side.cues & mask("in_each")) for side in (own, other)]
    counted = other if sized[0] else own
    if sized[0] == sized[1] or not counted.cues & mask("how_numerous"):
        return []
    sheet, unit = Sheet("array", placement), total.unit.name if total.unit else None
    nouns = [i for i in range(counted.first, counted.stop) if scene.tokens[i].form == "plural"]
    if not nouns or scene.stems[nouns[0]] == total.noun:
        return []
    count = sheet.unknown(f"number of {scene.words[nouns[0]]}", whole=True)
    size = sheet.unknown("price of each" if total.has("money") else "number in each", unit)
    subject, reference = (size, count) if sized[0] else (count, size)
    span = scene.span(first, figure.comparison.stop)
    sheet.equate(subject, related(figure.comparison, figure.value, reference), span)
    sheet.equate(times(count, size), total.value, scene.span(*total.segment), "number × size of each = total")
    for request in requests:
        first, stop = request.mention.first, request.mention.stop
        each = scene.find("in_each", first, stop)
        if scene.stems[nouns[0]] in scene.stems[first : stop if each == NONE else each] and request.marks & mask(
            "many"
        ):
            sheet.ask(count)
        if each != NONE:
            sheet.ask(size)
    return [sheet]
