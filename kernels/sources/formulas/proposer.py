"""Hands a text to the readers and topics that its words call for. Each is loaded only when first called."""

import importlib
from collections.abc import Callable
from functools import cache

from ...setup.structure import Setup
from ...text.reading import Reading
from .money.gate import opened_topics
from .phrases import Phrases, find_phrases
from .table import gates, has_any

MOST_TOKENS = 220
MOST_SETUPS = 5
Reader = Callable[[Reading, Phrases], list[Setup]]


def _has_measure(reading: Reading, phrases: Phrases) -> bool:
    return any(not unit.dimension[3] for unit in reading.units()) or has_any(phrases, "converting")


READERS: tuple[tuple[str, str, Callable[[Reading, Phrases], bool]], ...] = (
    ("money.reader", "read_money", lambda reading, _: bool(opened_topics(reading))),
    ("money.flows", "read_flows", lambda _, phrases: has_any(phrases, "valuing")),
    ("conversions", "read_conversion", _has_measure),
    ("clock", "read_clock", lambda reading, _: any(quantity.form == "clock" for quantity in reading.quantities)),
    ("similar", "read_similar", lambda _, phrases: has_any(phrases, "similar")),
    ("maps", "read_scale", lambda _, phrases: has_any(phrases, "mapping")),
    ("lettered", "read_lettered", lambda reading, _: "=" in reading.text),
)
"""The module and name of each function that binds variables in a way of its own, and the test that calls for it."""


@cache
def _reader(module: str, name: str) -> Reader:
    reader: Reader = getattr(importlib.import_module(f".{module}", __package__), name)
    return reader


def propose(reading: Reading) -> list[Setup]:
    if not reading.questions or len(reading.tokens) > MOST_TOKENS:
        return []
    phrases, triggers = find_phrases(reading, gates()), gates().triggers
    present, found = set(phrases), list[Setup]()
    for module, name, applies in READERS:
        if applies(reading, phrases):
            found += _reader(module, name)(reading, phrases)
    called = {topic.name: topic for phrase in phrases for topic in triggers.get(phrase, ())}
    names = [name for name, topic in called.items() if topic.condition.holds(present)]
    may_pair = bool(called) and has_any(phrases, "pairing")
    if names or may_pair:
        from .topics import read_topics

        found += read_topics(reading, names, may_pair)
    return sorted(found, key=lambda setup: -setup.score)[:MOST_SETUPS]
