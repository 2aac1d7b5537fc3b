"""Training rows made ready for the network: hashed features, and what their labels say."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ..algebra.expressions import Equation
from ..errors import InputError
from ..io.labelled import Problem
from ..jit.tape import Doubles, Ints
from ..model.features import FeatureSet
from ..model.sheet import describe
from ..sources.operands import Operand, find_operands
from ..text import read
from ..text.reading import Reading
from .induction import Form, form_of
from .labels import Unusable, agrees, label_equations
from .programs import step_program
from .slotting import slot_numbers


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


def has_label(problem: Problem) -> bool:
    return bool(problem.equations or problem.steps or problem.formula)


def prepare(problem: Problem, features: FeatureSet, with_implied: bool) -> tuple[Example, Reading, list[Operand]]:
    """Raises Unusable. A row with answers alone gets neither a form nor a program."""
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
    stated = [index for index, quantity in enumerate(reading.quantities) if quantity.form == "digits" and not quantity.role]
    example = Example(problem, np.copy(keys), offsets, sheet.values, stated)
    if has_label(problem):
        equations, unknowns = label_equations(problem, {quantity.value for quantity in reading.quantities})
        attach(example, reading, operands, equations, unknowns)
    return example, reading, operands


def attach(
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
