"""The relations that divide: sharing, how many groups an amount makes, proportion, and what is left over."""

from itertools import pairwise

from .adding import still_needed
from .amounts import (
    Amount,
    Item,
    fixed,
    flagged,
    given,
    is_whole,
    known,
    largest,
    less_the_others,
    minus,
    noted,
    over,
    plus,
    remainder,
    rounded,
    size_of,
    times,
    total,
)
from .conversions import conversion
from .events import tag_at, word_at
from .gathering import NOTHING, Gatherer
from .ledger import keep_ledger, what_is_left
from .lexicon import CURRENCY, kinds, word_class
from .matching import direction, is_a, is_no, narrow, same_thing
from .mention import NO_WORDS, Mention
from .products import Blocked
from .story import Story


def any_things(gatherer: Gatherer, wanted: Mention, blocked: Blocked) -> list[Item]:
    """Apples and pears, when the question says fruit."""
    things = dict.fromkeys(
        told.thing for told in gatherer.mentions if told.thing not in gatherer.pers and told not in blocked
    )
    special = word_class("durations").union(CURRENCY)
    found: dict[int, list[Item]] = {}
    if any(is_a(told, wanted.thing) and told.thing != wanted.thing for told in gatherer.mentions):
        others = {
            told.thing
            for told in gatherer.mentions
            if is_no(told, wanted.thing) and told.sort.isdisjoint(kinds()[wanted.thing])
        }
        things = {thing: None for thing in things if thing not in others}
    for thing in [thing for thing in things if (thing in special) == (wanted.thing in special)] or things:
        own: dict[int, list[Item]] = {}
        for mention, amount in gatherer.items(thing, NO_WORDS, blocked):
            general = mention.about(wanted.thing)
            general.sort |= {thing} - {wanted.thing}
            own.setdefault(mention.at, []).append(Item(general, amount))
        for at, items in own.items():
            told = found.setdefault(at, [])
            told += [
                item
                for item in items
                if not any(
                    item.amount == other.amount or conversion(thing, word)
                    for other in told
                    for word in other.mention.sort
                )
            ]
    items = [item for at in sorted(found) for item in found[at]]
    stated = [item for item in items if "asked" not in item.mention.flags]
    return stated if len(stated) > 1 else items


def _whole_things(amount: Amount, wanted: Mention, up: bool) -> list[Amount]:
    """Things that cannot be cut are rounded, though the exact quotient is offered too."""
    measured = wanted.thing in word_class("measures") | word_class("durations") or wanted.thing in CURRENCY
    if is_whole(amount.value) or (measured or "how much" in wanted.flags) and "full" not in wanted.flags:
        return [amount]
    cued = up or wanted.has("full", "can")
    return [rounded(amount, up).noting("rounded", *["rounded with no cue"] * (not cued)), amount]


class Divider:
    def __init__(self, story: Story, gatherer: Gatherer) -> None:
        self.story = story
        self.mentions = story.mentions
        self.gatherer = gatherer
        self.words = {token.word for token in story.reading.tokens}

    def _dividend(self, gatherer: Gatherer, thing: str, wanted: Mention, blocked: Blocked) -> Amount | None:
        """How much of a thing there is to divide."""
        whole = Mention(wanted.at, wanted.event, thing=thing, sort=wanted.sort, when=wanted.when, owner=wanted.owner)
        items = known(gatherer.items(thing, wanted.sort, blocked))
        if rest := flagged(items, "rest"):
            return (
                rest[-1].amount if rest[-1] is items[-1] else what_is_left([item for item in items if item not in rest])
            )
        if not items and thing != self.story.asked.thing and (made := self._made_of_another(thing, whole, blocked)):
            return made
        notes = ["any thing"] * (not items)
        if not items:
            divisors = {wanted.thing, wanted.per} - {thing}
            items = [item for item in known(any_things(gatherer, whole, blocked)) if not item.mention.sort & divisors]
        items = narrow(items, whole, ("sort", "when"))
        counts = {
            told.event for told in self.mentions if told.thing == self.story.asked.per and "attached" in told.flags
        }
        if others := [
            item for item in items if item.mention.flags >= {"remaining", "subject"} and item.mention.event in counts
        ]:
            items = others  # "the other 140 rode in 4 buses"
        amount = total(items) if len(items) < 2 else self._balance(items, whole)
        return amount and amount.noting(*notes)

    def _made_of_another(self, thing: str, wanted: Mention, blocked: Blocked) -> Amount | None:
        """The cakes that $200 means at $2 a cake, when cakes are what is to be divided."""
        for rate in self.mentions:
            if rate.per == thing and rate.is_rate() and rate not in blocked and rate.thing != self.story.asked.thing:
                size, shared = size_of(rate), self._dividend(self.gatherer, rate.thing, wanted, blocked | {rate})
                return size and shared and over(shared, size).noting("quotient of a quotient")
        return None

    def _balance(self, items: list[Item], whole: Mention) -> Amount | None:
        """What went, if what is left is told; what is still to do; a total less its parts; or what remains."""
        if "profit" in self.words:  # takings must cover the costs too
            return total(items)
        ledger = keep_ledger(items, whole, forward=False)
        if flagged(ledger.end, "left") or ledger.start and ledger.end and "after" in self.words and not ledger.changes:
            return next(iter(noted(ledger.missing(-1), "divided what went")), None)
        if len(items) == 2 and "asked" in items[1].mention.flags and self.story.asked.thing in word_class("durations"):
            return next(iter(noted(less_the_others(largest(items), items), "still needed")), None)  # "to grow to 9 m"
        saving = largest(items).mention.role == "cost" and any(item.mention.role == "state" for item in items)
        if saving or 0 < len(flagged(items, "need")) < len(items) and not flagged(items, "subject"):
            return next(iter(still_needed(items, whole)), None)
        paid = [item for item in items if item.mention.verb != "have"]
        if self.story.asked.role == "cost" and [item.mention.role for item in paid] == ["buy"]:
            return paid[0].amount
        top = largest(items).mention
        bill = (
            top.role == "spend"
            and not top.where
            and all(item.mention.role in ("buy", "cost") for item in items if item.mention is not top)
        )
        alike = len({item.mention.verb for item in items}) == 1 or bool(flagged(items, "product"))
        if bill or "total" in top.flags and alike:
            return next(iter(noted(less_the_others(largest(items), items), "missing part")), None)
        if self.words & word_class("leaving") or flagged(items[1:], "of"):
            whole.flags.add("left")
        return next(iter(noted(keep_ledger(items, whole).final() or total(items), "divided a balance")), None)

    def _sharers(self, gatherer: Gatherer, wanted: Mention) -> Amount | None:
        """How many share, or how many groups there are."""
        counted = Mention(wanted.at, wanted.event, thing=wanted.per, sort=wanted.per_sort)
        items = narrow(known(gatherer.items(wanted.per, wanted.per_sort)), counted, ("sort",))
        if len(items) > 1 and wanted.has("remaining", "extra"):
            return flagged(items, "asked")[0].amount if flagged(items, "asked") else less_the_others(items[0], items)
        if items:
            return keep_ledger(items, counted).final() or total(items)
        for span in sorted(word_class("durations") & self.words):
            if convert := conversion(span, wanted.per):
                return convert(fixed(1)).noting("guessed count")
        spare = [
            told.number
            for told in self.mentions
            if told.number
            and told.is_plain()
            and not same_thing(told, wanted.thing, wanted.sort)
            and told.thing not in gatherer.pers
        ]
        named = max(len(event.owner) for event in self.story.events)
        if (
            named > 1
            and wanted.per in word_class("company")
            and not any("people" in told.flags for told in self.mentions)
        ):
            return fixed(named).noting("people counted")
        if spare:
            return given(spare[-1]).noting("guessed count" if len(spare) > 1 else "only count")

        return fixed(named).noting("people counted") if named > 1 else None

    def _teller_shares(self) -> bool:
        """ "Al and his 3 friends", or "among herself and her friends", are one more than the number says."""
        tokens = self.story.reading.tokens
        for at in (told.at for told in self.mentions if "people" in told.flags):
            at -= 1 + (tag_at(tokens, at - 1) == "POSS")
            if word_at(tokens, at) == "and" and tag_at(tokens, at - 1) in ("NAME", "PRON"):
                return True
        return any(first.word.endswith("self") and second.word == "and" for first, second in pairwise(tokens))

    def for_each(self, wanted: Mention) -> list[Amount]:
        """A question about each of something, which no rate answers as it stands."""
        gatherer = Gatherer(self.mentions, wanted.about(wanted.thing), "")
        rates = gatherer.rates(wanted.thing, wanted.sort)
        inner = gatherer.rates(wanted.per)
        found = [
            over(rate.amount, count.amount).noting("ratio of rates")
            for rate in rates
            for count in inner[:1]
            if rate.amount
            and count.amount
            and count.mention.per == rate.mention.per
            and count.mention is not rate.mention
        ]
        stated = any(mention.is_plain() and same_thing(mention, wanted.thing, wanted.sort) for mention in self.mentions)
        if not stated and any(self._leads_to(gatherer, rate.mention, wanted.per) for rate in rates):
            return found

        count, shared = self._sharers(gatherer, wanted), self._dividend(gatherer, wanted.thing, wanted, NOTHING)
        if count and wanted.per in word_class("company") and self._teller_shares():
            count = plus(count, fixed(1)).noting("teller counted")
        if count and shared and count.value != 1:
            found += _whole_things(over(shared, count).noting("sharing"), wanted, up=False)
        return found

    @staticmethod
    def _leads_to(gatherer: Gatherer, rate: Mention, per: str) -> bool:
        nested = any(item.mention.per == per for item in gatherer.rates(rate.per))
        return per in (rate.per, rate.also_per) or nested or conversion(per, rate.per) is not None

    def _divisors(self, wanted: Mention) -> tuple[list[Mention], bool]:
        """The rates for each of the wanted thing, and whether they name it."""
        rates = [mention for mention in self.mentions if mention.is_rate()]
        named = [
            rate
            for rate in rates
            if rate.per == wanted.thing
            or rate.per in wanted.sort
            or conversion(rate.per, wanted.thing)
            or wanted.thing in word_class("loads")
            and rate.per not in self.gatherer.heads
            and "can" in rate.flags
        ]
        counted = {mention.thing for mention in self.mentions if mention.number}
        chosen = named or [rate for rate in rates if rate.per not in counted and wanted.thing not in counted]
        return [rate for rate in chosen if (rate.per_sort | rate.sort | rate.owner) & wanted.words()] or chosen, bool(
            named
        )

    def quotients(self, wanted: Mention) -> list[Amount]:
        """How many boxes, days or tickets an amount makes at some rate."""
        rates, named = self._divisors(wanted)
        together = (
            len(rates) > 1
            and len({(rate.thing, rate.per) for rate in rates}) == 1
            and all(rate.sort or rate.owner for rate in rates)
        )
        notes = (
            ["quotient"]
            + ["guessed rate"] * (not named)
            + ["rates added" if together else "one of several rates"] * (len(rates) > 1)
        )
        blocked = frozenset(rates).union(
            mention for mention in self.mentions if mention.thing == wanted.thing and not together
        )
        up = "full" not in wanted.flags and (wanted.has("need", "all") or wanted.verb in ("take", "use"))
        found = []
        for rate in rates[: 1 if together else 2]:
            size = total(Item(each, size_of(each)) for each in (rates if together else [rate]))
            shared = self._dividend(self.gatherer, rate.thing, wanted.about(rate.thing), blocked)
            if size and shared:
                amount = over(shared, self._with_second_count(rate, size)).noting(*notes)
                convert = conversion(rate.per, wanted.thing)
                found += _whole_things(convert(amount) if convert else amount, wanted, up)
        return found

    def _with_second_count(self, rate: Mention, size: Amount) -> Amount:
        count = total(self.gatherer.items(rate.also_per)) if rate.also_per else None
        return times(count, size).noting("double rate") if count else size

    def proportions(self, wanted: Mention) -> list[Amount]:
        """ "8 pages in 20 minutes", and then so many minutes."""
        found = []
        for first, second in pairwise(mention for mention in self.mentions if mention.is_plain()):
            if (
                first.event != second.event
                or "attached" not in second.flags
                or first.has("asked", "only counts")
                or "only counts" in second.flags
            ):
                continue
            for top, bottom in ((first, second), (second, first)):
                convert = conversion(top.thing, wanted.thing)
                if top.thing == bottom.thing or not (convert or same_thing(top, wanted.thing, wanted.sort)):
                    continue
                others = known(self.gatherer.items(bottom.thing, NO_WORDS, frozenset((top, bottom))))
                count = total(
                    flagged(others, "asked") or [item for item in others if "elided" not in item.mention.flags]
                )
                if count and top.number and bottom.number:
                    amount = times(over(given(top.number), given(bottom.number)), count).noting("proportion")
                    found.append(convert(amount) if convert else amount)
        return found

    def left_over(self, wanted: Mention) -> list[Amount]:
        """What a division leaves, when nothing says how many groups were made or how large they were."""
        plain = [mention for mention in self.mentions if mention.is_plain()]
        counted = {mention.thing for mention in plain}
        if (
            "more" in wanted.flags
            and len(plain) > 1
            and any("need" in told.flags and told.thing == wanted.thing for told in plain)
            and sum(told.thing == wanted.thing for told in plain) > 1
        ):
            return []
        sizes = [
            rate
            for rate in self.mentions
            if rate.is_rate() and same_thing(rate, wanted.thing) and rate.per not in counted
        ]
        taken = any(direction(told) < 0 for told in plain if told.thing == wanted.thing and told is not plain[0])
        if (
            self.words & word_class("sharing")
            and self.gatherer.pers <= {""}
            and (not taken or self.words & {"equally", "evenly"})
        ):
            sizes = [mention for mention in plain if not same_thing(mention, wanted.thing)]
        shared = self._dividend(self.gatherer, wanted.thing, wanted, frozenset(sizes)) if len(sizes) == 1 else None
        if shared is None or sizes[0].number is None or not is_whole(shared.value):
            return []
        size = given(sizes[0].number)
        if "more" in wanted.flags:
            return [minus(size, remainder(shared, size)).noting("short of a full group")]
        return [remainder(shared, size).noting("remainder")]
