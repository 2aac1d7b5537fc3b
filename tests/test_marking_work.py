"""--work: the first wrong line of a student's working."""

import csv
import io
import json

import pytest

import wordprobs

CHANGE = "Kites cost $4 each. Rui buys 7 kites and pays with $40. How much change does he get?"
CHANGE_SETUP = "cost = 4*7\nchange [dollar] = 40 - cost\n? change"
COINS = "A tin holds 45 coins, all nickels and dimes, worth $3.15. How many of each are there?"
NUMBER = "Six less than three times a number is 21. Find the number."
VAGUE = "Some ducks swim by and Lee sees 3 of the others. What now?"


def marked(text, work, **options):
    return wordprobs.solve(text, work=work, setup=CHANGE_SETUP if text == CHANGE else None, **options).work


@pytest.mark.parametrize(
    ("text", "work"),
    [
        (CHANGE, "7 kites x $4 = $28\n$40 - $28 = $12 change"),
        (CHANGE, "4 x 7 = 28 + 12 = 40\nAnswer: $12"),
        (CHANGE, "40 ÷ 4 = 10 kites in all\n10 - 7 = 3\n3 × 4 = 12"),
        (CHANGE, "7 * 400 = 2800 cents\n4000 - 2800 = 1200 cents = $12"),
        (CHANGE, "Step 1: the kites cost 7*4=<<7*4=28>>28 dollars.\nSo 40 minus 28 is 12.\n#### 12"),
        (CHANGE, "let c = change\nc + 28 = 40\nc = 12\ncheck: 12 + 28 = 40 ✓"),
        (CHANGE, "4 x 7 = 28"),
        (COINS, "5a + 10(45 - a) = 315\n450 - 5a = 315\na = 27, so dimes = 45 - 27 = 18"),
        (COINS, "nickels + dimes = 45\n5 * nickels + 10 * dimes = 315\ndimes = 18\nnickels = 27"),
        (CHANGE, "- 4 x 7\n= 28\nChange - 40 - 28 = 12\nSo the kites came to $28."),
        (NUMBER, "3n - 6 = 21\nIf n = 10, 3n - 6 = 24, which is too big\nn = 9"),
        (
            "Ann and Bo share $60 in the ratio 2:3. How much does Bo get?",
            "2 + 3 = 5\n5 parts = 60\n1 part = 12\n3 x 12 = 36",
        ),
        ("A film starts at 9:40 am and lasts 2 hours 35 minutes. When does it end?", "9:40 + 2:35 = 12:15"),
        (NUMBER, "21 + 6 = 27\n27/3 = 9"),
        ("Solve x^2 - 5x + 6 = 0.", "(x - 2)(x - 3) = 0\nx = 2 or x = 3"),
    ],
)
def test_any_right_route_holds(text, work):
    found = marked(text, work)
    assert found.first_wrong is None
    assert {line.verdict for line in found.lines} == {"holds"}


@pytest.mark.parametrize(
    ("text", "work", "line", "words"),
    [
        (CHANGE, "4 x 7 = 24\n40 - 24 = 16", 1, "slip in calculating. 4 × 7 is 28"),
        (CHANGE, "4 x 7 = 28\n40 + 28 = 68", 2, "adds where it should subtract"),
        (CHANGE, "4 x 7 = 28\nAnswer: $28", 2, "28 is the cost; the question asks for the change"),
        (NUMBER, "6 - 3n = 21\nn = -5", 1, '"less than" is reversed'),
        (NUMBER, "3n - 6 = 21\n3n = 15\nn = 5", 2, "a sign is wrong"),
        (COINS, "n + d = 45\n5n + 10d = 3.15", 2, "cents and dollars"),
        ("Solve 4(x + 3) = 2x + 20.", "4x + 3 = 2x + 20\n2x = 17", 1, "bracket is not multiplied out"),
        (VAGUE, "1/2 + 1/3 = 2/5", 1, "common denominator"),
        (VAGUE, "2x = 10\nx = 4", 2, "does not follow"),
        (VAGUE, "-2x > 10\nx > -5", 2, "points the wrong way"),
        (VAGUE, "3 x 12\n= 38", 2, "3 × 12 is 36"),
        (VAGUE, "5 parts = 60\n1 part = 15", 2, "does not follow"),
        (VAGUE, "50.15 / 3 = 16.8", 1, "slip in calculating"),
        ("Simplify 3(x + 2) - 5x.", "3(x + 2) - 5x = 3x + 2 - 5x\n= 2 - 2x", 1, "bracket is not multiplied out"),
        (VAGUE, "90 minutes = 1.3 hours", 1, "not the same amount"),
    ],
)
def test_the_first_wrong_line_and_its_mistake(text, work, line, words):
    found = marked(text, work)
    assert found.first_wrong == line
    assert words in found.lines[line - 1].message
    assert [one.verdict for one in found.lines].count("wrong") == 1


@pytest.mark.parametrize(
    "line",
    ["10 ÷ 3 = 3.33", "130 / 40 = 4 buses", "17 ÷ 5 = 3 r 2", "12/80 = 15%", "80 - 25% = 60", "3 packs = 36 pens"]
    + ["25¢ × 8 = $2", "9:40 am + 2 hours 35 minutes = 12:15 pm", "3/4 ÷ 1/2 = 1 1/2", "π × 4² ≈ 50.24", "25% = 20"]
    + ["1 2/3 + 2 3/4 = 3 17/12", r"$\frac14 \cdot 36 = 9$", r"1\frac{8}{12} + 2\frac{9}{12} = 3\frac{17}{12}"],
)
def test_the_loose_ways_of_writing_a_true_thing_are_no_slips(line):
    assert marked(VAGUE, line).first_wrong is None


def test_an_unsure_result_never_calls_a_setup_wrong():
    found = wordprobs.Solver(min_confidence=1).solve(NUMBER, work="6 - 3n = 21\nn = -5").work
    assert (found.first_wrong, [line.verdict for line in found.lines]) == (None, ["cannot_tell", "holds"])


def test_a_hint_hides_the_right_value():
    found = marked(CHANGE, "4 x 7 = 28\n40 - 28 = 22", hint=True)
    assert found.first_wrong == 2 and "12" not in found.lines[1].message


def test_blank_lines_and_line_ends_do_not_count():
    assert marked(CHANGE, "\r\n4 x 7 = 28\r\n\r\n 40 - 28 = 22 \r\n") == marked(CHANGE, ["4 x 7 = 28", "40 - 28 = 22"])


@pytest.mark.parametrize(("work", "reason"), [("1 + 1 = 2\n" * 101, "too_long"), (5, "bad_row")])
def test_bad_work_is_refused(work, reason):
    assert wordprobs.solve(NUMBER, work=work).reason == reason


def test_a_column_of_work(tmp_path, capsys):
    path = tmp_path / "class.csv"
    path.write_text(f'problem,Working\n{NUMBER},"3n - 6 = 21\n3n = 15"\n{NUMBER},\n', encoding="utf-8")
    wordprobs.main(["solve", "-f", str(path), "--work-column", "working", "--csv"])
    assert [row["first_wrong"] for row in csv.DictReader(io.StringIO(capsys.readouterr().out))] == ["2", ""]
    wordprobs.main(["solve", "-f", str(path), "--work-column", "working"])
    assert "1. The work first goes wrong at line 2." in capsys.readouterr().out.partition("To review")[2]


def test_the_record(capsys):
    wordprobs.main(["solve", NUMBER, "--work", "3n = 27", "--json"])
    work = json.loads(capsys.readouterr().out)["work"]
    assert (work["first_wrong"], list(work["lines"][0])) == (None, ["text", "verdict", "message"])


def test_the_shared_cases(shared):
    rows = [json.loads(line) for line in (shared / "cases" / "work.jsonl").read_text(encoding="utf-8").splitlines()]
    assert [marked(row["text"], row["work"]).first_wrong for row in rows] == [row["first_wrong"] for row in rows]


@pytest.mark.parametrize(
    ("text", "setup", "work", "line"),
    [
        (
            "A lift costs $9 plus 4 cents a floor. A ride cost $11. How many floors was it?",
            "9 + 0.04 * floors = 11\n? floors",
            "9 + 4f = 11\n4f = 2\nf = 0.5",
            1,
        ),
        (
            "A yard is 14 m by 5 m. A sack of seed covers 7 square meters. How many sacks are needed?",
            "area = 14 * 5\nsacks = area / 7\n? sacks",
            "2 x (14 + 5) = 38\n38 / 7 = 5.43",
            1,
        ),
        (
            "A tram goes at 30 km an hour for 20 minutes. How far does it go?",
            "hours = 20 / 60\ndistance [kilometer] = 30 * hours\n? distance",
            "30 x 20 = 600\n600 km",
            1,
        ),
    ],
)
def test_the_blame_goes_to_the_line_where_a_wrong_amount_began(text, setup, work, line):
    assert wordprobs.solve(text, setup=setup, work=work).work.first_wrong == line
