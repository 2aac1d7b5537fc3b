"""Which formulas lead from the variables that are known to those that are wanted. Sets of variables are bit masks."""

from collections.abc import Sequence
from itertools import combinations, product
from typing import NamedTuple

from .table import Formula

STEP = 0.08  # the cost of any formula, so that the shorter of two chains wins
LONG = 0.2  # and of each after the fourth that is no default, since a long chain can use up any givens
UNUSED = 1.6  # the cost of a given that a plan leaves out
MOST_STEPS = 7
MOST_ROUTES = 3  # kept for each variable
MOST_SIMULTANEOUS = 14  # formulas among which a system is looked for


class Plan(NamedTuple):
    cost: float  # of its formulas, less UNUSED for each given that it uses
    steps: int  # a mask of indices into the formulas
    used: int  # the known variables that it rests on
    found: int  # the others


def chains(formulas: Sequence[Formula], known: int, wanted: Sequence[int], absent: int = 0) -> list[Plan]:
    """Plans in which each formula gives one more variable, best first. Only a default gives one that is `absent`."""
    routes = {1 << k: [Plan(-UNUSED, 0, 1 << k, 0)] for k in range(known.bit_length()) if known >> k & 1}
    reached, fresh = known, -1
    fixed = pinned(formulas) & ~sum(set(wanted)) | absent
    for _ in range(MOST_STEPS):
        changed = 0
        for index, formula in enumerate(formulas):
            missing = formula.mask & ~reached
            if missing & (missing - 1) or not (formula.mask & fresh or fresh == -1):
                continue
            for bit in (missing,) if missing else formula.bits:
                if (
                    not bit & known
                    and (bit == formula.mask or not bit & fixed)
                    and (fresh == -1 or formula.mask & fresh & ~bit)
                ):
                    changed |= bit * _extend(routes, formulas, index, bit, bit in wanted)
        if not changed:
            break
        reached, fresh = reached | changed, changed
    if any(bit not in routes for bit in wanted):
        return []
    plans = (_joined(formulas, parts, 0, 0) for parts in product(*(routes[bit] for bit in wanted)))
    return sorted(plan for plan in plans if plan)[:MOST_ROUTES]


def pinned(formulas: Sequence[Formula]) -> int:
    """The variables that a sure formula sets to a constant, such as g. Nothing else is solved for them."""
    return sum({formula.mask for formula in formulas if len(formula.bits) == 1 and formula.cost <= 0.1})


def _extend(routes: dict[int, list[Plan]], formulas: Sequence[Formula], index: int, bit: int, is_wanted: bool) -> bool:
    """Record the ways in which this formula gives the variable; say whether any is better than those known."""
    step, inputs = 1 << index, []
    for other in formulas[index].bits:
        if other != bit:
            usable = [plan for plan in routes[other] if not (plan.found & bit or plan.steps & step)]
            if not usable:
                return False
            inputs.append(usable[:2])
    kept, improved = routes.setdefault(bit, []), False
    for parts in product(*inputs):
        plan = _joined(formulas, parts, step, bit)
        if plan is None:
            continue
        # For what is wanted, another last step is worth keeping, since the best may prove to have no solution.
        rivals = [old for old in kept if old.used == plan.used and (old.steps & step or not is_wanted)]
        if any(old.cost <= plan.cost + 1e-9 for old in rivals):
            continue
        kept[:] = sorted([plan, *(old for old in kept if old not in rivals)])[:MOST_ROUTES]
        improved |= plan in kept
    if not kept:
        del routes[bit]
    return improved


def _joined(formulas: Sequence[Formula], parts: Sequence[Plan], steps: int, found: int) -> Plan | None:
    """None where two parts find one variable in different ways, or use rival formulas."""
    used = 0
    for part in parts:
        steps, used, found = steps | part.steps, used | part.used, found | part.found
    count = steps.bit_count()
    if count != found.bit_count() or count > MOST_STEPS + 2:
        return None
    cost, rest, rivalry = STEP * count - UNUSED * used.bit_count(), steps, 0
    while rest:
        index = rest.bit_length() - 1
        formula = formulas[index]
        if rivalry & formula.rivalry:
            return None
        cost, rest, rivalry = cost + formula.cost, rest ^ 1 << index, rivalry | formula.rivalry
        count -= len(formula.bits) == 1
    return Plan(cost + LONG * max(0, count - 4), steps, used, found)


def systems(formulas: Sequence[Formula], known: int, wanted: Sequence[int], stated: Sequence[int]) -> list[Plan]:
    """Plans with as many equations as unknowns, counting the stated equations, whose masks are given."""
    required = sum(set(wanted))
    for mask in stated:
        required |= mask
    useful = list(range(len(formulas)))
    for _ in range(3):  # a formula is no help if it has an unknown that nothing else mentions
        once, twice = 0, known | required
        for index in useful:
            once, twice = once | formulas[index].mask, twice | once & formulas[index].mask
        useful = [index for index in useful if not formulas[index].mask & ~twice]
    useful = sorted(useful, key=lambda index: (formulas[index].mask & ~known & ~required).bit_count())
    plans = []
    for size in range(1, 5 if len(useful) <= 9 else 4):
        for chosen in combinations(useful[:MOST_SIMULTANEOUS], size):
            mask, cost = required, 0.0
            for index in chosen:
                mask, cost = mask | formulas[index].mask, cost + formulas[index].cost + STEP
            if (mask & ~known).bit_count() == size + len(stated):
                steps = sum(1 << index for index in chosen)
                plans.append(Plan(cost - UNUSED * (mask & known).bit_count(), steps, mask & known, mask & ~known))
    return sorted(plans)[: 2 * MOST_ROUTES]
