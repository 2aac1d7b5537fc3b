"""A sheet's directions, which hold for every problem below them: "Give all answers in minutes.", "Use 3.14 for π."."""

import re
from typing import NamedTuple

from .cleaning import plain
from .layout import Layout, read_layout
from .lexicon import likely_tag
from .reading import Reading

_SENTENCES = re.compile(r"(?<=[.!])(?<!\bd\.p\.)\s+|\n")
_CONSTANT = re.compile(
    r"(?:use|take|assume|let)\b[a-z ]{0,40}?"
    r"(?:\b(π|pi|g) ?(?:=|≈|as|to be|is) ?[0-9]\S*(?: ?m/s\S*)?|[0-9]\S*(?: ?m/s\S*)? (?:for|as) (π|pi|g)\b)"
)
_CANCELS = re.compile(r"\b(?:not|never|don't)\b")
_UNROUNDED = re.compile(r"\bexact (?:answers|values)\b|\b(?:not|never|don't) round\b")
_OF_ANY_PROBLEM = frozenset(
    [
        "problem",
        "question",
        "exercise",
        "answer",
        "work",
        "working",
        "direction",
        "instruction",
        "word",
        "note",
        "result",
        "following",
        "section",
        "part",
        "show",
        "round",
        "use",
        "sure",
        "check",
    ]
)


class Direction(NamedTuple):
    sentence: str
    layout: Layout
    constant: str  # "pi" or "g", for one that gives its value
    cancels: bool = False  # "Do not round ...", "Give exact answers"

    @property
    def rest(self) -> str:
        """The sentence without what it directs."""
        return _CONSTANT.sub("", self.layout.lower)

    @property
    def kinds(self) -> set[str]:
        """A later direction of the same kind takes its place."""
        layout = self.layout
        rounds = layout.places is not None or layout.figures is not None
        unit = layout.give_in or layout.unit
        return {self.constant, "rounding" * rounds, layout.give_as, str(unit.dimension) if unit else ""} - {""}


def find_directions(text: str) -> list[Direction]:
    """The sentences that bear on answers. "Show your work." is not among them."""
    found = []
    for sentence in filter(None, map(str.strip, _SENTENCES.split(text))):
        lower = re.sub(r"\b(your|the) answer\b", r"\1 answers", plain(sentence).lower())
        constant = _CONSTANT.search(lower)
        name = (constant[1] or constant[2]).replace("π", "pi") if constant else ""
        layout, cancels = read_layout(sentence, lower), bool(_CANCELS.search(lower))
        if _UNROUNDED.search(lower):
            layout.places, cancels = 0, True
        if (direction := Direction(sentence, layout, name, cancels)).kinds:
            found.append(direction)
    return found


def follow_directions(reading: Reading, directions: str) -> list[str]:
    """Where the problem does not say otherwise. Gives a note for each direction that cannot be followed."""
    notes = []
    for direction in reversed(find_directions(directions) if directions else []):
        if direction.cancels:
            continue
        layout = direction.layout
        left = (word for word in re.findall("[a-z]{3,}", direction.rest) if likely_tag(word) == "NOUN")
        if any(word.removesuffix("s") not in _OF_ANY_PROBLEM for word in left):
            notes.append(
                f'The direction "{direction.sentence}" was not applied, since it may be for some answers only.'
            )
            continue
        unit = layout.give_in or layout.unit
        # "In minutes" is not for a problem with no time in it, nor is "to the nearest minute".
        if (
            unit
            and any(unit.dimension)
            and not any(any(map(_both, one.dimension, unit.dimension)) for one in reading.units())
        ):
            continue
        layout.give_in = unit
        inherit(reading, layout)
    return notes


def inherit(reading: Reading, wider: Reading | Layout) -> None:
    if reading.places is None and reading.figures is None:
        reading.places, reading.figures = wider.places, wider.figures
    reading.give_in, reading.give_as = reading.give_in or wider.give_in, reading.give_as or wider.give_as


def _both(power: int, other: int) -> bool:
    return bool(power and other)
