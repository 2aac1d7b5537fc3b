"""The additive relations: change over time, need and shortfall.

Each takes the items of the wanted thing, and returns the answers that it can give, the likeliest first.
"""

from .amounts import Amount, Item, flagged, gap, known, largest, less_the_others, minus, noted, total
from .ledger import keep_ledger
from .lexicon import CURRENCY, word_class
from .matching import STATES, direction, is_state, names_another, narrow
from .mention import Mention, Words
from .parts import missing_part, not_done, of_them


def by_adding(items: list[Item], wanted: Mention, told_verbs: Words) -> list[Amount]:
    """The told verbs are those of every statement in the story, with a number or without."""
    found = []
    first = items[0].mention if items else wanted
    if (
        "need" in first.flags
        and len(items) > 2
        and len(flagged(items, "need")) == 1
        and names_another(wanted, items[1:])
    ):
        found += noted(less_the_others(items[0], items), "still needed")
    parted = len(items) > 2 and all(item.mention.flags >= {"of", "subject"} and item.amount for item in items[1:])
    if parted and first.has("some") and wanted.role == "state" and not wanted.sort and not wanted.has("left", "not"):
        return noted(total(items), "sum of the parts")
    if "need" in wanted.flags and first.role == "state" and wanted.verb in first.where:
        found += noted(keep_ledger(items, wanted.about(wanted.thing, "left")).final(), "work left")
    if "need" in wanted.flags and not wanted.has("more", "still", "left", "so far") and items == flagged(items, "need"):
        found += noted(total(narrow(items, wanted)), "sum of deeds") if not flagged(items, "still", "left") else []
    if "need" in wanted.flags and wanted.has("still", "left", "more") and not flagged(items, "need"):
        found += not_done(items, wanted)
    to_go = [item for item in known(items) if item.mention.flags >= {"still", "need"}]
    if len(to_go) == 1 and wanted.role not in STATES and not wanted.has("need", "total"):
        goal = narrow(
            [item for item in flagged(known(items), "need") if item not in to_go], to_go[0].mention, ("sort",)
        )
        found += noted(less_the_others(goal[0], to_go), "done so far") if len(goal) == 1 else []
    if (
        wanted.has("need", "so far")
        or wanted.flags >= {"more", "can"}
        or "remaining" in wanted.flags
        and flagged(items, "need")
    ):
        found += still_needed(items, wanted)
    travelled = is_state(first) and all(item.mention.role == "do" for item in items[1:])
    if "how far" in wanted.flags and wanted.verb == "be" and travelled and items and items[0] is largest(items):
        found += noted(less_the_others(items[0], items), "work left")
    if "start" in wanted.flags and (wanted.role in (*STATES, "do") or flagged(items, "left")):
        found += _at_start(items, wanted)
        if found and wanted.role in STATES:
            return found
    found += of_them(items, wanted) or missing_part(items, wanted)
    found += _the_compared(items, wanted)
    found += not_done(items, wanted) + _over_capacity(items) if "not" in wanted.flags else []
    present = (
        wanted.has("now", "still") and "subject" in wanted.flags and wanted.role == "do"
    )  # "how many are playing now"
    kept = wanted.verb == "keep" and all(item.mention.verb != "keep" for item in items)
    if wanted.role in ("state", "need") or wanted.has("left", "not") or present or kept:
        found += _in_stock(items, wanted)
    else:
        found += _done(items, wanted, told_verbs)
    return found or noted(total(narrow(items, wanted)), "plain sum")


def _the_compared(items: list[Item], wanted: Mention) -> list[Amount]:
    """A question about one owner, time or size wants one side of a comparison, though its words do not say which."""
    near = known(narrow(items, wanted))
    compared = flagged(near, "compared")
    if len(near) < 2 or not compared or wanted.has("total", "left", "all") or len(wanted.owner) > 1 or wanted.also:
        return []
    sized = (
        wanted.verb == "be"
        and not wanted.has("how many", "how much")
        and any(flag.startswith("how ") for flag in wanted.flags)
    )
    dated = wanted.when - {"weekend"} and all(item.mention.when for item in near)
    return noted(compared[-1].amount, "the compared one") if sized or dated else []


def _over_capacity(items: list[Item]) -> list[Amount]:
    """Those that do not fit."""
    room = [item for item in items if item.mention.verb in word_class("holding")]
    held, there = total(room), total(item for item in items if item not in room)
    return noted(held and there and minus(there, held), "over capacity")


def _at_start(items: list[Item], wanted: Mention) -> list[Amount]:
    ledger = keep_ledger(items, wanted, forward=False)
    acquired = not ledger.start and ledger.open_changes() == [1] and not items[0].amount  # "caught some fish"
    if known(ledger.end) and (ledger.changes or not known(ledger.start)) and (acquired or not ledger.open_changes()):
        return noted(ledger.initial(), "start from end")
    if known(ledger.start):
        return noted(total(ledger.start), "start as told")
    return noted(total(item for _, item in ledger.changes), "start from parts")


def _in_stock(items: list[Item], wanted: Mention) -> list[Amount]:
    later = wanted.has("left", "now", "not")
    ledger = keep_ledger(items, wanted)
    found = []
    if (
        "total" in wanted.flags
        and not later
        and not ledger.end
        and not any(is_state(item.mention) for item in items)
        and len({direction(item.mention) for item in items}) == 1
    ):
        return noted(total(narrow(items, wanted, ("sort", "owner"))), "sum of deeds")
    deeds = not any(is_state(item.mention) for item in items) and len({item.mention.owner for item in items}) == 1
    if (
        deeds
        and not later
        and wanted.verb == "be"
        and "subject" in wanted.flags
        and items
        and items[0].mention.owner
        and items[0].mention.role == "do"
    ):
        return noted(total(narrow(items, wanted, ("sort",))), "sum of deeds")  # answered, missed and skipped
    last = items[-1] if items else None
    if later and last and last.mention.flags >= {"all", "not"} and direction(last.mention) < 0:  # "sold all but 7"
        return noted(last.amount, "end as told")
    if later and ledger.end and all(item.mention.at < ledger.end[-1].mention.at for _, item in ledger.changes):
        found += noted(total(ledger.end), "end as told")
    if later and not ledger.changes and len(ledger.start) > 1 and "now" not in wanted.flags:
        found += noted(less_the_others(ledger.start[0], ledger.start), "first less the others")
    if not later and (len(known(ledger.start)) < len(ledger.start) or known(ledger.end) and not ledger.start):
        backward = keep_ledger(items, wanted, forward=False)
        found += noted(backward.initial(), "start from end", "unmarked time") if known(backward.end) else []
    notes = ["open change"] * bool(ledger.open_changes())
    late = ledger.start and ledger.changes and ledger.start[-1].mention.at > ledger.changes[0][1].mention.at
    notes += ["start told after a change"] * bool(late and "start" not in ledger.start[-1].mention.flags)
    notes += ["nothing lost"] * ("left" in wanted.flags and all(sign > 0 for sign, _ in ledger.changes))
    found += noted(ledger.final(), "stock", *notes)
    if "total" in wanted.flags and ledger.end:
        found += noted(total(narrow(items, wanted)), "start from parts")
    return found


def _alike(items: list[Item], wanted: Mention, told_verbs: Words) -> list[Item]:
    """The changes that the question's verb is about, a gift being seen from either side."""
    changes = [item for item in items if not is_state(item.mention)]
    same = [item for item in changes if (item.mention.verb, item.mention.role) == (wanted.verb, wanted.role)]
    akin = [
        item for item in flagged(changes, "compared") if item.mention.role == wanted.role and "total" in wanted.flags
    ]
    same = [item for item in changes if item in same or same and item in akin or item.mention.verb == wanted.other_verb]
    if wanted.verb == "give" and wanted.role == "lose":  # what is given to anyone is given away
        same = [item for item in changes if item.mention.verb == "give" and item.mention.owner == wanted.owner] or same
    if wanted.thing in CURRENCY and direction(wanted):
        return [item for item in changes if _direction_for(item.mention, wanted) == direction(wanted)] or same
    if same or wanted.verb in told_verbs and len(changes) < len(items):
        return same
    received = [item for item in changes if wanted.role == "gain" and _direction_for(item.mention, wanted) > 0]
    return received or [item for item in changes if item.mention.role == wanted.role != "do"]


def _direction_for(mention: Mention, wanted: Mention) -> int:
    if mention.verb == "sell" and wanted.role in ("gain", "make"):
        return 1  # what a thing sells for, its seller gets
    if mention.verb == "charge" and wanted.role in ("cost", "spend"):
        return -1  # what one charges, another pays
    return 1 if mention.role == "give" and wanted.owner & mention.party else direction(mention)


def _missing_change(items: list[Item], wanted: Mention, alike: list[Item]) -> list[Amount]:
    ledger = keep_ledger(items, wanted, forward=False)
    bounded = known(ledger.end) and (known(ledger.start) or ledger.known_changes())
    others = [sign for sign, item in ledger.changes if not item.amount and item.mention.verb != wanted.verb]
    if known(alike) and others == ledger.open_changes() and not names_another(wanted, alike):
        return []
    if not bounded or known(alike) and not ledger.open_changes() and not names_another(wanted, alike):
        return []
    gain, loss = ledger.missing(1), ledger.missing(-1)
    sign = 1 if gain and gain.value > 0 else -1
    expected = (ledger.open_changes() or [direction(wanted)])[0]
    return noted(gain if sign > 0 else loss, "missing change", *["against the verb"] * (expected == -sign))


def _done(items: list[Item], wanted: Mention, told_verbs: Words) -> list[Amount]:
    alike = narrow(_alike(items, wanted, told_verbs), wanted)
    found = _missing_change(items, wanted, alike)
    if (
        wanted.role in ("make", "gain", "buy")
        and not alike
        and flagged(items, "left")
        and all(item.mention.role == "put" or "left" in item.mention.flags for item in items)
    ):
        return noted(total(items), "placed and left")
    named = known(narrow(items, wanted))
    if named and named == flagged(named, "compared") and names_another(wanted, alike):
        return found + noted(total(named), "the compared one")
    if known(alike):
        parts = [item for item in alike if "total" not in item.mention.flags]
        top = largest(alike)
        if len(parts) == 1 and len(alike) == 2 and top not in parts and not wanted.has("total", "all"):
            found += noted(less_the_others(top, parts), "missing part", "part not told")
        notes = ["open change"] * (len(known(alike)) < len(alike)) + ["part not told"] * names_another(wanted, alike)
        deeds, excepted = total(parts if len(parts) > 1 else alike), total(flagged(items, "not"))
        if all(item.mention.flags >= {"all", "not"} for item in alike):  # "sold all but 7"
            whole = total(item for item in items if item not in alike)
            return noted(whole and excepted and minus(whole, excepted), "the other part")
        if excepted and flagged(alike, "not") and len(flagged(alike, "not")) < len(alike) and wanted.thing in CURRENCY:
            alike = [item for item in alike if "not" not in item.mention.flags]
            deeds = total(alike)
        if deeds and excepted and not flagged(alike, "not"):
            deeds = minus(deeds, excepted)
        return found + noted(deeds, "sum of deeds", *notes)
    near = known(narrow(items, wanted))
    if len(near) > 1 and wanted.verb in word_class("opposed") and near[-1].mention.verb != near[0].mention.verb:
        verb = near[0].mention.verb
        whole = total(item for item in near if item.mention.verb == verb and "of" not in item.mention.flags)
        part = total(item for item in near if item.mention.verb != verb)
        found += noted(whole and part and minus(whole, part), "the others")
    mixed = len({direction(item.mention) for item in near} - {0}) > 1
    mixed = mixed and not all(item.mention.verb in word_class("outcomes") for item in near)
    taken = [item for item in near if "of" in item.mention.flags and not is_state(item.mention)]
    if len(taken) == 1 and len(near) == 2 and direction(taken[0].mention) == direction(wanted):
        found += noted(taken[0].amount, "part by another verb")
    if not mixed and not flagged(near, "not") and not (found and wanted.verb in word_class("opposed")):
        found += noted(total(near), "sum by another verb")
    return found + noted(keep_ledger(items, wanted).final(), "stock for a deed")


def still_needed(items: list[Item], wanted: Mention) -> list[Amount]:
    """The gap between a goal and what there is so far."""
    items = known(items)
    for slot in ("sort", "owner"):
        near = narrow(items, wanted, (slot,))
        items = near if len(near) > 1 else items
    goals = [item for item in items if item.mention.has("need", "asked") or item.mention.role == "cost"]
    goals = [item for item in goals if "so far" not in item.mention.flags]
    if (len(goals) == len(items) or flagged(goals, "compared") and wanted.when) and not wanted.has(
        "more", "still", "left", "so far"
    ):
        return []
    marked = 0 < len(goals) < len(items)
    if len(items) < 2 or not (
        marked
        or wanted.has("more", "still", "left", "so far")
        or wanted.verb in word_class("equalling")
        or not goals
        and flagged(items, "total")
    ):
        return []
    goals = goals if marked else [largest(items)]
    rest = [item for item in items if item not in goals]
    if wanted.role == "spend" and all(item.mention.role in ("buy", "cost") for item in items):
        return []  # "has to pay" is no shortfall
    mixed = (
        len({is_state(item.mention) for item in rest}) > 1 or len({direction(item.mention) for item in rest} - {0}) > 1
    )
    goal, had = total(goals), keep_ledger(rest, wanted.about(wanted.thing)).final() if mixed else total(rest)
    return noted(goal and had and gap(goal, had), "still needed", *["largest as the goal"] * (not marked))


def change_due(items: list[Item]) -> list[Amount]:
    """What is handed over is what is said to be given, or else the largest sum."""
    given = [item for item in items if item.mention.role == "give" and "tip" not in item.mention.where]
    paid, due = total(given), total(item for item in items if item not in given)
    if len(given) > 1 and paid and due:
        return noted(minus(paid, due), "change from a payment")
    return noted(less_the_others(largest(items), items), "change from a payment") if items else []


def profit(items: list[Item]) -> list[Amount]:
    """What came in, less what went out."""
    takings = [item for item in items if item.mention.verb == "sell" or direction(item.mention) > 0]
    income, outlay = total(takings), total(item for item in items if item not in takings)
    return noted(income and outlay and minus(income, outlay), "profit")
