"""Marks that are left in text copied from a web page, a chat or a terminal."""

import re

_TAGS = "b|i|u|p|em|strong|br|div|span|li|ul|ol|font|sub"
_MARKUP = re.compile(
    rf"""\x1b\[[\d;]*m  # a colour code, which would be read as "32 m"
    | <sup>(?P<power>[^<>]{{1,20}})</sup>
    | </?(?:{_TAGS})(?:\ [a-z-]+="[^<>"]{{0,200}}")*\ ?/?>
    | &(?P<entity>\#\d{{2,5}}|[a-z]{{2,6}}\d{{0,2}});
    | (?<![\w)*])\*\*(?P<bold>[^\s*][^*]{{0,2000}}?)(?<=\S)\*\*(?![\w(*])""",
    re.VERBOSE,
)


def without_markup(text: str) -> str:
    """The length is kept, so that offsets stay those of the user's text."""
    if "<" in text or "&" in text or "**" in text or "\x1b" in text:
        return _MARKUP.sub(_plain, text)
    return text


def _plain(match: re.Match[str]) -> str:
    if match["bold"]:
        return f"  {without_markup(match['bold'])}  "
    if match["entity"]:
        import html

        return html.unescape(match[0]).ljust(len(match[0]))
    power = match["power"]
    if len(match[0]) == 3 and match[0][1] != "p" and f"</{match[0][1]}>" not in match.string:
        return match[0]  # "a<b>c" compares
    return ("" if not power else f"^{power}" if power.isdigit() else f"^({power})").ljust(len(match[0]))
