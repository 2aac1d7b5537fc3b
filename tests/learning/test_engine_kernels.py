"""The engine's search and loss, and the plans that labels become. Every problem here is model-written."""

import numpy as np
import pytest
from finite_differences import assert_slopes_match

from wordprobs.kernels.engine.plans import Plan
from wordprobs.kernels.engine.search import MOST_NUMBERS, Search, search
from wordprobs.kernels.io.labelled import Problem
from wordprobs.kernels.jit import goal_layout, layout
from wordprobs.kernels.jit.goal_layout import LAW, LINK, TAKE
from wordprobs.kernels.jit.goal_search import ROWS_A_PLAN, best_plans
from wordprobs.kernels.jit.tape import NODES, NOISE
from wordprobs.kernels.learn import engines
from wordprobs.kernels.learn.examples import prepare
from wordprobs.kernels.learn.fitting import MOST_NOTES, new_gradient
from wordprobs.kernels.learn.networks import Settings
from wordprobs.kernels.learn.token_fitting import Course, fit
from wordprobs.kernels.model.passage import MOST_TOKENS
from wordprobs.kernels.model.tapes import MOST_NODES, new_tape
from wordprobs.kernels.sources.programs import solved
from wordprobs.kernels.text import read

NEEDS = Settings().needs()._replace(engine=True)
ROWS = [
    ("Una had 40 figs, ate 6 and packed 3 bags of 7. How many are loose?", "a = 40 - 6;b = 3*7;c = a - b;? c", [13]),
    (
        "Nat has 31 nickels and dimes, worth $2.30. How many of each?",
        "n + d = 31;0.05*n + 0.1*d = 2.3;? n, d",
        [16, 15],
    ),
    (
        "A rectangle is 4 m longer than it is wide. Its perimeter is 32 m. How wide?",
        "l = w + 4;2*l + 2*w = 32;? w",
        [6],
    ),
    ("A circle's diameter is 10 cm. Paint is $2 a square cm. Cost?", "r = 10/2;a = pi*r^2;c = a*2;? c", [157.0796]),
    ("Vans seat 8, and 47 people go. How many weeks of 7 days is a van a day?", "v = ceil(47/8);w = v/7;? w", [6 / 7]),
    ("Find the median of 8, 3, 11, 20.", "m = (8 + 11)/2;? m", [9.5]),
]


def untrained():
    problems = [Problem("1", text, answers, setup=setup.replace(";", "\n")) for text, setup, answers in ROWS]
    examples = [prepare(problem, NEEDS) for problem in problems]
    engine = engines.new_engine(examples * 2, np.random.default_rng(0))
    engine.matrices[list(engine.SCORING)] *= 10
    return engine, engines.exercises(examples, engine)


def operators(text, answer, setup=None):
    example = prepare(Problem("1", text, [answer], setup=setup and setup.replace(";", "\n")), NEEDS)
    return example.planned.plan[:, 0].tolist()


def test_a_sum_within_a_sum_is_one_law_whatever_the_label_names():
    text, setup, (answer,) = ROWS[0]
    one_sum = [layout.PLUS, TAKE, TAKE, layout.TIMES, TAKE, TAKE, layout.STOP, layout.STOP, layout.STOP]
    assert operators(text, answer, setup) == operators(text, answer, "c = 40 - (7*3 + 6);? c") == one_sum


def test_a_label_takes_the_law_that_gives_its_value_from_its_numbers():
    text, setup, (answer,) = ROWS[2]
    moves = operators(text, answer, setup)
    assert moves == [layout.EQUAL, LAW, layout.OPEN, layout.PLUS, LINK, TAKE, layout.STOP, TAKE, LINK, layout.STOP]
    assert LAW not in operators("A rectangle is 9 m long and 4 m wide. How much longer is it?", 5, "d = 9 - 4;? d")


def test_a_row_with_an_answer_alone_takes_a_law_that_reaches_it():
    assert operators("In how many different ways can 3 of 9 pupils be chosen for a committee?", 84)[0] == LAW


@pytest.mark.parametrize("row", range(len(ROWS)))
def test_the_engines_gradient_matches_finite_differences(row):
    engine, own = untrained()
    tape = new_tape(engine.weights, engine.matrices, MOST_NOTES)
    gradient, tape.counts[NOISE] = new_gradient(tape), 7
    assert own[row].add_gradient(tape, gradient)[1] == len(own[row].plan)
    assert_slopes_match(engine, gradient, lambda: own[row].add_gradient(tape, gradient)[0])


def test_the_search_finds_what_was_learned_with_the_probability_that_the_loss_gives():
    engine, own = untrained()
    fit(engine, own, Course(60, 0), lambda message: None)
    tape = new_tape(engine.weights, engine.matrices, MOST_NOTES)
    for (text, _, answers), exercise in zip(ROWS, own, strict=True):
        found = search(read(text), engine)
        probability, last = found.finished[0]
        assert np.log(probability) == pytest.approx(-exercise.add_gradient(tape, new_gradient(tape))[0], abs=1e-3)
        assert solved(Plan(read(text), found, last, None).lines, False)[1].answers == pytest.approx(answers)
        assert sum(probability for probability, _ in found.finished) + found.giving_up <= 1 + 1e-6


def test_the_longest_problem_and_plans_leave_room_on_the_tape():
    engine, _ = untrained()
    engine.matrices[[goal_layout.MOVE_SCORES, goal_layout.OPERAND_QUERY]] = 0
    numbers = ", ".join(str(3 + k) for k in range(MOST_NUMBERS))
    text = f"The mean area and volume of a cube, circle and square pattern of dimes: {numbers}" + " and so on" * 63
    found = search(read(text), engine)
    assert isinstance(found, Search) and len(read(text).tokens) > MOST_TOKENS - 10 and len(found.case.variables) > 10
    tape = new_tape(engine.weights, engine.matrices, 0)
    scene = engine.open(tape, found.passage, found.case.facts, 8 * ROWS_A_PLAN)[0]
    assert len(best_plans(tape, scene, 8)[0]) <= len(scene.rows) and 10_000 < tape.counts[NODES] < 0.8 * MOST_NODES
    assert search(read(text + " and so on" * 5), engine) is None
    assert search(read(f"Add {numbers} and 1."), engine) is None
