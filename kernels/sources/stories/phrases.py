"""What a stretch of words says: the thing of a noun phrase, cue flags, times, places and "for each"."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from ...text.reading import NONE, Token
from .events import NOMINAL, VERBAL, person, tag_at, word_at
from .lexicon import CURRENCY, cues, synonyms, word_class
from .mention import NO_WORDS, Mention, Words

_CONTENT = ("NOUN", "NAME", "ADJ", "ORD")


class Phrase(NamedTuple):
    thing: str
    sort: Words
    stop: int
    head: int = NONE


def key(token: Token) -> str:
    word = f"#{token.order}" if token.tag == "ORD" and token.order else token.lemma.lower()
    return synonyms().get(word, word)


def is_content(tokens: list[Token], at: int) -> bool:
    """Of a name in several words, only the last counts."""
    token = tokens[at]
    if token.tag == "LETTER":
        return True
    if token.tag == "NAME" and tag_at(tokens, at + 1) == "NAME" or tag_at(tokens, at + 1) == "LETTER":
        return False
    return token.tag in _CONTENT and token.lemma not in word_class("empty")


def _is_the_verb(tokens: list[Token], at: int) -> bool:
    """The "chose" of "8 chose tea", in a sentence that has no other verb."""
    return all(
        token.tag not in VERBAL or token.word == tokens[at].word
        for token in tokens
        if token.sentence == tokens[at].sentence
    )


def _modifies(tokens: list[Token], at: int) -> bool:
    token = tokens[at]
    participle = (
        token.tag == "VERB" and token.form in ("ing", "participle", "past") and token.kind not in ("be", "have")
    )
    return (
        token.tag in ("ADJ", "ORD") or participle and tag_at(tokens, at + 1) == "NOUN" and not _is_the_verb(tokens, at)
    )


def _tells_apart(tokens: list[Token]) -> bool:
    """New and old are sorts where both follow a number, and the question names one."""
    counted = {second.word for first, second in pairwise(tokens) if first.tag == "NUM" or first.word == "some"}
    asked = any(first.word in ("many", "more") and second.word in ("new", "old") for first, second in pairwise(tokens))
    return asked and counted >= {"new", "old"}


def _nouns(tokens: list[Token], first: int, stop: int) -> Phrase:
    """One run of modifiers and nouns. It ends at a plural or a unit: "5 apples Tom picked" stops at apples."""
    words: list[int] = []
    if (
        word_at(tokens, first) == "back"
        or word_at(tokens, first) in ("the", "this", "last", "next", "that")
        and any(token.kind == "time" and token.form != "plural" for token in tokens[first + 1 : min(first + 3, stop)])
        and tag_at(tokens, first - 1) == "NUM"
    ):
        return Phrase("", NO_WORDS, first)  # "threw 5 back", "sold 65 the first week"
    i = first + (
        first < stop and tokens[first].tag in ("DET", "POSS") and tokens[first].kind not in ("each", "article")
    )
    while i < stop:
        token = tokens[i]
        after_noun = bool(words) and tokens[words[-1]].tag == "NOUN"
        if (
            token.word in ("more", "fewer", "less")
            or token.word in ("new", "old")
            and not _tells_apart(tokens)
            or token.tag in _CONTENT
            and token.lemma in word_class("empty")
        ):
            if after_noun:
                break
        elif token.tag in NOMINAL or not after_noun and _modifies(tokens, i):
            if after_noun and (token.tag == "NAME" or token.kind in ("day", "time") and token.form != "plural"):
                break
            if word_at(tokens, i + 1) != "'s":
                words.append(i)
            if (token.form == "plural" or token.kind == "measure") and word_at(tokens, i + 1) != "'s":
                i += 1
                break
        elif token.word != "'s" and not (
            token.word in ("and", "or", ",") and words and not after_noun and tag_at(tokens, i + 1) == "ADJ"
        ):
            break
        i += 1
    if not words or tokens[words[-1]].tag not in NOMINAL:
        return Phrase("", frozenset(key(tokens[at]) for at in words), i)
    if tokens[words[-1]].word == "ones":
        return Phrase("", frozenset(key(tokens[at]) for at in words[:-1]), i)
    return Phrase(key(tokens[words[-1]]), frozenset(key(tokens[at]) for at in words[:-1]), i, words[-1])


def noun_phrase(tokens: list[Token], first: int, stop: int) -> Phrase:
    """With what it is of: "of the red apples" gives apple, and "bags of red apples" a sort of bag."""
    if first < stop and tokens[first].word == "of":
        first += 1 + (first + 1 < stop and tokens[first + 1].kind == "article")
    phrase = _nouns(tokens, first, stop)
    if phrase.thing and phrase.stop + 1 < stop and tokens[phrase.stop].word == "of":
        inner = _nouns(tokens, phrase.stop + 1, stop)
        if inner.thing and phrase.thing in word_class("transparent"):
            return Phrase(inner.thing, phrase.sort | inner.sort, inner.stop, inner.head)
        if inner.thing:
            return Phrase(phrase.thing, phrase.sort | inner.sort | {inner.thing}, inner.stop, phrase.head)
    return phrase


def joined_things(tokens: list[Token], first: int, stop: int) -> tuple[str, ...]:
    """The things of ", cats and dogs" that follow a first one."""
    things = []
    while first < stop and tokens[first].word in (",", "and", "or"):
        phrase = noun_phrase(tokens, first + 1, stop)
        things += [phrase.thing] if phrase.thing else []
        first = max(phrase.stop, first + 1)
    return tuple(things)


def flags_of(tokens: list[Token], first: int, stop: int) -> set[str]:
    flags = set()
    table = cues()
    for i in range(first, stop):
        for rest, flag in table.get(tokens[i].word, ()):
            if not rest or [token.word for token in tokens[i + 1 : min(i + 1 + len(rest), stop)]] == rest:
                flags.add(flag)
    return flags


def _is_month(tokens: list[Token], at: int) -> bool:
    return tokens[at].word in word_class("months") and word_at(tokens, at - 1) in ("in", "during", "for")


def note_context(mention: Mention, tokens: list[Token], places: Iterable[int]) -> None:
    """Add the times, parties and other content words among some tokens."""
    when, where, party = set[str](), set[str](), set[str]()
    for i in places:
        token = tokens[i]
        if token.tag == "PRON" or token.word == "her" and tokens[i - 1].kind == "give":
            party |= NO_WORDS if token.word in ("he", "she", "i") else person(tokens, i, mention.owner)
        elif token.word in word_class("times") or token.kind in ("day", "month") or _is_month(tokens, i):
            when.add(token.lemma.lower())
        elif token.kind == "time" and word_at(tokens, i - 1) in ("last", "this", "next"):
            when.add(f"{tokens[i - 1].word} {token.lemma}")
        elif token.tag == "NOUN" and word_at(tokens, i + 1) in word_class("shops"):
            continue  # the music of "music store" is not what was bought
        elif is_content(tokens, i):
            (party if token.tag == "NAME" or token.kind in word_class("people") else where).add(key(token))
        elif token.tag == "VERB" and (token.form == "ing" or word_at(tokens, i - 1) == "to"):
            where.add(key(token))
    mention.when |= when
    mention.where |= where - {mention.verb, mention.thing}
    mention.party |= party - mention.owner - {mention.thing}


def _after_each(tokens: list[Token], at: int, stop: int) -> Phrase:
    """The boxes of "each box" and of "each of the 5 boxes"."""
    first = at + 1
    if word_at(tokens, first) == "of":
        first += 1
        while tag_at(tokens, first) in ("DET", "POSS", "NUM", "ORD"):
            first += 1
        stop = first if tag_at(tokens, first) == "PRON" else min(first + 4, len(tokens))
    return noun_phrase(tokens, first, stop)


def _set_per(mention: Mention, per: str, sort: Words = NO_WORDS) -> None:
    if per in (mention.thing, mention.per):
        return
    if mention.per:
        mention.also_per = mention.also_per or per
    else:
        mention.per, mention.per_sort = per, sort


def _note_single(mention: Mention, tokens: list[Token], at: int, stop: int) -> None:
    """ "5 miles a day" is a rate; "5 pens in a box" may be; "bought a pen for $2" and "pages of a book" are not."""
    phrase = noun_phrase(tokens, at + 1, stop)
    if phrase.thing in ("", mention.thing):
        return
    before = tokens[at - 1]
    bare = at > mention.at and before.tag not in ("PREP", "CONJ", "PUNCT", "VERB")
    if bare and (tokens[phrase.head].kind in ("time", "measure") or mention.thing in CURRENCY):
        _set_per(mention, phrase.thing)
    elif (before.word != "of" or mention.number is None) and (
        at > mention.at
        or before.kind not in ("gain", "spend")
        and (before.word != "and" or tag_at(tokens, phrase.stop) == "VERB")
    ):
        mention.maybe_per += ((phrase.thing, phrase.sort),)


def note_rate(mention: Mention, tokens: list[Token], first: int, stop: int) -> None:
    """Set what the mention is for each of. A bare "each" only leaves a flag, for the story to settle."""
    if mention.number and any(token.word in ("same", "equal") for token in tokens[max(first, mention.at) : stop]):
        return  # "4 albums with the same number in each"
    for i in range(first, stop):
        token = tokens[i]
        if token.kind == "period" and token.tag in ("ADV", "ADJ") or token.word in ("everyday", "annual"):
            _set_per(mention, key(token))
        elif token.kind == "each" and (token.tag != "PRON" or token.word == "each" or i < mention.at):
            phrase = _after_each(tokens, i, stop) if token.tag in ("DET", "PREP") else Phrase("", NO_WORDS, i)
            mention.flags.add("each" if phrase.thing else "bare each")
            if phrase.thing:
                _set_per(mention, phrase.thing, phrase.sort)
        elif (
            token.word == "the"
            and word_at(tokens, i - 1) == "to"
            and i == mention.at + 3
            and i + 1 < stop
            and tokens[i + 1].kind == "measure"
        ):
            _set_per(mention, key(tokens[i + 1]))  # "30 miles to the gallon"
        elif token.word in ("one", "1") and word_at(tokens, i - 1) == "and":
            continue
        elif token.kind == "article" or token.word in ("one", "1") and token.tag != "PRON" and i != mention.at:
            _note_single(mention, tokens, i, stop)
