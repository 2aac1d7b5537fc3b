"""The order of a worked solution: what arithmetic gives, then algebra for the rest, then what is asked."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from ...algebra.exact import Solution, solve_exact
from ...algebra.expressions import Equation, Expression, Number, Operation, Unknown, undone
from ...algebra.tidying import tidied
from ...algebra.working import Step, slots_of
from ...setup.structure import Setup
from ...sources.outcome import holds_letter
from ...text.reading import Reading
from ..explain import checks_of, described, listed
from ..explanation import Bar, WorkedLine
from ..notation import Notation
from ..result import Answer
from .bars import bars_of
from .figures import Figure, grouped
from .labels import heading, is_telling, meaning, quoted, source_of
from .sums import Name, Sum, Sums

_FRACTION = re.compile(r"-?(\d+ )?\d+/")
_OF_AN_ORDERED_LIST = ("median", "mode", "range")
MOST_UNDONE = 3  # steps that are worked backwards, before an equation is the clearer way
OUTRIGHT = "Nothing has to be calculated: pick out the number that is asked for, and write it as the question wants it."


class Worked(NamedTuple):
    lines: list[WorkedLine]
    hint: str
    bars: list[Bar]


def worked_solution(
    reading: Reading, setup: Setup, solution: Solution, notation: Notation, answers: Sequence[Answer]
) -> Worked:
    """It has no lines if some part has no value."""
    try:
        return _Teacher(reading, setup, solution, notation, answers).worked()
    except ArithmeticError:
        return Worked([], "", [])


class _Teacher:
    def __init__(
        self, reading: Reading, setup: Setup, solution: Solution, notation: Notation, answers: Sequence[Answer]
    ) -> None:
        self.reading, self.setup, self.solution, self.notation = reading, setup, solution, notation
        names = {one.working: self._name(one.label, one.unit, one.origin) for one in setup.interims}
        self.sums = Sums(reading, names, setup.expressions())
        self.origins = {one.working: one.origin for one in setup.interims}
        self.styles = {
            asked.expression: "mixed" if fraction[1] else "fraction"
            for asked, answer in zip(setup.asked, answers, strict=True)
            if (fraction := _FRACTION.match(answer.display))
        }
        self.lines: list[WorkedLine] = []
        self.hints: list[str] = []
        self.lead = ""  # the formula, where that is what the first step needs
        self.taken = 0  # of the sums

    def worked(self) -> Worked:
        setup, sums = self.setup, self.sums
        compares = any(token.word in ("than", "twice", "as") for token in self.reading.tokens)
        if any(word in asked.label for asked in setup.asked for word in _OF_AN_ORDERED_LIST):
            own = (self.reading.quantities[k] for k in setup.used() | setup.accounted)
            listing = sorted(one.value for one in own if one.form != "words")
            if len(listing) > 2 and not compares:
                self.lines.append(WorkedLine("In order", ", ".join(Figure(value).text for value in listing)))
                self.hints.append("Put the numbers in order.")
        waiting = self._by_trial() if setup.is_searched else self._past_arithmetic(list(setup.equations))
        later = self._needed_by_none(waiting)
        if system := [equation for equation in waiting if equation not in later]:
            self._algebra(system)
        if rest := self._past_arithmetic(later):
            self._algebra(rest)
        for asked in setup.asked:
            if isinstance(asked.expression, Operation) and not sums.is_open(asked.expression):
                sums.names[asked.expression] = self._name(
                    asked.label, None if asked.form == "clock" else asked.unit, ""
                )
                sums.figure(asked.expression)
        self._take_sums()
        for line, below in combinations([line for line in self.lines if line.value is not None], 2):
            line.label *= line.label != below.label  # two results cannot share a name
        for line in self.lines:
            line.text = grouped(line.text)
        facts = [WorkedLine("Remember", fact) for fact in (*setup.facts, *self._dozens())]
        return Worked([*facts, *self.lines], next(iter(self.hints), OUTRIGHT), bars_of(sums.done, compares))

    def _dozens(self) -> list[str]:
        """They are read as one number, which would otherwise come from nowhere."""
        used = self.setup.used()
        own = (one for k, one in enumerate(self.reading.quantities) if k in used)
        said = {self.reading.text[slice(*one.span)].lower(): Figure(one.value).text for one in own}
        return [f"{words} = {value}" for words, value in said.items() if "dozen" in words]

    def _name(self, label: str, unit: str | None, origin: str) -> Name:
        return Name(heading(self.reading, label), unit, origin in self.setup.formulas)

    def _by_trial(self) -> list[Equation]:
        """It leaves no equation to solve."""
        found = []
        for slot, (variable, value) in enumerate(zip(self.setup.unknowns, self.solution.unknowns, strict=True)):
            self.sums.known[Unknown(slot)] = figure = Figure(value and value.number or Fraction(0))
            found.append(f"{variable.label} = {figure.text}")
        self.lines.append(WorkedLine("Try every whole number in the ranges", ", ".join(found)))
        self.hints.append("Try the whole numbers in the ranges, and keep those that meet every condition.")
        return []

    def _past_arithmetic(self, equations: list[Equation]) -> list[Equation]:
        """Work out each that gives an unknown from what is known. Returns the others."""
        while found := next(((one, pair) for one in equations if (pair := self._definition(one))), None):
            equation, (unknown, working) = found
            equations = [one for one in equations if one is not equation]
            variable = self.setup.unknowns[unknown.slot]
            name = self._name((variable.fuller or variable.label).partition(", in ")[0], variable.unit, equation.origin)
            if working not in self.sums.known or isinstance(working, Number):
                self.sums.names[working], self.origins[working] = (
                    name._replace(style=self.styles.get(unknown, "")),
                    equation.origin,
                )
            self.sums.known[unknown] = figure = self.sums.figure(working)
            self._take_sums()
            if isinstance(working, Number) and Unknown(unknown.slot) in (one.expression for one in self.setup.asked):
                self._formula(equation.origin)
                self.lines.append(WorkedLine(name.label, figure.text, float(figure.value)))
        return equations

    def _definition(self, equation: Equation) -> tuple[Unknown, Expression] | None:
        is_open = self.sums.is_open
        side, other = (equation.right, equation.left) if is_open(equation.right) else equation[:2]
        for _ in range(MOST_UNDONE + 1):
            if is_open(other) or not is_open(side):
                return None
            if isinstance(side, Unknown):
                return side, other
            ways = [(inner, rest) for inner, rest in undone(side, other) if is_open(inner)]
            if len(ways) != 1 or self._wants_letters(equation):
                return None
            side, other = ways[0]
        return None

    def _wants_letters(self, equation: Equation) -> bool:
        """A formula, or a puzzle about a number."""
        variables = [self.setup.unknowns[slot] for slot in slots_of(equation.left, equation.right)]
        is_abstract = any(not is_telling(one.label) or one.label.endswith(("number", "integer")) for one in variables)
        return is_abstract or equation.origin in self.setup.formulas or equation.sign != "="

    def _needed_by_none(self, equations: list[Equation]) -> list[Equation]:
        """Those that only work out one more unknown, once the others are solved."""
        uses = Counter(slot for one in equations for slot in slots_of(one.left, one.right))
        is_plain = len(equations) > 1 and not any(map(holds_letter, self.setup.expressions()))
        return [one for one in equations if is_plain and isinstance(one.left, Unknown) and uses[one.left.slot] == 1]

    def _take_sums(self) -> None:
        for done in self.sums.done[self.taken :]:
            self._formula(self.origins.get(done.expression, ""))
            if done.asking:
                self.hints.append(self.lead + _hint(done))
            own = list(done.expression.operands) if isinstance(done.expression, Operation) else []
            done.line.label = done.line.label or source_of(self.reading, own)
            self.lines.append(done.line)
        self.taken = len(self.sums.done)

    def _formula(self, origin: str) -> None:
        """Named and stated, once."""
        statement = self.setup.formulas.get(origin, "")
        line = WorkedLine("Formula" if " = " in origin else heading(self.reading, origin), statement)
        if statement and line not in self.lines:
            self.lines.append(line)
            self.lead = self.lead or f"Use {statement}. "

    def _algebra(self, equations: list[Equation]) -> None:
        names = self.notation.names
        shown = [Equation(self._filled(one.left), self._filled(one.right)) for one in equations]
        self._take_sums()
        slots = list(dict.fromkeys(slots_of(*(side for one in shown for side in one[:2]))))
        values = [value if slot in slots else None for slot, value in enumerate(self.solution.unknowns)]
        root = [math.nan if value is None or value.number is None else float(value.number) for value in values]
        steps = _without_evaluating(solve_exact(shown, [], root, [], True).steps)
        meanings = [(names[slot], meaning(self.reading, self.setup.unknowns[slot])) for slot in slots]
        letting = listed([f"{name} be {said}" for name, said in meanings if said])
        self.lines += [WorkedLine("", f"Let {letting}.")] * bool(letting)
        marks = _marks(len(shown), [step for step, _ in steps])
        for number, (equation, filled) in enumerate(zip(equations, shown, strict=True), 1):
            self._formula(equation.origin)
            is_stated = equation.origin in self.setup.formulas
            label = (
                "Fill it in" if is_stated else quoted(self.reading, equation) or heading(self.reading, equation.origin)
            )
            text = self._shown(filled)
            if letting or is_stated:
                self.hints.append(f"{f'Let {letting}. ' * bool(letting)}{self.lead}Start from {text}.")
            self.lines.append(WorkedLine(label * (bool(letting) or is_stated), text, mark=marks.get(number, "")))
        for step, value in steps:
            text = " or ".join(map(self._shown, step.equations)) + (f" = {self._side(value)}" if value else "")
            is_simple = step.kind == "collect" and step.sources[0] not in marks and "(" not in self.lines[-1].text
            description = "Simplify" if is_simple else _signed(described(step, self.notation, marks))
            self.hints.append(f"{description}.")
            text = text.replace(" = ", " ≈ ") if step.kind == "approximate" else text
            self.lines.append(WorkedLine(description, text, mark=marks.get(step.number, "")))
        self._conclude(shown, slots, bool(steps))

    def _filled(self, side: Expression) -> Expression:
        return tidied(self.sums.with_values(side, False))

    def _conclude(self, equations: list[Equation], slots: list[int], has_steps: bool) -> None:
        for slot in slots:
            value = self.solution.unknowns[slot]
            if value and value.number is not None:
                figure = self.sums.known[Unknown(slot)] = Figure(value.number, "", value.rational)
                text, is_exact = figure.spelled()
                if not (has_steps and value.rational):
                    line = f"{self.notation.names[slot]} {'=' if is_exact else '≈'} {text}"
                    self.lines.append(WorkedLine("As a decimal" if has_steps else "Solve", line))
        is_exact = all(one.is_rational for one in self.sums.known.values())
        for check in checks_of(equations, self.solution.unknowns, self.notation) if is_exact and has_steps else ():
            if check.left is not None and len(set(check.display.split(" = "))) > 1:
                self.lines.append(WorkedLine("Check", _signed(check.display)))

    def _shown(self, equation: Equation) -> str:
        return _signed(self.notation.for_people(equation))

    def _side(self, value: Expression) -> str:
        return self._shown(Equation(Number(Fraction(0)), value)).partition(" = ")[2]


def _signed(text: str) -> str:
    return text.replace("-", "−")


def _hint(done: Sum) -> str:
    label = done.line.label
    asking = done.asking.removesuffix(".")
    if label.lower() == asking.lower():  # the question is no more than this
        return f"Work out {asking.replace(' of ', ' × ')}."
    return f"{label}: work out {asking}." if label else f"Work out {asking}."


def _without_evaluating(steps: Sequence[Step]) -> list[tuple[Step, Expression | None]]:
    """A step that only works out the one before it becomes the end of that line: n = 45 − 18 = 27."""
    kept: list[tuple[Step, Expression | None]] = []
    merged: dict[int, int] = {}
    for step in steps:
        step = step._replace(sources=tuple(merged.get(source, source) for source in step.sources))
        is_plain = step.kind == "evaluate" and len(step.equations) == 1
        if is_plain and kept and step.sources == (kept[-1][0].number,) and len(kept[-1][0].equations) == 1:
            merged[step.number] = step.sources[0]
            kept[-1] = kept[-1][0], step.equations[0].right
        else:
            kept.append((step, None))
    return kept


def _marks(given: int, steps: Sequence[Step]) -> dict[int, str]:
    """Numbers for the lines that a later one refers to, other than as the line above."""

    def referred() -> Iterator[int]:
        for above, step in zip([given, *(step.number for step in steps)], steps, strict=False):
            yield from step.sources if step.sources != (above,) else ()

    return {number: f"({k})" for k, number in enumerate(sorted(set(referred())), 1)}
