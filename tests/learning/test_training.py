import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from teaching_problems import crate_tallies, dock_fees, fence_posts, ordinary

from wordprobs import InputError, Solver
from wordprobs.kernels.cli.warmup import SAMPLES
from wordprobs.kernels.io.labelled import Problem
from wordprobs.kernels.learn.evaluation import cross_validate, evaluate, folds_of, wilson_interval
from wordprobs.kernels.learn.training import train
from wordprobs.kernels.model.features import GROUPS
from wordprobs.kernels.model.file import load_model, save_model

ROOT = Path(__file__).parents[2]


def accuracy(model, problems):
    return evaluate(problems, Solver(model)).to_dict()["answer_accuracy"]


def test_equations_teach_templates():
    assert accuracy(train(ordinary(40, 0), sources=["templates"]), ordinary(20, 1)) == 1


def test_one_equation_of_each_kind_and_answers_for_the_rest_are_enough():
    rows = ordinary(48, 0)
    model = train([*rows[:4], *(replace(row, equations=[]) for row in rows[4:])], sources=["templates"])
    assert accuracy(model, ordinary(20, 1)) == 1


def test_answers_alone_teach_arithmetic():
    assert accuracy(train(crate_tallies(30, 0), sources=["templates"]), crate_tallies(10, 1)) == 1


def test_steps_are_learned_without_templates():
    stories = [[row for row in ordinary(56, seed) if len(row.answers) == 1] for seed in (0, 1)]
    assert accuracy(train(stories[0], sources=["steps"]), stories[1]) == 1


def test_the_same_seed_gives_the_same_file(tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        save_model(train(ordinary(64, 0), epochs=2, seed=seed), tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes() != (tmp_path / "c").read_bytes()


def test_holdout_rows_and_evaluation_files_change_nothing(tmp_path):
    kept_out = [replace(row, holdout=True) for row in fence_posts(4, 0)]
    kept_out += [replace(row, corpus="svamp-eval") for row in fence_posts(4, 1)]
    save_model(train(ordinary(8, 0), epochs=1), tmp_path / "a")
    save_model(train(ordinary(8, 0) + kept_out, epochs=1), tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    with pytest.raises(InputError, match="nothing to learn from"):
        train(kept_out)


def test_a_handful_of_rows_trains_whatever_stories_are_generated_beside_them():
    assert all(train(SAMPLES, epochs=1, seed=seed).writer for seed in range(4))


def test_unusable_rows_are_counted_by_cause():
    bad, said = [Problem("b", "Add 3 and 4.", [7], ["x = 3*4"]), Problem("c", "How many?", [7])], []
    train(ordinary(8, 0) + bad, epochs=1, progress=said.append)
    assert "read 10 rows; 2 cannot be used:" in said
    assert any(line.split() == ["1", "the", "label", "does", "not", "give", "the", "answer"] for line in said)


def test_a_group_that_is_switched_off_leaves_the_model():
    model = train(ordinary(8, 0), epochs=1, without=["pair", "solution"])
    assert {template.group for template in model.network.features.templates} == set(GROUPS[:-2]) - {"pair"}
    for options in ({"without": ["pairs"]}, {"sources": ["oracle"]}):
        with pytest.raises(InputError, match="choose among"):
            train(ordinary(8, 0), **options)


@pytest.mark.parametrize("kind", [crate_tallies, dock_fees])
def test_twenty_problems_teach_the_bundled_model_a_new_kind(kind, tmp_path):
    bundled = load_model("bundled")
    save_model(train(kind(20, 0), start=bundled), tmp_path / "mine.npz")
    mine, texts = Solver(tmp_path / "mine.npz"), [row.text for row in ordinary(20, 0)]
    assert accuracy(bundled, kind(10, 1)) <= 0.5
    report = evaluate(kind(10, 1), mine).to_dict()
    assert report["answer_accuracy"] == 1 and report["solved"] >= 0.8
    assert list(mine.solve_many(texts)) == list(Solver().solve_many(texts))


def test_the_report_tells_right_from_wrong():
    rows = ordinary(8, 1)
    rows[0] = replace(rows[0], answers=[-1, -2], equations=[])
    report = evaluate(rows, Solver(train(ordinary(40, 0), sources=["templates"])))
    figures = report.to_dict()
    assert [miss.problem for miss in report.misses] == rows[:1]
    assert (figures["answer_accuracy"], figures["beam_recall"], figures["equation_accuracy"]) == (7 / 8, 7 / 8, 1)
    assert figures["by_kind"]["tickets"] == {"problems": 2, "accuracy": 0.5}
    assert figures["by_template_frequency"] == {"6 to 20 times": {"problems": 7, "accuracy": 1}}
    assert wilson_interval(80, 100) == pytest.approx((0.7112, 0.8666), abs=1e-4)


def test_cross_validation_never_tests_what_it_trained_on():
    rows = [replace(row, fold=k % 4) for k, row in enumerate(ordinary(16, 0))]
    assert [{row.fold for row in held} for _, held in folds_of(rows)] == [{0}, {1}, {2}, {3}]
    # Each fold is one whole kind, whose template the other folds lack.
    assert cross_validate(rows, sources=["templates"], epochs=3).to_dict()["answer_accuracy"] == 0


def test_without_the_compiler_the_answers_are_the_same():
    texts = [row.text for row in ordinary(4, 0)] + [fence_posts(1, 0)[0].text]
    run = subprocess.run(
        [sys.executable, ROOT / "wordprobs.py", "solve", "--json"],
        input="\n".join(texts),
        capture_output=True,
        text=True,
        env={**os.environ, "NUMBA_DISABLE_JIT": "1"},
    )
    for line, result in zip(run.stdout.splitlines(), Solver().solve_many(texts), strict=True):
        record = json.loads(line)
        assert record["confidence"] == pytest.approx(result.confidence, abs=0.002)
        assert (record["answers"], record["equations"]) == (result.to_dict()["answers"], result.equations)
