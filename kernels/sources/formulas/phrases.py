"""Where the cue phrases of the tables stand in a text."""

from ...text.reading import Reading
from .symbols import written_unit
from .table import Library

Phrases = dict[str, list[tuple[int, int]]]
"""The first and stop token of each occurrence. A unit is the phrase "@" + its name, with no spaces, and that of
its `measure` row."""

_NOTHING: dict[str, list[str]] = {}
_SKIPPED = frozenset({"a", "an", "the", "its", "his", "her", "their", "-"})


def find_phrases(reading: Reading, tables: Library) -> Phrases:
    """A word of a phrase matches a token's word or lemma, and # any number. Articles in between are passed over."""
    words, index, tokens = tables.words, tables.phrases, reading.tokens
    keys = [("#", t.word) if t.tag == "NUM" else (t.word,) if t.word == t.lemma else (t.word, t.lemma) for t in tokens]
    found: Phrases = {}
    for first, own in enumerate(keys):
        for key in own:
            if key in words:
                found.setdefault(key, []).append((first, first + 1))
            if key not in index:
                continue
            for at in range(first + 1, min(first + 4, len(tokens))):
                for second in keys[at]:
                    for phrase, rest in index[key].get(second, _NOTHING).items():
                        if stop := _match(reading, at + 1, rest):
                            found.setdefault(phrase, []).append((first, stop))
                if tokens[at].word not in _SKIPPED:
                    break
        if "-" in own[0][1:]:  # "cone-shaped", "right-angled"
            for phrase in (own[0].partition("-")[0], own[0].replace("-", "_")):
                found.setdefault(phrase, []).append((first, first + 1))
    for quantity in reading.quantities:
        written = written_unit(reading, quantity)
        if unit := written[0] if written else quantity.unit:
            for phrase in ("@" + unit.name.replace(" ", ""), *tables.measures.get(unit.dimension, ())):
                found.setdefault(phrase, []).append((quantity.token, quantity.token + 1))
    return found


def _match(reading: Reading, at: int, words: list[str]) -> int:
    """The token after these words, or 0 if they do not begin at `at`."""
    tokens = reading.tokens
    for word in words:
        while at < len(tokens) and tokens[at].word in _SKIPPED and tokens[at].word != word:
            at += 1
        if at == len(tokens):
            return 0
        token = tokens[at]
        if word != token.word and word != token.lemma and (word != "#" or token.tag != "NUM"):
            return 0
        at += 1
    return at


def phrases_within(phrases: Phrases, first: int, stop: int) -> set[str]:
    """Those that start in this stretch of tokens."""
    return {phrase for phrase, places in phrases.items() if any(first <= start < stop for start, _ in places)}
