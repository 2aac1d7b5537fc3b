"""Whether one value that somebody gave is one of ours."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from ...text.units import Unit, convert, currency, same_currency, unit_named
from ..display import rounded
from ..result import Verdict
from .expected import Given
from .targets import Target
from .vocabulary import Vocabulary

NEAR = Fraction(1, 200)  # pi as 3.14 or 22/7, g as 9.81 and rounding along the way all stay within this

_BEST_FIRST: tuple[Verdict, ...] = ("agrees", "close", "cannot_tell", "differs")
_NOT_THEN = frozenset(["before", "after", "earlier", "later"])
_DAY = 24 * 60
_TEMPERATURE = (0, 0, 0, 0, 1, 0)
# A unit as it may be typed, and the units of ours for which it can stand.
_LOOSE_UNITS = {
    "pound": ("pound sterling",),
    "degree": ("degree Celsius", "degree Fahrenheit"),
    "degree Celsius": ("degree",),
    "degree Fahrenheit": ("degree",),
    "ounce": ("fluid ounce",),
    "meter/hour": ("mile/hour",),
}
_LETTER_UNITS = {"c": ("cent", "degree Celsius"), "f": ("degree Fahrenheit",), "k": ("kelvin",)}


def best(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=_BEST_FIRST.index)


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return max(verdicts, key=_BEST_FIRST.index)


def compare(target: Target, given: Given, problem: Vocabulary) -> Verdict:
    if problem.is_copied(given) or (given.form == "loose" and target.form == "ratio"):
        return "cannot_tell"
    if given.form == "loose":
        return best(["cannot_tell", compare(target, replace(given, form=""), problem)])
    if given.form or target.form == "clock":
        return _compare_forms(target, given, problem) if given.relation == "=" else "cannot_tell"
    if target.form == "remainder" and given.value.denominator == 1:
        return "cannot_tell" if given.value in target.remainder else "differs"
    sign = problem.sign_of(given.words, target.exact)
    if sign is None:
        return "cannot_tell"
    found = _compare_measures(target, replace(given, value=sign * given.value), problem)
    if found == "differs" and given.value == -target.exact < 0 and "down" in problem.asked_kinds:
        return "cannot_tell"  # a decrease of 25% may be written -25%
    return _with_relation(found, target, given, problem)


def _with_relation(found: Verdict, target: Target, given: Given, problem: Vocabulary) -> Verdict:
    ours, theirs = target.relation, given.relation
    if ours == theirs:
        return found
    if theirs == "=":
        # "14" answers "how many weeks at least?", but "x = 3" does not solve an inequality.
        if found == "differs" or (ours.endswith("=") and not target.is_letter):
            return found
        return "differs" if target.is_letter and target.letter in given.words else "cannot_tell"
    if ours == "=":
        if theirs in problem.bounds and found == "agrees":
            return "agrees"
        return "differs" if found == "agrees" and theirs not in (">=", "<=") and not problem.bounds else "cannot_tell"
    return "differs" if target.is_letter or ours[0] != theirs[0] else "cannot_tell"  # at least 15 may be above 14


def _compare_forms(target: Target, given: Given, problem: Vocabulary) -> Verdict:
    """Times, ratios and remainders, whose two numbers make one value."""
    value, first, second = target.exact, given.value, given.second
    if given.form == "remainder":
        if not target.remainder:
            return "cannot_tell"
        return "agrees" if target.remainder == (first, second) else "differs"
    if target.form == "clock":
        if given.form == "to" or given.unit or (not given.form and not (0 <= first <= 24 and first.denominator == 1)):
            return "cannot_tell"
        if not _NOT_THEN.isdisjoint(given.words):
            return "cannot_tell"
        half = problem.half_of_day(given.words)
        minutes = 60 * first + second if half is None else (60 * first + second) % (_DAY // 2) + 60 * half
        period = _DAY if given.form == "clock" or half is not None or not 1 <= first <= 12 else _DAY // 2
        return "agrees" if (rounded(value * 60, 0) - minutes) % period == 0 else "differs"
    if given.form in ("clock", "o'clock"):
        return "cannot_tell"
    if target.unit and target.unit.name in ("hour", "minute") and given.form == ":":
        is_same = first + second / 60 == value or (target.unit.name == "minute" and 60 * first + second == value)
        return "agrees" if is_same and given.unit in (None, target.unit) else "cannot_tell"
    if target.form != "ratio" and not problem.asks_ratio:
        return "cannot_tell"
    return "agrees" if second and first == value * second else "differs"


def _compare_measures(target: Target, given: Given, problem: Vocabulary) -> Verdict:
    ours, theirs = target.unit, _meant(given, target.unit, problem)

    def scaled(factor: Fraction | int) -> Verdict:
        return _compare_numbers(target.exact * factor, target.reported * factor, given)

    as_written = scaled(1)
    if theirs is None and len(given.noun) == 1 and given.noun != "a":
        return "cannot_tell"  # "36 k", "2 d"
    if ours == theirs:
        return as_written
    if theirs is None and ours is not None:
        if ours.name == "%":
            return best([as_written, scaled(Fraction(1, 100))])
        is_cents = currency(ours) and given.value in (target.exact * 100, target.exact / 100)
        return "close" if as_written == "differs" and is_cents else as_written
    assert theirs is not None
    if ours is None:
        if theirs.name == "%":
            return best([scaled(100), as_written]) if problem.asks_percent else scaled(100)
        if problem.is_only_unit(theirs):
            return as_written
        # We have no unit, so 2 may be what they call 120 minutes.
        return "cannot_tell" if as_written != "differs" or _may_be_converted(target.exact, given.value) else "differs"
    if ours.dimension != theirs.dimension:
        return "differs" if as_written == "differs" and "%" not in (ours.name, theirs.name) else "cannot_tell"
    if not same_currency(ours, theirs):
        return "cannot_tell"
    if ours.dimension == _TEMPERATURE and not problem.asks_change:
        return _compare_numbers(convert(target.exact, ours, theirs), convert(target.reported, ours, theirs), given)
    return scaled(ours.factor / theirs.factor)


def _meant(given: Given, ours: Unit | None, problem: Vocabulary) -> Unit | None:
    """Their unit, where it is ours put loosely: "pounds" for £, "$15" for $15 an hour, "$15 an hour" for $15."""
    theirs = given.unit
    if ours is None:
        return theirs
    names = _LOOSE_UNITS.get(theirs.name, ()) if theirs else _LETTER_UNITS.get(given.noun, ())
    loose = (unit for unit in map(unit_named, names) if unit and unit.dimension == ours.dimension)
    if theirs is None or names:
        return next((unit for unit in loose if theirs is None or unit == ours or currency(unit)), theirs)
    (our_top, _, our_per), (top, _, per) = ours.name.partition("/"), theirs.name.partition("/")
    if our_top == top and (per and not our_per and problem.is_asked_per(per) or not per and currency(ours)):
        return ours
    return theirs


def _may_be_converted(ours: Fraction, theirs: Fraction) -> bool:
    return any(ours == theirs * factor or theirs == ours * factor for factor in (3, 7, 12, 16, 24, 60, 100, 1000, 3600))


def _compare_numbers(exact: Fraction, reported: Fraction, given: Given) -> Verdict:
    gap = abs(given.value - exact)
    if given.value in (reported, exact):
        return "agrees"
    if exact.denominator == 1 and given.value.denominator == 1:
        return "differs"
    if gap <= abs(exact) / 10**9:
        return "agrees"
    if given.places is not None and gap <= abs(exact) / 4:
        # 2.3 will do for 7/3, but 2.25 is short enough to write out.
        enough = given.places >= 2 or (given.places == 1 and 100 % exact.denominator != 0)
        if enough and given.value == rounded(exact, given.places):
            return "agrees"
        if gap < Fraction(1, 10**given.places):
            return "close"
    tidy = 100 % exact.denominator == 0  # no rounding on the way to $12.50 excuses $12.55
    return "close" if gap <= abs(exact) * (NEAR / 10 if tidy else NEAR) else "differs"
