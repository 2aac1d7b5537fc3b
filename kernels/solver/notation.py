"""How one problem's mathematics is written: its letters, and the spelling of its numbers."""

import re
from collections.abc import Iterator, Sequence

from ..algebra.exact import in_radians
from ..algebra.expressions import Equation, Letter, Number, leaves
from ..algebra.printing import show, show_decimal, teach_equation
from ..setup.structure import Setup, Variable
from ..text.reading import Quantity, Reading
from ..text.units import DIMENSIONS, Unit
from .display import clock_time

_SPARE_LETTERS = "xyzwuvpqrstabcdfghjkmn"
_INITIAL = re.compile(r"(?:(?:the|an?|his|her|their|its|number of|amount of) )*([a-np-z])")  # o looks like zero
_NAMELESS = re.compile(r"\b(?:number|integer|answer|result|value|unknown)s?$")
_MONEY = tuple(int(dimension == "money") for dimension in DIMENSIONS)


class Notation:
    def __init__(self, reading: Reading, setup: Setup) -> None:
        found = [leaf for part in setup.expressions() for leaf in leaves(part)]
        self.numbers = [leaf for leaf in found if isinstance(leaf, Number)]
        self.names = letters_for(setup.unknowns, {leaf.name for leaf in found if isinstance(leaf, Letter)})
        self.written = dict(_spellings(reading, self.numbers))
        clocks = {k for k, quantity in enumerate(reading.quantities) if quantity.form == "clock"}
        self.clocks = {one: clock_time(one.value) for one in self.numbers if one.quantity in clocks}

    def for_programs(self, equation: Equation) -> str:
        text = f"{show(equation.left, self.names)} = {show(equation.right, self.names)}"
        if "n(" not in text and "s(" not in text:  # no sin, cos or tan
            return text
        return f"{show(in_radians(equation.left), self.names)} = {show(in_radians(equation.right), self.names)}"

    def for_people(self, equation: Equation) -> str:
        return teach_equation(equation, self.names, self.written | self.clocks)


def letters_for(variables: Sequence[Variable], taken: set[str]) -> list[str]:
    """The text's own letters; for the rest, their labels' initials if those all differ, and otherwise x, y, z."""
    taken = set(taken)
    names = []
    for variable in variables:
        usable = variable.letter.isascii() and variable.letter.isidentifier() and variable.letter not in taken
        names.append(variable.letter if usable else "")
        taken.add(names[-1])
    initials = [_initial(variable.label) for variable, name in zip(variables, names, strict=True) if not name]
    if "" in initials or len(set(initials) - taken) < len(initials):
        initials = [letter for letter in _SPARE_LETTERS if letter not in taken]
    spare = iter(initials)
    return [name or next(spare, f"x{slot}") for slot, name in enumerate(names)]


def _initial(label: str) -> str:
    match = _INITIAL.match(label.lower())
    return match[1] if match and not _NAMELESS.search(label) else ""


def is_money(unit: Unit | None) -> bool:
    return unit is not None and unit.dimension == _MONEY


def _spellings(reading: Reading, numbers: list[Number]) -> Iterator[tuple[Number, str]]:
    """Money and percents get two places, and fractions stay fractions."""
    for number in numbers:
        bottom = number.value.denominator
        if bottom == 1:
            continue
        quantity = reading.quantities[number.quantity] if 0 <= number.quantity < len(reading.quantities) else None
        if quantity is None:
            if bottom == 10 and any(is_money(other.unit) for other in reading.quantities):  # a dime
                yield number, show_decimal(number.value, 2)
        elif 100 % bottom == 0 and _has_cents(quantity, number):
            yield number, show_decimal(number.value, 2)
        elif quantity.form == "fraction" and bottom <= 100:
            yield number, str(number.value)


def _has_cents(quantity: Quantity, number: Number) -> bool:
    if quantity.unit is None:
        return False
    if quantity.unit.name == "%":
        return number.value != quantity.value
    return quantity.unit.dimension[DIMENSIONS.index("money")] == 1 and (
        quantity.unit.factor == 1 or number.value != quantity.value
    )
