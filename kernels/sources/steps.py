"""The writer's programs as setups."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..algebra.expressions import Expression, Unknown
from ..jit import layout
from ..jit.steps import BEFORE, LEFT, OPERATOR, RIGHT
from ..model.token_network import known_constant
from ..model.writer import Draft, Name
from ..setup.notation import BOUNDS, Lines, Relation, Request
from ..setup.structure import Setup
from .naming import Namer
from .operands import Operand
from .outcome import Outcome, settle
from .programs import LEAST_PROBABILITY, MOST_ANSWERS, MOST_SOLVED, as_asked, joined, solved
from .registry import STEPS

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
        if result := solved(program.lines, namer.requests[-1].whole_bound):
            setups.append(_labelled(program, *result, namer, math.log(probability)))
    return setups


def likely_answers(draft: Draft) -> list[Answer]:
    found: dict[tuple[float, ...], Answer] = {}
    budget = MOST_SOLVED
    for probability, last in draft.finished:
        values: tuple[float, ...] = (draft.values[last],)
        if draft.items[last][OPERATOR] == layout.ASK:
            budget -= 1
            is_worth = budget >= 0 and probability > draft.finished[0][0] * LEAST_PROBABILITY / 2
            result = solved(_Program(draft, last, []).lines, False) if is_worth else None
            values = tuple(value for value in result[1].answers if value is not None) if result else ()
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
            return known_constant(draft.writer.repertoire.constants[left])
        working = None if operator == layout.OPEN else joined(operator, self._meaning(left), self._meaning(right))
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


def _labelled(program: _Program, setup: Setup, outcome: Outcome, namer: Namer, score: float) -> Setup:
    facts = [operand.fact for operand in program.operands() if operand.fact]
    own = setup.asked[0]
    setup = replace(setup, proposer=STEPS, score=score, features=program.features(), facts=facts)
    label, setup = own.label, as_asked(setup, outcome, namer)
    if len(setup.asked) == 1 and own.form not in BOUNDS and isinstance(own.expression, Unknown):
        variable, name = setup.unknowns[own.expression.slot], program.names.get(program.asked[0])
        if setup.asked[0].label == "answer" and program.names:
            variable.label = setup.asked[0].label = label
        if name and name.probability >= LEAST_TO_NAME and variable.label in name.words:
            variable.fuller = label
    return setup
