"""A problem's words as the tables need them: cues, segments, and the words by which a row is mentioned."""

from functools import lru_cache
from typing import NamedTuple

from ...text.reading import NONE, Reading, Span
from .lexicon import GAP, lexicon, mask

_CONTENT = frozenset(("NOUN", "NAME", "VERB", "ADJ", "COMP", "ADV", "ORD", "LETTER"))
_NAMING = frozenset(("NOUN", "NAME", "ADJ", "ORD", "LETTER"))
_LONGEST_GAP = 4


class Mention(NamedTuple):
    """A stretch of text that may point to a row."""

    first: int
    stop: int
    words: frozenset[str]
    cues: int


NOBODY = Mention(0, 0, frozenset(), 0)


@lru_cache(maxsize=4096)
def stem(lemma: str) -> str:
    """Coarse enough that "hikers" meets "hiking" and "westbound" meets "west"."""
    short = lemma.removesuffix("bound").removesuffix("ing").removesuffix("s").removesuffix("er").removesuffix("e")
    return (short if len(short) > 2 else lemma)[:5]


class Scene:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.tokens = reading.tokens
        self.words = [token.word for token in reading.tokens]
        self.size = len(self.words)
        self.cues = self._find_cues()
        self.everywhere = self.cues_in(0, self.size)
        self.stems = self._find_stems()
        breaks, tested = mask("break"), mask("break and_back")
        self.opens = [cues & tested == breaks for cues in self.cues] + [True]  # whether a segment starts at each token
        for first, _ in reading.sentences:
            self.opens[first] = True

    def _find_cues(self) -> list[int]:
        single, phrases = lexicon().words, lexicon().phrases
        cues = [single.get(token.word, 0) | single.get(token.lemma, 0) for token in self.tokens]
        for i, token in enumerate(self.tokens):
            entries = phrases.get(token.word, [])
            if token.lemma != token.word and token.lemma in phrases:
                entries = entries + phrases[token.lemma]
            if entries and i + 1 < self.size:
                following = (self.words[i + 1], self.tokens[i + 1].lemma, GAP, "#")
                for rest, bit in entries:
                    if rest[0] in following and self._continues(i + 1, rest):
                        cues[i] |= bit
        return cues

    def _continues(self, i: int, rest: tuple[str, ...]) -> bool:
        for k, word in enumerate(rest):
            if word == GAP:
                return any(self._continues(j, rest[k + 1 :]) for j in range(i, i + _LONGEST_GAP + 1))
            if i >= self.size:
                return False
            token = self.tokens[i]
            if word != token.word and word != token.lemma and not (word == "#" and token.quantity != NONE):
                return False
            i += 1
        return True

    def _find_stems(self) -> list[str]:
        """Empty for a word that cannot tell rows apart. A number's stem is its value, as in "the 7% loan"."""
        plain, text = mask("plain"), self.reading.text
        stems = []
        for token, cues in zip(self.tokens, self.cues, strict=True):
            if token.quantity != NONE:
                quantity = self.reading.quantities[token.quantity]
                sign = "%" if quantity.unit and quantity.unit.name == "%" else ""
                stems.append(f"#{quantity.value.numerator}/{quantity.value.denominator}{sign}")
            elif token.tag in _CONTENT and not cues & plain:
                stems.append(stem(token.lemma or token.word))
            elif token.word == "a" and text[token.start] == "A" and stems and token.start and stems[-1]:
                stems.append("a")
            else:
                stems.append("")
        return stems

    def has(self, names: str) -> bool:
        """Whether any of these cues is anywhere in the problem."""
        return bool(self.everywhere & mask(names))

    def cued(self, i: int, names: str) -> bool:
        return 0 <= i < self.size and bool(self.cues[i] & mask(names))

    def word(self, i: int) -> str:
        return self.words[i] if 0 <= i < self.size else ""

    def cues_in(self, first: int, stop: int) -> int:
        found = 0
        for cues in self.cues[first:stop]:
            found |= cues
        return found

    def find(self, names: str, first: int, stop: int) -> int:
        """The first token of the stretch that has one of these cues."""
        wanted = mask(names)
        return next((i for i in range(max(first, 0), min(stop, self.size)) if self.cues[i] & wanted), NONE)

    def segment(self, i: int) -> tuple[int, int]:
        first = i
        while first > 0 and not self.opens[first]:
            first -= 1
        return first, self.opens.index(True, i + 1)

    def sentence(self, i: int) -> tuple[int, int]:
        return self.reading.sentences[self.tokens[i].sentence]

    def mention(self, first: int, stop: int) -> Mention:
        return Mention(first, stop, frozenset(filter(None, self.stems[first:stop])), self.cues_in(first, stop))

    def span(self, first: int, stop: int) -> Span:
        """Without the conjunction or the stop at either end."""
        while first < stop - 1 and self.tokens[first].tag in ("PUNCT", "CONJ", "SUB"):
            first += 1
        while first < stop - 1 and self.tokens[stop - 1].tag == "PUNCT":
            stop -= 1
        return self.reading.span(first, max(stop, first + 1))

    def name_at(self, i: int) -> str:
        """The noun phrase round token i, without its determiners, numbers and units."""
        first, stop = i, i + 1
        if self._names(i):
            while first > i - 2 and self._names(first - 1):
                first -= 1
            while stop < i + 4 and (self._names(stop) or (self.word(stop) in ("'s", "-") and self._names(stop + 1))):
                stop += 1
        text = self.reading.words(first, stop).replace(" '", "'")
        return text if self.tokens[first].tag in ("NAME", "LETTER") else text[0].lower() + text[1:]

    def _names(self, i: int) -> bool:
        return 0 <= i < self.size and bool(self.stems[i]) and (self.tokens[i].tag in _NAMING or self.stems[i] == "a")


def joined(a: Mention, b: Mention) -> Mention:
    return Mention(a.first, a.stop, a.words | b.words, a.cues | b.cues)


def likeness(a: Mention, b: Mention, common: frozenset[str] = frozenset()) -> float:
    """Above zero where two mentions seem to point to one row, and below where they point to opposite ones."""
    shared = (a.words & b.words) - common
    score = min(len(shared), 2.5) + any(word[0] == "#" for word in shared) if shared else 0.0
    for one, opposite in _axes():
        side_a = bool(a.cues & one) - bool(a.cues & opposite)
        if side_a:
            score += 1.5 * side_a * (bool(b.cues & one) - bool(b.cues & opposite))
    return score


@lru_cache(maxsize=1)
def _axes() -> list[tuple[int, int]]:
    return [(mask(a), mask(b)) for a, b in (("former", "latter"), ("helped", "hindered"), ("fast", "slow"))]
