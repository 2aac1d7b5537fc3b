"""Decides which mentions mean the same quantity, and which mean the total of several.

The sides of comparisons come first, since each is a single quantity: an *atom*. Any other mention means the atoms that
its words pick out, or a new atom. A vague one is their total only while the system still lacks an equation.
"""

from collections.abc import Callable

from .atoms import Atoms, Match
from .frames import Frame
from .mentions import KIND, LOOSE, MEASURE, NOTHING, SIZES, VERB, WHAT, WHERE, WHO, Mention
from .references import ORDINALS
from .scene import Unreadable

MOST_UNNAMED = 4
GATHERING = frozenset(("total", "they", "each"))


class Binding:
    def __init__(self, frames: list[Frame], choose: Callable[..., int], doubt: Callable[[str, float], None]) -> None:
        self.choose, self.doubt = choose, doubt
        self.atoms = Atoms()
        self.places: dict[Mention, list[int]] = {}
        self.asking = False
        self.given: set[int] = set()  # atoms whose values have been stated
        self.extremes: list[tuple[int, bool]] = []  # atoms that were taken to be the largest, or the smallest
        for frame in frames:
            if frame.compares:
                self._bind_sides(frame)
        givens = [frame for frame in frames if not frame.compares and frame.states]
        vague = [frame for frame in givens if not self._bind_given(frame)]
        lacking = len(self.atoms) - sum(frame.states for frame in frames if frame not in vague and not frame.changes)
        for frame in sorted(vague, key=self._unlikeness_to_total):
            lacking -= self._bind_vague(frame, lacking > 0)
        for frame in frames:
            self.asking = frame.asks
            for mention in frame.left + frame.right:
                if mention not in self.places and not frame.dropped:
                    self._bind_several(mention, frame)

    def _new(self, mention: Mention) -> None:
        self.places[mention] = [self.atoms.add(mention)]

    def _join(self, mention: Mention, place: int) -> None:
        self.places[mention] = [place]
        verbs = mention.roles.get(VERB), self.atoms[place].roles.get(VERB)
        if all(verbs) and verbs[0] != verbs[1]:
            self.doubt("verbs differ", 0.3)
        self.atoms.learn(place, mention)

    def _one_of(self, mention: Mention, places: list[int]) -> int:
        if not places:
            raise Unreadable
        if size := mention.bag() & SIZES:  # the longer piece is not the one that was taken for the shorter
            same = [place for place in places if (place, "large" in size) in self.extremes]
            places = same or [place for place in places if (place, "small" in size) not in self.extremes] or places
        place = places[self.choose(*(0.1 for _ in places), on_failure=True)] if len(places) > 1 else places[0]
        if size := mention.bag() & SIZES - self.atoms.bags[place]:
            self.extremes.append((place, "large" in size))
        return place

    # Comparisons

    def _bind_sides(self, frame: Frame) -> None:
        mentions = frame.left + frame.right
        if frame.shares and len(mentions) == 1:  # "three angles are in the ratio 1:2:3"
            return self._bind_unnamed(mentions[0], frame.shares)
        for mention in mentions:
            if mention in self.places:
                continue
            others = [other for other in mentions if other.roles != mention.roles]
            gathers = "they" in mention.marks and WHO not in mention.roles and any(WHO in o.roles for o in others)
            if gathers and len(self.atoms) > 1:
                self.places[mention] = self.atoms.match(mention).places
            elif "rest" in mention.marks or mention.count or ("they" in mention.marks and len(mentions) == 1):
                continue
            else:
                self._bind_side(mention, others)
        return None

    def _bind_unnamed(self, mention: Mention, count: int) -> None:
        if len(self.atoms) != count:
            for ordinal in ORDINALS[: min(count, MOST_UNNAMED)]:
                part = Mention(mention.roles | {WHAT + KIND: frozenset((ordinal,))}, label=f"{ordinal} part")
                self._new(part)
        self.places[mention] = list(range(len(self.atoms)))[-count:]

    def _bind_side(self, mention: Mention, others: list[Mention]) -> None:
        bag = mention.bag()
        # What the two sides share cannot tell which earlier quantity this one is.
        distinct = bag - frozenset.intersection(*(other.bag() for other in others)) if others else bag
        self.atoms.by_verb |= bool(distinct) and distinct <= mention.roles.get(VERB, NOTHING)
        used = {place for other in others for place in self.places.get(other, ())}
        among = [
            place
            for place, words in enumerate(self.atoms.bags)
            if place not in used
            and ((distinct or bag) & words or (bag & SIZES and words & LOOSE and not words & SIZES))
        ]
        match = self.atoms.match(mention, among) if among else None
        if (
            match is None
            or match.crossed
            or match.sibling
            or self._is_unknown(mention, distinct)
            or match.strange & {WHAT, MEASURE, WHAT + KIND}
            and not self.choose(0, 0.5, on_failure=True)
        ):
            self._new(mention)
        elif len(match.places) > 1 and not bag & SIZES and mention.marks & {"plural", "total"} and match.is_plain():
            self.places[mention] = match.places
        else:
            self._join(mention, self._one_of(mention, match.places))

    def _is_unknown(self, mention: Mention, distinct: frozenset[str]) -> bool:
        """Whether it has a name that no atom has, whatever else it shares with them."""
        return (
            "named" in mention.marks
            and (mention.roles.get(WHO, NOTHING) & distinct or distinct).isdisjoint(self.atoms.roles_of)
            and not distinct & SIZES
        )

    # Givens

    def _bind_given(self, frame: Frame) -> bool:
        """Whether the statement's mentions are plainly single atoms, old or new."""
        bound = [self._bind_single(mention, frame) for mention in frame.left]
        if bound == [True]:
            self.given.update(self.places[frame.left[0]])
        return all(bound)

    def _bind_single(self, mention: Mention, frame: Frame) -> bool:
        if mention in self.places:
            return True
        if mention.count or "rest" in mention.marks or not mention.roles:
            return False
        match = self.atoms.match(mention)
        single = len(match.places) == 1
        if single and frame.sign and self._changes(frame, match):
            self.places[mention] = match.places
            return True
        if mention.marks & {"total", "they"} and not (single and not match.sibling and self._is_particular(mention)):
            return False
        listed = len(frame.left) > 1
        if match.crossed or MEASURE in match.sibling or (match.sibling and (_names_one(mention, match) or listed)):
            self._new(mention)
        elif single and not listed and self._is_wider(mention, match.places[0]):
            return False
        elif single and not (match.sibling or match.strange - {WHERE, WHERE + KIND}):
            if frame.sign == "-" and VERB not in self.atoms[match.places[0]].roles:
                self.doubt("a loss taken as the amount", 0.7)
            self._join(mention, match.places[0])
        elif not single and mention.bag() & SIZES:
            self._join(mention, self._one_of(mention, match.places))
        else:
            return False
        return True

    def _is_wider(self, mention: Mention, place: int) -> bool:
        """Whether it leaves out the modifier that sets the atom apart: "cars", after "boxcars" and "tank cars"."""
        modifiers = self.atoms[place].roles.get(WHAT + KIND, NOTHING)
        others = [bag for other, bag in enumerate(self.atoms.bags) if other != place]
        telling = mention.bag().difference(mention.roles.get(WHAT, NOTHING), mention.roles.get(VERB, NOTHING), *others)
        is_bare = (
            "plural" in mention.marks and WHAT + KIND not in mention.roles and not telling & self.atoms.bags[place]
        )
        return is_bare and bool(modifiers.difference(*others))

    def _is_particular(self, mention: Mention) -> bool:
        """Whether "in all" is said of one atom, as in "Ann has 12 in all" or "the total number of red balls"."""
        if "hearer" in mention.roles.get(WHO, NOTHING):  # "together you have"
            return False
        if "named" in mention.marks and "they" not in mention.marks:
            return True
        telling = (WHO, WHO + KIND, WHAT + KIND, *([VERB] if self.atoms.by_verb else []))
        if "they" not in mention.marks and len({atom.roles.get(WHAT) for atom in self.atoms}) > 1:
            return not mention.roles.get(WHAT, NOTHING).isdisjoint(self.atoms.roles_of) and self.asking
        return any(not mention.roles.get(role, NOTHING).isdisjoint(self.atoms.roles_of) for role in telling)

    def _changes(self, frame: Frame, match: Match) -> bool:
        """ "Ann spends $5" changes what Ann has; it states what she spends only if spending has been compared."""
        place = match.places[0]
        is_known = frame.between_comparisons or place in self.given
        frame.changes = (
            is_known and not match.sibling and self.atoms[place].roles.get(VERB) != frame.left[0].roles.get(VERB)
        )
        return frame.changes

    def _unlikeness_to_total(self, frame: Frame) -> tuple[bool, bool, bool]:
        mention = frame.left[0]
        match = self.atoms.match(mention)
        return frame.amount == len(self.atoms), not mention.marks & GATHERING, bool(match.sibling or match.strange)

    def _bind_vague(self, frame: Frame, is_needed: bool) -> bool:
        """Binds a given that may be a total, another quantity or nothing to the point. Whether it adds an equation."""
        mention = frame.left[0]
        match = self.atoms.match(mention)
        if is_needed != bool(self.choose(0, 0.8, on_failure=True)):
            if (
                len(match.places) == 1
                and not mention.marks & GATHERING
                and not self._is_wider(mention, match.places[0])
            ):
                self.doubt("loose match", 0.4)
                self._join(mention, match.places[0])
            elif not mention.marks & GATHERING and (match.sibling or match.strange):
                self.doubt("total is guessed", 0.2)
            return True
        if frame.amount == len(self.atoms) and (
            frame.opening or not match.sibling
        ):  # "three friends", who are then named
            frame.dropped = True
        elif match.sibling and not mention.marks & GATHERING and frame.fits_unit and len(frame.left) == 1:
            self._new(mention)
        else:
            frame.dropped = True
            self.doubt("unused given", 1.6)
        return False

    # Totals and questions

    def _bind_several(self, mention: Mention, frame: Frame) -> None:
        if not self.atoms or "rest" in mention.marks:
            raise Unreadable
        match = self.atoms.match(mention)
        places, everything = match.places, list(range(len(self.atoms)))
        if frame.asks:
            self._check_question(mention, match)
        if mention.count and mention.count != len(places):
            if mention.count != len(self.atoms):
                self.doubt("count differs", 1.5)
            places = everything
        elif len(places) == len(frame.left) == 1 and not frame.asks and self._is_wider(mention, places[0]):
            places = everything
        elif len(places) == len(frame.left) == 1 and mention.marks & {"total", "they"}:
            places = places if self._is_particular(mention) and not match.sibling else everything
        elif mention.bag() & SIZES - self.atoms.bags[places[0]] and "total" not in mention.marks:
            places = [self._one_of(mention, places)]
        self.places[mention] = places

    def _check_question(self, mention: Mention, match: Match) -> None:
        several = bool(mention.marks & GATHERING or mention.count)
        if not several and (match.crossed or (match.sibling and _names_one(mention, match))):
            raise Unreadable
        if match.strange & {WHAT, MEASURE} or MEASURE in match.sibling:
            self.doubt("asks for something else", 1.5)
        elif match.sibling and not several:
            self.doubt("question matches loosely", 1.2 if match.pointed or "plural" not in mention.marks else 0.3)
        elif not several and not match.pointed and len(self.atoms) > 1 and "plural" not in mention.marks:
            self.doubt("question matches loosely", 0.0 if mention.bag() & SIZES else 1.0)
        elif match.pointed and not mention.roles.get(WHAT, NOTHING) <= self.atoms.roles_of.keys():
            # "The first piece" is at odds with no noun after "the first" and "the second".
            ranked = all(WHAT not in atom.roles and "named" in atom.marks for atom in self.atoms)
            self.doubt("question has a new noun", 0.2 if ranked else 0.6)
        if (
            "period" in mention.marks
            and not mention.count
            and mention.roles.get(WHERE, NOTHING).isdisjoint(self.atoms.roles_of)
        ):
            self.doubt("asks about another period", 1.2)


def _names_one(mention: Mention, match: Match) -> bool:
    """Whether its new word is a name, like those of the atoms, and so no word for them all."""
    return "named" in mention.marks and (bool(match.sibling - {WHAT, WHAT + KIND}) or "plural" not in mention.marks)
