"""Equations: parsing, printing and solving. The only user of SymPy."""
