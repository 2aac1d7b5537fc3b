"""What a plan comes to, whichever plan the weights prefer. Every problem here is model-written."""

from types import SimpleNamespace

import pytest

from wordprobs.kernels.engine.facts import case_of
from wordprobs.kernels.engine.laws import laws
from wordprobs.kernels.engine.plans import Plan, Senseless
from wordprobs.kernels.engine.search import Move
from wordprobs.kernels.jit import layout
from wordprobs.kernels.jit.goal_layout import LAW, TAKE
from wordprobs.kernels.sources.operands import CONSTANTS, find_operands
from wordprobs.kernels.sources.programs import solved
from wordprobs.kernels.text import read
from wordprobs.kernels.text.units import unit_named


def answer(text, tree, asked=""):
    """A tree is a value, or "+", "*" or (law, variable) and then its parts. A list is subtracted or divides."""
    reading = read(text)
    operands = find_operands(reading)
    case, values = case_of(reading, operands), [float(one.value) for one in operands]
    variables = [(law.name, name) for law, name in case.variables]

    def moves(part, side=0):
        if isinstance(part, list):
            return moves(part[0], 1)
        if not isinstance(part, tuple):
            return [Move(TAKE, values.index(part), side)]
        head, *rest = part
        general = {"+": layout.PLUS, "*": layout.TIMES}.get(head)
        first = Move(LAW, variables.index(head), side) if general is None else Move(general, -1, side)
        return [first, *(move for one in rest for move in moves(one)), Move(layout.STOP, -1, 0)]

    search = SimpleNamespace(operands=operands, case=case, plan=lambda last: moves(tree))
    return solved(Plan(reading, search, 0, unit_named(asked)).lines, False)[1].answers[0]


@pytest.mark.parametrize(
    ("text", "tree", "asked", "value"),
    [
        ("A rope is 2 m long, and 35 cm is cut off.", ("+", 2, [35]), "cm", 165),
        ("A rope is 2 m long, and 35 cm is cut off.", ("+", ("*", 2, 100), [35]), "cm", 165),
        ("Al earns $14 an hour for 90 minutes.", ("*", 14, 90), "dollar", 21),
        ("Al buys lunch every day for a week. Lunch costs $6.", ("*", 6, 7), "dollar", 42),
        ("A film lasts 90 minutes. It starts at 3:00 pm.", ("+", 90, 15), "minute", 16.5),
        ("A film runs from 3:00 pm to 4:30 pm.", ("+", 16.5, [15]), "minute", 90),
        ("It is 20 °C and gets 9 °F warmer.", ("+", 20, 9), "celsius", 29),
        ("A rectangle is 2 m by 50 cm. Find its area.", (("area of a rectangle", "area"), 2, 50), "square meter", 1),
        ("Find the density of 50 grams in 20 milliliters.", (("density", "density"), 50, 20), "", 2.5),
        ("A 500 g ball goes at 36 km/h. Find its momentum.", (("momentum", "momentum"), 500, 36), "", 5),
        ("Find the work of a force of 20 pounds over 10 feet.", (("work", "energy"), 20, 10), "", 200),
        (
            "$900 earns simple interest at 4% a year for 6 months.",
            (("simple interest", "interest"), 900, 0.04, 6),
            "",
            18,
        ),
        (
            "$900 earns simple interest at 2% per month for 6 months in a year.",
            (("simple interest", "interest"), 900, 0.02, 6),
            "",
            108,
        ),
        (
            "A cylinder has a diameter of 20 cm and is 50 cm tall.",
            (("volume of a cylinder", "volume"), ("*", 20, [2]), 50),
            "liter",
            15.70796,
        ),
        ("Find the mean of 3 m, 150 cm and 90 cm.", (("mean", "mean"),), "cm", 180),
        (
            "Laps took 90 s, 80 s and 100 s. He wants a mean of 2 minutes.",
            (("mean with one value more", "missing"), 2),
            "second",
            210,
        ),
        ("Two dice are rolled. Find the probability that the sum is 14.", (("total of two dice", "chance"), 14), "", 0),
    ],
)
def test_units_are_converted_where_they_are_known_and_only_once(text, tree, asked, value):
    assert answer(text, tree, asked) == pytest.approx(value)


def test_half_a_thing_cannot_be_arranged():
    with pytest.raises(Senseless):
        answer("In how many ways can 2.5 books be arranged?", (("arrangements", "ways"), 2.5))


@pytest.mark.parametrize("law", laws(), ids=lambda law: law.name)
def test_every_law_gives_an_equation(law):
    lists = ("2, 5, 8, 11", "3, 6, 12, 24", "1, 2, 4, 7", "4, 4, 9")
    listed = ([one.number() for one in find_operands(read(text))[: -len(CONSTANTS)]] for text in lists)
    assert any(law.equation(dict.fromkeys(law.variables, CONSTANTS[1].number()), one) for one in listed)
