"""From the lines of a text to their Setup and its solution, with each fault traced to its line."""

import math
import operator
from collections.abc import Container, Iterable, Sequence
from fractions import Fraction

from ..algebra.expressions import (
    Equation,
    Expression,
    Letter,
    Number,
    Operation,
    Unknown,
    apply,
    is_linear,
    leaves,
    terms_of,
)
from ..algebra.numeric import Root, evaluate, solve_numeric
from ..algebra.rationals import nearest_simple, rational_value
from ..algebra.working import slots_of
from ..jit.solve import MAX_EQUATIONS, MAX_UNKNOWNS
from ..sources.outcome import Outcome, settle
from ..sources.registry import SETUP
from ..text.units import unit_named
from .notation import BOUNDS, Lines, Relation, Request, bad_line
from .structure import Asked, Interim, Setup, Variable

MOST_LEAVES = 150
"""In one side of an equation, once the results on the way are put into it."""

_HOLDS = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "!=": operator.ne}
_FORM_OF = {sign: form for form, sign in BOUNDS.items()}


def resolve(lines: Lines, checks_units: bool = True) -> tuple[Setup, Outcome]:
    if checks_units:
        check_units(lines)
    return _Resolver(lines).solved()


def check_units(lines: Lines) -> None:
    """Units only label, so to add feet to inches would give a wrong answer in silence."""
    for relation in (*lines.relations, *(one for request in lines.requests for one in _comparisons(request))):
        terms = [*terms_of(relation.left), *terms_of(relation.right)]
        if not all(isinstance(term, Unknown) for term in terms) and len(set(slots_of(*terms))) < 3:
            continue  # "kelvins = celsius + 273.15" converts
        slots = [term.slot for term in terms if isinstance(term, Unknown)]
        named = [(lines.names[slot], unit) for slot in slots if (unit := unit_named(lines.units.get(slot, "")))]
        for name, unit in named[1:]:
            if unit != named[0][1]:
                fault = f"{named[0][0]} [{named[0][1].name}] and {name} [{unit.name}] are in different units"
                raise bad_line(relation.line, f"{fault}; convert one of them.")


def _comparisons(request: Request) -> list[Relation]:
    """What a choice compares: each name with the first, or the two sides of a condition."""
    conditions = [condition for _, condition in request.options]
    pairs = [pair for one in conditions for pair in ((conditions[0].left, one.left), (one.left, one.right))]
    return [Relation(left, "=", right, request.line, None) for left, right in pairs]


class Meanings:
    """What each name stands for: a letter, an unknown, or the working of its own line."""

    def __init__(self, lines: Lines) -> None:
        self.lines = lines
        self.of: dict[int, Expression] = {slot: Letter(lines.names[slot]) for slot in lines.given}

    def without_definitions(self, relations: Iterable[Relation], kept: Container[Expression] = ()) -> list[Relation]:
        """A name that is not kept, and that its own line works out from known ones, becomes that working."""
        waiting = list(relations)
        while True:
            for relation in waiting:
                name, sign, working = relation[:3]
                if not isinstance(name, Unknown) or name in kept or name.slot in self.of or sign != "=":
                    continue
                if self.of.keys() >= set(slots_of(working)):
                    self.of[name.slot] = self.filled(working, relation.line)
                    waiting.remove(relation)
                    break
            else:
                return waiting

    def filled(self, expression: Expression, line: int) -> Expression:
        """With each name's meaning. Long working is replaced by its value, or lines that reuse it would double it."""

        def filled(part: Expression) -> Expression:
            if isinstance(part, Operation):
                return Operation(part.operator, tuple(map(filled, part.operands)))
            return self.of[part.slot] if isinstance(part, Unknown) else part

        whole = filled(expression)
        size = sum(1 for _ in leaves(whole))
        if size > MOST_LEAVES // 4 and (value := rational_value(whole)) is not None and _is_short(value):
            return Number(value)
        if size > MOST_LEAVES:
            raise bad_line(line, f"with the lines that it builds on, it has more than {MOST_LEAVES} numbers and names.")
        return whole

    def variable(self, slot: int) -> Variable:
        name, unit = self.lines.names[slot], unit_named(self.lines.units.get(slot, ""))
        letter = name if len(name) == 1 or name[1:].lstrip("_").isdigit() else ""
        label = name if letter else name.replace("_", " ")
        return Variable(label, unit and unit.name, slot in self.lines.whole, signed=True, letter=letter)

    def asked(self, request: Request, expression: Expression, unknowns: Sequence[Variable]) -> Asked:
        """`expression` is the request's, filled."""
        if isinstance(expression, Unknown):
            own = unknowns[expression.slot]
            return Asked(expression, own.label, own.unit, request.form, request.part)
        is_name = isinstance(request.expression, Unknown)
        unit = unit_named(
            request.unit or (self.lines.units.get(slots_of(request.expression)[0], "") if is_name else "")
        )
        asked = Asked(expression, request.text.replace("_", " "), unit and unit.name, request.form, request.part)
        if request.options and self.lines.given:
            raise bad_line(request.line, "a choice cannot be made where a letter has no number.")
        asked.options = tuple(
            (word, Equation(self.filled(left, request.line), self.filled(right, request.line), sign=sign))
            for word, (left, right, _, _, sign) in request.options
        )
        return asked


class _Resolver:
    def __init__(self, lines: Lines) -> None:
        self.lines = lines
        self.names = names = Meanings(lines)
        relations = names.without_definitions(lines.relations, {request.expression for request in lines.requests})
        origins = {one.left: one.origin for one in lines.relations}
        interims = [
            Interim(working, names.variable(slot).label, names.variable(slot).unit, origins.get(Unknown(slot), ""))
            for slot, working in names.of.items()
            if isinstance(working, Operation)
        ]
        self.open = [slot for slot in range(len(lines.names)) if slot not in names.of]
        names.of |= {slot: Unknown(k) for k, slot in enumerate(self.open)}
        relations = [
            one._replace(left=names.filled(one.left, one.line), right=names.filled(one.right, one.line))
            for one in relations
        ]
        equations = [_equation(one) for one in relations if one.sign == "="]
        self.conditions = [one for one in relations if one.sign != "="]
        unknowns = [names.variable(slot) for slot in self.open]
        self.setup = Setup(SETUP, equations, unknowns, [], interims=interims)
        self.setup.asked = [self._asked(request) for request in lines.requests]
        if len(unknowns) > MAX_UNKNOWNS or len(self.setup.equations) >= MAX_EQUATIONS - 1:
            limits = f"{MAX_UNKNOWNS} unknowns and {MAX_EQUATIONS - 2} equations"
            raise bad_line(lines.first_lines[-1], f"it is past the limit of {limits} to solve together.")

    def _asked(self, request: Request) -> Asked:
        if request.tally:
            raise bad_line(request.line, f'"{request.tally}" calls for a search, which cannot serve as a label.')
        setup, expression = self.setup, self.names.filled(request.expression, request.line)
        asked = self.names.asked(request, expression, setup.unknowns)
        if not slots_of(expression):  # so that the equations hold the whole model
            asked.expression = Unknown(len(setup.unknowns))
            setup.unknowns.append(Variable(asked.label, asked.unit, signed=True))
            setup.equations.append(Equation(asked.expression, expression))
        return asked

    def solved(self) -> tuple[Setup, Outcome]:
        setup = self.setup
        outcome = settle(setup) if setup.equations else Outcome("underdetermined", (math.nan,) * len(self.open))
        if outcome.failure == "underdetermined" and self.conditions:
            outcome = self._at_boundary() or outcome
        elif self.conditions and None not in outcome.answers and outcome.answers:
            roots = solve_numeric(setup.equations, len(setup.unknowns))
            setup.roots = [root for root in roots if all(_holds(one, root) for one in self.conditions)]
            outcome = settle(setup) if setup.roots else Outcome("contradictory")
        chosen_from = (side for asked in setup.asked for _, one in asked.options for side in one[:2])
        is_open = bool(outcome.answers) and any(math.isnan(evaluate(side, outcome.unknowns)) for side in chosen_from)
        if outcome.failure == "underdetermined" or is_open:
            raise self._undetermined(outcome)
        on_the_way = (evaluate(self.names.of[slot], ()) for slot in self.lines.whole if slot not in self.open)
        if not outcome.failure and any(
            abs(math.remainder(value, 1)) > 1e-6 for value in on_the_way if math.isfinite(value)
        ):
            outcome = outcome._replace(failure="not_whole")
        return setup, outcome

    def _undetermined(self, outcome: Outcome) -> Exception:
        """A name that no line defines and only one uses is likeliest to be the slip."""
        values = dict(zip(self.open, outcome.unknowns, strict=False))
        free = [slot for slot in self.open if math.isnan(values.get(slot, math.nan))] or self.open
        relations = self.lines.relations

        def support(slot: int) -> tuple[bool, int]:
            is_defined = any(one.left == Unknown(slot) and one.sign == "=" for one in relations)
            return is_defined, sum(slot in slots_of(one.left, one.right) for one in relations)

        slot = min(free, key=support)
        return bad_line(self.lines.first_lines[slot], f"nothing determines {self.lines.names[slot]}.")

    def _at_boundary(self) -> Outcome | None:
        """One linear inequality that stands in for an equation makes each answer a bound."""
        setup, edge = self.setup, self.conditions[0]
        sides = [edge.left, edge.right, *setup.expressions()]
        if any(asked.options for asked in setup.asked):
            return None
        if len(self.conditions) > 1 or edge.sign == "!=" or not all(map(is_linear, sides)):
            raise bad_line(self.conditions[-1].line, "only one linear inequality can stand in for an equation.")
        inside = _equation(
            edge._replace(right=apply("+" if ">" in edge.sign else "-", edge.right, Number(Fraction(1))))
        )
        at, within = (solve_numeric([*setup.equations, one], len(setup.unknowns)) for one in (_equation(edge), inside))
        if not at or not within:
            return None
        setup.equations.append(_equation(edge))
        for asked in setup.asked:
            value = evaluate(asked.expression, at[0])
            shift = evaluate(asked.expression, within[0]) - value
            if math.isfinite(shift) and abs(shift) > 1e-12:
                self._bound(asked, nearest_simple(value), shift > 0, "=" not in edge.sign)
        for variable in setup.unknowns:
            variable.whole = False  # the boundary itself need not be
        return settle(setup)

    def _bound(self, asked: Asked, value: Fraction, upwards: bool, is_strict: bool) -> None:
        own = asked.expression
        if isinstance(own, Unknown) and self.setup.unknowns[own.slot].whole:
            if value.denominator > 1:
                asked.expression = apply("ceil" if upwards else "floor", own)
            elif is_strict:
                asked.expression = apply("+" if upwards else "-", own, Number(Fraction(1)))
            is_strict = False
        asked.form = _FORM_OF[(">" if upwards else "<") + "=" * (not is_strict)]


def _equation(relation: Relation) -> Equation:
    return Equation(relation.left, relation.right, relation.words, relation.origin)


def _is_short(value: Fraction) -> bool:
    return max(abs(value.numerator), value.denominator).bit_length() < 190


def chosen(asked: Asked, root: Root) -> str:
    """The answer to a choice."""
    return " and ".join(word for word, condition in asked.options if _holds(condition, root))


def _holds(condition: Relation | Equation, root: Root) -> bool:
    """One on an unknown that cancels rules nothing out."""
    left, right = evaluate(condition.left, root), evaluate(condition.right, root)
    is_level = math.isclose(left, right, rel_tol=1e-9, abs_tol=1e-12)
    return math.isnan(left + right) or bool(_HOLDS[condition.sign](right if is_level else left, right))
