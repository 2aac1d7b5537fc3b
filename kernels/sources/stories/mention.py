"""A Mention: one quantity of a story, with all that its clause says about it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ...algebra.expressions import Number

Words = frozenset[str]
NO_WORDS: Words = frozenset()
SLOTS = ("owner", "sort", "when", "where")


class Comparison(NamedTuple):
    """The mention is factor * other + sign * offset."""

    other: "Mention"
    sign: int = 1
    offset: Number | None = None
    factor: Number | None = None
    relative: bool = False  # the offset is a share of the other: "20% more"
    backward: bool = False  # it is the other that is so related to the mention: "that is 5 more than Bo has"


@dataclass(slots=True, eq=False)
class Mention:
    at: int  # the token that it is built round
    event: int
    number: Number | None = None  # None for "some", "the rest", a comparison and the question
    thing: str = ""  # what is counted, or the unit
    owner: Words = NO_WORDS
    sort: Words = NO_WORDS  # "red" of red apples, "flour" of cups of flour
    when: Words = NO_WORDS
    where: Words = NO_WORDS  # every other content word
    party: Words = NO_WORDS  # who receives, or is taken from
    verb: str = ""
    role: str = "state"  # a row of verbs.txt
    flags: set[str] = field(default_factory=set)  # rows of cues.txt, and what the reader noticed
    per: str = ""
    per_sort: Words = NO_WORDS
    per_count: Number | None = None  # the 4 of "2 bars every 4 weeks"
    also_per: str = ""  # "each hen lays 2 eggs a day" is for each of two things
    maybe_per: tuple[tuple[str, Words], ...] = ()  # "a box holds 6" is a rate if boxes are counted
    also: tuple[str, ...] = ()  # the other things of "how many cats and dogs"
    share_of: Words = NO_WORDS  # "half of the girls", where it is pupils that are counted
    comparison: Comparison | None = None
    other_verb: str = ""  # the second of "lose or give away"
    kind: str = ""  # the lexicon's class of its thing

    def slot(self, name: str) -> Words:
        words: Words = getattr(self, name)
        return words

    def words(self) -> Words:
        return self.owner | self.sort | self.when | self.where | self.party

    def has(self, *flags: str) -> bool:
        """Any of them."""
        return not self.flags.isdisjoint(flags)

    def numbers(self) -> list[Number]:
        held = (self.comparison.offset, self.comparison.factor) if self.comparison else (self.number, self.per_count)
        return [number for number in held if number]

    def is_plain(self) -> bool:
        """A number that is an amount as it stands."""
        return self.number is not None and not self.per and "share" not in self.flags

    def is_rate(self) -> bool:
        return self.number is not None and bool(self.per) and "share" not in self.flags

    def about(self, thing: str, *flags: str) -> "Mention":
        """The same owner, verb and time, with no number or rate."""
        return Mention(
            self.at, self.event, None, thing, self.owner, self.sort, self.when, self.where, self.party, self.verb,
            self.role, self.flags.union(flags),
        )  # fmt: skip

    def copy(self, *flags: str) -> "Mention":
        other = self.about(self.thing, *flags)
        other.number, other.per, other.per_sort, other.also = self.number, self.per, self.per_sort, self.also
        return other
