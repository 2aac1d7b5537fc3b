"""However a number, unit or equation is typed, the result is right or is not called solved."""

import json

import pytest

import wordprobs
from wordprobs.kernels.io.labelled import read_labelled
from wordprobs.kernels.learn.scoring import is_right


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("What is 6² + 1?", 37),
        ("What is 2¹⁰ + 1?", 1025),
        ("What is 2⁻² + 1?", 1.25),
        ("What is -3^2?", -9),
        ("What is (-3)^2?", 9),
        ("What is 2 * -3²?", -18),
        (r"What is \sqrt[3]{27} + 1?", 4),
        ("- 4 more than a number is 10. Find the number.", 6),
        ("7 Half of a number is 8. Find the number.", 16),
        ("Bo bought:\n1) a cap for $9\n2) a belt for $14\nHow much did he spend?", 23),
        ("Year 4, page 12. Find the mean of 2, 4 and 9. (3 marks)", 5),
        ("<p>Bo had <b>1</b>5 figs and ate <s>3</s> 4.<br>How many are left?</p>", 11),
        ("What is 3<sup>2</sup> &plus; 1?", 10),
        ("A tank cools by 18 °F. What is this drop in degrees Celsius?", 10),
        ("A tank cools to 50 °F. What is this in degrees Celsius?", 10),
        ("Convert 500 mW to watts.", 0.5),
        ("Convert 2 MW to watts.", 2_000_000),
        ("Convert 40 mPa to pascals.", 0.04),
        ("1 euro is 1.2 dollars. Convert 30 euros to dollars.", 36),
        ("Cy weighs 10 stone 3 pounds. How many pounds is that?", 143),
        ("How many fluid ounces are in 2 imperial pints?", 40),
        ("What is the remainder when 59 is divided by 8?", 3),
    ],
)
def test_the_best_answer_is_right(text, value):
    assert [answer.value for answer in wordprobs.solve(text).answers] == [pytest.approx(value)]


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("Find the mean of 20 400 and 60.", '"20 400"'),
        ("A mill packs 2, 400 bags a day. How many bags does it pack in 3 days?", '"2, 400"'),
        ("What is 3,5 times 4?", '"3,5"'),
        ("A roll costs three twenty. How much do 2 rolls cost?", "3.20 or 320"),
        ("Bo buys 3 250 ml cans. How many ml is that?", '"3 250"'),
        ("Each song lasts 3–5 minutes. How long do 4 songs last?", '"3–5"'),
        ("- 2x + 1 = 7. Solve for x.", "minus sign or a bullet"),
        ("4 Pens cost $3 each. How much do 12 pens cost?", "of the exercise"),
        ("Bo has twelve (13) figs and eats 2. How many are left?", "either of two"),
        ("Bo has a few dozen figs and eats 2. How many are left?", "several amounts"),
        ("Convert 5 mw to watts.", "milli"),
    ],
)
def test_two_readings_are_never_solved(text, quoted):
    result = wordprobs.Solver(min_confidence=0).solve(text)
    assert (result.status, result.reason) == ("unsure", "two_readings") and quoted in result.message


@pytest.mark.parametrize(
    ("text", "status", "reason"),
    [
        ("Solve x + y = 4 and x + y = 6.", "unsolved", "contradictory"),
        ("Convert 8 dollars to euros.", "unsolved", "too_little_information"),
        ("A map costs €12 and a pen costs $3. What is the total cost?", "unsure", "too_little_information"),
        (r"What is \lfloor 9/2 \rfloor + 1?", "unsure", "overlooked_words"),
        ("What is ∛8 + 1?", "unsure", "overlooked_words"),
    ],
)
def test_what_has_no_answer_or_is_not_read(text, status, reason):
    result = wordprobs.Solver(min_confidence=0).solve(text)
    assert (result.status, result.reason) == (status, reason)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Solve 5x + 1 = 5x + 9", "no solution"),
        ("Solve 2(x + 4) = 2x + 5 for x.", "no solution"),
        ("Solve x^2 + 9 = 0", "no solution"),
        ("Solve 3x + 6 = 3(x + 2)", "all real numbers"),
        ("Solve x^2 > 9", "x < -3 or x > 3"),
    ],
)
def test_a_bare_equation_with_no_one_root_gets_no_number(text, shown):
    assert [(answer.value, answer.display) for answer in wordprobs.solve(text).answers] == [(None, shown)]


@pytest.mark.parametrize("text", ["Solve x^2 = 64.", "solve the system 4x+3y=18 and x-y=1", "Solve 7x = 2 for x."])
def test_the_checked_roots_of_a_bare_equation_are_sure(text):
    result = wordprobs.Solver(min_confidence=0.99).solve(text)
    assert result.status == "solved" and [one.label for one in result.answers] == [one.name for one in result.unknowns]


@pytest.mark.parametrize(("text", "heading"), [("solve -3x+4>13", "x < -3"), ("Solve 2x + 1 >= 9", "x >= 4")])
def test_an_inequality_is_headed_as_one(capsys, text, heading):
    wordprobs.main(["solve", text, "--min-confidence", "0"])
    assert capsys.readouterr().out.splitlines()[0] == heading


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Convert 4 gallons to liters.", True),
        ("Convert 4 tons to kilograms.", True),
        ("Convert 4 gallons to quarts.", False),
        ("Convert 4 US gallons to liters.", False),
        ("Convert 4 imperial gallons to liters.", False),
    ],
)
def test_a_measure_of_two_sizes_shows_the_one_taken(text, shown):
    assert any("US" in line for line in wordprobs.solve(text).assumptions) == shown


@pytest.mark.parametrize("name", ["spellings", "pitfalls", "typed"])
def test_no_shared_case_is_wrong_and_solved(shared, name):
    results = (
        (problem, wordprobs.solve(problem.text)) for problem in read_labelled(shared / "cases" / f"{name}.jsonl")
    )
    assert [
        problem.id for problem, result in results if result.status == "solved" and not is_right(problem, result)
    ] == []


def test_the_shared_verdicts(shared):
    rows = [json.loads(line) for line in (shared / "cases" / "verdicts.jsonl").read_text(encoding="utf-8").splitlines()]
    found = {True: [], False: []}
    for row in rows:
        found[row["right"]].append(wordprobs.solve(row["text"], expect=row["expect"]).verdict)
    assert "agrees" not in found[False] and "differs" not in found[True]
    assert found[True].count("agrees") >= 0.95 * len(found[True])


@pytest.mark.parametrize(("text", "value"), [("6 ÷ 2/3", 9), ("1/2÷3/4", 2 / 3), ("3/4 / 1/8", 6), ("24/4/2", 3)])
def test_dividing_by_a_fraction(text, value):
    assert wordprobs.solve(f"What is {text}?").answers[0].value == pytest.approx(value)
