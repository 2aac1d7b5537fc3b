"""Puts an answer in the problem's own terms, where the formula's are too general to tell a reader anything."""

from ....algebra.expressions import Unknown, apply
from ....algebra.numeric import evaluate
from ....setup.structure import Setup
from ....text.reading import Reading
from ....text.units import unit_named
from ...naming import name_answer
from .slots import is_money

_GENERAL = ("part", "whole", "rest", "new value", "number of units")
_FOR_MONEY = {"principal": "initial amount", "final amount": "final amount", "interest": "change"}


def word_answers(reading: Reading, setup: Setup) -> None:
    """Bacteria have no principal, and 166.7 cakes cannot be sold."""
    if len(setup.asked) != 1:
        return
    asked, question = setup.asked[0], reading.questions[-1]
    slot, counted = asked.expression, question.kind == "how many" and asked.unit is None
    if asked.label == "number of units" and setup.roots and 1e-9 < evaluate(slot, setup.roots[0]) % 1 < 1 - 1e-9:
        asked.expression, asked.form = apply("ceil", slot), "at least"
    measured = asked.unit is not None and not is_money(unit_named(asked.unit))
    named = question.kind == "what" and asked.unit != "%"
    if question.targets and (named or asked.label in _GENERAL or (counted and asked.label in _FOR_MONEY)):
        # "What will it cost?" is named after whatever "it" is, which says less than "final amount".
        label = name_answer(reading).label
        if question.kind == "how many" or label.rpartition(" ")[2] in reading.words(question.first, question.stop):
            asked.label = label or asked.label
    elif measured:
        asked.label = _FOR_MONEY.get(asked.label, asked.label)
    if isinstance(slot, Unknown):
        setup.unknowns[slot.slot].label = asked.label
