"""Compare answers that are formulas in the problem's letters."""

import math
import re

from ...algebra.expressions import Expression, Letter, Operation, apply, constant
from ...algebra.numeric import evaluate
from ...algebra.parser import parse_expression
from ...errors import InputError
from ...jit.postfix import trial_value
from ..result import Verdict


def compare_formula(exact: str, expected: str) -> Verdict:
    """Two formulas are the same if they agree at trial values. In theirs, mg is m times g."""
    names: list[str] = []
    subject, _, formula = expected.rstrip(". ").rpartition("=")
    try:
        ours = parse_expression(exact, names)
        known = list(names)
        text = re.sub(r"[A-Za-z]+", lambda word: _as_product(word[0], known), formula)
        theirs = parse_expression(text, names)
    except InputError:
        return "cannot_tell"
    trials = [[trial_value(k + 20 * attempt) for k in range(len(names))] for attempt in range(6)]
    pairs = [(evaluate(in_degrees(ours), trial), evaluate(theirs, trial)) for trial in trials]
    same = [math.isclose(a, b, rel_tol=1e-9) for a, b in pairs if math.isfinite(a + b)]
    is_named = not subject or (subject.strip().isidentifier() and subject.strip() not in known)
    if not same or names != known or not is_named or not re.search("[A-Za-z]", text):
        return "cannot_tell"
    return "agrees" if all(same) else "differs"


def _as_product(word: str, names: list[str]) -> str:
    return word if word in names or not set(word) <= set(names) else f"({'*'.join(word)})"


def in_degrees(expression: Expression) -> Expression:
    """`exact` has its angles in radians, and our parser takes them for degrees."""
    if not isinstance(expression, Operation):
        return expression
    operator, operands = expression.operator, tuple(map(in_degrees, expression.operands))
    degree = apply("/", Letter("pi"), constant(180))
    if operator in ("sin", "cos", "tan"):
        return apply(operator, apply("/", operands[0], degree))
    plain = Operation(operator, operands)
    return apply("*", plain, degree) if operator in ("asin", "acos", "atan") else plain
