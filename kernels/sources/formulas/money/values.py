"""From slots with roles to the values of a topic's variables, all in one unit of money and one of time."""

from functools import reduce

from ....algebra.expressions import Expression, Number, apply, constant, scaled
from ....text.reading import NONE
from ....text.units import Unit, equivalence, unit_named
from ..engine import Binding, Want
from ..table import Topic
from .roles import Role
from .slots import Slot, is_money, is_time, per_year

_PERIODS = ("year", "month", "week", "day", "hour", "minute", "decade")
# Roles that take no unit from the others.
COUNTS = ("number", "later_age", "units", "shares", "multiple", "beta", "liquidity", "leverage", "debt_ratio")
_ONE, _HUNDRED = constant(1), constant(100)


def bind(topic: Topic, roles: dict[str, Role], cast: list[tuple[Slot, str]], flags: set[str]) -> Binding | None:
    """None if two different numbers fall to one variable, or one that is asked for is given. Adds to `flags`."""
    binding = Binding(topic, {}, [])
    groups: dict[str, list[Slot]] = {}
    asked: dict[str, Slot] = {}
    for slot, name in cast:
        role = roles[name]
        symbol = role.stands_for if role.stands_for and role.unless.isdisjoint(flags) else name
        if slot.question:
            asked.setdefault(symbol, slot)
            continue
        group = groups.setdefault(symbol, [])
        if group and (not role.combines or (slot.echo and slot.sort == "percent" and role.combines != "pair")):
            if slot.value != group[0].value:
                return None
            binding.accounted.add(slot.quantity)
        else:
            group.append(slot)
    if not asked.keys().isdisjoint(groups):
        return None
    clock = _clock(groups, asked)
    measures = [slot.unit for slot, _ in cast if slot.unit and slot.sort in ("amount", "count") and not slot.question]
    measure = max(measures, key=lambda unit: (is_money(unit), is_money(unit) and unit.factor), default=None)
    for symbol, group in groups.items():
        numbers = [_number(binding, slot, symbol, clock, measure) for slot in group]
        numbers += [_number(binding, slot.more, symbol, clock, measure) for slot in group if slot.more]
        if roles[symbol].combines == "pair":
            binding.values.update(zip((symbol, symbol + "2"), numbers, strict=False))
        elif symbol in topic.terms:
            binding.values[symbol] = _combined(numbers, roles[symbol].combines)
    for symbol, role in roles.items():
        if symbol in topic.terms and topic.terms[symbol].unit is None:
            binding.units[symbol] = measure if "amount" in role.sorts else clock if "time" in role.sorts else None
    binding.units.update(dict.fromkeys(COUNTS))
    for symbol, slot in asked.items():
        own = binding.units.get(symbol)
        if slot.sort == "time" and "amount" in roles[symbol].sorts:
            own = binding.units[symbol] = clock
        unit = slot.unit if slot.unit and own and slot.unit.dimension == own.dimension and not is_money(own) else None
        binding.wants.append(Want(symbol, unit, part=slot.question.part if slot.question else None))
    if "compounding" in topic.terms:
        _fill_periods(binding, flags)
    return binding


def _clock(groups: dict[str, list[Slot]], asked: dict[str, Slot]) -> Unit | None:
    """The unit that times are worked in: the rate's period, or a year for a rate, or else the unit of a time."""
    if "basis" in groups:
        often = groups["basis"][0].value
        named = (unit for unit in map(unit_named, _PERIODS) if unit and per_year(unit) == often)
        return next(named, Unit("period", (0, 0, 1, 0, 0, 0), 365 * 86400 / often))
    if "often" in groups or "rate" in groups or "interest" in groups or ("rate" in asked and "half_life" not in groups):
        return unit_named("year")
    slots = [*(slot for group in groups.values() for slot in group), *asked.values()]
    return next((slot.unit for slot in slots if is_time(slot.unit)), unit_named("year"))


def _number(binding: Binding, slot: Slot, symbol: str, clock: Unit | None, measure: Unit | None) -> Expression:
    number = Number(slot.value, slot.quantity)
    if slot.sort == "percent":
        term = binding.topic.terms[symbol]
        return number if term.unit else apply("/", number, _HUNDRED)
    if slot.sort == "period" and clock and symbol != "basis":
        binding.accounted.add(slot.quantity)
        return number if per_year(clock) == 1 else constant(slot.value / per_year(clock))
    target = clock if slot.sort == "time" else measure
    if not slot.unit or not target or slot.unit.dimension != target.dimension or slot.unit.factor == target.factor:
        return number
    if slot.quantity == NONE or target.name != "period":
        binding.facts.append(equivalence(slot.unit, target))
    weeks = {slot.unit.name, target.name} == {"week", "year"}
    return scaled(number, per_year(target) / per_year(slot.unit) if weeks else slot.unit.factor / target.factor)


def _combined(numbers: list[Expression], how: str) -> Expression:
    if len(numbers) == 1 or how not in ("rises", "falls"):
        return reduce(lambda a, b: apply("+", a, b), numbers)
    factors: list[Expression] = [apply("+" if how == "rises" else "-", _ONE, apply("/", n, _HUNDRED)) for n in numbers]
    product = reduce(lambda a, b: apply("*", a, b), factors)
    return apply("*", _HUNDRED, apply("-", product, _ONE) if how == "rises" else apply("-", _ONE, product))


def _is_yearly(values: dict[str, Expression]) -> bool:
    return values.get("basis", _ONE) == _ONE


def _fill_periods(binding: Binding, flags: set[str]) -> None:
    """Payments and compounding keep in step unless the text gives both; with neither, they follow the rate."""
    values = binding.values
    if {"monthly", "annuity"} <= flags and flags.isdisjoint(("payments", "compounding")) and _is_yearly(values):
        values["payments"] = constant(12)
        binding.assumptions.append("Payments are monthly.")
    said = values.get("compounding") or (values.get("payments") if "annuity" in flags else None) or _ONE
    compounding = values.setdefault("compounding", said)
    if "annuity" in flags and values.setdefault("payments", said)[0] != compounding[0]:
        flags.add("uneven")
    elif "annuity" in flags and "compound" in flags and said == _ONE and "rate" in values:
        values["periodic"] = values.pop("rate")
    if "rate" in flags and flags.isdisjoint(("said_simple", "said_compound", "annuity")):
        binding.assumptions.append(
            "Interest is simple." if "simple" in flags else "The rate compounds once in each period."
        )
