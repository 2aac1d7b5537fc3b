"""Feature templates: named conjunctions of a Sheet's columns, listed in data/features.txt."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..jit import hashing
from ..jit.tape import Ints
from ..tables import read_table
from .sheet import COLUMNS, TOKEN_COLUMNS, hashed

_LEVELS = ("problem", "operand", "pair")
_RELATIONS = ("order", "size", "divides", "distance", "sentences", "arcs", "twin_verb", "twin_link", "link")
_BAGS = ("whole", "asked", "around", "clause", "between", "path")


class FeatureTemplate(NamedTuple):
    level: str
    group: str
    name: str


FEATURE_TEMPLATES = tuple(FeatureTemplate(*row) for row in read_table("features.txt", 3))
GROUPS = (*dict.fromkeys(template.group for template in FEATURE_TEMPLATES), "solution", "implied")
"""What can be switched off. The last two are the classes of a solution, and the numbers that words imply."""


class FeatureSet:
    """Feature templates, compiled for the hashing kernel. Raises ValueError on one that names no known column."""

    def __init__(self, templates: Sequence[FeatureTemplate]) -> None:
        self.templates = list(templates)
        self._headers = np.full((len(templates), 3), -1, np.int32)
        self._parts = np.zeros((len(templates), hashing.MOST_PARTS, 3), np.int32)
        self._most = [0, 0, 0]  # keys at one site of each level
        for f, (level_name, _, name) in enumerate(templates):
            level, parts = _LEVELS.index(level_name), name.split()
            bag = max((_BAGS.index(part.partition(":")[0]) for part in parts if ":" in part), default=-1)
            if len(parts) > hashing.MOST_PARTS or (level == hashing.PROBLEM and ("@" in name or bag > hashing.ASKED)):
                raise ValueError(f"the feature template {name!r} does not fit its level")
            self._headers[f] = level, hashed((level_name, name)), bag
            self._parts[f, : len(parts)] = [_compile(part) for part in parts]
            self._most[level] += hashing.BAG_SIZES[bag] if bag >= 0 else 1

    def keys(self, sheet: hashing.Sheet) -> tuple[Ints, Ints]:
        """Every feature's key, and the offsets of each site's."""
        n = len(sheet.values)
        keys = np.empty(self._most[0] + n * self._most[1] + n * n * self._most[2], np.int32)
        offsets = hashing.hash_features(sheet, self._headers, self._parts, keys)
        return keys[: offsets[-1]], offsets


def _compile(part: str) -> tuple[int, int, int]:
    if ":" in part:
        return hashing.BAG, TOKEN_COLUMNS.index(part.partition(":")[2]), 0
    if part.startswith("@"):
        return hashing.RELATION, _RELATIONS.index(part[1:]), 0
    if part.startswith("b."):
        return hashing.SECOND, COLUMNS.index(part[2:]), 0
    first, _, second = part.partition("=")
    return (
        (hashing.SAME, COLUMNS.index(first), COLUMNS.index(second))
        if second
        else (hashing.FIRST, COLUMNS.index(part), 0)
    )
