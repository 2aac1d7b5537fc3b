"""The rows of data/stories/: cue phrases, what verbs do to a stock, facts that everybody knows, and costs of doubts."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from ...tables import read_table
from ...text.reading import Token

MONEY = "dollar"
CURRENCY = (MONEY, "cent")
UNSEEN_COST = 1.0  # of a relation or doubt that training never met


class Effect(NamedTuple):
    """The sign of a verb's amount in a stock; 0 where the story must decide."""

    own: int  # the subject's things
    money: int  # the subject's money
    party: int  # the things of whoever else takes part: a recipient, or a source
    place: int  # the things in the place where it happens


@cache
def cues() -> dict[str, list[tuple[list[str], str]]]:
    """By first word: the rest of each phrase, and its flag."""
    found: dict[str, list[tuple[list[str], str]]] = {}
    for flag, phrases in read_table("stories/cues.txt", 2):
        for phrase in phrases.split(", "):
            first, *rest = phrase.split()
            found.setdefault(first, []).append((rest, flag))
    return found


@cache
def _classes() -> list[list[str]]:
    return read_table("stories/words.txt", 2)


@cache
def word_class(name: str) -> frozenset[str]:
    return frozenset(word for kind, words in _classes() if kind == name for word in words.split())


@cache
def effects() -> dict[str, Effect]:
    signs = {"+": 1, "-": -1, "?": 0}
    return {role: Effect(*(signs[sign] for sign in row.split())) for role, row, _ in _verb_rows() if row}


@cache
def _verb_rows() -> list[list[str]]:
    return read_table("stories/verbs.txt", 3)


@cache
def _roles() -> dict[str, str]:
    return {verb: role for role, _, verbs in _verb_rows() for verb in verbs.split(", ")}


def role_of(verb: Token, particles: list[str]) -> str:
    """A verb with its particle comes first ("get off"), then the verb alone, then its class in the lexicon."""
    roles = _roles()
    for particle in particles:
        if role := roles.get(f"{verb.lemma} {particle}"):
            return role
    if role := roles.get(verb.lemma):
        return role
    for particle in particles:
        if role := roles.get(f"* {particle}"):
            return role
    return roles.get(f"@{verb.kind}", "do")


@cache
def known_rates() -> dict[tuple[str, str], Fraction]:
    """By thing and what it is for each of: ("day", "week") gives 7."""
    rows = read_table("stories/known.txt", 3)
    return {(thing, per): Fraction(size) for size, thing, pers in rows for per in pers.split()}


@cache
def synonyms() -> dict[str, str]:
    return {word: usual for usual, words in read_table("stories/synonyms.txt", 2) for word in words.split()}


@cache
def kinds() -> dict[str, set[str]]:
    """By general noun: the nouns and @classes that it takes in."""
    found: dict[str, set[str]] = {}
    for nouns, members in read_table("stories/kinds.txt", 2):
        for noun in nouns.split():
            found.setdefault(noun, set()).update(members.split())
    return found


@cache
def opposites() -> dict[str, str]:
    """Words for the two parts of a whole, each giving the other."""
    pairs = [pair.split(":") for pair in word_class("opposites")]
    return {one: other for first, second in pairs for one, other in ((first, second), (second, first))}


@cache
def qualities() -> dict[str, str]:
    """What "how tall" asks for: height."""
    return dict(pair.split(":") for pair in word_class("qualities"))


@cache
def costs() -> dict[str, float]:
    return {name: float(cost) for name, cost in read_table("stories/costs.txt", 2)}
