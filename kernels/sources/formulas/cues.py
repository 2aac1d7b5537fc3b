"""How strongly the words round a measurement, or in a question, point to each variable of a topic."""

from typing import NamedTuple

from ...text.reading import Question, Reading
from ...text.units import Unit, unit_named
from .givens import Given
from .measures import unit_named_last
from .phrases import Phrases
from .symbols import asks_gravities
from .table import Cue, Topic, library

_LINKS = frozenset({"in", "of", "-", "(", "for", "on", "the", "a", "its", "at"})
_CONDITIONS = frozenset({"if", "whose", "given", "when", "assuming", "where", "having", "with", "after", "before"})


class Hit(NamedTuple):
    first: int
    stop: int
    cue: Cue


class Request(NamedTuple):
    """One thing that a question asks for: the variables that it may be, each with a cost."""

    options: list[tuple[float, tuple[str, ...]]]
    unit: Unit | None
    part: str | None
    names: tuple[int, ...] = ()  # the tokens that name it


def find_hits(topic: Topic, phrases: Phrases) -> list[Hit]:
    """In the order of the text. A name within a longer one is dropped: "height" in "slant height"."""
    hits = [
        Hit(*at, cue) for phrase in phrases.keys() & topic.cues for cue in topic.cues[phrase] for at in phrases[phrase]
    ]
    long = [hit for hit in hits if hit.stop - hit.first > 1 and not hit.cue.mark]
    return sorted(
        hit
        for hit in hits
        if not any(
            o.first <= hit.first and hit.stop <= o.stop and o.stop - o.first > hit.stop - hit.first for o in long
        )
    )


def strengths(reading: Reading, topic: Topic, hits: list[Hit], givens: list[Given]) -> list[dict[str, float]]:
    """For each given, by symbol: about 1 for a name beside it, less for one further off or for a hint."""
    tokens, found = reading.tokens, list[dict[str, float]]()
    claimed = 0  # the words up to here describe an earlier given: "5 feet wide and 8 feet"
    for index, given in enumerate(givens):
        start, end = reading.sentences[tokens[given.first].sentence]
        following = min(end, givens[index + 1].first) if index + 1 < len(givens) else end
        floor, names, hints = max(start, claimed), dict[str, float](), dict[str, float]()
        claimed = given.stop
        for first, stop, (mark, symbols) in hits:
            if (
                stop <= start
                or first >= end
                or (mark == "?" and given.quantities)
                or not _fits(topic, symbols[0], given)
            ):
                continue
            strength = 0.0
            if mark == "~":
                hint = 0.45 - 0.01 * abs(first - given.first) if floor <= first < following else 0.15
                hints[symbols[0]] = max(hints.get(symbols[0], 0), hint, 0.1)
            elif first <= given.first < stop:
                strength = 1.2
            elif floor <= first and stop <= given.first and mark != ">":
                gap = given.first - stop
                strength = (0.9 - 0.1 * gap) * (gap <= 1) if mark else max(0.5, 1 - 0.035 * gap)
            elif given.stop <= first < following and mark != "<" and _describes(reading, given, first, stop, following):
                strength, claimed = 1.1 - 0.12 * (first - given.stop), max(claimed, stop)
                strength -= 0.25 * (mark == ">" and tokens[first].word in library().classes["vague"])
            if strength:
                for symbol in symbols:
                    names[symbol] = max(names.get(symbol, 0), strength + 0.1 * (stop - first > 1))
        if not names and index and given.first - givens[index - 1].stop <= 2 and given.unit == givens[index - 1].unit:
            names = {symbol: 0.9 * strength for symbol, strength in found[-1].items()}  # "sides of 3, 4 and 5"
        found.append({symbol: names.get(symbol, 0) + hints.get(symbol, 0) for symbol in {**names, **hints}})
    return found


def _fits(topic: Topic, symbol: str, given: Given) -> bool:
    return given.unit is None or given.unit.dimension == topic.terms[symbol].dimension


def _describes(reading: Reading, given: Given, first: int, stop: int, following: int) -> bool:
    """ "8 feet in length" and "a 50 foot roll of fence", but not "8 feet, length 15 feet"."""
    between = reading.tokens[given.stop : first]
    if len(between) > 3 or not all(token.word in _LINKS or token.tag in ("NOUN", "ADJ") for token in between):
        return False
    if not given.quantities:
        return not between
    if not between and reading.text.startswith("-", reading.tokens[given.first].end):  # "a 13-ft ladder is 5 ft from"
        return True
    after = reading.tokens[stop : following + 1]
    introduces = 0 < len(after) <= 3 and after[-1].tag == "NUM" and all(t.word in ("of", "is", "=") for t in after[:-1])
    return not (introduces and reading.tokens[stop - 1].tag == "NOUN")


def requests(reading: Reading, topic: Topic, hits: list[Hit], givens: list[Given]) -> list[Request]:
    found = []
    for question in reading.questions:
        unit = None if topic.free and question.unit and question.unit.name == "%" else question.unit
        if question.unit is None and reading.tokens[-1].sentence > reading.tokens[question.first].sentence:
            unit = unit_named_last(reading) if len(reading.questions) == 1 else None
        if topic.si and asks_gravities(reading):
            unit = unit_named("gee")
        for place, (first, stop) in enumerate(_segments(reading, question, givens)):
            within = [hit for hit in hits if first <= hit.first < stop]
            if place == 0 and not unit and not any(hit.cue.mark in ("", "?") for hit in within):
                within = [hit for hit in hits if first <= hit.first < question.stop]  # "what does a 5 kg cat weigh"
                if not within and question.stop - question.first <= 8:  # "the area of the field, if ..., is what?"
                    first = reading.sentences[reading.tokens[first].sentence][0]
                    within = [hit for hit in hits if first <= hit.first < min(first + 8, question.stop)]
            if options := _options(reading, topic, within, first, unit, place > 0):
                named = [hit for hit in within if hit.cue.mark in ("", "?")]
                names = [hit.first for hit in named[:1] + [h for h in named if h.cue.symbols == options[0][1]][:1]]
                found.append(Request(options, unit, question.part, tuple(names)))
            elif place == 0 and len(reading.questions) > 1:
                found.append(Request([], unit, question.part))
    return found


def _segments(reading: Reading, question: Question, givens: list[Given]) -> list[tuple[int, int]]:
    """ "the length | and width of a field", without what follows the first condition or measurement."""
    tokens = reading.tokens
    stop = min((g.first for g in givens if g.unit and question.first < g.first < question.stop), default=question.stop)
    for at in range(question.first + 3, stop):
        is_aside = tokens[at - 1].word == "," and tokens[at].word.endswith("ing")
        if (
            is_aside
            or tokens[at].word in _CONDITIONS
            or (tokens[at].word in ("that", "which") and at + 1 < stop and tokens[at + 1].lemma == "have")
        ):
            stop = at
            break
    cuts, closed = [question.first], False
    for at in range(question.first + 1, stop - 1):
        closed |= tokens[at].word == "between"
        if tokens[at].word in ("and", ",") and not closed:
            cuts.append(at)
    return list(zip(cuts, [*cuts[1:], stop], strict=True))


def _options(
    reading: Reading, topic: Topic, hits: list[Hit], start: int, unit: Unit | None, is_later: bool
) -> list[tuple[float, tuple[str, ...]]]:
    """The first name in a request is what it asks for. Later names and hints choose within its dimension."""
    if unit:
        hits = [hit for hit in hits if topic.terms[hit.cue.symbols[0]].dimension == unit.dimension]
    named = [hit for hit in hits if hit.cue.mark in ("", "?")]
    if unit and not named:  # "how many feet tall"
        named = [hit for hit in hits if hit.cue.mark == ">" and hit.first - start <= 3]
    if is_later and not (named and named[0].first - start <= 4):
        return []
    scores: dict[tuple[str, ...], float] = {}
    if named:
        head = named[0]
        for hit in named:  # "initial acceleration" is an acceleration
            head = (
                hit
                if hit.first == head.stop and reading.tokens[head.first].tag == "ADJ" and not head.cue.mark
                else head
            )
        dimensions = {topic.terms[hit.cue.symbols[0]].dimension for hit in named if hit.first == head.first}
        for first, stop, (mark, symbols) in named:
            if topic.terms[symbols[0]].dimension in dimensions:
                is_vague = mark or (stop == first + 1 and reading.tokens[first].lemma in library().classes["vague"])
                score = 1.3 if len(symbols) > 1 else 0.6 if is_vague else 1 + 0.15 * (stop - first - 1)
                score *= 1 if first == head.first else 0.8 if len(symbols) == 1 else 0.95
                scores[symbols] = max(scores.get(symbols, 0), score) + 0.1 * (symbols in scores)
        doubt = 0.25 * min(8, max(0, head.first - start - 4))
    elif unit:
        scores = {(s,): -term.bare / 8 for s, term in topic.terms.items() if term.dimension == unit.dimension}
        doubt = 0.4 - 4 * max(scores.values(), default=0)
    for symbols in {hit.cue.symbols for hit in hits if hit.cue.mark == "~"} & scores.keys():
        scores[symbols] += 0.3
    best = max(scores.values(), default=0)
    return sorted((doubt + 3 * (best - score), symbols) for symbols, score in scores.items())[:4]
