"""Setups written as text, and SymPy as an outside judge of what is printed."""

import math
import random
import re
from collections.abc import Sequence
from typing import Any

import sympy

from wordprobs.kernels.algebra.expressions import Equation, Expression, Letter, Operation, Unknown
from wordprobs.kernels.algebra.parser import parse_equations, parse_expression
from wordprobs.kernels.setup.structure import Asked, Setup, Variable
from wordprobs.kernels.solver.answers import build_result
from wordprobs.kernels.solver.result import Result
from wordprobs.kernels.sources.outcome import settle
from wordprobs.kernels.text.reading import Reading


def derive(system: str, asked: str = "", letters: str = "", **variable: Any) -> Setup:
    """Equations and asked expressions are divided by ";". By default the last unknown is asked for."""
    equations, names = parse_equations(system.split(";"))
    wanted = [parse_expression(text, names) for text in (asked.split(";") if asked else [])]
    unknowns = [name for name in names if name not in letters.split()]

    def bound(expression: Expression) -> Expression:
        if isinstance(expression, Operation):
            return Operation(expression.operator, tuple(map(bound, expression.operands)))
        if not isinstance(expression, Unknown):
            return expression
        name = names[expression.slot]
        return Unknown(unknowns.index(name)) if name in unknowns else Letter(name)

    return Setup(
        "test",
        [Equation(bound(equation.left), bound(equation.right)) for equation in equations],
        [Variable(letter=name, **variable) for name in unknowns],
        [Asked(bound(expression)) for expression in wanted] or [Asked(Unknown(len(unknowns) - 1))],
    )


def result_of(setup: Setup, explain: bool = False, **reading: Any) -> Result:
    result = build_result(Reading("", [], [], [], [], [], [], **reading), setup, settle(setup), explain)
    result.status = "solved"
    return result


def by_sympy(text: str) -> Any:
    """Printed text as SymPy reads it; an equation is its left side less its right. Only tests may use sympify."""
    names = set(re.findall(r"\b[A-Za-z_]\w*\b(?!\()", text)) - {"pi"}
    symbols = {name: sympy.Symbol(name, real=True) for name in names}
    sides = [sympy.sympify(side, locals=symbols, rational=True) for side in text.split(" = ")]
    return sides[0] - sum(sides[1:])


def vanishes(residual: Any, point: dict[Any, Any]) -> bool:
    value = sympy.N(residual.xreplace(point), 30)
    terms = (sympy.N(term.xreplace(point), 30) for term in sympy.Add.make_args(residual))
    return bool(value.is_number and value.is_finite and abs(value) <= 1e-8 * sum(map(abs, terms)) + 1e-18)


def points_on(residuals: Sequence[Any], symbols: set[Any]) -> list[dict[Any, Any]]:
    """Real points at which all the residuals vanish, with chance values for the symbols that they leave free."""
    chance = random.Random(1)
    residuals = [_without_constant_calls(residual) for residual in residuals if residual != 0]
    solutions = sympy.solve(residuals, dict=True, simplify=False) if residuals else [{}]
    for _ in range(20):  # on a sphere, most values leave the last coordinate imaginary
        values = {symbol: sympy.Rational(chance.randint(101, 997), 53) for symbol in sorted(symbols, key=str)}
        points = [values | {symbol: value.xreplace(values) for symbol, value in found.items()} for found in solutions]
        if real := [point for point in points if all(sympy.N(value).is_real for value in point.values())]:
            return real
    return []


def _without_constant_calls(residual: Any) -> Any:
    """SymPy spends seconds trying to simplify the likes of tan(19*pi/90)."""
    calls = (call for call in residual.atoms(sympy.Function) if call.is_number)
    return residual.xreplace({call: sympy.Rational(str(sympy.N(call, 40))) for call in calls})


def printed_point(result: Result) -> dict[Any, Any]:
    return {by_sympy(unknown.name): by_sympy(unknown.exact) for unknown in result.unknowns if unknown.exact}


def unconfirmed(result: Result) -> list[str]:
    """What SymPy disputes: equations that the printed unknowns do not satisfy, or unknowns that they do not fix."""
    point = printed_point(result)
    residuals = [by_sympy(text) for text in result.equations]
    faults = [
        f"{unknown.exact} is not {unknown.value}"
        for unknown in result.unknowns
        if unknown.value is not None and not math.isclose(by_sympy(unknown.exact or ""), unknown.value)
    ]
    symbols = set().union(*(residual.free_symbols for residual in residuals))
    free = {by_sympy(unknown.name) for unknown in result.unknowns} - set(point)
    left = [sympy.together(residual.xreplace(point)) for residual in residuals if residual.free_symbols & free]
    rest = points_on(left, symbols - set(point))
    full = [others | {symbol: value.xreplace(others) for symbol, value in point.items()} for others in rest]
    if not any(all(vanishes(residual, at) for residual in residuals) for at in full):
        faults.append(f"{result.equations} fail at {point}")
    elif point and all(
        residual.is_polynomial() and _is_linear(residual) for residual in residuals if residual.free_symbols
    ):
        unknowns = [*point, *free]
        for solution in sympy.linsolve([sympy.expand(residual) for residual in residuals], unknowns):
            faults += [
                f"{symbol} is free" for symbol, value in zip(point, solution, strict=False) if value.has(*unknowns)
            ]
    return faults


def _is_linear(residual: Any) -> bool:
    return bool(sympy.total_degree(residual, *residual.free_symbols) <= 1)


def steps_that_do_not_follow(result: Result) -> list[str]:
    """Each step must hold wherever its sources do, not only at the answer."""
    assert result.explanation is not None
    lines = {equation.line: [by_sympy(equation.equation)] for equation in result.explanation.equations}
    # A formula's letters take values first, or SymPy would solve for them too.
    symbols = set().union(*(line[0].free_symbols for line in lines.values()))
    givens = points_on([], symbols - {by_sympy(unknown.name) for unknown in result.unknowns})[0]
    answer = {symbol: value.xreplace(givens) for symbol, value in printed_point(result).items()}
    faults = []
    for step in result.explanation.steps:
        options = lines[step.line] = [by_sympy(text).xreplace(givens) for text in step.equations]
        sources = [[case.xreplace(givens) for case in lines[source]] for source in step.sources]
        if not _follows(step.kind, options, sources, answer):
            faults.append(f"({step.line}) {step.kind} {step.equations} from {sources}")
    return faults


def _follows(kind: str, options: list[Any], sources: list[list[Any]], answer: dict[Any, Any]) -> bool:
    symbols = set().union(*(residual.free_symbols for line in (options, *sources) for residual in line))
    if kind == "choose":
        return options[0] in sources[0]
    if kind in ("trial", "approximate"):
        return all(vanishes(line[0], answer) for line in sources if line[0].free_symbols <= set(answer))
    if kind == "cancel":
        return all(vanishes(sources[0][0], point) for point in points_on(options, symbols))
    if len(sources) == 1 and len(sources[0]) > 1:  # each case is carried on
        return all(_follows(kind, options, [[case]], answer) for case in sources[0])
    premises = [line[0] for line in sources]
    if len(options) == 1 and _is_multiple(options[0], premises, symbols):
        return True
    try:
        points = points_on(premises, symbols)
    except NotImplementedError:
        points = []
    return all(any(vanishes(option, point) for option in options) for point in points or [answer])


def _is_multiple(conclusion: Any, premises: list[Any], symbols: set[Any]) -> bool:
    """The usual case, and far quicker than solving: the first premise rearranged, once the others are put into both."""
    if not premises:
        return False
    premise = premises[0]
    for definition in premises[1:] * len(premises[1:]):
        defined = [s for s in definition.free_symbols - conclusion.free_symbols if not (definition - s).has(s)]
        premise = premise.xreplace({symbol: symbol - definition for symbol in defined[:1]})
    near = points_on([], symbols)[0]
    far = {symbol: value * value for symbol, value in near.items()}
    a, b, c, d = (sympy.N(part.xreplace(point), 30) for part in (premise, conclusion) for point in (near, far))
    return bool(
        a.is_finite
        and b.is_finite
        and c.is_finite
        and d.is_finite
        and a * d != 0
        and abs(a * d - b * c) <= 1e-20 * abs(a * d)
    )


def false_lines(result: Result) -> list[str]:
    """The lines of the worked solution, read as they are printed, whose sides SymPy finds to differ at the answer."""
    assert result.explanation is not None
    values = {one.name: by_sympy(one.exact) for one in result.unknowns if one.exact}
    false = []
    for line in result.explanation.solution:
        chains = [list(map(_as_printed, re.split(" [=≈] ", case))) for case in line.text.split(" or ")]
        if line.label != "Remember" and all(len(chain) > 1 and None not in chain for chain in chains):
            point = {
                symbol: values.get(symbol.name, symbol)
                for chain in chains
                for side in chain
                for symbol in side.free_symbols
            }
            sides = [[sympy.N(side.xreplace(point)) for side in chain] for chain in chains]
            tolerance = 5e-3 if "≈" in line.text else 1e-9
            if all(side.is_number for chain in sides for side in chain) and not any(
                all(abs(side - chain[0]) <= tolerance * max(abs(chain[0]), 1) for side in chain) for chain in sides
            ):
                false.append(line.text)
    return false


def _as_printed(side: str) -> Any:
    """None for words, clock times and degrees of an angle. A result's unit is dropped."""
    side = re.sub(r"(?<=\d) (?!of )[a-zA-Z]{2,}[a-zA-Z ]*$|[$€£₹¥]|(?<=\d),(?=\d{3})", "", side)
    side = re.sub(r"(\d+) (\d+/\d+)", r"(\1 + \2)", side).replace("%", "/100")
    side = re.sub(r"(?<![\w.^)/])(\d+/\d+)(?![\w.^²³/])", r"(\1)", side) if "÷" in side else side
    if re.search(r"[a-zA-Z]{2}|[:|]|[ap]\.m\.", side.replace(" of ", "")):
        return None
    side = re.sub(r"÷ ([\d.]+/100)", r"÷ (\1)", re.sub(r"√([\d.]+|[a-z])", r"√(\1)", side))
    for sign, plain in {
        " of ": "*",
        "×": "*",
        "÷": "/",
        "−": "-",
        "²": "^2 ",
        "³": "^3 ",
        "π": " pi ",
        "√": " sqrt",
    }.items():
        side = side.replace(sign, plain)
    letters = {letter: sympy.Symbol(letter) for letter in re.findall(r"(?<![a-zA-Z])[a-zA-Z](?![a-zA-Z])", side)}
    return sympy.parse_expr(re.sub(r"(?<=\d)(?=[a-zA-Z])", " ", side), letters, transformations="all")
