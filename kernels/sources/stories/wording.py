"""Doubts from words of a story that its answer took no notice of."""

from itertools import pairwise

from ...text.reading import NONE, Token
from .amounts import Amount
from .events import tag_at, word_at
from .lexicon import word_class
from .mention import Mention
from .phrases import key
from .story import Story

DIVIDING = {"quotient", "sharing", "remainder", "short of a full group", "ratio of rates", "proportion", "in step"}
TAKING_A_REST = {
    "rest", "remainder", "the opposite part", "vacant", "still needed", "divided a balance", "missing part",
    "the other part",
}  # fmt: skip
_CHANGES = ("gain", "buy", "give", "lose", "spend", "sell")
_UNREAD = ("foreign", "operation", "likeness", "calendar", "dealing")


def _joins_numbers(tokens: list[Token], at: int) -> bool:
    """ "3 by 4", "2 feet or 3" and "from 5 cm to 8", but not "gave 12 pens to 3 boys"."""
    if tokens[at].word not in ("by", "or", "to", "x") or tag_at(tokens, at + 1) != "NUM":
        return False
    apart = tag_at(tokens, at - 2) == "NUM" and (tokens[at].word != "to" or word_at(tokens, at - 3) == "from")
    return apart or tag_at(tokens, at - 1) == "NUM"


class Wording:
    """Looks at the tokens once, for all of a story's answers."""

    def __init__(self, story: Story) -> None:
        tokens, mentions = story.reading.tokens, story.mentions
        self.story = story
        self.lemmas = {token.lemma for token in tokens if token.quantity == NONE}
        self.negated = "NEG" in [token.tag for token in tokens]
        self.singles: set[str] = set()
        self.every = False
        eaches = comparing = 0
        for first, second in pairwise(tokens):
            eaches += first.kind in ("each", "period")
            if first.word == "than" or first.word == "as" and second.word in ("many", "much"):
                comparing += 1
            elif first.word == "every":
                self.every |= second.tag in ("NUM", "ORD") or second.word == "other"
            elif first.kind == "article" and second.form != "plural":
                self.singles.add(key(second))
        everything = (*mentions, story.asked)
        self.spare_comparisons = comparing - sum(mention.comparison is not None for mention in everything)
        self.spare_eaches = eaches - sum(bool(mention.per) + bool(mention.also_per) for mention in everything)
        self.singles -= {mention.per for mention in mentions} | word_class("measures") | word_class("durations")
        numbered = {mention.event for mention in mentions}
        opening = min(numbered, default=0)
        self.silent = [
            (event.role, {word for token in tokens[event.first : event.stop] for word in (key(token), token.word)})
            for index, event in enumerate(story.events)
            if index > opening and index not in numbered and not event.asks
        ]
        self.constant = {
            "so many by so many": any(
                _joins_numbers(tokens, quantity.token - 1) for quantity in story.reading.quantities[1:]
            ),
            "number passed over": bool(story.accounted),
            "clause with no number": bool(self.silent),
            "clauses with no number": len(self.silent) > 2,
            "long story": len(tokens) > 45,
            "very long story": len(tokens) > 65,
            "several shares": sum("share" in told.flags for told in mentions) > 1,
        }

    def doubts(self, amount: Amount, used: list[Mention]) -> dict[str, bool]:
        mentions, notes = self.story.mentions, amount.notes
        dividing = not notes.isdisjoint(DIVIDING)
        flags = set[str]().union(*(told.flags for told in used))
        things = {told.thing for told in used}
        unread = self.lemmas - {told.verb for told in used}
        if dividing:
            unread -= word_class("sharing") | {"rate"}
        if "same again" in flags or any(told.comparison for told in used):
            unread -= {"same", "equal"}
        touching = [role for role, words in self.silent if not dividing and words & (things | word_class("standing"))]
        return {
            **self.constant,
            **{f"unread {kind}": not unread.isdisjoint(word_class(kind)) for kind in _UNREAD},
            "unread comparison": self.spare_comparisons > (dividing and len(used) == 2),  # "as many as he can"
            "more eaches than rates": self.spare_eaches > dividing,
            "many numbers told": len(self.story.reading.quantities) > 3 and len(used) > 2,
            "every so many": self.every and "in step" not in notes,
            "unread rest": not self.lemmas.isdisjoint(word_class("rest")) and notes.isdisjoint(TAKING_A_REST),
            "unread negation": self.negated and "not" not in flags | self.story.asked.flags,
            "change with no number": any(role in _CHANGES for role in touching),
            "thing with no number": bool(touching),
            "one of a thing": not things.isdisjoint(self.singles),
            "thing guessed": "elided" in flags and len({told.thing for told in mentions}) > 1,
            "number in the question": "asked" in flags and not (len(used) == 2 and (dividing or "rate" in notes)),
            "count of two kinds": "mixed" in flags,
            "vague amount": any("some" in told.flags for told in mentions)
            and notes.isdisjoint(("missing change", "start from end")),
        }
