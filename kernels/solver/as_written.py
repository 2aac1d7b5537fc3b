"""An equation that the text writes out is taken as written: no reading that breaks it is offered."""

import math
from itertools import permutations
from typing import NamedTuple

from ..algebra.expressions import Equation, Expression, Number, Operation, Unknown, is_linear, leaves
from ..algebra.numeric import evaluate, solve_compiled
from ..algebra.program import compile_equations
from ..setup.notation import BOUNDS
from ..setup.structure import Setup
from ..sources.naming.lexicon import lexicon
from ..sources.outcome import Outcome
from ..sources.registry import LEARNED
from ..sources.relations.written import find_equations
from ..text.reading import Reading

MOST_LETTERS = 4


class WrittenSystem(NamedTuple):
    equations: list[Equation]
    letters: list[str]
    is_whole: bool  # the text has no number outside it
    only_says_solve: bool  # nor any word but the likes of "solve the system for x and y"

    def failure(self) -> str:
        """As `settle` names it, where the equations are all that is told and nothing, or anything, solves them."""
        if not self.is_whole:
            return ""
        roots, clash = solve_compiled(*compile_equations(self.equations)[:2], len(self.letters))
        if not roots:
            return "contradictory" if clash else "no_solution"
        asks_for_all = len(self.letters) == 1 or (self.only_says_solve and len(self.equations) > 1)
        return "underdetermined" if asks_for_all and any(map(math.isnan, roots[0])) else ""

    def allows(self, setup: Setup, outcome: Outcome) -> bool:
        """The network reads numbers and not signs, so it must find values that fit. Rules must where they name them."""
        named = [variable.letter for variable in setup.unknowns]
        if setup.proposer in LEARNED:
            values = [value for value in (*outcome.unknowns, *outcome.answers) if value is not None]
            fixed = self.is_whole or len(self.equations) >= len(self.letters)
            return not fixed or any(map(self._holds, permutations(values, len(self.letters))))
        if not self.is_whole or not outcome.unknowns or not set(self.letters) <= set(named):
            return True
        root = tuple(outcome.unknowns[named.index(letter)] for letter in self.letters)
        return any(map(math.isnan, root)) or self._holds(root)

    def proves(self, setup: Setup, outcome: Outcome) -> bool:
        """Whether the answers are plainly right: all that is asked is the letters, and they fit when put back in."""
        named = [variable.letter for variable in setup.unknowns]
        asked = [one.expression.slot if isinstance(one.expression, Unknown) else -1 for one in setup.asked]
        if not self.only_says_solve or outcome.failure or sorted(named) != sorted(self.letters):
            return False
        roots = (
            tuple(root[named.index(letter)] for letter in self.letters)
            for root in (outcome.unknowns, *outcome.other_roots)
        )
        is_square = len(self.equations) == len(self.letters) and sorted(asked) == list(range(len(named)))
        return is_square and all(map(self._holds, roots)) and all(map(_is_polynomial, setup.expressions()))

    def _holds(self, root: tuple[float, ...]) -> bool:
        sides = ((evaluate(equation.left, root), evaluate(equation.right, root)) for equation in self.equations)
        return all(math.isclose(left, right, rel_tol=1e-6, abs_tol=1e-6) for left, right in sides)


def written_system(reading: Reading) -> WrittenSystem | None:
    """None where the text only gives values to letters, as in "r = 5"."""
    written = find_equations(reading) if "=" in reading.text or "＝" in reading.text else None
    if written is None or written.calls or len(written.letters) > MOST_LETTERS:
        return None
    if all(isinstance(equation.left, Unknown) and not _has_unknown(equation) for equation in written.equations):
        return None
    is_whole = all(quantity.token in written.inside and not quantity.role for quantity in reading.quantities)
    outside = {token.word for at, token in enumerate(reading.tokens) if at not in written.inside}
    others = outside - lexicon().classes["solving"] - lexicon().classes["written"]
    is_bare = (
        "solve" in outside and others <= set(written.letters) and (not others or len(others) == len(written.letters))
    )
    return WrittenSystem(written.equations, written.letters, is_whole, is_whole and is_bare)


def _is_polynomial(expression: Expression) -> bool:
    """Sums, products and squares alone, with no function whose roots the solver may miss."""
    if not isinstance(expression, Operation):
        return True
    operator, operands = expression
    if operator == "^":
        return isinstance(operands[0], Unknown) and isinstance(operands[1], Number) and operands[1].value == 2
    is_plain = operator in ("+", "-", "*", "neg") or (operator == "/" and isinstance(operands[1], Number))
    return is_plain and all(map(_is_polynomial, operands))


def _has_unknown(equation: Equation) -> bool:
    return any(not isinstance(leaf, Number) for leaf in leaves(equation.right))


def has_several_boundaries(setup: Setup, outcome: Outcome) -> bool:
    """x^2 > 4 and 1/x > 2 do not hold on one side of one number, which is all that an answer can say."""
    if not any(asked.form in BOUNDS and len(asked.label) == 1 for asked in setup.asked):
        return False
    return bool(outcome.others) or not all(map(is_linear, setup.expressions()))
