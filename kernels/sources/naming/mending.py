"""Repairs to one label that leave no doubt about which quantity it names."""

import re

from ...text.reading import NONE, Reading, Token
from ...text.units import plural, unit_named
from .dimensions import POWERS
from .lexicon import lexicon
from .phrases import NOMINAL, is_unit, phrase_first, quote
from .phrases import plural as plural_noun
from .requests import Request

_STRAY_SPACE = re.compile(r"(?<=\$) | (?=%|'s\b)|(?<=\b[a-z]) (?=- )|(?<=\b[a-z] -) ")
_DOUBLE_POSSESSIVE = re.compile(r"\b([a-z]+[^s])s's\b")
_MARKED = re.compile(r"(.+) \((\w+)\)")
_NUMBER_AT = re.compile(r"number at (\$[\d.,]+|[\d.,]+-\w+)")
_PRICE_FOR_EACH = re.compile(r"(\$[\d.,]+) (?:per|an?|for each) ([a-z ]+)")
_PERSONS = {"speaker's": "my", "hearer's": "your"}
_MEASURE_OF_POWER: dict[tuple[int, ...], str] = {
    power: "weight" if name == "mass" else name for name, power in POWERS.items()
}


def mend(reading: Reading, request: Request, label: str, unit: str | None) -> str:
    label = _STRAY_SPACE.sub("", label.lower() if len(label) > 3 and label.isupper() else label)
    label = _DOUBLE_POSSESSIVE.sub(r"\1's", label)
    opener, space, rest = label.partition(" ")
    if rest and (opener in _PERSONS or opener.lower() in lexicon().classes["pointing"]):
        label = _PERSONS.get(opener, opener.lower()) + space + rest
    if marked := _MARKED.fullmatch(label):
        return _with_mark(reading, marked[1], marked[2]) or label
    if (priced := _NUMBER_AT.fullmatch(label)) and request.measure == "count" and request.thing.endswith("s"):
        return f"{priced[1]} {request.thing}"
    if (priced := _PRICE_FOR_EACH.fullmatch(label)) and request.measure == "count":
        return f"{plural_noun(priced[2])} at {priced[1]}"
    if label.startswith("amount at") and measure_of(unit) == "time":
        return "time" + label.removeprefix("amount")
    return label


def measure_of(unit: str | None) -> str:
    """ "weight" for grams; empty for a unit that the table lacks."""
    known = unit_named(unit or "")
    return _MEASURE_OF_POWER.get(known.dimension, "") if known else ""


def fitted_to_unit(reading: Reading, label: str, unit: str | None) -> str:
    """Neither "grams = 3 grams" nor "time = 7 yards"."""
    measure = measure_of(unit)
    if not measure or unit is None:
        return label
    units = plural(unit)
    if label.startswith(f"{units} of "):
        return label.removeprefix(f"{units} of ")
    if label == units:
        things = {q.of for q in reading.quantities if q.unit and measure_of(q.unit.name) == measure}
        thing = things.pop() if len(things) == 1 else NONE
        named = thing > 0 and reading.tokens[thing - 1].word == "of" and not is_unit(reading.tokens[thing])
        return reading.tokens[thing].word if named else "amount" if measure == "money" else measure
    return measure if (label, measure) in (("time", "length"), ("length", "time"), ("distance", "time")) else label


def _with_mark(reading: Reading, measure: str, mark: str) -> str:
    """ "papers (Saturday)" is "papers on Saturday", and "speed (run)" is "running speed"."""
    tokens, mark = reading.tokens, mark.lower()
    places = [index for index, token in enumerate(tokens) if mark in (token.word, token.lemma)]
    for index in places:
        if tokens[index].tag in NOMINAL:
            first = phrase_first(tokens, index)
            before = first - 1 - (first > 1 and tokens[first - 1].tag in ("DET", "POSS"))
            if before >= 0 and tokens[before].tag == "PREP" and tokens[before].word not in ("than", "as"):
                article = "the " * (before < first - 1)
                return f"{measure} {tokens[before].word} {article}{quote(reading, first, index + 1)}"
    if not places or " " in measure:
        return ""
    if tokens[places[0]].tag == "VERB":
        return f"{_gerund([tokens[index] for index in places])} {measure}"
    return f"{quote(reading, places[0], places[0] + 1)} {measure}"


def _gerund(mentions: list[Token]) -> str:
    lemma = mentions[0].lemma
    spellings = (lemma + lemma[-1] + "ing", lemma + "ing", lemma.removesuffix("e") + "ing")
    if written := next((token.word for token in mentions if token.word in spellings), ""):
        return written
    short = re.fullmatch(r"[^aeiou]+[aeiou][^aeiouwxy]", lemma)
    return spellings[0] if short else spellings[1] if lemma.endswith("ee") else spellings[2]
