"""Make typography and LaTeX plain. Every change keeps the length, so that offsets stay those of the user's text."""

import re
from functools import cache

from ..tables import read_table
from .limits import MAX_NESTING

_PLAIN = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣", "-")
    | dict.fromkeys("‘’′`´ʼ", "'")
    | dict.fromkeys("“”″„", '"')
    | dict.fromkeys("×·⋅∙∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("\xa0\u2009\u202f\u2007\u200b\ufeff", " ")
    | dict.fromkeys("º˚", "°")
    | {"İ": "I", "…": "."}  # the one capital whose lower case is longer
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width forms
)
_MATH = re.compile(r"(?<![\\0-9$])(\$\$?)(?=[^\s$])((?:\\\$|[^$]){1,300}?)(?<=[^\s\\,])\1(?![0-9])")
_PROSE = re.compile(r"(?<![\\{a-z])(?!sqrt)[a-z]{3,}(?![^{}]*\})")
_FRACTION = re.compile(r"\\[dt]?frac\s*(?:\{([^{}]*)\}|([0-9]))\s*(?:\{([^{}]*)\}|([0-9]))")
_GROUP = re.compile(r"(\^|\\sqrt|\\text[a-z]*|\\mathrm|\\mbox)\s*\{([^{}]*)\}")
_COMMAND = re.compile(r"\^\s*\(?\\circ\)?|\\(?:[a-zA-Z]+|[^0-9])")
_TREEBANK = re.compile(r"-([lr])rb-", re.IGNORECASE)
_TYPED_SLASH = re.compile(r"(?<=[0-9])\\(?=[0-9])")


def plain(text: str) -> str:
    if not text.isascii():
        text = text.translate(_PLAIN)
    if "RB-" in text or "rb-" in text:  # brackets as the Penn Treebank spells them, which some corpora keep
        text = _TREEBANK.sub(lambda match: "  (  " if match[1] in "lL" else "  )  ", text)
    if text.count("$") > 1:
        text = _MATH.sub(_without_dollars, text)
    return _without_latex(text) if "\\" in text or "^{" in text else text


def blank(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]


def _without_dollars(match: re.Match[str]) -> str:
    """Dollars round mathematics go; those of "$5 or 6$" are money."""
    margin = " " * len(match[1])
    return match[0] if _PROSE.search(match[2]) or " or " in match[2] else margin + match[2] + margin


@cache
def _commands() -> dict[str, str]:
    return {row[0]: row[1] for row in read_table("text/latex.txt", 2)}


def _without_latex(text: str) -> str:
    text = _TYPED_SLASH.sub("/", text).replace("{,}", "\0,\0")
    text = re.sub(r"[0-9]+(?:\0,\0[0-9]+)+", lambda match: match[0].replace("\0", "").rjust(len(match[0])), text)
    for _ in range(MAX_NESTING):
        inner_first = _FRACTION.sub(_fraction, _GROUP.sub(_group, text))
        if inner_first == text:
            break
        text = inner_first
    return _COMMAND.sub(_command, text)


def _fraction(match: re.Match[str]) -> str:
    top, bottom = (match[1] or match[2] or "").strip(), (match[3] or match[4] or "").strip()
    simple = top.isdigit() and bottom.isdigit()
    parts = [part if part.isalnum() and (len(part) == 1 or part.isdigit()) else f"({part})" for part in (top, bottom)]
    return ("/".join(parts) if simple else f"({'/'.join(parts)})").rjust(len(match[0]))


def _group(match: re.Match[str]) -> str:
    command, inside = match[1], match[2]
    if command == "^":
        written = f"^{inside}" if inside.isdigit() else f"^({inside})"
    else:
        written = f"sqrt({inside})" if command == "\\sqrt" else inside
    return written.ljust(len(match[0]))


def _command(match: re.Match[str]) -> str:
    written = "°" if match[0][0] == "^" else _commands().get(match[0][1:], "")
    return written.rjust(len(match[0]))
