"""Divide tokens into sentences, where the writer marked them and where not."""

from .lexicon import likely_tag
from .reading import Token

_STOPS = frozenset(".?!")
_OPENERS = frozenset(["how", "what", "find", "calculate", "determine"])
_CAPITAL_OPENERS = _OPENERS | {"the", "if", "he", "she", "they", "there", "it", "each", "then", "when", "which"}
_LEADS_ON = frozenset(["PREP", "CONJ", "SUB", "AUX", "VERB", "DET", "PRON", "WH"])
_CONDITIONS = frozenset(["if", "when", "after", "given", "assuming"])


def split_sentences(tokens: list[Token], text: str, cased: bool) -> list[tuple[int, int]]:
    """`cased` says whether capitals mean anything in this text."""
    sentences = []
    first = number = 0
    last = tokens[0]
    for i, token in enumerate(tokens[1:], 1):
        # Words are not yet tagged, and only a tagged token or an abbreviation can end in a stop.
        if last.tag or last.kind or token.word in _CAPITAL_OPENERS:
            if last.tag == "PUNCT":
                ends = last.word in _STOPS and token.word not in _STOPS and token.word != ","
            elif (
                token.word in _OPENERS
                or text[last.end - 1] == "."
                or (token.word in _CAPITAL_OPENERS and text[token.start] < "a")
            ):
                ends = _unmarked_end(tokens[first], last, token, cased and text[token.start].isupper(), text)
            else:
                ends = False
            if ends:
                sentences.append((first, i))
                first, number = i, number + 1
        token.sentence = number
        last = token
    sentences.append((first, len(tokens)))
    return sentences


def _unmarked_end(opening: Token, last: Token, token: Token, capital: bool, text: str) -> bool:
    if last.kind == "title" or token.tag == "PUNCT":
        return False
    if text[last.end - 1] == ".":
        return capital or token.word in _OPENERS
    if opening.word in _CONDITIONS and token.word in _OPENERS:
        return False
    if capital:
        return last.tag != "SYM"
    if token.word not in _OPENERS or last.tag == "SYM":
        return False
    if last.tag == "NUM":
        return True
    tag = likely_tag(last.word)
    return tag not in _LEADS_ON and last.word not in ("then", "now", "also", "approximately") and token.word != "find"
