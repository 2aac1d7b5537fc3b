"""A plan of the engine's, as the lines of a setup."""

from collections.abc import Iterator
from functools import reduce

from ..algebra.expressions import Expression, Number, Unknown
from ..algebra.rationals import rational_value
from ..jit import layout
from ..jit.goal_layout import LAW, LINK, TAKE
from ..model.token_network import known_constant
from ..setup.notation import Lines, Relation, Request
from ..sources.operands import Operand
from ..sources.programs import joined
from ..text.reading import Reading
from ..text.units import Unit, unit_named
from .amounts import BARE, Amount, alike, amount_of, common_unit, converted, product, working_units
from .laws import Law
from .search import Move, Search

_KEEP_THEIR_UNIT = (layout.REMAINDER, layout.GCD, layout.LCM, layout.LARGER, layout.SMALLER)


class Senseless(Exception):
    """A law that cannot take the quantities that it was given."""


class Plan:
    """Raises Senseless. `asked` is the unit that the last question wants."""

    def __init__(self, reading: Reading, search: Search, last: int, asked: Unit | None) -> None:
        self.reading, self.search = reading, search
        self.lines, self.moves = Lines(), search.plan(last)
        clocks = [
            one for one in self.operands() if one.quantity >= 0 and reading.quantities[one.quantity].form == "clock"
        ]
        self.asked = asked = unit_named("hour") if len(clocks) % 2 else asked  # a time of day is in hours
        self.conversions: list[str] = []
        self.laws: list[Law] = []
        self.accounted: set[int] = set()
        self._results: list[Amount] = []
        moves, answers = iter(self.moves), []
        for move in moves:
            if move.operator in (layout.EQUAL, layout.AT_LEAST):
                left, right = alike([part for _, part in self._parts(moves)], None, self.conversions)
                self._relate(left.expression, "=" if move.operator == layout.EQUAL else ">=", right.expression)
            else:
                answers.append(self._found(move, moves))
        for answer in answers:
            answer = converted(answer, asked, self.conversions) if len(answers) == 1 else answer
            name = answer.expression
            if not isinstance(name, Unknown):
                self._relate(name := self._name("answer"), "=", answer.expression)
            self.lines.requests.append(Request(name, "", None, "", None, 0))

    def operands(self) -> list[Operand]:
        return [
            self.search.operands[k] for k in sorted({move.argument for move in self.moves if move.operator == TAKE})
        ]

    def _name(self, name: str, unit: Unit | None = None) -> Unknown:
        if unit and unit.name:
            self.lines.units[len(self.lines.names)] = unit.name
        self.lines.names.append(name)
        self.lines.first_lines.append(0)
        return Unknown(len(self.lines.names) - 1)

    def _relate(self, left: Expression, sign: str, right: Expression, origin: str = "") -> None:
        self.lines.relations.append(Relation(left, sign, right, 0, None, origin))

    def _parts(self, moves: Iterator[Move]) -> list[tuple[int, Amount]]:
        """Of the goal that was just begun, each with its side."""
        parts = []
        while (move := next(moves)).operator != layout.STOP:
            parts.append((move.side, self._found(move, moves)))
        return parts

    def _found(self, move: Move, moves: Iterator[Move]) -> Amount:
        operator, argument, _ = move
        if operator == TAKE:
            return amount_of(self.reading, self.search.operands[argument])
        if operator == layout.BRING:
            return Amount(known_constant(self.search.engine.constants[argument]))
        if operator == LINK:
            return self._results[argument]
        if operator == layout.OPEN:
            result = Amount(self._name("number"))
        elif operator == LAW:
            result = self._by_law(argument, [part for _, part in self._parts(moves)])
        else:
            result = self._by_operator(operator, self._parts(moves))
        self._results.append(result)
        return result

    def _by_operator(self, operator: int, parts: list[tuple[int, Amount]]) -> Amount:
        if operator == layout.TIMES:
            return reduce(lambda left, part: product(left, part[1], bool(part[0])), parts[1:], parts[0][1])
        first, *rest = amounts = alike([amount for _, amount in parts], self.asked, self.conversions)
        expression = first.expression
        for (side, _), amount in zip(parts[1:], rest, strict=True):
            expression = joined(operator + side, expression, amount.expression)
        return Amount(expression, common_unit(amounts) if operator in (layout.PLUS, *_KEEP_THEIR_UNIT) else None)

    def _listed(self) -> list[Amount]:
        """The text's list in one unit, each as one number, since they are compared."""
        listed = self.search.case.listed
        amounts = [amount_of(self.reading, self.search.operands[one.quantity]) for one in listed]
        return [
            Amount(Number(rational_value(amount.expression) or one.value, one.quantity), amount.unit)
            for one, amount in zip(listed, alike(amounts, self.asked, self.conversions), strict=True)
        ]

    def _by_law(self, variable: int, parts: list[Amount]) -> Amount:
        case = self.search.case
        law, solved_for = case.variables[variable]
        listed = self._listed() if law.has_list else []
        found = dict(zip((name for name in law.variables if name != solved_for), parts, strict=True))
        measured = {name: unit for name in law.variables if (unit := law.measure(name).unit)}
        units = working_units(
            measured, {name: part.unit for name, part in found.items() if part.unit and part.unit != BARE}
        )
        if listed and (of_list := common_unit(listed)) and of_list != BARE:
            units |= {name: of_list for name in law.variables if law.measure(name).is_free}
        meanings = {name: converted(part, units.get(name), self.conversions).expression for name, part in found.items()}
        is_known = all(part.unit and part.unit != BARE for name, part in found.items() if name in units)
        unit = units.get(solved_for) if is_known else None
        name = meanings[solved_for] = self._name(law.measure(solved_for).name, unit)
        equation = law.equation(meanings | ({"pi": case.pi} if case.pi else {}), _numbers(listed))
        if equation is None:
            raise Senseless
        self._relate(equation.left, "=", equation.right, law.name)
        self.laws.append(law)
        # A median leaves most of its list out of the equation, and a count of choices is worked out at once.
        self.accounted |= {one.quantity for one in _numbers([*listed, *parts]) if one.quantity >= 0}
        return Amount(name, unit)


def _numbers(amounts: list[Amount]) -> list[Number]:
    return [amount.expression for amount in amounts if isinstance(amount.expression, Number)]
