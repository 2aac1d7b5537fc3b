"""A Story: the mentions of a text, and the one that a question asks for."""

from typing import NamedTuple

from ...text.reading import Question, Reading
from .events import Event
from .mention import Mention


class Story(NamedTuple):
    reading: Reading
    mentions: list[Mention]
    asked: Mention
    events: list[Event]
    question: Question
    accounted: set[int]  # numbers that count nothing new: "one day", "these 9 pills"
