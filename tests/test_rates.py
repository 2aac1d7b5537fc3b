"""The proposer for tables of rate × amount = total. Every problem here is model-written."""

import random
from pathlib import Path

import pytest

from wordprobs.kernels.setup.structure import Setup
from wordprobs.kernels.sources.outcome import settle
from wordprobs.kernels.sources.rates import propose
from wordprobs.kernels.sources.rates.lexicon import mask, rules
from wordprobs.kernels.sources.rates.placing import options
from wordprobs.kernels.tables import DATA
from wordprobs.kernels.text import read

LINES = Path(__file__).with_name("rates_problems.txt").read_text(encoding="utf-8").splitlines()
PROBLEMS = [line.split(" | ") for line in LINES if not line.startswith("#")]
FERRY = "A ferry sold 90 tickets for $570. Adult tickets cost $8 and child tickets cost $3. "


def best(text: str) -> Setup:
    return propose(read(text))[0]


@pytest.mark.parametrize(("table", "text", "answers"), PROBLEMS)
def test_the_best_setup_is_right_and_trusted(table: str, text: str, answers: str) -> None:
    found = best(text)
    assert settle(found).answers == pytest.approx([float(answer) for answer in answers.split()])
    assert found.features[0] == table and found.score > -1.5


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("How many adult tickets were sold?", [60]),
        ("How many child tickets were sold?", [30]),
        ("How many of each were sold?", [60, 30]),
        ("How much money came from the child tickets?", [90]),
    ],
)
def test_the_question_decides_the_answer(question: str, answers: list[int]) -> None:
    assert settle(best(FERRY + question)).answers == pytest.approx(answers)


def test_the_answer_is_in_the_unit_asked_for() -> None:
    found = best("Al can rake a yard in 2 hours and Bo can rake it in 3 hours. How many minutes do they take together?")
    assert settle(found).answers == pytest.approx([72])
    assert found.asked[0].unit == "minute"


def test_a_rate_that_a_word_implies_is_reported() -> None:
    found = best("Kit has 12 coins, all dimes and nickels, worth 95 cents. How many dimes has he?")
    assert found.facts == ["a dime is 10 cents", "a nickel is 5 cents"]


def test_an_impossible_problem_keeps_its_plain_reading() -> None:
    found = best(FERRY.replace("$570", "$900") + "How many adult tickets were sold?")
    assert settle(found).failure == "negative" and found.score > -1


@pytest.mark.parametrize(
    "text",
    [
        "Adult tickets cost $8 and child tickets cost $3. A ferry took in $570. How many adult tickets were sold?",
        FERRY + "The crew ate 14 sandwiches. How many sandwiches did Marek eat?",
        "Al runs a lap of a track in 6 minutes and Bo in 8 minutes. When will they both be at the start together?",
        "A van and a taxi left in opposite directions. After 3 hours they were 270 miles apart. How fast was each?",
        "Rosa had 40 plums. She ate 12 and sold 9. How many plums does she have left?",
        "In 4 years Al will be twice as old as Bo, who is 5. How old is Al?",
    ],
)
def test_a_problem_with_a_hole_or_of_another_kind_earns_no_trust(text: str) -> None:
    assert all(setup.score <= -1 for setup in propose(read(text)))


def test_scrambled_problems_raise_nothing() -> None:
    chance = random.Random(0)
    for (_, text, _), (_, other, _) in zip(PROBLEMS * 4, PROBLEMS[::-1] * 4, strict=True):
        words = text.split()
        words[chance.randrange(len(words))] = chance.choice([*other.split(), "0"])
        del words[chance.randrange(len(words))]
        for setup in propose(read(" ".join(words))):
            settle(setup)


@pytest.mark.parametrize("table", sorted({path.stem for path in (DATA / "rates").iterdir()} - {"cues", "implied"}))
def test_every_row_names_known_marks(table: str) -> None:
    assert all(rules(table).values())


def test_the_first_row_that_fits_decides_a_role() -> None:
    assert options("proportion", mask("percent")) == ((-2.0, "value"),)
    assert options("proportion", mask("percent scale")) == ()


def test_a_text_that_breaks_off_inside_a_rate_is_no_error() -> None:
    assert all(setup.score < 0 for setup in propose(read("The interest rate is 6%. What is it worth? It pays $½ a")))
