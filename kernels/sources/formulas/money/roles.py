"""The roles that a number may have, and the best ways to hand them out."""

from functools import cache
from typing import NamedTuple

from ....tables import read_table
from .slots import Slot, is_money

UNUSED = ""  # the role of a number that plays no part
_BEAM = 12
_CHOICES = 3  # roles tried for a slot
_UNUSED_VOTE = -1.0
_MOST_REGRET = 5.0
_ASIDE_VOTE = 1.2
_OTHER_SORT = 0.8  # against answering "what is the markup?" with a percent
_COMBINING = ("sums", "rises", "falls", "pair")


class Role(NamedTuple):
    sorts: frozenset[str]
    prior: float
    askable: bool
    plain: bool  # never a sum of money
    combines: str  # one of _COMBINING, or "" for a role that one number fills
    flags: frozenset[str]
    needs: frozenset[str]  # flags without which the text cannot have this role
    stands_for: str
    unless: frozenset[str]


class Casting(NamedTuple):
    """A role for each slot. The regret is how far its votes fall short of each slot's best."""

    regret: float
    roles: tuple[str, ...]


@cache
def roles_by_topic() -> dict[str, dict[str, Role]]:
    topics: dict[str, dict[str, Role]] = {}
    for topic, name, sorts, prior, traits, same in read_table("formulas/money/roles.txt", 6):
        words = traits.split()
        stands_for, _, unless = same.partition(" unless ")
        topics.setdefault(topic, {})[name] = Role(
            frozenset(sorts.split()),
            float(prior),
            "given" not in words,
            "plain" in words,
            next((word for word in words if word in _COMBINING), ""),
            frozenset({name, *(word[1:] for word in words if word[0] == "+")}),
            frozenset(word[1:] for word in words if word[0] == "?"),
            stands_for,
            frozenset(unless.split()),
        )
    return topics


@cache
def sorts_by_role(topic: str) -> dict[str, frozenset[str]]:
    return {name: role.sorts for name, role in roles_by_topic()[topic].items()}


def strength(slot: Slot, name: str, role: Role) -> float:
    vote = slot.votes.get(name, 0.0)
    if slot.sort not in role.sorts:
        return vote - _OTHER_SORT
    return max(role.prior, vote + 0.1 * role.prior) if vote > 0 else role.prior + vote


def is_aside(slot: Slot, topic: str) -> bool:
    """Whether a number may be mere setting: "one serving", a sum said again, and outside finance "in 1990"."""
    if slot.question or slot.again or slot.sort == "percent":
        return slot.again
    if slot.value == 1 and slot.sort in ("amount", "count") and not slot.unit:
        return True
    return topic != "time value" and (slot.sort in ("date", "period") or (slot.setting))


def castings(slots: list[Slot], roles: dict[str, Role], topic: str) -> list[Casting]:
    """Best first. A role goes to one slot, unless its numbers combine."""
    beam = [Casting(0.0, ())]
    for slot in slots:
        options = sorted(
            (-strength(slot, name, role), name)
            for name, role in roles.items()
            if slot.fits(role.sorts) and (role.askable or not slot.question) and (role.prior >= 0 or name in slot.votes)
            if not (role.plain and is_money(slot.unit))
        )[: _CHOICES + bool(slot.question)]
        if slot.again and options:
            options.append((options[0][0] + (1.2 if slot.sort == "percent" else 0.3), UNUSED))
        elif slot.sort == "period" and options and options[0][1] == "payments":
            options.append((options[0][0] + 1.0, UNUSED))  # "$900 a month" may only be how a rent is quoted
        elif not slot.question:
            options.append((-(_ASIDE_VOTE if is_aside(slot, topic) else _UNUSED_VOTE), UNUSED))
        if not options:
            return []
        best, extended = min(options)[0], []
        for regret, chosen in beam:
            for weakness, name in options:
                if name and name in chosen and not _may_share(slot, slots[chosen.index(name)], roles[name]):
                    continue
                if (lost := regret + weakness - best) < _MOST_REGRET:
                    extended.append(Casting(lost, (*chosen, name)))
        beam = sorted(extended)[: 2 * _BEAM]
    return beam[:_BEAM]


def _may_share(slot: Slot, holder: Slot, role: Role) -> bool:
    if slot.question or holder.question:
        return bool(slot.question and holder.question)
    return bool(role.combines) or (slot.sort == "period" and slot.value == holder.value)
