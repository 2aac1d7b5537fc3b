"""Kernels check no bounds, so every array of a model file is checked here."""

from typing import Any

import numpy as np

from ..jit import postfix
from ..jit.beam import MOST_SLOTS
from ..jit.encoder import FIXED_ROWS
from ..jit.tape import WIDTH
from ..jit.templates import MOST_UNKNOWNS, SIGNATURES

MOST_CODE = 400
MOST_WEIGHT = 100.0


def require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(f"bad {what}")


def check_arrays(arrays: dict[str, Any]) -> None:
    """Raises ValueError or KeyError, naming the array."""
    size, rows = len(arrays["slots"]), FIXED_ROWS + len(arrays["keys"])
    code, leaves, most = len(arrays["code"]), len(arrays["leaf_slots"]), 2**31 - 1
    for name, kind, shape, low, high in (
        ("weights", np.int8, (rows, WIDTH), -127, 127),
        ("scales", np.float32, (rows, 1), 0, MOST_WEIGHT / 127),
        ("keys", np.int32, (rows - FIXED_ROWS,), 1, most),
        ("frequencies", np.float32, (rows - FIXED_ROWS,), 0, 1),
        ("seen", np.int32, (size,), 0, most),
        ("slots", np.int32, (size,), 1, MOST_SLOTS),
        ("unknowns", np.int32, (size,), 1, MOST_UNKNOWNS),
        ("after", np.int32, (size, MOST_SLOTS), 0, 1 << MOST_SLOTS),
        ("code", np.int32, (code,), -MOST_UNKNOWNS, postfix.LETTER - 1),
        ("code_offsets", np.int32, (size + 1,), 0, code),
        ("leaf_slots", np.int32, (leaves,), -1, MOST_SLOTS - 1),
        ("leaf_values", np.float64, (leaves,), -1e100, 1e100),
        ("leaf_offsets", np.int32, (size + 1,), 0, leaves),
        ("head_rows", np.int32, (size, SIGNATURES), -1, rows - 1),
        ("slot_rows", np.int32, (size, MOST_SLOTS, SIGNATURES), -1, rows - 1),
        ("pair_rows", np.int32, (size, MOST_SLOTS, MOST_SLOTS, SIGNATURES), -1, rows - 1),
    ):
        array = arrays[name]
        require(array.dtype == kind and array.shape == shape and array.flags.c_contiguous, name)
        require(not array.size or low <= array.min() <= array.max() <= high, name)
    _check_programs(arrays)


def _check_programs(arrays: dict[str, Any]) -> None:
    """Each template must be whole equations in postfix, over its own unknowns and slots."""
    code, ends, leaf_ends = arrays["code"], arrays["code_offsets"], arrays["leaf_offsets"]
    lengths = np.diff(ends)
    require(ends[0] == 0 and ends[-1] == len(code) and ((lengths > 0) & (lengths <= MOST_CODE)).all(), "code_offsets")
    equals = code == postfix.EQUALS
    depths = np.cumsum(np.select([code < postfix.EQUALS, equals, code < postfix.FLOOR], [1, -2, -1], 0))
    require(equals[ends[1:] - 1].all() and (depths[equals] == 0).all() and (depths[~equals] > 0).all(), "code")
    require((code >= -np.repeat(arrays["unknowns"], lengths)).all(), "unknowns")
    numbers = np.concatenate([[0], np.cumsum(code == postfix.NUMBER)])[ends]
    require((numbers == leaf_ends).all() and leaf_ends[-1] == len(arrays["leaf_slots"]), "leaf_offsets")
    require((arrays["leaf_slots"] < np.repeat(arrays["slots"], np.diff(leaf_ends))).all(), "leaf_slots")
