"""Where the answer is one step past the unknowns: their sum, a share as a percent, a rate times an unknown."""

from collections.abc import Sequence
from functools import reduce

from ...algebra.expressions import Equation, Expression, Number, Unknown, apply, leaves
from ...setup.structure import Asked, Variable
from ...text.reading import NONE, Reading
from ...text.units import DIMENSIONS, plural
from .lexicon import lexicon
from .requests import Request
from .terms import Role


def joined_answer(request: Request, words: set[str], root: tuple[float, ...]) -> Expression | None:
    """Their sum, product or difference, if the question has a word for it."""
    classes = lexicon().classes
    if (
        request.head
        and request.head not in classes["combining"]
        and not request.label.startswith(("total", "combined"))
    ):
        return None  # "which two numbers have a sum of 39"
    if not words.isdisjoint(classes["transformed"]):
        return None
    every: list[Expression] = [Unknown(slot) for slot in range(len(root))]
    for name, operator in (("product", "*"), ("sum", "+")):
        if not words.isdisjoint(classes[name]):
            return reduce(lambda left, right: apply(operator, left, right), every)
    if len(root) == 2 and ("difference" in words or "than" in words):
        return apply("-", *(every if root[0] >= root[1] else every[::-1]))
    return None


def is_share(reading: Reading, equations: Sequence[Equation], value: float) -> bool:
    """Whether a system gives 0.25 for 25%: it has no factor of 100, and no percent in it stands as written."""
    for equation in equations:
        for leaf in (*leaves(equation.left), *leaves(equation.right)):
            if isinstance(leaf, Number):
                quantity = reading.quantities[leaf.quantity] if leaf.quantity >= 0 else None
                if quantity is None:
                    if float(leaf.value) in (100, 0.01):
                        return abs(value) < 1 and any(q.unit and q.unit.name == "%" for q in reading.quantities)
                elif quantity.unit and quantity.unit.name == "%" and quantity.value == leaf.value:
                    return False
    return abs(value) <= 5


def apply_rates(reading: Reading, roles: list[Role], unknowns: list[Variable], answers: list[Asked]) -> None:
    """An unknown that is multiplied by miles per hour is in hours, so a question about miles wants the product."""
    for role in roles:
        index = reading.tokens[role.token].quantity
        unit = reading.quantities[index].unit if index != NONE and role.slot != NONE else None
        if unit and unit.name.count("/") == 1 and not unit.dimension[DIMENSIONS.index("money")]:
            top, bottom = unit.name.split("/")
            gives, takes = (bottom, top) if role.divides else (top, bottom)
            for asked in answers:
                if asked.expression == Unknown(role.slot) and asked.unit == gives:
                    rate = Number(reading.quantities[index].value, index)
                    asked.expression = apply("/" if role.divides else "*", asked.expression, rate)
                    label = f"{plural(takes)} at {float(rate.value):g} {plural(unit.name)}"
                    unknowns[role.slot] = Variable(label, takes)
