"""The rule rows of data/relations/, compiled into the integer arrays that the chart kernel takes."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...jit.chart import NEVER, PASS, SILENT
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
    file: str


@dataclass(slots=True, frozen=True)
class Grammar:
    rules: list[Rule]
    terminals: dict[str, list[int]]  # the symbols that a word, a ~lemma or a <TAG> matches
    trie: NDArray[np.int16]
    endings: NDArray[np.int64]
    rule_table: NDArray[np.int64]
    costs: dict[str, NDArray[np.float64]]  # of each rule, in each scene
    unfinished: dict[str, NDArray[np.bool_]]  # the trie nodes from which a scene's rules go on
    top: int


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
    def __init__(self) -> None:
        self.symbols: dict[str, int] = {}
        self.arcs: dict[tuple[int, int], int] = {}

    def follow(self, node: int, element: str) -> int:
        symbol = self.symbols.setdefault(element, len(self.symbols))
        return self.arcs.setdefault((node, symbol), len(self.arcs) + 1)

    def add(self, pattern: str, meaningful: set[str]) -> list[tuple[int, tuple[bool, ...]]]:
        """The node at which each form of the pattern ends, and which of the meaningful parts that form has."""
        forms: list[tuple[int, tuple[bool, ...]]] = [(0, ())]
        for written in pattern.split():
            element = written.removesuffix("?")
            taken, left_out = ((True,), (False,)) if element in meaningful else ((), ())
            longer = [(self.follow(node, element), present + taken) for node, present in forms]
            forms = longer if element == written else longer + [(node, present + left_out) for node, present in forms]
        return [form for form in forms if form[0]]

    def table(self) -> NDArray[np.int16]:
        table = np.zeros((len(self.symbols), len(self.arcs) + 1), np.int16)
        nodes, symbols = np.array(list(self.arcs)).T
        table[symbols, nodes] = list(self.arcs.values())
        return table

    def leading_to(self, ends: list[int]) -> NDArray[np.bool_]:
        """For each node, whether one of `ends` lies below it."""
        parents = np.array([0, *(node for node, _ in self.arcs)])
        above, nodes = np.zeros(len(parents), np.bool_), np.array(ends)
        while nodes.any():
            nodes = parents[nodes]
            above[nodes] = True
        return above


@cache
def load_grammar() -> Grammar:
    files = dict.fromkeys(file for names in SCENES.values() for file in names)
    rows = [(file, *row) for file in files for row in read_table(f"relations/{file}.txt", 4)]
    meaningful = {category for _, category, _, meaning, _ in rows if meaning}
    trie = _Trie()
    ends: list[tuple[int, Rule]] = []
    for file, category, pattern, meaning, cost in rows:
        trie.symbols.setdefault(category, len(trie.symbols))
        for node, present in trie.add(pattern, meaningful):
            ends.append((node, Rule(category, meaning, present, float(cost or 0), file)))
    ends.sort(key=lambda end: end[0])
    rules = [rule for _, rule in ends]
    counts = np.bincount([node for node, _ in ends], minlength=len(trie.arcs) + 1).tolist()
    meanings = {"": SILENT, "$1": PASS}
    rule_table = [(trie.symbols[rule.category], meanings.setdefault(rule.meaning, len(meanings))) for rule in rules]
    costs = {
        scene: np.array([rule.cost if rule.file in SCENES[scene] else NEVER for rule in rules]) for scene in SCENES
    }
    unfinished = {
        scene: trie.leading_to([node for node, rule in ends if rule.file in SCENES[scene]]) for scene in SCENES
    }
    terminals = _terminals(trie.symbols, {row[1] for row in rows})
    endings = np.array([0, *accumulate(counts)], np.int64)
    return Grammar(
        rules, terminals, trie.table(), endings, np.array(rule_table, np.int64), costs, unfinished, trie.symbols[TOP]
    )


def _terminals(symbols: dict[str, int], categories: set[str]) -> dict[str, list[int]]:
    terminals = defaultdict(list)
    for element, symbol in symbols.items():
        if element in categories:
            continue
        if element[0].isupper():
            raise ValueError(f"data/relations: no rule makes the category {element}")
        for word in alternatives(element):
            terminals[word].append(symbol)
    return dict(terminals)
