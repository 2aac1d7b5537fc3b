"""What programs rely on. A change that breaks one of these breaks them."""

import ast
import inspect
import itertools
import json
import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import wordprobs

TEXTS = [
    f"The sum of two numbers is {total} and their difference is 4. Find the numbers." for total in range(10, 50, 2)
]


@pytest.fixture(scope="module")
def solver():
    return wordprobs.Solver()


@pytest.fixture(scope="module")
def results(solver):
    return [solver.solve(text) for text in TEXTS]


def test_the_public_names_and_their_stubs():
    functions = {"solve", "solve_many", "vary", "main"}
    classes = {"Solver", "Result", "Answer", "UnknownValue", "Alternative", "Explanation", "Work", "Version"}
    assert set(wordprobs.__all__) == functions | classes | {"WordprobsError", "InputError", "ModelError"}
    assert all(getattr(wordprobs, name).__name__ == name for name in wordprobs.__all__)

    stub = ast.parse((Path(__file__).parent.parent / "stubs" / "__init__.pyi").read_text()).body
    exported = {alias.asname for node in stub if isinstance(node, ast.ImportFrom) for alias in node.names}
    assert exported - {None} == set(wordprobs.__all__) - functions
    assert _signatures(stub) == _signatures(ast.parse(inspect.getsource(wordprobs)).body)


def test_the_version_is_that_of_the_distribution():
    assert f"version = {wordprobs.__version__}\n" in (Path(__file__).parent.parent / "setup.cfg").read_text()


def _signatures(module):
    public = [node for node in module if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")]
    return {node.name: (ast.unparse(node.args), ast.unparse(node.returns)) for node in public}


def test_the_json_fields(capsys):
    assert wordprobs.main(["solve", TEXTS[0], "--json", "--top", "1", "--explain"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert record == wordprobs.solve(TEXTS[0], top=1, explain=True).to_dict()
    assert list(record) == [
        "id", "status", "confidence", "reason", "message", "answers", "unknowns", "equations", "other_solutions",
        "assumptions", "teacher_equations", "notes", "choice", "verdict", "alternatives", "explanation",
        "setup", "work", "hint",
    ]  # fmt: skip
    assert list(record["answers"][0]) == ["label", "value", "exact", "unit", "display", "part"]
    assert list(record["unknowns"][0]) == ["name", "label", "value", "exact", "unit"]
    assert list(record["alternatives"][0]) == ["probability", "answers", "equations", "setup"]


def test_json_never_holds_infinity():
    result = wordprobs.Result(answers=[wordprobs.Answer("x", float("inf"), None)])
    assert result.to_dict()["answers"][0]["value"] is None


def test_bad_text_is_a_result_and_a_bad_model_an_error(tmp_path):
    assert wordprobs.solve("  ").status == "error"
    with pytest.raises(wordprobs.ModelError):
        wordprobs.Solver(tmp_path / "absent.npz")


def test_solve_many_streams():
    first, second = itertools.islice(wordprobs.solve_many(itertools.cycle(TEXTS)), 2)
    assert (first.id, second.id) == ("1", "2")
    assert sorted(answer.value for answer in second.answers) == [4, 8]


def test_threads_share_a_solver(solver, results):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solver.solve, TEXTS * 5)) == results * 5


def test_a_solver_pickles_with_its_settings(results):
    assert pickle.loads(pickle.dumps(wordprobs.Solver())).solve(TEXTS[0]) == results[0]
    strict = wordprobs.Solver(min_confidence=1.0)
    assert pickle.loads(pickle.dumps(strict)).solve(TEXTS[0]) == strict.solve(TEXTS[0])


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_multiprocessing(solver, results, method):
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(solver.solve, TEXTS) == results


def test_dask(solver, results):
    distributed = pytest.importorskip("distributed", reason="needs Dask: pip install '.[dev]'")
    from dask import bag

    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster):
        assert bag.from_sequence(TEXTS, npartitions=4).map(solver.solve).compute() == results
