"""Training the writer on setups, and what it then writes."""

import csv
import json
from dataclasses import replace

import pytest
from teaching_problems import bills, ordinary, with_setups

import wordprobs
from wordprobs import InputError, Solver
from wordprobs.kernels.io.labelled import Problem, attach_setups, read_labelled
from wordprobs.kernels.learn import training
from wordprobs.kernels.learn.examples import NO_TUTORS, prepare, prepare_all
from wordprobs.kernels.learn.generate import generate
from wordprobs.kernels.learn.labels import Unusable
from wordprobs.kernels.learn.networks import Settings
from wordprobs.kernels.learn.scoring import is_right
from wordprobs.kernels.learn.training import train
from wordprobs.kernels.model.file import load_model, save_model
from wordprobs.kernels.tables import DATA

FRESH = with_setups(10, 1)


@pytest.fixture(scope="module")
def solver():
    vague = [
        Problem(
            f"v{k}", f"A van takes several hikers. How many vans are needed for {30 + k} hikers?", unanswerable=True
        )
        for k in range(6)
    ]
    return Solver(train(with_setups(50, 0) + vague, sources=["steps"]))


def code_of(result):
    return [line.partition("#")[0].strip() for line in result.setup.splitlines()]


@pytest.mark.parametrize("problem", FRESH, ids=lambda problem: problem.id)
def test_it_learns_each_kind_of_setup_and_its_setup_gives_its_answers(solver, problem):
    result = solver.solve(problem.text)
    assert is_right(problem, result)
    assert is_right(problem, solver.solve("", setup=result.setup))


def test_it_names_steps_and_unknowns_from_the_problems_words(solver):
    packs = solver.solve("Lena bought 4 packs of 13 kites and lost 27. How many kites are left?")
    assert code_of(packs) == ["kites_bought = 4 * 13", "kites_left = kites_bought - 27", "? kites_left"]
    assert "lost 27" in packs.setup.splitlines()[1] and "lost" not in packs.setup.splitlines()[0]
    assert (packs.equations, len(packs.unknowns)) == (["k = 4*13 - 27"], 1)
    assert [answer.label for answer in solver.solve(FRESH[1].text).answers] == ["bench seats", "cabin seats"]
    assert code_of(solver.solve(FRESH[3].text))[0].startswith("days [day] = ")
    assert solver.solve(FRESH[4].text).answers[0].display.startswith("at least")


def test_it_gives_up_where_a_fact_is_missing(solver):
    lacking = solver.solve("A van takes several hikers. How many vans are needed for 44 hikers?")
    assert 2 * lacking.confidence < solver.solve(FRESH[2].text).confidence


def test_generated_problems_have_labels_that_the_writer_can_learn():
    needs, problems = Settings().needs()._replace(writer=True), generate(200, 0)
    examples = prepare_all(problems, needs, NO_TUTORS, lambda message: None)
    assert sum(example.written is not None for example in examples) > 190
    assert max(problem.setup.count("\n") for problem in problems if problem.setup) >= 6


@pytest.mark.parametrize("is_large", [False, True])
def test_an_interrupted_training_goes_on_to_the_same_model(is_large, tmp_path, monkeypatch):
    monkeypatch.setattr(training, "MANY_ROWS", 60 if is_large else 1000)
    rows, said = ordinary(30, 0) + with_setups(35, 0), []

    def interrupt(message):
        if message.startswith("writer") and "pass 1 of 2" in message:
            raise KeyboardInterrupt

    save_model(train(rows, epochs=2), tmp_path / "straight.npz")
    with pytest.raises(KeyboardInterrupt):
        train(rows, epochs=2, checkpoint=tmp_path / "kept", progress=interrupt)
    save_model(train(rows, epochs=2, checkpoint=tmp_path / "kept", progress=said.append), tmp_path / "resumed.npz")
    assert "pass 2 of 2" in next(message for message in said if "pass" in message)
    # With every network kept, only the ranker is fitted again.
    said.clear()
    save_model(train(rows, epochs=2, checkpoint=tmp_path / "kept", progress=said.append), tmp_path / "refitted.npz")
    assert all(message.startswith("proposing") for message in said)
    assert len({(tmp_path / f"{name}.npz").read_bytes() for name in ("straight", "resumed", "refitted")}) == 1


def test_a_checkpoint_of_other_rows_or_a_folder_of_other_files_is_refused(tmp_path):
    train(ordinary(8, 0), epochs=1, sources=["templates"], checkpoint=tmp_path / "kept")
    for folder, fault in ((tmp_path / "kept", "other rows or options"), (tmp_path, "other files")):
        with pytest.raises(InputError, match=fault):
            train(ordinary(8, 1), epochs=1, sources=["templates"], checkpoint=folder)


def test_setups_come_from_a_column_or_by_id(tmp_path):
    first, second = FRESH[:2]
    with (tmp_path / "rows.csv").open("w", newline="") as stream:
        rows = [("a", first.text, "", first.setup), ("b", second.text, "; ".join(map(str, second.answers)), "")]
        csv.writer(stream).writerows([("id", "text", "answer", "setup"), *rows])
    (tmp_path / "setups.jsonl").write_text(
        "".join(json.dumps({"id": id, "setup": second.setup}) + "\n" for id in "abc")
    )
    problems = read_labelled(tmp_path / "rows.csv")
    assert attach_setups(problems, [tmp_path / "setups.jsonl"]) == 1
    assert [(one.answers, one.setup) for one in problems] == [(one.answers, one.setup) for one in FRESH[:2]]
    (tmp_path / "setups.jsonl").write_text('{"setup": "? 1"}\n')
    with pytest.raises(InputError, match="line 1: the setup has no id"):
        attach_setups(problems, [tmp_path / "setups.jsonl"])


def test_a_blank_setup_is_none_and_colour_codes_are_dropped(tmp_path):
    (tmp_path / "setups.csv").write_text("id,setup\na,\nb,\x1b[32m? 3 * 4\x1b[0m\n")
    problems = [Problem("a", "One."), Problem("b", "Two.")]
    attach_setups(problems, [tmp_path])
    assert [problem.setup for problem in problems] == [None, "? 3 * 4"]


def test_a_setup_whose_id_is_in_doubt_is_refused(tmp_path):
    (tmp_path / "setups.jsonl").write_text('{"id": "1", "setup": "? 1"}\n')
    with pytest.raises(InputError, match="two problems have the id '1'"):
        attach_setups([Problem("1", "One."), Problem("1", "Two.")], [tmp_path])
    with pytest.raises(InputError, match="has a setup already"):
        attach_setups([], [tmp_path, tmp_path])


def test_a_choice_or_a_lack_of_facts_is_not_learned_as_arithmetic():
    choice = Problem("c", "Pens cost $3 each. Is $40 enough for 12 pens?", setup="cost = 3*12\n? whether cost <= 40")
    with pytest.raises(InputError, match="no numeric answer"):
        train([choice], epochs=1)
    with pytest.raises(InputError, match="all unanswerable"):
        train([replace(choice, unanswerable=True)], epochs=1)


def test_a_setup_that_does_not_give_its_answer_is_not_learned():
    said = []
    train([*FRESH, replace(FRESH[0], answers=[1])], epochs=1, progress=said.append)
    assert any(line.endswith("1  the setup does not give the answer") for line in said)


def test_a_lesson_of_setups_teaches_its_names_and_is_unsure_outside_what_it_was_shown(tmp_path):
    save_model(train(bills(20, 0), start=load_model("bundled")), tmp_path / "mine.npz")
    mine = Solver(tmp_path / "mine.npz")
    for problem in bills(5, 1):
        result = mine.solve(problem.text)
        assert is_right(problem, result) and result.status == "solved"
        assert code_of(result)[0].startswith("further_visits = ")
    for problem in bills(5, 1, is_above=False):
        result = mine.solve(problem.text)
        assert is_right(problem, result) or result.status == "unsure"


def test_the_bundled_model_names_the_steps_of_a_story():
    result = wordprobs.solve("Ida bought 4 boxes of 9 pencils. She gave away 7 pencils. How many pencils are left?")
    first, last, _ = code_of(result)
    assert first.endswith("= 4 * 9") and last == f"pencils_left = {first.split()[0]} - 7" and "pencils" in first


@pytest.mark.parametrize("path", sorted((DATA / "practice").glob("written-*")), ids=lambda path: path.stem)
def test_a_sample_of_the_written_setups_give_their_answers(path):
    needs = Settings().needs()._replace(writer=True)
    for problem in read_labelled(path)[::40]:
        try:
            prepare(problem, needs)
        except Unusable as cause:
            assert "setup" not in str(cause), problem.id
