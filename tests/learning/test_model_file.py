import json
from random import Random

import numpy as np
import pytest
from teaching_problems import ordinary

from wordprobs import ModelError, Solver
from wordprobs.kernels.learn.training import train
from wordprobs.kernels.model.file import load_model, save_model
from wordprobs.kernels.tables import DATA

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


def test_the_released_model_of_format_1_opens_whole(tmp_path):
    """When the format changes, this file moves to tests/ and this test goes on opening it."""
    released = DATA / "model.npz"
    with np.load(released) as archive:
        assert json.loads(archive["header"].tobytes())["format"] == 1
        save_model(load_model(released), tmp_path / "again.npz")
        with np.load(tmp_path / "again.npz") as again:
            assert list(again) == list(archive)
            assert all(np.allclose(again[name], archive[name]) for name in archive)
    assert released.stat().st_size <= 10_000_000
    assert [answer.value for answer in Solver(released, sources=["templates"]).solve(TEXTS[3]).answers] == ordinary(
        8, 1
    )[3].answers


def test_a_failed_write_leaves_the_old_file(model, path, monkeypatch):
    def run_out_of_space(file, **arrays):
        file.write_bytes(b"half")
        raise OSError(28, "No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr(np, "savez", run_out_of_space)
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


@pytest.mark.parametrize("change", [{"format": 2}, {"proposers": ["templates", "calculus"]}])
def test_a_newer_file_says_to_upgrade(path, change):
    rewrite(path, lambda arrays: arrays["header"].update(change))
    with pytest.raises(ModelError, match="upgrade"):
        load_model(path)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("head_rows", 10**7), ("pair_rows", -2), ("slots", 10), ("unknowns", 0), ("code", 3), ("code", -4),
        ("code_offsets", 1), ("leaf_offsets", 1), ("leaf_slots", 8), ("scales", np.nan), ("keys", 0),
    ],
)  # fmt: skip
def test_an_array_out_of_range_is_refused(path, name, value):
    rewrite(path, lambda arrays: np.put(arrays[name], 0, value))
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
