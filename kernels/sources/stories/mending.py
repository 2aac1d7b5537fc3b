"""Tags that mean something narrower in a story than in a problem at large."""

from dataclasses import replace
from itertools import pairwise

from ...text.reading import NONE, Reading, Token
from .events import NOMINAL, VERBAL, tag_at, word_at
from .lexicon import synonyms, word_class


def _mended(reading: Reading, at: int) -> Token | None:
    tokens = reading.tokens
    token, before, after = tokens[at], tag_at(tokens, at - 1), tag_at(tokens, at + 1)
    if token.tag == "LETTER" and before == "NUM":
        if token.start == tokens[at - 1].end and tag_at(tokens, at - 2) in ("NOUN", "NAME") and after in VERBAL:
            return replace(token, tag="NAME", lemma=tokens[at - 1].word + token.word)  # "Class 2A"
        if synonyms().get(token.word) in word_class("measures"):
            sizes = after == "NOUN" and tokens[at + 1].form == "plural"  # "10 m sections"
            return replace(token, tag="NOUN", kind="measure", form="" if sizes else "plural")
    elif token.tag == "NUM" and token.quantity != NONE:
        quantity = reading.quantities[token.quantity]
        if quantity.form == "clock" and token.word in ("noon", "midnight"):
            return replace(token, tag="NOUN", kind="time", lemma=token.word, quantity=NONE)
        labelled = word_at(tokens, at - 1) in word_class("numbered") and tag_at(tokens, at - 2) == "PREP"
        if labelled and after in ("PUNCT", "CONJ") and token.kind != "money" and quantity.value in range(1, 13):
            return replace(token, tag="ORD", order=int(quantity.value), quantity=NONE)  # "in week two"
        if after == "LETTER" and (name := _mended(reading, at + 1)) and name.tag == "NAME":
            return replace(token, tag="NAME", quantity=NONE)
    elif token.tag != "VERB" and before == "NUM" and token.word in word_class("acting") and after in ("NOUN", "DET"):
        first, stop = reading.sentences[token.sentence]
        if not any(other.tag in VERBAL for other in tokens[first:stop]):  # "215 buy lunch"
            return replace(token, tag="VERB", form="base")
    elif token.tag == "NOUN" and token.word in word_class("going"):
        counted = (
            before == "NUM" and after == "PREP" and tokens[at - 1].word not in ("one", "1")
        )  # "125 walk to school"
        if counted or after == "NUM" and at > 0 and tokens[at - 1].lemma == "have":  # "has run 5"
            return replace(token, tag="VERB", kind="move", form="base")
    elif token.tag == "VERB" and token.form == "present" and at > 0 and tokens[at - 1].lemma == "have":
        return replace(token, tag="NOUN", kind="", form="plural")  # "4 had spots"
    elif (
        token.word == "that"
        and word_at(tokens, at - 2) == "more"
        and after == "NAME"
        and tag_at(tokens, at + 2) == "PUNCT"
    ):
        return replace(token, word="than", lemma="than", tag="PREP")
    elif (
        token.tag == "VERB"
        and token.form == "base"
        and word_at(tokens, at - 1) in ("each", "every")
        and tag_at(tokens, at - 2) == "PREP"
    ):
        return replace(token, tag="NOUN", kind="", form="")  # "at each stop"
    elif token.tag == "COMP" and token.word.endswith("est") and before == "NUM" and after == "NOUN":
        return replace(token, tag="ADJ", kind="")  # "6 closest friends"
    elif token.word in word_class("bearings"):
        return replace(token, tag="ADJ") if token.tag != "ADJ" and before == "DET" and after == "NOUN" else None
    elif token.tag == "VERB" and before == "NOUN" and tokens[at - 1].form != "plural":
        for modifier, noun in pairwise(tokens):  # "4 action figures", if they are nouns elsewhere
            if (modifier.word, noun.word, noun.tag) == (tokens[at - 1].word, token.word, "NOUN"):
                return replace(token, tag="NOUN", kind=noun.kind, form=noun.form, lemma=noun.lemma)
    elif token.tag == "ADJ" and token.word.endswith("ed") and after in NOMINAL:
        first, stop = reading.sentences[token.sentence]
        if not any(other.tag in VERBAL for other in tokens[first:stop]):  # "87 preferred tea"
            lemmas = [other.lemma for other in tokens if other.word == token.word and other.tag == "VERB"]
            return replace(token, tag="VERB", form="past", lemma=(*lemmas, token.lemma)[0])
    return None


def _namesakes(tokens: list[Token]) -> dict[int, Token]:
    """Only a name's last word counts, so "Sun City" and "Rose City" each need one word that tells them apart."""
    if sum(token.tag == "NAME" for token in tokens) < 3:
        return {}
    ends = [
        at
        for at, token in enumerate(tokens[1:], 1)
        if tokens[at - 1].tag == "NAME"
        and token.tag in NOMINAL
        and token.form != "plural"
        and tokens[at - 1].lemma.lower() not in word_class("empty")
        and tag_at(tokens, at + 1) != "NAME"
    ]
    return {
        at: replace(tokens[at], tag="NAME", lemma=tokens[at - 1].lemma)
        for at in ends
        if any(
            tokens[other].word == tokens[at].word and tokens[other - 1].word != tokens[at - 1].word for other in ends
        )
        and any(tokens[other].word == tokens[at].word and tokens[other].tag == "NAME" for other in ends)
    }


def mend(reading: Reading) -> Reading:
    """A copy if anything changes, since other proposers share the reading."""
    doubtful = [
        at + step
        for at, token in enumerate(reading.tokens)
        if token.tag == "NUM" or token.word in ("many", "each", "every") or token.word in word_class("bearings")
        for step in (-1, 0, 1, 2, 3)
    ]
    changed = {at: token for at in doubtful if 0 <= at < len(reading.tokens) and (token := _mended(reading, at))}
    changed |= _namesakes(reading.tokens)
    if not changed:
        return reading
    return replace(reading, tokens=[changed.get(at, token) for at, token in enumerate(reading.tokens)])
