"""What the money reader says beside its answers, and when it holds back. money.txt has the plain problems."""

import pytest

from wordprobs.kernels.sources.formulas import propose
from wordprobs.kernels.sources.formulas.money.roles import roles_by_topic
from wordprobs.kernels.sources.formulas.table import library
from wordprobs.kernels.sources.outcome import settle
from wordprobs.kernels.tables import read_table
from wordprobs.kernels.text import read

SAVER = "Ida is 35 years old and will retire at the age of 60. "


def best(text):
    return propose(read(text))[0]


def answers(text):
    return settle(best(text)).answers


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        ("She wants to have $400,000. At 5% annual interest, how much must she deposit each year?", 8380.98),
        ("She deposits $8,380.98 each year at 5% annual interest. How much will she have?", 400_000),
        ("She deposits $8,380.98 each year and wants to have $400,000. What interest rate must she earn?", 5),
        ("She wants to have $400,000. At 5% annual interest, how much must she invest today?", 118_121.11),
    ],
)
def test_a_savings_plan_is_solved_for_any_of_its_variables(ending, expected):
    assert answers(SAVER + ending) == pytest.approx((expected,), rel=1e-5)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Find the amount of profit based on the selling price.", 10),
        ("Find the profit as a percent of the selling price.", 25),
        ("What is the percent markup?", 100 / 3),
    ],
)
def test_profit_is_an_amount_a_margin_or_a_markup_as_asked(question, expected):
    assert answers("A kettle costs a shop $30, and the shop sells it for $40. " + question) == pytest.approx(
        (expected,)
    )


def test_the_timing_of_deposits_is_an_assumption_only_when_the_text_is_silent():
    text = "Al deposits $50 {} at 6% compounded monthly. How much will he have after 2 years?"
    assert best(text.format("each month")).assumptions == ["Deposits are made at the end of each period."]
    assert best(text.format("at the beginning of each month")).assumptions == []


def test_an_unsaid_kind_of_interest_is_listed_and_the_other_kind_is_offered():
    first, second = propose(read("Find the interest on $1,000 at 10% for 2 years."))[:2]
    assert first.assumptions == ["Interest is simple."]
    assert [settle(d).answers[0] for d in (first, second)] == pytest.approx([200, 210])


def test_a_break_even_count_is_rounded_up():
    setup = best("Fixed costs are $500. A mug costs $4 to make and sells for $7. How many must be sold to break even?")
    assert (settle(setup).answers, setup.asked[0].form) == ((167,), "at least")


def test_years_and_months_are_one_time():
    assert answers("Find the simple interest on $800 at 6% for 1 year and 3 months.") == pytest.approx((60,))


@pytest.mark.parametrize(
    "text",
    [
        "A shop marks its prices up 40%. What is the list price of a vase?",
        "Uma invests $900 at 4% compounded monthly. How much will she have?",
        "Uma invests $900 at 4% for 3 years. How many marbles does Ken have?",
        "A bag has 40 beads and 25% are red. What is the probability that two beads drawn are red?",
        "Ravi puts $5,000 into two funds, one paying 3% and the other 8%, and earns $300. How much is in each fund?",
        "A loan of $0 earns $0 interest at 0% in 0 years. What is the rate?",
    ],
)
def test_a_text_that_the_formulas_do_not_settle_scores_badly(text):
    assert all(setup.score < -1 for setup in propose(read(text)))


@pytest.mark.parametrize("topic", roles_by_topic())
def test_every_role_is_a_variable_and_every_vote_is_heard(topic):
    roles, rows = roles_by_topic()[topic], library().topics[topic]
    assert {role.stands_for or name for name, role in roles.items()} <= rows.terms.keys()
    conditions = [formula.condition for formula in rows.formulas]
    heard = {name for condition in conditions for group in (*condition.needed, condition.barred) for name in group}
    heard |= {*roles, "topic", "said_compound", "monthly", *(flag for role in roles.values() for flag in role.needs)}
    for votes, _ in read_table(f"formulas/money/{topic.replace(' ', '-')}.txt", 2):
        names = {vote.partition(":")[0].lstrip("!") for vote in votes.split()}
        assert {name for name in names if not name.startswith("doubt")} <= heard
