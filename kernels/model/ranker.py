"""One softmax over a pool of candidates and the chance that none of them is right."""

import math
from collections.abc import Sequence
from typing import NamedTuple

Evidence = dict[str, float]

FINAL = "all"
"""The name of the ranker for the whole pool."""
UNRULED = "learned"
"""And of that for the templates and the writer alone, where agreement between them is all the evidence."""
PRIOR = {"score": 0.7, "none": -0.5}
"""What holds where there are too few rows to say better."""


class Ranker(NamedTuple):
    weights: dict[str, float]

    def probabilities(self, evidence: Sequence[Evidence]) -> list[float]:
        weight = self.weights.get
        scores = [sum([weight(name, 0.0) * value for name, value in features.items()]) for features in evidence]
        top = max(scores)
        odds = [math.exp(score - top) for score in scores]
        total = sum(odds)
        return [share / total for share in odds]
