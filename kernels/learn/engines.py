"""From examples to an engine that is ready to fit, and what each example asks of it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..engine.facts import NAME_FEATURES
from ..io.labelled import Problem
from ..jit.goal_layout import LEAST_WIDTH
from ..jit.goal_search import ROWS_A_PLAN, plan_loss
from ..jit.goals import Facts
from ..jit.gradient import backward
from ..jit.matrix import aligned_copy
from ..jit.tape import Gradient, Ints, Tape
from ..model.engine import Engine
from ..model.passage import Passage
from .beginnings import first_matrices, first_rows, keys_of
from .examples import Example
from .programs import known_constants
from .recipe import treatment
from .token_fitting import with_words_hidden

WIDTH = int(LEAST_WIDTH)
LAYERS = 2
MOST_KEYS = 8_000
NAMELESS = 0.4  # the share of rows in which no law is known by name


class Exercise(NamedTuple):
    engine: Engine
    passage: Passage
    facts: Facts
    plan: Ints
    share: float

    def learn(self, tape: Tape, gradient: Gradient, rng: np.random.Generator) -> float:
        facts = self.facts
        if len(facts.keys) and rng.random() < NAMELESS:
            facts = facts._replace(keys=facts.keys.copy())
            facts.keys[:, : rng.integers(1, NAME_FEATURES + 1)] = -1
        return self._replace(passage=with_words_hidden(self.passage, rng), facts=facts).add_gradient(tape, gradient)[0]

    def add_gradient(self, tape: Tape, gradient: Gradient) -> tuple[float, int]:
        """Returns the loss, and how many of the plan's moves could be made."""
        scene, links = self.engine.open(tape, self.passage, self.facts, ROWS_A_PLAN)
        result = plan_loss(tape, gradient, scene, self.plan)
        backward(tape, gradient, links)
        return result


def new_engine(examples: Sequence[Example], rng: np.random.Generator) -> Engine:
    rows = ((one.planned, treatment(one.problem.corpus).share) for one in examples if one.planned)
    keys = keys_of((((one.passage.tokens, one.passage.sites, one.facts.keys), share) for one, share in rows), MOST_KEYS)
    weights = first_rows(Engine, len(keys), WIDTH, LAYERS, 0.3, rng)
    return Engine(weights, first_matrices(Engine, WIDTH, LAYERS, rng), keys, known_constants())


def copy_of(engine: Engine) -> Engine:
    return replace(engine, weights=aligned_copy(engine.weights), matrices=aligned_copy(engine.matrices))


def exercises(
    examples: Sequence[Example], engine: Engine, weight: Callable[[Problem], float] = lambda problem: 1.0
) -> list[Exercise]:
    """`weight` multiplies each row's share."""
    shares = ((one.planned, treatment(one.problem.corpus).share * weight(one.problem)) for one in examples)
    return [
        Exercise(
            engine,
            engine.looked_up(one.passage),
            one.facts._replace(keys=engine.rows_of(one.facts.keys)),
            one.plan,
            share,
        )
        for one, share in shares
        if one and share
    ]
