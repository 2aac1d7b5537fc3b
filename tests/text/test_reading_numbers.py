"""Numbers as people write them."""

from fractions import Fraction

import pytest

from wordprobs.kernels.text import read


def values(text: str) -> str:
    return " ".join(str(quantity.value) for quantity in read(text).quantities)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a hundred and six hats", "106"),
        ("two thousand three hundred forty-five hats", "2345"),
        ("twelve hundred hats", "1200"),
        ("three million two hundred thousand hats", "3200000"),
        ("between two hundred and three hundred hats", "200 300"),
        ("twenty - one hats", "21"),
        ("two and one half miles", "5/2"),
        ("4 and a half miles", "9/2"),
        ("an hour and a half", "3/2"),
        ("two hours and a half", "5/2"),
        ("three fifths of it, two-thirds of it and a tenth of it", "3/5 2/3 1/10"),
        ("three quarters of the cake", "3/4"),
        ("three quarters and two dimes", "3 2"),
        ("a third number is 4", "4"),
        ("half a dozen figs and 3 dozen plums", "6 36"),
        ("half a million", "500000"),
        ("one point two five", "5/4"),
        ("twice as many and triple the size", "2 3"),
        ("1½ cups, ¾ cup, 2 1/8 cups and 5-1/2 cups", "3/2 3/4 17/8 11/2"),
        ("2 / 7 of it and 1/5th of it", "2/7 1/5"),
        ("1,234,567.5 and 4,25,000 and .75", "2469135/2 425000 3/4"),
        ("35 000 people", "35000"),
        ("the terms 120 240 360 480", "120 240 360 480"),
        ("the digits 1,2,3 and 4,5", "1 2 3 4 5"),
        ("it costs 3,75 euros", "15/4"),
        ("a salary of 40k", "40000"),
        ("a 10k race", "10"),
        ("$2.5 billion, $40k and 3 lakh", "2500000000 40000 300000"),
        ("it is 6.02 x 10^3 or 2e-2", "6020 1/50"),
        ("is −8, negative six, minus 3 or -$5", "-8 -6 -3 -5"),
        ("9 - 4, x-2 and 7 minus 1", "9 4 2 7 1"),
        ("a 3-mile walk and a two-digit number", "3 2"),
        ("at 7:45 pm, 6 a.m., 12 am, noon and 3 o'clock", "79/4 6 0 12 3"),
        ("the ratio is 3:10", "3 10"),
        ("the 4th day and the twenty-first day", ""),
        ("9.8 m/s^2 on 5 cm²", "49/5 5"),
        ("x² = 4", "2 4"),
        (r"$\frac{3}{8}$ of $1{,}600$ is $x$", "3/8 1600"),
        ("she paid $5 and he paid $6", "5 6"),
        ("thir-\nteen pens and sixty-\ntwo pads", "13 62"),
        ("１２ hats", "12"),
        ("٣٤٠ hats", "340"),
        (r"2{,}400 hats, 35\,000 caps, 4'100 bags and 7_250 pens", "2400 35000 4100 7250"),
        ("2.450.000 hats, 50.000 caps and 1.300,50 in all", "2450000 50000 2601/2"),
        ("2.5k hats, 3.1M caps, 4 grand, 1.5 mil and 2m people", "2500 3100000 4000 1500000 2000000"),
        ("2 grand pianos, a score of 85 and 2k + 1 = 9", "2 85 2 1 9"),
        ("three score hats, four score and seven years and a gross of pens", "60 87 144"),
        ("a million and a half hats, two dozen and a half caps and a baker's dozen", "1500000 30 13"),
        ("two thousand, three hundred hats and 4 thousand 6 hundred caps", "2300 4600"),
        ("fifteen (15) hats, 4 (four) caps and two dollars ($2)", "15 4 2"),
        ("born in nineteen eighty four, up at six thirty am, with three twenty dollar bills", "1984 13/2 3 20"),
        ("10⁵ hats, 10<sup>3</sup> caps and 3¹⁄₄ cups in 1·5 hours", "100000 1000 13/4 3/2"),
        (r"0.\overline{6} or 0.1666... or 0.(27)", "2/3 1/6 3/11"),
        ("15OO hats", "1500"),
    ],
)
def test_values(text: str, expected: str) -> None:
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Each one has 4 legs.", "4"),
        ("One number is 3 more than the other.", "3"),
        ("One of them is 8.", "8"),
        ("The larger one is 9.", "9"),
        ("One day Ann found 2 coins.", "2"),
        ("It is one more than 6.", "1 6"),
        ("She ate one pear in one hour.", "1 1"),
        ("She ate one of them.", "1"),
    ],
)
def test_one_is_a_number_only_where_it_counts(text: str, expected: str) -> None:
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("$ 4", "dollar"),
        ("4$", "dollar"),
        ("€4", "euro"),
        ("Rs. 4", "rupee"),
        ("4¢", "cent"),
        ("4 per cent", "%"),
        ("4 km / hr", "kilometer/hour"),
        ("4 sq. ft. of it", "square foot"),
        ("4 more miles", "mile"),
    ],
)
def test_units(text: str, unit: str) -> None:
    (quantity,) = read(f"It is {text}").quantities
    assert quantity.value == Fraction(4)
    assert quantity.unit and quantity.unit.name == unit


def test_a_span_covers_the_whole_number() -> None:
    text = "He lost −$1.5 million, or two and a half percent."
    assert [text[slice(*q.span)] for q in read(text).quantities] == ["−$1.5 million", "two and a half percent"]


@pytest.mark.parametrize(("text", "taken"), [("Tea costs 3,20 euros.", "3.20"), ("It has 7 250 seats.", "7250")])
def test_a_doubtful_number_is_noted(text: str, taken: str) -> None:
    (note,) = read(text).notes
    assert taken in note


def test_dates_and_labels_count_nothing() -> None:
    reading = read("In 1998 plan 2 cost 1998 dollars.")
    assert [quantity.role for quantity in reading.quantities] == ["date", "label", ""]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It weighs point five grams.", "1/2"),
        ("At that point five boys left.", "5"),
        ("The fee is 1.234,50 €.", "2469/2"),
        ("A debt of $2.5bn and one of $7m.", "2500000000 7000000"),
        ("A rope is 7m long.", "7"),
        ("From half past three to a quarter to five pm.", "7/2 67/4"),
        ("She adds a quarter to 5 dimes.", "5"),
        ("Sound goes 3 x 10^2 m/s.", "300"),
        ("Find 3 x 10^2 + 5.", "3 10 2 5"),
        ("Her mp3 player has 40 songs.", "40"),
    ],
)
def test_shorthand(text: str, expected: str) -> None:
    assert values(text) == expected


def test_signs_that_stand_for_units() -> None:
    reading = read("A doll is 2'4\" tall and costs 75p.")
    assert [quantity.unit and quantity.unit.name for quantity in reading.quantities] == [
        "foot",
        "inch",
        "penny sterling",
    ]


def test_noon_counts_only_where_time_is_at_issue() -> None:
    assert read("By noon 40 cars had left and 9 came. How many are there?").quantities[0].role == "date"
    assert read("She left at noon and drove for 3 hours. When did she arrive?").quantities[0].role == ""


def test_an_accent_saved_as_its_own_character_stays_in_its_word() -> None:
    assert [token.word for token in read("Rene\u0301e has 3 cafe\u0301s").tokens] == ["renée", "has", "3", "cafés"]
