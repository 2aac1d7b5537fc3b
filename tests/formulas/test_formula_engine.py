"""What the formula engine reports besides a number, what it refuses, and how its tables are checked."""

import math
import subprocess
import sys

import pytest
import sympy

from wordprobs.kernels.algebra.expressions import Unknown, leaves
from wordprobs.kernels.solver.answers import build_result
from wordprobs.kernels.sources.formulas import propose
from wordprobs.kernels.sources.formulas.table import Library, library, parsed
from wordprobs.kernels.sources.outcome import settle
from wordprobs.kernels.tables import DATA
from wordprobs.kernels.text import read

CRATE = "A crate of mass m is {} over a rough floor by a force P at an angle θ {} the horizontal. "


def best(text):
    reading = read(text)
    setup = propose(reading)[0]
    return setup, build_result(reading, setup, settle(setup), False)


@pytest.mark.parametrize(
    ("text", "formula"),
    [
        (CRATE.format("pushed", "to") + "Friction is f. Find the friction coefficient.", "f/(m*g + P*sin(theta))"),
        (CRATE.format("pulled", "above") + "What is the normal force?", "m*g - P*sin(theta)"),
        (CRATE.format("pushed", "below") + "The friction force is f. Find its acceleration.", "(P*cos(theta) - f)/m"),
        (CRATE.format("pushed", "below") + "The friction coefficient is μ. Find the friction force.",
         "mu*(m*g + P*sin(theta))"),
        ("A force P pushes a sled at an angle θ below the horizontal. "
         "Friction is f and the coefficient of friction is μ. Find the sled's mass.", "(f/mu - P*sin(theta))/g"),
        ("A dart is launched with speed v at an angle θ above level ground. What is its range?", "v**2*sin(2*theta)/g"),
        ("A ball is dropped from a height h. How long does it take to reach the ground?", "sqrt(2*h/g)"),
        ("A stone of mass m moves in a circle of radius R with speed v. What is the centripetal force?", "m*v**2/R"),
        ("What is the volume of a cylinder with radius r and height 10?", "10*pi*r**2"),
    ],
)  # fmt: skip
def test_letters_give_a_formula(text, formula):
    (answer,) = best(text)[1].answers
    letters = {"m": 2.3, "g": 9.8, "P": 7.7, "f": 3.1, "theta": 0.4, "h": 5.5, "R": 1.7, "v": 2.9, "r": 1.3}
    letters["mu"] = 0.2
    assert answer.value is None
    assert math.isclose(sympy.sympify(answer.exact).subs(letters), sympy.sympify(formula).subs(letters))


def test_what_is_assumed_is_listed():
    assert best("What is the weight of a 3 kg cat, in newtons?")[1].assumptions == ["g = 9.8 m/s^2."]
    assert best("With g = 10 m/s^2, what is the weight of a 3 kg cat?")[1].assumptions == []
    assert "It starts from rest." in best("A cart accelerates at 2 m/s^2 for 3 s. How far does it go?")[1].assumptions
    pushed = best(CRATE.format("pushed", "to") + "What is the normal force?")[1]
    assert any("points down" in assumption for assumption in pushed.assumptions)


def test_equations_name_their_formulas_and_conversions_are_facts():
    setup, result = best("A shelf is 2 feet long and 9 inches wide. Find its area in square inches.")
    assert [equation.origin for equation in setup.equations] == ["area of a rectangle"]
    assert "1 foot = 12 inches" in setup.facts
    assert result.answers[0].value == 216


def test_answers_come_in_the_order_asked():
    stem = "The length of a rectangle is twice its width, and its perimeter is 18 m. Find the "
    assert [(a.label, a.value) for a in best(stem + "width and the length.")[1].answers] == [
        ("width", 3),
        ("length", 6),
    ]
    assert [a.value for a in best(stem + "length and width.")[1].answers] == [6, 3]


def test_rounding_keeps_the_exact_value():
    (answer,) = best("Find the area of a circle of radius 3 cm. Round to the nearest tenth.")[1].answers
    assert (answer.value, answer.exact) == (28.3, "9*pi")


def test_a_time_of_day_is_shown_as_one():
    assert (
        best("A bus leaves at 11:40 am on a 50 minute trip. When does it arrive?")[1].answers[0].display == "12:30 p.m."
    )


@pytest.mark.parametrize(
    "text",
    [
        "A rectangle is 8 m long. What is its area?",
        "A rectangle is 8 m long and weighs 3 kg. What is its area?",
        "A rectangle is 8 m long and 3 m wide. How old is its owner?",
        "A cylinder has a radius of 2 cm. Find its volume.",
        "The hypotenuse of a right triangle is 5 cm and one leg is 9 cm. Find the other leg.",
        "A car accelerates at 3 m/s^2. How far does it travel?",
        "Convert 5 kilograms to meters.",
        "Ivo drives out at an average speed of 40 km/h and back at 60 km/h, 5 hours in all. How far does he drive?",
        "A ball dropped from 64 feet rises to half its height on each bounce. How high is the third bounce?",
        "Mia practiced 2 hours for 5 days. How many hours did she practice in all?",
    ],
)
def test_what_is_missing_or_impossible_gets_no_confident_answer(text):
    assert all(setup.score < -1 for setup in propose(read(text)))


def test_units_alone_give_a_guess_where_no_formula_fits():
    setup, result = best("A mudslide of density 1800 kg/m^3 and volume 50 m^3 moves at 4 m/s. Find its momentum.")
    assert (setup.features, result.answers[0].value) == (["by dimensions"], 360000)
    assert setup.score < -1


def test_a_text_that_needs_no_formula_loads_no_topic_or_reader():
    script = (
        "import sys, wordprobs; from wordprobs.kernels.text import read;"
        "from wordprobs.kernels.sources.formulas import propose, table;"
        "propose(read('Ann has 3 pears and picks 4 more. How many pears has she?'));"
        "print(table.library.cache_info().currsize, any(name.endswith('formulas.engine') for name in sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script], cwd=DATA.parent, capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["0", "False"]


def test_every_formula_parses_and_names_only_its_own_variables():
    for topic in library().topics.values():
        for formula in topic.formulas:
            left, right, symbols = parsed(formula.text)
            assert sum(topic.terms[symbol].bit for symbol in symbols) == formula.mask, formula.text
            assert any(isinstance(leaf, Unknown) for side in (left, right) for leaf in leaves(side))


@pytest.mark.parametrize(
    "row",
    [
        ["formula", "area", "A = s^2", "", "", ""],
        ["variable", "s", "side", "smoots", "", ""],
        ["topic", "square", "", "", "", ""],
        ["measure", "@far", "smoots", "", "", ""],
        ["belongs", "s", "m", "", "", ""],
        ["cues", "s", "$nowhere", "", "", ""],
    ],
)
def test_a_bad_row_is_refused(row):
    tables = Library()
    tables.add("topic", ["square", "square", "", "", ""])
    with pytest.raises((KeyError, ValueError)):
        tables.add(row[0], row[1:])
