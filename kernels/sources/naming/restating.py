"""The winning setup's answers, put in the question's own words, order and units.

Rules know which unknown is which, but they name things by the statements. The question says what its reader calls them.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from ...algebra.expressions import Expression, Number, Operation, Unknown, leaves
from ...setup.structure import Asked, Setup, Variable
from ...text.lexicon import known_senses
from ...text.reading import Reading
from ...text.units import unit_named
from ..outcome import Outcome
from ..registry import LEARNED, SETUP
from .dimensions import POWERS
from .lexicon import lexicon
from .mending import fitted_to_unit, mend
from .naming import Namer, Naming
from .phrases import is_plural, singular
from .requests import Request

Stems = frozenset[str]

_WORD = re.compile(r"\d[\d,]*(?:\.\d+)?|[^\W\d_]+")
_WORTH = re.compile(r"an? [\w -]+ is (?:worth )?(\d+(?:\.\d+)?) (dollar|cent)s?")
_SCRAP = re.compile(r"\b(?:what|which|how|person \d)\b|^(?:number at|(?:rest|other)$)|[\\{}]| \(\w+\)$", re.IGNORECASE)


def restate(reading: Reading, setup: Setup, outcome: Outcome) -> tuple[Setup, Outcome]:
    """No value changes, but answers that the question does not ask for go."""
    unasked = not reading.questions and len(setup.asked) > 1
    if setup.proposer in (*LEARNED, SETUP) or reading.parts or unasked or not outcome.answers:
        return setup, outcome
    namer = Namer(reading)
    last = namer.requests[-1]
    named = {(u.label, u.unit) for u in setup.unknowns} | {(a.label, a.unit) for a in setup.asked}
    mended = {(label, unit): mend(reading, last, label, unit) for label, unit in named}
    unknowns = [Variable(mended[u.label, u.unit], u.unit, u.whole, u.signed, u.letter, u.span) for u in setup.unknowns]
    asked = [Asked(a.expression, mended[a.label, a.unit], a.unit, a.form, a.part) for a in setup.asked]
    order = list(range(len(asked)))
    if len(asked) > 1:
        order = _restate_several(namer, setup, outcome, asked)
    elif len(namer.requests) == 1:
        _restate_one(reading, last, asked[0])
        if asked[0].unit is None and not asked[0].form and last.measure != "count":
            asked[0].unit = _unit_of_sum(reading, setup, last.measure)
    for old, new in zip(setup.asked, asked, strict=True):
        if isinstance(new.expression, Unknown):
            unknown = unknowns[new.expression.slot]
            unknown.label, unknown.unit = new.label, new.unit if unknown.unit == old.unit else unknown.unit
    outcome = outcome._replace(
        answers=tuple(outcome.answers[k] for k in order),
        others=[tuple(answers[k] for k in order) for answers in outcome.others],
    )
    return replace(setup, unknowns=unknowns, asked=[asked[k] for k in order]), outcome


def _stem(word: str) -> str:
    """Empty for a word such as "the", which tells nothing apart."""
    if word[0].isdecimal():
        return f"{float(word.replace(',', '')):g}"
    words = lexicon()
    sense = next(iter(known_senses(word).values()), None)
    if word in ("my", "your"):
        return word
    if word == "s" or (sense and sense.tag in ("DET", "PREP", "POSS", "PRON", "AUX", "CONJ") and word != "a"):
        return words.aliases.get(word, "")
    lemma = sense.lemma if sense else singular(word)
    if lemma in words.classes["price"]:
        return "price"
    return "" if word == "a" else words.aliases.get(word) or words.aliases.get(lemma, lemma)


@lru_cache(maxsize=20_000)
def stems_of(label: str) -> Stems:
    return frozenset(map(_stem, _WORD.findall(label.lower()))) - {""}


def _is_scrap(label: str, asking: set[str]) -> bool:
    """A piece of a sentence, or a stopgap such as "second speed"."""
    mark, _, noun = label.partition(" ")
    words = lexicon()
    numbered = mark in words.classes["ordinal"] and noun in words.classes["unmarked"] and mark not in asking
    return numbered or not label or _SCRAP.search(label) is not None


def _asking(reading: Reading, requests: Sequence[Request]) -> list[str]:
    """The stems of the questions, in order."""
    tokens = reading.tokens
    words = [token.word for request in requests for token in tokens[request.first : request.stop]]
    return [stem for word in words for stem in sorted(stems_of(word))]


def _restate_one(reading: Reading, request: Request, asked: Asked) -> None:
    classes = lexicon().classes
    if _counts_things(request):
        asked.unit = None
    elif asked.unit is None and not asked.form:
        asked.unit = _plain_unit(reading, request)
    given, wanted = (unit_named(unit or "") for unit in (asked.unit, request.unit))
    own, theirs = stems_of(asked.label), stems_of(request.label)
    scrap = _is_scrap(asked.label, set(_asking(reading, [request])))
    if request.label in classes["vague"] or not request.reliable or not reading.questions:
        better = scrap or (asked.label == "part" and request.label == "answer")
    elif given and (wanted.dimension != given.dimension if wanted else request.measure == "speed"):
        better = scrap  # the rules took "how quickly" or "what rate" for another measure, and they had the numbers
    else:
        better = scrap or not own > theirs or _repeats_subject(asked.label, request)
    if better and not (len(asked.label) == 1 and request.label in classes["written"]):
        total = asked.label == "total" and request.measure == "count" and "total" not in theirs
        asked.label = "total " * total + request.label
    elif request.head == "difference" and "difference" not in own:
        asked.label = f"difference in {asked.label}"
    asked.label = fitted_to_unit(reading, asked.label, asked.unit)


def _repeats_subject(label: str, request: Request) -> bool:
    """ "distance of the bret" adds only who went there."""
    return request.measure in ("distance", "time") and label == f"{request.measure} of the {request.thing}"


def _counts_things(request: Request) -> bool:
    """An unknown word after "how many" may be a misspelt unit."""
    noun = "NOUN" in known_senses(request.thing) and not unit_named(request.label)
    return request.measure == "count" and request.unit is None and noun


def _plain_unit(reading: Reading, request: Request) -> str | None:
    """The unit that the question names, or the only one that the answer could be in."""
    if reading.questions and (unit := reading.questions[-1].unit):
        return unit.name
    units = [quantity.unit for quantity in reading.quantities if quantity.unit and quantity.unit.name != "%"]
    if request.label == "answer" and not request.measure:
        return units[0].name if len(units) == 1 else None  # "20% of $45"
    if not units and (declared := _declared_unit(reading, request)):
        return declared
    wanted = unit_named(request.unit or "")
    if not wanted or request.measure in lexicon().classes["vague"] or request.measure == "rate":
        return None
    return wanted.name if {unit for unit in units if unit.dimension == wanted.dimension} == {wanted} else None


def _declared_unit(reading: Reading, request: Request) -> str | None:
    """A formula's text may say it once: "the cost, C, in dollars"."""
    measure = lexicon().nouns.get(request.measure)
    power = POWERS.get(measure.dimensions[0]) if measure else None
    words = (token.word for before, token in pairwise(reading.tokens) if before.word == "in" and is_plural(token))
    units = {unit.name for word in words if (unit := unit_named(word)) and unit.dimension == power}
    return units.pop() if len(units) == 1 else None


def _unit_of_sum(reading: Reading, setup: Setup, measure: str) -> str | None:
    """The unit of the numbers that are added to give the answer, if they have just one."""
    if len(setup.equations) != 1 or setup.equations[0].left != setup.asked[0].expression:
        return None
    total = setup.equations[0].right
    numbers = [leaf for leaf in leaves(total) if isinstance(leaf, Number)]
    if _only_adds(total) and all(number.quantity >= 0 for number in numbers):
        quantities = [reading.quantities[number.quantity] for number in numbers]
        units = {q.unit if q.value == number.value else None for q, number in zip(quantities, numbers, strict=True)}
        return unit.name if len(units) == 1 and (unit := units.pop()) else None
    return _unit_of_coins(setup.facts, numbers) if measure in ("amount", "value") else None


def _only_adds(expression: Expression) -> bool:
    if isinstance(expression, Operation):
        return expression.operator in ("+", "-", "neg", "abs") and all(map(_only_adds, expression.operands))
    return isinstance(expression, Number)


def _unit_of_coins(facts: list[str], numbers: list[Number]) -> str | None:
    """A text may name only coins, and then a sum of their worths is in the unit that they were brought in with."""
    worths = (worth for fact in facts if (worth := _WORTH.fullmatch(fact)))
    cents = {Fraction(worth[1]) * (100 if worth[2] == "dollar" else 1) for worth in worths}
    used = {number.value for number in numbers if number.quantity < 0}
    return None if not cents else "cent" if used == cents else "dollar" if {100 * v for v in used} == cents else None


def _restate_several(namer: Namer, setup: Setup, outcome: Outcome, asked: list[Asked]) -> list[int]:
    """Mends `asked` in place, and gives the places of the answers that are wanted, in order."""
    reading, requests = namer.reading, namer.requests
    asking = _asking(reading, requests)
    if all(map(_counts_things, requests)):
        for one in asked:
            one.unit = None
    own_labels = [one.label for one in asked]
    stems = [stems_of(label) for label in own_labels]
    place_of = {one.expression.slot: k for k, one in enumerate(asked) if isinstance(one.expression, Unknown)}
    if not _may_gain(setup, place_of):
        return _by_mention(stems, asking)
    ours = _faults(own_labels, requests, set(asking))
    sound = not ours and not _is_uneven(own_labels) and _suit_the_question(own_labels, requests, set(asking))
    if sound or not (naming := _second_opinion(namer, setup, outcome, place_of)):
        return _by_mention(stems, asking)
    labels = [naming.unknowns[slot].label for slot in place_of]
    support = _support(stems, [stems_of(label) for label in labels])
    theirs = _faults(labels, requests, set(asking))
    # With no word in common, only the numbers beside them say that both sets name the unknowns alike.
    if support < 0 or not (support or ours or naming.origin == "numbers" or (naming.by_name and _are_numbered(stems))):
        return _by_mention(stems, asking)
    if support and naming.origin != "size":
        ours, theirs = ours + _is_uneven(own_labels), theirs + _is_uneven(labels)
    for one, own, label in zip(asked, stems, labels, strict=True):
        if theirs < ours or (theirs == ours and naming.by_name and _says_more(stems_of(label), own, set(asking))):
            one.label = label
    order = [place_of[one.expression.slot] for one in naming.asked if isinstance(one.expression, Unknown)]
    if len(order) == len(asked) and (naming.by_name or len(namer.requests) == len(asked)):
        return order
    return order if naming.by_name and _wants_one(reading, namer.requests) else _by_mention(stems, asking)


def _may_gain(setup: Setup, place_of: dict[int, int]) -> bool:
    """A formula names its own terms, and "larger number" or "x" says all that there is to say."""
    bare = lexicon().classes["bare"]
    numbers = all(one.label.rpartition(" ")[2] in bare for one in setup.asked)
    letters = all(len(one.label) == 1 for one in setup.asked)
    return len(place_of) == len(setup.asked) and setup.proposer != "formulas" and not (numbers or letters)


def _suit_the_question(labels: list[str], requests: Sequence[Request], asking: set[str]) -> bool:
    """Whether the labels are the questions' own words, or the question asks for "each" and names none."""
    stems = [stems_of(label) for label in labels]
    named = [not own.isdisjoint(asking) for own in _distinctive(stems)]
    if all(named):
        return all(request.label in labels for request in requests)
    return len(requests) == 1 and requests[0].each and not any(named) and not _are_numbered(stems)


def _second_opinion(namer: Namer, setup: Setup, outcome: Outcome, slots: dict[int, int]) -> Naming | None:
    """The names that a bare system would get, if they come with no doubts and cover the same unknowns."""
    if any(value != value for value in outcome.unknowns) or not outcome.unknowns:
        return None
    naming = namer.name(setup.equations, outcome.unknowns, {})[0]
    wanted = [one.expression.slot if isinstance(one.expression, Unknown) else -1 for one in naming.asked]
    distinct = len({unknown.label for unknown in naming.unknowns}) == len(outcome.unknowns)
    return naming if naming.score == 0 and distinct and wanted and slots.keys() >= set(wanted) else None


def _wants_one(reading: Reading, requests: Sequence[Request]) -> bool:
    last = requests[-1]
    joins = any(token.word in ("and", "or", ",", "&") for token in reading.tokens[last.first : last.stop])
    return len(requests) == 1 and not (joins or last.each or last.several)


def _faults(labels: list[str], requests: Sequence[Request], asking: set[str]) -> int:
    """Each label should name one thing, and those of one set should be alike, as "candy" and "amount at $3" are not."""
    stems, request = [stems_of(label) for label in labels], requests[-1]
    shared = (
        stems_of(request.thing) if request.each or len(requests) > 1 and requests[0].thing == request.thing else Stems()
    )
    shared |= lexicon().classes["partitive"] | {"price"}
    faults = sum(
        _is_scrap(label, asking) or own <= shared or _misses_measure(label, request)
        for label, own in zip(labels, stems, strict=True)
    )
    traits = (
        [any(map(str.isdigit, label)) for label in labels],
        [label.startswith("amount at") for label in labels],
        [label.istitle() and request.measure == "count" for label in labels],
        [own <= asking for own in stems],
    )
    return faults + sum(len(set(trait)) > 1 for trait in traits)


def _is_uneven(labels: list[str]) -> bool:
    """ "speed of the westbound cyclist" beside "east speed"."""
    return len({" of " in label for label in labels}) > 1


def _misses_measure(label: str, request: Request) -> bool:
    """ "calf" is no answer to "what was the cost of each", nor "two point" to "how many of each type of question"."""
    if request.measure in lexicon().classes["price"]:
        return "price" not in stems_of(label)
    opener, _, rest = label.partition(" ")
    return request.measure == "count" and rest == singular(rest) != "" and opener in lexicon().classes["number word"]


def _are_numbered(stems: list[Stems]) -> bool:
    return all(any(stem[0].isdigit() for stem in own) for own in stems)


def _says_more(theirs: Stems, ours: Stems, asking: set[str]) -> bool:
    """A label that is all in the question's words gives way only to one that has those words too."""
    return theirs >= ours if ours <= asking else not ours > theirs


def _distinctive(stems: list[Stems]) -> list[Stems]:
    return [own.difference(*(other for other in stems if other is not own)) for own in stems]


def _support(ours: list[Stems], theirs: list[Stems]) -> int:
    """How many unknowns two sets of labels mark by the same word; -1 if they give one word to different unknowns."""
    ours, theirs = _distinctive(ours), _distinctive(theirs)
    shared = [(i, j) for i, own in enumerate(ours) for j, other in enumerate(theirs) if own & other]
    return -1 if any(i != j for i, j in shared) else len(shared)


def _by_mention(stems: list[Stems], asking: list[str]) -> list[int]:
    """The order in which the questions name the answers; the order given, unless they name them all."""
    places = [next((i for i, stem in enumerate(asking) if stem in own), -1) for own in _distinctive(stems)]
    return list(range(len(stems))) if -1 in places else sorted(range(len(stems)), key=places.__getitem__)
