"""A quick look at whether a text is an arithmetic story at all."""

from ...text.reading import Reading
from .events import tag_at, word_at
from .lexicon import word_class

_MOST_NUMBERS = 9
_MOST_TOKENS = 160


def is_story(reading: Reading) -> bool:
    tokens = reading.tokens
    if not 0 < len(reading.quantities) <= _MOST_NUMBERS or len(tokens) > _MOST_TOKENS or not reading.questions:
        return False
    if any(quantity.form == "clock" or quantity.value < 0 for quantity in reading.quantities):
        return False
    opening = reading.questions[-1].first
    if any(token.word in word_class("unasked") for token in tokens[opening : opening + 5]):
        return False
    lemmas = {token.lemma for token in tokens}
    if not lemmas.isdisjoint(word_class("algebra")) or "=" in lemmas:
        return False
    if "square" in lemmas and not lemmas.isdisjoint(word_class("sides")):
        return False
    aged = "age" in lemmas or lemmas >= {"old", "year"}
    if aged and any(token.word in word_class("shifting") for token in tokens):
        return False
    for at, token in enumerate(tokens):
        if token.tag == "LETTER" and tag_at(tokens, at - 1) not in ("NOUN", "NAME"):  # "jar B" is a name
            return False
        if token.lemma == "number" and word_at(tokens, at + 1) not in ("of", "in", "go"):
            return False
    return True
