"""The part that each number of the text plays in a bare system of equations."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from ...algebra.expressions import Equation, Expression, Number, Operation, Unknown
from ...text.reading import NONE, Reading

MOST_TERMS = 32

_Term = tuple[int, int, tuple[tuple[int, int], ...]]
"""A sign, a bit for each unknown, and the token and power (1 or -1) of each number that is a factor."""


class Role(NamedTuple):
    token: int
    slot: int  # the one unknown that the number scales; NONE if it is added
    divides: bool
    opposite: tuple[int, ...]  # the unknowns across the equals sign from it, once every term is positive
    beside: tuple[int, ...]


def find_roles(reading: Reading, equations: Sequence[Equation], noun_of: Mapping[int, int], slots: int) -> list[Role]:
    """A number that scales several unknowns alike tells none of them apart, and has no role."""
    leaf_numbers = count()
    roles = []
    for equation in equations:
        terms = _expand(Operation("-", (equation.left, equation.right)), reading, noun_of, leaf_numbers)
        masks: dict[int, int] = {}
        places: dict[int, tuple[int, int]] = {}
        signs: dict[int, int] = {}
        for sign, mask, factors in terms:
            if mask and not mask & (mask - 1):
                signs.setdefault(mask.bit_length() - 1, sign)
            for token, power in factors:
                masks[token] = masks.get(token, 0) | mask
                places.setdefault(token, (sign, power))
        for token, mask in masks.items():
            if not mask & (mask - 1) and mask < 1 << slots:
                sign, power = places[token]
                opposite = tuple(slot for slot in signs if signs[slot] != sign)
                beside = tuple(slot for slot in signs if signs[slot] == sign)
                roles.append(Role(token, mask.bit_length() - 1 if mask else NONE, power < 0, opposite, beside))
    return roles


def _expand(node: Expression, reading: Reading, noun_of: Mapping[int, int], leaf_numbers: Iterator[int]) -> list[_Term]:
    if isinstance(node, Number):
        token = noun_of.get(next(leaf_numbers), NONE)
        if node.quantity >= 0:
            token = reading.quantities[node.quantity].token
        return [(1, 0, ((token, 1),) if token != NONE else ())]
    if isinstance(node, Unknown):
        return [(1, 1 << node.slot, ())]
    if not isinstance(node, Operation):
        return [(1, 0, ())]
    left = _expand(node.operands[0], reading, noun_of, leaf_numbers)
    if len(node.operands) == 1:
        return _negated(left) if node.operator == "neg" else left
    right = _expand(node.operands[1], reading, noun_of, leaf_numbers)
    if node.operator == "+":
        return left + right
    if node.operator == "-":
        return left + _negated(right)
    if node.operator == "/":
        right = [(1, mask, tuple((token, -power) for token, power in factors)) for _, mask, factors in right]
    elif node.operator != "*":
        return left
    return [(a[0] * b[0], a[1] | b[1], a[2] + b[2]) for a in left for b in right][:MOST_TERMS]


def _negated(terms: list[_Term]) -> list[_Term]:
    return [(-sign, mask, factors) for sign, mask, factors in terms]
