"""What each mention counts, where its own words do not say."""

from itertools import pairwise

from .lexicon import CURRENCY, MONEY, known_rates, opposites, word_class
from .mention import NO_WORDS, Mention


def _likely_things(mention: Mention, nearest: list[Mention]) -> list[Mention]:
    """Of the mentions round one with no noun, nearest first, those whose thing it most likely shares."""
    tests = [lambda other: other.thing in mention.sort]
    if (
        mention.role in ("spend", "cost")
        and not mention.sort
        or "attached" in mention.flags
        and mention.role in ("buy", "sell")
    ):
        tests.append(lambda other: other.thing in CURRENCY)
    elif not mention.comparison and not mention.has("share", "more"):
        tests.append(lambda other: other.verb == mention.verb and mention.role != "state")
        listed = any(other.event == mention.event for other in nearest)
        if not listed and not mention.has("subject", "of") and any(other.per for other in nearest):
            tests.append(lambda other: "people" not in other.flags and other.thing not in word_class("durations"))
        tests.append(lambda other: other.thing not in word_class("durations"))
    return next(filter(None, ([other for other in nearest if test(other)] for test in tests)), nearest)


def _grouped(size: Mention, counted: list[Mention]) -> str:
    """What "groups of 6" are groups of: the thing that the clause names, or else everything."""
    things = list(dict.fromkeys(other.thing for other in counted if other.number))
    things = [thing for thing in things if thing not in CURRENCY] or things
    named = [thing for thing in things if thing in size.words()]
    if set(things) <= {size.per} and size.verb == "come" and len(size.owner) == 1:
        return min(size.owner)  # "shirts come in packs of 6"
    named += [
        other.thing
        for other in counted
        if other.event == size.event and other.at < size.at and size.verb in word_class("sharing")
    ]
    return named[0] if named else things[0] if len(things) == 1 else "thing"


def _contents(mention: Mention, earlier: list[Mention]) -> str:
    """The cookies of "5 trays of cookies with 12 on each tray", and the berries of "3 boys picked berries"."""
    for other in reversed(earlier):
        if mention.per and other.thing == mention.per and len(other.sort) == 1 and "elided" not in other.flags:
            return min(other.sort) if other.thing not in word_class("portions") and len(earlier) == 1 else ""
        if (
            other.flags >= {"subject", "people"}
            and other.verb == mention.verb
            and mention.owner
            and len(other.where) == 1
        ):
            return min(other.where)
    return ""


def fill_things(mentions: list[Mention], asked: str) -> None:
    """ "Had 5 pears and ate 2": a number with no noun counts what was last counted; so does "half of the class"."""
    counted = {mention.thing for mention in mentions if "share" not in mention.flags}
    for k, part in enumerate(mentions[1:], 1):  # "half of them are girls, and 15 of the girls swim"
        for later in mentions[k + 1 :] if part.flags >= {"of", "subject"} and part.verb == "be" else ():
            if later.thing in part.sort and "of" in later.flags and mentions[0].thing not in ("", later.thing):
                later.thing, later.sort = part.thing or mentions[0].thing, later.sort | {later.thing}
    for k, mention in enumerate(mentions):
        if "share" in mention.flags and mention.thing not in counted:
            mention.share_of |= {mention.thing} - {""}
            mention.where, mention.thing = mention.where | {mention.thing} - {""}, ""
        if mention.thing in word_class("measures") and not mention.sort:
            sorts = {other.sort for other in mentions if other.thing == mention.thing and other.sort - {"square"}}
            mention.sort = sorts.pop() if len(sorts) == 1 and not mention.comparison else mention.sort
        counts = {other.thing for other in mentions if other.number}
        if mention.comparison and "people" in mention.flags and counts == {"person"}:
            mention.thing = "person"  # "276 people came", and then "148 more visitors"
        people = len(mention.sort) == 1 and mention.sort <= mention.party  # "in the class, 5 are boys"
        if not mention.thing and k == 0 and people and "share" not in mention.flags:
            (mention.thing,), mention.sort = mention.sort, NO_WORDS
        listed = [other for other in mentions[k + 1 :] if other.event == mention.event]
        if (
            not mention.thing
            and listed
            and not mention.has("of", "share")
            and listed[-1].thing
            and all(other.at - before.at == 2 for before, other in pairwise([mention, *listed]))
            and not any(other.has("attached", "whole") for other in listed)
        ):
            mention.thing, mention.sort = listed[-1].thing, mention.sort or listed[-1].sort  # "22, 25 and 24 students"
        if mention.thing:
            continue
        around = (*reversed(mentions[:k]), *mentions[k + 1 :])
        nearest = [other for other in around if other.thing not in ("", mention.per, "time")]
        if (
            nearest
            and "attached" in nearest[0].flags
            and any(other.per == nearest[0].thing for other in nearest)
            and "of" not in mention.flags
        ):
            nearest = nearest[1:] if nearest[0].event < mention.event else nearest  # "15 on each of 4 plants"
        if contents := _contents(mention, mentions[:k]):
            mention.thing = contents
            mention.flags.add("elided")
            continue
        if mention.role == "sell" and mention.has("of", "rest"):  # "sold 22 of them for $2 each"
            nearest = [other for other in nearest if other.thing not in CURRENCY] or nearest
        if "size" in mention.flags:
            mention.thing = _grouped(mention, nearest)
        elif nearest:
            likely = _likely_things(mention, nearest)
            named = [
                other for other in likely if other.thing == asked and other.event == likely[0].event != mention.event
            ]
            like = (
                named if all(not other.has("attached") and not other.per for other in likely[:2]) and named else likely
            )[0]
            mention.thing, mention.sort = like.thing, mention.sort - {like.thing}
            mention.flags.add("elided")
            if not mention.sort and like.thing in word_class("portions"):
                mention.sort = like.sort
            if mention.comparison and like.per and not mention.per and mention.thing in CURRENCY:
                mention.maybe_per += ((like.per, like.per_sort),)
    if not any(mention.thing for mention in mentions):
        for mention in mentions:
            mention.thing = asked if asked in word_class("durations") else "thing"


def ask_for_a_sort(asked: Mention, mentions: list[Mention]) -> None:
    """After "60 of the books were novels", "how many novels" asks for a sort of book."""
    kinds = [
        told.thing
        for told in mentions
        if told.flags >= {"of", "subject"} and (asked.thing in told.sort or opposites().get(asked.thing) in told.sort)
    ]
    if kinds and all(told.thing != asked.thing for told in mentions):
        asked.thing, asked.sort = kinds[0], asked.sort | {asked.thing}


def ask_for_the_measure(asked: Mention, mentions: list[Mention]) -> None:
    """ "How much flour" is in the cups that the flour was measured in."""
    measures = [told.thing for told in mentions if asked.thing in told.sort and told.thing not in CURRENCY]
    portions = [told.thing for told in mentions if told.per in measures and told.thing in word_class("portions")]
    if "how much" in asked.flags and portions:  # "boxes of candy", and "4 pieces in each box"
        asked.thing, asked.sort = portions[0], asked.sort | {asked.thing}
        return
    if "how much" in asked.flags and measures and measures[-1] not in (told.per for told in mentions):
        asked.thing, asked.sort = measures[-1], asked.sort | {asked.thing}


def asked_thing(asked: Mention, mentions: list[Mention]) -> str:
    """For a question that names no thing: "how much did she spend", "how far", "how many are left"."""
    things = [mention.thing for mention in mentions if mention.thing and mention.thing != asked.per] or [""]
    pers = [per for mention in mentions for per in (mention.per, *(maybe for maybe, _ in mention.maybe_per))]
    timed_rates = [mention.thing for mention in mentions if mention.per]
    durations = [thing for thing in (*timed_rates, *pers, *things) if thing in word_class("durations")]
    measures = [thing for thing in things if thing in word_class("measures")]
    money = [thing for thing in things if thing in CURRENCY]
    if "unit named" in asked.flags:
        return asked.thing
    things = [told.thing for told in mentions if told.thing in things and "only counts" not in told.flags] or things
    if "how long" in asked.flags or asked.thing == "time" and "how much" in asked.flags:
        timed = asked.verb in ("take", "last") or not measures or any(per in durations for per in pers)
        return (durations if timed and durations else measures or things)[0]
    weighed = asked.verb == "weigh" or asked.verb in ("be", "use") and measures and asked.comparison
    paid = "how much" in asked.flags or asked.verb in ("pay", "spend") or "pay" in asked.where
    if asked.thing == MONEY or paid and money and not asked.thing and not weighed:
        coins = [(known_rates().get(("cent", told.thing), 0), told.number) for told in mentions]
        small = "cent" in money or 0 < sum(worth * count.value for worth, count in coins if count) < 100
        bills = all(told.number and told.number.value == 1 for told in mentions if told.thing == MONEY)
        return "cent" if small and bills and "in dollars" not in asked.flags else MONEY
    if asked.thing in word_class("states") and asked.thing not in things:  # "her new balance"
        return (money or measures or things)[0]
    stuff = "how much" in asked.flags and asked.thing not in things and len(set(things)) == 1 and measures
    if stuff and not any(mention.sort or mention.per for mention in mentions):
        asked.where |= {asked.thing} - {""}
        return measures[0]  # "how much water", when only litres are told
    if asked.thing:
        return asked.thing
    if "how old" in asked.flags:
        return "year"
    timeless = [thing for thing in things if thing not in durations] or things
    if "how many" not in asked.flags:
        measures = [thing for thing in measures if thing not in pers] or measures
        return (measures or timeless)[0]
    named = [mention for mention in mentions if mention.thing in timeless]
    priced = [mention.per for mention in mentions if mention.per and mention.thing in CURRENCY]
    if priced and all(mention.thing in CURRENCY for mention in mentions):
        return priced[0]
    if asked.per:  # "5 boxes of 10 pencils" are shared as pencils
        named = [mention for mention in named if mention.thing not in pers] or named
    if asked.per or asked.owner or "bare each" in asked.flags:  # what people get or have is not people
        named = [mention for mention in named if "people" not in mention.flags] or named
        named = [mention for mention in named if mention.per or "subject" not in mention.flags] or named
    named = [mention for mention in named if mention.verb == asked.verb and asked.role != "state"] or named
    return named[0].thing if named else timeless[0]
