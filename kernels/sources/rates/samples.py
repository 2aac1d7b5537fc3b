"""A part of a whole that stays in proportion: "3 out of 8 voters", a sample, tagged fish, a ratio and a sum."""

from ...algebra.expressions import Expression, apply
from .figures import Figure
from .lexicon import mask
from .placing import Placement
from .requests import Request
from .scene import Scene
from .sheet import Sheet

_LAW = "the ratio is the same in both cases"


def share_of_whole(scene: Scene, placement: Placement, request: Request) -> Sheet | None:
    """Three counts, of which two stand together as a part and its whole, or as two parts."""
    figures = placement.of("value")
    if not scene.has("sample ratio apiece") or any(figure.measure not in ("count", "bare") for figure in figures):
        return None
    if request.marks & mask("surplus <strength") or not request.marks & mask("many"):
        return None
    a, b, c = figures
    pair, lone = ((a, b), c) if _gap(scene, a, b) <= _gap(scene, b, c) else ((b, c), a)
    if scene.has("ratio for_every") and pair[0].noun != pair[1].noun and request.noun in (pair[0].noun, pair[1].noun):
        if lone.noun in (pair[0].noun, pair[1].noun) and not lone.has(">total <total"):
            return None
        part = pair[request.noun == pair[1].noun]
        return _equate(scene, placement, request, part.value, apply("+", pair[0].value, pair[1].value), lone, True)
    if not scene.has("sample") or (len({figure.noun for figure in figures}) > 1 and not scene.has("out_of tagged")):
        return None
    part, whole = sorted(pair, key=lambda figure: figure.size)
    rest = bool(request.marks & mask("negated")) != bool(part.has("negated"))
    share = apply("-", whole.value, part.value) if rest else part.value
    shared = (lone.mention.words & part.mention.words) - whole.mention.words - {lone.noun}
    is_part = scene.has("tagged") or (bool(shared - request.mention.words) and not lone.has("asking"))
    is_part = is_part or (scene.has("out_of") and _echoes(scene, lone, whole))
    return _equate(scene, placement, request, share, whole.value, lone, not is_part)


def _gap(scene: Scene, a: Figure, b: Figure) -> int:
    return b.token - a.token + 20 * (scene.tokens[b.token].sentence - scene.tokens[a.token].sentence)


def _echoes(scene: Scene, lone: Figure, whole: Figure) -> bool:
    """ "2 out of 5 pupils walk. If 60 pupils walk ...": the third count is described as the part was."""
    said = {word for word in scene.stems[whole.stop + 1 : whole.segment[1]] if word}
    return not lone.has("asking") and not said.isdisjoint(scene.stems[lone.stop : lone.segment[1]])


def _equate(
    scene: Scene,
    placement: Placement,
    request: Request,
    part: Expression,
    whole: Expression,
    lone: Figure,
    is_whole: bool,
) -> Sheet:
    sheet = Sheet("sample", placement)
    sheet.note("asks the part" if is_whole else "asks the whole", -0.4 if is_whole or scene.has("tagged") else -0.9)
    sought = sheet.unknown(request.label or ("part" if is_whole else "whole"))
    share = apply("/", sought, lone.value) if is_whole else apply("/", lone.value, sought)
    sheet.equate(share, apply("/", part, whole), origin=_LAW)
    sheet.ask(sought)
    return sheet
