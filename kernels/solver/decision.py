"""From a Reading to its best answer, and whether to call that solved."""

from typing import NamedTuple

from ..model.file import Model
from ..model.ranker import Ranker
from ..sources.registry import LEARNED
from ..text.reading import Reading
from .answers import build_result
from .evidence import count_unused, weigh
from .pool import Candidate, Option, from_lesson, gather
from .reasons import Reason, reason_for, screen
from .result import Alternative, Result

MOST_CONFIDENCE = 0.999
BELIEVED = -1.5  # rules that score this well are believed when they say that the problem has no answer
LEGIBLE = -3.0
TWIST = 0.5  # a number that a lesson has no place for suggests a problem with one more step


class Decision(NamedTuple):
    reading: Reading
    result: Result
    candidate: Candidate | None = None


def decide(reading: Reading, model: Model, min_confidence: float, top: int, explain: bool) -> Decision:
    obstacle = screen(reading)
    pool, options = ([], []) if obstacle and obstacle.fatal else _options(reading, model)
    if not options:
        reason = obstacle or _failure(pool) or reason_for("no_derivation")
        return Decision(reading, Result(reason=reason.code, message=reason.message, notes=list(reading.notes)))
    probability, best = options[0]
    result = build_result(reading, best.derivation, best.outcome, explain)
    if not result.answers:
        return Decision(reading, result)
    result.status, result.confidence = "solved", round(min(probability, MOST_CONFIDENCE), 3)
    for option in options[:top]:
        shown = build_result(reading, option.candidate.derivation, option.candidate.outcome)
        result.alternatives.append(Alternative(round(option.probability, 3), shown.answers, shown.equations))
    if best.outcome.failure and not obstacle:
        obstacle = reason_for(best.outcome.failure)
    if obstacle or result.confidence < min_confidence:
        reason = obstacle or _failure(pool) or reason_for("low_confidence")
        result.status, result.reason, result.message = "unsure", reason.code, reason.message
    return Decision(reading, result, best)


def rank(reading: Reading, pool: list[Candidate], ranker: Ranker) -> list[Option]:
    answered, evidence = weigh(reading, pool)
    return _by_answer(list(map(Option, ranker.probabilities(evidence), answered)))


def _options(reading: Reading, model: Model) -> tuple[list[Candidate], list[Option]]:
    view = model.network.view(reading) if model.lessons else None
    pool = gather(reading, model.proposers, model.network, view)
    options = rank(reading, pool, model.ranker)
    for lesson in model.lessons:
        share = lesson.trust * lesson.gate.opening(view.words) if view else 0.0
        if share > 0.01 and (taught := from_lesson(reading, lesson.network)):
            share *= TWIST ** max(count_unused(reading, taught[0].candidate.derivation) - lesson.spare, 0)
            weighted = (*((share, option) for option in taught), *((1 - share, option) for option in options))
            options = _by_answer([Option(weight * probability, one) for weight, (probability, one) in weighted])
    return pool, options


def _by_answer(options: list[Option]) -> list[Option]:
    """Each answer once, likeliest first, with the probability summed over the candidates that give it."""
    groups: dict[tuple[object, ...], list[Option]] = {}
    for option in options:
        groups.setdefault(option.candidate.answer, []).append(option)
    options = [
        Option(sum([one.probability for one in group]), max(group, key=_clarity).candidate) for group in groups.values()
    ]
    return sorted(options, key=lambda option: -option.probability)


def _clarity(option: Option) -> tuple[bool, float]:
    """Rules know what each unknown and each equation stands for; the network has to guess."""
    candidate = option.candidate
    return candidate.proposer not in LEARNED and candidate.derivation.score > LEGIBLE, option.probability


def _failure(pool: list[Candidate]) -> Reason | None:
    """What went wrong with the best derivation from rules, if that is good enough to blame the problem."""
    ruled = [candidate for candidate in pool if candidate.proposer not in LEARNED]
    best = max(ruled, key=lambda candidate: candidate.derivation.score, default=None)
    return (
        reason_for(best.outcome.failure) if best and best.outcome.failure and best.derivation.score > BELIEVED else None
    )
