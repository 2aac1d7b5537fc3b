"""The laws of data/laws.txt, and the measures that their variables have."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, reduce
from typing import NamedTuple

from ..algebra.expressions import Equation, Expression, Letter, Number, Operation, Unknown, apply, constant
from ..algebra.parser import is_reserved, parse_equations
from ..algebra.printing import state
from ..algebra.rationals import rational_value
from ..errors import InputError
from ..tables import read_table
from ..text.units import Unit, unit_named

Phrase = tuple[str, ...]

_NAME = re.compile(r"[A-Za-z]\w*")
_COUNTING = re.compile(r"comb|perm|!")


class Measure(NamedTuple):
    name: str
    unit: Unit | None  # any of its dimension will do; None for a count or a bare number
    is_free: bool  # whether it may have any unit, as a mean may
    words: frozenset[Phrase]


class Law(NamedTuple):
    name: str
    text: str
    variables: tuple[str, ...]  # in the order of the formula, without those of OF_A_LIST
    cues: tuple[frozenset[Phrase], ...]  # the text must have one of each
    has_list: bool

    def measure(self, variable: str) -> Measure:
        """`speed2` is a speed."""
        return _table()[0][variable.rstrip("0123456789")]

    def is_solvable_for(self, variable: str) -> bool:
        return variable == self.variables[0] or not _COUNTING.search(self.text)

    def statement(self) -> str:
        """For people: "area = π × radius²"."""
        if _COUNTING.search(self.text):
            return self.text.replace("*", " × ")
        left, right, names = _parsed(self.text)
        return state(Equation(left, right), [name.replace("_", " ") for name in names])

    def equation(self, meanings: Mapping[str, Expression], listed: Sequence[Number]) -> Equation | None:
        """With a meaning for each variable, and perhaps for "pi". None where it has no sense, as for half a choice."""
        text, meanings = self.text, dict(meanings)
        if _COUNTING.search(text):  # the parser works these out as it meets them
            counts = {name: rational_value(meanings[name]) for name in self.variables[1:]}
            if any(count is None or count < 0 or count.denominator > 1 for count in counts.values()):
                return None
            text = _NAME.sub(lambda name: str(counts.get(name[0], name[0])), text)
        try:
            left, right, names = _parsed(text)
        except InputError:
            return None
        for name in names:
            if name in OF_A_LIST and (part := OF_A_LIST[name](listed)):
                meanings[name] = part
        if not meanings.keys() >= set(names):
            return None

        def filled(part: Expression) -> Expression:
            if isinstance(part, Operation):
                return Operation(part.operator, tuple(map(filled, part.operands)))
            if isinstance(part, Letter):
                return meanings.get(part.name, part)
            return meanings[names[part.slot]] if isinstance(part, Unknown) else part

        return Equation(filled(left), filled(right), origin=self.name)


def _parsed(text: str) -> tuple[Expression, Expression, list[str]]:
    return _parse(text) if _COUNTING.search(text) else _remembered(text)


def _parse(text: str) -> tuple[Expression, Expression, list[str]]:
    (equation,), names = parse_equations([text])
    return equation.left, equation.right, names


_remembered = cache(_parse)


def _sum(parts: Sequence[Expression]) -> Expression:
    return reduce(lambda left, right: apply("+", left, right), parts)


def _middle(listed: Sequence[Number]) -> Expression:
    ordered = sorted(listed)
    low, high = ordered[(len(listed) - 1) // 2], ordered[len(listed) // 2]
    return low if low is high else apply("/", apply("+", low, high), constant(2))


def _commonest(listed: Sequence[Number]) -> Expression | None:
    (value, most), *rest = Counter(one.value for one in listed).most_common(2)
    return None if rest and rest[0][1] == most else next(one for one in listed if one.value == value)


def _steady(operator: str, change: Callable[[Fraction, Fraction], Fraction | None], depth: int = 1) -> "OfList":
    """What takes each number of a list to the next, if that never varies; at depth 2, each step to the next."""

    def of_list(listed: Sequence[Number]) -> Expression | None:
        values: list[Fraction | None] = [one.value for one in listed]
        parts: list[Expression] = list(listed[: depth + 1])
        for _ in range(depth):
            values = [
                None if a is None or b is None else change(a, b) for a, b in zip(values, values[1:], strict=False)
            ]
            parts = [apply(operator, b, a) for a, b in zip(parts, parts[1:], strict=False)]
        return parts[0] if len(values) > 1 and len(set(values)) == 1 and values[0] else None

    return of_list


OfList = Callable[[Sequence[Number]], Expression | None]
OF_A_LIST: dict[str, OfList] = {
    "list_sum": _sum,
    "list_count": lambda listed: constant(len(listed)),
    "list_middle": _middle,
    "list_commonest": _commonest,
    "list_greatest": max,
    "list_least": min,
    "list_first": lambda listed: listed[0],
    "list_last": lambda listed: listed[-1],
    "list_last_step": lambda listed: apply("-", listed[-1], listed[-2]),
    "list_step": _steady("-", lambda a, b: b - a),
    "list_step_growth": _steady("-", lambda a, b: b - a, 2),
    "list_factor": _steady("/", lambda a, b: b / a if a else None),
}
"""What a formula may say of the numbers that the text lists."""


def _phrases(cell: str) -> frozenset[Phrase]:
    return frozenset(tuple(phrase.split("_")) for phrase in cell.split())


@cache
def _table() -> tuple[dict[str, Measure], list[Law]]:
    measures: dict[str, Measure] = {}
    laws = []
    for kind, name, body, words in read_table("laws.txt", 4):
        if kind == "measure":
            unit = unit_named(body) if body not in ("", "any") else None
            if body not in ("", "any") and unit is None:
                raise ValueError(f"data/laws.txt: the measure {name} has an unknown unit, {body}")
            measures[name] = Measure(name, unit, body == "any", _phrases(words))
            continue
        names = [one for one in dict.fromkeys(_NAME.findall(body)) if not is_reserved(one)]
        variables = tuple(one for one in names if one not in OF_A_LIST)
        if missing := [one for one in variables if one.rstrip("0123456789") not in measures]:
            raise ValueError(f"data/laws.txt: no measure row above the law {name!r} has {missing[0]}")
        laws.append(Law(name, body, variables, tuple(map(_phrases, words.split("&"))), len(variables) < len(names)))
    return measures, laws


def laws() -> list[Law]:
    return _table()[1]


@cache
def phrases_by_first_word() -> dict[str, list[Phrase]]:
    """Every cue of a law and word for a measure."""
    measures, table = _table()
    index: dict[str, list[Phrase]] = {}
    for phrase in sorted(
        frozenset[Phrase]().union(*(one.words for one in measures.values()), *(g for law in table for g in law.cues))
    ):
        index.setdefault(phrase[0], []).append(phrase)
    return index
