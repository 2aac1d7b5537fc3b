"""Arithmetic a line at a time, with no letters: "1/4 of 36 = 9"."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from ...algebra.expressions import Expression, Letter, Number, Operation, Unknown, constant, leaves
from ...algebra.numeric import evaluate
from ...algebra.printing import show_number, teach
from ...algebra.rationals import rational_value
from ...text.reading import Reading
from ..display import with_unit
from ..explanation import WorkedLine
from .figures import FRACTIONS, Figure, figure_of, style_of

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_TURNED = {"+": "-", "-": "+", "*": "/", "/": "*"}
_OF_SEVERAL = {"gcd": "greatest common factor", "lcm": "least common multiple", "min": "least", "max": "greatest"}
_HOUR = Fraction(3600)

Part = tuple[str, Figure]
"""A term or a factor, after its sign."""


class Name(NamedTuple):
    label: str
    unit: str | None = None
    is_formula: bool = False  # so it is filled in, and not taken apart
    style: str = ""  # of an answer that is given as a fraction


class Sum(NamedTuple):
    """One line, before it is labelled."""

    expression: Expression
    asking: str  # what is to be worked out
    line: WorkedLine
    parts: list[Part]
    result: Figure


class Sums:
    """Works out expressions, and keeps a line for each step that it has not taken before."""

    def __init__(self, reading: Reading, names: Mapping[Expression, Name], wanted: Iterable[Expression]) -> None:
        self.reading, self.names = reading, dict(names)
        self.known: dict[Expression, Figure] = {}
        self.done: list[Sum] = []
        self._uses = Counter[Expression]()
        for part in wanted:
            self._count(part)

    def _count(self, part: Expression) -> None:
        self._uses[part] += 1
        for operand in part.operands if isinstance(part, Operation) and self._uses[part] == 1 else ():
            self._count(operand)

    def figure(self, part: Expression) -> Figure:
        if part not in self.known:
            self.known[part] = self._as_given(part) or self._worked(part)
        return self.known[part]

    def with_values(self, part: Expression, top: bool = True) -> Expression:
        """With each named or known part that has an exact value as that value."""
        if part in self.known or (part in self.names and not top and not self.is_open(part)):
            figure = self.figure(part)
            if figure.is_rational or isinstance(part, Unknown):
                return part if isinstance(part, Number) else Number(figure.value)
        if not isinstance(part, Operation):
            return part
        return Operation(part.operator, tuple(self.with_values(operand, False) for operand in part.operands))

    def is_open(self, part: Expression) -> bool:
        """Whether it has a letter whose value is not known yet."""
        return any(not isinstance(leaf, Number) and leaf not in self.known for leaf in leaves(part) if leaf != _PI)

    def _as_given(self, part: Expression) -> Figure | None:
        """What needs no line: a number, 25/100 for 25%, and "2 hours 35 minutes" beside a clock."""
        if isinstance(part, Number):
            return figure_of(self.reading, part)
        if not isinstance(part, Operation):
            return Figure(Fraction(math.pi), "", False)
        first, quantities = part.operands[0], self.reading.quantities
        if part.operator == "neg" and isinstance(first, Number):
            return (figure := self.figure(first))._replace(value=-figure.value)
        last = part.operands[-1]
        if part.operator == "/" and first == constant(1) and isinstance(last, Number) and last.value.denominator == 1:
            return Figure(1 / last.value, "fraction") if part not in self.names and last.value else None
        if part.operator == "/" and last == constant(100) and isinstance(first, Number):
            unit = quantities[first.quantity].unit if 0 <= first.quantity < len(quantities) else None
            return Figure(first.value / 100, "percent") if unit and unit.name.startswith("%") else None
        return None

    def _as_duration(self, part: Expression) -> Figure | None:
        numbers = [leaf for leaf in leaves(part) if isinstance(leaf, Number) and leaf.quantity >= 0]
        stated = [self.reading.quantities[number.quantity] for number in numbers]
        seconds = [one.value * one.unit.factor for one in stated if one.unit and one.unit.name in ("hour", "minute")]
        is_plain = seconds and len(seconds) == len(stated) and sum(seconds) / _HOUR == rational_value(part)
        return Figure(sum(seconds) / _HOUR, "duration") if is_plain else None

    def _worked(self, part: Expression) -> Figure:
        assert isinstance(part, Operation)
        operator = part.operator
        if part in self.names and self.names[part].is_formula:
            filled = self.with_values(part)
            spelt = {leaf: self._spelling(leaf) for leaf in leaves(filled) if isinstance(leaf, Number)}
            return self._write(part, [teach(filled, (), spelt).replace("-", "−")], [], self._result(filled, ""))
        if operator in ("+", "-"):
            return self._sum(part)
        if operator in ("*", "/"):
            return self._product(part)
        figures = [self.figure(one) for _, one in self._chain(part, (operator,) * (operator in _OF_SEVERAL))]
        filled = _joined(operator, [Number(figure.value) for figure in figures])
        result = self._result(filled, style_of(figures, False) * (operator not in ("floor", "ceil")), figures)
        if result.value == figures[0].value and len(figures) == 1:
            return self._named(part, figures[0])
        texts = [figure.text for figure in figures]
        if operator in _OF_SEVERAL:
            asking = f"the {_OF_SEVERAL[operator]} of {', '.join(texts[:-1])} and {texts[-1]}"
        elif operator in ("floor", "ceil"):
            asking = f"{texts[0]} rounded {'up' if operator == 'ceil' else 'down'} to a whole number"
        elif operator == "mod":
            asking = f"the remainder of {texts[0]} ÷ {texts[1]}"
        else:
            spelt = {leaf: self._spelling(leaf) for leaf in leaves(filled) if isinstance(leaf, Number)}
            return self._write(
                part, [teach(filled, (), spelt).replace("-", "−")], [("", one) for one in figures], result
            )
        return self._write(part, [asking], [("", one) for one in figures], result, " is ")

    def _spelling(self, number: Number) -> str:
        figure = figure_of(self.reading, number)
        text, is_exact = figure.spelled()
        is_plain = " " not in text and (is_exact or number.value.denominator > 10**6)
        return text.replace("−", "-") if is_plain else show_number(number.value)

    def _chain(self, whole: Operation, operators: tuple[str, ...], sign: str = "") -> Iterator[tuple[str, Expression]]:
        """Its operands after their signs, and in place of a like operation with no name or other use, that one's."""
        own = _TURNED.get(whole.operator, whole.operator) if sign in ("-", "/") else whole.operator
        for before, part in zip((sign, own), whole.operands, strict=False):
            is_own = part not in self.names and part not in self.known and self._uses[part] < 2
            is_like = isinstance(part, Operation) and part.operator in operators and not self._as_given(part)
            if isinstance(part, Operation) and is_own and is_like and not (before and self._as_duration(part)):
                yield from self._chain(part, operators, before)
            else:
                yield before, part

    def _sum(self, whole: Operation) -> Figure:
        chain = list(self._chain(whole, ("+", "-")))
        timed = any(isinstance(one, Number) and self.figure(one).style == "clock" for _, one in chain)
        parts = [(sign, (timed and self._as_duration(one)) or self.figure(one)) for sign, one in chain]
        style = style_of([figure for _, figure in parts], True)
        if style in ("percent", "clock", "duration"):
            own = "percent" if style == "percent" else "duration"
            parts = [(sign, one if one.style == "clock" else one._replace(style=own)) for sign, one in parts]
        result = self._result(_applied(parts), style, [figure for _, figure in parts])
        if [(sign, one.style) for sign, one in parts[:2]] == [("", "clock"), ("-", "clock")] and (
            len(parts) == 2 or (len(parts) == 3 and parts[2][0] == "+" and chain[2][1] in (constant(12), constant(24)))
        ):
            return self._write(
                whole, [f"the time from {parts[1][1].text} to {parts[0][1].text}"], parts, result, " is "
            )
        return self._write(whole, [_shown(parts), *_over_one_denominator(parts, result)], parts, result)

    def _product(self, whole: Operation) -> Figure:
        known = (
            (sign, constant(1) if self._is_the_whole(one) else one) for sign, one in self._chain(whole, ("*", "/"))
        )
        chain = [(sign, one) for sign, one in known if not sign or not _is_one(one, sign)]
        if [sign for sign, _ in chain] == ["", "/", "*"] and not _divides_evenly(chain[0][1], chain[1][1]):
            chain = [chain[0], chain[2], chain[1]]
        if len(chain) > 1 and chain[0][1] == constant(1) and chain[1][0] == "*":
            chain = [("", chain[1][1]), *chain[2:]]
        if _PI in (one for _, one in chain):
            self.names[whole] = self.names.get(whole, Name(""))._replace(is_formula=True)
            return self._worked(whole)
        parts = [(sign, self.figure(one)) for sign, one in chain]
        if len(parts) == 1:
            return self._named(whole, parts[0][1])
        if parts[0][1].style == "duration" and [one for _, one in chain[1:]] == [constant(60)] and parts[1][0] == "*":
            self.names[whole] = Name(self.names.get(whole, Name("In minutes")).label, "minute")
            return self._write(whole, [parts[0][1].text], [], Figure(parts[0][1].value * 60))
        parts = [(sign, self._in_hours(one)) for sign, one in parts]
        figures = [figure for _, figure in parts]
        style = style_of(figures, False)
        if style == "money" and any(sign == "/" and one.style == "money" for sign, one in parts):
            style = ""
        result = self._result(_applied(parts), style, figures)
        if self.names.get(whole, Name("")).unit == "%" and constant(100) in (one for sign, one in chain if sign != "/"):
            at = [one for _, one in chain].index(constant(100))
            shown = [*parts[:at], (parts[at][0], Figure(Fraction(1), "percent")), *parts[at + 1 :]]
            self._write(whole, [_shown(shown)], parts, result._replace(value=result.value / 100, style="percent"))
            return result
        shares = [k for k, (_, one) in enumerate(chain) if self._is_share(one, figures[k])]
        if len(parts) == 2 and parts[1][0] == "*" and shares:
            asking = f"{figures[shares[0]].text} of {figures[1 - shares[0]].operand}"
        else:
            asking = _shown(parts)
        return self._write(whole, [asking, *_multiplied_across(parts, result)], parts, result)

    def _is_the_whole(self, part: Expression) -> bool:
        """A book or a job, taken as 1."""
        return isinstance(part, Unknown) and self.known[part] is self.known.get(constant(1))

    def _is_share(self, part: Expression, figure: Figure) -> bool:
        is_stated = isinstance(part, Number) and part.quantity >= 0
        has_unit = isinstance(part, Number) and is_stated and self.reading.quantities[part.quantity].unit
        return figure.style == "percent" or (figure.style == "fraction" and 0 < figure.value < 1 and not has_unit)

    def _in_hours(self, figure: Figure) -> Figure:
        if figure.style not in ("clock", "duration"):
            return figure
        hours = figure._replace(style="")
        if figure.value.denominator > 1 and figure.style == "duration":
            line = WorkedLine("In hours", f"{figure.text} = {with_unit(hours.text, 'hour')}", float(hours.value))
            self.done.append(Sum(Number(hours.value), f"{figure.text} in hours", line, [], hours))
        return hours

    def _result(self, filled: Expression, style: str, figures: Iterable[Figure] = ()) -> Figure:
        """Raises ArithmeticError if it has no value."""
        value = rational_value(filled)
        if value is None:
            estimate = evaluate(filled, ())
            if not math.isfinite(estimate):
                raise ArithmeticError
            return Figure(Fraction(estimate), style * (style not in FRACTIONS), False)
        return Figure(value, style, all(figure.is_rational for figure in figures))

    def _named(self, whole: Expression, figure: Figure) -> Figure:
        """A step that changes nothing passes its name to the line before."""
        if whole in self.names and self.done and self.done[-1].result is figure:
            self.done[-1].line.label = self.done[-1].line.label or self.names[whole].label
        return figure

    def _write(self, whole: Expression, stages: list[str], parts: list[Part], result: Figure, sign: str = "") -> Figure:
        label, unit, _, style = self.names.get(whole, Name(""))
        if style and result.style not in ("clock", "duration", "percent"):
            result = result._replace(style=style)
        elif unit and with_unit("1", unit)[0] != "1" and result.style not in ("clock", "percent"):
            result = result._replace(style="money")
        elif result.style == "fraction" and unit:
            result = result._replace(style="mixed")
        text, is_exact = result.spelled()
        is_exact = is_exact and all(one.spelled()[1] for _, one in parts)
        if unit and not unit.startswith("%") and result.style not in ("clock", "duration", "percent"):
            text = with_unit(text, unit)
        stages = list(dict.fromkeys(stages))
        stages = [stage for stage in stages if stage != result.text]
        sign = (sign + "about " * (not is_exact)) if sign else " = " if is_exact else " ≈ "
        shown = f"{' = '.join(stages)}{sign}{text}" if stages else text
        shown = f"T{shown[1:]}" if shown.startswith("the ") and not label else shown
        asking = stages[0] if stages else ""
        self.done.append(Sum(whole, asking, WorkedLine(label, shown, float(result.value)), parts, result))
        return result


_PI = Letter("pi")


def _is_one(factor: Expression, sign: str) -> bool:
    return factor == constant(1) or (sign == "/" and isinstance(factor, Number) and factor.value == 1)


def _divides_evenly(dividend: Expression, divisor: Expression) -> bool:
    quotient = rational_value(Operation("/", (dividend, divisor)))
    return quotient is None or quotient.denominator == 1 or divisor == constant(100)


def _joined(operator: str, operands: list[Expression]) -> Expression:
    if len(operands) <= 2:
        return Operation(operator, tuple(operands))
    return Operation(operator, (_joined(operator, operands[:-1]), operands[-1]))


def _applied(parts: list[Part]) -> Expression:
    total: Expression = Number(parts[0][1].value)
    for sign, figure in parts[1:]:
        total = Operation(sign, (total, Number(figure.value)))
    return total


def _shown(parts: list[Part]) -> str:
    return " ".join([parts[0][1].text, *(f"{_SIGNS[sign]} {figure.operand}" for sign, figure in parts[1:])])


def _are_fractions(parts: list[Part]) -> bool:
    is_plain = all(one.is_rational and one.value > 0 and one.style in ("", *FRACTIONS) for _, one in parts)
    return is_plain and all(one.is_fraction or one.value.denominator == 1 for _, one in parts)


def _over_one_denominator(parts: list[Part], result: Figure) -> list[str]:
    """The stages between "1 2/3 + 2 3/4" and "4 5/12"."""
    bottom = math.lcm(*(one.value.denominator for _, one in parts))
    if bottom == 1 or not _are_fractions(parts) or not (result.is_fraction or result.value.denominator == 1):
        return []
    terms = [f"{_SIGNS.get(sign, '')} {one.value * bottom}/{bottom}" for sign, one in parts]
    return [" ".join(terms).strip(), f"{result.value * bottom}/{bottom}".replace("-", "−")]


def _multiplied_across(parts: list[Part], result: Figure) -> list[str]:
    """The stages between "1 1/2 ÷ 3/4" and "2". A fraction of a whole number needs none."""
    fractions = [(sign, one) for sign, one in parts if one.is_fraction]
    is_easy = len(fractions) == 1 and fractions[0][1].value < 1 and all(sign != "/" for sign, _ in parts)
    if not fractions or is_easy or not _are_fractions(parts):
        return []
    factors = [1 / one.value if sign == "/" else one.value for sign, one in parts]
    top, bottom = math.prod(one.numerator for one in factors), math.prod(one.denominator for one in factors)
    return [" × ".join(map(str, factors)), *[f"{top}/{bottom}"] * (bottom > 1)]
