"""Stories that give no amount, only how far one owner is ahead of another, and how that changes."""

from .amounts import Amount, given, noted, signed_sum
from .matching import direction
from .mention import Mention, Words
from .story import Story


def _lead(told: Mention, ahead: Words, behind: Words) -> tuple[int, Amount] | None:
    """What a comparison says the lead is, or what a change adds to it."""
    if told.comparison:
        other, sign, offset, factor, relative, _ = told.comparison
        if not offset or factor or relative or {told.owner, other.owner} != {ahead, behind}:
            return None
        return (sign if told.owner == ahead else -sign), given(offset)
    if not (told.number and told.is_plain() and told.owner in (ahead, behind) and told.role != "state"):
        return None
    sign = direction(told) * (1 if told.owner == ahead else -1)
    return (sign, given(told.number)) if sign and not told.party & (ahead | behind) else None


def by_the_lead(story: Story) -> list[Amount]:
    """ "Al had 9 more than Bo and lost 4": how many more he has now, or, if that is told, how many he lost."""
    asked, numbered = story.asked, [told for told in story.mentions if told.numbers()]
    if len(numbered) < 2 or not numbered[0].comparison or numbered[0].role != "state":
        return []
    ahead, behind = numbered[0].owner, numbered[0].comparison.other.owner
    terms = [term for told in numbered if told.thing == asked.thing and (term := _lead(told, ahead, behind))]
    if ahead == behind or len(terms) < len(numbered) or any(told.comparison for told in numbered[1:-1]):
        return []
    if asked.comparison and not numbered[-1].comparison:
        sign = asked.comparison.sign * (1 if asked.owner == ahead else -1)
    elif numbered[-1].comparison and not asked.comparison and asked.role != "state" and direction(asked):
        terms[-1] = (-terms[-1][0], terms[-1][1])
        sign = direction(asked) * (-1 if asked.owner == ahead else 1)
    else:
        return []
    found = signed_sum((sign * own, amount) for own, amount in terms)
    return noted(found, "lead") if asked.owner in (ahead, behind) else []
