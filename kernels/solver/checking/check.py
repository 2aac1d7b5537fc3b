"""Compare a result with the answer that somebody expected."""

import contextlib
import re
from collections.abc import Sequence
from itertools import chain

from ...errors import InputError
from ...text.limits import MAX_CHARACTERS
from ...text.markup import without_markup
from ...text.reading import Reading
from ..result import Answer, FromDate, Result, UnknownValue, Verdict
from .conclusion import conclusion, has_calculation
from .expected import Given, Stated, joined, read_expected, unreadable
from .forms import compare_form, is_another_form
from .formulas import compare_formula
from .matching import Matching, with_headings
from .respelling import readings
from .sameness import best, worst
from .targets import targets_of
from .vocabulary import Vocabulary

MAX_VALUES = 6

_OPTION = re.compile(
    r"^\W*([A-Ea-e])\W*$|\(([A-Ea-e])\)|(?i:\b(?:option|choice|letter)) ([A-Ea-e])\b"
    r"|(?:^\W*|(?i:answer|ans)\W*(?:is )?)([a-e])(?: ?[).:(]|\s*$)|^\W*([A-E]) (?=[$\d])"
    r"|(?<![\w°])(?<!\d )([A-E])(?: ?[).:,]|\s*$| (?=is\b|or\b|[-=(]))"
)
_LATEX_TEXT = re.compile(r"\\text[a-z]*\{([^{}]*)\}")
_OPENS_A_CONDITION = frozenset(["in", "for", "at", "after", "with", "if", "when", "from", "of"])


def check(result: Result, expected: str, reading: Reading, decimal_comma: bool = False) -> None:
    """Sets the verdict, and adds a note where it is not plain why. Only a result that is solved judges anybody."""
    result.verdict = "cannot_tell"
    if not result.answers or not expected.strip():
        return
    try:
        found = verdict_on(result, expected.strip(), reading, decimal_comma)
        if isinstance(expected, FromDate) and "/" in expected:
            result.notes.append(f"The answer given was stored as a date, and is read as {expected}.")
        if isinstance(expected, FromDate) and found != "agrees":
            other = verdict_on(result, expected.other_reading(), reading)
            found = found if other != "agrees" else "cannot_tell" if "/" in expected else other
    except InputError as error:
        result.notes.append(f"The answer given {error}.")
        return
    if result.status == "solved":
        result.verdict = found
    elif found == "agrees":
        result.notes.append("The answer given is the same as our best guess, but both may be wrong.")


def verdict_on(result: Result, expected: str, reading: Reading, decimal_comma: bool = False) -> Verdict:
    """Whatever the result's status. Raises InputError for an answer that cannot be read whole."""
    return _Checker(result, reading).verdict(expected, decimal_comma)


class _Incomplete(InputError):
    def __init__(self) -> None:
        super().__init__("is right as far as it goes, but more is asked for")


class _Checker:
    def __init__(self, result: Result, reading: Reading) -> None:
        self.result, self.reading = result, reading
        records: list[Answer | UnknownValue] = [*result.answers, *result.unknowns]
        self.problem = Vocabulary(reading, [record.label for record in records])

    def verdict(self, expected: str, decimal_comma: bool) -> Verdict:
        if len(expected) > MAX_CHARACTERS:
            raise unreadable(f"is longer than the limit of {MAX_CHARACTERS:,} characters")
        if len(self.result.answers) == 1 and is_another_form(self.result.answers[0]):
            return compare_form(self.result.answers[0], expected, self.reading)
        is_list = len(self.result.answers) + len(self.result.other_solutions) > 1
        likelier, *others = readings(expected, decimal_comma, is_list)
        found = self._of_text(likelier)
        if found != "agrees" and any(map(self._agrees, others)):
            raise unreadable("has two readings, of which only the less likely is right")
        return found

    def _agrees(self, text: str) -> bool:
        with contextlib.suppress(InputError):
            return self._of_text(text) == "agrees"
        return False

    def _of_text(self, text: str) -> Verdict:
        parts = [answer.part for answer in self.result.answers if answer.part]
        if parts and len(pieces := _by_part(_LATEX_TEXT.sub(r"\1", without_markup(text)), parts)) > 1:
            return self._of_parts(pieces)
        return self._of_working(text, self.result.answers)

    def _of_parts(self, pieces: dict[str, str]) -> Verdict:
        answers, lead = self.result.answers, pieces.pop("")
        if re.search(r"\d", lead):
            raise unreadable("has a number before its first part")
        self._understood(read_expected(f"{lead} 0"))
        found = worst(self._of_working(text, [a for a in answers if a.part == part]) for part, text in pieces.items())
        if found != "differs" and len(pieces) < len({answer.part for answer in answers}):
            raise _Incomplete
        return found

    def _of_working(self, text: str, answers: list[Answer]) -> Verdict:
        final = conclusion(text)
        try:
            found = self._of_answer(final.text, answers)
        except _Incomplete:
            if not final.working:
                raise
            return best(["cannot_tell", self._of_answer(f"{final.working}; {final.text}", answers)])
        # What is said last may be a check or a remark on an answer further up, as in "8 + 12 = 20".
        if found != "differs" or final.marked or not (final.working or has_calculation(final.text)):
            return found
        above = re.findall(r"(?:(?<![\w)] )(?<![\w)])-)?[\d.]*\d", text.replace(",", ""))
        return "cannot_tell" if any(str(answer.value) in above for answer in answers) else found

    def _of_answer(self, text: str, answers: list[Answer]) -> Verdict:
        choice = self.result.choice
        options = {"".join(filter(None, match.groups())).lower() for match in _OPTION.finditer(text)} if choice else ()
        if choice and options:
            if len(options) > 1:
                raise unreadable("names more than one option")
            by_letter: Verdict = "agrees" if choice.lower() in options else "differs"
            stated = self._understood(read_expected(f"answer {_OPTION.sub(' ', text).replace(' - ', ' ')}"))
            by_value = self._of_values(stated, answers) if stated.givens else by_letter
            return by_letter if by_value == by_letter else "cannot_tell"
        if any(answer.value is None for answer in answers):
            return compare_formula(answers[0].exact or "", text) if len(answers) == 1 else "cannot_tell"
        stated = read_expected(text)
        if not stated.givens:
            raise unreadable("has no number")
        return self._of_values(self._understood(stated), answers)

    def _understood(self, stated: Stated) -> Stated:
        if word := self.problem.unknown_word(stated.words):
            raise unreadable(f'has a part that is not understood, "{word}"')
        return stated

    def _of_values(self, stated: Stated, answers: list[Answer]) -> Verdict:
        result = self.result
        solutions = [answers, *result.other_solutions] if answers is result.answers else [answers]
        targets = [targets_of(solution, result, self.problem) for solution in solutions if solution]
        others: list[Answer | UnknownValue] = [*chain(*solutions), *result.unknowns]
        spare = targets_of([other for other in others if other.value is not None], result, self.problem)
        givens = self._without_repeats(stated.givens, len(answers))
        if len(whole := joined(givens)) >= len(answers):
            givens = whole
        if max(len(givens), len(answers)) > MAX_VALUES:
            raise unreadable(f"has more than {MAX_VALUES} values")
        if stated.alternatives and len(answers) > 1 and len(targets) == 1:
            raise unreadable('has "or" where all the values are wanted')
        if stated.alternatives:  # each must be a solution, and not only true of something
            spare = list(chain(*targets))
        matching = Matching(self.problem, with_headings(givens, stated, spare), spare)
        found = best(matching.verdict(solution, stated.bracketed) for solution in targets)
        # Any one number will do for "find the number", but to solve an equation is to give all its roots.
        needed = targets if len(answers) == 1 and targets[0][0].is_letter else []
        lacks_root = any(matching.verdict(solution, False) not in ("agrees", "close") for solution in needed)
        if found in ("agrees", "close") and (len(givens) < len(answers) or lacks_root):
            raise _Incomplete
        return found

    def _without_repeats(self, givens: list[Given], wanted: int) -> list[Given]:
        """The problem's own numbers, said again round the answer, become words of the value beside them."""
        repeats = [given for given in givens if self.problem.repeats(given)]
        kept = [given for given in givens if all(given is not repeat for repeat in repeats)]
        for repeat in repeats:
            beside = [given for given in kept if given.clause == repeat.clause]
            is_condition = not _OPENS_A_CONDITION.isdisjoint(repeat.words[:1])
            if len(kept) < wanted or not (beside or is_condition):
                return givens
            for given in beside[:1]:
                given.context = [*given.context, *repeat.words, f"{float(repeat.value):g}"]
        return kept


def _by_part(text: str, parts: Sequence[str]) -> dict[str, str]:
    """What follows each of "(a)", "b)" or "Part c:", and under "" what stands before them."""
    names = "|".join(sorted(set(parts), key=len, reverse=True))
    marker = rf"(?<![\w.])(?:part )?(?:\(({names})\)[:.]?|({names})(?:\)|:|\.(?!m\b)))|\bpart ({names})\b"
    pieces, name, start = {}, "", 0
    for match in re.finditer(marker, text, re.IGNORECASE):
        pieces[name] = text[start : match.start()]
        name, start = "".join(filter(None, match.groups())).lower(), match.end()
        if name in pieces:
            raise unreadable(f"gives part ({name}) twice")
    return {**pieces, name: text[start:]}
