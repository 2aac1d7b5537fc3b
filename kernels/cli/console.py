"""Everything that goes to stderr: messages, the notice about compiling, and progress."""

import codecs
import contextlib
import io
import logging
import os
import sys
import time
from collections.abc import Iterator

from ..io.terminal import printable

PROGRESS_SECONDS = 0.5
COMPILING = "compiling the kernels for this machine; that is done once, and later runs start fast"
_SIGNS = {"×": "*", "÷": "/", "−": "-", "π": "pi", "√": "sqrt ", "²": "^2", "³": "^3", "≈": "~", "°": " deg"}
_SIGNS |= {"€": "EUR ", "£": "GBP ", "₹": "Rs ", "¥": "JPY "}


def say(message: str) -> None:
    print(f"wordprobs: {printable(message)}", file=sys.stderr, flush=True)


def write_utf8() -> None:
    """For output that is a file of a known encoding, whatever the terminal's is."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


@contextlib.contextmanager
def console() -> Iterator[None]:
    """While a command runs, the library's notices are shown, and no character is beyond what stdout can take."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        codecs.register_error("wordprobs", _spelled_out)
        sys.stdout.reconfigure(errors="wordprobs")
    log, notices = logging.getLogger("wordprobs"), _Notices()
    level = log.level
    log.setLevel(logging.INFO)
    log.addHandler(notices)
    try:
        yield
    finally:
        log.removeHandler(notices)
        log.setLevel(level)


def _spelled_out(error: UnicodeError) -> tuple[str, int]:
    """In an encoding that lacks the sign, "3 ? 4" would be no equation."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_SIGNS.get(sign, "?") for sign in error.object[error.start : error.end]), error.end


class _Notices(logging.Handler):
    """Says each thing once, however many kernels it is true of."""

    def __init__(self) -> None:
        super().__init__(logging.INFO)
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        message = COMPILING if record.levelno == logging.INFO else record.getMessage()
        if message not in self._said:
            self._said.add(message)
            say(message)


class Progress:
    """A count on one line of the terminal, unless the results themselves are scrolling past on it."""

    def __init__(self) -> None:
        self._wanted = sys.stderr.isatty() and not sys.stdout.isatty()
        self._started = self._shown = time.monotonic()
        self._count = 0
        self._width = 0

    def advance(self) -> None:
        self._count += 1
        if self._wanted and (now := time.monotonic()) - self._shown >= PROGRESS_SECONDS:
            self._shown = now
            self._show(f"{self._count:,} problems, {self._count / (now - self._started):,.0f} a second")

    def close(self) -> None:
        if self._width:
            self._show("")

    def _show(self, text: str) -> None:
        print(f"\r{text:<{self._width}}\r", end="", file=sys.stderr, flush=True)
        self._width = len(text)
