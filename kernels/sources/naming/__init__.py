"""Names for the unknowns of a bare system of equations, and which of them the question asks for."""

from .naming import Namer, Naming, name_answer, name_unknowns
from .restating import restate

__all__ = ["Namer", "Naming", "name_answer", "name_unknowns", "restate"]
