"""Solve exactly by substitution, as one would on paper, and write down each step.

The root is already known in floats. It settles every choice of sign or branch, so only one path is followed.
"""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from . import polynomials as poly
from .expressions import Equation, Expression, Number, Operation, Unknown, apply, constant
from .numeric import evaluate
from .polynomials import Atom, Polynomial, TooHard
from .rationals import are_equal, nearest_simple, rational_value
from .ratios import Ratio, normal_form, over_one_denominator, reduced, simplify
from .working import Line, Working, slots_of

_ROUNDS = 48
_ZERO = constant(0)
_INVERSES = {"exp": "log", "sin": "asin", "cos": "acos", "tan": "atan"}
_INVERSES |= {inverse: function for function, inverse in _INVERSES.items()}
_OPENED = ("sqrt", "abs", "min", "max")  # undoing one of these helps even if the unknown is on both sides

_Sides = tuple[Expression, Expression]


class _Plan(NamedTuple):
    """To solve a line for atom^power, in which it is linear or quadratic."""

    cost: tuple[int, ...]
    line: Line
    atom: Atom
    power: int


class Elimination(Working):
    """`root` has NaN for an unknown that is free or symbolic. Raises TooHard rather than work for long."""

    def __init__(self, equations: Sequence[Equation], root: Sequence[float]) -> None:
        super().__init__(equations)
        self.root = root
        self.approximate = False  # whether some value could be found only in floats
        unmet = list(self.given)
        for _ in range(_ROUNDS):
            unmet = self._past_definitions(unmet)
            numerators = {line.number: self._numerator(line) for line in unmet}
            unmet = [line for line in unmet if poly.slots_in(numerators[line.number])]
            if not unmet:
                break
            plans = (plan for line in unmet for plan in self._plans(line, numerators[line.number]))
            plan = min(plans, key=lambda plan: plan.cost, default=None)
            if plan is None:
                self._take_from_floats(unmet)
                continue
            unmet.remove(plan.line)
            unmet[:0] = self._carry_out(plan)
        else:
            raise TooHard
        for slot, line in reversed(list(self.found.items())):
            if (filled := self.substitute(line, right_only=True)) is not line:
                self.found[slot] = self._tidied(filled)

    def value(self, expression: Expression, record: bool = False) -> Expression:
        """The expression in its simplest form, given all that was found. With `record`, the steps are written."""
        used: list[int] = []
        filled = self.filled(expression, used)
        if record and not isinstance(expression, Unknown):
            line = Line(0, expression, filled)
            if used:
                line = line._replace(number=self.write("fill", list(dict.fromkeys(used)), [line[1:]], None))
            self.write("answer", [line.number] if used else [], [(expression, simplify(filled))], None)
        return simplify(filled, decimals=False)

    def _past_definitions(self, unmet: list[Line]) -> list[Line]:
        """Work out each line that gives an unknown from what is known, which takes no plan. Returns the others."""
        others = []
        for line in unmet:
            new = isinstance(line.left, Unknown) and line.left.slot not in self.found
            if new and not slots_of(self.filled(line.right, [])):
                self.found[slots_of(line.left)[0]] = self._tidied(self.substitute(line))
            else:
                others.append(line)
        return others

    def _tidied(self, line: Line) -> Line:
        simplest = simplify(line.right)
        return self.then(line, "collect" if slots_of(simplest) else "evaluate", line.left, simplest)

    def _forms(self, line: Line) -> tuple[Ratio, Ratio]:
        left, right = self.filled(line.left, []), self.filled(line.right, [])
        expand = len(slots_of(left, right)) > 1  # (1 + r)^2 = 1.21 is better undone than multiplied out
        return normal_form(left, expand), normal_form(right, expand)

    def _numerator(self, line: Line) -> Polynomial:
        left, right, _ = over_one_denominator(*self._forms(line))
        difference = poly.add(left, right, -1)
        return poly.without(difference, self._needless_factor(difference))

    def _needless_factor(self, polynomial: Polynomial) -> poly.Monomial:
        """A factor of every term that is not zero at the root. An unknown that cancels goes this way."""
        shared = poly.common_monomial(polynomial)
        factor = tuple((atom, power) for atom, power in shared if atom.slots and evaluate(atom.tree, self.root) != 0)
        return factor if poly.slots_in(poly.without(polynomial, factor)) else ()

    def _plans(self, line: Line, numerator: Polynomial) -> Iterator[_Plan]:
        atoms = [atom for atom in poly.atoms_in(numerator) if atom.slots]
        n_unknowns = len(poly.slots_in(numerator))
        for atom in atoms:
            coefficients = poly.by_power(numerator, atom)
            power, degree = math.gcd(*coefficients), max(coefficients)
            lead = coefficients[degree]
            rivals = [other for other in atoms if other != atom and other.slots & atom.slots]
            if isinstance(atom.tree, Operation):
                opened = atom.tree.operator in _OPENED
                if (rivals and not opened) or not (opened or self._can_undo(atom.tree)):
                    continue
            elif rivals:
                continue
            if degree > 2 * power or evaluate(poly.tree_of(lead), self.root) == 0:
                continue
            linear = degree == 1 and isinstance(atom.tree, Unknown)
            difficulty = (2 if poly.slots_in(lead) else 0) if linear else (1 if n_unknowns == 1 else 3)
            alone = atom.tree in (line.left, line.right)
            free = math.isnan(evaluate(atom.tree, self.root))
            cost = (difficulty, n_unknowns > 1, not alone, n_unknowns, poly.number_in(lead) not in (1, -1), free)
            yield _Plan(cost, line, atom, power)

    @staticmethod
    def _can_undo(tree: Operation) -> bool:
        return tree.operator in _INVERSES or (tree.operator == "^" and not all(map(slots_of, tree.operands)))

    def _carry_out(self, plan: _Plan) -> list[Line]:
        """Solve the line. Returns what is left of it, if a power or a function had to be undone."""
        line = self.substitute(plan.line)
        subject = plan.atom.tree if plan.power == 1 else apply("^", plan.atom.tree, constant(plan.power))
        if line.right == subject:
            line = Line(line.number, line.right, line.left)
        if line.left == subject and not plan.atom.slots.intersection(slots_of(line.right)):
            line = self._tidied(line)
        else:
            line = self._isolate(line, plan, subject)
        if isinstance(subject, Unknown):
            self.found[subject.slot] = line
            return []
        assert isinstance(subject, Operation)
        kind, options = self._undone(subject, line.right)
        return [self._choose(line, kind, options)]

    def _isolate(self, line: Line, plan: _Plan, subject: Expression) -> Line:
        left, right, denominator = over_one_denominator(*self._forms(line))
        if poly.number_in(denominator) is None:
            whole = math.lcm(*(value.denominator for part in (left, right, denominator) for value in part.values()))
            left, right, denominator = (poly.scale(part, whole) for part in (left, right, denominator))
            line = self.then(line, "clear", poly.tree_of(left), poly.tree_of(right), poly.tree_of(denominator))
        else:
            line = self.then(line, "collect", poly.tree_of(left), poly.tree_of(right))
        difference = poly.add(left, right, -1)
        if factor := self._needless_factor(difference):
            line = self._moved(line, poly.tree_of(difference), _ZERO, right, False)
            left = difference = poly.without(difference, factor)
            right = {}
            line = self.then(line, "cancel", poly.tree_of(difference), _ZERO, poly.tree_of({factor: Fraction(1)}))
        by_power = poly.by_power(difference, plan.atom)
        is_settled = max(by_power) == plan.power and plan.atom not in poly.atoms_in(right)  # -4s = -520 can stand
        swaps = max(by_power[max(by_power)].values()) < 0 and not (is_settled and len(poly.slots_in(difference)) == 1)
        if swaps:
            left, difference = right, poly.scale(difference, -1)
            by_power = poly.by_power(difference, plan.atom)
        c, b, a = (by_power.get(k * plan.power, {}) for k in range(3))
        if a:
            line = self._moved(line, poly.tree_of(difference), _ZERO, poly.add(left, difference, -1), swaps)
            return self._quadratic(line, subject, a, b, c)
        taken = poly.add(left, poly.add(difference, c, -1), -1)
        rest, coefficient = poly.scale(c, -1), poly.tree_of(b)
        if poly.number_in(b) == 1:
            return self._moved(line, subject, poly.tree_of(rest), taken, swaps)
        term = apply("*", coefficient, subject) if len(b) > 1 else poly.tree_of(poly.add(difference, c, -1))
        line = self._moved(line, term, poly.tree_of(rest), taken, swaps)
        return self.then(line, "divide", subject, reduced(rest, b).tree(), coefficient)

    def _moved(self, line: Line, left: Expression, right: Expression, taken: Polynomial, swaps: bool) -> Line:
        moved = self.then(line, "move", left, right, poly.tree_of(taken) if taken else None)
        if moved is not line:
            self.steps[-1] = self.steps[-1]._replace(swapped=swaps)
        return moved

    def _quadratic(self, line: Line, subject: Expression, *coefficients: Polynomial) -> Line:
        a, b, c = map(poly.tree_of, coefficients)
        radical = apply("sqrt", apply("-", apply("^", b, constant(2)), apply("*", apply("*", constant(4), a), c)))
        minus_b = poly.tree_of(poly.scale(coefficients[1], -1))
        roots = [apply("/", apply(sign, minus_b, radical), apply("*", constant(2), a)) for sign in "+-"]
        values = [value for root in roots if (value := rational_value(root)) is not None]
        if len(values) == 2:
            line = self.then(line, "factor", apply("*", *(_factor(subject, value) for value in values)), _ZERO)
            return self._choose(line, "zero_product", [(subject, Number(value)) for value in dict.fromkeys(values)])
        number = self.write("quadratic_formula", [line.number], [(subject, root) for root in roots], None)
        return self._choose(line._replace(number=number), "evaluate", [(subject, simplify(root)) for root in roots])

    def _choose(self, line: Line, kind: str, options: list[_Sides]) -> Line:
        """Write the options and keep the one that the root bears out; failing that, the one that is greatest."""
        number = self.write(kind, [line.number], options, None)
        if len(options) == 1:
            return Line(number, *options[0])
        gaps = [abs(evaluate(left, self.root) - evaluate(right, self.root)) for left, right in options]
        if math.isfinite(sum(gaps)):
            chosen = options[gaps.index(min(gaps))]
        else:
            chosen = max(options, key=lambda sides: evaluate(sides[1], self.root))
        return Line(self.write("choose", [number], [chosen], None), *chosen)

    def _undone(self, subject: Operation, value: Expression) -> tuple[str, list[_Sides]]:
        """From subject = value, what an operand of the subject may equal."""
        operator, (inner, *others) = subject
        if operator == "^":
            return _unraised(inner, others[0], value)
        if operator == "sqrt":
            return "square", [(inner, apply("^", value, constant(2)))]
        if operator == "abs":
            return "cases", [(inner, value), (inner, simplify(apply("neg", value)))]
        if operator in ("min", "max"):
            return "cases", [(operand, value) for operand in subject.operands]
        inverse = apply(_INVERSES[operator], value)
        supplement: list[_Sides] = [(inner, apply("-", constant(180), inverse))] if operator == "sin" else []
        if operator == "tan" and evaluate(value, self.root) < 0:
            inverse = apply("+", constant(180), inverse)
        return "logarithm" if operator == "exp" else "invert", [(inner, inverse), *supplement]

    def _take_from_floats(self, unmet: list[Line]) -> None:
        """No rearranging helps: take one unknown from the root, exactly if a simple fraction bears the test."""
        lines = [self.substitute(line) for line in unmet]
        slots = slots_of(*(side for line in lines for side in (line.left, line.right)))
        slot = next((slot for slot in slots if math.isfinite(self.root[slot])), None)
        if slot is None:
            raise TooHard
        guesses = [nearest_simple(value) if math.isfinite(value) else Fraction(1) for value in self.root]
        exact = all(are_equal(line.left, line.right, guesses) for line in lines)
        self.approximate = self.approximate or not exact
        sides = Unknown(slot), Number(guesses[slot] if exact else Fraction(f"{self.root[slot]:.12g}"))
        number = self.write("trial" if exact else "approximate", [line.number for line in lines], [sides], None)
        self.found[slot] = Line(number, *sides)
        # What the value was found from is spent, or it would be solved again for an unknown that cancels.
        unmet[:] = [line for line in lines if set(slots_of(line.left, line.right)) != {slot}]


def _factor(subject: Expression, root: Fraction) -> Expression:
    top, bottom = root.as_integer_ratio()
    term = subject if bottom == 1 else apply("*", constant(bottom), subject)
    return apply("-" if top > 0 else "+", term, constant(abs(top))) if top else term


def _unraised(base: Expression, exponent: Expression, value: Expression) -> tuple[str, list[_Sides]]:
    """From base^exponent = value, where only one of the two holds an unknown."""
    if slots_of(exponent):
        logarithms = apply("/", apply("log", value), apply("log", base))
        estimate = evaluate(logarithms, ())
        guess = Number(nearest_simple(estimate)) if math.isfinite(estimate) else None
        return "logarithm", [
            (exponent, guess if guess and are_equal(apply("^", base, guess), value, ()) else logarithms)
        ]
    degree = rational_value(exponent)
    odd = degree is not None and degree % 2 == 1
    if odd and evaluate(value, ()) < 0:
        size = simplify(apply("neg", value))
        return "root", [(base, apply("neg", apply("^", size, simplify(apply("/", constant(1), exponent)))))]
    root = (
        apply("sqrt", value) if degree == 2 else apply("^", value, simplify(apply("/", constant(1), exponent), False))
    )
    even = degree is not None and degree % 2 == 0 and rational_value(value) != 0
    return "root", [(base, root), (base, apply("neg", root))] if even else [(base, root)]
