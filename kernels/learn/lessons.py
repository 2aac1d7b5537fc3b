"""Adding a few problems of a new kind to a finished model, without the corpora that it came from.

Nothing that the model has learned is changed, so it can lose only where the lesson's gate opens by mistake.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from ..algebra.expressions import Number
from ..algebra.numeric import solve_numeric
from ..errors import InputError
from ..faults import contained
from ..io.labelled import Problem
from ..jit.tape import Doubles, Ints
from ..model.file import Model, round_as_saved
from ..model.lessons import Gate, Lesson
from ..model.network import Network
from ..model.templates import Template, compile_inventory, substitute
from ..model.writer import Writer
from ..solver.decision import from_lesson, ranked
from ..solver.oddities import oddities
from ..solver.pool import Option, Pool
from ..text import read
from .answers_only import arithmetic_forms, derivations_reaching
from .examples import Example, Needs, prepare_all, tutors_among
from .induction import Form, induce
from .networks import Settings, train_network
from .scoring import would_be_right
from .token_fitting import Course, fit
from .writers import copy_of, exercises

FOLDS = 4
RAREST = 1e-3  # the frequency taken for a feature that the model has hardly met
SMOOTHING = 2.0  # imagined rows of the usual sort among the lesson's
LEAST_ODDS = 12.0  # features overlap, so naive Bayes overstates its odds; tried on 5,000 corpus rows
VOTE_BUDGET = 400_000
WRITER_PASSES = 12
WRITER_PACE = 0.3


def add_lesson(start: Model, problems: Sequence[Problem], settings: Settings, progress: Callable[[str], None]) -> Model:
    base, writer = start.network, start.writer
    writes = bool(writer and writer.layers and any(problem.setup for problem in problems))
    needs = Needs(base.features, "implied" not in base.without, writes, writer.features if writer else None)
    # The recipe is for the corpora, so a lesson's file may have any name. No lesson learns to give up.
    examples = prepare_all(
        [replace(row, corpus="", unanswerable=False) for row in problems],
        needs,
        tutors_among(start.proposers, start),
        progress,
    )
    _label_by_vote(examples, base)
    labelled = [example for example in examples if example.form or example.written]
    if not labelled:
        raise InputError("no known equations reach those answers; give some of the rows their equations or setups")
    settings = replace(settings, without=base.without)
    network, writer = _taught(start, labelled, settings)
    trust = _trust(start, labelled, settings)
    progress(
        f"{len(network.seen)} templates{' and the writer' * bool(writer)} explain {len(labelled)} rows; "
        f"rows held back earn them a trust of {trust:.0%}"
    )
    spare = max((max(len(one.stated) - len(one.filled), 0) for one in labelled if one.form), default=0)
    shown = frozenset().union(*(_oddities(example) for example in labelled))
    round_as_saved(network, writer)
    lesson = Lesson(network, _gate(labelled, base), trust, spare, shown, writer)
    return replace(start, lessons=(*start.lessons, lesson))


def _taught(start: Model, examples: Sequence[Example], settings: Settings) -> tuple[Network, Writer | None]:
    network, writer = train_network(examples, settings, lambda message: None, start.network), None
    if start.writer and any(example.written for example in examples):
        writer = copy_of(start.writer, examples)
        course = Course(settings.epochs or WRITER_PASSES, settings.seed, WRITER_PACE)
        fit(writer, exercises(examples, writer), course, lambda message: None)
    return network, writer


def _oddities(example: Example) -> frozenset[str]:
    """Of a row's label, or else of the template that it was given."""
    if example.label:
        return oddities((side for one in example.label.equations for side in one[:2]), example.label.root)
    if example.form is None:
        return frozenset()
    equations = substitute(example.form.equations, lambda s: Number(Fraction(example.values[example.filled[s]])))
    roots = solve_numeric(equations, example.form.unknowns)
    return oddities((side for one in equations for side in one[:2]), max(roots, key=min)) if roots else frozenset()


def _label_by_vote(examples: Sequence[Example], base: Network) -> None:
    """Rows with answers alone take the template that reaches the answers of the most rows. Luck does not repeat."""
    waiting = [example for example in examples if not example.label and len(example.keys)]
    if not waiting:
        return
    forms = Counter([*(example.form for example in examples if example.form), *arithmetic_forms()])
    fresh = [match.template for match in induce(forms, 1, merge=False).values()]
    templates: list[Template] = [*base.templates(), *fresh]
    inventory = compile_inventory(templates, lambda key: -1)
    reached = [derivations_reaching(example, inventory, False, VOTE_BUDGET, len(templates)) for example in waiting]
    ways = [{entry[0]: entry[1:] for entry in valid.tolist()} if valid is not None else {} for valid in reached]
    while votes := Counter(t for example, way in zip(waiting, ways, strict=True) if not example.form for t in way):
        best = max(votes, key=lambda t: (votes[t], -t))
        if votes[best] < min(3, len(waiting)):
            break
        template = templates[best]
        for example, way in zip(waiting, ways, strict=True):
            if not example.form and best in way:
                example.form = Form(template.equations, template.unknowns, template.slots)
                example.filled = way[best][: template.slots]


def _trust(start: Model, examples: Sequence[Example], settings: Settings) -> float:
    """The mixture of lesson and model under which rows held back are likeliest."""
    chances = [(0.5, 0.0), (0.0, 0.5)]  # one imagined row for each side
    for fold in range(FOLDS if len(examples) >= FOLDS else 0):
        rest = [example for k, example in enumerate(examples) if k % FOLDS != fold]
        taught = _taught(start, rest, settings)
        for example in examples[fold::FOLDS]:
            reading = read(example.problem.text)
            usual: list[Option] = []
            with contained():
                usual = ranked(Pool(reading, start), start)
            ours, theirs = (
                sum(
                    chance
                    for chance, candidate in options
                    if would_be_right(example.problem, candidate, reading.places)
                )
                for options in (from_lesson(reading, replace(start, network=taught[0], writer=taught[1])), usual)
            )
            chances.append((min(ours, 1.0), theirs if ours + theirs > 0.01 else 1.0))
    trusts = np.linspace(0.01, 0.97, 97)
    likelihood = sum(np.log(trusts * ours + (1 - trusts) * theirs) for ours, theirs in chances)
    return round(float(trusts[np.argmax(likelihood)]), 2)


def _gate(examples: Sequence[Example], base: Network) -> Gate:
    """Its line is drawn well below the rows themselves, each scored without itself."""
    own = [np.unique(example.keys[: example.offsets[1]]) for example in examples]
    keys, counts = np.unique(np.concatenate(own), return_counts=True)
    frequency = dict(zip(base.keys.tolist(), base.frequencies.tolist(), strict=True))
    usual = np.clip([frequency.get(key, 0.0) for key in keys.tolist()], RAREST, 1 - RAREST)
    held_back = [_naive_bayes(keys, counts - np.isin(keys, one), len(own) - 1, usual).odds(one) for one in own]
    gate = _naive_bayes(keys, counts, len(own), usual)
    return gate._replace(bias=gate.bias - max(LEAST_ODDS, 0.25 * float(np.median(held_back))))


def _naive_bayes(keys: Ints, counts: np.ndarray, rows: int, usual: Doubles) -> Gate:
    """A word that one row has says nothing of the kind. A missing word counts for little, since wording varies."""
    here = np.where(counts > 1, (counts - 1 + SMOOTHING * usual) / (rows + SMOOTHING), usual)
    here = np.maximum(0.5 * here + 0.5 * usual, usual)
    absent = np.log((1 - here) / (1 - usual))
    return Gate(keys, (np.log(here / usual) - absent).astype(np.float32), float(absent.sum()))
