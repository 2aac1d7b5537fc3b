"""The solution of a system in terms of its numbers, which tells whether two equation templates are one."""

from collections.abc import Sequence
from typing import Any

from .expressions import Equation

MAX_OPERATIONS = 120


def symbolic_solution(equations: Sequence[Equation], n_unknowns: int) -> tuple[Any, ...] | None:
    """Each unknown as a SymPy expression in lowest terms, in which Number(_, k) is the symbol n<k>.

    Equal solutions compare and hash equal. None unless the system has one solution and is linear once its denominators
    are cleared and unknowns already found are put in.
    """
    import sympy

    from .symbolic import to_sympy, unknown_symbol

    unknowns = [unknown_symbol(slot) for slot in range(n_unknowns)]
    unmet = [
        to_sympy(equation.left, quantities_as_symbols=True) - to_sympy(equation.right, quantities_as_symbols=True)
        for equation in equations
    ]
    if sympy.count_ops(unmet) > MAX_OPERATIONS:
        return None
    solution = list(unknowns)
    while True:
        if any(part.has(sympy.nan, sympy.zoo) for part in (*unmet, *solution)):
            return None
        unmet = [residual for residual in map(sympy.cancel, unmet) if residual != 0]
        if not unmet:
            return None if any(value.has(*unknowns) for value in solution) else tuple(map(sympy.cancel, solution))
        found = next(filter(None, (_isolate(sympy.numer(residual), unknowns) for residual in unmet)), None)
        if found is None:
            return None
        unmet = [residual.xreplace(found) for residual in unmet]
        solution = [value.xreplace(found) for value in solution]


def _isolate(numerator: Any, unknowns: list[Any]) -> dict[Any, Any] | None:
    """One unknown in terms of the rest, if the numerator is linear in them all."""
    polynomial = numerator.as_poly(*unknowns) if numerator.has(*unknowns) else None
    if polynomial is None or polynomial.total_degree() != 1:
        return None
    unknown = next(unknown for unknown in unknowns if numerator.has(unknown))
    return {unknown: -numerator.xreplace({unknown: 0}) / polynomial.coeff_monomial(unknown)}
