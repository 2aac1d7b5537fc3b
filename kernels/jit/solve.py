"""The real roots of a small system of equations, in floats.

What is known of the unknowns is a space: a point, and the directions in which it may still move. A linear equation
takes one direction away. So does an equation that only one direction moves, once for each of its roots. Whatever is
left after that goes to Brown's method (SIAM J. Numer. Anal. 6, 1969) from a few fixed starts.
"""

import math
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from . import inner_kernel, kernel
from .postfix import EQUALS, NUMBER, Floats, residual, snapped_sum, trial_value

MAX_UNKNOWNS = 24
MAX_EQUATIONS = 32
CONTRADICTION = 1.0

_TIGHT = 1e-13  # relative size of rounding error while solving
_LOOSE = 1e-9  # and when checking
_SPACES = 12  # waiting at one time
_VISITS = 40  # spaces looked at in all
_BISECTIONS = 14
_STARTS = 12
_ITERATIONS = 30
# Directions. Numba would compile a callee once more for each plain literal that it is given.
_FIRST, _NOWHERE = cast(int, np.int64(0)), cast(int, np.int64(-1))


@inner_kernel
def _copy(source: Floats, target: Floats, columns: int, direction: int, step: float) -> None:
    """Copy the first columns. Given a direction, go `step` along it and take it away."""
    n = source.shape[1] - 1
    for row in range(n):
        for column in range(columns):
            target[row, column] = source[row, column]
        if direction >= 0:
            target[row, n] = snapped_sum(source[row, n], step * source[row, direction], _TIGHT)
            target[row, direction] = 0.0


@inner_kernel
def _eliminate(program: Any, equation: int, space: Floats, value: float, moving: int) -> bool:
    """Move onto the equation's tangent plane and keep the directions that lie in it. Row n of space is scratch."""
    n = space.shape[1] - 1
    pivot, steepest = -1, 0.0
    for column in range(n):
        slope = residual(program, equation, space, column, 0.0, _LOOSE)[1] if moving >> column & 1 else 0.0
        space[n, column] = slope
        if abs(slope) > abs(steepest):
            pivot, steepest = column, slope
    if pivot < 0:
        return False
    space[n, n] = value
    for row in range(n):
        share = space[row, pivot]
        for column in range(n + 1):
            change = -share * space[n, column] / steepest
            space[row, column] = snapped_sum(space[row, column], change, _TIGHT if column == n else _LOOSE)
    return True


@inner_kernel
def _steps_to_roots(program: Any, equation: int, space: Floats, direction: int, degree: float, steps: Floats) -> int:
    """Write to steps[:, 0], in rising order, how far along the direction the equation may hold. Returns how many."""
    if degree <= 2:
        c, b, _, _ = residual(program, equation, space, direction, 0.0, _TIGHT)
        a = snapped_sum(residual(program, equation, space, direction, 1024.0, _TIGHT)[1], -b, _TIGHT) / 2048
        discriminant = snapped_sum(b * b, -4 * a * c, _TIGHT)
        if not discriminant >= 0 or (a == 0 and b == 0):
            return 0
        half = -(b + math.copysign(math.sqrt(discriminant), b)) / 2
        near = c / half if half != 0 else 0.0
        far = half / a if a != 0 else near
        steps[0, 0], steps[1, 0] = min(near, far), max(near, far)
        return 2
    # Sweep the powers of two. Bisect wherever the sign, the sign of the slope or being defined changes: a turning
    # point is what parts two roots that lie close together.
    count = bisections = 0
    grid, before = -42, -1
    low = high = at = -(2.0**31)
    low_value = high_value = 0.0
    halvings, after = -1, -1
    while grid <= 42 and bisections < _BISECTIONS and count < len(steps):
        value, slope, _, _ = residual(program, equation, space, direction, at, 0.0)
        shape = (1 if value > 0 else 0) + (2 if slope > 0 else 0) if abs(value) < math.inf else 4
        if shape == before or before < 0:
            low, low_value, before = at, value, shape
        else:
            high, high_value, after = at, value, shape
            halvings += halvings < 0
        if 0 <= halvings < 54:
            halvings += 1
            at = (low + high) / 2
            continue
        if halvings < 0:
            grid += 1
        else:
            step = steps[count, 0] = low if abs(low_value) < abs(high_value) or after == 4 else high
            crosses = before != 4 and after != 4 and (before ^ after) & 1 == 1
            if crosses or residual(program, equation, space, direction, step, _LOOSE)[0] == 0:  # 2^x only nears 0
                count += 1
            low, low_value, before, halvings = high, high_value, after, -1
            bisections += 1
        at = math.copysign(math.pow(2.0, abs(grid) - 11.0), float(grid)) if grid else 0.0
    return count


@inner_kernel
def _record(program: Any, n_equations: int, space: Floats, roots: Floats, count: int) -> int:
    """Add the point to the roots if it is new and every equation holds there. Returns the new count."""
    n = space.shape[1] - 1
    if count == len(roots):
        return count
    for equation in range(n_equations):
        if not abs(residual(program, equation, space, _NOWHERE, 0.0, _LOOSE)[0]) < _LOOSE:
            return count
    for row in range(n):
        value = space[row, n] + 0.0
        if not abs(value) < math.inf:
            return count
        for column in range(n):
            if space[row, column] != 0:
                value = math.nan
        roots[count, row] = value
    for earlier in range(count):
        same = True
        for row in range(n):
            a, b = roots[earlier, row], roots[count, row]
            same = same and (abs(a - b) <= 1e-5 * abs(a) + 1e-12 or (a != a and b != b))
        if same:
            return count
    return count + 1


@inner_kernel
def _meet_linear(program: Any, n_equations: int, space: Floats, unmet: int) -> tuple[int, int, int, float]:
    """Meet the linear equations among the bits of `unmet`; each may make another linear.

    Returns the bits that remain, or -1 on a clash. Then, of the rest that only one direction moves, the one of least
    degree (or -1), that direction and that degree.
    """
    single = direction = _NOWHERE
    least = 0.0
    progress = True
    while progress:
        progress, single = False, _NOWHERE
        for equation in range(n_equations):
            if not unmet >> equation & 1:
                continue
            value, _, degree, moving = residual(program, equation, space, _FIRST, 0.0, _TIGHT)
            if degree <= 1:
                moved = _eliminate(program, equation, space, value, moving)
                if not moved and abs(residual(program, equation, space, _FIRST, 0.0, _LOOSE)[0]) > _LOOSE:
                    return -1, single, direction, least
                unmet ^= 1 << equation
                progress = True
            elif moving & (moving - 1) == 0 and (single < 0 or degree < least):
                single, direction, least = equation, _FIRST, degree
                while moving >> direction > 1:
                    direction += 1
    return unmet, single, direction, least


@inner_kernel
def _start_at(space: Floats, trial: Floats, start: int) -> None:
    """Go some way along each direction. Starts differ in size, and the last few in sign."""
    n = space.shape[1] - 1
    for column in range(n):
        size = math.pow(12.0, (start + column * (start // 3 + 1)) % 3.0) * trial_value(start * n + column)
        if start >= _STARTS - 4 and (start + 1) >> (column & 1) & 1:
            size = -size
        for row in range(n):
            trial[row, n] += size * space[row, column]


@inner_kernel
def _newton_step(program: Any, n_equations: int, space: Floats, unmet: int) -> float:
    """Move onto the tangent plane of each unmet equation in turn. Returns how far they were from holding."""
    error = 0.0
    for equation in range(n_equations):
        if unmet >> equation & 1:
            value, _, _, moving = residual(program, equation, space, _FIRST, 0.0, _TIGHT)
            _eliminate(program, equation, space, value, moving)
            error += abs(value)
    return error


@inner_kernel
def _index(code: NDArray[np.int32], n_values: int, n_unknowns: int, starts: NDArray[np.int64]) -> int:
    """Note where each equation begins and return how many there are, or -1 if the program would overrun an array."""
    starts[0, 0] = starts[0, 1] = n_equations = n_numbers = 0
    for at in range(len(code)):
        n_numbers += code[at] == NUMBER
        if code[at] < -n_unknowns or n_numbers > n_values or n_equations == MAX_EQUATIONS:
            return -1
        if code[at] == EQUALS:
            n_equations += 1
            starts[n_equations, 0], starts[n_equations, 1] = at + 1, n_numbers
    return n_equations


@kernel
def solve_program(code: NDArray[np.int32], values: Floats, n_unknowns: int, roots: Floats) -> int:
    """Write real roots to the rows of roots[R, n_unknowns] and return how many. An unknown left free is NaN.

    With no root, roots[0, 0] is CONTRADICTION if linear equations clashed.
    """
    n = n_unknowns
    if n < 1 or n > MAX_UNKNOWNS or roots.shape[1] < n or len(roots) == 0:
        return 0
    roots[0, 0] = 0.0
    starts = np.empty((MAX_EQUATIONS + 1, 3), np.int64)  # column 2 holds each waiting space's unmet equations
    n_equations = _index(code, len(values), n, starts)
    if n_equations < 0:
        return 0
    stack = np.empty((len(code) + _BISECTIONS, 6))
    program = (code, values, starts, stack)
    steps = stack[len(code) :]
    spaces = np.empty((_SPACES + 1, n + 1, n + 1))
    space = spaces[_SPACES]
    for row in range(n):
        for column in range(n + 1):
            spaces[0, row, column] = row == column
    starts[0, 2] = (1 << n_equations) - 1
    waiting, count = 1, _FIRST
    for visit in range(_VISITS):
        if waiting == 0:
            break
        waiting -= 1
        trial = spaces[waiting]
        _copy(trial, space, n + 1, _NOWHERE, 0.0)
        unmet, single, direction, degree = _meet_linear(program, n_equations, space, starts[waiting, 2])
        if unmet < 0:
            if visit == 0:
                roots[0, 0] = CONTRADICTION
        elif single >= 0:
            value, slope, _, _ = residual(program, single, space, direction, trial_value(_FIRST), _TIGHT)
            identity = value == 0 and slope == 0
            for k in range(1 if identity else _steps_to_roots(program, single, space, direction, degree, steps)):
                if waiting < _SPACES:
                    trial = spaces[waiting]
                    _copy(space, trial, n + 1, _NOWHERE if identity else direction, steps[k, 0])
                    starts[waiting, 2] = unmet ^ (1 << single)
                    waiting += identity or abs(residual(program, single, trial, _NOWHERE, 0.0, _LOOSE)[0]) < _LOOSE
        else:
            # Even with nothing unmet, free directions must leave zero, where a denominator may vanish.
            for start in range(_STARTS if unmet else 1):
                _copy(space, trial, n + 1, _NOWHERE, 0.0)
                _start_at(space, trial, start)
                for _ in range(_ITERATIONS if unmet else 0):
                    _copy(space, trial, n, _NOWHERE, 0.0)
                    if not _newton_step(program, n_equations, trial, unmet) > 0:
                        break
                count = _record(program, n_equations, trial, roots, count)
    return count
