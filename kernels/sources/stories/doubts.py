"""Reasons to distrust an answer, beyond those met while finding it. Each is a row of costs.txt."""

from itertools import pairwise

from ...algebra.expressions import Expression, Operation
from .amounts import Amount, is_whole, quantities_in
from .lexicon import CURRENCY, word_class
from .matching import direction, is_state
from .mention import NO_WORDS, Mention
from .phrases import key
from .story import Story
from .wording import DIVIDING, TAKING_A_REST, Wording

_JOINING_THINGS = DIVIDING | {
    "things of the kind", "common knowledge", "vacant", "unmatched", "rate", "difference", "conversion", "comparison",
}  # fmt: skip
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
        other = mention.comparison.other
        if mention.thing not in things and other.thing not in things and "elided" not in mention.flags:
            return "unused thing"
        named = asked.words() | (asked.comparison.other.words() if asked.comparison else NO_WORDS)
        if (
            len(mention.owner) == 1
            and asked.owner
            and not mention.owner & named
            and other.owner
            and other.owner <= named
        ):
            return "unused comparison of another"
        return "unused comparison aside" if aside and "total" not in asked.flags else "unused comparison"
    if mention.thing not in things:
        if mention.thing in word_class("durations") | word_class("measures") or mention.thing in (*CURRENCY, "time"):
            return "unused measure"
        if asked.thing in CURRENCY or asked.thing in word_class("durations"):
            return "unused thing beside money or time"
        if (
            mention.kind
            and mention.kind == asked.kind
            and "subject" in mention.flags
            and "total" not in asked.flags
            and asked.has("now", "left")
        ):
            return "unused thing of the same kind"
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
    again = len(indices) > distinct and not chained and not notes & {"difference", "short of a full group"}
    cents = asked.thing in CURRENCY and is_whole(amount.value * 100)
    given = {float(quantity.value) for quantity in story.reading.quantities}
    return {
        "no arithmetic": not operators and distinct < 2,
        "number used again": again,
        "count used again": again
        and any(indices.count(told.numbers()[0].quantity) > 1 for told in used if not told.per),
        "zero": amount.value == 0,
        "fraction from whole numbers": whole_numbers and not is_whole(amount.value) and not cents,
        "cents from whole numbers": whole_numbers and not is_whole(amount.value) and cents,
        "answer was told": bool(operators) and amount.value in given and len(indices) > distinct,
        "rounded after other steps": "rounded" in notes and len(story.reading.quantities) > 2,
        "remainder with no cue": "remainder" in notes
        and not any(token.lemma in word_class("grouping") for token in story.reading.tokens),
        "many steps": len(indices) > 4 and len(operators) > 1,
        "endless decimal": not is_whole(amount.value * 1000),
        "mixed things": len({mention.thing for mention in used}) > 1 and not notes & _JOINING_THINGS and not asked.also,
        "mixed verbs": len({mention.verb for mention in used}) > 2,
        "rate only added": bool(rates) and not operators & {"*", "/", "mod"},
        "several rates": len(rates) > 1,
        "rates of several kinds": len({mention.thing for mention in rates}) > 1,
        "rate beside an amount": "rate" in notes
        and any(told.is_plain() and told.thing == asked.thing for told in used),
        "rate with a comparison": bool(rates) and chained,
        "attached number added": any("attached" in told.flags for told in used)
        and not notes & (DIVIDING | {"rate", "share"}),
        "both sides added": chained
        and len(indices) > distinct
        and "total" not in asked.flags
        and len(asked.owner) < 2
        and not asked.comparison,
        "total added": any("total" in told.flags for told in used) and operators == {"+"},
        "nothing taken away": "ratio" not in asked.flags
        and asked.has("left", "more", "not", "change", "profit")
        and not operators & {"-", "mod"}
        and "lead" not in notes,
        "negation asked, nothing taken away": not operators & {"-", "mod"}
        and any(token.tag == "NEG" for token in story.reading.tokens[asked.at : story.events[asked.event].stop]),
        "times set apart, but added": operators == {"+"}
        and "total" not in asked.flags
        and asked.role != "state"
        and (asked.has("now", "start") or any(told.has("start", "by then") for told in used)),
        "deeds set against each other": "stock for a deed" in notes and "-" in operators,
        "total by taking away": "total" in asked.flags and "-" in operators and not chained,
        "part added to its whole": "+" in operators
        and not chained
        and any("of" in told.flags and "elided" in told.flags and direction(told) >= 0 for told in used[1:])
        and "named part" not in notes
        and "-" not in operators,
        "share added to its whole": "share" in notes
        and any("share" in told.flags and told.verb == "take" for told in used),
        "compared within a clause": chained
        and any(
            told.comparison
            and not told.comparison.other.owner
            and "attached" in after.flags
            and after.event == told.event
            for told, after in pairwise(used)
        ),
        "end left out": any(
            "left" in told.flags and told.thing == asked.thing and told.number and told not in used
            for told in story.mentions
        ),
        "coins from a sum": asked.thing in word_class("coins") and "conversion" in notes and len(story.mentions) > 1,
        "compared with a total": "compared with the last" in notes
        and any(told.has("total", "mixed") and told.number for told in used),
        "perhaps inverse": "proportion" in notes
        and asked.thing in word_class("durations")
        and any("people" in told.flags for told in used),
        "states and deeds added": "sum by another verb" in notes
        and len({is_state(told) for told in used if not told.per}) > 1
        and not rates,
        "other asked, but all added": asked.flags >= {"remaining", "extra"} and operators == {"+"},
        "capacity added": operators == {"+"}
        and 0
        < sum("can" in told.flags and told.verb in word_class("holding") or "capacity" in told.words() for told in used)
        < len(used),
        "need added": any("need" in told.flags for told in used)
        and not all("need" in told.flags for told in used)
        and operators == {"+"},
        "opposite changes added": operators == {"+"}
        and {1, -1} <= {direction(told) for told in used if told.role != "state"},
        "each asked but not divided": bool(asked.per) and "/" not in operators,
        "unread each": any(token.kind == "each" for token in story.reading.tokens)
        and not notes & (DIVIDING | {"rate"}),
    }


def _of_the_question(story: Story, amount: Amount, used: list[Mention]) -> dict[str, bool]:
    asked, tokens, event = story.asked, story.reading.tokens, story.events[story.asked.event]
    notes, dividing = amount.notes, not amount.notes.isdisjoint(DIVIDING)
    said = {key(token) for token in (*tokens[: event.first], *tokens[event.stop :])}
    numbered = NO_WORDS.union(*(mention.words() | {mention.thing, mention.per} for mention in story.mentions))
    told = numbered | said
    new = asked.words() - told
    content = [token for token in tokens[event.first : event.stop] if token.tag in ("NOUN", "NAME")]
    periods = {word.split()[-1] for word in asked.where | asked.when} & word_class("durations")
    timed = any(periods & ({mention.thing, mention.per} | mention.where) for mention in used) or "conversion" in notes
    timed = timed or periods == {"day"} and all(mention.when for mention in used)
    verbs, roles = {mention.verb for mention in used}, {mention.role for mention in used}
    paying = asked.thing in CURRENCY and any(
        asked.role in group and roles & group for group in ({"spend", "buy", "cost"}, {"gain", "make", "sell", "cost"})
    )
    deed = asked.role not in ("state", "need") and not paying and not notes & {"net change", "still needed", "lead"}
    explained = bool(notes & {"things of the kind", "conversion", "common knowledge", "vacant", "the opposite part"})
    explained = explained or "quotient" in notes and asked.thing in word_class("loads")
    untold = asked.thing not in told and asked.thing not in CURRENCY and not asked.sort & told and not explained
    untold = untold and not (asked.thing in word_class("general") and all(not told.kind for told in used))
    plainly = any(token.word in word_class("plain") for token in tokens[asked.at : asked.at + 5])
    rival = asked.comparison.other.words() | {asked.comparison.other.thing} if asked.comparison else NO_WORDS
    return {
        "several questions": len(story.reading.questions) > 1,
        "not a how question": tokens[asked.at].word != "how" and not plainly,
        "each of several asked": "bare each" in asked.flags and any(told.comparison for told in story.mentions),
        "extreme asked": any(token.word in word_class("extremes") for token in tokens[event.first : event.stop])
        and not notes & {"quotient", "rate"},
        "groups may overlap": not said.isdisjoint(("both", "neither"))
        and any("subject" in told.flags for told in used)
        and len(used) > 2,
        "long question": event.stop - event.first > 16,
        "period not used": bool(periods) and not timed,
        "thing never told": untold,
        "general thing asked": asked.thing not in told and not untold and not explained and asked.thing not in CURRENCY,
        "nothing asked was told": bool(content)
        and not explained
        and asked.thing not in CURRENCY
        and (asked.thing in {key(token) for token in content} or not asked.owner <= told)
        and not any(key(token) in told or token.kind in ("measure", "attribute") for token in content),
        "name never told": any(token.tag == "NAME" and key(token) not in told for token in content),
        "money never told": asked.thing in CURRENCY
        and not any(mention.thing in (*CURRENCY, *word_class("coins")) for mention in used),
        "another time asked": bool(asked.when - told),
        "another sort asked": bool(asked.sort - told)
        and not (notes & TAKING_A_REST and "-" in _operators(amount.expression)),
        "another owner asked": bool(asked.owner - told) and any(mention.owner for mention in used),
        "another side asked": bool(rival - told - {asked.thing}),
        "answer in another thing": "quotient" not in notes
        and asked.thing in {told.per for told in used} - {told.thing for told in used if told.per}
        and "rate" in notes
        and "*" in _operators(amount.expression),
        "something free": asked.thing in CURRENCY
        and not said.isdisjoint(("free", "coupon"))
        and "-" not in _operators(amount.expression),
        "owner with no number": bool(asked.owner - numbered) and "total" not in asked.flags,
        "new word asked": bool(new),
        "new words asked": len(new) > 1,
        "new verb asked": deed and asked.verb not in said and asked.role not in roles and not dividing,
        "verb of no number asked": deed and asked.verb not in verbs and not dividing and "missing change" not in notes,
        "possibility asked": asked.has("can", "need") and not dividing and not notes & {"still needed", "rate"},
        "start asked": "start" in asked.flags and "start from end" not in notes,
        "average asked": "average" in asked.flags and not notes & {"average", "sharing"},
        "profit asked": "profit" in asked.flags and "profit" not in notes,
        "money asked": asked.thing in CURRENCY,
        "time for a joint task": asked.thing in word_class("durations")
        and not notes & (DIVIDING | {"rate"})
        and any(token.word in word_class("tasks") for token in tokens),
        "time asked": asked.thing in word_class("durations"),
        "second thing left out": not (
            {told.thing for told in story.mentions} - {told.thing for told in used}
        ).isdisjoint(asked.also)
        or bool(asked.also)
        and "quotient" in notes,
    }


def doubts(story: Story, wording: Wording, amount: Amount, sides: list[Expression]) -> list[str]:
    """The sides are those of every equation that leads to the amount."""
    indices = [index for side in sides for index in quantities_in(side)]
    if "in a ratio" in amount.notes:  # its three numbers are all there is, and their mentions say little
        marks = _of_the_question(story, amount, story.mentions)
        found = [doubt for doubt in ("name never told", "nothing asked was told", "several questions") if marks[doubt]]
        return ["all numbers used", *found, *["fraction from whole numbers"] * (not is_whole(amount.value * 100))]
    numbered = [mention for mention in story.mentions if mention.numbers()]
    used = [mention for mention in numbered if mention.numbers()[0].quantity in (*indices, -1)]
    left_out = [mention for mention in numbered if mention not in used]
    if "net change" in amount.notes:  # the changes cancel
        left_out = [mention for mention in left_out if is_state(mention)]
    unused = sorted({_why_unused(mention, story.asked, used) for mention in left_out})
    met = (
        _of_the_answer(story, amount, indices, used)
        | _of_the_question(story, amount, used)
        | wording.doubts(amount, used)
    )
    size = [name for count, name in _COUNTS.items() if len(set(indices)) >= count]
    return (unused or ["all numbers used"]) + size + [doubt for doubt, holds in met.items() if holds]
