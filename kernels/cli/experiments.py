"""wordprobs experiments"""

import importlib.util
from argparse import Namespace
from pathlib import Path

from ..errors import InputError
from ..io.labelled import read_labelled
from .console import say

CORPORA = ("alg514", "draw-train", "mawps", "openstax-algebra")


def run(arguments: Namespace) -> int:
    output = Path(arguments.output)
    require_plotting(output)
    files = {name: read_labelled(Path(arguments.corpora, f"{name}.jsonl")) for name in CORPORA}

    from ..learn.experiments.page import write_page

    corpora = {name: [problem for problem in problems if not problem.holdout] for name, problems in files.items()}
    say(f"wrote {write_page(corpora, output, arguments.epochs, say)}")
    return 0


def require_plotting(folder: Path) -> None:
    """Now, and not after minutes of work."""
    if importlib.util.find_spec("matplotlib") is None:
        raise InputError("drawing needs matplotlib: pip install matplotlib")
    if not folder.is_dir():
        raise InputError(f"there is no folder {folder}")
