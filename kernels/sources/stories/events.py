"""Events: the stretches of a story that each have one verb, and who does it.

They are cut finer than a Reading's clauses ("after selling 5" is one), and know what their verb does to a stock.
"""

from dataclasses import dataclass, field
from itertools import pairwise

from ...text.reading import NONE, Reading, Token
from .lexicon import role_of, word_class
from .mention import NO_WORDS, Words

NOMINAL = ("NOUN", "NAME")
VERBAL = ("VERB", "AUX")
_SUBJECT_PRONOUNS = ("he", "she", "they", "we", "i", "there")
_OPENERS = ("how", "what", "who", "which", ",", ";", ":", "after", "before")
_INSIDE_A_QUESTION = ("that", "who", "which", "and", "when", "before", "after")


@dataclass(slots=True)
class Event:
    first: int
    stop: int
    sentence: int
    asks: bool = False
    verb: int = NONE
    lemma: str = ""
    role: str = "state"
    subject: list[int] = field(default_factory=list)
    owner: Words = NO_WORDS
    flags: set[str] = field(default_factory=set)
    lead: range = range(0)  # the words of a subject that it shares with the event before


def find_tag(tokens: list[Token], first: int, stop: int, tags: tuple[str, ...]) -> int:
    """The first token with one of the tags, or else stop."""
    return next((i for i in range(first, stop) if tokens[i].tag in tags), stop)


def find_word(tokens: list[Token], first: int, stop: int, words: tuple[str, ...]) -> int:
    return next((i for i in range(first, stop) if tokens[i].word in words), stop)


def word_at(tokens: list[Token], at: int) -> str:
    return tokens[at].word if 0 <= at < len(tokens) else ""


def tag_at(tokens: list[Token], at: int) -> str:
    return tokens[at].tag if 0 <= at < len(tokens) else ""


def _has_verb(tokens: list[Token], first: int, stop: int) -> bool:
    """In "and 25 tickets playing darts" or "and 8 to build a shed", the verb only describes the number."""
    listed = tokens[first].word in ("and", ",") and tag_at(tokens, first + 1) == "NUM"
    had = any(token.lemma in ("have", "there") for token in tokens[max(first - 5, 0) : first])
    if listed and had and tokens[stop - 1 - (tokens[stop - 1].tag == "PUNCT")].word == "left":
        stop = find_word(tokens, first, stop, ("left",))  # "had 5 books and 3 pens left"
    return any(
        tokens[i].tag in VERBAL
        and not (listed and (tokens[i].form == "ing" or tokens[i - 1].word in ("to", "different")))
        for i in range(first, stop)
    )


def _cuts(tokens: list[Token], first: int, stop: int) -> list[int]:
    cuts, verb_seen, comparing = [first], False, False
    for i in range(first, stop):
        token = tokens[i]
        word = token.word
        comparing = comparing or word in ("than", "as", "between", "twice", "times")
        asking = tokens[cuts[-1]].word in ("how", "what")
        if (
            asking
            and word in _INSIDE_A_QUESTION
            or word in ("what", "that")
            and comparing
            or word in ("what", "that", "which")
            and word_at(tokens, i - 1) == "of"
        ):
            continue
        opens = word in _OPENERS or token.tag in ("SUB", "CONJ") and word not in ("as", "or")
        new_subject = verb_seen and word in _SUBJECT_PRONOUNS and tag_at(tokens, i + 1) in (*VERBAL, "ADV")
        if i > first and (opens or new_subject and not asking and not comparing):
            cuts.append(i)
            verb_seen = comparing = False
        verb_seen = verb_seen or token.tag in VERBAL
    return [*cuts, stop]


def _leads(tokens: list[Token], first: int, start: int, end: int) -> bool:
    """Does a piece with no verb begin what follows: "after lunch,", or the "and Bo" of "and Bo and Al ran"?"""
    first_of_two = end - start == 2 and tokens[start + 1].tag == "NAME" and word_at(tokens, end) == "and"
    counted = tokens[start].word == "," and tag_at(tokens, start + 1) == "NUM" and word_at(tokens, end) == "and"
    fresh = counted and tag_at(tokens, end + 1) == "NUM" and find_tag(tokens, first, start, ("NUM",)) == start
    return first_of_two or fresh or tokens[start].tag in ("SUB", "WH")


def _stretches(tokens: list[Token], first: int, stop: int) -> list[tuple[int, int]]:
    """A piece with no verb continues the list before it, unless it leads to the next."""
    stretches: list[tuple[int, int]] = []
    waiting = NONE
    for start, end in pairwise(_cuts(tokens, first, stop)):
        if _has_verb(tokens, start, end):
            stretches.append((start if waiting == NONE else waiting, end))
            waiting = NONE
        elif waiting == NONE and stretches and not _leads(tokens, first, start, end):
            stretches[-1] = (stretches[-1][0], end)
        elif waiting == NONE:
            waiting = start
    return stretches if waiting == NONE else [*stretches, (waiting, stop)]


def _main_verb(tokens: list[Token], event: Event) -> int:
    """Past helpers and past "wants to" or "ended up", noting on the way that something is only needed, or not done."""
    verbs = [i for i in range(event.first, event.stop) if tokens[i].tag == "VERB"]
    if not verbs:
        return next((i for i in range(event.first, event.stop) if tokens[i].tag == "AUX"), NONE)
    verb, number = verbs[0], find_tag(tokens, event.first, event.stop, ("NUM",))
    for following in verbs[1:]:
        between, lemma = tokens[verb + 1 : following], tokens[verb].lemma
        if tokens[following].word == "left" or any(token.word == "than" for token in between):
            break
        infinitive = tokens[following - 1].word == "to"
        if infinitive and tokens[following].lemma in ("start", "begin"):
            break
        adjacent = all(token.tag in ("ADV", "ADJ", "NEG") or token.word in ("to", "up", "out") for token in between)
        inverted = event.asks and (
            lemma == "do"
            or lemma == "have"
            and sum(token.tag not in ("NEG", "ADV") for token in between) == 1
            and not infinitive
        )
        if infinitive and adjacent and lemma in word_class("needing"):
            event.flags.add("need")
        elif infinitive and adjacent and lemma in word_class("failing"):
            event.flags.add("not")
        elif (
            event.asks
            and lemma == "be"
            and (
                between[-1:]
                and between[-1].tag in ("PRON", "NAME")
                and "what" in (token.word for token in tokens[event.first : verb])
                or tokens[following - 2].word == "able"
            )
        ):
            pass  # "what is the number of boxes they sold"
        elif following + 1 == number and not event.asks and tokens[following - 1].word in ("to", "by"):
            pass  # "used a grant to buy 40 books"
        elif not inverted and not (adjacent and lemma in word_class("helping")):
            break
        verb = following
    return verb


def _heads(tokens: list[Token], first: int, stop: int) -> list[int]:
    """The heads of the last noun phrase outside a prepositional one, and of those joined to it."""
    heads: list[int] = []
    governed = joined = False
    for i in range(first, stop):
        token = tokens[i]
        timely = token.kind in ("time", "day") and token.lemma != "age"
        if token.tag == "PREP":
            governed = True
        elif token.word in (",", "and"):
            governed, joined = False, bool(heads)
        elif token.tag == "PRON" and token.word in (*_SUBJECT_PRONOUNS, "you", "it"):
            heads, governed = [*heads, i] if joined else [i], False
        elif token.tag in NOMINAL:
            goes_on = tag_at(tokens, i + 1) in (token.tag, "NOUN") or word_at(tokens, i + 1) == "'s"
            if goes_on and i + 1 < stop and not timely:
                continue
            last_chance = token.tag == "NAME" and i + 1 == stop and not heads
            if (last_chance or not governed) and not timely:
                heads = [*heads, i] if joined else [i]
            governed = joined = False
    return heads


def person(tokens: list[Token], at: int, besides: Words = NO_WORDS) -> Words:
    """Whom a noun or pronoun names; nobody in particular for "they". The "him" of "Al gave him" is not Al."""
    token = tokens[at]
    if token.tag not in ("PRON", "POSS"):
        return frozenset([token.lemma.lower()])
    if token.kind in ("speaker", "hearer"):
        return NO_WORDS if token.word in ("we", "us", "our") else frozenset([token.kind])
    if token.kind not in ("male", "female"):
        return NO_WORDS
    opposite = "female" if token.kind == "male" else "male"
    referent = token.referent - 2 * (
        token.referent > 1 and tokens[token.referent - 1].word == "'s" and _is_lifeless(tokens[token.referent])
    )
    kin = referent != NONE and word_at(tokens, referent + 1) == "'s" and tag_at(tokens, referent + 2) == "NOUN"
    if kin and tokens[referent + 2].kind == token.kind and word_at(tokens, at - 1) == "." and token.tag == "PRON":
        rest = tokens[at : find_word(tokens, at, len(tokens), (".", "?"))]
        referent += 2 * any(other.lemma == tokens[referent].lemma for other in rest)  # "she is older than Ava"
    candidates = [tokens[referent]] if referent != NONE else []
    candidates += [
        tokens[i]
        for i in range(at - 1, -1, -1)
        if tokens[i].tag == "NAME" and tokens[i].kind not in (opposite, "day", "month")
    ]
    names = [other.lemma.lower() for other in candidates if other.tag in NOMINAL]
    return frozenset([name for name in names if name not in besides][:1])


def holder(tokens: list[Token], head: int) -> Words:
    """The owner that a subject stands for: Al for "Al's kite", but the mother for "Al's mother"."""
    if tokens[head].word in ("other", "another"):
        return NO_WORDS
    if tag_at(tokens, head + 1) == "LETTER":
        return person(tokens, head + 1)
    if tokens[head].lemma in word_class("measured") - {"number", "amount"} and word_at(tokens, head + 1) == "of":
        end = find_tag(tokens, head + 2, len(tokens), (*VERBAL, "PREP", "PUNCT", "CONJ"))
        if tag_at(tokens, end - 1) in NOMINAL and find_tag(tokens, head, end, ("NUM",)) == end:
            return holder(tokens, end - 1)  # "the price of the hat"
    if tokens[head].tag == "NOUN" and tokens[head].kind not in word_class("people"):
        if word_at(tokens, head - 1) in ("his", "her") and (named := person(tokens, head - 1)):
            return named
        for at in range(head - 1, max(head - 4, 0), -1):
            if tokens[at].word == "'s" and tokens[at - 1].tag == "NAME":
                return person(tokens, at - 1)
    return person(tokens, head)


def _subject(tokens: list[Token], event: Event) -> list[int]:
    if not event.asks:
        return _heads(tokens, event.first, find_tag(tokens, event.first, event.stop, VERBAL))
    wh = find_tag(tokens, event.first, event.stop, ("WH",))
    helper = find_tag(tokens, wh, event.stop, VERBAL)
    if helper < event.verb:
        return _heads(tokens, helper + 1, event.verb)
    counts = word_at(tokens, wh + 1) == "many" and tokens[event.verb].word in ("are", "were")
    if event.lemma == "be" and word_at(tokens, wh) == "how" and not counts:  # "how tall is the tree"
        return _heads(tokens, event.verb + 1, find_tag(tokens, event.verb, event.stop, ("PREP", "SUB")))
    return [i for i in range(wh + 1, event.verb) if tokens[i].word in ("he", "she")]


def particles(tokens: list[Token], verb: int, stop: int) -> list[str]:
    nearby = tokens[verb + 1 : min(verb + 5, stop)]
    return [token.word for token in nearby if token.tag in ("PREP", "ADV") or token.word in ("rid", "go", "home")]


def _read_verb(tokens: list[Token], event: Event) -> None:
    verb = tokens[event.verb]
    event.lemma, event.role = verb.lemma, role_of(verb, particles(tokens, event.verb, event.stop))
    helpers = tokens[event.first : event.verb]
    if verb.form in ("participle", "past") and any(token.lemma == "be" for token in helpers):
        event.flags.add("passive")
        if verb.word == "left":
            event.lemma, event.role = "be", "state"
    elif verb.word == "left" and word_at(tokens, event.verb + 1) == "with" and tag_at(tokens, event.verb + 2) == "NUM":
        event.lemma, event.role = "have", "state"
    if any(token.tag == "NEG" for token in helpers) or tag_at(tokens, event.verb + 1) == "NEG":
        event.flags.add("not")
    if event.role == "need":
        event.flags.add("need")


def _is_lifeless(token: Token) -> bool:
    return token.tag == "NOUN" and token.kind not in word_class("people") and token.kind != "animal"


def _read_owner(tokens: list[Token], event: Event, before: Event | None) -> None:
    event.subject = _subject(tokens, event)
    event.owner = NO_WORDS.union(*(holder(tokens, at) for at in event.subject))
    if event.subject and all(_is_lifeless(tokens[at]) and tokens[at].lemma in event.owner for at in event.subject):
        event.flags.add("lifeless")
    if before is None:
        return
    if event.subject:
        if tokens[event.subject[0]].word == "it" and before.subject and tokens[before.subject[0]].tag == "NOUN":
            event.owner = before.owner
    elif tokens[event.first].word in ("who", "which", "that") and tokens[event.first - 1].tag in NOMINAL:
        event.subject, event.owner = [event.first - 1], person(tokens, event.first - 1)
    elif (
        tokens[event.first].word == "who"
        and word_at(tokens, event.first - 1) == ","
        and tag_at(tokens, event.first - 2) in NOMINAL
    ):
        event.subject, event.owner = [event.first - 2], person(tokens, event.first - 2)
    elif not event.asks and find_tag(tokens, event.first, event.verb, ("NUM", "DET")) == event.verb:
        event.owner = before.owner
        if before.sentence == event.sentence and before.subject:
            event.lead = range(before.first, before.verb)
        if before.sentence == event.sentence and "need" in before.flags and tokens[event.verb].form == "base":
            event.flags.add("need")


def _prefer_the_holder(tokens: list[Token], event: Event, earlier: list[Event]) -> None:
    """In "Al had 5. Bo gave him 2. Now he has 7", he is Al, whose stock the story is about."""
    if event.role == "state" and [tokens[at].word for at in event.subject] == ["it"]:
        kept = [
            other
            for other in earlier
            if other.role == "state" and other.subject and _is_lifeless(tokens[other.subject[0]])
        ]
        if kept and not _is_lifeless(tokens[next(other for other in reversed(earlier) if other.subject).subject[0]]):
            event.owner = kept[-1].owner
    if event.role != "state" or [tokens[at].word for at in event.subject] not in (["he"], ["she"]):
        return
    holders = [other for other in earlier if other.role == "state" and len(other.owner) == 1 and other.lemma == "have"]
    own = [other for other in earlier if other.owner == event.owner]
    if len({other.owner for other in holders}) != 1 or not own or not holders[0].subject:
        return
    meddled = all(other.role == "give" or other.lemma in word_class("taking") for other in own)
    if meddled and tokens[holders[0].subject[0]].kind != {"he": "female", "she": "male"}[tokens[event.subject[0]].word]:
        event.owner = holders[0].owner


def find_events(reading: Reading) -> list[Event]:
    tokens = reading.tokens
    starts = [
        question.first + (tag_at(tokens, question.first) == "PREP" and tag_at(tokens, question.first + 1) == "WH")
        for question in reading.questions
    ]
    events: list[Event] = []
    for sentence, (first, stop) in enumerate(reading.sentences):
        for start, end in _stretches(tokens, first, stop):
            event = Event(start, end, sentence, any(start <= at < end for at in starts))
            before = events[-1] if events else None
            event.verb = _main_verb(tokens, event)
            if event.verb != NONE:
                _read_verb(tokens, event)
                _read_owner(tokens, event, before)
            elif before:
                event.lemma, event.role, event.owner = before.lemma, before.role, before.owner
            _prefer_the_holder(tokens, event, events)
            events.append(event)
    for event, main in pairwise(events):  # "After giving 5 away, Mei had 9"
        fronted = event.first == reading.sentences[event.sentence][0] and main.sentence == event.sentence
        if fronted and event.verb == event.first + 1 and tokens[event.verb].form == "ing" and not main.asks:
            event.owner = main.owner or event.owner
            main.flags |= {"now"} if tokens[event.first].word == "after" and main.role == "state" else set()
    return events
