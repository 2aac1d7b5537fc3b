"""Find where a worked solution gives its answer."""

import re
from typing import NamedTuple

from ...text.cleaning import plain
from ...text.markup import without_markup

_BOX = re.compile(r"\\(?:boxed|fbox)\b")
_SENTENCE_END = re.compile(r"\n|(?<![ap]\.m)(?<!\b[a-eA-E])(?<=[^\s.])[.!](?=\s+[^\sa-z])")
_SOME_NUMBER = re.compile(
    r"[0-9¼-¾⅐-⅞]|\b(?:zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|half)\b|\b[A-E]\b\W*$"
)
_ANSWER = re.compile(r"\b(?:answers?|ans)\b\W{0,3}(?:is\b|are\b|[:=]|$)", re.IGNORECASE)
_HENCE = re.compile(r"\b(?:so|therefore|thus|hence)\b(?! far)|[∴⇒→]|=>|->", re.IGNORECASE)
_CALCULATION = re.compile(
    r"[0-9a-z)%] ?[-+*/^x] ?[$£€(]?[0-9][^=≈]{0,80}[=≈]|[=≈][^=≈]{0,80}[0-9] ?[-+*/^] ?[0-9]|[0-9][a-z] ?="
)
_CHECKING = re.compile(r"\W*(?:to |let's |we can )?(?:check|verify|verification|proof)", re.IGNORECASE)
_REASON = re.compile(r"[,(]? ?\b(?:because|since)\b(?:(?!\b(?:so|but|therefore)\b).)*$", re.IGNORECASE)
_NOTE = re.compile(r"<<[^<>]*>>|</answer>|&(?= ?=)")  # GSM8K's notes for a calculator, and LaTeX's alignment
_TAG = re.compile("<answer>")


class Conclusion(NamedTuple):
    text: str
    working: str = ""  # what stands before it
    marked: bool = True  # if not, it is only the last line of a calculation


def conclusion(text: str) -> Conclusion:
    """From "####", the sentence with a box, "the answer is" or "so", or else from the last calculation, to the end."""
    working, _, text = _NOTE.sub("", _TAG.sub("\nAnswer: ", text)).replace("\\\\", "\n").rpartition("####")
    raw = [
        sentence
        for sentence in _SENTENCE_END.split(without_markup(text))
        if sentence.strip() and not _CHECKING.match(sentence)
    ]
    sentences = [_without_reason(" ".join(plain(sentence).split())) for sentence in raw]
    numbered = [k for k, sentence in enumerate(sentences) if _SOME_NUMBER.search(sentence)]
    boxed = [k for k, sentence in enumerate(raw) if _BOX.search(sentence)]
    if not numbered:
        return Conclusion(" ".join(sentences), working)
    said = [k for k in range(numbered[-1] + 1) if _ANSWER.search(sentences[k])]
    drawn = [k for k in numbered if _HENCE.search(sentences[k])]
    worked = [k for k in numbered if _CALCULATION.search(sentences[k])]
    first, marked = max(boxed[:1] + said[-1:] + drawn[-1:], default=0), bool(boxed or said or drawn)
    if worked and worked[-1] >= first + marked and not (boxed or said):
        first, marked = next((k for k in numbered if k > worked[-1]), worked[-1]), False
    lead = ""
    for hence in _HENCE.finditer(sentences[first]):
        if _SOME_NUMBER.search(sentences[first], hence.end()):
            lead = sentences[first][: hence.end()]
    rest = "; ".join([sentences[first][len(lead) :], *sentences[first + 1 :]])
    return Conclusion(rest, "; ".join(filter(None, [working, *sentences[:first], lead])), marked or not first)


def _without_reason(sentence: str) -> str:
    """ "7, because 2 x 7 = 14"."""
    reason = _REASON.search(sentence)
    return sentence[: reason.start()] if reason and _SOME_NUMBER.search(sentence, 0, reason.start()) else sentence
