"""Records from plain text: a problem a line, or a worksheet with titles, exercise numbers and wrapped lines."""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ..text.directions import find_directions
from .directions import Heading, is_new_sheet
from .headings import ASKS, EXERCISE, INSTRUCTION, TITLE_WORDS, could_be_problem, is_direction, is_furniture, is_title
from .keys import is_key_heading
from .lines import MAX_LINE, TOO_LONG, Line
from .records import EXPECTED, Record, bad_record

_PART = re.compile(r"\s*(?:\(?(?:[a-hA-E]|i{2,3}|iv?)\)|[a-h]\.\s|[A-E]\.\s+[$\d-]|\(?(?:Round|Give|Express|Hint)\b)")
_OPTION = re.compile(r"\s*(?:\(?[A-Ea-e]\)|[A-Ea-e]\.\s|[A-E]\s+(?=[$\d][\d.,/%]*\s*$))[^?]{1,80}$")
_ORDER = re.compile(r"\s*(?:Round|Give|Express)\b")  # as "Express 3 hours in minutes." it is a problem of its own
_NUMBER = re.compile(r"\d+(?:[-–.,]\d+)*|\b(?:two|three|four|five|six|seven|eight|nine|ten|twice|half)", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[.?!_][\"')\]”’]*$")
_DANGLING = re.compile(
    r"(?:\b(?:is|are|was|were|be|of|by|to|and|than|equals?|gets?|plus|minus|how|much|many|the)|[=+,$-])$"
)


@dataclass(slots=True)
class _Paragraph:
    line: int
    exercise: str | None
    lines: list[str] = field(default_factory=list)
    size: int = 0
    closed: bool = False  # a blank line has followed it
    answers: list[str] = field(default_factory=list)

    def add(self, text: str, answer: str | None) -> None:
        self.answers += [answer] if answer else []
        self.size += len(text)
        self.closed = False
        if self.size <= MAX_LINE or not self.lines:
            self.lines.append(text.rstrip())

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def is_title(self) -> bool:
        return self.exercise is None and self.size <= MAX_LINE and is_title(self.text)


def line_records(lines: Iterable[Line], *, headed: bool = False) -> Iterator[Record | Heading]:
    """Unless the file is `headed`, every line gets a result, since a program may be waiting for it."""
    for line in lines:
        if line.too_long or line.text.strip():
            exercise, text = _split_exercise(line.text.rstrip())
            directs = exercise is None and is_direction(text, stands_alone=True)
            is_heading = directs or (headed and not line.too_long and is_furniture(line.text))
            if not (is_heading and headed):
                yield _record(line.number, exercise, text, len(line.text), line.answer)
            if is_heading:
                yield Heading(text)


def paragraph_records(lines: Iterable[Line], *, live: bool = False) -> Iterator[Record | Heading]:
    """When `live`, somebody may be waiting for the answer, so a blank line ends a problem whatever comes next."""
    is_past_key = False
    for paragraph in _paragraphs(lines, live):
        if paragraph.is_title:
            yield Heading(paragraph.text)
        elif live and paragraph.exercise and is_past_key and "?" not in paragraph.text:
            yield bad_record(paragraph.line, "an answer key cannot be checked from a pipe; give the sheet with -f")
        else:
            yield _record(
                paragraph.line, paragraph.exercise, paragraph.text, paragraph.size, "; ".join(paragraph.answers)
            )
        is_past_key = is_key_heading(paragraph.text) or (is_past_key and "?" not in paragraph.text)


def split_heading(sample: list[Line]) -> tuple[list[Heading], list[Line]]:
    """The title and instructions at the top, which no blank line need divide from the first problem, and the rest."""
    cut = 0
    for line, following in itertools.pairwise(sample):
        if line.too_long or not (is_furniture(line.text) or _is_heading(line.text.strip(), following.text.strip())):
            break
        cut += 1
    return [Heading(line.text) for line in sample[:cut]], sample[cut:]


def _is_heading(line: str, following: str) -> bool:
    if EXERCISE.match(line) or not is_title(line) or is_wrapped(line, following):
        return False
    if INSTRUCTION.search(line) or find_directions(line):
        return True
    short = len(line.split()) <= TITLE_WORDS // 2 and not _SENTENCE_END.search(line)
    return line[0].isupper() and short and (not following or not _NUMBER.search(line) or line.istitle())


def is_worksheet(sample: list[Line]) -> bool:
    """Whether these lines are better read as paragraphs than as a problem each."""
    paragraphs = list(_paragraphs(sample, live=False))
    joins = [pair for paragraph in paragraphs if not paragraph.is_title for pair in itertools.pairwise(paragraph.lines)]
    is_numbered = 2 * sum(bool(paragraph.exercise) for paragraph in paragraphs) > len(paragraphs) > 1
    stacked = sum(_are_two_problems(*pair) for pair in joins if not is_numbered or _SENTENCE_END.search(pair[0][-8:]))
    if any(_OPTION.match(following) for _, following in joins) and stacked <= len(joins) / 4:
        return True
    if not stacked and any(paragraph.exercise for paragraph in paragraphs):
        return True
    divided = len(paragraphs) > 1 or any(is_wrapped(*pair) for pair in joins)
    return divided and len(joins) > 3 * stacked


def is_wrapped(line: str, following: str) -> bool:
    """Whether a sentence runs on from one line into the next."""
    line, following = line.strip(), following.strip()
    if not line or not following or _SENTENCE_END.search(line[-8:]) or EXERCISE.match(following):
        return False
    if _DANGLING.search(line[-12:]):
        return True
    return len(line.split()) > 3 and not following[0].isupper() and not (_is_whole(line) and _is_whole(following))


def unwrapped(text: str) -> str:
    """With a line end only before a part, an option or a row of a table, and after such a row."""
    lines, joined = [line for line in text.splitlines() if line.strip()], ""
    for before, line in zip(["", *lines], lines, strict=False):
        is_apart = (
            _OPTION.match(line) or (_PART.match(line) and not _ORDER.match(line)) or "\t" in (before + line).strip()
        )
        joined += ("\n" if is_apart else " ") + re.sub(" +", " ", line.strip())
    return joined.strip()


def _record(line: int, exercise: str | None, text: str, size: int, answer: str | None) -> Record:
    if size > MAX_LINE:
        return bad_record(line, f"the problem is {TOO_LONG}", "too_long")
    return Record(line, {"id": exercise, "text": text} | ({EXPECTED: answer} if answer else {}), has_key=bool(answer))


def _split_exercise(text: str) -> tuple[str | None, str]:
    """The exercise number gives way to spaces, so that offsets into the text are still offsets into the line."""
    match = EXERCISE.match(text)
    if match is None:
        return None, text
    return match[match.lastindex or 0], " " * match.end() + text[match.end() :]


def _paragraphs(lines: Iterable[Line], live: bool) -> Iterator[_Paragraph]:
    current: _Paragraph | None = None
    for line in lines:
        if not line.too_long and is_furniture(line.text) and not (current and _runs_on(current, line.text)):
            if current and live and current.text.strip():
                yield current
                current = None
            elif current:
                current.closed = True
            if is_new_sheet(line.text):
                yield from [current] if current else []
                current = _Paragraph(line.number, None, [line.text.strip()], closed=True)
            continue
        exercise, rest = _split_exercise(line.text)
        directs = exercise is None and not (current and _is_unfinished(current, line.text))
        directs = directs and is_direction(line.text, stands_alone=current is None or current.closed)
        if current and not directs and _continues(current, exercise, line.text):
            current.add(line.text, line.answer)
            continue
        if current:
            yield current
        current = _Paragraph(line.number, exercise)
        current.add(rest, line.answer)
        current.closed = directs
    if current:
        yield current


def _runs_on(current: _Paragraph, text: str) -> bool:
    """In "she read up to / page 40 of her book", the second line is no page heading."""
    return text.lstrip()[:1].islower() and not current.closed and not _SENTENCE_END.search(current.lines[-1][-8:])


def _is_unfinished(current: _Paragraph, text: str) -> bool:
    """An indented line belongs to its exercise, and so does any line before the exercise has asked anything."""
    if current.exercise and not (current.closed or ASKS.search(current.text)) or not current.text.strip():
        return True
    return not current.closed and (text[:1].isspace() and bool(current.exercise) or _runs_on(current, text))


def _continues(current: _Paragraph, exercise: str | None, text: str) -> bool:
    last = current.lines[-1][-12:]
    if exercise is None:
        if not current.closed:
            is_past_options = len(current.lines) > 1 and _OPTION.match(current.lines[-1]) and "?" in current.text
            is_new = text[:1].isupper() and not _PART.match(text) and not _OPTION.match(text) and could_be_problem(text)
            return not (is_past_options and is_new and not current.exercise or current.answers and is_new)
        is_row = current.exercise and "\t" in text.strip()
        is_part = (_PART.match(text) or _OPTION.match(text) or is_row) and not (
            _ORDER.match(text) and could_be_problem(text)
        )
        return not current.is_title and bool(is_part or current.exercise and not ASKS.search(current.text))
    is_short = len(text.split()) < 5 and not ASKS.search(text)
    if is_short and re.match(r"\s*\([1-5]\)", text) and "?" in current.text:  # an option
        return True
    if current.closed or _SENTENCE_END.search(last) or text.lstrip()[0].isalpha():
        return False
    # A wrapped line may open with the end of a sentence: "their sum is / 45. Find the numbers."
    if _DANGLING.search(last):
        return True
    if "\t" in current.lines[-1].strip() or ("?" in current.text and ASKS.search(text)):
        return False
    if current.exercise is None:
        return exercise != "1" and not (len(current.lines) == 1 and current.is_title and _is_whole(text))
    return exercise.isdigit() and current.exercise.isdigit() and int(exercise) != int(current.exercise) + 1


def _is_whole(line: str) -> bool:
    return bool(ASKS.search(line) and _NUMBER.search(line))


def _are_two_problems(line: str, following: str) -> bool:
    is_part = _PART.match(following) or _OPTION.match(following) or "\t" in following.strip()
    if is_part or (_DANGLING.search(line[-12:]) and following.lstrip()[:1].islower()):
        return False
    return line.endswith("?") or _is_whole(line) and (line.endswith(".") or _is_whole(following))
