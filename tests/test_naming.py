"""Labels for the unknowns of a bare system, and the choice of those that are asked for."""

import pytest

from wordprobs.kernels.algebra.expressions import Equation, Expression, Number, Operation
from wordprobs.kernels.algebra.numeric import evaluate, solve_numeric
from wordprobs.kernels.algebra.parser import parse_equations
from wordprobs.kernels.sources.naming import name_answer, name_unknowns
from wordprobs.kernels.text import read

WORTH = {"nickel": 0.05, "dime": 0.1}
COINS = "A tin holds 45 coins, all nickels and dimes, worth 3.15 dollars. "
LOAN = "Ida lends $900, part at 3% and the rest at 5%, and earns $33 in a year. "


def answers(text: str, system: str) -> str:
    """Each number of the system is tied to the first quantity or coin of its value, as an alignment would tie it."""
    reading = read(text)
    values = [q.value / 100 if q.unit and q.unit.name == "%" else q.value for q in reading.quantities]
    seen: list[Number] = []

    def tied(node: Expression) -> Expression:
        if isinstance(node, Number):
            seen.append(node)
            return Number(node.value, values.index(node.value)) if node.value in values else node
        return Operation(node.operator, tuple(map(tied, node.operands))) if isinstance(node, Operation) else node

    parsed, names = parse_equations(system.split(";"))
    equations = [Equation(tied(equation.left), tied(equation.right)) for equation in parsed]
    coins = {WORTH[token.lemma]: i for i, token in enumerate(reading.tokens) if token.lemma in WORTH}
    noun_of = {k: coins[float(number.value)] for k, number in enumerate(seen) if float(number.value) in coins}
    root = solve_numeric(equations, len(names))[0]
    asked = name_unknowns(reading, equations, root, noun_of)[0].asked
    return "; ".join(f"{a.label} = {evaluate(a.expression, root):g} {a.unit or ''}".strip() for a in asked)


@pytest.mark.parametrize(
    ("text", "system", "expected"),
    [
        (COINS + "How many of each are there?", "x+y=45; .05*x+.1*y=3.15", "nickels = 27; dimes = 18"),
        (COINS + "How many of each are there?", "x+y=45; .1*x+.05*y=3.15", "nickels = 27; dimes = 18"),
        (COINS + "How many dimes are there?", "x+y=45; .05*x+.1*y=3.15", "dimes = 18"),
        (COINS + "How many dimes and nickels are there?", "x+y=45; .05*x+.1*y=3.15", "dimes = 18; nickels = 27"),
        (LOAN + "How much does she lend at 5%?", "x+y=900; .03*x+.05*y=33", "amount at 5% = 300 dollar"),
        (
            LOAN + "How much does she lend at 5%? At 3%?",
            "x+y=900; .03*x+.05*y=33",
            "amount at 5% = 300 dollar; amount at 3% = 600 dollar",
        ),
        (
            "Noor is 3 times as old as Wim. Their ages add up to 48. How old is Noor?",
            "x+y=48; y=3*x",
            "Noor's age = 36 year",
        ),
        (
            "A barge makes 14 km/h downstream and 8 km/h upstream. Find the speed of the current.",
            "x+y=14; x-y=8",
            "speed of the current = 3 kilometer/hour",
        ),
        (
            "Two numbers add up to 31 and differ by 5. What is their product?",
            "x+y=31; x-y=5",
            "their product = 234",
        ),
        (
            "The digits of a two-digit number add up to 11. Reversing them increases it by 45. Find the number.",
            "x+y=11; 9*x-9*y=45",
            "number = 38",
        ),
        (
            "Three consecutive odd integers add up to 57. Find the integers.",
            "(x-2)+x+(x+2)=57",
            "first integer = 17; second integer = 19; third integer = 21",
        ),
        ("Four consecutive integers add up to 90. Find the largest integer.", "4*x+6=90", "largest integer = 24"),
        ("Of 40 seats, 14 are taken. What percent are taken?", "x=14/40", "percent = 35 %"),
    ],
)
def test_what_is_asked_comes_in_its_order_with_label_and_unit(text: str, system: str, expected: str) -> None:
    assert answers(text, system) == expected


@pytest.mark.parametrize(
    ("text", "label", "unit", "whole", "signed"),
    [
        ("Al has 9 red pens and loses 2. How many red pens are left?", "red pens left", None, True, False),
        ("Al eats 0.25 of a pie and Bo eats 0.5 of a pie. How many pies do they eat?", "pies", None, False, False),
        ("Al glazes 8 pots in an hour. How long do 24 pots take?", "time", "hour", False, False),
        ("Al buys 3 hats at $4 each. How much does he spend?", "amount spent", "dollar", False, False),
        ("Twice a number is 8 less than 2. Find the number.", "number", None, False, True),
    ],
)
def test_a_single_answer(text: str, label: str, unit: str | None, whole: bool, signed: bool) -> None:
    answer = name_answer(read(text))
    assert (answer.label, answer.unit, answer.whole, answer.signed) == (label, unit, whole, signed)
