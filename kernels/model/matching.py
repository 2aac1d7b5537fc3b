"""How the words round a number match the question. This, more than any one word, says which numbers matter."""

from collections import Counter

from ..text.reading import Question, Reading, Token
from ..text.units import Unit

QUESTION_COLUMNS = ("q_kind", "q_comparison", "q_cue", "q_verb", "q_verb_class", "q_tense", "q_target", "q_per")
_CONTENT = frozenset({"NOUN", "NAME", "VERB", "ADJ", "ORD", "ADV", "PRON"})
_EMPTY = frozenset({"be", "have", "do", "many", "much", "there"})
_CUES = frozenset({"each", "total", "start", "now", "rest", "remain", "need", "all", "other"})


def lemma_at(reading: Reading, index: int) -> str:
    """With a pronoun followed to what it stands for."""
    if index < 0:
        return ""
    token = reading.tokens[index]
    return reading.tokens[token.referent].lemma if token.referent >= 0 else token.lemma


def content_words(reading: Reading, first: int, stop: int) -> set[str]:
    return {lemma_at(reading, i) for i in range(first, stop) if reading.tokens[i].tag in _CONTENT} - _EMPTY


class Request:
    """The last question; or the last clause, where the text asks nothing."""

    def __init__(self, reading: Reading) -> None:
        tokens, last = reading.tokens, reading.clauses[-1]
        question = reading.questions[-1] if reading.questions else Question(last.first, last.stop, (0, 0), "none")
        self.first, self.stop, self.unit = question.first, question.stop, question.unit
        self.sentence = tokens[self.first].sentence
        self.verb = tokens[question.verb] if question.verb >= 0 else None
        own = tokens[self.first : self.stop]
        than = next((i for i in range(self.first, self.stop) if tokens[i].word == "than"), self.stop)
        self.before, self.after = content_words(reading, self.first, than), content_words(reading, than, self.stop)
        clause = reading.clauses[tokens[question.verb if self.verb else self.first].clause]
        self.target = lemma_at(reading, question.targets[0]) if question.targets else ""
        self.where = dict.fromkeys(self.before, "mentioned")
        self.where[lemma_at(reading, clause.subject)] = "subject"
        self.where[lemma_at(reading, question.of)] = "of"
        self.where[lemma_at(reading, question.per)] = "per"
        self.where.update((lemma_at(reading, target), "target") for target in question.targets)
        self.where.update((word, "both" if word in self.before else "than") for word in self.after)
        self.where[""] = "none"
        comparison = next((token.kind for token in own if token.tag == "COMP"), "none")
        self.columns = (
            (question.kind, min(len(reading.questions), 3)),
            (comparison, than < self.stop),
            " ".join(sorted({token.kind for token in own} & _CUES)) or "none",
            self.verb.lemma if self.verb else "none",
            (self.verb.kind or "other") if self.verb else "none",
            clause.tense,
            (tokens[question.targets[0]].kind or "thing") if question.targets else "none",
            question.per >= 0,
        )

    def role_of(self, lemma: str) -> str:
        return self.where.get(lemma, "absent")

    def verb_match(self, verb: Token | None) -> str:
        if verb is None or self.verb is None:
            return "none"
        if verb.lemma in self.after:
            return "than"
        return "same" if verb.lemma == self.verb.lemma else "alike" if verb.kind == self.verb.kind != "" else "other"

    def unit_match(self, unit: Unit | None) -> object:
        if unit is None or self.unit is None:
            return ("no unit", unit is None, self.unit is None)
        return "same" if unit == self.unit else "alike" if unit.dimension == self.unit.dimension else "other"

    def echoes(self, segments: list[set[str]]) -> list[tuple[object, object, object]]:
        """For each quantity's words: whether those that set it apart are in the question, on which side of "than";
        whether it shares more with the question than the others do; and what the question names in its place.
        """
        counts = Counter(word for segment in segments for word in segment)
        asked = self.before | self.after
        overlaps = [len(segment & asked) for segment in segments]
        most, least = max(overlaps, default=0), min(overlaps, default=0)
        telling = {word for word in asked if 0 < counts[word] < len(segments)}
        found: list[tuple[object, object, object]] = []
        for segment, overlap in zip(segments, overlaps, strict=True):
            own = {word for word in segment & telling if counts[word] == 1}
            echo = (bool(own & self.before), bool(own & self.after), bool(segment & telling & self.after))
            rank = "level" if most == least else (min(most - overlap, 2), overlaps.count(most) > 1)
            found.append((echo, rank, (min(len(segment & telling), 2), min(len(telling - segment), 2))))
        return found
