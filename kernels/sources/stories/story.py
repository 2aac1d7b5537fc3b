"""A Story: every mention and the question, with what was left unsaid filled in from the rest."""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from ...algebra.expressions import Number
from ...text.reading import Question, Reading, Token
from .comparing import fill_other_side
from .events import Event, find_events, find_word, tag_at, word_at
from .lexicon import CURRENCY, MONEY, known_rates, word_class
from .mention import NO_WORDS, Mention
from .phrases import key, noun_phrase
from .question import read_question
from .statements import Teller


class Story(NamedTuple):
    reading: Reading
    mentions: list[Mention]
    asked: Mention
    events: list[Event]
    question: Question
    accounted: set[int]  # numbers that count nothing new: "one day", "these 9 pills"


def _likely_things(mention: Mention, nearest: list[Mention]) -> list[Mention]:
    """Of the mentions round one with no noun, nearest first, those whose thing it most likely shares."""
    tests = [lambda other: other.thing in mention.sort]
    if (
        mention.role in ("spend", "cost")
        and not mention.sort
        or "attached" in mention.flags
        and mention.role in ("buy", "sell")
    ):
        tests.append(lambda other: other.thing in CURRENCY)
    elif not mention.comparison and not mention.has("share", "more"):
        tests.append(lambda other: other.verb == mention.verb and mention.role != "state")
        tests.append(lambda other: other.thing not in word_class("durations"))
    return next(filter(None, ([other for other in nearest if test(other)] for test in tests)), nearest)


def _grouped(size: Mention, counted: list[Mention]) -> str:
    """What "groups of 6" are groups of: the thing that the clause names, or else everything."""
    things = list(dict.fromkeys(other.thing for other in counted if other.number))
    named = [thing for thing in things if thing in size.words()]
    return named[0] if named else things[0] if len(things) == 1 else "thing"


def _fill_things(mentions: list[Mention]) -> None:
    """ "Had 5 pears and ate 2": a number with no noun counts what was last counted; so does "half of the class"."""
    counted = {mention.thing for mention in mentions if "share" not in mention.flags}
    for k, mention in enumerate(mentions):
        if "share" in mention.flags and mention.thing not in counted:
            mention.share_of |= {mention.thing} - {""}
            mention.where, mention.thing = mention.where | {mention.thing} - {""}, ""
        if mention.thing in word_class("measures") and not mention.sort:
            sorts = {other.sort for other in mentions if other.thing == mention.thing and other.sort - {"square"}}
            mention.sort = sorts.pop() if len(sorts) == 1 and not mention.comparison else mention.sort
        people = len(mention.sort) == 1 and mention.sort <= mention.party  # "in the class, 5 are boys"
        if not mention.thing and k == 0 and people and "share" not in mention.flags:
            (mention.thing,), mention.sort = mention.sort, NO_WORDS
        if mention.thing:
            continue
        around = (*reversed(mentions[:k]), *mentions[k + 1 :])
        nearest = [other for other in around if other.thing not in ("", mention.per, "time")]
        if "size" in mention.flags:
            mention.thing = _grouped(mention, nearest)
        elif nearest:
            like = _likely_things(mention, nearest)[0]
            mention.thing, mention.sort = like.thing, mention.sort - {like.thing}
            mention.flags.add("elided")
            if not mention.sort and like.thing in word_class("portions"):
                mention.sort = like.sort
            if mention.comparison and like.per and not mention.per and mention.thing in CURRENCY:
                mention.maybe_per += ((like.per, like.per_sort),)
    if not any(mention.thing for mention in mentions):
        for mention in mentions:
            mention.thing = "thing"


def _shares_alone(story: Story) -> None:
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


def _add_singles(story: Story) -> None:
    """In a story that counts boxes, "he gave a box away" is a change of one."""
    tokens = story.reading.tokens
    counted = {mention.thing for mention in story.mentions if mention.is_plain()} - {
        *CURRENCY,
        *word_class("durations"),
    }
    told = {mention.event for mention in story.mentions}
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


def _ask_for_the_measure(asked: Mention, mentions: list[Mention]) -> None:
    """ "How much flour" is in the cups that the flour was measured in."""
    measures = [told.thing for told in mentions if asked.thing in told.sort and told.thing not in CURRENCY]
    portions = [told.thing for told in mentions if told.per in measures and told.thing in word_class("portions")]
    if "how much" in asked.flags and portions:  # "boxes of candy", and "4 pieces in each box"
        asked.thing, asked.sort = portions[0], asked.sort | {asked.thing}
        return
    if "how much" in asked.flags and measures and measures[-1] not in (told.per for told in mentions):
        asked.thing, asked.sort = measures[-1], asked.sort | {asked.thing}


def _mend_rates(story: Story) -> None:
    """A night is a day unless nights are counted. In "28 pupils and 7 seats on each bus" only one is a rate."""
    things = {mention.thing for mention in (*story.mentions, story.asked)}
    for mention in story.mentions:
        if mention.per in word_class("daily") and mention.per not in things:
            mention.per = "day"
        doubtful = "joined per" in mention.flags and mention.per == story.asked.thing
        if doubtful and not any(other.is_plain() for other in story.mentions):
            mention.per = ""


def _asked_thing(asked: Mention, mentions: list[Mention]) -> str:
    """For a question that names no thing: "how much did she spend", "how far", "how many are left"."""
    things = [mention.thing for mention in mentions if mention.thing and mention.thing != asked.per] or [""]
    pers = [per for mention in mentions for per in (mention.per, *(maybe for maybe, _ in mention.maybe_per))]
    timed_rates = [mention.thing for mention in mentions if mention.per]
    durations = [thing for thing in (*timed_rates, *pers, *things) if thing in word_class("durations")]
    measures = [thing for thing in things if thing in word_class("measures")]
    money = [thing for thing in things if thing in CURRENCY]
    if "unit named" in asked.flags:
        return asked.thing
    if "how long" in asked.flags or asked.thing == "time" and "how much" in asked.flags:
        timed = asked.verb in ("take", "last") or not measures or any(per in durations for per in pers)
        return (durations if timed and durations else measures or things)[0]
    weighed = asked.verb == "weigh" or asked.verb in ("be", "use") and measures and asked.comparison
    paid = "how much" in asked.flags or asked.verb in ("pay", "spend") or "pay" in asked.where
    if asked.thing == MONEY or paid and money and not asked.thing and not weighed:
        coins = [(known_rates().get(("cent", told.thing), 0), told.number) for told in mentions]
        small = "cent" in money or 0 < sum(worth * count.value for worth, count in coins if count) < 100
        return "cent" if small and MONEY not in money and "in dollars" not in asked.flags else MONEY
    if asked.thing in word_class("states") and asked.thing not in things:  # "her new balance"
        return (money or measures or things)[0]
    if asked.thing:
        return asked.thing
    if "how old" in asked.flags:
        return "year"
    timeless = [thing for thing in things if thing not in durations] or things
    if "how many" not in asked.flags:
        return (measures or timeless)[0]
    named = [mention for mention in mentions if mention.thing in timeless]
    if asked.per or asked.owner or "bare each" in asked.flags:  # what people get or have is not people
        named = [mention for mention in named if "people" not in mention.flags] or named
        named = [mention for mention in named if mention.per or "subject" not in mention.flags] or named
    named = [mention for mention in named if mention.verb == asked.verb and asked.role != "state"] or named
    return named[0].thing if named else timeless[0]


def _each_of(mention: Mention, others: list[Mention], tokens: list[Token], event: Event) -> str:
    """What a bare "each" is about: the subjects if there are several, or else the last plural."""
    if len(event.subject) > 1 and not (mention.thing in CURRENCY and mention.role == "buy"):
        return "person"
    counted = [other.thing for other in others if other.at < mention.at and not other.per]
    plurals = [i for i in range(mention.at) if tokens[i].form == "plural" and key(tokens[i]) != mention.thing]
    near = [key(tokens[i]) for i in plurals if i >= event.first]
    far = [key(tokens[i]) for i in plurals]
    return ([plural for plural in near if plural in counted] or near or counted or far or ["person"])[-1]


def _is_capacity(mention: Mention, story: Story) -> bool:
    """ "A truck can hold 4 boxes" is a rate whether or not trucks are counted, if there are boxes to load."""
    asked = story.asked
    packing = asked.thing != mention.thing or asked.has("remainder", "left", "not") and "can" in mention.flags
    holds = mention.verb in word_class("holding") or "can" in mention.flags
    return packing and holds and any(other.thing == mention.thing and other is not mention for other in story.mentions)


def _is_one_of_several(mention: Mention, per: str, story: Story) -> bool:
    """Of 2 balls, "the red ball weighs 6" is no rate; nor is "27 in one album" before "the rest"."""
    if any("rest" in other.flags and other.at > mention.at for other in story.mentions):
        return True
    counts = [other.number.value for other in story.mentions if other.thing == per and other.number]
    alike = [other for other in story.mentions if other.thing != per and per in other.owner and other.numbers()]
    return len(counts) == 1 and len(alike) == counts[0] > 1 and mention in alike


def _is_a_price(mention: Mention, per: str, story: Story) -> bool:
    """ "A ticket costs $28" is a rate if there are tickets, and buyers to count them by or "as many as" can be had."""
    tokens = story.reading.tokens
    if mention.thing not in CURRENCY or mention is story.asked:
        return False
    several = any(token.form == "plural" and key(token) == per for token in tokens)
    buyers = any("people" in other.flags and other.is_plain() for other in story.mentions)
    return several and (
        buyers or any(first.word == "as" and second.word == "many" for first, second in pairwise(tokens))
    )


def _settle_rate(mention: Mention, story: Story) -> None:
    """Decide what a bare "each" is about, and whether "a box holds 6" is a rate."""
    asked = story.asked
    others = [other for other in story.mentions if other.thing != mention.thing]
    if mention.per and "bare each" in mention.flags and mention.per in word_class("durations"):
        mention.also_per = _each_of(mention, others, story.reading.tokens, story.events[mention.event])
    if mention.thing in CURRENCY and mention.is_plain() and mention.role == "buy" and "attached" not in mention.flags:
        again = [told for told in others if told.event == asked.event and told.thing in mention.where]
        mention.maybe_per += tuple((told.thing, NO_WORDS) for told in again)  # "a cone for 99 cents ... 2 cones"
    if mention.per or not (mention.maybe_per or mention.has("each", "bare each")):
        return
    counted = {
        other.thing
        for other in others
        if other.event != mention.event and (not other.number or other.number.value != 1)
    }
    if mention is not asked:
        counted |= {asked.thing, asked.per, *(other.per for other in others), *(per for per, _ in asked.maybe_per)}
        if (
            "how long" in asked.flags
            or counted & word_class("durations")
            and mention.thing not in word_class("durations")
        ):
            counted |= word_class("durations")
    for per, sort in mention.maybe_per:
        if mention is not asked and not mention.has("each", "bare each") and _is_one_of_several(mention, per, story):
            continue
        at_a_time = per == "time" and asked.thing != mention.thing
        packed = (
            mention.verb == "be" and not mention.owner and any(other.per == mention.thing for other in story.mentions)
        )
        packed = packed and any(other.thing == mention.thing and other.owner for other in story.mentions)
        if (
            "bare each" in mention.flags
            and per not in counted
            and _each_of(mention, others, story.reading.tokens, story.events[mention.event]) in counted
        ):
            continue
        if (
            at_a_time
            or packed
            or _is_a_price(mention, per, story)
            or per in counted
            or mention.has("each", "bare each")
            or mention is not asked
            and _is_capacity(mention, story)
        ):
            mention.per, mention.per_sort = per, sort
            return
    if mention.has("each", "bare each"):
        mention.per = _each_of(mention, others, story.reading.tokens, story.events[mention.event])


def _settle_spans(story: Story) -> None:
    """In "ran 3 miles for 5 days" and "he does it 4 times", the first amount is for each day, or each time."""
    pers = {story.asked.per, story.asked.thing, *(mention.per for mention in story.mentions)}
    for before, span in zip(story.mentions, story.mentions[1:], strict=False):
        lasting = "attached" in span.flags and span.thing in ("day", "week", "month") and not span.per
        repeated = (
            lasting
            and word_at(story.reading.tokens, span.at - 1) == "for"
            and not pers & word_class("durations") - {before.thing}
        )
        priced = before.thing in CURRENCY and any(
            other.thing == span.thing for other in story.mentions if other is not span
        )
        if (
            before.is_plain()
            and not priced
            and before.thing != span.thing
            and (repeated or span.thing == "time" and "time" not in pers)
        ):
            before.per = span.thing
            before.flags.add("guessed per")


def _restate(mention: Mention, last: Mention, story: Story) -> bool:
    """In "that is 5 more than", the number before is the one compared."""
    tokens, event = story.reading.tokens, story.events[mention.event]
    if event.lemma == "be" and {tokens[event.first].word, word_at(tokens, event.verb - 1)} & {"which", "that", "this"}:
        mention.thing, mention.verb, mention.role = last.thing, last.verb, last.role
        mention.owner, mention.sort, mention.when, mention.where = last.owner, last.sort, last.when, last.where
        return True
    return False


def _settle_comparison(mention: Mention, span: range, story: Story) -> None:
    """With no other side named, "twice as many" looks back to the last amount."""
    earlier = [other for other in story.mentions if other.at < mention.at and other.numbers()]
    restated = bool(earlier) and mention is not story.asked and _restate(mention, earlier[-1], story)
    fill_other_side(mention, story.reading.tokens, span, [*story.mentions, story.asked])
    assert mention.comparison
    if restated and span:
        other = mention.comparison.other
        mention.thing, mention.verb, mention.role = other.thing, other.verb, other.role
        mention.owner, mention.sort, mention.when, mention.where = other.owner, other.sort, other.when, other.where
        mention.comparison = mention.comparison._replace(other=earlier[-1].copy("unnamed"), backward=True)
    elif "unnamed" in mention.comparison.other.flags and earlier and mention is not story.asked:
        alike = [other for other in earlier if other.thing == mention.thing]
        last = (alike or [other for other in earlier if not other.per] or earlier)[-1]
        mention.comparison = mention.comparison._replace(other=last.copy("unnamed"))
        mention.per, mention.per_sort = mention.per or last.per, mention.per_sort or last.per_sort


def read_story(reading: Reading, question: Question) -> Story | None:
    events = find_events(reading)
    opening = question.first
    asking = [index for index, event in enumerate(events) if event.first <= opening < event.stop]
    if not asking:
        return None
    teller = Teller(reading)
    # What a later question supposes is no part of this one.
    later = [other for other in reading.questions if other.first > opening]
    last_sentence = events[asking[-1]].sentence if later else len(reading.sentences)
    for index, event in enumerate(events):
        if event.sentence <= last_sentence:
            teller.tell(event, index)
    asked, other_side = read_question(reading, opening, events[asking[-1]], asking[-1])
    told = {number.quantity for mention in teller.mentions for number in mention.numbers()}
    story = Story(reading, teller.mentions, asked, events, question, set(range(len(reading.quantities))) - told)
    _shares_alone(story)
    _fill_things(story.mentions)
    _add_singles(story)
    if asked.thing not in (mention.thing for mention in story.mentions):
        _ask_for_the_measure(asked, story.mentions)
    last = story.mentions[-1] if story.mentions else asked
    if last.event == asked.event and last.has("each", "bare each") and last.number and last.thing in CURRENCY:
        asked.per, asked.flags = "", asked.flags - {"each", "bare each"}  # "the cost of 8 chairs at $35 each"
    for mention in (*story.mentions, asked):
        _settle_rate(mention, story)
        if mention.per:
            pers = {mention.per, mention.also_per}
            mention.owner, mention.where, mention.party = (
                mention.owner - pers,
                mention.where - pers,
                mention.party - pers,
            )
        if mention.event == asked.event and mention is not asked:
            mention.flags.add("asked")
    asked.thing = _asked_thing(asked, story.mentions)
    _mend_rates(story)
    _settle_spans(story)
    for mention, span in [*teller.references, (asked, other_side)] if asked.comparison else teller.references:
        _settle_comparison(mention, span, story)
    return story
