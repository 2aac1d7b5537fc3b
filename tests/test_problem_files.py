"""Every way of saving the same problems gives the same rows, and a bad row spoils only itself."""

import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordprobs.kernels.errors import InputError
from wordprobs.kernels.io.lines import MAX_LINE
from wordprobs.kernels.io.problems import ReadOptions, read_rows
from wordprobs.kernels.text.markup import without_markup

PENS = "Pens cost $3 each, and Zoë buys 12. How much does she pay?"
SUM = "The sum of two numbers is 45. One is twice the other. Find the numbers."


@pytest.fixture
def rows(tmp_path):
    def read(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_rows(str(path), ReadOptions(**options)))

    return read


def seen(rows):
    return [(row.id, row.error.reason if row.error else " ".join(without_markup(row.text).split())) for row in rows]


RECORDS = [{"id": 7, "text": PENS}, {"id": "8", "text": SUM}]
SAME_PROBLEMS = {
    "plain.csv": f'id,text\n7,"{PENS}"\n8,{SUM}\n',
    "semicolons.csv": f"ID;Question\n7;{PENS}\n8;{SUM}",
    "tabs.tsv": f"No.\tPROBLEM\n7\t{PENS}\n8\t{SUM}\n",
    "titled.csv": f'Week 3, set B,,\n,,\nid, Question Text ,,\n7, "{PENS}",,\n,,\n\n8,{SUM},,\n',
    "numbered.csv": f"id;Problem;Question\n7;1;{PENS}\nid;Problem;Question\n8;2;{SUM}\n",
    "broken-cell.csv": 'id,text\n7,"{}"\n8,{}\n'.format(PENS.replace(". ", ".\n"), SUM),
    "pasted.csv": f"```csv\nid;text\n7;\x1b[32m{PENS}\x1b[0m\n8;{SUM}\n```\n",
    "rows.jsonl": "\n\n".join(map(json.dumps, RECORDS)),
    "list.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"title": "Week 3", "problems": RECORDS}),
    "lines.json": "\n".join(map(json.dumps, RECORDS)),
    "lines.txt": f"7. {PENS}\n8) {SUM}\n",
    "sheet.txt": "Chapter 3 Review\nName: ______  Date: 12/03/2025\n\nSolve each problem. Show your work.\n\n"
    "7. Pens cost $3 each, and Zoë buys\n12. How much does she pay?\nAnswer: ______\n"
    "8. The sum of two numbers is\n45. One is twice the other.\n\nFind the numbers.\n\nPage 2\n",
    "headed.txt": f"Practice with 2 unknowns\n=====\nProblem 7\n{PENS}\n\nProblem 8:\n\n{SUM}\n",
}


@pytest.mark.parametrize("name", SAME_PROBLEMS)
@pytest.mark.parametrize(("mark", "line_end"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_each_form_gives_the_same_problems(rows, name, mark, line_end):
    assert seen(rows(name, mark + SAME_PROBLEMS[name].replace("\n", line_end))) == [("7", PENS), ("8", SUM)]


@pytest.mark.parametrize(
    "content",
    [
        f"{PENS}\n{SUM}\n",
        f"Fun with numbers\n{PENS}\n\n{SUM}",
        f"Week 3 word problems\n\n{PENS}\n\n{SUM}\n".replace(" buys", "\nbuys").replace(" the other", "\nthe other"),
        f"{PENS}\n\n{SUM}\n".replace(". ", ".\n"),
    ],
)
def test_text_files_without_exercise_numbers(rows, content):
    assert seen(rows("sheet.txt", content)) == [(None, PENS), (None, SUM)]


def test_a_line_that_is_no_problem_does_not_swallow_its_neighbours(rows):
    assert len(rows("sheet.txt", f"{PENS}\nTom has 5 apples.\n{SUM}\nWhy?\n")) == 4


def test_parts_and_options_stay_with_their_stem(rows):
    content = "A car covers 90 km in 2 hours.\n\n(a) How fast is it?\n\n(b) How far in 5 hours?\n\n"
    found = rows("sheet.txt", content + "What is 6 times 7?\nA) 13\nB) 42\n", format="paragraphs")
    assert [row.text.count(")") for row in found] == [2, 2]


def test_offsets_into_the_text_are_offsets_into_the_line(rows):
    line = f"12. {PENS}"
    assert rows("sheet.txt", line)[0].text.index("$3") == line.index("$3")


def test_a_decimal_is_no_exercise_number(rows):
    assert seen(rows("sheet.txt", "2.5 times a number is 10. Find it.")) == [
        (None, "2.5 times a number is 10. Find it.")
    ]


def test_one_column_needs_no_quotes(rows):
    assert seen(rows("one.csv", f"question\n{PENS}\n"))[0][1].replace(", ", ",") == PENS.replace(", ", ",")


@pytest.mark.parametrize(
    ("name", "bad", "words"),
    [
        ("a.jsonl", b'{"text": ', "not valid JSON"),
        ("a.jsonl", b"[" * 50_000, "nested"),
        ("a.jsonl", b"17", "must be an object"),
        ("a.jsonl", b'{"text": 17}', "must be a string"),
        ("a.jsonl", b'{"prompt": "x"}', "--column"),
        ("a.jsonl", b'{"text": "caf\xe9"}', "--encoding"),
        ("a.jsonl", b"x" * (MAX_LINE + 5), "limit"),
        ("a.csv", b'2,"never closed', "quote"),
        ("a.csv", b"2,one, two", "3 cells"),
        ("a.csv", b"2," + b"x" * 200_000, "limit"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_row_names_its_line_and_the_rest_are_read(rows, name, bad, words):
    good = json.dumps({"text": SUM}).encode() if name == "a.jsonl" else f"1,{SUM}".encode()
    first, second, third = rows(name, b"\n".join([b"" if name == "a.jsonl" else b"id,text", good, bad, good]))
    assert first.text == third.text == SUM
    assert words in str(second.error)
    assert second.place.endswith(f"{name}, line 3")


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.txt", b" \n\n", "no problems"),
        ("a.csv", b"id,text\n", "no problems"),
        ("a.json", b"[]", "no problems"),
        ("a.csv", b"id,prompt\n1,x\n", "'prompt'.*--column"),
        ("a.csv", "text\nx".encode("utf-16"), "--encoding"),
        ("a.json", b'[{"text": "a"},\n{"text" "b"}]', "line 2"),
        ("a.json", b'[{"text": "a"}', "bracket"),
        ("a.xls", b"PK", "save it as .xlsx"),
    ],
)
def test_an_unusable_file_is_refused_with_the_cause(rows, name, content, words):
    with pytest.raises(InputError, match=words):
        rows(name, content)


def test_encoding_and_column_cover_the_rest(rows):
    found = rows("a.csv", f"id;Tâche\n1;{PENS}\n".encode("utf-16"), encoding="utf-16", column="tâche")
    assert seen(found) == [("1", PENS)]


@pytest.mark.parametrize("name", ["big.txt", "big.json"])
def test_a_large_file_is_never_in_memory_whole(tmp_path, name):
    path = tmp_path / name
    path.write_text("7 " * 15_000_000 + f"\n{SUM}" if name == "big.txt" else json.dumps([SUM * 100] * 4000))
    tracemalloc.start()
    count = sum(1 for _ in read_rows(str(path), ReadOptions(format="lines" if name == "big.txt" else None)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == (2 if name == "big.txt" else 4000)
    assert peak < path.stat().st_size / 4


PIECES = [*'\n\r\t\0,;"[]{}:?. ', "text", '"text"', "id", "1.", "2)", "(a)", "How", "is", "NaN", "é", "\\ud800", "Q1"]


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from([piece.encode() for piece in PIECES]) | st.binary(max_size=3), max_size=40))
def test_any_bytes_give_rows_or_a_refusal(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "any.txt"
    path.write_bytes(b"".join(pieces))
    for form in (None, "lines", "paragraphs", "jsonl", "json", "csv"):
        try:
            found = list(read_rows(str(path), ReadOptions(form)))
        except InputError as error:
            assert "any.txt" in str(error)
        else:
            assert found and all(isinstance(row.text, str) and "line" in row.place for row in found)


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ('<p class="q"><b>Pens cost $3.</b>&nbsp;How much?</p>', "Pens cost $3. How much?"),
        ("**Pens cost $3.** How much do **12** cost?", "Pens cost $3. How much do 12 cost?"),
        ("Find 5<sup>2</sup> if x &lt; 3 &amp; y = &frac12;", "Find 5^2 if x < 3 & y = ½"),
        ("If a<b>c and 2**3 = x**y, what is R&D;?", "If a<b>c and 2**3 = x**y, what is R&D;?"),
    ],
)
def test_markup_is_blanked_and_mathematics_is_not(marked, plain):
    cleaned = without_markup(marked)
    assert (" ".join(cleaned.split()), len(cleaned)) == (plain, len(marked))
