"""Finds the ratios that a text states, such as 2:3:5, and the list of names that a ratio's terms belong to."""

from fractions import Fraction
from typing import NamedTuple

from ...algebra.expressions import Number
from ...text.reading import NONE, Reading, Token
from .grammar import word_classes
from .mentions import key

_MODIFIERS = ("ADJ", "NAME", "LETTER", "ORD")
_NAMING = ("NOUN", *_MODIFIERS)


class Ratio(NamedTuple):
    terms: list[Number]
    first: int
    stop: int


class Name(NamedTuple):
    label: str
    keys: frozenset[str]  # the words that tell it from the others of its list


def find_ratios(reading: Reading) -> list[Ratio]:
    tokens, ratios = reading.tokens, list[Ratio]()
    for index, quantity in enumerate(reading.quantities):
        first = quantity.token
        if quantity.unit or (ratios and first < ratios[-1].stop):
            continue
        terms, stop = _terms(reading, index), first + 1
        while stop + 1 < len(tokens) and tokens[stop].word in (":", "to") and tokens[stop + 1].quantity != NONE:
            terms += _terms(reading, tokens[stop + 1].quantity)
            stop += 2
        if len(terms) > 1 and all(term.value > 0 for term in terms):
            ratios.append(Ratio(terms, first, stop))
    return ratios


def _terms(reading: Reading, index: int) -> list[Number]:
    """Two for a 2:15 that was taken for a time of day."""
    quantity = reading.quantities[index]
    written = reading.words(quantity.token, quantity.token + 1).replace(" ", "").split(":")
    if quantity.form == "clock" and all(part.isdecimal() for part in written):
        return [Number(Fraction(int(part)), index) for part in written]
    return [Number(quantity.value, index)]


def find_names(reading: Reading, ratio: Ratio) -> list[Name]:
    """The list with a name for each term that stands nearest to the ratio, up to the end of its sentence; or none."""
    tokens = reading.tokens
    end = reading.sentences[tokens[ratio.first].sentence][1]
    links = [k for k in range(1, end - 1) if tokens[k].word in word_classes()["list_link"]]
    for link in sorted(links, key=lambda k: (tokens[k].sentence != tokens[ratio.first].sentence, abs(ratio.first - k))):
        items = _list_ending(tokens, link)
        if len(items) == len(ratio.terms) and (names := _told_apart(reading, items)):
            return names
    return []


def _is_naming(token: Token) -> bool:
    return token.tag in _NAMING and token.kind not in ("math", "amount") and not token.word.endswith("xing")


def _list_ending(tokens: list[Token], link: int) -> list[list[Token]]:
    """The items of "tin, lead and zinc" or "tin to lead to zinc", given the last link."""
    classes = word_classes()
    first = link + 1
    while first < len(tokens) and tokens[first].word in classes["list_filler"]:
        first += 1
    if first > link + 1 and tokens[first - 1].tag == "LETTER":  # "B and A"
        first -= 1
    stop = first
    while stop < len(tokens) and _is_naming(tokens[stop]):
        stop += 1
    items, at = [tokens[first:stop]], link
    while at > 0 and tokens[at].word in (",", tokens[link].word):
        stop = at - (tokens[at - 1].word == ",")
        while tokens[link].word == "with" and stop > 1 and tokens[stop - 1].tag in ("VERB", "AUX"):
            stop -= 1  # "syrup is mixed with water"
        first = stop
        while first > 0 and _is_naming(tokens[first - 1]):
            first -= 1
        if first == stop or (len(items) > 1 and first > 1 and _opens_sentence(tokens, first)):
            break
        items.insert(0, tokens[first:stop])
        at = first - 1
        while at > 0 and tokens[at].word in classes["list_filler"]:
            at -= 1
    return items if all(items) else []


def _opens_sentence(tokens: list[Token], first: int) -> bool:
    """The "In a class," before "boys and girls" is no item."""
    start = next(token for token in tokens if token.sentence == tokens[first].sentence)
    return start.tag == "PREP" and any(token is start for token in tokens[max(first - 3, 0) : first])


def _told_apart(reading: Reading, items: list[list[Token]]) -> list[Name]:
    """In "red, blue and green pens" the colours are the names, and the pens are all of them."""
    if len(items[-1]) > 1 and all(len(item) == 1 for item in items[:-1]):
        items = [*items[:-1], items[-1][:-1]]
    own = [
        [token for token in item if not any(key(token) in map(key, other) for other in items if other is not item)]
        for item in items
    ]
    modifiers = [[token for token in item if token.tag in _MODIFIERS] for item in own]
    chosen = modifiers if all(modifiers) else own
    if not all(chosen):
        return []
    return [Name(reading.text[item[0].start : item[-1].end], frozenset(map(key, item))) for item in chosen]
