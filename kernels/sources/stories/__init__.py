"""Arithmetic stories: quantities with an owner, a thing, a verb and a time, linked until the asked one is known."""

import math
from itertools import islice

from ...algebra.expressions import Equation, Unknown
from ...setup.structure import Asked, Setup, Variable
from ...text.reading import Question, Reading
from .amounts import Amount, quantities_in
from .answering import Answerer
from .doubts import doubts
from .gate import is_a_system, is_story, may_be_story, real_questions
from .labels import answer_label, supposed_label, unit
from .lexicon import UNSEEN_COST, costs
from .mending import mend
from .reader import read_story
from .supposing import Supposition, suppose
from .wording import Wording

_MOST_SETUPS = 3
_MOST_AMOUNTS = 5
_CAUTION = 1.3  # added to the fitted log odds, so that a score above -1 takes two chances in three, and most have more
_FACT = "fact: "


def _setup(wording: Wording, amount: Amount, later: bool, supposed: Supposition | None = None) -> Setup:
    story = wording.story
    label, measure = answer_label(story), None if "ratio" in story.asked.flags else unit(story, story.asked.thing)
    equations, unknowns = [], []
    if supposed:
        equations.append(supposed.equation)
        unknowns.append(Variable(supposed_label(story, supposed.seed), unit(story, supposed.seed.thing)))
    if amount.expression != Unknown(0):
        equations.append(Equation(Unknown(len(unknowns)), amount.expression, story.question.span))
        unknowns.append(Variable(label, measure))
    notes = sorted(amount.notes)
    features = [note for note in notes if not note.startswith(_FACT)] + ["later relation"] * later
    features += doubts(story, wording, amount, [side for equation in equations for side in equation[:2]])
    odds_against = _CAUTION + costs()["bias"] + sum(costs().get(feature, UNSEEN_COST) for feature in features)
    return Setup(
        "stories",
        equations,
        unknowns,
        [Asked(Unknown(len(unknowns) - 1), label, measure)],
        score=-math.log1p(math.exp(odds_against)),
        features=features,
        accounted=story.accounted,
        facts=[note.removeprefix(_FACT) for note in notes if note.startswith(_FACT)],
    )


def _answers(reading: Reading, question: Question) -> list[Setup]:
    story = read_story(reading, question)
    if story is None or is_a_system(story):
        return []
    amounts: dict[float, Amount] = {}
    for amount in Answerer(story).answers():
        if math.isfinite(amount.value) and amount.value >= 0:
            amounts.setdefault(round(amount.value, 9), amount)
    wording, setups, covered = Wording(story), [], list[set[int]]()
    for amount in islice(amounts.values(), _MOST_AMOUNTS):
        numbers = set(quantities_in(amount.expression))
        # The relations come likeliest first, but that says nothing against one that explains more numbers.
        setups.append(_setup(wording, amount, any(numbers <= earlier for earlier in covered)))
        covered.append(numbers)
    if not any("all numbers used" in setup.features for setup in setups[:1]) and (supposed := suppose(story)):
        setups.append(_setup(wording, supposed.answer, False, supposed))
    return sorted(setups, key=lambda setup: -setup.score)[:_MOST_SETUPS]


def _all_of(reading: Reading, questions: list[Question]) -> list[Setup]:
    """One setup for several questions, from the best for each."""
    whole = Setup("stories", [], [], [])
    for index, question in enumerate(questions):
        found = [setup for setup in _answers(reading, question) if len(setup.unknowns) == 1]
        if not found or found[0].equations[0].left != Unknown(0):
            return []
        best, unknown = found[0], Unknown(index)
        whole.equations.append(Equation(unknown, best.equations[0].right, question.span))
        whole.unknowns += best.unknowns
        whole.asked.append(Asked(unknown, best.asked[0].label, best.asked[0].unit, part=question.part))
        whole.score = min(whole.score, best.score)
        whole.features += best.features
        whole.facts += [fact for fact in best.facts if fact not in whole.facts]
    return [whole]


def propose(reading: Reading) -> list[Setup]:
    if not may_be_story(reading):
        return []
    reading = mend(reading)
    if not is_story(reading):
        return []
    questions = real_questions(reading)
    return _answers(reading, questions[0]) if len(questions) == 1 else _all_of(reading, questions)
