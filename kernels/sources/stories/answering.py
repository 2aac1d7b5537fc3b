"""From the question to the relations that may answer it."""

from .adding import by_adding, change_due, profit, still_needed
from .amounts import (
    Amount,
    Item,
    fixed,
    flagged,
    gap,
    given,
    known,
    largest,
    less_the_others,
    minus,
    noted,
    over,
    quantities_in,
    times,
    total,
)
from .dividing import Divider, any_things
from .gathering import NOTHING, Gatherer
from .leads import by_the_lead
from .ledger import keep_ledger
from .lexicon import word_class
from .matching import STATES, is_a, is_side, narrow
from .mention import Mention
from .parts import missing_part, opposite_part
from .ratios import in_ratio
from .scaling import in_step
from .story import Story


class Answerer:
    def __init__(self, story: Story) -> None:
        self.story = story
        company = max(len(event.owner) for event in story.events)
        self.gatherer = Gatherer(story.mentions, story.asked, story.asked.per, company)
        self.divider = Divider(story, self.gatherer)
        self.told_verbs = frozenset(event.lemma for event in story.events if not event.asks)

    def answers(self) -> list[Amount]:
        """The likeliest first."""
        asked = self.story.asked
        if any(token.lemma == "ratio" for token in self.story.reading.tokens):
            return in_ratio(self.story)
        if stepped := in_step(self.story) or by_the_lead(self.story):
            return stepped
        if asked.comparison and "unnamed" in asked.comparison.other.flags and asked.thing in self.gatherer.pers:
            made, all_of_them = total(self._gather(asked)), self.divider.quotients(asked)
            if made and all_of_them:  # "how many more piles will he make"
                return [minus(all_of_them[0], made).noting("still needed", "of a quotient")]
        if asked.comparison:
            return self._differences(asked)
        found = change_due(known(self._gather(asked))) if "change" in asked.flags else []
        if (
            "profit" in asked.flags
            or asked.verb == "save"
            and self.told_verbs & {"earn", "spend", "save"} == {"earn", "spend"}
        ):
            found += profit(known(self._gather(asked)))
        if (
            "average" in asked.flags
            and len(items := known(self._gather(asked))) > 1
            and not any(told.per for told in self.story.mentions)
        ):
            summed = total(items)
            mean = noted(summed and over(summed, fixed(len(items))), "average")
            found += [] if asked.per in self.gatherer.heads else mean
        emptied = any(told.flags >= {"vacant", "of"} for told in self.story.mentions) and not asked.has(
            "vacant", "total"
        )
        if (
            emptied
            and len(self.story.mentions) == 2
            and (asked.role != "state" or asked.thing not in self.gatherer.heads)
        ):
            seats = known(self.gatherer.items(self.story.mentions[0].thing))
            found += noted(less_the_others(largest(seats), seats) if seats else None, "vacant")
        if (
            "vacant" in asked.flags
            and "total" not in asked.flags
            or "not" in asked.flags
            and asked.verb in ("take", "fill", "occupy", "use")
        ):
            found += self._vacant(asked)
        prices = known(self._gather(asked)) if asked.verb == "save" and asked.verb not in self.told_verbs else []
        if [item.mention.role for item in prices] == ["cost", "cost"]:
            found += noted(less_the_others(largest(prices), prices), "saving")
        found += self._before_and_after(asked) + self._unmatched(asked)
        found += opposite_part(known(self._gather(asked)), asked)
        if asked.thing == "pair" and "pair" not in {*self.gatherer.heads, *self.gatherer.pers} and asked.sort:
            paired = total(self.gatherer.items(min(asked.sort)))
            return noted(paired and over(paired, fixed(2)), "conversion", "fact: 1 pair = 2")
        if "dozens" in asked.flags:
            return [over(amount, fixed(12)).noting("fact: 1 dozen = 12") for amount in self._amounts(asked)]
        last = "last" in asked.flags and not asked.where.isdisjoint(self.gatherer.pers)
        if last or asked.has("left", "extra", "remainder", "not", "more"):
            found += self.divider.left_over(asked)
        return found + self._amounts(asked)

    def _before_and_after(self, asked: Mention) -> list[Amount]:
        """Two measures of one thing, with "after" between them, and a question about what came between."""
        if len(self.story.mentions) != 2 or asked.has("total", "left", "start") or asked.per:
            return []
        first, second = self.story.mentions
        words = {token.word for token in self.story.reading.tokens[first.at :]}
        alike = first.verb == second.verb and (
            asked.verb == "be"
            and bool(asked.owner - first.owner)
            and "now" not in asked.flags
            or first.verb == "show"
            and asked.role != "state"
        )
        if not (first.number and second.number and alike and "after" in words and first.verb in ("be", "read", "show")):
            return []
        same = first.thing == second.thing == asked.thing and not first.per and not second.per
        return [gap(given(first.number), given(second.number)).noting("before and after")] if same else []

    def _unmatched(self, asked: Mention) -> list[Amount]:
        """With 11 dogs and 7 bones, the dogs that get no bone."""
        others = [told.thing for told in self.story.mentions if told.thing != asked.thing]
        if "not" not in asked.flags or len(self.story.mentions) != 2 or others != [asked.per] or "each" in asked.flags:
            return []
        wanting, had = total(self._gather(asked)), total(self.gatherer.items(asked.per))
        return noted(wanting and had and minus(wanting, had), "unmatched")

    def _vacant(self, asked: Mention) -> list[Amount]:
        """Seats less the people in them."""
        items = known(self._gather(asked)) or known(
            [item for told in self.story.mentions[:1] for item in self.gatherer.rates(told.thing)]
        )
        places = items[0].amount if len(items) == 2 and items[0] is largest(items) else total(items)
        spent = quantities_in(places.expression) if places else []
        others = [
            told.number
            for told in self.story.mentions
            if told.number and told.is_plain() and told.number.quantity not in spent
        ]
        if len(others) != 1 or flagged(items, "vacant") and "vacant" in asked.flags:
            return []
        return noted(places and minus(places, given(others[0])), "vacant")

    def _gather(self, wanted: Mention) -> list[Item]:
        items = [item for thing in (wanted.thing, *wanted.also) for item in self.gatherer.items(thing, wanted.sort)]
        return items or self.gatherer.common_knowledge(wanted.thing)

    def _add(self, items: list[Item], wanted: Mention) -> list[Amount]:
        if len(items) > 2 and not wanted.has("left", "change", "start", "now"):  # the bill paid with is no cost
            items = [item for item in items if "handed over" not in item.mention.flags]
        return by_adding(items, wanted, self.told_verbs)

    def _amounts(self, wanted: Mention) -> list[Amount]:
        if not wanted.per:
            return self._totals(wanted)
        totals = [
            amount if "rate" in amount.notes else amount.noting("each ignored") for amount in self._totals(wanted)
        ]
        return self.divider.for_each(wanted) + totals

    def _totals(self, wanted: Mention) -> list[Amount]:
        items = self._gather(wanted)
        told, quotients = known(items), self.divider.quotients(wanted)
        found = self.divider.proportions(wanted)
        if not told:
            found += quotients or self._from_rates_alone(wanted)
        else:
            had = total(told)
            if quotients and had and "need" in wanted.flags and wanted.has("more", "still"):
                found.append(minus(quotients[0], had).noting("still needed", "of a quotient"))
            if len(told) == 1 or len(self.story.mentions) > len(told) + 1:
                found += [amount.noting("quotient beside a count") for amount in quotients]
            found += self._add(items, wanted)
        runs = [told for told in self.story.mentions if told.thing == "time" and told.is_plain() and told.number]
        if len(runs) == 1 and runs[0].number and len(told) == 1 and "time" not in (wanted.thing, *self.gatherer.pers):
            found = [times(amount, given(runs[0].number)).noting("repeated") for amount in found[:1]] + found
        bare = len(told) < 2 and (
            wanted.has("more", "left") or not quotients and not any(item.amount and item.amount.notes for item in told)
        )
        sorts = {mention.thing for mention in self.story.mentions if is_a(mention, wanted.thing)} - {wanted.thing}
        vague = wanted.thing in word_class("general") and not any(
            told.thing == wanted.thing and (told.per or told.comparison) for told in self.story.mentions
        )
        if bare or sorts or vague:
            wider = any_things(self.gatherer, wanted, NOTHING)
            own = {item.mention.at for item in items}
            if len(wider) > len(items):
                listed = sorts and all(item.mention.sort & sorts or item.mention.at in own for item in wider)
                note = "things of the kind" if listed else "any thing"
                widened = [amount.noting(note) for amount in self._add(wider, wanted)]
                found = widened + found if listed else found + widened
        return found

    def _from_rates_alone(self, wanted: Mention) -> list[Amount]:
        """With nothing to multiply by, "18 pages a day" is as good as 18 pages."""
        rates = self.gatherer.rates(wanted.thing, wanted.sort)
        return [amount.noting("one of each") for amount in self._add(rates, wanted)] if rates else []

    def _differences(self, asked: Mention) -> list[Amount]:
        assert asked.comparison
        side, other = asked.copy(), asked.comparison.other.copy()
        side.flags -= {"more", "total"}
        other.flags -= {"more", "total"}
        found = [] if "unnamed" in other.flags else self._between(side, other, asked.comparison.sign)
        if "ratio" in asked.flags or found and side.thing != other.thing:
            return found
        items = known(self._gather(side))
        if len(items) < 2:
            items = known(any_things(self.gatherer, side, NOTHING))
        if len(items) == 2 and items[0].amount and items[1].amount:
            rest = minus(items[0].amount, items[1].amount)
            ordinals = [
                {word for word in told.words() if word[0] == "#"} for told in (side, *(item.mention for item in items))
            ]
            if ordinals[0] and not ordinals[1] and ordinals[2] and ordinals[0] != ordinals[2] and rest.value > 0:
                found.append(gap(rest, items[1].amount).noting("difference", "missing part of the first"))
            found.append(gap(items[0].amount, items[1].amount).noting("difference of the only two"))
        elif "unnamed" in other.flags:
            found += still_needed(items, side.copy("more"))
        return found

    def _between(self, side: Mention, other: Mention, sign: int) -> list[Amount]:
        found = []
        left, right = self._side(side, other), self._side(other, side)
        if "ratio" in side.flags:
            return noted(left and right and over(left, right), "times as many")
        if left and right and left.expression != right.expression:
            backwards = sign * (left.value - right.value) < 0
            found += noted(gap(left, right), "difference", *["backwards"] * backwards)
        if side.role not in STATES and other.role not in STATES and side.thing == other.thing:
            ledger = keep_ledger(self._gather(side), side, forward=False)
            start, end = total(ledger.start), total(ledger.end)
            found += noted(start and end and gap(start, end), "net change")
        return found

    def _side(self, side: Mention, rival: Mention) -> Amount | None:
        items = self._gather(side)
        apart = side.words() - rival.words()
        if not known(items) or side.per and not any(mention.per for mention in self.story.mentions):
            found = self._amounts(side)
        elif apart and side.thing == rival.thing and "need" in side.flags and flagged(items, "need"):
            own = narrow(items, side, ("sort",))
            found = still_needed(own, side) or noted(total(own))
        elif side.role == "cost" and side.thing == rival.thing and (priced := _priced(items, side, rival)):
            found = noted(total(priced))
        elif apart and side.thing == rival.thing:
            own = [item for item in items if is_side(item.mention, side, rival) or apart & item.mention.party]
            own = [
                item for item in own if not item.mention.owner >= side.owner | rival.owner or side.owner == rival.owner
            ]
            found = (
                self._add(own, side) if known(own) else opposite_part(known(items), side) or missing_part(items, side)
            )
        elif side.thing == rival.thing and side.verb != rival.verb and side.role not in STATES:
            own = [item for item in items if side.verb in (item.mention.verb, *item.mention.where)]
            found = noted(total(own), "sum of deeds") or self._add(items, side)
        else:
            side.flags.add("side")
            found = self._add(items, side)
        return found[0] if found else None


def _priced(items: list[Item], side: Mention, rival: Mention) -> list[Item]:
    """What was paid for one of two things whose costs are compared."""
    apart = side.words() - rival.words() or side.words()
    return [item for item in items if item.mention.role in ("buy", "spend") and apart & item.mention.where]
