"""An inequality is solved at its boundary. This finds which side each answer lies on, and the nearest whole one."""

from fractions import Fraction

from ...algebra.expressions import Expression, Number, Unknown, apply, constant
from ...algebra.numeric import Root, evaluate, solve_numeric
from ...setup.structure import Asked, Setup
from .scene import Bound, Scene

_NUDGE = constant(Fraction(1, 1000))
_TOLERANCE = 1e-7


def apply_bound(scene: Scene, bound: Bound, setup: Setup, root: Root) -> None:
    """If 10 - x is at least 4, x is at most 6: the boundary is moved inwards a little to see which way x goes."""
    equations = list(scene.equations)
    if "letters" in scene.features and len(equations) > 1:
        scene.doubt("bound as a side condition", 2.0)  # "where m < 50" seldom means that m is 50
    edge = equations[bound.place]
    equations[bound.place] = edge._replace(right=apply("+" if bound.is_lower else "-", edge.right, _NUDGE))
    sign = (">" if bound.is_lower else "<") + "=" * (not bound.is_strict)
    setup.equations = [
        *scene.equations[: bound.place],
        edge._replace(sign=sign),
        *scene.equations[bound.place + 1 :],
    ]
    nudged = solve_numeric(equations, len(root))
    inside = min(nudged, key=lambda other: abs(other[0] - root[0]), default=root)
    slowest = min(abs(new - old) for new, old in zip(inside, root, strict=True))
    rounded = False
    for asked in setup.asked:
        shift = evaluate(asked.expression, inside) - evaluate(asked.expression, root)
        if asked.form or not abs(shift) > 0:
            continue
        # Of x and 2x only x may be rounded, since not every whole number is twice another.
        if _is_whole(scene, asked) and abs(shift) < slowest * 1.001:
            asked.expression = _nearest(scene, asked.expression, root, shift > 0, bound.is_strict)
            rounded = True
        elif bound.is_strict:
            asked.form = "more than" if shift > 0 else "less than"
            continue
        asked.form = "at least" if shift > 0 else "at most"
    if rounded:
        scene.parities.clear()
        for variable in scene.unknowns:
            variable.whole = False


def _is_whole(scene: Scene, asked: Asked) -> bool:
    return isinstance(asked.expression, Unknown) and scene.unknowns[asked.expression.slot].whole


def _nearest(scene: Scene, value: Expression, root: Root, upwards: bool, is_strict: bool) -> Expression:
    """The first whole number on the allowed side that is odd, even or a multiple, as the problem wants."""
    step = scene.run_of if isinstance(scene.run_of, Number) else constant(2 if scene.parities else 1)
    is_odd = any(parity for _, parity in scene.parities)
    steps = apply("-", value, constant(1)) if is_odd else value
    steps = apply("/", steps, step) if step.value != 1 else steps
    is_exact = abs((evaluate(steps, root) + 0.5) % 1 - 0.5) < _TOLERANCE
    if is_exact:
        return apply("+" if upwards else "-", value, step) if is_strict else value
    whole: Expression = apply("ceil" if upwards else "floor", steps)
    whole = apply("*", step, whole) if step.value != 1 else whole
    return apply("+", whole, constant(1)) if is_odd else whole
