"""Labelled problems, from our files, a teacher's and the publishers'."""

import json

import pytest

from wordprobs.kernels.errors import InputError
from wordprobs.kernels.io.labelled import Problem, labelled_files, read_labelled

TEXT = "Two numbers add up to 10 and differ by 2. Find them."


@pytest.fixture
def read_one(tmp_path):
    def read(record):
        path = tmp_path / "mine.json"
        path.write_text(json.dumps([record]))
        return read_labelled(path)[0]

    return read


def test_our_own_fields(read_one):
    fields = {"id": "a", "text": TEXT, "answers": [6, 4], "equations": ["x+y=10", "x-y=2"], "asked": ["x", "y"]}
    fields |= {"fold": 0, "kind": "sums", "labels": "all unknowns", "tolerance": 0.02, "holdout": True}
    assert read_one(fields) == Problem(**fields, corpus="mine")


def test_a_teachers_spreadsheet(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text(f"Question,Answer,Equations,Holdout\n{TEXT},6; 4,x+y=10; x-y=2,FALSE\n")
    assert read_labelled(path) == [Problem("1", TEXT, [6, 4], ["x+y=10", "x-y=2"], corpus="class")]


@pytest.mark.parametrize(
    ("answer", "numbers"),
    [
        ("$1,200.50", [1200.5]),
        ("2 1/2 hours", [2.5]),
        ("−3/4", [-0.75]),
        ("27 nickels, 18 dimes", [27, 18]),
        ("9.8 m/s^2", [9.8]),
        ("x = -4 and y = .5", [-4, 0.5]),
        (["3", 4], [3, 4]),
        (0, [0]),
        ("–7", [-7]),
        ("1.2 million", [1_200_000]),
        ("2½ cups", [2.5]),
        ("thirty-six", [36]),
        ("$40k", [40_000]),
        (r"$\boxed{\frac{3}{4}}$", [0.75]),
        ("-(7)", [-7]),
        ("Ann - 12; Bo - 8", [12, 8]),
        ("5 km; 200 m", [5, 200]),
        ("12 five-dollar bills", [12]),
        ("Pick 1,2 or 3.\n#### 12", [12]),
        ("±3", [3, -3]),
        ("4 * 5 = 20, so the answer is 20.", [20]),
    ],
)
def test_answers_as_people_type_them(read_one, answer, numbers):
    assert read_one({"text": TEXT, "answer": answer}).answers == numbers


@pytest.mark.parametrize(
    "fields",
    [{"answer": "2,5"}, {"answer": "#DIV/0!"}, {"answer": True}, {"answer": "1e999"}, {}]
    + [{"answer": text} for text in ("not 7", "2x = 14", "3:4", "2 hours 30 minutes", "7 squared")],
)
def test_a_doubtful_label_is_refused_with_its_place(read_one, fields):
    with pytest.raises(InputError, match=r"mine\.json, line 1: "):
        read_one({"text": TEXT, **fields})


def test_equations_alone_give_the_answers(read_one):
    problem = read_one({"text": TEXT, "equations": ["x + y = 10", "x - y = 2"]})
    assert (problem.answers, problem.labels) == (pytest.approx([6, 4]), "all unknowns")


def test_the_publishers_formats(read_one):
    draw = read_one({"iIndex": 5, "sQuestion": TEXT, "lSolutions": [6.0, 4.0], "lEquations": ["a+b=10", "a-b=2"]})
    assert draw == Problem("5", TEXT, [6, 4], ["a+b=10", "a-b=2"], labels="all unknowns", corpus="mine")
    svamp = read_one({"ID": "c", "Body": "Al has 9 figs", "Question": "Half?", "Equation": "( 9 / 2 )", "Answer": 4.5})
    assert (svamp.text, svamp.equations, svamp.answers) == ("Al has 9 figs Half?", ["x = ( 9 / 2 )"], [4.5])
    gsm8k = read_one({"question": TEXT, "answer": "So 600*2 = <<600*2=1200>>1200\n#### 1,200"})
    assert (gsm8k.steps, gsm8k.answers) == (["600*2=1200"], [1200])


def test_a_folder_stands_for_its_files(tmp_path):
    with pytest.raises(InputError, match="holds no"):
        labelled_files([tmp_path])
    for name in ("b.csv", "a.jsonl", "README.md", ".hidden.json"):
        (tmp_path / name).touch()
    assert [path.name for path in labelled_files([tmp_path, "c.json"])] == ["a.jsonl", "b.csv", "c.json"]


@pytest.mark.parametrize(
    ("name", "count"), [("alg514.json", 514), ("svamp-sample.json", 40), ("gsm8k-sample.jsonl", 40)]
)
def test_the_publishers_own_files(corpora, name, count):
    assert sum(bool(problem.answers) for problem in read_labelled(corpora / "native" / name)) == count


@pytest.mark.parametrize("answer", ["(7.5)", "7.5-", "($1,200)"])
def test_an_accountants_minus_is_not_dropped(read_one, answer):
    with pytest.raises(InputError, match="may be negative"):
        read_one({"text": TEXT, "answer": answer})


def test_decimal_commas_in_a_semicolon_file(tmp_path):
    (tmp_path / "a.csv").write_text(f"text;answer\n{TEXT};2,5\n{TEXT};1.234,75\n")
    assert [problem.answers for problem in read_labelled(tmp_path / "a.csv")] == [[2.5], [1234.75]]
    (tmp_path / "a.csv").write_text(f"text;answer\n{TEXT};73.500\n")
    with pytest.raises(InputError, match="two readings"):
        read_labelled(tmp_path / "a.csv")
