"""A setup as text, which gives the same answers when it is solved."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from itertools import takewhile

from ..algebra.expressions import Equation, Expression, Letter, Number, Operation, Unknown, is_linear, leaves
from ..algebra.numeric import solve_numeric
from ..algebra.parser import is_reserved
from ..algebra.printing import show_spaced
from ..errors import InputError
from ..sources.outcome import Outcome
from ..sources.registry import STEPS
from ..text.reading import Reading
from ..text.units import plural
from .interims import folded, used_interims
from .notation import BOUNDS, read_setup
from .resolving import check_units
from .structure import Asked, Setup

MOST_WORDS = 8
COMMENT_COLUMN = 48  # the furthest that comments are moved out to line up

_IDLE = re.compile(r"'s\b|\b(?:the|an?)\b(?= )")
_MARK = re.compile(r"\[[^\]]*\]")
_UNSAFE = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def write_setup(
    reading: Reading,
    setup: Setup,
    outcome: Outcome,
    words_of: Callable[[Equation], str],
    written: Mapping[Number, str],
) -> str:
    """`words_of` gives those that an equation stands for, and `written` the spellings of some numbers."""
    text = _Writer(reading, setup, outcome, written, True).text(words_of)
    if len(set(_MARK.findall(text))) > 1 and (setup.interims or setup.proposer == STEPS):
        try:
            check_units(read_setup(text))
        except InputError:  # the writer has got a unit wrong, and the setup would be refused
            return _Writer(reading, setup, outcome, written, False).text(words_of)
    return text


def _name(label: str, taken: set[str]) -> str:
    plain = unicodedata.normalize("NFKD", _IDLE.sub("", label).replace("%", " percent")).encode("ascii", "ignore")
    parts = re.findall(r"[A-Za-z0-9]+", plain.decode())
    numbers = list(takewhile(str.isdigit, parts))
    if numbers and parts[len(numbers) :] and label.startswith("$"):  # "$9 beans"
        parts = [*parts[len(numbers) :], "at", *numbers]
    elif not parts or parts[0][0].isdigit():
        parts = ["answer"] if sum(part[0].isdigit() for part in parts) != 1 or len(parts) < 2 else ["for", *parts]
    stem = "_".join(parts[:MOST_WORDS])
    stem = stem if len(stem) == 1 else stem.lower()
    stem = f"the_{stem}" if is_reserved(stem) or stem in ("given", "as") else stem
    name = next(name for name in (stem, *(f"{stem}_{k}" for k in range(2, len(taken) + 3))) if name not in taken)
    taken.add(name)
    return name


class _Writer:
    def __init__(
        self, reading: Reading, setup: Setup, outcome: Outcome, written: Mapping[Number, str], all_units: bool
    ) -> None:
        self.reading, self.setup, self.written = reading, setup, written
        found = (leaf for part in setup.expressions() for leaf in leaves(part))
        self.given = sorted({leaf.name for leaf in found if isinstance(leaf, Letter)} - {"pi"})
        self.taken = set(self.given)
        letters = {
            token.word for token in reading.tokens if token.tag == "LETTER"
        }  # a formula's own letters say less than its labels
        self.names = [
            _name(
                one.letter if one.letter.lower() in letters else one.fuller or one.label or one.letter or "x",
                self.taken,
            )
            for one in setup.unknowns
        ]
        self.roots = (outcome.unknowns, *outcome.other_roots) if outcome.unknowns else ()
        self.chooses = self._has_other_roots(outcome)
        answers = {asked.expression for asked in setup.asked}
        self.marks = {
            slot: ", ".join(
                filter(
                    None,
                    [one.unit if all_units or Unknown(slot) in answers else "", "whole" * (one.whole and self.chooses)],
                )
            )
            for slot, one in enumerate(setup.unknowns)
        }
        self.interims: dict[Expression, Unknown] = {}
        for working, label, unit, _ in used_interims(setup):
            self.interims[working], self.marks[len(self.names)] = Unknown(len(self.names)), (unit or "") * all_units
            self.names.append(_name(label, self.taken))
        # An inequality is shown as one where its boundary is the answer as it stands.
        self.is_bounded = any(equation.sign != "=" for equation in setup.equations) and all(
            isinstance(asked.expression, Unknown) and asked.form in BOUNDS for asked in setup.asked
        )

    def _has_other_roots(self, outcome: Outcome) -> bool:
        """Whether some were passed over, so that the setup must say why."""
        setup = self.setup
        if self.given or all(is_linear(side) for equation in setup.equations for side in equation[:2]):
            return False
        return len(solve_numeric(setup.equations, len(setup.unknowns))) > 1 + len(outcome.others)

    def text(self, words_of: Callable[[Equation], str]) -> str:
        reading, setup = self.reading, self.setup
        lines = [(f"given {', '.join(self.given)}", "")] if self.given else []
        for equation in (*(Equation(name, working) for working, name in self.interims.items()), *setup.equations):
            short = equation._replace(
                left=folded(equation.left, self.interims), right=folded(equation.right, self.interims)
            )
            said = words_of(equation if short == equation else short._replace(span=None))
            lines.append((self._relation(short), said or equation.origin))
        if self.chooses:
            lines += [
                (f"{name} >= 0", "") for name, one in zip(self.names, setup.unknowns, strict=False) if not one.signed
            ]
            lines += [
                (f"{name} < 0", "")
                for name, values, one in zip(self.names, zip(*self.roots, strict=True), setup.unknowns, strict=False)
                if one.signed and max(values) < 0
            ]
        requests = [self._request(asked, lines) for asked in setup.asked]
        if reading.figures or reading.places is not None:
            count, noun = (reading.figures, "figure") if reading.figures else (reading.places, "place")
            lines.append((f"round to {count} {noun}{'s' * (count != 1)}", ""))
        asking = " ".join(reading.words(question.first, question.stop) for question in reading.questions)
        lines.append((f"? {', '.join(requests)}", asking))
        width = max((len(code) for code, _ in lines if len(code) <= COMMENT_COLUMN), default=0)
        comments = (_UNSAFE.sub(" ", comment).strip() for _, comment in lines)
        return "\n".join(
            f"{code:{width}}  # {said}" if said else code for (code, _), said in zip(lines, comments, strict=True)
        )

    def _relation(self, equation: Equation) -> str:
        sign = equation.sign if self.is_bounded else "="
        return f"{self._shown(equation.left)} {sign} {self._shown(equation.right)}"

    def _shown(self, expression: Expression) -> str:
        """A name has its unit the first time that it is met."""
        text = show_spaced(expression, self.names, self.written)
        for leaf in leaves(expression):
            if isinstance(leaf, Unknown) and (mark := self.marks.pop(leaf.slot, "")):
                name = self.names[leaf.slot]
                text = re.sub(rf"\b{name}\b(?![^\[]*\])", f"{name} [{mark}]", text, count=1)
        return text

    def _request(self, asked: Asked, lines: list[tuple[str, str]]) -> str:
        expression = asked.expression
        if isinstance(expression, Unknown) and self.setup.unknowns[expression.slot].unit == asked.unit:
            name = self._shown(expression)
        else:
            is_converted = asked.unit is not None and _name(asked.label, set()) in self.taken
            is_rounded = isinstance(expression, Operation) and expression.operator in ("floor", "ceil")
            label = f"whole {asked.label}" if is_rounded and _name(asked.label, set()) in self.taken else asked.label
            name = _name(f"in {plural(asked.unit or '')}" if is_converted and not is_rounded else label, self.taken)
            working = "1 * " * isinstance(expression, Unknown) + self._shown(
                folded(expression, self.interims)
            )  # in another unit of one size
            lines.append((f"{name} [{asked.unit}] = {working}" if asked.unit else f"{name} = {working}", ""))
        if asked.form in BOUNDS:
            name = name if self.is_bounded else f"{asked.form} {name}"
        elif asked.form:
            name = f"{name} as {asked.form}"
        return f"({asked.part}) {name}" if asked.part else name
