"""Bugs of our own. One spoils the problem that met it, and never the run."""

import contextlib
import logging
import os
import traceback
from collections.abc import Iterator

INTERNAL_ERROR = "internal_error"
LOG = logging.getLogger("wordprobs.faults")


def report_fault(error: Exception) -> str:
    """Logs the traceback at level DEBUG, which fails any test, and gives a sentence for the user."""
    LOG.debug("a problem met a bug", exc_info=error)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{os.path.basename(frame.filename)}, line {frame.lineno}"
    return f"A bug in wordprobs stopped this problem ({type(error).__name__} in {place}); please report it."


@contextlib.contextmanager
def contained() -> Iterator[None]:
    """For work on one labelled row, which has no result to carry the message."""
    try:
        yield
    except Exception as error:
        LOG.warning("a row was left out. %s", report_fault(error))
