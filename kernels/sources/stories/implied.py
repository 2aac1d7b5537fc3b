"""Amounts and wholes that a story implies but gives no number of their own."""

from fractions import Fraction
from itertools import pairwise

from ...algebra.expressions import Number
from .events import find_word, tag_at
from .lexicon import CURRENCY, MONEY, word_class
from .matching import is_a
from .mention import NO_WORDS, Mention
from .phrases import note_context, noun_phrase
from .story import Story


def shares_alone(story: Story) -> None:
    """With nothing to be shares of, "ate 1/4 of the pie" is an amount of one whole."""
    numbered = [mention for mention in story.mentions if mention.numbers()]
    if len(numbered) < 2 or not all(mention.number and mention.number.value < 1 for mention in numbered):
        return
    if (
        story.asked.thing != "fraction"
        and not any("share" in mention.flags for mention in numbered)
        or any(mention.per for mention in numbered)
    ):
        return
    for mention in (*story.mentions, story.asked):
        mention.flags -= {"share", "of"}
        mention.where |= mention.sort | {mention.thing} - {"", "fraction"}
        mention.thing, mention.sort = "fraction", NO_WORDS
    if story.asked.has("left", "not") and numbered[0].role != "state":
        story.mentions.insert(0, Mention(-1, 0, Number(Fraction(1)), "fraction", verb="be", flags={"start"}))


def add_singles(story: Story) -> None:
    """In a story that counts boxes, "he gave a box away" is a change of one."""
    tokens = story.reading.tokens
    counted = {mention.thing for mention in story.mentions if mention.is_plain()} - {
        "",
        *CURRENCY,
        *word_class("durations"),
    }
    told = {mention.event for mention in story.mentions}
    for index, event in enumerate(story.events):
        for at in (
            range(event.first + 1, event.stop)
            if index not in told and event.role in ("spend", "give") and not event.asks
            else ()
        ):
            if tokens[at].word == "dollar" and tokens[at - 1].word == "a":  # "pays with a dollar bill"
                paid = Mention(at, index, Number(Fraction(1)), MONEY, event.owner, verb=event.lemma, role=event.role)
                story.mentions.append(paid)
    for index, event in enumerate(story.events):
        if index in told or event.asks or index < min(told, default=0) or event.role in ("state", "need", "cost", "do"):
            continue
        at = find_word(tokens, event.first, event.stop, ("a", "an", "another"))
        phrase = noun_phrase(tokens, at + 1, event.stop)
        if phrase.thing in counted and tag_at(tokens, at - 1) != "PREP" and tokens[phrase.head].form != "plural":
            one = Mention(
                at,
                index,
                Number(Fraction(1)),
                phrase.thing,
                event.owner,
                phrase.sort,
                verb=event.lemma,
                role=event.role,
            )
            if at < event.verb:
                one.owner, one.flags = NO_WORDS, {"subject", "more"}
            story.mentions.append(one)
    story.mentions.sort(key=lambda mention: mention.event)


def add_likes(story: Story) -> None:
    """ "325 in the morning and the same number in the afternoon" tells one number twice."""
    tokens = story.reading.tokens
    compared = {told.event for told in story.mentions if told.comparison}
    for at in range(2, len(tokens) - 2):
        if tokens[at].word != "same" or tokens[at + 1].word not in ("number", "amount", "distance"):
            continue
        index = next(index for index, event in enumerate(story.events) if at < event.stop)
        event, earlier = story.events[index], [told for told in story.mentions if told.at < at]
        shared = any(token.kind == "each" or token.word == "all" for token in tokens[event.first : event.stop])
        if not earlier or not earlier[-1].is_plain() or event.asks or shared or "need" in event.flags:
            continue
        last = earlier[-1]
        if (
            index not in compared
            and event.lemma == last.verb
            and index - last.event == (event.owner != last.owner)
            and "subject" not in last.flags
            and (tokens[at - 2].word == "and" or event.owner != last.owner and event.owner)
        ):
            again = Mention(at, index, last.number, last.thing, event.owner, last.sort, verb=last.verb, role=last.role)
            note_context(again, tokens, range(at + 2, find_word(tokens, at, event.stop, ("as",))))
            again.flags.add("same again")
            last.when -= again.when
            story.mentions.insert(len(earlier), again)


def sorts_of_a_whole(story: Story) -> None:
    """After "60 people", 22 men are a sort of person, and so are the children that the question asks about."""
    asked, plain = story.asked, [told for told in story.mentions if told.number and not told.per]
    if not plain or any(told.thing == asked.thing and told.number for told in story.mentions):
        return
    whole = max(plain, key=lambda told: told.number.value if told.number else 0)
    parts = [told for told in plain if told is not whole and told.thing != whole.thing and is_a(told, whole.thing)]
    if parts and is_a(asked, whole.thing) and asked.thing not in ("", whole.thing) and not is_a(whole, asked.thing):
        whole.flags.add("total")
        for part in story.mentions + [asked]:
            if part.thing != whole.thing and is_a(part, whole.thing):
                part.thing, part.sort = whole.thing, part.sort | {part.thing}


def number_the_last(story: Story) -> None:
    """After the first and the second, the last is the third."""
    for before, last in pairwise(story.mentions):
        orders = [int(word[1:]) for word in before.where if word[0] == "#" and word[1:].isdigit()]
        if "last" in last.flags and len(orders) == 1:
            last.where |= {f"#{orders[0] + 1}"}


def count_the_whole(story: Story) -> None:
    """ "480 miles in two days" is a total, if all but one of the days are told next and that one is asked."""
    asked = story.asked
    if not (any(word[0] == "#" for word in asked.where) or asked.has("remaining", "last")):
        return
    for first, second in pairwise(story.mentions):
        parts = [told for told in story.mentions if told.event > second.event and told.is_plain()]
        if "attached" not in second.flags or not (parts and first.is_plain() and second.is_plain()):
            continue
        for whole, count in ((first, second), (second, first)):
            alike = all(part.thing == whole.thing or "elided" in part.flags for part in parts)
            if alike and count.number and count.number.value == len(parts) + 1:
                whole.flags.add("total")
                count.flags.add("only counts")
                asked.flags.add("remaining")
                for part in parts:
                    part.thing, part.maybe_per = whole.thing, ()
                return
