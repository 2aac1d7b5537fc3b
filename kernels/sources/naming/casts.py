"""Casts: guesses at which things of the text are its unknowns, as many things as there are unknowns."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...text.reading import NONE
from .lexicon import lexicon
from .phrases import CONTENT, NOMINAL, is_filler, is_unit, phrase_first, phrase_stop
from .requests import Request
from .scene import Scene
from .terms import Role


class Member(NamedTuple):
    key: str
    token: int  # one mention of it; NONE if the text has none
    label: str = ""  # where it is known without the question


class Cast(NamedTuple):
    origin: str
    prior: float
    members: tuple[Member, ...]
    ranked: bool = False  # whether the members run from the largest to the smallest


def stock_cast(scene: Scene, size: int) -> Cast | None:
    """A boat and its current, a length and a width."""
    for stock in lexicon().casts:
        if len(stock.roles) == size and not stock.cues.isdisjoint(scene.mentions):
            members = tuple(_stock_member(scene, key, label) for key, label in stock.roles)
            return Cast(stock.measure, 3.0, members, ranked=True)
    return None


def _stock_member(scene: Scene, key: str, label: str) -> Member:
    if key != "*":
        return Member(key, scene.mentions.get(key, [NONE])[0], label)
    tokens = scene.reading.tokens
    movers = [index for mover in lexicon().classes["mover"] for index in scene.mentions.get(mover, ())[:1]]
    if movers:
        return Member(scene.keys[min(movers)], min(movers), label.format("the " + tokens[min(movers)].word))
    return Member("still", NONE, label.replace(" of {}", ""))


def asked_cast(scene: Scene, requests: Sequence[Request], size: int) -> Cast | None:
    """One question for each unknown: each has a word that the others lack."""
    if len(requests) != size:
        return None
    words = [{scene.keys[i]: i for i in range(r.stop - 1, r.first, -1) if scene.keys[i]} for r in requests]
    members = []
    tokens_of = scene.reading.tokens
    # In "How many nickels and how many dimes does Ann have", Ann belongs to both questions.
    if not all(any(tokens_of[i].tag == "NAME" for i in own.values()) for own in words):
        words = [{key: i for key, i in own.items() if tokens_of[i].tag != "NAME"} or own for own in words]
    for own in words:
        rest = {key for other in words if other is not own for key in other}
        distinct = sorted(index for key, index in own.items() if key not in rest)
        nouns = [index for index in distinct if scene.reading.tokens[index].tag == "NOUN"]
        tokens = [index for index in distinct if _can_name(scene, index)] or nouns
        known = [index for index in tokens if len(scene.mentions[scene.keys[index]]) > 1]
        if not tokens:
            return None
        known.sort(key=lambda index: scene.reading.tokens[index].tag != "NAME")
        members.append(_member(scene, (known or tokens)[0]))
    return Cast("questions", 4.0, tuple(members))


def text_casts(scene: Scene, roles: Sequence[Role], size: int) -> Iterator[Cast]:
    yield from _listed(scene, size)
    yield from _scaled(scene, roles, size)
    yield from _compared(scene, roles, size)
    yield from _marked(scene, size)
    yield from _kindred(scene, size)


def _listed(scene: Scene, size: int) -> Iterator[Cast]:
    """ "nickels and dimes", "red, blue and green pens"."""
    tokens = scene.reading.tokens
    for index, token in enumerate(tokens):
        if (token.word in ("and", "or") or (token.word == "to" and _in_a_ratio(scene, index))) and index:
            phrases = [_phrase_after(scene, index + 1)]
            joint = index - (tokens[index - 1].word == ",")
            while len(phrases) < size and joint > 0 and tokens[joint - 1].tag in CONTENT:
                first = phrase_first(tokens, joint - 1)
                phrases.insert(0, range(first, joint))
                joint = first - 1 - (first > 1 and tokens[first - 1].tag == "DET")
                if tokens[joint].word != ",":
                    break
            if len(phrases) == size and (members := _contrast(scene, phrases)):
                yield Cast("list", 1.5, members)


def _in_a_ratio(scene: Scene, index: int) -> bool:
    return any(token.word == "ratio" for token in scene.reading.tokens[scene.sentence(index)[0] : index])


def _kindred(scene: Scene, size: int) -> Iterator[Cast]:
    """As many coins, relatives or results of a game as there are unknowns."""
    classes = lexicon().classes
    for name in ("coin", "kin", "result", "verdict"):
        keys = classes[name].intersection(scene.mentions)
        if len(keys) == size:
            yield Cast("kinds", 1.5, tuple(_member(scene, i) for i in sorted(scene.mentions[key][0] for key in keys)))


def _scaled(scene: Scene, roles: Sequence[Role], size: int) -> Iterator[Cast]:
    """The phrases after, and those before, the numbers that multiply the unknowns."""
    anchors = {role.slot: role.token for role in reversed(roles) if role.slot != NONE}
    if len(anchors) < size:
        return
    tokens = scene.reading.tokens
    order = sorted(anchors.values())
    after = [_phrase_after(scene, anchor + (tokens[anchor].quantity != NONE)) for anchor in order]
    subjects = [_subject_phrase(scene, anchor) for anchor in order]
    before = [_phrase_before(scene, anchor) for anchor in order]
    for phrases in (after, subjects, before):
        if members := _contrast(scene, phrases):
            yield Cast("coefficients", 1.5, members)


def _compared(scene: Scene, roles: Sequence[Role], size: int) -> Iterator[Cast]:
    """The two sides of each comparison."""
    tokens = scene.reading.tokens
    sides: list[range] = []
    for role in roles:
        if tokens[role.token].quantity != NONE and (comparison := scene.than(role.token)):
            start = comparison[1]
            base = _phrase_after(scene, start)
            inner = range(phrase_first(tokens, start - 2), start - 1) if start - 2 > role.token + 1 else range(0)
            for subject in (inner, _subject_phrase(scene, role.token)):
                if size == 2 and (members := _contrast(scene, (subject, base))):
                    yield Cast("comparison", 1.5, members)
            sides += [_subject_phrase(scene, role.token), base]
    if size > 2:
        distinct = {tuple(scene.keys[i] for i in side if scene.keys[i])[:1]: side for side in reversed(sides) if side}
        if len(distinct) == size and (members := _contrast(scene, sorted(distinct.values(), key=min))):
            yield Cast("comparison", 1.5, members)


def _marked(scene: Scene, size: int) -> Iterator[Cast]:
    """Things that the text marks by size, by order or by name."""
    mentions, tokens = scene.mentions, scene.reading.tokens
    if size == 2 and ("larger" in mentions or "smaller" in mentions):
        yield Cast("sizes", 2.0, tuple(Member(key, mentions.get(key, [NONE])[0]) for key in ("larger", "smaller")))
    ordinals = ("first", "second", "third", "fourth", "fifth", "sixth")[:size]
    if len(ordinals) == size and any(tokens[i].word == ordinals[-1] for i in mentions.get(ordinals[-1], ())):
        yield Cast("ordinals", 1.5, tuple(Member(key, mentions.get(key, [NONE])[0]) for key in ordinals))
    names = [
        indices[0]
        for indices in mentions.values()
        if tokens[indices[0]].tag in ("NAME", "LETTER") and not (indices[0] and tokens[indices[0] - 1].tag == "NAME")
    ]
    if len(names) == size:
        lettered = all(tokens[index].tag == "LETTER" for index in names)
        yield Cast("names", 3.0 if lettered else 0.8, tuple(_member(scene, index) for index in names))


def _phrase_after(scene: Scene, index: int) -> range:
    """The next noun phrase that names a thing, past "per pound for", "the number of" and "3 times"."""
    tokens, joints = scene.reading.tokens, lexicon().classes["joint"]
    stop = min(scene.sentence(index - 1)[1], index + 9)
    while index < stop and tokens[index].word not in joints and tokens[index].tag != "VERB":
        if tokens[index].tag in CONTENT and _can_name(scene, index) and not is_filler(tokens, index):
            return range(index, max(phrase_stop(tokens, index, scene.sentence(index)[1]), index + 1))
        index += 1
    return range(0)


def _phrase_before(scene: Scene, index: int) -> range:
    """The last noun phrase before a number: "a child's ticket costs $4"."""
    tokens, joints = scene.reading.tokens, lexicon().classes["joint"]
    for last in range(index - 1, max(scene.sentence(index)[0], index - 6) - 1, -1):
        if tokens[last].word in joints or tokens[last].tag == "NUM":
            break
        if tokens[last].tag in NOMINAL and _can_name(scene, last):
            return range(phrase_first(tokens, last), last + 1)
    return range(0)


def coherence(scene: Scene, members: Sequence[Member]) -> float:
    """Unknowns are things of one sort: two coins or two people, but not Mary and her dimes."""
    tokens, kin = scene.reading.tokens, lexicon().classes["kin"]
    named = [tokens[member.token] for member in members if member.token != NONE]
    people = sum(t.tag == "NAME" or t.lemma in kin or t.kind in ("person", "speaker", "hearer") for t in named)
    if 0 < people < len(named):
        return -1.5
    if len(named) > 1 and all(token.tag == "NAME" and token.chunk - named[0].chunk < len(named) for token in named):
        # Those who appear once, side by side, act as one: "Tim and Judy mix two kinds of feed".
        mentions = sum(tokens[i].tag == "NAME" for member in members for i in scene.mentions.get(member.key, ()))
        return -3.0 if mentions == len(members) else 0.7
    results = lexicon().classes["result"]
    if any(tokens[i].tag == "VERB" for m in members if m.key not in results for i in scene.mentions.get(m.key, ())):
        return -1.0
    return 0.7 if people == len(members) or (len({t.kind for t in named}) == 1 and named[0].kind) else 0.0


def _subject_phrase(scene: Scene, token: int) -> range:
    reading = scene.reading
    clause = reading.clauses[reading.tokens[token].clause]
    if clause.subject == NONE:
        return range(0)
    subject = clause.subject
    if reading.tokens[subject].referent != NONE:
        subject = reading.tokens[subject].referent
    if is_filler(reading.tokens, subject):
        return _phrase_after(scene, subject + 1)
    if subject + 1 < token and reading.tokens[subject + 1].tag == "PREP":  # "tickets for children"
        return range(phrase_first(reading.tokens, subject), max(_phrase_after(scene, subject + 1).stop, subject + 1))
    return range(phrase_first(reading.tokens, subject), subject + 1)


def _contrast(scene: Scene, phrases: Sequence[range]) -> tuple[Member, ...] | None:
    """From each phrase, the first word that the other phrases lack."""
    keys = [[scene.keys[index] for index in phrase] for phrase in phrases]
    members = []
    for phrase, own in zip(phrases, keys, strict=True):
        rest = {key for other in keys if other is not own for key in other}
        index = next((i for i, key in zip(phrase, own, strict=True) if key not in rest and _can_name(scene, i)), NONE)
        if index == NONE:
            return None
        members.append(_member(scene, index))
    # "one car" and "the other" are told apart by nothing but their numbers.
    marks = sum(member.key in lexicon().classes["ordinal"] or member.key in ("larger", "smaller") for member in members)
    return tuple(members) if marks in (0, len(members)) else None


def _can_name(scene: Scene, index: int) -> bool:
    token = scene.reading.tokens[index]
    if not scene.keys[index] or token.tag not in CONTENT:
        return scene.keys[index] in ("i", "you", "win", "loss", "tie")
    if token.tag != "NOUN":
        return True
    return token.lemma in ("length", "width", "quarter", "loss") or not (
        token.lemma in lexicon().nouns or is_unit(token)
    )


def _member(scene: Scene, index: int) -> Member:
    return Member(scene.keys[index], index)
