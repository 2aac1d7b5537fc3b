"""Rate × amount: finding what a rate is to be multiplied by."""

from typing import TYPE_CHECKING

from .amounts import Amount, Item, fixed, flagged, gap, given, is_whole, known, over, size_of, times, total
from .conversions import conversion
from .ledger import keep_ledger, what_is_left
from .lexicon import CURRENCY, known_rates, word_class
from .matching import is_state, narrow
from .mention import NO_WORDS, Mention

if TYPE_CHECKING:
    from .gathering import Gatherer

Blocked = frozenset[Mention]
"""The rates and comparisons being worked out, which must not be used to work out themselves."""


def _spare_counts(story: "Gatherer", rate: Mention, blocked: Blocked) -> list[Item]:
    """Numbers with no other part to play: "8 friends", when the rate is for each player."""
    taken = story.pers | {rate.thing, story.asked.thing, *CURRENCY}
    if rate.per not in word_class("durations"):
        taken |= word_class("durations")
    spare = [
        other for other in story.mentions if other.is_plain() and other.thing not in taken and other not in blocked
    ]
    named = [other for other in spare if rate.per in other.sort or other.thing in rate.per_sort]
    note = "count by its sort" if named else "guessed count"
    return [Item(other, given(other.number).noting(note)) for other in named or spare if other.number]


def _single(story: "Gatherer", per: str) -> Amount | None:
    """How many of a rate's period there are in the question's "a week" or "each day"."""
    for span in (
        story.period,
        *(span for span, _ in story.asked.maybe_per),
        *story.asked.where & word_class("durations"),
        *story.asked.when & word_class("months"),
    ):
        if span == per:
            return fixed(1)
        if span and (convert := conversion(span, per)):
            return convert(fixed(1))
    return None


def _unstated_counts(story: "Gatherer", rate: Mention, blocked: Blocked) -> list[Item]:
    asked = story.asked
    if single := _single(story, rate.per):
        return [Item(rate.about(rate.per), single)]
    people = len(rate.owner) or story.company * (len(story.mentions) == 1)
    if rate.per == "person" and people > 1:
        return [Item(rate.about(rate.per), fixed(people).noting("people counted"))]
    for size in story.mentions:  # "48 peaches in baskets of 6, at $4 a basket"
        if (
            size.per == rate.per
            and size.is_rate()
            and size.thing not in (rate.thing, *CURRENCY)
            and size not in blocked
        ):
            items = known(story.items(size.thing, NO_WORDS, blocked | {size}))
            shared, each = what_is_left(items) if len(items) > 1 else total(items), size_of(size)
            if shared and each and rate.per != asked.thing and is_whole(over(shared, each).value):
                return [Item(items[-1].mention.about(rate.per), over(shared, each).noting("count by a quotient"))]
    if rate.per in (asked.thing, *asked.sort) or {rate.per, asked.thing} <= word_class("durations"):
        return []
    return _spare_counts(story, rate, blocked)


def _own_counts(rate: Mention, counts: list[Item], rivals: list[Mention]) -> list[Item]:
    """Where several rates are for the same thing, each takes the count beside it, or the one described like it."""
    contested, places = len(rivals) > 1, sorted(rival.at for rival in rivals)
    if contested and len(counts) == len(rivals):
        listed = [at for item, place in zip(counts, places, strict=True) for at in (item.mention.at, place)]
        if listed == sorted(listed):  # "3 cans that cost $2 each and 6 cans that cost $1 each"
            return [counts[places.index(rate.at)]]
    beside = [item for item in counts if item.mention.event == rate.event]
    before = [item for item in beside if item.mention.at < rate.at]
    if beside and (contested or flagged(before, "subject") or "attached" in rate.flags and flagged(before, "of")):
        return before[-1:] or beside[:1]
    probe = Mention(0, 0, sort=rate.per_sort)
    if contested:
        probe.sort, probe.owner, probe.when, probe.where = rate.per_sort | rate.sort, rate.owner, rate.when, rate.where
    return narrow(counts, probe)


def _applicable(story: "Gatherer", rate: Mention, counts: list[Item], blocked: Blocked) -> list[Item]:
    """Of several counts, those that the rate applies to: the ones sold, or all but those that dropped out."""
    gone = [item for item in counts if "not" in item.mention.flags or item.mention.role in ("lose", "leave")]
    if len(gone) == len(counts) and flagged(gone, "subject") and gone[0].mention.event != rate.event:
        counts = _spare_counts(story, rate, blocked) + counts
    if len(counts) == len(flagged(counts, "more")):  # "5 friends, and 2 more players"
        counts = _spare_counts(story, rate, blocked) + counts
    if len(counts) > 1 and "left" in counts[-1].mention.flags and is_state(counts[-1].mention):
        went = keep_ledger(counts, rate.about(rate.per), forward=False).missing(-1)
        if went and not story.asked.has("left", "start", "now"):
            return [Item(story.asked.about(rate.per), went.noting("count of what went"))]
    if (
        len(counts) > 1
        and len(flagged(counts, "need")) == 1
        and "need" in story.asked.flags
        and counts[0].mention.role == "state"
    ):
        goal, had = total(flagged(counts, "need")), total(item for item in counts if "need" not in item.mention.flags)
        return [Item(counts[-1].mention, goal and had and gap(goal, had).noting("still needed"))]
    asked_for = any(item.mention.verb == story.asked.verb and "not" not in item.mention.flags for item in gone)
    if gone and len(gone) < len(counts) and not asked_for:
        left = what_is_left(counts)
        return [Item(counts[0].mention, left and left.noting("count of a balance"))]
    dealt = [item for item in counts if item.mention.role in ("buy", "sell")] if rate.thing in CURRENCY else []
    parts = [item for item in counts if not item.mention.has("total", "whole")]
    dealt = [item for item in dealt if item.mention.role == rate.role] or dealt
    return (
        dealt
        or flagged(counts, "part", "rest")[-1:] * ("remaining" in rate.flags)
        or (parts if len(parts) > 1 else counts)
    )


def _counts(story: "Gatherer", rate: Mention, rivals: list[Mention], blocked: Blocked) -> list[Item]:
    if rate.per == story.period:
        return [Item(rate.about(rate.per), fixed(1))]
    counts = story.items(rate.per, rate.per_sort, blocked)
    if rate.per in word_class("durations"):
        counts = flagged(counts, "asked") or counts
    if "size" in rate.flags:  # "3 tanks of 18 guppies and 2 tanks of 25 carp"
        rivals = [told for told in story.mentions if "size" in told.flags and told.per == rate.per]
    if not known(counts):
        return _unstated_counts(story, rate, blocked)
    return _applicable(story, rate, _own_counts(rate, counts, rivals), blocked)


def _described(count: Mention, rate: Mention) -> Mention:
    """The product happens as its count does (3 pens are bought), unless only the rate tells of a deed."""
    product = count.about(rate.thing, "product")
    product.flags -= {"total", "asked", "attached", "whole"}
    product.sort = rate.sort | (count.sort - {rate.thing})
    product.when, product.where = count.when | rate.when, count.where | rate.where | {count.thing}
    active = rate.role not in ("state", "cost") and "need" not in rate.flags
    if active and (is_state(count) or count.role == "do" or rate.per in word_class("durations") or rate.per == "time"):
        product.verb, product.role, product.party, product.owner = rate.verb, rate.role, rate.party, rate.owner
        product.flags -= {"subject", "need", "of"}
    elif (
        rate.role == "cost"
        and count.role not in ("buy", "sell")
        or rate.role in ("spend", "buy")
        and count.role == "sell"
    ):
        product.verb, product.role = rate.verb, rate.role
    if rate.where & word_class("discounts") or "off" in rate.flags:
        product.flags.add("not")
        product.verb, product.role = "be", "state"
    if "need" in rate.flags and (is_state(count) or count.verb == "use"):
        product.flags.add("need")
    return product


def products(story: "Gatherer", rate: Item, rivals: list[Item], blocked: Blocked) -> list[Item]:
    told, size = rate
    if size is None or told.per in word_class("durations") and (told.per, told.thing) in known_rates():
        return []
    blocked |= {other for other in story.mentions if other.at == told.at}
    nested = any(other.thing == told.per and other.per == told.also_per for other in story.mentions)
    if told.also_per and told.also_per != story.period and not nested:
        again = total(story.items(told.also_per, NO_WORDS, blocked)) or _single(story, told.also_per)
        size = times(again, size).noting("double rate") if again else size
    alike = [other.mention for other in rivals if other.mention.per == told.per]
    return [
        Item(_described(count, told), amount and times(amount, size).noting("rate"))
        for count, amount in _counts(story, told, alike, blocked)
    ]
