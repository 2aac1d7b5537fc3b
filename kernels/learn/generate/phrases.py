"""Sentence patterns and vocabulary, and the filling of one with the other."""

import re
from functools import cache
from random import Random

from ...tables import read_table

_CHOICE = re.compile(r"\{([^{}]*)\}")
_SLOT = re.compile(r"<([a-z]+)(\d?)(?:\.(\d))?>")
_ARGUMENT = re.compile(r"\$(\d)")


@cache
def patterns() -> dict[tuple[str, str], list[str]]:
    """By name and role: say (with a number), ask, or some (without a number)."""
    found: dict[tuple[str, str], list[str]] = {}
    for name, role, wordings in read_table("generate/patterns.txt", 3):
        found.setdefault((name, role), []).extend(wordings.split(" ; "))
    return found


@cache
def vocabulary() -> dict[tuple[str, str], list[list[str]]]:
    """By theme and class of word; each entry lists its forms."""
    found: dict[tuple[str, str], list[list[str]]] = {}
    for themes, kind, entries in read_table("generate/words.txt", 3):
        for theme in themes.split():
            found.setdefault((theme, kind), []).extend(entry.split("/") for entry in entries.split(", "))
    return found


class Cast:
    """The words of one story. <thing1> is one word throughout and differs from <thing2>; <total> is drawn anew."""

    def __init__(self, theme: str, random: Random) -> None:
        self.theme = theme
        self.random = random
        self.chosen: dict[str, list[str]] = {}

    def entry(self, kind: str, index: str) -> list[str]:
        if kind + index in self.chosen:
            return self.chosen[kind + index]
        entries = vocabulary().get((self.theme, kind)) or vocabulary()["any", kind]
        if not index:
            return self.random.choice(entries)
        taken = list(self.chosen.values())
        self.chosen[kind + index] = self.random.choice([entry for entry in entries if entry not in taken])
        return self.chosen[kind + index]

    def _word(self, slot: re.Match[str]) -> str:
        forms = self.entry(slot[1], slot[2])
        return forms[min(int(slot[3] or 0), len(forms) - 1)]

    def phrase(self, pattern: str, role: str, slots: list[str]) -> str:
        text = _ARGUMENT.sub(lambda match: slots[int(match[1]) - 1], self.random.choice(patterns()[pattern, role]))
        while "{" in text or "<" in text:
            while "{" in text:
                text = _CHOICE.sub(lambda match: self.random.choice(match[1].split("|")), text)
            text = _SLOT.sub(self._word, text)
        return " ".join(text.split())

    def people(self) -> dict[str, str]:
        """Each name in the story, with its pronoun."""
        return {forms[0]: forms[1] for slot, forms in self.chosen.items() if slot.startswith("who")}
