"""Why a problem is not called solved: what its text alone shows, and what came of solving it."""

import re
from functools import cache
from typing import NamedTuple

from ..sources.naming.lexicon import lexicon
from ..tables import read_table
from ..text.reading import Reading
from ..text.units import plural
from .doubts import asks, cannot_be_answered, doubts
from .measures import unrelated_currencies

__all__ = ["Reason", "doubts", "reason_for", "screen"]

LAST_LATIN = "\u024f"

_FOR_WORDS = re.compile(r"who |(?:on )?(?:what|which) (?:day|date) |(?:does|do|will|is|are) .*\benough\b")
_FOR_NUMBERS = frozenset(("how", "find", "calculate", "month"))


class Reason(NamedTuple):
    code: str
    message: str
    fatal: bool = False  # if not, a best guess is still worth giving


@cache
def _reasons() -> dict[str, Reason]:
    """By code, and by each failure that the code stands for. A code with several rows means its first."""
    rows = read_table("naming/reasons.txt", 3)
    return {key: Reason(code, message) for code, failures, message in rows[::-1] for key in (code, *failures.split())}


@cache
def _phrases() -> dict[str, list[tuple[str, Reason]]]:
    """By their longest word, which is seldom a common one."""
    phrases: dict[str, list[tuple[str, Reason]]] = {}
    for code, needed, fatal, cell in read_table("naming/screens.txt", 4):
        reason = reason_for(code, needed)._replace(fatal=fatal == "yes")
        for phrase in cell.split(", "):
            phrases.setdefault(max(phrase.split(), key=len), []).append((f" {phrase} ", reason))
    return phrases


def reason_for(failure: str, detail: str = "") -> Reason:
    """For a failure of `settle`, "no_derivation", "low_confidence" or any reason's own code."""
    reason = _reasons().get(failure) or _reasons()["low_confidence"]
    return reason._replace(message=reason.message.format(detail)) if detail else reason


def screen(reading: Reading) -> Reason | None:
    """What stands in the way of any answer, as far as the words alone show."""
    words = [token.word for token in reading.tokens]
    present = set(words)
    if _is_foreign(reading.text, present):
        return reason_for("not_english")._replace(fatal=True)
    reason = _out_of_reach(words, present)
    if reason and reason.code == "needs_figure":
        # With numbers enough, the text may say all that its figure shows.
        return reason._replace(fatal=len(reading.quantities) < 2)
    if reason:
        return reason
    if not reading.quantities and not _implies_numbers(reading):
        return reason_for("no_numbers")._replace(fatal=True)
    if currencies := unrelated_currencies(reading):
        return reason_for("no_rate", " and ".join(map(plural, currencies)))._replace(fatal=len(reading.quantities) == 1)
    if reading.ambiguities:
        return reason_for("two_readings", reading.ambiguities[0])
    if reading.unread:
        return reason_for("overlooked_words", reading.unread)
    if not asks(reading) and "?" not in reading.text and "=" not in present:
        return reason_for("no_question")
    return reason_for("too_little_information") if cannot_be_answered(reading) else None


def wants_words(reading: Reading) -> bool:
    """Whether all that is asked is who, what day, or yes or no."""
    words = [token.word for token in reading.tokens]
    question = " ".join(words[reading.sentences[-1][0] :])
    return bool(_FOR_WORDS.match(question)) and _FOR_NUMBERS.isdisjoint(words) and not reading.choices


def _is_foreign(text: str, words: set[str]) -> bool:
    classes = lexicon().classes
    english = len(words & classes["english"])
    if english > 2:
        return False
    if len(words & classes["foreign"]) > english + 1:
        return True
    if text.isascii() or english:
        return False
    letters = [letter for letter in text if letter.isalpha()]
    return sum(letter > LAST_LATIN for letter in letters) > max(len(letters) / 2, 3)


def _out_of_reach(words: list[str], present: set[str]) -> Reason | None:
    phrases = _phrases()
    cues = present & phrases.keys()
    if not cues:
        return None
    line = f" {' '.join(words)} "
    found = (reason for cue in sorted(cues) for phrase, reason in phrases[cue] if phrase in line)
    return max(found, key=lambda reason: reason.fatal, default=None)


def _implies_numbers(reading: Reading) -> bool:
    """Letters can be givens, and a die has six faces."""
    implying = lexicon().classes["implies numbers"]
    return any(token.tag in ("LETTER", "ORD") or token.word in implying for token in reading.tokens)
