"""The real roots of a small system of equations, in floats.

What is known of the unknowns is a space: a point, and the directions in which it may still move. A linear equation
takes one direction away. So does an equation that only one direction moves, once for each of its roots. Whatever is
left after that goes to Brown's method (SIAM J. Numer. Anal. 6, 1969) from a few fixed starts.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import kernel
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


@kernel
def _copy(source: Floats, target: Floats, columns: int, direction: int, step: float) -> None:
    """Copy the first columns. Given a direction, go `step` along it and take it away."""
    n = source.shape[1] - 1
    for row in range(n):
        for column in range(columns):
            target[row, column] = source[row, column]
        if direction >= 0:
            target[row, n] = snapped_sum(source[row, n], step * source[row, direction], _TIGHT)
            target[row, direction] = 0.0


@kernel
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


@kernel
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
            halvings = max(halvings, 0)
        if 0 <= halvings < 54:
            halvings += 1
            at = (low + high) / 2
            continue
        if halvings < 0:
            grid += 1
        else:
            steps[count, 0] = low if abs(low_value) < abs(high_value) or after == 4 else high
            count += 1
            low, low_value, before, halvings = high, high_value, after, -1
            bisections += 1
        at = math.copysign(math.pow(2.0, abs(grid) - 11.0), float(grid)) if grid else 0.0
    return count


@kernel
def _record(program: Any, n_equations: int, space: Floats, roots: Floats, count: int) -> int:
    """Add the point to the roots if it is new and every equation holds there. Returns the new count."""
    n = space.shape[1] - 1
    if count == len(roots):
        return count
    for equation in range(n_equations):
        if not abs(residual(program, equation, space, -1 + 0 * n, 0.0, _LOOSE)[0]) < _LOOSE:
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


@kernel
def solve_program(code: NDArray[np.int32], values: Floats, n_unknowns: int, roots: Floats) -> int:
    """Write real roots to the rows of roots[R, n_unknowns] and return how many. An unknown left free is NaN.

    With no root, roots[0, 0] is CONTRADICTION if linear equations clashed.
    """
    n = n_unknowns
    if n < 1 or n > MAX_UNKNOWNS or roots.shape[1] < n or len(roots) == 0:
        return 0
    roots[0, 0] = 0.0
    # starts[:, 2] is, for each waiting space, a bit for every equation that it has yet to meet.
    starts = np.empty((MAX_EQUATIONS + 1, 3), np.int64)
    starts[0, 0] = starts[0, 1] = n_equations = n_values = 0
    for at in range(len(code)):
        if code[at] == NUMBER:
            n_values += 1
        elif code[at] == EQUALS and n_equations < MAX_EQUATIONS:
            n_equations += 1
            starts[n_equations, 0], starts[n_equations, 1] = at + 1, n_values
        elif code[at] < -n or code[at] == EQUALS:
            return 0
    if n_values > len(values):
        return 0
    scratch = np.empty((len(code) + _BISECTIONS, 6), np.float64)
    steps = scratch[len(code) :]
    program = (code, values, starts, scratch)
    rows = n + 1
    spaces = np.empty(((_SPACES + 1) * rows, rows), np.float64)
    space = spaces[_SPACES * rows :]
    for row in range(n):
        for column in range(rows):
            spaces[row, column] = 1.0 if row == column else 0.0
    starts[0, 2] = (1 << n_equations) - 1
    first, nowhere = n - n, n - n - 1  # not literals, for each of which Numba would compile a callee again
    waiting, count = 1, first
    for visit in range(_VISITS):
        if waiting == 0:
            break
        waiting -= 1
        unmet = int(starts[waiting, 2])
        _copy(spaces[waiting * rows :], space, rows, nowhere, 0.0)

        # Linear equations, until none is left; each may make another linear. Meanwhile note the easiest of the rest.
        progress, clash = True, False
        single, single_moving, single_degree = nowhere, 0, 0.0
        while progress and not clash:
            progress, single = False, nowhere
            for equation in range(n_equations):
                if unmet >> equation & 1:
                    value, _, degree, moving = residual(program, equation, space, first, 0.0, _TIGHT)
                    if degree <= 1:
                        if not _eliminate(program, equation, space, value, moving):
                            clash = clash or abs(residual(program, equation, space, first, 0.0, _LOOSE)[0]) > _LOOSE
                        unmet ^= 1 << equation
                        progress = True
                    elif moving & (moving - 1) == 0 and (single < 0 or degree < single_degree):
                        single, single_moving, single_degree = equation, moving, degree
        if clash:
            if visit == 0:
                roots[0, 0] = CONTRADICTION
                return 0
            continue

        if single >= 0:
            direction = first
            while single_moving >> direction > 1:
                direction += 1
            value, slope, _, _ = residual(program, single, space, direction, trial_value(first), _TIGHT)
            identity = value == 0 and slope == 0
            found = 1 if identity else _steps_to_roots(program, single, space, direction, single_degree, steps)
            for k in range(found):
                if waiting < _SPACES:
                    target = spaces[waiting * rows :]
                    _copy(space, target, rows, nowhere if identity else direction, steps[k, 0])
                    if identity or abs(residual(program, single, target, nowhere, 0.0, _LOOSE)[0]) < _LOOSE:
                        starts[waiting, 2] = unmet ^ (1 << single)
                        waiting += 1
            continue

        # Free directions leave zero, where a denominator may vanish. With no equation unmet, that is all that happens.
        trial = spaces[waiting * rows :]
        for start in range(_STARTS if unmet else 1):
            _copy(space, trial, rows, nowhere, 0.0)
            for column in range(n):
                size = math.pow(12.0, float((start + column * (start // 3 + 1)) % 3)) * trial_value(start * n + column)
                if start >= _STARTS - 4 and (start + 1) >> (column & 1) & 1:
                    size = -size
                for row in range(n):
                    trial[row, n] += size * space[row, column]
            for _ in range(_ITERATIONS if unmet else 0):
                _copy(space, trial, n, nowhere, 0.0)
                error = 0.0
                for equation in range(n_equations):
                    if unmet >> equation & 1:
                        value, _, _, moving = residual(program, equation, trial, first, 0.0, _TIGHT)
                        _eliminate(program, equation, trial, value, moving)
                        error += abs(value)
                if not error > 0:
                    break
            count = _record(program, n_equations, trial, roots, count)
    return count
