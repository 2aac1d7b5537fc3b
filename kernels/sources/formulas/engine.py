"""From variables with values, and variables asked for, to setups."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from ...algebra.expressions import Equation, Expression, Letter, Operation, Unknown, constant, leaves, scaled
from ...algebra.numeric import solve_numeric
from ...algebra.printing import state
from ...algebra.tidying import tidied
from ...setup.structure import Asked, Setup, Variable
from ...text.reading import Reading
from ...text.units import Unit, equivalence
from ..outcome import holds_letter, settle
from .chaining import UNUSED, Plan, chains, systems
from .phrases import Phrases
from .table import Formula, Topic, parsed

PROPOSER = "formulas"
_LETTER_G = "g is the acceleration of gravity."


class Want(NamedTuple):
    symbol: str
    unit: Unit | None = None  # to convert to, from the unit that the variable is worked in
    label: str = ""  # if not the variable's own
    part: str | None = None


@dataclass(slots=True)
class Binding:
    """One way to see a text as a case of a topic."""

    topic: Topic
    values: dict[str, Expression]  # by symbol, in the units that the variables are worked in
    wants: list[Want]
    stated: list[Equation] = field(default_factory=list)  # relations in which variable(symbol) stands for a variable
    units: dict[str, Unit | None] = field(default_factory=dict)  # by symbol, where not the variable's own
    cost: float = 0.0
    features: list[str] = field(default_factory=list)
    assumptions: list[str] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    accounted: set[int] = field(default_factory=set)  # quantities that are understood and need no use


def variable(symbol: str) -> Letter:
    """A topic's variable within a stated equation. The colon keeps it apart from the text's own letters."""
    return Letter(":" + symbol)


def symbols_in(equation: Equation) -> list[str]:
    found = (leaf for side in (equation.left, equation.right) for leaf in leaves(side))
    return list({leaf.name[1:]: 0 for leaf in found if isinstance(leaf, Letter) and leaf.name[0] == ":"})


def derive(reading: Reading, binding: Binding, phrases: Iterable[str] = (), most: int = 2) -> list[Setup]:
    """The best solvable setups. `phrases` are those that the conditions of formulas are tested against."""
    phrases = set(phrases)
    formulas = [formula for formula in binding.topic.formulas if formula.condition.holds(phrases)]
    found = (realize(reading, binding, formulas, plan, phrases) for plan in plans_for(binding, formulas))
    return sorted(filter(None, found), key=lambda setup: -setup.score)[:most]


def plans_for(binding: Binding, formulas: list[Formula]) -> list[Plan]:
    terms = binding.topic.terms
    known = sum(terms[symbol].bit for symbol in binding.values if symbol != "pi")
    wanted = [terms[want.symbol].bit for want in binding.wants]
    if not known and not binding.stated and binding.topic.si:
        return []
    absent = binding.topic.stated & ~known & ~sum(set(wanted))
    if not binding.stated and ((plans := chains(formulas, known, wanted, absent)) or binding.topic.si):
        return plans
    stated = [sum(terms[symbol].bit for symbol in symbols_in(equation)) for equation in binding.stated]
    return systems(formulas, known, wanted, stated)


def realize(
    reading: Reading, binding: Binding, formulas: list[Formula], plan: Plan, phrases: Phrases | set[str]
) -> Setup | None:
    """The setup that a plan stands for, or None if it has no possible solution."""
    topic, steps = binding.topic, [formula for index, formula in enumerate(formulas) if plan.steps >> index & 1]
    if topic.si and not plan.used:
        return None
    setup = Setup(PROPOSER, [], [], [], 0.0, [f"topic:{topic.name}", *binding.features])
    setup.assumptions = [*binding.assumptions, *(formula.assumption for formula in steps if formula.assumption)]
    setup.facts, setup.accounted = list(binding.facts), set(binding.accounted)
    meanings, asked = dict(binding.values), {want.symbol for want in binding.wants}
    solved = []
    for formula in steps:
        left, right, symbols = parsed(formula.text)
        # "g = 9.8" and "u = 0" are put in as values, as a student would, and add no unknown.
        if len(symbols) == 1 and left == Unknown(0) and symbols[0] not in asked and symbols[0] not in meanings:
            is_lettered = symbols[0] == "g" and topic.si and all(map(holds_letter, binding.values.values()))
            meanings[symbols[0]] = Letter("g") if is_lettered else right
            if is_lettered:
                setup.assumptions[setup.assumptions.index(formula.assumption)] = _LETTER_G
        else:
            solved.append(formula)
    for symbol, term in topic.terms.items():
        if plan.found & term.bit and symbol not in meanings:
            unit = binding.units.get(symbol, term.unit)
            meanings[symbol] = Unknown(len(setup.unknowns))
            letter = symbol if len(symbol) == 1 and not any(map(holds_letter, binding.values.values())) else ""
            setup.unknowns.append(Variable(term.label, unit and unit.name, signed=term.signed, letter=letter))
    for equation in binding.stated:
        left, right = (_filled(side, meanings, []) for side in (equation.left, equation.right))
        setup.equations.append(equation._replace(left=left, right=right))
    for formula in solved:
        left, right, symbols = parsed(formula.text)
        if len(symbols) > 1:
            setup.formulas[formula.name] = _statement(topic, formula, meanings)
        left, right = _inverted(_filled(left, meanings, symbols), _filled(right, meanings, symbols))
        setup.equations.append(Equation(left, right, None, formula.name))
    setup.asked = [_asked(binding, want, meanings[want.symbol], setup.facts) for want in binding.wants]
    for want, answer in zip(binding.wants, setup.asked, strict=True):
        if topic.si and "magnitude" in phrases and topic.terms[want.symbol].signed and "direction" not in phrases:
            answer.expression = Operation("abs", (answer.expression,))
    setup.facts = list(dict.fromkeys(setup.facts))
    if not _is_possible(setup, topic.si or topic.terms[binding.wants[0].symbol].dimension[0] > 0):
        return None
    setup.features += ["in SI units"] * topic.si + [f"formula:{formula.name}" for formula in steps]
    cost = topic.cost + binding.cost + plan.cost + UNUSED * plan.used.bit_count()
    setup.score = -cost - _doubts(reading, binding, setup, plan, steps, phrases)
    return setup


def _statement(topic: Topic, formula: Formula, meanings: dict[str, Expression]) -> str:
    """Without the terms, such as a coupon, that this problem has none of."""
    left, right, symbols = parsed(formula.text)
    kept = {name: meanings[name] if meanings[name] == constant(0) else Unknown(k) for k, name in enumerate(symbols)}
    sides = (tidied(_filled(side, kept, symbols)) for side in (left, right))
    labels = [topic.terms[name].label for name in symbols]
    return state(Equation(next(sides), next(sides)), labels if len(set(labels)) == len(labels) else symbols)


def _filled(expression: Expression, meanings: dict[str, Expression], symbols: list[str]) -> Expression:
    if isinstance(expression, Operation):
        return Operation(expression.operator, tuple(_filled(part, meanings, symbols) for part in expression.operands))
    if isinstance(expression, Unknown):
        return meanings[symbols[expression.slot]]
    if isinstance(expression, Letter):
        return meanings.get(expression.name.removeprefix(":"), expression)
    return expression


def _inverted(left: Expression, right: Expression) -> tuple[Expression, Expression]:
    """sin(x) = y as x = asin(y), which has the acute angle for its only root."""
    if isinstance(left, Operation) and left.operator in ("sin", "cos", "tan") and isinstance(left.operands[0], Unknown):
        return left.operands[0], Operation("a" + left.operator, (right,))
    return left, right


def _asked(binding: Binding, want: Want, value: Expression, facts: list[str]) -> Asked:
    term = binding.topic.terms[want.symbol]
    own = binding.units.get(want.symbol, term.unit)
    unit = want.unit or own
    if want.unit and want.unit != own:
        value = scaled(value, (own.factor if own else Fraction(1)) / want.unit.factor)
        if own and own.factor != want.unit.factor:
            facts.append(equivalence(own, want.unit))
    return Asked(value, want.label or term.label, unit and unit.name, part=want.part)


def _is_possible(setup: Setup, is_physical: bool) -> bool:
    """A physical answer of 0 is a flat figure, or only gives back an assumption such as a steady speed."""
    if not setup.equations:
        return False
    if not any(holds_letter(side) for equation in setup.equations for side in equation[:2]):
        setup.roots = solve_numeric(setup.equations, len(setup.unknowns))
    outcome = settle(setup)
    return not outcome.failure and not (0 in outcome.answers and is_physical)


def _doubts(
    reading: Reading,
    binding: Binding,
    setup: Setup,
    plan: Plan,
    steps: list[Formula],
    phrases: Phrases | set[str],
) -> float:
    """The cost of numbers and letters left out, and of warning words that no formula used has called for."""
    cost, used = 0.0, setup.used() | setup.accounted
    for index, quantity in enumerate(reading.quantities):
        if index not in used and not quantity.role:
            cost += UNUSED
            setup.features.append("unused number")
    for symbol, value in binding.values.items():
        cost += UNUSED * (isinstance(value, Letter) and not plan.used & binding.topic.terms[symbol].bit)
    for words, weight in binding.topic.doubts:
        met = words.intersection(phrases)
        if met and met.difference(*(group for formula in steps for group in formula.condition.needed)):
            cost += weight
            setup.features.append("word not understood")
    return cost
