"""A setup being written, and the shortlist of those that solve."""

from collections.abc import Iterable
from functools import reduce

from ...algebra.expressions import Equation, Expression, Number, Operation, Unknown, apply
from ...setup.structure import Asked, Setup, Variable
from ...text.reading import Span
from ..outcome import settle
from .figures import Figure
from .lexicon import mask
from .placing import HOPELESS, UNDERSTOOD, Placement, options

MOST_SETUPS = 6
MOST_UNKNOWNS = 6
_MOST_SOLVES = 16
FLOOR = HOPELESS
CLEAR = -0.35  # a reading as good as this ends the search
_MARGIN = 0.7  # how far below the best a reading may be and still be offered


def added(terms: Iterable[Expression]) -> Expression:
    return reduce(lambda a, b: apply("+", a, b), terms)


def signed_sum(terms: Iterable[tuple[int, Expression]]) -> Expression:
    """The positive terms come first."""
    (sign, total), *rest = sorted(terms, key=lambda term: -term[0])
    total = total if sign > 0 else apply("neg", total)
    for sign, term in rest:
        total = apply("+" if sign > 0 else "-", total, term)
    return total


def times(a: Expression, b: Expression) -> Expression:
    if isinstance(a, Number) and a.quantity < 0 and a.value == 1:
        return b
    if isinstance(b, Number) and b.quantity < 0 and b.value == 1:
        return a
    return apply("*", b, a) if isinstance(b, Number) and not isinstance(a, Number) else apply("*", a, b)


class Sheet:
    def __init__(self, table: str, placement: Placement) -> None:
        self.setup = Setup("rates", [], [], [], placement.score, [table])
        self.placement = placement

    def close(self) -> None:
        """Record the roles, and pay for figures that were placed but reached no equation."""
        setup = self.setup
        setup.features += sorted({f"{setup.features[0]} {role}" for _, role in self.placement.roles})
        for figure, weight in self.placement.skipped:
            if weight >= UNDERSTOOD and self._has_rival(figure):
                self.note("skipped number", -1.2)
            elif weight >= UNDERSTOOD:
                setup.accounted.update(figure.quantities)
            else:
                self.note("skipped number")
        used = set(setup.accounted)
        stack = [asked.expression for asked in setup.asked]
        for equation in setup.equations:
            stack += equation[:2]
        for node in stack:
            if type(node) is Operation:
                stack += node.operands
            elif type(node) is Number:
                used.add(node.quantity)
        for figure, _ in self.placement.roles:
            if len(figure.quantities) > 1:
                setup.accounted.update(index for index in figure.quantities[1:] if index not in used)
            if figure.quantities and figure.quantities[0] not in used:
                self.note("placed a number that is not needed", -2)

    def _has_rival(self, figure: Figure) -> bool:
        """ "Two trains" only counts the rows, but "3 new cards" beside "42 old cards" is a number of the problem."""
        if (
            figure.measure != "count"
            or figure.size > 99
            or figure.marks & mask("asking")
            or not figure.marks & mask("digits")
        ):
            return False
        return not figure.marks & mask("small") or any(figure.noun in (f.noun, f.per) for f, _ in self.placement.roles)

    def unknown(self, label: str, unit: str | None = None, whole: bool = False, signed: bool = False) -> Unknown:
        self.setup.unknowns.append(Variable(label, unit, whole, signed))
        return Unknown(len(self.setup.unknowns) - 1)

    def equate(self, left: Expression, right: Expression, span: Span | None = None, origin: str = "") -> None:
        self.setup.equations.append(Equation(left, right, span, origin))

    def note(self, feature: str, weight: float = 0.0) -> None:
        self.setup.score += weight
        if feature not in self.setup.features:
            self.setup.features.append(feature)

    def fact(self, sentence: str) -> None:
        if sentence not in self.setup.facts:
            self.setup.facts.append(sentence)

    @property
    def open(self) -> int:
        """How many more equations it needs."""
        return len(self.setup.unknowns) - len(self.setup.equations)

    def ask(self, value: Expression, label: str = "", unit: str | None = None, origin: str = "") -> None:
        """What is no unknown yet becomes one, so that the equations give every answer."""
        if not isinstance(value, Unknown) and self.setup.asked and self.setup.equations[-1].right == value:
            return
        if not isinstance(value, Unknown):
            value, definition = self.unknown(label, unit), value
            self.equate(value, definition, origin=origin)
        variable = self.setup.unknowns[value.slot]
        self.answer(value, label or variable.label, variable.unit)

    def answer(self, value: Expression, label: str, unit: str | None, form: str = "") -> None:
        if value not in [asked.expression for asked in self.setup.asked]:
            self.setup.asked.append(Asked(value, label, unit, form))


def _is_broken(asked: Asked, value: float | None) -> bool:
    return value is not None and asked.unit is None and not asked.form and abs(value - round(value)) > 1e-6


class Shortlist:
    def __init__(self, marks: int) -> None:
        """`marks` are those of the last question."""
        self._marks = marks
        self._solved: dict[tuple[float, ...], Setup] = {}
        self._failed: Setup | None = None
        self._best = self.bar = FLOOR  # only readings above the bar are still wanted
        self._solves = 0

    @property
    def settled(self) -> bool:
        return self._best > CLEAR

    def offer(self, sheet: Sheet) -> None:
        setup = sheet.setup
        if sheet.open or not setup.asked or setup.score <= self.bar:
            return
        sheet.close()
        for weight, row in options("doubts", self._marks):
            table, _, doubt = row.partition(": ")
            if table in ("any", setup.features[0]):
                sheet.note(doubt, weight)
        if len(setup.unknowns) > MOST_UNKNOWNS or setup.score <= self.bar:
            return
        self._solves += 1
        if self._solves == _MOST_SOLVES:
            self.bar = 0.0
        outcome = settle(setup)
        if outcome.failure:
            if self._failed is None or setup.score > self._failed.score:
                self._failed = setup
            return
        setup.roots = [outcome.unknowns, *outcome.other_roots]
        if any(abs(value) < 1e-9 for value in outcome.unknowns):
            sheet.note("an unknown is zero", -2.5)
        if self._marks & mask("<many") and any(map(_is_broken, setup.asked, outcome.answers)):
            sheet.note("a count is not whole", -0.7)
        answers = tuple([round(answer, 7) for answer in outcome.answers if answer is not None])
        if answers not in self._solved or setup.score > self._solved[answers].score:
            self._solved[answers] = setup
        self._best = max(self._best, setup.score)
        self.bar = max(self.bar, self._best - (0 if self._best > -0.8 else _MARGIN))

    def setups(self) -> list[Setup]:
        """A better reading that has no possible answer is kept: the problem itself may be at fault."""
        ranked = sorted(self._solved.values(), key=lambda setup: -setup.score)
        ranked = [setup for setup in ranked if setup.score > self._best - _MARGIN]
        if self._failed and self._failed.score > max(self._best + 0.5, -2):
            for setup in ranked:
                setup.score -= 1
                setup.features.append("a better reading failed")
            ranked.insert(0, self._failed)
        return ranked[:MOST_SETUPS]
