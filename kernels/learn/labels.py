"""A row's label, in whichever form it came, as equations that give the row's answers."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..algebra.expressions import Equation, Expression, Number, Operation, Unknown, apply, constant
from ..algebra.numeric import evaluate, solve_numeric
from ..algebra.parser import parse_equations, parse_expression
from ..errors import InputError
from ..io.labelled import Problem
from ..setup.notation import read_setup
from ..setup.resolving import resolve
from ..setup.structure import Setup
from ..solver.pool import Candidate
from .scoring import would_be_right

_OPERATORS = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/", "speed": "/", "power": "^"}
_FORMULA_TOKEN = re.compile(r"[^\s(),]+|[()]")
_MOST_FORMULA_TOKENS = 200


class Unusable(Exception):
    """A label that cannot be learned from. The message is the cause, worded alike for every such row."""


class Label(NamedTuple):
    equations: Sequence[Equation]
    root: tuple[float, ...]
    asked: Sequence[int] | None  # the unknowns that are its answers, if it says
    names: Sequence[str] = ()  # of the unknowns, if they are meant to be read
    units: Mapping[int, str] = {}


def label_of(problem: Problem, stated: set[Fraction]) -> Label:
    """From its equations, steps or formula. `stated` holds the numbers of the text."""
    return solved_label(problem, *_label_equations(problem, stated))


def solved_label(problem: Problem, equations: Sequence[Equation], unknowns: int) -> Label:
    root = agrees(equations, unknowns, problem.answers)
    asked: list[int] = []
    for answer in problem.answers:
        giving = (k for scale in (1, 100) for k, value in enumerate(root) if matches(value * scale, answer))
        asked += [k for k in giving if k not in asked][:1]
    if not problem.answers:
        return Label(equations, root, [0] if len(root) == 1 else None)
    is_told = len(asked) == len(problem.answers) and (len(root) == 1 or not problem.labels)
    return Label(equations, root, asked if is_told else None)


def setup_label(problem: Problem, places: int | None) -> tuple[Label, Setup]:
    """The row's setup with an unknown for every name; and as it is solved, with its results on the way put in."""
    try:
        lines = read_setup(problem.setup or "")
        setup, outcome = resolve(lines)
    except InputError:
        raise Unusable("the setup cannot be solved") from None
    if any(asked.options for asked in setup.asked):
        raise Unusable("it has no numeric answer")
    candidate = Candidate("", 0, setup, outcome, ())
    if problem.answers and not any(would_be_right(problem, candidate, rounding) for rounding in (places, None)):
        raise Unusable("the setup does not give the answer")
    relations = [Equation(one.left, one.right, sign=one.sign) for one in lines.relations]
    stated = [equation for equation in relations if equation.sign == "="]
    wanted = [request.expression for request in lines.requests]
    equations, unknowns = _defining(stated if len(stated) >= len(lines.names) else relations, len(lines.names), wanted)
    unnamed = iter(range(len(lines.names), unknowns))
    asked = [part.slot if isinstance(part, Unknown) else next(unnamed) for part in wanted]
    names = [*lines.names, *["?"] * len(asked)]
    return Label(equations, agrees(equations, unknowns, ()), asked, names, lines.units), setup


def system_of(setup: Setup) -> Label:
    equations, unknowns = with_asked(setup)
    return Label([Equation(*one[:2]) for one in equations], agrees(equations, unknowns, ()), None)


def _label_equations(problem: Problem, stated: set[Fraction]) -> tuple[list[Equation], int]:
    """With their count of unknowns."""
    try:
        if problem.equations:
            equations, names = parse_equations(problem.equations)
            asked = [parse_expression(term, names) for term in problem.asked]
            return _defining(equations, len(names), asked)
        if problem.steps:
            return [Equation(Unknown(0), _chain(problem.steps, stated))], 1
        return [Equation(Unknown(0), _formula(problem.formula or ""))], 1
    except InputError:
        raise Unusable("the label is not a system of equations") from None


def with_asked(setup: Setup) -> tuple[list[Equation], int]:
    """A setup as a label would give it, with an unknown for each thing asked."""
    return _defining(setup.equations, len(setup.unknowns), [asked.expression for asked in setup.asked])


def _defining(equations: list[Equation], unknowns: int, asked: list[Expression]) -> tuple[list[Equation], int]:
    derived = [term for term in asked if not isinstance(term, Unknown)]
    return [*equations, *(Equation(Unknown(unknowns + k), term) for k, term in enumerate(derived))], unknowns + len(
        derived
    )


def matches(found: float, wanted: float) -> bool:
    """Equal, but for the rounding of a printed answer."""
    return abs(found - wanted) <= (1e-6 if float(wanted).is_integer() else max(2e-3 * abs(wanted), 0.00501))


def agrees(equations: Sequence[Equation], unknowns: int, answers: Sequence[float]) -> tuple[float, ...]:
    """The root that holds one of the answers, perhaps as a percent. The others may be expressions in the unknowns."""
    roots = [root for root in solve_numeric(equations, unknowns) if root and sum(root) == sum(root)]
    for root in roots:
        if not answers or any(
            matches(value * scale, answer) for value in root for answer in answers for scale in (1, 100)
        ):
            return root
    raise Unusable("the label does not give the answer" if roots else "the label has no single solution")


def _chain(steps: Sequence[str], stated: set[Fraction]) -> Expression:
    """GSM8K's "15*2=30", "30+4=34" as one expression."""
    made: dict[float, Expression] = {}
    unused: set[float] = set()

    def expand(part: Expression) -> Expression:
        if isinstance(part, Operation):
            return Operation(part.operator, tuple(map(expand, part.operands)))
        if not isinstance(part, Number):
            raise Unusable("the label is not arithmetic")
        key = round(float(part.value), 6)
        if key in made and (key in unused or part.value not in stated):
            unused.discard(key)
            return made[key]
        return part

    last: Expression = constant(0)
    for step in steps[:12]:
        last = expand(parse_expression(step.partition("=")[0], []))
        if isinstance(last, Operation):
            key = round(evaluate(last, ()), 6)
            made[key] = last
            unused.add(key)
    return last


def _formula(text: str) -> Expression:
    """MathQA's "divide(add(360, 140), const_2)"."""
    tokens = _FORMULA_TOKEN.findall(text)[:_MOST_FORMULA_TOKENS][::-1]

    def term() -> Expression:
        name = tokens.pop()
        if not tokens or tokens[-1] != "(":
            return constant(Fraction(name.removeprefix("const_").replace("_", ".")))
        tokens.pop()
        operands = []
        while tokens[-1] != ")":
            operands.append(term())
        tokens.pop()
        if name == "inverse":
            return apply("/", constant(1), operands[0])
        if name == "sqrt":
            return apply(name, operands[0])
        return apply(_OPERATORS[name], operands[0], operands[1])

    try:
        return term()
    except (IndexError, KeyError, ValueError, ZeroDivisionError):
        raise Unusable("the label is not arithmetic") from None
