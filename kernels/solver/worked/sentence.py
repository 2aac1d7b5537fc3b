"""The last line: the question, turned into a statement of its answer."""

import re
from collections.abc import Sequence

from ...text.lexicon import inflected, senses
from ...text.reading import NONE, Reading
from ...text.units import unit_named
from ..bounds import relation_of
from ..explain import listed
from ..result import Answer
from .figures import grouped

_OPENS_A_SUBJECT = ("PRON", "NAME", "DET", "NOUN", "POSS", "ADJ", "NUM", "ORD", "COMP")
_FORM_AFTER = {"do": "base", "does": "present", "did": "past"}
_MEASURING = ("old", "long", "wide", "tall", "high", "deep", "thick")
_ORDERS = ("find", "calculate", "determine", "compute", "evaluate")
_PARTICLES = ("up", "out", "away", "off", "back")
_VAGUE = ("money", "time", "total", "distance")
_NUMBER = re.compile(r"(?:[a-z]+ ){0,2}-?[\d.,]+(?: ?\d*/\d+)?")


def final_sentence(reading: Reading, answers: Sequence[Answer], others: Sequence[Sequence[Answer]]) -> str:
    """Where the question's form is not a plain one, it is "Answer: ..."."""
    if others:
        return _as_sentence(f"Answer: {', or '.join(listed([*map(_stated, one)]) for one in (answers, *others))}")
    if len(answers) == len(reading.questions) == 1 and answers[0].value is not None:
        question = reading.questions[0]
        stop = question.stop - (reading.tokens[question.stop - 1].tag == "PUNCT")
        if stop - question.first > 1 and (said := _Question(reading, question.first, stop, answers[0]).statement()):
            return _as_sentence(said)
    is_counted = all(answer.label and answer.display.endswith(answer.label) for answer in answers)
    if len(answers) == 1 or is_counted or any(answer.part or len(answer.label) < 2 for answer in answers):
        return _as_sentence(f"Answer: {listed([_stated(answer) for answer in answers])}")
    return _as_sentence(listed([_named(answer) for answer in answers]))


def _as_sentence(words: str) -> str:
    said = grouped(" ".join(words.split()))
    return f"{said[0].upper()}{said[1:]}{'.' * (said[-1] != '.')}"


def _stated(answer: Answer) -> str:
    part = f"({answer.part}) " * bool(answer.part)
    return (
        "{}{} {} {}".format(part, answer.label, *relation_of(answer.display))
        if len(answer.label) == 1
        else part + answer.display
    )


def _named(answer: Answer) -> str:
    label, noun = answer.label, senses(answer.label.split()[-1].lower()).get("NOUN")
    if answer.display.endswith(label):
        return f"there are {answer.display}"
    is_count = noun and noun.form == "plural" and not answer.unit and " of " not in label
    opening = (
        ""
        if label[0].isupper() or label.startswith(("the ", "his ", "her "))
        else "the " + "number of " * bool(is_count)
    )
    return f"{opening}{label} is {answer.display}"


class _Question:
    def __init__(self, reading: Reading, first: int, stop: int, answer: Answer) -> None:
        self.reading, self.tokens, self.first, self.stop, self.answer = reading, reading.tokens, first, stop, answer

    def words(self, first: int, stop: int) -> str:
        return self.reading.words(first, stop) if first < stop else ""

    def _verb_from(self, first: int) -> int:
        return next((at for at in range(first, self.stop) if self.tokens[at].tag in ("AUX", "VERB")), self.stop)

    def statement(self) -> str:
        tokens, first, stop, display = self.tokens, self.first, self.stop, self.answer.display
        opening, second, verb = tokens[first].word, tokens[first + 1].word, self._verb_from(first + 1)
        if any(token.tag == "WH" or token.word in ("and", "?", ".", "=") for token in tokens[first + 1 : verb]):
            return ""
        is_phrase = not any(token.tag in ("AUX", "WH", "SUB", "PUNCT") for token in tokens[verb + 1 : stop])
        if opening in _ORDERS and verb == stop and tokens[first + 1].tag in ("DET", "POSS", "NAME"):
            return f"{self.words(first + 1, stop)} is {self._bare()}"
        if verb == stop:
            return ""
        if opening == "what" and verb == first + 1 and tokens[verb].lemma == "be" and is_phrase and verb + 1 < stop:
            return f"{self.words(verb + 1, stop)} {tokens[verb].word} {self._bare()}"
        if opening == "what" and second in ("percent", "percentage", "fraction") and tokens[first + 2].word == "of":
            return self._around(f"{self._bare()} {self.words(first + 2, verb)}", verb, True)
        if opening == "how" and second in ("many", "much") and tokens[first + 2].tag != "NUM":
            return self._around(self._amount(first + 2, verb), verb, False)
        if opening == "how" and verb == first + 2 and self.answer.unit:
            is_size = second in _MEASURING and tokens[self.reading.questions[0].verb].lemma == "be"
            return self._around(f"{display} {second * is_size}", verb, False)
        return ""

    def _bare(self) -> str:
        """Without the thing counted, which the sentence has said."""
        number = _NUMBER.match(self.answer.display)
        is_count = number and not self.answer.unit and self.answer.display[number.end() :][:2].strip().isalpha()
        return number[0] if number and is_count and not self.answer.display.endswith(".m.") else self.answer.display

    def _amount(self, first: int, stop: int) -> str:
        """With the words between "how many" and the verb: "5 more marbles", "3 cups of flour"."""
        tokens = self.tokens
        if first == stop or tokens[first].word == "money":
            return self.answer.display
        if not self.answer.unit:
            is_one = self.answer.value == 1
            nouns = (token.lemma if is_one and token.form == "plural" else "" for token in tokens[first:stop])
            said = [noun or self.words(at, at + 1) for at, noun in enumerate(nouns, first)]
            return f"{self._bare()} {' '.join(said) if is_one else self.words(first, stop)}"
        more = [token.word for token in tokens[first:stop] if token.tag == "COMP"]
        units = [at for at in range(first, stop) if unit_named(tokens[at].word) or tokens[at].word in _VAGUE]
        rest = max(
            [first, *(at + 1 for at in units), *(at + 1 for at in range(first, stop) if tokens[at].tag == "COMP")]
        )
        of = "of" * (
            rest < stop and tokens[rest].tag in ("NOUN", "ADJ") and not more and "$" not in self.answer.display
        )
        return f"{self.answer.display} {' '.join(more)} {of} {self.words(rest, stop)}"

    def _around(self, amount: str, verb: int, is_subject: bool) -> str:
        tokens, stop = self.tokens, self.stop
        own, after = tokens[verb], tokens[verb + 1] if verb + 1 < stop else None
        there = next((at for at in range(verb + 1, min(verb + 2, stop)) if tokens[at].word == "there"), None)
        main = self._verb_from(verb + 2)
        has_subject = after and (after.tag in _OPENS_A_SUBJECT or after.word == "that" or there)
        if own.lemma == "be" and main == stop:  # "how old is Ann", but "how many are girls"
            is_inverted = has_subject and after and (self.answer.unit or there or after.word in ("that", "this", "it"))
        else:
            is_inverted = (
                has_subject and (own.tag == "AUX" or own.lemma in ("be", "have", "do")) and (main < stop or there)
            )
        if self.answer.value == 1 and (there or not is_inverted):
            return ""  # the verb would have to change
        if not is_inverted or (is_subject and main == stop):
            return f"{amount} {self.words(verb, stop)}"
        if own.lemma == "be" and (there or main == stop):
            if there:
                return f"there {own.word} {amount} {self.words(there + 1, stop)}"
            end = self.reading.chunks[after.chunk].stop if after and after.chunk != NONE else verb + 2
            end = stop if end < stop and tokens[end].word in ("of", "'s", "from") else min(end, stop)
            return f"{self._subject(verb + 1, end)} {own.word} {amount} {self.words(end, stop)}"
        if main == stop or any(token.tag in ("WH", "SUB") for token in tokens[verb + 1 : main]):
            return ""
        if own.word in _FORM_AFTER and tokens[main].word != tokens[main].lemma:
            return ""
        form = _FORM_AFTER.get(own.word)
        group = inflected(tokens[main].lemma, form) if form else f"{own.word} {tokens[main].word}"
        place = self._place(main + 1)
        return (
            f"{self._subject(verb + 1, main)} {group} {self.words(main + 1, place)} {amount} {self.words(place, stop)}"
        )

    def _subject(self, first: int, stop: int) -> str:
        token = self.tokens[first]
        if stop == first + 1 and token.word in ("he", "she") and token.referent != NONE:
            names = {one.word for one in self.tokens if one.tag == "NAME"}
            if names == {self.tokens[token.referent].word}:
                return self.words(token.referent, token.referent + 1)
        return self.words(first, stop)

    def _place(self, at: int) -> int:
        """Where the amount goes: after "to buy", "him" or a preposition that lacks its object."""
        tokens, stop, main = self.tokens, self.stop, self.tokens[at - 1]
        if main.lemma in ("have", "be") and at < stop and tokens[at].tag == "VERB" and tokens[at].word != "left":
            main, at = tokens[at], at + 1
        at += at < stop and tokens[at].word in _PARTICLES and (at + 1 == stop or tokens[at + 1].word != "of")
        if main.lemma in ("have", "need", "want", "plan", "go") and at + 1 < stop and tokens[at].word == "to":
            is_purpose = at + 2 < stop and tokens[at + 2].tag in _OPENS_A_SUBJECT
            at += 2 * (tokens[at + 1].tag in ("VERB", "AUX") and not is_purpose)
        if at < stop and tokens[at].tag in ("PRON", "NAME", "DET", "POSS") and tokens[at].word not in ("each", "every"):
            is_time = any(token.kind == "time" for token in tokens[at : at + 3])
            if not is_time:
                at = min(self.reading.chunks[tokens[at].chunk].stop if tokens[at].chunk != NONE else at + 1, stop)
        dangles = at < stop and tokens[at].word in ("with", "for", "at", "to")
        return at + (dangles and (at + 1 == stop or tokens[at + 1].tag == "PREP"))
