"""From the chosen setup to the Result: exact values, rounding, letters and the choice that matches."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from ..algebra.exact import Solution, Value, solve_exact
from ..algebra.expressions import Equation, Expression, Operation, Unknown
from ..algebra.rationals import rational_value
from ..jit.solve import MAX_UNKNOWNS
from ..setup.interims import with_names_of
from ..setup.resolving import chosen
from ..setup.structure import Asked, Setup, Variable
from ..setup.writing import write_setup
from ..sources.naming import restate
from ..sources.outcome import Outcome
from ..text.cleaning import plain
from ..text.reading import Choice, Reading
from .directed import as_directed
from .display import display, rounded
from .explain import explain as explanation_of
from .explain import span_of
from .measures import assumed_measures
from .notation import Notation
from .result import Answer, Result, UnknownValue
from .worked.sentence import final_sentence
from .worked.solution import worked_solution


def build_result(
    reading: Reading,
    setup: Setup,
    outcome: Outcome,
    explain: bool = False,
    lenders: Sequence[Setup] = (),
    as_typed: str = "",
) -> Result:
    """All but the id, status, confidence and alternatives.

    `lenders` may name its steps. `as_typed` is the text of a setup that a person wrote. `answers` is empty if the
    outcome has none, or if no formula can be found for a symbolic one; in that case `reason` and `message` say so.
    """
    setup, outcome = as_directed(reading, *restate(reading, setup, outcome))
    setup, outcome = _with_whole_model(setup, outcome)
    setup = with_names_of(setup, lenders) if lenders else setup
    notation = Notation(reading, setup)

    def words_of(equation: Equation) -> str:
        span = span_of(equation, reading)
        return reading.text[slice(*span)] if span else ""

    result = Result(
        equations=[notation.for_programs(equation) for equation in setup.equations],
        teacher_equations=[notation.for_people(equation) for equation in setup.equations],
        assumptions=[*setup.assumptions, *assumed_measures(reading, setup)],
        notes=list(reading.notes),
        setup=as_typed or write_setup(reading, setup, outcome, words_of, notation.written),
    )
    asked = [part.expression for part in setup.asked]
    solution = Solution([None] * len(setup.unknowns), [], [])
    if outcome.answers:
        solution = solve_exact(setup.equations, asked, outcome.unknowns, outcome.answers, explain)
        result.answers = _answers(reading, setup, solution, outcome.unknowns)
        if not result.answers:
            result.reason, result.message = "not_covered", "No formula could be found for the answer."
    result.unknowns = [
        UnknownValue(name, variable.label, value and _json_number(value.number), value and value.text, variable.unit)
        for name, variable, value in zip(notation.names, setup.unknowns, solution.unknowns, strict=False)
    ]
    for root, answers in zip(outcome.other_roots, outcome.others, strict=False):
        other = solve_exact(setup.equations, asked, root, answers)
        result.other_solutions.append(_answers(reading, setup, other, root))
    if reading.choices and len(result.answers) == 1 and solution.answers[0] and not setup.asked[0].options:
        result.choice = _choice(
            reading.choices, solution.answers[0], setup.asked[0], _places(reading, solution.answers[0])
        )
    if explain:
        result.explanation = told = explanation_of(reading, setup, solution, notation)
        if result.answers:
            told.solution, told.first_step, told.bars = worked_solution(
                reading, setup, solution, notation, result.answers
            )
            told.conclusion = final_sentence(reading, result.answers, result.other_solutions)
    return result


def _with_whole_model(setup: Setup, outcome: Outcome) -> tuple[Setup, Outcome]:
    """An answer that brings in numbers of the text gets an equation, or all that showed might be "t = 1"."""
    stated = replace(setup, asked=[]).used()
    for k, asked in enumerate(setup.asked if outcome.answers and None not in outcome.answers else ()):
        if replace(setup, equations=[], asked=[asked]).used() <= stated or len(outcome.unknowns) >= MAX_UNKNOWNS:
            continue
        own = Unknown(len(setup.unknowns))
        setup = replace(
            setup,
            equations=[*setup.equations, Equation(own, asked.expression)],
            unknowns=[*setup.unknowns, Variable(asked.label, asked.unit, signed=True)],
            asked=[replace(one, expression=own) if one is asked else one for one in setup.asked],
        )
        outcome = outcome._replace(
            unknowns=(*outcome.unknowns, outcome.answers[k] or 0.0),
            other_roots=[(*root, other[k]) for root, other in zip(outcome.other_roots, outcome.others, strict=True)],
        )
    return setup, outcome


def _answers(reading: Reading, setup: Setup, solution: Solution, root: tuple[float, ...]) -> list[Answer]:
    answers = []
    for asked, value in zip(setup.asked, solution.answers, strict=True):
        if value is None:
            return []
        if asked.options:
            answers.append(Answer(asked.label, None, chosen(asked, root), None, chosen(asked, root), asked.part))
            continue
        places = None if asked.form == "clock" else _places(reading, value)
        number = None if value.number is None else rounded(value.number, places)
        division = _division(asked.expression, setup, solution) if asked.form == "remainder" else None
        shown = display(value, replace(asked, form=asked.form or _manner(reading, setup, asked)), places, division)
        answers.append(Answer(asked.label, _json_number(number), value.text, asked.unit, shown, asked.part))
    return answers


def _manner(reading: Reading, setup: Setup, asked: Asked) -> str:
    """ "mixed" where the problem measures in fractions, so that 1 2/3 cups and 2 3/4 cups make 4 5/12."""
    stated = [reading.quantities[index] for index in setup.used() if index < len(reading.quantities)]
    parts = [one for one in stated if one.value.denominator > 1]
    is_measured = any(one.unit or one.value > 1 for one in parts) and asked.unit != "%"
    return "mixed" * (
        is_measured and all(one.form == "fraction" and "/" in plain(reading.text[slice(*one.span)]) for one in parts)
    )


def _places(reading: Reading, value: Value) -> int | None:
    if reading.figures and value.number:
        return reading.figures - 1 - Decimal(str(float(value.number))).adjusted()
    return reading.places


def _json_number(number: Fraction | None) -> float | None:
    if number is None:
        return None
    return number.numerator if number.denominator == 1 else float(number)


def _division(expression: Expression, setup: Setup, solution: Solution) -> tuple[Fraction, Fraction] | None:
    """The dividend and divisor of a/b, floor(a/b) or mod(a, b), or of an unknown defined as one of those."""
    if isinstance(expression, Unknown):
        expression = next((eq.right for eq in setup.equations if eq.left == expression), expression)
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
