"""A worksheet's own answers, and its multiple-choice questions."""

import pytest

from wordprobs.kernels.io.problems import ReadOptions, read_rows

A, B = "Ann has 5 pears and buys 6. How many has she?", "Bo has 9 figs and eats 2. How many has he?"


@pytest.fixture
def read(tmp_path):
    def run(content):
        (tmp_path / "a.txt").write_text(content, encoding="utf-8")
        return list(read_rows(str(tmp_path / "a.txt"), ReadOptions()))

    return run


@pytest.mark.parametrize(
    "sheet",
    [
        f"1. {A}\n2. {B}\n\nANSWER KEY\n1. 11\n2. 7\n",
        f"1. {A}\n2. {B}\nWeek 3 - Answer Key\n2) 7\n1) 11\n",
        f"1. {A}\n2. {B}\n\nAnswers: 1. 11  2. 7\n",
        f"{A}\n{B}\n\nAnswers\n11\n7\n",
        f"1. {A}\n2. {B}\n\n## Answer key\n1. {A}\nAnswer: 11\n2. {B} 7\n",
        f"1. {A}\n   Answer: 11\n2. {B}\n\n   **Answer:** 7\n",
        f"Answer key\n{A} (Answer: 11)\n{B}\nAns. 7\n",
        f"1. {A}\n2. {B}\nTeacher's Answer Key\n| No. | Answer |\n|---|---|\n| 1 | 11 |\n| 2 | 7 |\n",
        f"1. {A}\tAnswer: 11\n2. {B}\nFinal answer:\n7\n",
        f"Worksheet 1\n1. {A}\nKey\n1. 11\nWorksheet 2\n1. {B}\nKey\n1. 7\n",
    ],
)
def test_answers_are_expected_and_not_solved(read, sheet):
    assert [(row.text.strip(), row.fields["expected"], row.has_key) for row in read(sheet)] == [
        (A, "11", True),
        (B, "7", True),
    ]


def test_a_blank_for_the_answer_is_none(read):
    assert [row.has_key for row in read(f"Circle your answers\n1. {A}\nAnswer: ____\n2. {B}\nAnswer:\n")] == [False] * 2


@pytest.mark.parametrize("line", ["Key: each star = 5 books", "Solution: 20% acid, 5 liters."])
def test_what_only_looks_like_an_answer_stays(read, line):
    rows = read(f"1. {A}\n2. A chart has 4 stars.\n{line}\nHow many is that?\n3. {B}\n")
    assert [(row.id, row.has_key) for row in rows] == [("1", False), ("2", False), ("3", False)]
    assert line in rows[1].text


def test_a_problem_after_the_key_is_kept(read):
    assert [row.fields["expected"] for row in read(f"1. {A}\nAnswer key\n1. 11\n\n{B}\n")] == ["11", None]


def test_an_entry_for_no_problem_is_reported(read):
    first, second, spare = read(f"1. {A}\n2. {B}\nAnswer key\n1. 11\n3. 40\n")
    assert (first.fields["expected"], second.fields["expected"]) == ("11", None)
    assert "'40', which is for no problem" in str(spare.error) and spare.place.endswith("line 5")


@pytest.mark.parametrize("numbers", [("1. ", "2. "), ("", "")])
@pytest.mark.parametrize("options", ["A) 11\nB) 7\nC) 30", "a. eleven\nb. seven\nc. thirty", "(A) 11  (B) 7  (C) 30"])
def test_options_stay_with_their_question(read, numbers, options):
    rows = read(f"{numbers[0]}{A}\n{options}\n{numbers[1]}{B}\n{options}\n")
    assert [row.text.strip() for row in rows] == [f"{A}\n{options}", f"{B}\n{options}"]
