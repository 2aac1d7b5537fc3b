"""A Reading: all that is known of a problem's text before any mathematics is done."""

from dataclasses import dataclass, field
from fractions import Fraction

from .units import Unit

Span = tuple[int, int]
"""Start and end, as character offsets into the text that the user gave."""

NONE = -1
"""In place of the index of a token, chunk or quantity that does not exist."""

TAGS = (
    "NOUN", "NAME", "PRON", "VERB", "AUX", "ADJ", "COMP", "ADV", "DET", "PREP", "CONJ", "SUB", "WH", "POSS", "NEG",
    "NUM", "ORD", "LETTER", "SYM", "PUNCT",
)  # fmt: skip
"""COMP is a comparative or superlative, SUB a subordinator, POSS "'s" or "her", LETTER a variable, SYM an operator."""

ARCS = ("root", "subject", "object", "recipient", "preposition", "conjunction", "number", "modifier", "owner", "other")


@dataclass(slots=True)
class Token:
    """A word, a sign, or a number however it is written: "$ 4", "25 percent" and "two and a half" are one each."""

    word: str  # lower case, with typos repaired
    start: int
    end: int
    lemma: str = ""
    tag: str = ""
    kind: str = ""  # the lexicon's class of meaning, such as gain, lose, person or container
    sentence: int = 0
    clause: int = 0
    chunk: int = NONE
    head: int = NONE
    arc: str = "other"  # to the head; a preposition's object hangs from the preposition by "object"
    quantity: int = NONE
    referent: int = NONE  # for a pronoun, the token that it stands for
    form: str = ""  # a noun's "plural"; a verb's "base", "present" (sells), "past", "participle" or "ing"
    order: int = 0  # for an ordinal: 5 for "fifth" and "5th"


@dataclass(slots=True)
class Chunk:
    """A noun phrase or a verb group: tokens[first:stop]."""

    kind: str  # "noun" or "verb"
    first: int
    stop: int
    head: int


@dataclass(slots=True)
class Clause:
    """The stretch tokens[first:stop] round one main verb. A subject or verb left out is that of the clause before."""

    first: int
    stop: int
    sentence: int
    verb: int = NONE
    subject: int = NONE  # the head token as written; follow Token.referent for a pronoun
    object: int = NONE
    tense: str = "present"  # or past, or future
    negated: bool = False
    asks: bool = False


@dataclass(slots=True)
class Quantity:
    """A number in the text."""

    value: Fraction  # as written: 25 for "25%", 50 for "50 cents"; hours since midnight for a clock time
    token: int
    span: Span
    form: str = "digits"  # or words, fraction ("2/3", "half", "a third"), multiplier ("twice"), clock, spoken
    unit: Unit | None = None  # dollar, %, mile, mile/hour; None for a count of things
    noun: int = NONE  # what is counted or measured, even if left out: "had 5 pears and ate 2" gives pears for both
    per: int = NONE  # for a rate, what it is for each of: "6 jars in each box", "each box holds 6 jars" give box
    verb: int = NONE
    of: int = NONE  # what a measure, share or price is of: "3 cups of flour", "half of the class", "a hat for $4"
    owner: int = NONE  # the subject of its verb, with a pronoun followed to what it stands for
    role: str = ""  # "date" for "in 1985" and "June 25", "label" for "plan 2"; these count nothing


@dataclass(slots=True)
class Question:
    """One request, tokens[first:stop], without the conditions ("if ...") that share its sentence."""

    first: int
    stop: int
    span: Span
    kind: str  # "how many", "how much", "how long" and so on; "what" for what, which, find and other commands
    targets: list[int] = field(default_factory=list)  # head tokens of what is asked for, in order
    verb: int = NONE
    unit: Unit | None = None  # the unit that the answer is asked in
    part: str | None = None  # "a" for a question headed (a)
    per: int = NONE  # "how many jars are in each box" gives box
    of: int = NONE  # what the first target is of: "how many cups of flour", "the speed of the train"


@dataclass(slots=True)
class Choice:
    """One option of a multiple-choice problem."""

    name: str
    text: str
    value: Fraction | None


@dataclass(slots=True)
class Part:
    """One lettered part of a problem, from its marker "(a)" to the next."""

    name: str
    span: Span


@dataclass(slots=True)
class Reading:
    """Exercise numbers, chatter, options and instructions on rounding leave no tokens."""

    text: str
    tokens: list[Token]
    sentences: list[tuple[int, int]]  # first and stop token
    clauses: list[Clause]
    chunks: list[Chunk]
    quantities: list[Quantity]
    questions: list[Question]
    places: int | None = None  # decimal places asked for: 1 for "to the nearest tenth", -2 for "nearest hundred"
    choices: list[Choice] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the user: typos repaired, which of two readings was taken
    parts: list[Part] = field(default_factory=list)
    figures: int | None = None  # significant figures asked for
    give_in: Unit | None = None  # the unit of "Give all answers in minutes", for answers of its dimension
    give_as: str = ""  # "fraction" for "Give all answers as fractions"
    ambiguities: list[str] = field(default_factory=list)  # '"1, 200" may be one number or two'
    unread: str | None = None  # a sign that changes a value and has no token, such as "∛"

    def units(self) -> set[Unit]:
        """Those of its numbers and its questions."""
        found = (*(quantity.unit for quantity in self.quantities), *(question.unit for question in self.questions))
        return {unit for unit in found if unit}

    def span(self, first: int, stop: int) -> Span:
        return self.tokens[first].start, self.tokens[stop - 1].end

    def words(self, first: int, stop: int) -> str:
        """tokens[first:stop] as the user wrote them."""
        start, end = self.span(first, stop)
        return " ".join(self.text[start:end].split())
