"""Decides which mentions mean the same quantity, and which mean the total of several.

The sides of comparisons come first, since each is a single quantity: an *atom*. Any other mention means the atoms that
its words pick out, or a new atom.
"""

from collections.abc import Callable
from typing import NamedTuple

from .frames import Frame
from .mentions import KIND, LOOSE, MEASURE, NOTHING, SIZES, VERB, WHAT, WHERE, WHO, Mention
from .scene import Unreadable

MOST_UNNAMED = 4


class Match(NamedTuple):
    """How a mention stands to the atoms."""

    places: list[int]  # the atoms that have most of its words
    pointed: bool  # its words rule some atoms out
    crossed: bool  # its words are known, but belong to different atoms: Ann's pears, after Ann's figs and Bob's pears
    sibling: set[
        str
    ]  # the roles in which it has a new word and atoms differ: "Cal" or "the children", after Ann and Bob
    strange: set[str]  # the roles in which it has a new word where those atoms agree: "coins", where all are stamps


class Binding:
    def __init__(self, frames: list[Frame], choose: Callable[..., int], doubt: Callable[[str, float], None]) -> None:
        self.choose, self.doubt = choose, doubt
        self.atoms: list[Mention] = []
        self.bags: list[frozenset[str]] = []
        self.roles_of: dict[str, set[str]] = {}  # the roles that a word has in the atoms
        self.places: dict[Mention, list[int]] = {}
        self.extremes: list[tuple[int, bool]] = []  # atoms that were taken to be the largest, or the smallest
        self.by_verb = False  # only their verbs tell some atoms apart: games won and games lost
        for frame in frames:
            if frame.compares:
                self._bind_sides(frame.left + frame.right)
        self.compared = len(self.atoms)
        for frame in frames:
            for mention in frame.left:
                if mention not in self.places and not frame.asks and frame.statement.operator != "parts":
                    self._bind_given(mention, len(frame.left) > 1)
        for frame in frames:
            for mention in frame.left + frame.right:
                if mention not in self.places:
                    self._bind_several(mention, frame)

    def _new(self, mention: Mention) -> None:
        self.places[mention] = [len(self.atoms)]
        self.atoms.append(mention.copy())
        self.bags.append(NOTHING)
        self._index(len(self.atoms) - 1)

    def _index(self, place: int) -> None:
        self.bags[place] = self.atoms[place].bag()
        for role, words in self.atoms[place].roles.items():
            for word in words:
                self.roles_of.setdefault(word, set()).add(role)

    def _join(self, mention: Mention, place: int) -> None:
        """The atom learns the other names that it goes by."""
        self.places[mention] = [place]
        atom = self.atoms[place]
        verbs = mention.roles.get(VERB), atom.roles.get(VERB)
        if all(verbs) and verbs[0] != verbs[1]:
            self.doubt("verbs differ", 0.3)
        for role, words in mention.roles.items():
            held = atom.roles.get(role)
            if held and not words <= held and ((role == WHO and words & held) or held <= LOOSE):
                atom.add(role, *words)
                self._index(place)

    def _match(self, mention: Mention, among: list[int]) -> Match:
        # A verb counts only as a noun's other form ("hiking" for "hikers"), unless verbs are what tells atoms apart.
        known = {
            role: {word for word in words if word in self.roles_of and (self.by_verb or self.roles_of[word] != {VERB})}
            for role, words in mention.roles.items()
        }
        gathers = not mention.marks.isdisjoint(("total", "they", "each"))
        scores = [self._score(known, place, gathers) for place in among]
        best = max(scores)
        places = [place for place, score in zip(among, scores, strict=True) if score == best]
        sibling, strange, bag = set(), set(), mention.bag()
        for role, words in mention.roles.items():
            if known[role] or (role == VERB and not self.by_verb):
                continue
            theirs = [self.atoms[place].roles.get(role, NOTHING) for place in places]
            if not all(theirs) or any(held & bag or (held <= LOOSE) != (words <= LOOSE) for held in theirs):
                continue
            varies = len(self.atoms) == 1 or len({atom.roles[role] for atom in self.atoms if role in atom.roles}) > 1
            (sibling if varies else strange).add(role)
        return Match(places, len(places) < len(self.atoms), best[0] < 0, sibling, strange)

    def _score(self, known: dict[str, set[str]], place: int, gathers: bool) -> tuple[int, int]:
        """Less one for each role in which the atom is something else; then the words shared.

        One word of a role is enough, so "cars and trucks" suits both.
        """
        misses = hits = 0
        for role, words in known.items():
            shared = len(words & self.bags[place])
            hits += shared if not gathers or role.endswith(KIND) else 0
            if not shared and any(not self.roles_of[word].isdisjoint(self.atoms[place].roles) for word in words):
                misses += 1
        return -misses, hits

    def _bind_sides(self, mentions: list[Mention]) -> None:
        taken: list[Mention] = []
        for mention in mentions:
            if mention not in self.places:
                if (
                    mention.count
                    or not mention.roles
                    or mention.marks & {"rest", "they"}
                    and WHO not in mention.roles
                    and self._is_sum(mention, mentions)
                ):
                    continue
                self._bind_side(mention, [other for other in mentions if other.roles != mention.roles], taken)
            taken.append(mention)

    def _is_sum(self, mention: Mention, mentions: list[Mention]) -> bool:
        """Whether "they" means several atoms, not the one owner of all of them."""
        return "rest" in mention.marks or any(WHO in other.roles for other in mentions)

    def _bind_side(self, mention: Mention, others: list[Mention], taken: list[Mention]) -> None:
        bag = mention.bag()
        # What the two sides share cannot tell which earlier quantity this one is.
        distinct = bag - frozenset.intersection(*(other.bag() for other in others)) if others else bag
        self.by_verb |= bool(distinct) and distinct <= mention.roles.get(VERB, NOTHING)
        used = {self.places[other][0] for other in taken if other in others}
        among = [
            place
            for place, words in enumerate(self.bags)
            if place not in used
            and ((distinct or bag) & words or (bag & SIZES and words & LOOSE and not words & SIZES))
        ]
        match = self._match(mention, among) if among else None
        if match is None or match.crossed or match.sibling:
            self._new(mention)
        elif match.strange & {WHAT, MEASURE, WHAT + KIND} and not self.choose(0, 0.5, on_failure=True):
            self._new(mention)
        else:
            self._join(mention, self._one_of(mention, match.places))

    def _one_of(self, mention: Mention, places: list[int]) -> int:
        place = places[self.choose(*(0.2 for _ in places), on_failure=True)] if len(places) > 1 else places[0]
        if size := mention.bag() & SIZES - self.bags[place]:
            self.extremes.append((place, "large" in size))
        return place

    def _bind_given(self, mention: Mention, listed: bool) -> None:
        """Binds a mention of one atom, old or new. A total is left until every atom is known."""
        if mention.count or "rest" in mention.marks or not mention.roles:
            return
        if not self.atoms:
            return self._new(mention)
        match, total = self._match(mention, list(range(len(self.atoms)))), bool(mention.marks & {"total", "they"})
        single = len(match.places) == 1
        if total and not (single and "named" in mention.marks and not match.sibling):
            return None
        if (
            match.crossed
            or MEASURE in match.sibling
            or (match.sibling and (self._names_one(mention, match) or listed or single))
        ):
            return self._new(mention)
        if single and match.strange - {WHERE, WHERE + KIND}:
            joined = self.choose(0.2, 0.7, on_failure=True)
            return self._join(mention, match.places[0]) if joined else self._new(mention)
        if single:
            return self._join(mention, match.places[0])
        if mention.bag() & SIZES:
            return self._join(mention, self._one_of(mention, match.places))
        # "There are 24 children", or "There are 24 desks", before the boys and girls are compared.
        if (match.sibling or match.strange) and self.choose(0.15, 0.2, on_failure=True):
            self._new(mention)
        return None

    def _names_one(self, mention: Mention, match: Match) -> bool:
        """Whether its new word is a name, like those of the atoms, and so no word for them all."""
        return "named" in mention.marks and (bool(match.sibling - {WHAT, WHAT + KIND}) or "plural" not in mention.marks)

    def _bind_several(self, mention: Mention, frame: Frame) -> None:
        while len(self.atoms) < min(mention.count, MOST_UNNAMED) and not self.compared:
            self._new(Mention(label=f"{mention.label} ({len(self.atoms) + 1})"))
        if not self.atoms or "rest" in mention.marks:
            raise Unreadable
        match = self._match(mention, list(range(len(self.atoms))))
        places, total = match.places, "total" in mention.marks
        if frame.asks:
            self._check_question(mention, match)
        if mention.count and mention.count != len(places):
            if mention.count != len(self.atoms):
                self.doubt("count differs", 1.5)
            places = list(range(len(self.atoms)))
        elif (
            len(places) == 1
            and (total or "they" in mention.marks)
            and WHO not in mention.roles
            and len(frame.left) == 1
        ):
            places = list(range(len(self.atoms)))
        elif mention.bag() & SIZES and not total and not mention.bag() & SIZES & self.bags[places[0]]:
            places = [self._one_of(mention, places)]
        self.places[mention] = places

    def _check_question(self, mention: Mention, match: Match) -> None:
        several = bool(mention.marks & {"total", "each", "they"})
        if match.crossed and not several or (match.sibling and not several and self._names_one(mention, match)):
            raise Unreadable
        if match.strange & {WHAT, MEASURE} or MEASURE in match.sibling:
            self.doubt("asks for something else", 1.5)
        elif match.sibling and not several:
            self.doubt("question matches loosely", 1.2 if match.pointed or "plural" not in mention.marks else 0.3)
        elif not several and not match.pointed and "plural" not in mention.marks:
            self.doubt("question matches loosely", 1.0)
        if "period" in mention.marks and not any(mention.roles.get(WHERE, NOTHING) & bag for bag in self.bags):
            self.doubt("asks about another period", 1.2)
