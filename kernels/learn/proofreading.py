"""What the proofreader learns from: rows, their spoiled copies, and rows of one story that differ by a few words."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import permutations
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..io.labelled import Problem
from ..jit.gradient import backward
from ..jit.marks import mark_loss
from ..jit.tape import Doubles, Gradient, Tape
from ..model.passage import Passage
from ..model.proofreader import Proofreader, whole_passage
from ..text import read
from ..text.reading import Reading
from .beginnings import first_matrices, first_rows, keys_of
from .recipe import treatment
from .spoiling import Spoiler
from .token_fitting import with_words_hidden

WIDTH = 64
LAYERS = 2
MOST_KEYS = 4_000
PASSES = 4
MOST_INSERTED = 7  # words
LEAST_ALIKE = 0.8  # of two rows that are a pair
TOKEN_WEIGHT = 0.5  # beside 1 for the whole text
DISGUISED = 0.55  # the share of rows that are given the look of spoiled ones
SPOILED_SHARE = 0.6  # copies for each time that a pass meets a row


class Marked(NamedTuple):
    """A text, with what is true of each score and how much that counts."""

    passage: Passage
    truths: Doubles
    weights: Doubles
    share: float


class Exercise(NamedTuple):
    network: Proofreader
    passage: Passage
    truths: Doubles
    weights: Doubles
    share: float

    def learn(self, tape: Tape, gradient: Gradient, rng: np.random.Generator) -> float:
        return self._replace(passage=with_words_hidden(self.passage, rng)).add_gradient(tape, gradient)

    def add_gradient(self, tape: Tape, gradient: Gradient) -> float:
        first, links = self.network.scored(tape, self.passage)
        loss: float = mark_loss(tape, gradient, first, self.truths, self.weights)
        backward(tape, gradient, links)
        return loss


def marked_rows(
    rows: Sequence[tuple[Problem, frozenset[int]]], rng: np.random.Generator, share_of: Callable[[Problem], float]
) -> Iterator[Marked]:
    """Each row comes with the quantities that its label needs, if it has one. A story's rows must follow each other."""
    spoiler, story = Spoiler(rng), list[tuple[Problem, Reading, frozenset[int]]]()
    for k, (problem, needed) in enumerate(rows):
        if share_of(problem) * treatment(problem.corpus).share > (0 if problem.story else rng.random() / 2):
            reading = read(problem.text)
            story.append((problem, reading, _alike(reading, reading, needed)))
        if story and not (problem.story and rows[k + 1 : k + 2] and rows[k + 1][0].story == problem.story):
            yield from _of_story(story, spoiler, rng)
            story = []


def _alike(reading: Reading, original: Reading, needed: frozenset[int]) -> frozenset[int]:
    """The quantities with the value of one that the original needs. A label does not say which of two it means."""
    values = {one.value for index, one in enumerate(original.quantities) if index in needed}
    return frozenset(index for index, one in enumerate(reading.quantities) if one.value in values)


def _of_story(
    story: Sequence[tuple[Problem, Reading, frozenset[int]]], spoiler: Spoiler, rng: np.random.Generator
) -> Iterator[Marked]:
    twists: dict[int, set[int]] = {}
    for (_, (plain, base, _)), (k, (other, reading, _)) in permutations(enumerate(story), 2):
        changes = _changes(base, reading) if plain.answers else None
        if changes and other.unanswerable:
            twists.setdefault(k, set()).update(at for _, new in changes for at in new if len(changes) == 1)
        elif changes is not None:
            added = [
                at for old, new in changes if len(old) < min(len(new), 3) and len(new) <= MOST_INSERTED for at in new
            ]
            is_twist = len(changes) == 1 and other.answers != plain.answers
            twists.setdefault(k, set()).update(
                added if is_twist and all(reading.tokens[at].quantity < 0 for at in added) else ()
            )
    for k, (problem, reading, needed) in enumerate(story):
        share = max(treatment(problem.corpus).share, 0.5)
        if problem.unanswerable:
            yield from _marked(reading, share, amiss=twists.get(k, set()))
            continue
        if needed and not twists.get(k) and rng.random() < DISGUISED and (text := spoiler.disguised(reading, needed)):
            with contextlib.suppress(InputError):
                copy = read(text)
                reading, needed = copy, _alike(copy, reading, needed)
        yield from _marked(reading, share, needed=needed, twist=twists.get(k))
        if needed and (text := spoiler.spoiled(reading, needed)) and rng.random() < SPOILED_SHARE:
            with contextlib.suppress(InputError):
                copy = read(text)
                yield from _marked(copy, share, amiss={at for _, new in _changes(reading, copy, 0) or () for at in new})


def _changes(old: Reading, new: Reading, least: float = LEAST_ALIKE) -> list[tuple[range, range]] | None:
    """The tokens of each that the other lacks, stretch by stretch. None if the texts are not much alike."""
    before, after = ([token.lemma for token in one.tokens] for one in (old, new))
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    if matcher.quick_ratio() < least:
        return None
    return [(range(a, b), range(c, d)) for kind, a, b, c, d in matcher.get_opcodes() if kind != "equal"]


def _marked(
    reading: Reading,
    share: float,
    needed: frozenset[int] = frozenset(),
    twist: set[int] | None = None,
    amiss: set[int] | None = None,
) -> Iterator[Marked]:
    """With `amiss`, the text is unanswerable. What is not known of a token has no weight."""
    if (passage := whole_passage(reading)) is None:
        return
    count = len(reading.tokens)
    truths, weights = np.zeros(2 * count + 1), np.zeros(2 * count + 1)
    for at, token in enumerate(reading.tokens):
        is_number = token.quantity >= 0
        truths[at] = token.quantity in needed if is_number else at in (twist or ())
        weights[at] = TOKEN_WEIGHT * (bool(needed) if is_number else twist is not None)
        truths[count + at] = at in (amiss or ())
    weights[count:-1] = TOKEN_WEIGHT * (amiss is None or bool(amiss)) / max(len(amiss or ()) / 2, 1)
    truths[-1], weights[-1] = amiss is not None, 1.0
    yield Marked(passage, truths, weights, share)


def new_proofreader(rows: Sequence[Marked], rng: np.random.Generator) -> Proofreader:
    keys = keys_of((((one.passage.tokens,), one.share) for one in rows), MOST_KEYS)
    weights = first_rows(Proofreader, len(keys), WIDTH, LAYERS, 0.3, rng)
    return Proofreader(weights, first_matrices(Proofreader, WIDTH, LAYERS, rng), keys)


def exercises(rows: Sequence[Marked], network: Proofreader) -> list[Exercise]:
    return [Exercise(network, network.looked_up(one.passage), *one[1:]) for one in rows]
