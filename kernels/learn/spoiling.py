"""Unanswerable problems made from answerable ones, to teach and to test the chance that no candidate is right."""

from collections import deque
from collections.abc import Sequence, Set
from functools import cache
from typing import TypeVar

import numpy as np

from ..tables import read_table
from ..text.reading import NONE, Quantity, Reading
from ..text.units import currency

T = TypeVar("T")

_VAGUE = ("some", "several", "a few", "many", "a number of", "some")


@cache
def _spoilers() -> dict[str, list[str]]:
    return {kind: choices.split(", ") for kind, choices in read_table("generate/spoilers.txt", 2)}


class Spoiler:
    """Spoils each text in a way drawn at random, with words and questions from the texts before it."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.rng, self.earlier = rng, deque[Reading](maxlen=200)

    def _one_of(self, options: Sequence[T]) -> T:
        return options[int(self.rng.integers(len(options)))]

    def spoiled(self, reading: Reading, needed: Set[int]) -> str | None:
        """`needed` are the quantities that its answer rests on. None where no way that was tried suits it."""
        stated = [one for k, one in enumerate(reading.quantities) if k in needed and one.form != "clock"]
        self.earlier.append(reading)
        for way in self.rng.choice(8, 3 * bool(stated), p=(0.24, 0.12, 0.06, 0.1, 0.2, 0.12, 0.12, 0.04)).tolist():
            if way < 4:
                text = self._with_number(reading, self._one_of(stated), way)
            elif way == 4:  # without a later sentence, what is left is often a whole problem
                is_any = len(stated) == 2 or self.rng.random() < 0.25
                chosen = {reading.tokens[one.token].quantity for one in stated[: None if is_any else 1]}
                text = without_a_sentence(reading, chosen, int(self.rng.integers(64)))
            elif way == 5:
                text = _without_a_clause(reading, self._one_of(stated[:2]))
            else:
                text = (
                    self._with_a_stranger(reading)
                    if way == 6
                    else with_question_of(reading, self._one_of(self.earlier))
                )
            if text:
                return text
        return None

    def disguised(self, reading: Reading, needed: Set[int]) -> str | None:
        """With the look of a spoiled text but the same answer, so that the look alone teaches nothing."""
        way, tokens = int(self.rng.integers(5)), reading.tokens
        spare = [one for k, one in enumerate(reading.quantities) if k not in needed and one.form == "digits"]
        if way == 0 and spare:
            return self._with_number(reading, self._one_of(spare), int(self.rng.integers(2)))
        if way == 1 and reading.questions and len(reading.questions[-1].targets) == 1:
            target = tokens[reading.questions[-1].targets[0]]
            word = self._one_of(_spoilers()["person" if target.kind in ("person", "male", "female") else "thing"])
            is_thing = target.form == "plural" and target.kind not in ("math", "measure", "money", "time")
            return reading.text[: target.start] + word + reading.text[target.end :] if is_thing else None
        return self._as_an_excerpt(reading) if way == 2 else self._with_an_aside(reading)

    def _as_an_excerpt(self, reading: Reading) -> str | None:
        """As if from the middle of a longer story, whose one person has been named before."""
        names = [token for token in reading.tokens if token.tag == "NAME"]
        if len({token.word for token in names}) > 1 or not reading.questions:
            return None
        text, pronoun = reading.text, "she" if names and names[0].kind == "female" else "he"
        end = reading.tokens[reading.questions[0].first].start if self.rng.random() < 0.5 else len(text)
        for token in (token for token in reversed(names) if token.start < end):
            text = text[: token.start] + pronoun + text[token.end :]
        return f"{self._one_of(_spoilers()['opener'])}, {text[0].lower()}{text[1:]}"

    def _with_an_aside(self, reading: Reading) -> str | None:
        """A statement from another problem, with its number made vague."""
        other = self._one_of(self.earlier) if self.earlier else reading
        first, stop = other.sentences[0]
        own = [one for one in other.quantities if one.token < stop]
        if other is reading or len(other.sentences) < 2 or len(own) > 1 or len(reading.sentences) < 2:
            return None
        whole = self._with_number(other, own[0], 0) if own else other.text
        aside = (whole or "")[: other.span(first, stop)[1] - len(other.text)].rstrip(" .")
        place = reading.tokens[self._one_of(reading.sentences[:-1])[0]].start
        return f"{reading.text[:place]}{aside}. {reading.text[place:]}" if aside else None

    def _with_number(self, reading: Reading, quantity: Quantity, way: int) -> str | None:
        """Vague, only bounded, negative, or left out."""
        (start, end), unit = quantity.span, quantity.unit
        is_share = quantity.form == "fraction" and quantity.value < 1 or bool(unit and unit.name == "%")
        is_money = currency(unit) is not None and not reading.text[start].isalnum()
        kind = (
            "multiplier" if quantity.form == "multiplier" else "share" if is_share else "money" if is_money else "count"
        )
        is_thing = quantity.noun != NONE and reading.tokens[quantity.noun].kind != "math"
        if way == 0:
            end = reading.tokens[quantity.token].end if kind == "count" else end
            return f"{reading.text[:start]}{self._one_of(_spoilers()[kind])}{reading.text[end:]}"
        if way == 1:
            return f"{reading.text[:start]}{self._one_of(_spoilers()['bound'])} {reading.text[start:]}"
        if way == 2:
            is_size = (is_thing and not unit) or bool(unit and any(unit.dimension[:4]))
            return f"{reading.text[:start]}-{reading.text[start:]}" if is_size and quantity.form == "digits" else None
        is_plain = kind == "count" and is_thing and not unit
        return reading.text[:start] + reading.text[reading.tokens[quantity.token].end :].lstrip() if is_plain else None

    def _with_a_stranger(self, reading: Reading) -> str | None:
        """The question names another person, thing or sort than the story does."""
        tokens = reading.tokens
        asking = [at for question in reading.questions for at in range(question.first, question.stop)]
        told = {token.lemma for at, token in enumerate(tokens) if at not in asking}
        own = [at for at in asking if tokens[at].tag in ("NOUN", "NAME", "ADJ") and tokens[at].lemma in told]
        own = [at for at in own if tokens[at].kind not in ("math", "measure", "money", "attribute", "time")]
        if not own:
            return None
        token, lemmas = tokens[self._one_of(own)], {token.lemma for token in tokens}
        others = [
            other.words(at, at + 1)
            for other in (self._one_of(self.earlier) for _ in range(12))
            for at, one in enumerate(other.tokens)
            if (one.tag, one.kind, one.form) == (token.tag, token.kind, token.form) and one.lemma not in lemmas
        ]
        return f"{reading.text[: token.start]}{self._one_of(others)}{reading.text[token.end :]}" if others else None


def _without_a_clause(reading: Reading, quantity: Quantity) -> str | None:
    """Such as "if each box holds 6", where its sentence has others."""
    clause = reading.clauses[reading.tokens[quantity.token].clause]
    if clause.asks or reading.sentences[clause.sentence] == (clause.first, clause.stop):
        return None
    start, end = reading.span(clause.first, clause.stop)
    ending = reading.text[end - 1] * (reading.text[end - 1] in ".?")
    return f"{reading.text[:start].rstrip(' ,')}{ending} {reading.text[end:].lstrip(' ,')}"


def without_a_sentence(reading: Reading, needed: Set[int], choice: int) -> str | None:
    """The text less one statement that holds one of the `needed` quantities."""
    asking = {reading.tokens[question.first].sentence for question in reading.questions}
    sentences = sorted({reading.tokens[reading.quantities[index].token].sentence for index in needed} - asking)
    if not sentences or not asking:
        return None
    start, end = reading.span(*reading.sentences[sentences[choice % len(sentences)]])
    return reading.text[:start] + reading.text[end:].lstrip(" .")


def with_a_vague_number(reading: Reading, needed: Set[int], choice: int) -> str | None:
    """The text with a word such as "some" for one of the `needed` quantities."""
    quantities = [reading.quantities[index] for index in sorted(needed)]
    plain = [one for one in quantities if one.form == "digits" and reading.text[slice(*one.span)].isdigit()]
    if not plain:
        return None
    start, end = plain[choice % len(plain)].span
    return f"{reading.text[:start]}{_VAGUE[choice // len(plain) % len(_VAGUE)]}{reading.text[end:]}"


def with_question_of(reading: Reading, other: Reading) -> str | None:
    """The statements of one problem and the question of another, unless the question could belong to both."""
    ours, theirs = _split(reading), _split(other)
    if not ours or not theirs:
        return None
    asked = {token.lemma for token in other.tokens[other.sentences[-1][0] :] if token.tag in ("NOUN", "NAME")}
    return f"{ours[0]} {theirs[1]}" if asked and asked.isdisjoint(token.lemma for token in reading.tokens) else None


def _split(reading: Reading) -> tuple[str, str] | None:
    first = reading.sentences[-1][0]
    if not first or not reading.questions or reading.questions[0].first < first:
        return None
    if any(quantity.token >= first for quantity in reading.quantities):
        return None
    start = reading.tokens[first].start
    return reading.text[:start].rstrip(), reading.text[start:]
