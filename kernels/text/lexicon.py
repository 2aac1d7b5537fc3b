"""What a word may be out of context: its tags, each with a lemma, a class of meaning and an inflection."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from sys import intern
from typing import NamedTuple

from ..tables import read_table


class Sense(NamedTuple):
    tag: str
    lemma: str
    kind: str
    form: str


Senses = dict[str, Sense]
"""By tag, the likeliest first. The dictionaries are cached and shared, so they are never changed."""

_DEGREES = {("high", "er"): "more", ("low", "er"): "less", ("high", "est"): "most", ("low", "est"): "least"}
_IRREGULAR_FORMS = {"VERB": ("past", "participle", "present"), "NOUN": ("plural",), "ADJ": ("er", "est")}
_ENDINGS = {
    "NOUN": (("s", "plural"),),
    "VERB": (("s", "present"), ("ed", "past"), ("ing", "ing")),
    "ADJ": (("er", "er"), ("est", "est")),
}
_ADJECTIVE_ENDINGS = ("ous", "ful", "ive", "able", "ible", "ical", "less", "ular", "ional", "sized", "shaped")


@cache
def word_classes(name: str) -> dict[str, str]:
    """Each word of data/text/<name>.txt with the kind of the first row that has it."""
    rows = read_table(f"text/{name}.txt", 2)
    classes: dict[str, str] = {}
    for kind, words in reversed(rows):
        classes |= dict.fromkeys(words.split(), intern(kind.strip("-")))
    return classes


@cache
def _closed_classes() -> dict[str, Senses]:
    table: dict[str, Senses] = {}
    for tag, kind, words in read_table("text/grammar.txt", 3):
        tag, kind = intern(tag), intern(kind)  # so that comparing them with the code's own is quick
        for word in words.split():
            table.setdefault(word, {})[tag] = Sense(tag, word, kind, "base" if tag == "AUX" else "")
    return table


@cache
def _irregular() -> dict[tuple[str, str], tuple[str, str]]:
    table: dict[tuple[str, str], tuple[str, str]] = {}
    for tag, lemma, forms in read_table("text/irregular.txt", 3):
        for form, spellings in zip(_IRREGULAR_FORMS[tag], forms.split(), strict=False):
            for word in spellings.split("/"):
                if word != lemma:
                    table.setdefault((tag, word), (lemma, form))
    return table


def inflected(verb: str, form: str) -> str:
    """A verb in its "base" form, its "past", or its "present" after he or she."""
    irregular = (word for (tag, word), own in _irregular().items() if tag == "VERB" and own == (verb, form))
    if form == "base" or (word := next(irregular, None)):
        return verb if form == "base" else str(word)
    if form == "past" and verb in _unchanged_in_the_past():
        return verb
    stem = verb[:-1] + "ie" if re.search("[^aeiou]y$", verb) else verb
    if form == "present":
        return stem + ("es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s")
    is_short = re.fullmatch("[^aeiou]*[aeiou][^aeiouwxy]", verb)
    return stem + ("d" if stem.endswith("e") else f"{verb[-1]}ed" if is_short else "ed")


@cache
def _unchanged_in_the_past() -> frozenset[str]:
    return frozenset(lemma for _, lemma, forms in read_table("text/irregular.txt", 3) if forms.split()[0] == lemma)


def _stems(word: str, ending: str) -> Iterator[str]:
    """What the word may have been before it took the ending: bak(e)d, stop(p)ed, carr(y)ied, box(e)s."""
    stem = word[: -len(ending)]
    if ending == "s":
        if not stem.endswith("s"):
            yield stem
        if stem.endswith("ie"):
            yield stem[:-2] + "y"
        if stem.endswith(("se", "xe", "ze", "che", "she", "oe")):
            yield stem[:-1]
        return
    yield stem + "e"
    yield stem
    if len(stem) > 2 and stem[-1] == stem[-2]:
        yield stem[:-1]
    if stem.endswith("i"):
        yield stem[:-1] + "y"
    if stem.endswith("y"):
        yield stem[:-1] + "ie"


def _inflected(word: str, tag: str, known: dict[str, str]) -> Sense | None:
    if irregular := _irregular().get((tag, word)):
        return Sense(tag, irregular[0], known.get(irregular[0], ""), irregular[1])
    if word in known:
        return Sense(tag, word, known[word], "base" if tag == "VERB" else "")
    for ending, form in _ENDINGS[tag]:
        if word.endswith(ending) and len(word) > len(ending) + 1:
            for stem in _stems(word, ending):
                if stem in known:
                    return Sense(tag, stem, known[stem], form)
    return None


@lru_cache(maxsize=20_000)
def known_senses(word: str) -> Senses:
    """Empty for a word that the lexicon lacks."""
    closed = _closed_classes()
    verb = _inflected(word, "VERB", word_classes("verbs"))
    if verb and verb.lemma in ("be", "have", "do"):
        return {"AUX": verb._replace(tag="AUX", kind=verb.lemma), "VERB": verb}
    found = dict(closed.get(word, {}))
    adjective = _inflected(word, "ADJ", word_classes("adjectives"))
    if adjective and adjective.form:
        adjective = Sense("COMP", word, _DEGREES.get((adjective.kind, adjective.form), ""), "")
    for sense in (adjective, _inflected(word, "NOUN", word_classes("nouns")), verb):
        if sense:
            found.setdefault(sense.tag, sense)
    if word in word_classes("names"):
        found["NAME"] = Sense("NAME", word, word_classes("names")[word], "")
    return found


def _singular(word: str) -> str:
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "oes")) else word[:-1]


def _guessed_verb(word: str, ending: str, form: str) -> Sense:
    stem = word[: -len(ending)]
    if stem[-1] == stem[-2] and stem[-1] not in "lsfz":
        stem = stem[:-1]
    elif stem.endswith("i"):
        stem = stem[:-1] + "y"
    elif stem.endswith(("at", "iz", "is", "v", "c", "ur", "bl", "pl", "dl", "g")) and not stem.endswith("ng"):
        stem += "e"
    return Sense("VERB", stem, "", form)


def _guess(word: str) -> Senses:
    """An unknown word is judged by its ending, and a hyphened one by its last part."""
    singular = _singular(word)
    noun = Sense("NOUN", singular, "", "plural" if singular != word else "")
    if "-" in word:
        front, _, last = word.rpartition("-")
        if sense := known_senses(last).get("NOUN"):
            noun = sense._replace(lemma=f"{front}-{sense.lemma}")
        return {"ADJ": Sense("ADJ", word, "", "")} if last.endswith("ed") else {"NOUN": noun}
    if len(word) > 4:
        if word.endswith("ly"):
            return {"ADV": Sense("ADV", word, "", "")}
        if word.endswith(_ADJECTIVE_ENDINGS):
            return {"ADJ": Sense("ADJ", word, "", ""), "NOUN": noun}
        if word.endswith("ed") and not word.endswith("eed"):
            return {"VERB": _guessed_verb(word, "ed", "past")}
        if word.endswith("ing") and len(word) > 5:
            return {"NOUN": noun, "VERB": _guessed_verb(word, "ing", "ing")}
    if noun.form == "plural":
        return {"NOUN": noun, "VERB": Sense("VERB", singular, "", "present")}
    return {"NOUN": noun}


@lru_cache(maxsize=20_000)
def senses(word: str) -> Senses:
    """Never empty."""
    return known_senses(word) or _guess(word)


@lru_cache(maxsize=20_000)
def settled_sense(word: str) -> tuple[str, ...] | None:
    """The sense of a word that has the same one in every context. A plain tuple unpacks faster than a Sense."""
    options = known_senses(word)
    if len(options) != 1 or len(word) == 1 or "VERB" in options:
        return None
    return tuple(*options.values())


def as_modifier(word: str, verb: Sense) -> Sense:
    """A verb that stands inside a noun phrase: "the desired alloy", "a long wait"."""
    if verb.form in ("base", "present"):
        return Sense("NOUN", verb.lemma, "", "plural" if verb.form == "present" else "")
    return Sense("NOUN" if verb.form == "ing" else "ADJ", word, "rest" if verb.lemma == "remain" else "", "")


@lru_cache(maxsize=20_000)
def likely_tag(word: str) -> str:
    return next(iter(senses(word)))
