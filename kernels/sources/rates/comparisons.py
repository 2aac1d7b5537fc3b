"""Relations that the text states between two cells: "7 more dimes than quarters", "twice as fast", "differ by 6"."""

from ...algebra.expressions import Expression, apply, constant
from ...text.reading import NONE
from .figures import Comparison, Figure
from .lexicon import lexicon, mask
from .scene import NOBODY, Scene, joined

_REACH = 12  # tokens from a comparative to its "than"


def attach_comparisons(scene: Scene, figures: list[Figure]) -> list[Figure]:
    """The figures again, those of one comparison ("3 more than twice") now being one."""
    kept: list[Figure] = []
    differs = scene.has("up down")
    for k, figure in enumerate(figures):
        if kept and figure.quantities and figure.quantities[0] in kept[-1].quantities:
            continue
        following = figures[k + 1] if k + 1 < len(figures) else None
        figure.comparison = (
            _multiple(scene, figure)
            or (_difference(scene, figure, following) if differs else None)
            or _margin(scene, figure, following)
            or _ratio(scene, figure, following)
        )
        if figure.comparison:
            figure.marks |= mask("offset" if figure.comparison.sign else "scale")
            figure.marks |= mask("than") if figure.comparison.reference is not NOBODY else 0
        kept.append(figure)
    return kept


def related(comparison: Comparison, offset: Expression, reference: Expression, sign: int = 1) -> Expression:
    """What the subject equals. `sign` is -1 where the word runs against the column: "later" means less time."""
    if comparison.scale is not None:
        reference = apply("*" if sign > 0 else "/", reference, comparison.scale)
        if sign > 0:
            reference = apply("*", *reversed(reference.operands))
    if comparison.sign:
        return apply("+" if comparison.sign * sign > 0 else "-", reference, offset)
    return reference


def _after_multiplier(scene: Scene, figure: Figure) -> int:
    """The token after "twice", "3 times" or "half", or NONE if the figure multiplies nothing."""
    i = figure.token + 1
    if not figure.quantities:
        return NONE
    if not figure.unit and scene.word(i) in ("times", "time"):  # but not "a one time fee" or "60 times a minute"
        return NONE if figure.size == 1 or scene.word(i + 1) in ("per", "in", ".", "?") else i + 1
    if scene.reading.quantities[figure.quantities[0]].form == "multiplier":
        return i
    share = figure.has("fraction percent") or (figure.size < 1 and not figure.unit)
    if not share:
        return NONE
    if scene.word(i) == "as":
        return i if i + 1 < scene.size and scene.tokens[i + 1].tag in ("ADJ", "ADV") else NONE
    i += scene.word(i) == "of"
    if figure.measure in ("bare", "count", "percent") and scene.word(i) in (
        "the",
        "that",
        "what",
        "his",
        "her",
        "its",
        "their",
    ):
        usual = scene.cued(i + 1, "usual") and scene.cued(i + 2, "attribute")
        return i if usual or scene.word(i) in ("that", "what") or scene.cued(i + 1, "attribute") else NONE
    return NONE


def _multiple(scene: Scene, figure: Figure) -> Comparison | None:
    i = _after_multiplier(scene, figure)
    if i == NONE or (figure.has("fraction percent") and scene.find("stage", figure.token - 1, figure.token) != NONE):
        return None
    if scene.word(i) == "as":
        comparison = _sides(scene, figure, i + 1, _link(scene, i + 1, "as"))
    elif scene.cued(i, "up down"):
        comparison = _sides(scene, figure, i, _link(scene, i, "than"))
    else:
        comparison = _sides(scene, figure, i, i - 1)
    comparison.scale = apply("/", constant(1), figure.value) if scene.cued(i, "down") else figure.value
    return comparison


def _difference(scene: Scene, figure: Figure, following: Figure | None) -> Comparison | None:
    i = figure.stop
    if not scene.cues_in(i, i + 3) & mask("up down"):
        return None
    while i < min(figure.stop + 2, scene.size) and not scene.cued(i, "up down") and scene.tokens[i].tag == "NOUN":
        i += 1
    if i > figure.stop and scene.cued(i, "linking") and figure.measure != "time":  # "6 miles apart after 3 hours"
        return None
    if not scene.cued(i, "up down") or (scene.cued(i, "later earlier") and figure.measure not in ("time", "length")):
        return None
    link = i if scene.cued(i, "linking") else _link(scene, i, "than")
    comparison = _sides(scene, figure, i, link)
    comparison.sign = 1 if scene.cued(i, "up") else -1
    figure.marks |= scene.cues[i] << 2 * lexicon().width  # the word counts as after it, wherever segments are cut
    if link != NONE:
        _take_multiplier(scene, figure, comparison, following, link + 1)
    return comparison


def _take_multiplier(scene: Scene, figure: Figure, comparison: Comparison, following: Figure | None, i: int) -> None:
    if following is None or following.token != i:
        return
    inner = _multiple(scene, following)
    if inner:
        comparison.scale, comparison.reference, comparison.stop = inner.scale, inner.reference, inner.stop
        comparison.inner = joined(comparison.inner, inner.inner)
        figure.quantities += following.quantities


def _margin(scene: Scene, figure: Figure, following: Figure | None) -> Comparison | None:
    """ "A exceeds B by 5", "reduced her speed by 10 mph", "their speeds differ by 20 mph"."""
    if figure.measure == "time" and scene.cued(figure.token - 1, "saving"):
        return Comparison(NOBODY, NOBODY, sign=-1, stop=figure.stop)
    if scene.word(figure.token - 1) != "by":
        return None
    first, stop = scene.segment(figure.token)
    if scene.cued(figure.token - 2, "up down") and not scene.cued(figure.token - 2, "linking"):  # "greater by 5"
        figure.marks |= scene.cues[figure.token - 2] << 2 * lexicon().width
        sign = 1 if scene.cued(figure.token - 2, "up") else -1
        return Comparison(scene.mention(first, stop), NOBODY, sign=sign, stop=stop)
    verb = scene.find("raise lower", first, figure.token)
    if verb == NONE:
        return None
    subject, reference = scene.mention(first, stop), NOBODY
    if scene.cued(verb, "exceed"):
        subject, reference = scene.mention(first, verb), scene.mention(verb + 1, figure.token)
    return Comparison(subject, reference, sign=1 if scene.cued(verb, "raise") else -1, stop=stop)


def _ratio(scene: Scene, figure: Figure, following: Figure | None) -> Comparison | None:
    """ "The ratio of dimes to nickels is 3 to 2"."""
    if following is None or following.token != figure.token + 2 or scene.word(figure.token + 1) not in (":", "to"):
        return None
    word = scene.find("ratio", scene.sentence(figure.token)[0], figure.token)
    if word == NONE or not following.size:
        return None
    link = next((i for i in range(word, figure.token) if scene.words[i] in ("to", "and")), word)
    figure.quantities += following.quantities
    sides = scene.mention(word, link), scene.mention(link, figure.token)
    return Comparison(*sides, scale=apply("/", figure.value, following.value), stop=following.stop)


def _link(scene: Scene, first: int, word: str) -> int:
    for i in range(first + 1, min(first + _REACH, scene.size)):
        if scene.words[i] == word or (word == "as" and scene.words[i] == "than"):
            return i
        if scene.words[i] == "then" and word == "than" and i <= first + 2:
            return i
        if scene.opens[i] and scene.words[i] not in ("when", "while"):
            break
    return NONE


def _sides(scene: Scene, figure: Figure, inner: int, link: int) -> Comparison:
    """`link` is the token before the reference, such as "than"."""
    first, stop = scene.segment(figure.token)
    start = scene.sentence(figure.token)[0]
    if not any(token.quantity != NONE for token in scene.tokens[start:first]):
        first = start if not any(scene.stems[first : figure.token]) else first
    before = scene.mention(first, figure.token)
    if link == NONE:
        return Comparison(before, NOBODY, scene.mention(inner, stop), stop=stop)
    end = scene.sentence(figure.token)[1]
    stop = scene.segment(link + 1)[1] if link + 1 < end else end
    if scene.cued(link + 1, "anaphor"):  # in "$800 more than that at 4%" the words after "that" are the subject's
        return Comparison(before, NOBODY, scene.mention(inner, stop), stop=stop)
    reference = scene.mention(link + 1, stop)
    if "one" in scene.words[link + 2 : stop]:  # "than the larger one" repeats the subject's noun
        nouns = [scene.stems[i] for i in range(first, figure.token) if scene.tokens[i].tag == "NOUN" and scene.stems[i]]
        reference = reference._replace(words=reference.words.union(nouns[-1:]))
    return Comparison(before, reference, scene.mention(inner, max(inner, link)), stop=stop)
