"""The writer's programs as setups."""

import contextlib
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from ..algebra.expressions import Expression, Number, Unknown, apply, constant
from ..errors import InputError
from ..jit import layout
from ..jit.steps import BEFORE, LEFT, OPERATOR, RIGHT
from ..model.writer import Draft, Name
from ..setup.notation import BOUNDS, Lines, Relation, Request
from ..setup.resolving import resolve
from ..setup.structure import Setup
from .naming import Namer
from .operands import Operand
from .outcome import Outcome, settle
from .registry import STEPS

SIGNS = {
    layout.PLUS: "+", layout.MINUS: "-", layout.TIMES: "*", layout.OVER: "/", layout.REMAINDER: "mod",
    layout.POWER: "^", layout.GCD: "gcd", layout.LCM: "lcm", layout.LARGER: "max", layout.SMALLER: "min",
}  # fmt: skip
ROUNDINGS = {layout.ROUND_DOWN: "floor", layout.ROUND_UP: "ceil"}
MOST_ANSWERS = 4
MOST_SOLVED = 6  # programs with unknowns, whose answers are known only once they are solved
LEAST_PROBABILITY = 0.04
LEAST_TO_NAME = 0.25  # a step whose name is less likely stays inside the line that uses it


class Answer(NamedTuple):
    probability: float  # summed over the programs that give it
    last: int  # the last item of the best of them
    values: tuple[float, ...]


def propose(draft: Draft, namer: Namer) -> list[Setup]:
    setups: list[Setup] = []
    for probability, last, _ in likely_answers(draft)[:MOST_ANSWERS]:
        # An unlikely answer is still worth having if all the likelier ones are impossible, such as 5.4 buses.
        if probability < LEAST_PROBABILITY and not all(settle(setup).failure for setup in setups):
            break
        program = _Program(draft, last, draft.names(last))
        if solved := program.solved(namer.requests[-1].whole):
            setups.append(_labelled(program, *solved, namer, math.log(probability)))
    return setups


def likely_answers(draft: Draft) -> list[Answer]:
    found: dict[tuple[float, ...], Answer] = {}
    budget = MOST_SOLVED
    for probability, last in draft.finished:
        values: tuple[float, ...] = (draft.values[last],)
        if draft.items[last][OPERATOR] == layout.ASK:
            budget -= 1
            is_worth = budget >= 0 and probability > draft.finished[0][0] * LEAST_PROBABILITY / 2
            solved = _Program(draft, last, []).solved(False) if is_worth else None
            values = tuple(value for value in solved[1].answers if value is not None) if solved else ()
        if values:
            key = tuple(sorted(round(value, 6) for value in values))
            best = found.get(key, Answer(1e-9, last, values))
            found[key] = best._replace(probability=min(best.probability + probability, 1.0))
    return sorted(found.values(), reverse=True)


class _Program:
    """One program of a draft, as the lines of a setup."""

    def __init__(self, draft: Draft, last: int, names: Sequence[Name]) -> None:
        self.draft, self.lines = draft, Lines()
        self.steps = list(self._backwards(last))[::-1]
        self.names = dict(zip(self.steps, names, strict=False))
        self.operators = [draft.items[item][OPERATOR] for item in self.steps]
        self.asked = [draft.items[item][LEFT] for item in self.steps if draft.items[item][OPERATOR] == layout.ASK]
        self.asked = self.asked or [last]
        self.meanings: dict[int, Expression] = {}
        for item in self.steps:
            operator, left, right = (draft.items[item][column] for column in (OPERATOR, LEFT, RIGHT))
            if operator in (layout.EQUAL, layout.AT_LEAST):
                sides, sign = [left, right], "=" if operator == layout.EQUAL else ">="
                if not math.isnan(draft.values[left]):  # the side with the unknown reads best first
                    sides, sign = [right, left], sign.replace(">", "<")
                self.lines.relations.append(Relation(self._meaning(sides[0]), sign, self._meaning(sides[1]), 0, None))
            elif operator == layout.OPEN:
                self._meaning(item)
        for meaning in map(self._meaning, self.asked):
            self.lines.requests.append(Request(meaning, "", None, "", None, 0))

    def _backwards(self, item: int) -> Iterator[int]:
        while item >= 0:
            yield item
            item = self.draft.items[item][BEFORE]

    def _meaning(self, item: int) -> Expression:
        if item not in self.meanings:
            self.meanings[item] = self._worked(item)
        return self.meanings[item]

    def _worked(self, item: int) -> Expression:
        draft, lines = self.draft, self.lines
        if item < len(draft.operands):
            return draft.operands[item].number()
        operator, left, right = (draft.items[item][column] for column in (OPERATOR, LEFT, RIGHT))
        if operator == layout.BRING:
            return draft.writer.constant(left)
        working = None if operator == layout.OPEN else _joined(operator, self._meaning(left), self._meaning(right))
        words, unit, probability = self.names.get(item, Name((), "", 0.0))
        is_clear = words and (probability >= LEAST_TO_NAME or math.isnan(draft.values[item]))
        if working is not None and item not in self.asked and not is_clear:
            return working
        name = Unknown(len(lines.names))
        lines.names.append("_".join(words) or "number")
        lines.first_lines.append(0)
        if unit:
            lines.units[name.slot] = unit
        if working is not None:
            lines.relations.append(Relation(name, "=", working, 0, None))
        return name

    def solved(self, is_whole: bool) -> tuple[Setup, Outcome] | None:
        """`is_whole` is said of the answers, and matters to a bound."""
        if is_whole and layout.AT_LEAST in self.operators:
            self.lines.whole = {
                one.expression.slot for one in self.lines.requests if isinstance(one.expression, Unknown)
            }
        with contextlib.suppress(InputError):
            setup, outcome = resolve(self.lines, checks_units=False)
            if outcome.answers:
                return setup, outcome
        return None

    def features(self) -> list[str]:
        joins = sum(operator < layout.EQUAL for operator in self.operators)
        features = [f"{min(joins, 5)} steps", *(f"implied {one.implied}" for one in self.operands() if one.implied)]
        features += [f"opens {self.operators.count(layout.OPEN)}"] * (layout.OPEN in self.operators)
        features += ["a constant"] * (layout.BRING in self.operators)
        features += ["a function"] * any(layout.OVER < operator < layout.EQUAL for operator in self.operators)
        return features + ["a step leads nowhere"] * any(
            item not in self.meanings and operator < layout.EQUAL
            for item, operator in zip(self.steps, self.operators, strict=True)
        )

    def operands(self) -> list[Operand]:
        return [operand for item, operand in enumerate(self.draft.operands) if item in self.meanings]


def _joined(operator: int, left: Expression, right: Expression) -> Expression:
    if operator in ROUNDINGS:
        return apply(ROUNDINGS[operator], left if right == constant(1) else apply("/", left, right))
    if operator == layout.POWER and isinstance(right, Number) and right.value == Fraction(1, 2):
        return apply("sqrt", left)
    if operator == layout.MINUS and left == constant(0):
        return apply("neg", right)
    if operator == layout.TIMES and isinstance(right, Number) and not isinstance(left, Number) and right.quantity < 0:
        left, right = right, left
    return apply(SIGNS[operator], left, right)


def _labelled(program: _Program, setup: Setup, outcome: Outcome, namer: Namer, score: float) -> Setup:
    """The question knows best what one answer is called, and what values are possible."""
    facts = [operand.fact for operand in program.operands() if operand.fact]
    setup = replace(setup, proposer=STEPS, score=score, features=program.features(), facts=facts)
    request, (first, *others) = namer.requests[-1], setup.asked
    for variable in setup.unknowns:
        variable.signed = request.signed
    if not others and first.form not in BOUNDS and isinstance(first.expression, Unknown):
        slot, value = first.expression.slot, outcome.unknowns[first.expression.slot]
        naming = namer.name_one(setup.equations, slot, value)
        setup.unknowns[slot], setup.asked = naming.unknowns[0], naming.asked
        if naming.asked[0].label == "answer" and program.names:
            naming.unknowns[0].label = naming.asked[0].label = first.label
        name = program.names.get(program.asked[0])
        if name and name.probability >= LEAST_TO_NAME and naming.unknowns[0].label in name.words:
            naming.unknowns[0].fuller = first.label
        setup.score += naming.score
        setup.features += naming.features
        return setup
    own = namer.requests if len(namer.requests) == len(setup.asked) else [request] * len(setup.asked)
    labels = [asked.label for asked in setup.asked]
    for k, (asked, request) in enumerate(zip(setup.asked, own, strict=True)):
        asked.unit, asked.part = asked.unit or request.unit, request.part
        if not others and request.label != "answer":
            asked.label = request.label
        elif labels.count(asked.label) > 1:
            asked.label = f"{asked.label} {labels[: k + 1].count(asked.label)}"
        if isinstance(asked.expression, Unknown):
            variable = setup.unknowns[asked.expression.slot]
            variable.label, variable.unit = asked.label, asked.unit
            variable.whole = request.whole and not asked.unit and asked.form not in BOUNDS
    setup.features.append(
        f"asks {min(len(own), 3)} of {min(len(namer.requests), 3)}, several {request.several or request.each}"
    )
    return setup
