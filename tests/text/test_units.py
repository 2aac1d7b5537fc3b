"""Units: how they are spelled, compounded and converted."""

from fractions import Fraction

import pytest

from wordprobs.kernels.tables import read_table
from wordprobs.kernels.text import read
from wordprobs.kernels.text.units import Unit, convert, plural, unit_at, unit_named


def unit(name: str) -> Unit:
    found = unit_named(name)
    assert found is not None, name
    return found


@pytest.mark.parametrize(
    ("words", "name", "length"),
    [
        ("feet long", "foot", 1),
        ("sq ft of carpet", "square foot", 2),
        ("cm ^ 3", "cubic centimeter", 3),
        ("miles per hour faster", "mile/hour", 3),
        ("miles an hour", "mile/hour", 3),
        ("m / s ^ 2", "meter/second^2", 5),
        ("in wide", "inch", 1),
        ("miles a friend drove", "mile", 1),
    ],
)
def test_a_unit_takes_its_own_words_and_no_more(words: str, name: str, length: int) -> None:
    found = unit_at(words.split(), 0)
    assert found is not None
    assert (found[0].name, found[1]) == (name, length)


@pytest.mark.parametrize("words", ["in the box", "square tiles", "apples", "square", ""])
def test_words_that_are_no_unit(words: str) -> None:
    assert unit_at(words.split(), 0) is None


@pytest.mark.parametrize(
    ("value", "given", "wanted", "expected"),
    [
        (1, "mile", "feet", 5280),
        (1, "square yard", "square feet", 9),
        (1, "gallon", "cubic inches", 231),
        (2, "pounds", "ounces", 32),
        (1, "acre", "square feet", 43560),
        (36, "km/h", "m/s", 10),
        (60, "mph", "ft/s", 88),
        (250, "cents", "dollars", Fraction(5, 2)),
        (100, "degree Celsius", "degree Fahrenheit", 212),
        (-40, "degree Fahrenheit", "degree Celsius", -40),
    ],
)
def test_conversions_are_exact(value: int, given: str, wanted: str, expected: Fraction) -> None:
    assert unit(given).dimension == unit(wanted).dimension
    assert convert(Fraction(value), unit(given), unit(wanted)) == expected


def test_every_row_is_found_by_its_name_and_its_plural() -> None:
    for name, many, _, _ in read_table("units.txt", 4):
        assert unit(name) == unit(many)
        assert plural(name) == many


def test_only_the_top_of_a_compound_is_plural() -> None:
    assert [plural(name) for name in ("square foot", "inch/second")] == ["square feet", "inches/second"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("4 m s⁻²", "meter/second^2"),
        ("4 m s^-1", "meter/second"),
        ("4 ms⁻¹", "meter/second"),
        ("4 km h⁻¹", "kilometer/hour"),
        ("4℃", "degree Celsius"),
        ("4m²", "square meter"),
        ("4㎡", "square meter"),
        ("4 ㎏", "kilogram"),
    ],
)
def test_units_as_physics_books_and_keyboards_write_them(typed: str, name: str) -> None:
    (quantity,) = read(f"It is {typed} now.").quantities
    assert (quantity.value, quantity.unit.name) == (4, name)
