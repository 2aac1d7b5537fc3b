"""From examples to a writer that is ready to fit: its size, features and words, and what each example asks of it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..io.labelled import Problem
from ..jit import layout
from ..jit.gradient import backward
from ..jit.matrix import aligned_copy
from ..jit.step_loss import Program, name_loss, step_loss
from ..jit.step_names import END, UNITS
from ..jit.steps import MOST_STEPS
from ..jit.tape import Gradient, Ints, Tape
from ..model.passage import Passage
from ..model.writer import Repertoire, Writer
from .beginnings import MOST_KEYS, first_matrices, first_rows, keys_of
from .examples import Example, Needs, Written
from .programs import known_constants
from .recipe import treatment
from .token_fitting import FORGOTTEN, with_words_hidden

MANY_ROWS = 10_000
"""From here on, tokens alone do best. With fewer, the writer is smaller and also reads the templates' features."""
MOST_KEYS_WITH_FEATURES = 40_000


class Exercise(NamedTuple):
    writer: Writer
    passage: Passage
    program: Program
    names: tuple[Ints, Ints] | None  # with the spellings, as `name_loss` takes them
    share: float

    def learn(self, tape: Tape, gradient: Gradient, rng: np.random.Generator) -> float:
        passage = with_words_hidden(self.passage, rng)
        if self.writer.features:
            sites = np.where(rng.random(len(passage.sites)) < FORGOTTEN, np.int32(-1), passage.sites)
            passage = passage._replace(sites=sites)
        return self._replace(passage=passage).add_gradient(tape, gradient)[0]

    def add_gradient(self, tape: Tape, gradient: Gradient) -> tuple[float, float]:
        """Returns the losses of its steps and of its names."""
        scope = self.writer.scope
        chart, tokens, links = self.writer.open(tape, self.passage, scope.steps)
        loss, made = step_loss(tape, gradient, chart, scope, self.program)
        naming = name_loss(tape, gradient, chart, tokens, made, *self.names) if self.names else 0.0
        backward(tape, gradient, links)
        return loss, naming


def new_writer(examples: Sequence[Example], needs: Needs, rng: np.random.Generator) -> Writer:
    width, layers = (64, 1) if needs.writer_features else (128, 3)
    keys = _keys_of(examples, MOST_KEYS_WITH_FEATURES if needs.writer_features else MOST_KEYS)
    rows = [example.written for example in examples if example.written]
    names = [(words, unit, one.words) for one in rows for words, unit in one.names.values()]
    plain = Counter(word for words, _, text in names for word in words if word.isalpha() and not _in_text(word, text))
    units = Counter(unit for _, unit, _ in names if unit)
    repertoire = Repertoire(
        MOST_STEPS,
        True,
        known_constants(),
        ("", *(word for word, _ in plain.most_common(layout.NAME_WORDS - 1))),
        ("", *(unit for unit, _ in units.most_common(UNITS - 1))),
    )
    weights = first_rows(Writer, len(keys), width, layers, 0.1 if needs.writer_features else 0.3, rng)
    weights[layout.GATES : layout.STATUS], weights[layout.STATUS : layout.DEPTH] = 0.3, 0
    matrices = first_matrices(Writer, width, layers, rng)
    return Writer(weights, matrices, keys, needs.writer_features, needs.with_implied, repertoire)


def copy_of(writer: Writer, examples: Sequence[Example] = ()) -> Writer:
    """With a row of zeros for each common feature of the examples that it does not know."""
    fresh = np.setdiff1d(_keys_of(examples, MOST_KEYS), writer.keys).astype(np.int32)
    weights = aligned_copy(np.pad(writer.weights, ((0, len(fresh)), (0, 0))))
    return replace(writer, weights=weights, matrices=aligned_copy(writer.matrices), keys=np.append(writer.keys, fresh))


def _keys_of(examples: Sequence[Example], most: int) -> Ints:
    rows = ((one.written.passage, treatment(one.problem.corpus).share) for one in examples if one.written)
    return keys_of((((passage.tokens, passage.sites), share) for passage, share in rows), most)


def _in_text(word: str, text: Sequence[str]) -> str:
    """The text's word that is this one, or its singular or plural."""
    if word in text:
        return word
    forms = (
        word + "s",
        word + "es",
        word.removesuffix("s"),
        word.removesuffix("es"),
        word[:-1] + "ies",
        word[:-3] + "y",
    )
    return next((form for form in forms if len(form) > 2 and form in text), "")


def exercises(
    examples: Sequence[Example], writer: Writer, weight: Callable[[Problem], float] = lambda problem: 1.0
) -> list[Exercise]:
    """`weight` multiplies each row's share."""
    shares = ((one.written, treatment(one.problem.corpus).share * weight(one.problem)) for one in examples)
    return [
        Exercise(writer, writer.looked_up(written.passage), written.program, _names(written, writer), share)
        for written, share in shares
        if written and share
    ]


def _names(written: Written, writer: Writer) -> tuple[Ints, Ints] | None:
    if not written.names:
        return None
    choices, spellings = writer.spellings(written.words)
    numbers = {word: number for word, number in zip(choices, spellings.tolist(), strict=True) if word}
    units = {unit: number for number, unit in enumerate(writer.repertoire.units)}
    names = np.full((len(written.program.groups), 1 + layout.MOST_WORDS), END, np.int32)
    for group, (words, unit) in written.names.items():
        spelt = [numbers.get(_in_text(word, written.words) or word, -1) for word in words]
        spelt = spelt if len(spelt) <= layout.MOST_WORDS else [-1]
        names[group, : 1 + len(spelt)] = units.get(unit, -1), *spelt
    return names, spellings
