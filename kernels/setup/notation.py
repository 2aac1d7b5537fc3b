"""Read a setup's text into its lines. What they mean together is found in `resolving`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..algebra.expressions import Equation, Expression, Operation, Unknown, apply, constant
from ..algebra.parser import is_reserved, parse_expression
from ..errors import InputError
from ..text.limits import check_length
from ..text.markup import COLOUR
from ..text.reading import Span
from ..text.units import unit_named

MOST_LINES = 200
BOUNDS = {"at least": ">=", "at most": "<=", "more than": ">", "less than": "<"}
"""The forms of an answer that is a boundary, each with the side on which the solutions lie."""
FORMS = ("clock", "ratio", "fraction", "remainder")
LEAST, GREATEST, SUM, COUNT = "least", "greatest", "sum of", "how many"
"""What may be asked of all the solutions in whole numbers."""

_NAME = r"[A-Za-z][A-Za-z0-9_]*"
_MARKED = re.compile(rf"(?:(?<![\w.])({_NAME})\s*)?\[([^\[\]]*)\]")
_RELATION = re.compile(r"(<=|>=|!=|≤|≥|≠|[<>=])")
_SIGNS = {"≤": "<=", "≥": ">=", "≠": "!="}
_COUNTED = re.compile(r"(?:1/|[^\W\d_])\w*(?:[ /*^'-]\w+)*")
_GIVEN = re.compile(rf"given\s+({_NAME}(?:\s*,\s*{_NAME})*)")
_ROUNDING = re.compile(r"round to (-?\d\d?) (place|figure)s?")
_CHOICE = re.compile(r"(which|whether) (?=[\w(-])(.+)")
_TALLY = re.compile(rf"({LEAST}|{GREATEST}|{SUM}) (?=[\w(])(.+)")
_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_REQUEST = re.compile(
    rf"(?:\((?P<part>[a-f]|i{{1,3}}|iv)\)\s+(?=[A-Za-z]))?(?:(?P<bound>{'|'.join(BOUNDS)})\s+)?"
    rf"(?P<asked>.*?)(?:\s+as\s+(?P<form>\w+))?"
)


class Relation(NamedTuple):
    left: Expression
    sign: str  # =, <, <=, >, >= or !=
    right: Expression
    line: int
    words: Span | None  # its comment
    origin: str = ""  # the law that a proposer took it from


class Request(NamedTuple):
    expression: Expression
    text: str
    unit: str | None
    form: str
    part: str | None
    line: int
    options: tuple[tuple[str, Equation], ...] = ()  # as in Asked
    tally: str = ""


@dataclass(slots=True)
class Lines:
    """In the expressions, Unknown(k) is names[k]."""

    names: list[str] = field(default_factory=list)
    first_lines: list[int] = field(default_factory=list)  # where each name is first met
    units: dict[int, str] = field(default_factory=dict)  # a Unit's name, or the thing that is counted
    whole: set[int] = field(default_factory=set)
    given: set[int] = field(default_factory=set)  # letters that have no number
    relations: list[Relation] = field(default_factory=list)
    requests: list[Request] = field(default_factory=list)
    places: int | None = None
    figures: int | None = None


def bad_line(line: int, fault: str) -> InputError:
    return InputError(f"Line {line} of the setup: {fault}", "bad_setup")


def tidied(setup: str) -> str:
    """Without colour codes, or the apostrophe that our CSV puts before a minus sign. Lines keep their numbers."""
    return "\n".join(line.rstrip() for line in COLOUR.sub("", setup).lstrip("\ufeff'").rstrip().splitlines())


def read_setup(text: str) -> Lines:
    check_length(text)
    lines, start = Lines(), 0
    rows = text.splitlines(keepends=True)
    if len(rows) > MOST_LINES:
        raise InputError(f"The setup has more than {MOST_LINES} lines, which is the limit.", "too_long")
    for number, row in enumerate(rows, 1):
        code, _, comment = row.partition("#")
        end = start + len(row.rstrip())
        try:
            _read_line(
                lines, " ".join(code.split()), number, (end - len(comment.strip()), end) if comment.strip() else None
            )
        except InputError as error:
            raise bad_line(number, str(error)[0].lower() + str(error)[1:]) from None
        lines.first_lines += [number] * (len(lines.names) - len(lines.first_lines))
        start += len(row)
    if not lines.requests:
        raise InputError('The setup asks for nothing; add a line such as "? total".', "bad_setup")
    return lines


def _read_line(lines: Lines, code: str, number: int, words: Span | None) -> None:
    if code.startswith("?"):
        lines.requests += [_request(lines, item.strip(), number) for item in _items(code[1:])]
    elif given := _GIVEN.fullmatch(code):
        lines.given.update(_slot(lines, name.strip()) for name in given[1].split(","))
    elif rounding := _ROUNDING.fullmatch(code):
        count, is_places = int(rounding[1]), rounding[2] == "place"
        if count < 1 and not is_places:
            raise InputError("there must be at least one figure.")
        lines.places, lines.figures = (count, None) if is_places else (None, count)
    elif code:
        *sides, last = _RELATION.split(_unmarked(lines, code))
        if not sides and not _MARKED.sub("", code).strip(" ,"):
            return  # only "x [meter], y [whole]"
        if not sides:
            raise InputError(f'{code[:40]!r} is no equation or inequality, and does not start with "?".')
        trees = [_expression(lines, side) for side in (*sides[::2], last)]
        for left, sign, right in zip(trees, sides[1::2], trees[1:], strict=False):
            lines.relations.append(Relation(left, _SIGNS.get(sign, sign), right, number, words))


def _items(text: str) -> list[str]:
    """Divided at the commas that no bracket holds."""
    items, depth = [""], 0
    for character in text:
        depth += (character in "([") - (character in ")]")
        if character == "," and not depth:
            items.append("")
        else:
            items[-1] += character
    return items


def _request(lines: Lines, text: str, number: int) -> Request:
    match = _REQUEST.fullmatch(text)
    assert match
    if match["form"] and (match["form"] not in FORMS or match["bound"]):
        raise InputError(f'an answer can be shown as one of {", ".join(FORMS)}, or be a bound such as "at least".')
    if choice := _CHOICE.fullmatch(match["asked"]):
        if match["form"] or match["bound"]:
            raise InputError(f'the answer to "{choice[1]}" is in words, and cannot be shown another way.')
        stated = _unmarked(lines, choice[2])
        expression, options = (_which if choice[1] == "which" else _whether)(lines, stated)
        return Request(expression, f"{choice[1]} {stated}", None, "", match["part"], number, options)
    if match["asked"] == COUNT:
        return Request(constant(1), "solutions", None, "", match["part"], number, tally=COUNT)
    if tally := _TALLY.fullmatch(match["asked"]):
        inner = _request(lines, tally[2], number)
        if inner.tally or inner.options or inner.form or match["bound"]:
            raise InputError(f'"{tally[1]}" takes a plain expression, as in "? {tally[1]} n".')
        form = match["form"] or ""
        return inner._replace(text=f"{tally[1]} {inner.text}", form=form, part=match["part"], tally=tally[1])
    asked, unit = match["asked"], None
    last = re.fullmatch(r"(.*?)\s*\[([^\[\]]*)\]", asked)
    if last and not re.fullmatch(_NAME, last[1]):  # the unit of "? 60*t [minute]" is the answer's, and not t's
        asked, unit = last[1], _unit(last[2])
    asked = _unmarked(lines, asked)
    form = match["bound"] or match["form"] or ""
    return Request(_expression(lines, asked), asked.strip(), unit, form, match["part"], number)


def _which(lines: Lines, text: str) -> tuple[Expression, tuple[tuple[str, Equation], ...]]:
    best = _expression(lines, text)
    names = (
        list(_rivals(best, best.operator)) if isinstance(best, Operation) and best.operator in ("min", "max") else []
    )
    slots = [name.slot for name in names if isinstance(name, Unknown)]
    if len(slots) < max(len(names), 2):
        raise InputError('"which" takes the min or max of names, as in "? which min(small, large)".')
    return best, tuple((lines.names[slot].replace("_", " "), Equation(Unknown(slot), best)) for slot in slots)


def _rivals(part: Expression, operator: str) -> Iterator[Expression]:
    if isinstance(part, Operation) and part.operator == operator:
        for operand in part.operands:
            yield from _rivals(operand, operator)
    else:
        yield part


def _whether(lines: Lines, text: str) -> tuple[Expression, tuple[tuple[str, Equation], ...]]:
    parts = _RELATION.split(text)
    if len(parts) != 3:
        raise InputError('"whether" takes one comparison, as in "? whether cost <= 20".')
    left, sign, right = _expression(lines, parts[0]), _SIGNS.get(parts[1], parts[1]), _expression(lines, parts[2])
    options = ("yes", Equation(left, right, sign=sign)), ("no", Equation(left, right, sign=_OPPOSITES[sign]))
    return apply("-", left, right), options


def _expression(lines: Lines, text: str) -> Expression:
    if not text.strip():
        raise InputError("an expression is missing.")
    return parse_expression(text.strip(), lines.names)


def _unmarked(lines: Lines, code: str) -> str:
    """Without the square brackets, whose marks are recorded."""

    def record(match: re.Match[str]) -> str:
        if not match[1]:
            raise InputError("square brackets follow a name, and hold its unit; use round ones to group.")
        slot = _slot(lines, match[1])
        for mark in filter(None, map(str.strip, match[2].split(","))):
            if mark == "whole":
                lines.whole.add(slot)
            elif lines.units.setdefault(slot, _unit(mark)) != _unit(mark):
                raise InputError(f"{match[1]} has two units, {lines.units[slot]} and {_unit(mark)}.")
        return match[1]

    return _MARKED.sub(record, code)


def _unit(mark: str) -> str:
    unit = unit_named(mark.strip())
    if unit is None and not _COUNTED.fullmatch(mark.strip()):
        raise InputError(f"{mark[:40]!r} is no unit; use round brackets to group.")
    return unit.name if unit else mark.strip()


def _slot(lines: Lines, name: str) -> int:
    found = None if is_reserved(name) else parse_expression(name, lines.names)
    if not isinstance(found, Unknown):
        raise InputError(f"{name} cannot be a name, since it is a function or a constant.")
    return found.slot
