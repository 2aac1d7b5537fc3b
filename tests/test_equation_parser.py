"""The parser and the two printed forms."""

import random
from fractions import Fraction

import pytest
import sympy
from algebra_support import by_sympy

from wordprobs.kernels.algebra.expressions import Expression, Number, Unknown, apply
from wordprobs.kernels.algebra.numeric import evaluate
from wordprobs.kernels.algebra.parser import parse_equations, parse_expression
from wordprobs.kernels.algebra.printing import show, show_equation, show_number, teach, teach_equation
from wordprobs.kernels.algebra.rationals import rational_value
from wordprobs.kernels.errors import InputError


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("2(x+1)=3x", "2*(x + 1) = 3*x"),
        ("(x-1)(x+1)=3[4x]", "(x - 1)*(x + 1) = 3*4*x"),
        ("9/100x=.5", "9/100*x = 0.5"),
        ("-x^2=2^-3", "-x^2 = 2^(-3)"),
        ("x=2**3^2", "x = 2^(3^2)"),
        ("long_name+Other2=4.", "long_name + Other2 = 4"),
        ("15%*x=n%7", "0.15*x = Mod(n, 7)"),
        ("(5+1/4)%y=17%5", "Mod(5 + 1/4, y) = Mod(17, 5)"),
        ("x=|3-|y||", "x = abs(3 - abs(y))"),
        ("x=2√3×π÷y²", "x = 2*sqrt(3)*pi/y^2"),
        ("x=_ceiling(7/2)+ln(2)", "x = ceiling(7/2) + log(2)"),
        ("x=_lcm(4 6)+gcd(8,12,100)", "x = lcm(4, 6) + gcd(gcd(8, 12), 100)"),
        ("x=5!+_comb(6, 3)", "x = 120 + 20"),
        ("x=1,250,000//7", "x = floor(1250000/7)"),
        ("tan25°=x", "tan(25) = x"),
        ("7.5 - 2", "x = 7.5 - 2"),
    ],
)
def test_reads(text, printed):
    (equation,), names = parse_equations([text])
    assert show_equation(equation, names) == printed


def test_a_chain_is_several_equations_and_names_are_shared():
    equations, names = parse_equations(["a = b = 2c", "c = 4"])
    assert [show_equation(equation, names) for equation in equations] == ["a = b", "b = 2*c", "c = 4"]
    assert names == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *((text, "inequality") for text in ("x > 0", "x <= 3", "x != 6", "x ≥ 1")),
        *(
            (text, "bad_equation")
            for text in ("", "x", "x =", "x = (1", "x = 1 2", "x = a b", "x = $3", "x = sqrt(1, 2)")
        ),
        ("is_digit(a) = 1", "bad_equation"),
        ("x = " + "(" * 60 + "1" + ")" * 60, "equation_too_large"),
        ("x = " + "-" * 60 + "1", "equation_too_large"),
        ("x = " + "1+" * 500 + "1", "equation_too_large"),
        ("x = " + "9" * 5000, "equation_too_large"),
        ("x = 9^9^9", "equation_too_large"),
        ("x = 1000!", "equation_too_large"),
    ],
    ids=lambda value: value[:20],
)
def test_refuses(text, reason):
    with pytest.raises(InputError) as caught:
        parse_equations([text])
    assert caught.value.reason == reason


def test_a_refused_expression_adds_no_names():
    names = ["x"]
    with pytest.raises(InputError):
        parse_expression("y + z +", names)
    assert names == ["x"]


@pytest.mark.parametrize(
    ("text", "taught"),
    [
        ("1.5*x + y*4 = 3*4", "1.5x + 4y = 3 × 4"),
        ("2*(l + w) = pi*r^2", "2(l + w) = πr²"),
        ("x*x = sqrt(2)*y", "x × x = √2 × y"),
        ("x - (-3) = abs(y)/(2*z)", "x - (-3) = |y|/(2z)"),
        ("2*cats = cats*y", "2 × cats = cats × y"),
    ],
)
def test_teacher_form(text, taught):
    (equation,), names = parse_equations([text])
    assert teach_equation(equation, names) == taught


def test_numbers_print_exactly():
    values = [Fraction(7, 3), Fraction(-1, 8), Fraction(1, 1024), Fraction(3, 10**7), Fraction(10**20)]
    assert [show_number(value) for value in values] == ["7/3", "-0.125", "1/1024", "0.0000003", "1" + "0" * 20]


def _random_tree(chance: random.Random, depth: int) -> Expression:
    if depth == 0 or chance.random() < 0.15:
        number = Number(Fraction(chance.randint(-30, 30), chance.choice([1, 1, 3, 4, 10])))
        return chance.choice([number, Unknown(0), Unknown(1)])
    operator = chance.choice(["+", "-", "*", "*", "/", "/", "^", "neg", "abs"])
    left = _random_tree(chance, depth - 1)
    if operator == "^":
        return apply("^", left, Number(Fraction(chance.choice([-1, 2, 3]))))
    return apply(operator, left) if operator.isalpha() else apply(operator, left, _random_tree(chance, depth - 1))


def test_printed_trees_mean_the_same_to_the_parser_and_to_sympy():
    chance = random.Random(0)
    values = [Fraction(7, 11), Fraction(-13, 17)]
    point = {by_sympy(name): sympy.Rational(str(value)) for name, value in zip("xy", values, strict=True)}
    trees = [_random_tree(chance, 4) for _ in range(400)]
    defined = [(tree, value) for tree in trees if (value := rational_value(tree, values)) is not None]
    assert len(defined) > 300
    for index, (tree, value) in enumerate(defined):
        text = show(tree, "xy")
        assert rational_value(parse_expression(text, ["x", "y"]), values) == value, text
        assert evaluate(tree, [float(v) for v in values]) == pytest.approx(float(value), abs=1e-9), text
        taught = teach(tree, "xy").replace("xy", "x*y").replace("yx", "y*x")
        if "|" not in taught:  # bars within bars are ambiguous on paper too
            assert rational_value(parse_expression(taught, ["x", "y"]), values) == value, (text, taught)
        if index < 100:
            assert Fraction(str(by_sympy(text).xreplace(point))) == value, text


def test_any_string_parses_or_raises_input_error():
    chance = random.Random(1)
    pieces = [*"0123456789xy+-*/^%!()[]|=,. ", "sqrt", "gcd(", "round(", "√", "²", "pi", "é", "٣"]
    parsed = 0
    for _ in range(3000):
        try:
            equations, names = parse_equations(["x=" + "".join(chance.choices(pieces, k=chance.randint(1, 7)))])
        except InputError:
            continue
        parsed += all(show_equation(equation, names) for equation in equations)
    assert parsed > 200
