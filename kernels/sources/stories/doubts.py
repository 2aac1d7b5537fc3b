"""Reasons to distrust an answer, beyond those met while finding it. Each is a row of costs.txt."""

from itertools import pairwise

from ...algebra.expressions import Expression, Operation
from .amounts import Amount, is_whole, quantities_in
from .lexicon import CURRENCY, word_class
from .matching import direction
from .mention import NO_WORDS, Mention
from .phrases import key
from .story import Story

_DIVIDING = {"quotient", "sharing", "remainder", "short of a full group", "ratio of rates", "proportion", "in step"}
_JOINING_THINGS = _DIVIDING | {"rate", "difference", "conversion", "comparison"}
_TAKING_A_REST = {"rest", "divided a balance", "missing part", "the other part"}
_CHANGES = ("gain", "buy", "give", "lose", "spend", "sell")
_COUNTS = {3: "three numbers", 4: "four numbers", 5: "five numbers or more"}


def _why_unused(mention: Mention, asked: Mention, used: list[Mention]) -> str:
    """A number that plainly belongs to another thing, owner or time is safer to leave out than one that does not."""
    things = {other.thing for other in used} | {asked.thing}
    if "only counts" in mention.flags:
        return "unused count of the parts"
    if "asked" in mention.flags:
        return "unused in the question"
    if "share" in mention.flags:
        return "unused share"
    if mention.per:
        return "unused rate" if mention.thing in things or mention.per in things else "unused rate of another thing"
    if mention.comparison:
        aside = (mention.owner and asked.owner and not mention.owner & asked.owner) or mention.thing not in things
        return "unused comparison aside" if aside and "total" not in asked.flags else "unused comparison"
    if mention.thing not in things:
        if mention.thing in word_class("durations") | word_class("measures") or mention.thing in (*CURRENCY, "time"):
            return "unused measure"
        if asked.thing in CURRENCY or asked.thing in word_class("durations"):
            return "unused thing beside money or time"
        listed = any(other.event == mention.event for other in used) and "attached" not in mention.flags
        return "unused thing in a list" if listed else "unused thing"
    for slot in ("sort", "when", "owner", "where"):
        if mention.slot(slot) and asked.slot(slot) and not mention.slot(slot) & asked.words():
            return f"unused by {slot}"
    return "unused by verb" if mention.verb != asked.verb and asked.role != "state" else "unused number"


def _operators(expression: Expression) -> set[str]:
    if not isinstance(expression, Operation):
        return set()
    return {expression.operator}.union(*map(_operators, expression.operands))


def _of_the_answer(story: Story, amount: Amount, indices: list[int], used: list[Mention]) -> dict[str, bool]:
    asked, notes, distinct = story.asked, amount.notes, len(set(indices))
    whole_numbers = all(quantity.value.denominator == 1 for quantity in story.reading.quantities)
    operators = _operators(amount.expression)
    chained = bool(notes & {"comparison", "comparison reversed", "share"})
    rates = [mention for mention in used if mention.per]
    return {
        "no arithmetic": not operators and distinct < 2,
        "number used again": len(indices) > distinct and not chained,
        "count used again": not chained
        and any(indices.count(told.numbers()[0].quantity) > 1 for told in used if not told.per),
        "zero": amount.value == 0,
        "fraction from whole numbers": whole_numbers and not is_whole(amount.value),
        "endless decimal": not is_whole(amount.value * 1000),
        "mixed things": len({mention.thing for mention in used}) > 1 and not notes & _JOINING_THINGS,
        "mixed verbs": len({mention.verb for mention in used}) > 2,
        "rate only added": bool(rates) and not operators & {"*", "/", "mod"},
        "several rates": len(rates) > 1,
        "rates of several kinds": len({mention.thing for mention in rates}) > 1,
        "rate beside an amount": "rate" in notes
        and any(told.is_plain() and told.thing == asked.thing for told in used),
        "rate with a comparison": bool(rates) and chained,
        "attached number added": any("attached" in told.flags for told in used)
        and not notes & (_DIVIDING | {"rate", "share"}),
        "both sides added": chained
        and len(indices) > distinct
        and "total" not in asked.flags
        and len(asked.owner) < 2
        and not asked.comparison,
        "total added": any("total" in told.flags for told in used) and operators == {"+"},
        "nothing taken away": asked.has("left", "more", "not", "change", "profit") and not operators & {"-", "mod"},
        "total by taking away": "total" in asked.flags and "-" in operators and not chained,
        "need added": any("need" in told.flags for told in used)
        and not all("need" in told.flags for told in used)
        and operators == {"+"},
        "opposite changes added": operators == {"+"}
        and {1, -1} <= {direction(told) for told in used if told.role != "state"},
        "each asked but not divided": bool(asked.per) and "/" not in operators,
        "unread each": any(token.kind == "each" for token in story.reading.tokens)
        and not notes & (_DIVIDING | {"rate"}),
    }


def _of_the_question(story: Story, amount: Amount, used: list[Mention]) -> dict[str, bool]:
    asked, tokens, event = story.asked, story.reading.tokens, story.events[story.asked.event]
    said = {key(token) for token in (*tokens[: event.first], *tokens[event.stop :])}
    told = NO_WORDS.union(said, *(mention.words() | {mention.thing, mention.per} for mention in story.mentions))
    new = asked.words() - told
    periods = {word.split()[-1] for word in asked.where | asked.when} & word_class("durations")
    timed = any(mention.thing in periods or mention.per in periods for mention in used) or "conversion" in amount.notes
    verbs = {mention.verb for mention in used}
    rival = asked.comparison.other.words() if asked.comparison else NO_WORDS
    return {
        "several questions": len(story.reading.questions) > 1,
        "not a how question": tokens[asked.at].word != "how",
        "each of several asked": "bare each" in asked.flags and any(told.comparison for told in story.mentions),
        "long question": event.stop - event.first > 16,
        "period not used": bool(periods) and not timed,
        "thing never told": asked.thing not in told and asked.thing not in CURRENCY and not asked.sort & told,
        "general thing asked": asked.thing not in told and asked.thing in word_class("general"),
        "money never told": asked.thing in CURRENCY
        and not any(mention.thing in (*CURRENCY, *word_class("coins")) for mention in used),
        "another time asked": bool(asked.when - told),
        "another sort asked": bool(asked.sort - told),
        "another owner asked": bool(asked.owner - told) and any(mention.owner for mention in used),
        "another side asked": bool(rival - told),
        "owner with no number": bool(asked.owner - NO_WORDS.union(*(mention.words() for mention in story.mentions))),
        "new word asked": bool(new),
        "new words asked": len(new) > 1,
        "new verb asked": asked.role != "state" and asked.verb not in said,
        "verb of no number asked": asked.role != "state" and asked.verb not in verbs and not amount.notes & _DIVIDING,
        "possibility asked": asked.has("can", "need") and not amount.notes & (_DIVIDING | {"still needed"}),
        "start asked": "start" in asked.flags and "start from end" not in amount.notes,
        "average asked": "average" in asked.flags and not amount.notes & {"average", "sharing"},
        "profit asked": "profit" in asked.flags and "profit" not in amount.notes,
        "money asked": asked.thing in CURRENCY,
        "time for a joint task": asked.thing in word_class("durations")
        and not amount.notes & (_DIVIDING | {"rate"})
        and any(token.word in word_class("tasks") for token in tokens),
        "time asked": asked.thing in word_class("durations"),
    }


def _of_the_text(story: Story, amount: Amount, used: list[Mention]) -> dict[str, bool]:
    tokens, mentions = story.reading.tokens, story.mentions
    lemmas = {token.lemma for token in tokens}
    pairs = list(pairwise(tokens))
    comparing = sum(
        first.word == "than" or first.word == "as" and second.word in ("many", "much") for first, second in pairs
    )
    numbered = {mention.event for mention in mentions}
    silent = [
        event
        for index, event in enumerate(story.events)
        if index > min(numbered, default=0) and index not in numbered and not event.asks
    ]
    eaches = sum(token.kind in ("each", "period") for token in tokens)
    marks = {
        f"unread {kind}": not lemmas.isdisjoint(word_class(kind))
        for kind in ("foreign", "operation", "likeness", "calendar", "dealing")
    }
    return marks | {
        "unread comparison": comparing > sum(mention.comparison is not None for mention in (*mentions, story.asked)),
        "more eaches than rates": eaches
        > sum(bool(mention.per) + bool(mention.also_per) for mention in (*mentions, story.asked)),
        "every so many": "in step" not in amount.notes
        and any(first.kind == "each" and second.tag in ("NUM", "ORD") for first, second in pairs),
        "so many by so many": any(
            first.word in ("by", "or", "to", "x") and second.tag == "NUM" for first, second in pairs
        ),
        "unread rest": bool(lemmas & word_class("rest")) and not amount.notes & _TAKING_A_REST,
        "unread negation": any(token.tag == "NEG" for token in tokens)
        and not any("not" in told.flags for told in (*used, story.asked)),
        "number passed over": bool(story.accounted),
        "change with no number": any(event.role in _CHANGES for event in silent),
        "clause with no number": bool(silent),
        "clauses with no number": len(silent) > 2,
        "long story": len(tokens) > 45,
        "very long story": len(tokens) > 65,
        "thing guessed": any("elided" in told.flags for told in used) and len({told.thing for told in mentions}) > 1,
        "number in the question": any("asked" in told.flags for told in used),
        "count of two kinds": any("mixed" in told.flags for told in used),
        "several shares": sum("share" in told.flags for told in mentions) > 1,
        "vague amount": any("some" in told.flags for told in mentions)
        and not amount.notes & {"missing change", "start from end"},
    }


def doubts(story: Story, amount: Amount, sides: list[Expression]) -> list[str]:
    """The sides are those of every equation that leads to the amount."""
    indices = [index for side in sides for index in quantities_in(side)]
    numbered = [mention for mention in story.mentions if mention.numbers()]
    used = [mention for mention in numbered if mention.numbers()[0].quantity in (*indices, -1)]
    unused = [_why_unused(mention, story.asked, used) for mention in numbered if mention not in used]
    met = (
        _of_the_answer(story, amount, indices, used)
        | _of_the_question(story, amount, used)
        | _of_the_text(story, amount, used)
    )
    size = [name for count, name in _COUNTS.items() if len(set(indices)) >= count]
    return (unused or ["all numbers used"]) + size + [doubt for doubt, holds in met.items() if holds]
