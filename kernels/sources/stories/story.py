"""A Story: every mention and the question, with what was left unsaid filled in from the rest."""

from typing import NamedTuple

from ...text.reading import Reading, Token
from .comparing import fill_other_side
from .events import Event, find_events, word_at
from .lexicon import CURRENCY, MONEY, word_class
from .mention import Mention
from .phrases import key
from .question import read_question
from .statements import Teller


class Story(NamedTuple):
    reading: Reading
    mentions: list[Mention]
    asked: Mention
    events: list[Event]


def _likely_things(mention: Mention, nearest: list[Mention]) -> list[Mention]:
    """Of the mentions round one with no noun, nearest first, those whose thing it most likely shares."""
    tests = [lambda other: other.thing in mention.sort]
    if mention.role in ("spend", "cost") or "attached" in mention.flags and mention.role in ("buy", "sell"):
        tests.append(lambda other: other.thing in CURRENCY)
    elif not mention.comparison and "share" not in mention.flags:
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
            mention.where, mention.thing = mention.where | {mention.thing} - {""}, ""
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


def _asked_thing(asked: Mention, mentions: list[Mention]) -> str:
    """For a question that names no thing: "how much did she spend", "how far", "how many are left"."""
    things = [mention.thing for mention in mentions if mention.thing and mention.thing != asked.per] or [""]
    pers = [per for mention in mentions for per in (mention.per, *(maybe for maybe, _ in mention.maybe_per))]
    durations = [thing for thing in (*pers, *things) if thing in word_class("durations")]
    measures = [thing for thing in things if thing in word_class("measures")]
    money = [thing for thing in things if thing in CURRENCY]
    if "how long" in asked.flags or asked.thing == "time" and "how much" in asked.flags:
        timed = asked.verb in ("take", "last") or not measures or any(per in durations for per in pers)
        return (durations if timed and durations else measures or things)[0]
    weighed = asked.verb == "weigh" or asked.verb in ("be", "use") and measures and asked.comparison
    if asked.thing == MONEY or "how much" in asked.flags and money and not asked.thing and not weighed:
        small = "cent" in money or any(thing in word_class("coins") for thing in things)
        return "cent" if small and MONEY not in money and "in dollars" not in asked.flags else MONEY
    if asked.thing:
        return asked.thing
    if "how old" in asked.flags:
        return "year"
    timeless = [thing for thing in things if thing not in durations] or things
    if "how many" not in asked.flags:
        return (measures or timeless)[0]
    shared = [
        mention.thing
        for mention in mentions
        if mention.thing in timeless and (mention.per or "subject" not in mention.flags)
    ]
    return (shared if asked.per and shared else timeless)[0]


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


def _settle_rate(mention: Mention, story: Story) -> None:
    """Decide what a bare "each" is about, and whether "a box holds 6" is a rate."""
    asked = story.asked
    others = [other for other in story.mentions if other.thing != mention.thing]
    if mention.per and "bare each" in mention.flags and mention.per in word_class("durations"):
        mention.also_per = _each_of(mention, others, story.reading.tokens, story.events[mention.event])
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
        if per in counted or mention.has("each", "bare each") or mention is not asked and _is_capacity(mention, story):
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
        if (
            before.is_plain()
            and before.thing != span.thing
            and (repeated or span.thing == "time" and "time" not in pers)
        ):
            before.per = span.thing
            before.flags.add("guessed per")


def _restate(mention: Mention, last: Mention, story: Story) -> None:
    """In "that is 5 more than", the number before is the one compared."""
    tokens, event = story.reading.tokens, story.events[mention.event]
    if event.lemma == "be" and {tokens[event.first].word, word_at(tokens, event.verb - 1)} & {"which", "that", "this"}:
        mention.thing, mention.verb, mention.role = last.thing, last.verb, last.role
        mention.owner, mention.sort, mention.when, mention.where = last.owner, last.sort, last.when, last.where


def _settle_comparison(mention: Mention, span: range, story: Story) -> None:
    """With no other side named, "twice as many" looks back to the last amount."""
    earlier = [other for other in story.mentions if other.at < mention.at and other.numbers()]
    if earlier and mention is not story.asked:
        _restate(mention, earlier[-1], story)
    fill_other_side(mention, story.reading.tokens, span, [*story.mentions, story.asked])
    assert mention.comparison
    if "unnamed" in mention.comparison.other.flags and earlier and mention is not story.asked:
        alike = [other for other in earlier if other.thing == mention.thing]
        last = (alike or [other for other in earlier if not other.per] or earlier)[-1]
        mention.comparison = mention.comparison._replace(other=last.copy("unnamed"))
        mention.per, mention.per_sort = mention.per or last.per, mention.per_sort or last.per_sort


def read_story(reading: Reading) -> Story | None:
    events = find_events(reading)
    asking = [index for index, event in enumerate(events) if event.asks]
    if not asking:
        return None
    teller = Teller(reading)
    for index, event in enumerate(events):
        teller.tell(event, index)
    asked, other_side = read_question(reading, events[asking[-1]], asking[-1])
    story = Story(reading, teller.mentions, asked, events)
    _fill_things(story.mentions)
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
    _settle_spans(story)
    for mention, span in [*teller.references, (asked, other_side)] if asked.comparison else teller.references:
        _settle_comparison(mention, span, story)
    return story
