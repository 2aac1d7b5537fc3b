"""wordprobs train"""

import os
from argparse import Namespace
from pathlib import Path

from ..errors import ModelError
from ..io.labelled import attach_setups, labelled_files, read_labelled
from .console import say
from .inputs import read_options
from .training import training_options


def run(arguments: Namespace) -> int:
    files = labelled_files(arguments.files)
    output = Path(arguments.output)
    _check_output(output)
    problems = [problem for path in files for problem in read_labelled(path, read_options(arguments))]
    if arguments.setups and (spare := attach_setups(problems, arguments.setups)):
        say(f"{spare} setups have an id that no problem has")

    from ..learn.training import train
    from ..model.file import save_model

    save_model(train(problems, checkpoint=arguments.checkpoint, **training_options(arguments)), output)
    say(f"wrote {output} ({output.stat().st_size / 1e6:.1f} MB); use it with --model")
    return 0


def _check_output(output: Path) -> None:
    """Now, and not after minutes of training."""
    if output.is_dir():
        raise ModelError(f"cannot write {output}: it is a folder; name a file such as {output / 'model.npz'}")
    if not output.parent.is_dir():
        raise ModelError(f"cannot write {output}: there is no folder {output.parent}")
    if not os.access(output.parent, os.W_OK):
        raise ModelError(f"cannot write {output}: its folder is read-only")
    if output.exists():
        from ..model.file import check_replaceable

        check_replaceable(output)
