"""The text as a short stream of words and slots. A slot is a number, a period ("monthly") or a question."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

from ....tables import read_table
from ....text.reading import NONE, Question, Reading
from ....text.units import Unit, unit_at, unit_named

MARKS = {"amount": "$", "count": "$", "percent": "%", "time": "T", "period": "P", "date": "D", "multiple": "X"}
"""How a cue refers to a slot other than its own, by the slot's sort."""

_SIGNS = {"?": ".", "!": ".", ";": ".", ",": "comma", "%": "percent"}
_SHARES = ("multiplier", "fraction")
_TIME, _MONEY = 2, 3  # places in Unit.dimension
_HEAD_WORDS = 7  # how far into a question its sort is looked for


@dataclass(slots=True)
class Slot:
    sort: str  # a key of MARKS
    at: int  # in the stream
    value: Fraction = Fraction(0)  # for a period, how many make a year
    quantity: int = NONE
    unit: Unit | None = None
    question: Question | None = None
    votes: dict[str, float] = field(default_factory=dict)
    open: bool = False  # a question that may yet want a percent or a time: "what is the markup?"
    again: bool = False  # an earlier slot has the same number and unit
    echo: bool = False  # and no word such as "another" makes it a second one
    more: "Slot | None" = None  # the 6 months of "1 year and 6 months"
    setting: bool = False  # a time that says when: "in 5 years", "2 years ago"

    def fits(self, sorts: frozenset[str]) -> bool:
        return self.sort in sorts or (self.open and ("percent" in sorts or "time" in sorts))


@dataclass(slots=True)
class Stream:
    """Parallel lists. A slot's word and lemma are its mark, or "?" for a question. A short period's lemma is S."""

    words: list[str] = field(default_factory=list)
    lemmas: list[str] = field(default_factory=list)
    tokens: list[int] = field(default_factory=list)
    slots: dict[int, Slot] = field(default_factory=dict)
    accounted: set[int] = field(default_factory=set)

    def add(self, word: str, lemma: str, token: int) -> None:
        self.words.append(word)
        self.lemmas.append(lemma)
        self.tokens.append(token)

    def add_slot(self, slot: Slot, token: int) -> None:
        if slot.quantity != NONE and slot.unit:
            slot.again = any(other.unit == slot.unit and other.value == slot.value for other in self.slots.values())
            slot.echo = slot.again and word_class("further").isdisjoint(self.words)
        self.slots[slot.at] = slot
        mark = "?" if slot.question else MARKS[slot.sort]
        self.add(mark, "S" if slot.sort == "period" and slot.value > 1 else mark, token)


@cache
def word_class(name: str) -> frozenset[str]:
    return frozenset(word for row in word_rows() if row[0] == name for word in row[1].split())


@cache
def word_rows() -> list[list[str]]:
    return read_table("formulas/money/words.txt", 2)


@cache
def _fixed_phrases() -> dict[str, list[tuple[list[str], str, Fraction]]]:
    """By first word: the words, sort and value of "twice a year" and "doubles", the longest first."""
    found: dict[str, list[tuple[list[str], str, Fraction]]] = {}
    for sort, value, phrases in read_table("formulas/money/periods.txt", 3):
        for words in map(str.split, phrases.split(",")):
            found.setdefault(words[0], []).append((words, sort, Fraction(value)))
    return {first: sorted(rows, key=lambda row: -len(row[0])) for first, rows in found.items()}


def per_year(unit: Unit) -> Fraction:
    """How many of a unit of time make a year, as a bank counts them."""
    year = unit_named("year")
    return Fraction(52) if unit.name == "week" or year is None else year.factor / unit.factor


def is_time(unit: Unit | None) -> bool:
    return unit is not None and unit.dimension[_TIME] == 1 and sum(map(abs, unit.dimension)) == 1


def is_money(unit: Unit | None) -> bool:
    return unit is not None and unit.dimension[_MONEY] == 1


def stream_of(reading: Reading) -> Stream:
    stream, tokens = Stream(), reading.tokens
    words = ["half" if token.word == "a half" else token.word for token in tokens]
    questions = _requests(reading)
    silent, phrases = word_class("silent"), _fixed_phrases()
    i = 0
    while i < len(tokens):
        token, at = tokens[i], len(stream.words)
        if i in questions:
            stream.add_slot(_question_slot(reading, questions[i], i, at), i)
            at += 1
        fixed = next((p for p in phrases.get(words[i], ()) if words[i : i + len(p[0])] == p[0]), None)
        if fixed and token.word == "a" and token.quantity != NONE and reading.quantities[token.quantity].value != 1:
            fixed = None  # "a year and a half"
        if fixed:
            length, sort = len(fixed[0]), fixed[1]
            stream.accounted.update(t.quantity for t in tokens[i : i + length] if t.quantity != NONE)
            if sort == "word":
                joined = "".join(filter(str.isalnum, fixed[0]))
                stream.add(joined, joined, i)
            else:
                if token.word in ("a", "an") and words[i - 1] in word_class("lasting"):  # "for a year"
                    sort = "time"
                value, unit = (Fraction(1), unit_named(words[i + 1])) if sort == "time" else (fixed[2], None)
                if sort == "time" and unit is None:
                    value, unit = 1 / fixed[2], unit_named("year")
                stream.add_slot(Slot(sort, at, value, unit=unit), i)
            i += length
        elif token.quantity != NONE and not (i and _is_mass_number(reading, i)):
            i = _add_number(stream, reading, words, i)
        elif token.quantity != NONE:
            stream.accounted.add(token.quantity)
            i += 1
        else:
            if token.word not in silent and token.tag != "POSS":
                word = _SIGNS.get(token.word, token.word)
                *parts, last = word.split("-")
                for part in parts:
                    stream.add(part, part, i)
                stream.add(last, token.lemma.rpartition("-")[2] if word == token.word else word, i)
            i += 1
    return stream


def _is_year(reading: Reading, index: int) -> bool:
    quantity = reading.quantities[index]
    written = reading.text[slice(*quantity.span)]
    before = {token.word for token in reading.tokens[max(quantity.token - 2, 0) : quantity.token]}
    plain = written.isdigit() and not quantity.unit and quantity.noun != quantity.token + 1
    return plain and 1900 <= quantity.value <= 2100 and not before.isdisjoint(word_class("dating"))


def _is_mass_number(reading: Reading, i: int) -> bool:
    """The 14 of "carbon-14"."""
    before = reading.tokens[i - 1 - (i > 1 and reading.tokens[i - 1].word == "-")]
    return before.word in word_class("isotope") and reading.quantities[reading.tokens[i].quantity].unit is None


def _add_number(stream: Stream, reading: Reading, words: list[str], i: int) -> int:
    """Returns the index of the token after the number and its unit."""
    index = reading.tokens[i].quantity
    quantity, stop = reading.quantities[index], i + 1
    if quantity.role == "label" or words[max(i - 2, 0) : i] == ["rule", "of"]:
        stream.accounted.add(index)
        return stop
    unit = quantity.unit
    if unit and "/" in unit.name:
        unit = unit_named(unit.name.partition("/")[0])  # "per month" is left in the stream, as a period
    if unit and (found := unit_at(words[stop : stop + 1], 0)) and found[0] == unit:
        stop += 1
    after = words[stop : stop + 3]
    slot = Slot("amount", len(stream.words), quantity.value, index, unit)
    if (unit and unit.name == "%") or (after and after[0] in word_class("percent sign")):
        slot.sort = "percent"
    elif quantity.role == "date" and quantity.value < 1000:  # a day of the month
        return stop
    elif quantity.role == "date" or _is_year(reading, index):
        slot.sort = "date"
    elif is_time(unit):
        slot.sort = "time"
        earlier = stream.slots.get(slot.at - 1 - (stream.words[-1:] == ["and"]))
        longer = earlier.unit if earlier and earlier.sort == "time" and not earlier.question else None
        if earlier and longer and unit and longer.factor > unit.factor:
            earlier.more = slot
            return stop
        slot.setting = not word_class("when").isdisjoint((*words[max(i - 2, 0) : i], *after[:1]))
    elif after[:1] == ["times"] and after[2:] == ["year"]:
        slot.sort, stop = "period", stop + 3
    elif after[:2] == ["of", "a"] and is_time(length := unit_named("".join(after[2:]))):
        slot.sort, slot.unit, stop = "time", length, stop + 3
    elif after[:1] in (["times"], ["fold"]) or (not unit and quantity.form in _SHARES):
        slot.sort = "multiple"
    elif not is_money(unit) and any(is_money(other.unit) for other in reading.quantities):
        slot.sort = "count" if unit or quantity.noun != NONE or quantity.value < 13 else "amount"
    stream.add_slot(slot, i)
    return stop


def _requests(reading: Reading) -> dict[int, Question]:
    """By first token. "Find the tax and the total" makes two."""
    requests = {}
    for question in reading.questions:
        if question.stop - question.first < 2 and len(reading.questions) > 1:  # the "estimate" of "estimate how long"
            continue
        requests[_opening(reading, question)] = question
        for k in range(question.first + 2, question.stop - 1):
            word, before = reading.tokens[k].word, {token.word for token in reading.tokens[question.first : k]}
            if word == "and" and before.isdisjoint(word_class("one request")):
                ahead = range(k + 1, min(k + 6, question.stop))
                if any(t in ahead for t in question.targets) or reading.tokens[k + 1].word == "the":
                    requests[k + 1] = question
    return requests


def _opening(reading: Reading, question: Question) -> int:
    """A sentence that breaks off ("the interest on $80 for 2 years is") asks from its subject on."""
    first, tokens = question.first, reading.tokens
    if tokens[first].tag in ("WH", "VERB", "PREP") or tokens[question.stop - 1].lemma != "be":
        return first
    start = reading.sentences[tokens[first].sentence][0]
    if tokens[start].tag == "SUB" or any(token.lemma == "be" for token in tokens[start:first]):
        return first
    return start


def _question_slot(reading: Reading, question: Question, first: int, at: int) -> Slot:
    unit = question.unit if first <= question.first else None
    slot = Slot("amount", at, unit=unit, question=question)
    if question.kind in ("how long", "how old", "when") or is_time(unit):
        slot.sort = "time"
        return slot
    for k in range(first, min(question.stop, first + _HEAD_WORDS + 1)):
        token = reading.tokens[k]
        word = _SIGNS.get(token.word, token.lemma)
        if k > first and (token.quantity != NONE or word in word_class("head ends")):
            break
        if word in word_class("percent"):
            slot.sort = "percent"
            return slot
        counted = k in question.targets or reading.tokens[k - 2].word == "number"
        if counted and word in word_class("time") and question.kind != "how much":
            slot.sort = "time"
            return slot
    ending = [token.word for token in reading.tokens[first : question.stop]]
    if (unit and unit.name == "%" and len(question.targets) < 2) or not word_class("percent sign").isdisjoint(
        ending[-2:]
    ):
        slot.sort = "percent"
    elif question.kind == "how many" and not is_money(unit):
        slot.sort = "count" if any(is_money(quantity.unit) for quantity in reading.quantities) else "amount"
    else:
        slot.open = question.kind == "what" or all(q.unit and q.unit.name == "%" for q in reading.quantities)
    return slot
