"""From a solved problem to its versions."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from ...algebra.expressions import Expression, Number, with_numbers
from ...setup.structure import Setup
from ...sources.operands import find_operands
from ...tables import read_table
from ...text import read
from ...text.directions import inherit
from ...text.reading import Reading
from ..answers import build_result
from ..decision import Decision
from ..result import Answer, Result, as_plain
from .drawing import Drawing
from .numerals import Numeral, numerals_of, options_of, respelled

MOST_REREADINGS = 12  # that may fail, for each version
_COMMON = frozenset(map(Fraction, ["1", "2", *(row[0] for row in read_table("constants.txt", 1) if row[0] != "pi")]))
NO_SETUP = "Its answer does not come from a setup, so it is not varied."
NO_NUMBERS = "No other numbers were found that keep the problem of the same kind."


@dataclass(slots=True)
class Version:
    """One version of one problem. If it is not `varied`, the text is as it was given and `message` says why."""

    id: str
    version: int
    text: str
    answers: list[Answer] = field(default_factory=list)  # empty where we are not sure of them
    varied: bool = False
    message: str | None = None
    choice: str | None = None
    other_solutions: list[list[Answer]] = field(default_factory=list)
    setup: str | None = None  # of the problem as it was given

    def to_dict(self) -> dict[str, Any]:
        """The record that --json prints."""
        return {name: as_plain(getattr(self, name)) for name in self.__dataclass_fields__}


def versions_of(
    text: str, decision: Decision, count: int, seed: int, reread: Callable[[str], Result] | None
) -> Iterator[Version]:
    """`reread` solves a new text. Where we read the problem ourselves, it must bear each key out."""
    reading, result, candidate = decision
    copy = Version(result.id, 0, text, setup=result.setup)
    if result.status != "solved" or candidate is None:
        is_solved = result.status == "solved"
        copy = _with_key(copy, result) if is_solved else copy
        copy.message = NO_SETUP if is_solved else f"It is not solved, so it is not varied. {result.message}"
        yield from (replace(copy, version=number) for number in range(1, count + 1))
        return
    setup = candidate.setup if reread else _linked(reading, candidate.setup)
    found = _found(
        text, decision, Drawing(reading, setup, candidate.outcome, numerals_of(reading, len(text))), seed, reread
    )
    made: list[Version] = []
    for number in range(1, count + 1):
        if new := next(found, None):
            made.append(replace(_with_key(copy, new[1]), text=new[0], varied=True))
            yield replace(made[-1], version=number)
        elif made:
            yield replace(made[(number - 1) % len(made)], version=number, message="It repeats an earlier version.")
        else:
            yield replace(_with_key(copy, result), version=number, message=NO_NUMBERS)


def _with_key(version: Version, key: Result) -> Version:
    return replace(version, answers=key.answers, choice=key.choice, other_solutions=key.other_solutions)


def _found(
    text: str, decision: Decision, drawing: Drawing, seed: int, reread: Callable[[str], Result] | None
) -> Iterator[tuple[str, Result]]:
    reading, old = decision.reading, decision.result
    rng, seen = random.Random(f"{seed} {' '.join(text.split())}"), set[str]()
    added = reading.text[len(text) :]  # a constant that the sheet's directions give
    while True:
        failures = 0
        for values, setup, outcome in drawing.versions(rng):
            changes = drawing.changes(values)
            if (new := respelled(text, changes)) in seen:
                continue
            seen.add(new)
            own = read(new + added)
            inherit(own, reading)
            key = build_result(own, setup, outcome) if len(own.quantities) == len(reading.quantities) else Result()
            again = reread(new) if reread and key.answers else key
            if len(key.answers) == len(old.answers) and _agree(key, again):
                key = again  # whose labels have the new numbers: "35% of 240"
                options = _new_options(reading, old, key)
                if options is not None:
                    key.choice = old.choice
                    yield respelled(text, changes | options), key
                    break
            if (failures := failures + 1) > MOST_REREADINGS:
                return
        else:
            return


def _agree(key: Result, other: Result) -> bool:
    return [answer.value for answer in key.answers] == [answer.value for answer in other.answers]


def _new_options(reading: Reading, old: Result, key: Result) -> dict[Numeral, Fraction] | None:
    """The choices, each as far from the answer as it was. None if that will not do."""
    numerals = list(options_of(reading))
    if not numerals:
        return {}
    before, after = (Fraction(str(result.answers[0].value or 0)) for result in (old, key))
    right = numerals[::-1][[choice.name for choice in reading.choices].index(old.choice)] if old.choice else None
    is_simple = all(
        one or not any(map(str.isdigit, choice.text))
        for one, choice in zip(numerals[::-1], reading.choices, strict=True)
    )
    if right is None or right.value != before or len(old.answers) > 1 or not is_simple:
        return None
    moved = {one: one.value + after - before for one in numerals if one}
    is_spelt = all(
        value > 0 and (value == 1) == (one.value == 1) and one.can_spell(value) for one, value in moved.items()
    )
    return moved if is_spelt else None


def _linked(reading: Reading, setup: Setup) -> Setup:
    """A setup that a person wrote, with each number tied to the text's of that value.

    One that the setup has more often than the text may also be a constant, and is tied to nothing.
    """
    operands = [one for one in find_operands(reading, most=len(reading.quantities)) if one.quantity >= 0]
    places = {value: one.quantity for one in operands for value in (one.value, reading.quantities[one.quantity].value)}
    written = [number.value for number in set(setup.numbers())]
    stated = [one.value for one in operands]

    def tied(number: Number) -> Expression:
        is_doubtful = number.value in _COMMON and sum(
            one.value == number.value for one in setup.numbers()
        ) > stated.count(number.value)
        return Number(number.value, -1 if is_doubtful else places.get(number.value, -1))

    def linked(part: Expression) -> Expression:
        return with_numbers(part, tied)

    # A number that is not the text's may have been worked out from one, as 0.75 is from 25%.
    if any(value not in places and value not in _COMMON for value in written):
        return setup
    equations = [one._replace(left=linked(one.left), right=linked(one.right)) for one in setup.equations]
    return replace(
        setup, equations=equations, asked=[replace(one, expression=linked(one.expression)) for one in setup.asked]
    )
