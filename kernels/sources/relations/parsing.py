"""From a Reading's tokens to the cheapest few rows of statements, each a tree of Terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from ...jit.chart import parse_chart
from ...tables import read_table
from ...text.reading import Quantity, Reading, Token
from .grammar import Meaning, alternatives, load_grammar, parse_meaning, word_classes

CLAUSE_COST = 0.2  # more for passing over a word of a clause that has a number or asks
IDLE_COST = 0.02  # the most for passing over a plain word of any other clause
UNITS = ("measure", "money")
CONTENT = ("NOUN", "NAME", "VERB", "ADJ", "ORD", "PRON", "COMP")
_CLAIMS = {"ages": "age_claim", "things": "claim"}


@dataclass(slots=True)
class Term:
    """An operator, its arguments (Terms, words, or None for a part left out), and its words: tokens[first:stop]."""

    operator: str
    arguments: Sequence[Any]
    first: int
    stop: int


class Parse(NamedTuple):
    statements: list[Term]
    terms: list[Term]  # every Term, parts before wholes and from left to right
    cost: float
    memo: dict[Any, Any]  # what has been worked out from the words alone, shared by the parses of one text


@cache
def _skip_costs() -> dict[str, tuple[int, tuple[float, ...]]]:
    """For each word or tag, its first row's place and costs."""
    rows = list(enumerate(read_table("relations/skips.txt", 3)))
    return {
        key: (place, tuple(float(cost) for cell in cells for cost in cell.split()))
        for place, (element, *cells) in reversed(rows)
        for key in alternatives(element)
    }


@lru_cache(maxsize=8192)
def _encode_token(
    scene: str, word: str, lemma: str, tag: str, shape: str, form: str, matters: bool
) -> tuple[list[int], tuple[float, ...]]:
    """A token's terminal symbols and its row of `skips`, as the kernel takes them."""
    terminals, skips = load_grammar(scene).terminals, _skip_costs()
    shape = "BAR" if word == "|" else shape
    keys = (word, "~" + lemma, f"<{tag}>", f"<{shape}>", f"<{form.upper()}>", "<ANY>")
    # "Sum" and "more" are no ordinary noun and adjective: a rule has to name them.
    matching = (word, "~" + lemma) if word in word_classes()["operator"] and tag != "NUM" else keys
    symbols = sorted({symbol for key in matching for symbol in terminals.get(key, ())})
    costs = min([skips[key] for key in keys if key in skips])[1]
    if scene == "things":
        is_idle = not matters and word not in word_classes()["operator"]
        costs = (
            costs[2],
            min(costs[3], IDLE_COST) if is_idle else costs[3] + CLAUSE_COST * (tag in CONTENT and shape not in UNITS),
        )
    # "Ann is a baker" has the shape of an equation, so outside bare numbers a statement needs a claiming word.
    claims = scene not in _CLAIMS or not word_classes()[_CLAIMS[scene]].isdisjoint(keys)
    return [*symbols, -1], (costs[0], costs[1], float(claims))


def _shape(token: Token, quantity: Quantity) -> str:
    """What patterns can ask of a number besides its word and tag."""
    if token.kind == "percent":
        return "PERCENT"
    if quantity.form in ("multiplier", "fraction", "clock"):
        return quantity.form.upper()
    top, bottom = quantity.value.as_integer_ratio()
    return "NEGATIVE" if top < 0 else "WHOLE" if bottom == 1 else "DECIMAL"


def _picks_out(reading: Reading, quantity: Quantity) -> bool:
    """The "one" of "one piece is twice the other" is no amount."""
    token = reading.tokens[quantity.token]
    if token.word != "one" or quantity.unit:
        return False
    clause = reading.clauses[token.clause]
    return clause.subject == token.head > quantity.token and reading.tokens[clause.verb].lemma == "be"


def _letters(tokens: list[Token]) -> set[str]:
    """The variables of a text that has an equation written out: single letters, and those of "kx" in "kx - 12"."""
    letters = {token.word for token in tokens if token.tag == "LETTER"}
    if letters:
        for before, token in zip(tokens, tokens[1:], strict=False):
            if (
                before.tag == "SYM"
                and len(token.word) == 2
                and token.tag in ("NOUN", "NAME")
                and letters & set(token.word)
            ):
                letters.update(token.word)
    return letters


def _is_product(token: Token, letters: set[str]) -> bool:
    return 1 < len(token.word) < 4 and token.tag in ("NOUN", "NAME", "ADJ", "VERB") and letters.issuperset(token.word)


def _mattering(reading: Reading) -> set[int]:
    """The clauses that have a number or ask."""
    tokens = reading.tokens
    mattering = {tokens[quantity.token].clause for quantity in reading.quantities}
    mattering.update([tokens[question.first].clause for question in reading.questions])
    for place, clause in enumerate(reading.clauses):  # a relative clause is part of what it follows
        if place - 1 in mattering and tokens[clause.first].word in word_classes()["wh"]:
            mattering.add(place)
    return mattering


def encode(reading: Reading, scene: str) -> tuple[np.ndarray, np.ndarray]:
    """The kernel's `symbols` and `skips`."""
    symbols: list[int] = []
    skips: list[float] = []
    tokens = reading.tokens
    mattering = _mattering(reading) if scene == "things" else ()
    shapes = [token.kind for token in tokens]
    for quantity in reading.quantities:
        shapes[quantity.token] = _shape(tokens[quantity.token], quantity)
        if scene == "things" and (quantity.role == "date" or _picks_out(reading, quantity)):
            shapes[quantity.token] = "DATE" if quantity.role == "date" else "DET"
    last = len(tokens) - 1
    while last and tokens[last].tag == "PUNCT":
        last -= 1
    if tokens[last].lemma == "be" or tokens[last].word in ("=", "equals"):
        shapes[last] = "LAST"  # "the son's age is", left open
    if letters := _letters(tokens):
        shapes = ["LETTERS" if _is_product(t, letters) else shape for t, shape in zip(tokens, shapes, strict=True)]
    for token, shape in zip(tokens, shapes, strict=True):
        own_symbols, own_skips = _encode_token(
            scene, token.word, token.lemma, token.tag, shape, token.form, token.clause in mattering
        )
        symbols += own_symbols
        skips += own_skips
    return np.array(symbols, np.int64), np.array(skips, np.float64).reshape(-1, 3)


def parses(reading: Reading, scene: str, most: int) -> list[tuple[float, np.ndarray]]:
    """Cheapest first: the cost, and the rows from which `build` makes the Parse if it is wanted."""
    return parse_chart(*encode(reading, scene), load_grammar(scene).tables, most)


def build(scene: str, rows: np.ndarray, cost: float, memo: dict[Any, Any]) -> Parse:
    rules = load_grammar(scene).rules
    stack: list[Any] = []
    terms: list[Term] = []
    for index, first, stop in reversed(rows.tolist()):
        _, meaning, present, _ = rules[index]
        top = len(stack) - present.count(True)
        parts = stack[top:]
        if False in present:
            taken = iter(parts)
            parts = [next(taken) if is_present else None for is_present in present]
        stack[top:] = [_fill(parse_meaning(meaning), parts, first, stop, terms)]
    return Parse(stack, terms, cost, memo)


def _fill(meaning: Meaning, parts: list[Term | None], first: int, stop: int, terms: list[Term]) -> Any:
    if not isinstance(meaning, tuple):
        return parts[meaning] if isinstance(meaning, int) else meaning
    arguments = []
    for argument in meaning[1:]:
        arguments.append(parts[argument] if type(argument) is int else _fill(argument, parts, first, stop, terms))
    term = Term(str(meaning[0]), arguments, first, stop)
    terms.append(term)
    return term
