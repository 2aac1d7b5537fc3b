"""A Reading as the engine's facts: what each number measures, what is asked, and which laws the words call up."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..algebra.expressions import Number
from ..jit.goals import MOST_VARIABLES, Facts
from ..model.matching import lemma_at
from ..model.sheet import hashed
from ..sources.operands import Operand
from ..text.reading import NONE, Quantity, Question, Reading
from ..text.units import Unit, currency
from .laws import Law, Measure, Phrase, laws, phrases_by_first_word

NAME_FEATURES = 2  # a variable's first features, which say what it is. Training hides them, so that a new law works too
FEATURES = 9
REACH = 5  # how many tokens a word may stand from the number that it names
CLASH = 3
LEAST_LISTED = 3
_PIS = (Fraction("3.14"), Fraction("3.142"), Fraction("3.1416"), Fraction("3.14159"), Fraction(22, 7))


class Variable(NamedTuple):
    law: Law
    name: str


class Case(NamedTuple):
    """The facts, and what their integers stand for."""

    facts: Facts
    variables: list[Variable]
    listed: list[Number]
    pi: Number | None  # where the text gives a value for it


def case_of(reading: Reading, operands: Sequence[Operand]) -> Case:
    places = _phrase_places(reading)
    called = [law for law in laws() if all(not group.isdisjoint(places) for group in law.cues)]
    listed = _listed(reading, operands) if any(law.has_list for law in called) else []
    variables: list[Variable] = []
    described: list[_Described] = []
    for law in called:
        meanings = dict.fromkeys(law.variables, operands[-1].number())
        if len(variables) + len(law.variables) <= MOST_VARIABLES and (
            not law.has_list or (listed and law.equation(meanings, listed))
        ):
            described += _describe(reading, operands, law, places, len(variables), listed * law.has_list)
            variables += [Variable(law, name) for name in law.variables]
    question = reading.questions[-1] if reading.questions else None
    measures = [*(_measure(reading, one) for one in operands), _asked_measure(reading, question)]
    facts = Facts(
        np.array([float(operand.value) for operand in operands]),
        np.array([(hashed(top), hashed(per)) for top, per in measures], np.int64),
        np.array([one.columns for one in described], np.int64).reshape(-1, 8),
        np.array([[*map(hashed, one.features)] for one in described], np.int32).reshape(-1, FEATURES),
        np.array([one.fits for one in described], np.int64).reshape(-1, len(operands)),
    )
    pis = (Number(one.value, k) for k, one in enumerate(reading.quantities) if one.value in _PIS and not one.unit)
    return Case(facts, variables, listed, next(pis, None))


def _phrase_places(reading: Reading) -> dict[Phrase, list[int]]:
    """The first token of each phrase of the table that the text has, by its words or their lemmas. # is a number."""
    spellings = [{"#"} if token.tag == "NUM" else {token.word, token.lemma} for token in reading.tokens]
    index, places = phrases_by_first_word(), dict[Phrase, list[int]]()
    for at, own in enumerate(spellings):
        for phrase in (phrase for word in own for phrase in index.get(word, ())):
            rest = spellings[at + 1 : at + len(phrase)]
            if len(rest) == len(phrase) - 1 and all(map(set.__contains__, rest, phrase[1:])):
                places.setdefault(phrase, []).append(at)
    return places


def _split(unit: Unit) -> tuple[str, str]:
    top, _, per = unit.name.partition("/")
    return "money" if currency(unit) else "" if top == "%" else top, per


def _measure(reading: Reading, operand: Operand) -> tuple[str, str]:
    """What it counts, and what it is for each of: ("jar", "box"), ("money", "hour")."""
    if operand.quantity < 0:
        if operand.unit:
            return _split(operand.unit)
        return "money" * (operand.implied == "coin"), lemma_at(reading, operand.token)
    quantity = reading.quantities[operand.quantity]
    top, per = _split(quantity.unit) if quantity.unit else (lemma_at(reading, quantity.noun), "")
    if quantity.form == "clock":
        top = "hour"
    elif quantity.form == "multiplier" or (quantity.form == "fraction" and not quantity.unit and quantity.value < 1):
        top = ""
    return top, per or lemma_at(reading, quantity.per)


def _asked_measure(reading: Reading, question: Question | None) -> tuple[str, str]:
    if question is None:
        return "", ""
    top, per = _split(question.unit) if question.unit else ("", "")
    target = question.targets[0] if question.targets else NONE
    if not question.unit and question.kind == "how many":
        top = lemma_at(reading, target)
    elif not question.unit:
        units = [_split(one.unit)[0] for one in reading.quantities if one.unit]
        is_money = question.kind == "how much" or (target != NONE and reading.tokens[target].kind == "money")
        top = "money" if is_money and "money" in units else lemma_at(reading, target)
    return top, per or lemma_at(reading, question.per)


def _listed(reading: Reading, operands: Sequence[Operand]) -> list[Number]:
    """The longest run of numbers that only commas and "and" divide, or else the most that have one measure."""
    counted = [one for one in operands if one.quantity >= 0 and not reading.quantities[one.quantity].role]
    runs: list[list[Operand]] = []
    for operand in counted:
        between = reading.tokens[runs[-1][-1].token + 1 : operand.token] if runs else []
        if 0 < len(between) <= 4 and all(
            token.tag in ("CONJ", "LETTER") or token.word == "," or (token.tag == "NOUN" and not k)
            for k, token in enumerate(between)
        ):
            runs[-1].append(operand)
        else:
            runs.append([operand])
    alike: dict[object, list[Operand]] = {}
    for operand in counted:
        unit = reading.quantities[operand.quantity].unit
        alike.setdefault(unit.dimension if unit else _measure(reading, operand)[0], []).append(operand)
    for groups in (runs, list(alike.values())):
        if len(longest := max(groups, key=len, default=[])) >= LEAST_LISTED:
            return [operand.number() for operand in longest]
    return []


class _Described(NamedTuple):
    columns: tuple[int, ...]
    features: tuple[object, ...]
    fits: list[int]


def _describe(
    reading: Reading,
    operands: Sequence[Operand],
    law: Law,
    places: dict[Phrase, list[int]],
    first: int,
    listed: list[Number],
) -> list[_Described]:
    """Each of a law's variables, by how the text names it and which numbers could be it."""
    measures = [law.measure(name) for name in law.variables]
    names = [sorted(at for phrase in places.keys() & measure.words for at in places[phrase]) for measure in measures]
    takes = sum(1 << one.quantity for one in listed)
    quantities = [
        reading.quantities[one.quantity] if one.quantity >= 0 and not takes >> one.quantity & 1 else None
        for one in operands
    ]
    agreements = [[_agreement(measure, one) for one in quantities] for measure in measures]
    named = _named_numbers(reading, quantities, names, agreements)
    fits = [
        [3 * agreement + (1 if k in which else 2 * bool(which)) for agreement, which in zip(own, named, strict=True)]
        for k, own in enumerate(agreements)
    ]
    given = [any(k in which for which in named) for k in range(len(measures))]
    lacking = [all(agreement >= CLASH for agreement in own) for own in agreements]
    left_over = sum(
        bool(one and not one.role and one.value not in _PIS) and min(own[i] for own in agreements) >= CLASH
        for i, one in enumerate(quantities)
    )
    asking = {at for question in reading.questions for at in range(question.first, question.stop)}
    asked_unit = reading.questions[-1].unit if reading.questions else None
    cue = max(at for phrase in places.keys() & law.cues[0] for at in places[phrase])
    described = []
    for k, (name, measure) in enumerate(zip(law.variables, measures, strict=True)):
        asked = [at for at in names[k] if at in asking]
        token = (asked or names[k] or [NONE])[0]
        dimension = "any" if measure.is_free else measure.unit and measure.unit.dimension
        features = (
            ("law", law.name, name),
            ("measure", measure.name),
            ("dimension", dimension),
            ("named", min(len(names[k]), 2), bool(asked), given[k]),
            ("asked in", asked_unit and asked_unit.dimension == dimension, bool(asked)),
            ("others named", min(sum(given) - given[k], 3), min(len(given) - 1, 3)),
            ("others lacking", min(sum(lacking) - lacking[k], 2), lacking[k]),
            ("left over", min(left_over, 3), law.has_list),
            ("subject", not k, len(law.cues), cue in asking),
        )
        columns = (first, len(measures), cue, token, hashed(measure.name), hashed(dimension), takes)
        described.append(_Described((*columns, law.is_solvable_for(name)), features, fits[k]))
    return described


def _agreement(measure: Measure, quantity: Quantity | None) -> int:
    """0 for the same dimension, 1 for none on either side, 2 for a number with no unit, CLASH, or 4 for no number."""
    if quantity is None:
        return 4
    if measure.is_free or not (quantity.unit or measure.unit):
        return 1
    if quantity.unit is None:
        return 2
    return 0 if measure.unit and measure.unit.dimension == quantity.unit.dimension else CLASH


def _named_numbers(
    reading: Reading, quantities: Sequence[Quantity | None], names: list[list[int]], agreements: list[list[int]]
) -> list[set[int]]:
    """For each number, the variables that the nearest word names: "a radius of 4 cm", "4 cm wide"."""
    tokens, named = reading.tokens, []
    for i, quantity in enumerate(quantities):
        gaps: dict[float, set[int]] = {}
        for k, own in enumerate(names if quantity else ()):
            for at in own if agreements[k][i] < CLASH else ():
                low, high = sorted((at, quantity.token if quantity else at))
                between = tokens[low + 1 : high]
                is_after = at == high
                if high - low <= (3 if is_after else REACH) and not any(
                    token.tag == "NUM" or token.word == "." or (is_after and token.tag in ("CONJ", "PUNCT"))
                    for token in between
                ):
                    gaps.setdefault(high - low - 1.5 * is_after, set()).add(k)
        named.append(gaps[min(gaps)] if gaps else set())
    return named
