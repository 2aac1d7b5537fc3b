"""The verdict on an answer that somebody expected."""

import pytest
from algebra_support import derive, result_of

import wordprobs
from wordprobs.kernels.algebra.expressions import Unknown
from wordprobs.kernels.setup.structure import Asked
from wordprobs.kernels.solver.checking.check import check
from wordprobs.kernels.text import read


def verdict(result, expected, text="Find it."):
    check(result, expected, read(text))
    return result.verdict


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
    ("2", {}, {"cannot_tell": "120 minutes|2 kg", "differs": "5 hours"}),
    ("12.5", {"unit": "dollar"}, {"agrees": "$12.50|12 dollars and 50 cents", "close": "$13", "differs": "$12.55"}),
    ("25", {"unit": "%"}, {"agrees": "25%|25|0.25|1/4", "differs": "0.25%|30%"}),
    ("1/4", {}, {"agrees": "25%|0.25|2/8|¼", "close": "0.3", "differs": "0|1/3"}),
    ("25pi", {}, {"agrees": "25π|78.54|78.5", "close": "78.57|79", "differs": "24π|75"}),
    ("sqrt(50)", {}, {"agrees": "5√2|x = sqrt(50)|7.07", "differs": "2√5", "cannot_tell": "√|√x"}),
    ("100", {"unit": "degree Celsius"}, {"agrees": "212 degrees Fahrenheit", "differs": "100 degrees Fahrenheit"}),
    ("13", {"form": "clock"}, {"agrees": "1 p.m.|1:00|13:00|1", "differs": "1 a.m.|1:30"}),
    ("11.75", {"form": "clock"}, {"agrees": "11:45|11:45:00 AM", "differs": "23:45"}),
    ("3/4", {"form": "ratio"}, {"agrees": "3:4|6 to 8|3/4", "differs": "4:3"}),
    ("floor(22/6)", {"form": "remainder"}, {"agrees": "3 R 4|3 remainder 4|3r4", "differs": "3 r 2"}),
]


@pytest.mark.parametrize(("value", "asked", "verdicts"), CASES)
def test_one_answer(value, asked, verdicts):
    setup = derive(f"x = {value}")
    setup.asked = [Asked(Unknown(0), **asked)]
    result = result_of(setup)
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
    setup = derive("x + y = 31; 4x + 2y = 102")
    setup.unknowns[0].label, setup.unknowns[1].label = "goats", "hens"
    setup.asked = [Asked(Unknown(0), "goats"), Asked(Unknown(1), "hens")]
    assert verdict(result_of(setup), expected, "There are x goats and y hens. Find x and y.") == wanted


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


def test_only_a_solved_result_judges():
    result = result_of(derive("x = 4"))
    result.status = "unsure"
    assert [verdict(result, text) for text in ("4", "5")] == ["cannot_tell", "cannot_tell"]
    assert result.notes == ["The answer given is the same as our best guess, but both may be wrong."]
    result.status, result.answers = "unsolved", []
    assert verdict(result, "4") == "cannot_tell"


@pytest.mark.parametrize(("expected", "wanted"), [("(7.5)", "agrees"), ("7.5-", "agrees"), ("(9)", "differs")])
def test_a_spreadsheets_ways_to_write_a_negative(expected, wanted):
    assert verdict(result_of(derive("2x = -15", signed=True)), expected) == wanted


# A problem, and the answers that agree, that differ, and that cannot be judged.
WHOLE_ANSWERS = {
    "Hats cost $4 each. How much do 12 hats cost?": (
        "\\boxed{48}|$\\$48$|4*12=<<4*12=48>>48\n#### 48|The 12 hats cost $48.|4 x 12 = 48 dollars|4800 cents|"
        "Each hat is $4.\n4 × 12 = 48\nTherefore, the total cost is **$48**.|48, because 4 x 12 = 48",
        "-(48)|48k|48 million|48²|half of 48|48 tenths|more than 48|not 48|-\\boxed{48}|48 + 4\n#### 52|"
        "4 x 12 = 48. So the answer is 52.",
        "±48|48 or 49|£48|48 kg|48%|48 hats|$48 each|48 squared|48 zorks|4 x 13 = 48|(48)|48 ☃|\\boxed{48} is wrong|"
        "It isn't $48|48?|c/12 = 4|$48 more",
    ),
    "A tin holds 30 coins, all nickels and dimes, worth $2.10. How many of each are there?": (
        "12, 18|nickels 18 dimes 12|n = 18, d = 12|The nickels and dimes are 18 and 12 respectively.",
        "nickels 12, dimes 18|d=18 n=12|12 nickels 18 dimes|The nickels and dimes are 12 and 18 respectively.",
        "18|12 and 18 nickels and dimes|n + d = 30",
    ),
    "Solve the system x + y = 9 and x - y = 1.": (
        r"(5, 4)|y = 4, x = 5|(y, x) = (4, 5)|\begin{cases} x = 5 \\ y = 4 \end{cases}",
        "(4,5)|x = 4, y = 5|(x, y) = (4, 5)",
        "4, 5|x + y = 9",
    ),
    "Solve x^2 - 2x - 8 = 0.": ("-2 or 4|x_1 = 4, x_2 = -2|1 ± 3|{4, -2}", "2 or -4", "4|4, 4|±4"),
    "solve -3x+4>13": ("x < -3|-3 > x|(-∞, -3)|less than -3", "x > -3|x ≤ -3|x = -3|x < 3", "-3|-9 < x < -3"),
    "A rectangle is 7 cm long and 5 cm wide. (a) What is its area? (b) What is its perimeter?": (
        "(a) 35 cm² (b) 24 cm|b) 24 a) 35|35, 24",
        "(a) 24 (b) 35",
        "24, 35|(a) 35",
    ),
    "A price rises from $40 to $50. What is the percent increase?": (
        "25% increase|It went up by 25%.",
        "25% decrease|down 25%",
        "$25",
    ),
    "The sum of two numbers is 50. One number is 8 more than the other. Find the larger number.": (
        "29 (the other is 21)|larger = 29, smaller = 21",
        "smaller = 29",
        "21 (the other is 29)|29 or 21",
    ),
    "Ida has 30 figs and Bo has 18 figs. How many more figs does Ida have than Bo?": (
        "Ida has 12 more figs than Bo.",
        "12 fewer",
        "Bo has 12 more figs than Ida.|12 times as many",
    ),
    "Bo had 20 figs. He gave 8 to Ida. How many figs does Bo have left?": (
        "Answer - 12|Bo began with 20 figs. So Bo has 12 figs left.",
        "Answer: -12",
        "Ida has 12 figs left|He gave 12 to Ida|8 + 12 = 20|~~12~~|12 k|12 more",
    ),
    "What is 347 + 289?": ("636|347 + 289 = 636", "637", "347 + 289|289 + 347"),
    "A coat costs $80. It is reduced by 25%. What is the new price?": (
        "It is reduced to $60.|$60 after the discount",
        "$20",
        "$60 off|It is reduced by $60.|The old price is $60.",
    ),
    "A rectangle is 9 cm long and 4 cm wide. What is its area?": ("A = lw = 36 cm²", "26", "The perimeter is 36"),
    "A force of 2 N moves a toy 0.2 m. How much work is done?": ("400 mJ|0.4 J", "400 MJ", "0.4 N"),
    "What is 30% of 90?\nA) 3\nB) 27\nC) 30\nD) 63": (
        "The correct option is **B**.|B) 27",
        "C",
        "B or C|B) 30|not B|c) 27",
    ),
}


@pytest.mark.parametrize("text", WHOLE_ANSWERS)
def test_the_whole_answer_is_read(text):
    solver = wordprobs.Solver(min_confidence=0)
    names = ("agrees", "differs", "cannot_tell")
    rows = zip(names, WHOLE_ANSWERS[text], strict=True)
    wanted = {answer: name for name, answers in rows for answer in answers.split("|")}
    assert {answer: solver.solve(text, expect=answer).verdict for answer in wanted} == wanted


def test_a_note_names_what_was_not_understood():
    result = wordprobs.solve("Twice a number is 14. Find the number.", expect="7 zorks")
    assert result.notes == ['The answer given has a part that is not understood, "zorks".']
