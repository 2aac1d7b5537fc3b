"""Speed × time = distance, for one mover or for two movers or legs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from ...algebra.expressions import apply, constant
from ...text.units import unit_named
from .figures import Comparison, Figure
from .journey import Entry, Journey, Units
from .lexicon import mask
from .placing import Placement, Table, options
from .requests import Request
from .scene import NOBODY, Mention, Scene, joined, likeness
from .sheet import Sheet

_TWICE = ("both", "each")  # roles that fill a column of both rows
_HOPELESS = -3.2
_FACTS = 4  # two rows with two free cells each


class _Bound(NamedTuple):
    """A figure that belongs to one row, with the words for that row and, for a comparison, for the other."""

    entry: Entry
    own: Mention
    other: Mention


class _Setting(NamedTuple):
    units: Units
    medium: str  # "water" or "air" where a current helps one row and hinders the other; else empty
    start: Figure | None  # the first clock time


def motion_tables(scene: Scene, figures: list[Figure], requests: list[Request]) -> list[Table]:
    measures = {figure.measure for figure in figures}
    timed = "time" in measures or "clock" in measures
    if not ("speed" in measures or ("length" in measures and timed and scene.has("speed_word move"))):
        return []
    if scene.has("physics") or (scene.has("train") and scene.has("cross") and scene.has("extent")):
        return []
    start = next((figure for figure in figures if figure.measure == "clock"), None)
    figures = _against_schedule(_without_clocks(scene, figures))
    setting = _Setting(_units(figures, requests), _medium(scene, figures), start)
    extra = [marks | mask("varying") * bool(setting.medium) for marks in _company(scene, figures)]
    single = ("speed current", "speed still", "speed mean", "time sum", "distance sum", "time both", "distance both")
    return [Table("motion", figures, extra, partial(_write, scene, setting, requests), single)]


def _medium(scene: Scene, figures: list[Figure]) -> str:
    """Two movers timed going towards each other and then the same way have the speeds of a boat and a current."""
    if scene.has("helped hindered") or (scene.has("current") and scene.has("back still")):
        return "air" if scene.has("air") else "water"
    twice = sum(figure.measure == "time" for figure in figures) == 2
    if twice and scene.has("same_way") and scene.has("closing") and all(f.measure != "speed" for f in figures):
        for figure in figures:
            cues = scene.cues_in(*scene.segment(figure.token)) | figure.mention.cues
            if not cues & mask("closing same_way"):
                cues = scene.cues_in(figure.token, scene.sentence(figure.token)[1]) * (figure.measure != "length")
            side = mask("helped") * bool(cues & mask("closing")) | mask("hindered") * bool(cues & mask("same_way"))
            figure.mention = figure.mention._replace(cues=figure.mention.cues | side)
        return "pair"
    return ""


def _write(scene: Scene, setting: _Setting, requests: list[Request], placement: Placement) -> Iterator[Sheet | None]:
    entries = [Entry(figure, role.split()[0], role.split()[1], 0) for figure, role in placement.roles]
    for weight, placed, unsaid, common in _tables(scene, entries, bool(setting.medium)):
        if weight > _HOPELESS:
            journey = Journey(scene, placement, placed, setting.units, setting.medium, common)
            yield journey.write(weight, unsaid, requests, setting.start)
    if not setting.medium and _are_legs(entries):
        placed = [entry._replace(row=k // 2) for k, entry in enumerate(entries)]
        weight = -2.5 if len(entries) == 2 and scene.has("opposite chase back") else 0
        journey = Journey(scene, placement, placed, setting.units, "", frozenset(), len(entries) // 2)
        yield journey.write(weight, (), requests, setting.start)


def _company(scene: Scene, figures: list[Figure]) -> list[int]:
    """ "alone" marks the only figure of its column, and "paired" one that shares its sentence with another column."""
    placed = [(figure.measure, figure.size, scene.tokens[figure.token].sentence) for figure in figures if figure.unit]
    marks = []
    for figure in figures:
        sentence = scene.tokens[figure.token].sentence
        alone = all(size == figure.size for measure, size, _ in placed if measure == figure.measure)
        paired = any(other == sentence and measure != figure.measure for measure, _, other in placed)
        marks.append(mask("alone") * alone | mask("paired") * paired)
    return marks


def _are_legs(entries: list[Entry]) -> bool:
    """Whether they are one leg, or three and more told one after another, each with two of its three cells."""
    if len(entries) % 2 or len(entries) in (0, _FACTS) or any(entry.role != "row" for entry in entries):
        return False
    return all(a.column != b.column for a, b in zip(entries[::2], entries[1::2], strict=True))


def _without_clocks(scene: Scene, figures: list[Figure]) -> list[Figure]:
    """Clock times become the spans between them, or a head start where both are times of leaving."""
    clocks = [figure for figure in figures if figure.measure == "clock" and not figure.has("again")]
    spans: list[Figure] = []
    chasing = (
        len(clocks) == 2 and scene.has("caught pass") and not clocks[1].has("caught") and not scene.has("opposite")
    )
    leaving = [chasing or (figure.has("leave") and not figure.has("<arrive")) for figure in clocks]
    if len(clocks) == 2 and leaving[1]:
        lead = _elapsed(*clocks)
        lead.comparison = Comparison(clocks[1].mention, clocks[0].mention, sign=1, stop=clocks[1].segment[1])
        lead.marks |= mask("offset >later than")
        spans = [lead]
    elif len(clocks) == 3 and leaving[1]:
        spans = [replace(_elapsed(clock, clocks[2]), mention=clock.mention) for clock in clocks[:2]]
    elif len(clocks) in (2, 3):
        spans = [_elapsed(a, b) for a, b in zip(clocks, clocks[1:], strict=False)]
    return sorted([*(figure for figure in figures if figure.measure != "clock"), *spans], key=lambda f: f.token)


def _against_schedule(figures: list[Figure]) -> list[Figure]:
    """ "10 minutes late" on one trip and "5 minutes early" on the other become one difference of times."""
    slips = [figure for figure in figures if figure.measure == "time" and figure.has(">late >early")]
    if not slips or len(slips) > 2:
        return figures
    first, last = slips[0], slips[-1]
    value, other = first.value, NOBODY
    if last is not first:
        value = apply("-" if first.has(">late") == last.has(">late") else "+", value, last.to(first.unit))
        other = last.mention
    comparison = Comparison(first.mention, other, sign=1 if first.has(">late") else -1, stop=last.stop)
    slip = replace(first, value=value, comparison=comparison, marks=first.marks | mask("offset than"))
    return [slip if figure is first else figure for figure in figures if figure is first or figure is not last]


def _elapsed(start: Figure, end: Figure) -> Figure:
    wrap = 0 if end.size > start.size else 12 if end.size + 12 > start.size else 24
    value = apply("-", apply("+", end.value, constant(wrap)) if wrap else end.value, start.value)
    marks = end.marks & ~mask("clock") | mask("time elapsed")
    size = end.size + wrap - start.size
    return replace(end, value=value, size=size, measure="time", unit=unit_named("hour"), marks=marks)


def _units(figures: list[Figure], requests: list[Request]) -> Units:
    for figure in figures:
        if figure.measure == "speed" and figure.unit and figure.per_unit:
            return Units(figure.unit, figure.per_unit)
    length = next((figure.unit for figure in figures if figure.measure == "length"), None)
    times = [figure.unit for figure in figures if figure.measure == "time" and figure.unit]
    if length and length.factor >= 1000 and all(unit.factor <= 3600 for unit in times):
        return Units(length, unit_named("hour"))
    return Units(length, max(times, key=lambda unit: unit.factor, default=None))


def _tables(
    scene: Scene, entries: list[Entry], windy: bool
) -> Iterator[tuple[float, list[Entry], tuple[str, ...], frozenset[str]]]:
    """Each way to give the entries rows and add unsaid relations, so that the table has just enough facts."""
    facts = Counter[str]()
    for entry in entries:
        facts[entry.column] += 2 if entry.role in _TWICE else entry.role != "pause"
    missing = _FACTS - facts.total()
    if set(facts) == {"speed"} and facts["speed"] == 2 and windy:
        missing = 0
    if not 0 <= missing <= 2 or max(facts.values(), default=0) > 2 + any(entry.role == "mean" for entry in entries):
        return
    marks = scene.everywhere | _situation(entries, windy)
    allowed = [(weight, column) for weight, column in options("motion-unsaid", marks) if facts[column] < 2]
    if set(facts) == {"speed"} and missing:
        allowed, missing = list(options("motion-unsaid", marks)[:1]), 1
    choices = list(combinations(allowed, missing))
    if not choices:
        return
    bound = [_bound(scene, entry) for entry in entries if entry.role in ("row", "more", "lead")]
    common = _common_words(bound)
    for weight, rows in _colourings(bound, common, windy):
        by_entry = {id(item.entry): row for item, row in zip(bound, rows, strict=True)}
        placed = [entry._replace(row=by_entry.get(id(entry), 0)) for entry in entries]
        for choice in choices:
            yield weight + sum(w for w, _ in choice), placed, tuple(column for _, column in choice), common


def _situation(entries: list[Entry], windy: bool) -> int:
    """What the placement itself says of the unsaid relations."""
    names = ["varying"] * windy
    for entry in entries:
        if entry.column == "distance" and entry.role in ("sum", "gap"):
            names.append("worth")
        elif entry.column == "time" and entry.role in ("sum", "lead", "more"):
            names.append("elapsed")
    return mask(" ".join(names))


def _bound(scene: Scene, entry: Entry) -> _Bound:
    comparison, mention = entry.figure.comparison, entry.figure.mention
    if entry.role == "row" and entry.column == "time" and mention.cues & mask("caught"):
        verb = scene.find("caught", mention.first, mention.stop)  # whoever is named after it is the one caught
        return _Bound(entry, scene.mention(mention.first, verb), scene.mention(verb, mention.stop))
    if entry.role == "row" or comparison is None:
        return _Bound(entry, entry.figure.mention, NOBODY)
    own, other = joined(comparison.subject, comparison.inner), comparison.reference
    if other is NOBODY:
        own = joined(own, entry.figure.mention)
    own = own._replace(cues=own.cues & ~mask("fast slow") | comparison.subject.cues)
    if entry.column == "speed" and not own.cues & mask("fast slow"):
        faster = comparison.sign > 0 if comparison.sign else entry.figure.size > 1
        own = own._replace(cues=own.cues | mask("fast" if faster else "slow"))
        other = other._replace(cues=other.cues | mask("slow" if faster else "fast"))
    return _Bound(entry, own, other)


def _common_words(bound: list[_Bound]) -> frozenset[str]:
    """Words said of both rows."""
    common: frozenset[str] = frozenset()
    for k, a in enumerate(bound):
        common |= a.own.words & a.other.words
        for b in bound[:k]:
            if a.entry.column == b.entry.column and a.entry.role == b.entry.role == "row":
                common |= a.own.words & b.own.words
    return common


def _colourings(bound: list[_Bound], common: frozenset[str], windy: bool) -> list[tuple[float, tuple[int, ...]]]:
    """The two best ways to share the figures between the rows. With a current, row 0 is the one that it helps."""
    pulls = {(j, k): _pull(bound, j, k, common) for j, k in combinations(range(len(bound)), 2)}
    sides = [2.0 * (_side(item.own) - _side(item.other)) if windy else 0.0 for item in bound]
    scored = []
    for rows in product((0, 1), repeat=len(bound)):
        if rows and rows[0] and not windy:
            break
        score = sum(pull if rows[j] == rows[k] else -pull for (j, k), pull in pulls.items())
        scored.append(((score + sum(-side if row else side for side, row in zip(sides, rows, strict=True))) / 2, rows))
    scored.sort(key=lambda pair: -pair[0])
    lead = scored[0][0] - scored[1][0] if len(scored) > 1 else 9.0
    doubt = -0.5 if lead < 0.9 else 0.0
    return [(doubt + score - scored[0][0], rows) for score, rows in scored[:2] if score > scored[0][0] - 4]


def _side(mention: Mention) -> int:
    return bool(mention.cues & mask("helped")) - bool(mention.cues & mask("hindered"))


def _pull(bound: list[_Bound], j: int, k: int, common: frozenset[str]) -> float:
    """How much the two belong in one row."""
    a, b = bound[j], bound[k]
    if a.entry.column == b.entry.column and a.entry.role == b.entry.role == "row":
        return -20.0
    pull = likeness(a.own, b.own, common) + likeness(a.other, b.other, common)
    pull -= likeness(a.own, b.other, common) + likeness(a.other, b.own, common)
    for lead, chase in ((a, b), (b, a)):
        comparison = lead.entry.figure.comparison
        if (
            lead.entry.role == "lead"
            and comparison
            and chase.entry.column == "time"
            and chase.entry.figure.has("caught")
        ):
            return 6.0 * comparison.sign  # the time to catch up is the chaser's, whoever else is named
        speeds = [item.entry.figure.size for item in bound if item.entry.column == "speed" and item.entry.role == "row"]
        if lead.entry.role == "lead" and comparison and chase.entry.column == "speed" and len(speeds) == 2:
            if chase.entry.figure.has("@caught"):  # only the faster can catch up
                return 3.0 * comparison.sign * (1 if chase.entry.figure.size == max(speeds) else -1)
    if a.entry.role == b.entry.role == "row":
        turn_a, turn_b = (sum(item.entry.column == bound[n].entry.column for item in bound[:n]) for n in (j, k))
        pull += 0.3 if turn_a == turn_b else -0.3
    elif (
        a.entry.role == "row"
        and b.other is NOBODY
        and not any(c.entry.column == a.entry.column for c in bound[j + 1 : k])
    ):
        pull -= 0.3  # "... at 50 mph. Two hours later ..." turns to the other row
    return pull
