"""From a Reading to its best answer, and whether to call that solved."""

import math
from dataclasses import replace
from typing import NamedTuple

from ..model.file import Model
from ..model.ranker import FINAL
from ..setup.structure import Setup
from ..sources.registry import LEARNED, PROPOSERS, STEPS
from ..text.reading import Reading
from ..text.units import plural
from .answers import build_result
from .as_written import has_several_boundaries
from .catches import missed_catch
from .directed import unheeded
from .doubts import doubts
from .evidence import count_unused, weigh
from .oddities import oddities
from .pool import Candidate, Option, Pool
from .proof import Proof
from .reasons import Reason, reason_for, screen, wants_words
from .result import Alternative, Result

MOST_CONFIDENCE = 0.999
PROVED = 0.99  # for the checked roots of a bare "solve ...", where only the reading of its signs can be wrong
OBSTRUCTED = 0.5  # the most confidence in a guess at a text with no question, a missing figure or the like
BELIEVED = -1.5  # rules that score this well are believed when they say that the problem has no answer
LIKELY = 0.6  # that the proofreader is right, before its reason is given
OVERLOOKED = 0.3  # that words matter, before an answer which ignores them is barred
LEGIBLE = -3.0
UNSHOWN = 0.5  # the most confidence in a lesson's answer whose working is unlike any that it was shown
TWIST = 0.5  # a number that a lesson has no place for suggests a problem with one more step


class Decision(NamedTuple):
    reading: Reading
    result: Result
    candidate: Candidate | None = None


def decide(reading: Reading, model: Model, min_confidence: float, top: int, explain: bool) -> Decision:
    obstacle = screen(reading)
    pool, options = Pool(reading, model), []
    if pool.written and not (obstacle and obstacle.fatal) and (failure := pool.written.failure()):
        obstacle = reason_for(failure)._replace(fatal=True)
    if not (obstacle and obstacle.fatal):
        options = _with_lessons(pool, model, ranked(pool, model))
        options = _with_proof(pool, options)
    if options and has_several_boundaries(options[0].candidate.setup, options[0].candidate.outcome):
        obstacle, options = reason_for("not_covered", "an inequality that is not linear"), []
    if not options:
        reason = obstacle or _failure(pool.candidates) or reason_for("no_derivation")
        return Decision(reading, Result(reason=reason.code, message=reason.message, notes=list(reading.notes)))
    missed = missed_catch(reading, options[0].candidate)
    if missed and (heeding := _heeding(reading, options)):
        options, missed = [heeding, *(option for option in options if option is not heeding)], None
    probability, best = options[0]
    result = build_result(reading, best.setup, best.outcome, explain, _lenders(pool, best))
    if not result.answers:
        return Decision(reading, result)
    result.status, result.confidence = "solved", round(min(probability, MOST_CONFIDENCE), 3)
    for option in options[:top]:
        shown = build_result(
            reading, option.candidate.setup, option.candidate.outcome, False, _lenders(pool, option.candidate)
        )
        result.alternatives.append(
            Alternative(round(option.probability, 3), shown.answers, shown.equations, shown.setup)
        )
    if best.outcome.failure and not obstacle:
        obstacle = reason_for(best.outcome.failure)
    if not obstacle and result.answers[0].value is not None and wants_words(reading):
        obstacle = reason_for("wants_words")
    if not missed and (unit := unheeded(reading, result.answers)):
        missed = f"in {plural(unit.name)}"
    if not missed and pool.proof and pool.proof.twist.chance > OVERLOOKED and pool.proof.overlooks(best.answer):
        missed = pool.proof.twist.words
    if not obstacle and missed:
        obstacle = reason_for("overlooked_words", missed)
    if obstacle:
        result.confidence = min(result.confidence, OBSTRUCTED)
    if obstacle or result.confidence < min_confidence:
        reason = obstacle or _failure(pool.candidates) or _misgiving(pool.proof, best) or reason_for("low_confidence")
        result.status, result.reason, result.message = "unsure", reason.code, reason.message
    return Decision(reading, result, best)


def ranked(pool: Pool, model: Model) -> list[Option]:
    """Every proposer is asked. Rules and templates are often sure of a text that they have only partly read."""
    for proposer in model.proposers:
        pool.ask(proposer)
    answered, evidence = weigh(pool.reading, pool.candidates, doubts(pool.reading) + pool.misgivings(), pool.proof)
    return _by_answer(list(map(Option, model.rankers[FINAL].probabilities(evidence), answered)))


def _with_proof(pool: Pool, options: list[Option]) -> list[Option]:
    written = pool.written
    proved = next((one for one in pool.candidates if written and written.proves(one.setup, one.outcome)), None)
    if proved is None:
        return options
    return _by_answer([Option(PROVED, proved), *(Option((1 - PROVED) * chance, one) for chance, one in options)])


def _heeding(reading: Reading, options: list[Option]) -> Option | None:
    """The likeliest answer that is some rules' first choice, and that misses no catch."""
    ruled = (option for option in options if option.candidate.proposer not in LEARNED and not option.candidate.rank)
    return next((option for option in ruled if not missed_catch(reading, option.candidate)), None)


def _lenders(pool: Pool, candidate: Candidate) -> list[Setup]:
    """Only the writer names results on the way, so the others borrow its names where it agrees with them."""
    own = (one for one in pool.candidates if one.proposer == STEPS != candidate.proposer)
    return [one.setup for one in own if one.answer == candidate.answer]


def from_lesson(reading: Reading, taught: Model) -> list[Option]:
    """Its networks have an equal say."""
    candidates = [one for one in Pool(reading, taught, [STEPS, "templates"]).candidates if one.answer]
    voices = len({candidate.proposer for candidate in candidates})
    return _by_answer([Option(math.exp(one.setup.score) / voices, one) for one in candidates])


def _with_lessons(pool: Pool, model: Model, options: list[Option]) -> list[Option]:
    view = pool.view() if model.lessons else None
    for lesson in model.lessons:
        share = lesson.trust * lesson.gate.opening(view.words) if view else 0.0
        if share > 0.01 and (
            taught := from_lesson(pool.reading, replace(model, network=lesson.network, writer=lesson.writer))
        ):
            best = taught[0].candidate
            share *= TWIST ** max(count_unused(pool.reading, best.setup) - lesson.spare, 0)
            own = (
                share if oddities(best.setup.expressions(), best.outcome.unknowns) <= lesson.shown else share * UNSHOWN
            )
            weighted = (*((own, option) for option in taught), *((1 - share, option) for option in options))
            options = _by_answer([Option(weight * probability, one) for weight, (probability, one) in weighted])
    return options


def _by_answer(options: list[Option]) -> list[Option]:
    """Each answer once, likeliest first, with the probability summed over the candidates that give it."""
    groups: dict[tuple[object, ...], list[Option]] = {}
    for option in options:
        groups.setdefault(option.candidate.answer, []).append(option)
    options = [
        Option(sum([one.probability for one in group]), max(group, key=_clarity).candidate) for group in groups.values()
    ]
    return sorted(options, key=lambda option: -option.probability)


def _clarity(option: Option) -> tuple[int, float]:
    """Rules know what each unknown and each equation stands for; the network has to guess.

    Of the networks, only the writer names every step. Of rules that are believed, the first to be asked is shown.
    """
    proposer, score = option.candidate.proposer, option.candidate.setup.score
    if proposer in LEARNED or score <= LEGIBLE:
        return 0, option.probability + (proposer == STEPS and score > BELIEVED)
    return (2, -PROPOSERS.index(proposer)) if score > BELIEVED else (1, option.probability)


def _misgiving(proof: Proof | None, best: Candidate) -> Reason | None:
    """Why the proofreader doubts the answer, in the text's own words where it can."""
    if proof and proof.unanswerable > LIKELY:
        return reason_for("amiss", proof.amiss.words) if proof.amiss.chance > LIKELY else reason_for("underdetermined")
    return reason_for("overlooked_words", proof.twist.words) if proof and proof.overlooks(best.answer) else None


def _failure(pool: list[Candidate]) -> Reason | None:
    """What went wrong with the best setup from rules, if that is good enough to blame the problem."""
    ruled = [candidate for candidate in pool if candidate.proposer not in LEARNED]
    best = max(ruled, key=lambda candidate: candidate.setup.score, default=None)
    return reason_for(best.outcome.failure) if best and best.outcome.failure and best.setup.score > BELIEVED else None
