"""A worked solution and a student's marked work, laid out for a terminal."""

from collections.abc import Iterator

from ..solver.explanation import Explanation, WorkedLine
from ..solver.marking.record import Work
from .terminal import Styled, one_line

_MARKS = {"holds": ("ok", None), "wrong": ("WRONG", "bad"), "cannot_tell": ("?", "doubt")}


def explanation_lines(explanation: Explanation) -> Iterator[Styled]:
    if not explanation.solution:  # the problem has no answer, but its equations may show why
        yield from ((f"  {equation.display}", None) for equation in explanation.equations)
    yield from ((f"  {_written(line)}", None) for line in explanation.solution)
    if explanation.conclusion:
        yield f"  {explanation.conclusion}", "bold"
    if note := not_needed(explanation):
        yield note, None


def not_needed(explanation: Explanation) -> str:
    """Not "the two trains", which is hardly a number."""
    spare = [one_line(one.words) for one in explanation.ignored if not one.words.isalpha()]
    return f"Not used: {', '.join(spare)}" * bool(spare)


def _written(line: WorkedLine) -> str:
    return f"{line.label}{': ' * bool(line.label)}{line.text}   {line.mark}".rstrip()


def work_lines(work: Work) -> Iterator[Styled]:
    yield work_summary(work), "bad" if work.first_wrong else "bold"
    for number, line in enumerate(work.lines, 1):
        mark, style = _MARKS[line.verdict]
        yield f"  {number:>2} {mark:<5}  {one_line(line.text)}", style
        if line.message and line.verdict != "holds":
            yield f"            {line.message}", None


def work_message(work: Work) -> str:
    """All in one line."""
    return (
        f"{work_summary(work)} {work.lines[work.first_wrong - 1].message}" if work.first_wrong else work_summary(work)
    )


def work_summary(work: Work) -> str:
    if work.first_wrong:
        return f"The work first goes wrong at line {work.first_wrong}."
    if all(line.verdict == "holds" for line in work.lines):
        return f"Every line of the work holds. {work.lines[-1].message or ''}".rstrip()
    return "No mistake was found in the work, but not every line could be checked."
