"""wordprobs benchmark"""

import os
import platform
import tempfile
from argparse import Namespace
from importlib.metadata import version
from pathlib import Path

from ...errors import InputError
from ...io.labelled import labelled_files, read_labelled
from ..console import say
from .measures import MEASURES, Bench


def run(arguments: Namespace) -> int:
    if not hasattr(os, "wait4"):
        raise InputError("the benchmark needs Linux or macOS, where it can read a process's peak memory")
    files = labelled_files([arguments.corpora])
    reference = next((path for path in files if path.stem == "alg514"), None)
    if reference is None:
        raise InputError(f"{arguments.corpora} holds no alg514.jsonl, which the comparison with SymPy needs")
    texts = dict.fromkeys(problem.text for path in files for problem in read_labelled(path) if not problem.holdout)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(reference, list(texts), Path(scratch), arguments.problems, arguments.repeats)
        say("compiling the kernels if need be")
        bench.wordprobs("warmup", "--training")
        print(f"{_machine()}\n\n| Measure | Ours | Beside | Ratio | Target | Met |\n|---|---|---|---|---|---|")
        for name in arguments.only:
            for line in MEASURES[name](bench):
                met = "" if line.met is None else "yes" if line.met else "no"
                print(f"| {' | '.join([*line[:-1], met])} |", flush=True)
    return 0


def _machine() -> str:
    packages = ", ".join(f"{name} {version(name)}" for name in ("Numba", "NumPy", "SymPy"))
    system = f"{platform.system()} {platform.machine()}"
    return f"{_processor()}, {os.cpu_count()} cores, {system}; Python {platform.python_version()}, {packages}"


def _processor() -> str:
    listing = Path("/proc/cpuinfo")
    lines = listing.read_text().splitlines() if listing.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor() or "unknown processor")
