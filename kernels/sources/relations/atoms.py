"""The single quantities of a problem about things, and how well a mention's words suit each."""

from typing import NamedTuple

from .mentions import KIND, LOOSE, NOTHING, SIZES, VERB, WHAT, WHO, Mention


class Match(NamedTuple):
    """How a mention stands to the atoms."""

    places: list[int]  # the atoms that have most of its words
    pointed: bool  # its words rule some atoms out
    crossed: bool  # its words are known, but belong to different atoms: Ann's pears, after Ann's figs and Bob's pears
    sibling: set[str]  # the roles in which it has a new word and atoms differ: "Cal" or "children", after Ann and Bob
    strange: set[str]  # the roles in which it has a new word and atoms agree: "coins", where all are stamps

    def is_plain(self) -> bool:
        return not (self.crossed or self.sibling or self.strange)


class Atoms(list[Mention]):
    def __init__(self) -> None:
        self.bags: list[frozenset[str]] = []
        self.roles_of: dict[str, set[str]] = {}  # the roles that a word has in the atoms
        self.nouns: set[str] = set()  # the words that have some role besides that of a verb
        self.by_verb = False  # only their verbs tell some atoms apart: games won and games lost

    def add(self, mention: Mention) -> int:
        self.append(mention.copy())
        self.bags.append(NOTHING)
        self._index(len(self) - 1)
        return len(self) - 1

    def _index(self, place: int) -> None:
        self.bags[place] = self[place].bag()
        for role, words in self[place].roles.items():
            if role != VERB:
                self.nouns |= words
            for word in words:
                self.roles_of.setdefault(word, set()).add(role)

    def learn(self, place: int, mention: Mention) -> None:
        """Takes in the other names that an atom goes by: "his sister Laura", "the longer piece" for "one piece"."""
        for role, words in mention.roles.items():
            held = self[place].roles.get(role)
            if held and not words <= held and ((role == WHO and words & held) or _either_way(held, words)):
                self[place].add(role, *words)
                self._index(place)

    def match(self, mention: Mention, among: list[int] | None = None) -> Match:
        among = list(range(len(self))) if among is None else among
        # A verb counts only as a noun's other form ("hiking" for "hikers"), unless verbs are what tells atoms apart.
        telling = self.roles_of.keys() if self.by_verb else self.nouns
        known = {role: words.intersection(telling) for role, words in mention.roles.items()}
        gathers = not mention.marks.isdisjoint(("total", "each"))
        scores = [self._score(known, place, gathers) for place in among]
        best = max(scores) if scores else (0, 0)
        places = [place for place, score in zip(among, scores, strict=True) if score == best]
        bag = mention.bag()
        if len(places) > 1 and not gathers and "plural" not in mention.marks:
            named = [place for place in places if self._is_called(place, mention)]
            if len(named) > 1 and "period" not in mention.marks:  # "the rainfall" is not "what it was last year"
                named = [place for place in named if "period" not in self[place].marks]
            places = named if len(named) == 1 else places
        sibling: set[str] = set()
        strange: set[str] = set()
        for role, words in mention.roles.items():
            if known[role] or (role == VERB and not self.by_verb):
                continue
            theirs = [self[place].roles.get(role, NOTHING) for place in places]
            if not all(theirs) or any(held & bag or _either_way(held, words) for held in theirs):
                continue
            varies = len(self) == 1 or len({atom.roles[role] for atom in self if role in atom.roles}) > 1
            (sibling if varies else strange).add(role)
        return Match(places, len(places) < len(self), best[0] < 0, sibling, strange)

    def _is_called(self, place: int, mention: Mention) -> bool:
        """Whether the mention repeats the words that brought an atom in, which the others have only borrowed."""
        atom = self[place]
        own = (self.bags[place] if atom.own is None else atom.own) - atom.roles.get(VERB, NOTHING)
        words = mention.bag() - mention.roles.get(VERB, NOTHING)
        return words == own or (words < own and WHAT + KIND in mention.roles)

    def _score(self, known: dict[str, frozenset[str]], place: int, gathers: bool) -> tuple[int, int]:
        """Less one for each role in which the atom is something else; then the words shared.

        One word of a role is enough, so "cars and trucks" suits both.
        """
        misses = hits = 0
        for role, words in known.items():
            if not words:
                continue
            shared = len(words & self.bags[place])
            hits += shared if not gathers or role.endswith(KIND) else 0
            if not shared and any(not self.roles_of[word].isdisjoint(self[place].roles) for word in words):
                misses += 1
        return -misses, hits


def _either_way(a: frozenset[str], b: frozenset[str]) -> bool:
    """The first piece may be the longer or the shorter."""
    return (a <= LOOSE and b <= SIZES) or (b <= LOOSE and a <= SIZES)
