"""Answers that are built from the unknowns: a number from its digits, a fraction, a run of consecutive integers."""

from collections.abc import Iterator, Sequence
from functools import reduce

from ...algebra.expressions import Equation, Expression, Operation, Unknown, apply, constant, leaves
from ...algebra.numeric import evaluate
from ...setup.structure import Asked, Variable
from ...text.reading import NONE, Reading
from .lexicon import lexicon
from .phrases import singular
from .requests import Request
from .scene import Scene, affinities
from .terms import Role

Named = tuple[list[Variable], list[Asked]]
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")


def defined_slot(equations: Sequence[Equation], slots: int) -> int:
    """The last unknown that stands alone on one side of an equation and is used nowhere else."""
    uses = [0] * slots
    for equation in equations:
        for leaf in (*leaves(equation.left), *leaves(equation.right)):
            if isinstance(leaf, Unknown) and leaf.slot < slots:
                uses[leaf.slot] += 1
    sides = (side for equation in reversed(equations) for side in (equation.left, equation.right))
    return next((side.slot for side in sides if isinstance(side, Unknown) and uses[side.slot] == 1), NONE)


def name_digits(scene: Scene, request: Request, roles: Sequence[Role], root: Sequence[float]) -> list[Named]:
    """A two-digit number, perhaps with a third unknown for the number itself. The likelier order comes first."""
    digits = [slot for slot, value in enumerate(root) if abs(value - round(value)) < 1e-6 and 0 <= round(value) <= 9]
    if "digit" not in scene.mentions or len(digits) != 2 or len(root) > 3:
        return []
    orders = [digits, digits[::-1]]
    if len(root) == 3:
        number = root[3 - sum(digits)]
        orders = [order for order in orders if abs(10 * root[order[0]] + root[order[1]] - number) < 1e-6][:1]
    else:
        table = affinities(scene, ("tens", "units"), roles, root)
        leaning = table[0][0] + table[1][1] - table[0][1] - table[1][0]
        if rise := _rise_on_reversal(scene.reading):
            leaning += 2 * rise * (1 if root[0] < root[1] else -1)
        orders = orders if leaning >= 0 else orders[::-1]
    return [_digit_naming(scene, request, tens, units, len(root)) for tens, units in orders]


def _digit_naming(scene: Scene, request: Request, tens: int, units: int, size: int) -> Named:
    unknowns = [Variable("number", whole=True) for _ in range(size)]
    unknowns[tens].label, unknowns[units].label = "tens digit", "units digit"
    if singular(request.thing) == "digit":
        keys = scene.keys[request.first : request.stop]
        slots = [slot for key, slot in (("tens", tens), ("units", units)) if key in keys] or [tens, units]
        return unknowns, [Asked(Unknown(slot), unknowns[slot].label, part=request.part) for slot in slots]
    if request.label.startswith(("new", "reversed")):
        tens, units = units, tens
    number = apply("+", apply("*", constant(10), Unknown(tens)), Unknown(units))
    return unknowns, [Asked(number, request.label if request.head == "number" else "number", part=request.part)]


def _rise_on_reversal(reading: Reading) -> int:
    """1 if the text says that reversing the digits makes the number larger, -1 if smaller, and otherwise 0."""
    classes = lexicon().classes
    for first, stop in reading.sentences:
        lemmas = [token.lemma for token in reading.tokens[first:stop]]
        turned = next((i for i, lemma in enumerate(lemmas) if lemma in classes["reversal"]), NONE)
        if turned != NONE:
            for index, lemma in sorted(enumerate(lemmas), key=lambda pair: pair[1] not in ("time", "times", "twice")):
                if rise := (lemma in classes["rises"]) - (lemma in classes["falls"]):
                    # "the number is 9 more than its reverse" speaks from the other side.
                    return (
                        -rise if index < turned and lemma not in ("add", "subtract", "increase", "decrease") else rise
                    )
    return 0


def name_fraction(scene: Scene, request: Request, roles: Sequence[Role], root: Sequence[float]) -> list[Named]:
    if request.head != "fraction" or len(root) != 2 or "numerator" not in scene.mentions or not all(root):
        return []
    table = affinities(scene, ("numerator", "denominator"), roles, root)
    leaning = table[0][0] + table[1][1] - table[0][1] - table[1][0] + (0.5 if root[0] < root[1] else -0.5)
    named = []
    for top in (0, 1) if leaning >= 0 else (1, 0):
        unknowns = [Variable("numerator" if slot == top else "denominator", whole=True, signed=True) for slot in (0, 1)]
        asked = Asked(apply("/", Unknown(top), Unknown(1 - top)), request.label, form="fraction", part=request.part)
        named.append((unknowns, [asked]))
    return named


def name_run(reading: Reading, request: Request, equations: Sequence[Equation], value: float) -> Named | None:
    """Consecutive integers that a single unknown stands for."""
    words = [token.word for token in reading.tokens]
    if "consecutive" not in words or singular(request.thing) not in ("number", "integer", ""):
        return None
    at = words.index("consecutive")
    counts = [q.value for q in reading.quantities if at - 3 <= q.token < at]
    if not counts or counts[-1] not in range(2, len(_ORDINALS) + 1):
        return None
    size, near = int(counts[-1]), words[max(at - 1, 0) : at + 3]
    step = 2 if "odd" in near or "even" in near else 1
    run = _run(equations, value, size, step, "odd" in near)
    noun = singular(request.thing) or "number"
    labels = [f"{ordinal} {noun}" for ordinal in _ORDINALS[:size]]
    label = labels[run.index(Unknown(0))] if Unknown(0) in run else f"integer that gives the {noun}s"
    unknowns = [Variable(label, whole=True, signed=True)]
    if request.head in ("sum", "product"):
        operator = "+" if request.head == "sum" else "*"
        return unknowns, [Asked(reduce(lambda a, b: apply(operator, a, b), run), request.label, part=request.part)]
    places = _places_asked(words[request.first : request.stop], size) if not request.several else []
    if len(places) == 1:
        return unknowns, [
            Asked(run[places[0]], request.label if request.head else labels[places[0]], part=request.part)
        ]
    return unknowns, [Asked(run[place], labels[place], part=request.part) for place in places or range(size)]


def _run(equations: Sequence[Equation], value: float, size: int, step: int, odd: bool) -> list[Expression]:
    """The terms as the equation writes them ("x - 1", "2x + 1"), or else counted up from the unknown."""
    written: dict[float, Expression] = {}
    for equation in equations:
        for term in (*_simple_terms(equation.left), *_simple_terms(equation.right)):
            written.setdefault(round(evaluate(term, (value,)), 6), term)
    for start in sorted(written):
        if (step == 1 or start % 2 == odd) and all(start + step * k in written for k in range(size)):
            return [written[start + step * k] for k in range(size)]
    return [apply("+", Unknown(0), constant(step * k)) if k else Unknown(0) for k in range(size)]


def _simple_terms(node: Expression) -> Iterator[Expression]:
    """Every part that holds the unknown once."""
    if sum(isinstance(leaf, Unknown) for leaf in leaves(node)) == 1:
        yield node
    if isinstance(node, Operation):
        for operand in node.operands:
            yield from _simple_terms(operand)


def _places_asked(words: Sequence[str], size: int) -> list[int]:
    aliases = lexicon().aliases
    places = {"smaller": 0, "larger": size - 1, "last": size - 1, "middle": size // 2}
    places.update(zip(_ORDINALS, range(size), strict=False))
    return [places[key] for word in words if (key := aliases.get(word, word)) in places]
