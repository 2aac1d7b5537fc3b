"""A phrase, a unit and a law are each one row of a table, and work in any kind of problem."""

import pytest

import wordprobs

SOLVER = wordprobs.Solver()


def value(text):
    return SOLVER.solve(text).answers[0].value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Nia has 20 stamps. Raj has 3 shy of twice as many as Nia. How many stamps does Raj have?", 37),
        ("A number is 3 shy of 4 times another. Their sum is 27. Find the smaller number.", 6),
        ("A rectangle's width is 3 cm shy of its length. The perimeter is 34 cm. Find the length.", 10),
        ("A pen costs $3 shy of $10. How much do 4 pens cost?", 28),
    ],
)
def test_a_phrase(text, expected):
    assert value(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("How many inches are in 4 cubits?", 72),
        ("A rope is 6 cubits long. Mia cuts off 2 feet. How many feet are left?", 7),
        ("Cloth costs $2 per foot. How much do 4 cubits of cloth cost?", 12),
    ],
)
def test_a_unit(text, expected):
    assert value(text) == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [("What is its volume?", 40), ("Sand costs $3 per cubic meter. What does the sand cost?", 120)],
)
def test_a_law(question, expected):
    text = f"A pyramid of sand has a length of 6 m, a width of 4 m and a height of 5 m. {question}"
    result = wordprobs.Solver(sources=["engine"]).solve(text, top=3)
    assert expected in [alternative.answers[0].value for alternative in result.alternatives]
