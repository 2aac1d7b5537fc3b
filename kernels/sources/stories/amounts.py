"""Amounts: expressions over the story's numbers that carry their value, and the rules and doubts behind them."""

import math
from collections.abc import Iterable
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from ...algebra.expressions import Expression, Number, Operation, leaves
from .mention import Mention


class Amount(NamedTuple):
    expression: Expression
    value: float
    notes: frozenset[str] = frozenset()  # rows of costs.txt, and sentences that start with "fact: "

    def noting(self, *notes: str) -> "Amount":
        return Amount(self.expression, self.value, self.notes.union(notes))


class Item(NamedTuple):
    """A mention, with its amount in the thing that was wanted, if that is known."""

    mention: Mention
    amount: Amount | None


def given(number: Number) -> Amount:
    return Amount(number, float(number.value))


def size_of(rate: Mention) -> Amount | None:
    """For each one of what the rate is for."""
    size = rate.number and given(rate.number)
    return over(size, given(rate.per_count)) if size and rate.per_count else size


def quantities_in(expression: Expression) -> list[int]:
    """The text's numbers in it, as often as they occur."""
    return [leaf.quantity for leaf in leaves(expression) if isinstance(leaf, Number) and leaf.quantity >= 0]


def fixed(value: int | Fraction) -> Amount:
    return given(Number(Fraction(value)))


def _join(operator: str, left: Amount, right: Amount, value: float) -> Amount:
    return Amount(Operation(operator, (left.expression, right.expression)), value, left.notes | right.notes)


def plus(left: Amount, right: Amount, sign: int = 1) -> Amount:
    amount = _join("+" if sign > 0 else "-", left, right, left.value + sign * right.value)
    return amount.noting("below zero on the way") if amount.value < 0 else amount


def minus(left: Amount, right: Amount) -> Amount:
    return plus(left, right, -1)


def times(left: Amount, right: Amount) -> Amount:
    if left.expression == Number(Fraction(1)):
        return right.noting(*left.notes)
    return _join("*", left, right, left.value * right.value)


def over(left: Amount, right: Amount) -> Amount:
    if right.expression == Number(Fraction(1)):
        return left.noting(*right.notes)
    return _join("/", left, right, left.value / right.value if right.value else math.nan)


def remainder(left: Amount, right: Amount) -> Amount:
    return _join("mod", left, right, left.value % right.value if right.value else math.nan)


def gap(left: Amount, right: Amount) -> Amount:
    return minus(left, right) if left.value >= right.value else minus(right, left)


def is_whole(value: float) -> bool:
    return math.isfinite(value) and abs(value - round(value)) < 1e-9


def rounded(amount: Amount, up: bool) -> Amount:
    if is_whole(amount.value) or not math.isfinite(amount.value):
        return amount
    operator, value = ("ceil", math.ceil(amount.value)) if up else ("floor", math.floor(amount.value))
    return Amount(Operation(operator, (amount.expression,)), value, amount.notes)


def signed_sum(terms: Iterable[tuple[int, Amount]]) -> Amount | None:
    """In the order given, but with gains first if the sum would go below zero. None if there is no such term."""
    ordered = list(terms)
    first = next((index for index, (sign, _) in enumerate(ordered) if sign > 0), None)
    if first is None:
        return None
    result = ordered.pop(first)[1]
    balances = accumulate((sign * amount.value for sign, amount in ordered), initial=result.value)
    if min(balances) < 0:
        ordered.sort(key=lambda term: -term[0])
    for sign, amount in ordered:
        result = plus(result, amount, sign)
    return result


def total(items: Iterable[Item]) -> Amount | None:
    """Of the items whose amount is known."""
    return signed_sum((1, item.amount) for item in items if item.amount)


def known(items: Iterable[Item]) -> list[Item]:
    return [item for item in items if item.amount]


def largest(items: Iterable[Item]) -> Item:
    return max(items, key=lambda item: item.amount.value if item.amount else -math.inf)


def less_the_others(whole: Item, items: Iterable[Item]) -> Amount | None:
    parts = total(item for item in items if item is not whole)
    return whole.amount and parts and minus(whole.amount, parts)


def noted(amount: Amount | None, *notes: str) -> list[Amount]:
    """The amount with some notes, if there is one."""
    return [amount.noting(*notes)] if amount else []


def flagged(items: Iterable[Item], *flags: str) -> list[Item]:
    return [item for item in items if item.mention.has(*flags)]
