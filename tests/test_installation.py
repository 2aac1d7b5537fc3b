"""The package as users get it: built, installed away from the checkout, and locked down."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name != "posix", reason="needs POSIX users and permissions")]

ROOT = Path(__file__).resolve().parent.parent
PROBLEM = "Pens cost $3 each. How much do 12 pens cost?"
NOBODY = 65534


def call(*command, **options):
    finished = subprocess.run(list(map(str, command)), capture_output=True, text=True, timeout=900, **options)
    assert finished.returncode == 0, finished.stdout + finished.stderr
    return finished


def files_under(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix() for path in paths}


@pytest.fixture(scope="module")
def work():
    """Not under pytest's own temp folder, which other users cannot enter."""
    with tempfile.TemporaryDirectory() as name:
        os.chmod(name, 0o755)
        yield Path(name)


@pytest.fixture(scope="module")
def source(work):
    """The working tree, as a repository of its own."""
    folder = work / "source"
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__", "build", "dist", "*.egg-info"))
    call("git", "init", "-q", cwd=folder)
    call("git", "add", ".", cwd=folder)
    call("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "Test", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(work, source):
    call(sys.executable, "-m", "pip", "wheel", "-q", "-w", work / "wheels", f"git+{source.as_uri()}")
    return next(work.glob("wheels/wordprobs-*.whl"))


@pytest.fixture(scope="module")
def venv(work, wheel):
    """Installed offline, from wheels alone."""
    folder = work / "venv"
    call(sys.executable, "-m", "venv", folder)
    call(folder / "bin" / "pip", "install", "-q", "--no-index", "--find-links", wheel.parent, "wordprobs")
    return folder


@pytest.fixture(scope="module")
def image(work, venv):
    """Warmed up for any CPU, then made read-only."""
    finished = call(venv / "bin" / "wordprobs", "warmup", cwd=work, env={"NUMBA_CPU_NAME": "generic"})
    assert finished.stderr.count("compiling") == 1
    call("chmod", "-R", "a+rX,a-w", venv)
    yield venv
    call("chmod", "-R", "u+w", venv)


@pytest.fixture(scope="module")
def as_stranger(work, image):
    """Solves as a user with no home, who can write only to the temp folder. Returns what was said on stderr."""
    temp = work / "temp"
    temp.mkdir()
    temp.chmod(0o1777)
    command, environment, user = [image / "bin" / "wordprobs"], {"HOME": "/nonexistent", "TMPDIR": str(temp)}, {}
    if os.getuid() == 0:  # root ignores permission bits
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        python, settings = python_for_anyone(work / "python")
        command, environment = [python, *command], environment | settings
        environment["PYTHONPATH"] = str(next(image.glob("lib/*/site-packages")))

    def solve(**more):
        finished = call(*command, "solve", "--json", PROBLEM, cwd=work, env=environment | more, **user)
        assert json.loads(finished.stdout)["answers"][0]["value"] == 36
        return finished.stderr

    return solve


def python_for_anyone(folder):
    """A copy of this Python, since root's own may be in a folder that only root can enter."""
    library = Path(sysconfig.get_path("stdlib"))
    skipped = shutil.ignore_patterns("site-packages", "test", "config-*", "*.opt-?.pyc")
    shutil.copytree(library, folder / sys.platlibdir / library.name, ignore=skipped, ignore_dangling_symlinks=True)
    for shared in library.parent.glob("libpython*.so*"):
        shutil.copy(shared, folder)
    python = shutil.copy(os.path.realpath(sys.executable), folder)
    call("chmod", "-R", "a+rX", folder)
    return python, {"PYTHONHOME": str(folder), "LD_LIBRARY_PATH": str(folder)}


def test_the_wheel_has_one_import_name_and_every_file(source, wheel):
    names = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    ours = {f"wordprobs/{name}" for name in files_under(source) if name.startswith(("kernels/", "data/"))}
    training_rows = {name for name in ours if name.endswith(".jsonl")}
    assert training_rows
    assert names == (ours - training_rows) | {"wordprobs.py", "wordprobs/py.typed", "wordprobs/__init__.pyi"}


def test_an_install_from_a_git_url_solves(work, source):
    target = work / "from-git"
    call(sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, f"git+{source.as_uri()}")
    environment = {"PYTHONPATH": str(target), "NUMBA_DISABLE_JIT": "1"}
    assert "36" in call(target / "bin" / "wordprobs", "solve", PROBLEM, cwd=work, env=environment).stdout


def test_a_users_type_checker_sees_the_types(work, venv):
    pytest.importorskip("mypy", reason="needs mypy: pip install '.[dev]'")
    (work / "user.py").write_text(
        "import wordprobs\n"
        "solver = wordprobs.Solver(min_confidence=0.9)\n"
        "label: str = solver.solve('text').answers[0].label\n"
        "wordprobs.solve(3).status  # type: ignore[arg-type]\n"
        "next(wordprobs.solve_many(['text'])).answer  # type: ignore[attr-defined]\n"
    )
    options = ["--strict", "--python-executable", venv / "bin" / "python"]
    assert "Success" in call(sys.executable, "-m", "mypy", *options, "user.py", cwd=work).stdout


def test_a_warmed_read_only_image_starts_without_compiling(as_stranger):
    assert as_stranger(NUMBA_CPU_NAME="generic") == ""


def test_a_read_only_image_built_for_another_cpu_compiles_once_into_the_temp_folder(as_stranger):
    assert as_stranger().count("compiling") == 1
    assert as_stranger() == ""
