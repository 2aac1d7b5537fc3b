"""An answer key after a worksheet's problems: finding it, and giving each problem its entry."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from .answer_lines import split_answer
from .directions import Heading
from .headings import ASKS, EXERCISE, LONGEST, could_be_problem, is_furniture
from .lines import Line
from .records import EXPECTED, Record, bad_record, problem_id

_SURELY_A_KEY = re.compile(r"\b(?:answer +(?:key|sheet)|mark +scheme)\b", re.IGNORECASE)
_PERHAPS_A_KEY = re.compile(
    r"[\W_]*(?:[^?\n]{1,60} [-–—] +)?(?:worked )?(?:answers|solutions|key)"
    r"(?: and \w+| \([a-z ]+\)| (?:for|to) [^?\n]{1,40})?"
    r"(?:[\W_]*|: *(?P<entries>(?:\(?1[.)]|\$?[\d.]+%?[,;] ).*))\s*",
    re.IGNORECASE,
)
_ORDERS = re.compile(r"\b(?:check|show|write|give|round|explain|circle|box|use|see|your)\b", re.IGNORECASE)
_NUMBERED = re.compile(
    r"\W{0,2}(?:Q ?)?(\d{1,4})(?: ?\(([a-h])\)|([a-h])[.)]|[.):]|(?=\t| +[-–—:=|] | \$|-[A-E]\b))[-–—:=|\s]*"
)
_CELLS = re.compile(r"\s*[|\t]\s*")
MOST_WORDS = 10  # in a heading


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
    has_exercises: bool  # those problems are numbered
    entries: list[Entry] = field(default_factory=list)


def is_key_heading(text: str) -> bool:
    if len(text) > LONGEST or "?" in text or _ORDERS.search(text) or text.lstrip()[:1].islower() and "." in text:
        return False
    is_title = len(text.partition(":")[0].split()) <= MOST_WORDS and not EXERCISE.match(text)
    return is_title and bool(_SURELY_A_KEY.search(text) or _PERHAPS_A_KEY.fullmatch(text))


def find_keys(lines: Iterable[Line]) -> tuple[list[Key], bool]:
    """And whether the sheet has any answers of its own, in a key or not."""
    keys: list[Key] = []
    reader, has_problem, has_exercises, has_answers, is_asked = None, False, False, False, False
    for line in lines:
        if reader and reader.asked and is_key_heading(line.text):  # what it took for a repeat was the next sheet
            reader, has_problem, has_exercises = None, True, True
        if (has_problem or reader) and is_key_heading(line.text) and not (reader and not reader.key.entries):
            reader = reader if reader and not has_problem else _KeyReader(line, has_exercises)
            keys += [reader.key] * has_problem
            has_problem = has_exercises = False
        elif not reader or not reader.takes(line):
            reader = None
            has_problem = has_problem or (not is_furniture(line.text[:LONGEST]) and could_be_problem(line.text))
            has_exercises = has_exercises or bool(EXERCISE.match(line.text))
            is_asked = bool(ASKS.search(line.text[:LONGEST])) or (is_asked and not EXERCISE.match(line.text))
            has_answers = has_answers or (is_asked and split_answer(line.text)[1] is not None)
    for key in keys:
        key.entries = [entry for entry in key.entries if any(map(str.isalnum, entry.answer))]
    keys = [key for key in keys if key.last > key.first or key.entries]
    return keys, has_answers or any(key.entries for key in keys)


class _KeyReader:
    """A key ends at the first line that asks something and has no answer."""

    def __init__(self, heading: Line, has_exercises: bool) -> None:
        self.key = Key(heading.number, heading.number, has_exercises)
        self.asked: Entry | None = None  # a problem that the key may be repeating before its answer
        self.is_open = False  # the last entry may go on
        listed = heading.text.partition(":")[2].strip()
        if _NUMBERED.match(listed) and listed.lstrip("(")[1:2] in ".)" and listed.lstrip("(")[0] == "1":
            self._add_numbered(heading.number, listed)
        elif re.fullmatch(r"(?:\$?[\d./]+%?[,;] ?)+\$?[\d./]+%?", listed):
            self.key.entries += [Entry(heading.number, None, one) for one in re.split(r"[,;] +", listed)]

    def takes(self, line: Line) -> bool:
        text, entries = (
            " \t ".join(filter(None, _CELLS.split(line.text.strip()))).replace(" \t ", "\t"),
            self.key.entries,
        )
        if not text or is_furniture(text[:LONGEST]) or text.startswith("©"):
            self.is_open = False
            return True
        numbered, (rest, answer) = self._numbered(text), split_answer(text, is_asked=True)
        stem, _, tail = rest.rpartition("?")
        if self.asked and not numbered and answer is None and not stem:
            return False
        if stem or self.asked or (numbered and len(text.split()) > 4 and ASKS.match(text, numbered.end())):
            if numbered and self.asked:
                return False
            exercise = self.asked.exercise if self.asked else numbered and numbered[1]
            self.asked = Entry(line.number, exercise or None, answer or tail.strip() * bool(stem))
            if not self.asked.answer:
                return bool(exercise)
            entries.append(self.asked)
            self.asked = None
        elif numbered:
            self._add_numbered(line.number, text)
        elif entries and entries[-1].exercise and self.is_open and (answer or could_be_problem(text)):
            entries[-1].answer = answer or f"{entries[-1].answer}\n{text}"
        elif not any(one.exercise for one in entries[:1]) and (entries or could_be_problem(text) or " " not in text):
            entries += [Entry(line.number, None, answer or text)] * ("\t" not in text)
        else:
            self.is_open = False
            return True  # a heading, which stays in the sheet unless more entries follow
        self.key.last, self.is_open = line.number, True
        return True

    def _numbered(self, text: str) -> re.Match[str] | None:
        """2.12 is a decimal, unless 2 is the next number."""
        match, entries = _NUMBERED.match(text), self.key.entries
        if match and re.match(r"\d+[.:]\d", text):
            last = entries[-1].exercise if entries else "0" if self.key.has_exercises else None
            return match if last and last.isdecimal() and int(match[1]) == int(last) + 1 and bool(entries) else None
        return match

    def _add_numbered(self, line: int, text: str) -> None:
        """ "1. 36   2. $48   3a. 7"."""
        numbered = _NUMBERED.match(text)
        while numbered:
            number, part, text = numbered[1], numbered[2] or numbered[3] or "", text[numbered.end() :]
            nexts = rf"Q?(?:{int(number) + 1}|{number}(?= ?\(?[b-h][.)]))"
            in_turn = rf"[,;]? +(?=\(?{nexts}(?:[.):] | ?\(?[a-h][.)]|-[A-E]))"
            cut = re.search(rf"(?<=\S)(?:{in_turn}|(?:\t| {{3}})\s*(?=\(?\d+(?:[.)] |\t)))", text)
            self.key.entries.append(Entry(line, number + part, text[: cut.start()] if cut else text))
            text = text[cut.end() :] if cut else ""
            numbered = _NUMBERED.match(text)


def without_keys(lines: Iterable[Line], keys: list[Key]) -> Iterator[Line]:
    return (line for line in lines if not any(key.first <= line.number <= key.last for key in keys))


def with_keys(items: Iterable[Record | Heading], keys: list[Key], has_answers: bool) -> Iterator[Record | Heading]:
    """An entry that is for no problem becomes a bad record."""
    for item in items:
        while keys and isinstance(item, Record) and item.line > keys[0].first:
            yield from _left_over(keys.pop(0))
        if isinstance(item, Record) and (has_answers or item.has_key):
            entry = _taken(keys[0], item) if keys else None
            if item.error is None:
                item.fields[EXPECTED] = item.fields.get(EXPECTED) or entry
            item = item._replace(has_key=True)
        yield item
    for key in keys:
        yield from _left_over(key)


def _taken(key: Key, record: Record) -> str | None:
    """The first entry with its number, or else the next; "3a" and "3b" are both for 3."""
    entries, exercise, text = key.entries, problem_id(record.fields), str(record.fields.get("text", "?")).strip()
    if exercise is None and (key.has_exercises or not (ASKS.search(text) or text.endswith("."))):
        return None  # an example, or a title with a number in it
    own = next((one for one in entries if exercise is None or one.exercise in (exercise, None)), None)
    parts = (
        [] if own else [one for one in entries if re.fullmatch(f"{re.escape(str(exercise))}[a-h]", one.exercise or "")]
    )
    key.entries = [one for one in entries if one is not own and one not in parts]
    return own.answer if own else " ".join(f"({str(one.exercise)[-1]}) {one.answer}" for one in parts) or None


def _left_over(key: Key) -> Iterator[Record]:
    for entry in key.entries:
        record = bad_record(
            entry.line, f"the answer key has {entry.answer[:40]!r}, which is for no problem of the sheet"
        )
        yield record._replace(fields={"id": entry.exercise})
