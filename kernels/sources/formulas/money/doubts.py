"""Reasons to trust a setup less, beyond those that the engine knows."""

from functools import cache

from ....algebra.expressions import Number
from ....setup.structure import Setup
from ....tables import read_table
from ....text.reading import NONE, Reading
from ..engine import Binding
from .cues import vocabulary
from .roles import roles_by_topic, strength
from .slots import Slot, Stream, is_money, word_class
from .values import COUNTS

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
    met = dict.fromkeys(("question not described", "role guessed", "unlike things"), 0.0)
    for slot, name in cast:
        if slot.sort == "period":
            continue
        if (lack := _SURE_VOTE - strength(slot, name, roles[name])) > 0:
            met["question not described" if slot.question else "role guessed"] += lack * (1.2 if slot.question else 0.5)
    sizes = [
        slot for slot, name in cast if "amount" in roles[name].sorts and roles[name].askable and name not in COUNTS
    ]
    if len({slot.unit.dimension for slot in sizes if slot.unit}) > 1 or len({s.sort == "time" for s in sizes}) > 1:
        met["unlike things"] = 2.5
    elif any(is_money(slot.unit) for slot in sizes) and any(slot.sort == "count" for slot in sizes):
        met["unlike things"] = 2.0
    elif topic == "commerce" and any(_counts_things(reading, slot) for slot in sizes):
        met["unlike things"] = 1.5
    rows = {row for lemma in lemmas for row in warnings.get(lemma, ())}
    met["word not understood"] = sum(
        cost for cost, explained, topics in rows if topic.startswith(topics) and explained.isdisjoint(flags)
    )
    met["question about something else"] = 1.5 * _strays(reading, topic)
    asking = {token.lemma for q in reading.questions for token in reading.tokens[q.first : q.stop]}
    if topic.startswith("percent") and not asking.isdisjoint(word_class("further step")):
        answers = {name for slot, name in cast if slot.question}
        met["further step asked"] = 1.2 * answers.isdisjoint(word_class("last step"))
    names = {name for _, name in cast}
    if "payment" in names and names.isdisjoint(("payments", "number")):
        met["payment that does not recur"] = 1.5 * word_class("recurring").isdisjoint(lemmas)
    if topic == "commerce" and "number" in names:
        met["several prices of each"] = 1.5 * (sum(lemma in ("each", "per", "apiece") for lemma in lemmas) > 1)
    met["options in words"] = 1.5 * (len(reading.choices) > 1 and all(c.value is None for c in reading.choices))
    met["long text"] = max(0, len(reading.tokens) - _SHORT_TEXT) / 100
    return {name: cost for name, cost in met.items() if cost}


def doubts_of_idle(stream: Stream, cast: Cast, idle: list[Slot]) -> dict[str, float]:
    """Periods, times and verbs such as "triples" that play no part. The engine counts only numbers."""
    met = {}
    periods = {slot.value for slot in stream.slots.values() if slot.sort == "period"}
    spare = [slot for slot in idle if slot.sort == "period"]
    if any(slot.sort == "multiple" and slot.quantity in (NONE, *stream.accounted) for slot in idle):
        met["unused multiple"] = 1.5
    if any(slot.value > 1 for slot in spare) and any(name in ("compounding", "time") for _, name in cast):
        met["period not explained"] = 1.2
    if spare and not any(slot.sort == "period" for slot, _ in cast):
        lengths = sum(slot.sort == "time" and slot.quantity != NONE for slot in idle)
        if len(periods) + lengths > 1:
            met["periods differ"] = 1.2
    return met


def _strays(reading: Reading, topic: str) -> bool:
    """Whether a question counts a thing, or names a person, that the rest of the text never mentions."""
    if len(reading.sentences) < 2:
        return False
    for question in reading.questions:
        inside = reading.tokens[question.first : question.stop]
        outside = {token.lemma for token in (*reading.tokens[: question.first], *reading.tokens[question.stop :])}
        known = outside | vocabulary(topic) | word_class("vague") | word_class("time") | word_class("opposite")
        named = [token for token in inside if token.tag == "NAME"]
        named += [] if question.unit else [reading.tokens[k] for k in question.targets[:1]]
        nouns = {token.lemma for token in inside if token.tag == "NOUN"}
        if nouns and nouns.isdisjoint(known) and not question.unit and all(token.tag != "NUM" for token in inside):
            return True
        if any(token.lemma not in known and token.tag in ("NOUN", "NAME") for token in named):
            return True
    return False


def _counts_things(reading: Reading, slot: Slot) -> bool:
    if slot.quantity == NONE or is_money(slot.unit):
        return False
    quantity = reading.quantities[slot.quantity]
    return slot.unit is not None or quantity.noun == quantity.token + 1


def doubts_of_solution(binding: Binding, setup: Setup) -> dict[str, float]:
    met, terms = {}, binding.topic.terms
    asked = {want.symbol for want in binding.wants}
    labels = {variable.label: slot for slot, variable in enumerate(setup.unknowns)}
    root = setup.roots[0] if setup.roots else ()
    dated = not binding.values.keys().isdisjoint(("age", "year", "number")) or "number" in asked
    for symbol in _NEVER_A_STEP:
        if (
            symbol in terms
            and terms[symbol].label in labels
            and symbol not in asked
            and not (symbol == "time" and dated)
        ):
            met["detour"] = 1.5
    for symbol, most in _MOST_PERCENT.items():
        if symbol in asked and root and root[labels[terms[symbol].label]] > most:
            met["unlikely value"] = 0.8
    given = [value.value for value in binding.values.values() if isinstance(value, Number) and value.quantity != NONE]
    answers = [root[labels[terms[symbol].label]] for symbol in asked] if root else []
    if any(abs(answer - number) < 1e-9 for answer in answers for number in given):
        met["answer was given"] = 0.8
    if any(abs(value) < 1e-9 for value in root):
        met["unlikely value"] = 1.5
    return met
