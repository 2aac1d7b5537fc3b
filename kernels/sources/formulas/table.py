"""The topics of data/formulas/: their variables, formulas and cue words. docs/formulas.md gives the row formats."""

import re
from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from ...algebra.expressions import Expression
from ...algebra.parser import parse_equations
from ...tables import DATA, read_table
from ...text.units import DIMENSIONS, Unit, unit_named

NO_DIMENSION = (0,) * len(DIMENSIONS)
SYMBOL = re.compile(r"\b(?!pi\b)[A-Za-z]\w*\b(?!\()")
_MARKS = "<>?~"
_GATING = ("words", "list", "measure", "topic")
_OPTIONS = ("signed", "spare", "stated")


class Condition(NamedTuple):
    """Holds if the text has a phrase of every set in `needed` and none of `barred`."""

    needed: tuple[frozenset[str], ...]
    barred: frozenset[str]

    def holds(self, phrases: Set[str]) -> bool:
        for group in self.needed:
            if group.isdisjoint(phrases):
                return False
        return self.barred.isdisjoint(phrases)


class Term(NamedTuple):
    """A variable of a topic."""

    symbol: str
    label: str
    unit: Unit | None
    bare: float  # the cost of binding it on its dimension alone
    signed: bool
    bit: int
    spare: bool = False  # often given without being needed, as the mass of a falling body is

    @property
    def dimension(self) -> tuple[int, ...]:
        return self.unit.dimension if self.unit else NO_DIMENSION


class Formula(NamedTuple):
    name: str
    text: str
    condition: Condition
    cost: float
    assumption: str
    bits: tuple[int, ...]  # one for each of its variables
    mask: int
    rivalry: int = 0  # a chain holds no two formulas that share a bit of this


class Cue(NamedTuple):
    mark: str  # where the phrase must stand: one of _MARKS, or "" for a name
    symbols: tuple[str, ...]  # several for "dimensions"


@dataclass(slots=True)
class Topic:
    name: str
    condition: Condition
    si: bool  # work in SI units, and not in the problem's own
    cost: float
    terms: dict[str, Term] = field(default_factory=dict)
    formulas: list[Formula] = field(default_factory=list)
    cues: dict[str, list[Cue]] = field(default_factory=dict)
    doubts: list[tuple[frozenset[str], float]] = field(default_factory=list)
    free: tuple[str, ...] = ()  # the variables that fix a figure's size
    nouns: frozenset[str] = frozenset()  # that name the figure, for a problem with two
    stated: int = 0  # the mask of variables that are given or asked for, and never found on the way
    owners: dict[str, str] = field(default_factory=dict)  # of a body's speed, say, the symbol of that body's mass


class Library:
    """Every topic, and an index of the phrases that they look for."""

    def __init__(self) -> None:
        self.topics: dict[str, Topic] = {}
        self.classes: dict[str, list[str]] = {}
        self.words: set[str] = set()  # the phrases of one word
        self.phrases: dict[str, dict[str, dict[str, list[str]]]] = {}  # by first two words: each and its other words
        self.triggers: dict[str, list[Topic]] = {}
        self.measures: dict[tuple[int, ...], list[str]] = {}  # by dimension, phrases such as "@speed"

    def expand(self, cell: str) -> list[str]:
        """The phrases of a cell with their marks, each $class replaced by its members."""
        found = []
        for entry in cell.split():
            phrase = entry.lstrip(_MARKS + "!")
            if phrase[0] == "$" and len(phrase) > 1:
                found += [entry[: -len(phrase)] + member for member in self.classes[phrase[1:]]]
            elif "_" not in phrase:
                self.words.add(phrase)
                found.append(entry)
            else:
                first, second, *rest = (word.replace(" ", "_") for word in phrase.replace("___", "_ _").split("_"))
                self.phrases.setdefault(first, {}).setdefault(second, {})[phrase] = rest
                found.append(entry)
        return found

    def condition(self, cell: str) -> Condition:
        groups = [self.expand(part) for part in cell.split("&")]
        needed = (frozenset(phrase for phrase in group if phrase[0] != "!") for group in groups)
        barred = frozenset(phrase[1:] for group in groups for phrase in group if phrase[0] == "!")
        return Condition(tuple(filter(None, needed)), barred)

    def add(self, kind: str, cells: list[str]) -> None:
        name = cells[0]
        if name in (self.topics if kind == "topic" else self.classes if kind in ("words", "list") else ()):
            raise ValueError("name, which is taken")
        if kind in ("words", "list"):  # a list is for the code to consult, and is not looked for in the text
            self.classes[name] = self.expand(cells[1]) if kind == "words" else cells[1].split()
            return
        if kind == "measure":
            self.measures.setdefault(_unit(cells[1]).dimension, []).append(name)
            return
        if kind == "topic":
            self.topics[name] = topic = Topic(name, self.condition(cells[1]), cells[2] == "SI", float(cells[3] or 0))
            for phrase in topic.condition.needed[0] if topic.condition.needed else ():
                self.triggers.setdefault(phrase, []).append(topic)
            return
        topic = next(reversed(self.topics.values()))
        if kind == "variable":
            self.add_variable(topic, *cells)
        elif kind == "formula":
            bits = tuple({topic.terms[symbol].bit: 0 for symbol in SYMBOL.findall(cells[1])})
            cost = float(cells[3] or 0)
            topic.formulas.append(Formula(name, cells[1], self.condition(cells[2]), cost, cells[4], bits, sum(bits)))
        elif kind == "cues":
            self.add_cues(topic, tuple(name.split()), cells[1])
        elif kind == "doubt":
            topic.doubts.append((frozenset(self.expand(name)), float(cells[1])))
        elif kind == "free":
            topic.free = tuple(topic.terms[symbol].symbol for symbol in name.split())
            topic.nouns = frozenset(self.expand(cells[1]))
        elif kind == "rivals":
            bit, starts = 1 << max(f.rivalry for f in topic.formulas).bit_length(), tuple(name.split(", "))
            topic.formulas = [f._replace(rivalry=f.rivalry | bit * f.name.startswith(starts)) for f in topic.formulas]
        elif kind == "belongs":
            topic.owners[topic.terms[name].symbol] = topic.terms[cells[1]].symbol
        elif kind == "like":
            model = self.topics[name]
            topic.stated = model.stated
            topic.terms, topic.formulas, topic.doubts = dict(model.terms), list(model.formulas), list(model.doubts)
            topic.cues = {phrase: list(cues) for phrase, cues in model.cues.items()}
        else:
            raise KeyError(kind)

    def add_variable(self, topic: Topic, symbol: str, label: str, unit_name: str, cues: str, options: str) -> None:
        unit, bit = None if unit_name in ("", "-") else _unit(unit_name), 1 << len(topic.terms)
        bare = float(next((word for word in options.split() if word not in _OPTIONS), 4))
        topic.terms[symbol] = Term(symbol, label, unit, bare, "signed" in options, bit, "spare" in options)
        topic.stated |= bit * ("stated" in options)
        self.add_cues(topic, (symbol,), cues)

    def add_cues(self, topic: Topic, symbols: tuple[str, ...], cell: str) -> None:
        for entry in self.expand(cell):
            mark = entry[0] if entry[0] in _MARKS else ""
            topic.cues.setdefault(entry[len(mark) :], []).append(Cue(mark, symbols))


def _unit(name: str) -> Unit:
    if unit := unit_named(name):
        return unit
    raise KeyError(name)


@cache
def gates() -> Library:
    """Classes of words, and topics with only their conditions: enough to tell that most texts need no formula."""
    return _read("*", _GATING)


@cache
def library(name: str = "*") -> Library:
    """The whole of one file of data/formulas/, or of all."""
    return _read(name, ())


def _read(pattern: str, kinds: tuple[str, ...]) -> Library:
    """words.txt is read first, for its classes serve every file."""
    found = Library()
    names = {path.name for path in (DATA / "formulas").glob(f"{pattern}.txt")} - {"words.txt"}
    for name in ["words.txt", *sorted(names)]:
        for kind, *cells in _rows(name):
            try:
                if not kinds or kind in kinds:
                    found.add(kind, cells)
            except (KeyError, ValueError, StopIteration) as error:
                raise ValueError(f"data/formulas/{name}: the {kind} row {cells[0]!r} has a bad {error}") from error
    return found


@cache
def _rows(name: str) -> list[list[str]]:
    return read_table(f"formulas/{name}", 6)


@cache
def parsed(text: str) -> tuple[Expression, Expression, list[str]]:
    """The two sides of a formula, and the symbol of each Unknown."""
    (equation,), symbols = parse_equations([text])
    return equation.left, equation.right, symbols


def has_any(phrases: Iterable[str], name: str) -> bool:
    """Whether a member of the named class of words is among the phrases."""
    return not members(name).isdisjoint(phrases)


@cache
def members(name: str) -> frozenset[str]:
    return frozenset(gates().classes[name])
