"""Problems about bare numbers: one number, a group, a run of consecutive integers, or letters."""

from fractions import Fraction

from ...algebra.expressions import Equation, Expression, Number, Operation, Unknown
from ...text.reading import Reading, Span
from ..derivation import Variable
from .parsing import Parse, Term
from .references import ORDINALS, RANKS, Reference, describe
from .scene import HUNDRED, Scene, Unreadable, Values, combine, constant, fold, paired

ZERO = constant("0")
MOST_NAMED = 6  # a longer run has one unknown, its first number
LONGEST_RUN = 40
_FOLDS = ("sum", "product", "difference", "quotient")


class NumberScene(Scene):
    """The numbers that a problem is about are its *members*. Changes ("if 5 is added") last until the next equation."""

    SIGNED = True

    def __init__(self, reading: Reading, parse: Parse, decisions: tuple[int, ...]) -> None:
        super().__init__(reading, parse, decisions)
        self.references = {term[2:]: describe(reading, term) for term in parse.terms if term[0] in ("one", "several")}
        self.marks = frozenset().union(*(reference.marks for reference in self.references.values()))
        self.declared = max((r.count for r in self.references.values() if r.marks.isdisjoint(RANKS)), default=0)
        self.size = self._size()
        self.run_of: Expression | None = None  # the step between consecutive members
        self._members: Values = []
        self.names: dict[Expression, Unknown] = {}  # the unknown that stands for a member such as x + 2
        self.letters: dict[str, Expression] = {}
        self._ascending: bool | None = None
        self.mentioned: list[int] = []  # the members that this sentence has named
        self.subject = 0
        self.results: list[Values] = []  # of the changes since the last equation
        self.changed: dict[Expression, Expression] = {}
        self.unused_change = False
        self.awaited: tuple[Expression, Span] | None = None  # equal to the result of changes that are still to come
        self.introduced: Values = []  # asked for by "find three numbers such that", unless a later question says more
        self.bare: list[Term] = []

    def _size(self) -> int:
        if self.declared > 1:
            return self.declared
        ranked = max((reference.ordinal for reference in self.references.values()), default=0)
        questions = [term for term in self.parse.statements if term.operator == "ask"]
        plural = any(
            term.operator in ("several", "all") and not any(q.first <= term.first < q.stop for q in questions)
            for term in self.parse.terms
        )
        pair = plural or "consecutive" in self.marks or not self.marks.isdisjoint(RANKS)
        return max(ranked, 3 if "middle" in self.marks else 2 if pair else 1)

    def run(self) -> None:
        sentence = -1
        for self.statement in self.parse.statements:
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

    def _settle_awaited(self) -> None:
        if self.awaited is not None:
            value, span = self.awaited
            self.equations.append(Equation(value, self.result()[0], span))
            self.awaited = None
            self.forget_changes()

    def begin_sentence(self, first: int, stop: int) -> None:
        self.mentioned = []

    def begin_statement(self) -> None:
        """Bare numbers have no tense."""

    def forget_changes(self) -> None:
        if self.unused_change:
            self.doubt("ignored change", 2.5)
        self.results, self.changed, self.unused_change = [], {}, False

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

    # The members

    def whole(self) -> Values:
        """What a problem with no question wants."""
        return self._members

    def members(self) -> Values:
        if not self._members:
            self._members = self.make_members()
        return self._members

    def make_members(self) -> Values:
        self.run_of = self._step()
        if self.size > (MOST_NAMED if self.run_of is None else LONGEST_RUN):
            raise Unreadable
        if self.run_of is None:
            members: Values = [self._new_member(k) for k in range(self.size)]
        else:
            members = self._make_run(self.run_of)
        if "positive" in self.marks:
            self.orders += [(member, ZERO) for member in members]
        elif "negative" in self.marks:
            self.orders += [(ZERO, member) for member in members]
        if len(parity := self.marks & {"odd", "even"}) == 1:
            self.parities.append((members[0], int("odd" in parity)))
        return members

    def _step(self) -> Expression | None:
        multiples = [term.arguments[0] for term in self.parse.terms if term.operator == "several" and term.arguments]
        if multiples:
            return self.value(multiples[0])
        if self.size == 1:
            return None
        if self.marks.isdisjoint(("consecutive", "next", "previous")):
            # People leave the word out of "three odd integers whose sum is 57".
            if self.marks.isdisjoint(("odd", "even")) or not self.choose(0, 1.2, on_failure=True):
                return None
        return constant("1" if self.marks.isdisjoint(("odd", "even")) else "2")

    def _new_member(self, k: int) -> Unknown:
        noun = "integer" if "integer" in self.marks else "number"
        rank = "" if self.size == 1 else f"{ORDINALS[k]} "
        return self.new_unknown(Variable(rank + noun, whole=noun == "integer", signed=True))

    def _make_run(self, step: Expression) -> Values:
        if not isinstance(step, Number):
            raise Unreadable
        first = self._new_member(0)
        operator = "-" if "previous" in self.marks and not self.declared else "+"
        members: Values = [first]
        for k in range(1, self.size):
            members.append(combine(operator, first, step if k == 1 else Number(step.value * k)))
            if self.size <= MOST_NAMED:
                self.names[members[k]] = unknown = self._new_member(k)
                self.equate(unknown, members[k], "consecutive numbers")
        self.features.add("consecutive")
        return members

    def by_size(self) -> list[int]:
        """The members' places, smallest first. Which way they run is a guess that the solution has to bear out."""
        members, places = self.members(), list(range(self.size))
        if self.run_of is not None:
            return places
        first_time = self._ascending is None
        if first_time:
            self.guessed_order = True
            self._ascending = (self.size > 2) != bool(self.choose(0, 0.05, on_failure=True))
        places = places if self._ascending else places[::-1]
        if first_time:
            self.orders += [(members[high], members[low]) for low, high in zip(places, places[1:], strict=False)]
        return places

    def label_by_size(self, place: int, larger: bool) -> None:
        for member, is_larger in ((self._members[place], larger), (self._members[1 - place], not larger)):
            if isinstance(member, Unknown):
                variable = self.unknowns[member.slot]
                variable.label = f"{'larger' if is_larger else 'smaller'} {variable.label.split()[-1]}"

    def _place(self, reference: Reference) -> int:
        marks = reference.marks
        if "large" in marks or "small" in marks:
            offset = reference.ordinal - 1 if reference.ordinal else int("next" in marks and self.size > 2)
            if offset >= self.size:
                raise Unreadable
            place = self.by_size()[-1 - offset if "large" in marks else offset]
            if self.run_of is None and self.size == 2:
                self.label_by_size(place, "large" in marks)
            return place
        if reference.ordinal:
            return reference.ordinal - 1
        if "last" in marks:
            return self.size - 1
        if "middle" in marks:
            return self.size // 2
        if "next" in marks or "previous" in marks:
            return max(self.mentioned, default=0) + 1
        if "other" in marks:
            free = [place for place in range(self.size) if place not in self.mentioned]
            return free[0] if free and self.mentioned else self.size - 1 if self.asking else 1
        if self.size > 1 and "indefinite" not in marks and "original" not in marks:
            return 0 if "next" in self.marks else self.subject
        return 0

    def _places(self, reference: Reference) -> list[int]:
        marks, count, places = reference.marks, reference.count or 2, list(range(self.size))
        if "other" in marks or "rest" in marks:
            taken = self.mentioned[-max(self.size - count, 1) :] or [0]
            return [place for place in places if place not in taken]
        if "small" in marks or "large" in marks:
            places = self.by_size()
        if "first" in marks or "small" in marks:
            return places[:count]
        if "last" in marks or "large" in marks:
            return places[-count:]
        if "middle" in marks:
            return places[(self.size - count) // 2 :][:count]
        if "next" in marks and self.mentioned:
            return places[max(self.mentioned) + 1 :][:count]
        if not marks.isdisjoint(RANKS):
            raise Unreadable
        return places

    def member(self, place: int) -> Expression:
        if place >= self.size:
            raise Unreadable
        self.mentioned.append(place)
        self.subject = place
        return self.members()[place]

    def current(self, values: Values) -> Values:
        """As the changes have left them."""
        if any(value in self.changed for value in values):
            self.unused_change = False
        return [self.changed.get(value, value) for value in values]

    # References

    def read_one(self, term: Term, letter: Term | None = None) -> Values:
        reference = self.references[term[2:]]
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
        members, reference = self.members(), self.references[term[2:]]
        places = self._places(reference)
        if 1 < reference.count < len(places) and reference.marks.isdisjoint(RANKS):
            places = places[: reference.count]  # "two odd integers ... the next odd integer; find all three"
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
        if term.operator == "one" and self.size > 1 and self.references[term[2:]].marks.isdisjoint(RANKS):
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

    # Changes

    def result(self) -> Values:
        if not self.results:
            raise Unreadable
        self.unused_change = False
        return self.results[-1]

    def read_await(self, term: Term, left: Term) -> Values:
        """ "The result is the same as if the number is doubled and 4 is added." """
        value = self.value(left)
        self.forget_changes()
        self.awaited = value, self.span(term)
        return []

    def read_keep(self, term: Term, what: Term) -> Values:
        self.results.append(self.values(what))
        self.unused_change = True
        return self.results[-1]

    def read_change(self, term: Term, operator: str, target: Term, step: Term | str) -> Values:
        targets, steps = self.values(target), self.values(step)
        if operator in ("raise", "lower"):
            new = [self.shifted("+" if operator == "raise" else "-", *pair) for pair in paired(targets, steps)]
        else:
            new = [combine(operator, *pair) for pair in paired(targets, steps)]
        self.changed.update(zip(targets, new, strict=False))
        self.results.append(new)
        self.unused_change = True
        return new

    def read_again(self, term: Term, target: Term, step: Term) -> Values:
        """ "The first is multiplied by 3 and the second by 4." """
        earlier = [other for other in self.parse.terms if other.operator == "change" and other.stop <= term.first]
        if not earlier:
            raise Unreadable
        return self.read_change(term, earlier[-1].arguments[0], target, step)

    def read_folded(self, term: Term, name: Term, parts: Term) -> Values:
        """ "The first two have a product of 12." """
        kind = next((kind for kind in _FOLDS if self.says(name, kind)), "mean")
        return self.values(Term(kind, (parts,), term.first, term.stop))

    def read_changed(self, term: Term, what: Term) -> Values:
        return self.current(self.values(what))

    def read_outcome(self, term: Term, kind: str = "") -> Values:
        """ "The result"; or "the sum", which is the last result or else that of the members."""
        kind = kind or next((name for name in _FOLDS if self.says(term, name)), "")
        several_changed = self.size > 1 and sum(member in self.changed for member in self._members) > 1
        if self.results and not (kind and several_changed):
            return self.result()
        if not kind:
            if not self.asking or not self.equations:
                raise Unreadable
            return self.whole() or list(self.letters.values())
        everything = Term("all", (), term.first, term.stop)
        return self.values(Term(kind, (everything,), term.first, term.stop))

    def read_outcomes(self, term: Term) -> Values:
        if len(self.results) < 2:
            raise Unreadable
        return [self.results[-2][0], self.result()[0]]

    def read_divides(self, term: Term, quotient: Term, remainder: Term) -> Values:
        division = self.result()[0] if self.results else fold("/", [self.members()[k] for k in self.by_size()[::-1]])
        if not isinstance(division, Operation) or division.operator != "/":
            raise Unreadable
        dividend, divisor = division.operands
        self.equate(dividend, combine("+", combine("*", self.value(quotient), divisor), self.value(remainder)))
        return []

    # Statements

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
