"""What a setup comes to in floats, and whether that is possible."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ..algebra.expressions import Equation, Expression, Letter, Operation, Unknown, leaves
from ..algebra.numeric import Root, evaluate, solve_compiled, solve_numeric
from ..algebra.program import compile_equations
from ..jit.postfix import LETTER
from ..setup.structure import Setup, Variable

_FAULTS = ("", "not_whole", "negative", "underdetermined", "no_solution")  # the least grave first


class Outcome(NamedTuple):
    """`failure` is "", or underdetermined, contradictory, no_solution, no_question, not_whole or negative.

    The last two still have their values, and underdetermined has those that are fixed, with NaN for other unknowns.
    """

    failure: str
    unknowns: tuple[float, ...] = ()  # NaN for one that is left free or is symbolic
    answers: tuple[float | None, ...] = ()  # None for a symbolic answer
    others: Sequence[tuple[float, ...]] = ()  # the answers under the other sensible roots
    other_roots: Sequence[Root] = ()  # and the unknowns that give them


class _Candidate(NamedTuple):
    fault: str
    root: Root
    answers: tuple[float, ...]


def settle(setup: Setup) -> Outcome:
    """Solve, unless setup.roots is set, and choose the root that makes most sense."""
    if not setup.asked:
        return Outcome("no_question")
    roots, clash, symbolic = setup.roots, False, False
    unseen = [asked.expression for asked in setup.asked]
    if roots is None:
        code, values, _ = compile_equations(setup.equations)
        roots, clash = solve_compiled(code, values, len(setup.unknowns))
        symbolic = max(code.tolist(), default=0) >= LETTER
    else:
        for equation in setup.equations:
            unseen += equation[:2]
    if symbolic or _hold_letter(unseen):
        return _settle_symbolic(setup)
    if not roots:
        return Outcome("contradictory" if clash else "no_solution")
    rest: Sequence[_Candidate] = ()
    if len(roots) == 1:
        best = _candidate(setup, roots[0])
    else:
        best, *rest = _sensible([_candidate(setup, root) for root in roots])
    if best.fault in ("underdetermined", "no_solution"):
        return Outcome(best.fault, best.root)
    if not rest:
        return Outcome(best.fault, best.root, best.answers, [], [])
    return Outcome(best.fault, best.root, best.answers, [c.answers for c in rest], [c.root for c in rest])


def holds_letter(expression: Expression) -> bool:
    """Whether it has a given with no number."""
    return _hold_letter([expression])


def _hold_letter(nodes: list[Expression]) -> bool:
    """The list grows as it is walked, which is quicker than recursion."""
    for node in nodes:
        if type(node) is Operation:
            nodes += node.operands
        elif type(node) is Letter and node.name != "pi":
            return True
    return False


def _candidate(setup: Setup, root: Root) -> _Candidate:
    answers = tuple([evaluate(asked.expression, root) for asked in setup.asked])
    if math.isfinite(sum(answers)):
        return _Candidate(_fault(setup.unknowns, root), root, answers)
    if not any(map(math.isnan, root)):
        return _Candidate("no_solution", root, answers)
    # x + y is fixed by 2x + 2y = 10 although neither x nor y is.
    if any(not isinstance(asked.expression, Unknown) for asked in setup.asked):
        n = len(root)
        for wider in solve_numeric(_with_asked(setup), n + len(answers)):
            if math.isfinite(sum(wider[n:])) and all(map(_alike, root, wider)):
                return _Candidate(_fault(setup.unknowns, root), root, wider[n:])
    return _Candidate("underdetermined", root, answers)


def _with_asked(setup: Setup) -> list[Equation]:
    """The equations, and one more unknown for each thing asked."""
    first = len(setup.unknowns)
    definitions = (Equation(Unknown(first + k), asked.expression) for k, asked in enumerate(setup.asked))
    return [*setup.equations, *definitions]


def _fault(variables: Sequence[Variable], root: Root) -> str:
    fault = ""
    for variable, value in zip(variables, root, strict=False):
        if value < -1e-9 and not variable.signed:
            return "negative"
        if variable.whole and 1e-6 < value % 1 < 1 - 1e-6:
            fault = "not_whole"
    return fault


def _alike(a: float, b: float) -> bool:
    return math.isclose(a, b, rel_tol=1e-7, abs_tol=1e-12) or (math.isnan(a) and math.isnan(b))


def _sensible(candidates: list[_Candidate]) -> list[_Candidate]:
    """The best candidate, then the other possible ones whose answers differ by more than their order."""
    if any(candidate.fault == "underdetermined" for candidate in candidates):
        # x*y = 2*x holds at x = 0 for any y, which is no reason to say that x is 0.
        candidates = [c for c in candidates if c.fault == "underdetermined" or 0 not in c.root]
    kept: list[_Candidate] = []
    for candidate in sorted(candidates, key=_preference):
        answers = sorted(candidate.answers)
        repeated = any(all(map(_alike, answers, sorted(earlier.answers))) for earlier in kept)
        if not kept or not (candidate.fault or repeated):
            kept.append(candidate)
    return kept


def _preference(candidate: _Candidate) -> tuple[int, int, int, int, tuple[float, ...]]:
    """Possible, then positive, then with no zero, then the smaller first."""
    fault, root, answers = candidate
    return (
        _FAULTS.index(fault),
        sum(value < 0 for value in answers),
        sum(value < 0 for value in root),
        root.count(0),
        tuple(round(abs(value), 9) for value in answers),
    )


def _settle_symbolic(setup: Setup) -> Outcome:
    """Trial values for the letters show whether the answers are fixed. They say nothing of sign or wholeness."""
    n, equations = len(setup.unknowns), _with_asked(setup)
    sides = [side for equation in equations for side in (equation.left, equation.right)]
    names = sorted({leaf.name for side in sides for leaf in leaves(side) if isinstance(leaf, Letter)} - {"pi"})
    failure = ""
    for attempt in range(4):  # sqrt(a - b) is real for only some trial values
        renamed = {name: Letter(name + "'" * attempt) for name in names}
        trial = [Equation(_renamed(e.left, renamed), _renamed(e.right, renamed)) for e in equations]
        roots, clash = solve_compiled(*compile_equations(trial)[:2], n + len(setup.asked))
        if any(math.isfinite(sum(root[n:])) and any(root[n:]) for root in roots) or (
            len(roots) == 1 and math.isfinite(sum(roots[0][n:]))
        ):
            return Outcome("", (math.nan,) * n, (None,) * len(setup.asked))
        failure = "underdetermined" if roots else "contradictory" if clash else "no_solution"
        if failure != "no_solution":
            break
    return Outcome(failure)


def _renamed(expression: Expression, letters: dict[str, Letter]) -> Expression:
    if isinstance(expression, Operation):
        return Operation(expression.operator, tuple(_renamed(operand, letters) for operand in expression.operands))
    return letters.get(expression.name, expression) if isinstance(expression, Letter) else expression
