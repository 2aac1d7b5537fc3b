"""Answers that are no number, and checking them by equivalence."""

import json
from pathlib import Path

import pytest

import wordprobs

LINES = Path(__file__).with_name("forms_problems.txt").read_text(encoding="utf-8").splitlines()
SOLVER = wordprobs.Solver(min_confidence=0.5)


def verdicts(solver, text, *answers):
    return [solver.solve(text, expect=answer, explain=True).verdict for answer in answers]


@pytest.mark.parametrize(("text", "right", "wrong"), [line.split(" | ") for line in LINES if line[0] != "#"])
def test_a_right_answer_agrees_and_a_wrong_one_differs(text, right, wrong):
    assert verdicts(SOLVER, text, right, wrong) == ["agrees", "differs"]


def test_the_shared_cases(shared):
    for row in map(json.loads, (shared / "cases" / "forms.jsonl").read_text(encoding="utf-8").splitlines()):
        assert verdicts(wordprobs, row["text"], row["right"], row["wrong"]) == ["agrees", "differs"], row["id"]


def test_the_record_has_no_value():
    (answer,) = wordprobs.solve("Factor x^2 - x - 20.").answers
    assert (answer.value, answer.exact, answer.display) == (None, "(x - 5)*(x + 4)", "(x - 5)(x + 4)")


def test_a_row_of_a_table():
    table = "Shop | Loaves\nMill Road | 62\nQuay | 48\nPark | 71\n"
    assert wordprobs.solve(f"{table}Which shop sold the fewest loaves?").answers[0].display == "Quay"


@pytest.mark.parametrize(
    "text",
    [
        "Expand (x + y + z + 1)^90.",
        "Simplify 2x + 3x and then double it.",
        "Yesterday was Monday. What day will it be in 5 days?",
        "It is February 20. What date will it be in 12 days?",
        "Runner | Seconds\nAnn | 14\nBo | 12\nWho is the fastest?",
        "Find the slope of the line through (1, 2), (3, 4) and (5, 9).",
        "Two tanks each hold x + 2 liters, and x + 2 = x + 5. Solve for x.",
    ],
)
def test_what_is_not_wholly_read_gets_no_answer_in_words(text):
    assert all(answer.value is not None for answer in wordprobs.solve(text).answers)


@pytest.mark.parametrize(
    ("question", "name"),
    [("Which fruit sold the most?", "Pears"), ("Which sold more, apples or plums?", "Apples")],
)
def test_only_the_rows_that_are_meant_are_compared(question, name):
    result = wordprobs.solve(f"Apples: 8\nPears: 12\nPlums: 5\nTotal: 25\n{question}")
    assert [answer.display for answer in result.answers] == [name]


@pytest.mark.parametrize(
    "text",
    [
        "Solve the system x + y = 2, 2x + 2y = 4",
        "Monday: 12\nTuesday: 30\nWednesday: 32\nWhich day had the greatest increase?",
        "Jo has $10. She earns $8 more. A game costs $15. Does she have enough money?",
        "Sam starts a 60-page book on Monday and reads 20 pages a day. What day will he finish?",
        "Find the equation of the line with x-intercept 4 and y-intercept 2.",
    ],
)
def test_what_is_past_the_limits_is_not_called_solved(text):
    assert wordprobs.solve(text).status != "solved"
