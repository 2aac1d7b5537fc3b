"""A Ledger: one holder's stock of one thing, as a start, the changes to it, and perhaps an end."""

from typing import NamedTuple

from .amounts import Amount, Item, flagged, signed_sum, total
from .lexicon import CURRENCY, effects, word_class
from .matching import STATES, direction, is_state, narrow
from .mention import NO_WORDS, Mention, Words


class Ledger(NamedTuple):
    start: list[Item]
    changes: list[tuple[int, Item]]
    end: list[Item]
    notes: set[str]

    def known_changes(self, sign: int = 1) -> list[tuple[int, Amount]]:
        return [(sign * own, item.amount) for own, item in self.changes if item.amount]

    def open_changes(self) -> list[int]:
        """The signs of those with no number."""
        return [sign for sign, item in self.changes if not item.amount]

    def _balance(self, terms: list[tuple[int, Amount | None]]) -> Amount | None:
        amount = signed_sum((sign, term) for sign, term in terms if term)
        return amount and amount.noting(*self.notes)

    def final(self) -> Amount | None:
        return self._balance([(1, total(self.start)), *self.known_changes()])

    def initial(self) -> Amount | None:
        return self._balance([(1, total(self.end)), *self.known_changes(-1)])

    def missing(self, sign: int) -> Amount | None:
        """The change, a gain or a loss as the sign says, that takes the start to the end."""
        start, end = total(self.start), total(self.end)
        if sign > 0:
            return self._balance([(1, end), (-1, start), *self.known_changes(-1)])
        return self._balance([(1, start), *self.known_changes(), (-1, end)])


def _stated_sign(mention: Mention, holder: Words, owners: Words, notes: set[str]) -> int | None:
    """What the verb says a change does to the holder's stock: 0 if it does not say, None if it is another's affair."""
    effect = effects()[mention.role]
    if "not" in mention.flags:
        return -1
    if mention.verb == "return" and "subject" in mention.flags and "passive" not in mention.flags:
        return 1
    if "taken out" in mention.flags and not holder:
        return -1
    if mention.role == "state":
        return 1
    if "subject" in mention.flags or not mention.owner and "passive" in mention.flags:
        if not effect.place and "elided" in mention.flags and not mention.has("more", "extra", "also"):
            return -1 if mention.verb in word_class("moving") else 0  # "10 frogs sat there, and 4 jumped"
        return 1 if "more" in mention.flags and effect.own > 0 and "passive" in mention.flags else effect.place
    if holder & mention.owner or not mention.owner or mention.verb in ("increase", "decrease"):
        return direction(mention)
    if (holder or owners) & mention.party and not (not holder and mention.owner <= owners):
        return (-effect.money if mention.thing in CURRENCY else effect.party) or -1
    if not holder:
        gained = mention.has("more", "extra", "lifeless") and direction(mention) > 0
        return direction(mention) if gained or mention.owner <= owners else effect.place
    if "lifeless" in mention.flags and direction(mention):
        return direction(mention)
    if owners & (mention.owner | mention.party):
        return None
    notes.add("change by another")
    return effect.place


def _guessed_sign(mention: Mention, leaving: bool) -> int:
    return 1 if mention.has("more", "extra") or not leaving and "of" not in mention.flags else -1


def _holder(items: list[Item], states: list[Item], wanted: Mention) -> Words:
    """Whose stock is meant; nobody's for that of a place, or of everybody together."""
    owners = list(dict.fromkeys(item.mention.owner for item in states))
    if any(wanted.owner & (item.mention.owner | item.mention.party) for item in items):
        own = not states or wanted.role in STATES or any(owner & wanted.owner for owner in owners)
        return wanted.owner if own else owners[0]
    if wanted.role in STATES and (
        "total" in wanted.flags or not wanted.owner and not states and flagged(items, "taken out")
    ):
        return NO_WORDS
    if not owners and items and wanted.has("left", "start"):
        return items[0].mention.owner
    return owners[0] if len(owners) == 1 else NO_WORDS


def _is_end(mention: Mention, ledger: Ledger, forward: bool) -> bool:
    if "start" in mention.flags:
        return False
    if "left" in mention.flags:
        return True
    if "so far" in mention.flags and not ledger.start:
        return False  # "there were already 15"
    if forward:
        again = any(
            told.sort == mention.sort
            and mention.owner <= told.owner
            and mention.where <= told.where
            and "now" not in told.flags
            for told, _ in ledger.start
        )
        return bool(
            "now" in mention.flags
            and (
                ledger.changes
                and (ledger.start or mention.verb == "have" and ledger.known_changes())
                or again
                and mention.verb in ("be", "have")
            )
        )
    if mention.has("now", "also"):
        return "now" in mention.flags
    earlier = [item.mention for item in ledger.start if item.mention.event != mention.event]
    if not ledger.changes and mention.owner and all(told.owner and told.owner != mention.owner for told in earlier):
        return False
    if "compared" in mention.flags or any("compared" in told.flags and told.owner != mention.owner for told in earlier):
        return False
    return bool(ledger.changes) or any(
        not (told.where - mention.where and mention.where - told.where) or told.when != mention.when for told in earlier
    )


def _never_happened(mention: Mention, items: list[Item]) -> bool:
    """ "She did not give Al 6, but gave Bo 4." With no change that did happen, the 6 may be a part."""
    if "not" not in mention.flags or not direction(mention) or mention.has("of", "all", "subject"):
        return False
    return is_state(items[0].mention) and any(direction(told) and "not" not in told.flags for told, _ in items[1:])


def _mend(ledger: Ledger, holder: Words, leaving: bool) -> None:
    """Losses need something to come from, and "left" needs a loss."""
    signs = {sign for sign, _ in ledger.changes}
    if not ledger.start and signs == {-1} and len(ledger.changes) > 1:
        ledger.notes.add("first taken as the start")
        ledger.start.append(ledger.changes.pop(0)[1])
    first = 0 if ledger.start else 1
    later = [item for _, item in ledger.changes[first:]]
    grown = any(item.mention.where & word_class("growing") for item in ledger.start)
    surely_gains = any(
        "more" in mention.flags
        or mention.role in ("arrive", "gain", "buy")
        and mention.owner & holder
        and not (mention.verb == "pick" and grown)
        for mention, _ in later
    )
    if leaving and signs == {1} and later and not surely_gains:
        ledger.notes.add("gain taken as loss")
        ledger.changes[first:] = [(-1, item) for item in later]


def keep_ledger(items: list[Item], wanted: Mention, forward: bool = True) -> Ledger:
    """Forward, a state with nothing to mark it is part of the start; otherwise one told after a change is the end."""
    items = narrow(items, wanted, ("sort",))
    states = [item for item in items if is_state(item.mention)]
    holder = _holder(items, states, wanted)
    owners = NO_WORDS.union(*(item.mention.owner for item in states or ([] if holder else items)))
    if holder:
        own = [item for item in states if not item.mention.owner or item.mention.owner & holder]
        states = own or flagged(states, "lifeless")  # the pages that a book has are its reader's to read
    else:
        owners = owners.union(*(item.mention.party for item in states))
        named = [item for item in states if item.mention.owner & wanted.words()]  # "at Al's party"
        states = (
            named if named and "total" not in wanted.flags and all(item.mention.owner for item in states) else states
        )
    if forward or len(states) > 2:
        states = narrow(states, wanted, ("where", "when"))
    leaving = wanted.has("left", "still") or bool(flagged(states, "left"))
    ledger = Ledger([], [], [], set())
    for item in items:
        mention, gained = item.mention, [told for sign, told in ledger.changes if sign > 0 and leaving]
        if (
            item in states
            and "of" in mention.flags
            and any(told.amount and "of" not in told.mention.flags for told in (*ledger.start, *gained))
            and not mention.has("left", "now", "rest")
        ):
            if wanted.has("left", "not"):  # "8 of them are red" are among those already counted
                ledger.changes.append((-1, item))
        elif (
            item in states
            and "left" in mention.flags
            and not ledger.start
            and not ledger.changes
            and "now" in states[-1].mention.flags
            and item is not states[-1]
        ):
            ledger.start.append(item)
        elif item in states:
            (ledger.end if _is_end(mention, ledger, forward) else ledger.start).append(item)
        elif _never_happened(mention, items):
            ledger.notes.add("change that never happened")
        elif not is_state(mention) and (sign := _stated_sign(mention, holder, owners, ledger.notes)) is not None:
            if (
                not sign
                and forward
                and wanted.verb == "be"
                and "of" in mention.flags
                and not wanted.has("left", "now", "not")
            ):
                continue  # reading some of the books leaves as many as there were
            if "taken out" in mention.flags and not wanted.owner and mention.where & wanted.where:
                sign = -1
            if mention.verb == "pick" and "subject" in wanted.flags and wanted.where & word_class("growing"):
                sign = -1
            if not sign:
                stocked = bool(ledger.start or ledger.changes)
                sign = _guessed_sign(mention, leaving and (stocked or wanted.has("total", "start")))
                plain = not stocked or mention.has("more", "extra") or sign < 0 and leaving
                plain = plain or sign > 0 and any(told.verb == mention.verb for _, (told, _) in ledger.changes)
                ledger.notes.add("guessed direction" if plain else "direction with no cue")
            ledger.changes.append((sign, item))
    if forward:
        _mend(ledger, holder, leaving)
    elif "start" in wanted.flags and ledger.end and not ledger.start and "left" in ledger.end[-1].mention.flags:
        last = ledger.end[-1].mention  # what happened after the amount left was told does not lead to it
        ledger.changes[:] = [
            change
            for change in ledger.changes
            if change[1].mention.at < last.at or not (change[0] > 0 and "now" in change[1].mention.flags)
        ]
    return ledger


def what_is_left(items: list[Item]) -> Amount | None:
    return keep_ledger(items, Mention(0, 0, flags={"left"})).final()
