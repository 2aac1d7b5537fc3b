"""Whether a claim about numbers is true, as loosely as people mean it, and if not, which usual slip it is."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from ...algebra.expressions import Expression, Letter, Number, Operation, apply, constant, leaves, signed_terms
from ...algebra.numeric import evaluate
from ...algebra.rationals import nearest_simple
from ...text.reading import Reading
from ..worked.figures import Figure
from .claims import Chain, Side

_CLOCK_LIKE = re.compile(r"\d\d?\.\d\d|\d{4}")  # 9.40 and 0940
DRIFT = 0.004  # what rounding on the way, or 3.14 for π, can do to a result


class Fault(NamedTuple):
    message: str
    detail: str = ""  # gives a right value away, so a hint leaves it out


def value_of(tree: Expression) -> float:
    return evaluate(tree, ())


def is_near(a: float, b: float, tolerance: float = 1e-9) -> bool:
    return math.isclose(a, b, rel_tol=tolerance, abs_tol=1e-12)


def is_rounding_of(exact: float, written: float, places: int | None) -> bool:
    """Rounded or cut short. A whole number may also be rounded up, as a count of buses is."""
    if places is None:
        return is_near(exact, written)
    gap = (abs(exact) - abs(written)) * 10.0**places
    return exact * written >= 0 and -(0.5 + 1e-6 if places else 1 - 1e-6) < gap < 1 - 1e-6


def spelled(value: float) -> str:
    simple = nearest_simple(value)
    return Figure(simple, "", is_near(float(simple), value)).text


def scales_of(problem: Reading) -> set[float]:
    """The factors between one way of writing an amount and another: cents, percents, and the problem's units."""
    units = problem.units()
    ratios = {float(a.factor / b.factor) for a in units for b in units if a.dimension == b.dimension}
    is_timed = any(unit.dimension[2] for unit in units) or any(one.form == "clock" for one in problem.quantities)
    return {1.0, *ratios, *((60.0, 1 / 60) * is_timed), *((100.0, 0.01) * has_hundredths(problem))}


def has_hundredths(problem: Reading) -> bool:
    has_units = any(unit.dimension[3] or unit.name == "%" for unit in problem.units())
    return has_units or any(token.kind == "coin" or token.word.startswith("percent") for token in problem.tokens)


class Arithmetic:
    """Judges the numeric claims of one working, in order."""

    def __init__(self, problem: Reading) -> None:
        self.scales = scales_of(problem)
        self.has_cents = any(one.name in ("cent", "penny sterling") for one in problem.units()) or any(
            token.kind == "coin" for token in problem.tokens
        )
        self.has_clocks = any(one.form == "clock" for one in problem.quantities)
        self.rounded: set[Fraction] = set()  # results so far that were not exact

    def fault(self, chain: Chain, k: int) -> Fault | None:
        """Of the claim between sides k and k + 1, which have no letters."""
        left, right, sign = chain.sides[k], chain.sides[k + 1], chain.signs[k]
        if not self.is_claim(chain, k) or self._holds(left, right, sign):
            return None
        if (
            not k
            and chain.is_labelled
            and any(self._fits(value_of(rest), left, right) for rest in _after_dash(left.tree))
        ):
            return None  # "Week 2 - 5 x 3 = 15"
        if sign != "=":
            return Fault("This comparison is not true.")
        if left.is_alone and right.is_alone:
            return Fault("The two sides are not the same amount.")
        worked, result = (left, right) if right.is_alone or not left.is_alone else (right, left)
        true = value_of(worked.tree) * (100 if result.unit and result.unit.name == "%" else 1)
        if not math.isfinite(true):
            return Fault("This has no value: it divides by zero, or takes the root of a negative number.")
        is_plain = result.is_alone and not any(one.form == "clock" for one in worked.numbers)
        detail = f"{worked.text} is {spelled(value_of(worked.tree))}." if is_plain else ""
        return Fault(f"A slip in calculating{_usual_slip(worked.tree, value_of(result.tree))}.", detail)

    def is_claim(self, chain: Chain, k: int) -> bool:
        """ "3 packs = 36" and "25% = 20" only say what goes with what."""
        left, right = chain.sides[k], chain.sides[k + 1]
        if (not k and chain.is_partial) or chain.signs[k] != "=":
            return not chain.is_partial and not (left.has_words or right.has_words)
        is_bare = right.has_words and not any(one.unit or one.form == "clock" for one in left.numbers)
        if self.has_clocks and (is_bare or any(_CLOCK_LIKE.fullmatch(one.text) for one in left.numbers)):
            return False
        if any(one.form == "clock" for one in left.numbers):
            return not left.is_alone and all(one.form == "clock" or one.unit for one in (*left.numbers, *right.numbers))
        if not left.is_alone:
            return True
        if left.unit and right.unit and left.unit != right.unit:
            return (
                left.unit.dimension == right.unit.dimension
                and not left.unit.dimension[4]
                and right.is_alone
                and (not left.unit.dimension[3] and left.unit.factor < 86400 > right.unit.factor)
            )
        if right.is_alone:
            is_part = "/" in left.numbers[0].text or (left.unit and left.unit.name == "%")
            is_same_kind = "/" in right.numbers[0].text or (right.unit and right.unit.name == "%")
            return bool(is_part and (is_same_kind or (value_of(right.tree) < 1 and not right.has_words)))
        return bool(k) and not left.has_words

    def _holds(self, left: Side, right: Side, sign: str) -> bool:
        if sign != "=":
            gap = value_of(left.measured) - value_of(right.measured)
            return gap == 0 and "=" in sign or (gap > 0) == (">" in sign) and gap != 0
        if right.remainder is not None and isinstance(left.tree, Operation) and left.tree.operator == "/":
            whole, rest = divmod(value_of(left.tree.operands[0]), value_of(left.tree.operands[1]) or math.nan)
            return is_near(whole, value_of(right.tree)) and is_near(rest, float(right.remainder))
        if any(self._fits(value, left, right) for value in self._values(left, right)):
            return True
        if any(one.form == "clock" for one in (*left.numbers, *right.numbers)):
            gaps = (sign * value_of(left.measured) - value_of(right.measured) for sign in (1, -1))  # "11:25 - 12:00"
            return any(abs(math.remainder(gap, 12 * 3600)) < 1 for gap in gaps)
        running = right.tree  # 3 × 4 = 12 + 5 = 17
        while isinstance(running, Operation) and len(running.operands) == 2:
            if is_near(
                value_of(running := running.operands[0]), value_of(left.tree), DRIFT if _is_decimal(running) else 1e-9
            ):
                return True
        return False

    def _values(self, left: Side, right: Side) -> Iterator[float]:
        """What the left side may be meant to come to, in the unit that the right is written in."""
        value, unit = value_of(left.tree), right.unit
        is_percent = bool(unit and unit.name == "%")
        if left.is_alone and left.unit and unit and not is_percent and left.unit.name != "%":
            yield value_of(left.measured) / float(unit.factor)
            return
        yield from (value * (100 if is_percent else 1), value_of(left.as_written))
        if isinstance(left.tree, Operation) and left.tree.operator in "+-" and left.numbers[-1].unit:
            first, share = map(value_of, left.tree.operands)
            is_share = left.numbers[-1].unit.name == "%"  # 80 + 25% = 100, as on a calculator
            yield first * (1 + (share if left.tree.operator == "+" else -share)) if is_share else value
        if unit and not is_percent:
            yield value_of(left.measured) / float(unit.factor)
            scales = self.scales - (set() if self.has_cents or not unit.dimension[3] else {100.0, 0.01})
            yield from (value * scale for scale in scales if unit.dimension[3] == (scale in (100.0, 0.01)))
        elif any(one.unit and one.unit.dimension[3] for one in left.numbers):
            yield value_of(left.measured)

    def _fits(self, value: float, left: Side, right: Side) -> bool:
        written = value_of(right.as_written if right.is_alone else right.tree)
        if is_near(value, written) or is_near(value, value_of(right.as_written)):
            return True
        parts = list(leaves(left.tree))
        drifts = Letter("pi") in parts or any(one.value in self.rounded for one in (*left.numbers, *right.numbers))
        drifts |= any((one.places or 0) > 3 for one in left.numbers)
        is_long = not is_near(value * 100, round(value * 100)) if math.isfinite(value) else False
        places = right.numbers[0].places if right.is_alone else None
        may_round = right.is_rough or (is_long if places else _divides(left.tree) or (is_long and abs(value) > 20))
        fits = bool(may_round and is_rounding_of(value, written, places))
        fits |= (drifts or right.is_rough or (is_long and not right.is_alone)) and is_near(value, written, DRIFT)
        if fits and right.is_alone:
            self.rounded.add(right.numbers[0].value)
        return fits


def _is_decimal(tree: Expression) -> bool:
    return isinstance(tree, Number) and tree.value.denominator > 10


def _divides(tree: Expression) -> bool:
    return isinstance(tree, Operation) and tree.operator == "/"


def _after_dash(tree: Expression) -> Iterator[Expression]:
    terms = list(signed_terms(tree))
    if len(terms) > 1 and terms[1][0] < 0:
        rest = terms[1][1]
        for sign, term in terms[2:]:
            rest = apply("+" if sign > 0 else "-", rest, term)
        yield rest


def _usual_slip(tree: Expression, written: float) -> str:
    true = value_of(tree)
    if isinstance(tree, Operation) and tree.operator in "+-" and all(map(_divides, tree.operands)):
        tops, bottoms = zip(*(one.operands for one in tree.operands if isinstance(one, Operation)), strict=True)
        top = apply(tree.operator, *tops)
        if any(
            is_near(value_of(apply("/", top, bottom)), written) for bottom in (apply(tree.operator, *bottoms), *bottoms)
        ):
            return ": fractions need a common denominator first"
    if any(is_near(true * 10.0**power, written) for power in (-3, -2, -1, 1, 2, 3)):
        return ": the decimal point or a zero is out of place"
    for slip, misread in slips_in(tree):
        if is_near(value_of(misread), written):
            return f": {slip}"
    return ": a sign is wrong" * is_near(-true, written)


def slips_in(tree: Expression) -> Iterator[tuple[str, Expression]]:
    """The expression as each usual slip would leave it."""
    if not isinstance(tree, Operation):
        return
    operator, operands = tree
    first, last = operands[0], operands[-1]
    if isinstance(last, Operation) and last.operator in "+-" and operator in ("*", "-"):
        yield (
            "a bracket is not multiplied out",
            apply(last.operator, apply(operator, first, last.operands[0]), last.operands[1]),
        )
    if isinstance(first, Operation) and first.operator in "+-" and operator in ("*", "/"):
        yield (
            "a bracket is not multiplied out",
            apply(first.operator, apply(operator, first.operands[0], last), first.operands[1]),
        )
    if operator in "+-":
        yield "a sign is wrong", apply("-" if operator == "+" else "+", first, last)
        yield "a sign is wrong", apply(operator, apply("*", constant(-1), first), last)
    for k, operand in enumerate(operands):
        for slip, changed in slips_in(operand):
            yield slip, Operation(operator, (*operands[:k], changed, *operands[k + 1 :]))
