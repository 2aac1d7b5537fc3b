"""The rows of a table of kinds (tickets, coins, solutions, accounts), and which row some words point to."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise

from ...algebra.expressions import Expression, constant
from ...text.reading import NONE
from .figures import Comparison, Figure
from .lexicon import Implied, lexicon, mask
from .scene import NOBODY, Mention, Scene, likeness


@dataclass(slots=True)
class Kind:
    mention: Mention
    token: int
    rate: Expression | None
    size: float = 0.0  # of the rate
    figure: Figure | None = None
    name: str = ""
    fact: str = ""
    sign: int = 1  # -1 for what is taken out
    keywords: frozenset[str] = frozenset()

    def distinctly(self) -> Mention:
        """Its mention, with only the words that are its own."""
        return Mention(self.mention.first, self.mention.stop, self.keywords, self.mention.cues)


def implied_rates(scene: Scene) -> list[tuple[int, Implied]]:
    """The first mention of each thing whose name gives its rate."""
    table = lexicon().implied
    found: dict[str, tuple[int, Implied]] = {}
    known = table.keys() & scene.present
    for i, token in enumerate(scene.tokens) if known else ():
        if (token.word in known or token.lemma in known) and token.quantity == NONE:
            for entry in table.get(token.word) or table[token.lemma]:
                *before, _ = entry.name.split()
                if not before or before[0] in (scene.word(i - 1), scene.word(i - 2)):
                    found.setdefault(entry.name + entry.worth, (i, entry))
                    break
    return list(found.values())


def implied_kind(scene: Scene, token: int, entry: Implied, scale: int) -> Kind:
    rate, size, fact, plural = _implied_facts(entry, scale)
    word = scene.words[token]
    name = word if word != scene.tokens[token].lemma and " " not in entry.name else plural
    mention = Mention(token, token + 1, frozenset((scene.stems[token] or word,)), 0)
    return Kind(mention, token, rate, size, name=name, fact=fact)


@cache
def _implied_facts(entry: Implied, scale: int) -> tuple[Expression, float, str, str]:
    """The rate, its size, the sentence that states it, and the thing's plural."""
    value = entry.value * scale
    if entry.worth != "money":
        fact = f"a {entry.name} counts as {value} {entry.worth}{'s' * (value != 1)}"
    else:
        fact = f"a {entry.name} is {entry.value * 100} cent{'s' * (entry.value * 100 != 1)}" if entry.value < 1 else ""
    plural = entry.name if entry.name.endswith("s") else entry.name.replace("penny", "pennie") + "s"
    return constant(value), float(value), fact, plural


def tell_apart(scene: Scene, kinds: Sequence[Kind], mixture: Mention = NOBODY) -> None:
    """Give each kind the words that only it has."""
    for kind in kinds:
        others = [other.mention.words for other in kinds if other is not kind]
        kind.keywords = kind.mention.words.difference(mixture.words, *others)
        if kind.figure:
            kind.keywords |= {scene.stems[kind.token]}
    _pair_respectively(scene, kinds)
    owner = {word: kind for kind in kinds for word in kind.keywords}
    repeated = {word for word in owner if scene.stems.count(word) > 2}
    for i in [i for i, word in enumerate(scene.stems[1:]) if word in repeated] if repeated else ():
        word = scene.stems[i + 1]  # "student tickets" shows that "tickets" is not the adults' own word
        shared = word in owner and owner.get(scene.stems[i], owner[word]) is not owner[word]
        if shared and scene.tokens[i + 1].tag == "NOUN" and len(owner[word].keywords) > 2:
            owner[word].keywords -= {word}


def _pair_respectively(scene: Scene, kinds: Sequence[Kind]) -> None:
    """In "adults and children pay $5 and $3" the names come in a list of their own."""
    listed = [kind.figure for kind in kinds if kind.figure]
    if len(listed) != len(kinds) or len(kinds) < 2:
        return
    for a, b in pairwise(listed):
        if b.token - a.stop > 2 or any(scene.stems[a.stop : b.token]):
            return
    start = scene.sentence(listed[0].token)[0]
    if not scene.has("respectively") and listed[-1].stop + 1 < scene.size and scene.stems[listed[-1].stop + 1]:
        return
    ands = [
        i for i in range(1, listed[0].token) if scene.words[i] == "and" and (i > start or scene.has("respectively"))
    ]
    if not ands:
        return
    link = ands[-1]
    commas = [i for i in range(max(link - 6, 0), link - 1) if scene.words[i] == ","][-1:] if len(kinds) == 3 else []
    cuts = [max((commas or [link])[0] - 3, 0), *commas, link, min(link + 4, listed[0].token)]
    if len(cuts) == len(kinds) + 1:
        names = [scene.mention(a, b) for a, b in zip(cuts, cuts[1:], strict=False)]
        for kind, name in zip(kinds, names, strict=True):
            own = name.words.difference(*(other.words for other in names if other is not name))
            kind.mention, kind.keywords = name, own | {scene.stems[kind.token]}


def pointed(scene: Scene, kinds: Sequence[Kind], mention: Mention) -> list[int]:
    """The rows that a mention names, in its order. Nouns and rates outrank verbs."""
    hits: dict[int, bool] = {}
    for i, word in enumerate(scene.stems[mention.first : mention.stop], mention.first):
        if word:
            for row, kind in enumerate(kinds):
                if word in kind.keywords:
                    hits[row] = hits.get(row, False) or scene.tokens[i].tag not in ("VERB", "ADV")
    rows = [row for row, firm in hits.items() if firm] or list(hits)
    return rows or _by_position(kinds, mention)


def _by_position(kinds: Sequence[Kind], mention: Mention) -> list[int]:
    """ "The second", "the higher rate", "the cheaper"."""
    if not mention.cues & mask("dear cheap first second third"):
        return []
    if kinds[0].size == kinds[-1].size:  # no rates are known yet to be higher or lower
        mention = mention._replace(cues=mention.cues & ~mask("dear cheap"))
    by_size = sorted(range(len(kinds)), key=lambda row: kinds[row].size)
    for cue, row in (("dear", by_size[-1]), ("cheap", by_size[0]), ("first", 0), ("second", 1), ("third", 2)):
        if mention.cues & mask(cue) and row < len(kinds):
            return [row]
    return []


def closest(kinds: Sequence[Kind], mention: Mention) -> tuple[int, float]:
    """The row most like a mention, and by how much it leads."""
    scores = [likeness(kind.distinctly(), mention) for kind in kinds]
    ranked = sorted(range(len(kinds)), key=lambda row: -scores[row])
    return ranked[0], scores[ranked[0]] - (scores[ranked[1]] if len(kinds) > 1 else 0)


def compared_rows(scene: Scene, kinds: Sequence[Kind], comparison: Comparison) -> tuple[int, list[int], bool]:
    """The subject's row, the rows that it is compared with, and whether the words showed it."""
    references = pointed(scene, kinds, comparison.reference)
    subjects = pointed(scene, kinds, comparison.inner) or pointed(scene, kinds, comparison.subject)[::-1]
    if len(subjects) == 1 or len(references) > 1:
        references = [row for row in references if row not in subjects[:1]]
    subjects = [row for row in subjects if row not in references]
    if len(kinds) > 2 and subjects and comparison.reference.cues & mask("combined"):
        return subjects[0], [row for row in range(len(kinds)) if row != subjects[0]], True
    sure = bool(subjects and references) or (len(kinds) == 2 and bool(subjects or references))
    if not subjects and not references:
        return (*_by_first_use(scene, comparison), False)
    subject = subjects[0] if subjects else next(row for row in reversed(range(len(kinds))) if row != references[0])
    return subject, references[:1] or [subject - 1 if subject else 1], sure


def _by_first_use(scene: Scene, comparison: Comparison) -> tuple[int, list[int]]:
    """Rates are mostly given in the order in which their kinds were first named."""
    own = (comparison.subject.words | comparison.inner.words) - comparison.reference.words
    theirs = comparison.reference.words - comparison.subject.words - comparison.inner.words
    for word, token in zip(scene.stems, scene.tokens, strict=True):
        if token.tag in ("NOUN", "ADJ") and theirs and (word in own or word in theirs):
            return (0, [1]) if word in own else (1, [0])
    return 1, [0]


def name_of(scene: Scene, kind: Kind, asked: frozenset[str]) -> str:
    """The phrase nearest the rate that only this kind has, best if the question uses it too; else empty."""
    if kind.name:
        return kind.name
    if kind.figure and kind.figure.has("attributive"):
        after = next((i for i in range(kind.figure.stop, scene.size) if scene.words[i] != "-"), kind.token)
        if not kind.keywords & asked - {scene.stems[kind.token]}:
            stop = after + 1
            while stop < min(after + 3, scene.size) and scene.tokens[stop].tag == "NOUN":
                stop += 1
            return scene.reading.words(kind.token, stop)
    places = [
        (scene.stems[i] not in asked, abs(i - kind.token), i)
        for i in range(kind.mention.first, kind.mention.stop)
        if scene.stems[i] in kind.keywords and scene.tokens[i].tag in ("NOUN", "NAME", "ADJ", "LETTER")
    ]
    if not places or (min(places)[0] and min(places)[1] > 5):
        return ""
    return scene.name_at(min(places)[2])
