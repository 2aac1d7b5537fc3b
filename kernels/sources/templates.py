"""Setups from equation templates: the numbers are aligned by the network, then the unknowns to nouns."""

import math

from ..algebra.expressions import Equation, Number, leaves
from ..jit.templates import best_derivations
from ..model.network import Network, View, without_constants
from ..model.templates import substitute
from ..setup.structure import Setup
from ..text.reading import Reading
from .naming import Namer
from .operands import Operand

MOST_SOLUTIONS = 3
LEAST_PROBABILITY = 0.04


def propose(reading: Reading, network: Network, view: View, namer: Namer) -> list[Setup]:
    setups: list[Setup] = []
    for probability, entry, root in likely_solutions(network, view)[:MOST_SOLUTIONS]:
        if setups and probability < LEAST_PROBABILITY:
            break
        template = network.template(entry[0])
        filling = [view.operands[operand] for operand in entry[1 : 1 + template.slots]]
        equations = list(substitute(template.equations, [operand.number() for operand in filling].__getitem__))
        if len(equations) > 1:
            equations = [_located(reading, equation) for equation in equations]
        seen = f"seen {min(template.seen.bit_length(), 8)}"
        facts = [operand.fact for operand in filling if operand.fact]
        for naming in namer.name(equations, root, _implied_by(template.equations, filling)):
            features = [seen, f"{template.unknowns} unknowns", f"{template.slots} slots", *naming.features]
            score = math.log(probability) + naming.score
            setups.append(Setup("templates", equations, naming.unknowns, naming.asked, score, features, [], facts))
    return setups


def likely_solutions(network: Network, view: View) -> list[tuple[float, list[int], tuple[float, ...]]]:
    """Each solution's probability, summed over the alignments that give it; the best of those; and its root."""
    encoding, values = without_constants(view.encoding, view.values)
    use_solution = "solution" not in network.without
    entries, totals, roots = best_derivations(
        view.tape, encoding, network.inventory, values, network.limits, use_solution
    )
    found = sorted(zip(totals.tolist(), entries.tolist(), roots.tolist(), strict=True), key=lambda one: -one[0])
    mass: dict[tuple[float, ...], float] = {}
    best: dict[tuple[float, ...], tuple[list[int], tuple[float, ...]]] = {}
    for total, entry, candidates in found:
        size = network.inventory.unknowns[entry[0]]
        root = tuple(max((root[:size] for root in candidates if root[0] == root[0]), key=min))
        key = tuple(sorted([round(value, 6) for value in root]))
        mass[key] = mass.get(key, 0.0) + math.exp(total - found[0][0])
        best.setdefault(key, (entry, root))
    whole = sum(mass.values())
    return sorted(((max(mass[key] / whole, 1e-9), *best[key]) for key in mass), key=lambda one: -one[0])


def _numbers(equation: Equation) -> list[Number]:
    return [leaf for side in (equation.left, equation.right) for leaf in leaves(side) if isinstance(leaf, Number)]


def _implied_by(equations: tuple[Equation, ...], filling: list[Operand]) -> dict[int, int]:
    """The token that implies each implied number, by the number's place among them all."""
    if not any(operand.implied for operand in filling):
        return {}
    slots = [number.quantity for equation in equations for number in _numbers(equation)]
    return {place: filling[s].token for place, s in enumerate(slots) if s >= 0 and filling[s].implied}


def _located(reading: Reading, equation: Equation) -> Equation:
    """With the span of the clauses that its numbers come from."""
    at = [reading.quantities[number.quantity].token for number in _numbers(equation) if number.quantity >= 0]
    if not at:
        return equation
    first, last = (reading.clauses[reading.tokens[token].clause] for token in (min(at), max(at)))
    return equation._replace(span=reading.span(first.first, last.stop))
