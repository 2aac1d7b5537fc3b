"""A Reading as integers for the writer: each token's features, how tokens are linked, and where operands stand."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..jit.tape import Doubles, Ints
from ..sources.operands import Operand
from ..text.reading import Quantity, Reading
from ..text.units import DIMENSIONS
from .features import FeatureSet
from .matching import lemma_at
from .sheet import describe, hashed, size_class

MOST_TOKENS = 320
WORD_FEATURES = 2  # a token's first features, which say what word it is
_THINGS = frozenset({"NOUN", "NAME", "PRON", "POSS", "VERB", "ADJ", "ORD", "ADV", "LETTER"})
_INFLECTED = frozenset({"NOUN", "NAME", "VERB", "NUM"})
_MONEY = DIMENSIONS.index("money")


class Passage(NamedTuple):
    """`tokens` and `sites` hold keys, until a writer has looked them up."""

    tokens: Ints  # [T, features]; 0 is none
    grammar: Ints  # [T, 4], as `link` takes it
    places: Ints  # each operand's token
    sites: Ints  # with `offsets`, as `encode` takes them
    offsets: Ints
    values: Doubles
    units: Ints


def passage_of(reading: Reading, operands: Sequence[Operand], features: FeatureSet | None) -> Passage:
    """With `features`, the sites have those too."""
    n = len(operands)
    if features:
        sites, offsets = features.keys(describe(reading, operands))
    else:
        kinds = ((("implied", one.implied), (one.implied, one.implied and one.value)) for one in operands)
        sites = np.array([hashed(feature) for own in kinds for feature in own], np.int32)
        offsets = 2 * np.clip(np.arange(-1, 1 + n + n * n, dtype=np.int32), 0, n)
    return Passage(
        *_tokens(reading, operands),
        np.array([operand.token for operand in operands], np.int32),
        sites.copy(),
        offsets,
        np.array([float(operand.value) for operand in operands]),
        np.array([_unit(reading.quantities[one.quantity]) if one.quantity >= 0 else 0 for one in operands], np.int32),
    )


def _tokens(reading: Reading, operands: Sequence[Operand]) -> tuple[Ints, Ints]:
    """A name or a number stands for its kind, so that changing it changes no setup."""
    tokens, last = reading.tokens, len(reading.sentences) - 1
    asking = {i for question in reading.questions for i in range(question.first, question.stop)}
    things = [lemma_at(reading, i) if token.tag in _THINGS else "" for i, token in enumerate(tokens)]
    asked = {things[i] for i in asking} - {""}
    first_met: dict[str, int] = {}
    names: dict[str, int] = {}
    rows, grammar = [], []
    for i, (token, thing) in enumerate(zip(tokens, things, strict=True)):
        tag = token.tag
        if tag == "NAME":
            names.setdefault(thing, len(names))
        met = first_met.setdefault(thing, i)
        row: list[object] = [
            tag if tag in ("NUM", "NAME") else token.lemma,
            "" if tag in _INFLECTED or token.word == token.lemma else ("word", token.word),
            (tag, token.kind if tag != "NAME" else "", token.form),
            ("arc", token.arc),
            ("asked", i in asking, thing in asked),
            ("sentence", min(token.sentence, 9)),
            ("from the end", min(last - token.sentence, 9)),
            ("met", min(tokens[met].sentence, 9)) if thing and met < i else "",
            ("name", min(names[thing], 7)) if thing in names else "",
            "",
        ]
        if tag == "NUM" and token.quantity >= 0:
            quantity = reading.quantities[token.quantity]
            # "Four consecutive integers" says how many there are, and is not worked with.
            counts = quantity.value <= 6 and quantity.noun > i and tokens[quantity.noun].kind == "math"
            row[1] = ("unit", quantity.unit.name) if quantity.unit else ("count", quantity.value) if counts else ""
            row[7] = ("number", quantity.form, quantity.role, size_class(operands[token.quantity]))
            row[8] = ("measure", quantity.unit and quantity.unit.dimension, quantity.per >= 0)
            row[9] = ("place", min(token.quantity, 9))
        rows.append([*map(hashed, row)])
        grammar.append((token.head, token.sentence, token.clause, met + 1 if thing else 0))
    return np.array(rows, np.int32), np.array(grammar, np.int32)


def _unit(quantity: Quantity) -> int:
    """Amounts in two of these cannot be added. A rate has none, as it may be for one hour; and cents become dollars."""
    unit = quantity.unit
    if (
        unit is None
        or quantity.per >= 0
        or quantity.role
        or sorted(unit.dimension)[-2:] != [0, 1]
        or -1 in unit.dimension
    ):
        return 0
    return hashed("money" if unit.dimension[_MONEY] else unit.name)
