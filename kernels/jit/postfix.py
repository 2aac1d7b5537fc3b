"""Evaluate one equation of a postfix program, with its slope along a line and its denominators cleared."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import inner_kernel, kernel

Floats = NDArray[np.float64]

# A negative code c is Unknown(-1 - c). A code from LETTER up is a given with no number, which takes a trial value.
NUMBER, PI, EQUALS, ADD, SUBTRACT, MULTIPLY, DIVIDE, POWER, MIN, MAX, MOD, GCD, LCM = range(13)
FLOOR, CEIL, NEG, ABS, SQRT, EXP, LOG, ASIN, ACOS, ATAN, SIN, COS, TAN, LETTER = range(13, 27)

NOT_POLYNOMIAL = 99.0
RADIAN = math.pi / 180


@kernel
def trial_value(index: int) -> float:
    """Between 1.1 and 2.1, and in no simple relation to the value of any other index."""
    return 1.1 + (math.sqrt(index + 1.2345) * 97.531) % 1.0


@inner_kernel
def snapped_sum(a: float, b: float, tolerance: float) -> float:
    """a + b, or zero when all that is left of them is rounding error."""
    return 0.0 if abs(a + b) < tolerance * abs(a) else a + b


@kernel
def function_value(op: int, a: float, b: float) -> tuple[float, float, float]:
    """The value of an operation from POWER up, and its slopes in a and in b. NaN where it is undefined."""
    undefined = (math.nan, 0.0, 0.0)
    if not abs(a) + abs(b) < 1e300:
        return undefined
    if op in (POWER, SQRT, EXP):
        if op != POWER:
            a, b = (a, 0.5) if op == SQRT else (math.e, a)
        if a == 0:
            return (0.0, 1.0 if b == 1 else 0.0, 0.0) if b > 0 else undefined
        log = math.log(abs(a))
        if abs(b * log) > 690 or (a < 0 and b % 1.0 != 0):
            return undefined
        value = math.pow(a, b)
        return value, value * (1.0 if op == EXP else b / a), value * log
    if op in (MIN, MAX):
        return (a, 1.0, 0.0) if (a < b) == (op == MIN) else (b, 0.0, 1.0)
    if MOD <= op <= LCM and max(abs(a), abs(b)) > 2.0**53:  # a float has lost the last digits, which decide these
        return undefined
    if op == MOD:
        return (a % b, 0.0, 0.0) if b != 0 else undefined
    if op in (GCD, LCM):
        divisor, rest = abs(a), abs(b)
        while rest > 1e-9:
            divisor, rest = rest, divisor % rest
        return (divisor if op == GCD or divisor == 0 else abs(a * b) / divisor), 0.0, 0.0
    if op in (FLOOR, CEIL):  # 0.3/0.1 is a shade under 3 in floats
        sign = 1.0 if op == FLOOR else -1.0
        nudged = sign * a + min(1e-12 * abs(a), 1e-3)
        return sign * (nudged - nudged % 1.0), 0.0, 0.0
    if op == ABS:
        return abs(a), (1.0 if a > 0 else -1.0), 0.0
    if op == LOG:
        return (math.log(a), 1 / a, 0.0) if a > 0 else undefined
    if op == ATAN:
        return math.atan(a) / RADIAN, 1 / (1 + a * a) / RADIAN, 0.0
    if op in (ASIN, ACOS):
        if abs(a) > 1:
            return undefined
        angle, slope = math.asin(a) / RADIAN, 1 / math.sqrt(1 - a * a + 1e-300) / RADIAN
        return (angle, slope, 0.0) if op == ASIN else (90 - angle, -slope, 0.0)
    sine = 0.0 if a % 180.0 == 0 else math.sin(a * RADIAN)
    cosine = 0.0 if a % 180.0 == 90 else math.cos(a * RADIAN)
    if op == TAN:
        return (sine / cosine, RADIAN / (cosine * cosine), 0.0) if cosine != 0 else undefined
    return (sine, cosine * RADIAN, 0.0) if op == SIN else (cosine, -sine * RADIAN, 0.0)


@inner_kernel
def residual(
    program: Any, equation: int, space: Floats, direction: int, step: float, tolerance: float
) -> tuple[float, float, float, int]:
    """Left minus right with denominators cleared, at `step` along one direction of `space`.

    Returns that, its slope, its degree, and a bit for each direction that moves it. With direction -1 nothing moves, so
    nothing is cleared and a division by zero gives NaN.

    program is (code, values, starts, stack): starts[e] is where equation e begins in code and in values, and stack is
    scratch. Unknown i is space[i, n] plus any multiples of space[i, :n]. Each operand is a fraction p/q, with slopes
    dp, dq and degrees np_, nq; the top of the stack is kept in those variables.
    """
    code, values, starts, stack = program
    n = space.shape[1] - 1
    at, next_value = starts[equation, 0], starts[equation, 1]
    depth = moving = 0
    p = dp = np_ = q = dq = nq = 0.0
    while True:
        op = code[at] + 0  # as int64, the one type that callees are compiled for
        at += 1
        if op < EQUALS or op >= LETTER:
            stack[depth, 0], stack[depth, 1], stack[depth, 2] = p, dp, np_
            stack[depth, 3], stack[depth, 4], stack[depth, 5] = q, dq, nq
            depth += 1
            dp = np_ = dq = nq = 0.0
            q = 1.0
            if op == NUMBER:
                p = values[next_value]
                next_value += 1
            elif op > 0:
                p = math.pi if op == PI else trial_value(op)
            else:
                p = space[-1 - op, n]
                if direction >= 0:
                    dp = space[-1 - op, direction]
                    p += step * dp
                    for column in range(n):
                        if space[-1 - op, column] != 0:
                            moving |= 1 << column
                            np_ = 1.0
            continue
        if op == NEG:
            p, dp = -p, -dp
            continue
        r, dr, nr, s, ds, ns = 0.0, 0.0, 0.0, 1.0, 0.0, 0.0  # the second operand, r/s
        if op < FLOOR:
            r, dr, nr, s, ds, ns = p, dp, np_, q, dq, nq
            depth -= 1
            p, dp, np_ = stack[depth, 0], stack[depth, 1], stack[depth, 2]
            q, dq, nq = stack[depth, 3], stack[depth, 4], stack[depth, 5]
        if op <= SUBTRACT:
            if op != ADD:
                r, dr = -r, -dr
            dp = snapped_sum(dp * s + p * ds, dr * q + r * dq, tolerance)
            p, np_ = snapped_sum(p * s, r * q, tolerance), max(np_ + ns, nr + nq)
            if op == EQUALS:
                return p, dp, np_, moving
            q, dq, nq = q * s, dq * s + q * ds, nq + ns
        elif op == DIVIDE and nr + ns == 0:
            p, dp = (p / r, dp / r) if r != 0 else (math.nan, 0.0)
        elif op <= DIVIDE:
            if op == DIVIDE:
                r, dr, nr, s, ds, ns = s, ds, ns, r, dr, nr
            p, dp, np_ = p * r, dp * r + p * dr, np_ + nr
            q, dq, nq = q * s, dq * s + q * ds, nq + ns
        elif op == POWER and nr + ns == 0 and r == 2:
            p, dp, np_, q, dq, nq = p * p, 2 * p * dp, 2 * np_, q * q, 2 * q * dq, 2 * nq
        else:
            moves = np_ + nq + nr + ns > 0
            if q * s == 0:
                q = s = math.nan
            a, b = p / q, r / s
            p, by_a, by_b = function_value(op, a, b)
            dp = by_a * (dp - a * dq) / q + by_b * (dr - b * ds) / s
            np_, q, dq, nq = (NOT_POLYNOMIAL if moves else 0.0), 1.0, 0.0, 0.0
            # Steps cannot be solved through, and an unknown angle is one that a triangle can have.
            if moves and (MOD <= op <= CEIL or (op >= SIN and (a < 0 or a > 180))):
                p = math.nan
