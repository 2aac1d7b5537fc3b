"""Whether a working reaches the answer of a solved problem, and if not, which line is to blame."""

import contextlib
import math
import re
from typing import NamedTuple

from ...errors import InputError
from ...text.reading import Reading
from ...text.units import unit_named
from ..bounds import relation_of
from ..checking.check import verdict_on
from ..result import Answer, Result, Verdict
from ..worked.labels import in_words
from .claims import Side
from .equations import direction_of, roots_of
from .mistakes import MISMATCH, Blame, Examiner, comes_to, numbers_in
from .route import Route
from .slips import DRIFT, is_near, is_rounding_of, spelled, value_of
from .trail import Trail

_IDLE = frozenset(["the", "his", "her", "its", "their", "of", "a", "number", "total"])
NOT_IT = "This is not the answer to the question."


class Judgement(NamedTuple):
    blame: Blame | None = None
    is_sound: bool = False  # every line of the setup is known to be right
    remark: str = ""  # on the last line
    is_reached: bool = False  # the work ends with the right answer


SOUND = Judgement(is_sound=True)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z]{2,}", text.lower())) - _IDLE


class Judge:
    def __init__(self, trail: Trail, problem: Reading, result: Result) -> None:
        self.trail, self.problem, self.result, self.route = trail, problem, result, Route(problem, result)
        numbers = range(1, len(trail.lines) + 1)
        self.last = max((k for k in numbers if k not in trail.asides and trail.ends(k)), default=0)
        self.line = trail.lines[self.last - 1] if self.last else ""
        self.slip = min(trail.faults, default=0)
        is_bare = bool(self.last) and all(len(chain.sides) == 1 for chain in trail.chains[self.last - 1])
        self.is_stated = is_bare or self._names_the_answer()

    def judgement(self) -> Judgement:
        trail, route, last, slip = self.trail, self.route, self.last, self.slip
        verdict = self._verdict()
        if turned := self._turned():
            return Judgement(turned)
        if any(one.form == "clock" for one in self.problem.quantities):  # which is counted in too many ways to follow
            is_wrong = verdict == "differs" and not slip
            return Judgement(
                Blame(last, NOT_IT, False) if is_wrong else None, verdict == "agrees" or self._has_answer()
            )
        if verdict == "differs" and len(self.result.answers) > 1 and self._gives_each(trail.ends(last)):
            return Judgement(Blame(last, "The answers are given to the wrong things.", False))
        calculations = trail.calculations
        if verdict == "agrees" or self._has_answer():
            return SOUND._replace(is_reached=True)
        is_rounded = bool(trail.arithmetic.rounded) and len(self.result.answers) == 1
        if (slip or is_rounded) and calculations and route.is_answer(comes_to(calculations)):
            return SOUND
        sides = (side for chains in trail.chains for chain in chains for side in chain.sides)
        examiner = Examiner(self.problem, route, [value for side in sides for value in numbers_in(side.tree)])
        blame = examiner.in_premises([one for one in trail.premises if not slip or one.line <= slip], trail.names)
        if blame and (blame.is_mended or not self._is_a_step_away()):
            return Judgement(blame)
        value = value_of(trail.ends(last)[-1].tree) if last else math.nan
        is_placed = all(route.is_quantity(value_of(one.tree)) for one in calculations)
        if calculations and not (route.is_result(value) and is_placed):
            is_finished = self.is_stated or not route.is_quantity(value)
            blame = examiner.in_calculations(calculations, slip - 1 if slip else last, is_finished and not slip)
            if blame or slip or not self.is_stated:
                return Judgement(blame and self._at_its_source(blame), bool(slip) or is_placed)
        return Judgement(None, not blame) if slip or not last else self._of_another_quantity(value, not blame)

    def _at_its_source(self, blame: Blame) -> Blame:
        """A wrong amount is the fault of the line that first came to it, not of the one that uses it."""
        if self.route.is_step(blame.amount) or blame.amount in self.route.stated:
            return blame
        for line in range(1, blame.line):
            if any(is_near(value_of(side.tree), blame.amount) for side in self.trail.ends(line)):
                return Blame(line, f"{MISMATCH}: {spelled(blame.amount)} is not an amount that is needed.", False)
        return blame

    def _of_another_quantity(self, value: float, is_sound: bool) -> Judgement:
        name, asked = (in_words(self.problem, label) for label in (self.route.name_of(value), self.route.asked))
        is_other = name and name.lower() != asked.lower()
        told = f"{spelled(value)} is {self._called(name)}; " if is_other else ""
        asking = f"{told}the question asks for {self._called(asked)}."
        sums = self.trail.calculations
        if self.is_stated and not is_other and sums and not self.route.is_own_step(sums[-1].written):
            return Judgement(Blame(sums[-1].line, f"{MISMATCH}: it does not give the answer.", False))
        if self.is_stated:
            return Judgement(Blame(self.last, asking if is_other else NOT_IT, False))
        return Judgement(None, is_sound, f"It stops short: {asking}" * self.route.is_step(value))

    def _called(self, label: str) -> str:
        first = label.split()[0].lower().removesuffix("'s") if label else ""
        if len(label) == 1 or any(token.word == first and token.tag == "NAME" for token in self.problem.tokens):
            return label
        return f"{'the ' * (first not in ('the', 'his', 'her', 'its', 'their', 'my'))}{label[:1].lower()}{label[1:]}"

    def _verdict(self) -> Verdict:
        """On the last line, if that only states an answer."""
        with contextlib.suppress(InputError):
            if self.is_stated and not any(one.line == self.last for one in self.trail.calculations):
                return verdict_on(self.result, self.line, self.problem)
        return "cannot_tell"

    def _names_the_answer(self) -> bool:
        """As "largest = 47 + 1 = 48" does, and "w = 24" where the width is asked for."""
        label, asked = re.split(r"[=:]", self.line.lower())[0].strip(), self.route.asked.lower()
        if len(self.result.answers) > 1 or not asked:
            return False
        if len(label) == 1:
            return label == asked[0] and len(self.route.by_initial[label]) == 1 and label not in "xyn"
        asking = (self.problem.tokens[question.first : question.stop] for question in self.problem.questions)
        ranks = [{token.word} for tokens in asking for token in tokens if token.tag == "COMP"]
        return bool(_words(label)) and _words(label) in ({"answer"}, _words(asked), *ranks)

    def _has_answer(self) -> bool:
        """Or, of several, those that it has come to so far."""
        trail, route, last = self.trail, self.route, self.last
        lines = [
            k
            for k in range(1, last + 1)
            if any(self._is_answer(side, one) for side in trail.ends(k) for one in route.records)
        ]
        if len(self.result.answers) > 1:
            ends = [side for k in lines for side in trail.ends(k)]
            is_placed = all(route.is_quantity(value_of(one.tree)) for one in trail.calculations)
            return self._gives_each(ends) or (last in lines and is_placed)
        if not lines or last in lines:
            return bool(lines)
        if not self.is_stated:
            return all(route.is_quantity(value_of(side.tree)) for side in trail.ends(last))
        names = {token.word for token in self.problem.tokens if token.tag == "NAME"}
        said, asked = _words(self.line), _words(route.asked)
        is_of_another = bool(said & names) and bool(asked & names) and said.isdisjoint(asked & names)
        return is_of_another or (len(said) > 1 and said.isdisjoint({"answer", *asked}))  # a closing remark

    def _gives_each(self, sides: list[Side]) -> bool:
        return all(any(self._is_answer(side, answer) for side in sides) for answer in self.result.answers)

    def _is_answer(self, side: Side, answer: Answer) -> bool:
        right, unit = answer.value or 0.0, unit_named(answer.unit or "")
        value, written = value_of(side.tree), value_of(side.as_written)
        if side.is_alone and side.numbers and side.numbers[0].form == "clock" and not unit:
            return abs(math.remainder(right - value, 12)) < 1e-6
        if unit and side.unit and unit.dimension == side.unit.dimension and any(unit.dimension[:4]):
            right, scales = right * float(unit.factor / side.unit.factor), {1.0}
        else:
            is_count = not answer.unit and any(question.kind == "how many" for question in self.problem.questions)
            scales = {1.0} if is_count else self.route.scales
        places = side.numbers[0].places if side.is_alone and side.numbers else None
        is_long = right != round(right, 2) or answer.exact != str(answer.value) and "/" in (answer.exact or "")
        is_rounded = (
            is_long and bool(places or side.is_rough or abs(right) > 50) and is_rounding_of(right, written, places)
        )
        is_divided = side.remainder is not None and (abs(right - value) <= 1 or right == side.remainder)
        tolerance = DRIFT if is_long else 1e-3 if right != round(right, 1) else 1e-7
        is_same = any(is_near(right * scale, one, tolerance) for scale in scales for one in (value, written))
        return is_rounded or is_divided or is_same

    def _turned(self) -> Blame | None:
        """An inequality with the right boundary, set up the wrong way round."""
        relation = relation_of(self.result.answers[0].display)[0]
        for line, equation in self.trail.premises if relation != "=" else ():
            roots = roots_of([equation], len(self.trail.names))
            is_ours = any(abs(value - self.route.answers[0]) <= 1 for root in roots for value in root)
            if is_ours and direction_of(equation, len(self.trail.names)) * (1 if ">" in relation else -1) < 0:
                return Blame(line, f"{MISMATCH}: the inequality points the wrong way.", True)
        return None

    def _is_a_step_away(self) -> bool:
        """Whether a letter is something that we have no name for, such as one part of a ratio."""
        roots = roots_of([one.equation for one in self.trail.premises], len(self.trail.names))
        values = [value for root in roots for value in root if value > 0]
        return any(self.route.is_answer(value * count) for value in values for count in self.route.stated)
