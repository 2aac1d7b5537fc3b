"""Marks a working. Slips are found from its own lines; a wrong setup only against a result that is solved."""

import contextlib
import math
import re
from collections.abc import Sequence

from ...algebra.expressions import Equation, Number, Unknown
from ...errors import InputError
from ...text.cleaning import plain
from ...text.limits import MAX_CHARACTERS
from ...text.markup import COLOUR
from ...text.reading import Reading
from ..as_written import written_system
from ..checking.check import verdict_on
from ..checking.conclusion import is_a_check
from ..result import Result
from ..worked.labels import in_words
from .claims import Chain, Side, chains_by_line
from .equations import System, letters_of, roots_of
from .mistakes import Blame, Calculation, Examiner, Premise, comes_to, numbers_in
from .record import Work, WorkLine
from .route import Route
from .slips import Arithmetic, Fault, is_rounding_of, spelled, value_of

MOST_LINES = 100
MOST_CHARACTERS_A_LINE = 1000
_IDLE = frozenset(["the", "his", "her", "its", "their"])
UNSURE = "The calculation holds, but we are not sure enough of the problem to say that it is the right one."
UNREAD = "No calculation or equation could be read here."
CARRIED_ON = "It carries on rightly from the lines above."


def lines_of(work: str | Sequence[str]) -> list[str]:
    """Raises InputError for what is no text, or is past the limits."""
    if not isinstance(work, str) and not (isinstance(work, Sequence) and all(isinstance(one, str) for one in work)):
        raise InputError("The work must be a string, or a list of them.", "bad_row")
    text = work if isinstance(work, str) else "\n".join(work)
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"The work is longer than the limit of {MAX_CHARACTERS:,} characters.", "too_long")
    lines = [line.strip() for line in COLOUR.sub("", text).lstrip("\ufeff").splitlines()]
    lines = [line for line in lines if line and not re.fullmatch(r"```\w*", line)]
    if len(lines) > MOST_LINES or any(len(line) > MOST_CHARACTERS_A_LINE for line in lines):
        limits = f"{MOST_LINES} lines of {MOST_CHARACTERS_A_LINE:,} characters"
        raise InputError(f"The work is past the limit of {limits}.", "too_long")
    return lines


def mark(lines: list[str], problem: Reading, result: Result, hides: bool) -> Work:
    """The result must have its explanation. With `hides`, no message gives a right value away."""
    return _Marker(lines, problem, result, hides).work()


class _Marker:
    def __init__(self, lines: list[str], problem: Reading, result: Result, hides: bool) -> None:
        self.lines, self.problem, self.result, self.hides = lines, problem, result, hides
        written = written_system(problem)
        given = written.equations if written and written.is_whole else []
        self.names = list(written.letters) if written and given else []
        self.chains = chains_by_line(lines, problem, self.names)
        self.system, self.arithmetic = System(len(self.names), given), Arithmetic(problem)
        self.faults: dict[int, Fault] = {}
        self.calculations: list[Calculation] = []
        self.premises: list[Premise] = []
        self.derived: set[int] = set()  # lines with an equation that follows from those above
        self.checks = {number for number, line in enumerate(lines, 1) if number > 1 and is_a_check(plain(line))}

    def work(self) -> Work:
        for number, chains in enumerate(self.chains, 1):
            for chain in chains:
                self._follow(number, chain)
        is_solved = self.result.status == "solved" and all(one.value is not None for one in self.result.answers)
        route = Route(self.problem, self.result) if is_solved else None
        blame, remark, is_sound = self._judge_setup(route) if route else (None, "", False)
        if blame:
            self.faults.setdefault(blame.line, Fault(blame.message))
        first = min(self.faults, default=None)
        marked = [self._marked(number, first, is_sound or bool(blame)) for number in range(1, len(self.lines) + 1)]
        marked[-1].message = marked[-1].message or remark or None
        return Work(first, marked)

    def _follow(self, number: int, chain: Chain) -> None:
        """Each link of it, by arithmetic or by algebra."""
        sides, is_check = chain.sides, number in self.checks
        for k, (left, right) in enumerate(zip(sides, sides[1:], strict=False)):
            fault = None
            if not (left.has_letters or right.has_letters):
                fault = self.arithmetic.fault(chain, k)
                is_new = (
                    not k
                    or left.is_sum
                    and (sides[k - 1].has_letters or not sides[k - 1].is_sum or self._runs_on(chain, k))
                )
                if (
                    left.is_sum
                    and is_new
                    and not is_check
                    and self.arithmetic.is_claim(chain, k)
                    and not self._is_derived(number, chain)
                ):
                    self.calculations.append(Calculation(number, left.tree, self._result_of(chain, k)))
            elif not (chain.is_partial and not k) and not (k and not left.has_letters and left.is_alone):
                is_result = isinstance(left.tree, Unknown) and right.is_alone
                equation = Equation(left.tree, right.tree, sign=chain.signs[k])
                is_new, fault = self.system.add(equation, right if is_result else None)
                is_sum = isinstance(left.tree, Unknown) and right.is_sum
                if not is_new:
                    self.derived.add(number)
                elif is_sum and len(sides) == k + 2:
                    self.calculations.append(Calculation(number, right.tree, value_of(right.tree)))
                elif not is_sum and not is_check:
                    self.premises.append(Premise(number, equation))
                fault = None if any(len(self.names[slot]) > 1 for slot in letters_of(equation)) and is_result else fault
            if fault:
                self.faults.setdefault(number, fault)

    def _is_derived(self, number: int, chain: Chain) -> bool:
        return number in self.derived and chain.sides[0].has_letters

    @staticmethod
    def _runs_on(chain: Chain, k: int) -> bool:
        return not math.isclose(value_of(chain.sides[k - 1].tree), value_of(chain.sides[k].tree), rel_tol=1e-3)

    def _result_of(self, chain: Chain, k: int) -> float:
        """As the student gives it: the next lone number, or the one that a running chain goes on from."""
        for at, side in enumerate(chain.sides[k + 1 :], k + 1):
            if side.is_alone or side.has_letters:
                return value_of(side.tree)
            if self._runs_on(chain, at):
                return next(iter(numbers_in(side.tree)), math.nan)
        return value_of(chain.sides[-1].tree)

    def _ends(self, number: int) -> list[Side]:
        """The amounts that a line comes to, or merely states."""
        return [
            side
            for chain in self.chains[number - 1]
            for side in chain.sides[1:] or chain.sides
            if not side.has_letters and (side.is_alone or side is chain.sides[-1])
        ]

    def _judge_setup(self, route: Route) -> tuple[Blame | None, str, bool]:
        """The blame if any, a remark on the last line, and whether the setup is known to be sound."""
        last = max((k for k in range(1, len(self.lines) + 1) if k not in self.checks and self._ends(k)), default=0)
        slip = min(self.faults, default=0)
        is_named = bool(last) and self._names_the_answer(route, last)
        is_stated = bool(last) and (is_named or all(len(chain.sides) == 1 for chain in self.chains[last - 1]))
        if last and self._has_answer(route, last, is_stated):
            return None, "", True
        calculations = self.calculations
        if slip and calculations and route.is_answer(comes_to(calculations)):
            return None, "", True
        written = [
            value
            for chains in self.chains
            for chain in chains
            for side in chain.sides
            for value in numbers_in(side.tree)
        ]
        examiner = Examiner(self.problem, route, written)
        blame = examiner.in_premises([one for one in self.premises if not slip or one.line <= slip], self.names)
        if blame and (blame.is_mended or not self._is_a_step_away(route)):
            return blame, "", False
        is_finished = is_stated or len(calculations) >= route.length
        value = value_of(self._ends(last)[-1].tree) if last else math.nan
        is_on_the_way = route.is_result(value) and all(route.is_quantity(value_of(one.tree)) for one in calculations)
        if calculations and not is_on_the_way:
            blame = examiner.in_calculations(calculations, slip - 1 if slip else last, is_finished and not slip)
            if blame or slip or not is_stated:
                return blame, "", bool(slip)
        if slip or not last:
            return None, "", not blame
        name = in_words(self.problem, route.name_of(value))
        told = f"{spelled(value)} is the {name[0].lower() * name[1:].islower() or name[0]}{name[1:]}; " if name else ""
        asking = f"the question asks for {self._asking(route)}"
        if is_stated:
            return (
                Blame(last, f"{told}{asking}." if name else "This is not the answer to the question.", False),
                "",
                False,
            )
        return None, f"It stops short: {told}{asking}." * route.is_step(value), not blame

    def _names_the_answer(self, route: Route, number: int) -> bool:
        """As "largest = 47 + 1 = 48" does, and "w = 24" where the width is asked for."""
        label = re.split(r"[=:]", self.lines[number - 1].lower())[0].strip()
        if len(self.result.answers) > 1 or not (words := re.findall(r"[a-z]+", route.asked.lower())):
            return False
        if len(label) == 1:
            return label == words[0][0] and len(route.by_initial[label]) == 1 and label not in "xyn"
        own = set(re.findall(r"[a-z]+", label)) - _IDLE
        asking = (self.problem.tokens[question.first : question.stop] for question in self.problem.questions)
        ranks = [{token.word} for tokens in asking for token in tokens if token.tag == "COMP"]
        return bool(own) and own in ({"answer"}, set(words) - _IDLE, *ranks)

    def _asking(self, route: Route) -> str:
        asked = in_words(self.problem, route.asked)
        return asked if asked[:1].isupper() or len(asked) == 1 or asked.split()[0] in _IDLE else f"the {asked}"

    def _has_answer(self, route: Route, last: int, is_stated: bool) -> bool:
        with contextlib.suppress(InputError):
            verdict = verdict_on(self.result, self.lines[last - 1], self.problem) if is_stated else "cannot_tell"
            if verdict == "agrees" and not any(one.line == last for one in self.calculations):
                return True
        lines = range(1, last + 1) if len(self.result.answers) > 1 or not is_stated else [last]
        ends = [(k, side) for k in lines for side in self._ends(k) if self._is_answer(route, side)]
        if not ends or any(k == last for k, _ in ends):
            return bool(ends)
        return all(route.is_quantity(value_of(side.tree)) for side in self._ends(last)) and not is_stated

    def _is_answer(self, route: Route, side: Side) -> bool:
        values = [value_of(tree) for tree in (side.tree, side.as_written)]
        places = side.numbers[0].places if side.is_alone and side.numbers else None
        is_rounded = any(is_rounding_of(one, values[1], places) for one in route.answers if one != round(one, 2))
        is_divided = side.remainder is not None and any(abs(one - values[0]) <= 1 for one in route.answers)
        return is_rounded or is_divided or any(map(route.is_answer, values))

    def _is_a_step_away(self, route: Route) -> bool:
        """Whether a letter is something that we have no name for, such as one part of a ratio."""
        roots = roots_of([one.equation for one in self.premises], len(self.names))
        values = [value for root in roots for value in root if value > 0]
        return any(route.is_answer(value * count) for value in values for count in route.stated)

    def _marked(self, number: int, first: int | None, is_judged: bool) -> WorkLine:
        text, chains = self.lines[number - 1], self.chains[number - 1]
        if fault := self.faults.get(number):
            return WorkLine(text, "wrong", f"{fault.message} {fault.detail * (not self.hides)}".rstrip())
        has_claim = any(len(chain.sides) > 1 for chain in chains)
        if first and number > first:
            return (
                WorkLine(text, "holds", CARRIED_ON)
                if has_claim
                else WorkLine(text, "cannot_tell", f"It rests on line {first}.")
            )
        is_setup = number in (*(one.line for one in self.calculations), *(one.line for one in self.premises))
        has_number = any(isinstance(side.tree, Number) for chain in chains for side in chain.sides)
        if is_judged or (not is_setup and (has_claim or not has_number)):
            return WorkLine(text, "holds")
        return WorkLine(text, "cannot_tell", UNSURE if has_claim else UNREAD)
