"""Marks that are left in text copied from a web page, a chat or a terminal."""

import html
import itertools
import re
from html.parser import HTMLParser

from .cleaning import GAP, closed_up

_INLINE = "a b big code em font i ins kbd label mark nobr small span strong sub sup tt u var"
_BLOCKS = (
    "article blockquote body br center dd div dl dt h1 h2 h3 h4 h5 h6 head hr html img li meta ol p pre section "
    "table tbody td th thead tr ul"
)
_UNREAD = "del s script strike style"  # what these hold is no part of the problem
_KIND = {tag: tags for tags in (_INLINE, _BLOCKS, _UNREAD) for tag in tags.split()}
_COMPARISON = re.compile(rf"<(?!/?(?:{'|'.join(_KIND)})\b[^<>]{{0,2000}}>|!--.{{0,2000}}?-->)", re.I | re.S)
COLOUR = re.compile(r"\x1b\[[\d;]*m")  # or it would be read as "32 m"
_EMPHASIS = re.compile(
    r"(?<![\w)*])(\*\*|(?<![\d)] )\*|__|`)([^\s*_`][^*`]{0,2000}?)(?<=[^\s_])\1(?![\w(*])",
)
_STRUCK = re.compile(r"~~[^~]{1,2000}~~")
_SUPERSCRIPT = re.compile(r"\x01([^\x01\x02]*)\x02(\0*[/⁄]\0*[0-9]+)?")
_FRACTION_APART = re.compile(r"(?<=[0-9])\0(?=\0*[0-9]+\0*[/⁄])")  # 2<span>1/2</span> is not 21/2
_NO_ENTITY = re.compile(r"&(?!(?:[a-zA-Z]\w{0,30}|#\d{1,7}|#[xX][\da-fA-F]{1,6});)")


def without_markup(text: str) -> str:
    """The length is kept, so that offsets stay those of the user's text."""
    if "\x1b" in text:
        text = COLOUR.sub(lambda match: " " * len(match[0]), text)
    if "<" in text or "&" in text:
        text = _Blanker(text).plain()
    if "~~" in text:
        text = _STRUCK.sub(lambda match: " " * len(match[0]), text)
    if "*" in text or "__" in text or "`" in text:
        text = _EMPHASIS.sub(lambda match: match[2].center(len(match[0])), text)
    return text


class _Blanker(HTMLParser):
    """Writes over each tag and entity where it stands."""

    def __init__(self, text: str) -> None:
        super().__init__(convert_charrefs=False)
        self._text, self._written = text, list(text)
        self._lower = text.lower()
        self._line_starts = [0, *itertools.accumulate(len(line) + 1 for line in text.split("\n"))]
        self._open: dict[str, int] = {}

    def plain(self) -> str:
        # The parser would take "x<y and y>3" for a tag, and would stop at a lone "&#".
        self.feed(_NO_ENTITY.sub(" ", _COMPARISON.sub(" ", self._text)))
        written = _SUPERSCRIPT.sub(_raised, "".join(self._written)).replace("\x01", GAP).replace("\x02", GAP)
        return closed_up(_FRACTION_APART.sub(" ", written))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        closed = f"</{tag}" in self._lower
        if not closed and (len(tag) == 1 and tag != "p" or any(value is None for _, value in attrs)):
            return  # "a<b>c" and "if a<p and q>3" compare
        self._open[tag] = self._at()
        self._write_tag(tag, len(self.get_starttag_text() or ""), "\x01")

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        at = self._at()
        if _KIND.get(tag) is _UNREAD and tag in self._open:
            start = self._open.pop(tag)
            self._written[start:at] = " " * (at - start)
        self._write_tag(tag, self._text.index(">", at) + 1 - at, "\x02")

    def handle_comment(self, data: str) -> None:
        self._write("", len(f"<!--{data}-->"), " ")

    def handle_entityref(self, name: str) -> None:
        entity = f"&{name};"
        self._write(html.unescape(entity), len(entity), GAP)

    def handle_charref(self, name: str) -> None:
        self.handle_entityref(f"#{name}")

    def _at(self) -> int:
        line, column = self.getpos()
        return self._line_starts[line - 1] + column

    def _write_tag(self, tag: str, length: int, sup_mark: str) -> None:
        if _KIND.get(tag) is _INLINE:
            self._write(sup_mark * (tag == "sup"), length, GAP)
        else:
            self._write("\n" * (tag in ("br", "li", "p", "tr", "div")), length, " ")

    def _write(self, plain: str, length: int, filler: str) -> None:
        at = self._at()
        length = min(length, len(self._written) - at)
        self._written[at : at + length] = plain[:length].ljust(length, filler)


def _raised(match: re.Match[str]) -> str:
    """A power, the ending of "5th", or the top of a fraction whose bottom is a subscript."""
    raised = match[1].replace(GAP, "").strip()
    if match[2] and raised.isdigit() and GAP * len("<sub>") in match[2].lstrip(GAP):
        return f" {raised}{match[2].replace(GAP, '')}".ljust(len(match[0]))
    if raised in ("o", "°"):
        written = "°"
    elif raised in ("st", "nd", "rd", "th", ""):
        written = raised
    else:
        written = f"^{raised}" if re.fullmatch(r"[-−]?\d+", raised) else f"^({raised})"
    return written.ljust(len(match[1]) + 2, GAP)[: len(match[1]) + 2] + (match[2] or "")
