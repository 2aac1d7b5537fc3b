"""What an amount is called, and its unit."""

from ...text.units import unit_named
from .events import find_tag
from .lexicon import CURRENCY, word_class
from .mention import Mention
from .phrases import key, noun_phrase
from .story import Story


def unit(story: Story, thing: str) -> str | None:
    """Money is in the story's own currency, which may be the euro or the rupee."""
    if thing in CURRENCY:
        places = {mention.at for mention in story.mentions if mention.thing == thing}
        written = [quantity.unit for quantity in story.reading.quantities if quantity.token in places and quantity.unit]
        return written[0].name.split("/")[0] if written else thing
    found = unit_named(thing) if thing in word_class("measures") | word_class("durations") else None
    return found.name if found else None


def _as_written(story: Story, thing: str) -> str:
    written = [token.word for token in story.reading.tokens if token.tag == "NOUN" and key(token) == thing]
    return max(written, key=len) if written else "amount"


def answer_label(story: Story) -> str:
    """The question's own noun phrase; or else what it measures, or the story's word for the thing."""
    reading, asked = story.reading, story.asked
    tokens, stop = reading.tokens, story.events[asked.event].stop
    start = find_tag(tokens, asked.at + 2, stop, ("NOUN", "ADJ", "AUX", "VERB", "PREP"))
    phrase = noun_phrase(tokens, start, stop)
    if phrase.thing and "how much" in asked.flags or phrase.thing == asked.thing:
        return reading.words(start + (tokens[start].word == "of"), phrase.stop).removeprefix("the ")
    if asked.comparison:
        return "difference" if unit(story, asked.thing) else _as_written(story, asked.thing)
    if asked.thing in CURRENCY:
        return "change" if "change" in asked.flags else "cost" if asked.role in ("cost", "spend") else "money"
    return _as_written(story, asked.thing)


def supposed_label(story: Story, seed: Mention) -> str:
    thing = "money" if seed.thing in CURRENCY else _as_written(story, seed.thing)
    owners = [token for token in story.reading.tokens if token.tag == "NAME" and token.lemma.lower() in seed.owner]
    named = " ".join((*sorted(seed.sort - {seed.thing}), thing))
    return f"{story.reading.text[owners[0].start : owners[0].end]}'s {named}" if owners else named
