"""What lies behind a right or wrong answer: whether it was proposed at all, and how it compares with the label."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ..algebra.expressions import Equation, Number, with_numbers
from ..algebra.numeric import solve_numeric
from ..errors import InputError
from ..faults import contained
from ..io.labelled import Problem
from ..jit.templates import best_derivations
from ..model.file import Model
from ..model.network import View, without_constants
from ..model.templates import substitute
from ..model.writer import Draft
from ..setup.structure import Setup
from ..solver.decision import ranked
from ..solver.pool import Pool
from ..sources.operands import Operand, find_operands
from ..sources.steps import likely_answers
from ..text import read
from ..text.reading import Reading
from .examples import Needs, prepare
from .induction import Form, fingerprint
from .labels import Unusable, matches, with_asked
from .scoring import would_be_right


class Diagnosis(NamedTuple):
    proposed: bool = False
    same_equations: bool | None = None
    seen: int | None = None


class Diagnoser:
    def __init__(self, model: Model) -> None:
        self.model = model
        templates = model.network.templates()
        self.seen = {fingerprint(Form(one.equations, one.unknowns, one.slots)): one.seen for one in templates}

    def diagnose(self, problem: Problem) -> Diagnosis:
        with contained(), contextlib.suppress(InputError):
            return self._diagnose(problem, read(problem.text))
        return Diagnosis()

    def _diagnose(self, problem: Problem, reading: Reading) -> Diagnosis:
        model = self.model
        pool = Pool(reading, model, model.proposers)
        view = pool.view()
        proposed = any(would_be_right(problem, candidate, reading.places) for candidate in pool.candidates)
        proposed = proposed or bool(view and problem.answers and self._in_beam(view, pool.draft, problem.answers))
        if not problem.equations:
            return Diagnosis(proposed)
        try:
            example = prepare(
                replace(problem, corpus=""), Needs(model.network.features, "implied" not in model.network.without)
            )
        except Unusable:
            return Diagnosis(proposed)
        if example.form is None:
            return Diagnosis(proposed)
        operands = find_operands(reading, "implied" not in model.network.without)
        label = substitute(example.form.equations, [operands[k].number() for k in example.filled].__getitem__)
        options = ranked(Pool(reading, model), model)
        same = bool(options) and _equivalent(label, example.form.unknowns, options[0].candidate.setup, operands)
        return Diagnosis(proposed, same, self.seen.get(fingerprint(example.form), 0))

    def _in_beam(self, view: View, draft: Draft | None, answers: Sequence[float]) -> bool:
        network = self.model.network
        encoding, values = without_constants(view.encoding, view.values)
        limits = network.limits._replace(solved=network.limits.width)
        roots = best_derivations(view.tape, encoding, network.inventory, values, limits, False)[2]
        found = [root for entry in roots.tolist() for root in entry]
        found += [answer.values for answer in likely_answers(draft)] if draft else []
        return any(_holds_all(root, answers) for root in found)


def _holds_all(root: Sequence[float], wanted: Sequence[float]) -> bool:
    return all(any(matches(value, one) for value in root) for one in wanted)


def _equivalent(label: Sequence[Equation], unknowns: int, setup: Setup, operands: Sequence[Operand]) -> bool:
    """Whether the label's solution is still ours when the text's numbers are changed, equal ones alike."""
    rng = np.random.default_rng(0)
    factors = {operand.value: Fraction(int(rng.integers(1001, 1100)), 1000) for operand in operands}

    def changed(number: Number) -> Number:
        stated = 0 <= number.quantity < len(operands)
        return Number(number.value * factors[operands[number.quantity].value]) if stated else number

    def solved(equations: Sequence[Equation], size: int) -> list[tuple[float, ...]]:
        return solve_numeric(
            [Equation(with_numbers(e.left, changed), with_numbers(e.right, changed)) for e in equations], size
        )

    ours = solved(*with_asked(setup))
    return any(_holds_all(root, theirs) for theirs in solved(label, unknowns) for root in ours)
