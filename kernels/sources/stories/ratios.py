"""Amounts in a stated ratio: "the ratio of cats to dogs is 3:5", and one of them, their sum or their difference."""

from ...text.reading import NONE, Reading, Token
from .amounts import Amount, gap, given, over, plus, times
from .comparing import number_at
from .events import VERBAL, find_tag, find_word, tag_at, word_at
from .mention import Mention, Words
from .phrases import is_content, key
from .story import Story


def stated_ratio(reading: Reading) -> int:
    """The token of the first of the ratio's two numbers."""
    tokens = reading.tokens
    for quantity in reading.quantities:
        at = quantity.token
        if word_at(tokens, at + 1) in (":", "to") and tag_at(tokens, at + 2) == "NUM":
            return at if tokens[at + 2].quantity != NONE and word_at(tokens, at + 3) != ":" else NONE
    return NONE


def _content(tokens: list[Token], first: int, stop: int) -> Words:
    return frozenset(key(tokens[at]) for at in range(first, stop) if is_content(tokens, at))


def _sides(story: Story, at: int) -> tuple[Words, Words]:
    """What only the first side is called, and what only the second is."""
    tokens = story.reading.tokens
    first, stop = story.reading.sentences[tokens[at].sentence]
    start = find_word(tokens, first, at, ("ratio",))
    middle = find_word(tokens, start, at, ("to",))
    if middle == at:  # "Tom and Ann share $80 in the ratio 3:5"
        start, middle = first - 1, find_word(tokens, first, at, ("and",))
        if tag_at(tokens, find_word(tokens, first, at, ("between", "among"))) == "PREP":
            start = find_word(tokens, first, at, ("between", "among"))
    end = next((i for i in range(middle + 2, at) if tokens[i].lemma == "be" or tokens[i].word in ("in", "at")), at)
    end = find_tag(tokens, middle + 2, end, VERBAL)
    left, right = _content(tokens, start + 1, middle), _content(tokens, middle + 1, min(end, stop))
    if (
        tokens[middle - 1].form != "plural"
        and tag_at(tokens, middle + 1) in ("ADJ", "NOUN")
        and tag_at(tokens, middle + 2) == "NOUN"
    ):
        left |= {key(tokens[middle + 2])}  # the beads of "red to blue beads" are on both sides
    return left - right, right - left


def in_ratio(story: Story) -> list[Amount]:
    tokens, at = story.reading.tokens, stated_ratio(story.reading)
    others = [told for told in story.mentions if told.at not in (at, at + 2) and told.numbers()]
    if at == NONE or len(others) != 1 or others[0].comparison and others[0].comparison.factor:
        return []
    first, second = given(number_at(story.reading, at)), given(number_at(story.reading, at + 2))
    left, right = _sides(story, at)

    def side(mention: Mention) -> Amount:
        event = story.events[mention.event]
        if mention.comparison or "more" in mention.flags:
            return gap(first, second)
        words = _content(tokens, event.first, event.stop) if tokens[at].sentence != event.sentence else frozenset()
        words = words or mention.sort | {mention.thing}
        if words & left and words & right and "total" not in mention.flags and not mention.also:
            words = mention.sort | {mention.thing}
        only = [amount for amount, own in ((first, left), (second, right)) if words & own]
        whole = "total" in mention.flags and not (only and mention.thing in left | right and not mention.also)
        return only[0] if len(only) == 1 and not whole else plus(first, second)

    told, wanted = side(others[0]), side(story.asked)
    if not (left and right) or told == wanted or "share" in others[0].flags:
        return []
    return [times(over(given(others[0].numbers()[0]), told), wanted).noting("in a ratio")]
