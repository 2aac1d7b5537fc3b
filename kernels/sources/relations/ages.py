"""Ages, now and at other times. The members are people's present ages."""

from dataclasses import dataclass

from ...algebra.expressions import Expression, Operation
from ...setup.structure import Variable
from ...text.reading import Reading, Token
from .grammar import word_classes
from .numbers import NumberScene
from .parsing import Parse, Term
from .scene import Unreadable, Values, combine, constant

GENDERS = ("male", "female")
BEINGS = (*GENDERS, "person", "animal")


@dataclass(slots=True)
class Person:
    label: str
    names: set[str]
    nouns: set[str]  # "brother"
    modifiers: set[str]  # "older"
    gender: str

    def differs_from(self, other: "Person") -> bool:
        pairs = (self.names, other.names), (self.modifiers, other.modifiers)
        return any(a and b and not (a <= b or b <= a) for a, b in pairs) or not self.may_be(other.gender)

    def may_be(self, gender: str) -> bool:
        return not gender or self.gender in ("", gender)


def _read_person(tokens: list[Token], label: str) -> Person:
    """Of "Ann's older brother Tom", only the words after the owner say who it is."""
    start = max(
        (k + 1 for k, token in enumerate(tokens[:-1]) if token.tag == "POSS" and tokens[k - 1].word != ","), default=0
    )
    tokens = [token for token in tokens[start:] if token.tag not in ("DET", "PUNCT")] or tokens
    gender = next((token.kind for token in reversed(tokens) if token.kind in GENDERS), "")
    if tokens[0].kind in ("speaker", "hearer"):
        return Person("the speaker" if tokens[0].kind == "speaker" else "you", {tokens[0].kind}, set(), set(), "")
    # A name in lower case is taken for a noun, and "Tonys age" has lost its apostrophe.
    named = [
        t
        for t in tokens
        if t.tag in ("NAME", "LETTER") or (t.tag == "NOUN" and t.kind not in BEINGS and len(tokens) == 1)
    ]
    names = {token.word.removesuffix("s") or "s" for token in named if token.word not in word_classes()["title"]}
    nouns = [token.lemma for token in tokens if token.tag == "NOUN" and token not in named]
    modifiers = {token.word for token in tokens if token.tag in ("COMP", "ORD")}
    if not names and not nouns and tokens[0].tag not in ("PRON", "POSS", "WH"):
        names = {tokens[0].word}  # a name in lower case, taken for another word
    return Person(label, names, set(nouns[-1:]), modifiers, gender)


class AgeScene(NumberScene):
    SIGNED = False

    def __init__(self, reading: Reading, parse: Parse, decisions: tuple[int, ...]) -> None:
        super().__init__(reading, parse, decisions)
        self.features.add("ages")
        self.people: list[Person] = []
        self.places: dict[int, int] = {}  # of the person that a term names, by its first token
        self.time: Expression | None = None  # years from now
        self.last_time: Expression | None = None
        self.fresh = False  # the last statement did nothing but set the time

    def run(self) -> None:
        self._find_people()
        self.size = max(len(self.people), self.size if len(self.people) < 2 else self.declared)
        self.declared = 0
        self._check_question()
        super().run()

    def begin_sentence(self, first: int, stop: int) -> None:
        """A sentence with "will" or "then" and no time of its own goes on with that of the last."""
        super().begin_sentence(first, stop)
        self.last_time = self.time or self.last_time
        words = {token.word for token in self.reading.tokens[first:stop]}
        if "will" not in words and not ("then" in words and not words.isdisjoint(("was", "were"))):
            self.time = None

    def begin_statement(self) -> None:
        """The present tense ends another time, except in the statement that follows the words for that time."""
        words = set(self.words(self.statement))
        fresh, self.fresh = self.fresh, self.statement.operator == "time"
        if self.time is None or self.fresh or not words.isdisjoint(("will", "would", "was", "were")):
            return
        if not words.isdisjoint(("is", "are", "am", "find")) and not fresh:
            self.last_time, self.time = self.time, None

    # Who is who

    def _find_people(self) -> None:
        topics: list[int] = []  # latest last; of one statement's people, its first is taken as the latest
        terms = [term for term in self.parse.terms if term.operator == "person" or self._is_initial(term)]
        for statement in self.parse.statements:
            here: list[int] = []
            for term in sorted(
                (t for t in terms if statement.first <= t.first < statement.stop), key=lambda t: t.first
            ):
                here.append(self._identify(term, topics, here, statement))
                self.places[term.first] = here[-1]
            topics += reversed(here)

    def _is_initial(self, term: Term) -> bool:
        """Whether it is a capital letter that stands for a person, as in "P is twice as old as Q"."""
        if term.operator != "letter" or not self.reading.words(term.first, term.stop).isupper():
            return False
        return self.classes["year"].isdisjoint(token.word for token in self.reading.tokens[term.stop : term.stop + 1])

    def _check_question(self) -> None:
        """Ages are asked only of a text that tells of some, and only of people whom it names."""
        asking = {k for question in self.reading.questions for k in range(question.first, question.stop)}
        told = {token.word for k, token in enumerate(self.reading.tokens) if k not in asking}
        if not told or any(self.reading.tokens[k].quantity >= 0 for k in asking):
            return
        if self.classes["age"].isdisjoint(told) and self.classes["year"].isdisjoint(told):
            known = {place for first, place in self.places.items() if first not in asking}
            self.doubt("asks for something else", 0.0 if known else 3.0)

    def _identify(self, term: Term, topics: list[int], here: list[int], statement: Term) -> int:
        tokens = self.reading.tokens[term.first : term.stop]
        person = _read_person(tokens, self.reading.words(term.first, term.stop))
        if not person.names and not person.nouns:
            return self._resolve_pronoun(tokens[0], person, topics, here, statement)
        possible = [place for place, known in enumerate(self.people) if not person.differs_from(known)]
        same = [p for p in possible if person.names & self.people[p].names or person.nouns & self.people[p].nouns]
        if not same and (len(self.people) > 1 or any("speaker" in known.names for known in self.people)):
            # "A man ... his son. How old is the father?"
            aliases = [p for p in possible if p not in here and not (person.names and self.people[p].names)]
            option = self.choose(0, *(0.6 + 0.05 * k for k in range(len(aliases))), on_failure=True)
            same = aliases[option - 1 : option] if option else []
        if not same:
            self.people.append(person)
            return len(self.people) - 1
        known = self.people[same[-1]]
        known.names |= person.names
        known.nouns |= person.nouns
        known.gender = known.gender or person.gender
        return same[-1]

    def _resolve_pronoun(
        self, token: Token, person: Person, topics: list[int], here: list[int], statement: Term
    ) -> int:
        if token.tag == "WH" and topics:
            return self.places[max(self.places)]
        # Nobody is compared with themselves, except at another time.
        inner = (t for t in self.parse.terms if t is not statement and statement.first <= t.first < statement.stop)
        at_other_time = any(t.operator == "at" and t.arguments[1].operator != "equal" for t in inner)
        ranked = (
            [*here, *reversed(topics)] if at_other_time else [*(p for p in reversed(topics) if p not in here), *here]
        )
        places = [
            p
            for p in dict.fromkeys(ranked)
            if self.people[p].may_be(person.gender) and not self.people[p].names & {"speaker", "hearer"}
        ]
        if not at_other_time:
            tokens = self.reading.tokens[statement.first : statement.stop]
            named = {other.lemma for other in tokens} | {other.word for other in tokens}
            places.sort(key=lambda p: not named.isdisjoint(self.people[p].names | self.people[p].nouns))
        if not places or (places == here and not at_other_time):
            if token.referent >= 0 and self.reading.tokens[token.referent].tag in ("NAME", "NOUN"):
                referent = self.reading.tokens[token.referent]
                person = _read_person([referent], self.reading.words(token.referent, token.referent + 1))
            self.people.append(person)
            return len(self.people) - 1
        place = places[self.choose(*(0.4 * k for k in range(len(places))), on_failure=True)]
        self.people[place].gender = self.people[place].gender or person.gender
        return place

    def make_members(self) -> Values:
        labels = [person.label.removeprefix("The ").removeprefix("the ") for person in self.people]
        labels += [f"person {k + 1}" for k in range(len(labels), self.size)]
        ages: Values = [self.new_unknown(Variable(f"{_bare(label)}'s age", "year")) for label in labels]
        if "consecutive" in self.marks:
            self._space(ages, constant("1" if self.marks.isdisjoint(("odd", "even")) else "2"), "consecutive numbers")
        return ages

    def _space(self, ages: Values, step: Expression, origin: str = "") -> None:
        self.run_of = step
        for younger, older in zip(ages, ages[1:], strict=False):
            self.equate(older, combine("+", younger, step), origin)

    def read_spaced(self, term: Term, group: Term, step: Term) -> Values:
        self._space(self.members(), self.value(step))
        return self.values(group)

    def read_letter(self, term: Term) -> Values:
        """A letter is somebody's age, unless it counts years."""
        if term.first in self.places:
            return self.read_person(term)
        following = [token.word for token in self.reading.tokens[term.stop : term.stop + 1]]
        values = super().read_letter(term)
        return [self._at_time(values[0])] if self.classes["year"].isdisjoint(following) else values

    def label_by_size(self, place: int, larger: bool) -> None:
        if not self.people:
            self.unknowns[place].label = "older one's age" if larger else "younger one's age"

    def _at_time(self, age: Expression) -> Expression:
        if self.time is None:
            return age
        if isinstance(self.time, Operation) and self.time.operator == "neg":
            then = combine("-", age, self.time.operands[0])
            self.orders.append((age, self.time.operands[0]))
            return then
        return combine("+", age, self.time)

    def member(self, place: int) -> Expression:
        return self._at_time(super().member(place))

    def current(self, values: Values) -> Values:
        return super().current([self._at_time(value) for value in values])

    def read_person(self, term: Term) -> Values:
        return [self.member(self.places[term.first])]

    def read_subject(self, term: Term) -> Values:
        earlier = [
            s for s in self.parse.statements if s.stop <= term.first and any(s.first <= k < s.stop for k in self.places)
        ]
        if not earlier:
            raise Unreadable
        return [self.member(self.places[min(k for k in self.places if k >= earlier[-1].first)])]

    def read_counterpart(self, term: Term) -> Values:
        """Whoever is left unsaid in "she will be twice as old"."""
        if self.size != 2 or not self.mentioned:
            raise Unreadable
        return [self.member(1 - self.mentioned[-1])]

    def ask(self, value: Expression, label: str, unit: str | None = None, form: str = "") -> None:
        super().ask(value, label, unit if form or unit else "year", form)

    # Time

    def _offset(self, when: Term | None) -> Expression | None:
        if when is None:
            return self.time
        if when.operator == "now":
            return None
        if when.operator != "later":
            return self.value(when)
        # "Five years ago ... Ten years later": from then, or from now.
        years, since = self.value(when.arguments[0]), self.time or self.last_time
        if since is None or self.choose(0, 0.01) == 0:
            return years
        return combine("+", since, years)

    def read_time(self, term: Term, when: Term) -> Values:
        self.last_time = self.time or self.last_time
        self.time = self._offset(when)
        return []

    def read_at(self, term: Term, when: Term | None, what: Term) -> Values:
        outer, self.time = self.time, self._offset(when)
        values = self.values(what)
        if values:
            self.time = outer
        return values

    def read_then(self, term: Term, what: Term) -> Values:
        outer, self.time = self.time, self.time or self.last_time
        values = self.values(what)
        self.time = outer
        return values

    def read_meanwhile(self, term: Term, condition: Term, statement: Term) -> Values:
        """ "When Ann was 10, Bob was 45": both hold at some time that is not given."""
        words = self.words(term)
        past = "was" in words or "were" in words
        years = self.new_unknown(Variable("years ago" if past else "years from now", "year", signed=True))
        self.time = Operation("neg", (years,)) if past else years
        self.values(condition)
        self.values(statement)
        self.time = None
        return []

    def read_wanted_years(self, term: Term) -> Values:
        years = self.new_unknown(Variable("years", "year", span=self.span(term)))
        self.ask(years, "years")
        return [years]


def _bare(label: str) -> str:
    first, _, rest = label.partition(" ")
    return rest if rest and first.lower() in ("a", "an", "the", "his", "her", "my", "their") else label
