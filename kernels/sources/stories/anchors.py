"""The words that mentions are built round (numbers, "some", "the rest"), and which words go with which."""

from ...text.reading import NONE, Reading, Token
from .events import Event, find_tag, tag_at, word_at
from .lexicon import word_class


def _is_incidental(tokens: list[Token], at: int, event: Event, second: bool) -> bool:
    """ "One day", and the "one" of "6 in one box" or "what does one pen cost", count nothing."""
    if tokens[at].word not in ("one", "1") or tokens[at].kind == "money":
        return False
    before, after = word_at(tokens, at - 1), word_at(tokens, at + 1)
    listed = (
        before == "and"
        and find_tag(tokens, event.first, at, ("NUM",)) < at
        or any(
            tokens[i].word == "and" and tag_at(tokens, i + 1) == "NUM" for i in range(at + 2, min(at + 5, event.stop))
        )
    )
    if event.asks and listed:
        return False  # "in 2 small boxes and 1 large box"
    if before in ("each", "every") or event.asks or after in word_class("times") or tag_at(tokens, at + 1) == "NAME":
        return True
    if after == "day" and tag_at(tokens, at - 1) != "PREP":
        return True
    if tag_at(tokens, at + 2) == "NUM" or word_at(tokens, at + 2) == "and" and tag_at(tokens, at + 3) == "NUM":
        return False  # "for 1 hour and 30 minutes"
    numbered = second or find_tag(tokens, at + 1, event.stop, ("NUM",)) < event.stop
    general = at < event.verb and event.role in ("state", "cost", "need")
    return numbered and (general or before in ("on", "for", "in", "into", "during"))


def _is_said_again(reading: Reading, at: int, event: Event) -> bool:
    """The 9 of "of these 9 pills", the 2 of "what do the 2 bags cost", and the three of "the three of them"."""
    tokens = reading.tokens
    quantity = reading.quantities[tokens[at].quantity]
    pointed = word_at(tokens, at - 1) in ("the", "these", "those", "all", "original")
    few = pointed and event.asks and quantity.form == "words" and quantity.value in (2, 3, 4)
    pers = {tokens[other.per].lemma for other in reading.quantities if other.per != NONE}
    if event.asks and word_at(tokens, at - 1) in ("first", "last") and quantity.form == "words":
        return True  # "the first two trips", which the question's own words select
    if few and (at + 1 == len(tokens) or tokens[at + 1].lemma not in pers):
        return True
    if not (pointed or event.asks):
        return False
    noun = tokens[quantity.noun].lemma if quantity.noun != NONE else ""
    return any(
        earlier.value == quantity.value and (tokens[earlier.noun].lemma if earlier.noun != NONE else "") == noun
        for earlier in reading.quantities[: tokens[at].quantity]
        if tokens[earlier.token].sentence < tokens[at].sentence and earlier.per == NONE
    )


def _is_rest(tokens: list[Token], at: int) -> bool:
    if at + 3 < len(tokens) and tokens[at].word == "remaining" and tokens[at - 2].tag in ("SUB", "PUNCT"):
        stated = find_tag(tokens, at, len(tokens), ("NUM", "PUNCT"))
        if tag_at(tokens, stated) == "NUM" and tokens[stated - 1].lemma == "be":
            return False  # "the remaining credit is $26"
    alone = word_at(tokens, at - 2) not in ("of", "from") and tag_at(tokens, at + 1) != "NUM"
    return tokens[at].word in word_class("rest") and word_at(tokens, at - 1) == "the" and alone


def find_anchors(reading: Reading, event: Event) -> list[int]:
    tokens = reading.tokens
    anchors: list[int] = []
    vague = word_class("vague")
    for i in range(event.first, event.stop):
        token = tokens[i]
        if token.quantity != NONE:
            idle = bool(reading.quantities[token.quantity].role) or _is_incidental(tokens, i, event, bool(anchors))
            idle = (
                idle
                or token.word in ("double", "triple")
                and tag_at(tokens, i + 1) == "NOUN"
                and tag_at(tokens, i - 1) in ("DET", "POSS")
            )  # "a double bed"
            idle = idle or token.word == "half" and word_at(tokens, i + 1) in ("time", "way", "term")
            if not idle and not _is_said_again(reading, i, event):
                anchors.append(i)
        elif not event.asks and (token.word in vague or _is_rest(tokens, i)):
            anchors.append(i)
    return anchors


def is_joint(token: Token) -> bool:
    return token.tag == "CONJ" or token.word in (",", ";", "plus")


def boundary(tokens: list[Token], left: int, right: int) -> int:
    """Where the words of one anchor end and those of the next begin."""
    joints = [i for i in range(left + 1, right) if is_joint(tokens[i])]
    if joints:
        return joints[-1]
    start = right
    while start - 1 > left and (
        tokens[start - 1].tag in ("PREP", "DET", "POSS")
        or tokens[start - 1].word == "total"
        and tokens[start].word == "of"
    ):
        if tokens[start - 1].word == "each":
            return right if tokens[start].word == "of" else start
        start -= 1
    return start
