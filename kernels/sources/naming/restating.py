"""The winning derivation's answers, put in the question's own words, order and units.

Rules know which unknown is which, but they name things by the statements. The question says what its reader calls them.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from ...algebra.expressions import Unknown
from ...text.lexicon import known_senses
from ...text.reading import Reading
from ...text.units import unit_named
from ..derivation import Asked, Derivation
from ..outcome import Outcome
from ..registry import LEARNED
from .lexicon import lexicon
from .naming import Namer, Naming
from .phrases import singular
from .requests import Request

_WORD = re.compile(r"\d[\d,]*(?:\.\d+)?|[^\W\d_]+")
_STRAY_SPACE = re.compile(r"(?<=\$) | (?=%|'s\b)|(?<=\b[a-z]) (?=- )|(?<=\b[a-z] -) ")
_SCRAP = re.compile(r"\b(?:what|which|how|person \d)\b|^(?:number at|rest$)|[\\{}]", re.IGNORECASE)


def restate(reading: Reading, derivation: Derivation, outcome: Outcome) -> tuple[Derivation, Outcome]:
    """No value changes, but answers that the question does not ask for go."""
    if derivation.proposer in LEARNED or reading.parts or not reading.questions or not outcome.answers:
        return derivation, outcome
    unknowns = [replace(unknown, label=_tidy(unknown.label)) for unknown in derivation.unknowns]
    asked = [replace(one, label=_tidy(one.label)) for one in derivation.asked]
    order = list(range(len(asked)))
    if len(asked) > 1:
        order = _restate_several(reading, derivation, outcome, asked)
    elif len(reading.questions) == 1:
        _restate_one(reading, Namer(reading).requests[0], asked[0])
    for old, new in zip(derivation.asked, asked, strict=True):
        if isinstance(new.expression, Unknown):
            unknown = unknowns[new.expression.slot]
            unknown.label, unknown.unit = new.label, new.unit if unknown.unit == old.unit else unknown.unit
    outcome = outcome._replace(
        answers=tuple(outcome.answers[k] for k in order),
        others=[tuple(answers[k] for k in order) for answers in outcome.others],
    )
    return replace(derivation, unknowns=unknowns, asked=[asked[k] for k in order]), outcome


def _tidy(label: str) -> str:
    return _STRAY_SPACE.sub("", label.lower() if len(label) > 3 and label.isupper() else label)


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    """Empty for a word such as "the", which tells nothing apart."""
    if word[0].isdigit():
        return f"{float(word.replace(',', '')):g}"
    words = lexicon()
    sense = next(iter(known_senses(word).values()), None)
    if word == "s" or (sense and sense.tag in ("DET", "PREP", "POSS", "PRON", "AUX", "CONJ") and word != "a"):
        return words.aliases.get(word, "")
    lemma = sense.lemma if sense else singular(word)
    if lemma in words.classes["price"]:
        return "price"
    return "" if word == "a" else words.aliases.get(word) or words.aliases.get(lemma, lemma)


def _stems(label: str) -> set[str]:
    return set(map(_stem, _WORD.findall(label.lower()))) - {""}


def _is_scrap(label: str, asking: set[str]) -> bool:
    """A piece of a sentence, or a stopgap such as "second speed"."""
    mark, _, noun = label.partition(" ")
    words = lexicon()
    numbered = mark in words.classes["ordinal"] and noun in words.classes["unmarked"] and mark not in asking
    return numbered or not label or _SCRAP.search(label) is not None


def _asking(reading: Reading, requests: Sequence[Request]) -> list[str]:
    """The stems of the questions, in order."""
    words = " ".join(token.word for request in requests for token in reading.tokens[request.first : request.stop])
    return [stem for word in _WORD.findall(words) if (stem := _stem(word))]


def _restate_one(reading: Reading, request: Request, asked: Asked) -> None:
    classes = lexicon().classes
    if _counts_things(request):
        asked.unit = None
    elif asked.unit is None and not asked.form:
        asked.unit = _plain_unit(reading, request)
    given, wanted = (unit_named(unit or "") for unit in (asked.unit, request.unit))
    own, theirs = _stems(asked.label), _stems(request.label.removesuffix(" left"))
    scrap = _is_scrap(asked.label, set(_asking(reading, [request])))
    if request.label in classes["vague"] or not request.reliable:
        better = scrap
    elif given and (wanted.dimension != given.dimension if wanted else request.measure == "speed"):
        better = scrap  # the rules took "how quickly" or "what rate" for another measure, and they had the numbers
    else:
        better = scrap or not (own > theirs or request.label == f"{asked.label} left")
    if better:
        total = asked.label == "total" and request.measure == "count" and "total" not in theirs
        asked.label = "total " * total + request.label


def _counts_things(request: Request) -> bool:
    """An unknown word after "how many" may be a misspelt unit."""
    return request.measure == "count" and request.unit is None and "NOUN" in known_senses(request.thing)


def _plain_unit(reading: Reading, request: Request) -> str | None:
    """The unit that the question names, or the only one that the answer could be in."""
    if unit := reading.questions[0].unit:
        return unit.name
    units = [quantity.unit for quantity in reading.quantities if quantity.unit and quantity.unit.name != "%"]
    if request.label == "answer" and not request.measure:
        return units[0].name if len(units) == 1 else None  # "20% of $45"
    wanted = unit_named(request.unit or "")
    if not wanted or request.measure in lexicon().classes["vague"] or request.measure == "rate":
        return None
    return wanted.name if {unit for unit in units if unit.dimension == wanted.dimension} == {wanted} else None


def _restate_several(reading: Reading, derivation: Derivation, outcome: Outcome, asked: list[Asked]) -> list[int]:
    """Mends `asked` in place, and gives the places of the answers that are wanted, in order."""
    namer = Namer(reading)
    asking = _asking(reading, namer.requests)
    if all(map(_counts_things, namer.requests)):
        for one in asked:
            one.unit = None
    stems = [_stems(one.label) for one in asked]
    place_of = {one.expression.slot: k for k, one in enumerate(asked) if isinstance(one.expression, Unknown)}
    naming = _second_opinion(namer, derivation, outcome, place_of) if _may_gain(derivation, place_of) else None
    if naming is None:
        return _by_mention(stems, asking)
    labels = [naming.unknowns[slot].label for slot in place_of]
    support = _support(stems, [_stems(label) for label in labels])
    weak = _are_weak([one.label for one in asked], set(asking))
    if support < 0 or not (support or weak or naming.origin == "numbers"):
        return _by_mention(stems, asking)
    # "tickets" beside "child" is the name of both.
    weak = weak or len({own.issubset(asking) for own in stems}) > 1
    for one, own, label in zip(asked, stems, labels, strict=True):
        if weak or (naming.by_name and not own > _stems(label)):
            one.label = label
    order = [place_of[one.expression.slot] for one in naming.asked if isinstance(one.expression, Unknown)]
    if len(order) == len(asked) and (naming.by_name or len(namer.requests) == len(asked)):
        return order
    return order if naming.by_name and _wants_one(reading, namer.requests) else _by_mention(stems, asking)


def _may_gain(derivation: Derivation, place_of: dict[int, int]) -> bool:
    """A formula names its own terms, and "larger number" says all that there is to say."""
    bare = lexicon().classes["bare"]
    numbers = all(one.label.rpartition(" ")[2] in bare for one in derivation.asked)
    return len(place_of) == len(derivation.asked) and derivation.proposer != "formulas" and not numbers


def _second_opinion(namer: Namer, derivation: Derivation, outcome: Outcome, slots: dict[int, int]) -> Naming | None:
    """The names that a bare system would get, if they come with no doubts and cover the same unknowns."""
    if any(value != value for value in outcome.unknowns) or not outcome.unknowns:
        return None
    naming = namer.name(derivation.equations, outcome.unknowns, {})[0]
    wanted = [one.expression.slot if isinstance(one.expression, Unknown) else -1 for one in naming.asked]
    distinct = len({unknown.label for unknown in naming.unknowns}) == len(outcome.unknowns)
    return naming if naming.score == 0 and distinct and wanted and slots.keys() >= set(wanted) else None


def _wants_one(reading: Reading, requests: Sequence[Request]) -> bool:
    last = requests[-1]
    joins = any(token.word in ("and", "or", ",", "&") for token in reading.tokens[last.first : last.stop])
    return len(requests) == 1 and not (joins or last.each or last.several)


def _are_weak(labels: list[str], asking: set[str]) -> bool:
    """Labels of one set should be alike, as "candy" and "amount at $3" are not."""
    if any(_is_scrap(label, asking) for label in labels):
        return True
    return len({any(map(str.isdigit, label)) for label in labels}) > 1


def _distinctive(stems: list[set[str]]) -> list[set[str]]:
    return [own.difference(*(other for other in stems if other is not own)) for own in stems]


def _support(ours: list[set[str]], theirs: list[set[str]]) -> int:
    """How many unknowns two sets of labels mark by the same word; -1 if they give one word to different unknowns."""
    ours, theirs = _distinctive(ours), _distinctive(theirs)
    shared = [(i, j) for i, own in enumerate(ours) for j, other in enumerate(theirs) if own & other]
    return -1 if any(i != j for i, j in shared) else len(shared)


def _by_mention(stems: list[set[str]], asking: list[str]) -> list[int]:
    """The order in which the questions name the answers; the order given, unless they name them all."""
    places = [next((i for i, stem in enumerate(asking) if stem in own), -1) for own in _distinctive(stems)]
    return list(range(len(stems))) if -1 in places else sorted(range(len(stems)), key=places.__getitem__)
