"""What the words of somebody's answer mean, given the problem that it answers."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise

from ...sources.naming.restating import stems_of
from ...text.lexicon import known_senses, senses, word_classes
from ...text.reading import NONE, Reading
from ...text.units import Unit, unit_named
from .expected import Given

_GRAMMAR = frozenset(["DET", "POSS", "PRON", "PREP", "AUX", "CONJ"])
_BOUNDS = {
    ">=": frozenset(["least", "minimum", "fewest", "smallest", "need", "require", "must"]),
    "<=": frozenset(["most", "maximum", "greatest", "largest", "can", "afford"]),
    "": frozenset(["than", "exceed", "<", ">", "<=", ">="]),
}
_HALF_DAYS = {"morning": 0, "afternoon": 12, "evening": 12}
_OF_ONE = frozenset(["one", "1", "unit", "average", "rate", "hourly", "daily"])
_OF_PERCENTS = frozenset(["percent", "percentage", "%", "rate"])
_OF_CHANGE = frozenset(["change", "difference"])
_PARTING = frozenset(["give", "lose", "sell", "consume", "spend"])
_OPPOSITE = {"up": "down", "down": "up"}


def _forms(word: str) -> set[str]:
    return {word, *(sense.lemma for sense in senses(word).values()), *stems_of(word)}


def _kind(word: str) -> str:
    classes = word_classes("answers")
    lemmas = (sense.lemma for sense in known_senses(word).values() if sense.tag != "COMP")
    return next((classes[form] for form in (word, *lemmas) if form in classes), "")


def _kinds(words: Iterable[str]) -> set[str]:
    return {_kind(word) for word in words}


def _is_name(word: str, words: Sequence[str]) -> bool:
    """ "the older one" and "after the discount" name something, and the "up" of "ends up" is no direction."""
    at = words.index(word)
    before, after = words[at - 1] if at else "", "".join(words[at + 1 : at + 2])
    if word == "up":
        return _kind(before or ".") == "idle" and before not in ("go", "goes", "went")
    is_attribute = word.endswith(("er", "ed")) and before in ("the", "") and after not in ("", "by", "to", "than")
    return is_attribute or "after" in words[:at][-2:]


class Vocabulary:
    def __init__(self, reading: Reading, labels: Sequence[str]) -> None:
        self.reading, tokens = reading, reading.tokens
        words = [token.word for token in tokens]
        self.question = [word for asked in reading.questions for word in words[asked.first : asked.stop]] or words
        self.letters = {token.word for token in tokens if token.tag == "LETTER"}
        self.labelled = {stem for label in labels for stem in stems_of(label)}
        self.told = {form for word in words for form in _forms(word)}
        self.asked = {form for word in self.question for form in _forms(word)}
        self.told_kinds, self.asked_kinds = _kinds(words), _kinds(self.question)
        self.bounds = {relation for relation, cues in _BOUNDS.items() if not cues.isdisjoint(self.asked)}
        self.asks_percent = not _OF_PERCENTS.isdisjoint(self.asked)
        self.asks_ratio = "ratio" in self.asked or "odds" in self.asked
        self.asks_change = bool(
            self.asked & _OF_CHANGE or self.question[:1] == ["by"] or self.asked_kinds & _OPPOSITE.keys()
        )
        named = (unit_named(word) for word in words if len(word) > 2)
        self.is_bare = all(token.tag not in ("NOUN", "NAME") or token.kind == "math" for token in tokens)
        self.others = self._told_and_not_asked()
        self.units = {unit for unit in (*(quantity.unit for quantity in reading.quantities), *named) if unit}

    def _told_and_not_asked(self) -> set[str]:
        """The people, qualities and doings of the story that the question is not about."""
        tokens, questions = self.reading.tokens, self.reading.questions
        asking = [token for asked in questions for token in tokens[asked.first : asked.stop]]
        names_somebody = any(token.tag == "NAME" for token in asking)
        return {
            token.lemma
            for token in tokens
            if (token.tag == "NAME" and names_somebody) or (token.tag == "VERB" and token.kind in _PARTING)
            or (token.tag == "ADJ" and any(other.tag == "ADJ" and other.kind != "amount" for other in asking))
        } - self.asked - self.labelled  # fmt: skip

    def is_copied(self, given: Given) -> bool:
        """ "347 + 289" does not answer "What is 347 + 289?", though "12 x 3" shows what 12 pens cost."""
        own = {quantity.value for quantity in self.reading.quantities}
        return self.is_bare and len(given.terms) > 1 and own.issuperset(given.terms)

    def unknown_word(self, words: Sequence[str]) -> str | None:
        """The first that is not understood, or that turns the question round."""
        for at, word in enumerate(words):
            if word in ("than", ":", "to") and self._is_turned(words, at):
                return " ".join(words[at : at + 2])
            if word != ":" and not self._is_understood(word):
                return word
        return None

    def _is_understood(self, word: str) -> bool:
        kind = _kind(word)
        if kind == "negation" or word in ("than", "times"):
            return kind in self.asked_kinds if kind == "negation" else word in self.question
        if kind or len(word) == 1 or word in _HALF_DAYS or not _forms(word).isdisjoint(self.told | self.labelled):
            return True
        return (
            stems_of(word) <= {"larger", "smaller", "first", "second"}
            and bool(stems_of(word))
            or any(sense.tag in _GRAMMAR for sense in known_senses(word).values())
        )

    def _is_turned(self, words: Sequence[str], at: int) -> bool:
        """ "more than Ann" for "more than Tom", or "girls to boys" for "boys to girls"."""
        link = "than" if words[at] == "than" else "to"
        if link not in self.question or (link == "to" and not self.asks_ratio):
            return False
        cut = self.question.index(link)
        theirs = next((stems_of(word) for word in words[at + 1 :] if stems_of(word)), frozenset())
        before, after = (stems_of(" ".join(side)) for side in (self.question[:cut], self.question[cut + 1 :]))
        return bool(theirs & before - after)

    def repeats(self, given: Given) -> bool:
        """Whether it is one of the problem's own numbers, with its unit or its noun: the 12 of "12 pens cost $36"."""
        tokens = self.reading.tokens
        for quantity in self.reading.quantities:
            if quantity.value == given.value and quantity.unit == given.unit and given.relation == "=":
                counted = quantity.noun != NONE and tokens[quantity.noun].lemma in _forms(given.noun or ".")
                if given.unit or counted:
                    return True
        return False

    def suits(self, given: Given, has_unit: bool) -> bool:
        """Whether the value is said of what is asked: not "4 people" for buses, nor "the width" for an area."""
        questions, tokens = self.reading.questions, self.reading.tokens
        if self._is_of_one(given.words) or self._lacks_comparison(given.words):
            return False
        for word in given.words:
            is_wanted = not _forms(word).isdisjoint(self.asked | self.labelled)
            if not is_wanted and (_kind(word) == "measure" or not self.others.isdisjoint(_forms(word))):
                return False
            if word in ("old", "original") and "new" in self.asked and not is_wanted:
                return False
        noun = senses(given.noun or ".").get("NOUN")
        if noun is None or noun.form != "plural" or _kind(given.noun) == "thing":
            return True
        counted = [
            k for asked in questions if asked.kind == "how many" for k in asked.targets if tokens[k].tag == "NOUN"
        ]
        wanted = self.labelled.union(*(_forms(tokens[k].word) for k in counted))
        return not has_unit and (not counted or not wanted.isdisjoint(_forms(given.noun)))

    def _is_of_one(self, words: Sequence[str]) -> bool:
        """ "$36 each" or "a pen costs $36", where the question is about 12 pens or a total."""
        reading = self.reading
        if "each" in self.asked_kinds or not self.asked.isdisjoint(_OF_ONE):
            return False
        asking = [q for q in reading.quantities if any(one.first <= q.token < one.stop for one in reading.questions)]
        counted = {reading.tokens[q.noun].lemma for q in asking if q.noun != NONE and q.value > 1}
        single = any(article in ("a", "an", "one") and noun in counted for article, noun in pairwise(words))
        return single or ("each" in _kinds(words) and (bool(asking) or "total" in self.asked_kinds))

    def _lacks_comparison(self, words: Sequence[str]) -> bool:
        """For "how many more has Tom than Ann?", neither "Tom has 6" nor "Ann has 6 more" will do."""
        if "than" not in self.question or "than" in words or "difference" in words:
            return False
        names = {token.word for token in self.reading.tokens if token.tag == "NAME"}.intersection(words)
        compared = self.question[self.question.index("than") :]
        return bool(names) and (not names.isdisjoint(compared) or _kinds(words).isdisjoint(_OPPOSITE))

    def sign_of(self, words: Sequence[str], ours: Fraction) -> int | None:
        """What the direction in "25% decrease" makes of the value; None if the problem does not show."""
        said = _kinds(word for word in words if not _is_name(word, words)) & _OPPOSITE.keys()
        asked, told = (kinds & _OPPOSITE.keys() for kinds in (self.asked_kinds, self.told_kinds))
        if not said:
            return 1
        if any(_kind(word) in said and after == "to" for word, after in pairwise(words)):  # "it fell to 7" is a level
            return None if self.asks_change else 1
        if len(said) > 1 or not self.asks_change or self._lacks_comparison(words):
            return None
        (way,) = said
        if len(asked) == 1:
            return 1 if way in asked else -1
        if ours < 0:
            return -1 if way == "down" else 1
        if told == {way} or (way == "up" and not told):
            return 1
        return -1 if told == {"up"} else None

    def half_of_day(self, words: Sequence[str]) -> int | None:
        return next((_HALF_DAYS[word] for word in words if word in _HALF_DAYS), None)

    def is_only_unit(self, unit: Unit) -> bool:
        """Whether an answer of ours with no unit can be taken to be in this one."""
        if asked := {question.unit for question in self.reading.questions if question.unit}:
            return unit in asked
        if any(question.kind == "how many" for question in self.reading.questions):
            return False
        alike = {other for other in self.units if other.dimension == unit.dimension}
        return alike == {unit} or (not alike and unit.name == "year" and not self.told.isdisjoint(("age", "old")))

    def is_asked_per(self, unit: str) -> bool:
        return not self.asked.isdisjoint((unit, f"{unit.replace('day', 'dai')}ly"))
