"""What two numbers of one event say of each other."""

from ...text.reading import Token
from .events import tag_at, word_at
from .lexicon import CURRENCY, word_class
from .mention import NO_WORDS, Mention
from .phrases import key


def attach(tokens: list[Token], earlier: Mention, later: Mention) -> None:
    """Two numbers with no "and" between them: "3 pens at $2 each", "3 of the 10 pens", "4 $5 bills"."""
    if "whole" in later.flags:
        said = earlier.sort - {key(token) for token in tokens[later.at : later.at + 3] if token.tag == "ADJ"}
        earlier.thing, later.owner, later.at = earlier.thing or later.thing, earlier.owner, earlier.at - 1
        earlier.where, later.where = earlier.where | later.where, NO_WORDS
        earlier.flags.add("of")
        if earlier.number and earlier.number.value < 1 and "share" not in earlier.flags:  # "a third of a class of 39"
            earlier.thing = later.thing
            earlier.flags.add("share")
        if "subject" in earlier.flags:  # "3/8 of the 56 pupils are boys"
            later.sort, later.party = later.sort - said, later.party - said
        return
    later.flags.add("attached")
    earlier.when, later.when = earlier.when or later.when, later.when or earlier.when
    bulk = word_at(tokens, earlier.at - 1) == "at" and later.at == earlier.at + 2 and later.thing in CURRENCY
    priced = later.thing in CURRENCY and not later.per and tokens[later.at - 2].form == "plural" and earlier.is_plain()
    priced = priced and earlier.thing not in word_class("durations")
    if bulk and word_at(tokens, later.at - 1) == "for":  # "at 3 for $2"
        later.per_count = earlier.number
        later.flags.add("bare each")
    elif later.at == earlier.at + 1:
        earlier.thing = later.per = later.per or "bill"
    elif "bare each" in later.flags and earlier.thing != later.thing and not later.per:
        later.per, later.per_sort = earlier.thing, earlier.sort
    elif (
        word_at(tokens, later.at - 1) in ("every", "per") and later.thing in word_class("durations") and earlier.number
    ):
        earlier.per, earlier.per_count = later.thing, later.number
    elif (
        "size" in earlier.flags
        and later.thing in CURRENCY
        and not later.per
        and word_at(tokens, earlier.at - 3) == "in"
    ):
        later.per = earlier.per  # "in packs of 4 for $3"
    elif priced and word_at(tokens, later.at - 1) == "at" and earlier.role in ("buy", "sell"):
        later.per, later.per_sort = earlier.thing, earlier.sort  # "sold 45 cakes at $12"
        later.flags.add("guessed per")
    elif "bare each" in earlier.flags and earlier.thing in CURRENCY and not earlier.per and later.at == earlier.at + 3:
        earlier.per = later.thing  # "$6 each on 2 tickets"
    elif later.thing == "time" and not earlier.per:
        earlier.per = "time"


def join(tokens: list[Token], earlier: Mention, later: Mention) -> None:
    """What closes a list holds for all of it: "5 red and 3 blue cups in each box today"."""
    if earlier.thing != later.thing and _is_modifier(tokens, earlier, later):
        earlier.thing, earlier.sort = later.thing, earlier.sort | ({earlier.thing} - {""})
    if earlier.when and earlier.when.isdisjoint(word_class("days")) and len(later.when) > 1:
        earlier.when |= later.when & word_class("days")
    earlier.when, earlier.where = earlier.when or later.when, earlier.where or later.where
    own_rate = "size" in later.flags or later.thing in CURRENCY or tag_at(tokens, later.at - 1) == "PREP"
    if later.per and not (own_rate or earlier.per or earlier.has("each", "bare each") or earlier.thing == later.per):
        earlier.per, earlier.per_sort = later.per, later.per_sort
        earlier.flags.add("joined per")
    if "whole" in earlier.flags:
        later.flags.add("of")


def _is_modifier(tokens: list[Token], earlier: Mention, later: Mention) -> bool:
    """In "2 apple and 7 plum pies", apple is no thing: it is singular, and the last of the list has a sort."""
    if not earlier.thing:
        return bool(earlier.sort)
    singular = tokens[earlier.at + 1].form != "plural" and tag_at(tokens, earlier.at + 2) in ("CONJ", "PUNCT")
    several = earlier.number is not None and earlier.number.value > 1 and earlier.thing not in CURRENCY
    return singular and several and bool(later.sort)
