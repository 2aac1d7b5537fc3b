"""Which of a story's items a description is about."""

from .amounts import Item
from .lexicon import CURRENCY, effects, kinds, word_class
from .mention import NO_WORDS, SLOTS, Mention, Words

STATES = ("state", "need", "cost")


def is_state(mention: Mention) -> bool:
    """What somebody has or needs, and not a change to it."""
    return (
        mention.role in ("state", "need")
        and "not" not in mention.flags
        and not (mention.role == "state" and "more" in mention.flags)
    )


def direction(mention: Mention) -> int:
    """What a change does to its own subject's stock."""
    effect = effects()[mention.role]
    return effect.money if mention.thing in CURRENCY else effect.own


def same_thing(mention: Mention, thing: str, sort: Words = NO_WORDS) -> bool:
    """Pieces of gum are both pieces and gum, and "how much flour" finds cups of flour."""
    if mention.thing == thing:
        return True
    portions = word_class("portions")
    if mention.thing in portions and thing in mention.sort:
        return True
    return thing in portions and mention.thing in sort and thing not in word_class("measures")


def narrow(items: list[Item], wanted: Mention, slots: tuple[str, ...] = (*SLOTS, "party")) -> list[Item]:
    """Drop an item that says otherwise in a slot where some other item says what is wanted."""
    if len(items) < 2:
        return items
    words = wanted.words() | {wanted.thing, *wanted.also}
    for slot in slots:
        asked = wanted.owner if slot == "owner" and wanted.owner else words
        filled = [item.mention.slot(slot) for item in items]
        if slot == "owner" and wanted.role == "spend":  # what a meal costs, its eater pays
            filled = [
                NO_WORDS if item.mention.flags >= {"lifeless"} and item.mention.role == "cost" else said
                for item, said in zip(items, filled, strict=True)
            ]
        if slot == "where":  # "the south district has 9" is said of a place
            filled = [
                said and said | (item.mention.owner & wanted.where) for item, said in zip(items, filled, strict=True)
            ]
        hits = [said & asked for said in filled]
        if any(hits):
            items = [
                item
                for item, said, hit in zip(items, filled, hits, strict=True)
                if said <= asked or not any(hit < other for other in hits)
            ]
    return items


def _agrees(mention: Mention, wanted: Mention) -> bool:
    pairs = ((mention.slot(slot), wanted.slot(slot)) for slot in ("owner", "sort", "when"))
    return all(mine <= theirs or theirs <= mine for mine, theirs in pairs)


def is_side(mention: Mention, side: Mention, rival: Mention) -> bool:
    """Does the mention have what sets one side of a comparison apart from the other?"""
    apart, words = side.words() - rival.words(), mention.words()
    if apart and not apart & words and (side.thing == rival.thing or side.owner != rival.owner):
        return False
    if side.owner != rival.owner and side.owner and mention.owner and not side.owner & mention.owner:
        return False
    if not apart and side.thing == rival.thing:
        if (rival.words() - side.words()) & words:
            return False
        if side.verb != rival.verb:
            return mention.role == side.role
    return _agrees(mention, side)


def names_another(wanted: Mention, items: list[Item]) -> bool:
    """Does the question name a sort, time, place or owner other than the ones that the items have?"""
    if not items or "total" in wanted.flags:
        return False
    told, asked = NO_WORDS.union(*(item.mention.words() for item in items)), wanted.words()
    for slot in (*SLOTS, "party"):
        if wanted.slot(slot) - told and all(item.mention.slot(slot) - asked for item in items):
            return True
    described = all(item.mention.verb == "be" and item.mention.words() - asked for item in items)
    return wanted.verb == "be" and described and bool(asked - told - wanted.owner)


def is_a(mention: Mention, general: str) -> bool:
    """A robin is a bird and an animal."""
    members = kinds().get(general, NO_WORDS)
    return mention.thing == general or mention.thing in members or f"@{mention.kind}" in members


def is_no(mention: Mention, general: str) -> bool:
    """A squirrel is no bird, but a word that the lexicon lacks may be one."""
    listed = bool(mention.kind) or any(mention.thing in members for members in kinds().values())
    return not is_a(mention, general) and (listed or any(member[0] == "@" for member in kinds().get(general, ())))
