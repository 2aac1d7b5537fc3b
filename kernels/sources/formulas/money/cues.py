"""Cue rows, and the votes that they cast for the role of each slot."""

from functools import cache
from typing import NamedTuple

from ....tables import read_table
from .roles import sorts_by_role
from .slots import MARKS, Slot, Stream, word_class

Votes = tuple[tuple[str, float], ...]
_GAP = frozenset({".."})
_LONGEST_GAP = 6
_GAP_DECAY = 0.96
_REACH = 14  # words between a term and a slot
_SECOND_VOTE = 0.15  # a role gets its strongest vote in full, and this share of the others


class Cue(NamedTuple):
    """A phrase, each place of which is a set of words. Matching starts from places[key] and works outwards."""

    places: tuple[frozenset[str], ...]
    key: int
    anchor: int  # the place of "#" or "?"; -1 for a term, which votes for whatever slot is near
    votes: Votes
    check: frozenset[str]  # another of the places, by which most texts are turned away at once
    takers: frozenset[str]  # the sorts of slot that its roles fit


class Match(NamedTuple):
    first: int
    stop: int
    votes: Votes
    takers: frozenset[str]


@cache
def _cues(topic: str) -> dict[str, list[Cue]]:
    """By the words of the key, which is the place least likely to be met."""
    index: dict[str, list[Cue]] = {}
    common = word_class("link") | word_class("common") | {"#", "?", "..", "S", *MARKS.values()}
    for voted, phrases in read_table(f"formulas/money/{topic.replace(' ', '-')}.txt", 2):
        votes = tuple((role, float(weight or 0)) for role, _, weight in (v.partition(":") for v in voted.split()))
        takers = frozenset[str]().union(*(sorts_by_role(topic).get(role, ()) for role, _ in votes))
        for phrase in phrases.split(","):
            parts = phrase.split()
            places = tuple(map(_place, parts))
            anchor = parts.index("#") if "#" in parts else parts.index("?") if "?" in parts else -1
            solid = (k for k, part in enumerate(parts) if part not in ("#", ".."))
            key, *others = sorted(solid, key=lambda k: (not places[k].isdisjoint(common), parts[k] == "?"))
            cue = Cue(places, key, anchor, votes, places[others[0] if others else key], takers)
            for word in places[key]:
                index.setdefault(word, []).append(cue)
    return index


def _place(part: str) -> frozenset[str]:
    return frozenset(word for p in part.split("/") for word in (word_class(p[1:]) if p[0] == "@" else (p,)))


def _extend(stream: Stream, cue: Cue, k: int, i: int, step: int) -> tuple[int, int, int] | None:
    """Match places k, k + step, ... from i. Gives the last index, the anchor's index or -1, and the words skipped."""
    if not 0 <= k < len(cue.places):
        return i - step, -1, 0
    if not 0 <= i < len(stream.words):
        return None
    place = cue.places[k]
    if place == _GAP:
        for skipped in range(_LONGEST_GAP + 1):
            j = i + step * skipped
            if rest := _extend(stream, cue, k + step, j, step):
                return rest[0], rest[1], rest[2] + skipped
            if not 0 <= j < len(stream.words) or stream.words[j] in (".", "$", "?"):
                break
        return None
    if "#" in place:
        if i not in stream.slots or stream.words[i] == "?":
            return None
    elif stream.words[i] not in place and stream.lemmas[i] not in place:
        return None
    rest = _extend(stream, cue, k + step, i + step, step)
    return (rest[0], i, rest[2]) if rest and k == cue.anchor else rest


def cast_votes(stream: Stream, topic: str) -> dict[str, float]:
    """Fill in each slot's votes.

    Returns the votes for names that are not roles, which describe the whole text.
    """
    index, sorts, terms = _cues(topic), sorts_by_role(topic), []
    flags: dict[str, float] = {}
    present = {*stream.words, *stream.lemmas}
    cast: dict[int, list[tuple[str, float]]] = {at: [] for at in stream.slots}
    for i, (word, lemma) in enumerate(zip(stream.words, stream.lemmas, strict=True)):
        for cue in index.get(word, []) + (index.get(lemma, []) if lemma != word else []):
            if cue.check.isdisjoint(present):
                continue
            right = _extend(stream, cue, cue.key, i, 1)
            left = right and _extend(stream, cue, cue.key - 1, i - 1, -1)
            if not right or not left:
                continue
            takers = cue.takers
            if cue.anchor < 0 and takers:
                terms.append(Match(left[0], right[0] + 1, cue.votes, takers))
            elif cue.anchor >= 0:
                at = max(left[1], right[1])
                if takers and not stream.slots[at].fits(takers):
                    continue
                cast[at] += [(role, w * _GAP_DECAY ** (left[2] + right[2])) for role, w in cue.votes]
            flags.update([(name, max(w, flags.get(name, w))) for name, w in cue.votes if name not in sorts])
    for term in terms:
        for outer in terms:  # "price" within "sale price" has no say over the slots that the longer term can take
            if outer.first <= term.first and term.stop <= outer.stop and outer[:2] != term[:2]:
                term = term._replace(takers=term.takers - outer.takers)
        for at, share in _reach(stream, term) if term.takers else ():
            cast[at] += [(role, weight * share) for role, weight in term.votes]
    for at, slot in stream.slots.items():
        slot.votes = _tally(slot, cast[at], sorts)
    return {name: weight for name, weight in flags.items() if "!" + name not in flags}


@cache
def vocabulary(topic: str) -> frozenset[str]:
    return frozenset(word for cues in _cues(topic).values() for cue in cues for place in cue.places for word in place)


def _reach(stream: Stream, term: Match) -> list[tuple[int, float]]:
    """The slots that a term may describe, and how surely: "a tax of $4", "$4 in tax", "what is the tax"."""
    link, stops, close = word_class("link"), word_class("boundary"), word_class("joining")
    found = []
    for step, i in ((1, term.stop), (-1, term.first - 1)):
        share, touching = 1.0, True
        for _ in range(_REACH):
            if not 0 <= i < len(stream.words) or stream.words[i] == ".":
                break
            slot, word = stream.slots.get(i), stream.lemmas[i]
            if slot and slot.fits(term.takers) and not (slot.question and step == 1):
                behind = step == -1 and not slot.question
                found.append((i, share * (1.1 if touching else 0.45) if behind else share))
                if not slot.question or step == -1:
                    break
            elif slot:
                share *= 0.95 if slot.sort == "period" else 0.75
            else:
                share *= 0.99 if word in link else 0.55 if word in stops else 0.88
            touching = touching and (word in close or stream.words[i] == "P")
            i += step
    if len(found) == 2:  # the nearer claim weakens the other
        best = max(share for _, share in found)
        if stream.slots[found[1][0]].question and found[1][1] > 0.85:  # "find the present value of $900"
            return [(found[0][0], 0.25 * found[0][1]), found[1]]
        found = [(at, share if share == best else share * share / best * 0.8) for at, share in found]
    return found


def _tally(slot: Slot, cast: list[tuple[str, float]], sorts: dict[str, frozenset[str]]) -> dict[str, float]:
    votes: dict[str, float] = {}
    for role, weight in sorted(cast, key=lambda vote: -vote[1]):
        if role in sorts and slot.fits(sorts[role]):
            votes[role] = votes[role] + weight * (_SECOND_VOTE if weight > 0 else 1) if role in votes else weight
    return votes
