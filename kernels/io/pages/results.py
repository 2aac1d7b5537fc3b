"""solve --html: the sheet with room to work and then its key, or the worked solutions."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...solver.explanation import Explanation
from ...solver.result import Answer, Result
from ..plain import answer_line, why_to_review
from ..problems import Row
from ..working import not_needed
from . import frame
from .bars import bar_model
from .mathml import mathml, text


@dataclass(frozen=True, slots=True)
class PageView:
    title: str
    explains: bool
    hints: bool

    def header(self) -> str:
        title = f"{self.title}: worked solutions" if self.explains else self.title
        return frame.opening(title) + frame.section(title, is_first=True) + frame.FORM * (not self.explains)

    def render(self, row: Row, result: Result, expected: str | None) -> str:
        below = ""
        if (self.explains or self.hints) and result.status != "solved":
            below += f'<p class="doubt">{text(f"{result.status.capitalize()}: {result.message}")}</p>'
        if self.explains:
            below += _working(result.explanation, result) if result.explanation and result.answers else ""
        else:
            below += f"<p><small>Hint: {text(result.hint)}</small></p>" if result.hint else ""
            below += frame.ROOM
        is_shown = bool(row.text.strip() or self.explains or self.hints)
        return frame.headings(row.above) + frame.problem(result.id, row.text, below) * is_shown

    def key_row(self, result: Result, expected: str | None) -> str:
        doubt = why_to_review(result, expected)
        answer = answer_html(result.answers, result.other_solutions, result.choice)
        answer = f"<small>best guess</small>{answer}" if result.status == "unsure" else answer
        remarks = [f"Given: {expected}" if expected and not doubt else "", *result.assumptions, *result.notes]
        equations = "".join(f"<div>{mathml(one)}</div>" for one in result.teacher_equations)
        said = f'<div class="doubt">{text(_capitalised(doubt))}</div>' if doubt else ""
        said += f"<small>Given: {text(expected)}</small>" if expected and doubt and result.status != "solved" else ""
        return frame.row(
            text(result.id), answer, said + equations + "".join(f"<small>{text(one)}</small>" for one in remarks if one)
        )

    def footer(self, key: Sequence[tuple[bool, str]]) -> str:
        """Each row comes after whether a person should look at it."""
        if self.explains or self.hints:
            return frame.END
        doubtful, sure = ([row for needs_review, row in key if needs_review == wanted] for wanted in (True, False))
        columns = ["No.", "Answer", "How"]
        tables = frame.table("To review", columns, doubtful) + frame.table("Solved" * bool(doubtful), columns, sure)
        return frame.section(f"{self.title}: key") + tables + frame.END


def _capitalised(words: str) -> str:
    return words[0].upper() + words[1:] if words.startswith(("unsure", "unsolved", "error", "no answer")) else words


def answer_html(answers: Sequence[Answer], others: Sequence[Sequence[Answer]], choice: str | None) -> str:
    shown = [one.display if len(answers) == 1 and len(one.label) > 1 else answer_line([one]) for one in answers]
    shown += [f"or {answer_line(other)}" for other in others]
    lines = [f"<div>{mathml(line) if '/' in line or '^' in line else text(line)}</div>" for line in shown]
    return "".join([f"<div>({text(choice)})</div>", *lines] if choice else lines)


def _working(explanation: Explanation, result: Result) -> str:
    rows = []
    for line in explanation.solution:
        is_prose = line.label == "Remember" or line.text.startswith("Let ")
        shown = text(line.text) if is_prose else mathml(line.text)
        is_wide = is_prose and not line.label
        rows.append(
            f'<tr><td colspan="3">{shown}</td></tr>' if is_wide else frame.row(text(line.label), shown, text(line.mark))
        )
    remarks = [*(f"Assumed: {one}" for one in result.assumptions), not_needed(explanation)]
    small = "".join(f"<small>{text(one)}</small>" for one in remarks if one)
    table = f'<table class="working">{"".join(rows)}</table>'
    if result.status != "solved":
        return f"{table}<p>Best guess: {text(explanation.conclusion)}</p>{small}"
    return f"{table}{bar_model(explanation.bars)}<p><b>{text(explanation.conclusion)}</b></p>{small}"
