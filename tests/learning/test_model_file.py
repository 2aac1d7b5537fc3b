import json
from pathlib import Path
from random import Random

import numpy as np
import pytest
from teaching_problems import bills, crate_tallies, fence_posts, ordinary

from wordprobs import ModelError, Solver
from wordprobs.kernels.learn.training import train
from wordprobs.kernels.model.file import load_model, save_model
from wordprobs.kernels.tables import DATA

FORMAT_1 = Path(__file__).with_name("format1")
TEXTS = [row.text for row in ordinary(8, 1)]


@pytest.fixture(scope="module")
def model():
    return train(ordinary(16, 0), sources=["templates", "steps"], epochs=5)


@pytest.fixture
def path(model, tmp_path):
    save_model(model, tmp_path / "model.npz")
    return tmp_path / "model.npz"


def rewrite(path, change):
    with np.load(path) as archive:
        arrays = dict(archive)
    arrays["header"] = json.loads(arrays["header"].tobytes())
    change(arrays)
    np.savez(path, **{**arrays, "header": np.frombuffer(json.dumps(arrays["header"]).encode(), np.uint8)})


def test_a_saved_model_gives_the_same_results(model, path):
    assert list(Solver(path).solve_many(TEXTS)) == list(Solver(model).solve_many(TEXTS))
    assert load_model(path).proposers == ("templates", "steps")
    assert b"ferry" not in path.read_bytes()


@pytest.mark.parametrize("case", ["full", "full steps", "templates", "lessons"])
def test_a_file_of_format_1_answers_as_its_release_did_and_can_be_saved_again(case, tmp_path):
    """The files were trained on the teaching problems and saved by commit 160918d, which also gave the results."""
    name, *sources = case.split()
    texts = [row.text for row in ordinary(8, 1) + fence_posts(3, 1) + crate_tallies(3, 1)]
    released = json.loads((FORMAT_1 / "results.json").read_text())[case]
    save_model(load_model(FORMAT_1 / f"{name}.npz"), tmp_path / "again.npz")
    for path, slack in ((FORMAT_1 / f"{name}.npz", 0.011), (tmp_path / "again.npz", 0.03)):
        results = Solver(path, sources=sources or None).solve_many(texts)
        for result, (values, confidence) in zip(results, released, strict=True):
            assert [answer.value for answer in result.answers] == values
            assert result.confidence == pytest.approx(confidence, abs=slack)


def test_a_file_of_format_1_takes_one_more_lesson():
    model = train(bills(20, 0), start=load_model(FORMAT_1 / "lessons.npz"))
    rows = bills(3, 1) + fence_posts(3, 1) + crate_tallies(3, 1)
    assert [Solver(model).solve(row.text).answers[0].value for row in rows] == [row.answers[0] for row in rows]


def test_the_bundled_model_is_small():
    assert (DATA / "model.npz").stat().st_size <= 10_000_000


def test_a_failed_write_leaves_the_old_file(model, path, monkeypatch):
    def run_out_of_space(stream, array, allow_pickle):
        raise OSError(28, "No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr(np, "save", run_out_of_space)
    with pytest.raises(ModelError, match="No space left"):
        save_model(model, path)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("keep", [0, 0.001, 0.5, 0.999])
def test_a_file_cut_short_is_refused(path, keep):
    path.write_bytes(path.read_bytes()[: int(keep * path.stat().st_size)])
    with pytest.raises(ModelError, match="cut short"):
        load_model(path)


def test_foreign_files_are_refused(path):
    for arrays in ({"other": np.zeros(3)}, {"header": np.array([{}], object)}):
        np.savez(path, **arrays)
        with pytest.raises(ModelError, match="not a wordprobs model"):
            load_model(path)


@pytest.mark.parametrize("change", [{"format": 3}, {"proposers": ["templates", "calculus"]}])
def test_a_newer_file_says_to_upgrade(path, change):
    rewrite(path, lambda arrays: arrays["header"].update(change))
    with pytest.raises(ModelError, match="upgrade"):
        load_model(path)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("head_rows", 10**7), ("pair_rows", -2), ("slots", 10), ("unknowns", 0), ("code", 3), ("code", -4),
        ("code_offsets", 1), ("leaf_offsets", 1), ("leaf_slots", 8), ("weights_scales", np.nan), ("keys", 0),
        ("writer.keys", 0), ("writer.matrices_scales", np.inf),
    ],
)  # fmt: skip
def test_an_array_out_of_range_is_refused(path, name, value):
    rewrite(path, lambda arrays: np.put(arrays[name], 0, value))
    with pytest.raises(ModelError, match="damaged"):
        load_model(path)


@pytest.mark.parametrize(
    "change",
    [
        lambda arrays: arrays["header"]["writer"].update(steps=500),
        lambda arrays: arrays["header"]["writer"].update(constants=["1"] * 65),
        lambda arrays: arrays["header"]["writer"].update(constants=["1e999999999"]),
        lambda arrays: arrays["header"]["writer"].update(words=["", "\x1b[2J"]),
        lambda arrays: arrays.update({name: arrays[name][:-1] for name in arrays if "writer.matrices" in name}),
        lambda arrays: arrays.update({name: arrays[name][:9] for name in arrays if "writer.weights" in name}),
    ],
)
def test_a_writer_that_a_kernel_could_not_run_is_refused(path, change):
    rewrite(path, change)
    with pytest.raises(ModelError, match="damaged"):
        load_model(path)


def test_any_changed_number_is_refused_or_harmless(model, path):
    random, refused = Random(0), 0
    for _ in range(60):
        save_model(model, path)
        name = random.choice([*model.network.inventory._fields, "seen", "keys"])
        rewrite(path, lambda arrays, name=name: np.put(arrays[name], random.randrange(4), random.randint(-5, 30)))
        try:
            solver = Solver(path)
        except ModelError:
            refused += 1
        else:
            assert all(result.status != "error" for result in solver.solve_many(TEXTS[:4]))
    assert 0 < refused < 60
