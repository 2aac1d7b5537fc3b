"""A bug spoils one problem, no file is destroyed, and no problem or direction in a file is passed over."""

import json
import os
import subprocess
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest

import wordprobs
from wordprobs.kernels.cli import parallel
from wordprobs.kernels.io.views import JsonView
from wordprobs.kernels.model.file import load_model, save_model
from wordprobs.kernels.solver import pool

COMMAND = [sys.executable, str(Path(__file__).parent.parent / "wordprobs.py")]
PENS = "Pens cost $3 each. How much do 12 pens cost?"
TWICE = "Twice a number is 14. Find the number."
COACH = "A coach travels 90 miles at 60 miles per hour. How long does it take?"


@pytest.fixture
def solve_file(tmp_path, capsys):
    def run(name, content, *options):
        (tmp_path / name).write_text(content, encoding="utf-8")
        status = wordprobs.main(["solve", "--json", "-f", str(tmp_path / name), "--keep", "text", *options])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


@pytest.fixture
def broken_rules(monkeypatch):
    real = pool.rules_of

    def rules_of(name):
        return lambda reading: [1 / 0] if "Twice" in reading.text else real(name)(reading)

    monkeypatch.setattr(pool, "rules_of", rules_of)


def test_a_bug_in_a_proposer_is_one_error_and_is_seen_by_the_tests(solve_file, broken_rules, faults):
    status, results = solve_file("a.txt", f"{TWICE}\n{PENS}\n")
    assert (status, [(r["status"], r["reason"]) for r in results]) == (
        3,
        [("error", "internal_error"), ("solved", None)],
    )
    assert "a.txt, line 1" in results[0]["message"] and "ZeroDivisionError" in results[0]["message"]
    assert wordprobs.main(["solve", TWICE]) == 3
    assert [type(fault) for fault in faults] == [ZeroDivisionError] * 2
    faults.clear()


def test_a_bug_in_showing_a_result_is_one_error_too(solve_file, monkeypatch, faults):
    real = JsonView.render
    monkeypatch.setattr(
        JsonView, "render", lambda view, row, *rest: 1 / 0 if row.text == TWICE else real(view, row, *rest)
    )
    status, results = solve_file("a.txt", f"{TWICE}\n{PENS}\n")
    assert (status, [result["status"] for result in results], len(faults)) == (3, ["error", "solved"], 1)
    faults.clear()


def test_a_bug_does_not_end_an_evaluation(tmp_path, capsys, broken_rules, faults):
    (tmp_path / "a.csv").write_text(f"text,answer\n{TWICE},7\n{PENS},36\n")
    assert wordprobs.main(["evaluate", str(tmp_path / "a.csv"), "--json"]) == 0
    assert "ZeroDivisionError" in capsys.readouterr().err and faults
    faults.clear()


@pytest.mark.parametrize("text", [None, float("nan"), 12, b"2 + 2"])
def test_what_is_no_text_is_an_error_result(text):
    assert "must be a string" in wordprobs.solve(text).message


def test_a_large_count_sizes_no_list():
    text = "Ms Oh, aged 41, packed 4 crates of {} plums. Her staff ate 37 of them. How many plums were left?"
    wordprobs.solve(text.format(999))
    tracemalloc.start()
    result = wordprobs.solve(text.format(3_000_000))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result.answers[0].value == 11_999_963 and peak < 20_000_000


def test_train_replaces_nothing_but_a_model(tmp_path, capsys):
    labelled = f'{{"text": "{TWICE}", "answer": 7}}\n'
    first, second, other = tmp_path / "a.jsonl", tmp_path / "b.jsonl", tmp_path / "other.npz"
    first.write_text(labelled)
    second.write_text(labelled)
    np.savez(other, header=np.arange(3))
    for path in (first, second, other):
        before = path.read_bytes()
        assert wordprobs.main(["train", "-o", str(path), str(second)]) == 2
        assert "not a wordprobs model" in capsys.readouterr().err and path.read_bytes() == before
    model, mine = load_model("bundled"), tmp_path / "mine.npz"
    mine.touch()
    for _ in range(2):
        save_model(model, mine)
    assert load_model(mine).seed == model.seed


@pytest.mark.parametrize("arguments", [["solve", "--csv", "-f", "{}"], ["solve"], ["evaluate", "{}"]])
def test_an_input_that_is_also_the_output_is_refused(tmp_path, arguments):
    path, link = tmp_path / "key.csv", tmp_path / "link.csv"
    path.write_text(content := f"text,answer\n{PENS},36\n")
    os.link(path, link)
    with path.open("a") as output, path.open() as source:
        command = [*COMMAND, *(argument.format(link) for argument in arguments)]
        run = subprocess.run(command, stdin=source, stdout=output, stderr=subprocess.PIPE, text=True, timeout=300)
    assert (run.returncode, path.read_text()) == (2, content) and "both the input and the output" in run.stderr


def test_more_jobs_than_windows_allows(monkeypatch):
    sizes = []

    def executor(jobs, context, **start):
        sizes.append(jobs)
        return ThreadPoolExecutor(1)

    monkeypatch.setattr(parallel, "sys", type("Windows", (), {"platform": "win32"}))
    monkeypatch.setattr(parallel, "ProcessPoolExecutor", executor)
    monkeypatch.setattr(parallel, "_function", abs, raising=False)
    assert (list(parallel.ordered_map(abs, iter([-1, -2]), 100)), sizes) == ([1, 2], [61])


BARE = [
    "Decrease 80 by 15%",
    "A third of 60",
    "Twelve squared",
    "7 + 8",
    "Write one third as a percent.",
    "Express 3 hours in minutes.",
    "Round pi to 2 decimal places.",
    "Score: 18 out of 20 as a percentage",
    "Simplify a + a",
    "Score: Bo got 9 points and then 4 more. How many points in all?",
    "Class: 14 boys and 15 girls make how many",
    "Section 2: Double 16",
    "Ida did 12 problems on Monday and 15 on Tuesday.",
]
HEADINGS = "Year 5 Maths, Week 3\nName: Bo Li   Date: 12/03/2025   Score: ___/20\n\nAnswer all 10 questions.\n\n"


@pytest.mark.parametrize("text", BARE)
@pytest.mark.parametrize("place", [0, 1, 2])
def test_text_that_could_be_a_problem_gets_a_result(solve_file, text, place):
    texts = [PENS.replace(" much ", " much\n"), TWICE]
    texts.insert(place, text)
    _, results = solve_file("sheet.txt", HEADINGS + "\n\n".join(texts) + "\n\nAdding 2-digit numbers\n\nPage 1 of 2\n")
    assert [result["text"] for result in results] == texts


@pytest.mark.parametrize(
    "content",
    [
        {"problems": [PENS], "extra": [TWICE]},
        {"easy": [{"text": PENS}], "tags": ["money", "grade 5"], "hard": [{"question": TWICE}]},
        {"title": "Set 4 of 9", "sections": [{"name": "A", "problems": [PENS]}, {"name": "B", "questions": [TWICE]}]},
        [{"section": "A", "problems": [PENS, TWICE]}],
        {"problems": [PENS], "bonus": TWICE, "authors": [{"name": "B. Li"}]},
        f'{{"problems": ["{PENS}"], "problems": ["{TWICE}"]}}',
    ],
)
def test_every_list_in_a_json_file_is_read(solve_file, content):
    _, results = solve_file("a.json", content if isinstance(content, str) else json.dumps(content))
    assert [result["answers"][0]["value"] for result in results] == [36, 7]


@pytest.mark.parametrize("opening", ['"Gel" pens', '"Gel pens'])
@pytest.mark.parametrize("header", ["id\ttext\n1\t{}\n2\t{}\n3\t{}\n", "text\n{}\n{}\n{}\n"])
def test_a_tsv_cell_may_begin_with_a_quotation_mark(solve_file, header, opening):
    texts = [PENS.replace("Pens", opening), TWICE, "How many inches are in 5'4\""]
    _, results = solve_file("a.tsv", header.format(*texts))
    assert [result["text"] for result in results] == texts


def test_a_spreadsheets_quotes_in_a_tsv_still_work(solve_file):
    _, results = solve_file("a.tsv", 'id\ttext\tanswer\n1\t"Say ""hi"".\nWhat is 2 + 2?"\t4\n')
    assert [result["text"] for result in results] == ['Say "hi".\nWhat is 2 + 2?']


def displays(results):
    return [result["answers"][0]["display"] for result in results]


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("a.txt", "{0}\n{1}\n{2}\n{3}\n"),
        ("a.txt", "1. {0}\n\n{1}\n\n2. {2}\n3. {3}\n"),
        ("a.txt", "1. {0}\n{1}\n2. {2}\n3. {3}\n"),
        ("a.json", '["{0}", "{1}", "{2}", "{3}"]'),
        ("a.json", '{{"problems": ["{0}", "{1}", "{2}", "{3}"]}}'),
        ("a.json", '[{{"problems": ["{0}"]}}, {{"problems": ["{2}", "{3}"], "instructions": "{1}"}}]'),
        ("a.txt", "{1}\nWorksheet 2\n1. {0}\n\nFor question 2, give your answer in minutes.\n\n2. {2}\n3. {3}\n"),
    ],
)
def test_a_direction_is_for_the_problems_below_it_that_it_fits(solve_file, name, form):
    status, results = solve_file(name, form.format(COACH, "Give all answers in minutes.", COACH, PENS))
    assert (status, displays(results)) == (0, ["1.5 hours", "90 minutes", "$36"])


@pytest.mark.parametrize(
    ("direction", "text", "shown"),
    [
        ("Round all answers to 1 decimal place.", "What is 20 divided by 3?", "6.7"),
        ("Round all answers to 1 decimal place.", "What is 20 divided by 3? Round to the nearest whole number.", "7"),
        ("Give your answers as fractions.", "What is 3 divided by 4?", "3/4"),
        ("Use 3.14 for pi.", "A circle has a radius of 10 cm. Find its area.", "314 square centimeters"),
        ("Use 3.14 for pi.", PENS, "$36"),
        ("Take g = 10 m/s^2.", "A ball is dropped and falls for 2 s. How far does it fall?", "20 meters"),
        ("Give all answers in cm.", "A rug is 3 m long and 2 m wide. What is its area?", "60000 square centimeters"),
        ("Give all answers in minutes.", COACH.replace("How long", "How many hours"), "1.5 hours"),
        ("Give all answers in seconds.\nGive all answers in minutes.", COACH, "90 minutes"),
        ("Give all answers in minutes.\nDo not give your answers in minutes.", COACH, "1.5 hours"),
        ("Round all answers to the nearest whole number.\nGive exact answers.", COACH, "1.5 hours"),
        ("Questions 2 and 3: give answers in seconds. Questions 1, 4: give answers in minutes.", COACH, "90 minutes"),
        ("Give all answers in minutes, except for question 1.", COACH, "1.5 hours"),
        ("Give all answers in minutes, except question 2.", COACH, "90 minutes"),
        ("For problems 2-4, give your answers in minutes.", COACH, "1.5 hours"),
        ("For problems 1-4, give your answers in minutes.", COACH, "90 minutes"),
    ],
)
def test_kinds_of_direction(solve_file, direction, text, shown):
    assert displays(solve_file("a.txt", f"Week 2\n{direction}\n\n1. {text}\n")[1]) == [shown]


def test_a_direction_above_a_csv_header_and_one_that_is_not_followed(solve_file):
    assert displays(solve_file("a.csv", f"Give all answers in minutes.,\nid,text\n1,{COACH}\n")[1]) == ["90 minutes"]
    result = wordprobs.solve(COACH, directions="Round all prices to the nearest ten.")
    assert result.answers[0].value == 1.5 and "was not applied" in result.notes[0]


@pytest.mark.parametrize("number", [36, 36.0, Fraction(72, 2), Decimal("36.00"), np.int64(36), np.float32(36), [36]])
def test_expect_takes_numbers(number):
    assert wordprobs.solve(PENS, expect=number).verdict == "agrees"


def test_solve_many_takes_expected_answers():
    results = wordprobs.solve_many([PENS] * 5, expect=iter(["$36", 0, None, float("nan"), True]))
    assert [result.verdict for result in results] == ["agrees", "differs", None, "cannot_tell", "cannot_tell"]
    for wrong in ([36], [36, 36, 36], "36"):
        with pytest.raises(wordprobs.InputError):
            list(wordprobs.solve_many([PENS] * 2, expect=wrong))


def test_decimal_commas_in_a_semicolon_file(solve_file):
    cells = {"1,5": "agrees", "1,50 hours": "agrees", "1,6": "differs", "15": "differs", "1.5": "agrees"}
    rows = [f"{COACH};{cell}" for cell in cells] + ["What is 1000 plus 250?;" + cell for cell in ("1.250", "1,250")]
    _, results = solve_file("a.csv", "\n".join(["text;key", *rows]), "--answer-column", "key")
    assert [result["verdict"] for result in results] == [*cells.values(), "cannot_tell", "cannot_tell"]
