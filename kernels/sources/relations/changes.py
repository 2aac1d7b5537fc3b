"""Operations told as events: "if 5 is added to it and the result is doubled"."""

from ...algebra.expressions import Equation, Expression, Operation
from ...text.reading import Reading, Span
from .members import MemberScene
from .parsing import Parse, Term
from .scene import Unreadable, Values, combine, fold, paired

_FOLDS = ("sum", "product", "difference", "quotient")


class ChangeScene(MemberScene):
    """A change lasts until the next equation."""

    def __init__(self, reading: Reading, parse: Parse, decisions: tuple[int, ...]) -> None:
        super().__init__(reading, parse, decisions)
        self.results: list[Values] = []  # of the changes since the last equation
        self.changed: dict[Expression, Expression] = {}
        self.rival: Values = []  # the result of an earlier run of changes, which the last did not go on from
        self.unused_change = False
        self.awaited: tuple[Expression, Span] | None = None  # equal to the result of changes that are still to come

    def forget_changes(self) -> None:
        if self.unused_change:
            self.doubt("ignored change", 2.5)
        self.results, self.rival, self.changed, self.unused_change = [], [], {}, False

    def current(self, values: Values) -> Values:
        """As the changes have left them."""
        if any(value in self.changed for value in values):
            self.unused_change = False
        return [self.changed.get(value, value) for value in values]

    def _settle_awaited(self) -> None:
        if self.awaited is not None:
            value, span = self.awaited
            self.equations.append(Equation(value, self.result()[0], span))
            self.awaited = None
            self.forget_changes()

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
        if self.results and self.results[-1] not in (targets, steps):
            self.rival = self.results[-1]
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

    def read_outcome_of(self, term: Term, change: Term) -> Values:
        self.values(change)
        return self.result()

    def read_outcomes(self, term: Term) -> Values:
        if len(self.results) < 2:
            raise Unreadable
        return [(self.rival or self.results[-2])[0], self.result()[0]]

    def read_divides(self, term: Term, quotient: Term, remainder: Term) -> Values:
        division = self.result()[0] if self.results else fold("/", [self.members()[k] for k in self.by_size()[::-1]])
        if not isinstance(division, Operation) or division.operator != "/":
            raise Unreadable
        dividend, divisor = division.operands
        self.equate(dividend, combine("+", combine("*", self.value(quotient), divisor), self.value(remainder)))
        return []
