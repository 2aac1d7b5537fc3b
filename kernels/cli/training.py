"""What `train` and `evaluate --cross-validate` share: from options on the command line to those of training."""

from argparse import Namespace
from typing import Any

from .console import say


def training_options(arguments: Namespace) -> dict[str, Any]:
    """Only those that the user gave, so that the defaults live in one place."""
    from ..model.file import load_model

    given = {name: getattr(arguments, name) for name in ("sources", "without", "epochs", "seed")}
    if arguments.start is not None:
        given["start"] = load_model(arguments.start)
    return {name: value for name, value in given.items() if value is not None} | {"progress": say}
