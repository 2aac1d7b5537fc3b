"""Two figures with a measure in common: a sphere recast as a cone, or a square with the perimeter of a triangle."""

from typing import NamedTuple

from ...algebra.expressions import Equation, Expression, apply
from ...text.reading import Reading
from .changes import Change, joined
from .cues import Hit, Request, find_hits, requests
from .engine import variable
from .givens import Given
from .phrases import Phrases
from .statements import Statement
from .table import Cue, Topic, has_any, library

_NAMES = {"V": "volume", "A": "area", "P": "perimeter"}


class Figure(NamedTuple):
    at: int
    topic: Topic
    is_plural: bool


def find_pair(reading: Reading, phrases: Phrases, givens: list[Given]) -> tuple[Change, dict[int, str]] | None:
    """The joined topic, and by each given's first token the ending of its figure's symbols: "" or "2"."""
    shared = next((symbol for symbol, name in _NAMES.items() if has_any(phrases, f"same_{name}")), "V")
    mentions = [figure for figure in _figures(reading, phrases) if shared in figure.topic.terms]
    first = mentions[0] if mentions else None
    second = next((m for m in mentions if first and (m.topic, m.is_plural) != (first.topic, first.is_plural)), None)
    if first is None or second is None:
        return None

    def ending(at: int, stop: int) -> str:
        """That of the figure named straight after ("a 5 cm cube", "radius of the cone"), or else last before."""
        after = (m for m in mentions if stop <= m.at <= stop + 3 and _is_linked(reading, stop, m.at))
        figure = next(after, None) or next((m for m in reversed(mentions) if m.at < at), first)
        return "" if (figure.topic, figure.is_plural) == (first.topic, first.is_plural) else "2"

    topic = joined(first.topic, second.topic)
    hits = [
        Hit(hit.first, hit.stop, Cue(hit.cue.mark, tuple(symbol + end for symbol in hit.cue.symbols)))
        for figure, end in ((first, ""), (second, "2"))
        for hit in find_hits(figure.topic, phrases)
    ]
    own = [hit for hit in hits if hit.cue.symbols[0].endswith("2") == bool(ending(hit.first, hit.stop))]
    sides: list[Expression] = [variable(shared), variable(shared + "2")]
    asked, counts = requests(reading, topic, sorted(own), givens), list[Given]()
    for place, figure in enumerate((first, second)):
        count = next((g for g in givens if figure.is_plural and not g.unit and 0 <= figure.at - g.stop <= 2), None)
        if count:
            sides[place] = apply("*", count.value, sides[place])
            counts.append(count)
        elif figure.is_plural and has_any(phrases, "counting"):
            sides[place], asked = apply("*", variable("count"), sides[place]), [Request([(0, ("count",))], None, None)]
    equation = Equation(sides[0], sides[1], None, f"the {_NAMES[shared]} is the same")
    statement = Statement(equation, tuple(counts), None, shared, 0, 0)
    endings = {given.first: ending(given.first, given.stop) for given in givens}
    return (Change(topic, sorted(hits), [statement], asked), endings) if asked and asked[0].options else None


def _is_linked(reading: Reading, stop: int, at: int) -> bool:
    return all(token.word in ("of", "the", "each") or token.tag == "ADJ" for token in reading.tokens[stop:at])


def _figures(reading: Reading, phrases: Phrases) -> list[Figure]:
    """Not the "square" of "square feet"."""
    found = {}
    for topic in library().topics.values():
        for phrase in topic.nouns & phrases.keys():
            for at, stop in phrases[phrase]:
                if not any(q.unit and 0 < at - q.token <= 1 and q.unit.dimension[0] > 1 for q in reading.quantities):
                    found[at] = Figure(at, topic, any(t.form == "plural" for t in reading.tokens[at : stop + 1]))
    return [found[at] for at in sorted(found)]
