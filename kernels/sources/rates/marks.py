"""Each figure's place in the text: its segment, the marks round it and the words that say whose it is."""

from itertools import pairwise

from ...text.reading import NONE
from .figures import Figure
from .lexicon import lexicon, mask
from .scene import Mention, Scene


def without_row_counts(scene: Scene, figures: list[Figure]) -> list[Figure]:
    """ "Two cars" and "the three accounts" only say how many rows there are. Left in, they multiply the placements."""
    small = [f for f in figures if 1 < f.size < 4 and f.measure == "count" and f.has("small") and not f.comparison]
    if not small or len(figures) < 4:
        return figures
    opener = figures[0] if scene.tokens[figures[0].token].sentence < scene.tokens[figures[1].token].sentence else None
    opener = figures[0] if figures[1].has("one") and figures[1].has("time") else opener
    idle = {
        (f.size, f.noun) for f in small if f is opener or scene.word(f.token - 1) in ("the", "these", "those", "all")
    }
    dropped = [figure for figure in small if (figure.size, figure.noun) in idle and not figure.has("per attributive")]
    counted = {noun for figure in figures if figure not in dropped for noun in (figure.noun, figure.per)}
    dropped = [figure for figure in dropped if figure.noun not in counted and not scene.cued(figure.token + 1, "tally")]
    scene.asides.update(index for figure in dropped for index in figure.quantities)
    return [figure for figure in figures if figure not in dropped]


def situate(scene: Scene, figures: list[Figure]) -> None:
    """Part the segments so that none has two like figures, then give each figure its marks and its mention."""
    for figure in figures:
        if figure.stop > figure.token + 1:
            figure.stop = min(figure.stop, scene.size)  # a text may break off inside a rate
            scene.opens[figure.token + 1 : figure.stop] = [False] * (figure.stop - figure.token - 1)
    percents = [figure.measure for figure in figures].count("percent")
    for figure, following in pairwise(figures) if percents else ():
        if figure.measure == "bulk" and following.measure == "percent" and following.token == figure.stop + 1:
            scene.opens[figure.stop] &= scene.words[figure.stop] != ","  # "200 oz, 50% copper"
    _part_segments(scene, figures)
    complements = _complements(scene, figures) if percents > 1 else []
    width = lexicon().width
    everywhere = scene.everywhere << width
    seen = set()
    anchors = [f for f in figures if f.comparison or not f.has("small") or scene.cued(f.token + 1, "tally")]
    for figure in figures:
        first, stop = figure.segment = scene.segment(figure.token)
        figure.mention = _mention(scene, figure, anchors)
        before = scene.cues_in(max(first, figure.token - 4), figure.token)
        after = scene.cues_in(figure.token + 1, min(stop, figure.stop + 2))
        figure.marks |= figure.mention.cues | (before | (after | everywhere) << width) << width
        if "and" in scene.words[figure.mention.first : figure.token] and _joint_subject(scene, figure):
            figure.marks |= mask("plural")
        identity = (figure.size, figure.measure, figure.comparison is None)
        if identity in seen or figure in complements or (len(figures) > 4 and _restates(figure, figures)):
            figure.marks |= mask("again")
        seen.add(identity)


def _complements(scene: Scene, figures: list[Figure]) -> list[Figure]:
    """ "60% acid and 40% water" is one strength told twice. The pair is kept in one segment."""
    found = []
    for a, b in pairwise(figures):
        if a.measure == b.measure == "percent" and b.token - a.token <= 4 and abs(a.size + b.size - 1) < 1e-9:
            substances = {scene.stems[min(figure.stop, scene.size - 1)] for figure in (a, b)}
            if len(substances - {""}) == 2 and (scene.has("mix") or scene.cued(b.stop, "diluent")):
                found.append(a if scene.cued(a.stop, "diluent") else b)
                scene.opens[a.stop : b.token + 1] = [False] * (b.token + 1 - a.stop)
    return found


def _restates(figure: Figure, figures: list[Figure]) -> bool:
    """Whether it only repeats two earlier figures, as their sum or their difference."""
    if figure.measure not in ("time", "length") or figure.comparison or figure.has("attributive"):
        return False
    earlier = [other for other in figures if other.token < figure.token and other.unit == figure.unit]
    if len(earlier) != 2:
        return False
    a, b = earlier[0].size, earlier[1].size
    return figure.size == a + b or (figure.size == a - b and figure.has("asking"))


def _joint_subject(scene: Scene, figure: Figure) -> bool:
    """Whether its mention opens with "A and B" before any verb."""
    named = False
    for token in scene.tokens[figure.mention.first : figure.token]:
        if token.word == "and" and named:
            return True
        if token.tag in ("VERB", "AUX"):
            break
        named = named or token.tag not in ("PUNCT", "CONJ", "SUB")
    return False


def _part_segments(scene: Scene, figures: list[Figure]) -> None:
    latest: dict[tuple[str, bool], Figure] = {}
    for figure in figures:
        if figure.comparison or figure.measure in ("count", "bare"):
            continue
        kind = figure.measure, figure.has("per")
        last, latest[kind] = latest.get(kind), figure
        if last and last.stop <= figure.token and True not in scene.opens[last.token + 1 : figure.token + 1]:
            cut = scene.find("joint", last.stop, figure.token)
            if cut == NONE:
                verbs = (i for i in range(last.stop, figure.token) if scene.tokens[i].tag in ("VERB", "DET"))
                cut = next(verbs, figure.token)
            scene.opens[cut] = True


def _mention(scene: Scene, figure: Figure, anchors: list[Figure]) -> Mention:
    """Its segment, with the opening words of the sentence that no other figure claims: "On the way back, ..."."""
    first, stop = figure.segment
    start, end = scene.sentence(figure.token)
    claimed = start
    for other in anchors:
        if other.token >= first:
            break
        if other.token >= start:
            claimed = min(first, other.mention.stop)
    first = claimed
    if stop < end and scene.words[stop] in ("when", "if"):  # "2 points when they win"
        following = scene.segment(stop)[1]
        free = all(token.quantity == NONE and token.tag != "WH" for token in scene.tokens[stop + 1 : following])
        stop = following if free else stop
    for question in scene.reading.questions:
        if question.first < figure.segment[0] and question.stop <= figure.token:
            first = max(first, min(question.stop, figure.segment[0]))
    if stop < end - 1 and scene.words[stop] == "," and figure.segment[0] == start and figure.stop + 2 >= stop:
        nouns = any(token.tag in ("VERB", "AUX") for token in scene.tokens[first:stop])
        stop = stop if nouns else scene.segment(stop)[1]
    return scene.mention(first, stop)
