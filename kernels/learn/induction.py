"""Equation templates from slotted labels. Those with the same symbolic solution, up to renaming, are one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, permutations, product
from typing import NamedTuple

import numpy as np

from ..algebra.canonical import symbolic_solution
from ..algebra.expressions import Number
from ..algebra.program import compile_equations
from ..jit.beam import MOST_SLOTS
from ..jit.postfix import LETTER
from ..jit.solve import solve_program
from ..jit.tape import Doubles
from ..jit.templates import MOST_ROOTS, MOST_UNKNOWNS
from ..model.templates import System, Template, slot, substitute
from .labels import Unusable

MOST_PERMUTED = 7  # with more slots than this, only labels that are written alike are merged
MOST_CODE = 100
MOST_ALIGNMENTS = 24
# In no simple relation to each other, and far enough apart that a quadratic has real roots in some order.
_TRIAL = np.array([1.3247, 2.6854, 4.6692, 7.3891, 15.1543, 57.2958, 137.036, 3.3599, 23.1407])


class Form(NamedTuple):
    """A label with its numbers turned into slots, counted from the left."""

    equations: System
    unknowns: int
    slots: int


class Match(NamedTuple):
    """Slot s of the template is slot order[s] of the form, for each of these orders."""

    template: Template
    orders: list[tuple[int, ...]]


def form_of(equations: System, unknowns: int) -> tuple[Form, list[int]]:
    """The form, and the operand in each of its slots."""
    slots: dict[int, int] = {}
    system = substitute(equations, lambda operand: slot(slots.setdefault(operand, len(slots))))
    code = compile_equations(system)[0]
    if code.max() >= LETTER:
        raise Unusable("the label has letters for givens")
    if not 0 < len(slots) <= MOST_SLOTS or unknowns > MOST_UNKNOWNS or len(code) > MOST_CODE:
        raise Unusable("the label is too large for a template" if slots else "the label uses no number of the text")
    return Form(system, unknowns, len(slots)), list(slots)


def induce(forms: Counter[Form], least: int, merge: bool = True) -> dict[Form, Match]:
    """The templates of at least `least` labels, each written as its commonest label is."""
    groups: dict[object, list[Form]] = {}
    for form, _ in forms.most_common():
        groups.setdefault(fingerprint(form) if merge else form, []).append(form)
    matches = {}
    for leader, *others in groups.values():
        count = sum(forms[form] for form in (leader, *others))
        if count < least:
            continue
        symmetries = _orders(leader, leader)
        template = Template(leader.equations, leader.unknowns, _after(symmetries), count)
        matches[leader] = Match(template, symmetries)
        for form in others:
            orders = _orders(leader, form)
            if _same_solution(leader, form, orders[0]):
                matches[form] = Match(template, orders)
    return matches


def alignments(match: Match, filled: Sequence[int], values: Doubles) -> list[tuple[int, ...]]:
    """Every way to fill the template's slots that gives the label's system, in the order that the search keeps."""
    after = match.template.after

    def ways() -> Iterator[tuple[int, ...]]:
        for order in match.orders[:120]:
            yield from islice(product(*(np.flatnonzero(values == values[filled[s]]).tolist() for s in order)), 200)

    kept = (
        way
        for way in ways()
        if len(set(way)) == len(way)
        and all(way[r] < way[s] for s in range(len(way)) if after[s] for r in range(s) if after[s] >> r & 1)
    )
    return list(dict.fromkeys(kept))[:MOST_ALIGNMENTS]


def fingerprint(form: Form) -> object:
    """The same for forms that are one template."""
    return _fingerprint(form)[0]


@cache
def _fingerprint(form: Form) -> tuple[object, list[tuple[int, ...]]]:
    """The least solution over all ways to put the trial values in the slots, and the ways that give it.

    SymPy would take minutes to try every renaming of every label. This finds the renaming, and SymPy confirms it.
    """
    identity = tuple(range(form.slots))
    code, values, numbers = compile_equations(form.equations)
    where = [k for k, number in enumerate(numbers) if number.quantity >= 0]
    ways = list(permutations(identity)) if form.slots <= MOST_PERMUTED else []
    table = np.tile(values, (len(ways), 1))
    if ways:
        table[:, where] = _TRIAL[np.array(ways)[:, [numbers[k].quantity for k in where]]]
    roots = np.zeros((len(ways), MOST_ROOTS, form.unknowns))
    for leaves, found in zip(table, roots, strict=True):
        found[solve_program(code, leaves, form.unknowns, found) :] = 0
    # One number for each way, whatever the order of the roots and of the unknowns.
    digests = (np.arcsinh(roots) + np.cos(np.arcsinh(roots)) - 1).sum(axis=(1, 2))
    digests[~np.isfinite(digests) | ~roots.any(axis=(1, 2))] = np.inf
    if not np.isfinite(digests).any():
        return form, [identity]
    least = digests.min()
    return (form.unknowns, form.slots, round(least, 8)), [ways[k] for k in np.flatnonzero(digests < least + 1e-10)]


def _orders(leader: Form, form: Form) -> list[tuple[int, ...]]:
    first = _fingerprint(leader)[1][0]
    return [tuple(way.index(trial) for trial in first) for way in _fingerprint(form)[1]]


@cache
def _solution(equations: System, unknowns: int) -> frozenset[object] | None:
    solution = symbolic_solution(equations, unknowns)
    return None if solution is None else frozenset(solution)


def _same_solution(leader: Form, form: Form, order: tuple[int, ...]) -> bool:
    """Where there is no closed form, as for a quadratic, equal roots at the trial values have to do."""
    renamed = substitute(form.equations, lambda s: Number(slot(s).value, order.index(s)))
    ours, theirs = _solution(leader.equations, leader.unknowns), _solution(renamed, form.unknowns)
    return ours is None or theirs is None or ours == theirs


def _after(symmetries: list[tuple[int, ...]]) -> tuple[int, ...]:
    """Of the alignments that differ only by a symmetry, keep the one whose operands come earliest."""
    after = [0] * len(symmetries[0])
    for s in range(len(after)):
        for later in {order[s] for order in symmetries} - {s}:
            after[later] |= 1 << s
        symmetries = [order for order in symmetries if order[s] == s]
    return tuple(after)
