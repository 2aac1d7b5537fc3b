"""What every page has: its head and style, its headings, and a numbered problem."""

from ..worksheet import unwrapped
from .mathml import text

_STYLE = """
body { font: 12pt/1.45 system-ui, sans-serif; color: #111; background: #fff }
body { max-width: 46em; margin: 2em auto; padding: 0 1em }
h1 { font-size: 1.4em; margin: 0 0 .4em }
h2 { font-size: 1.1em; margin: 1.2em 0 .3em; break-after: avoid }
section + section { break-before: page; margin-top: 4em }
.form { margin: 0 0 1.5em; color: #444 }
.directions { font-style: italic; break-after: avoid }
.problem { display: grid; grid-template-columns: minmax(2.4em, max-content) minmax(0, 1fr); column-gap: .4em }
.problem { break-inside: avoid; margin-bottom: 1.2em }
.problem > b { max-width: 8em; overflow-wrap: anywhere }
.problem p { margin: 0 0 .4em; white-space: pre-wrap; tab-size: 14; overflow-wrap: anywhere }
.room { height: 7em; display: flex; align-items: end; justify-content: end; color: #444 }
table { border-collapse: collapse; width: 100% }
tr { break-inside: avoid }
th, td { text-align: left; vertical-align: baseline; padding: .3em .8em .3em 0 }
.key td, .key th { border-bottom: 1px solid #ccc; overflow-wrap: break-word }
.key td:first-child { width: 2.4em }
.key td:nth-child(2):not(:last-child) { width: 35% }
.working { width: auto; margin-bottom: .3em }
.working td:first-child { color: #444; max-width: 20em }
.doubt { border-left: 3px solid #b45309; padding-left: .5em }
small { display: block; color: #444; overflow-wrap: anywhere }
pre { font-size: .8em; margin: .3em 0; white-space: pre-wrap; overflow-wrap: anywhere }
math { font-size: 1.1em }
svg { display: block; width: 100%; max-width: 30em; font-size: 13px; margin: .3em 0 }
@page { margin: 18mm }
@media print { body { margin: 0; padding: 0; max-width: none } section + section { margin-top: 0 } }
"""
FORM = '<p class="form">Name: ______________________________ &emsp; Date: ______________</p>\n'
ROOM = '<div class="room">Answer: ____________________</div>'
END = "</section>\n</body>\n</html>\n"


def opening(title: str) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f"<title>{text(title)}</title>\n<style>{_STYLE}</style>\n</head>\n<body>\n"
    )


def section(title: str, is_first: bool = False) -> str:
    """It starts a new printed page."""
    return ("" if is_first else "</section>\n") + f"<section>\n<h1>{text(title)}</h1>\n"


def headings(lines: str) -> str:
    """The sheet's own titles and instructions."""
    return "".join(f'<p class="directions">{text(line)}</p>\n' for line in lines.splitlines())


def problem(number: str, words: str, below: str) -> str:
    """`below` is HTML."""
    return f'<div class="problem"><b>{text(number)}.</b><div><p>{text(unwrapped(words))}</p>{below}</div></div>\n'


def table(title: str, columns: list[str], rows: list[str]) -> str:
    head = "".join(f"<th>{name}</th>" for name in columns)
    heading = f"<h2>{text(title)}</h2>\n" * bool(title)
    return (
        f'{heading}<table class="key"><thead><tr>{head}</tr></thead>\n<tbody>\n{"".join(rows)}</tbody></table>\n'
        * bool(rows)
    )


def row(*cells: str) -> str:
    """The cells are HTML."""
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>\n"
