"""wordprobs warmup"""

from argparse import Namespace

from ..io.labelled import Problem
from ..solver.solver import Solver
from .console import say

# A kernel is compiled when it is first called, so between them these must reach every source of setups.
SAMPLES = [
    Problem(
        "coins",
        "A jar holds 30 coins, all dimes and quarters, worth $4.80. How many of each are there?",
        [18, 12],
        ["d + q = 30", "0.1*d + 0.25*q = 4.8"],
    ),
    Problem("story", "Ida had 14 plums, ate 5 and then picked 8 more. How many plums does she have now?", [17]),
    Problem(
        "quadratic",
        "The product of two consecutive positive integers is 156. Find the integers.",
        [12, 13],
        ["x*y = 156", "y = x + 1"],
    ),
    Problem("formula", "A rectangle is 9 cm long and 4 cm wide. What is its area?", [36], ["x = 9*4"]),
    Problem("rate", "A tram covers 21 km in 3 hours. How far does it go in 5 hours?", [35], ["x = 21/3*5"]),
]


def run(arguments: Namespace) -> int:
    solver = Solver()
    for problem in SAMPLES:
        solver.solve(problem.text, top=2, explain=True)
    solver.solve("", setup="1 <= n [whole] <= 9\n? how many")
    if arguments.training:
        from ..learn.training import train

        train(SAMPLES, progress=lambda message: None)
    say("the kernels are compiled")
    return 0
