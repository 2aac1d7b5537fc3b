"""Make typography and LaTeX plain. Every change keeps the length, so that offsets stay those of the user's text."""

import re
from fractions import Fraction
from functools import cache

from ..tables import read_table
from .limits import MAX_NESTING
from .units import unit_named

_PLAIN = str.maketrans(
    dict.fromkeys("−–—‐‑‒﹣", "-")
    | dict.fromkeys("‘’′`´ʼ", "'")
    | dict.fromkeys("“”″„", '"')
    | dict.fromkeys("×·⋅∙∗", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("\xa0\u2009\u202f\u2007\ufeff", " ")
    | dict.fromkeys("º˚", "°")
    | {"İ": "I", "…": "."}  # the one capital whose lower case is longer
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}  # full-width forms
)
GAP = "\0"
"""Holds the place of something that takes no room on the page, until `closed_up` moves it out of the way."""
UNKNOWN = "\ue000"
"""In place of a LaTeX command that has no plain form."""

_MATH = re.compile(r"(?<![\\0-9$])(\$\$?)(?=[^\s$])((?:\\\$|[^$]){1,300}?)(?<=[^\s\\,])\1(?![0-9])")
_DISPLAYED = re.compile(r"(\$\$)(\s[^$]{1,300})\$\$")
_PROSE = re.compile(r"(?<![\\{a-z])(?!sqrt)[a-z]{3,}(?![^{}]*\})")
_FRACTION = re.compile(r"\\[cdt]?frac\s*(?:\{([^{}]*)\}|([0-9]))\s*(?:\{([^{}]*)\}|([0-9]))")
_GROUP = re.compile(
    r"(\^|\\sqrt(?:\[([0-9]+)\])?|\\(?:text[a-z]*|math[a-z]{2,3}|[mf]box|boxed|underline|emph|bm))\s*\{([^{}]*)\}"
)
_COMMAND = re.compile(r"\^\s*\(?\\circ\)?|\\(?:(?:begin|end|[hv]space)\{[^{}]*\}|[a-zA-Z]+|[^0-9])")
_TREEBANK = re.compile(r"-([lr])rb-", re.IGNORECASE)
_TYPED_SLASH = re.compile(r"(?<=[0-9])\\(?=[0-9])")
_OTHER_DIGIT = re.compile(r"(?![0-9])\d")
_THOUSANDS_MARK = re.compile(
    r"(?<=[0-9])(?:,\\!|\\[,;: ]|\\thinspace ?|['’_~\u2009\u202f\u066c])(?=[0-9]{3}(?![0-9\"]))"
)
_BRACED_MARK = re.compile(r"(?<=[0-9])\{([,.])\}(?=[0-9])")
_RAISED_POINT = re.compile(r"([$£€]?)(?<![0-9·.])([0-9]+)·(?=[0-9]+(?![0-9·.]*·) ?([a-z%]*))")
_RECURRING = re.compile(
    r"""(?<![0-9])([0-9]{0,20})\.([0-9]{0,20}?)
    (?:\\(?:overline|bar|dot)\s*\{?([0-9]{1,12})\}?(?:\\dot\{?([0-9])\}?)?
      |((?:[0-9][\u0304\u0305\u0307]){1,12})
      |([0-9]{1,6}?)\6{2,20}\ ?(?:\.\.\.|…|\\[lc]?dots)
      |([0-9])\7{0,20}\ (?:recurring|repeating)\b(?!\ (?!as|by|to|in|times|plus|minus|multiplied|divided|and)[a-z]{3})
      |(?<=\b0\.)\(([0-9]{1,12})\))""",
    re.VERBOSE,
)
_GAPPED = re.compile(r"(?<![\w.,\0])[\w.,\0]*?\w[.,]?\0+(?:[.,]?\0*\w|[\^°])[\w.,^\-−\0]*")
_UNREAD_SIGN = re.compile(f"[±∓∛∜∑∏∫‰⊕⊗⌊⌈∞{UNKNOWN}]")


def plain(text: str) -> str:
    if "." in text and (not text.isascii() or "..." in text or "\\" in text or "ing" in text or ".(" in text):
        text = _RECURRING.sub(_recurring, text)
    if not text.isascii() or "'" in text or "_" in text or "\\" in text or "{" in text or "~" in text:
        text = _with_plain_numbers(text)
    if not text.isascii():
        text = text.translate(_PLAIN)
    if "RB-" in text or "rb-" in text:  # brackets as the Penn Treebank spells them, which some corpora keep
        text = _TREEBANK.sub(lambda match: "  (  " if match[1] in "lL" else "  )  ", text)
    if text.count("$") > 1:
        text = _MATH.sub(_without_dollars, _DISPLAYED.sub(_without_dollars, text))
    return _without_latex(text) if "\\" in text or "^{" in text else text


def unread_sign(text: str, clean: str) -> str | None:
    """The first sign or command that changes a value and that nothing reads, as the user wrote it."""
    match = None if clean.isascii() else _UNREAD_SIGN.search(clean)
    if match is None:
        return None
    command = _COMMAND.match(text, match.start())
    return command[0] if command else match[0]


def closed_up(text: str) -> str:
    """Gaps become spaces. Those inside a word or a number go to its end first, so that it stays whole."""
    if GAP not in text:
        return text
    return _GAPPED.sub(_closed, text).replace(GAP, " ")


def _closed(match: re.Match[str]) -> str:
    word = match[0].lstrip(GAP)
    return word.replace(GAP, "").ljust(len(word)).rjust(len(match[0]))


def _with_plain_numbers(text: str) -> str:
    """Digits of any script, a comma for every mark of thousands, and the raised decimal point of "2·5 hours"."""
    text = _OTHER_DIGIT.sub(lambda match: str(int(match[0])), text).replace("\u066b", ".").replace("\u200b", GAP)
    text = _THOUSANDS_MARK.sub(lambda match: ",".ljust(len(match[0]), GAP), text)
    text = _BRACED_MARK.sub(lambda match: match[1].ljust(3, GAP), text)
    return closed_up(_RAISED_POINT.sub(_raised_point, text))


def _raised_point(match: re.Match[str]) -> str:
    measured = match[1] or (len(match[3]) > 1 or match[3] == "%") and match[3] != "in" and unit_named(match[3])
    return f"{match[0][:-1]}." if measured else match[0]


def _recurring(match: re.Match[str]) -> str:
    whole, fixed = match[1] or "0", match[2]
    period = re.sub(r"\D", "", "".join(filter(None, match.groups()[2:])))
    value = int(whole + fixed) + Fraction(int(period), 10 ** len(period) - 1)
    written = str(value / 10 ** len(fixed))
    return (written if len(written) <= len(match[0]) else UNKNOWN).ljust(len(match[0]))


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
    text = _TYPED_SLASH.sub("/", text)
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
    command, degree, inside = match.groups()
    if command == "^":
        written = f"^{inside}" if inside.isdigit() else f"^({inside})"
    elif degree:
        written = f"({inside})^(1/{degree})"
    else:
        written = f"sqrt({inside})" if command == "\\sqrt" else inside
    return written.ljust(len(match[0]))


def _command(match: re.Match[str]) -> str:
    name = match[0][1:]
    if match[0][0] == "^":
        return "°".rjust(len(match[0]))
    if name in _commands() or not name.isalpha():
        return _commands().get(name, "").rjust(len(match[0]))
    return UNKNOWN.ljust(len(match[0]))
