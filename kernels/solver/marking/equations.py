"""A student's equations, in the student's own letters: which follow from those above, and which say something new."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ...algebra.expressions import Equation, Expression, Number, Operation, Unknown, apply, constant, is_linear, leaves
from ...algebra.numeric import Root, evaluate, solve_numeric
from ...algebra.working import slots_of
from ...jit.solve import MAX_EQUATIONS, MAX_UNKNOWNS
from .claims import Side
from .slips import DRIFT, Fault, is_near, is_rounding_of, slips_in

_TRIALS = (Fraction(137, 100), Fraction(291, 100), Fraction(53, 100), Fraction(419, 100))


def letters_of(equation: Equation) -> set[int]:
    return set(slots_of(equation.left, equation.right))


def holds(equation: Equation, root: Sequence[float]) -> bool:
    """A number of several decimal places may have been rounded."""
    left, right = evaluate(equation.left, root), evaluate(equation.right, root)
    numbers = [leaf.value for side in equation[:2] for leaf in leaves(side) if isinstance(leaf, Number)]
    is_rough = any(one.denominator > 20 for one in numbers) and any(_is_long(root[k]) for k in letters_of(equation))
    is_rough |= any(one.denominator > 100 for one in numbers)
    size = max(map(abs, numbers), default=1)
    return math.isclose(left, right, rel_tol=DRIFT if is_rough else 1e-7, abs_tol=1e-7 * float(size))


def _is_long(value: float) -> bool:
    return math.isfinite(value) and not is_near(value * 100, round(value * 100), 1e-7)


def roots_of(equations: Sequence[Equation], n: int) -> list[Root]:
    """With NaN for a letter that they leave free."""
    is_within_limits = 0 < len(equations) < MAX_EQUATIONS and n <= MAX_UNKNOWNS
    return solve_numeric(equations, n) if is_within_limits else [(math.nan,) * n]


def points_of(equations: Sequence[Equation], n: int) -> list[Root]:
    """Roots in which each free letter has some value of no significance."""
    pinned, roots = list(equations), roots_of(equations, n)
    for k in range(n):
        if roots and math.isnan(roots[0][k]):
            pinned.append(Equation(Unknown(k), Number(_TRIALS[k % len(_TRIALS)] + k)))
            roots = roots_of(pinned, n)
    return roots


class System:
    """The equations that stand so far."""

    def __init__(self, n: int, given: Sequence[Equation]) -> None:
        self.n, self.equations = n, list(given)
        self.last: list[Equation] = list(given)  # every one that was written, for naming a slip
        self.settled: set[int] = set()  # letters that have been given a bare number

    def add(self, equation: Equation, result: Side | None, settles: bool) -> tuple[bool, Fault | None]:
        """Whether it is something new, and its fault if it should have followed and does not.

        `result` is its right side, if the left is one letter and the right one number. It `settles` its letter if
        it goes on to a number.
        """
        own, before = letters_of(equation), self.last
        self.last = [*before, equation]
        is_restated = isinstance(equation.left, Unknown) and own <= self.settled and len(own) == 1
        if settles and isinstance(equation.left, Unknown):
            self.settled.add(equation.left.slot)
        points = points_of(self.equations, self.n)
        if any(self._fits(equation, result, point) for point in points):
            return False, self._turned(equation, before)
        known = {slot for one in self.equations for slot in letters_of(one)}
        roots = roots_of(self.equations, self.n)
        is_open = not own <= known or not roots or any(math.isnan(roots[0][slot]) for slot in own)
        if is_open and (not own <= known or roots_of([*self.equations, equation], self.n)):
            self.equations.append(equation)
            return True, None
        self._give_way_to(equation)
        if is_restated:  # the letter is used again, for something else or in another unit
            return True, None
        return False, Fault(f"This does not follow from the lines above{self._usual_slip(equation, before)}.")

    def _fits(self, equation: Equation, result: Side | None, point: Root) -> bool:
        if holds(equation, point):
            return True
        if not result:
            return False
        value, written = evaluate(equation.left, point), evaluate(result.as_written, ())
        places, is_whole = result.numbers[0].places, math.isfinite(value) and is_near(value, round(value))
        may_round = result.is_rough or _is_long(value) or (places == 0 and not is_whole)
        is_converted = result.unit is not None and any(is_near(value * k, written) for k in (1, 100, 0.01))
        return is_converted or (
            may_round and (is_rounding_of(value, written, places) or is_near(value, written, DRIFT))
        )

    def _give_way_to(self, equation: Equation) -> None:
        """So that later lines are judged on whether they carry on from it."""
        kept = [equation]
        for other in self.equations:
            if not letters_of(other) <= letters_of(equation) and roots_of([*kept, other], self.n):
                kept.append(other)
        self.equations = kept

    def _usual_slip(self, equation: Equation, before: list[Equation]) -> str:
        points = points_of([equation], self.n)
        for earlier in reversed(before[-2:]):
            if letters_of(earlier) <= letters_of(equation):
                for slip, misread in _slips(earlier):
                    if any(holds(misread, point) for point in points):
                        return f": {slip}"
        return ""

    def _turned(self, equation: Equation, before: list[Equation]) -> Fault | None:
        """An inequality with the right boundary may still point the wrong way."""
        earlier = next((one for one in reversed(before) if letters_of(one) == letters_of(equation)), None)
        if earlier and direction_of(earlier, self.n) * direction_of(equation, self.n) < 0:
            return Fault(
                "The inequality points the wrong way: only multiplying or dividing by a negative number turns it."
            )
        return None


def inequivalence(before: Expression, after: Expression, n: int) -> Fault | None:
    """Of two expressions that should be equal whatever their letters are."""
    points = [[float(trial) + k for k in range(n)] for trial in _TRIALS[:2]]

    def is_equal(tree: Expression) -> bool:
        return all(holds(Equation(tree, after), point) for point in points)

    if is_equal(before):
        return None
    slip = next(
        (f": {slip}" for slip, misread in sorted(slips_in(before), key=lambda one: one[0]) if is_equal(misread)), ""
    )
    return Fault(f"This is not the same expression{slip}.")


def direction_of(equation: Equation, n: int) -> float:
    """Positive for a linear inequality in one letter that holds above its boundary, negative below; otherwise 0."""
    if equation.sign == "=" or len(letters_of(equation)) != 1 or not all(map(is_linear, equation[:2])):
        return 0.0
    gap = apply("-", equation.left, equation.right)
    return (evaluate(gap, (2.0,) * n) - evaluate(gap, (1.0,) * n)) * (1 if ">" in equation.sign else -1)


def _slips(equation: Equation) -> Iterator[tuple[str, Equation]]:
    left, right = equation[:2]
    yield from sorted(
        [
            *((slip, Equation(side, right)) for slip, side in slips_in(left)),
            *((slip, Equation(left, side)) for slip, side in slips_in(right)),
        ],
        key=lambda found: found[0],
    )
    yield "a sign is wrong", Equation(left, apply("*", constant(-1), right))
    for undoing in _mistaken_undoings(left):
        yield "the wrong operation is used to undo a product", Equation(undoing, right)


def _mistaken_undoings(side: Expression) -> Iterator[Expression]:
    if isinstance(side, Operation) and side.operator in ("*", "/"):
        first, second = side.operands
        yield apply("*", first, second) if side.operator == "/" else apply("/", second, first)
        yield apply("+", first, second)
