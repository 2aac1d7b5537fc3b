"""Marks a working. Slips are found from its own lines; a wrong setup only against a result that is solved."""

import re
from collections.abc import Sequence

from ...algebra.expressions import Number
from ...errors import InputError
from ...text.limits import MAX_CHARACTERS
from ...text.markup import COLOUR
from ...text.reading import Reading
from ..forms.written import LABELS
from ..result import Result
from .judging import Judge, Judgement
from .record import Work, WorkLine
from .slips import Fault
from .trail import Trail

MOST_LINES = 100
MOST_CHARACTERS_A_LINE = 1000
UNSURE = "The calculation holds, but we cannot tell whether it is the one that the problem needs."
UNREAD = "No calculation or equation could be read here."
CARRIED_ON = "It carries on rightly from the lines above."


def lines_of(work: str | Sequence[str]) -> list[str]:
    """Raises InputError for what is no text, or is past the limits."""
    if not isinstance(work, str) and not (isinstance(work, Sequence) and all(isinstance(one, str) for one in work)):
        raise InputError("The work must be a string, or a list of them.", "bad_row")
    text = work if isinstance(work, str) else "\n".join(work)
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The work is longer than the limit of {MAX_CHARACTERS:,} characters.", "too_long")
    lines = [line.strip() for line in COLOUR.sub("", text).lstrip("\ufeff").splitlines()]
    lines = [line for line in lines if line and not re.fullmatch(r"```\w*", line)]
    if len(lines) > MOST_LINES or any(len(line) > MOST_CHARACTERS_A_LINE for line in lines):
        limits = f"{MOST_LINES} lines of {MOST_CHARACTERS_A_LINE:,} characters"
        raise InputError(f"The work is past the limit of {limits}.", "too_long")
    return lines


def mark(lines: list[str], problem: Reading, result: Result, hides: bool) -> Work:
    """The result must have its explanation. With `hides`, no message gives a right value away."""
    rewritten = (one.exact or "" for one in result.answers if one.label in LABELS.values())
    trail = Trail(lines, problem, next(rewritten, ""))
    is_solved = result.status == "solved" and all(one.value is not None for one in result.answers)
    blame, is_sound, remark, is_reached = Judge(trail, problem, result).judgement() if is_solved else Judgement()
    if is_reached:
        trail.forgive()
    if blame:
        trail.faults.setdefault(blame.line, Fault(blame.message))
    marked = [_marked(trail, number, is_sound or bool(blame), hides) for number in range(1, len(lines) + 1)]
    marked[-1].message = marked[-1].message or remark or None
    return Work(min(trail.faults, default=None), marked)


def _marked(trail: Trail, number: int, is_judged: bool, hides: bool) -> WorkLine:
    text, chains, first = trail.lines[number - 1], trail.chains[number - 1], min(trail.faults, default=0)
    if fault := trail.faults.get(number):
        return WorkLine(text, "wrong", f"{fault.message} {fault.detail * (not hides)}".rstrip())
    has_claim = any(len(chain.sides) > 1 for chain in chains)
    if 0 < first < number:
        return (
            WorkLine(text, "holds", CARRIED_ON)
            if has_claim
            else WorkLine(text, "cannot_tell", f"It rests on line {first}.")
        )
    is_setup = number in (*(one.line for one in trail.calculations), *(one.line for one in trail.premises))
    has_number = any(isinstance(side.tree, Number) for chain in chains for side in chain.sides)
    if is_judged or (not is_setup and (has_claim or not has_number)):
        return WorkLine(text, "holds")
    return WorkLine(text, "cannot_tell", UNSURE if has_claim else UNREAD)
