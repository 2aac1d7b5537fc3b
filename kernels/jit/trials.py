"""Try every combination of whole numbers against a postfix program of comparisons."""

import math

import numpy as np
from numpy.typing import NDArray

from . import inner_kernel, kernel
from .postfix import ADD, DIVIDE, EQUALS, FLOOR, MULTIPLY, NEG, NUMBER, PI, POWER, SUBTRACT, Floats, function_value

LESS, SAME, MORE = 1, 2, 4
LARGEST = 1e13  # up to here, rounding error can be told from a difference of one
TOO_LARGE = -1


@inner_kernel
def _operated(op: int, a: float, b: float) -> float:
    if op in (ADD, SUBTRACT):
        return a + b if op == ADD else a - b
    if op == MULTIPLY:
        return a * b
    if op == DIVIDE:
        return a / b if b else math.nan
    if op == POWER and abs(a) > 1 and b * math.log(abs(a)) > math.log(LARGEST):
        return math.inf
    return -a if op == NEG else function_value(op, a, b)[0]


@kernel
def try_all(
    code: NDArray[np.int32], values: Floats, allowed: NDArray[np.int64], ranges: NDArray[np.int64], found: Floats
) -> int:
    """How many points fit, or TOO_LARGE. The last unknown changes fastest.

    Comparison k holds if its outcome is among the bits of allowed[k]; one with an undefined side does not. Those past
    the end of `allowed` only have their left sides recorded. ranges[i] is the first value of unknown i, and how many
    it has. Each point that fits gets a row of `found`: its place among the trials, then those left sides.
    """
    point, stack = np.zeros(len(ranges)), np.zeros(len(code))
    count = 0
    for trial in range(len(found)):
        rest = trial
        for i in range(len(ranges) - 1, -1, -1):
            point[i], rest = ranges[i, 0] + rest % ranges[i, 1], rest // ranges[i, 1]
        depth = next_value = comparison = 0
        for op in code:
            if op == EQUALS:
                left, right, depth = stack[0], stack[1], 0
                if comparison >= len(allowed):
                    found[count, 1 + comparison - len(allowed)] = left
                else:
                    is_level = abs(left - right) <= 1e-11 + 1e-14 * abs(left)
                    outcome = SAME if is_level else LESS if left < right else MORE if left > right else 0
                    if not outcome & allowed[comparison]:
                        break
                comparison += 1
                continue
            if op <= PI:
                stack[depth] = point[-1 - op] if op < 0 else values[next_value] if op == NUMBER else math.pi
                depth, next_value = depth + 1, next_value + (op == NUMBER)
            elif op < FLOOR:
                depth -= 1
                stack[depth - 1] = _operated(op, stack[depth - 1], stack[depth])
            else:
                stack[depth - 1] = _operated(op, stack[depth - 1], 0.0)
            if abs(stack[depth - 1]) > LARGEST:
                return TOO_LARGE
        else:
            found[count, 0] = trial
            count += 1
    return count
