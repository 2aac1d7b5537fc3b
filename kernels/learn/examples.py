"""Training rows made ready for the network: hashed features, and what their labels say."""

import contextlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..algebra.expressions import Equation
from ..errors import InputError
from ..faults import report_fault
from ..io.labelled import Problem
from ..jit.tape import Doubles, Ints
from ..model.features import FeatureSet
from ..model.sheet import describe
from ..solver.pool import Pool
from ..sources.operands import Operand, find_operands
from ..text import read
from ..text.reading import Reading
from .induction import Form, form_of
from .labels import Unusable, agrees, label_equations, with_asked
from .programs import step_program
from .scoring import would_be_right
from .slotting import slot_numbers

TRUSTED = -3.0  # a derivation from rules that scores worse may well be right by luck


@dataclass(slots=True)
class Example:
    problem: Problem
    keys: Ints
    offsets: Ints
    values: Doubles
    stated: list[int]  # the operands that are written in digits, which a right derivation seldom leaves out
    form: Form | None = None
    filled: list[int] = field(default_factory=list)  # the operand in each slot of the form
    program: Ints | None = None


def prepare_all(
    problems: Sequence[Problem],
    features: FeatureSet,
    with_implied: bool,
    proposers: Sequence[str],
    progress: Callable[[str], None],
) -> list[Example]:
    """Reports the rows that cannot be used, by cause."""
    examples, causes = [], Counter[str]()
    for problem in problems:
        try:
            examples.append(prepare(problem, features, with_implied, proposers))
        except Unusable as cause:
            causes[str(cause)] += 1
        except Exception as error:
            causes[report_fault(error)] += 1
    if not examples:
        raise InputError(f"no row can be learned from: for most of them, {causes.most_common(1)[0][0]}")
    progress(f"read {len(problems)} rows; {causes.total()} cannot be used" + ":" * bool(causes))
    for cause_text, count in causes.most_common():
        progress(f"  {count:6}  {cause_text}")
    return examples


def prepare(problem: Problem, features: FeatureSet, with_implied: bool, proposers: Sequence[str] = ()) -> Example:
    """Raises Unusable. A row with answers alone takes its equations from any proposer's rules that reach them."""
    if not problem.answers and not problem.equations:
        raise Unusable("it has no numeric answer")
    try:
        reading = read(problem.text)
    except InputError:
        raise Unusable("its text cannot be read") from None
    operands = find_operands(reading, with_implied)
    if not operands:
        raise Unusable("its text has no numbers, or too many")
    sheet = describe(reading, operands)
    keys, offsets = features.keys(sheet)
    stated = [
        index for index, quantity in enumerate(reading.quantities) if quantity.form == "digits" and not quantity.role
    ]
    example = Example(problem, np.copy(keys), offsets, sheet.values, stated)
    if problem.equations or problem.steps or problem.formula:
        equations, unknowns = label_equations(problem, {quantity.value for quantity in reading.quantities})
        _attach(example, reading, operands, equations, unknowns)
        return example
    for candidate in Pool(reading, None, proposers).candidates:
        derivation = candidate.derivation
        if derivation.score > TRUSTED and would_be_right(problem, candidate, reading.places):
            with contextlib.suppress(Unusable):
                _attach(example, reading, operands, *with_asked(derivation))
                break
    return example


def _attach(
    example: Example, reading: Reading, operands: Sequence[Operand], equations: Sequence[Equation], unknowns: int
) -> None:
    """Give the example these equations as its label. Raises Unusable."""
    slotted = slot_numbers(reading, operands, equations, agrees(equations, unknowns, example.problem.answers))
    example.program = step_program(slotted, operands) if len(example.problem.answers) <= 1 else None
    try:
        example.form, example.filled = form_of(tuple(slotted), unknowns)
    except Unusable:
        if example.program is None:
            raise
