"""The features and random weights with which a writer or an engine begins."""

from collections.abc import Iterable

import numpy as np

from ..jit import layout
from ..jit.matrix import aligned
from ..jit.tape import Floats, Ints
from ..jit.tokens import REACH, SAME_CLAUSE, SAME_THING, TIES
from ..model.token_network import TokenNetwork
from .fitting import common_keys

MOST_KEYS = 12_000


def keys_of(rows: Iterable[tuple[Iterable[Ints], float]], most: int = MOST_KEYS) -> Ints:
    """Each row has some arrays of keys, and its share of a pass."""
    own = [(np.unique(np.concatenate([keys.ravel() for keys in arrays])), share) for arrays, share in rows]
    return common_keys([keys[keys > 0] for keys, _ in own], [share for _, share in own], most)[0]


def first_rows(
    kind: type[TokenNetwork], keys: int, width: int, layers: int, spread: float, rng: np.random.Generator
) -> Floats:
    at = kind.LAYOUT
    weights = aligned(at.fixed_rows + keys, width)
    weights[:] = spread * rng.standard_normal(weights.shape, np.float32)
    weights[at.layer_rows : at.fixed_rows] = 0
    for layer in range(layers):
        rows = weights[at.layer_rows + layer * layout.ROWS_A_LAYER :]
        rows[layout.FORGET_BIAS] = np.tile(np.linspace(-2, 2, width // 2), 2)
        # One head starts by listening to mentions of the same thing, one to the same clause, and one to neighbours.
        same_thing, same_clause, near = rows[layout.LINK_BIASES : layout.LINK_BIASES + 3]
        ties = np.arange(TIES)
        same_thing[TIES : 2 * TIES], same_clause[TIES : 2 * TIES] = (
            4 * (ties & SAME_THING > 0),
            3 * (ties & SAME_CLAUSE > 0),
        )
        near[: 2 * REACH + 1] = -0.4 * abs(np.arange(-REACH, REACH + 1))
    return weights


def first_matrices(kind: type[TokenNetwork], width: int, layers: int, rng: np.random.Generator) -> Floats:
    matrices = aligned(kind.LAYOUT.layer_matrices + layers * layout.MATRICES_A_LAYER, width, width)
    matrices[:] = 0.6 / np.sqrt(width) * rng.standard_normal(matrices.shape, np.float32)
    matrices[list(kind.SCORING)] *= 0.03
    return matrices
