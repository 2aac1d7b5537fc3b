"""Tells the part from the whole by what is said of each: "35% of the pupils walk ... how many walk?"."""

from ....text.reading import NONE, Reading
from .slots import Slot, Stream, word_class, word_rows

_CONTENT = ("NOUN", "VERB", "ADJ", "NAME")
_SAME, _OTHER = 2.8, 2.2


def vote_on_shares(reading: Reading, stream: Stream) -> dict[str, float]:
    """Adds to the slots' votes, and returns the doubts that it meets."""
    percents = [slot for slot in stream.slots.values() if slot.sort == "percent"]
    amounts = [slot for slot in stream.slots.values() if slot.sort not in ("percent", "period", "date")]
    if len(percents) != 1:
        return {"doubt_several_percents": 1.5} if sum(bool(slot.question) for slot in percents) > 1 else {}
    percent = percents[0]
    said = {slot.at: _said_of(reading, stream, slot) for slot in (percent, *amounts)}
    base = _base(reading, stream, percent)
    trait = said[percent.at] - base
    negated = _negated(reading, stream, percent)
    opposites = {b for name, pair in word_rows() if name == "opposite" for a, b in _both_ways(pair) if a in trait}
    common = set.intersection(*said.values()) if len(amounts) > 1 else set()
    doubts: dict[str, float] = {}
    if percent.question and _are_kinds(reading, amounts):
        for slot in amounts:
            slot.votes = {"part" if said[slot.at] & trait - common else "other": _SAME}
        return doubts
    for slot in amounts:
        words = said[slot.at]
        shared = len(words & trait - common)
        if words & opposites - trait or (shared and negated != _negated(reading, stream, slot)):
            _add(percent if percent.question else slot, "rest_percent" if percent.question else "rest", _SAME + 1)
        elif shared:
            _add(slot, "part", _SAME * (0.5 + 0.5 * shared / len(trait - common)))
        elif trait:
            _add(slot, "whole", _OTHER if words & base or not words else _OTHER / 2)
        others = {token.lemma for token in reading.tokens if not slot.question or token.start < slot.question.span[0]}
        if slot.question and not shared and not words & opposites and words - others:
            doubts["doubt_new_word"] = 0.9
    return doubts


def _are_kinds(reading: Reading, amounts: list[Slot]) -> bool:
    """ "12 boys and 18 girls": a list in one clause, of which none is the whole."""
    if len(amounts) < 2 or any(slot.votes.get("whole", 0) > 3.5 or slot.unit for slot in amounts):
        return False
    tokens = [reading.quantities[slot.quantity].token for slot in amounts if slot.quantity != NONE]
    listed = all(reading.tokens[k - 1].word in ("and", ",") for k in tokens[1:])
    return listed and len({reading.tokens[k].clause for k in tokens}) == 1


def _add(slot: Slot, role: str, vote: float) -> None:
    old = slot.votes.get(role, 0.0)
    slot.votes[role] = max(old, vote) + 0.3 * min(old, vote)


def _both_ways(pair: str) -> list[tuple[str, str]]:
    first, *others = pair.split()
    return [(a, b) for other in others for a, b in ((first, other), (other, first))]


def _extent(reading: Reading, stream: Stream, slot: Slot) -> range:
    """The tokens of the slot's clause, from its verb or from itself on, as far as the next number of a list."""
    at = stream.tokens[slot.at]
    clause = reading.clauses[reading.tokens[at].clause]
    if slot.question:
        return range(at, slot.question.stop)
    first, stop = (clause.verb if clause.first <= clause.verb < at else at), clause.stop
    if any(token.quantity != NONE for token in reading.tokens[first:at]):
        first = at
    while stop < len(reading.tokens) and reading.tokens[stop].word in ("who", "that", "were", "are"):
        stop = reading.clauses[reading.tokens[stop].clause].stop
    later = (
        k
        for k in range(at + 1, stop)
        if reading.tokens[k].quantity != NONE and reading.tokens[k - 1].word in (",", "and")
    )
    return range(first, next(later, stop))


def _said_of(reading: Reading, stream: Stream, slot: Slot) -> set[str]:
    tokens = (reading.tokens[k] for k in _extent(reading, stream, slot))
    return {token.lemma for token in tokens if token.tag in _CONTENT} - word_class("empty")


def _negated(reading: Reading, stream: Stream, slot: Slot) -> bool:
    return any(reading.tokens[k].tag == "NEG" for k in _extent(reading, stream, slot))


def _base(reading: Reading, stream: Stream, percent: Slot) -> set[str]:
    """The words of the phrase that the percent is of."""
    extent = _extent(reading, stream, percent)
    at = stream.tokens[percent.at]
    of = next((k for k in range(at + 1, min(at + 4, extent.stop)) if reading.tokens[k].word == "of"), None)
    base = set()
    for token in reading.tokens[of + 1 : extent.stop] if of else ():
        if token.tag in ("VERB", "AUX", "PUNCT") and token.form != "participle":
            break
        base.add(token.lemma)
    return base
