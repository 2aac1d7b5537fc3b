"""The Solver, its results, explanations and checks."""
