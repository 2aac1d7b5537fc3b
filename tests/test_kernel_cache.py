"""The cache of compiled kernels, tried on a small kernel that calls one in another file."""

import importlib
import logging
import sys

import pytest
from numba import config

pytestmark = pytest.mark.skipif(config.DISABLE_JIT, reason="nothing is compiled under NUMBA_DISABLE_JIT")

HEAD = "from wordprobs.kernels.jit import kernel\n"
INNER = HEAD + "@kernel\ndef step(n):\n    return n + {}\n"
OUTER = HEAD + "from .inner import step\n@kernel\ndef twice(n):\n    return step(step(n))\n"


@pytest.fixture
def package(tmp_path, monkeypatch):
    folder = tmp_path / "toy_kernels"
    folder.mkdir()
    (folder / "inner.py").write_text(INNER.format(1))
    (folder / "outer.py").write_text(OUTER)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "user-cache"))
    return folder


@pytest.fixture
def run(package, caplog):
    def as_if_in_a_new_process():
        """The kernel's value, and whether it had to be compiled."""
        importlib.import_module("wordprobs.kernels.jit.cache")._source_hash.cache_clear()
        for name in ("toy_kernels", "toy_kernels.inner", "toy_kernels.outer"):
            sys.modules.pop(name, None)
        caplog.clear()
        with caplog.at_level(logging.INFO, "wordprobs.compile"):
            return importlib.import_module("toy_kernels.outer").twice(0), "compiling" in caplog.text

    return as_if_in_a_new_process


def test_a_damaged_file_is_compiled_again_and_mended(package, run):
    assert [run(), run()] == [(2, True), (2, False)]
    for path in package.glob("__pycache__/*.kernel"):
        content = path.read_bytes()
        path.write_bytes(content[:500] + bytes(100) + content[600:])
    assert [run(), run()] == [(2, True), (2, False)]


def test_a_change_to_a_kernel_that_is_called_from_another_file_is_noticed(package, run):
    assert run() == (2, True)
    (package / "inner.py").write_text(INNER.format(5))
    assert run() == (10, True)


def test_another_folder_serves_when_the_packages_own_cannot_be_written(package, run, tmp_path):
    (package / "__pycache__").touch()
    assert [run(), run()] == [(2, True), (2, False)]
    assert list(tmp_path.glob("user-cache/wordprobs/outer.twice.*"))


def test_a_change_to_the_options_of_compiling_is_noticed(run, tmp_path, monkeypatch):
    options = tmp_path / "options.py"
    monkeypatch.setattr("wordprobs.kernels.jit.cache._OPTIONS", options)
    options.write_text("fastmath = False")
    assert [run(), run()] == [(2, True), (2, False)]
    options.write_text("fastmath = True")
    assert run() == (2, True)
