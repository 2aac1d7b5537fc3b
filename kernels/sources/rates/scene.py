"""A problem's words as the tables need them: cues, segments, and the words by which a row is mentioned."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress
from typing import NamedTuple

from ...algebra.expressions import Expression
from ...text.reading import NONE, Reading, Span
from ...text.units import Unit
from .lexicon import GAP, NUMBER, Branch, lexicon, mask

_CONTENT = frozenset(("NOUN", "NAME", "VERB", "ADJ", "COMP", "ADV", "ORD", "LETTER"))
_NAMING = frozenset(("NOUN", "NAME", "ADJ", "ORD", "LETTER"))
_AFTER_LETTER = frozenset(
    ("and", "or", ",", ".", "?", "&", "'s", "can", "alone", "is", "does", "works", "in", "to", "by")
)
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
    lemma = "wheel" if lemma in ("tire", "tyre") else lemma
    short = lemma.removesuffix("bound").removesuffix("ing").removesuffix("s").removesuffix("er").removesuffix("e")
    return (short if len(short) > 2 else lemma)[:5]


class _Phrases(NamedTuple):
    """The cue phrases that may go on from a word."""

    choices: tuple[dict[str, Branch], ...]
    next_words: frozenset[str]
    later_words: frozenset[str]  # those that may come after a gap


@lru_cache(maxsize=4096)
def _phrases_from(*forms: str) -> _Phrases | None:
    phrases = lexicon().phrases
    choices = tuple(phrases[form].next for form in forms if phrases[form].next)
    later = [word for choice in choices if GAP in choice for word in choice[GAP].next]
    return _Phrases(choices, frozenset().union(*choices), frozenset(later)) if choices else None


@lru_cache(maxsize=16384)
def _word(word: str, lemma: str, tag: str) -> tuple[str, str, int, str, bool, _Phrases | None]:
    """The word, its lemma, its cues, its stem if it can tell rows apart, whether it opens a segment, its phrases."""
    phrases = lexicon().phrases
    forms = [form for form in {word, lemma} if form in phrases]
    cues = 0
    for form in forms:
        cues |= phrases[form].cues
    own = stem(lemma or word) if tag in _CONTENT and not cues & mask("plain") else ""
    return word, lemma, cues, own, _breaks(cues), _phrases_from(*forms) if forms else None


def _breaks(cues: int) -> bool:
    return cues & mask("break and_back") == mask("break")


class Scene:
    words: list[str]
    _keys: list[str]  # lemmas, and NUMBER for a number
    cues: list[int]
    stems: list[str]  # empty for a word that cannot tell rows apart
    opens: list[bool]  # whether a segment starts at each token, and at the end

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.tokens = tokens = reading.tokens
        self.size = len(tokens)
        entries = [_word(token.word, token.lemma, token.tag) for token in tokens]
        self.words, self._keys, self.cues, self.stems, self.opens, phrases = map(list, zip(*entries, strict=True))
        self.conversions: list[tuple[Unit, Expression, Unit]] = []  # "1 mile is 1.6 km", as the text states them
        self.asides: set[int] = set()  # quantities that are understood and belong in no table
        self._note_numbers_and_letters()
        self.present = {*self.words, *self._keys}
        self._find_phrases(compress(enumerate(phrases), phrases))
        self._find_phrases([(quantity.token, _phrases_from(NUMBER)) for quantity in reading.quantities])
        self.everywhere = self.cues_in(0, self.size)
        self.opens.append(True)
        blend = self.find("mix", 0, self.size - 4)
        if blend != NONE and self.words[blend + 1 : blend + 4 : 2] == ["of", "and"]:
            self.opens[blend + 3] = False  # "a solution of salt and water" is one phrase
        for first, _ in reading.sentences:
            self.opens[first] = True

    def _note_numbers_and_letters(self) -> None:
        """A number's stem is its value, as in "the 7% loan". The "A" of "pipe A" is a name and no article."""
        for quantity in self.reading.quantities:
            sign = "%" if quantity.unit and quantity.unit.name == "%" else ""
            top, bottom = quantity.value.as_integer_ratio()
            self.stems[quantity.token] = f"#{top}/{bottom}{sign}"
            self._keys[quantity.token] = NUMBER
        if "b" in self.words or " A" in self.reading.text:
            for i, word in enumerate(self.words):
                if word == "a" and self._is_letter(i):
                    self.stems[i] = "a"

    def _is_letter(self, i: int) -> bool:
        if i and self.stems[i - 1] and self.reading.text[self.tokens[i].start] == "A":
            return True
        return "b" in self.words and (self.word(i + 1) in _AFTER_LETTER or self.cued(i + 1, "take quit leave fill"))

    def _find_phrases(self, starts: Iterable[tuple[int, _Phrases | None]]) -> None:
        words, keys, last = self.words, self._keys, self.size - 1
        for i, phrases in starts:
            if phrases and i < last:
                following = phrases.next_words
                if (
                    words[i + 1] in following
                    or keys[i + 1] in following
                    or (GAP in following and not phrases.later_words.isdisjoint(self.present))
                ):
                    for choice in phrases.choices:
                        if found := self._phrase_cues(choice, i + 1):
                            self.cues[i] |= found
                            self.opens[i] = _breaks(self.cues[i])

    def _phrase_cues(self, following: dict[str, Branch], i: int) -> int:
        """The cues of the phrases that go on with token i."""
        if i >= self.size:
            return 0
        found, word, key = 0, self.words[i], self._keys[i]
        for form in (word, key) if key != word else (word,):
            if form in following:
                branch = following[form]
                found |= branch.cues | self._phrase_cues(branch.next, i + 1) if branch.next else branch.cues
        if GAP in following and not self.present.isdisjoint(later := following[GAP].next):
            for j in range(i, min(i + _LONGEST_GAP + 1, self.size)):
                if self.words[j] in later or self._keys[j] in later:
                    found |= self._phrase_cues(later, j)
        return found

    def has(self, names: str) -> bool:
        """Whether any of these cues is anywhere in the problem."""
        return self.everywhere & mask(names) != 0

    def cued(self, i: int, names: str) -> bool:
        return 0 <= i < self.size and self.cues[i] != 0 and self.cues[i] & mask(names) != 0

    def word(self, i: int) -> str:
        return self.words[i] if 0 <= i < self.size else ""

    def cues_in(self, first: int, stop: int) -> int:
        found = 0
        for cues in filter(None, self.cues[first:stop]):
            found |= cues
        return found

    def find(self, names: str, first: int, stop: int) -> int:
        """The first token of the stretch that has one of these cues."""
        wanted = mask(names)
        if self.everywhere & wanted:
            for i in range(max(first, 0), min(stop, self.size)):
                if self.cues[i] & wanted:
                    return i
        return NONE

    def segment(self, i: int) -> tuple[int, int]:
        first = i = min(i, self.size - 1)  # a text may break off after "per"
        opens = self.opens
        while first > 0 and not opens[first]:
            first -= 1
        return first, opens.index(True, i + 1)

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
    for one, opposite in _axes() if a.cues and b.cues else ():
        side_a = bool(a.cues & one) - bool(a.cues & opposite)
        if side_a:
            score += 1.5 * side_a * (bool(b.cues & one) - bool(b.cues & opposite))
    return score


@lru_cache(maxsize=1)
def _axes() -> list[tuple[int, int]]:
    return [(mask(a), mask(b)) for a, b in (("former", "latter"), ("helped", "hindered"), ("fast", "slow"))]
