"""Text that is safe to show on a terminal, and colour for it."""

import re

Styled = tuple[str, str | None]
"""A line, and the name of its style if it has one."""

# Control characters, the marks that reverse the direction of text, and bytes that were not decoded.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_STYLES = {"bold": "1", "dim": "2", "good": "1;32", "doubt": "1;33", "bad": "1;31"}


def printable(text: str) -> str:
    """Tabs and line ends stay."""
    return _UNSAFE.sub("\ufffd", text)


def one_line(text: str, width: int | None = None) -> str:
    text = " ".join(text.split())
    return printable(text if width is None or len(text) <= width else f"{text[: width - 3]}...")


def styled(text: str, style: str | None) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if style and text else text
