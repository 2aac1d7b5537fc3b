"""A text as a case of a topic: what is asked, which relations are stated, and which measurements are left to bind."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from ...algebra.expressions import Number
from ...text.reading import Reading
from .changes import Change, find_change
from .cues import Hit, Request, find_hits, requests
from .givens import Given
from .pairs import find_pair
from .phrases import Phrases
from .statements import Statement, find_statements
from .table import Topic, has_any, library

_PI = Fraction("3.14")


@dataclass(slots=True)
class Case:
    topic: Topic
    phrases: Phrases
    hits: list[Hit]
    asked: list[Request]
    statements: list[Statement]
    givens: list[Given]
    understood: set[int]  # quantities that need no variable
    pi: Number | None
    endings: dict[int, str]  # with two figures, that of the symbols which a given may take, by its first token


def case_of(reading: Reading, topic: Topic, phrases: Phrases, givens: list[Given]) -> Case | None:
    hits = find_hits(topic, phrases)
    understood = {given.quantities[0] for given in givens if _is_count(reading, given)} | _restated(reading, givens)
    givens = [given for given in givens if understood.isdisjoint(given.quantities)]
    asked = requests(reading, topic, hits, givens)
    if not any(request.options for request in asked):
        return None
    statements = find_statements(reading, topic, hits, givens)
    view = Change(topic, hits, statements, asked)
    if change := find_change(reading, topic, phrases, hits, givens, asked):
        kept = [s for s in statements if not any(c.first < s.stop and s.first < c.stop for c in change.statements)]
        view = change._replace(statements=kept + change.statements)
    return _case(view, phrases, givens, understood, {})


def case_of_pair(reading: Reading, phrases: Phrases, givens: list[Given]) -> Case | None:
    understood = {g.quantities[0] for g in givens if _is_count(reading, g) and reading.tokens[g.first].word == "one"}
    givens = [given for given in givens if understood.isdisjoint(given.quantities)]
    pair = find_pair(reading, phrases, givens)
    return _case(pair[0], phrases, givens, understood, pair[1]) if pair else None


def _case(view: Change, phrases: Phrases, givens: list[Given], understood: set[int], endings: dict[int, str]) -> Case:
    topic, hits, statements, asked = view
    if statements:
        givens = [given for given in givens if not any(given in statement.givens for statement in statements)]
        hits = [hit for hit in hits if not any(_is_part(hit, statement, givens) for statement in statements)]
        phrases = _outside(phrases, statements)
    hits = [hit for hit in hits if not any(hit.first in request.names for request in asked) or hit.cue.mark == "<"]
    pi, givens = _pi(phrases, givens)
    return Case(topic, phrases, hits, asked, statements, givens, understood, pi, endings)


def _outside(phrases: Phrases, statements: list[Statement]) -> Phrases:
    """Without the warning words that the statements explain."""
    explained = library().classes["explained"]
    return {
        phrase: places
        for phrase, places in phrases.items()
        if phrase not in explained or not all(any(s.first <= at < s.stop + 3 for s in statements) for at, _ in places)
    }


def _restated(reading: Reading, givens: list[Given]) -> set[int]:
    """The quantities that only repeat another: "25 m/s (90 km/h)", and "the 2 kg block" of "a 2 kg block"."""
    recalled = {
        index
        for place, given in enumerate(givens)
        if given.unit and isinstance(given.value, Number) and reading.tokens[given.first - 1].word in ("the", "this")
        if any(other.unit == given.unit and other.value[0] == given.value.value for other in givens[:place])
        for index in given.quantities
    }
    return recalled | {
        index
        for given, echo in pairwise(givens)
        if given.unit and echo.unit and given.unit.dimension == echo.unit.dimension
        if echo.first - given.stop <= 2 and reading.tokens[given.stop].word == "("
        for index in echo.quantities
    }


def _is_count(reading: Reading, given: Given) -> bool:
    """ "two angles" and "one leg" say what the topic already knows."""
    if given.unit or not isinstance(given.value, Number) or given.value.value not in (1, 2, 3, 4):
        return False
    after, classes = reading.tokens[given.stop : given.stop + 3], library().classes
    if after and (after[0].word in ("times", "time", "more", "less", "unit", "units", ":") or after[0].tag == "COMP"):
        return after[0].word in ("longer", "shorter") and all(token.word != "than" for token in after)
    is_word = reading.quantities[given.value.quantity].form == "words"
    parts = [token for token in after[: 3 if is_word else 1] if token.lemma in classes["parts"]]
    return bool(parts) or (is_word and bool(after) and (given.value.value == 1 or after[0].tag in ("NOUN", "ADJ")))


def _is_part(hit: Hit, statement: Statement, givens: list[Given]) -> bool:
    """Whether a name is spent on the statement. In "a side of 5 m is twice the other" it names the 5 too."""
    follows = any(hit.stop <= given.first < min(statement.stop, hit.stop + 3) for given in givens)
    return statement.first <= hit.first < statement.stop and not follows


def _pi(phrases: Phrases, givens: list[Given]) -> tuple[Number | None, list[Given]]:
    """The value that the text gives to π or implies, as by a circumference of 31.4, and the other givens."""
    for given in givens:
        if isinstance(given.value, Number):
            value = given.value.value
            if abs(value - _PI) < 0.003 and (has_any(phrases, "pi") or not given.unit):
                return given.value, [other for other in givens if other is not given]
            if value.denominator > 1 and (value / _PI * 4).denominator == 1 and has_any(phrases, "round"):
                return Number(_PI), givens
    return None, givens
