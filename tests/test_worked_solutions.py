"""--explain and --hint. Most are from setups, so that what is tested is the teaching and not the reading."""

import json

import pytest
from algebra_support import false_lines

import wordprobs
from wordprobs.kernels.solver.explanation import WorkedLine
from wordprobs.kernels.solver.result import Answer
from wordprobs.kernels.solver.worked.sentence import final_sentence
from wordprobs.kernels.text import read

COINS = "A tin holds 45 coins, all nickels and dimes, worth $3.15. How many of each are there?"


def lines_of(text="", **options):
    result = wordprobs.solve(text, explain=True, **options)
    assert false_lines(result) == []
    return [f"{line.label}: {line.text}".removeprefix(": ") for line in result.explanation.solution]


def test_each_named_step_has_a_line_with_no_letters():
    setup = "pens_bought = 3*12\npens_given = pens_bought/4\npens_left = pens_bought - pens_given - 2\n? pens_left"
    assert lines_of(setup=setup) == ["Pens bought: 3 × 12 = 36", "Pens given: 36 ÷ 4 = 9", "Pens left: 36 − 9 − 2 = 25"]


@pytest.mark.parametrize(
    ("text", "working"),
    [
        ("A shop has 36 kites and sells a quarter of them. How many kites does it sell?", "1/4 of 36 = 9"),
        ("What is 35% of 240?", "35% of 240 = 84"),
        (
            "Ines walks 1 2/3 miles and then 2 3/4 miles. How far does she walk in all?",
            "1 2/3 + 2 3/4 = 20/12 + 33/12 = 53/12 = 4 5/12 miles",
        ),
        (
            "A film starts at 11:25 am and ends at 1:10 pm. How long is it?",
            "11:25 a.m. to 1:10 p.m. is 1 hour 45 minutes",
        ),
        (
            "A bus leaves at 9:40 am and takes 2 hours 35 minutes. When does it arrive?",
            "9:40 a.m. + 2 hours 35 minutes",
        ),
        ("A 2 kW heater runs for 5 hours. Electricity costs $0.15 per kWh. What is the cost?", "2 × 5 = 10"),
        ("A circle has a radius of 4 cm. Find its area.", "Area of a circle: area = π × radius²\nArea: π × 4² ≈"),
    ],
)
def test_numbers_are_worked_as_the_problem_writes_them(text, working):
    assert working in "\n".join(lines_of(text))


def test_an_answer_in_fractions_ends_as_a_mixed_number():
    (answer,) = wordprobs.solve("Ines walks 1 2/3 miles and then 2 3/4 miles. How far does she walk in all?").answers
    assert (answer.display, answer.exact) == ("4 5/12 miles", "53/12")


@pytest.mark.parametrize(
    ("equation", "steps"),
    [
        ("2x + 2.25 = 9", ["Subtract 2.25 from both sides: 2x = 6.75", "Divide both sides by 2: x = 3.375"]),
        ("20 - 4x = 8", ["Subtract 20 from both sides: −4x = −12", "Divide both sides by −4: x = 3"]),
        ("5x - 7 = 2x + 5", ["Subtract 2x from both sides and add 7: 3x = 12", "Divide both sides by 3: x = 4"]),
        ("x + 9 = 4x", ["Subtract x from both sides, then swap the sides: 3x = 9", "Divide both sides by 3: x = 3"]),
    ],
)
def test_algebra_says_what_was_done(equation, steps):
    assert lines_of(setup=f"{equation}\n? x")[1:3] == steps


def test_a_false_line_would_be_noticed():
    result = wordprobs.solve(COINS, explain=True)
    result.explanation.solution += [WorkedLine("", "1 1/2 ÷ 3/4 = 3"), WorkedLine("", "2n = 45 − d")]
    assert false_lines(result) == ["1 1/2 ÷ 3/4 = 3", "2n = 45 − d"]


@pytest.mark.parametrize(
    ("text", "display", "unit", "sentence"),
    [
        ("Maya had 30 pens. How many pens does she have left?", "25 pens", None, "Maya has 25 pens left."),
        ("How many more cards did Lee buy than Sam?", "25", None, "Lee bought 25 more cards than Sam."),
        ("How many buses are needed?", "25 buses", None, "25 buses are needed."),
        ("How many ducks are there now?", "25 ducks", None, "There are 25 ducks now."),
        ("How much did Ana pay for the hat?", "$25", "dollar", "Ana paid $25 for the hat."),
        ("How many shells did Kofi start with?", "25 shells", None, "Kofi started with 25 shells."),
        ("How old is Ann?", "25 years", "year", "Ann is 25 years old."),
        ("Find the width of the rug.", "25 feet", "foot", "The width of the rug is 25 feet."),
        ("Convert 300 inches to feet.", "25 feet", "foot", "Answer: 25 feet."),
    ],
)
def test_the_question_becomes_a_statement(text, display, unit, sentence):
    assert final_sentence(read(text), [Answer("", 25, "25", unit, display)], []) == sentence


def test_plain_output_has_the_whole_text_and_no_offsets(capsys):
    text = f"It was a long, wet afternoon, and there was nothing else to do but to count what had been saved. {COINS}"
    wordprobs.main(["solve", text, "--explain"])
    out = capsys.readouterr().out
    assert text in out and "Subtract" in out
    assert not any(word in out for word in ("character", "Rearrange", "Work out", "true"))


@pytest.mark.parametrize("form", [[], ["--json", "--top", "2"], ["--csv", "--setup"], ["--setup"], ["--html"]])
def test_a_hint_holds_the_answer_back(capsys, form):
    wordprobs.main(["solve", COINS, "--hint", *form])
    out = capsys.readouterr().out.partition("</style>")[2 if "--html" in form else 0]
    assert "= 45" in out
    assert "27" not in out and "= 18" not in out and "18 d" not in out


def test_a_hint_is_a_first_step_without_its_result():
    result = wordprobs.solve("", setup="cost = 3*12\nchange = 50 - cost\n? change", hint=True)
    assert result.hint == "Cost: work out 3 × 12."


def test_a_setup_that_states_the_answer_is_held_back():
    result = wordprobs.solve("", setup="median = 907\n? median", hint=True)
    assert result.hint and "907" not in json.dumps(result.to_dict())


def test_dozens_are_counted_out():
    lines = lines_of("A stall sold 3 dozen plums and 14 figs. How many fruits did it sell?")
    assert lines[0] == "Remember: 3 dozen = 36"


def test_a_quotation_does_not_stop_inside_a_pair():
    lines = lines_of("Kit has $2.30 in dimes and quarters. He has 2 more dimes than quarters. How many of each has he?")
    assert any("in dimes and quarters”" in line for line in lines)
