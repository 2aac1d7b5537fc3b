"""Setups: written for every result, and solved as a person wrote them."""

import csv
import io
import json
import re
from pathlib import Path

import pytest

import wordprobs
from wordprobs.kernels.setup.notation import read_setup
from wordprobs.kernels.setup.resolving import resolve
from wordprobs.kernels.setup.writing import write_setup
from wordprobs.kernels.sources.outcome import settle
from wordprobs.kernels.text import read

ROOT = Path(__file__).parent.parent
PENS = "Pens cost $3 each. How much do 12 pens cost?"
DOCUMENTED = re.findall(r"```setup\n(.*?)# gives (.*?)\n```", (ROOT / "docs/setups.md").read_text("utf-8"), re.DOTALL)


def solved(setup, **options):
    return wordprobs.solve("", setup=setup.replace(" ; ", "\n"), **options)


@pytest.mark.parametrize(
    ("setup", "shown"),
    [
        *DOCUMENTED,
        ("? left ; left = had - 2 ; had = 3 * 4", "10"),
        ("\ufeffa [feet] = 2 × 3\r\n\r\n? a # wide\r\n", "6 feet"),
        ("t [hour] = 90/60 ; ? 60 * t [minute], t", "90 minutes; 1.5 hours"),
        ("\x1b[32ma = 2\x1b[0m ; ? a", "2"),
        ("x^2 = 49 ; x < 0 ; ? x", "-7"),
        ("x^2 - 7x + 10 = 0 ; 3 <= x <= 9 ; ? x", "5"),
        ("(2n - 3) * (n - 4) = 0 ; n [whole] ; ? n", "4"),
        ("-2x + 7 > 15 ; ? x", "less than -4"),
        ("5 * n [whole] > 60 ; ? n", "at least 13"),
        ("8 * books [whole] <= 50 ; ? books", "at most 6 books"),
        ("? at least ceil(130/40)", "at least 4"),
        ("end = 14.5 + 105/60 ; ? end as clock", "4:15 p.m."),
        ("? 18/30 as ratio", "3:5"),
        ("? floor(22/6) as remainder", "3 remainder 4"),
        ("a = 20/3 ; round to 1 place ; ? a", "6.7"),
        ("a = 12345 ; round to 2 figures ; ? a", "12000"),
        ("given m, g ; w = m * g ; ? w", "g*m"),
        ("a = 2 * 6 ; b = 3 * 4 ; c = 11 ; ? which max(a, b, c), which min(a, b, c)", "a and b; c"),
        ("x + y = 9 ; x - y = 1 ; ? whether x < y, whether x + y = 9, x", "no; yes; 5"),
        ("which = 2 ; ? which + 1", "3"),
        ("n [whole] > 1 ; mod(n, 3) = 1 ; mod(n, 4) = 1 ; mod(n, 5) = 1 ; mod(n, 7) = 0 ; ? least n", "301"),
        ("0 <= q [whole] <= 4 ; 0 <= d [whole] <= 10 ; 0 <= 100 - 25q - 10d ; ? how many", "29 solutions"),
        ("1 <= n [whole] < 100 ; k [whole] = n / 7 ; ? sum of n, greatest k", "735; 14"),
        ("0 <= v [whole] <= 9 ; 0 <= b [whole] <= 9 ; 8v + 30b >= 100 ; ? least 70v + 200b, v, b", "740; 2; 3"),
        ("1 <= a [whole] <= 9 ; 1 <= b [whole] <= 9 ; 0.3a + 0.5b = 1.9 ; ? a, b", "3; 2"),
        ("top = 2 * 3 ; -top < n [whole] < top ; 12 / n > 3 ; ? how many", "3 solutions"),
        ("least = 2 ; ? least + 1", "3"),
        ("h = 10 * sin(30) ; ? h", "5"),
        ("2x + 2y = 10 ; ? x + y", "5"),
        (" ; ".join(["a0 = 1", *(f"a{k + 1} = a{k} + a{k}" for k in range(60)), "? a60"]), str(2**60)),
    ],
)
def test_a_setup_is_solved(setup, shown):
    result = solved(setup)
    assert (result.status, "; ".join(answer.display for answer in result.answers)) == ("solved", shown)


@pytest.mark.parametrize("choice", ["which max(a, b)", "whether a > b"])
def test_a_choice_between_different_units_is_refused(choice):
    result = solved(f"a [foot] = 2 ; b [inch] = 12 ; ? {choice}")
    assert result.reason == "bad_setup" and "Line 3" in result.message and "different units" in result.message


def test_our_setup_keeps_the_negative_root_that_was_asked_for():
    text = "The square of a negative number is 40 more than 3 times the number. Find the number."
    result = wordprobs.Solver(sources=["relations"]).solve(text)
    assert [answer.value for answer in solved(result.setup).answers] == [-5]


def test_a_setup_with_a_named_step_can_choose_among_roots():
    text = "area = 6 * 6\nside^2 = area + 13\n? side"
    setup, _ = resolve(read_setup(text))
    setup.unknowns[0].signed = False
    written = write_setup(read("Find the side."), setup, settle(setup), lambda equation: "", {})
    assert written.splitlines()[:3] == ["area = 6 * 6", "side^2 = area + 13", "side >= 0"]


def test_results_on_the_way_are_in_the_equations_and_not_among_the_unknowns():
    result = solved((ROOT / "examples" / "pens.setup").read_text(), explain=True, expect="25 pens")
    assert [(one.label, one.value) for one in result.unknowns] == [("pens left", 25)]
    assert (result.equations, result.verdict) == (["p = 3*12 - 1/4*3*12 - 2"], "agrees")
    assert result.explanation.equations[0].words == "then loses 2"


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ("a = 2 ; b = a +  ; ? b", "Line 2 .*ends too soon"),
        ("# note ;  ; two apples ; ? a", "Line 3 .*no equation"),
        ("bought = 36 ; kept = 2 ; left = bougth - kept ; ? left", "Line 3 .*nothing determines bougth"),
        ("a = 2 ; ? b", "Line 2 .*nothing determines b"),
        ("x + y = 5 ; ? x", "Line 1 .*nothing determines"),
        ("a [foot] = 2 ; b [inch] = 3 ; c [foot] = a + b ; ? c", "Line 3 .*different units"),
        ("a [foot] = 2 ; b = a [inch] ; ? b", "Line 2 .*two units"),
        ("a = 3[x + 1] ; ? a", "Line 1 .*round ones"),
        ("x^2 > 4 ; ? x", "Line 1 .*one linear inequality"),
        ("a = 1 ; ? a as prose", "Line 2 .*clock"),
        ("pi [meter] = 3 ; ? pi", "Line 1 .*cannot be a name"),
        ("1 <= a [whole] <= 9 ; a + y = 3 ; ? y", "Line 2 .*nothing determines y.*range"),
        ("1 <= n [whole] <= 100 ; ? n", "Line 2 .*100 answers fit"),
        ("1 <= n [whole] <= 10^30 ; ? how many", "Line 2 .*2,000,000 combinations"),
        ("1 <= n [whole] <= 99 ; mod(2^n, 7) = 1 ; ? how many", "Line 3 .*limit of a search"),
        ("n [whole] > 0 ; mod(n, 2) = 3 ; ? least n", "Line 3 .*nothing fits among the first"),
        ("0 <= n [whole] <= 3 ; ? sum of 1/n", "Line 2 .*no value"),
        ("1 <= n [whole] <= 5 ; ? least n, greatest n", "Line 2 .*only one"),
        ("a = 1", "asks for nothing"),
    ],
)
def test_a_fault_is_named_with_its_line(setup, message):
    result = solved(setup)
    assert (result.status, result.reason) == ("error", "bad_setup") and re.search(message, result.message)


@pytest.mark.parametrize(
    ("setup", "status", "reason"),
    [
        ("a = 3 ; a = 4 ; ? a", "unsolved", "contradictory"),
        ("a = 3 ; a > 4 ; ? a", "unsolved", "contradictory"),
        ("1 <= n [whole] <= 50 ; mod(n, 7) = 9 ; ? n", "unsolved", "no_whole_solution"),
        ("a = 1/0 ; ? a", "unsolved", "no_solution"),
        ("girls [whole] = 25/2 ; ? girls", "unsure", "no_whole_solution"),
        ("girls [whole] = 25/2 ; socks = 2 * girls ; ? socks", "unsure", "no_whole_solution"),
    ],
)
def test_a_setup_with_no_sensible_answer(setup, status, reason):
    result = solved(setup)
    assert (result.status, result.reason) == (status, reason)


def test_a_search_finds_what_plain_loops_find():
    fitting = [(a, b) for a in range(-3, 12) for b in range(1, 8) if a * b % 5 == 2 and a != b and a**2 - b <= 40]
    ranges = "-3 <= a [whole] < 12 ; 0 < b [whole] <= 7 ; mod(a * b, 5) = 2 ; a != b ; a^2 - b <= 40"
    result = solved(f"{ranges} ; ? how many, sum of a - 2b, greatest a * b", explain=True)
    expected = [len(fitting), sum(a - 2 * b for a, b in fitting), max(a * b for a, b in fitting)]
    assert [answer.value for answer in result.answers] == expected
    assert result.explanation.solution[0].label == "Try every whole number in the ranges"


def test_a_search_gives_each_answer_that_fits():
    result = solved("10 <= n [whole] <= 40 ; mod(n, 9) = 4 ; ? n")
    assert [answers[0].value for answers in (result.answers, *result.other_solutions)] == [13, 22, 31, 40]


def test_our_own_setups_give_our_own_answers():
    files = sorted((ROOT / "data" / "practice").glob("*.jsonl"))
    texts = [json.loads(line)["text"] for path in files for line in path.read_text("utf-8").splitlines()[::40]]
    texts += ["solve -2x+7>15", "A rug is 7 m long and 5 m wide. (a) What is its area? (b) What is its perimeter?"]
    results = [result for result in wordprobs.solve_many(texts) if result.answers]
    assert len(results) > 150

    def answers(result):
        return [(one.value and pytest.approx(one.value), one.unit, one.part) for one in result.answers]

    assert [one.setup for one in results if answers(solved(one.setup)) != answers(one)] == []
    assert results[-2].setup.startswith("-2 * x + 7 > 15")


def test_the_equations_hold_the_whole_model():
    result = wordprobs.solve("Bo read 1/5 of a book on Monday and 1/2 of it on Tuesday. What fraction of it is left?")
    assert result.answers[0].exact == "3/10" and "3/10" in [unknown.exact for unknown in result.unknowns]


def test_a_printed_setup_is_corrected_and_solved(tmp_path, capsys):
    assert wordprobs.main(["solve", PENS, "--setup"]) == 0
    printed, path = capsys.readouterr().out, tmp_path / "pens.setup"
    assert printed == wordprobs.solve(PENS).setup + "\n"
    path.write_text(printed.replace("3", "4"))
    assert wordprobs.main(["solve", "--from-setup", str(path), "--expect", "$48"]) == 0
    assert re.match(r".* = \$48\nThe answer given, \$48, agrees", capsys.readouterr().out)
    path.write_text("a = 1\nb = \n? b")
    assert wordprobs.main(["solve", "--from-setup", str(path)]) == 2
    assert "Line 2" in capsys.readouterr().err


def test_an_untouched_setup_is_no_surer_than_it_was():
    strict = wordprobs.Solver(min_confidence=1)
    ours = strict.solve(PENS)
    assert ours.status == "unsure" and strict.solve(PENS, setup=ours.setup.replace("\n", "\r\n") + "\r\n") == ours
    assert strict.solve(PENS, setup=ours.setup + "\n# checked").status == "solved"


def test_each_of_the_top_readings_has_its_setup(capsys):
    wordprobs.main(["solve", "Bo has 20 figs, 5 plums and 3 bags. How many are in each?", "--setup", "--top", "2"])
    first, second = (solved(block).answers[0].value for block in capsys.readouterr().out.split("\n\n"))
    assert first != second


def test_a_setup_column_is_written_and_overrides_our_reading(tmp_path, capsys):
    path = tmp_path / "a.csv"

    def run(content):
        path.write_text(content)
        status = wordprobs.main(["solve", "-f", str(path), "--csv", "--setup"])
        return status, list(csv.DictReader(io.StringIO(capsys.readouterr().out)))

    status, rows = run(f'text,Setup\n{PENS},"cost = 4 * 12\n? cost"\n{PENS},\n{PENS},? z\n')
    assert (status, [row["value"] for row in rows]) == (3, ["48", "36", ""])
    assert [row["Setup"] for row in rows] == ["cost = 4 * 12\n? cost", wordprobs.solve(PENS).setup, "? z"]
    # A spreadsheet must not run a setup that starts with a minus sign, and we must still read it.
    _, (row,) = run("text\nsolve -2x+7>15\n")
    assert row["setup"].startswith("'-2")
    assert run(f'text,setup\nany,"{row["setup"]}"\n')[1][0]["value"] == "-4"
