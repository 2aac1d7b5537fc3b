"""What the ranker knows of each candidate in a pool, and of the chance that none is right."""

import math
from bisect import bisect
from collections.abc import Sequence

from ..model.ranker import Evidence
from ..setup.structure import Setup
from ..sources.registry import ENGINE, LEARNED
from ..text.reading import Reading
from .pool import Candidate
from .proof import Proof

_RULE_LEVELS = (-5.0, -3.0, -2.0, -1.0, -0.4)
_LEARNED_LEVELS = tuple(map(math.log, (0.1, 0.3, 0.6, 0.85, 0.96, 0.993)))


def weigh(
    reading: Reading, pool: Sequence[Candidate], doubts: Sequence[str], proof: Proof | None
) -> tuple[list[Candidate], list[Evidence]]:
    """The candidates that have answers; their evidence; and last, the evidence for none of them."""
    answered = [candidate for candidate in pool if candidate.answer]
    levels = [_level(candidate) for candidate in answered]
    size = f"{min(len(reading.quantities), 7)} numbers"
    length = f"length {min(len(reading.tokens) // 15, 5)}"
    asking = reading.questions[-1].kind if reading.questions else "nothing"
    evidence = []
    for candidate, level in zip(answered, levels, strict=True):
        setup, proposer = candidate.setup, candidate.proposer
        # The engine shares no weight, so that an older model can be given it with all of its own.
        family = ENGINE if proposer == ENGINE else "learned" if proposer in LEARNED else "rules"
        shared = [
            f"{min(count_unused(reading, setup), 3)} unused",
            f"{asking}: {_shape(candidate)}",
            f"failure {candidate.outcome.failure}",
            f"{min(len(candidate.answer), 3)} answers, {min(len(reading.questions), 3)} questions",
            *doubts,
        ]
        if len(candidate.answer) == 1 and any(candidate.answer[0] == float(q.value) for q in reading.quantities):
            shared.append("the answer is in the text")
        own = [
            "bias",
            f"level {level}",
            f"rank {min(candidate.rank, 2)}",
            size,
            length,
            shared[0],
            *setup.features,
        ]
        backers = set()
        for other, other_level in zip(answered, levels, strict=True):
            if other.proposer == proposer:
                continue
            if other.answer == candidate.answer:
                backers.add(other.proposer)
                own += [f"{other.proposer} agrees", f"{other.proposer} agrees at {other_level}"]
            elif other.rank == 0:
                own.append(
                    f"{other.proposer} {'overlaps' if _overlap(candidate, other) else 'differs'} at {other_level}"
                )
        shared += [f"{len(backers)} agree", f"{min(len(backers), 2)} agree at {level}"]
        features = {f"{proposer}: {name}": 1.0 for name in own}
        features.update({f"{family}: {name}": 1.0 for name in shared})
        features["score"] = features[f"{proposer}: score"] = max(setup.score, -8.0)
        if proposer in LEARNED:  # near certainty, the log of a probability hardly moves
            features[f"{proposer}: odds"] = -math.log(max(-min(setup.score, -1e-9), 1e-3)) / 3
        evidence.append(features | proof.of_candidate(reading, setup, candidate.answer) if proof else features)
    none = ["none", *(f"none: {name}" for name in doubts)]
    none += [
        f"none: {c.proposer} {c.outcome.failure} at {_level(c)}" for c in pool if c.outcome.failure and c.rank == 0
    ]
    return answered, [*evidence, dict.fromkeys(none, 1.0) | (proof.of_none() if proof else {})]


def _level(candidate: Candidate) -> int:
    return bisect(_LEARNED_LEVELS if candidate.proposer in LEARNED else _RULE_LEVELS, candidate.setup.score)


def count_unused(reading: Reading, setup: Setup) -> int:
    """Not counting repeats, nor small numbers in words, which are often none at all: "one of the two trains"."""
    used = setup.used() | setup.accounted
    values = {reading.quantities[index].value for index in used}
    left = [q for index, q in enumerate(reading.quantities) if index not in used and not q.role]
    return sum(q.value not in values and (q.form != "words" or q.value > 2) for q in left)


def _shape(candidate: Candidate) -> str:
    values = [value for value in candidate.outcome.answers if value is not None]
    if not values:
        return "symbolic"
    if min(values) < 1e-12:
        return "negative" if min(values) < -1e-12 else "zero"
    for name, scale in (("whole", 1), ("short", 100)):
        if all(abs(math.remainder(value, 1 / scale)) < 1e-7 for value in values):
            return name
    return "long"


def _overlap(first: Candidate, second: Candidate) -> bool:
    """Whether they solve the same problem, and differ only in what they take to be asked."""

    def holds(one: Candidate, other: Candidate) -> bool:
        known = [*one.answer, *(float(f"{value:.7g}") for value in one.outcome.unknowns)]
        return all(value in known for value in other.answer)

    return holds(first, second) or holds(second, first)
