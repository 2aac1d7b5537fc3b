"""The rows of the benchmark's table. Each side of each ratio runs in a process of its own."""

import compileall
import filecmp
import json
import os
import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...errors import WordprobsError
from ...tables import DATA

PROBLEM = "A tin holds 45 coins, all nickels and dimes, worth 3.15 dollars. How many of each are there?"
STORY = "Kim had 30 beads, lost 4 and shared the rest between 2 jars. How many are in each jar?"
SCHOOL = ("draw-dev", "dolphin", "svamp-eval", "asdiv-eval", "openstax-algebra")
ONE_KERNEL = "import numba\n\n@numba.njit(cache=True)\ndef add(a, b):\n    return a + b\n\nadd(1, 2)\n"

_ENTRY = Path(str(sys.modules["wordprobs"].__file__))
_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Line(NamedTuple):
    measure: str
    ours: str
    beside: str = ""
    ratio: str = ""
    target: str = ""
    met: bool | None = None


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: Path
    errors: str


@dataclass(slots=True)
class Bench:
    reference: Path  # ALG514
    texts: list[str]  # of all the corpora, no two the same
    scratch: Path
    problems: int
    repeats: int

    def python(self, *arguments: object, output: str = "output", **environment: str) -> Run:
        command = [sys.executable, *map(str, arguments)]
        with open(self.scratch / output, "wb") as out, open(self.scratch / "errors", "w+") as errors:
            started = time.perf_counter()
            child = subprocess.Popen(command, stdout=out, stderr=errors, env=os.environ | environment)
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - started
            child.returncode = os.waitstatus_to_exitcode(status)
            errors.seek(0)
            said = errors.read()
        if child.returncode not in (0, 1, 3) or "Traceback" in said:
            raise WordprobsError(f"{' '.join(command)} failed: {said.strip()[-300:]}")
        return Run(seconds, usage.ru_maxrss * _RSS_UNIT / 1e6, self.scratch / output, said)

    def wordprobs(self, *arguments: object, output: str = "output") -> Run:
        return self.python(_ENTRY, *arguments, output=output)

    def probe(self, name: str, *arguments: object, **environment: str) -> dict[str, float]:
        run = self.python("-m", f"{__package__}.probes", name, *arguments, PYTHONPATH=str(_ENTRY.parent), **environment)
        figures: dict[str, float] = json.loads(run.output.read_text())
        return figures

    def best_of(self, *runs: Callable[[], Run]) -> list[Run]:
        """They take turns, so that a change in the machine's load falls on all alike."""
        rounds = [[run() for run in runs] for _ in range(self.repeats)]
        return [min(column) for column in zip(*rounds, strict=True)]

    def batch(self) -> tuple[Path, int]:
        """A file of problems drawn from all the corpora, and their number."""
        texts = random.Random(0).sample(self.texts, min(self.problems, len(self.texts)))
        path = self.scratch / "batch.jsonl"
        path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        return path, len(texts)

    def one_kernel(self) -> Callable[[], Run]:
        """The least that any program which uses Numba can cost."""
        script = self.scratch / "one_kernel.py"
        if not script.exists():
            script.write_text(ONE_KERNEL)
            self.python(script)
        return lambda: self.python(script)


def mean_time(bench: Bench) -> Iterator[Line]:
    figures = bench.probe("mean", bench.reference, bench.repeats)
    yield _faster("Mean time a problem, ALG514, one core", figures["ours"], "`sympy.solve`", figures["sympy"], 2)
    yield Line("Problems a second, ALG514, one core", f"{1 / figures['ours']:,.0f}")


def tail_time(bench: Bench) -> Iterator[Line]:
    path, count = bench.batch()
    figures = bench.probe("tail", path)
    yield _at_most(f"99th percentile, {count:,} problems of all corpora", figures["p99"], "mean", figures["mean"], 10)


def search_times(bench: Bench) -> Iterator[Line]:
    for name, stems in (("the school sets", SCHOOL), ("ALG514", [bench.reference.stem])):
        if paths := [path for path in map(bench.reference.with_stem, stems) if path.exists()]:
            means = bench.probe("searches", bench.repeats, *paths)
            writer, engine = means["writer"], means["engine"]
            yield Line(f"Writing a problem's setups, {name}", _duration(writer), target="under 1 ms", met=writer < 1e-3)
            yield Line(f"The engine's search, {name}", _duration(engine), target="under 0.6 ms", met=engine < 6e-4)


def kernel_time(bench: Bench) -> Iterator[Line]:
    compiled = bench.probe("kernels", bench.reference, NUMBA_DISABLE_JIT="0")
    plain = bench.probe("kernels", bench.reference, NUMBA_DISABLE_JIT="1")
    for stage, title in (("solving", "Kernels in solving (search)"), ("training", "Kernels in training (gradient)")):
        yield _faster(title, compiled[stage], "`NUMBA_DISABLE_JIT=1`", plain[stage], 50)


def start_time(bench: Bench) -> Iterator[Line]:
    ours, floor = bench.best_of(lambda: bench.wordprobs("solve", PROBLEM), bench.one_kernel())
    yield _at_most("`solve TEXT`, whole process", ours.seconds, "one cached kernel", floor.seconds, 1.5)
    extra = ours.megabytes - floor.megabytes
    beside = f"one cached kernel, {floor.megabytes:.0f} MB"
    yield Line(
        "`solve TEXT`, peak memory", f"{ours.megabytes:.0f} MB", beside, f"{extra:+.0f} MB", "+60 MB", extra <= 60
    )


def first_time(bench: Bench) -> Iterator[Line]:
    """Kernels are compiled as they are needed, and a story of steps needs the most."""
    (floor,) = bench.best_of(bench.one_kernel())
    for kind, problem in (("system", PROBLEM), ("story", STORY)):
        fresh = bench.scratch / kind
        for name in ("kernels", "data"):
            shutil.copytree(DATA.parent / name, fresh / name, ignore=shutil.ignore_patterns("__pycache__"))
        compileall.compile_dir(fresh, quiet=1)  # as pip does
        no_cache = dict.fromkeys(("NUMBA_CACHE_DIR", "XDG_CACHE_HOME", "TMPDIR"), str(fresh))
        first = bench.python(shutil.copy(_ENTRY, fresh), "solve", problem, **no_cache)
        title = f"First `solve TEXT` after installing, a {kind}"
        line = _at_most(title, first.seconds, "one cached kernel", floor.seconds, 20)
        yield line._replace(met=line.met and "compiling" in first.errors)


def help_time(bench: Bench) -> Iterator[Line]:
    usage, version, floor = bench.best_of(
        lambda: bench.wordprobs("--help"), lambda: bench.wordprobs("--version"), lambda: bench.python("-c", "pass")
    )
    yield _at_most("`--help`", usage.seconds, "`python -c pass`", floor.seconds, 5)
    yield _at_most("`--version`", version.seconds, "`python -c pass`", floor.seconds, 5)


def jobs_time(bench: Bench) -> Iterator[Line]:
    path, count = bench.batch()
    one, two = (bench.wordprobs("solve", "--json", "-f", path, "--jobs", n, output=f"jobs{n}") for n in (1, 2))
    same = filecmp.cmp(one.output, two.output, shallow=False)
    title = f"`--jobs 2`, {count:,} problems, {'same' if same else 'DIFFERENT'} output"
    line = _faster(title, two.seconds, "`--jobs 1`", one.seconds, 1.6)
    yield line._replace(met=line.met and same)
    yield Line("Problems a second, all corpora, to JSON, `--jobs 1`", f"{count / one.seconds:,.0f}")
    yield Line("Peak memory of that run", f"{one.megabytes:.0f} MB")


def scaling(bench: Bench) -> Iterator[Line]:
    for stage, path in (("solving", bench.batch()[0]), ("training", bench.reference.parent)):
        figures = bench.probe(stage, path)
        count = int(figures["count"])
        yield _at_most(f"{stage.title()}, {count:,} problems", figures["all"], f"{count // 10:,}", figures["tenth"], 11)


def model_size(bench: Bench) -> Iterator[Line]:
    megabytes = sum(path.stat().st_size for path in DATA.glob("*.npz")) / 1e6
    yield Line("Bundled model", f"{megabytes:.1f} MB", target="at most 10 MB", met=megabytes <= 10)


MEASURES = {
    "mean": mean_time,
    "p99": tail_time,
    "search": search_times,
    "kernels": kernel_time,
    "start": start_time,
    "first": first_time,
    "help": help_time,
    "jobs": jobs_time,
    "scale": scaling,
    "size": model_size,
}


def _faster(measure: str, ours: float, other: str, theirs: float, target: float) -> Line:
    ratio = theirs / ours
    beside = f"{other}, {_duration(theirs)}"
    return Line(measure, _duration(ours), beside, f"{ratio:.2f}× as fast", f"at least {target}×", ratio >= target)


def _at_most(measure: str, ours: float, other: str, theirs: float, target: float) -> Line:
    ratio = ours / theirs
    beside = f"{other}, {_duration(theirs)}"
    return Line(measure, _duration(ours), beside, f"{ratio:.2f}× the time", f"at most {target}×", ratio <= target)


def _duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
