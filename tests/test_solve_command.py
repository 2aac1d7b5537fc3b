"""What `solve` does round the solver. A scripted solver gives each kind of result on demand."""

import csv
import io
import itertools
import json
import sys

import pytest

import wordprobs
from wordprobs import Alternative, Answer, Result, UnknownValue
from wordprobs.kernels.cli import console
from wordprobs.kernels.cli import solve as command


class ScriptedSolver:
    """The text's first word is the status."""

    def solve(self, text, *, id, top, explain, expect, directions, setup, work, hint):
        status = text.split()[0]
        if status in ("unsolved", "error"):
            return Result(id, status, reason="some_reason", message="Something is amiss.")
        answers = [Answer("nickels", 27, "27", None, "27 nickels"), Answer("dimes", 18, "18", None, "18 dimes")]
        return Result(
            id,
            status,
            0.4 if status == "unsure" else 0.99,
            message="A number was left unused." if status == "unsure" else None,
            answers=answers,
            unknowns=[UnknownValue("n", "nickels", 27, "27"), UnknownValue("d", "dimes", 18, "18")],
            equations=["n + d = 45", "0.05*n + 0.1*d = 3.15"],
            teacher_equations=["n + d = 45", "0.05n + 0.10d = 3.15"],
            verdict=expect and ("agrees" if expect == "27; 18" else "differs"),
            alternatives=[Alternative(0.9, answers, ["n + d = 45"])] * top,
        )


@pytest.fixture
def solve(monkeypatch, tmp_path, capsys):
    monkeypatch.setattr(command, "_load_solver", lambda arguments: ScriptedSolver())
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for extension, content in files.items():
            (tmp_path / f"in.{extension}").write_text(content, encoding="utf-8")
            arguments += ("-f", f"in.{extension}")
        return wordprobs.main(["solve", *arguments]), *capsys.readouterr()

    return run


def test_plain_output_has_the_answer_then_the_letters_then_the_equations(solve):
    lines = ["nickels = 27, dimes = 18", "", "  n: nickels", "  d: dimes", "  n + d = 45", "  0.05n + 0.10d = 3.15"]
    assert solve("solved coins") == (0, "\n".join(lines) + "\n", "")


def test_an_unsure_answer_looks_unsure(solve):
    status, out, _ = solve("unsure coins")
    assert status == 1
    assert out.startswith("UNSURE (40%): best guess nickels = 27, dimes = 18\nA number was left unused.")


@pytest.mark.parametrize(("second", "status"), [("solved", 0), ("unsure", 1), ("unsolved", 1), ("error", 3)])
def test_the_worst_result_sets_the_exit_status(solve, second, status):
    assert solve(txt=f"solved 1?\n{second} 2?\nsolved 3?")[0] == status


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["error here"], "Something is amiss"),
        (["-f", "absent.txt"], "cannot read absent.txt: no such file"),
        (["sheet.csv"], "put -f before it"),
        (["two", "words"], "single quotes"),
        (["-f", "a.txt", "--expect", "3"], "--answer-column"),
        (["solved", "--min-confidence", "80"], "from 0 to 1"),
        (["solved", "--encoding", "rot13"], "not an encoding"),
        (["solved", "--jobs", "0"], "above 0"),
        (["solved", "--answer-column", "key"], "nothing is called 'key'"),
    ],
)
def test_wrong_usage_gets_one_line(solve, arguments, words):
    status, out, err = solve(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err


def test_top_lists_readings(solve):
    assert solve("solved coins", "--top", "2")[1].count("90.0%  nickels = 27, dimes = 18   from n + d = 45") == 2


def test_checking_a_key_ends_with_the_items_to_review(solve):
    sheet = "No.,Problem,Key\n4,solved a,27; 18\n5,solved b,20\n6,unsolved c,1\n7,solved d,\n"
    _, out, _ = solve("--answer-column", "key", csv=sheet)
    assert out.startswith("4. solved a\n")
    assert out.partition("To review:\n")[2].splitlines() == [
        "   5. 20 DIFFERS; ours is nickels = 27, dimes = 18",
        "   6. unsolved: Something is amiss.",
        "   7. no answer was given to check",
    ]


def test_ids_are_the_users_or_else_ordinals_and_a_bad_row_has_its_place(solve):
    status, out, err = solve("--json", jsonl='{"id": "a", "text": "solved"}\n\nnonsense\n', txt="solved 2?")
    records = list(map(json.loads, out.splitlines()))
    assert (status, [record["id"] for record in records]) == (3, ["a", "2", "3"])
    assert records[1]["message"].startswith("in.jsonl, line 3: ")
    assert "1 of 3 rows" in err


def test_kept_fields_do_not_replace_ours(solve):
    row = '{"text": "solved", "status": "draft", "marks": [1, NaN]}'
    record = json.loads(solve("--json", "--keep", "status", "--keep", "marks", jsonl=row)[1])
    assert (record["status"], record["input_status"], record["marks"]) == ("solved", "draft", [1, None])


def test_csv_keeps_their_columns_and_stays_text_in_a_spreadsheet(solve):
    _, out, _ = solve("--csv", csv="Text,Answer,a,b,c\nsolved,mine,=1+1,-4.5,@x\n")
    (row,) = csv.DictReader(io.StringIO(out))
    assert [row[name] for name in ("id", "Answer", "a", "b", "c")] == ["1", "mine", "'=1+1", "-4.5", "'@x"]
    assert (row["wordprobs_answer"], row["value"]) == ("nickels = 27, dimes = 18", "27; 18")


@pytest.mark.parametrize("form", [[], ["--json", "--keep", "text"], ["--csv"]])
def test_control_characters_are_never_printed(solve, form):
    _, out, err = solve(*form, jsonl=json.dumps({"id": "\x1b[2J", "text": "unsolved \x07\x9b\x7f"}))
    assert all(character.isprintable() or character == "\n" for character in out + err)


@pytest.mark.parametrize(
    ("text", "hinted"),
    [("pens cost .50 each", True), ("pens cost . How", True), ("pens cost bash.25", True), ("pens cost $.50", False)],
)
def test_text_that_a_shell_has_damaged_gets_a_hint(solve, text, hinted):
    assert ("single quotes" in solve(f"solved {text}")[2]) == hinted


@pytest.mark.parametrize(
    ("errors", "output", "shown"), [(True, False, True), (True, True, False), (False, False, False)]
)
def test_progress_is_shown_on_a_terminal_that_the_results_do_not_go_to(monkeypatch, capsys, errors, output, shown):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: errors)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: output)
    monkeypatch.setattr(console, "PROGRESS_SECONDS", 0)
    monkeypatch.setattr(console.time, "monotonic", itertools.count().__next__)
    progress = console.Progress()
    progress.advance()
    progress.advance()
    assert ("2 problems" in capsys.readouterr().err) == shown
