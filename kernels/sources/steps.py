"""Derivations that are plain arithmetic, built by the network one operation at a time."""

import math

from ..algebra.expressions import Equation, Expression, Unknown, apply
from ..jit.steps import LEFT, OPERATOR, RIGHT, best_programs
from ..model.network import View
from ..text.reading import Reading
from .derivation import Derivation
from .naming import Namer

OPERATORS = ("+", "-", "*", "/")
BEAM = 3
MOST_ANSWERS = 3
LEAST_PROBABILITY = 0.04


def propose(reading: Reading, view: View, namer: Namer) -> list[Derivation]:
    items, answers = likely_answers(view)
    derivations: list[Derivation] = []
    for probability, last, value in answers[:MOST_ANSWERS]:
        if derivations and probability < LEAST_PROBABILITY:
            break
        visited: set[int] = set()
        equations = [Equation(Unknown(0), _expression(view, items, last, visited))]
        naming = namer.name(equations, (value,), {})[0]
        used = [view.operands[item] for item in sorted(visited) if item < len(view.operands)]
        features = [f"{min(len(visited) - len(used), 5)} steps", *naming.features]
        features += [f"implied {operand.implied}" for operand in used if operand.implied]
        score, facts = math.log(probability) + naming.score, [operand.fact for operand in used if operand.fact]
        derivations.append(
            Derivation("steps", equations, naming.unknowns, naming.asked, score, features, [], facts, roots=[(value,)])
        )
    return derivations


def likely_answers(view: View) -> tuple[list[list[int]], list[tuple[float, int, float]]]:
    """The chart's items; and for each value its summed probability, the last item of its best program, and itself."""
    items, values, stopped = best_programs(view.tape, view.encoding, view.values, BEAM)
    n = len(view.values)
    mass: dict[float, float] = {}
    best: dict[float, tuple[int, float]] = {}
    for score, last, value in sorted(
        zip(stopped[n:].tolist(), range(n, len(values)), values[n:].tolist(), strict=True)
    )[::-1]:
        key = round(value, 6)
        mass[key] = mass.get(key, 1e-9) + math.exp(score)
        best.setdefault(key, (last, value))
    return items.tolist(), sorted(((min(mass[key], 1.0), *best[key]) for key in mass), reverse=True)


def _expression(view: View, items: list[list[int]], item: int, visited: set[int]) -> Expression:
    visited.add(item)
    if item < len(view.operands):
        return view.operands[item].number()
    left, right = (_expression(view, items, items[item][side], visited) for side in (LEFT, RIGHT))
    return apply(OPERATORS[items[item][OPERATOR]], left, right)
