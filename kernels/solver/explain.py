"""Tie a solution to the words that it came from, and put its steps into words."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from ..algebra.exact import Solution, Value
from ..algebra.expressions import Equation, Expression, Number, Operation, Unknown, leaves, signed_terms
from ..algebra.numeric import evaluate
from ..algebra.printing import teach
from ..algebra.working import Step, slots_of
from ..setup.structure import Setup
from ..sources.outcome import holds_letter
from ..text.reading import Reading, Span
from .explanation import Check, ExplainedEquation, ExplainedStep, Explanation, PlacedNumber
from .notation import Notation

# {line} is the first of a step's sources, {others} the rest, {all} all of them. What stands in square brackets is left
# out where the step goes on from the line above.
DESCRIPTIONS = {
    "substitute": "Substitute {others} into {line}",
    "collect": "Multiply out and collect terms[ in {line}]",
    "clear": "Multiply both sides[ of {line}] by {by}",
    "divide": "Divide both sides[ of {line}] by {by}",
    "cancel": "Divide[ {line}] by {by}, which is not zero",
    "evaluate": "Do the arithmetic[ in {line}]",
    "factor": "Factor[ {line}]",
    "zero_product": "Set each factor[ of {line}] to zero",
    "quadratic_formula": "Apply the quadratic formula[ to {line}]",
    "root": "Take the root of both sides[ of {line}]",
    "square": "Square both sides[ of {line}]",
    "logarithm": "Take logarithms of both sides[ of {line}]",
    "invert": "Apply the inverse function to both sides[ of {line}]",
    "cases": "Split[ {line}] into cases",
    "choose": "Keep the case[ of {line}] that fits the problem",
    "trial": "Find a value by trial[ that satisfies {all}]",
    "approximate": "Solve[ {all}] numerically",
    "fill": "Substitute {all} into what is asked",
    "answer": "Work out what is asked",
}
_OPTIONAL = re.compile(r"\[(.*?)\]")


def explain(reading: Reading, setup: Setup, solution: Solution, notation: Notation) -> Explanation:
    equations = setup.equations
    quantities = [_quantities_in(equation, reading) for equation in equations]
    understood = setup.used() | setup.accounted
    numbers: list[PlacedNumber] = []
    ignored: list[PlacedNumber] = []
    for index, quantity in enumerate(reading.quantities):
        lines = [line for line, used in enumerate(quantities, 1) if index in used]
        placed = PlacedNumber(_words(reading, quantity.span), str(quantity.value), *quantity.span, lines)
        (numbers if index in understood else ignored).append(placed)
    origins = (equation.origin for equation in equations if equation.origin)
    return Explanation(
        equations=[_explained(line, equation, reading, notation) for line, equation in enumerate(equations, 1)],
        numbers=numbers,
        ignored=ignored,
        facts=list(dict.fromkeys((*setup.facts, *origins, *(one.origin for one in setup.interims if one.origin)))),
        steps=[_worded(step, notation) for step in solution.steps],
        checks=list(checks_of(equations, solution.unknowns, notation)),
    )


def _words(reading: Reading, span: Span) -> str:
    return reading.text[span[0] : span[1]]


def _quantities_in(equation: Equation, reading: Reading) -> set[int]:
    found = (leaf for side in (equation.left, equation.right) for leaf in leaves(side))
    return {
        leaf.quantity for leaf in found if isinstance(leaf, Number) and 0 <= leaf.quantity < len(reading.quantities)
    }


def _explained(line: int, equation: Equation, reading: Reading, notation: Notation) -> ExplainedEquation:
    span = span_of(equation, reading)
    words, start, end = (_words(reading, span), *span) if span else (None, None, None)
    forms = notation.for_programs(equation), notation.for_people(equation)
    return ExplainedEquation(line, *forms, words, start, end, equation.origin or None)


def span_of(equation: Equation, reading: Reading) -> Span | None:
    return equation.span or _span_of_numbers(equation, reading)


def _span_of_numbers(equation: Equation, reading: Reading) -> Span | None:
    """A learned equation knows only its numbers, so it is credited to the clauses that hold them."""
    tokens = [reading.quantities[index].token for index in _quantities_in(equation, reading)]
    if not tokens:
        return None
    stretches = [(clause.first, clause.stop) for clause in reading.clauses] or reading.sentences
    holding = [(first, stop) for first, stop in stretches if any(first <= token < stop for token in tokens)]
    first = min([*tokens, *(first for first, _ in holding)])
    stop = max([max(tokens) + 1, *(stop for _, stop in holding)])
    while reading.tokens[first].tag in ("PUNCT", "CONJ"):
        first += 1
    while reading.tokens[stop - 1].tag in ("PUNCT", "CONJ"):
        stop -= 1
    return reading.span(first, stop)


def described(step: Step, notation: Notation, marks: Mapping[int, str]) -> str:
    """`marks` are what the lines are called. A step whose source has none goes on from the line above."""
    lines = [marks[source] for source in step.sources if source in marks]
    pattern = _moving(step, notation) if step.kind == "move" else DESCRIPTIONS[step.kind]
    by = "" if step.by is None else teach(step.by, notation.names, notation.written)
    return _OPTIONAL.sub(r"\1" if lines else "", pattern).format(
        line="".join(lines[:1]), others=listed(lines[1:]), all=listed(lines), by=by
    )


def _moving(step: Step, notation: Notation) -> str:
    terms = list(signed_terms(step.by)) if step.by else []
    taken, added = (
        listed([teach(term, notation.names, notation.written) for sign, term in terms if sign == own])
        for own in (1, -1)
    )
    if taken and added:
        done = f"Subtract {taken} from both sides[ of {{line}}] and add {added}"
    elif terms:
        done = (
            f"Subtract {taken} from both sides[ of {{line}}]" if taken else f"Add {added} to both sides[ of {{line}}]"
        )
    else:
        return "Swap the sides[ of {line}]" if step.swapped else DESCRIPTIONS["collect"]
    return done + ", then swap the sides" * step.swapped


def _worded(step: Step, notation: Notation) -> ExplainedStep:
    shown = " or ".join(map(notation.for_people, step.equations))
    return ExplainedStep(
        step.number,
        step.kind,
        described(step, notation, {source: f"({source})" for source in step.sources}),
        [notation.for_programs(equation) for equation in step.equations],
        shown.replace(" = ", " ≈ ") if step.kind == "approximate" else shown,
        list(step.sources),
    )


def listed(items: list[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def checks_of(equations: Sequence[Equation], values: Sequence[Value | None], notation: Notation) -> Iterator[Check]:
    """An equation that holds a free unknown is left out."""
    for line, equation in enumerate(equations, 1):
        sides = [_with_values(side, values, False) for side in (equation.left, equation.right)]
        if slots_of(*sides):
            continue
        left, right = (evaluate(side, ()) for side in sides)
        size = max((abs(evaluate(leaf, ())) for side in sides for leaf in leaves(side)), default=0.0)
        holds = math.isclose(left, right, rel_tol=1e-7, abs_tol=1e-9 * size)
        short = [_with_values(side, values, True) for side in (equation.left, equation.right)]
        shown = notation.for_people(Equation(short[0], short[1]))
        if any(map(holds_letter, sides)):
            if math.isfinite(left + right):  # the letters' trial values may fall outside a square root's domain
                yield Check(line, shown, None, None, holds)
        else:
            shown = shown if short == sides else shown.replace(" = ", " ≈ ")
            yield Check(line, shown, float(f"{left:.12g}"), float(f"{right:.12g}"), holds)


def _with_values(expression: Expression, values: Sequence[Value | None], short: bool) -> Expression:
    """With `short`, an irrational value is cut to six digits."""
    if isinstance(expression, Operation):
        return Operation(expression.operator, tuple(_with_values(part, values, short) for part in expression.operands))
    value = values[expression.slot] if isinstance(expression, Unknown) else None
    if value is None:
        return expression
    if value.number is None:
        return value.formula or expression
    return Number(Fraction(f"{float(value.number):.6g}") if short and not value.rational else value.number)
