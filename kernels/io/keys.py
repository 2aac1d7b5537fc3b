"""A worksheet's own answers: "Answer: $48" under a problem, and an answer key after the problems."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .directions import Heading, is_new_sheet
from .headings import EXERCISE, could_be_problem, is_furniture
from .lines import Line
from .records import Record, bad_record, problem_id

EXPECTED = "expected"
"""The field that holds a sheet's own answer."""

_KEY = re.compile(
    r"[\W_]*(?:[^?\n]{1,60}(?:[-–—:]|\d) +)?(?:answer +(?:key|sheet)|answers|solutions|key|mark +scheme)"
    r"(?: *[-–—:,(] *[a-z][^?\n]{0,40}| +(?:for|to) [^?\n]{1,40}|[\W_]*|: *(?P<entries>\(?1[.)].*))\s*",
    re.IGNORECASE,
)
_INLINE = re.compile(
    r"(?:^|(?<=[.?!)*_]) )\s*[(\[*_]*(?:(?:correct )?answer|ans\.?|solution)[*_]* ?"
    r"(?:[:=]|[-–—] |(?<=\.) )[*]*(?P<given>[^?\n]*)$",
    re.IGNORECASE,
)
_LONGEST = 2000


@dataclass(slots=True)
class Entry:
    line: int
    exercise: str | None
    answer: str


@dataclass(slots=True)
class Key:
    """For the problems between the key before it and its own lines."""

    first: int
    last: int
    entries: list[Entry] = field(default_factory=list)


def is_key_heading(text: str) -> bool:
    return (
        len(text) < _LONGEST
        and _KEY.fullmatch(text) is not None
        and not re.search(r"(?i)\b(?:check|show|write|give|round|explain|circle|box|your)\b", text)
    )


def split_answer(text: str) -> tuple[str, str | None]:
    """The line without its answer, and that answer. A blank to be filled in is none."""
    match = _INLINE.search(text.rstrip()) if "ans" in (lower := text.lower()) or "solution" in lower else None
    given = match["given"].strip(" *") if match and len(text) < _LONGEST else ""
    if not match or "__" in given or "...." in given or "…" in given or not any(map(str.isalnum, given)):
        return text, None
    opened = match[0].lstrip()[0] in "(["
    return text[: match.start()], given.rstrip(". ").removesuffix(")").removesuffix("]") if opened else given


def find_keys(lines: Iterable[Line]) -> tuple[list[Key], bool]:
    """And whether the sheet has any answers of its own, in a key or not."""
    keys: list[Key] = []
    key, has_problem, has_answers = None, False, False
    for line in lines:
        if has_problem and is_key_heading(line.text):
            key, heading = Key(line.number, line.number), _KEY.fullmatch(line.text)
            keys.append(key)
            _add(key, line._replace(text=(heading and heading["entries"]) or ""))
        elif key and key.entries and is_new_sheet(line.text):
            key, has_problem = None, False
        elif key:
            _add(key, line)
        else:
            has_problem = has_problem or (not is_furniture(line.text[:_LONGEST]) and could_be_problem(line.text))
            has_answers = has_answers or split_answer(line.text)[1] is not None
    for key in keys:
        for entry in key.entries:  # a key may repeat each problem before its answer
            entry.answer = (split_answer(entry.answer.replace("\n", " "))[1] or entry.answer.rpartition("?")[2]).strip()
    keys = [key for key in keys if 2 * sum(bool(entry.answer) for entry in key.entries) > len(key.entries)]
    return keys, has_answers or bool(keys)


def _add(key: Key, line: Line) -> None:
    key.last, text = line.number, line.text.strip()
    numbered = EXERCISE.match(text) or re.match(r"(\d{1,4}[a-z]?)(?:\t| [-–—:=|] )", text)
    if not numbered and (is_furniture(text) or (not could_be_problem(text) and len(text.split()) > 1)):
        return
    if not numbered and key.entries and key.entries[-1].exercise:
        key.entries[-1].answer += f"\n{text}"
    elif not numbered:
        key.entries.append(Entry(line.number, None, text))
    while numbered:  # "1. 36   2. $48   3. 7"
        exercise, text = numbered[numbered.lastindex or 0], text[numbered.end() :]
        following = str(int(exercise) + 1) if exercise.isdecimal() else "$^"
        numbered = re.search(
            rf"(?:(?<=\S)[,;]? +\(?({following})[.)] +|(?:\t| {{3}})\s*\(?(\d{{1,4}})[.)]\s+)(?=\S)", text
        )
        key.entries.append(Entry(line.number, exercise, text[: numbered.start()] if numbered else text))


def without_answers(lines: Iterable[Line], keys: list[Key], live: bool) -> Iterator[Line]:
    """Each answer goes with the line of text before it. When `live`, a blank line is not held back to wait for one."""
    held: list[Line] = []
    for line in lines:
        if any(key.first <= line.number <= key.last for key in keys):
            continue
        text, answer = split_answer(line.text)
        if answer is not None and held and not text.strip():
            held[0] = held[0]._replace(answer=f"{held[0].answer}\n{answer}" if held[0].answer else answer)
        elif text.strip() and not (held and is_furniture(text[:_LONGEST])):
            yield from held
            held = [line._replace(text=text, answer=answer)]
        elif held and not live and len(held) < _LONGEST:
            held.append(line)
        else:
            yield from (*held, line)
            held = []
    yield from held


def with_keys(items: Iterable[Record | Heading], keys: list[Key], has_answers: bool) -> Iterator[Record | Heading]:
    """An entry that is for no problem becomes a bad record."""
    for item in items:
        while keys and isinstance(item, Record) and item.line > keys[0].first:
            yield from _left_over(keys.pop(0))
        if isinstance(item, Record) and has_answers:
            entry = _taken(keys[0], problem_id(item.fields)) if keys else None
            if item.error is None:
                item.fields[EXPECTED] = item.fields.get(EXPECTED) or entry
            item = item._replace(has_key=True)
        yield item
    for key in keys:
        yield from _left_over(key)


def _taken(key: Key, exercise: str | None) -> str | None:
    """The first entries with its number, or with none; "3a" and "3b" are both for 3."""
    entries = key.entries
    own = next((one for one in entries if exercise is None or one.exercise in (exercise, None)), None)
    parts = (
        []
        if own
        else [one for one in entries if one.exercise and one.exercise[:-1] == exercise and one.exercise[-1].isalpha()]
    )
    key.entries = [one for one in entries if one is not own and one not in parts]
    return own.answer if own else " ".join(f"({str(one.exercise)[-1]}) {one.answer}" for one in parts) or None


def _left_over(key: Key) -> Iterator[Record]:
    for line, exercise, answer in ((one.line, one.exercise, one.answer) for one in key.entries):
        record = bad_record(line, f"the answer key has {answer[:40]!r}, which is for no problem of the sheet")
        yield record._replace(fields={"id": exercise})
