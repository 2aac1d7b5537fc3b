"""A label as the engine's plan, which uses a law of the table where one gives a step's value from the same numbers."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np

from ..algebra.expressions import Number, Unknown, leaves
from ..algebra.numeric import evaluate
from ..engine.facts import CLASH, Case
from ..engine.search import Move
from ..jit import layout
from ..jit.goal_layout import LAW, LINK, TAKE
from ..jit.goals import FIRST, MOST_MOVES, SIZE, SOLVABLE, TAKES
from ..jit.tape import Ints
from ..sources.operands import Operand
from .programs import Script

MOST_PARTS = 9  # among which a law's quantities are looked for
WHOLE_STEP = 4  # 2*(w + 4) + 2*w is a perimeter with sides w + 4 and w, though sides 4 and 2*w give it too
NONE = -1

GIVING_UP = np.array([[layout.GIVE_UP, NONE, 0]], np.int32)


class _Use(NamedTuple):
    """Of a law."""

    variable: int  # that it is solved for
    parts: tuple[int, ...]


def plan_of(script: Script, root: Sequence[float], operands: Sequence[Operand], case: Case) -> Ints | None:
    """`root` has the values of the label's unknowns. None if the plan would be too long."""
    moves = list(_Planner(script, root, operands, case).moves())
    return np.array(moves, np.int32) if 0 < len(moves) <= MOST_MOVES else None


def plan_from_answer(answer: float, stated: Sequence[int], operands: Sequence[Operand], case: Case) -> Ints | None:
    """For a row with no label that can be followed: one law that gives the answer from all of the `stated` operands."""
    values = [float(operand.value) for operand in operands]
    parts = {k: {values[k]} for k, operand in enumerate(operands) if operand.quantity >= 0}
    use = _find_use(case, answer, values, parts, {values[k] for k in stated}, 2e-3)
    if use is None:
        return None
    return np.array([(LAW, use.variable, 0), *((TAKE, k, 0) for k in use.parts), (layout.STOP, NONE, 0)], np.int32)


class _Planner:
    """Items are numbered as in the script: the operands, and then its groups."""

    def __init__(self, script: Script, root: Sequence[float], operands: Sequence[Operand], case: Case) -> None:
        self.operands, self.case, self.n = operands, case, len(operands)
        self.operators: list[int] = [TAKE] * self.n + script.program.groups[:, 0].tolist()
        self.arguments: list[int] = [*range(self.n), *script.program.groups[:, 1].tolist()]
        self.members: list[list[tuple[int, int]]] = [[] for _ in self.operators]
        for group, item, sign in script.program.members.tolist():
            self.members[self.n + group].append((item, sign))
        self.uses = Counter(item for members in self.members for item, _ in members)
        self.values = [float(operand.value) for operand in operands] + [math.nan] * len(script.program.groups)
        for item, working in script.workings.items() if case.variables else ():
            self.values[item] = evaluate(working, root)
        self.asked = {
            members[0][0]
            for op, members in zip(self.operators, self.members, strict=True)
            if op == layout.ASK and members
        }
        self.asked = self.asked or {len(self.operators) - 2}
        self.results: dict[int, int] = {}
        self.use_of, self.under = cache(self._use_of), cache(self._under)

    def moves(self) -> Iterator[Move]:
        """The equations come first. A label that does not say what is asked ends with them."""
        items = list(zip(self.operators, self.members, strict=True))
        for item, (operator, _) in enumerate(items):
            if operator in (layout.EQUAL, layout.AT_LEAST):
                yield from self._moves(item, 0)
        if self.operators[-1] == layout.STOP:
            asked = [members[0][0] for operator, members in items if operator == layout.ASK]
            for item in asked or self.asked:
                yield from self._moves(item, 0)
            yield Move(layout.STOP, NONE, 0)

    def _moves(self, item: int, side: int) -> Iterator[Move]:
        operator = self.operators[item]
        if operator in (TAKE, layout.BRING):
            yield Move(operator, self.arguments[item], side)
            return
        if item in self.results:
            yield Move(LINK, self.results[item], side)
            return
        if use := self.use_of(item):
            yield Move(LAW, use.variable, side)
            for part in use.parts:
                yield from self._moves(part, 0)
        elif operator in (layout.PLUS, layout.TIMES):
            yield Move(operator, NONE, side)
            for part, sign in sorted(self._flattened(item, 1), key=lambda one: (-one[1], self._place(one[0]))):
                yield from self._moves(part, sign < 0)
            yield Move(layout.STOP, NONE, 0)
        else:
            yield Move(operator, NONE, side)
            parts = [part for part, _ in self.members[item]]
            if operator == layout.EQUAL:  # the side with more to it, or else with the unknown, comes first
                parts.sort(key=lambda part: (not self._holds_unknown(part), self.operators[part] != layout.OPEN))
            elif layout.COMMUTING >> operator & 1:
                parts.sort(key=self._place)
            for part in parts:
                yield from self._moves(part, 0)
        if operator not in (layout.EQUAL, layout.AT_LEAST):
            self.results[item] = len(self.results)

    def _flattened(self, item: int, sign: int) -> Iterator[tuple[int, int]]:
        """Sources differ in which steps they name, so a sum within a sum is one sum, unless it is needed again."""
        for part, own in self.members[item]:
            if self.operators[part] == self.operators[item] and self.uses[part] == 1 and not self.use_of(part):
                yield from self._flattened(part, sign * own)
            else:
                yield part, sign * own

    def _under(self, item: int) -> frozenset[int]:
        """The item, and all that it is worked out from."""
        return frozenset([item]).union(*(self.under(part) for part, _ in self.members[item]))

    def _holds_unknown(self, item: int) -> bool:
        return any(self.operators[part] == layout.OPEN for part in self.under(item))

    def _place(self, item: int) -> tuple[int, int]:
        """An unknown comes first; then the parts in the order of the text; then implied numbers; then constants."""
        if self.operators[item] == layout.OPEN:
            return NONE, item
        return min(part for part in self.under(item) if part < self.n or part == item), item

    def _sources(self, item: int) -> set[float]:
        """The values of the text's numbers and of the unknowns that it rests on."""
        return {
            self.values[part]
            for part in self.under(item)
            if self.operators[part] == layout.OPEN or (part < self.n and self.operands[part].quantity >= 0)
        }

    def _use_of(self, item: int) -> _Use | None:
        if not self.case.variables or self.operators[item] >= layout.EQUAL:
            return None
        found = {
            part for part in self.under(item) - {item} if self._sources(part) or self.operators[part] == layout.BRING
        }
        if item in self.asked:  # 8 * 7 * 6 does not show that three were chosen
            found |= {k for k, operand in enumerate(self.operands) if operand.quantity >= 0 and k < MOST_PARTS}
        parts = {part: self._sources(part) for part in sorted(found, key=self._place)}
        return _find_use(self.case, self.values[item], self.values, parts, self._sources(item), 1e-9)


def _find_use(
    case: Case,
    value: float,
    values: Sequence[float],
    parts: dict[int, set[float]],
    needed: set[float],
    tolerance: float,
) -> _Use | None:
    """The best way in which a law gives the value from some of the `parts`, which between them rest on all `needed`."""
    columns, fits, n = case.facts.variables.tolist(), case.facts.fits.tolist(), len(case.facts.values)
    best: tuple[float, _Use | None] = (math.inf, None)
    for first in sorted({row[FIRST] for row in columns}) if len(parts) <= 2 * MOST_PARTS else ():
        law, size = case.variables[first].law, columns[first][SIZE]
        own = {values[k] for k in range(n) if columns[first][TAKES] >> k & 1} | {float(case.pi.value) if case.pi else 0}
        own |= {len(case.listed)} if law.has_list else set()
        slots = {name: Unknown(k) for k, name in enumerate(law.variables)}
        general = law.equation({**slots, **({"pi": case.pi} if case.pi else {})}, case.listed)
        if general:
            own |= {float(leaf.value) for side in general[:2] for leaf in leaves(side) if isinstance(leaf, Number)}
        for chosen in combinations(parts, size - 1):
            if not needed <= own.union(*(parts[part] for part in chosen)):
                continue
            for order in permutations(chosen):
                for k in (k for k in range(size) if columns[first + k][SOLVABLE]):
                    others = [first + other for other in range(size) if other != k]
                    classes = [fits[v][part] if part < n else 6 for v, part in zip(others, order, strict=True)]
                    cost = sum(_COSTS[fit % 3] + fit // 3 for fit in classes) + 0.1 * bool(k)
                    cost -= WHOLE_STEP * sum(len(parts[part]) for part in order)
                    if cost >= best[0] or any(
                        fit // 3 == CLASH or (fit // 3 > CLASH and law.has_list) for fit in classes
                    ):
                        continue
                    root = [values[part] for part in order]
                    root.insert(k, value)
                    numbers = {
                        name: Number(Fraction(root[at]))
                        for at, name in enumerate(law.variables)
                        if math.isfinite(root[at])
                    }
                    equation = general or (len(numbers) == size and law.equation(numbers, case.listed))
                    if equation and math.isclose(*(evaluate(side, root) for side in equation[:2]), rel_tol=tolerance):
                        best = cost, _Use(first + k, order)
    return best[1]


_COSTS = (1, 0, 2)  # of a number that no word names, that the variable's does, and that another's does
