"""Binds the measurements of a text to the variables of a topic, by dimension and by the words round them."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice, product, takewhile
from operator import or_

from ...algebra.expressions import Expression, Letter, Number, Operation, scaled
from ...setup.structure import Setup
from ...text.reading import Reading
from ...text.units import Unit, equivalence, unit_named
from .case import Case
from .chaining import UNUSED, Plan, pinned
from .cues import Hit, Request, strengths
from .engine import Binding, Want, plans_for, realize
from .givens import Given
from .measures import bases_of, own_unit, working_unit
from .statements import Statement
from .table import NO_DIMENSION, Formula, Topic

BEAM = 16
MOST_GIVENS = 9
MOST_BINDINGS = 10  # that are planned for, in each topic
MOST_SOLVED = 5
WORST = 6.0
MISMATCH = 0.8
SPARE = 0.5  # in place of UNUSED, for a given that is often not needed

Assignment = tuple[float, tuple[str, ...]]
"""Its cost, and the symbol of each given, or "" for one left out."""


def solve_case(reading: Reading, case: Case, worst: float) -> list[Setup]:
    """Bindings that would cost more than `worst` are not pursued."""
    if len(case.givens) > MOST_GIVENS:
        return []
    present = set(case.phrases)
    formulas = [formula for formula in case.topic.formulas if formula.condition.holds(present)]
    planned = sorted(_planned(reading, case, formulas, worst), key=lambda entry: entry[0])
    found: list[Setup] = []
    for cost, binding, symbols, plan in planned[:MOST_SOLVED]:
        if cost > worst or (found and cost > 1 - found[0].score):
            break
        bound = {symbol: given for symbol, given in zip(symbols, case.givens, strict=True) if symbol}
        if setup := realize(reading, _completed(case, binding, bound, plan), formulas, plan, case.phrases):
            found.append(setup)
    return found


def _planned(
    reading: Reading, case: Case, formulas: list[Formula], bound: float
) -> Iterator[tuple[float, Binding, tuple[str, ...], Plan]]:
    """The plans of the likeliest bindings, each with its whole cost and the symbol of each given."""
    topic, stated = case.topic, [statement.equation for statement in case.statements]
    live = reduce(or_, (formula.mask for formula in formulas), 0)
    said = pinned([formula for formula in formulas if not formula.assumption])  # "from rest" leaves no room for a u
    hits = [hit for hit in case.hits if hit.cue.mark != "~" or not topic.terms[hit.cue.symbols[0]].bit & said]
    assignments = _assignments(case, strengths(reading, topic, hits, case.givens), live)
    pairs = sorted(
        (cost + more + _mismatches(reading, case, symbols), symbols, index, wants)
        for index, (more, wants) in enumerate(_wants([_unsaid(topic, request, said) for request in case.asked]))
        for cost, symbols in assignments
        if not any(want.symbol in symbols for want in wants)
    )
    affordable = takewhile(lambda pair: pair[0] <= bound, pairs)
    usable = (pair for pair in affordable if stated or _is_usable(topic, formulas, pair[1], pair[3]))
    for cost, symbols, _, wants in islice(usable, MOST_BINDINGS):
        values = {symbol: given.value for symbol, given in zip(symbols, case.givens, strict=True) if symbol}
        cost += 1.2 * any(topic.terms[symbol].bit & said for symbol in values)
        binding = Binding(topic, values, wants, stated, cost=cost - UNUSED * symbols.count(""))
        for plan in plans_for(binding, formulas):
            spare = sum(topic.terms[symbol].spare for symbol in values if not topic.terms[symbol].bit & plan.used)
            total = cost + plan.cost + UNUSED * len(values) - (UNUSED - SPARE) * spare
            bound = min(bound, total + 0.7)
            yield total, binding, symbols, plan


def _unsaid(topic: Topic, request: Request, said: int) -> Request:
    """Nobody asks for a value that the text has fixed, so the next choice takes its place."""
    left = [(cost, symbols) for cost, symbols in request.options if not topic.terms[symbols[0]].bit & said]
    if not left or not topic.si:
        return request
    return request._replace(options=[(cost - left[0][0] + request.options[0][0], symbols) for cost, symbols in left])


def _is_usable(topic: Topic, formulas: list[Formula], symbols: tuple[str, ...], wants: list[Want]) -> bool:
    """Whether each variable given or wanted is in a formula that lacks no stated one: a first mass needs a second."""
    terms = [topic.terms[symbol] for symbol in symbols if symbol]
    wanted = reduce(or_, (topic.terms[want.symbol].bit for want in wants), 0)
    absent = topic.stated & ~wanted & ~sum(term.bit for term in terms)
    absent &= ~sum({formula.mask for formula in formulas if len(formula.bits) == 1})
    live = reduce(or_, (formula.mask for formula in formulas if not formula.mask & absent), 0)
    return not (wanted | sum(term.bit for term in terms if not term.spare)) & ~live


def _mismatches(reading: Reading, case: Case, symbols: tuple[str, ...]) -> float:
    """The cost of giving a speed to one body when it stands by the mass of another."""
    topic, cost = case.topic, 0.0
    for symbol, given in zip(symbols, case.givens, strict=True) if topic.owners else ():
        if owner := topic.owners.get(symbol):
            sentence = reading.tokens[given.first].sentence
            near = [
                (other.first > given.first, abs(other.first - given.first), held)
                for held, other in zip(symbols, case.givens, strict=True)
                if held and held != symbol and topic.terms[held].dimension == topic.terms[owner].dimension
                if reading.tokens[other.first].sentence == sentence
            ]
            cost += MISMATCH * (bool(near) and min(near)[2] != owner)
    return cost


def _completed(case: Case, binding: Binding, bound: dict[str, Given], plan: Plan) -> Binding:
    """In working units, and with the doubts that only a plan can show."""
    terms = case.topic.terms
    used = {symbol: given for symbol, given in bound.items() if terms[symbol].bit & plan.used}
    result = _converted(binding, used, case.statements)
    spare = [given for symbol, given in bound.items() if symbol not in used and terms[symbol].spare]
    result.accounted = case.understood.union(*(given.quantities for given in (*spare, *used.values())))
    result.cost += SPARE * len(spare)
    if not case.topic.si and (idle := _idle_names(case.topic, case.hits, plan.used | plan.found)):
        result.cost += 0.5 * min(idle, 3)
        result.features.append("variable named and not used")
    if case.pi:
        result.values["pi"] = case.pi
        result.assumptions += [] if case.pi.quantity >= 0 else ["π is taken as 3.14, as the numbers suggest."]
    return result


def _idle_names(topic: Topic, hits: list[Hit], mask: int) -> int:
    """How many words name only variables that play no part: "its perimeter equals that of the square"."""
    busy = {hit.first for hit in hits if any(topic.terms[symbol].bit & mask for symbol in hit.cue.symbols)}
    return len({hit.first for hit in hits if not hit.cue.mark} - busy)


def _assignments(case: Case, cued: list[dict[str, float]], live: int) -> list[Assignment]:
    """`live` is the mask of the variables that some formula has."""
    topic, givens = case.topic, case.givens
    beam: list[Assignment] = [(0.0, ())]
    has_units = any(given.unit for given in givens)
    for index, (given, strength) in enumerate(zip(givens, cued, strict=True)):
        # Other things equal, the givens take the variables in the order of the table.
        options = _options(
            topic, given, strength, has_units, 0.0002 * (len(givens) - index), case.endings.get(given.first)
        )
        if not case.statements:
            options = [(c, s) for c, s in options if not s or topic.terms[s].bit & live or topic.terms[s].spare]
        options = [*options[:-1][:4], options[-1]]
        beam = sorted(
            (cost + more, (*symbols, symbol))
            for cost, symbols in beam
            for more, symbol in options
            if not symbol or symbol not in symbols
        )[:BEAM]
    return beam


def _options(
    topic: Topic, given: Given, strength: dict[str, float], has_units: bool, order: float, ending: str | None
) -> list[tuple[float, str]]:
    best, options = max(strength.values(), default=0), []
    for place, (symbol, term) in enumerate(topic.terms.items()):
        if (given.unit and given.unit.dimension != term.dimension) or (
            ending is not None and symbol.endswith("2") != bool(ending)
        ):
            continue
        own = strength.get(symbol, 0)
        cost = term.bare * max(0, 1 - own / 0.5) + (2.5 if best >= 0.5 else 0.8) * (best - own) + order * place
        if isinstance(given.value, Letter):
            cost += 0 if own >= 0.5 else WORST
        elif given.unit is None and term.dimension != NO_DIMENSION:
            cost += 2 * (own < 0.5 and bool(term.dimension[1] or term.dimension[3]))
            cost += (0.5 if own >= 0.5 else 2.5) if has_units else (0 if own >= 0.5 else 0.7 + (term.dimension[0] > 1))
        if isinstance(given.value, Number) and given.value.value < 0 and not term.signed:
            continue
        if cost < 3.5:
            options.append((cost, symbol))
    least = min([0.3, *(cost - 0.02 for cost, _ in options)])  # a small cost that no choice avoids is no doubt
    options = [(cost - max(0, least), symbol) for cost, symbol in options]
    return [*sorted(options), (UNUSED + (0.5 + best) * bool(options), "")]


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
