"""The engine's likeliest answers, as setups."""

import contextlib
import math
from dataclasses import replace
from typing import NamedTuple

from ..algebra.expressions import Unknown
from ..jit import layout
from ..jit.goal_layout import LINK, TAKE
from ..setup.structure import Setup
from ..sources.naming import Namer
from ..sources.outcome import Outcome, settle
from ..sources.programs import LEAST_PROBABILITY, MOST_ANSWERS, MOST_SOLVED, as_asked, solved
from ..sources.registry import ENGINE
from ..text.reading import Reading
from ..text.units import unit_named
from .plans import Plan, Senseless
from .search import Search


class _Answer(NamedTuple):
    probability: float  # summed over the plans that give it
    plan: Plan  # the best of them
    setup: Setup
    outcome: Outcome


def propose(reading: Reading, search: Search, namer: Namer) -> list[Setup]:
    setups: list[Setup] = []
    for answer in _likely_answers(reading, search, namer)[:MOST_ANSWERS]:
        if answer.probability < LEAST_PROBABILITY and not all(settle(setup).failure for setup in setups):
            break
        setups.append(_labelled(answer, namer))
    return setups


def _likely_answers(reading: Reading, search: Search, namer: Namer) -> list[_Answer]:
    request, found = namer.requests[-1], dict[tuple[float, ...], _Answer]()
    for probability, last in search.finished[:MOST_SOLVED]:
        if probability < search.finished[0][0] * LEAST_PROBABILITY / 2 and any(
            not one.outcome.failure for one in found.values()
        ):
            break
        with contextlib.suppress(Senseless):
            plan = Plan(reading, search, last, unit_named(request.unit or ""))
            if (result := solved(plan.lines, request.whole_bound)) and None not in result[1].answers:
                key = tuple(sorted(round(value or 0, 6) for value in result[1].answers))
                best = found.get(key, _Answer(1e-9, plan, *result))
                found[key] = best._replace(probability=min(best.probability + probability, 1.0))
    return sorted(found.values(), key=lambda answer: -answer.probability)


def _labelled(answer: _Answer, namer: Namer) -> Setup:
    probability, plan, setup, outcome = answer
    operands, operators = plan.operands(), [move.operator for move in plan.moves]
    facts = [*(one.fact for one in operands if one.fact), *plan.conversions]
    features = [
        f"{min(operators.count(TAKE), 6)} numbers taken",
        *(f"implied {one.implied}" for one in operands if one.implied),
    ]
    features += [f"opens {operators.count(layout.OPEN)}"] * (layout.OPEN in operators)
    features += ["a constant"] * (layout.BRING in operators) + ["a link"] * (LINK in operators)
    features += ["a conversion"] * bool(plan.conversions) + ["a named law"] * bool(plan.laws)
    features += [f"law: {law.name}" for law in plan.laws]
    setup = replace(setup, proposer=ENGINE, score=math.log(probability), features=features, accounted=plan.accounted)
    setup.facts = list(dict.fromkeys(facts))
    setup.formulas = {law.name: law.statement() for law in plan.laws if not law.has_list}
    if layout.OPEN in operators and len(setup.unknowns) > 1 and math.isfinite(sum(outcome.unknowns)):
        named = namer.name(setup.equations, outcome.unknowns, {})[0].unknowns
        for variable, name in zip(setup.unknowns, named, strict=False):
            variable.label = name.label
        for asked in setup.asked:
            if isinstance(asked.expression, Unknown):
                asked.label = setup.unknowns[asked.expression.slot].label
    return as_asked(setup, outcome, namer)
