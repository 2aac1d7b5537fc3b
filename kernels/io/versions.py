"""The versions of a sheet and their keys, as plain text, as a table, or as pages to print."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..solver.versions.varying import Version
from .pages import frame
from .pages.mathml import text
from .pages.results import answer_html
from .plain import answer_line
from .terminal import one_line, printable
from .views import csv_line
from .worksheet import unwrapped

CSV_HEADER = csv_line(["id", "version", "text", "answer", "value", "unit", "choice", "varied", "message", "setup"])


class Varied(NamedTuple):
    """One problem of the sheet."""

    versions: list[Version]
    above: str  # its titles and instructions


def csv_row(version: Version) -> str:
    answers = version.answers
    values = "; ".join(str(one.exact if one.value is None else one.value) for one in answers)
    units = "; ".join(one.unit or "" for one in answers).strip("; ")
    varied = "yes" if version.varied else "no"
    own = (_answers(version), values, units, version.choice, varied, version.message)
    return csv_line([version.id, version.version, version.text, *own, version.setup if version.version == 1 else None])


def _sheets(problems: Sequence[Varied]) -> Iterator[tuple[int, list[tuple[Version, str]]]]:
    """Each version's problems, with what stands above them."""
    for k in range(len(problems[0].versions)):
        yield k + 1, [(one.versions[k], one.above) for one in problems]


def as_text(problems: Sequence[Varied]) -> Iterator[str]:
    for number, sheet in _sheets(problems):
        yield f"Version {number}\n\n"
        for version, above in sheet:
            words = unwrapped(version.text).replace("\n", "\n   ")
            yield printable(f"{above}\n\n" * bool(above) + f"{one_line(version.id)}. {words}\n\n") * bool(words)
    for number, sheet in _sheets(problems):
        yield f"Answer key, version {number}\n\n"
        for version, _ in sheet:
            choice, mark = (
                f" (choice {version.choice})" * bool(version.choice),
                f" [{_mark(version)}]" * bool(version.message),
            )
            yield one_line(f"{version.id}. {_answers(version)}{choice}{mark}") + "\n"
        yield "\n"
    setups = [first for first in (one.versions[0] for one in problems) if first.setup]
    yield "Setups of the problems as given, for review\n" * bool(setups)
    for first in setups:
        yield printable(
            f"\n{one_line(first.id)}.\n" + "".join(f"   {line}\n" for line in str(first.setup).splitlines())
        )


def _answers(version: Version) -> str:
    return " or ".join(map(answer_line, (version.answers, *version.other_solutions)))


def _mark(version: Version) -> str:
    return f"{'' if version.varied else 'NOT VARIED. '}{version.message}"


def as_page(problems: Sequence[Varied], title: str) -> Iterator[str]:
    yield frame.opening(title)
    for number, sheet in _sheets(problems):
        yield frame.section(f"{title}: version {number}", is_first=number == 1) + frame.FORM
        for version, above in sheet:
            yield frame.headings(above)
            yield frame.problem(version.id, version.text, frame.ROOM) * bool(version.text.strip())
    for number, sheet in _sheets(problems):
        rows = [(version, _key_row(version)) for version, _ in sheet]
        doubtful, sure = ([row for version, row in rows if version.varied != wanted] for wanted in (True, False))
        yield frame.section(f"{title}: key to version {number}")
        yield frame.table("To review", ["No.", "Answer", "Note"], doubtful)
        yield frame.table("Varied" * bool(doubtful), ["No.", "Answer", "Note"], sure)
    firsts = (one.versions[0] for one in problems)
    if setups := [frame.row(text(one.id), f"<pre>{text(one.setup)}</pre>") for one in firsts if one.setup]:
        yield frame.section(f"{title}: how each problem was read") + frame.table("", ["No.", "Setup"], setups)
    yield frame.END


def _key_row(version: Version) -> str:
    note = f'<div class="doubt">{text(_mark(version))}</div>' if version.message else ""
    return frame.row(text(version.id), answer_html(version.answers, version.other_solutions, version.choice), note)
