"""The rule rows of data/relations/, compiled into the integer arrays that the chart kernel takes."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...jit.chart import PASS, SILENT, Rules
from ...tables import read_table

SCENES = {
    "numbers": ("expressions", "statements", "numbers"),
    "ages": ("expressions", "statements", "numbers", "ages"),
    "things": ("expressions", "statements", "things"),
}
"""What a text may be about, and the files of rules that it is then parsed with."""
TOP = "S"

Meaning: TypeAlias = "int | str | tuple[Meaning, ...]"
"""The index of one of the rule's parts, a word, or an operator followed by its arguments."""


class Rule(NamedTuple):
    """A row, with each optional element of its pattern either taken or left out."""

    category: str
    meaning: str
    present: tuple[bool, ...]  # for each meaningful category in the row's pattern
    cost: float


class Grammar(NamedTuple):
    rules: list[Rule]
    terminals: dict[str, list[int]]  # the symbols that a word, a ~lemma or a <TAG> matches
    tables: Rules


@cache
def word_classes() -> dict[str, frozenset[str]]:
    """A class may take several rows, and may include earlier classes."""
    classes: dict[str, frozenset[str]] = {}
    for name, words in read_table("relations/words.txt", 2):
        classes[name] = classes.get(name, frozenset()).union(*(_expand(word, classes) for word in words.split()))
    return classes


def _expand(word: str, classes: dict[str, frozenset[str]]) -> frozenset[str]:
    return classes[word[1:]] if word.startswith("@") else frozenset((word,))


def alternatives(element: str) -> frozenset[str]:
    """What one element of a pattern matches: "a/an/@number" gives two words and a class's."""
    words = element.split("/") if element != "/" else [element]
    if "@" not in element:
        return frozenset(words)
    return frozenset().union(*(_expand(word, word_classes()) for word in words))


@cache
def parse_meaning(text: str) -> Meaning:
    stack: list[list[Meaning]] = [[]]
    for word in text.replace("(", " ( ").replace(")", " ) ").split():
        if word == "(":
            stack.append([])
        elif word == ")":
            finished = tuple(stack.pop())
            stack[-1].append(finished)
        else:
            stack[-1].append(int(word[1:]) - 1 if word.startswith("$") else word)
    return stack[0][0]


class _Trie:
    def __init__(self, categories: list[str]) -> None:
        self.symbols = {category: symbol for symbol, category in enumerate(categories)}
        self.arcs: dict[tuple[int, int], int] = {}
        self.corners: set[tuple[int, int]] = set()  # a category, and a symbol that one of its rules may open with

    def add(self, category: str, pattern: str, meaningful: set[str]) -> list[tuple[int, tuple[bool, ...]]]:
        """The node at which each form of the pattern ends, and which of the meaningful parts that form has."""
        forms: list[tuple[int, tuple[bool, ...]]] = [(0, ())]
        symbols, arcs = self.symbols, self.arcs
        for written in pattern.split():
            element = written.removesuffix("?")
            symbol = symbols.setdefault(element, len(symbols))
            if forms[-1][0] == 0:
                self.corners.add((symbols[category], symbol))
            taken, left_out = ((True,), (False,)) if element in meaningful else ((), ())
            longer = [(arcs.setdefault((node, symbol), len(arcs) + 1), present + taken) for node, present in forms]
            forms = longer if element == written else longer + [(node, present + left_out) for node, present in forms]
        return forms if forms[-1][0] else forms[:-1]

    def table(self) -> NDArray[np.int16]:
        table = np.zeros((len(self.symbols), len(self.arcs) + 1), np.int16)
        nodes, symbols = zip(*self.arcs, strict=True)
        table[symbols, nodes] = range(1, len(self.arcs) + 1)
        return table

    def awaited(self) -> NDArray[np.int64]:
        """For each node, a bit for each symbol that the words after it may open with."""
        opening = [1 << symbol for symbol in range(len(self.symbols))]
        corners, before = sorted(self.corners), None
        while opening != before:
            before = opening.copy()
            for category, symbol in corners:
                opening[category] |= opening[symbol]
        bits = [0] * (len(self.arcs) + 1)
        for node, symbol in self.arcs:
            bits[node] |= opening[symbol]
        size = 8 * (len(opening) // 64 + 1)
        packed = bytearray().join([row.to_bytes(size, "little") for row in bits])
        return np.frombuffer(packed, "<i8").astype(np.int64).reshape(len(bits), -1)


@cache
def _rows(file: str) -> list[list[str]]:
    return read_table(f"relations/{file}.txt", 4)


@cache
def load_grammar(scene: str) -> Grammar:
    return compile_grammar([row for file in SCENES[scene] for row in _rows(file)])


def compile_grammar(rows: list[list[str]]) -> Grammar:
    """A row is a category, a pattern, a meaning and a cost. A category that no row makes matches nothing."""
    meaningful = {category for category, _, meaning, _ in rows if meaning}
    trie = _Trie(list(dict.fromkeys(row[0] for row in rows)))
    meanings = {"": SILENT, "$1": PASS}
    rules: list[Rule] = []
    ends: list[int] = []
    kinds: list[int] = []
    for category, pattern, meaning, cost in rows:
        for node, present in trie.add(category, pattern, meaningful):
            rules.append(Rule(category, meaning, present, float(cost or 0)))
            ends.append(node)
            kinds += trie.symbols[category], meanings.setdefault(meaning, len(meanings))
    order = np.argsort(ends, kind="stable")
    rules = [rules[index] for index in order.tolist()]
    endings = np.searchsorted(np.array(ends)[order], np.arange(len(trie.arcs) + 2)).astype(np.int64)
    table, costs = np.array(kinds, np.int64).reshape(-1, 2)[order], np.array([rule.cost for rule in rules])
    tables = Rules(trie.table(), trie.awaited(), endings, table, costs, trie.symbols[TOP])
    return Grammar(rules, _terminals(trie.symbols), tables)


def _terminals(symbols: dict[str, int]) -> dict[str, list[int]]:
    terminals = defaultdict(list)
    for element, symbol in symbols.items():
        if not element[0].isupper():
            for word in alternatives(element):
                terminals[word].append(symbol)
    return dict(terminals)
