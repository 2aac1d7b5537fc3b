"""Files of format 1, put in the terms of today's format.

There, one network served the templates and the steps, and its matrices were rows of the one table. Its steps are a
writer with no layers and the first four operators alone, in which everything that it did not have is zero.
"""

from typing import Any

import numpy as np

from ..jit import layout
from ..jit.encoder import ENCODER_MATRICES
from ..jit.tape import Floats
from ..jit.templates import SOLUTIONS
from .validation import MOST_WEIGHT, check_array, require

WIDTH = 64
STEPS = 9
_GATES = 26 * WIDTH
_STOP, _SOLUTION, _STATUS, _DEPTH, _RESULT, _MADE, _KEYS = (_GATES + row for row in (16, 17, 25, 30, 41, 73, 105))


def migrate(header: dict[str, Any], arrays: dict[str, Any]) -> None:
    """In place. The weights come out as floats, so nothing is rounded again."""
    for prefix in ("", *(f"lesson{k}." for k in range(len(header["lessons"])))):
        size = _KEYS + len(arrays[f"{prefix}keys"])
        steps, scales = arrays[f"{prefix}weights"], arrays.pop(f"{prefix}scales")
        check_array("weights", steps, np.int8, (size, WIDTH), -127, 127)
        check_array("scales", scales, np.float32, (size, 1), 0, MOST_WEIGHT / 127)
        table = steps * scales
        matrices = table[:_GATES].reshape(-1, WIDTH, WIDTH).transpose(0, 2, 1)
        arrays[f"{prefix}weights"] = np.concatenate([table[_SOLUTION:_STATUS], table[_KEYS:]])
        arrays[f"{prefix}matrices"] = matrices[:ENCODER_MATRICES].copy()
        for name in ("head_rows", "slot_rows", "pair_rows"):
            rows = arrays[prefix + name]
            require(((rows == -1) | (rows >= _KEYS)).all(), name)
            arrays[prefix + name] = np.where(rows < 0, rows, rows - (_KEYS - SOLUTIONS))
        if not prefix and "steps" in header["proposers"]:
            weights, own = _writer(table, matrices)
            arrays.update({"writer.weights": weights, "writer.matrices": own, "writer.keys": arrays["keys"]})
            header["writer"] = {"features": True, "steps": STEPS, "full": False}
    for lesson in header["lessons"]:
        lesson["shown"] = ["fraction"]  # the file does not say, and a negative result on the way is the rarer


def _writer(table: Floats, old: Floats) -> tuple[Floats, Floats]:
    matrices = np.zeros((layout.LAYER_MATRICES, WIDTH, WIDTH), np.float32)
    for new, first, stop in (
        (0, 0, 14),
        (layout.STATE_QUERY, 14, 18),
        (layout.ITEM_LEFT, 18, 22),
        (layout.ITEM_RIGHT, 22, 26),
    ):
        matrices[new : new + stop - first] = old[first:stop]
    matrices[layout.KINDS, :, : _MADE - _RESULT] = table[_RESULT:_MADE].T
    matrices[layout.KINDS, :, layout.CLASSES + layout.STOP] = table[_STOP]
    weights = np.zeros((layout.FIXED_ROWS + len(table) - _KEYS, WIDTH), np.float32)
    for new, first, stop in (
        (layout.GATES, _GATES, _STOP),
        (layout.STATUS, _STATUS, _DEPTH),
        (layout.DEPTH, _DEPTH, _RESULT),
        (layout.MADE, _MADE, _KEYS),
        (layout.FIXED_ROWS, _KEYS, len(table)),
    ):
        weights[new : new + stop - first] = table[first:stop]
    return weights, matrices
