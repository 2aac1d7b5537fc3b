"""Formulas from the tables in data/formulas/, bound to a text's quantities. docs/formulas.md describes it."""

from .proposer import propose

__all__ = ["propose"]
