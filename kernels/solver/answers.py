"""From the chosen derivation to the Result: exact values, rounding, letters and the choice that matches."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from ..algebra.exact import Solution, Value, solve_exact
from ..algebra.expressions import Equation, Expression, Operation, Unknown
from ..algebra.rationals import rational_value
from ..jit.solve import MAX_UNKNOWNS
from ..setup.writing import write_setup
from ..sources.derivation import Asked, Derivation, Variable
from ..sources.naming import restate
from ..sources.outcome import Outcome
from ..text.reading import Choice, Reading
from .directed import as_directed
from .display import display, rounded
from .explain import explain as explanation_of
from .explain import span_of
from .measures import assumed_measures
from .notation import Notation
from .result import Answer, Result, UnknownValue


def build_result(reading: Reading, derivation: Derivation, outcome: Outcome, explain: bool = False) -> Result:
    """All but the id, status, confidence and alternatives.

    `answers` is empty if the outcome has none, or if no formula can be found for a symbolic one; in that last case
    `reason` and `message` say so.
    """
    derivation, outcome = as_directed(reading, *restate(reading, derivation, outcome))
    derivation, outcome = _with_whole_model(derivation, outcome)
    notation = Notation(reading, derivation)
    spans = (span_of(equation, reading) for equation in derivation.equations)
    words = [reading.text[slice(*span)] if span else "" for span in spans]
    result = Result(
        equations=[notation.for_programs(equation) for equation in derivation.equations],
        teacher_equations=[notation.for_people(equation) for equation in derivation.equations],
        assumptions=[*derivation.assumptions, *assumed_measures(reading, derivation)],
        notes=list(reading.notes),
        setup=write_setup(reading, derivation, outcome, words, notation.written),
    )
    asked = [part.expression for part in derivation.asked]
    solution = Solution([None] * len(derivation.unknowns), [], [])
    if outcome.answers:
        solution = solve_exact(derivation.equations, asked, outcome.unknowns, outcome.answers, explain)
        result.answers = _answers(reading, derivation, solution)
        if not result.answers:
            result.reason, result.message = "not_covered", "No formula could be found for the answer."
    result.unknowns = [
        UnknownValue(name, variable.label, value and _json_number(value.number), value and value.text, variable.unit)
        for name, variable, value in zip(notation.names, derivation.unknowns, solution.unknowns, strict=False)
    ]
    for root, answers in zip(outcome.other_roots, outcome.others, strict=False):
        other = solve_exact(derivation.equations, asked, root, answers)
        result.other_solutions.append(_answers(reading, derivation, other))
    if reading.choices and len(result.answers) == 1 and solution.answers[0]:
        result.choice = _choice(
            reading.choices, solution.answers[0], derivation.asked[0], _places(reading, solution.answers[0])
        )
    if explain:
        result.explanation = explanation_of(reading, derivation, solution, notation)
    return result


def _with_whole_model(derivation: Derivation, outcome: Outcome) -> tuple[Derivation, Outcome]:
    """An answer that brings in numbers of the text gets an equation, or all that showed might be "t = 1"."""
    stated = replace(derivation, asked=[]).used()
    for k, asked in enumerate(derivation.asked if outcome.answers and None not in outcome.answers else ()):
        if replace(derivation, equations=[], asked=[asked]).used() <= stated or len(outcome.unknowns) >= MAX_UNKNOWNS:
            continue
        own = Unknown(len(derivation.unknowns))
        derivation = replace(
            derivation,
            equations=[*derivation.equations, Equation(own, asked.expression)],
            unknowns=[*derivation.unknowns, Variable(asked.label, asked.unit, signed=True)],
            asked=[replace(one, expression=own) if one is asked else one for one in derivation.asked],
        )
        outcome = outcome._replace(
            unknowns=(*outcome.unknowns, outcome.answers[k] or 0.0),
            other_roots=[(*root, other[k]) for root, other in zip(outcome.other_roots, outcome.others, strict=True)],
        )
    return derivation, outcome


def _answers(reading: Reading, derivation: Derivation, solution: Solution) -> list[Answer]:
    answers = []
    for asked, value in zip(derivation.asked, solution.answers, strict=True):
        if value is None:
            return []
        places = None if asked.form == "clock" else _places(reading, value)
        number = None if value.number is None else rounded(value.number, places)
        division = _division(asked.expression, derivation, solution) if asked.form == "remainder" else None
        shown = display(value, asked, places, division)
        answers.append(Answer(asked.label, _json_number(number), value.text, asked.unit, shown, asked.part))
    return answers


def _places(reading: Reading, value: Value) -> int | None:
    if reading.figures and value.number:
        return reading.figures - 1 - Decimal(str(float(value.number))).adjusted()
    return reading.places


def _json_number(number: Fraction | None) -> float | None:
    if number is None:
        return None
    return number.numerator if number.denominator == 1 else float(number)


def _division(expression: Expression, derivation: Derivation, solution: Solution) -> tuple[Fraction, Fraction] | None:
    """The dividend and divisor of a/b, floor(a/b) or mod(a, b), or of an unknown defined as one of those."""
    if isinstance(expression, Unknown):
        expression = next((eq.right for eq in derivation.equations if eq.left == expression), expression)
    if isinstance(expression, Operation) and expression.operator == "floor":
        expression = expression.operands[0]
    if not isinstance(expression, Operation) or expression.operator not in ("/", "mod"):
        return None
    values = [value.number for value in solution.unknowns if value and value.number is not None]
    if len(values) < len(solution.unknowns):
        return None
    dividend, divisor = (rational_value(operand, values) for operand in expression.operands[:2])
    return (dividend, divisor) if dividend is not None and divisor else None


def _choice(choices: Sequence[Choice], value: Value, asked: Asked, places: int | None) -> str | None:
    """The option that is the answer, or else the nearest that is the answer rounded."""
    if value.number is None:
        formula = re.sub(r"[\s*]", "", value.text)
        return next((choice.name for choice in choices if re.sub(r"[\s*×·]", "", choice.text) == formula), None)
    matches = []
    for choice in choices:
        if choice.value is None:
            continue
        number = value.number * 100 if "%" in choice.text and asked.unit != "%" else value.number
        gap = abs(choice.value - number)
        decimals = re.search(r"\.\s?(\d+)", choice.text)
        last_place = Fraction(1, 10 ** len(decimals[1])) if decimals else Fraction(1, 2)
        near = number.denominator > 1 and gap <= min(last_place, abs(number) / 20)
        if near or choice.value in (number, rounded(number, places)):
            matches.append((gap, choice.name))
    if matches:
        return min(matches)[1]
    return next((choice.name for choice in choices if choice.text.lower().startswith("none of")), None)
