"""Conditions on whole numbers ("odd", "a multiple of 3", "below 50"), and the numbers that meet them."""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...algebra.expressions import Expression, apply, constant
from ...tables import read_table
from .patterns import Given, Line, word_list
from .terms import Terms, fold

LIMIT = 100_000
SEARCH = 20_000
MOST_LISTED = 30
Integers = NDArray[np.int64]
Mask = NDArray[np.bool_]


@cache
def _primes() -> Mask:
    sieve = np.ones(LIMIT + 1, dtype=np.bool_)
    sieve[:2] = False
    for factor in range(2, math.isqrt(LIMIT) + 1):
        sieve[factor * factor :: factor] = False
    return sieve


TESTS: dict[str, Callable[[Integers, list[int]], Mask]] = {
    "even": lambda n, _: n % 2 == 0,
    "odd": lambda n, _: n % 2 == 1,
    "prime": lambda n, _: _primes()[n.clip(0, LIMIT)],
    "composite": lambda n, _: ~_primes()[n.clip(0, LIMIT)] & (n > 1),
    "square": lambda n, _: np.sqrt(n.clip(0)).round() ** 2 == n,
    "multiple of all": lambda n, a: np.all([n % k == 0 for k in a], axis=0),
    "multiple of any": lambda n, a: np.any([n % k == 0 for k in a], axis=0),
    "factor": lambda n, a: math.gcd(*a) % n.clip(1) == 0,
    "remainder first": lambda n, a: np.all([n % k == a[0] for k in a[1:]], axis=0),
    "remainder last": lambda n, a: np.all([n % k == a[-1] for k in a[:-1]], axis=0),
    "above": lambda n, a: n > a[0],
    "below": lambda n, a: n < a[0],
    "from": lambda n, a: n >= a[0],
    "up to": lambda n, a: n <= a[0],
    "within": lambda n, a: (n >= a[0]) & (n <= a[1]),
    "between": lambda n, a: (n > a[0]) & (n < a[1]),
    "digits": lambda n, a: (n >= 10 ** (min(a[0], 9) - 1)) & (n < 10 ** min(a[0], 9)),
    "equal": lambda n, a: n == a[0],
}


class Condition(NamedTuple):
    first: int  # tokens
    stop: int
    test: str
    givens: list[Given]

    def arguments(self) -> list[int]:
        return [int(given.number.value) for given in self.givens]

    def mask(self, numbers: Integers) -> Mask:
        return TESTS[self.test](numbers, self.arguments())


@cache
def _rows() -> list[list[str]]:
    return read_table("sets/conditions.txt", 2)


def find_conditions(line: Line, first: int, stop: int) -> list[Condition]:
    """In the order of the text. Where two overlap, the earlier row wins."""
    text = line.between(first, stop)
    found: list[Condition] = []
    for test, source in _rows():
        for match, indices in line.find(source, text):
            start = first + text.count(" ", 0, match.start())
            condition = Condition(start, start + match[0].count(" "), test, [line.givens[k] for k in indices])
            least = 1 if test.startswith(("multiple", "factor", "remainder", "digits")) else 0
            whole = all(g.number.value.denominator == 1 and least <= g.number.value < 1e12 for g in condition.givens)
            if whole and not any(other.first < condition.stop and start < other.stop for other in found):
                found.append(condition)
    return sorted(found)


def integer_terms(terms: Terms) -> None:
    """The count, sum, least and greatest of the numbers described, if every word of the text is understood."""
    line = terms.line
    plain = word_list("plain")
    if sum(word not in plain and word[0] != "#" for word in line.words) > 12:
        return
    conditions = [c for c in find_conditions(line, 0, len(line.words)) if c.test != "equal"]
    inside = {index for condition in conditions for index in range(condition.first, condition.stop)}
    if any(word not in plain and word[0] != "#" for i, word in enumerate(line.words) if i not in inside):
        return
    givens = [given for condition in conditions for given in condition.givens]
    taken = terms.whole("taken")
    reach = _reach(conditions)
    if not (conditions or taken) or reach > LIMIT:
        return
    numbers = np.arange(1, (reach or SEARCH) + 1)
    for condition in conditions:
        if condition.test == "between" and line.holds("inclusive*/including/included"):
            condition = condition._replace(test="within")
        negated = line.holds("not") and "not" in line.words[max(condition.first - 3, 0) : condition.first]
        numbers = numbers[condition.mask(numbers) != negated]
    if taken:
        if taken > len(numbers):
            return
        numbers, givens = numbers[:taken], [*givens, terms.roles["taken"]]
    if len(numbers):
        terms.define("smallest", constant(int(numbers[0])), givens)
        if reach or taken:
            _describe(terms, numbers, givens)


def _reach(conditions: list[Condition]) -> int:
    """An upper bound on the numbers, or 0 if there is none."""
    bounds = [c.arguments()[-1] for c in conditions if c.test in ("below", "up to", "within", "between", "factor")]
    bounds += [10 ** min(c.arguments()[0], 9) for c in conditions if c.test == "digits"]
    return min(bounds, default=0)


def _describe(terms: Terms, numbers: Integers, givens: list[Given]) -> None:
    first, last, size = constant(int(numbers[0])), constant(int(numbers[-1])), constant(len(numbers))
    count: Expression = size
    total: Expression = constant(int(numbers.sum()))
    steps = np.diff(numbers)
    if len(numbers) > 2 and (steps == steps[0]).all():
        count = apply("+", apply("/", apply("-", last, first), constant(int(steps[0]))), constant(1))
        total = apply("/", apply("*", size, apply("+", first, last)), constant(2))
    elif len(numbers) <= MOST_LISTED:
        total = fold("+", [constant(int(number)) for number in numbers])
    if len(numbers) == 1:
        terms.define("unique", first, givens)
    for name, value in (("largest", last), ("count", count), ("total", total), ("average", apply("/", total, size))):
        terms.define(name, value, givens)
