"""Problems about bare numbers: one number, a group, a run of consecutive integers, or letters."""

from fractions import Fraction

from ...algebra.expressions import Expression, Number, Operation, Unknown
from ...setup.structure import Variable
from ...text.reading import Reading
from .changes import ChangeScene
from .parsing import Parse, Term
from .references import RANKS, Reference
from .scene import HUNDRED, Scene, Unreadable, Values, combine, constant, fold


class NumberScene(ChangeScene):
    """Reads the statements in order, with the phrases that name members and the questions."""

    def __init__(self, reading: Reading, parse: Parse, decisions: tuple[int, ...]) -> None:
        super().__init__(reading, parse, decisions)
        self.introduced: Values = []  # asked for by "find three numbers such that", unless a later question says more
        self.bare: list[Term] = []

    def run(self) -> None:
        sentence = -1
        for statement in self.parse.statements:
            self.statement = statement
            if sentence != (sentence := self.reading.tokens[self.statement.first].sentence):
                self.begin_sentence(*self.reading.sentences[sentence])
            if self.statement.operator not in ("change", "keep", "again"):
                self._settle_awaited()
            self.begin_statement()
            before = len(self.equations)
            self.values(self.statement)
            if any(equation.span for equation in self.equations[before:]):
                self.forget_changes()
        self._settle_awaited()
        if not self.asked:
            self._ask_by_default()
        self.forget_changes()

    def begin_sentence(self, first: int, stop: int) -> None:
        self.mentioned = []

    def begin_statement(self) -> None:
        """Bare numbers have no tense."""

    def _ask_by_default(self) -> None:
        if self.introduced:
            values = self.introduced
        elif self.bare and not self.equations:
            values = self.values(self.bare.pop())
        elif self.results and not self.unknowns:
            values = self.result()
        else:
            values = self.whole() or list(self.letters.values())
            self.doubt("no question", 0.1 if self.letters else 0.4)
        for value in values:
            self.ask(self.names.get(value, value), "result")

    def read_one(self, term: Term, letter: Term | None = None) -> Values:
        reference = self.references[term.first, term.stop]
        self.accounted.update(self.quantities(term))
        if letter is not None:
            return [self._name(letter, reference)]
        if reference.marks.isdisjoint(RANKS):
            if self.asking and self.declared > 1 and self.statement.arguments[-1] is term:
                self.doubt("singular question", 0.4)
                return self.members()
            if self.letters and not self._members and "indefinite" not in reference.marks:
                return list(self.letters.values())[:1]
        return [self.member(self._place(reference))]

    def _name(self, letter: Term, reference: Reference) -> Expression:
        name = self.words(letter)[0]
        if name not in self.letters:
            member = self.member(self._place(reference))
            if member in self.letters.values():
                return self.value(letter)
            self._give_letter(name, member)
        return self.letters[name]

    def _give_letter(self, name: str, value: Expression) -> None:
        self.letters[name] = value
        unknown = self.names.get(value, value)
        if isinstance(unknown, Unknown):
            self.unknowns[unknown.slot].letter = name

    def read_several(self, term: Term, step: Term | None = None) -> Values:
        self.accounted.update(self.quantities(term))
        if self.letters and not self._members and (len(self.letters) > 1 or self.asking):
            return list(self.letters.values())
        members, reference = self.members(), self.references[term.first, term.stop]
        places = self._places(reference)
        if 1 < reference.size < len(places) and reference.marks.isdisjoint(RANKS):
            places = places[: reference.size]  # "two odd integers ... the next odd integer; find all three"
        if not places:
            raise Unreadable
        if len(places) < self.size:
            self.mentioned += places
        return self.current([members[place] for place in places])

    def read_all(self, term: Term) -> Values:
        return list(self.letters.values()) if self.letters and not self._members else self.current(self.members())

    def read_pick(self, term: Term, chosen: Term, among: Term) -> Values:
        """ "The larger of two numbers": the second phrase has done its work in saying what the members are."""
        self.accounted.update(self.quantities(among))
        return self.values(chosen)

    def read_within(self, term: Term, what: Term, low: Term, high: Term) -> Values:
        """ "Two numbers between 20 and 40": the limits only choose among roots."""
        values = self.values(what)
        self.accounted.update(self.quantities(low) + self.quantities(high))
        for value in values:
            self.orders += [(value, self.value(low)), (self.value(high), value)]
        return values

    def read_beyond(self, term: Term, what: Term, limit: Term, side: str) -> Values:
        """ "Find the number greater than 1": the limit only chooses among roots."""
        values, edge = self.values(what), self.value(limit)
        self.accounted.update(self.quantities(limit))
        self.orders += [(value, edge) if side == "above" else (edge, value) for value in values]
        return values

    def read_name(self, term: Term, group: Term, letters: Term) -> Values:
        values = self.values(group)
        names = [t.word for t in self.reading.tokens[letters.first : letters.stop] if t.tag == "LETTER"]
        if len(names) != len(values):
            raise Unreadable
        for name, value in zip(names, values, strict=True):
            if self.letters.setdefault(name, value) != value:
                self.equate(self.letters[name], value)
            self._give_letter(name, value)
        return values

    def read_letter(self, term: Term) -> Values:
        return [self._letter(self.words(term)[0], term)]

    def _letter(self, name: str, term: Term) -> Expression:
        if name not in self.letters:
            self.letters[name] = self.new_unknown(Variable(name, signed=True, letter=name, span=self.span(term)))
            self.features.add("letters")
        return self.letters[name]

    def read_letters(self, term: Term) -> Values:
        return [fold("*", [self._letter(name, term) for name in self.words(term)[0]])]

    def read_last_raised(self, term: Term, letters: Term, power: Term) -> Values:
        """xy^2 is x times y^2."""
        *others, last = [self._letter(name, term) for name in self.words(letters)[0]]
        return [fold("*", [*others, combine("^", last, self.value(power))])]

    def read_series(self, term: Term, total: Term) -> Values:
        if self.declared > 1:  # "the first three integers" are then three of the members
            raise Unreadable
        return self.values(total)

    def read_such(self, term: Term, what: Term, value: Term) -> Values:
        """ "A second number that is 3 more than the first", inside another statement."""
        values = self.values(what)
        self.equate(values[0], self.value(value))
        return values

    def read_run(self, term: Term, low: Term, high: Term, parity: str) -> Values:
        """The sum of the odd or the even numbers from one number to another."""
        ends = []
        for end, inward in ((self.value(low), "+"), (self.value(high), "-")):
            if not isinstance(end, Number):
                raise Unreadable
            ends.append(end if end.value % 2 == int(parity) else combine(inward, end, constant("1")))
        count = combine("+", combine("/", fold("-", ends[::-1]), constant("2")), constant("1"))
        return [combine("/", combine("*", fold("+", ends), count), constant("2"))]

    def read_fresh(self, term: Term) -> Values:
        return [self.new_unknown(Variable("number", signed=True, span=self.span(term)))]

    def read_wanted(self, term: Term, what: Term) -> Values:
        values = self.values(what)
        for value in values:
            self.ask(self.names.get(value, value), "number")
        return values

    def read_subject(self, term: Term) -> Values:
        if self.letters and not self._members:
            return list(self.letters.values())[-1:]
        return [self.members()[self.subject]]

    def read_it(self, term: Term) -> Values:
        return self.result() if self.results and "itself" not in self.words(term) else self.read_subject(term)

    def several(self, term: Term) -> Values:
        if term.operator == "one" and self.size > 1 and self.references[term.first, term.stop].marks.isdisjoint(RANKS):
            return self.members()  # "the sum of the number is 96"
        return super().several(term)

    def larger_first(self, parts: Term) -> Values:
        if any(term.operator == "list" and parts.first <= term.first < parts.stop for term in self.parse.terms):
            values = super().larger_first(parts)
            small_first = parts.operator != "list" or all(part.operator in ("one", "pick") for part in parts.arguments)
            named = self.mentioned[-2:] if self.run_of is not None and small_first else []
            return values[::-1] if named != sorted(named, reverse=True) else values
        values = self.several(parts)
        if len(values) != 2:
            raise Unreadable
        if not self._members or self.size != 2:
            return values
        # The larger number has the smaller reciprocal.
        values = [values[place] for place in self.by_size()[:: 1 if parts.operator == "/" else -1]]
        below_zero = any(quantity.value < 0 for quantity in self.reading.quantities)
        return values[::-1] if below_zero and self.choose(0, 0.3, on_failure=True) else values

    def read_quotient(self, term: Term, parts: Term) -> Values:
        """Their ratio is in the order in which they were named; their quotient has the larger on top."""
        if "ratio" in self.words(term) or parts.operator == "clock_ratio":
            return [fold("/", Scene.larger_first(self, parts))]
        return super().read_quotient(term, parts)

    def read_introduce(self, term: Term, what: Term, *_: Term) -> Values:
        if what.operator in ("one", "several") and not (what.arguments and what.arguments[0]):
            self.accounted.update(self.quantities(what))
        elif what.operator in ("one", "several", "name", "pick", "within"):
            self.values(what)
        else:
            self.doubt("stray mention", 0.3)
        return []

    def read_bare(self, term: Term, expression: Term) -> Values:
        self.bare.append(expression)
        if len(self.bare) > 1 or any(statement.operator in ("equal", "ask") for statement in self.parse.statements):
            self.doubt("skipped clause", 3)
        return []

    def read_extreme_product(self, term: Term) -> Values:
        """With a fixed sum it is greatest for equal numbers, and with a fixed difference least for opposite ones."""
        if self.size != 2 or len(self.equations) != 1 or not isinstance(fixed := self.equations[0].left, Operation):
            raise Unreadable
        if fixed.operator not in "+-" or set(fixed.operands) != set(self.members()):
            raise Unreadable
        first, second = self.members()
        self.equate(first, second if fixed.operator == "+" else Operation("neg", (second,)), "vertex of a parabola")
        return []

    def read_zeros(self, term: Term, expression: Term) -> Values:
        self.equate(self.value(expression), Number(Fraction(0)))
        return []

    def read_ask(self, term: Term, what: Term, form: str = "") -> Values:
        if form == "extreme":
            form = ""
            self.doubt("asks for a limit", 0.0 if any(other.operator == "bound" for other in self.parse.terms) else 2.0)
        self.asking = True
        values = self.values(what)
        self.asking = False
        opening = what.operator in ("several", "one", "name", "fraction", "within") and len(self.equations) <= len(
            self.names
        )
        if opening and not self.introduced and all(member in values for member in self._members):
            self.introduced = values
            return []
        label = self.reading.words(what.first, what.stop).removeprefix("the ")
        for value in values:
            if form == "%":
                self.ask(combine("*", value, HUNDRED), "percent", "%")
            else:
                self.ask(self.names.get(value, value), label, form=form)
        return []

    def read_fraction(self, term: Term) -> Values:
        """With no word of its numerator or denominator, a fraction is just a number."""
        return [self.member(0)]
