"""Catches: wording that changes the arithmetic, and that the chosen equations plainly took no notice of.

They are too rare in any corpus for calibration to learn, and proposers tend to fall for them together.
"""

from collections.abc import Iterator

from ..algebra.expressions import Expression, Number, Operation, terms_of
from ..sources.naming.dimensions import POWERS
from ..sources.naming.lexicon import lexicon
from ..text.reading import NONE, Quantity, Reading
from ..text.units import Unit, unit_named
from .pool import Candidate


def missed_catch(reading: Reading, candidate: Candidate) -> str | None:
    """The text's own words for the first one, if there is any."""
    words = {token.word for token in reading.tokens}
    for cues, check in _CHECKS:
        if (not cues or not words.isdisjoint(cues)) and (missed := check(reading, candidate)):
            return missed
    return None


def _asks(reading: Reading, word_class: str) -> bool:
    words = lexicon().classes[word_class]
    return any(token.word in words for asked in reading.questions for token in reading.tokens[asked.first : asked.stop])


def _with_dimension(reading: Reading, name: str) -> list[Quantity]:
    return [quantity for quantity in reading.quantities if quantity.unit and quantity.unit.dimension == POWERS[name]]


def _sums(expression: Expression) -> Iterator[list[Expression]]:
    """The terms of each sum or difference in it."""
    if isinstance(expression, Operation):
        terms = list(terms_of(expression))
        if len(terms) > 1:
            yield terms
        for part in terms if len(terms) > 1 else expression.operands:
            yield from _sums(part)


def _unconverted(reading: Reading, candidate: Candidate) -> str | None:
    """£5 - 85p is not 80 of anything."""
    quantities = reading.quantities
    units = {quantity.unit for quantity in quantities if quantity.unit and any(quantity.unit.dimension)}
    if len(units) == len({unit.dimension for unit in units}):
        return None
    for terms in (terms for side in candidate.setup.expressions() for terms in _sums(side)):
        stated = [
            (term, quantities[term.quantity]) for term in terms if isinstance(term, Number) and term.quantity >= 0
        ]
        measured = [
            (one, one.unit) for term, one in stated if one.unit in units and one.unit and term.value == one.value
        ]
        for one, unit in measured[1:]:
            if unit.dimension == measured[0][1].dimension and unit.factor != measured[0][1].factor:
                return reading.words(one.token, one.token + 1 + (reading.tokens[one.token].kind != "money"))
    return None


def _other_unit(reading: Reading, candidate: Candidate) -> str | None:
    """The answer is wanted in a unit that the text gives nothing in, and no factor was brought in."""
    question = reading.questions[-1] if reading.questions else None
    wanted = question and question.unit
    if not question or not wanted or not any(wanted.dimension) or "/" in wanted.name:
        return None
    units = [quantity.unit for quantity in reading.quantities if quantity.unit]
    if not units or any(unit.dimension != wanted.dimension or unit.factor == wanted.factor for unit in units):
        return None
    named = [at for at, token in enumerate(reading.tokens) if _names(token.word, wanted)]
    numbers = candidate.setup.numbers()
    if len(named) != 1 or any(
        one.quantity < 0 or one.value != reading.quantities[one.quantity].value for one in numbers
    ):
        return None
    return reading.words(named[0], named[0] + 1)


def _names(word: str, unit: Unit) -> bool:
    return unit_named(word) == unit or (unit.name == "pound sterling" and word == "pounds")


def _undone(reading: Reading, candidate: Candidate) -> str | None:
    """A stock that is changed by what "she did not give" or "he meant to buy, but did not"."""
    tokens, used = reading.tokens, candidate.setup.used()
    if len(used) < 3 or not any(tokens[asked.verb].kind == "have" for asked in reading.questions if asked.verb != NONE):
        return None
    for index in used:
        at, verb = reading.quantities[index].token, reading.quantities[index].verb
        if verb == NONE or verb > at or tokens[verb].kind not in lexicon().classes["changing"]:
            continue
        stop = reading.sentences[tokens[at].sentence][1]
        if verb and tokens[verb - 1].tag == "NEG" and tokens[min(at + 1, stop - 1)].word != "of":
            return reading.words(verb - 1, at + 1)
        if tokens[stop - 2].tag == "NEG" and tokens[stop - 3].tag == "AUX":
            return reading.words(stop - 3, stop - 1)
    return None


def _all_but(reading: Reading, candidate: Candidate) -> str | None:
    """What is left after "all but 9" have gone is 9."""
    if not reading.quantities:
        return None
    last = reading.quantities[-1]
    before = [token.word for token in reading.tokens[max(last.token - 2, 0) : last.token]]
    gone = before in (["all", "but"], ["all", "except"]) and _asks(reading, "remaining")
    return reading.words(last.token - 2, last.token + 1) if gone and candidate.answer != (last.value,) else None


def _one_way(reading: Reading, candidate: Candidate) -> str | None:
    """The only distance is counted once, though the journey is there and back."""
    tokens, lengths = reading.tokens, _with_dimension(reading, "length")
    back = next((at for at in range(1, len(tokens)) if (tokens[at - 1].word, tokens[at].word) == ("and", "back")), None)
    if back is None or len(lengths) != 1 or len(candidate.setup.equations) > 1:
        return None
    numbers = candidate.setup.numbers()
    uses = sum(number.quantity >= 0 and reading.quantities[number.quantity] is lengths[0] for number in numbers)
    doubled = any(number.value == 2 and number.quantity < 0 for number in numbers)
    return reading.words(back - 1, back + 1) if uses == 1 and not doubled else None


def _at_once(reading: Reading, candidate: Candidate) -> str | None:
    """Things that are done together take no longer than one of them."""
    times, answer = _with_dimension(reading, "time"), candidate.answer[0]
    if len(times) != 1 or not isinstance(answer, float) or not reading.questions:
        return None
    question = reading.questions[-1]
    counts = [q.value for q in reading.quantities if question.first < q.token < question.stop and not q.unit]
    if question.kind != "how long" or len(counts) != 1 or answer <= times[0].value:
        return None
    asking = f" {reading.words(question.first, question.stop).lower()}"
    return next((phrase for phrase in _TOGETHER if f" {phrase}" in asking), None)


_TOGETHER = ("together", "simultaneously", "at once", "at the same time")
_CHECKS = (
    ((), _unconverted),
    ((), _other_unit),
    (("not", "n't", "never"), _undone),
    (("but", "except"), _all_but),
    (("back",), _one_way),
    (("together", "simultaneously", "once", "same"), _at_once),
)
