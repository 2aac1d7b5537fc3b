"""Where the cue phrases of the tables stand in a text."""

from ...text.reading import Reading
from .table import library

Phrases = dict[str, list[tuple[int, int]]]
"""The first and stop token of each occurrence. A unit is the phrase "@" + its name, with no spaces."""

_SKIPPED = frozenset({"a", "an", "the", "its", "his", "her", "their", "-"})


def find_phrases(reading: Reading) -> Phrases:
    """A word of a phrase matches a token's word or lemma, and # any number. Articles in between are passed over."""
    index, tokens = library().phrases, reading.tokens
    found: Phrases = {}
    for first, token in enumerate(tokens):
        word = "#" if token.tag == "NUM" else token.word
        for key in (word,) if word == token.lemma else (word, token.lemma):
            if key in index:
                for phrase, rest in index[key].items():
                    if stop := _match(reading, first + 1, rest) if rest else first + 1:
                        found.setdefault(phrase, []).append((first, stop))
        if "-" in word[1:]:  # "cone-shaped", "right-angled"
            head = word.partition("-")[0]
            for phrase in index.get(head, {}).keys() & (head, word.replace("-", "_")):
                found.setdefault(phrase, []).append((first, first + 1))
    for quantity in reading.quantities:
        if quantity.unit:
            found.setdefault("@" + quantity.unit.name.replace(" ", ""), []).append((quantity.token, quantity.token + 1))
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
