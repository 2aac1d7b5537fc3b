"""Similar figures: a picture and its print, a tree and a post with their shadows."""

import math

from ...algebra.expressions import Equation, Unknown, apply, scaled
from ...algebra.numeric import evaluate
from ...setup.structure import Asked, Setup, Variable
from ...text.reading import Quantity, Reading
from ...text.units import equivalence
from .cues import find_hits, requests, strengths
from .engine import PROPOSER
from .givens import Given, find_givens
from .phrases import Phrases, find_phrases
from .table import has_any, library


def read_similar(reading: Reading, phrases: Phrases) -> list[Setup]:
    """Three lengths are given: two of one kind, and one of the kind asked for. The nearer of the two is its partner."""
    if not 3 <= len(reading.quantities) <= 5 or any(map(_is_no_length, reading.quantities)):
        return []
    topic = library().topics["shadows" if "shadow" in phrases else "similar figures"]
    phrases = find_phrases(reading, library())
    givens, hits = find_givens(reading), find_hits(topic, phrases)
    asked = requests(reading, topic, hits, givens)
    if len(givens) != 3 or len(asked) != 1 or any(g.unit and g.unit.dimension != (1, 0, 0, 0, 0, 0) for g in givens):
        return []
    kinds = [max(cued, key=lambda s: cued[s], default="") for cued in strengths(reading, topic, hits, givens)]
    if topic.name == "shadows":
        kinds = _shadow_kinds(reading, givens, kinds)
    elif not any(kinds[:2]) and kinds[2]:  # "a 4 by 6 photo": the width comes first
        kinds[:2] = ["w", "l" if "l" in (kinds[2], asked[0].options[0][1][0]) or "h" not in phrases else "h"]
    doubt, (symbol, *_) = asked[0].options[0]
    lone = [given for given, kind in zip(givens, kinds, strict=True) if kinds.count(kind) == 1]
    if len(lone) != 1:
        return []
    cost = (
        0.3
        + doubt
        + 2.0 * (kinds[givens.index(lone[0])] not in (symbol, ""))
        + 1.5 * has_any(phrases, "not in proportion")
    )
    partner, other = sorted((g for g in givens if g is not lone[0]), key=lambda g: _distance(reading, g, lone[0]))
    if topic.name == "shadows" and _spread(partner, lone[0]) > _spread(other, lone[0]) + 1:
        partner, other, cost = other, partner, cost + 0.4  # a shadow is seldom ten times as long as what casts it
    unit, facts = asked[0].unit or other.unit or lone[0].unit, [given.fact for given in givens if given.fact]
    values = []
    for given in (lone[0], partner, other):
        is_kept = unit is None or (given is not other and lone[0].unit == partner.unit)
        if given.unit and unit and given.unit != unit and not is_kept:
            facts.append(equivalence(given.unit, unit))
            values.append(scaled(given.value, given.unit.factor / unit.factor))
        else:
            values.append(given.value)
    origin = "similar figures have sides in proportion"
    equation = Equation(apply("/", Unknown(0), values[2]), apply("/", values[0], values[1]), None, origin)
    label, name = topic.terms[symbol].label, unit.name if unit else None
    return [
        Setup(
            PROPOSER, [equation], [Variable(label, name)], [Asked(Unknown(0), label, name)], -cost,
            [f"topic:{topic.name}"], facts=list(dict.fromkeys(facts)),
        )
    ]  # fmt: skip


def _shadow_kinds(reading: Reading, givens: list[Given], cued: list[str]) -> list[str]:
    """In "the shadow of a 3 foot fence is 4 feet", the 3 is a height and the 4 is left for the shadow."""
    tokens, kinds = reading.tokens, list[str]()
    for given, kind in zip(givens, cued, strict=True):
        after, sentence = tokens[given.stop : given.stop + 3], tokens[given.first].sentence
        if after and after[0].tag == "NOUN" and all(token.lemma != "shadow" for token in after[:2]):
            kind = "h"
        elif not kind:
            named = sum(token.lemma == "shadow" for token in tokens[reading.sentences[sentence][0] : given.first])
            taken = sum(k == "s" and tokens[g.first].sentence == sentence for g, k in zip(givens, kinds, strict=False))
            kind = "s" if named > taken else "h"
        kinds.append(kind)
    return kinds


def _spread(one: Given, other: Given) -> float:
    """How unlike two lengths are, as the size of the logarithm of their ratio."""
    a, b = (abs(evaluate(g.value, ())) * float(g.unit.factor if g.unit else 1) for g in (one, other))
    return abs(math.log(a) - math.log(b)) if a and b else 0.0


def _is_no_length(quantity: Quantity) -> bool:
    return bool(quantity.unit.dimension[3]) if quantity.unit else quantity.form in ("fraction", "multiplier")


def _distance(reading: Reading, one: Given, other: Given) -> int:
    """In tokens, with more for each word or stop in between that turns to another object."""
    first, stop = sorted((one.first, other.first))
    turns = (".", "?", "while", "when", "next", "nearby", "if", "same", "beside", "whereas")
    return stop - first + 12 * sum(token.word in turns for token in reading.tokens[first:stop])
