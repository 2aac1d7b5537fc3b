"""Read an English word problem, write its equations and solve them.

>>> import wordprobs
>>> wordprobs.solve("Pens cost $3 each. How much do 12 pens cost?").answers[0].value
36
"""

from __future__ import annotations

import functools
import importlib
import os
import sys

# This one file is also the package that holds kernels/ and data/, so that the project adds a single import name
# and Numba's cache sees the same module names in a checkout as in an installation.
_HERE = os.path.dirname(os.path.abspath(__file__))
_INSTALLED = os.path.join(_HERE, "wordprobs")
__path__ = [_INSTALLED if os.path.isdir(_INSTALLED) else _HERE]
__version__ = "0.1.0"

# Importing typing would be a large part of the time that --help takes. A user's type checker reads stubs/ instead.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import Any

    from kernels.solver.result import Expected, Result
    from kernels.solver.solver import Solver
    from kernels.solver.versions.varying import Version

# Each is imported when first used, so that importing wordprobs loads neither Numba nor SymPy.
_HOME_OF = {
    "Solver": "solver.solver",
    "Result": "solver.result",
    "Answer": "solver.result",
    "UnknownValue": "solver.result",
    "Alternative": "solver.result",
    "Explanation": "solver.explanation",
    "Work": "solver.marking.record",
    "Version": "solver.versions.varying",
    "WordprobsError": "errors",
    "InputError": "errors",
    "ModelError": "errors",
}
__all__ = ["solve", "solve_many", "vary", "main"]
__all__ += list(_HOME_OF)


def solve(
    text: str,
    *,
    id: str = "1",
    top: int = 0,
    explain: bool = False,
    expect: Expected | None = None,
    directions: str = "",
    setup: str | None = None,
    work: str | Sequence[str] | None = None,
    hint: bool = False,
) -> Result:
    """Solve one problem with the bundled model. Bad text gives a Result whose status is "error"."""
    return _bundled_solver().solve(
        text, id=id, top=top, explain=explain, expect=expect, directions=directions, setup=setup, work=work, hint=hint
    )


def solve_many(texts: Iterable[str], *, expect: Iterable[Expected | None] | None = None) -> Iterator[Result]:
    """Solve problems with the bundled model, in order, taking each only when its result is wanted."""
    return _bundled_solver().solve_many(texts, expect=expect)


def vary(
    text: str, versions: int = 1, *, seed: int = 0, id: str = "1", directions: str = "", setup: str | None = None
) -> list[Version]:
    """Give one problem other numbers, and each version its answers, with the bundled model."""
    return _bundled_solver().vary(text, versions, seed=seed, id=id, directions=directions, setup=setup)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line, with the process's own arguments unless others are given, and return its exit status."""
    return int(_internal("cli.main").main(argv, __version__))


@functools.cache
def _bundled_solver() -> Solver:
    solver: Solver = __getattr__("Solver")()
    return solver


def _internal(name: str) -> Any:
    return importlib.import_module(f"wordprobs.kernels.{name}")


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'wordprobs' has no attribute {name!r}")
    return getattr(_internal(_HOME_OF[name]), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if __name__ == "__main__":
    sys.exit(main())
