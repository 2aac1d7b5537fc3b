"""Relations stated in words or written out, composed into a system of equations. docs/relations.md describes it."""

from .proposer import propose

__all__ = ["propose"]
