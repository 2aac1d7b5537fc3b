# Installed as wordprobs/__init__.pyi, since type checkers cannot follow the __path__ that wordprobs.py sets.

from collections.abc import Iterable, Iterator, Sequence

from .kernels.errors import InputError as InputError
from .kernels.errors import ModelError as ModelError
from .kernels.errors import WordprobsError as WordprobsError
from .kernels.solver.explanation import Explanation as Explanation
from .kernels.solver.marking.record import Work as Work
from .kernels.solver.result import Alternative as Alternative
from .kernels.solver.result import Answer as Answer
from .kernels.solver.result import Expected
from .kernels.solver.result import Result as Result
from .kernels.solver.result import UnknownValue as UnknownValue
from .kernels.solver.solver import Solver as Solver
from .kernels.solver.versions.varying import Version as Version

__version__: str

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
) -> Result: ...
def solve_many(texts: Iterable[str], *, expect: Iterable[Expected | None] | None = None) -> Iterator[Result]: ...
def vary(
    text: str, versions: int = 1, *, seed: int = 0, id: str = "1", directions: str = "", setup: str | None = None
) -> list[Version]: ...
def main(argv: Sequence[str] | None = None) -> int: ...
