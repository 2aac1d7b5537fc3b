"""An answer as a person would say it: "150 adults", "$3.50", "at least 14 weeks", "1 p.m."."""

import math
import re
from fractions import Fraction

from ..algebra.exact import Value
from ..algebra.printing import show_decimal, show_mixed, show_number
from ..setup.notation import BOUNDS
from ..setup.structure import Asked
from ..text.units import plural

_CURRENCY_SIGNS = {"dollar": "$", "euro": "€", "pound sterling": "£", "rupee": "₹", "yen": "¥"}
_COUNTED = re.compile(
    r"(?:the )?(?:total )?(?:number of )?((?:[a-z-]+ ){0,2}(?:[a-z-]*[a-rt-z]s|children|people|\w*men))"
)


def rounded(number: Fraction, places: int | None) -> Fraction:
    """A half goes away from zero, as it does at school."""
    if places is None:
        return number
    step = Fraction(10) ** -places
    size = math.floor(abs(number) / step + Fraction(1, 2)) * step
    return -size if number < 0 else size


def display(value: Value, asked: Asked, places: int | None, division: tuple[Fraction, Fraction] | None = None) -> str:
    """`division` is the dividend and divisor behind an answer whose form is "remainder"."""
    number = value.number
    if number is None:
        return f"{value.text} {plural(asked.unit)}" if asked.unit else value.text
    if asked.form == "clock":
        return clock_time(number)
    if asked.form == "ratio" and value.rational:
        return f"{number.numerator}:{number.denominator}"
    if division:
        quotient, remainder = divmod(division[0], division[1])
        return f"{quotient} remainder {show_number(remainder)}"
    digits, exact = _digits(value, number, asked, places)
    hedge = asked.form + " " if asked.form in BOUNDS else "" if exact else "about "
    return hedge + _with_label(digits, asked)


def _digits(value: Value, number: Fraction, asked: Asked, places: int | None) -> tuple[str, bool]:
    """The figure, and whether it is exact or is rounded only as was asked."""
    money = (asked.unit or "").partition("/")[0] in _CURRENCY_SIGNS
    if places is not None:
        return show_decimal(rounded(number, places), 2 if money and places == 1 else max(places, 0)), True
    if value.rational:
        bottom = number.denominator
        short = 10_000 % bottom == 0
        if asked.form == "mixed" and not money and bottom <= 1000:
            return show_mixed(number), True
        if bottom == 1 or asked.form == "fraction" or (not short and asked.unit is None and bottom <= 1000):
            return str(number), True
        if money and (100 % bottom == 0 or abs(number) >= 1):
            return show_decimal(number, 2), 100 % bottom == 0
        if short:
            return show_number(number), True
    if number and not 1e-4 <= abs(number) < 1e15:
        return f"{float(number):.4g}", False
    leading_zeros = max(0, -math.floor(math.log10(abs(number)))) if number else 0
    return show_decimal(number, 2 if money and leading_zeros < 2 else 2 + leading_zeros), False


def _with_label(digits: str, asked: Asked) -> str:
    if asked.unit is None:
        counted = _COUNTED.fullmatch(asked.label)
        return f"{digits} {counted[1]}" if counted and digits != "1" and "number" not in counted[1] else digits
    return with_unit(digits, asked.unit)


def with_unit(digits: str, unit: str) -> str:
    top, _, per = unit.partition("/")
    ending = f" per {per}".replace("/", " per ").replace("^2", " squared") if per else ""
    if top in _CURRENCY_SIGNS:
        return f"{digits[0] * (digits[0] in '-−')}{_CURRENCY_SIGNS[top]}{digits.lstrip('-−')}{ending}"
    if top == "%":
        return f"{digits}%{ending}"
    above, _, below = digits.partition("/")
    is_singular = digits == "1" or (above.isdecimal() and below.isdecimal() and int(above) < int(below))
    return f"{digits} {top if is_singular else plural(top)}{ending}"


def clock_time(hours: Fraction) -> str:
    hour, minute = divmod(int(rounded(hours * 60, 0)) % (24 * 60), 60)
    return f"{hour % 12 or 12}{f':{minute:02}' if minute else ''} {'a.m.' if hour < 12 else 'p.m.'}"
