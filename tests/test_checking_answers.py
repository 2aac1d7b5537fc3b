"""The verdict on an answer that somebody expected."""

import pytest
from algebra_support import derive, result_of

from wordprobs.kernels.algebra.expressions import Unknown
from wordprobs.kernels.solver.check import verdict
from wordprobs.kernels.sources.derivation import Asked

# Our value, how it was asked for, and the expected answers that earn each verdict.
CASES = [
    (
        "0.46",
        {"unit": "dollar"},
        {"agrees": "46 cents|$0.46|.46|46¢|forty-six cents", "close": "46", "differs": "$46|47 cents"},
    ),
    (
        "7/3",
        {"unit": "hour"},
        {"agrees": "7/3|2 1/3 hours|2.33|2.3|140 minutes|2 hours 20 minutes|2:20", "close": "2|2.34"},
    ),
    ("7/3", {"unit": "hour"}, {"differs": "2.5|3|2 1/2|130 minutes", "cannot_tell": "7/3 miles|no idea||" + "9" * 400}),
    ("150", {}, {"agrees": "150|150.0|x = 150|The answer is 150.", "differs": "151|149|-150", "cannot_tell": "150, 7"}),
    ("1", {}, {"agrees": "one", "differs": "two|0"}),
    ("2", {}, {"agrees": "2 hours", "cannot_tell": "120 minutes", "differs": "5 hours"}),
    ("12.5", {"unit": "dollar"}, {"agrees": "$12.50|12 dollars and 50 cents", "close": "$13", "differs": "$12.55"}),
    ("25", {"unit": "%"}, {"agrees": "25%|25|0.25|1/4", "differs": "0.25%|30%"}),
    ("1/4", {}, {"agrees": "25%|0.25|2/8|¼", "close": "0.3", "differs": "0|1/3"}),
    ("25pi", {}, {"agrees": "25π|25 pi square feet|78.54|78.5", "close": "78.57|79", "differs": "24π|75"}),
    ("sqrt(50)", {}, {"agrees": "5√2|x = sqrt(50)|7.07", "differs": "2√5", "cannot_tell": "√|√x"}),
    ("100", {"unit": "degree Celsius"}, {"agrees": "212 degrees Fahrenheit", "differs": "100 degrees Fahrenheit"}),
    ("13", {"form": "clock"}, {"agrees": "1 p.m.|1:00|13:00|1", "differs": "1 a.m.|1:30"}),
    ("3/4", {"form": "ratio"}, {"agrees": "3:4|6 to 8|3/4", "differs": "4:3"}),
    ("floor(22/6)", {"form": "remainder"}, {"agrees": "3 R 4|3 remainder 4|3r4", "differs": "3 r 2"}),
]


@pytest.mark.parametrize(("value", "asked", "verdicts"), CASES)
def test_one_answer(value, asked, verdicts):
    derivation = derive(f"x = {value}")
    derivation.asked = [Asked(Unknown(0), **asked)]
    result = result_of(derivation)
    wanted = {text: name for name, texts in verdicts.items() for text in texts.split("|")}
    assert {text: verdict(result, text) for text in wanted} == wanted


@pytest.mark.parametrize(
    ("expected", "wanted"),
    [
        ("20, 11", "agrees"),
        ("11 and 20", "agrees"),
        ("11 hens and 20 goats", "agrees"),
        ("20 hens and 11 goats", "differs"),
        ("x = 11, y = 20", "differs"),
        ("20, 12", "differs"),
        ("20", "cannot_tell"),
        ("21", "differs"),
    ],
)
def test_several_answers(expected, wanted):
    derivation = derive("x + y = 31; 4x + 2y = 102")
    derivation.unknowns[0].label, derivation.unknowns[1].label = "goats", "hens"
    derivation.asked = [Asked(Unknown(0), "goats"), Asked(Unknown(1), "hens")]
    assert verdict(result_of(derivation), expected) == wanted


def test_other_solutions_and_other_unknowns_are_true_too():
    quadratic = result_of(derive("x^2 - 6x = 40", signed=True))
    assert [verdict(quadratic, text) for text in ("10", "-4", "-4 or 10", "4")] == ["agrees"] * 3 + ["differs"]
    pair = result_of(derive("x + y = 31; x - y = 9"))
    assert [verdict(pair, text) for text in ("20 and 11", "20")] == ["agrees", "differs"]


def test_rounded_as_asked_or_not_at_all():
    result = result_of(derive("x = 1249"), places=-2)
    assert [verdict(result, text) for text in ("1200", "1249", "1300")] == ["agrees", "agrees", "differs"]


def test_formulas():
    result = result_of(derive("u*m*g = f", letters="m g f"))
    verdicts = [verdict(result, text) for text in ("f/(m*g)", "u = f/mg", "mg/f", "k/2", "3")]
    assert verdicts == ["agrees", "agrees", "differs", "cannot_tell", "cannot_tell"]


def test_option_letters():
    result = result_of(derive("x = 4"))
    result.choice = "B"
    assert [verdict(result, text) for text in ("b", "(B)", "C", "4")] == ["agrees", "agrees", "differs", "agrees"]


def test_only_a_solved_result_differs():
    result = result_of(derive("x = 4"))
    result.status = "unsure"
    assert [verdict(result, text) for text in ("4", "5")] == ["agrees", "cannot_tell"]
    result.status, result.answers = "unsolved", []
    assert verdict(result, "4") == "cannot_tell"


@pytest.mark.parametrize(("expected", "wanted"), [("(7.5)", "agrees"), ("7.5-", "agrees"), ("(9)", "differs")])
def test_a_spreadsheets_ways_to_write_a_negative(expected, wanted):
    assert verdict(result_of(derive("2x = -15", signed=True)), expected) == wanted
