"""Finds the rule of a run of numbers, and the terms that follow from it."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from ...algebra.expressions import Expression, Number, apply, constant
from .patterns import word_list
from .terms import Terms

MOST_STEPS = 40
_FACTORS = {"doubl": 2, "tripl": 3}
_Rule = Callable[[Sequence[Number]], Expression | None]
"""Given the terms so far, the next one if they all obey the rule, with at least one to spare as a check."""


def sequence_terms(terms: Terms) -> None:
    if "known" in terms.roles and "place" in terms.roles:
        _from_known_terms(terms)
    run = [item.number for item in terms.items]
    if not 3 <= len(run) <= MOST_STEPS:
        return
    terms.define("first", run[0], terms.items)
    values = [number.value for number in run]
    if _constant(_steps(values)):
        terms.define("step", constant(values[1] - values[0]), terms.items)
    elif _constant(_ratios(values)):
        terms.define("ratio", constant(values[1] / values[0]), terms.items)
    rule = next((rule for rule in _RULES if rule(run)), None)
    if rule is None:
        return
    wanted = terms.whole("index") or len(run) + _days_ahead(terms)
    for place in range(len(run) + 1, max(len(run) + 3, min(wanted, MOST_STEPS)) + 1):
        following = rule(run)
        if following is None or abs(_value(following)) > 1e15:
            return
        name = ("next", "next2", "next3", "")[min(place - len(terms.items) - 1, 3)]
        if name:
            terms.define(name, following, terms.items)
        if place == wanted:
            terms.define("wanted", following, [*terms.items, *filter(None, [terms.roles.get("index")])])
        run.append(Number(_value(following)))


def growth_terms(terms: Terms) -> None:
    """One amount that changes in the same way in every period, as in "it doubles every day"."""
    line = terms.line
    factors = [item for item in terms.items if item.quantity.form == "multiplier"]
    starts = [item for item in terms.items if item not in factors]
    if len(starts) != 1:
        return
    terms.define("start", starts[0].number)
    if "index" in terms.roles and [given.number.value for given in line.givens if given.mark == "o"][:-1] != [1]:
        del terms.values["index"]  # the amount told must be the first
    words = [factor for stem, factor in _FACTORS.items() if any(word.startswith(stem) for word in line.words)]
    periods = terms.roles.get("periods")
    every = {line.reading.tokens[at + 1].lemma for at, word in enumerate(line.words[:-1]) if word in ("each", "every")}
    if len(words) == 1 and (not periods or line.reading.tokens[periods.token + 1].lemma in every):
        terms.define("factor", factors[0].number if factors else constant(words[0]), factors)
    days = [word_list("DAY").index(word) for word in line.words if word in word_list("DAY")]
    if len(days) == 2 and "day" in every:
        terms.define("days", constant((days[1] - days[0]) % 7))
    if periods and not 0 < periods.number.value <= MOST_STEPS or terms.whole("index") > MOST_STEPS:
        terms.values.pop("factor", None)


def _from_known_terms(terms: Terms) -> None:
    """The first term and the step, from "the third term is 24" and either the step or another such term."""
    values, roles = terms.values, terms.roles
    place = terms.whole("place")
    gap = terms.whole("place2") - place if "known2" in roles else 0
    if gap and "step" not in values and terms.line.holds("arithmetic/ap"):
        terms.define("step", apply("/", apply("-", values["known2"], values["known"]), constant(gap)))
    if place == 1:
        terms.define("first", values["known"])
    elif "step" in values:
        terms.define("first", apply("-", values["known"], apply("*", constant(place - 1), values["step"])))
    elif "ratio" in values:
        terms.define("first", apply("/", values["known"], apply("^", values["ratio"], constant(place - 1))))


def _days_ahead(terms: Terms) -> int:
    """How far the day or month in the question lies after the last one in the run."""
    first, words = terms.line.asks[0], terms.line.words
    for cycle in (word_list("DAY"), word_list("MONTH")):
        told = [cycle.index(word) for word in words[:first] if word in cycle]
        asked = [cycle.index(word) for word in words[first:] if word in cycle]
        if len(told) > 1 and asked:
            return (asked[-1] - told[-1]) % len(cycle)
    return 0 if terms.line.holds("!?next/missing/complet*/after/follow* & ?how/sum/total/which") else 1


def _value(expression: Expression) -> Fraction:
    if isinstance(expression, Number):
        return expression.value
    operator, operands = expression[0], expression[-1]
    left, right = map(_value, operands)  # type: ignore[arg-type]
    return left + right if operator == "+" else left - right if operator == "-" else left * right


def _steps(values: Sequence[Fraction]) -> list[Fraction]:
    return [b - a for a, b in zip(values, values[1:], strict=False)]


def _ratios(values: Sequence[Fraction]) -> list[Fraction]:
    return [b / a for a, b in zip(values, values[1:], strict=False)] if all(values) else []


def _constant(values: Sequence[Fraction]) -> bool:
    return len(values) > 1 and len(set(values)) == 1


def _plus(number: Expression, step: Fraction) -> Expression:
    return apply("+" if step >= 0 else "-", number, constant(abs(step)))


def _following(values: Sequence[Fraction], depth: int) -> Fraction | None:
    """The next value where the values, or their differences to some depth, are constant, geometric or alternating."""
    if _constant(values):
        return values[0]
    if _constant(_ratios(values)):
        return values[-1] ** 2 / values[-2]
    if len(values) > 3 and values[2:] == values[:-2]:
        return values[-2]
    step = _following(_steps(values), depth - 1) if depth and len(values) > 2 else None
    return None if step is None else values[-1] + step


def _by_ratio(run: Sequence[Number]) -> Expression | None:
    ratios = _ratios([number.value for number in run])
    return apply("*", run[-1], constant(ratios[0])) if _constant(ratios) else None


def _by_steps(run: Sequence[Number]) -> Expression | None:
    step = _following(_steps([number.value for number in run]), 2)
    return None if step is None else _plus(run[-1], step)


def _by_growing_ratio(run: Sequence[Number]) -> Expression | None:
    ratio = _following(_ratios([number.value for number in run]), 1)
    return None if ratio is None else apply("*", run[-1], constant(ratio))


def _by_last_two(run: Sequence[Number]) -> Expression | None:
    fits = len(run) > 4 and all(a.value + b.value == c.value for a, b, c in zip(run, run[1:], run[2:], strict=False))
    return apply("+", run[-2], run[-1]) if fits else None


def _by_turns(run: Sequence[Number]) -> Expression | None:
    """Two operations in turn, or two runs woven together."""
    values = [number.value for number in run]
    if len(values) < 5:
        return None
    turn = (len(values) - 1) % 2
    if _constant(steps := _steps(values)[turn::2]):
        return _plus(run[-1], steps[0])
    if _constant(ratios := _ratios(values)[turn::2]):
        return apply("*", run[-1], constant(ratios[0]))
    value = _following(values[len(values) % 2 :: 2], 1)
    return None if value is None else _plus(run[-2], value - values[-2])


def _by_denominators(run: Sequence[Number]) -> Expression | None:
    top = _following([Fraction(number.value.numerator) for number in run], 2)
    bottom = _following([Fraction(number.value.denominator) for number in run], 2)
    return constant(top / bottom) if top and bottom else None


_RULES: tuple[_Rule, ...] = (_by_ratio, _by_last_two, _by_steps, _by_growing_ratio, _by_turns, _by_denominators)
