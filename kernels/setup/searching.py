"""Setups over whole numbers that algebra cannot close: every value in their ranges is tried."""

import math

import numpy as np

from ..algebra.expressions import Equation, Expression, Number, Unknown, apply, constant
from ..algebra.numeric import Root, evaluate
from ..algebra.program import compile_equations
from ..algebra.rationals import nearest_simple
from ..algebra.working import slots_of
from ..errors import InputError
from ..jit.postfix import Floats
from ..jit.trials import LARGEST, LESS, MORE, SAME, TOO_LARGE, try_all
from ..sources.outcome import Outcome, settle
from ..sources.registry import SETUP
from .notation import COUNT, GREATEST, LEAST, SUM, Lines, Relation, bad_line
from .resolving import Meanings, check_units, resolve
from .structure import Setup, Variable

MOST_TRIALS = 2_000_000
MOST_WORK = 100_000_000  # trials times the length of the program
MOST_SHOWN = 24  # solutions, where each is asked for

_TOO_LARGE = "a number passes 10^13, which is the limit of a search."
_ALLOWED = {"=": SAME, "<": LESS, "<=": LESS | SAME, ">": MORE, ">=": MORE | SAME, "!=": LESS | MORE}


def resolve_or_search(lines: Lines) -> tuple[Setup, Outcome]:
    """Algebra comes first, since it can show its working."""
    check_units(lines)
    if any(request.tally for request in lines.requests):
        return _Search(lines).solved()
    try:
        setup, outcome = resolve(lines, checks_units=False)
    except InputError:
        if not _is_for_search(lines):
            raise
    else:
        if outcome.failure not in ("no_solution", "contradictory") or not _is_for_search(lines):
            return setup, outcome
    return _Search(lines).solved()


def _is_for_search(lines: Lines) -> bool:
    ranged = {slot for slot in lines.whole if all(map(math.isfinite, _ends(slot, lines.relations)))}
    return bool(ranged) and not lines.given


def _ends(slot: int, relations: list[Relation]) -> tuple[float, float]:
    """The least and greatest whole values that comparisons with plain numbers leave the name."""
    low, high = -math.inf, math.inf
    for left, sign, right, *_ in relations:
        for name, limit, below in ((left, right, "<"), (right, left, ">")):
            if name != Unknown(slot) or sign in ("=", "!=") or not math.isfinite(value := evaluate(limit, ())):
                continue
            if sign[0] == below:
                high = min(high, math.floor(value) if "=" in sign else math.ceil(value) - 1)
            else:
                low = max(low, math.ceil(value) if "=" in sign else math.floor(value) + 1)
    return low, high


class _Search:
    def __init__(self, lines: Lines) -> None:
        self.lines, self.names = lines, Meanings(lines)
        if lines.given:
            raise bad_line(lines.first_lines[min(lines.given)], "a letter with no number cannot be searched with.")
        self.tried: list[int] = []
        self.ends: list[tuple[float, float]] = []
        waiting = self.names.without_definitions(lines.relations)
        while left := [slot for slot in range(len(lines.names)) if slot not in self.names.of]:
            self._take_range(left, waiting)
            waiting = self.names.without_definitions(waiting)
        if not self.tried:
            raise bad_line(lines.requests[0].line, "there is no range of whole numbers to search.")
        filled = self.names.filled
        self.conditions = [
            Equation(filled(one.left, one.line), filled(one.right, one.line), one.words, sign=one.sign)
            for one in waiting
        ]
        for slot in sorted(lines.whole.difference(self.tried)):
            self.conditions.append(Equation(apply("floor", self.names.of[slot]), self.names.of[slot]))
        self.asked = [filled(request.expression, request.line) for request in lines.requests]

    def _take_range(self, left: list[int], waiting: list[Relation]) -> None:
        """A name that its own line works out is tried only if no other can be."""
        known = [
            one._replace(left=self._number(one.left), right=self._number(one.right)) for one in self.lines.relations
        ]
        ends = {slot: _ends(slot, known) for slot in left if slot in self.lines.whole}
        is_defined = {slot: any((one.left, one.sign) == (Unknown(slot), "=") for one in waiting) for slot in left}
        ranged = [slot for slot, (low, high) in ends.items() if math.isfinite(low + high) or self._rises(slot, low)]
        slot = min(ranged or left, key=is_defined.__getitem__)
        if not ranged:
            name = self.lines.names[slot]
            fault = f'nothing determines {name}; to try whole numbers, give a range, as in "0 <= {name} [whole] <= 99".'
            raise bad_line(self.lines.first_lines[slot], fault)
        self.names.of[slot] = Unknown(len(self.tried))
        self.tried.append(slot)
        self.ends.append(ends[slot])

    def _number(self, side: Expression) -> Expression:
        """Its working, if that is all numbers."""
        is_fixed = all(slot in self.names.of and not slots_of(self.names.of[slot]) for slot in slots_of(side))
        return self.names.filled(side, 0) if is_fixed else side

    def _rises(self, slot: int, low: float) -> bool:
        """The first name to be tried needs no upper end, where its least value is all that is wanted."""
        tallies = [(request.tally, request.expression) for request in self.lines.requests if request.tally]
        return not self.tried and math.isfinite(low) and tallies == [(LEAST, Unknown(slot))]

    def solved(self) -> tuple[Setup, Outcome]:
        points, values = self._solutions()
        requests, setup = self.lines.requests, Setup(SETUP, [], [], [], is_searched=True)
        if not len(points) and any(request.tally != COUNT for request in requests):
            return setup, Outcome("not_whole")
        for request, column in zip(requests, values.T, strict=True):
            if np.isnan(column).any():
                raise bad_line(request.line, f"{request.text} has no value at some of the solutions.")
        roots: list[Root] = [()]
        if any(request.tally in ("", LEAST, GREATEST) for request in requests):
            roots = self._shown(points, values)
            setup.unknowns += map(self.names.variable, self.tried)
            if len(roots) == 1:
                setup.equations += [Equation(Unknown(k), _exact(value)) for k, value in enumerate(roots[0])]
            else:
                setup.equations += [one for one in self.conditions if one.sign == "="]
        for request, expression, column in zip(requests, self.asked, values.T, strict=True):
            if request.tally in (COUNT, SUM):
                total = math.fsum(column)
                if not abs(total) <= LARGEST:
                    raise bad_line(request.line, _TOO_LARGE)
                expression, roots = Unknown(len(setup.unknowns)), [(*root, total) for root in roots]
                setup.unknowns.append(Variable(request.text.replace("_", " "), signed=True))
                setup.equations.append(Equation(expression, _exact(total)))
            setup.asked.append(self.names.asked(request, expression, setup.unknowns))
        setup.roots = roots
        return setup, settle(setup)

    def _solutions(self) -> tuple[Floats, Floats]:
        """For each in order, a row of the values that were tried, and a row of what is asked."""
        recorded = [Equation(expression, constant(0)) for expression in self.asked]
        code, values, _ = compile_equations([*self.conditions, *recorded])
        allowed = np.array([_ALLOWED[one.sign] for one in self.conditions], np.int64)
        most, line = min(MOST_TRIALS, MOST_WORK // len(code)), self.lines.requests[0].line
        first, *others = (max(high - low + 1, 0) for low, high in self.ends)
        is_open, each = math.isinf(first), math.prod(others)
        if (each if is_open else first * each) > most:
            raise bad_line(line, f"the ranges hold more than {most:,} combinations, which is the limit.")
        if any(abs(low) > LARGEST for low, _ in self.ends):
            raise bad_line(line, _TOO_LARGE)
        for size in [max(most // max(each * 4**k, 1), 1) for k in range(9, -1, -1)] if is_open else [first]:
            ranges = np.array([[low for low, _ in self.ends], [size, *others]], np.int64).T.copy()
            found = np.empty((int(size * each), 1 + len(recorded)))
            count = try_all(code, values, allowed, ranges, found)
            if count == TOO_LARGE:
                raise bad_line(line, _TOO_LARGE)
            if count or not is_open:
                places = np.unravel_index(found[:count, 0].astype(np.int64), np.maximum(ranges[:, 1], 1).tolist())
                return (np.transpose(places) + ranges[:, 0]).astype(np.float64), found[:count, 1:]
        raise bad_line(line, f"nothing fits among the first {most:,} combinations, which is the limit.")

    def _shown(self, points: Floats, values: Floats) -> list[Root]:
        """The solution with the least or greatest, or else one for each different answer."""
        requests = self.lines.requests
        extremes = [k for k, request in enumerate(requests) if request.tally in (LEAST, GREATEST)]
        if len(extremes) > 1:
            raise bad_line(requests[extremes[1]].line, "only one least or greatest can be asked for.")
        for k in extremes:
            best = values[:, k].min() if requests[k].tally == LEAST else values[:, k].max()
            kept = np.isclose(values[:, k], best, 1e-14, 1e-11)
            points, values = points[kept], values[kept]
        plain = [k for k, request in enumerate(requests) if not request.tally]
        firsts = np.sort(np.unique(values[:, plain].round(9), axis=0, return_index=True)[1]) if plain else [0]
        if len(firsts) > (1 if any(request.options for request in requests) else MOST_SHOWN):
            fault = f'{len(firsts):,} answers fit; ask for the "least", "greatest" or "sum of" them, or "how many".'
            raise bad_line(requests[plain[0]].line, fault)
        return [tuple(point) for point in points[firsts].tolist()]


def _exact(value: float) -> Number:
    return Number(nearest_simple(value))
