"""From a Reading to a Story: each event by itself, then what the events say of each other."""

from ...text.reading import Question, Reading
from .comparing import fill_other_side
from .eaches import mend_rates, settle_lone_pair, settle_rate, settle_spans
from .events import find_events, tag_at, word_at
from .implied import add_likes, add_singles, count_the_whole, number_the_last, shares_alone, sorts_of_a_whole
from .lexicon import CURRENCY
from .mention import Mention
from .phrases import key
from .question import read_question
from .statements import Teller
from .story import Story
from .things import ask_for_a_sort, ask_for_the_measure, asked_thing, fill_things


def _restate(mention: Mention, last: Mention, story: Story) -> bool:
    """In "that is 5 more than", the number before is the one compared."""
    tokens, event = story.reading.tokens, story.events[mention.event]
    pointed = {tokens[event.first].word, word_at(tokens, event.verb - 1)} & {"which", "that", "this"}
    beside = last.event == mention.event and word_at(tokens, mention.at - 1) == "," and "elided" in mention.flags
    if event.lemma == "be" and pointed or beside and last.is_plain():  # or "sold 156, 34 fewer than on Friday"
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
    if mention is story.asked:
        ask_for_a_sort(mention.comparison.other, story.mentions)
    if (
        mention is story.asked
        and "now" in mention.flags
        and not span
        and len(earlier) == 2
        and "now" in earlier[1].flags
    ):
        mention.comparison.other.flags = mention.comparison.other.flags - {"now", "unnamed"} | {"start"}
    elif restated and span:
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
    opening += (
        tag_at(reading.tokens, opening) == "PREP" and tag_at(reading.tokens, opening + 1) == "WH"
    )  # "in how many"
    asking = [index for index, event in enumerate(events) if event.first <= opening < event.stop]
    if not asking:
        return None
    teller = Teller(reading)
    # What a later question supposes is no part of this one.
    later = [other for other in reading.questions if other.first > opening and other.kind.startswith("how")]
    last_sentence = events[asking[-1]].sentence if later else len(reading.sentences)
    for index, event in enumerate(events):
        if event.sentence <= last_sentence:
            teller.tell(event, index)
    asked, other_side = read_question(reading, opening, events[asking[-1]], asking[-1])
    told = {number.quantity for mention in teller.mentions for number in mention.numbers()}
    story = Story(reading, teller.mentions, asked, events, question, set(range(len(reading.quantities))) - told)
    shares_alone(story)
    fill_things(story.mentions, asked.thing)
    add_singles(story)
    add_likes(story)
    classes = {key(token): token.kind for token in reading.tokens if token.tag == "NOUN"}
    for mention in (*story.mentions, asked):
        mention.kind = classes.get(mention.thing, "")
    sorts_of_a_whole(story)
    number_the_last(story)
    count_the_whole(story)
    ask_for_a_sort(asked, story.mentions)
    if asked.thing not in (mention.thing for mention in story.mentions):
        ask_for_the_measure(asked, story.mentions)
    last = story.mentions[-1] if story.mentions else asked
    if last.event == asked.event and last.has("each", "bare each") and last.number and last.thing in CURRENCY:
        asked.per, asked.flags = "", asked.flags - {"each", "bare each"}  # "the cost of 8 chairs at $35 each"
    peopled = "bare each" in asked.flags and any("people" in told.flags for told in story.mentions)
    if not asked.thing and (
        peopled or "how much" in asked.flags and any(told.thing in CURRENCY for told in story.mentions)
    ):
        asked.thing = asked_thing(asked, story.mentions)  # before "each" is settled, so that it is not each dollar
    for mention in (*story.mentions, asked):
        settle_rate(mention, story)
        if mention.per:
            pers = {mention.per, mention.also_per}
            mention.owner, mention.where, mention.party = (
                mention.owner - pers,
                mention.where - pers,
                mention.party - pers,
            )
        if mention.event == asked.event and mention is not asked:
            mention.flags.add("asked")
            asked.where -= {mention.thing} if asked.role == "cost" and mention.is_plain() else set()
    asked.thing = asked_thing(asked, story.mentions)
    mend_rates(story)
    settle_spans(story)
    settle_lone_pair(story)
    for mention, span in [*teller.references, (asked, other_side)] if asked.comparison else teller.references:
        _settle_comparison(mention, span, story)
    return story
