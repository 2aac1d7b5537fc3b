"""Reasons to trust a derivation less, beyond those that the engine knows."""

from functools import cache

from ....tables import read_table
from ....text.reading import NONE, Reading
from ...derivation import Derivation
from ..engine import Binding
from .cues import vocabulary
from .roles import roles_by_topic, strength
from .slots import Slot, is_money, word_class

Cast = list[tuple[Slot, str]]

_SURE_VOTE = 1.6
_SHORT_TEXT = 60  # tokens
_MOST_PERCENT = {"rate": 40, "tax_rate": 40, "tip_rate": 50, "commission_rate": 60, "discount_rate": 99, "percent": 100}
_NEVER_A_STEP = ("time", "rate", "discount_rate", "markup_rate", "profit_rate", "up", "down", "market_yield")


@cache
def _warnings() -> dict[str, list[tuple[float, frozenset[str], tuple[str, ...]]]]:
    found: dict[str, list[tuple[float, frozenset[str], tuple[str, ...]]]] = {}
    for cost, words, explained, topics in read_table("formulas/money/doubts.txt", 4):
        for word in words.split():
            found.setdefault(word, []).append((float(cost), frozenset(explained.split()), (*topics.split(),) or ("",)))
    return found


def doubts_of_text(reading: Reading, lemmas: list[str], topic: str, cast: Cast, flags: set[str]) -> dict[str, float]:
    """The cost of each doubt that is known before anything is solved, by name."""
    roles, warnings = roles_by_topic()[topic], _warnings()
    met = dict.fromkeys(("question not described", "role guessed", "number said twice", "unlike things"), 0.0)
    seen = set()
    for slot, name in cast:
        if slot.sort == "period":
            continue
        if (lack := _SURE_VOTE - strength(slot, name, roles[name])) > 0:
            met["question not described" if slot.question else "role guessed"] += lack * (1.2 if slot.question else 0.5)
        if not slot.question and (name, slot.value) in seen and not roles[name].combines:
            met["number said twice"] += 0.2 if is_money(slot.unit) else 1.0
        seen.add((name, slot.value))
    sizes = [slot for slot, name in cast if "amount" in roles[name].sorts and roles[name].askable and name != "number"]
    if len({slot.unit.dimension for slot in sizes if slot.unit}) > 1 or len({s.sort == "time" for s in sizes}) > 1:
        met["unlike things"] = 2.5
    elif topic == "commerce" and any(_counts_things(reading, slot) for slot in sizes):
        met["unlike things"] = 1.5
    rows = {row for lemma in lemmas for row in warnings.get(lemma, ())}
    met["word not understood"] = sum(
        cost for cost, explained, topics in rows if topic.startswith(topics) and explained.isdisjoint(flags)
    )
    met["question about something else"] = 1.5 * _strays(reading, topic)
    met["long text"] = max(0, len(reading.tokens) - _SHORT_TEXT) / 100
    return {name: cost for name, cost in met.items() if cost}


def _strays(reading: Reading, topic: str) -> bool:
    """Whether a question counts a thing, or names a person, that the rest of the text never mentions."""
    if len(reading.sentences) < 2:
        return False
    for question in reading.questions:
        inside = reading.tokens[question.first : question.stop]
        outside = {token.lemma for token in (*reading.tokens[: question.first], *reading.tokens[question.stop :])}
        known = outside | vocabulary(topic) | word_class("vague") | word_class("time")
        nouns = [token.lemma in known for token in inside if token.tag in ("NOUN", "NAME")]
        if nouns.count(False) > nouns.count(True) and not (question.unit and nouns.count(False) == 1):
            return True
    return False


def _counts_things(reading: Reading, slot: Slot) -> bool:
    if slot.quantity == NONE or is_money(slot.unit):
        return False
    quantity = reading.quantities[slot.quantity]
    return slot.unit is not None or quantity.noun == quantity.token + 1


def doubts_of_solution(binding: Binding, derivation: Derivation) -> dict[str, float]:
    met, terms = {}, binding.topic.terms
    asked = {want.symbol for want in binding.wants}
    labels = {variable.label: slot for slot, variable in enumerate(derivation.unknowns)}
    root = derivation.roots[0] if derivation.roots else ()
    for symbol in _NEVER_A_STEP:
        if symbol in terms and terms[symbol].label in labels and symbol not in asked:
            met["detour"] = 1.5
    for symbol, most in _MOST_PERCENT.items():
        if symbol in asked and root and root[labels[terms[symbol].label]] > most:
            met["unlikely value"] = 0.8
    if any(abs(value) < 1e-9 for value in root):
        met["unlikely value"] = 1.5
    return met
