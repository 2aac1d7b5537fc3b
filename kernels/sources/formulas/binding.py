"""Binds the measurements of a text to the variables of a topic, by dimension and by the words round them."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, pairwise, product

from ...algebra.expressions import Expression, Letter, Number, Operation
from ...text.reading import Reading
from ...text.units import Unit, unit_named
from ..derivation import Derivation
from .chaining import UNUSED, pinned
from .changes import find_change
from .cues import Hit, Request, find_hits, requests, strengths
from .engine import Binding, Want, plans_for, realize
from .givens import Given, equivalence, scaled
from .measures import bases_of, own_unit, working_unit
from .phrases import Phrases
from .statements import Statement, find_statements
from .table import NO_DIMENSION, Topic, has_any, library

BEAM = 8
MOST_GIVENS = 9
MOST_BINDINGS = 10  # that are planned for, in each topic
MOST_SOLVED = 5
WORST = 6.0
SPARE = 0.5  # in place of UNUSED, for a given that is often not needed
_PI = Fraction("3.14")

Assignment = tuple[float, tuple[str, ...]]
"""Its cost, and the symbol of each given, or "" for one left out."""


def solve_topic(reading: Reading, topic: Topic, phrases: Phrases, givens: list[Given]) -> list[Derivation]:
    hits = find_hits(topic, phrases)
    counts = {given.quantities[0] for given in givens if _is_count(reading, given)} | _restated(reading, givens)
    givens = [given for given in givens if counts.isdisjoint(given.quantities)]
    asked = requests(reading, topic, hits, givens)
    if not any(request.options for request in asked) or len(givens) > MOST_GIVENS:
        return []
    statements = find_statements(reading, topic, hits, givens)
    if change := find_change(reading, topic, phrases, hits, givens, asked):
        topic, hits, changes, asked = change
        statements = [
            s for s in statements if not any(c.first < s.stop and s.first < c.stop for c in changes)
        ] + changes
    if statements:
        givens = [given for given in givens if not any(given in statement.givens for statement in statements)]
        hits = [hit for hit in hits if not any(_is_part(hit, statement, givens) for statement in statements)]
        phrases = _outside(phrases, statements)
    hits = [hit for hit in hits if not any(hit.first in request.names for request in asked) or hit.cue.mark == "<"]
    stated = [statement.equation for statement in statements]
    pi, givens = _pi(phrases, givens)
    assignments = _assignments(topic, givens, strengths(reading, topic, hits, givens))
    pairs = sorted(
        (cost + more, symbols, index, wants)
        for index, (more, wants) in enumerate(_wants(asked))
        for cost, symbols in assignments
        if not any(want.symbol in symbols for want in wants)
    )
    formulas = [formula for formula in topic.formulas if formula.condition.holds(phrases.keys())]
    planned, bound = [], WORST
    said = pinned([formula for formula in formulas if not formula.assumption])  # "from rest" leaves no room for a u
    for cost, symbols, _, wants in pairs[:MOST_BINDINGS]:
        if cost > bound:
            break
        values = {symbol: given.value for symbol, given in zip(symbols, givens, strict=True) if symbol}
        cost += 0.6 * any(topic.terms[symbol].bit & said for symbol in values)
        binding = Binding(topic, values, wants, stated, cost=cost - UNUSED * symbols.count(""))
        for plan in plans_for(binding, formulas):
            idle = (topic.terms[symbol] for symbol in values if not topic.terms[symbol].bit & plan.used)
            total = cost + plan.cost + UNUSED * len(values) - (UNUSED - SPARE) * sum(term.spare for term in idle)
            planned.append((total, binding, symbols, plan))
            bound = min(bound, total + 1)
    found: list[Derivation] = []
    for total, binding, symbols, plan in sorted(planned, key=lambda entry: entry[0])[:MOST_SOLVED]:
        if total > WORST or (found and total > bound + 0.5):
            break
        used = {s: given for s, given in zip(symbols, givens, strict=True) if s and topic.terms[s].bit & plan.used}
        converted = _converted(binding, used, statements)
        spare = [g for s, g in zip(symbols, givens, strict=True) if s and s not in used and topic.terms[s].spare]
        converted.accounted = counts.union(*(given.quantities for given in spare))
        converted.cost += SPARE * len(spare)
        if not topic.si and (idle := _idle_names(topic, hits, plan.used | plan.found)):
            converted.cost += 0.5 * min(idle, 3)
            converted.features.append("variable named and not used")
        if pi:
            converted.values["pi"] = pi
            converted.assumptions += [] if pi.quantity >= 0 else ["π is taken as 3.14, as the numbers suggest."]
        if derivation := realize(reading, converted, formulas, plan, phrases):
            found.append(derivation)
    return found


def _idle_names(topic: Topic, hits: list[Hit], mask: int) -> int:
    """How many words name only variables that play no part: "its perimeter equals that of the square"."""
    busy = {hit.first for hit in hits if any(topic.terms[symbol].bit & mask for symbol in hit.cue.symbols)}
    return len({hit.first for hit in hits if not hit.cue.mark} - busy)


def _outside(phrases: Phrases, statements: list[Statement]) -> Phrases:
    """Without the warning words that the statements explain."""
    explained = library().classes["explained"]
    return {
        phrase: places
        for phrase, places in phrases.items()
        if phrase not in explained or not all(any(s.first <= at < s.stop + 3 for s in statements) for at, _ in places)
    }


def _restated(reading: Reading, givens: list[Given]) -> set[int]:
    """The quantities that only repeat another in brackets: "25 m/s (90 km/h)"."""
    return {
        index
        for given, echo in pairwise(givens)
        if given.unit and echo.unit and given.unit.dimension == echo.unit.dimension
        if echo.first - given.stop <= 2 and reading.tokens[given.stop].word == "("
        for index in echo.quantities
    }


def _is_count(reading: Reading, given: Given) -> bool:
    """ "two angles" and "one leg" say what the topic already knows."""
    if given.unit or not isinstance(given.value, Number) or given.value.value not in (1, 2, 3, 4):
        return False
    after, classes = reading.tokens[given.stop : given.stop + 3], library().classes
    if after and (after[0].word in ("times", "time", "more", "less", "unit", "units", ":") or after[0].tag == "COMP"):
        return after[0].word in ("longer", "shorter") and all(token.word != "than" for token in after)
    is_word = reading.quantities[given.value.quantity].form == "words"
    parts = [token for token in after[: 3 if is_word else 1] if token.lemma in classes["parts"]]
    return bool(parts) or (is_word and bool(after) and (given.value.value == 1 or after[0].tag in ("NOUN", "ADJ")))


def _is_part(hit: Hit, statement: Statement, givens: list[Given]) -> bool:
    """Whether a name is spent on the statement. In "a side of 5 m is twice the other" it names the 5 too."""
    follows = any(hit.stop <= given.first < min(statement.stop, hit.stop + 3) for given in givens)
    return statement.first <= hit.first < statement.stop and not follows


def _pi(phrases: Phrases, givens: list[Given]) -> tuple[Number | None, list[Given]]:
    """The value that the text gives to π or implies, as by a circumference of 31.4, and the other givens."""
    for given in givens:
        if isinstance(given.value, Number):
            value = given.value.value
            if abs(value - _PI) < 0.003 and (has_any(phrases, "pi") or not given.unit):
                return given.value, [other for other in givens if other is not given]
            if value.denominator > 1 and (value / _PI * 4).denominator == 1 and has_any(phrases, "round"):
                return Number(_PI), givens
    return None, givens


def _assignments(topic: Topic, givens: list[Given], cued: list[dict[str, float]]) -> list[Assignment]:
    beam: list[Assignment] = [(0.0, ())]
    has_units = any(given.unit for given in givens)
    for index, (given, strength) in enumerate(zip(givens, cued, strict=True)):
        # Other things equal, the givens take the variables in the order of the table.
        options = _options(topic, given, strength, has_units, 0.0002 * (len(givens) - index))
        beam = sorted(
            (cost + more, (*symbols, symbol))
            for cost, symbols in beam
            for more, symbol in options
            if not symbol or symbol not in symbols
        )[:BEAM]
    return beam


def _options(
    topic: Topic, given: Given, strength: dict[str, float], has_units: bool, order: float
) -> list[tuple[float, str]]:
    best, options = max(strength.values(), default=0), []
    for place, (symbol, term) in enumerate(topic.terms.items()):
        own = strength.get(symbol, 0)
        cost = term.bare * max(0, 1 - own / 0.5) + (2.5 if best >= 0.5 else 0.8) * (best - own) + order * place
        if isinstance(given.value, Letter):
            cost += 0 if own >= 0.5 else WORST
        elif given.unit is None and term.dimension != NO_DIMENSION:
            cost += 2 * (own < 0.5 and bool(term.dimension[1] or term.dimension[3]))
            cost += (0.5 if own >= 0.5 else 2.5) if has_units else (0 if own >= 0.5 else 0.7 + (term.dimension[0] > 1))
        elif given.unit and given.unit.dimension != term.dimension:
            continue
        if isinstance(given.value, Number) and given.value.value < 0 and not term.signed:
            continue
        if cost < 3.5:
            options.append((cost, symbol))
    least = min([0.3, *(cost - 0.02 for cost, _ in options)])  # a small cost that no choice avoids is no doubt
    options = [(cost - max(0, least), symbol) for cost, symbol in options]
    return [*sorted(options)[:4], (UNUSED + (0.5 + best) * bool(options), "")]


def _wants(asked: list[Request]) -> Iterator[tuple[float, list[Want]]]:
    answerable = [request for request in asked if request.options]
    for choice in islice(product(*(request.options for request in answerable)), 16):
        wants = {
            symbol: Want(symbol, request.unit, part=request.part)
            for request, (_, symbols) in zip(answerable, choice, strict=True)
            for symbol in symbols
        }
        repeats = sum(len(symbols) for _, symbols in choice) - len(wants)
        yield sum(cost for cost, _ in choice) + 0.4 * repeats + 1.5 * (len(asked) - len(answerable)), [*wants.values()]


def _converted(binding: Binding, givens: dict[str, Given], statements: list[Statement]) -> Binding:
    """With every value in the units that the topic is worked in."""
    topic = binding.topic
    offsets = [(statement.symbol, statement.offset) for statement in statements if statement.offset]
    result = Binding(topic, dict(binding.values), binding.wants, list(binding.stated), cost=binding.cost)
    units: dict[str, Unit | None] = {symbol: term.unit for symbol, term in topic.terms.items()}
    if not topic.si:
        named = [given.unit for _, given in (*givens.items(), *offsets)] + [want.unit for want in binding.wants]
        bases = bases_of([*named, unit_named("meter") if any(u and u.dimension[0] for u in named) else None])
        units = {symbol: working_unit(term, bases) for symbol, term in topic.terms.items()}
    elif not any(given.quantities for given in givens.values()):
        units = dict.fromkeys(units)
    else:
        named = [given.unit for given in givens.values()]
        result.wants = [w._replace(unit=w.unit or own_unit(topic.terms[w.symbol], named)) for w in binding.wants]
    result.units = units
    for symbol, given in givens.items():
        result.values[symbol] = _in_unit(given, units[symbol], result.facts)
    for index, (equation, _, offset, symbol, _, _) in enumerate(statements):
        if offset and isinstance(equation.right, Operation):
            operands = (equation.right.operands[0], _in_unit(offset, units[symbol], result.facts))
            result.stated[index] = equation._replace(right=equation.right._replace(operands=operands))
    return result


def _in_unit(given: Given, unit: Unit | None, facts: list[str]) -> Expression:
    facts += [given.fact] if given.fact else []
    if given.unit is None:
        return given.value
    if unit and unit.factor != given.unit.factor:
        facts.append(equivalence(given.unit, unit))
    return scaled(given.value, given.unit.factor / (unit.factor if unit else 1))
