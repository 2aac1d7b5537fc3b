"""Noun phrases, as a label would quote them."""

from ...text.lexicon import senses
from ...text.reading import NONE, Reading, Token
from ...text.units import unit_named
from .lexicon import lexicon

NOMINAL = frozenset(("NOUN", "NAME", "LETTER"))
CONTENT = NOMINAL | {"ADJ", "COMP", "ORD"}
_INSIDE = CONTENT | {"NUM", "POSS"}


def phrase_stop(tokens: list[Token], first: int, stop: int) -> int:
    """The end of the noun phrase that starts at tokens[first]; first itself if none does."""
    index = first
    while index < stop and tokens[index].tag == "DET":
        index += 1
    start = index
    while index < stop and _continues(tokens, index, start):
        index += 1
    return index if index > start else first


def _continues(tokens: list[Token], index: int, start: int) -> bool:
    token = tokens[index]
    if index == start:
        return token.tag in _INSIDE
    before = tokens[index - 1]
    if token.tag not in _INSIDE:
        return False
    if before.tag == "NAME" and token.tag == "NOUN" and "VERB" not in senses(token.word):
        return True
    if index - 2 >= start and token.tag == "NOUN" and tokens[index - 2].tag == "NUM" and is_unit(before):
        return True  # "the 9 dollar coffee"
    # After a noun, only another noun of the same chunk or "'s" goes on: "how many pears Ana ate".
    return (
        before.tag not in NOMINAL or token.word in ("'s", "'") or (token.tag in NOMINAL and token.chunk == before.chunk)
    )


def phrase_first(tokens: list[Token], index: int) -> int:
    """The start of the noun phrase that holds tokens[index], less its determiner."""
    while index and tokens[index - 1].tag in _INSIDE and tokens[index - 1].chunk == tokens[index].chunk != NONE:
        index -= 1
    return index


def quote(reading: Reading, first: int, stop: int) -> str:
    """The words less any leading determiner, in lower case but for names."""
    tokens = reading.tokens
    while first < stop - 1 and tokens[first].tag == "DET" and tokens[first].word not in ("other", "another"):
        first += 1
    text = ""
    for index in range(first, stop):
        token = tokens[index]
        if text and token.word not in ("'s", "'", ",") and token.start > tokens[index - 1].end:
            text += " "
        text += as_written(reading, token)
    return text


def as_written(reading: Reading, token: Token) -> str:
    written = reading.text[token.start : token.end]
    if token.tag == "NUM":
        return " ".join(written.split()).replace("$ ", "$").replace(" %", "%").replace(" percent", "%")
    if token.tag == "NAME" or token.kind in ("day", "month"):
        return written.capitalize() if written.islower() or len(written) > 4 and written.isupper() else written
    short = written[1:2].isupper() and (written[-1].islower() or (len(written) < 4 and not reading.text.isupper()))
    return written if token.tag == "LETTER" or short else token.word


def is_unit(token: Token) -> bool:
    return token.tag == "NOUN" and unit_named(token.word) is not None


def is_plural(token: Token) -> bool:
    return token.tag == "NOUN" and token.form == "plural"


def is_filler(tokens: list[Token], index: int) -> bool:
    """Whether the noun only leads up to another: "the cost of", "pairs of"."""
    words = lexicon()
    lemma = tokens[index].lemma
    followed = index + 1 < len(tokens) and tokens[index + 1].word == "of"
    return followed and (lemma in words.nouns or lemma in words.classes["partitive"])


def plural(noun: str) -> str:
    if noun.endswith(("s", "children", "men", "people", "sheep", "fish", "shrimp", "deer", "mice", "geese")):
        return noun
    if noun.endswith(("child", "man")):
        return noun + "ren" if noun.endswith("child") else noun[:-2] + "en"
    if noun.endswith(("x", "ch", "sh")):
        return noun + "es"
    return noun[:-1] + "ies" if noun.endswith("y") and noun[-2:-1] not in "aeiou" else noun + "s"


def singular(noun: str) -> str:
    if noun.endswith("children"):
        return noun[:-3]
    if noun.endswith(("xes", "ches", "shes", "sses")):
        return noun[:-2]
    if noun.endswith("ies") and len(noun) > 5 and not noun.endswith(("okies", "ovies", "wnies")):
        return noun[:-3] + "y"
    return noun[:-1] if noun.endswith("s") and not noun.endswith(("ss", "us", "'s")) else noun
