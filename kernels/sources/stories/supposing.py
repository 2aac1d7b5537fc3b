"""Stories told from the end, where no amount can be worked out first.

"Al has 3 times as many as Bo, and together they have 20", or "she spent a third and has $8 left". One quantity is
supposed known and the story is worked forward from it; the total or the end that is told then gives an equation.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ...algebra.expressions import Equation, Expression, Number, Operation, Unknown, leaves
from ...algebra.numeric import evaluate
from .amounts import Amount, known, total
from .answering import Answerer
from .conversions import conversion
from .dividing import any_things
from .gathering import NOTHING, Gatherer
from .ledger import keep_ledger
from .mention import Mention
from .story import Story

_SUPPOSED = -2  # in place of a quantity's index
_LARGE = Fraction(10**6)  # so that what is supposed is larger than anything taken from it


class Supposition(NamedTuple):
    seed: Mention
    equation: Equation  # in Unknown(0), which is the seed
    answer: Amount
    told: Mention


def _with_unknown(expression: Expression) -> Expression:
    if isinstance(expression, Operation):
        return Operation(expression.operator, tuple(_with_unknown(operand) for operand in expression.operands))
    return Unknown(0) if isinstance(expression, Number) and expression.quantity == _SUPPOSED else expression


def _supposes(amount: Amount) -> bool:
    return any(isinstance(leaf, Number) and leaf.quantity == _SUPPOSED for leaf in leaves(amount.expression))


def _seeds(story: Story) -> Iterator[Mention]:
    """The side that a comparison starts from, or the whole that the first share is of."""
    for mention in story.mentions:
        if mention.comparison and not mention.per and "unnamed" not in mention.comparison.other.flags:
            seed = mention.comparison.other.about(mention.comparison.other.thing)
            seed.flags -= {"total", "more"}
            yield seed
    shares = [mention for mention in story.mentions if "share" in mention.flags and not mention.per]
    if shares and not any(
        mention.is_plain() and mention.at < shares[0].at and mention.role == "state" for mention in story.mentions
    ):
        yield Mention(-1, -1, thing=shares[0].thing, owner=shares[0].owner, verb="have", flags={"start"})


def _worked_forward(story: Story, mentions: list[Mention], told: Mention, seed: Mention) -> Amount | None:
    """The told amount, in terms of the seed."""
    gatherer = Gatherer(mentions, story.asked, "")
    items = known(gatherer.items(told.thing, told.sort))
    if seed.at >= 0:
        items = items if len(items) > 1 else known(any_things(gatherer, told, NOTHING))
        return total(items) if len(items) > 1 else None
    if told.has("left", "remaining", "now") or told.sort and not any(item.mention.sort & told.sort for item in items):
        parts = [
            Mention.about(
                item.mention, told.thing, *["not"] * (item.mention.role == "state" and item.mention is not seed)
            )
            for item in items
        ]
        return keep_ledger(
            [item._replace(mention=part) for item, part in zip(items, parts, strict=True)],
            Mention(0, 0, flags={"left"}),
        ).final()
    return items[-1].amount if len(items) == 2 else None


def _told(story: Story, seed: Mention) -> Mention | None:
    plain = [mention for mention in story.mentions if mention.is_plain()]
    if seed.at < 0:
        return next((mention for mention in reversed(plain) if mention.thing == seed.thing), None)
    wholes = [mention for mention in plain if "total" in mention.flags or len(mention.owner) > 1]
    return wholes[0] if wholes else plain[0] if len(plain) == 1 else None


def _seeded(story: Story, seed: Mention, told: Mention, value: Fraction) -> list[Mention]:
    supposed = seed.copy()
    supposed.number = Number(value, _SUPPOSED)
    return [supposed, *(mention for mention in story.mentions if mention is not told)]


def suppose(story: Story) -> Supposition | None:
    for seed in list(_seeds(story))[:3]:
        told = _told(story, seed)
        if told is None or told.number is None:
            continue
        mentions = _seeded(story, seed, told, _LARGE)
        forward = _worked_forward(story, mentions, told, mentions[0])
        if forward is None or not _supposes(forward):
            continue
        left = _with_unknown(forward.expression)
        base = evaluate(left, (0.0,))
        slope = evaluate(left, (1.0,)) - base
        if not slope > 0 or told.number.value <= base:
            continue
        value = Fraction((float(told.number.value) - base) / slope).limit_denominator(10**6)
        mentions = _seeded(story, seed, told, value)
        whole = (
            seed.at < 0
            and not conversion(seed.thing, story.asked.thing)
            and not story.asked.has("left", "now")
            and (story.asked.has("start", "total") or story.asked.role == "state" and not story.asked.sort)
        )
        answers = [Amount(Unknown(0), float(value))] if whole else Answerer(story._replace(mentions=mentions)).answers()
        if answers:
            answer = Amount(_with_unknown(answers[0].expression), answers[0].value, answers[0].notes | forward.notes)
            note = "supposed whole" if seed.at < 0 else "supposed side"
            return Supposition(seed, Equation(left, told.number), answer.noting(note), told)
    return None
