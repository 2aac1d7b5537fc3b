"""Numbers in a worked solution, each written in the manner of the problem's own: 25%, 1 2/3, 4.50, 9:40 a.m."""

import re
from fractions import Fraction
from typing import NamedTuple

from ...algebra.expressions import Number
from ...algebra.printing import show_decimal, show_mixed, show_number
from ...text.reading import Reading
from ..display import clock_time, rounded
from ..notation import is_money

FRACTIONS = ("fraction", "mixed")
LARGEST_DENOMINATOR = 120  # a fraction past this is harder to follow than a rounded decimal
_MIXED = re.compile(r"\d\D+\d+ ?/|\d\W*[¼-¾⅐-⅞]|\band\b")


class Figure(NamedTuple):
    value: Fraction
    style: str = ""  # percent, fraction, mixed, money, clock or duration; the last two are in hours
    is_rational: bool = True  # if not, the value is as near as a float comes

    def spelled(self) -> tuple[str, bool]:
        """And whether that is exact."""
        value, style = self.value, self.style
        if style == "clock":
            return clock_time(value), (value * 60).denominator == 1
        if style == "duration" and value > 0 and (value * 60).denominator == 1:
            parts = zip(divmod(int(value * 60), 60), ("hour", "minute"), strict=True)
            return " ".join(f"{count} {unit}{'s' * (count != 1)}" for count, unit in parts if count), True
        if style == "percent":
            text, is_exact = Figure(value * 100, "", self.is_rational).spelled()
            return f"{text}%", is_exact
        text, is_exact = self._digits()
        return text.replace("-", "−"), is_exact

    def _digits(self) -> tuple[str, bool]:
        value, style, bottom = self.value, self.style, self.value.denominator
        if self.is_rational:
            if style in FRACTIONS and bottom <= LARGEST_DENOMINATOR**2:
                return show_mixed(value) if style == "mixed" else str(value), True
            if style == "money" and bottom > 1 and 100 % bottom == 0:
                return show_decimal(value, 2), True
            if 10**6 % bottom == 0:
                return show_number(value) if 10**4 % bottom == 0 else show_decimal(value, 6).rstrip("0"), True
            if bottom <= LARGEST_DENOMINATOR and style != "money":
                return show_mixed(value), True
        if not 1e-3 <= abs(value) < 1e15:
            return f"{float(value):.4g}", False
        return show_number(rounded(value, 2 if style == "money" or abs(value) >= 100 else 4)), False

    @property
    def text(self) -> str:
        return self.spelled()[0]

    @property
    def operand(self) -> str:
        """After a sign."""
        return f"({self.text})" if self.value < 0 else self.text

    @property
    def is_fraction(self) -> bool:
        return "/" in self.text and self.style != "percent"


def grouped(text: str) -> str:
    """With commas in each number of five digits or more."""
    return re.sub(r"(?<![\d.,])[1-9]\d{4,20}(?!\d)", lambda digits: f"{int(digits[0]):,}", text)


def figure_of(reading: Reading, number: Number) -> Figure:
    value = number.value
    if not 0 <= number.quantity < len(reading.quantities):
        has_money = any(is_money(quantity.unit) for quantity in reading.quantities)
        is_coin = has_money and 0 < value < 1 and 100 % value.denominator == 0
        return Figure(value, "fraction" if value == 0.5 else "money" * is_coin)
    quantity = reading.quantities[number.quantity]
    unit = quantity.unit
    if quantity.form == "clock":
        return Figure(value, "clock")
    if unit and unit.name.startswith("%"):
        return Figure(value, "percent" if value == quantity.value / 100 else "")
    if quantity.form == "fraction" and value.denominator > 1:
        is_mixed = abs(value) > 1 and _MIXED.search(reading.text[slice(*quantity.span)])
        return Figure(value, "mixed" if is_mixed else "fraction")
    is_price = unit and unit.dimension[3] == 1 and (unit.factor == 1 or value != quantity.value or "/" in unit.name)
    return Figure(value, "money" if is_price else "")


def style_of(figures: list[Figure], is_sum: bool) -> str:
    """Of the result of adding or multiplying them."""
    styles = [figure.style for figure in figures]
    if is_sum and "clock" in styles:
        return "clock" if styles.count("clock") % 2 else "duration"
    if is_sum and "duration" in styles:
        return "duration"
    if "percent" in styles and all(one.style == "percent" or (is_sum and one.value == 1) for one in figures):
        return "percent"
    if "money" in styles:
        return "money"
    if any(one.value.denominator > 1 and not one.is_fraction for one in figures):
        return ""
    return "mixed" if "mixed" in styles else "fraction" if "fraction" in styles else ""
