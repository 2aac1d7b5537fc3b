"""Our own values, with all that a result says of each."""

import contextlib
import math
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ...algebra.numeric import evaluate
from ...algebra.parser import parse_expression
from ...algebra.rationals import rational_value
from ...errors import InputError
from ...sources.naming.restating import stems_of
from ...text.units import Unit, unit_named
from ..bounds import relation_of
from ..result import Answer, Result, UnknownValue
from .formulas import in_degrees
from .vocabulary import Vocabulary

SIZES = frozenset(["larger", "smaller"])
_REMAINDER = re.compile(r"(\d+) remainder (\d+)")


class Target(NamedTuple):
    """One of our own values."""

    exact: Fraction
    reported: Fraction  # rounded as the question asks
    unit: Unit | None
    form: str = ""  # clock, ratio or remainder
    remainder: tuple[Fraction, ...] = ()  # the quotient and the remainder
    relation: str = "="
    letter: str = ""
    is_letter: bool = False  # the problem asks for this letter of its own
    names: frozenset[str] = frozenset()
    part: str | None = None


def targets_of(records: Sequence[Answer | UnknownValue], result: Result, problem: Vocabulary) -> list[Target]:
    targets = [_target(record, result, problem) for record in records]
    values = {unknown.value for unknown in result.unknowns if unknown.value is not None}
    if len(values) != 2 or any(target.names & SIZES for target in targets):
        return targets
    size = {max(values): {"larger"}, min(values): {"smaller"}}
    return [t._replace(names=t.names | size.get(r.value or 0, set())) for t, r in zip(targets, records, strict=True)]


def _target(record: Answer | UnknownValue, result: Result, problem: Vocabulary) -> Target:
    exact = reported = Fraction(str(record.value))
    with contextlib.suppress(InputError):  # too long to parse, so the reported value stands
        tree = in_degrees(parse_expression(record.exact or "", []))
        if math.isfinite(estimate := evaluate(tree, ())):
            exact = rational_value(tree) or Fraction(estimate)
    same = (one.name for one in result.unknowns if one.label == record.label)
    letter = (record.label if len(record.label) == 1 else next(same, "")).lower()
    # A word that only we use, such as the "first" of "first number", may fit either value.
    names = frozenset(stem for stem in stems_of(record.label) if stem in problem.told | SIZES or stem[0].isdigit())
    target = Target(exact, reported, unit_named(record.unit or ""), letter=letter, names=names - {letter})
    target = target._replace(is_letter=letter in problem.letters and len(record.label) == 1)
    if not isinstance(record, Answer):
        return target
    shown = record.display
    division = _REMAINDER.match(shown)
    form = "remainder" if division else "clock" if shown.endswith(".m.") else "ratio" if ":" in shown else ""
    remainder = tuple(map(Fraction, division.groups())) if division else ()
    return target._replace(form=form, remainder=remainder, relation=relation_of(shown)[0], part=record.part)
