"""A lesson: small networks for one new kind of problem, and a gate that tells that kind by its words."""

import math
from typing import NamedTuple

import numpy as np

from ..jit.tape import Floats, Ints
from .network import Network
from .writer import Writer


class Gate(NamedTuple):
    """Naive Bayes over the features of the whole problem. Above 0, a problem is more likely of the kind than not."""

    keys: Ints
    weights: Floats
    bias: float

    def odds(self, keys: Ints) -> float:
        return self.bias + float(self.weights[np.isin(self.keys, keys)].sum())

    def opening(self, keys: Ints) -> float:
        return 0.5 + 0.5 * math.tanh(self.odds(keys) / 2)


class Lesson(NamedTuple):
    network: Network
    gate: Gate
    trust: float  # its share of the probability when the gate is wide open
    spare: int  # the most numbers that one of its rows leaves unused
    shown: frozenset[str]  # the oddities in the working of its rows: "negative", "fraction"
    writer: Writer | None = None  # the model's, fitted further to rows that have setups
