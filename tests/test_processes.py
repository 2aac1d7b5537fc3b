"""The real command in a process of its own: pipes, signals, terminals and limits."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import wordprobs
from wordprobs.kernels.cli.parallel import ordered_map
from wordprobs.kernels.cli.warmup import SAMPLES

COMMAND = [sys.executable, str(Path(__file__).parent.parent / "wordprobs.py")]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and terminals")


def problem(count):
    return f"Pens cost $3 each. How much do {count} pens cost?\n"


def run(*arguments, **options):
    return subprocess.run([*COMMAND, *arguments], capture_output=True, text=True, timeout=300, **options)


@pytest.fixture(scope="module", autouse=True)
def compiled():
    assert wordprobs.main(["warmup"]) == 0


@posix
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_program_can_talk_to_it_and_ctrl_c_ends_it(jobs):
    # A shell starts a background job with Ctrl-C ignored, and children inherit that.
    heeding = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
    with subprocess.Popen([*COMMAND, "solve", "--json", "--jobs", jobs], **PIPES, **heeding) as child:
        for count in (4, 5, 6):
            child.stdin.write(problem(count))
            child.stdin.flush()
            assert json.loads(child.stdout.readline())["answers"][0]["value"] == 3 * count
        child.send_signal(signal.SIGINT)
        assert (child.stdout.read(), child.stderr.read()) == ("", "")  # these end only when every worker has gone
    assert child.returncode in (-signal.SIGINT, 130)


@posix
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_reader_that_leaves_ends_it_quietly(tmp_path, jobs):
    path = tmp_path / "many.txt"
    path.write_text("".join(map(problem, range(2, 50_000))))
    with subprocess.Popen([*COMMAND, "solve", "--json", "-f", path, "--jobs", jobs], **PIPES) as child:
        child.stdout.readline()
        child.stdout.close()
        assert child.stderr.read() == ""
    assert child.returncode == 141


def test_jobs_give_the_same_output_in_the_same_order():
    lines = "".join(map(problem, range(2, 200)))
    one, two = (run("solve", "--csv", "--jobs", jobs, input=lines).stdout for jobs in "12")
    assert one == two
    assert one.count("\n") == 199


def test_jobs_pass_on_an_error_in_reading_after_the_results_before_it():
    def items():
        yield from range(-300, 0)
        raise wordprobs.InputError("cut short")

    results = []
    with pytest.raises(wordprobs.InputError, match="cut short"):
        results.extend(ordered_map(abs, items(), 2))
    assert results == list(range(300, 0, -1))


def test_a_wrapped_worksheet_on_standard_input_gets_a_hint():
    wrapped = "Pens cost $3 each and Ida buys a box of\n12 of them. How much does she pay?\n"
    assert "--input-format paragraphs" in run("solve", input=wrapped).stderr


@posix
@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_terminal_gets_a_prompt_and_colour(no_colour):
    ours, theirs = os.openpty()
    environment = os.environ | {"NO_COLOR": no_colour, "TERM": "xterm"}
    with subprocess.Popen([*COMMAND, "solve"], stdin=theirs, stdout=theirs, stderr=theirs, env=environment) as child:
        os.write(ours, problem(14).encode())
        screen = b""
        while screen.count(b"problem> ") < 2:
            screen += os.read(ours, 4096)
        os.write(ours, b"\x04")
    os.close(ours)
    os.close(theirs)
    assert child.returncode == 0
    assert b"42" in screen
    assert (b"\x1b[" in screen) == (not no_colour)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_input_past_the_limits_is_refused_under_a_memory_cap(tmp_path):
    path = tmp_path / "huge.txt"
    numbers = "Add " + ", ".join(map(str, range(5000)))
    path.write_text("\n".join(["7 " * 50_000_000, numbers, "What is 9^9^9^9?", problem(4)]))
    capped = ["sh", "-c", 'ulimit -v 1000000 && exec "$@"', "sh", *COMMAND, "solve", "--json", "-f", path]
    finished = subprocess.run(capped, capture_output=True, text=True, timeout=300)
    path.unlink()
    long_line, many_numbers, tower, ordinary = map(json.loads, finished.stdout.splitlines())
    assert (finished.returncode, long_line["reason"], many_numbers["status"]) == (3, "too_long", "error")
    assert tower["status"] in ("error", "unsolved")
    assert ordinary["status"] == "solved"


@pytest.mark.parametrize("code", ["import wordprobs; wordprobs.Result", "import wordprobs; wordprobs.main(['--help'])"])
def test_importing_and_help_load_nothing_heavy_and_open_no_socket(code):
    check = "; import sys; sys.exit(sorted({'numba', 'numpy', 'sympy', 'socket'} & set(sys.modules)) or None)"
    finished = subprocess.run([sys.executable, "-c", code + check], cwd=Path(COMMAND[1]).parent, **PIPES)
    assert (finished.returncode, finished.stderr) == (0, "")
    assert bool(finished.stdout) == ("--help" in code)


def test_an_ordinary_solve_does_not_load_sympy():
    finished = run("solve", problem(4), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "numba" in finished.stderr
    assert "sympy" not in finished.stderr


def test_uncompiled_kernels_give_the_same_results():
    problems = "\n".join(problem.text for problem in SAMPLES)
    runs = [run("solve", "--json", input=problems, env=os.environ | {"NUMBA_DISABLE_JIT": off}) for off in "01"]
    compiled, plain = ([json.loads(line) for line in run.stdout.splitlines()] for run in runs)
    assert len(compiled) == len(SAMPLES)
    for ours, theirs in zip(compiled, plain, strict=True):
        assert ours["answers"] == theirs["answers"]
        assert ours["confidence"] == pytest.approx(theirs["confidence"], abs=0.002)


def test_signs_that_the_output_encoding_lacks_are_spelled_out():
    finished = run(
        "solve", "Pens cost €3 each. How much do 12 pens cost?", env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert "EUR 36" in finished.stdout and " * " in finished.stdout
