"""The command line's front door. Nothing heavy is imported until a command runs."""

from __future__ import annotations

import gc
import importlib
import os
import sys

from .arguments import build_parser

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import Namespace
    from collections.abc import Sequence

UNUSABLE = 2
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None, version: str) -> int:
    parser = build_parser(version)
    try:
        arguments = parser.parse_args(argv)
    except SystemExit as stop:
        return int(stop.code or 0)
    if arguments.command is None:
        parser.print_help(sys.stderr)
        return UNUSABLE
    if argv is not None:
        return _run(arguments)
    _own_the_process()
    status = _run(arguments)
    gc.freeze()  # spares Python a search through all of Numba's objects on the way out
    return status


def _own_the_process() -> None:
    """Settings that suit a command but would be rude in a program that only calls main([...])."""
    import signal

    # KeyboardInterrupt has to wait for a kernel to return, and Numba's compiler can swallow it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # NumPy would start a thread for each core, which costs time and address space; no matrix here is large.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # At its usual pace the collector takes a sixth of the start-up time, and finds nothing.
    gc.set_threshold(100_000)


def _run(arguments: Namespace) -> int:
    from ..errors import WordprobsError
    from .console import console, say

    try:
        with console():
            status: int = importlib.import_module(f"{__package__}.{arguments.command}").run(arguments)
            sys.stdout.flush()
            return status
    except WordprobsError as error:
        say(str(error))
        return UNUSABLE
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return PIPE_CLOSED
    except OSError as error:
        say(f"{error.filename or 'cannot write the results'}: {error.strerror}")
        _discard_output()
        return UNUSABLE


def _discard_output() -> None:
    """Or Python tries once more to flush it at exit, and complains."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
