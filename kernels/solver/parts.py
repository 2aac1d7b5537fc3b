"""A problem with parts (a), (b): each is solved with the stem alone, and they are shown as one system."""

from dataclasses import replace

from ..algebra.expressions import Expression, Number, Operation, Unknown
from ..setup.structure import Setup
from ..sources.naming import restate
from ..sources.outcome import Outcome
from ..text.reading import Reading
from .answers import build_result
from .decision import Decision
from .pool import Candidate
from .result import Result


def join_parts(reading: Reading, parts: dict[str, Decision], explain: bool) -> Decision:
    whole = Setup("parts", [], [], [])
    unknowns: tuple[float, ...] = ()
    values: tuple[float | None, ...] = ()
    for name, (own, result, candidate) in parts.items():
        for answer in result.answers:
            answer.part = name
        if candidate:
            setup, outcome = restate(own, candidate.setup, candidate.outcome)
            _append(whole, reading, setup, own, name)
            unknowns, values = unknowns + outcome.unknowns, values + outcome.answers
    both = Candidate(whole.proposer, 0, whole, Outcome("", unknowns, values), ())
    joined = build_result(reading, whole, both.outcome, explain) if values else Result()
    joined.notes = list(
        dict.fromkeys([*joined.notes, *(note for part in parts.values() for note in part.result.notes)])
    )
    joined.assumptions = list(dict.fromkeys(line for part in parts.values() for line in part.result.assumptions))
    joined.answers = [answer for part in parts.values() for answer in part.result.answers]
    name, weakest = min(parts.items(), key=lambda item: (item[1].result.status == "solved", item[1].result.confidence))
    joined.confidence = weakest.result.confidence
    if weakest.result.status == "solved":
        joined.status, joined.reason, joined.message = "solved", None, None
    else:
        joined.status = "unsure" if joined.answers else "unsolved"
        joined.reason, joined.message = weakest.result.reason, f"Part ({name}): {weakest.result.message}"
    return Decision(reading, joined, both)


def _append(whole: Setup, reading: Reading, part: Setup, own: Reading, name: str) -> None:
    """The part's unknowns come after those so far, and its quantities are found again by where they stand."""
    first = len(whole.unknowns)
    index_at = {quantity.span: index for index, quantity in enumerate(reading.quantities)}
    indices = {index: index_at.get(quantity.span, -1) for index, quantity in enumerate(own.quantities)}

    def moved(expression: Expression) -> Expression:
        if isinstance(expression, Operation):
            return Operation(expression.operator, tuple(map(moved, expression.operands)))
        if isinstance(expression, Number):
            return Number(expression.value, indices.get(expression.quantity, -1))
        return Unknown(first + expression.slot) if isinstance(expression, Unknown) else expression

    whole.equations += [
        equation._replace(left=moved(equation.left), right=moved(equation.right)) for equation in part.equations
    ]
    whole.asked += [replace(asked, expression=moved(asked.expression), part=name) for asked in part.asked]
    whole.unknowns += part.unknowns
    whole.accounted |= {indices[index] for index in part.accounted} - {-1}
    whole.formulas |= part.formulas
    whole.facts += [line for line in part.facts if line not in whole.facts]
