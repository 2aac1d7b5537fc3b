"""A rule's answers are put in the question's words, order and units. The problems are model-written."""

import pytest

from wordprobs.kernels.algebra.expressions import Equation, Expression, Number, Operation, Unknown
from wordprobs.kernels.algebra.parser import parse_equations
from wordprobs.kernels.setup.structure import Asked, Setup, Variable
from wordprobs.kernels.sources.naming import restate
from wordprobs.kernels.sources.outcome import settle
from wordprobs.kernels.text import read
from wordprobs.kernels.text.reading import Reading

COINS = "A till holds 30 tokens, some worth $2 and the rest worth $5, for $96 in all. "
SHOW = "Adult tickets cost $9 and child tickets cost $5. A show sells 40 tickets for $300. "
SHOW_SYSTEM = "x+y=40; 9*x+5*y=300"


def tied_to(reading: Reading, system: str) -> list[Equation]:
    values = [q.value / 100 if q.unit and q.unit.name == "%" else q.value for q in reading.quantities]

    def tied(node: Expression) -> Expression:
        if isinstance(node, Number):
            return Number(node.value, values.index(node.value)) if node.value in values else node
        return Operation(node.operator, tuple(map(tied, node.operands))) if isinstance(node, Operation) else node

    return [Equation(tied(one.left), tied(one.right)) for one in parse_equations(system.split(";"))[0]]


def restated(text: str, system: str, labels: str, unit: str | None = None, proposer: str = "rates") -> str:
    """`labels` are a rule's own names for the unknowns, divided by ";". Every unknown is offered as an answer."""
    reading = read(text)
    equations = tied_to(reading, system)
    names = labels.split("; ")
    asked = [Asked(Unknown(slot), name, unit) for slot, name in enumerate(names)]
    given = Setup(proposer, equations, [Variable(name, unit) for name in names], asked)
    setup, outcome = restate(reading, given, settle(given))
    assert [one.label for one in given.asked] == names  # the pool's own setup is left as it was
    assert all(setup.unknowns[one.expression.slot].label == one.label for one in setup.asked)
    pairs = zip(setup.asked, outcome.answers, strict=True)
    return "; ".join(f"{one.label} = {value:g} {one.unit or ''}".strip() for one, value in pairs)


@pytest.mark.parametrize(
    ("text", "label", "unit", "expected"),
    [
        ("Ivo has 9 red pens and loses 2. How many red pens are left?", "pens", None, "red pens left = 7"),
        ("A cafe had 9 guests and now has 2. How many guests left?", "guests", None, "guests = 7"),
        ("Ivo won 2 cards and now has 9. How many cards had he at the start?", "cards", None, "cards at first = 7"),
        ("A vat held 9 liters and lost 2. How many liters does it hold?", "liters", "liter", "capacity = 7 liter"),
        ("A bar has 7000 mg of salt. Convert this to grams.", "grams", "gram", "salt = 7 gram"),
        ("A rug of 14 square feet is 2 feet wide. How long was it?", "time", "foot", "length = 7 foot"),
        ("I am 2 years younger than Bo, who is 9. How old am I?", "speaker's age", "year", "my age = 7 year"),
        ("Ana swam and ran for 9 hours. She ran for 2 hours. How long did she swim?", "time (swim)", "hour",
         "swimming time = 7 hour"),
        ("Ana read 9 pages on Monday, 2 more than on Friday. Find the other amount.", "pages (Friday)", None,
         "other amount = 7"),
        ("Two consecutive integers add up to 15. What is the smaller of the integers?", "first integer", None,
         "smaller of the integers = 7"),
        ("A share rose $7. How much money did its owner gain?", "cost", "dollar", "amount gained = 7 dollar"),
        ("The fare F, in dollars, is F = m + 3. Find the fare if m = 4.", "F", None, "fare = 7 dollar"),
        ("Al has 9 cups and Bo 2. What is the difference of the number of Al's and Bo's cups?", "cups", None,
         "difference in cups = 7"),
        ("What is 20% of $35?", "part", None, "answer = 7 dollar"),
    ],
)  # fmt: skip
def test_one_answer(text: str, label: str, unit: str | None, expected: str) -> None:
    assert restated(text, "x=7", label, unit) == expected


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("How many of each type were sold?", "adult tickets = 25; child tickets = 15"),
        ("How many child tickets and adult tickets were sold?", "child tickets = 15; adult tickets = 25"),
        ("How many child tickets were sold? How many adult tickets?", "child tickets = 15; adult tickets = 25"),
        ("How many child tickets were sold?", "child tickets = 15"),
        ("Nobody knows how many of each were sold. How many child tickets were sold?", "child tickets = 15"),
    ],
)
def test_the_question_picks_and_orders_the_answers(question: str, expected: str) -> None:
    assert restated(SHOW + question, SHOW_SYSTEM, "adult tickets; child tickets") == expected


@pytest.mark.parametrize("labels", ["tickets; child tickets", "number at 9; rest", "what was sold; child"])
def test_scraps_give_way_to_names(labels: str) -> None:
    named = restated(SHOW + "How many of each type of ticket were sold?", SHOW_SYSTEM, labels)
    assert named in ("adult tickets = 25; child tickets = 15", "$9 tickets = 25; $5 tickets = 15")


def test_things_with_no_name_are_told_apart_by_their_prices() -> None:
    named = restated(COINS + "How many of each kind are there?", "x+y=30; 2*x+5*y=96", "number at $2; rest")
    assert named == "$2 tokens = 18; $5 tokens = 12"


def test_a_price_is_named_as_one() -> None:
    text = "A desk and a chair cost $200. The desk costs 3 times as much as the chair. What is the cost of each?"
    named = restated(text, "x+y=200; x=3*y", "amount (desk); chair", "dollar")
    assert named == "cost of the desk = 150 dollar; cost of the chair = 50 dollar"


def test_names_that_clash_with_a_second_opinion_stand() -> None:
    """The rule read the statements; whatever it got wrong, swapping its names would not be safer."""
    named = restated(SHOW + "How many of each type were sold?", SHOW_SYSTEM, "child tickets; adult tickets")
    assert named == "child tickets = 25; adult tickets = 15"


def test_the_networks_setups_are_named_already() -> None:
    assert (
        restated(SHOW + "How many child tickets were sold?", SHOW_SYSTEM, "a; b", None, "templates") == "a = 25; b = 15"
    )


@pytest.mark.parametrize(("system", "unit"), [("x = 0.1*3 + 0.01*16", "dollar"), ("x = 10*3 + 1*16", "cent")])
def test_a_sum_of_coins_is_in_the_unit_of_their_worths(system: str, unit: str) -> None:
    reading = read("Ann has 3 dimes and 16 pennies. How much money does she have?")
    facts = ["a dime is 10 cents", "a penny is 1 cent"]
    given = Setup("rates", tied_to(reading, system), [Variable("total")], [Asked(Unknown(0), "total")], facts=facts)
    assert restate(reading, given, settle(given))[0].asked[0].unit == unit


@pytest.mark.parametrize(("system", "expected"), [("x = 270 + 140", "410 gram"), ("x = 270/140", "1.92857")])
def test_a_sum_has_the_unit_of_its_terms(system: str, expected: str) -> None:
    text = "Ida ate 270 grams of rice and 140 grams of beans. What is the result?"
    assert restated(text, system, "result") == f"result = {expected}"


def test_a_price_is_no_name_for_a_count() -> None:
    text = "Ida buys 30 shares, some at $2 per share and some at $5 per share, for $96. How many of each does she buy?"
    named = restated(text, "x+y=30; 2*x+5*y=96", "$2 per share; $5 per share")
    assert named == "shares at $2 = 18; shares at $5 = 12"
