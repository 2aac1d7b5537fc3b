"""A derivation being written, and the shortlist of those that solve."""

from collections.abc import Iterable
from functools import reduce

from ...algebra.expressions import Equation, Expression, Number, Unknown, apply
from ...text.reading import Span
from ..derivation import Asked, Derivation, Variable
from ..outcome import settle
from .placing import UNDERSTOOD, Placement

MOST_DERIVATIONS = 6
MOST_UNKNOWNS = 6
_MOST_SOLVES = 16
_FLOOR = -4.5
_MARGIN = 1.5  # how far below the best a reading may be and still be offered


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
        self.derivation = Derivation("rates", [], [], [], features=[table])
        self.derivation.score = placement.score
        self.placement = placement

    def close(self) -> None:
        """Record the roles, and pay for figures that were placed but reached no equation."""
        derivation = self.derivation
        derivation.features += sorted({f"{derivation.features[0]} {role}" for _, role in self.placement.roles})
        for figure, weight in self.placement.skipped:
            if weight >= UNDERSTOOD:
                derivation.accounted.update(figure.quantities)
            else:
                self.note("skipped number")
        used = derivation.used() | derivation.accounted
        for figure, _ in self.placement.roles:
            derivation.accounted.update(index for index in figure.quantities[1:] if index not in used)
            if figure.quantities and figure.quantities[0] not in used:
                self.note("placed a number that is not needed", -2)

    def unknown(self, label: str, unit: str | None = None, whole: bool = False, signed: bool = False) -> Unknown:
        self.derivation.unknowns.append(Variable(label, unit, whole, signed))
        return Unknown(len(self.derivation.unknowns) - 1)

    def equate(self, left: Expression, right: Expression, span: Span | None = None, origin: str = "") -> None:
        self.derivation.equations.append(Equation(left, right, span, origin))

    def note(self, feature: str, weight: float = 0.0) -> None:
        self.derivation.score += weight
        if feature not in self.derivation.features:
            self.derivation.features.append(feature)

    def fact(self, sentence: str) -> None:
        if sentence not in self.derivation.facts:
            self.derivation.facts.append(sentence)

    @property
    def open(self) -> int:
        """How many more equations it needs."""
        return len(self.derivation.unknowns) - len(self.derivation.equations)

    def ask(self, value: Expression, label: str = "", unit: str | None = None, origin: str = "") -> None:
        """What is no unknown yet becomes one, so that the equations give every answer."""
        if not isinstance(value, Unknown) and self.derivation.asked and self.derivation.equations[-1].right == value:
            return
        if not isinstance(value, Unknown):
            value, definition = self.unknown(label, unit), value
            self.equate(value, definition, origin=origin)
        variable = self.derivation.unknowns[value.slot]
        self.answer(value, label or variable.label, variable.unit)

    def answer(self, value: Expression, label: str, unit: str | None, form: str = "") -> None:
        if all(asked.expression != value for asked in self.derivation.asked):
            self.derivation.asked.append(Asked(value, label, unit, form))


class Shortlist:
    def __init__(self) -> None:
        self._solved: dict[tuple[float, ...], Derivation] = {}
        self._failed: Derivation | None = None
        self._best = _FLOOR
        self._solves = 0

    def wants(self, score: float) -> bool:
        return score > max(_FLOOR, self._best - _MARGIN) and self._solves < _MOST_SOLVES

    def offer(self, sheet: Sheet | None) -> None:
        if sheet is None or sheet.open or not sheet.derivation.asked or not self.wants(sheet.derivation.score):
            return
        derivation = sheet.derivation
        sheet.close()
        if len(derivation.unknowns) > MOST_UNKNOWNS or not self.wants(derivation.score):
            return
        self._solves += 1
        outcome = settle(derivation)
        if outcome.failure:
            if self._failed is None or derivation.score > self._failed.score:
                self._failed = derivation
            return
        derivation.roots = [outcome.unknowns, *outcome.other_roots]
        if any(abs(value) < 1e-9 for value in outcome.unknowns):
            sheet.note("an unknown is zero", -2.5)
        answers = tuple(float(f"{answer:.9g}") for answer in outcome.answers if answer is not None)
        if answers not in self._solved or derivation.score > self._solved[answers].score:
            self._solved[answers] = derivation
        self._best = max(self._best, derivation.score)

    def derivations(self) -> list[Derivation]:
        """A better reading that has no possible answer is kept: the problem itself may be at fault."""
        ranked = sorted(self._solved.values(), key=lambda derivation: -derivation.score)
        ranked = [derivation for derivation in ranked if derivation.score > self._best - _MARGIN]
        if self._failed and self._failed.score > max(self._best + 0.5, -2):
            for derivation in ranked:
                derivation.score -= 1
                derivation.features.append("a better reading failed")
            ranked.insert(0, self._failed)
        return ranked[:MOST_DERIVATIONS]
