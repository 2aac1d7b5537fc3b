"""Which mentions are rates, and what each is for, where only the rest of the story can tell."""

from itertools import pairwise

from ...text.reading import Token
from .events import Event, word_at
from .lexicon import CURRENCY, word_class
from .matching import direction
from .mention import NO_WORDS, Mention
from .phrases import key
from .story import Story


def _each_of(mention: Mention, others: list[Mention], tokens: list[Token], event: Event) -> str:
    """What a bare "each" is about: the subjects if there are several, or else the last plural."""
    if len(event.subject) > 1 and not (mention.thing in CURRENCY and mention.role == "buy"):
        return "person"
    counted = [other.thing for other in others if other.at < mention.at and not other.per]
    unfit = {mention.thing, "other", "others"}
    plurals = [i for i in range(mention.at) if tokens[i].form == "plural" and key(tokens[i]) not in unfit]
    near = [key(tokens[i]) for i in plurals if i >= event.first]
    far = [key(tokens[i]) for i in plurals]
    return ([plural for plural in near if plural in counted] or near or counted or far or ["person"])[-1]


def _is_capacity(mention: Mention, story: Story) -> bool:
    """ "A truck can hold 4 boxes" is a rate whether or not trucks are counted, if there are boxes to load."""
    asked = story.asked
    packing = (
        asked.thing != mention.thing
        or "remainder" in asked.flags
        or asked.has("left", "not")
        and "can" in mention.flags
    )
    packing = packing and ("how much" not in asked.flags or "more" not in asked.flags)
    holds = mention.verb in word_class("holding") or "can" in mention.flags
    return (
        packing
        and holds
        and any(other.thing == mention.thing and other is not mention and not other.per for other in story.mentions)
    )


def _is_one_of_several(mention: Mention, per: str, story: Story) -> bool:
    """Of 2 balls, "the red ball weighs 6" is no rate; nor is "27 in one album" before "the rest"."""
    if any("rest" in other.flags and other.at > mention.at for other in story.mentions):
        return True
    if mention.thing in CURRENCY and per in word_class("money"):
        return True  # "a budget of $500"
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


def settle_rate(mention: Mention, story: Story) -> None:
    """Decide what a bare "each" is about, and whether "a box holds 6" is a rate."""
    asked = story.asked
    others = [other for other in story.mentions if other.thing != mention.thing]
    if mention.per and "bare each" in mention.flags and mention.per in word_class("durations"):
        mention.also_per = _each_of(mention, others, story.reading.tokens, story.events[mention.event])
    if mention.per and not mention.also_per and mention is not asked:  # "a hen lays 5 eggs a week", and 6 hens
        doers = {
            other.thing
            for other in others
            if other.event != mention.event
            and other.is_plain()
            and (other.verb == mention.verb and "subject" in other.flags or other.thing in mention.owner)
        }
        mention.also_per = next((per for per, _ in mention.maybe_per if per in doers - {mention.per}), "")
    if mention.thing in CURRENCY and mention.number and mention.role in ("state", "cost") and len(mention.party) == 1:
        buyers = [
            told for told in others if told.thing in mention.party and told.is_plain() and told.event != mention.event
        ]
        if buyers and mention.per not in {told.thing for told in others} | word_class("durations"):
            mention.per = buyers[0].thing  # "$7 for children"
    if mention.thing in CURRENCY and mention.is_plain() and mention.role == "buy" and "attached" not in mention.flags:
        again = [told for told in others if told.event == asked.event and told.thing in mention.where]
        mention.maybe_per += tuple((told.thing, NO_WORDS) for told in again)  # "a cone for 99 cents ... 2 cones"
    if mention.flags >= {"subject", "of"} and not mention.has("each", "bare each"):
        return  # "a third of them have a pet"
    if mention.per or not (mention.maybe_per or mention.has("each", "bare each")):
        return
    counted = {
        other.thing
        for other in others
        if (other.event != mention.event or other.event == asked.event)
        and (not other.number or other.number.value != 1)
    }
    if mention is not asked:
        counted |= {other.thing for other in others if other.maybe_per and other.event == mention.event}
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


def mend_rates(story: Story) -> None:
    """A night is a day unless nights are counted. In "28 pupils and 7 seats on each bus" only one is a rate."""
    things = {mention.thing for mention in (*story.mentions, story.asked)}
    for before, after in pairwise(story.mentions):
        event = story.events[after.event]
        shared = after.event == before.event + 1 and event.lead and story.reading.tokens[event.first].word == "and"
        tense = story.reading.tokens[event.verb].form == "present"
        outgoing = after.thing == before.thing and direction(before) > 0 > direction(after) and not after.when
        if shared and tense and outgoing and before.per in word_class("long") and after.is_plain():
            after.per = before.per  # "earns $90 a week and spends $70"
    for mention in story.mentions:
        if mention.per in word_class("daily") and mention.per not in things:
            mention.per = "day"
        doubtful = "joined per" in mention.flags and mention.per == story.asked.thing
        if doubtful and not any(other.is_plain() for other in story.mentions):
            mention.per = ""


def settle_lone_pair(story: Story) -> None:
    """With only two numbers, a price goes with a count in the question, and so does a size that it gives."""
    if len(story.mentions) != 2 or not all(told.is_plain() for told in story.mentions):
        return
    (first, second), asked = story.mentions, story.asked
    if second.thing in ("lap", "length") and first.thing == asked.thing and first.role == "state":
        first.per = second.thing
        first.flags.add("guessed per")
    priced = first.thing == second.thing in CURRENCY and (first.role, second.role) == ("cost", "spend")
    if priced and "how many" in asked.flags and asked.thing not in CURRENCY:
        first.per = asked.thing
        first.flags.add("guessed per")
    if "asked" not in second.flags or asked.per or first.per:
        return
    daily = first.thing == asked.thing in ("minute", "hour") and second.thing == "day"
    if daily or first.thing == asked.thing in CURRENCY and first.role == "cost" and second.thing not in CURRENCY:
        first.per = second.thing
        first.flags.add("guessed per")
    elif first.thing == second.thing != asked.thing and asked.thing in second.where and second.verb == "be":
        second.per = asked.thing  # "how many books that are 2 inches thick"


def settle_spans(story: Story) -> None:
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
