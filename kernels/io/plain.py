"""Results for people."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..solver.bounds import relation_of
from ..solver.result import Answer, Result, UnknownValue
from ..text.markup import without_markup
from ..text.units import plural
from .problems import Row
from .terminal import Styled, one_line, printable, styled
from .working import explanation_lines, work_lines, work_message

MAX_REVIEW = 200
"""Items listed at the end of a batch. The rest are only counted, so that memory stays flat."""

WILD_GUESS = 0.2
"""Below this confidence, what could not be read comes before the number."""
CORRECTING = "To correct the reading, save what --setup prints, edit it, and solve it with --from-setup."

_COUNTED = re.compile(r"(.*\d) (\D+)")
_ECHO_WIDTH = 100
_STYLE_OF_STATUS = {"solved": "good", "unsure": "doubt", "unsolved": "bad", "error": "bad"}
_STYLE_OF_VERDICT = {"agrees": "good", "close": "doubt", "differs": "bad", "cannot_tell": "doubt"}
_VERDICTS = {"agrees": "agrees", "close": "is close", "differs": "DIFFERS", "cannot_tell": "could not be checked"}


@dataclass(frozen=True, slots=True)
class PlainView:
    batch: bool = False
    colour: bool = False

    def header(self) -> str:
        return ""

    def render(self, row: Row, result: Result, expected: str | None) -> str:
        marked = [("", None), *work_lines(result.work)] if result.work else []
        lines = [*self._headline(result), *_verdict(result, expected), *marked]
        if result.explanation and not self.batch and row.text.strip():
            lines += [("", None), (one_line(without_markup(row.text)), None)]
        lines += [*_working(result), *_alternatives(result)]
        if self.batch:
            width = len(row.text) if result.explanation or result.work else _ECHO_WIDTH
            echo = one_line(without_markup(row.text[: 10 * width]), width)
            heading = f"{one_line(result.id, 60)}. {echo}".rstrip()
            lines = [(heading, "bold"), *((f"   {text}", style) for text, style in lines if text), ("", None)]
        return "".join(f"{styled(printable(text), style if self.colour else None)}\n" for text, style in lines)

    def _headline(self, result: Result) -> list[Styled]:
        style = _STYLE_OF_STATUS[result.status]
        if result.status in ("unsolved", "error"):
            return [(f"{'ERROR' if result.status == 'error' else 'NOT SOLVED'}: {result.message}", style)]
        answer = f"Hint: {result.hint}" if result.hint else answer_line(result.answers)
        if result.choice:
            answer += f" (choice {result.choice})"
        if result.status == "unsure" and result.confidence < WILD_GUESS and not result.hint:
            return [
                (f"UNSURE ({result.confidence:.0%}): {_trouble(result)}", style),
                (CORRECTING, None),
                (f"A guess: {answer}", "dim"),
            ]
        if result.status == "unsure":
            guess = f"this may be wrong. {answer}" if result.hint else f"best guess {answer}"
            lines: list[Styled] = [(f"UNSURE ({result.confidence:.0%}): {guess}", style), (result.message or "", None)]
        else:
            lines = [(answer, style)]
        return lines + [(f"or {answer_line(other)}", None) for other in result.other_solutions]


@dataclass(slots=True)
class Review:
    """The tally of a batch, and what in it a person should look at."""

    statuses: Counter[str] = field(default_factory=Counter)
    verdicts: Counter[str] = field(default_factory=Counter)
    items: list[str] = field(default_factory=list)
    unlisted: int = 0
    first_error: str | None = None

    def add(self, status: str, verdict: str | None, line: str | None) -> None:
        self.statuses[status] += 1
        if verdict:
            self.verdicts[verdict] += 1
        if line is None:
            return
        if status == "error" and self.first_error is None:
            self.first_error = line.partition(": ")[2]
        if len(self.items) < MAX_REVIEW:
            self.items.append(line)
        else:
            self.unlisted += 1

    def render(self) -> str:
        total = self.statuses.total()
        lines = [f"{total:,} problem{'s' * (total != 1)}: {_tally(self.statuses, _STYLE_OF_STATUS)}"]
        if self.verdicts:
            lines.append(f"Answers given: {_tally(self.verdicts, _VERDICTS)}")
        if self.items:
            lines += ["To review:", *(f"   {item}" for item in self.items)]
        if self.unlisted:
            lines.append(f"   and {self.unlisted:,} more; --csv gives a table that can be sorted")
        return "".join(f"{line}\n" for line in lines)


def answer_line(answers: Sequence[Answer]) -> str:
    """Such as "nickels = 27, dimes = 18"."""
    return ", ".join(map(_labelled, answers))


def review_line(result: Result, expected: str | None) -> str | None:
    why = why_to_review(result, expected)
    return why and one_line(f"{one_line(result.id, 60).replace(': ', ' ')}. {why}", 400)


def why_to_review(result: Result, expected: str | None) -> str | None:
    """None for a result that needs no second look."""
    if result.work and result.work.first_wrong:
        return work_message(result.work)
    if result.status != "solved":
        return f"{result.status}: {result.message}"
    if result.verdict in (None, "agrees"):
        return None
    if expected is None:
        return "no answer was given to check"
    ours = f"; ours is {answer_line(result.answers)}" if result.answers else ""
    return f"{one_line(expected, 60)} {_VERDICTS[str(result.verdict)]}{ours}"


def _labelled(answer: Answer) -> str:
    shown = answer.display or f"{answer.exact} {answer.unit or ''}".strip()
    counted = _COUNTED.fullmatch(shown)
    if counted and not answer.unit and counted[2] in answer.label:  # "adults = 150 adults" says it twice
        shown = counted[1]
    part = f"({answer.part}) " if answer.part else ""
    if answer.value is None and (answer.label in ("answer", "solution") or re.search("[=<>≤≥]", shown)):
        return part + shown
    relation, amount = relation_of(shown) if len(answer.label) == 1 else ("=", shown)
    return f"{part}{answer.label} {relation} {amount}" if answer.label else f"{part}{shown}"


def _trouble(result: Result) -> str:
    return (
        "The problem could not be read with any confidence."
        if result.reason == "low_confidence"
        else str(result.message)
    )


def _tally(counts: Counter[str], order: dict[str, str]) -> str:
    return ", ".join(f"{counts[name]:,} {name.replace('_', ' ')}" for name in order if counts[name])


def _verdict(result: Result, expected: str | None) -> list[Styled]:
    if result.verdict is None or expected is None:
        return []
    text = f"The answer given, {one_line(expected, 60)}, {_VERDICTS[result.verdict]}."
    return [(text, _STYLE_OF_VERDICT[result.verdict])]


def _working(result: Result) -> list[Styled]:
    if result.explanation:
        lines = list(explanation_lines(result.explanation))
    else:
        lines = [(f"  {one.name}: {meaning}", None) for one in result.unknowns if (meaning := _meaning(one))]
        lines += [(f"  {equation}", None) for equation in result.teacher_equations or result.equations]
    lines += [(f"Assumed: {assumption}", None) for assumption in result.assumptions]
    lines += [(f"Note: {note}", None) for note in result.notes]
    return [("", None), *lines] if lines else []


def _meaning(unknown: UnknownValue) -> str:
    label = "" if unknown.label == unknown.name else unknown.label
    units = plural(unknown.unit) if unknown.unit else label
    return label if units == label else f"{label} ({units})" if label else units


def _alternatives(result: Result) -> list[Styled]:
    lines: list[Styled] = [("", None), ("Readings", "bold")] if result.alternatives else []
    for alternative in result.alternatives:
        parts = [answer_line(alternative.answers), "; ".join(alternative.equations)]
        lines.append((f"  {alternative.probability:6.1%}  {'   from '.join(filter(None, parts))}", None))
    return lines
