"""Compare a result with the answer that somebody expected."""

import contextlib
import math
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import chain, permutations
from typing import NamedTuple

from ..algebra.expressions import Expression, Letter, Operation, apply, constant
from ..algebra.numeric import evaluate
from ..algebra.parser import parse_expression
from ..algebra.rationals import rational_value
from ..errors import InputError
from ..jit.postfix import trial_value
from ..text.units import DIMENSIONS, Unit, convert, unit_named
from .display import rounded
from .expected import Given, joined, read_expected
from .result import Answer, Result, UnknownValue, Verdict

MAX_VALUES = 6
MAX_CHARACTERS = 300
NEAR = Fraction(1, 200)  # pi as 3.14 or 22/7, g as 9.81 and rounding along the way all stay within this

_BEST_FIRST: tuple[Verdict, ...] = ("agrees", "close", "cannot_tell", "differs")
_OPTION = re.compile(r"\(?([A-Ea-e])[.)]?")
_ACCOUNTANTS_MINUS = re.compile(r"\((\$?[\d,.]+)\)|(\$?[\d,.]+)-")  # a spreadsheet may write -5 as (5)
_COLON = re.compile(r"(\d+)\s*(?::|to)\s*(\d+)")
_REMAINDER = re.compile(r"(\d+)\s*(?:r|rem|remainder)\.?\s*(\d+)", re.IGNORECASE)
_MONEY = DIMENSIONS.index("money")


class _Target(NamedTuple):
    """One of our own values."""

    exact: Fraction
    reported: Fraction  # rounded as the question asks
    unit: Unit | None
    names: set[str]


def verdict(result: Result, expected: str) -> Verdict:
    """Only a result that is solved can say that somebody else is wrong."""
    expected = expected.strip()
    if not result.answers or not 0 < len(expected) <= MAX_CHARACTERS:
        return "cannot_tell"
    ways = [expected]
    if marked := _ACCOUNTANTS_MINUS.fullmatch(expected):
        ways.append(f"-{marked[1] or marked[2]}")
    solutions = (result.answers, *result.other_solutions)
    found = _best([_compare(result, answers, way) for answers in solutions for way in ways])
    return "cannot_tell" if found == "differs" and result.status != "solved" else found


def _best(verdicts: Sequence[Verdict]) -> Verdict:
    return min(verdicts, key=_BEST_FIRST.index)


def _worst(verdicts: Sequence[Verdict]) -> Verdict:
    return max(verdicts, key=_BEST_FIRST.index)


def _compare(result: Result, answers: list[Answer], expected: str) -> Verdict:
    if not answers:
        return "differs"
    if result.choice and (option := _OPTION.fullmatch(expected)):
        return "agrees" if option[1].lower() == result.choice.lower() else "differs"
    if any(answer.value is None for answer in answers):
        return _compare_formula(answers[0].exact or "", expected) if len(answers) == 1 else "cannot_tell"
    if len(answers) == 1 and (special := _compare_written_form(answers[0], expected)):
        return special
    targets = [_target(answer, result.unknowns) for answer in answers]
    others: list[Answer | UnknownValue] = [*result.unknowns, *chain(result.answers, *result.other_solutions)]
    spare = [_target(other, result.unknowns) for other in others if other.value is not None]
    givens = read_expected(expected)
    whole = joined(givens)
    if not givens or len(givens) > MAX_VALUES or len(targets) > MAX_VALUES:
        return "cannot_tell"
    return _compare_lists(targets, whole if len(whole) >= len(targets) else givens, spare)


def _compare_lists(targets: list[_Target], givens: list[Given], spare: list[_Target]) -> Verdict:
    """In any order, unless the values are named. Values beyond those asked for must be true of the problem too."""
    known = {name for target in (*targets, *spare) for name in target.names}

    def compare(target: _Target, given: Given) -> Verdict:
        name = _stem(given.name)
        return "differs" if name in known and name not in target.names else _compare_values(target, given)

    table = [[compare(target, given) for given in givens] for target in targets]
    if len(givens) < len(targets):
        part = _worst([_best(column) for column in zip(*table, strict=True)])
        return "differs" if part == "differs" else "cannot_tell"
    # An extra number may be working or part of a sentence, so it cannot make a right answer wrong.
    extra: list[Verdict] = [
        "agrees" if any(compare(target, given) == "agrees" for target in spare) else "cannot_tell" for given in givens
    ]
    pairings = (
        [*(row[k] for row, k in zip(table, order, strict=True)), *(v for k, v in enumerate(extra) if k not in order)]
        for order in permutations(range(len(givens)), len(targets))
    )
    return _best([_worst(pairing) for pairing in pairings])


def _target(record: Answer | UnknownValue, unknowns: list[UnknownValue]) -> _Target:
    exact = reported = Fraction(str(record.value))
    with contextlib.suppress(InputError):  # too long to parse, so the reported value stands
        tree = _in_degrees(parse_expression(record.exact or "", []))
        if math.isfinite(estimate := evaluate(tree, ())):
            exact = rational_value(tree) or Fraction(estimate)
    letters = [unknown.name for unknown in unknowns if (unknown.label, unknown.exact) == (record.label, record.exact)]
    names = {_stem(word) for word in (*re.findall(r"[\w-]+", record.label.replace("'s", "")), *letters)}
    return _Target(exact, reported, unit_named(record.unit) if record.unit else None, names)


def _stem(word: str) -> str:
    return word.lower().removesuffix("s") if len(word) > 2 else word.lower()


def _compare_values(target: _Target, given: Given) -> Verdict:
    ours, theirs = target.unit, given.unit
    percent = [unit is not None and unit.name == "%" for unit in (ours, theirs)]
    as_written = _compare_numbers(target.exact, target.reported, given)
    if given.clock:
        return "agrees" if rounded(target.exact * 60, 0) % (24 * 60) == given.value * 60 % (24 * 60) else "differs"
    if percent[0] != percent[1] and None in (ours, theirs):
        factor = Fraction(1, 100) if percent[0] else Fraction(100)
        return _best([as_written, _compare_numbers(target.exact * factor, target.reported * factor, given)])
    if ours and theirs and ours != theirs:
        if ours.dimension != theirs.dimension:
            return "differs" if as_written == "differs" else "cannot_tell"
        if ours.dimension[_MONEY] and ours.factor == theirs.factor:  # two currencies
            return "cannot_tell"
        return _compare_numbers(convert(target.exact, ours, theirs), convert(target.reported, ours, theirs), given)
    unit = ours or theirs
    if as_written == "differs" and unit and unit.dimension[_MONEY] and ours != theirs:
        return "close" if given.value in (target.exact * 100, target.exact / 100) else "differs"  # cents for dollars
    if as_written == "differs" and theirs and not ours and _may_be_converted(target.exact, given.value):
        return "cannot_tell"
    return as_written


def _may_be_converted(ours: Fraction, theirs: Fraction) -> bool:
    """We have no unit, so 2 may be what they call 120 minutes."""
    return any(ours == theirs * factor or theirs == ours * factor for factor in (3, 7, 12, 16, 24, 60, 100, 1000, 3600))


def _compare_numbers(exact: Fraction, reported: Fraction, given: Given) -> Verdict:
    gap = abs(given.value - exact)
    if given.value == reported or gap <= abs(exact) / 10**9:
        return "agrees"
    if exact.denominator == 1 and given.value.denominator == 1:
        return "differs"
    if given.places is not None and gap <= abs(exact) / 4:
        # 2.3 will do for 7/3, but 2.25 is short enough to write out.
        enough = given.places >= 2 or (given.places == 1 and 100 % exact.denominator != 0)
        if enough and given.value == rounded(exact, given.places):
            return "agrees"
        if gap < Fraction(1, 10**given.places):
            return "close"
    tidy = 100 % exact.denominator == 0  # no rounding on the way to $12.50 excuses $12.55
    return "close" if gap <= abs(exact) * (NEAR / 10 if tidy else NEAR) else "differs"


def _compare_written_form(answer: Answer, expected: str) -> Verdict | None:
    """Remainders, ratios and times with no a.m. or p.m., whose two numbers make one value."""
    value = _target(answer, []).exact
    if theirs := _REMAINDER.fullmatch(expected):
        ours = _REMAINDER.fullmatch(answer.display)
        if ours is None:
            return "cannot_tell"
        return "agrees" if ours.groups() == theirs.groups() else "differs"
    pair = _COLON.fullmatch(expected)
    if answer.display.endswith(("a.m.", "p.m.")):
        time = re.fullmatch(r"(\d+)(?::(\d\d))?(?: o'clock)?", expected)
        minutes = time and 60 * int(time[1]) + int(time[2] or 0)
        return None if minutes is None else "agrees" if (rounded(value * 60, 0) - minutes) % 720 == 0 else "differs"
    if pair is None:
        return None
    first, second = map(int, pair.groups())
    if first == value * second:
        return "agrees"
    if answer.unit in ("hour", "minute") and first + Fraction(second, 60) == value:
        return "agrees"
    return "differs" if ":" in answer.display else "cannot_tell"


def _compare_formula(exact: str, expected: str) -> Verdict:
    """Two formulas are the same if they agree at trial values. In theirs, mg is m times g."""
    names: list[str] = []
    try:
        ours = parse_expression(exact, names)
        known = list(names)
        text = re.sub(r"[A-Za-z]+", lambda word: _as_product(word[0], known), expected.rpartition("=")[2])
        theirs = parse_expression(text, names)
    except InputError:
        return "cannot_tell"
    trials = [[trial_value(k + 20 * attempt) for k in range(len(names))] for attempt in range(6)]
    pairs = [(evaluate(_in_degrees(ours), trial), evaluate(theirs, trial)) for trial in trials]
    same = [math.isclose(a, b, rel_tol=1e-9) for a, b in pairs if math.isfinite(a + b)]
    if not same or names != known or not re.search("[A-Za-z]", text):
        return "cannot_tell"
    return "agrees" if all(same) else "differs"


def _as_product(word: str, names: list[str]) -> str:
    return word if word in names or not set(word) <= set(names) else f"({'*'.join(word)})"


def _in_degrees(expression: Expression) -> Expression:
    """`exact` has its angles in radians, and our parser takes them for degrees."""
    if not isinstance(expression, Operation):
        return expression
    operator, operands = expression.operator, tuple(map(_in_degrees, expression.operands))
    degree = apply("/", Letter("pi"), constant(180))
    if operator in ("sin", "cos", "tan"):
        return apply(operator, apply("/", operands[0], degree))
    plain = Operation(operator, operands)
    return apply("*", plain, degree) if operator in ("asin", "acos", "atan") else plain
