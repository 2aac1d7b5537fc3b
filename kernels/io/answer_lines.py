"""A worksheet's answers that stand with their problems: "Answer: $48"."""

import re
from collections.abc import Iterable, Iterator

from .headings import ASKS, EXERCISE, LONGEST, could_be_problem, is_furniture
from .lines import Line

_LABEL = r"[(\[*_]*(?:(?:correct |final |the )?answer|solution|ans\.?)[*_]*"
_ANSWER = re.compile(
    rf"(?:^|(?<=[.?!)*_\]])\s|(?<=\?)|\t|  )\s*(?:{_LABEL} ?(?:[:=]|[-–—] |(?<=\.) | (?=[$\d][\d.,/]*\W*$)"
    r"|(?<=^the answer )is (?=[$\d]))|(?-i:A): (?!.*B:))\**(?P<given>[^?\n]*)$",
    re.IGNORECASE,
)
_ALONE = re.compile(rf"\s*{_LABEL}:[*\s]*", re.IGNORECASE)
_NO_ANSWER = re.compile(r"__|\.\.\.\.|…|\bnearest\b|^(?: {3}|\t)\s*[a-z ]+$")
_PLAIN_WORD = re.compile(r"[a-e]|yes|no|true|false", re.IGNORECASE)


def split_answer(text: str, is_asked: bool = False) -> tuple[str, str | None]:
    """The line without its answer, and that answer. A blank to be filled in is none.

    Within a line it must follow a question, since "Solution: 20% acid" may be a fact. `is_asked` if one has been.
    """
    lower = text[:LONGEST].lower()
    match = _ANSWER.search(text.rstrip()) if len(text) < LONGEST and re.search("ans|solution|a: ", lower) else None
    if not match or _NO_ANSWER.search(match["given"]):
        return text, None
    before, given = text[: match.start()], match["given"].strip(" *\t")
    is_fact = before.strip() and not is_asked and not ASKS.search(before) and "solution" in match[0].lower()
    if is_fact or not (could_be_problem(given) or _PLAIN_WORD.fullmatch(given.strip("(). ")) or given[:1].isupper()):
        return text, None
    return before, given.rstrip(". ").removesuffix(")").removesuffix("]") if match[0].lstrip()[0] in "([" else given


def with_answers(lines: Iterable[Line], live: bool) -> Iterator[Line]:
    """Each answer goes with the line of text before it. When `live`, a blank line is not held back to wait for one."""
    held: list[Line] = []
    is_asked = False
    for line in lines:
        is_asked &= not EXERCISE.match(line.text)
        text, answer = split_answer(line.text, is_asked)
        if not text.strip() and not is_asked and re.match(r"\W*(?:solution|a)\b", line.text, re.IGNORECASE):
            text, answer = line.text, None
        elif len(held) > 1 and _ALONE.fullmatch(held[-1].text) and _could_be_answer(text):
            text, answer = "", answer or text.strip()
        is_asked |= bool(ASKS.search(text[:LONGEST]))
        if answer is not None and held and not text.strip():
            held[0] = held[0]._replace(answer=f"{held[0].answer}\n{answer}" if held[0].answer else answer)
        elif text.strip() and not (held and (is_furniture(text[:LONGEST]) or _ALONE.fullmatch(text))):
            yield from _without_labels(held)
            held = [line._replace(text=text, answer=answer)]
        elif held and (text.strip() or not live) and len(held) < LONGEST:
            held.append(line)
        else:
            yield from (*_without_labels(held), line)
            held = []
    yield from _without_labels(held)


def _could_be_answer(text: str) -> bool:
    """Under a bare "Answer:", which is more often room to write in."""
    return (
        len(text) < LONGEST
        and could_be_problem(text)
        and not (EXERCISE.match(text) or ASKS.search(text))
        and (len(text.split()) < 5 or "=" in text)
    )


def _without_labels(held: list[Line]) -> list[Line]:
    return [line._replace(text="\n") if k and _ALONE.fullmatch(line.text) else line for k, line in enumerate(held)]
