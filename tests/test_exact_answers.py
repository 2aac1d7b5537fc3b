"""Exact values, their display, and the steps that lead to them."""

import json
import random
from fractions import Fraction

import pytest
from algebra_support import by_sympy, derive, result_of, steps_that_do_not_follow, unconfirmed

from wordprobs.kernels.algebra.canonical import symbolic_solution
from wordprobs.kernels.algebra.expressions import Equation, Number, Unknown, apply
from wordprobs.kernels.setup.structure import Asked, Setup, Variable
from wordprobs.kernels.solver.answers import build_result
from wordprobs.kernels.solver.notation import letters_for
from wordprobs.kernels.sources.outcome import settle
from wordprobs.kernels.text import read
from wordprobs.kernels.text.reading import Choice

EXACT = {
    "x + y = 31; 1.5x + 4y = 74": "11",
    "3x = 7": "7/3",
    "1234567x = 7654321": "7654321/1234567",
    "x = 10^17 + 1": "100000000000000001",
    "x = 10000*1.05^10": "16288.9462677744140625",
    "x = 1000*1.005^360": "1000*1.005^360",
    "x^2 - 6x = 41": "3 + 5*sqrt(2)",
    "7^2 + 14^2 = x^2": "7*sqrt(5)",
    "x = 1/(sqrt(3) - 1)": "1/2 + sqrt(3)/2",
    "x = sqrt(6)*sqrt(10)": "2*sqrt(15)",
    "1/x + 1/(x + 3) = 1/2": "3",
    "r*t = 300; (r + 10)(t - 1) = 300": "6",
    "x^2 + y^2 = 41; x*y = 20": "4",
    "x(x + 1)(x + 2) = 210": "5",
    "|2x - 3| = 6": "9/2",
    "sqrt(x + 2) = x": "2",
    "2pi*r = 10pi; a = pi*r^2": "25*pi",
    "x = ceil(10pi)": "32",
    "1000(1 + r)^2 = 1210": "1/10",
    "2^x = 8": "3",
    "1000*1.05^t = 2000": "log(2)/log(1.05)",
    "h = 10sin(60)": "5*sqrt(3)",
    "tan(x) = 2": "180*atan(2)/pi",
    "100((1 + r)^10 - 1)/r = 1500": "0.0873205217799",
    "d/40 + d/60 = t; v = 2d/t": "48",
    "x*1.2*0.8 = x(1 - p)": "1/25",
}


@pytest.mark.parametrize("system", EXACT)
def test_exact_value_and_its_steps(system):
    result = result_of(derive(system), explain=True)
    assert result.answers == result_of(derive(system)).answers
    assert result.answers[0].exact == EXACT[system]
    assert unconfirmed(result) == steps_that_do_not_follow(result) == []
    assert all(check.holds for check in result.explanation.checks)
    json.dumps(result.to_dict(), allow_nan=False)


def test_random_linear_systems_are_confirmed_step_by_step():
    chance = random.Random(0)
    for _ in range(12):
        names = "xyzw"[: chance.randint(1, 4)]
        rows = [
            "+".join(f"{chance.randint(1, 99) / 10}({name}-{chance.randint(1, 9)})" for name in names) for _ in names
        ]
        result = result_of(derive(";".join(f"{row}={chance.randint(1, 999)}" for row in rows), signed=True), True)
        point = {by_sympy(unknown.name): by_sympy(unknown.exact) for unknown in result.unknowns}
        assert [by_sympy(equation).xreplace(point) for equation in result.equations] == [0] * len(names)
        assert steps_that_do_not_follow(result) == []


def test_the_judge_catches_a_wrong_value_and_a_wrong_step():
    result = result_of(derive("x + y = 31; 1.5x + 4y = 74"), explain=True)
    result.explanation.steps[0].equations = ["x = 42 - 2*y"]  # true at the answer, but not of x + y = 31
    assert "(3)" in steps_that_do_not_follow(result)[0]
    result.unknowns[0].exact, result.unknowns[0].value = "21", 21
    assert unconfirmed(result)


def test_steps_read_as_on_paper():
    steps = result_of(derive("x + y = 31; 1.5x + 4y = 74"), explain=True).explanation.steps
    assert [(step.description, step.display) for step in steps] == [
        ("Subtract y from both sides of (1)", "x = 31 - y"),
        ("Substitute (3) into (2)", "1.5(31 - y) + 4y = 74"),
        ("Multiply out and collect terms in (4)", "2.5y + 46.5 = 74"),
        ("Subtract 46.5 from both sides of (5)", "2.5y = 27.5"),
        ("Divide both sides of (6) by 2.5", "y = 11"),
        ("Substitute (7) into (3)", "x = 31 - 11"),
        ("Do the arithmetic in (8)", "x = 20"),
    ]


@pytest.mark.parametrize(
    ("system", "letters", "formula"),
    [
        ("n = m*g; f = u*n", "m g f", "f/(g*m)"),
        ("x/a + x/b = 1", "a b", "a*b/(a + b)"),
        ("m*g*h = m*v^2/2", "m g h", "sqrt(2*g*h)"),
        ("(a^2 - b^2)*x = a^2 + 2a*b + b^2", "a b", "(a + b)/(a - b)"),
    ],
)
def test_symbolic_answers(system, letters, formula):
    result = result_of(derive(system, letters=letters), explain=True)
    assert (result.answers[0].value, result.answers[0].exact) == (None, formula)
    assert unconfirmed(result) == steps_that_do_not_follow(result) == []


def test_no_formula_is_a_clear_failure():
    result = result_of(derive("x^5 + x = a", letters="a"))
    assert (result.answers, result.reason) == ([], "not_covered")


def test_an_unknown_that_cancels_is_null_and_other_roots_are_listed():
    assert [u.value for u in result_of(derive("d/40 + d/60 = t; v = 2d/t")).unknowns] == [None, None, 48]
    result = result_of(derive("x^2 - 2x = 1", signed=True))
    assert [[answer.exact for answer in other] for other in result.other_solutions] == [["1 - sqrt(2)"]]


@pytest.mark.parametrize(
    ("value", "asked", "places", "number", "shown"),
    [
        ("150", {"label": "adults"}, None, 150, "150 adults"),
        ("12", {"label": "Ana's age"}, None, 12, "12"),
        ("7/3", {}, None, 7 / 3, "7/3"),
        ("7/3", {"unit": "hour"}, None, 7 / 3, "about 2.33 hours"),
        ("1", {"unit": "foot"}, None, 1, "1 foot"),
        ("45", {"unit": "mile/hour"}, None, 45, "45 miles per hour"),
        ("9.8", {"unit": "meter/second^2"}, None, 9.8, "9.8 meters per second squared"),
        ("3.5", {"unit": "dollar"}, None, 3.5, "$3.50"),
        ("10/3", {"unit": "dollar"}, None, 10 / 3, "about $3.33"),
        ("12.5", {"unit": "%"}, None, 12.5, "12.5%"),
        ("2.25", {}, 1, 2.3, "2.3"),
        ("1.996", {}, 2, 2, "2.00"),
        ("1250", {}, -2, 1300, "1300"),
        ("ceil(40/3)", {"unit": "week", "form": "at least"}, None, 14, "at least 14 weeks"),
        ("13", {"form": "clock"}, None, 13, "1 p.m."),
        ("11/60", {"form": "clock"}, None, 11 / 60, "12:11 a.m."),
        ("6/8", {"form": "ratio"}, None, 0.75, "3:4"),
        ("6/8", {"form": "fraction"}, None, 0.75, "3/4"),
        ("floor(22/6)", {"form": "remainder"}, None, 3, "3 remainder 4"),
    ],
)
def test_value_and_display(value, asked, places, number, shown):
    setup = derive(f"x = {value}")
    setup.asked = [Asked(Unknown(0), **asked)]
    (answer,) = result_of(setup, places=places).answers
    assert (answer.value, type(answer.value), answer.display) == (number, type(number), shown)
    assert answer.exact == result_of(setup).answers[0].exact


def test_significant_figures():
    answers = [result_of(derive(f"x = {value}"), figures=3).answers[0] for value in ("12345", "1/700", "2")]
    assert [(a.value, a.display) for a in answers] == [(12300, "12300"), (0.00143, "0.00143"), (2, "2.00")]


@pytest.mark.parametrize(("value", "choice"), [("12", "A"), ("7/3", "B"), ("1/4", "C"), ("13", None), ("2.4", None)])
def test_choice(value, choice):
    options = [Choice("A", "12", Fraction(12)), Choice("B", "2.33", Fraction("2.33")), Choice("C", "25%", Fraction(25))]
    assert result_of(derive(f"x = {value}"), choices=options).choice == choice


@pytest.mark.parametrize(
    ("variables", "taken", "letters"),
    [
        ([Variable("nickels"), Variable("number of dimes")], set(), "nd"),
        ([Variable("amount at 4%"), Variable("amount at 6%")], set(), "xy"),
        ([Variable("larger number"), Variable("smaller number")], set(), "xy"),
        ([Variable(), Variable(letter="x")], set(), "yx"),
        ([Variable("mass")], {"m"}, "x"),
    ],
)
def test_letters(variables, taken, letters):
    assert letters_for(variables, taken) == list(letters)


def test_explanation_points_into_the_text():
    text = "Noor is 9. Her jar holds 47 nickels and dimes. They are worth $3.50. How many dimes are there?"
    nickels, dimes = Unknown(0), Unknown(1)
    worth = apply("+", apply("*", Number(Fraction(1, 20)), nickels), apply("*", Number(Fraction(1, 10)), dimes))
    equations = [
        Equation(apply("+", nickels, dimes), Number(Fraction(47), 1)),
        Equation(worth, Number(Fraction(7, 2), 2), (47, 67), "value = number × worth"),
    ]
    variables = [Variable("nickels"), Variable("dimes")]
    setup = Setup("test", equations, variables, [Asked(dimes, "dimes")], facts=["a dime is 10 cents"])
    result = build_result(read(text), setup, settle(setup), True)
    assert result.equations == ["n + d = 47", "0.05*n + 0.1*d = 3.5"]
    assert result.teacher_equations == ["n + d = 47", "0.05n + 0.10d = 3.50"]
    explanation = result.explanation
    assert [e.words for e in explanation.equations] == ["Her jar holds 47 nickels and dimes", "They are worth $3.50"]
    assert [(text[n.start : n.end], n.lines) for n in explanation.numbers] == [("47", [1]), ("$3.50", [2])]
    assert [number.words for number in explanation.ignored] == ["9"]
    assert explanation.facts == ["a dime is 10 cents", "value = number × worth"]
    assert [check.display for check in explanation.checks] == ["24 + 23 = 47", "0.05 × 24 + 0.10 × 23 = 3.50"]


def test_templates_with_one_solution_are_one():
    x, a, b = Unknown(0), Number(Fraction(5), 0), Number(Fraction(5), 1)
    total = symbolic_solution([Equation(x, apply("+", a, b))], 1)
    assert total == symbolic_solution([Equation(apply("-", x, a), b)], 1)
    assert total != symbolic_solution([Equation(x, apply("+", a, a))], 1)
    assert str(symbolic_solution([Equation(apply("/", a, x), b)], 1)) == "(n0/n1,)"
    assert symbolic_solution([Equation(apply("*", x, x), a)], 1) is None
    assert symbolic_solution([Equation(apply("+", x, Unknown(1)), a)], 2) is None
