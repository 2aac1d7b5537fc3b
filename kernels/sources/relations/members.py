"""The numbers that a problem is about, and which of them a phrase such as "the larger" means."""

from ...algebra.expressions import Expression, Number, Unknown
from ...setup.structure import Variable
from ...text.reading import Reading
from .mentions import SIZES
from .parsing import Parse
from .references import ORDINALS, RANKS, Reference, describe
from .scene import Scene, Unreadable, Values, combine, constant

ZERO = constant("0")
MOST_NAMED = 6  # a longer run has one unknown, its first number
LONGEST_RUN = 40


class MemberScene(Scene):
    """The *members* are one number, a group, or a run of consecutive integers."""

    SIGNED = True

    def __init__(self, reading: Reading, parse: Parse, decisions: tuple[int, ...]) -> None:
        super().__init__(reading, parse, decisions)
        self.references = {
            (term.first, term.stop): describe(reading, term)
            for term in parse.terms
            if term.operator in ("one", "several")
        }
        if any(term.operator == "bound" for term in parse.terms):
            self._drop_extremes()
        self.marks = frozenset().union(*(reference.marks for reference in self.references.values()))
        self.declared = max((r.size for r in self.references.values() if r.marks.isdisjoint(RANKS)), default=0)
        self.size = self._size()
        self._members: Values = []
        self.names: dict[Expression, Unknown] = {}  # the unknown that stands for a member such as x + 2
        self.letters: dict[str, Expression] = {}
        self._ascending: bool | None = None
        self.mentioned: list[int] = []  # the members that this sentence has named
        self.subject = 0

    def _drop_extremes(self) -> None:
        """Under a bound, "the greatest integer" and "the smallest such numbers" rank solutions and not members."""
        plurals = {(term.first, term.stop) for term in self.parse.terms if term.operator == "several"}
        is_group = bool(plurals) or any(r.marks & RANKS - SIZES for r in self.references.values())
        for place, reference in self.references.items():
            is_all = place in plurals and (not reference.size or "consecutive" in reference.marks)
            is_superlative = any(t.word in self.classes["extreme"] for t in self.reading.tokens[slice(*place)])
            if is_superlative and (is_all or not is_group):
                self.references[place] = reference._replace(marks=reference.marks - SIZES)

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
        has_parity = not self.marks.isdisjoint(("odd", "even"))
        is_run = not self.marks.isdisjoint(("consecutive", "next", "previous"))
        # People leave "consecutive" out of "three odd integers whose sum is 57".
        if is_run or (has_parity and self.choose(0, 1.2, on_failure=True)):
            return constant("2" if has_parity else "1")
        return None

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
        if reference.ordinal == self.size == 3 and set(self.mentioned) == {0, 2} and "first" not in self.marks:
            return 1  # "the largest and the smallest exceed the third"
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
        marks, count, places = reference.marks, reference.size or 2, list(range(self.size))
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
