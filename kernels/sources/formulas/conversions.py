"""A measurement asked for in another unit, perhaps after one step of arithmetic on mixed units."""

import math
from fractions import Fraction
from functools import cache, reduce

from ...algebra.expressions import Equation, Expression, Number, Unknown, apply, constant, scaled
from ...algebra.numeric import evaluate
from ...setup.structure import Asked, Setup, Variable
from ...tables import read_table
from ...text.phrases import word_at
from ...text.reading import NONE, Reading
from ...text.units import Unit, equivalence, plural, same_currency, unit_at, unit_named
from .engine import PROPOSER, Binding, Want, derive
from .givens import Given, find_givens
from .measures import unit_named_last
from .phrases import Phrases, phrases_within
from .symbols import asks_gravities
from .table import has_any, library

_SCALES = {"degree Celsius": "C", "degree Fahrenheit": "F", "kelvin": "K"}
_BEFORE_A_POINT = ("to", "at", "from", "reach", "reaches", "reached", "change", "convert")


@cache
def _customs() -> dict[tuple[str, str], Fraction]:
    return {(large, small): Fraction(count) for large, count, small in read_table("calendar.txt", 3)}


def read_conversion(reading: Reading, phrases: Phrases) -> list[Setup]:
    if len(reading.quantities) > 5 or len(reading.questions) > 2:
        return []
    units = {quantity.unit for quantity in reading.quantities if quantity.unit}
    wanted = next((question.unit for question in reversed(reading.questions) if question.unit), None)
    if "@acceleration" in phrases and asks_gravities(reading):
        wanted = unit_named("gee")
    if wanted is None and (has_any(phrases, "converting") or units):
        wanted = unit_named_last(reading)
    if wanted is None and len(units) < 2 or units == {wanted} and not has_any(phrases, "converting"):
        return []
    named = {unit.dimension for unit in (*units, wanted) if unit and unit.name != "ounce"}
    if len(named) > 1 or (named and named.pop()[3] and not has_any(phrases, "converting")):
        return []  # rates and sums of money are read elsewhere
    givens = find_givens(reading)
    if len(givens) == 2 and has_any(phrases, "converting") and reading.tokens[givens[0].first].word == "one":
        del givens[0]  # "one cup of milk has 8 grams of protein"
    if wanted and wanted.name in _SCALES:
        return _temperature(reading, phrases, givens, wanted)
    if wanted and not any(given.unit for given in givens):
        givens += _unit_alone(reading, wanted)
    reminders = [given for given in givens if len(givens) > 1 and _is_reminder(reading, given)]
    givens = [given for given in givens if given not in reminders]
    measures = [given for given in givens if given.unit]
    if not measures:
        return []
    if wanted and (found := _by_stated_factor(givens, wanted)):
        return [found]
    kinds = [unit for unit in (wanted, *(given.unit for given in measures)) if unit]
    if not all(same_currency(unit, kinds[0]) for unit in kinds):
        return []
    wanted = wanted and _beside(wanted, kinds, reading)
    for given in measures:
        given.unit = given.unit and _beside(given.unit, kinds, reading)
    mixed = {given.unit for given in measures if given.unit} | ({wanted} if wanted else set())
    if len({unit.dimension for unit in mixed}) > 1 or (len(mixed) < 2 and not any(g.fact for g in measures)):
        return []
    setups = _combined(reading, phrases, givens, wanted, min(mixed, key=lambda unit: unit.factor))
    for setup in setups:
        setup.accounted = {index for given in reminders for index in given.quantities}
    return setups


def _beside(unit: Unit, others: list[Unit], reading: Reading) -> Unit:
    """An ounce beside a cup is a fluid ounce, and one beside an imperial pint is imperial unless the text says US."""
    if unit.name == "ounce" and any(other.dimension[0] == 3 for other in others):
        unit = unit_named("fluid ounce") or unit
    is_imperial = any(other.name.startswith("imperial") for other in others)
    if is_imperial and all(token.word not in ("us", "american") for token in reading.tokens):
        return unit_named(f"imperial {unit.name}") or unit
    return unit


def _is_reminder(reading: Reading, given: Given) -> bool:
    """ "there are 12 inches in a foot"."""
    words = [token.word for token in reading.tokens[given.stop : given.stop + 4]]
    larger = unit_at(words, 2) if words[:1] in (["in"], ["to"]) else None
    return bool(larger and given.unit and math.isclose(_size(given), larger[0].factor))


def _unit_alone(reading: Reading, wanted: Unit) -> list[Given]:
    """ "in a gallon" is in 1 gallon."""
    words = [token.word for token in reading.tokens]
    for at, word in enumerate(words):
        found = unit_at(words, at + 1) if word in ("a", "an", "one", "per", "each") else None
        if found and found[0] != wanted and len(reading.sentences) == 1:
            return [Given(constant(1), found[0], at, at + 1 + found[1])]
    return []


def _temperature(reading: Reading, phrases: Phrases, givens: list[Given], wanted: Unit) -> list[Setup]:
    read = [(_SCALES[given.unit.name], given) for given in givens if given.unit and given.unit.name in _SCALES]
    if len(read) != 1 or read[0][0] == _SCALES[wanted.name]:
        return []
    scale, given = read[0]
    # "rose by 10 °C" and "10 °C warmer" are steps along the scale, and "rose to 10 °C" is a point on it.
    clause = reading.clauses[reading.tokens[given.first].clause]
    commas = [at for at in range(clause.first, given.first) if reading.tokens[at].word == ","]
    start, stop = max([clause.first, *commas]), given.stop + 2
    near = phrases_within(phrases, start, stop)
    before = word_at(reading, given.first - 1 - (word_at(reading, given.first - 1) in ("about", "only")))
    is_step = before == "by" or (has_any(near, "stepping") and before not in _BEFORE_A_POINT)
    topic = library("scales").topics["temperature change" if is_step else "temperature"]
    return derive(reading, Binding(topic, {scale: given.value}, [Want(_SCALES[wanted.name])]))


def _by_stated_factor(givens: list[Given], wanted: Unit) -> Setup | None:
    """ "1 mile is about 1.6 km" overrides the table."""
    if len(givens) != 3:
        return None
    for one, other, amount in (givens, [givens[1], givens[2], givens[0]]):
        if not (one.unit and other.unit) or one.unit.dimension != other.unit.dimension or other.first - one.stop > 4:
            continue
        source, target = (one, other) if other.unit == wanted else (other, one)
        if (
            source.unit == amount.unit != wanted
            and target.unit == wanted
            and 1 in (evaluate(one.value, ()), evaluate(other.value, ()))
            and (0.85 < _size(one) / (_size(other) or 1) < 1.15 or not same_currency(one.unit, other.unit))
        ):
            value = apply("/", apply("*", amount.value, target.value), source.value)
            return _setup(value, wanted, plural(wanted.name), "stated factor", 0.3, [])
    return None


def _combined(
    reading: Reading, phrases: Phrases, givens: list[Given], wanted: Unit | None, smallest: Unit
) -> list[Setup]:
    unit, facts = wanted or smallest, list[str]()
    measures = [given for given in givens if given.unit]
    counts = [given.value for given in givens if not given.unit]
    values = [_converted(given, unit, facts) for given in measures]
    sizes = [_size(given) for given in measures]
    descending = [value for _, value in sorted(zip(sizes, values, strict=True), key=lambda pair: -pair[0])]
    question = reading.questions[-1]
    asks = {phrase for phrase, places in phrases.items() if places[-1][0] >= reading.questions[0].first}
    doubt = 1.5 * has_any(phrases, "not converting") + 0.3 * (wanted is None)
    doubt += 1.2 * any(
        reading.quantities[k].per != NONE for g in measures for k in g.quantities if not counts and "/" not in unit.name
    )
    doubt += 1.2 * any(q.form == "multiplier" for q in reading.quantities)
    doubt += 1.2 * any(t.word in ("than", "times") for t in reading.tokens[: question.first])
    label = plural(unit.name)
    if len(values) == 1 and not counts:
        is_plain = has_any(phrases, "converting") or has_any(asks, "restating") or len(reading.sentences) == 1
        doubt += (0 if is_plain else 0.7) + 1.5 * (has_any(phrases, "repeating") and "/" not in unit.name)
        return [_setup(values[0], unit, label, "conversion", 0.1 + doubt, facts)]
    if len(values) == 1 and len(counts) == 1 and has_any(phrases, "repeating"):
        shared = has_any(asks, "sharing") and not has_any(asks, "adding") and "for_each" not in asks
        value = apply("/" if shared else "*", values[0], counts[0])
        return [_setup(value, unit, label, "conversion and count", 0.8 + doubt, facts)]
    if len(values) == 1 and has_any(phrases, "converting"):
        return [_setup(values[0], unit, label, "conversion", 0.1 + doubt + 0.8 * len(counts), facts)]
    if counts or len(values) < 2:
        return []
    if len(values) == 2 and "ratio" in asks:
        return [_setup(apply("/", *values), None, "ratio", "ratio of measures", 0.4, facts, "ratio")]
    if len(values) == 2 and wanted is None and question.kind == "how many" and question.targets:
        label = reading.tokens[question.targets[0]].word
        return [_setup(apply("/", *descending), None, label, "measure in measure", 0.5 + doubt, facts)]
    operator = "-" if has_any(asks, "subtracting") else "+" if has_any(asks, "adding") else ""
    if not operator or has_any(phrases, "repeating") or (wanted is None and not question.kind.startswith("how ")):
        return []
    doubt += 1.2 * any(reading.tokens[given.stop].word in ("for", "on") for given in measures[:-1] if unit.dimension[2])
    result = reduce(lambda total, part: apply(operator, total, part), descending if operator == "-" else values)
    return [_setup(result, unit, label, f"mixed units {operator}", 0.2 + 0.3 * len(values) + doubt, facts)]


def _size(given: Given) -> float:
    return evaluate(given.value, ()) * float(given.unit.factor if given.unit else 1)


def _converted(given: Given, unit: Unit, facts: list[str]) -> Expression:
    facts += [given.fact] if given.fact else []
    own = given.unit or unit
    if own.factor == unit.factor:
        return given.value
    for large, small, power in ((own, unit, 1), (unit, own, -1)):
        if count := _customs().get((large.name, small.name)):
            facts.append(f"1 {large.name} is taken as {count} {plural(small.name)}")
            return scaled(given.value, count**power)
    facts.append(equivalence(own, unit))
    factor = own.factor / unit.factor
    is_short = (factor * 10**10).denominator == 1 or ((1 / factor) * 10**10).denominator > 1
    return scaled(given.value, factor) if is_short else apply("/", given.value, Number(1 / factor))


def _setup(
    value: Expression, unit: Unit | None, label: str, rule: str, cost: float, facts: list[str], form: str = ""
) -> Setup:
    name = unit.name if unit else None
    equations, asked = [Equation(Unknown(0), value, None, "conversion of units")], Asked(Unknown(0), label, name, form)
    return Setup(PROPOSER, equations, [Variable(label, name)], [asked], -cost, [rule], [], [*dict.fromkeys(facts)])
