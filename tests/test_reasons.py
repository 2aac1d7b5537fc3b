"""Why a problem is not called solved, and the signs that it cannot be."""

import random
from pathlib import Path

import pytest

from wordprobs import InputError, solve
from wordprobs.kernels.algebra.expressions import Equation, Number, Unknown, apply
from wordprobs.kernels.solver.reasons import doubts, reason_for, screen
from wordprobs.kernels.sources.naming import name_unknowns
from wordprobs.kernels.sources.sets import propose
from wordprobs.kernels.tables import read_table
from wordprobs.kernels.text import read

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("The mill has 3 wheels and 40 sacks.", "no_question"),
        ("How many goats does the farmer own?", "no_numbers"),
        ("Find the length of side AB in the figure below.", "needs_figure"),
        ("Ein Zug fährt 120 km in 2 Stunden. Wie schnell ist der Zug?", "not_english"),
        ("У Маши было 5 яблок. Сколько яблок осталось?", "not_english"),
        ("Find the derivative of 3x^2 + 1.", "not_covered"),
        ("A die is rolled. What is the chance of an even number?", None),
        ("José buys 3 piñatas at $8 each. How much does he pay?", None),
        ("Use the formula d = 5t to find the distance after 3 hours.", None),
        ("3x + 4 = 19", None),
    ],
)
def test_the_words_alone_can_rule_a_problem_out(text: str, code: str | None) -> None:
    reason = screen(read(text))
    assert (reason and reason.code) == code


def test_failures_have_reasons_and_every_code_is_documented() -> None:
    assert reason_for("underdetermined").code == "too_little_information"
    assert reason_for("not_whole").code == "no_whole_solution"
    page = (ROOT / "docs" / "reasons.md").read_text(encoding="utf-8")
    assert all(f"`{row[0]}`" in page for row in read_table("naming/reasons.txt", 3))


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("Al has 5 figs and buys 3 figs. How many figs does Tom have?", "asks about a stranger"),
        ("Al has 5 figs and buys 3 figs. How many kites does he have?", "counts a thing never described"),
        ("A barge holds 20 cows and 4 pigs. How old is the pilot?", "asks for a kind of measure that is not given"),
        ("Al has 5 more figs than Bo. How many figs does Al have?", "compares with something that has no number"),
        ("He eats 3 figs. How many figs are left?", "a later state with no earlier one"),
        ("She sells 3 figs and 4 plums. How many did she sell?", "opens with a pronoun"),
    ],
)
def test_signs_of_a_swapped_question_or_a_lost_sentence(text: str, doubt: str) -> None:
    assert doubt in doubts(read(text))


def test_a_complete_problem_raises_no_doubt() -> None:
    assert doubts(read("Tom has 8 apples. He eats 3 apples. How many apples does Tom have left?")) == []


def test_shuffled_problems_crash_nothing() -> None:
    words = (ROOT / "tests" / "sets_problems.txt").read_text(encoding="utf-8").split()
    words += ["digit", "consecutive", "fraction", "numerator", "how much", "than", "wind", "5%", "0", "9:30 am"] * 20
    rng = random.Random(4)
    for _ in range(1500):
        starts = [rng.randrange(len(words)) for _ in range(rng.randint(1, 5))]
        try:
            reading = read(" ".join(word for start in starts for word in words[start : start + rng.randint(1, 12)]))
        except InputError:
            continue
        screen(reading), doubts(reading), propose(reading)
        numbers = [Number(quantity.value, k) for k, quantity in enumerate(reading.quantities)]
        if numbers:
            size = rng.randint(1, 4)
            terms = [apply("*", rng.choice(numbers), Unknown(slot)) for slot in range(size)]
            equations = [Equation(apply("+", term, Unknown(0)), rng.choice(numbers)) for term in terms]
            root = tuple(float(rng.randint(-1, 12)) for _ in terms)
            assert all(len(n.unknowns) == size and n.asked for n in name_unknowns(reading, equations, root, {}))


@pytest.mark.parametrize(("text", "code"), [("Increase 240 by 35%.", None), ("A jar has 240 beads.", "no_question")])
def test_an_order_to_calculate_is_a_question(text, code):
    obstacle = screen(read(text))
    assert (obstacle and obstacle.code) == code


def test_a_share_is_doubted_unless_the_text_says_how_they_share():
    doubt = "asks for each one's share, and nothing says how they share"
    assert doubt in doubts(read("Ida and Omar have 40 figs in all. How many does each have?"))
    assert doubt not in doubts(read("Ida and Omar split 40 figs equally. How many does each have?"))


@pytest.mark.parametrize(
    ("text", "lacking"),
    [
        ("Uma and Vic own 58 stamps in all. How many stamps does each own?", True),
        ("Uma and Vic share 58 stamps. How many stamps does each get?", False),
        ("Uma is 6 years older than Vic. Their ages add up to 40. How many stamps does Vic own?", True),
        ("Uma is 6 years older than Vic. Their ages add up to 40. How many years has Vic lived?", False),
    ],
)
def test_a_lack_that_the_words_alone_show(text, lacking):
    assert bool(screen(read(text))) == lacking


def test_a_guess_at_a_text_with_no_question_is_not_confident():
    result = solve("Two consecutive integers whose sum is 41")
    assert (result.status, result.reason) == ("unsure", "no_question") and 0 < result.confidence <= 0.5
