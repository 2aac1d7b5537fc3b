"""Worlds: a few quantities tied by arithmetic. A story asks for one of them and states enough of the others."""

import ast
import operator
from fractions import Fraction
from functools import cache
from random import Random
from typing import NamedTuple, TypeAlias

from ...tables import read_table
from .phrases import patterns

Tree: TypeAlias = "str | int | tuple[str, Tree, Tree]"
"""A quantity's name, a constant, or an operator and its operands."""

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_INVERSE = {"+": "-", "-": "+", "*": "/", "/": "*"}
_FIXED_RANGES = {"few": (2, 9), "dozen": (2, 16), "many": (10, 60), "crowd": (60, 400)}
_RANGES = {"n", "big", "price", "measure", "percent", *_FIXED_RANGES}
_MOST_OPERATIONS = 4
_DRAWS = 60


class Fact(NamedTuple):
    name: str
    definition: Tree  # the name of a range, or arithmetic on earlier facts
    pattern: str
    slots: list[str]

    @property
    def free(self) -> bool:
        return self.definition in _RANGES

    def can(self, role: str) -> bool:
        return (self.pattern, role) in patterns()


class World(NamedTuple):
    weight: float
    themes: list[str]
    ordered: bool  # its facts happen in turn, so they cannot be shuffled
    facts: dict[str, Fact]


class Story(NamedTuple):
    asked: str
    stated: dict[str, str]  # each fact given as a number, relevant or not, and that number
    vague: set[str]  # the facts that matter but have no number
    formula: str


def _tree(node: ast.expr) -> Tree:
    if isinstance(node, ast.BinOp):
        return _SIGNS[type(node.op)], _tree(node.left), _tree(node.right)
    return node.id if isinstance(node, ast.Name) else int(ast.unparse(node))


@cache
def worlds() -> list[World]:
    found: list[World] = []
    for name, definition, wording in read_table("generate/worlds.txt", 3):
        if name in ("sequence", "scene"):
            found.append(World(float(definition), wording.split(), name == "sequence", {}))
        else:
            pattern, *slots = wording.split()
            found[-1].facts[name] = Fact(name, _tree(ast.parse(definition, mode="eval").body), pattern, slots)
    return found


def _names(tree: Tree) -> list[str]:
    if isinstance(tree, tuple):
        return _names(tree[1]) + _names(tree[2])
    return [tree] if isinstance(tree, str) else []


def _value(tree: Tree, values: dict[str, Fraction]) -> Fraction:
    if isinstance(tree, tuple):
        return _OPERATORS[tree[0]](_value(tree[1], values), _value(tree[2], values))
    return values[tree] if isinstance(tree, str) else Fraction(tree)


def _draw(kind: str, scale: int, decimals: bool, random: Random) -> Fraction:
    if kind in _FIXED_RANGES:
        return Fraction(random.randint(*_FIXED_RANGES[kind]))
    if kind == "percent":
        return Fraction(random.choice((10, 15, 20, 25, 30, 40, 50, 60, 75, 80)))
    if kind in ("price", "measure"):
        return Fraction(random.randint(6, 300) * 5, 100) if decimals else Fraction(random.randint(2, 25))
    return Fraction(random.randint(2, scale) if kind == "n" else random.randint(scale // 2, 3 * scale))


def draw_values(world: World, random: Random) -> dict[str, Fraction]:
    """Positive values, whole unless a price or measure is among them; empty if a few draws find none."""
    scale = random.choice((12, 12, 20, 30, 30, 60, 300))
    decimals = random.random() < 0.3 and any(fact.definition in ("price", "measure") for fact in world.facts.values())
    for _ in range(_DRAWS):
        values: dict[str, Fraction] = {}
        for name, fact in world.facts.items():
            value = (
                _draw(str(fact.definition), scale, decimals, random) if fact.free else _value(fact.definition, values)
            )
            if value <= 0 or (value * (100 if decimals else 1)).denominator > 1:
                break
            values[name] = value
        else:
            return values
    return {}


def _isolate(name: str, tree: Tree, other_side: Tree) -> Tree:
    while isinstance(tree, tuple):
        sign, left, right = tree
        if name in _names(left):
            tree, other_side = left, (_INVERSE[sign], other_side, right)
        elif sign in "+*":
            tree, other_side = right, (_INVERSE[sign], other_side, left)
        else:
            tree, other_side = right, (sign, left, other_side)
    return other_side


def _ways(world: World, name: str, hidden: set[str]) -> list[Tree]:
    """The formulas for one fact that need no hidden fact. Only a fact that can be stated is worked back from."""
    ways = [] if world.facts[name].free else [world.facts[name].definition]
    for fact in world.facts.values():
        if not fact.free and _names(fact.definition).count(name) == 1:
            ways.append(_isolate(name, fact.definition, fact.name))
    return [way for way in ways if hidden.isdisjoint(_names(way))]


def _expand(world: World, tree: Tree, hidden: set[str], given: set[str], random: Random) -> "Tree | None":
    """The tree over given facts alone. Each fact met is added to those given or to those hidden."""
    if isinstance(tree, tuple):
        left = _expand(world, tree[1], hidden, given, random)
        right = _expand(world, tree[2], hidden, given, random)
        return None if left is None or right is None else (tree[0], left, right)
    if isinstance(tree, int) or tree in given:
        return tree
    if tree in hidden:
        return None
    fact = world.facts[tree]
    ways = _ways(world, tree, hidden | {tree})
    if fact.can("say") and (not ways or random.random() < (0.93 if fact.free else 0.5)):
        given.add(tree)
        return tree
    hidden.add(tree)
    return _expand(world, random.choice(ways), hidden, given, random) if ways else None


def _written(value: Fraction) -> str:
    return str(value) if value.denominator == 1 else f"{float(value):.2f}"


def _show(tree: Tree, numbers: dict[str, str], outer: int = 0) -> str:
    if not isinstance(tree, tuple):
        return numbers[tree] if isinstance(tree, str) else str(tree)
    sign, left, right = tree
    rank = 1 if sign in "+-" else 2
    text = f"{_show(left, numbers, rank)} {sign} {_show(right, numbers, rank + 1)}"
    return f"({text})" if rank < outer else text


def plan(world: World, values: dict[str, Fraction], random: Random) -> Story | None:
    """Choose a question and what to state. None if the choice makes a poor problem."""
    askable = [fact for fact in world.facts.values() if fact.can("ask")]
    asked = random.choices(askable, [1 if fact.free else 2.5 for fact in askable])[0].name
    hidden, given = {asked}, set[str]()
    ways = _ways(world, asked, hidden)
    tree = _expand(world, random.choice(ways), hidden, given, random) if ways else None
    if tree is None or len(_names(tree)) > min(len(given) + 1, _MOST_OPERATIONS + 1):
        return None
    if len(_names(tree)) > len(given) and any(not world.facts[name].free for name in given):
        return None  # a number used twice while working backwards nearly always cancels
    spare = [name for name, fact in world.facts.items() if fact.free and fact.can("say") and name not in hidden | given]
    noise = random.sample(spare, min(len(spare), random.choice((0, 0, 1, 1, 1, 2))))
    stated = {name: _written(values[name]) for name in world.facts if name in given or name in noise}
    if len(set(stated.values())) < len(stated) or "1" in stated.values():
        return None
    return Story(asked, stated, hidden, _show(tree, stated))
