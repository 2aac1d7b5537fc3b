"""A best-first search over parses and the decisions met in reading them, checked by solving."""

import heapq
import math
from collections.abc import Callable
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from ...algebra.expressions import Number, Unknown, leaves
from ...algebra.numeric import Root, evaluate, solve_numeric
from ...setup.structure import Setup
from ...text.reading import Reading
from ..outcome import settle
from .bounds import apply_bound
from .parsing import Parse, build, parses
from .scene import Scene, Unreadable
from .strangers import strangeness

NAME = "relations"
MARGIN = 0.02  # a reading this much dearer than one that works is not tried
LATER = 0.12  # each further parse waits this much longer, since it mostly repeats the fault of the one before
LUCKY = 0.6  # what is left of the cost of a reading whose solution bears it out
TOLERANCE = 1e-7

SceneMaker = Callable[[Reading, Parse, tuple[int, ...]], Scene]


class Effort(NamedTuple):
    parses: int
    attempts: int
    dearest: float  # no reading is tried that starts out at this cost


# Among things an attempt is slow, and a fourth almost never succeeds where three have failed.
EFFORTS = {"ages": Effort(6, 6, 4.5), "numbers": Effort(6, 6, 4.0), "things": Effort(3, 3, 3.0)}


def search(reading: Reading, grammar: str, make_scene: SceneMaker) -> tuple[list[Setup], bool]:
    """Setups with a sensible solution, and True; or else the best one without, since it says what is wrong."""
    order, effort = count(), EFFORTS[grammar]
    queue: list[tuple[float, int, Parse | tuple[float, np.ndarray], tuple[int, ...]]]
    found = [(cost, rows) for cost, rows in parses(reading, grammar, effort.parses) if cost < effort.dearest]
    queue = [(cost + LATER * rank, next(order), (cost, rows), ()) for rank, (cost, rows) in enumerate(found)]
    solved: dict[tuple[float | None, ...], Setup] = {}
    failed: list[Setup] = []
    memo: dict[Any, Any] = {}
    limit = effort.dearest
    for _ in range(effort.attempts):
        if not queue or queue[0][0] > limit:
            break
        cost, _, parse, decisions = heapq.heappop(queue)
        parse = parse if isinstance(parse, Parse) else build(grammar, parse[1], parse[0], memo)
        scene = make_scene(reading, parse, decisions)
        setup, answers = _attempt(scene)
        if setup and answers:
            limit = min(limit, MARGIN - setup.score)
            if answers not in solved or setup.score > solved[answers].score:
                solved[answers] = setup
        elif setup:
            failed.append(setup)
        for branch in scene.branches:
            if not (answers and branch.on_failure):
                heapq.heappush(queue, (cost + branch.cost, next(order), parse, branch.decisions))
    best_failed = max(failed, key=lambda setup: setup.score, default=None)
    if best_failed is None:
        return list(solved.values()), bool(solved)
    for setup in solved.values():
        if setup.score < best_failed.score - 0.9:
            setup.features.append("plainer reading fails")
    return list(solved.values()) or [best_failed], bool(solved)


def _attempt(scene: Scene) -> tuple[Setup | None, tuple[float | None, ...]]:
    """The setup, and its answers if it has sensible ones."""
    try:
        scene.run()
    except Unreadable:
        return None, ()
    if not scene.asked or not scene.equations:
        return None, ()
    setup = Setup(NAME, scene.equations, scene.unknowns, scene.asked, facts=scene.facts)
    roots = solve_numeric(scene.equations, len(scene.unknowns))
    if any(map(math.isnan, roots[0] if roots else ())) or len(scene.equations) < len(scene.unknowns):
        stated = len(scene.equations)
        scene.narrow()
        if len(scene.equations) > stated:
            roots = solve_numeric(scene.equations, len(scene.unknowns))
    sensible = [root for root in roots if _in_order(scene, root)] if scene.orders else roots
    if roots and not sensible:
        return None, ()
    if len(sensible) > 1 and not scene.SIGNED:  # nobody "was 8 times as old" as a newborn
        sensible = [root for root in sensible if _in_order(scene, root, -TOLERANCE)] or sensible
    if scene.bound and sensible:
        apply_bound(scene, scene.bound, setup, sensible[0])
    if scene.parities and sensible:
        matching = [root for root in sensible if _of_parity(scene, root)]
        sensible = matching or sensible
        if not matching:
            scene.doubt("wrong parity", 1.5)
    setup.roots = sensible or None
    outcome = settle(setup) if sensible else None
    _weigh(scene, setup)
    if outcome is None or outcome.failure:
        return setup, ()
    if not scene.SIGNED and min(answer or 0 for answer in outcome.answers) <= 0:
        setup.score -= 2
        setup.features.append("answer not positive")
    if "things" in scene.features and _comes_out_whole(scene, outcome.unknowns):
        setup.score *= LUCKY
        setup.features.append("whole solution")
    is_pointed = len(setup.asked) == 1 < len(scene.unknowns) and isinstance(setup.asked[0].expression, Unknown)
    if "ages" not in scene.features and (cost := strangeness(scene.reading, is_pointed)):
        setup.score -= cost
        setup.features.append("new word in question")
    if scene.guessed_order and max(outcome.unknowns) < 0 <= min(q.value for q in scene.reading.quantities):
        # "One is a quarter of the other, and the larger is 12 more" holds for -4 and -16, but means 16 and 4.
        setup.score -= 0.3
        scene.branches = [branch._replace(on_failure=False) for branch in scene.branches]
    return setup, tuple(None if answer is None else round(answer, 7) for answer in outcome.answers)


def _comes_out_whole(scene: Scene, root: Root) -> bool:
    """Whether equations that have to be solved together, and use every number, have a solution in whole numbers."""
    if len(root) != len(scene.equations) or not all(abs((value + 0.5) % 1 - 0.5) < TOLERANCE for value in root):
        return False
    if not scene.features.isdisjoint(
        (
            "unused given",
            "asks for something else",
            "idle equation",
            "no question",
            "mixed units",
            "question matches loosely",
        )
    ):
        return False
    return not any(
        isinstance(equation.left, Unknown) and isinstance(equation.right, Number) for equation in scene.equations
    )


def _in_order(scene: Scene, root: Root, slack: float = TOLERANCE) -> bool:
    return not any(evaluate(high, root) < evaluate(low, root) - slack for high, low in scene.orders)


def _of_parity(scene: Scene, root: Root) -> bool:
    return all(abs((evaluate(value, root) - parity + 1) % 2 - 1) < TOLERANCE for value, parity in scene.parities)


def _weigh(scene: Scene, setup: Setup) -> None:
    """Sets the score and the features."""
    tokens, covered = scene.reading.tokens, 0
    for statement in scene.parse.statements:
        covered += statement.stop - statement.first
    if covered < 0.6 * len(tokens):
        scene.features.add("skipped words")
    if scene.parse.cost > 2.5:
        scene.features.add("costly parse")
    for slots in _idle(scene):
        scene.doubt("idle equation", 1.2 if slots else 0.0)
    given = [equation.left for equation in scene.equations if isinstance(equation.right, Number)]
    if all(isinstance(asked.expression, Unknown) and asked.expression in given for asked in scene.asked):
        scene.doubt("asks for a given", 1.5)
    setup.accounted = scene.accounted
    setup.score = -(scene.parse.cost + scene.cost)
    setup.features = sorted(scene.features)


def _idle(scene: Scene) -> list[set[int]]:
    """The unknowns of each equation that has no bearing on what is asked."""
    if len(scene.equations) == 1 or len(scene.asked) == len(scene.unknowns) == len(scene.equations):
        return []
    waiting = [
        {leaf.slot for side in (equation.left, equation.right) for leaf in leaves(side) if isinstance(leaf, Unknown)}
        for equation in scene.equations
    ]
    reached = {leaf.slot for asked in scene.asked for leaf in leaves(asked.expression) if isinstance(leaf, Unknown)}
    while linked := [slots for slots in waiting if slots & reached]:
        waiting = [slots for slots in waiting if not slots & reached]
        reached.update(*linked)
    return waiting
