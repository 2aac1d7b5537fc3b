"""Kernels check no bounds, so every array of a model file is checked here."""

import re
from typing import Any

import numpy as np

from ..jit import goal_layout, layout, marks, postfix
from ..jit.beam import MOST_SLOTS
from ..jit.encoder import ENCODER_MATRICES
from ..jit.step_names import UNITS
from ..jit.steps import MOST_STEPS
from ..jit.templates import MOST_UNKNOWNS, SIGNATURES, SOLUTIONS
from .writer import Repertoire

WIDTHS = (64, 128, 256)
MOST_CODE = 400
MOST_WEIGHT = 100.0
_ENTRY = re.compile(r"[\w %/*^'-]*")
_CONSTANT = re.compile(r"pi|\d{1,15}(?:/[1-9]\d{0,14})?")


def require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(f"bad {what}")


def check_array(name: str, array: Any, kind: type, shape: tuple[int, ...], low: float, high: float) -> None:
    require(array.dtype == kind and array.shape == shape and array.flags.c_contiguous, name)
    require(not array.size or low <= array.min() <= array.max() <= high, name)


def _check_tables(arrays: dict[str, Any], at: layout.TokenLayout, widths: tuple[int, ...]) -> int:
    """Returns the number of layers."""
    count, width, _ = arrays["matrices"].shape
    layers, spare = divmod(count - at.layer_matrices, layout.MATRICES_A_LAYER)
    require(width in widths and 0 <= layers <= layout.MOST_LAYERS and not spare, "matrices")
    keys = len(arrays["keys"])
    check_array("matrices", arrays["matrices"], np.float32, (count, width, width), -MOST_WEIGHT, MOST_WEIGHT)
    check_array("weights", arrays["weights"], np.float32, (at.fixed_rows + keys, width), -MOST_WEIGHT, MOST_WEIGHT)
    check_array("keys", arrays["keys"], np.int32, (keys,), 1, 2**31 - 1)
    return int(layers)


def _check_constants(constants: tuple[str, ...]) -> None:
    require(len(constants) <= layout.MOST_CONSTANTS and all(map(_CONSTANT.fullmatch, constants)), "constants")


def check_engine(arrays: dict[str, Any], constants: tuple[str, ...]) -> None:
    require(_check_tables(arrays, goal_layout.TOKENS, (goal_layout.LEAST_WIDTH, *WIDTHS[1:])), "layers")
    _check_constants(constants)


def check_proofreader(arrays: dict[str, Any]) -> None:
    require(_check_tables(arrays, marks.TOKENS, WIDTHS), "layers")


def check_writer(arrays: dict[str, Any], repertoire: Repertoire) -> None:
    layers = _check_tables(arrays, layout.TOKENS, WIDTHS)
    steps, full, constants, *lists = repertoire
    require(type(steps) is int and 0 < steps <= MOST_STEPS and type(full) is bool, "steps")
    for entries, most in zip(lists, (layout.NAME_WORDS, UNITS), strict=True):
        require(len(entries) <= most and all(_ENTRY.fullmatch(entry) for entry in entries), "words")
    require(repertoire.words[:1] == ("",) or not layers, "words")
    _check_constants(constants)


def check_arrays(arrays: dict[str, Any]) -> None:
    """Those of a network of templates. Raises ValueError or KeyError, naming the array."""
    size, rows = len(arrays["slots"]), SOLUTIONS + len(arrays["keys"])
    width = arrays["weights"].shape[-1]
    require(width in WIDTHS, "weights")
    code, leaves, most = len(arrays["code"]), len(arrays["leaf_slots"]), 2**31 - 1
    for name, kind, shape, low, high in (
        ("weights", np.float32, (rows, width), -MOST_WEIGHT, MOST_WEIGHT),
        ("matrices", np.float32, (ENCODER_MATRICES, width, width), -MOST_WEIGHT, MOST_WEIGHT),
        ("keys", np.int32, (rows - SOLUTIONS,), 1, most),
        ("frequencies", np.float32, (rows - SOLUTIONS,), 0, 1),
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
        check_array(name, arrays[name], kind, shape, low, high)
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
