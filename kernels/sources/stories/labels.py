"""What an amount is called, and its unit."""

from ...text.units import unit_named
from .events import find_tag, tag_at, word_at
from .lexicon import CURRENCY, qualities, word_class
from .mention import Mention
from .phrases import key, noun_phrase
from .story import Story


def unit(story: Story, thing: str) -> str | None:
    """Money is in the story's own currency, which may be the euro or the rupee."""
    if thing in CURRENCY:
        places = {mention.at for mention in story.mentions if mention.thing == thing}
        written = [quantity.unit for quantity in story.reading.quantities if quantity.token in places and quantity.unit]
        return written[0].name.split("/")[0] if written else thing
    if thing in word_class("measures") and "square" in story.asked.sort:
        thing = f"square {thing}"
        return thing if unit_named(thing) else None
    found = unit_named(thing) if thing in word_class("measures") | word_class("durations") else None
    return found.name if found else None


def _as_written(story: Story, thing: str) -> str:
    written = [token.word for token in story.reading.tokens if token.tag == "NOUN" and key(token) == thing]
    return max(written, key=len) if written else "amount"


def answer_label(story: Story) -> str:
    """The question's own noun phrase; or else what it measures, or the story's word for the thing."""
    reading, asked = story.reading, story.asked
    tokens, stop = reading.tokens, story.events[asked.event].stop
    if "ratio" in asked.flags:
        return "times as many"
    if "of" in asked.flags and "not" not in asked.flags:  # "how many are girls"
        verb = story.events[asked.event].verb
        kind = noun_phrase(tokens, verb + 1, stop)
        if kind.stop > verb + 1:
            said = reading.words(verb + 1, kind.stop)
            return said if kind.thing else f"{said} {_as_written(story, asked.thing)}"
    start = find_tag(
        tokens,
        asked.at + 2 + 2 * (tag_at(tokens, asked.at + 2) == "NUM" and tokens[asked.at + 2].kind != "money"),
        stop,
        ("NOUN", "ADJ", "AUX", "VERB", "PREP"),
    )
    phrase = noun_phrase(tokens, start, stop)
    if phrase.thing and ("how much" in asked.flags or phrase.thing == asked.thing):
        return reading.words(start + (word_at(tokens, start) == "of"), phrase.stop).removeprefix("the ")
    if asked.comparison:
        return "difference" if unit(story, asked.thing) else _as_written(story, asked.thing)
    named = [
        token.word
        for token in tokens[asked.at : stop]
        if token.lemma in word_class("attributes") | word_class("states") | word_class("money") - {"pay", "dollar"}
    ]
    if tokens[asked.at].word != "how" and named:
        return named[-1]
    if tokens[asked.at].word == "how" and (quality := qualities().get(word_at(tokens, asked.at + 1))):
        return "time" if asked.thing in word_class("durations") and quality != "age" else quality
    if asked.thing in CURRENCY:
        return "change" if "change" in asked.flags else "cost" if asked.role in ("cost", "spend") else "money"
    return _as_written(story, asked.thing)


def supposed_label(story: Story, seed: Mention) -> str:
    thing = "money" if seed.thing in CURRENCY else _as_written(story, seed.thing)
    owners = [token for token in story.reading.tokens if token.tag == "NAME" and token.lemma.lower() in seed.owner]
    named = " ".join((*sorted(seed.sort - {seed.thing}), thing))
    return f"{story.reading.text[owners[0].start : owners[0].end]}'s {named}" if owners else named
