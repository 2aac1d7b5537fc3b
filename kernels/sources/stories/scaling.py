"""Amounts that keep in step: "for every 3 laps Al runs, Bo runs 4", or "2 parts sand to 5 parts gravel"."""

from itertools import pairwise

from .amounts import Amount, gap, given, over, plus, signed_sum, times
from .events import tag_at, word_at
from .mention import Mention, Words
from .phrases import is_content, key
from .story import Story


def _pair(story: Story) -> tuple[Mention, Mention] | None:
    tokens = story.reading.tokens
    for first, second in pairwise(mention for mention in story.mentions if mention.number):
        stepped = any(
            word_at(tokens, told.at - 1) in ("every", "each") and word_at(tokens, told.at - 2) == "for"
            for told in (first, second)
        )
        if tokens[first.at].sentence == tokens[second.at].sentence and (
            stepped or first.thing == second.thing == "part" and tag_at(tokens, second.at + 2) != "PUNCT"
        ):
            return first, second
    return None


def _profile(story: Story, mention: Mention, rival: Mention) -> Words:
    """Everything said of one of the pair; the whole of its event, if it has one to itself."""
    tokens, event = story.reading.tokens, story.events[mention.event]
    own = range(event.first, event.stop) if mention.event != rival.event else range(0)
    return mention.words() | {mention.thing, mention.verb} | {key(tokens[at]) for at in own if is_content(tokens, at)}


def in_step(story: Story) -> list[Amount]:
    """The other numbers give one of the pair or their sum; the question wants one, their sum or their difference."""
    pair = _pair(story)
    if pair is None or not (pair[0].number and pair[1].number):
        return []
    first, second = given(pair[0].number), given(pair[1].number)
    left, right = _profile(story, *pair), _profile(story, *reversed(pair))

    def side(mention: Mention) -> Amount:
        for words in (mention.words() | {mention.thing, *mention.also}, {mention.verb}):
            hits = len(words & (left - right)), len(words & (right - left))
            if any(hits):
                return plus(first, second) if hits[0] == hits[1] else first if hits[0] > hits[1] else second
        return plus(first, second)

    others = [told for told in story.mentions if told.number and told.is_plain() and told not in pair]
    scaled = signed_sum((1, given(told.number)) for told in others if told.number)
    if scaled is None or len({side(told).expression for told in others}) > 1:
        return []
    asked, told = story.asked, side(others[0])
    wanted = gap(first, second) if asked.comparison else side(asked)
    if wanted == told:
        wanted = plus(first, second) if "total" in asked.flags else second if told == first else first
    return [times(over(scaled, told), wanted).noting("in step")]
