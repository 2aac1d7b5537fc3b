"""Speed × time = distance, for one mover or for two movers or legs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from ...algebra.expressions import apply, constant
from ...text.units import unit_named
from .crossing import is_crossing
from .figures import Comparison, Figure
from .journey import Entry, Journey, Units, is_scale_free
from .journey_questions import JourneyQuestions
from .lexicon import mask
from .placing import Placement, Table, options
from .requests import Request
from .scene import NOBODY, Mention, Scene, joined, likeness
from .sheet import Sheet

_TWICE = ("both", "each")  # roles that fill a column of both rows
_LATE = ">late <late <delay"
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


def tables(scene: Scene, figures: list[Figure], requests: list[Request]) -> list[Table]:
    measures = {figure.measure for figure in figures}
    timed = "time" in measures or "clock" in measures
    paced = "length" in measures or (scene.has("speed_word") and any(figure.has("scale") for figure in figures))
    if not ("speed" in measures or (timed and paced and scene.has("speed_word move"))):
        return []
    if scene.has("physics vary") or is_crossing(scene, figures):
        return []
    start = next((figure for figure in figures if figure.measure == "clock"), None)
    figures = _with_head_start(scene, _against_schedule(_without_clocks(scene, figures)))
    setting = _Setting(_units(figures, requests), _medium(scene, figures), start)
    extra = [marks | mask("varying") * bool(setting.medium) for marks in _company(scene, figures)]
    single = ("speed current", "speed still", "speed mean", "time sum", "distance sum", "time both", "distance both")
    return [Table("motion", figures, extra, partial(_write, scene, setting, requests), single)]


def _medium(scene: Scene, figures: list[Figure]) -> str:
    """Two movers timed going towards each other and then the same way have the speeds of a boat and a current."""
    if scene.has("belt") and scene.has("closing helped still"):
        _take_sides(scene, figures, "helped", "closing")
        return "belt"
    if scene.has("helped hindered") and not scene.has("current still") and _both_ways_given(figures):
        return ""
    if scene.has("helped hindered") or (scene.has("current") and scene.has("back still")):
        return "air" if scene.has("air") else "water"
    twice = sum(figure.measure == "time" for figure in figures) == 2
    if twice and scene.has("same_way") and scene.has("closing") and all(f.measure != "speed" for f in figures):
        _take_sides(scene, figures, "closing", "same_way")
        return "pair"
    return ""


def _both_ways_given(figures: list[Figure]) -> bool:
    return len(figures) > 2 and sum(figure.measure == "speed" for figure in figures) == 2


def _take_sides(scene: Scene, figures: list[Figure], helped: str, hindered: str) -> None:
    """Let two other cues stand for "with the current" and "against it"."""
    for figure in figures:
        cues = scene.cues_in(*scene.segment(figure.token)) | figure.mention.cues
        if not cues & mask(f"{helped} {hindered}"):
            cues = scene.cues_in(figure.token, scene.sentence(figure.token)[1]) * (figure.measure != "length")
        side = mask("helped") * bool(cues & mask(helped)) | mask("hindered") * bool(cues & mask(hindered))
        figure.mention = figure.mention._replace(cues=figure.mention.cues | side)
        figure.marks |= side


def _write(scene: Scene, setting: _Setting, requests: list[Request], placement: Placement) -> Iterator[Sheet | None]:
    entries = [Entry(figure, role.split()[0], role.split()[1], 0) for figure, role in placement.roles]
    halved = scene.has("halves") or any(figure.has("half") for figure, _ in placement.skipped)
    for weight, placed, unsaid, common in _layouts(scene, entries, bool(setting.medium), halved):
        if weight > _HOPELESS:
            journey = Journey(scene, placement, placed, setting.units, setting.medium, common)
            yield journey.write(weight, unsaid) and JourneyQuestions(journey).ask(requests, setting.start)
    legs = [] if setting.medium else _legs(entries)
    if legs:
        count = 1 + max(entry.row for entry in legs)
        two = count == 1 and (scene.has("chase back late early") or scene.has("opposite") and scene.has("pair_moving"))
        journey = Journey(scene, placement, legs, setting.units, "", frozenset(), count)
        yield journey.write(-2.5 * two, ()) and JourneyQuestions(journey).ask(requests, setting.start)


def _company(scene: Scene, figures: list[Figure]) -> list[int]:
    """ "alone" marks the only figure of its column, "top" the largest, "paired" one that shares its sentence with
    another column, and "sole" both figures of a problem that has only two and one mover."""
    placed = [(figure.measure, figure.size, scene.tokens[figure.token].sentence) for figure in figures if figure.unit]
    sole = (
        len(placed) == 2
        and not scene.has("pair_moving back chase legs late early")
        and not any(f.has("scale") for f in figures)
    )
    marks = []
    for figure in figures:
        sentence = scene.tokens[figure.token].sentence
        sizes = [size for measure, size, _ in placed if measure == figure.measure] or [figure.size]
        paired = any(other == sentence and measure != figure.measure for measure, _, other in placed)
        found = mask("alone") * (min(sizes) == max(sizes)) | mask("top") * (figure.size == max(sizes))
        marks.append(found | mask("paired") * paired | mask("sole") * sole)
    return marks


def _legs(entries: list[Entry]) -> list[Entry]:
    """One leg, or three and more told in turn. Each has two of its cells, but for as many as the whole trip has."""
    placed: list[Entry] = []
    filled: list[set[str]] = []
    for entry in entries:
        if entry.role not in ("row", "sum", "mean", "pause"):
            return []
        if entry.role == "row":
            if not filled or len(filled[-1]) == 2 or entry.column in filled[-1]:
                filled.append(set())
            filled[-1].add(entry.column)
        placed.append(entry._replace(row=max(len(filled) - 1, 0)))
    whole = sum(entry.role in ("sum", "mean") for entry in entries)
    fits = sum(2 - len(columns) for columns in filled) == whole
    return placed if fits and (len(filled) > 2 or (len(filled) == 1 and not whole)) else []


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
        lead.marks = lead.marks & ~mask(">earlier >down") | mask("offset >later than")
        spans = [lead]
    elif len(clocks) == 3 and leaving[1]:
        spans = [replace(_elapsed(clock, clocks[2]), mention=clock.mention) for clock in clocks[:2]]
    elif len(clocks) in (2, 3):
        spans = [_elapsed(a, b) for a, b in zip(clocks, clocks[1:], strict=False)]
    return sorted([*(figure for figure in figures if figure.measure != "clock"), *spans], key=lambda f: f.token)


def _against_schedule(figures: list[Figure]) -> list[Figure]:
    """ "10 minutes late" on one trip and "5 minutes early" on the other become one difference of times."""
    slips = [figure for figure in figures if figure.measure == "time" and figure.has(f"{_LATE} >early <early")]
    if len(slips) == 1 and slips[0].has(_LATE):
        slips = [f for f in figures if f is slips[0] or (f.measure == "time" and f.has(">earlier") and f.has("arrive"))]
    if not slips or len(slips) > 2:
        return figures
    first, last = slips[0], slips[-1]
    value, other = first.value, NOBODY
    if last is not first:
        value = apply("-" if first.has(_LATE) == last.has(_LATE) else "+", value, last.to(first.unit))
        other = last.mention
    comparison = Comparison(first.mention, other, sign=1 if first.has(_LATE) else -1, stop=last.stop)
    slip = replace(
        first, value=value, comparison=comparison, marks=first.marks & ~mask(">earlier") | mask("offset than")
    )
    return [slip if figure is first else figure for figure in figures if figure is first or figure is not last]


def _with_head_start(scene: Scene, figures: list[Figure]) -> list[Figure]:
    """In a chase at two known speeds, the time that one "had been travelling" is its head start."""
    spans = [figure for figure in figures if figure.measure == "time"]
    if not scene.has("caught") or len(spans) != 1 or spans[0].comparison or spans[0].has("caught"):
        return figures
    if [figure.measure for figure in figures if figure.unit and not figure.comparison].count("speed") != 2:
        return figures
    span = spans[0]
    if any(figure.measure == "length" for figure in figures):
        return figures
    marks = span.marks | mask("offset >earlier leave")
    lead = replace(span, comparison=Comparison(span.mention, NOBODY, sign=-1, stop=span.stop), marks=marks)
    return [lead if figure is span else figure for figure in figures]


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


def _layouts(
    scene: Scene, entries: list[Entry], windy: bool, halved: bool
) -> Iterator[tuple[float, list[Entry], tuple[str, ...], frozenset[str]]]:
    """Each way to give the entries rows and add unsaid relations, so that the table has just enough facts."""
    facts = Counter[str]()
    for entry in entries:
        facts[entry.column] += 2 if entry.role in _TWICE else entry.role != "pause"
    missing = _FACTS - facts.total()
    if set(facts) == {"speed"} and facts["speed"] == 2 and windy:
        missing = 0
    missing -= bool(missing) and is_scale_free(entries)
    if not 0 <= missing <= 2 or max(facts.values(), default=0) > 2 + any(entry.role == "mean" for entry in entries):
        return
    marks = scene.everywhere | _situation(entries, windy) | mask("half") * halved
    allowed = [(weight, column) for weight, column in options("motion-unsaid", marks) if facts[column] < 2]
    choices = list(combinations(allowed, missing))
    if not choices:
        return
    bound = [_bound(scene, entry) for entry in entries if entry.role in ("row", "more", "lead", "share")]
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
    one, two = a.entry.figure.comparison, b.entry.figure.comparison
    if one and two and {a.entry.column, b.entry.column} == {"speed", "time"} and a.entry.figure.has("@made_up"):
        return -6.0 * one.sign * two.sign  # lost time is made up by going faster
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
        raced = chase.entry.column == "speed" and len(speeds) == 2 and chase.entry.figure.has("@caught")
        if lead.entry.role == "lead" and comparison and raced:  # only the faster can catch up
            return 3.0 * comparison.sign * (1 if chase.entry.figure.size == max(speeds) else -1)
    if a.entry.figure.segment == b.entry.figure.segment and "share" in (a.entry.role, b.entry.role):
        pull += 2
    elif a.entry.role == "more" and b.entry.role == "row" and a.other.words == NOBODY.words and k == j + 1:
        pull += 1.5 * (b.entry.figure.token - a.entry.figure.stop < 6)  # "then, going 5 mph slower, covered 8 miles"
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
