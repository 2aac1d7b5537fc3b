"""What is out of the ordinary in a setup's working. A lesson is unsure of an oddity that none of its rows had."""

import math
from collections.abc import Iterable, Iterator, Sequence

from ..algebra.expressions import Expression, Operation
from ..algebra.numeric import evaluate


def oddities(parts: Iterable[Expression], root: Sequence[float]) -> frozenset[str]:
    """ "negative" for a difference below zero, and "fraction" for whole numbers that do not divide."""

    def within(part: Expression) -> Iterator[str]:
        if not isinstance(part, Operation):
            return
        if part.operator == "-" and evaluate(part, root) < -1e-9:
            yield "negative"
        if part.operator == "/" and all(_is_whole(evaluate(one, root)) for one in part.operands):
            yield from () if _is_whole(evaluate(part, root)) else ("fraction",)
        for operand in part.operands:
            yield from within(operand)

    return frozenset(oddity for part in parts for oddity in within(part))


def _is_whole(value: float) -> bool:
    return math.isfinite(value) and abs(math.remainder(value, 1)) < 1e-9
