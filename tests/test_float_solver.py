"""The numeric solve, and the choice among its roots."""

import json
import math
import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import sympy
from algebra_support import derive

from wordprobs.kernels.algebra.numeric import solve_numeric
from wordprobs.kernels.algebra.parser import parse_equations
from wordprobs.kernels.algebra.program import compile_equations
from wordprobs.kernels.jit.solve import solve_program
from wordprobs.kernels.sources.outcome import settle

FREE = math.nan
SYSTEMS = {
    "x + y = 31; 2x + 5y = 95": [(20, 11)],
    "x + y = 3; x - y = 1; 2x = 4": [(2, 1)],
    "x + y = 3; x + y = 4": [],
    "x + y + z = 9; x + y = 4": [(FREE, FREE, 5)],
    "y = x*x; x = ceil(7/2)": [(16, 4)],
    "x = floor(0.3/0.1) + gcd(12, 18) + lcm(4, 6) + 17 % 5 + max(1, 2)": [(25,)],
    "x^2 - 6x = 40": [(-4,), (10,)],
    "x^2 + 0.01 = 0.2x": [(0.1,)],
    "x^2 = -1": [],
    "(x + 1)^2 - x^2 = 15": [(7,)],
    "1/x + 1/(x + 3) = 1/2": [(-2,), (3,)],
    "x/(x - 3) = 3/(x - 3)": [],
    "x = 3; y = x/0": [],
    "r*t = 300; (r + 10)(t - 1) = 300": [(-60, -5), (50, 6)],
    "x^2 + y^2 = 1; x*y = 20": [],
    "|x - 3| = 5": [(-2,), (8,)],
    "sqrt(x + 2) = x": [(2,)],
    "sqrt(x - 3) = 0.1": [(3.01,)],
    "(x - 2)^2*(x - 7) = 0": [(2,), (7,)],
    "(x - 5)(x - 5.1)(x + 1) = 0": [(-1,), (5,), (5.1,)],
    "1000*1.05^t = 2000": [(math.log(2) / math.log(1.05),)],
    "100((1 + r)^3 - 1)/r = 331": [(-3.1,), (0.1,)],
    "sin(x) = 0.5": [(30,), (150,)],
    "tan(x) = 1": [(45,)],
    "d/40 + d/60 = t; v = 2d/t": [(FREE, FREE, 48)],
    "x = 6.6/10^34; y = 2x": [(6.6e-34, 13.2e-34)],
    "x = 10^1000": [],
    "2^x = 0": [],
    "(x - 1.5)^4 = 0": [(1.5,)],
    "sqrt(x - 3) = 0": [(3,)],
}


def roots_of(system: str) -> list[tuple[float, ...]]:
    equations, names = parse_equations(system.split(";"))
    return sorted(solve_numeric(equations, len(names)))


def close_to(roots, tolerance=1e-6):
    return [pytest.approx(tuple(root), rel=tolerance, abs=0 if any(root) else 1e-9, nan_ok=True) for root in roots]


@pytest.mark.parametrize("system", SYSTEMS)
def test_roots(system):
    assert roots_of(system) == close_to(SYSTEMS[system])


def test_roots_are_the_same_uncompiled():
    script = (
        "import json, sys\n"
        "from wordprobs.kernels.algebra import numeric, parser\n"
        "parsed = [parser.parse_equations(system.split(';')) for system in json.load(sys.stdin)]\n"
        "print(json.dumps([sorted(numeric.solve_numeric(equations, len(names))) for equations, names in parsed]))"
    )
    run = subprocess.run(
        [sys.executable, "-c", script],
        input=json.dumps(list(SYSTEMS)),
        capture_output=True,
        text=True,
        cwd=Path(__file__).parent.parent,
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
    )
    assert run.stderr == ""
    for system, roots in zip(SYSTEMS, json.loads(run.stdout), strict=True):
        assert roots_of(system) == close_to(roots, 1e-9), system


def test_linear_systems_agree_with_sympy():
    chance = random.Random(0)
    for _ in range(120):
        names = "abcdef"[: chance.randint(1, 6)]
        rows = [
            [chance.choice([0, 0, 1, -1, 2, 15]) for _ in range(len(names) + 1)] for _ in range(chance.randint(1, 6))
        ]
        rows.append([a + 3 * b for a, b in zip(rows[0], rows[-1], strict=True)])
        system = ";".join(
            "+".join(f"{k}/10*{x}" for k, x in zip(row, names, strict=False)) + f"={row[-1]}/10" for row in rows
        )
        solutions = sympy.linsolve(sympy.Matrix(rows), sympy.symbols(list(names)))
        expected = [[FREE if value.free_symbols else float(value) for value in solution] for solution in solutions]
        assert roots_of(system) == [pytest.approx(tuple(root), nan_ok=True) for root in expected], system


def test_polynomials_agree_with_sympy():
    chance = random.Random(1)
    for _ in range(60):
        coefficients = [chance.randint(1, 9), *(chance.randint(-40, 40) for _ in range(chance.randint(2, 4)))]
        system = (
            "+".join(f"{k}*x^{power}" for power, k in enumerate(coefficients[::-1]) if power) + f"={-coefficients[-1]}"
        )
        intervals = sympy.Poly(coefficients, sympy.Symbol("x")).intervals(eps=1e-10)
        assert roots_of(system) == close_to([(float(low),) for (low, _), _ in intervals]), system


def test_values_can_be_swapped_and_roots_are_capped():
    code, values, numbers = compile_equations(parse_equations(["x^2 = 9"])[0])
    assert [number.value for number in numbers] == values.tolist() == [2, 9]
    values[1] = 49
    roots = np.zeros((1, 1))
    assert solve_program(code, values, 1, roots) == 1
    assert roots[0, 0] == 7


def test_a_program_that_would_overrun_has_no_roots():
    code, values, _ = compile_equations(parse_equations(["x + y = 9", "x = 2"])[0])
    assert solve_program(code, values, 1, np.zeros((2, 1))) == 0
    assert solve_program(code, values[:1], 2, np.zeros((2, 2))) == 0
    assert solve_program(np.tile(code, 20), np.tile(values, 20), 2, np.zeros((2, 2))) == 0


@pytest.mark.parametrize(
    ("setup", "failure", "answers", "others"),
    [
        (derive("x^2 - 6x = 40"), "", [10], []),
        (derive("x^2 - 6x = 40", signed=True), "", [10], [[-4]]),
        (derive("x^2 = 5x", signed=True), "", [5], [[0]]),
        (derive("x^2 = 16", "x^2 + 1", signed=True), "", [17], []),
        (derive("x + y = 9; x*y = 20", "x; y"), "", [4, 5], []),
        (derive("2x^2 + 3 = 7x", whole=True), "", [3], []),
        (derive("2x = 7", whole=True), "not_whole", [3.5], []),
        (derive("x + 9 = 7"), "negative", [-2], []),
        (derive("2x + 2y = 10", "x + y"), "", [5], []),
        (derive("y = 1.2x; z = 0.8y", "100(x - z)/x"), "", [4], []),
        (derive("x*1.2*0.8 = x(1 - p)"), "", [0.04], []),
        (derive("x*1.2*0.8 = x(1 - p)", "x"), "underdetermined", [], []),
        (derive("2x + 2y = 10"), "underdetermined", [], []),
        (derive("x = 2; x = 3"), "contradictory", [], []),
        (derive("x^2 = -4"), "no_solution", [], []),
        (derive("x = 2", "1/(x - 2)"), "no_solution", [], []),
        (derive("n = m*g; f = u*n", letters="m g f"), "", [None], []),
        (derive("x = sqrt(a - b)", letters="a b"), "", [None], []),
        (derive("x = sqrt(b - a)", letters="a b"), "", [None], []),
        (derive("x + y = m", letters="m"), "underdetermined", [], []),
    ],
)
def test_settle(setup, failure, answers, others):
    outcome = settle(setup)
    assert outcome.failure == failure
    assert list(outcome.answers) == pytest.approx(answers)
    assert [list(other) for other in outcome.others] == [pytest.approx(other) for other in others]


def test_settle_takes_the_roots_that_it_is_given():
    setup = derive("x^2 = 9", signed=True)
    setup.roots = [(-3.0,)]
    assert settle(setup).answers == (-3,)


def test_settle_needs_a_question():
    setup = derive("x = 2")
    setup.asked = []
    assert settle(setup).failure == "no_question"


def test_a_remainder_that_floats_cannot_know_is_not_made_up():
    roots = [solve_numeric(parse_equations([f"x = mod({number}, 68)"])[0], 1) for number in ("67^3", "67^67")]
    assert roots == [[(67.0,)], []]
