"""Training rows made ready for the networks: hashed features, and what their labels say."""

import contextlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..engine.facts import case_of
from ..errors import InputError
from ..faults import report_fault
from ..io.labelled import Problem
from ..jit.goals import Facts
from ..jit.step_loss import Program
from ..jit.tape import Doubles, Ints
from ..model.features import FeatureSet
from ..model.file import Model
from ..model.passage import MOST_TOKENS, Passage, passage_of
from ..model.sheet import describe
from ..model.writer import nameable_words
from ..setup.structure import Setup
from ..solver.pool import Pool
from ..sources.operands import Operand, find_operands
from ..sources.registry import WITHOUT_RULES
from ..text import read
from ..text.reading import Reading
from . import plans, programs
from .induction import Form, form_of
from .labels import Label, Unusable, label_of, setup_label, solved_label, system_of, with_asked
from .recipe import treatment
from .scoring import would_be_right
from .slotting import slot_numbers

TRUSTED = -3.0  # a setup that scores worse may well be right by luck
REPORT_EVERY = 20_000


class Needs(NamedTuple):
    """What the networks that are to be trained read."""

    features: FeatureSet  # of the templates
    with_implied: bool = True
    writer: bool = False
    writer_features: FeatureSet | None = None
    engine: bool = False


class Tutors(NamedTuple):
    """What may label a row that has answers alone."""

    model: Model | None  # for its engine
    proposers: tuple[str, ...]


NO_TUTORS = Tutors(None, ())


def tutors_among(proposers: Sequence[str], model: Model | None) -> Tutors:
    """The rules, and the engine if a model has one."""
    return Tutors(model, tuple(name for name in proposers if name not in WITHOUT_RULES))


class Written(NamedTuple):
    """A row as the writer learns it."""

    passage: Passage
    program: Program
    names: dict[int, tuple[list[str], str]]  # by group, its words and unit; empty if the label names nothing
    words: list[str]  # the text's, if it does


class Planned(NamedTuple):
    """A row as the engine learns it."""

    passage: Passage
    facts: Facts
    plan: Ints


@dataclass(slots=True)
class Example:
    problem: Problem
    keys: Ints  # with `offsets`, the templates' features; empty in a corpus that gives no templates
    offsets: Ints
    values: Doubles
    stated: list[int]  # the operands that are written in digits, which a right setup seldom leaves out
    form: Form | None = None
    filled: list[int] = field(default_factory=list)  # the operand in each slot of the form
    written: Written | None = None
    planned: Planned | None = None
    used: frozenset[int] = frozenset()  # the operands that its label needs
    label: Label | None = None  # where it has more than its answers


def prepare_all(
    problems: Sequence[Problem], needs: Needs, tutors: Tutors, progress: Callable[[str], None]
) -> list[Example]:
    """Reports the rows that cannot be used, by cause."""
    examples, causes = [], Counter[str]()
    for count, problem in enumerate(problems, 1):
        try:
            examples.append(prepare(problem, needs, tutors))
        except Unusable as cause:
            causes[str(cause)] += 1
        except Exception as error:
            causes[report_fault(error)] += 1
        if count % REPORT_EVERY == 0:
            progress(f"reading row {count} of {len(problems)}")
    if not examples:
        raise InputError(f"no row can be learned from: for most of them, {causes.most_common(1)[0][0]}")
    progress(f"read {len(problems)} rows; {causes.total()} cannot be used" + ":" * bool(causes))
    for cause_text, count in causes.most_common():
        progress(f"  {count:6}  {cause_text}")
    return examples


def prepare(problem: Problem, needs: Needs, tutors: Tutors = NO_TUTORS) -> Example:
    """Raises Unusable. A row with answers alone takes its equations from any tutor that reaches them."""
    if not (
        problem.answers
        or problem.equations
        or problem.setup
        or (problem.unanswerable and (needs.writer or needs.engine))
    ):
        raise Unusable("it has no numeric answer")
    try:
        reading = read(problem.text)
    except InputError:
        raise Unusable("its text cannot be read") from None
    operands = find_operands(reading, needs.with_implied)
    if not operands:
        raise Unusable("its text has no numbers, or too many")
    keys = offsets = np.empty(0, np.int32)
    if treatment(problem.corpus).templates and not problem.unanswerable:
        keys, offsets = needs.features.keys(describe(reading, operands))
    stated = [k for k, quantity in enumerate(reading.quantities) if quantity.form == "digits" and not quantity.role]
    example = Example(problem, np.copy(keys), offsets, np.array([float(one.value) for one in operands]), stated)
    labeller = _Labeller(example, reading, operands, needs)
    try:
        labeller.label(tutors)
    except Unusable:
        if not labeller.plan_from_answer():
            raise
    else:
        labeller.plan_from_answer()
    return example


class _Labeller:
    def __init__(self, example: Example, reading: Reading, operands: Sequence[Operand], needs: Needs) -> None:
        self.example, self.reading, self.operands, self.needs = example, reading, operands, needs
        self.fits = len(reading.tokens) <= MOST_TOKENS
        self.case = case_of(reading, operands) if needs.engine and self.fits else None

    @cached_property
    def passage(self) -> Passage:
        return passage_of(self.reading, self.operands, self.needs.writer_features)

    def label(self, tutors: Tutors) -> None:
        problem, reading = self.example.problem, self.reading
        if problem.unanswerable:
            self._write(programs.GIVING_UP, {})
            self._plan(plans.GIVING_UP)
        elif problem.setup:
            self._attach(*setup_label(problem, reading.places))
        elif problem.equations or problem.steps or problem.formula:
            self._attach(label_of(problem, {quantity.value for quantity in reading.quantities}))
        else:
            for candidate in Pool(reading, *tutors).candidates:
                if candidate.setup.score > TRUSTED and would_be_right(problem, candidate, reading.places):
                    with contextlib.suppress(Unusable):
                        self._attach(solved_label(problem, *with_asked(candidate.setup)))
                        break

    def plan_from_answer(self) -> bool:
        """Whether the row has a plan, once a law has been looked for where its label gave none."""
        example, answers = self.example, self.example.problem.answers
        if self.case and not example.planned and len(answers) == 1 and example.stated:
            self._plan(plans.plan_from_answer(answers[0], example.stated, self.operands, self.case))
        return example.planned is not None

    def _attach(self, label: Label, setup: Setup | None = None) -> None:
        """`setup` is what the label was made from. Raises Unusable if no network can learn it."""
        example, reading, operands = self.example, self.reading, self.operands
        slotted = slot_numbers(reading, operands, label.equations, label.root)
        if (self.needs.writer or self.case) and (script := programs.script_of(slotted, label.asked, operands)):
            example.used = frozenset(script.program.members[:, 1].tolist())
            named = script.slots.items() if label.names else ()
            names = {group: (label.names[slot].lower().split("_"), label.units.get(slot, "")) for slot, group in named}
            self._write(script.program, names)
            self._plan(self.case and plans.plan_of(script, label.root, operands, self.case))
        try:
            if not len(example.keys):
                raise Unusable("the writer cannot write its label, and its file gives no templates")
            system = system_of(setup) if setup else label
            if setup:
                slotted = slot_numbers(reading, operands, system.equations, system.root)
            example.form, example.filled = form_of(tuple(slotted), len(system.root))
        except Unusable:
            if not (example.written or example.planned):
                raise
        example.label = label

    def _write(self, program: Program, names: dict[int, tuple[list[str], str]]) -> None:
        if self.needs.writer and self.fits:
            self.example.written = Written(self.passage, program, names, nameable_words(self.reading) if names else [])

    def _plan(self, plan: Ints | None) -> None:
        if self.case and plan is not None:
            self.example.planned = Planned(self.passage, self.case.facts, plan)
