"""A map, plan or model with a stated scale: "1:50,000", or "1 inch to 4 feet"."""

from fractions import Fraction
from itertools import pairwise

from ...algebra.expressions import Equation, Unknown, apply, scaled
from ...algebra.numeric import evaluate
from ...setup.structure import Asked, Setup, Variable
from ...text.reading import Reading
from ...text.units import equivalence
from .engine import PROPOSER
from .givens import Given, find_givens
from .phrases import Phrases
from .table import members

_LENGTH = (1, 0, 0, 0, 0, 0)
_LONGEST_LINK = 5  # tokens between the two sides of a scale


def read_scale(reading: Reading, phrases: Phrases) -> list[Setup]:
    """The length given is on the drawing or in the world, and the question asks for the other."""
    givens = [g for g in find_givens(reading) if g.unit or reading.quantities[g.quantities[0]].form != "words"]
    if len(givens) != 3 or len(reading.questions) > 1 or any(g.unit and g.unit.dimension != _LENGTH for g in givens):
        return []
    scale = next((pair for pair in pairwise(givens) if _is_scale(reading, *pair)), None)
    length = next((given for given in givens if scale and given not in scale), None)
    if scale is None or length is None or length.unit is None:
        return []
    small, large = sorted(scale, key=lambda given: evaluate(given.value, ()) * (given.unit.factor if given.unit else 1))
    question = reading.questions[0]
    if small.unit != large.unit and length.unit in (small.unit, large.unit):
        is_real = length.unit == large.unit
    else:
        asks = {phrase for phrase, places in phrases.items() if places[-1][0] >= question.first}
        is_real = members("real").isdisjoint(asks) and not members("drawn").isdisjoint(asks)
    source, target = (large, small) if is_real else (small, large)
    own = target.unit or length.unit
    unit = question.unit if question.unit and question.unit.dimension == _LENGTH else own
    factor = own.factor / unit.factor * (length.unit.factor / source.unit.factor if source.unit else Fraction(1))
    changes = ((own, unit), (length.unit, source.unit or length.unit))
    value = scaled(apply("/", apply("*", length.value, target.value), source.value), factor)
    label = "length to scale" if is_real else "actual length"
    return [
        Setup(
            PROPOSER, [Equation(Unknown(0), value, None, "lengths keep to the scale")], [Variable(label, unit.name)],
            [Asked(Unknown(0), label, unit.name)], -0.4 - 2.0 * (not members("not_similar").isdisjoint(phrases)),
            ["stated scale"], facts=[equivalence(one, other) for one, other in changes if one != other],
            accounted={k for k, quantity in enumerate(reading.quantities) if quantity.form == "words"},
        )
    ]  # fmt: skip


def _is_scale(reading: Reading, one: Given, other: Given) -> bool:
    between = [token.lemma for token in reading.tokens[one.stop : other.first]]
    is_linked = len(between) <= _LONGEST_LINK and not members("scaling").isdisjoint(between)
    return is_linked and bool(one.unit) == bool(other.unit) and 0 not in (evaluate(g.value, ()) for g in (one, other))
