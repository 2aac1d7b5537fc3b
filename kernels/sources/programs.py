"""What the writer's programs and the engine's plans need alike to become setups."""

import contextlib
import math
from dataclasses import replace
from fractions import Fraction

from ..algebra.expressions import Equation, Expression, Number, Unknown, apply, constant, with_numbers
from ..errors import InputError
from ..jit import layout
from ..setup.notation import BOUNDS, Lines
from ..setup.resolving import resolve
from ..setup.structure import Setup
from .naming import Namer
from .naming.lexicon import lexicon
from .outcome import Outcome, settle

SIGNS = {
    layout.PLUS: "+", layout.MINUS: "-", layout.TIMES: "*", layout.OVER: "/", layout.REMAINDER: "mod",
    layout.POWER: "^", layout.GCD: "gcd", layout.LCM: "lcm", layout.LARGER: "max", layout.SMALLER: "min",
}  # fmt: skip
ROUNDINGS = {layout.ROUND_DOWN: "floor", layout.ROUND_UP: "ceil"}
MOST_ANSWERS = 4
MOST_SOLVED = 6  # programs whose answers are known only once they are solved
LEAST_PROBABILITY = 0.04


def joined(operator: int, left: Expression, right: Expression) -> Expression:
    if operator in ROUNDINGS:
        return apply(ROUNDINGS[operator], left if right == constant(1) else apply("/", left, right))
    if operator == layout.POWER and isinstance(right, Number) and right.value == Fraction(1, 2):
        return apply("sqrt", left)
    if operator == layout.MINUS and left == constant(0):
        return apply("neg", right)
    if operator == layout.TIMES and constant(1) in (left, right):
        return left if right == constant(1) else right
    if operator == layout.TIMES and isinstance(right, Number) and not isinstance(left, Number) and right.quantity < 0:
        left, right = right, left
    return apply(SIGNS[operator], left, right)


def solved(lines: Lines, is_whole: bool) -> tuple[Setup, Outcome] | None:
    """`is_whole` is said of the answers, and matters to a bound."""
    if is_whole and any(relation.sign != "=" for relation in lines.relations):
        lines.whole = {one.expression.slot for one in lines.requests if isinstance(one.expression, Unknown)}
    with contextlib.suppress(InputError):
        setup, outcome = resolve(lines, checks_units=False)
        if outcome.answers:
            return setup, outcome
    return None


def _form(namer: Namer, setup: Setup, outcome: Outcome) -> str:
    """How one answer is shown. It is a time of day if it moves as the clocks do when they are all put forward."""
    quantities, request = namer.reading.quantities, namer.requests[-1]
    if any(quantities[index].form == "clock" for index in setup.used()):

        def later(number: Number) -> Number:
            return Number(number.value + (number.quantity >= 0 and quantities[number.quantity].form == "clock"))

        equations = [Equation(with_numbers(one.left, later), with_numbers(one.right, later)) for one in setup.equations]
        shifted = settle(replace(setup, equations=equations, roots=None)).answers
        if shifted and math.isclose((shifted[0] or 0) - (outcome.answers[0] or 0), 1):
            return "clock"
    classes = lexicon().classes
    return next(
        (form for form in ("ratio", "fraction") if not request.unit and request.head in classes[f"as {form}"]), ""
    )


def as_asked(setup: Setup, outcome: Outcome, namer: Namer) -> Setup:
    """The question knows best what one answer is called, and what values are possible."""
    request, (first, *others) = namer.requests[-1], setup.asked
    for variable in setup.unknowns:
        variable.signed = request.signed
    if not others and first.form not in BOUNDS and isinstance(first.expression, Unknown):
        slot, value = first.expression.slot, outcome.unknowns[first.expression.slot]
        naming = namer.name_one(setup.equations, slot, value)
        setup.unknowns[slot], setup.asked = naming.unknowns[0], naming.asked
        setup.asked[0].form = _form(namer, setup, outcome)
        if setup.asked[0].form == "clock":
            setup.unknowns[slot].unit = setup.asked[0].unit = None
            setup.unknowns[slot].whole = False
        setup.score += naming.score
        setup.features += naming.features
        return setup
    own = namer.requests if len(namer.requests) == len(setup.asked) else [request] * len(setup.asked)
    labels = [asked.label for asked in setup.asked]
    for k, (asked, request) in enumerate(zip(setup.asked, own, strict=True)):
        asked.unit, asked.part = asked.unit or request.unit, request.part
        if not others and request.label != "answer":
            asked.label = request.label
        elif labels.count(asked.label) > 1:
            asked.label = f"{asked.label} {labels[: k + 1].count(asked.label)}"
        if isinstance(asked.expression, Unknown):
            variable = setup.unknowns[asked.expression.slot]
            variable.label, variable.unit = asked.label, asked.unit
            variable.whole = request.whole and not asked.unit and asked.form not in BOUNDS
    setup.features.append(
        f"asks {min(len(own), 3)} of {min(len(namer.requests), 3)}, several {request.several or request.each}"
    )
    return setup
