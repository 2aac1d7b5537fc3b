"""What stands round a problem: options to choose from, lettered parts, how to round and how to give the answer."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

from ..tables import read_table
from .cleaning import blank
from .number_words import number_word
from .numbers import fold_numbers
from .reading import Choice, Part, Reading
from .scanner import scan
from .units import Unit, unit_named

_MAY_HAVE_LETTERS = re.compile(r"(?:b|ii) ?[).:]")
_LETTER = re.compile(r"(?<![^\s?.,;:)])(?:part )?(\(\s?)?([a-f]|i{1,3}|iv)\s?(?(1)\)|(?:\.?\)|[.:](?!m\b)))")
_RATIO_OF_LETTERS = r": ?[a-z] ?(?:[=:?]|is\b|$)"
_SERIES = (("a", "b", "c", "d", "e", "f"), ("i", "ii", "iii", "iv"))
_ASKS = re.compile(r"\b(?:how|what|which|find|calculate|determine|when|compute|write|express|solve)\b")
_NUMERIC = re.compile(r"\s*(?:about |rs\s?\.?\s?|[a-z] ?= ?)?[-$€£₹ ]*\.?[0-9¼-¾]")
_END_OF_OPTION = re.compile(r"\n|[.?!]\s+[a-z]|$")
_MAY_ROUND = ("nearest", "decimal", "signific", "sig fig", " dp", "d.p")
_ROUNDING = r"""
    (?:,\s?|\(\s?)?\b(?:(?:and|then|please|if\ necessary,?)\s+){0,2}
    (?:(?:round(?:ed|ing)?|give|express|write|state)\s+(?:off\s+)?(?:(?:your|the|all|each)\s+)?(?:final\s+)?
       (?:(?:answers?|results?|it)\s+)?(?:off\s+)?|answer\s+)?
    (?:(?:correct|accurate|rounded)\s+)?(?:to|with|in)\s+
    (?:(?:the\s+|your\s+)?nearest\s+(?P<whole>whole\s+|one[-\ ])?
       (?P<near>(?:square\s+|cubic\s+)?[a-z]+|[0-9]*\.?[0-9]{1,6}(?:th)?)
       (?:\s+of\s+(?:an?|one)\s+(?P<of>(?:square\s+|cubic\s+)?[a-z]+)|\s+(?:place|number|(?P<unit>dollars?))\b)?
      |(?P<count>[0-9]{1,2}|[a-z]+)\s*(?:(?P<figures>significant\s+(?:figure|digit)s?|sig\ figs?)
       |decimals?(?:\s+(?:place|digit|point)s?)?|places?\ of\ decimals?|d\.?p\b))
    (?:,?\s+(?:if|when|as)\ (?:necessary|needed))?(?:\s?\.?\s?\)|\s?,)?
"""  # compiled when first needed: few texts say how to round
_GIVING = r"""
    (?:\b(?:please\s+)?(?:give|express|write|state|leave|report|put)\s+
       (?P<whose>(?:(?:all|both|each|every|of|your|the|final)\s+){0,4})answer(?P<plural>s)?
      |\b(?:all\s+)?answers\s+(?:should|must|are\s+to)\s+be(?:\s+(?:given|written))?
      |\b(?:all\s+answers|answer\s+(?:all|each|every)(?:\s+(?:question|problem)s?)?))
    (?:\s+below)?\s+(?:in|as)\s+(?:an?\s+)?(?P<how>[a-z°%][a-z°%/^23²³ ]{0,40}?)
    \s*(?:[.,;)]|\band\b|\bunless\b[a-z ]*|$|(?=\n))
"""
_FORMS = {"fraction": "fraction", "fractions": "fraction", "percentage": "%", "percentages": "%", "percents": "%"}


@dataclass(slots=True)
class Layout:
    """`lower` is the text in lower case, with all that is recorded here blanked out."""

    lower: str
    choices: list[Choice] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    places: int | None = None
    figures: int | None = None
    unit: Unit | None = None  # "to the nearest minute" also names the answer's unit
    give_in: Unit | None = None  # "Give all answers in minutes", for those answers that can be
    give_as: str = ""  # "fraction"


def read_layout(text: str, lower: str) -> Layout:
    layout = Layout(lower)
    for cue in _MAY_ROUND:
        if cue in lower:
            layout.lower = re.sub(
                _ROUNDING, lambda match: _take_rounding(layout, match), layout.lower, flags=re.VERBOSE
            )
            break
    if "answer" in lower:
        layout.lower = re.sub(_GIVING, lambda match: _take_giving(layout, match), layout.lower, flags=re.VERBOSE)
    if _MAY_HAVE_LETTERS.search(lower):
        _take_letters(layout, text)
    return layout


@cache
def _places() -> dict[str, int]:
    return {word: int(places) for places, words in read_table("text/rounding.txt", 2) for word in words.split()}


def _take_rounding(layout: Layout, match: re.Match[str]) -> str:
    if count := match["count"]:
        if not count.isdigit() and number_word(count).kind != "cardinal":
            return match[0]
        digits = int(count) if count.isdigit() else number_word(count).value
        if match["figures"]:
            layout.figures = digits
        else:
            layout.places = digits
        return " " * len(match[0])
    near = match["near"]
    places = _places().get(near, _places().get(near.removesuffix("s")))
    unit = unit_named(match["of"] or near) if match["of"] or places is None else None
    if places is None and not unit and not match["whole"] and not match[0].lstrip(",( ").startswith("round"):
        return match[0]  # "walks to the nearest town"
    layout.places, layout.unit = places or 0, unit
    return " " * len(match[0])


def _take_giving(layout: Layout, match: re.Match[str]) -> str:
    how = _FORMS.get(match["how"], match["how"])
    unit = unit_named(" ".join(token.word for token in scan(how)))
    if not unit and how != "fraction":
        return match[0]
    layout.give_in, layout.give_as = unit, "" if unit else how
    # "Give your answer in feet" is part of its problem's question, and may be all that says what is wanted.
    own = match["whose"] is not None and not match["plural"] and not re.search("each|every", match["whose"])
    return match[0] if own else " " * len(match[0])


def _lettered(lower: str) -> list[re.Match[str]]:
    """The longest run of markers a, b, c... or i, ii, iii..."""
    # The letters of "a : b = 3 : 4" mark nothing.
    markers = [
        marker for marker in _LETTER.finditer(lower) if not re.match(_RATIO_OF_LETTERS, lower[marker.end() - 1 :][:8])
    ]
    best: list[re.Match[str]] = []
    for series in _SERIES:
        run: list[re.Match[str]] = []
        for marker in markers:
            if marker[2] == series[0]:
                run = [marker]
            elif run and len(run) < len(series) and marker[2] == series[len(run)]:
                run.append(marker)
            if len(run) >= max(2, len(best)):
                best = list(run)
    return best


def _take_letters(layout: Layout, text: str) -> None:
    lower = layout.lower
    markers = _lettered(lower)
    if not markers:
        return
    ends = [marker.start() for marker in markers[1:]] + [len(lower)]
    bodies = [lower[marker.end() : end] for marker, end in zip(markers, ends, strict=True)]
    stem = lower[: markers[0].start()].rstrip()
    bracketed = all(marker[0].endswith(")") for marker in markers)
    if _are_options(stem, bodies):
        last = _END_OF_OPTION.search(lower, markers[-1].end() + 2)
        ends[-1] = last.start() if last else len(lower)
        for marker, end in zip(markers, ends, strict=True):
            shown = " ".join(text[marker.end() : end].split()).removesuffix(" or").strip(" ,;.")
            layout.choices.append(
                Choice(text[marker.start(2) : marker.end(2)], shown, _value(lower[marker.end() : end]))
            )
        layout.lower = blank(lower, markers[0].start(), ends[-1])
    elif _are_parts(stem, bodies, bracketed):
        for marker, end in zip(markers, ends, strict=True):
            layout.parts.append(Part(marker[2], (marker.start(), end)))
            layout.lower = blank(layout.lower, *marker.span())


def _are_options(stem: str, bodies: list[str]) -> bool:
    if not stem or any(_ASKS.search(body) or len(body.split()) > 12 for body in bodies[:-1]):
        return False
    if stem.endswith((" of", " after", " for", " in", " at")) and _ASKS.search(stem) and len(bodies) < 4:
        return False  # "Find the cost of (a) 3 pens (b) 5 pens"
    numeric = sum(bool(_NUMERIC.match(body)) for body in bodies)
    if len(bodies) == 2:
        return numeric == 2 and stem.endswith("?")
    return 2 * numeric >= len(bodies) or stem.endswith("?")


def _are_parts(stem: str, bodies: list[str], bracketed: bool) -> bool:
    """Not so for "from a to b. How far is it from a. to b."."""
    if not all(re.search("[a-z0-9]", body) for body in bodies) or stem.count("(") > stem.count(")"):
        return False
    if all(_ASKS.search(body) for body in bodies):
        return bracketed or not stem or stem[-1] in ".?:"
    return bool(_ASKS.search(stem.rpartition(". ")[2])) and (bracketed or stem.endswith(":"))


def _value(option: str) -> Fraction | None:
    _, quantities = fold_numbers(scan(option), option, [])
    return quantities[0].value if len(quantities) == 1 else None


def part_texts(reading: Reading) -> list[tuple[str, str]]:
    """Each part's name and a problem of its own: the stem and that part, with offsets as in the whole text."""
    if not reading.parts:
        return []
    text, start = reading.text, reading.parts[0].span[0]
    problems = []
    for part in reading.parts:
        marker = _LETTER.match(text[part.span[0] : part.span[1]].lower())
        body = part.span[0] + (marker.end() if marker else 0)
        problems.append((part.name, blank(text, start, body)[: part.span[1]]))
    return problems
