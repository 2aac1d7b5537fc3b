"""Part and whole: the part that a question names, or the whole less the other parts."""

from .amounts import Amount, Item, flagged, known, largest, less_the_others, minus, noted, total
from .ledger import what_is_left
from .lexicon import opposites
from .matching import STATES, is_state, names_another, narrow
from .mention import NO_WORDS, Mention


def of_them(items: list[Item], wanted: Mention) -> list[Amount]:
    """After "5 of them are red", the question is about those, or about the others."""
    items = known(items)
    parts = [item for item in items[1:] if "of" in item.mention.flags or item.mention.flags >= {"subject", "elided"}]
    wholes = [item for item in items if item not in parts]
    if (
        not parts
        or flagged(items, "left", "now", "total")
        or wanted.has("left", "start", "now", "total")
        or flagged(parts, "rest")
    ):
        return []
    if any(item.mention.at > parts[0].mention.at or "of" in item.mention.flags for item in wholes):
        return []
    whole = total(wholes) if len({item.mention.role for item in wholes}) == 1 else what_is_left(wholes)
    common = NO_WORDS.union(*(item.mention.words() | {item.mention.verb} for item in wholes))
    asked = (wanted.words() | {wanted.verb}) - wanted.owner - {"be", "have", "do"}
    named = [item for item in parts if (item.mention.words() | {item.mention.verb}) & (asked - common)]
    if any(word.startswith("#") and not any(word in item.mention.where for item in items) for word in asked):
        named = []  # the third day is neither the first nor the second
        wanted = wanted.copy("of")
    if wanted.sort and len(wanted.where) < 2:
        named = [
            item for item in parts if item.mention.words() & wanted.sort and not item.mention.sort - asked
        ] or named
    if named and ("not" in wanted.flags) == bool(flagged(named, "not")):
        return noted(total(named), "named part")
    if (
        named
        or wanted.sort - common
        or wanted.has("not", "still", "extra", "of")
        or asked - common
        and flagged(parts, "subject")
    ):
        taken = total(named or parts)
        return noted(whole and taken and minus(whole, taken), "the other part")
    return []


def not_done(items: list[Item], wanted: Mention) -> list[Amount]:
    """All of them, less those that the question's verb is told of."""
    done = [item for item in items if item.mention.verb == wanted.verb and "not" not in item.mention.flags]
    wholes = [item for item in items if item not in done]
    if (
        wanted.role in STATES
        or not wholes
        or not all(is_state(item.mention) and not item.mention.has("left", "now", "of") for item in wholes)
    ):
        return []
    whole, part = total(wholes), total(done)
    return noted(whole and part and minus(whole, part), "the other part")


def _asked_rest(items: list[Item], wanted: Mention) -> list[Amount]:
    words = wanted.words() | {wanted.thing} - {items[0].mention.thing}
    return [
        amount.noting("the rest asked")
        for mention, amount in flagged(items, "rest")
        if amount
        and ((mention.words() - mention.owner) & words or mention.verb == wanted.verb and wanted.role not in STATES)
    ]


def _looks_like_parts(items: list[Item]) -> bool:
    return all(
        mention.has("of", "part", "elided") or mention.sort or mention.where or mention.when for mention, _ in items
    )


def _whole_and_parts(items: list[Item], wanted: Mention) -> tuple[Item, list[Item]] | None:
    """The whole is the one called a total; or else the first, if it is the largest and the others are alike."""
    marked = flagged(items, "total", "by then")
    marked = [] if len(marked) > 1 and len({item.mention.event for item in marked}) == 1 else marked
    listing = bool(items) and bool(wanted.sort & items[0].mention.where)  # "532 kinds of insects, reptiles and birds"
    items = items if marked or listing else narrow(items, wanted, ("sort",))
    if len(items) < 2:
        return None
    whole = largest(marked or items)
    parts = [item for item in items if item is not whole]
    if marked:
        same = [item for item in parts if whole.mention.sort and whole.mention.sort <= item.mention.sort]
        return whole, parts if wanted.sort - whole.mention.sort - {
            wanted.thing
        } and not whole.mention.sort & wanted.sort else same or parts
    if len({item.mention.role for item in parts}) > 1 or flagged(items, "compared", "left", "now"):
        return None
    return (whole, parts) if whole is items[0] or len(flagged(parts, "of")) == len(parts) else None


def _stands_over(whole: Mention, parts: list[Mention], wanted: Mention) -> bool:
    """The first of a list of like things is not their total, whatever new word the question brings."""
    if whole.has("product", "compared") and any(
        part.has("product", "compared") and "of" not in part.flags for part in parts
    ):
        return False
    if any(part.event == whole.event and not part.has("of", "attached") for part in parts):
        return False
    told = NO_WORDS.union(whole.words(), *(part.words() for part in parts))
    if wanted.sort - told and all(part.sort for part in parts) or all(part.has("of", "part") for part in parts):
        return True
    return not whole.when and (whole.verb != parts[0].verb or not whole.where - parts[0].where)


def missing_part(items: list[Item], wanted: Mention) -> list[Amount]:
    """A whole less its other parts, when the question names a part that has no number."""
    joint = [item for item in known(items) if wanted.owner and wanted.owner < item.mention.owner]
    shares = [
        item for item in known(items) if joint and item.mention.owner and item.mention.owner < joint[0].mention.owner
    ]
    if len(joint) == 1 and shares and not any(item.mention.owner & wanted.owner for item in shares):
        return noted(less_the_others(joint[0], shares), "missing part")
    later = wanted.has("left", "start", "now") and not flagged(items, "by then")
    if not items or later or "side" in wanted.flags and flagged(items, "more"):
        return []
    found = _asked_rest(items, wanted)
    split = _whole_and_parts([item for item in known(items) if "rest" not in item.mention.flags], wanted)
    if split is None or "total" in wanted.flags:
        return found
    whole, parts = split
    if "by then" in whole.mention.flags and whole.mention.verb == wanted.verb and not wanted.has("by then"):
        return noted(less_the_others(whole, parts), "missing part")
    marked = "total" in whole.mention.flags and all(
        item.mention.event != whole.mention.event for item in flagged(parts, "total")
    )
    another = names_another(wanted, parts) and (
        marked
        or names_another(wanted, [whole, *parts])
        or _looks_like_parts(parts)
        and not whole.mention.words() - parts[0].mention.words() - wanted.words()
    )
    if (
        wanted.sort
        and not whole.mention.sort
        and all(part.sort and not part.sort & wanted.sort for part, _ in parts)
        or marked
        and wanted.has("last", "remaining")
    ):
        another = True
    if (
        another
        and flagged(parts, "more")
        and (not marked or whole.mention.at < parts[0].mention.at and all(part.role == "state" for part, _ in parts))
    ):
        another = False
    if another and not marked and not _stands_over(whole.mention, [item.mention for item in parts], wanted):
        another = False
    if another or "not" in wanted.flags or marked and len(known(items)) < len(items):
        rest = less_the_others(whole, parts)
        return found + noted(rest, "missing part" if marked else "missing part of the first")
    named = narrow(parts, wanted)
    asked = (wanted.words() - wanted.owner) & NO_WORDS.union(*(item.mention.words() for item in named))
    if asked - whole.mention.words() and (marked or len(flagged(parts, "of", "part")) == len(parts)):
        found += noted(total(named), "named part")
    return found


def opposite_part(items: list[Item], wanted: Mention) -> list[Amount]:
    """Those answered right are all of them less those answered wrong."""
    asked = wanted.words() | {wanted.verb}
    contrary = {opposites()[word] for word in asked & opposites().keys()} - asked
    parts = [item for item in items if contrary & (item.mention.words() | {item.mention.verb})]
    wholes = [item for item in items if item not in parts or "whole" in item.mention.flags]
    parts = [item for item in parts if item not in wholes]
    if len(wholes) != 1 or wanted.has("total", "start", "left", "not") or wholes[0] is not largest(items):
        return []
    if asked & opposites().keys() & (wholes[0].mention.words() | {wholes[0].mention.verb, wholes[0].mention.thing}):
        return []
    return (
        noted(less_the_others(wholes[0], parts), "the opposite part")
        if wholes[0].mention.role in ("state", "do", "arrive")
        else []
    )
