"""Answers that are a boundary, and the side of it on which the solutions lie."""

from ..setup.notation import BOUNDS


def relation_of(shown: str) -> tuple[str, str]:
    """A display divided into its relation and its amount: "at least 14 weeks" gives ">=" and "14 weeks"."""
    for words, relation in BOUNDS.items():
        if shown.startswith(words):
            return relation, shown.removeprefix(words).lstrip()
    return "=", shown
