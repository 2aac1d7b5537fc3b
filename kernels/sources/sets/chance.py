"""The probability of an event, from what is drawn, how many times, and what is wanted of the draws."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np

from ...algebra.expressions import Expression, Number, apply, constant
from .populations import Event, Population, find_events, find_population
from .terms import Terms, fold

MOST_DRAWS = 12
MOST_DICE = 3
_QUANTIFIERS = (
    ("at least @n ; @n or more", lambda wanted, draws: range(wanted, draws + 1)),
    ("at most @n ; no more than @n ; @n or fewer/less", lambda wanted, draws: range(wanted + 1)),
    ("more than @n", lambda wanted, draws: range(wanted + 1, draws + 1)),
    ("fewer/less than @n", lambda wanted, draws: range(wanted)),
    ("exactly/only/just @n", lambda wanted, draws: range(wanted, wanted + 1)),
)


def chance_terms(terms: Terms) -> None:
    """Defines `chance`, and `favourable` and `possible` for a single draw."""
    population = find_population(terms)
    if population is None:
        return
    line = terms.line
    draws = terms.whole("draws") or (2 if line.holds("both/twice/pair/another ; #o __ #o") else 1)
    covers = [*population.givens, *filter(None, [terms.roles.get("draws"), terms.roles.get("draws2")])]
    if population.values is not None and line.holds("?sum/total/add*/product/doubles/double"):
        _combined_dice(terms, population, max(draws, 2), covers)
        return
    counts, quantifier = _counts(terms, draws) if draws > 1 else (None, [])
    events = find_events(terms, population, draws, quantifier)
    if not events or (draws > MOST_DRAWS and not population.replaces):
        return
    covers += [given for event in events for given in event.givens] + quantifier
    if not events[0].cells and population.sizes:
        return
    if draws == 1 and len(events) == 1:
        terms.define("favourable", population.size(events[0].cells), covers)
        terms.define("possible", population.total)
        terms.define("chance", population.share(events[0].cells, 0, 0), covers)
    elif chance := _several(terms, population, events, max(draws, len(events)), counts):
        terms.define("chance", chance, covers)


def _counts(terms: Terms, draws: int) -> tuple[range | None, list]:
    """How many of the draws may be of the kind wanted, where the question says."""
    line = terms.line
    for source, counts in _QUANTIFIERS:
        for _, (index,) in line.find(source, line.question):
            given = line.givens[index]
            if given.number.value.denominator == 1 and 0 <= given.number.value <= draws:
                return counts(int(given.number.value), draws), [given]
    return (range(1), []) if line.holds("?none/no/neither/never") else (None, [])


def _several(
    terms: Terms, population: Population, events: list[Event], draws: int, counts: range | None
) -> Expression | None:
    line = terms.line
    if line.holds("?same") and len(events) > 1:
        return fold("+", [_in_order(population, [(event.cells, draws)]) for event in events])
    if len(events) == 1:
        cells = events[0].cells
        wanted = events[0].times or draws
        counts = range(wanted, wanted + 1) if counts is None else counts
        others = [count for count in range(min(draws, 200) + 1) if count not in counts]
        listed = counts if len(counts) <= len(others) else others
        if not 0 < len(listed) <= MOST_DRAWS or draws > 200:
            return None
        total = fold("+", [_any_order(population, [(cells, k), (population.cells - cells, draws - k)]) for k in listed])
        return total if listed is counts else apply("-", constant(1), total)
    groups = [(event.cells, event.times or 1) for event in events]
    if sum(times for _, times in groups) > MOST_DRAWS or (terms.whole("draws") not in (0, sum(t for _, t in groups))):
        return None
    ordered = line.holds("?then/followed/#o/order") or not any(event.times for event in events)
    return _in_order(population, groups) if ordered else _any_order(population, groups)


def _in_order(population: Population, groups: Sequence[tuple[frozenset[int], int]]) -> Expression:
    factors: list[Expression] = []
    drawn: list[frozenset[int]] = []
    for cells, times in groups:
        if population.replaces and times:
            share = population.share(cells, 0, 0)
            factors.append(share if times == 1 else apply("^", share, constant(times)))
            continue
        for _ in range(times):
            factors.append(population.share(cells, sum(earlier <= cells for earlier in drawn), len(drawn)))
            drawn.append(cells)
    return fold("*", factors)


def _any_order(population: Population, groups: Sequence[tuple[frozenset[int], int]]) -> Expression:
    orders = math.factorial(sum(times for _, times in groups)) // math.prod(math.factorial(t) for _, t in groups)
    chance = _in_order(population, groups)
    return chance if orders == 1 else apply("*", constant(orders), chance)


def _combined_dice(terms: Terms, population: Population, dice: int, covers: list) -> None:
    """The sum, product or sameness of several throws: the throws are counted one by one."""
    assert population.values is not None
    if not population.replaces or dice > MOST_DICE or len(population.values) > 12:
        return
    throws = np.array(list(product(population.values, repeat=dice)))
    if terms.line.holds("?doubles/double"):
        favourable = len(population.values)
    else:
        values = throws.prod(axis=1) if terms.line.holds("?product") else throws.sum(axis=1)
        events = find_events(terms, population._replace(values=values, cells=frozenset(range(len(values)))), 1, [])
        if len(events) != 1:
            return
        favourable, covers = len(events[0].cells), covers + events[0].givens
    possible: Number = constant(len(throws))
    terms.define("favourable", constant(favourable), covers)
    terms.define("possible", possible)
    terms.define("chance", apply("/", constant(favourable), possible), covers)
