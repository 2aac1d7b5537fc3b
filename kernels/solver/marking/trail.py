"""Follows a working from line to line, with no answer to go by: its slips, and the lines that set the problem up."""

import math
import re

from ...algebra.expressions import Equation, Unknown
from ...algebra.parser import parse_expression
from ...text.cleaning import plain
from ...text.reading import Reading
from ..as_written import written_system
from ..checking.conclusion import is_a_check
from .claims import Chain, Side, chains_by_line
from .equations import System, inequivalence, letters_of
from .mistakes import Calculation, Premise, numbers_in
from .slips import Arithmetic, Fault, is_near, value_of

_TRIAL = re.compile(r"\b(?:if|try|trying|guess|too (?:big|small|high|low|many|few|much))\b|^\W*\w ?= ?[\d.]+ ?:", re.I)


class Trail:
    def __init__(self, lines: list[str], problem: Reading, expression: str) -> None:
        """`expression` is the answer, where the problem only asks to rewrite one."""
        written = written_system(problem)
        given = written.equations if written and written.is_whole else []
        self.lines, self.names = lines, list(written.letters) if written and given else []
        self.expression = parse_expression(expression, self.names) if expression else None
        self.chains = chains_by_line(lines, problem, self.names)
        self.system, self.arithmetic = System(len(self.names), given), Arithmetic(problem)
        self.faults: dict[int, Fault] = {}
        self.clashes: set[int] = set()  # the faults that are in algebra
        self.calculations: list[Calculation] = []
        self.premises: list[Premise] = []
        self.asides = {  # checks and trials, whose sums must be right but which find nothing
            number
            for number, line in enumerate(lines, 1)
            if (number > 1 and is_a_check(plain(line))) or (number < len(lines) and _TRIAL.search(line))
        }
        for number, chains in enumerate(self.chains, 1):
            for chain in chains:
                self._follow(number, chain)

    def ends(self, number: int) -> list[Side]:
        """The amounts that a line comes to, or merely states."""
        return [
            side
            for chain in self.chains[number - 1]
            for side in chain.sides[1:] or chain.sides
            if not side.has_letters and (side.is_alone or side is chain.sides[-1])
        ]

    def forgive(self) -> None:
        """In work that ends rightly, equations among words that clash are likelier misread than wrong."""
        is_plain = True
        for number, chains in enumerate(self.chains, 1):
            is_plain &= len(chains) < 2 and not any(chain.is_labelled for chain in chains)
            if not is_plain and number in self.clashes:
                del self.faults[number]

    def _follow(self, number: int, chain: Chain) -> None:
        """Each link of it, by arithmetic or by algebra."""
        is_derived = chain.is_continued
        if self.expression and any(side.has_letters for side in chain.sides):
            trees = [side.tree for side in chain.sides] + [self.expression] * (
                len(chain.sides) == 1 and not chain.is_labelled
            )
            for before, after in zip(trees, trees[1:], strict=False):
                if fault := inequivalence(before, after, len(self.names)):
                    self.faults.setdefault(number, fault)
            return
        for k, (left, right) in enumerate(zip(chain.sides, chain.sides[1:], strict=False)):
            fault = None
            if not (left.has_letters or right.has_letters):
                fault = self.arithmetic.fault(chain, k)
                if not is_derived and number not in self.asides and self._is_new_sum(chain, k):
                    self.calculations.append(Calculation(number, left.tree, _result_of(chain, k)))
            elif not (chain.is_partial if not k else left.is_alone) and not _TRIAL.search(self.lines[number - 1]):
                is_new, fault = self._equate(number, chain, k)
                is_derived |= not is_new
                self.clashes |= {number} if fault and number not in self.faults else set()
            if fault:
                self.faults.setdefault(number, fault)

    def _is_new_sum(self, chain: Chain, k: int) -> bool:
        """And not the one before it, part worked out."""
        is_fresh = not k or not chain.sides[k - 1].is_sum or _runs_on(chain, k)
        return chain.sides[k].is_sum and is_fresh and self.arithmetic.is_claim(chain, k)

    def _equate(self, number: int, chain: Chain, k: int) -> tuple[bool, Fault | None]:
        left, right = chain.sides[k : k + 2]
        is_named = isinstance(left.tree, Unknown)
        equation = Equation(left.tree, right.tree, sign=chain.signs[k])
        result = right if is_named and right.is_alone else None
        is_new, fault = self.system.add(equation, result, is_named and chain.sides[-1].is_alone)
        if is_new and is_named and right.is_sum:
            self.calculations += [Calculation(number, right.tree, value_of(right.tree))] * (len(chain.sides) == k + 2)
        elif is_new and number not in self.asides:
            self.premises.append(Premise(number, equation))
        is_word = any(len(self.names[slot]) > 1 and self.names[slot] != "part" for slot in letters_of(equation))
        return is_new, None if is_word and result else fault


def _runs_on(chain: Chain, k: int) -> bool:
    return not is_near(value_of(chain.sides[k - 1].tree), value_of(chain.sides[k].tree), 1e-3)


def _result_of(chain: Chain, k: int) -> float:
    """As the student gives it: the next lone number, or the one that a running chain goes on from."""
    for at, side in enumerate(chain.sides[k + 1 :], k + 1):
        if side.is_alone or side.has_letters:
            return value_of(side.tree)
        if _runs_on(chain, at):
            return next(iter(numbers_in(side.tree)), math.nan)
    return value_of(chain.sides[-1].tree)
