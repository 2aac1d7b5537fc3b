"""wordprobs vary"""

import csv
import io
import json
import re

import pytest

import wordprobs


def numbers_in(text):
    return [float(one.replace(",", "")) for one in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("A bakery packs 96 rolls into bags of 8. How many bags does it fill?", lambda a, b: [a / b]),
        ("A kennel has 26 dogs. 19 of them are adopted. How many dogs are left?", lambda a, b: [a - b]),
        ("A theater has 320 seats, and 65% of them are taken. How many seats are taken?", lambda a, b: [a * b / 100]),
        ("A farm sells 3 dozen eggs and then 5 more eggs. How many eggs does it sell?", lambda a, b: [12 * a + b]),
        (
            "A jar holds 52 coins, all nickels and dimes, worth $4.10. How many of each are there?",
            lambda count, worth: [2 * count - 20 * worth, 20 * worth - count],
        ),
    ],
)
def test_each_key_is_right_whole_and_positive(text, answers):
    versions = wordprobs.vary(text, 6)
    assert len({text, *(one.text for one in versions)}) == 7
    for version in versions:
        values = [answer.value for answer in version.answers]
        assert values == pytest.approx(answers(*numbers_in(version.text)))
        assert all(isinstance(value, int) and value > 0 for value in values)
        assert re.sub(r"\d+", "#", version.text) == re.sub(r"\d+", "#", text)


def test_numbers_keep_their_spelling_and_articles_follow():
    text = "Four friends buy an 80-dollar tent and a $1,200 canoe and share the cost. How much does each pay?"
    texts = [one.text for one in wordprobs.vary(text, 30, setup="each = (80 + 1200)/4\n? each")]
    for new in texts:
        article, price = re.match(
            r"[A-Z][a-z]+ friends buy (an?) (\d+0)-dollar tent and an? \$(?:\d,)?\d00 ", new
        ).groups()
        assert (article == "an") == price.startswith("8")
    assert any(" a " in new.partition("tent")[0] for new in texts)


def test_constants_stay():
    text = "There are 7 days in a week. Ali reads 20 pages a day for 3 weeks. How many pages does he read?"
    versions = wordprobs.vary(text, 8, setup="pages = 7*20*3\n? pages")
    assert all(one.varied and "are 7 days" in one.text for one in versions)


def test_a_part_stays_within_a_whole_that_the_setup_does_not_use():
    text = "Lee has 20 marbles. He gives 7 to Ann and 11 to Bo. How many marbles does he give away?"
    versions = wordprobs.vary(text, 12, setup="gifts = 7 + 11\n? gifts")
    assert all(one.varied and one.answers[0].value <= 20 for one in versions)


def test_the_count_of_the_unknowns_stays():
    text = "Find three consecutive odd integers such that three times the first is 13 more than twice the third."
    assert all(one.varied and one.text.startswith("Find three ") for one in wordprobs.vary(text, 5))


def test_the_right_option_is_the_new_answer():
    text = "A crate holds 24 peaches. How many peaches are in 7 crates?\nA) 31\nB) 148\nC) 168\nD) 178"
    (version,) = wordprobs.vary(text)
    assert version.varied and version.choice == "C" and f"C) {version.answers[0].value}\n" in version.text


def test_a_seed_repeats_the_result():
    text = "A ferry travels at 18 miles per hour for 4 hours. How far does it travel?"
    assert wordprobs.vary(text, 3, seed=5) == wordprobs.vary(text, 3, seed=5) != wordprobs.vary(text, 3, seed=6)


@pytest.mark.parametrize("text", ["Some ducks swim by and Lee sees 3 of the others. What now?", ""])
def test_what_is_not_solved_is_copied_with_no_key(text):
    (version,) = wordprobs.vary(text)
    assert (version.text, version.answers, version.varied) == (text, [], False) and version.message


def test_the_forms_of_output(tmp_path, capsys):
    path = tmp_path / "week_3.txt"
    path.write_text("7. What is 35% of 240?\n   Answer: 84\n8. Who has <b>3</b> of the ducks?\n", encoding="utf-8")

    def run(*form):
        assert wordprobs.main(["vary", "-f", str(path), "--versions", "2", *form]) == 1
        return capsys.readouterr().out

    records = [json.loads(line) for line in run("--json").splitlines()]
    assert [(one["id"], one["version"], bool(one["answers"])) for one in records] == [
        ("7", 1, True), ("7", 2, True), ("8", 1, False), ("8", 2, False),
    ]  # fmt: skip
    assert [row["text"] for row in csv.DictReader(io.StringIO(run("--csv")))] == [one["text"] for one in records]
    plain, page = run(), run("--html")
    assert "Answer: 84" not in plain and plain.count("NOT VARIED") == 2 and plain.count("# What is 35% of 240") <= 2
    assert "Week 3: key to version 2" in page and "<b>3" not in page


def test_even_integers_stay_even():
    text = (
        "Five times the least of three consecutive even integers is 18 more than twice the greatest less 2. Find them."
    )
    versions = wordprobs.vary(text, 8, setup="5*n = 2*(n + 4) + 18 - 2\n? n")
    assert any(one.varied for one in versions) and all(one.answers[0].value % 2 == 0 for one in versions)
