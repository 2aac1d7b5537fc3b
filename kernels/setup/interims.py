"""Named results on the way: finding them inside a setup's equations, and lending their names to another setup."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..algebra.expressions import Expression, Number, Operation, Unknown, leaves
from ..algebra.numeric import evaluate
from .structure import Interim, Setup


def folded(expression: Expression, names: dict[Expression, Unknown]) -> Expression:
    """With a name in place of each part that has one."""
    if not isinstance(expression, Operation):
        return expression
    parts = tuple(names[part] if part in names else folded(part, names) for part in expression.operands)
    return Operation(expression.operator, parts)


def used_interims(setup: Setup) -> list[Interim]:
    """Those that its equations and answers hold, each once and after those that it builds on."""
    named = {interim.working: interim for interim in setup.interims}
    return [named[part] for part in _workings(setup) if part in named] if named else []


def with_names_of(setup: Setup, lenders: Sequence[Setup]) -> Setup:
    """A part of the working takes the name of another setup's result that has the same value from the same numbers."""
    named = {_identity(interim.working): interim for lender in reversed(lenders) for interim in lender.interims}
    named |= {_identity(interim.working): interim for interim in setup.interims}
    found = ((part, named.get(_identity(part))) for part in (_workings(setup) if named else ()))
    fuller = {one.label: one.fuller for one in lenders[0].unknowns if one.fuller and len(setup.unknowns) == 1}
    return replace(
        setup,
        interims=[interim._replace(working=part) for part, interim in found if interim],
        unknowns=[replace(one, fuller=fuller.get(one.label, "")) for one in setup.unknowns],
    )


def _workings(setup: Setup) -> list[Expression]:
    """The operations that have no unknown, the inner ones first, but for one that simply is an unknown or an answer."""

    def inner(part: Expression) -> Iterator[Expression]:
        for operand in part.operands if isinstance(part, Operation) else ():
            yield from inner(operand)
            if isinstance(operand, Operation) and not any(isinstance(leaf, Unknown) for leaf in leaves(operand)):
                yield operand

    return list(dict.fromkeys(working for part in setup.expressions() for working in inner(part)))


def _identity(working: Expression) -> tuple[str, frozenset[object]]:
    numbers = frozenset(
        leaf.value for leaf in leaves(working) if isinstance(leaf, Number) and leaf.value not in (1, 2, 0.5)
    )
    return f"{evaluate(working, ()):.9g}", numbers
