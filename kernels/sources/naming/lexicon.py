"""The tables of data/naming/, loaded once."""

from functools import cache
from typing import NamedTuple

from ...tables import read_table


class Measure(NamedTuple):
    label: str
    dimensions: tuple[str, ...]


class StockCast(NamedTuple):
    cues: frozenset[str]
    measure: str
    roles: tuple[tuple[str, str], ...]  # key and label, from the largest to the smallest


class Lexicon(NamedTuple):
    nouns: dict[str, Measure]
    adjectives: dict[str, Measure]
    verbs: dict[str, Measure]
    classes: dict[str, frozenset[str]]
    aliases: dict[str, str]
    casts: tuple[StockCast, ...]


@cache
def lexicon() -> Lexicon:
    measures: dict[str, dict[str, Measure]] = {"noun": {}, "adjective": {}, "verb": {}}
    for use, words, label, dimensions in read_table("naming/measures.txt", 4):
        for word in words.split():
            measures[use][word] = Measure(label or word, tuple(dimensions.split()))
    classes: dict[str, frozenset[str]] = {}
    for name, words in read_table("naming/words.txt", 2):
        classes[name] = classes.get(name, frozenset()) | frozenset(words.split())
    aliases = {word: key for key, words in read_table("naming/aliases.txt", 2) for word in words.split()}
    casts = tuple(
        StockCast(frozenset(cues.split()), measure, tuple(_role(role) for role in roles.split(";")))
        for cues, measure, roles in read_table("naming/casts.txt", 3)
    )
    return Lexicon(measures["noun"], measures["adjective"], measures["verb"], classes, aliases, casts)


def _role(cell: str) -> tuple[str, str]:
    key, label = cell.strip().split("=")
    return key, label
