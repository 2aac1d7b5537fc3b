"""Find where a worked solution gives its answer."""

import re
from typing import NamedTuple

from ...text.cleaning import plain
from ...text.markup import without_markup

_BOX = re.compile(r"\\(?:boxed|fbox)\b")
_SENTENCE_END = re.compile(r"\n|(?<![ap]\.m)(?<!\b[a-eA-E])(?<=[^\s.])[.!](?=\s+[^\sa-z])")
_SOME_NUMBER = re.compile(
    r"[0-9¼-¾⅐-⅞]|\b(?:zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|half)\b"
    r"|\b[A-Ea-e]\b\W*$"
)
_ANSWER = re.compile(r"\b(?:answers?|ans)\b\W{0,3}(?:is\b|are\b|[:=]|$)", re.IGNORECASE)
_HENCE = re.compile(
    r"\b(?:so|therefore|thus|hence|round(?:ed|s|ing)? (?:up|down)(?: to)?|and (?:got|get))\b(?! far)|[∴⇒→]|=>|->", re.I
)
_CALCULATION = re.compile(
    r"[0-9a-z)%] ?[-+*/^x] ?[$£€(]?[0-9][^=≈]{0,80}[=≈]|[=≈][^=≈]{0,80}[0-9] ?[-+*/^] ?[0-9]|[0-9][a-z] ?[=<>≤≥]"
)
_CHECKING = re.compile(
    r"\W*(?:to |let's |we can )?(?:check|verify|verification|proof)(?!.*\b(?:actually|but|wrong|wait|answer|not?)\b)"
    r"|[^0-9]*\b(?:let me know|feel free|hope th(?:is|at) helps)\b[^0-9]*$",
    re.IGNORECASE,
)
_REASON = re.compile(r"[,(]? ?\b(?:because|since|(?<=\()check)\b", re.IGNORECASE)
_NOTE = re.compile(r"<<[^<>]*>>|</answer>|&(?= ?=)")  # GSM8K's notes for a calculator, and LaTeX's alignment
_TAG = re.compile("<answer>")
_STEP = re.compile(r"^[^\w\n]{0,9}step \d+\W{0,9}|^ {0,9}(?:\(?\d\d?\)|\d\d?\.) +(?=\S)", re.IGNORECASE | re.MULTILINE)
_BACKWARD_SIGN = re.compile(r"(?<![^\s,;(])(?<![=+-] )([a-z] ?)=([<>])")  # "x => 3" is no arrow


class Conclusion(NamedTuple):
    text: str
    working: str = ""  # what stands before it
    marked: bool = False  # it is called the answer, and is not merely the last thing said


def conclusion(text: str) -> Conclusion:
    """From "####", the sentence with a box, "the answer is" or "so", or else from the last calculation, to the end."""
    text = _NOTE.sub("", _TAG.sub("\nAnswer: ", text)).replace("\\\\", "\n")
    working, hashes, text = _BACKWARD_SIGN.sub(r"\1\2=", text).rpartition("####")
    raw = _SENTENCE_END.split(_STEP.sub("", without_markup(text)))
    raw = [sentence for sentence in raw if sentence.strip() and not _CHECKING.match(sentence)]
    sentences = [_without_reason(" ".join(plain(sentence).split())) for sentence in raw]
    numbered = [k for k, sentence in enumerate(sentences) if _SOME_NUMBER.search(sentence)]
    if not numbered:
        return Conclusion(" ".join(sentences), working)
    boxed = [k for k, sentence in enumerate(raw) if _BOX.search(sentence)]
    said = [k for k in range(numbered[-1] + 1) if _ANSWER.search(sentences[k])]
    drawn = [k for k in numbered if _HENCE.search(sentences[k])]
    worked = [k for k in numbered if _CALCULATION.search(sentences[k])]
    first = max(boxed[:1] + said[-1:] + drawn[-1:], default=0)
    if worked and worked[-1] >= first + bool(drawn) and not (boxed or said):
        first = next((k for k in numbered if k > worked[-1]), worked[-1])
    elif not (boxed or said or drawn) and all(len(sentences[k].split()) > 3 for k in numbered):
        first = numbered[-1]  # an account in whole sentences ends with its answer
    last_number = max((match.start() for match in _SOME_NUMBER.finditer(sentences[first])), default=0)
    cut = max((hence.end() for hence in _HENCE.finditer(sentences[first], 0, last_number)), default=0)
    rest = "; ".join([sentences[first][cut:], *sentences[first + 1 :]])
    before = "; ".join(filter(None, [working, *sentences[:first], sentences[first][:cut]]))
    return Conclusion(rest, before, bool(hashes or boxed or said))


def without_notes(line: str) -> str:
    """Nor its number as a step."""
    return _STEP.sub("", _NOTE.sub("", line)).replace("####", "Answer:")


def is_a_check(line: str) -> bool:
    return _CHECKING.match(_STEP.sub("", line)) is not None


def has_calculation(text: str) -> bool:
    return _CALCULATION.search(text) is not None


def _without_reason(sentence: str) -> str:
    """ "7, because 2 x 7 = 14", unless it goes on to conclude something else."""
    reason = _REASON.search(sentence)
    if reason is None or not _SOME_NUMBER.search(sentence, 0, reason.start()):
        return sentence
    return sentence if re.search(r"\b(?:so|but|therefore)\b", sentence[reason.end() :]) else sentence[: reason.start()]
