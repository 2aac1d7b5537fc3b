"""The tables of data/rates/, compiled. A set of marks is an integer with one bit a mark."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from ...tables import read_table

# Marks that the code works out; every other mark is a cue in cues.txt.
STRUCTURAL = (
    "money", "percent", "time", "length", "speed", "bulk", "flow", "count", "bare", "clock", "other", "fraction",
    "per", "attributive", "small", "one", "year", "decimal", "asking", "again", "offset", "scale", "than",
    "worth", "top", "middle", "paired", "alone", "varying", "elapsed", "plural", "near", "sole", "half",
    "marked", "digits", "stranger", "strange_name",
)  # fmt: skip
SCOPES = ("", "<", ">", "@")  # in the number's segment, just before it, just after it, anywhere in the problem
GAP = "*"
NUMBER = "#"


Rule = tuple[int, int, float | None]
"""The marks needed, those forbidden, and the weight; None rules the role out."""


class Implied(NamedTuple):
    """A rate that a word carries: a dime is 1/10 of "money", a hen has 2 of "leg"."""

    name: str
    worth: str
    value: Fraction


@dataclass(slots=True)
class Branch:
    """A node of the tree of cue phrases: the cues of the phrase that ends here, and the words that may follow."""

    cues: int = 0
    next: "dict[str, Branch]" = field(default_factory=dict)


class Lexicon(NamedTuple):
    bits: dict[str, int]  # by name, with its scope's sign
    width: int  # how far a mark is shifted from one scope to the next
    phrases: dict[str, Branch]  # by first word
    implied: dict[str, list[Implied]]  # by the last word of the name


@cache
def lexicon() -> Lexicon:
    rows = read_table("rates/cues.txt", 2)
    names = list(dict.fromkeys([*STRUCTURAL, *(name for name, _ in rows)]))
    bits = {
        sign + name: 1 << (k + scope * len(names)) for scope, sign in enumerate(SCOPES) for k, name in enumerate(names)
    }
    root = Branch()
    for name, entries in rows:
        for entry in entries.split(", "):
            branch = root
            for word in entry.replace("COMMA", ",").split():
                branch = branch.next.get(word) or branch.next.setdefault(word, Branch())
            branch.cues |= bits[name]
    implied: dict[str, list[Implied]] = {}
    for worth, value, entries in read_table("rates/implied.txt", 3):
        for name in entries.split(", "):
            implied.setdefault(name.split()[-1], []).append(Implied(name, worth, Fraction(value)))
    return Lexicon(bits, len(names), root.next, implied)


@cache
def mask(names: str) -> int:
    """The marks named, with spaces between them."""
    bits = lexicon().bits
    return sum(bits[name] for name in set(names.split()))


@cache
def rules(table: str) -> dict[str, list[Rule]]:
    """For each role that a table offers, its rules in the order of data/rates/<table>.txt."""
    by_role: dict[str, list[Rule]] = {}
    for role, condition, weight in read_table(f"rates/{table}.txt", 3):
        terms = condition.split()
        forbidden = mask(" ".join(term[1:] for term in terms if term[0] == "!"))
        choices = [0]
        for term in terms:
            if term[0] != "!":
                choices = [needed | mask(name) for needed in choices for name in term.split("/")]
        value = None if weight == "no" else float(weight)
        by_role.setdefault(role, []).extend([(needed, forbidden, value) for needed in choices])
    return by_role


@cache
def relevant(table: str) -> int:
    """Every mark that a table's rules look at."""
    marks = 0
    for role_rules in rules(table).values():
        for needed, forbidden, _ in role_rules:
            marks |= needed | forbidden
    return marks
