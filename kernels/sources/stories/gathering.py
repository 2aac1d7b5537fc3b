"""All the amounts of one thing in a story: those stated, and those that follow from rates, comparisons and shares."""

from collections.abc import Callable
from itertools import pairwise

from .amounts import Amount, Item, fixed, given, known, largest, less_the_others, over, plus, size_of, times, total
from .conversions import conversion
from .ledger import keep_ledger, what_is_left
from .lexicon import known_rates, word_class
from .matching import direction, is_side, is_state, narrow, same_thing
from .mention import NO_WORDS, Mention, Words
from .products import Blocked, products

_MOST_STEPS = 120
NOTHING: Blocked = frozenset()


class Gatherer:
    """The period is what the question is for each of, and so counts as one wherever a rate needs it."""

    def __init__(self, mentions: list[Mention], asked: Mention, period: str, company: int = 0) -> None:
        self.company = company  # the most people that one clause names
        self.mentions = mentions
        self.asked = asked
        self.period = period
        self.heads = dict.fromkeys(mention.thing for mention in mentions)
        self.pers = {mention.per for mention in mentions}
        self.found: dict[tuple[str, Words, Blocked], list[Item]] = {}
        self.steps = 0

    def _is_about(self, mention: Mention, thing: str, sort: Words) -> bool:
        """Bags of chips stand for chips, in a story that counts no chips."""
        contents = thing not in self.heads and thing in mention.sort and mention.thing not in self.pers
        divided = mention.thing != thing and any(
            rate.per == mention.thing and rate.thing == thing for rate in self.mentions
        )
        return contents or same_thing(mention, thing, sort) and not divided

    def _spent(self) -> bool:
        self.steps += 1
        return self.steps > _MOST_STEPS

    def items(self, thing: str, sort: Words = NO_WORDS, blocked: Blocked = NOTHING) -> list[Item]:
        """In the story's order, with those in other units converted."""
        if (thing, sort, blocked) not in self.found:
            found = self._own_items(thing, sort, blocked)
            for other in self.heads:
                convert = conversion(other, thing) if other != thing else None
                if convert and not self._kept_apart(other, thing):
                    for mention, amount in self._own_items(other, NO_WORDS, blocked):
                        found.append(Item(mention.about(thing), amount and convert(amount)))
            self.found[thing, sort, blocked] = sorted(found, key=lambda item: item.mention.at)
        return list(self.found[thing, sort, blocked])

    def _kept_apart(self, source: str, target: str) -> bool:
        """In "2 hours a day", the days are no more hours to be added, nor the hours more days."""
        timed = [rate for rate in (*self.mentions, self.asked) if rate.per and rate.thing in word_class("durations")]
        periods = {rate.per for rate in timed}
        if any(rate.number and (rate.thing, rate.per) == (target, source) for rate in self.mentions):
            return True  # the story gives the conversion itself
        for amount, span in pairwise(self.mentions):  # "worked 45 hours in 5 days"
            if (
                (amount.thing, span.thing) == (target, source)
                and "attached" in span.flags
                and source in word_class("long")
            ):
                return True
        if timed and source in word_class("long") and target not in word_class("long") and periods & word_class("long"):
            return True
        return source in periods and bool(timed) or target in periods and any(rate.thing == source for rate in timed)

    def _own_items(self, thing: str, sort: Words, blocked: Blocked) -> list[Item]:
        if self._spent():
            return []
        rates = self._own_rates(thing, sort, blocked)
        told = any(mention.is_plain() and self._is_about(mention, thing, sort) for mention in self.mentions)
        found = [item for rate in rates for item in products(self, rate, rates, blocked)]
        found = [item for item in found if not (told and item.amount and "guessed count" in item.amount.notes)]
        for mention in self.mentions:
            if mention in blocked or mention.per:
                continue
            if mention.comparison:
                found += self._compared(mention, thing, sort, blocked | {mention}, self.items)
            elif self._is_about(mention, thing, sort):
                earlier = sorted(
                    (item for item in found if item.amount and item.mention.at < mention.at),
                    key=lambda item: item.mention.at,
                )
                found.append(self._stated(mention, earlier))
        return found

    def rates(self, thing: str, sort: Words = NO_WORDS, blocked: Blocked = NOTHING) -> list[Item]:
        """Those that give so much of the thing for each of something."""
        found = self._own_rates(thing, sort, blocked)
        for other in self.heads:
            if other != thing and (convert := conversion(other, thing)):
                found += [
                    Item(rate, amount and convert(amount)) for rate, amount in self._own_rates(other, NO_WORDS, blocked)
                ]
        return found

    def _own_rates(self, thing: str, sort: Words, blocked: Blocked) -> list[Item]:
        found: list[Item] = []
        for mention in self.mentions:
            if not mention.per or mention in blocked:
                continue
            if mention.comparison and not self._spent():
                found += self._compared(mention, thing, sort, blocked | {mention}, self.rates)
            elif mention.is_rate() and same_thing(mention, thing, sort) and (size := size_of(mention)):
                found.append(Item(mention, size.noting(*mention.flags & {"guessed per"})))
        return found

    def _stated(self, mention: Mention, earlier: list[Item]) -> Item:
        if mention.number is None:
            told_later = any("start" in other.flags and other.at > mention.at for other in self.mentions)
            rest = _rest(earlier) if "rest" in mention.flags and len(earlier) > 1 and not told_later else None
            return Item(mention, rest)
        if "share" not in mention.flags:
            return Item(mention, given(mention.number))
        whole = _whole(mention, earlier) if earlier else self._later_whole(mention)
        part = mention.copy("part")
        deducted = bool(earlier) and direction(earlier[-1].mention) > 0 and direction(mention) < 0
        if mention.where & word_class("surcharges") and not deducted:
            part.role = earlier[-1].mention.role if earlier else part.role
            part.flags.add("more")
        elif mention.where & word_class("discounts") or "off" in mention.flags:
            part.flags.add("not")
        return Item(part, whole and times(given(mention.number), whole).noting("share"))

    def _later_whole(self, share: Mention) -> Amount | None:
        for other in self.mentions:
            if (
                other.number
                and other.is_plain()
                and other.thing == share.thing
                and is_state(other)
                and not other.has("left", "of", "now")
            ):
                return None if other.sort & share.sort else given(other.number).noting("whole told later")
        return None

    def _compared(
        self,
        mention: Mention,
        thing: str,
        sort: Words,
        blocked: Blocked,
        gather: Callable[[str, Words, Blocked], list[Item]],
    ) -> list[Item]:
        """Whichever side of a comparison is the thing, while the other side is told."""
        assert mention.comparison
        other = mention.comparison.other
        for side, source in ((mention, other), (other, mention)):
            if not self._is_about(side, thing, sort) or "unnamed" in side.flags or side.also:
                continue
            items = [item for name in (source.thing, *source.also) for item in gather(name, source.sort, blocked)]
            if amount := _side(source, side, known(items)):
                forward = (side is mention) != mention.comparison.backward
                amount = _forward(mention, amount) if forward else _backward(mention, amount)
                found = side.copy("compared")
                found.flags -= {"more", "total", "of"}
                return [Item(found, amount.noting("comparison" if side is mention else "comparison reversed"))]
        return []

    def common_knowledge(self, thing: str) -> list[Item]:
        """Legs of cows, wheels of cars."""
        found = []
        for kind in self.heads:
            if size := known_rates().get((thing, kind)):
                each = fixed(size).noting("common knowledge", f"fact: each {kind} has {size} {thing}s")
                found += [
                    Item(mention.about(thing), amount and times(amount, each)) for mention, amount in self.items(kind)
                ]
        return found


def _whole(share: Mention, earlier: list[Item]) -> Amount | None:
    """What "a third of them" is a third of."""
    if beside := [item for item in earlier if "whole" in item.mention.flags and item.mention.event == share.event]:
        return beside[0].amount
    if "remaining" in share.flags and len(earlier) > 1:
        return _rest(earlier)
    named = [item for item in earlier if share.share_of - {share.thing} & item.mention.sort]
    if named:
        return named[-1].amount
    if "of that" in share.flags:
        return earlier[-1].amount and earlier[-1].amount.noting("share of the last")
    later = "now" in share.flags and not is_state(share)  # "then she gave away half of her stamps"
    wholes = [item for item in earlier if not item.mention.has("part", "of") or later and not is_state(item.mention)]
    if len(wholes) < 2:
        return earlier[0].amount
    whole = keep_ledger(wholes, share.about(share.thing)).final() or total(wholes)
    return whole and whole.noting("share of a sum")


def _rest(earlier: list[Item]) -> Amount | None:
    parts = all(is_state(item.mention) or item.mention.role in ("put", "do") for item in earlier[1:])
    parts = parts or all(direction(item.mention) >= 0 and "more" not in item.mention.flags for item in earlier[1:])
    parts = parts and earlier[0] is largest(earlier)
    rest = less_the_others(earlier[0], earlier) if parts else what_is_left(earlier)
    return rest and rest.noting("rest")


def _side(side: Mention, rival: Mention, items: list[Item]) -> Amount | None:
    """The amount of one side of a comparison, from the items of its thing."""
    if "unnamed" in side.flags:
        same = total(item for item in items if item.mention.at == side.at)
        return same and same.noting("compared with the last")
    items = [item for item in items if len(item.mention.owner) <= max(len(side.owner), 1)]
    items = [
        item for item in items if "total" not in item.mention.flags or item.mention.owner and side.owner != rival.owner
    ]
    items = narrow([item for item in items if is_side(item.mention, side, rival)], side)
    if "now" in side.flags and is_state(side) and len(items) > 1:
        return keep_ledger(items, side).final()
    alike = [item for item in items if item.mention.verb == side.verb]
    return total(
        alike or [item for item in items if not is_state(side) or item.mention.role not in ("lose", "give", "leave")]
    )


def _forward(mention: Mention, other: Amount) -> Amount:
    assert mention.comparison
    _, sign, offset, factor, relative, _ = mention.comparison
    if factor:
        other = (
            over(other, given(factor)) if sign < 0 and not offset and factor.value > 1 else times(given(factor), other)
        )
    if offset:
        other = times(plus(fixed(1), given(offset), sign), other) if relative else plus(other, given(offset), sign)
    return other


def _backward(mention: Mention, amount: Amount) -> Amount:
    assert mention.comparison
    _, sign, offset, factor, relative, _ = mention.comparison
    if offset:
        amount = over(amount, plus(fixed(1), given(offset), sign)) if relative else plus(amount, given(offset), -sign)
    if factor:
        amount = (
            times(given(factor), amount)
            if sign < 0 and not offset and factor.value > 1
            else over(amount, given(factor))
        )
    return amount
