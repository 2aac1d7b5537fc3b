"""Idioms that follow an amount, put into plainer words: "3 cm shy of" is read as "3 cm less than"."""

from functools import cache

from ..tables import read_table
from .number_words import number_words
from .reading import Token
from .scanner import DIGITS, tokens_over

REACH = 3  # tokens back to the amount


@cache
def _idioms() -> dict[str, list[tuple[list[str], list[str]]]]:
    """By first word."""
    table: dict[str, list[tuple[list[str], list[str]]]] = {}
    for typed, meant in read_table("text/idioms.txt", 2):
        table.setdefault(typed.split()[0], []).append((typed.split(), meant.split()))
    return table


def replace_idioms(pieces: list[Token], words: set[str]) -> None:
    idioms = _idioms()
    if words.isdisjoint(idioms):
        return
    for at in range(len(pieces) - 1, 0, -1):
        for typed, meant in idioms.get(pieces[at].word, ()):
            stop = at + len(typed)
            if [piece.word for piece in pieces[at:stop]] == typed and _follows_an_amount(pieces, at):
                pieces[at:stop] = tokens_over(meant, pieces[at].start, pieces[stop - 1].end)
                words.update(meant)
                break


def _follows_an_amount(pieces: list[Token], at: int) -> bool:
    return any(piece.tag == DIGITS or piece.word in number_words() for piece in pieces[max(at - REACH, 0) : at])
