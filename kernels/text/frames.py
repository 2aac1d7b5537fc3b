"""What a sheet puts round a problem and is no part of it: its number, bullets, marks, and the page that it is from."""

import re

from .cleaning import blank
from .lexicon import known_senses, senses
from .number_words import number_words
from .units import unit_named

_EXERCISE = re.compile(
    r"""\s*(?:
        (?:q|ex|exercise|problem|question|example|no|task)\s?\.?\s?\#?\s?[0-9]{1,3}(?:\.[0-9]{1,3})?[a-z]?\s?[.):-]+(?![0-9])
      | (?:q|\#\s?)[0-9]{1,3}[.):]?(?=\s+[a-z])
      | (?:\([0-9]{1,3}\)|\[[0-9]{1,3}\]|[0-9]{1,3}[a-z]?\.?\))(?=\s*[a-z$]{2}|\s+[a-z0-9$])
      | [0-9]{1,3}(?:[a-d]?\.\s+(?=[a-z0-9$])|\s?\.\s*(?=[a-z])|\t+(?=\S))
      | (?:q|question|problem)\s?[:.]
    )""",
    re.VERBOSE,
)
_BARE_NUMBER = re.compile(r"\s*([0-9]{1,3}(?:\.[0-9]{1,2})?(?: -|:)?)\s+([A-Z][a-z]*)\b ?([a-z]*)")
_PLACE = r"(?:grade|year|class|page|pg?|chapter|unit|lesson|section|exercise|level|week|worksheet)\.? ?[0-9]{1,3}[a-z]?"
_PLACES = re.compile(
    rf"\s*(?:{_PLACE}(?:\.[0-9]{{1,2}})?[,;]? *){{1,4}}(?:homework|practice|review|quiz|test)?[.:-]\s+(?=[a-z0-9$(])"
)
_WORTH = r"[(\[]\s*(?:total:? )?[0-9]{1,3} ?(?:marks?|points?|pts?)\.?\s*[)\]]"
_MARKS = re.compile(rf"^\s*{_WORTH}|(?<=[.?!])\s*(?:{_WORTH}|\[[0-9]{{1,2}}\](?!\s*[-+*/=^])|\([0-9]{{1,2}}\)\s*$)")
_ITEM = re.compile(r"^[ \t]*\(?([0-9]{1,2})[.)][ \t]+(?=\S)", re.MULTILINE)
_BULLET = re.compile(r"^[ \t]*(?:[-*+>•◦▪●]|#{1,6})[ \t]+(?=\S)", re.MULTILINE)
_MATHEMATICS = re.compile(r"[0-9][0-9.,/]*(?:[a-z]\b|\s*(?:[-+*/^=<>(?]|x\b|plus|minus|$))|[b-hj-z]\b|\(", re.M)
_OPENING_TAGS = ("DET", "WH", "SUB", "PRON", "POSS")


def without_frames(clean: str, cased: bool, ambiguities: list[str]) -> str:
    """In lower case, with the frames blanked."""
    lower = clean.lower()
    if "\n" in lower or not lower[0].isalnum():
        lower = _without_bullets(lower, ambiguities)
        items = list(_ITEM.finditer(lower))
        if len(items) > 1 and [int(item[1]) for item in items] == list(range(1, len(items) + 1)):
            lower = _ITEM.sub(_blanked, lower)
    if "(" in lower or "[" in lower:
        lower = _MARKS.sub(_blanked, lower)
    if (places := _PLACES.match(lower)) and _stands_apart(lower, places):
        lower = blank(lower, 0, places.end())
    if exercise := _EXERCISE.match(lower):
        lower = _MARKS.sub(_blanked, blank(lower, 0, exercise.end()))
    elif cased and (bare := _BARE_NUMBER.match(clean)) and _opens_sentence(bare[2].lower(), bare[3]):
        lower = blank(lower, 0, bare.end(1))
    return lower


def _blanked(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _stands_apart(lower: str, places: re.Match[str]) -> bool:
    """Not so for "Class 1: 30 pupils. Class 2: 25 pupils."."""
    return places[0].split()[0] not in lower[places.end() :] or not lower[places.end()].isdigit()


def _opens_sentence(word: str, following: str) -> bool:
    """Whether a word with a capital cannot be what the number before it counts: "4 Half of", "7 Ann has"."""
    known = known_senses(word)
    first = next(iter(known.values()), None)
    if len(word) == 1 and not following:
        return False  # "2 A + 3"
    if word in number_words():
        return number_words()[word].kind in ("cardinal", "multiplier", "part") and not unit_named(following)
    if first is None or first.tag == "NAME":
        verb = senses(following or ".").get("VERB")
        return not word.endswith("s") and verb is not None and verb.form in ("present", "past")
    return first.tag in _OPENING_TAGS or any(sense.kind == "ask" for sense in known.values())


def _without_bullets(lower: str, ambiguities: list[str]) -> str:
    """A dash that opens a line is a bullet before words. Before a number or a letter it may as well be a minus sign."""
    bullets = list(_BULLET.finditer(lower))
    is_list = len(bullets) > 1
    for bullet in bullets:
        sign, above = bullet[0].strip(), lower[: bullet.start()].rstrip().rpartition("\n")[2]
        is_sum = _MATHEMATICS.match(lower, bullet.end())
        goes_on = above[-1:].isdigit() or above.endswith((")", " x", " y"))
        if sign in "-+*>" and goes_on and (is_sum or not is_list) and "=" not in above:
            continue  # a sum that was wrapped, or set in a column
        if sign == "-" and (is_sum or (lower[bullet.end()].isdigit() and not is_list)):
            ambiguities.append('the "-" at the start of a line may be a minus sign or a bullet')
        if sign != "-" or not is_sum:
            lower = blank(lower, *bullet.span())
    return lower
