"""A vector in components, such as (3i - 4j) N, as one measurement: its magnitude."""

from functools import reduce

from ...algebra.expressions import Expression, apply, constant
from ...text.reading import Reading
from .givens import Given
from .symbols import symbols_at, token_after

_AXES = {"i": 0, "î": 0, "j": 1, "ĵ": 1, "k": 2}
_FORCE = (1, 1, -2, 0, 0, 0)
Components = dict[int, Expression]


def with_vectors(reading: Reading, givens: list[Given]) -> list[Given]:
    """Forces are added. Of a force and a displacement or velocity, the second is taken along the first."""
    found: list[Given] = []
    vectors: list[tuple[Given, Components]] = []
    for given in givens:
        axis = _AXES.get(reading.tokens[given.first + 1].word) if given.first + 1 < len(reading.tokens) else None
        if axis is None:
            found.append(given)
        elif vectors and given.first == vectors[-1][0].stop + 1 and axis not in vectors[-1][1]:
            whole, parts = vectors[-1]
            parts[axis] = apply("neg", given.value) if reading.tokens[whole.stop].word == "-" else given.value
            whole.stop, whole.quantities = given.first + 2, whole.quantities + given.quantities
        else:
            vectors.append(
                (Given(given.value, None, given.first, given.first + 2, given.quantities), {axis: given.value})
            )
    for whole, _ in vectors:
        end = reading.tokens[whole.stop - 1].end
        if written := symbols_at(reading.text, end + reading.text.startswith(")", end)):
            whole.unit, whole.stop = written[0], token_after(reading, whole.first, written[1])
    if not any(len(parts) > 1 and whole.unit for whole, parts in vectors):
        return givens
    return sorted(found + _sizes(reading, vectors), key=lambda given: given.first)


def _sizes(reading: Reading, vectors: list[tuple[Given, Components]]) -> list[Given]:
    forces = [vector for vector in vectors if vector[0].unit and vector[0].unit.dimension == _FORCE]
    others = [vector for vector in vectors if vector not in forces]
    for whole, parts in others:
        whole.value = apply("sqrt", _dot(parts, parts))
    if not forces:
        return [whole for whole, _ in others]
    net, total = forces[0]
    for whole, parts in forces[1:]:
        net.quantities += whole.quantities
        total.update({axis: apply("+", total[axis], part) if axis in total else part for axis, part in parts.items()})
    net.value = apply("sqrt", _dot(total, total))
    if len(others) == 1 and any(token.lemma in ("work", "power") for token in reading.tokens):
        others[0][0].value = apply("/", _dot(total, others[0][1]), net.value)
    return [net, *(whole for whole, _ in others)]


def _dot(one: Components, other: Components) -> Expression:
    terms: list[Expression] = [
        apply("^", part, constant(2)) if one is other else apply("*", part, other[axis])
        for axis, part in one.items()
        if axis in other
    ]
    return reduce(lambda total, term: apply("+", total, term), terms or [constant(0)])
