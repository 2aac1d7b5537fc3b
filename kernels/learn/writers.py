"""From examples to a writer that is ready to fit: its size, features and words, and what each example asks of it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..io.labelled import Problem
from ..jit import layout
from ..jit.matrix import aligned, aligned_copy
from ..jit.step_loss import Program
from ..jit.step_names import END, UNITS
from ..jit.steps import MOST_STEPS
from ..jit.tape import Floats, Ints
from ..jit.tokens import REACH, SAME_CLAUSE, SAME_THING, TIES
from ..model.passage import Passage
from ..model.writer import Repertoire, Writer
from .examples import Example, Needs, Written
from .fitting import common_keys
from .programs import known_constants
from .recipe import treatment

MANY_ROWS = 10_000
"""From here on, tokens alone do best. With fewer, the writer is smaller and also reads the templates' features."""
MOST_KEYS = 12_000
MOST_KEYS_WITH_FEATURES = 40_000

SCORING = [
    *range(layout.STATE_QUERY, layout.ASK_QUERY + 1),
    *(layout.STATE_ITEM, layout.KINDS, layout.KNOWN),
    *range(layout.NAME_POINTER, layout.LAYER_MATRICES),
]
"""The matrices that give scores, which start small and move slowly."""


class Exercise(NamedTuple):
    """An example in one writer's terms."""

    passage: Passage
    program: Program
    names: tuple[Ints, Ints] | None  # with the spellings, as `name_loss` takes them
    share: float  # how often it is met in a pass, on average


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
    weights = _first_rows(len(keys), width, layers, 0.1 if needs.writer_features else 0.3, rng)
    matrices = _first_matrices(width, layers, rng)
    return Writer(weights, matrices, keys, needs.writer_features, needs.with_implied, repertoire)


def copy_of(writer: Writer, examples: Sequence[Example] = ()) -> Writer:
    """With a row of zeros for each common feature of the examples that it does not know."""
    fresh = np.setdiff1d(_keys_of(examples, MOST_KEYS), writer.keys).astype(np.int32)
    weights = aligned_copy(np.pad(writer.weights, ((0, len(fresh)), (0, 0))))
    return replace(writer, weights=weights, matrices=aligned_copy(writer.matrices), keys=np.append(writer.keys, fresh))


def _keys_of(examples: Sequence[Example], most: int) -> Ints:
    rows = [(one.written.passage, treatment(one.problem.corpus).share) for one in examples if one.written]
    own = (np.unique(np.concatenate([passage.tokens.ravel(), passage.sites])) for passage, _ in rows)
    return common_keys([keys[keys > 0] for keys in own], [share for _, share in rows], most)[0]


def _first_rows(keys: int, width: int, layers: int, spread: float, rng: np.random.Generator) -> Floats:
    weights = aligned(layout.FIXED_ROWS + keys, width)
    weights[:] = spread * rng.standard_normal(weights.shape, np.float32)
    weights[layout.GATES : layout.STATUS] = 0.3
    weights[layout.STATUS : layout.DEPTH] = weights[layout.LAYER_ROWS : layout.FIXED_ROWS] = 0
    for layer in range(layers):
        rows = weights[layout.LAYER_ROWS + layer * layout.ROWS_A_LAYER :]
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


def _first_matrices(width: int, layers: int, rng: np.random.Generator) -> Floats:
    matrices = aligned(layout.LAYER_MATRICES + layers * layout.MATRICES_A_LAYER, width, width)
    matrices[:] = 0.6 / np.sqrt(width) * rng.standard_normal(matrices.shape, np.float32)
    matrices[SCORING] *= 0.03
    return matrices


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
        Exercise(writer.looked_up(written.passage), written.program, _names(written, writer), share)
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
