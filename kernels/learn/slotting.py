"""Finding a label's numbers in the text. A label spells them its own way: 0.01*60 for 60%, 1.2 for "20% more".

In the equations that come out, Number.quantity is the index of an operand.
"""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce

from ..algebra.expressions import Equation, Expression, Number, Operation, apply, constant, with_numbers
from ..algebra.numeric import solve_numeric
from ..sources.operands import CONSTANTS, Operand
from ..text.reading import Reading
from .labels import Unusable, matches

_HUNDREDTH = Fraction(1, 100)


def slot_numbers(
    reading: Reading, operands: Sequence[Operand], equations: Sequence[Equation], root: tuple[float, ...]
) -> list[Equation]:
    """Equations with the same root, or one that differs by a factor of 100."""
    places: dict[Fraction, list[int]] = {}
    for index, operand in enumerate(operands[: -len(CONSTANTS)]):
        if not _merely_counts(reading, operand):
            places.setdefault(operand.value, []).append(index)
    hundredfold = {100 * operand.value for operand in operands if operand.scaled or operand.implied == "coin"}
    if any(operand.implied == "coin" for operand in operands):
        hundredfold |= {100 * one.value for one in reading.quantities if one.unit and one.unit.name == "dollar"}
    sides = [[with_numbers(side, lambda number: constant(number.value)) for side in one[:2]] for one in equations]
    # 5n + 10d = 315 is as true in dollars. Where that fails, the factor of 100 has to stay.
    for keep_factor in (False, True):
        slotter = _Slotter(places, hundredfold, keep_factor)
        slotted = [
            Equation(slotter.slot(left), slotter.slot(right), sign=one.sign)
            for (left, right), one in zip(sides, equations, strict=True)
        ]
        for found in solve_numeric(slotted, len(root)):
            if all(map(matches, found, root)):
                return slotted
    raise Unusable("the label's numbers are not those of the text")


def _merely_counts(reading: Reading, operand: Operand) -> bool:
    """As in "two numbers" and "one of them": a 2 or a 1 in the label is seldom these."""
    if operand.quantity < 0:
        return False
    quantity = reading.quantities[operand.quantity]
    abstract = quantity.noun >= 0 and reading.tokens[quantity.noun].kind == "math"
    return quantity.form == "words" and quantity.value <= 4 and (abstract or quantity.value == 1)


class _Slotter:
    def __init__(self, places: dict[Fraction, list[int]], hundredfold: set[Fraction], keep_factor: bool) -> None:
        self.places, self.hundredfold, self.keep_factor = places, hundredfold, keep_factor
        self.taken: Counter[Fraction] = Counter()

    def slot(self, part: Expression) -> Expression:
        if isinstance(part, Number):
            return self._number(part.value)
        if not isinstance(part, Operation):
            return part
        first = part.operands[0]
        if part.operator == "neg" and isinstance(first, Number) and -first.value in self.places:
            return self._number(-first.value)
        if part.operator == "^" and part.operands[1] in (constant(2), constant(3)):
            return apply("^", self.slot(first), part.operands[1])
        is_dozens = part.operator == "*" and part.operands[1] == constant(12)  # "15 dozen" is read as 180
        if (
            is_dozens
            and isinstance(first, Number)
            and first.value not in self.places
            and 12 * first.value in self.places
        ):
            return self._take(12 * first.value)
        if part.operator in ("*", "/"):
            return self._product(part)
        return Operation(part.operator, tuple(map(self.slot, part.operands)))

    def _take(self, value: Fraction) -> Number:
        """Equal numbers of the text are taken in turn."""
        places = self.places[value]
        self.taken[value] += 1
        return Number(value, places[(self.taken[value] - 1) % len(places)])

    def _number(self, value: Fraction) -> Expression:
        if value in self.places:
            return self._take(value)
        if value in self.hundredfold and value / 100 in self.places:
            share = self._take(value / 100)
            return apply("*", share, constant(100)) if self.keep_factor else share
        if value == 100 and self.hundredfold and not self.keep_factor:
            return constant(1)
        for known in self.places:
            if known.denominator > 1 and abs(known - value) < abs(value) / 300:
                return self._take(known)
            if known == -value:
                return apply("neg", self._take(known))
            if 0 < known < 1 and abs(value - 1) == known:
                return apply("+" if value > 1 else "-", constant(1), self._take(known))
        return constant(value)

    def _product(self, part: Operation) -> Expression:
        above: list[Expression] = []
        below: list[Expression] = []
        _factors(part, above, below)
        joined = self._join_percent(above, below) or self._join_fraction(above, below)
        if not joined:
            return Operation(part.operator, tuple(map(self.slot, part.operands)))
        while self._join_percent(above, below) or self._join_fraction(above, below):
            pass
        top = reduce(lambda a, b: apply("*", a, b), map(self.slot, above))
        return reduce(lambda a, b: apply("/", a, b), map(self.slot, below), top)

    def _join_percent(self, above: list[Expression], below: list[Expression]) -> bool:
        """60 * 0.01 and 60 / 100 become 0.6."""
        for factors, scale in ((above, constant(_HUNDREDTH)), (below, constant(100))):
            if scale not in factors or (scale.value in self.places and not self.hundredfold):
                continue
            for at, factor in enumerate(above):
                if isinstance(factor, Number) and {factor.value, abs(factor.value - 100)} & self.hundredfold:
                    above[at] = constant(factor.value / 100)
                    factors.remove(scale)
                    return True
        return False

    def _join_fraction(self, above: list[Expression], below: list[Expression]) -> bool:
        """2 * x / 3 becomes 2/3 * x, and x / 2 becomes 1/2 * x, where the text has that fraction."""
        for divisor in below:
            if not isinstance(divisor, Number) or divisor.value == 0:
                continue
            for at, factor in enumerate(above):
                if isinstance(factor, Number) and factor.value / divisor.value in self.places:
                    share = factor.value / divisor.value
                    if share.denominator > 1 and not (factor.value in self.places and divisor.value in self.places):
                        above[at] = constant(share)
                        below.remove(divisor)
                        return True
            if divisor.value not in self.places and 1 / divisor.value in self.places:
                above.insert(0, constant(1 / divisor.value))
                below.remove(divisor)
                return True
        return False


def _factors(part: Expression, above: list[Expression], below: list[Expression]) -> None:
    if isinstance(part, Operation) and part.operator in ("*", "/"):
        _factors(part.operands[0], above, below)
        (above if part.operator == "*" else below).append(part.operands[1])
        last = part.operands[1]
        if part.operator == "*" and isinstance(last, Operation) and last.operator in ("*", "/"):
            _factors(above.pop(), above, below)
    else:
        above.append(part)
