"""Runs the rows of data/sets/: a topic's roles name the numbers, and its rules put them into equations."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from ...algebra.expressions import Equation, Expression, Operation, Unknown, constant
from ...algebra.parser import parse_equations
from ...setup.structure import Asked, Setup, Variable
from ...tables import read_table
from ...text.reading import NONE, Question, Reading
from ..naming import name_answer
from .chance import chance_terms
from .checks import find_doubts
from .integers import integer_terms
from .patterns import Given, Line
from .sequences import growth_terms, sequence_terms
from .signed import signed_terms
from .terms import Terms, clock_terms, counting_terms, list_terms, ratio_terms, weighted_terms

MOST_SETUPS = 4
MOST_TOKENS = 250
UNUSED_NUMBER = -2.5
_MEASURED = ("mean", "gap", "each", "price")  # roles whose unit can be the answer's
UNKNOWNS = ("x", "y", "z", "w")
PROVIDERS: dict[str, Callable[[Terms], None]] = {
    "list": list_terms,
    "weighted": weighted_terms,
    "counting": counting_terms,
    "clock": clock_terms,
    "ratio": ratio_terms,
    "sequence": sequence_terms,
    "growth": growth_terms,
    "integers": integer_terms,
    "chance": chance_terms,
    "signed": signed_terms,
}


class Rule(NamedTuple):
    name: str
    cues: str
    equations: str
    labels: str
    score: float
    form: str


class Topic(NamedTuple):
    name: str
    cues: str
    providers: list[str]
    roles: list[tuple[list[str], str]]
    rules: list[Rule]


@cache
def topics() -> dict[str, list[Topic]]:
    """By the words that call for them."""
    by_name: dict[str, Topic] = {}
    by_word: dict[str, list[Topic]] = {}
    for name, words, cues, providers in read_table("sets/topics.txt", 4):
        by_name[name] = Topic(name, cues, providers.split(), [], [])
        for word in words.split():
            by_word.setdefault(word, []).append(by_name[name])
    for topic, roles, source in read_table("sets/roles.txt", 3):
        by_name[topic].roles.append((roles.split(), source))
    for topic, name, cues, equations, labels, score, form in read_table("sets/rules.txt", 7):
        by_name[topic].rules.append(Rule(name, cues, equations, labels, float(score or 0), form))
    return by_word


def propose(reading: Reading) -> list[Setup]:
    by_word = topics()
    called = {topic.name: topic for token in reading.tokens for topic in by_word.get(token.word, ())}
    if any(quantity.form == "clock" for quantity in reading.quantities):
        called["clock"] = by_word["o'clock"][0]
    if not called or len(reading.tokens) > MOST_TOKENS:
        return []
    line = Line(reading)
    found = [setup for topic in called.values() if line.holds(topic.cues) for setup in _derive(line, topic)]
    distinct: dict[tuple[Equation, ...], Setup] = {}
    for setup in sorted(found, key=lambda setup: -setup.score):
        distinct.setdefault(tuple(equation._replace(origin="") for equation in setup.equations), setup)
    return [setup for setup in distinct.values() if setup.score > -5][:MOST_SETUPS]


def _derive(line: Line, topic: Topic) -> Iterator[Setup]:
    terms = _find_terms(line, topic)
    for rule in topic.rules:
        equations, names = _parsed(rule.equations)
        if all(name in terms.values or name in UNKNOWNS for name in names) and line.holds(rule.cues):
            setup = _setup(terms, rule, equations, names)
            for name, cost in dict(find_doubts(terms, topic.name, names)).items():
                setup.score -= cost
                setup.features.append(name)
            yield setup


def _find_terms(line: Line, topic: Topic) -> Terms:
    """A number takes the first role whose pattern fits it. A role's later holders are role2, role3."""
    claims: dict[int, str] = {}
    for roles, source in topic.roles:
        for _, indices in line.find(source):
            if not any(index in claims for index in indices):
                claims.update(zip(indices, roles, strict=False))
    terms = Terms(line)
    for index, given in enumerate(line.givens):
        role = claims.get(index)
        if role == "-" or (role is None and (given.mark == "o" or given.quantity.role)):
            terms.accounted.add(given.number.quantity)
        elif role is None or role == "item":
            terms.items.append(given)
        else:
            name = next((name for name in (role, f"{role}2", f"{role}3") if name not in terms.roles), f"{role}4")
            terms.roles[name] = given
            terms.define(name, given.number)
    for provider in topic.providers:
        PROVIDERS[provider](terms)
    return terms


@cache
def _parsed(equations: str) -> tuple[list[Equation], list[str]]:
    return parse_equations(equations.split(";"))


def _setup(terms: Terms, rule: Rule, equations: list[Equation], names: list[str]) -> Setup:
    reading = terms.line.reading
    values = [Unknown(UNKNOWNS.index(name)) if name in UNKNOWNS else terms.values[name] for name in names]
    span = reading.span(*terms.line.asks)
    filled = [Equation(_fill(e.left, values), _fill(e.right, values), span, rule.name) for e in equations]
    unknowns = [_variable(terms, label.strip()) for label in rule.labels.split(";")]
    asked = [Asked(Unknown(slot), u.label, u.unit, rule.form) for slot, u in enumerate(unknowns)]
    covered = {given.number.quantity for name in names for given in terms.covers.get(name, ())}
    covered |= {terms.roles[name].number.quantity for name in names if name in terms.roles}
    setup = Setup("sets", filled, unknowns, asked, rule.score, [f"rule {rule.name}"])
    used = setup.used()
    left = [given for given in terms.line.givens if given.number.quantity not in used | covered | terms.accounted]
    unexplained = [given for given in left if not _is_restated(terms, given, names)]
    setup.accounted = {g.number.quantity for g in terms.line.givens if g not in unexplained} - used - {NONE}
    if unexplained:
        setup.score += UNUSED_NUMBER * len(unexplained)
        setup.features.append("unused number")
    if sum(_is_put(reading, question) for question in reading.questions) > len(asked):
        setup.score += UNUSED_NUMBER
        setup.features.append("question left over")
    return setup


def _is_put(reading: Reading, question: Question) -> bool:
    """Not the "how many" of "she asked them how many pets they had"."""
    first, _ = reading.sentences[reading.tokens[question.first].sentence]
    return all(token.word != "asked" for token in reading.tokens[first : question.first])


def _is_restated(terms: Terms, given: Given, names: list[str]) -> bool:
    """ "her three tests" only counts the list, or the list and the one that is missing from it."""
    if given.mark == "o" or given in terms.items:
        return given.mark == "o"
    size = len(terms.items)
    counts = (1, size, size + 1) if "n" in names else (1, size)
    return given.mark in "nd" and given.number.value in counts


def _fill(expression: Expression, values: list[Expression]) -> Expression:
    if isinstance(expression, Operation):
        last = expression.operands[-1]
        if expression.operator == "+" and isinstance(last, Operation) and last.operands[0] == constant(0):
            return _fill(expression.operands[0], values)  # "+ 0 * count" asks for a number that plays no part
        return Operation(expression.operator, tuple(_fill(operand, values) for operand in expression.operands))
    return values[expression.slot] if isinstance(expression, Unknown) else expression


def _variable(terms: Terms, cell: str) -> Variable:
    """A label, or "?" for the question's own; then perhaps a unit in brackets, "[=]" being the numbers' own."""
    label, _, unit = (part.strip(" ]") for part in cell.partition("["))
    reading = terms.line.reading
    answer = name_answer(reading)
    if unit != "=":
        return Variable(answer.label if label == "?" else label, unit or None, signed=True)
    givens = [*terms.items, *(given for role, given in terms.roles.items() if role.startswith(_MEASURED))]
    units = [own for given in givens if given.mark != "o" and (own := given.quantity.unit)]
    asked = next((question.unit for question in reading.questions if question.unit), None)
    if answer.whole:  # "how many bows" from lengths of ribbon
        units = []
    own = asked or min(units, key=lambda unit: unit.factor, default=None)
    return Variable(answer.label if label == "?" else label, own.name if own else None, signed=True)
