"""Reasons to distrust an answer, beyond those met while finding it. Each is a row of costs.txt."""

from ...algebra.expressions import Expression, Number, Operation, leaves
from .amounts import Amount, is_whole
from .lexicon import CURRENCY, word_class
from .mention import NO_WORDS, Mention
from .story import Story

_JOINING_THINGS = {"rate", "quotient", "sharing", "difference", "proportion", "remainder", "conversion", "comparison"}


def _why_unused(mention: Mention, asked: Mention, used: list[Mention]) -> str:
    """A number that plainly belongs to another thing, owner or time is safer to leave out than one that does not."""
    things = {other.thing for other in used} | {asked.thing}
    if "asked" in mention.flags:
        return "unused in the question"
    if "share" in mention.flags:
        return "unused share"
    if mention.per:
        return "unused rate" if mention.thing in things or mention.per in things else "unused rate of another thing"
    if mention.comparison:
        aside = (mention.owner and asked.owner and not mention.owner & asked.owner) or mention.thing not in things
        return "unused comparison aside" if aside else "unused comparison"
    if mention.thing not in things:
        if mention.thing in word_class("durations") | word_class("measures") or mention.thing in (*CURRENCY, "time"):
            return "unused measure"
        listed = any(other.event == mention.event for other in used) and "attached" not in mention.flags
        return "unused thing in a list" if listed else "unused thing"
    for slot in ("sort", "when", "owner", "where"):
        if mention.slot(slot) and asked.slot(slot) and not mention.slot(slot) & asked.words():
            return f"unused by {slot}"
    return "unused by verb" if mention.verb != asked.verb and asked.role != "state" else "unused number"


def _of_the_answer(story: Story, amount: Amount, indices: list[int]) -> dict[str, bool]:
    distinct = len(set(indices))
    whole_numbers = all(quantity.value.denominator == 1 for quantity in story.reading.quantities)
    return {
        "no arithmetic": not isinstance(amount.expression, Operation) and distinct < 2,
        "three numbers": distinct == 3,
        "four numbers or more": distinct > 3,
        "number used again": len(indices) > distinct and not amount.notes & {"rate", "comparison", "share"},
        "zero": amount.value == 0,
        "fraction from whole numbers": whole_numbers and not is_whole(amount.value),
        "endless decimal": not is_whole(amount.value * 1000),
    }


def _of_the_reading(story: Story, amount: Amount, used: list[Mention]) -> dict[str, bool]:
    asked, tokens = story.asked, story.reading.tokens
    lemmas = {token.lemma for token in tokens}
    comparisons = sum(mention.comparison is not None for mention in (*story.mentions, asked))
    told = NO_WORDS.union(*(mention.words() | {mention.thing, mention.per} for mention in story.mentions))
    numbered = {mention.event for mention in story.mentions}
    silent = [
        event for index, event in enumerate(story.events) if index > min(numbered, default=0) and index not in numbered
    ]
    eaches = sum(token.kind == "each" for token in tokens)
    return {
        "several questions": len(story.reading.questions) > 1,
        "not a how question": tokens[asked.at].word != "how",
        "foreign word": not lemmas.isdisjoint(word_class("foreign")),
        "unread word": not lemmas.isdisjoint(word_class("unread")),
        "unread comparison": sum(
            token.word == "than" or token.word == "as" and following.word in ("many", "much")
            for token, following in zip(tokens, tokens[1:], strict=False)
        )
        > comparisons,
        "unread each": eaches > 0 and not amount.notes & {"rate", "quotient", "sharing", "remainder", "ratio of rates"},
        "unread rest": bool(lemmas & word_class("rest"))
        and not amount.notes & {"rest", "divided a balance", "missing part"},
        "unread time in the question": any(
            word.split()[-1] in word_class("durations") for word in (asked.where | asked.when) - told
        ),
        "another time asked": bool(asked.when - told),
        "another owner asked": bool(asked.owner - told) and any(mention.owner for mention in used),
        "change with no number": any(
            not event.asks and event.role in ("gain", "buy", "give", "lose", "spend", "sell") for event in silent
        ),
        "long story": len(tokens) > 55,
        "mixed things": len({mention.thing for mention in used}) > 1 and not amount.notes & _JOINING_THINGS,
        "mixed verbs": len({mention.verb for mention in used}) > 2,
    }


def doubts(story: Story, amount: Amount, sides: list[Expression]) -> list[str]:
    """The sides are those of every equation that leads to the amount."""
    indices = [
        leaf.quantity for side in sides for leaf in leaves(side) if isinstance(leaf, Number) and leaf.quantity >= 0
    ]
    numbered = [mention for mention in story.mentions if mention.numbers()]
    used = [mention for mention in numbered if mention.numbers()[0].quantity in indices]
    unused = [_why_unused(mention, story.asked, used) for mention in numbered if mention not in used]
    met = _of_the_answer(story, amount, indices) | _of_the_reading(story, amount, used)
    return (unused or ["all numbers used"]) + [doubt for doubt, holds in met.items() if holds]
