"""A label as the writer's program: the unknowns to open, what to join and equate, and what to ask."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

import numpy as np

from ..algebra.expressions import (
    Equation,
    Expression,
    Letter,
    Number,
    Operation,
    Unknown,
    apply,
    constant,
    leaves,
    undone,
    with_numbers,
)
from ..jit import layout
from ..jit.step_loss import Program
from ..jit.steps import MOST_STEPS
from ..sources.operands import CONSTANTS, Operand
from ..tables import read_table

K = TypeVar("K")
V = TypeVar("V")

_FUNCTIONS = {"mod": layout.REMAINDER, "^": layout.POWER, "gcd": layout.GCD, "lcm": layout.LCM}
_FUNCTIONS |= {"max": layout.LARGER, "min": layout.SMALLER}
_ROUNDINGS = {"floor": layout.ROUND_DOWN, "ceil": layout.ROUND_UP}

GIVING_UP = Program(np.array([[layout.GIVE_UP, -1]], np.int32), np.empty((0, 3), np.int32))


class Script(NamedTuple):
    program: Program
    slots: dict[int, int]  # the group that each of the label's unknowns became
    workings: dict[int, Expression]  # of each item that is a group


class _Unwritable(Exception):
    """A constant or an operation that the writer does not have."""


@cache
def known_constants() -> tuple[str, ...]:
    return tuple(row[0] for row in read_table("constants.txt", 1))


def script_of(equations: Sequence[Equation], asked: Sequence[int] | None, operands: Sequence[Operand]) -> Script | None:
    """The equations are slotted. `asked` are unknowns, and None where the label does not say which."""
    try:
        return _Builder(equations, operands).script(asked)
    except _Unwritable:
        return None


class _Builder:
    def __init__(self, equations: Sequence[Equation], operands: Sequence[Operand]) -> None:
        self.operands, self.n = operands, len(operands)
        self.groups: list[tuple[int, int]] = []
        self.members: list[tuple[int, int, int]] = []
        self.made: dict[Expression, int] = {}
        self.meanings: dict[int, Expression] = {}
        self.equations: list[Equation] = []
        for left, right, _, _, sign in equations:
            left, right = with_numbers(left, self._placed), with_numbers(right, self._placed)
            if sign != "=" or not (self._defines(left, right) or self._defines(right, left)):
                self.equations.append(Equation(left, right, sign=sign))
        if len(self.equations) == 1 and self.equations[0].sign == "=":
            left, right = self.equations[0][:2]
            if any(self._defines(*way) for way in (*undone(left, right), *undone(right, left))):
                self.equations.clear()
        self.uses = Counter[Expression]()
        for part in (*self.meanings.values(), *(side for equation in self.equations for side in equation[:2])):
            self._count(part)

    def _placed(self, number: Number) -> Expression:
        """The first operand of its value, since the loss takes any of them."""
        value = number.value
        places = [k for k, operand in enumerate(self.operands) if operand.value == value]
        if not places:
            return apply("neg", self._placed(Number(-value))) if value < 0 else Number(value)
        return Number(value, places[0 if number.quantity >= 0 else -1])

    def _open(self, part: Expression) -> Iterator[int]:
        """The unknowns that it rests on."""
        for leaf in leaves(part):
            if isinstance(leaf, Unknown):
                yield from self._open(self.meanings[leaf.slot]) if leaf.slot in self.meanings else (leaf.slot,)

    def _defines(self, name: Expression, working: Expression) -> bool:
        """An equation that gives an unknown in terms of the rest is a step, and leaves one less to open."""
        if not isinstance(name, Unknown) or name.slot in self.meanings or name.slot in self._open(working):
            return False
        self.meanings[name.slot] = working
        return True

    def _count(self, part: Expression) -> None:
        self.uses[part] += 1
        if isinstance(part, Operation) and self.uses[part] == 1:
            for operand in part.operands:
                self._count(operand)

    def script(self, asked: Sequence[int] | None) -> Script:
        rests_on = (slot for one in self.equations for side in one[:2] for slot in self._open(side))
        opened = sorted(set(rests_on))
        if len(opened) != len(self.equations) or len(opened) > layout.MOST_OPEN:
            raise _Unwritable
        for slot in opened:
            self.made[Unknown(slot)] = self._group(layout.OPEN)
        for left, right, _, _, sign in self.equations:
            sides = (right, left) if "<" in sign else (left, right)
            self._pair(layout.EQUAL if sign == "=" else layout.AT_LEAST, *sides)
        wanted = [self._item(Unknown(slot)) for slot in self.meanings] if asked is None else [*map(self._answer, asked)]
        if asked is not None and (len(set(wanted)) < len(wanted) or not all(map(self._is_worked_out, wanted))):
            raise _Unwritable
        if asked is not None and (opened or len(wanted) > 1):
            for item in wanted:
                self._group(layout.ASK, [(item, 1)])
        self._group(layout.ASK if asked is None else layout.STOP)
        if sum(max(count - 1, 1) for count in self._sizes()) > MOST_STEPS:
            raise _Unwritable
        program = Program(np.array(self.groups, np.int32), np.array(self.members, np.int32).reshape(-1, 3))
        named = {name.slot: item - self.n for name, item in self.made.items() if isinstance(name, Unknown)}
        workings = {item: part for part, item in self.made.items() if item >= self.n}
        return Script(program, {slot: group for slot, group in named.items() if group >= 0}, workings)

    def _answer(self, slot: int) -> int:
        """A program asks only for what it has worked out, so a number that the text gives outright is times 1."""
        item = self._item(Unknown(slot))
        if item < self.n - len(CONSTANTS) and self.operands[item].quantity >= 0:
            item = self.made[Unknown(slot)] = self._group(layout.TIMES, [(item, 1), (self.n - len(CONSTANTS), 1)])
        return item

    def _is_worked_out(self, item: int) -> bool:
        return item >= self.n and self.groups[item - self.n][0] != layout.BRING

    def _sizes(self) -> list[int]:
        sizes = Counter(group for group, _, _ in self.members)
        return [sizes[group] for group in range(len(self.groups) - 1)]

    def _group(self, operator: int, members: Sequence[tuple[int, int]] = (), number: int = -1) -> int:
        self.members += [(len(self.groups), item, sign) for item, sign in members]
        self.groups.append((operator, number))
        return self.n + len(self.groups) - 1

    def _pair(self, operator: int, left: Expression, right: Expression) -> int:
        second = 1 if layout.COMMUTING >> operator & 1 else -1
        return self._group(operator, [(self._item(left), 1), (self._item(right), second)])

    def _item(self, part: Expression) -> int:
        if part not in self.made:
            self.made[part] = self._make(part)
        return self.made[part]

    def _make(self, part: Expression) -> int:
        if isinstance(part, Unknown):
            return self._item(_found(self.meanings, part.slot))
        if isinstance(part, Number) and part.quantity >= 0:
            return part.quantity
        if not isinstance(part, Operation):
            numbers = {spelt: number for number, spelt in enumerate(known_constants())}
            return self._group(
                layout.BRING, (), _found(numbers, part.name if isinstance(part, Letter) else str(part.value))
            )
        operator, (first, *rest) = part
        if operator in ("+", "-", "neg", "*", "/"):
            return self._run(part, "*/" if operator in "*/" else "+-")
        if operator == "sqrt":
            return self._pair(layout.POWER, first, self._placed(Number(constant(1).value / 2)))
        if operator in _ROUNDINGS:
            is_quotient = isinstance(first, Operation) and first.operator == "/"
            sides = (
                first.operands if isinstance(first, Operation) and is_quotient else (first, self._placed(constant(1)))
            )
            return self._pair(_ROUNDINGS[operator], *sides)
        left = apply(operator, first, *rest[:-1]) if len(rest) > 1 else first
        return self._pair(_found(_FUNCTIONS, operator), left, rest[-1])

    def _run(self, whole: Operation, operators: str) -> int:
        """A sum or a product, as far down as no part of it is used elsewhere."""
        is_sum = operators == "+-"
        idle = self._placed(constant(0 if is_sum else 1))

        def members(part: Expression, sign: int) -> Iterator[tuple[Expression, int]]:
            is_alike = isinstance(part, Operation) and (
                part.operator in operators or (is_sum and part.operator == "neg")
            )
            if isinstance(part, Operation) and is_alike and (part is whole or self.uses[part] < 2):
                *first, last = part.operands
                for operand in first:
                    yield from members(operand, sign)
                yield from members(last, sign if part.operator == operators[0] else -sign)
            elif part != idle:
                yield part, sign

        found = list(members(whole, 1))
        if not any(sign > 0 for _, sign in found):
            found.insert(0, (idle, 1))
        if len(found) == 1:
            return self._item(found[0][0])
        if len(set(found)) == 1 and not self._has_twin(found[0][0]):
            return self._pair(layout.TIMES if is_sum else layout.POWER, found[0][0], self._placed(constant(len(found))))
        return self._group(layout.PLUS if is_sum else layout.TIMES, [(self._item(part), sign) for part, sign in found])

    def _has_twin(self, part: Expression) -> bool:
        stated = self.operands[: -len(CONSTANTS)]
        return isinstance(part, Number) and sum(operand.value == part.value for operand in stated) > 1


def _found(table: Mapping[K, V], key: K) -> V:
    if key not in table:
        raise _Unwritable
    return table[key]
