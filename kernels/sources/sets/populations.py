"""What a draw can give (a die, a deck, the contents of a bag), and the parts of it that a question names."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ...algebra.expressions import Expression, Number, apply, constant
from ...algebra.numeric import evaluate
from ...tables import read_table
from .integers import Integers, find_conditions
from .patterns import Given, word_list
from .terms import Terms, fold, kind_words

MOST_CELLS = 1000


class Population(NamedTuple):
    """Divided into cells, each of some size; a kind is a set of cells."""

    cells: frozenset[int]
    total: Expression
    kinds: dict[str, frozenset[int]]
    replaces: bool
    givens: list[Given]
    sizes: Sequence[Expression] = ()  # empty where every cell is one thing
    values: Integers | None = None  # the number on each cell

    def size(self, cells: frozenset[int]) -> Expression:
        return fold("+", [self.sizes[cell] for cell in sorted(cells)]) if self.sizes and cells else constant(len(cells))

    def share(self, cells: frozenset[int], same: int, drawn: int) -> Expression:
        """The chance of these cells once `drawn` things are gone, `same` of them from these cells."""
        if self.total == constant(1):
            return self.size(cells)
        return apply("/", _less(self.size(cells), same), _less(self.total, drawn))


class Event(NamedTuple):
    cells: frozenset[int]
    times: int  # "2 red"; 0 if unsaid
    givens: list[Given]


def _less(size: Expression, taken: int) -> Expression:
    return constant(round(evaluate(size, ())) - taken) if taken else size


def find_population(terms: Terms) -> Population | None:
    line = terms.line
    replaces = line.holds("with replacement ; BACK") and not line.holds("without/not/no _ BACK/replacement")
    if "chance_given" in terms.roles:
        return _trial(terms)
    if letters := _letters(terms, replaces):
        return letters
    if line.holds("DIE") or "high" in terms.roles or "sides" in terms.roles:
        return _numbered(terms, replaces or line.holds("DIE/spin*"))
    if bag := _bag(terms, replaces or line.holds("spin*")):
        return bag
    for name, cues in (
        ("deck", "deck/pack/cards/card"),
        ("coin", "coin/coins & toss*/flip*/throw*"),
        ("birth", "boy*/girl*"),
    ):
        if line.holds(cues):
            size, kinds = _stock(name)
            sizes = [given for given in line.givens if given.number.value == size > 2]
            return Population(frozenset(range(size)), constant(size), kinds, replaces or size == 2, sizes)
    return None


@cache
def _stock(name: str) -> tuple[int, dict[str, frozenset[int]]]:
    kinds = {}
    for population, words, spans in read_table("sets/kinds.txt", 3):
        if population == name:
            cells = frozenset(cell for span in spans.split() for cell in range(*map(int, span.split(":"))))
            kinds.update(dict.fromkeys(words.split(), cells))
    return max(map(max, kinds.values())) + 1, kinds


def _numbered(terms: Terms, replaces: bool) -> Population | None:
    low = int(terms.roles["low"].number.value) if "low" in terms.roles else 1
    high = terms.whole("high") or terms.whole("sides") or 6
    if not 0 < high - low < MOST_CELLS or abs(low) > 1e9:
        return None
    size = high - low + 1
    givens = [terms.roles[role] for role in ("low", "high", "sides") if role in terms.roles]
    givens += [given for given in terms.items if given.number.value == size and given.token < terms.line.asks[0]]
    return Population(frozenset(range(size)), constant(size), {}, replaces, givens, values=np.arange(low, high + 1))


def _letters(terms: Terms, replaces: bool) -> Population | None:
    """The letters of a word, which the question names singly or as vowels and consonants."""
    line = terms.line
    word = next((match[0].split()[-1] for match, _ in line.find("word W")), "")
    if not (1 < len(word) < 30 and word.isalpha() and line.holds("letter/letters")):
        return None
    cells = frozenset(range(len(word)))
    named = {token.word for token in line.reading.tokens[line.asks[0] :] if token.tag == "LETTER"}
    kinds = {letter: frozenset(k for k in cells if word[k] == letter) for letter in named}
    kinds["vowel"] = frozenset(k for k in cells if word[k] in "aeiou")
    kinds["consonant"] = cells - kinds["vowel"]
    return Population(cells, constant(len(word)), kinds, replaces, [])


def _trial(terms: Terms) -> Population | None:
    """One thing that happens with a stated probability."""
    given = terms.roles["chance_given"]
    chance = Number(given.number.value / 100, given.number.quantity) if given.mark == "p" else given.number
    if not 0 < chance.value < 1 or "chance_given2" in terms.roles:
        return None
    reading = terms.line.reading
    first, stop = reading.sentences[reading.tokens[given.token].sentence]
    words = {t.lemma for t in reading.tokens[first : min(stop, terms.line.asks[0])] if t.tag in ("NOUN", "VERB", "ADJ")}
    kinds = dict.fromkeys(words - {"probability", "chance"}, frozenset([0]))
    return Population(frozenset((0, 1)), constant(1), kinds, True, [given], [chance, apply("-", constant(1), chance)])


def _bag(terms: Terms, replaces: bool) -> Population | None:
    line = terms.line
    items = [item for item in terms.items if item.mark == "n" and not line.asks[0] <= item.token < line.asks[1]]
    whole = terms.roles.get("whole")
    summed = len(items) > 2 and items[0].number.value == sum(item.number.value for item in items[1:])
    listed = summed and items[1].token - items[0].token < 5 and line.words[items[1].token - 1] in (",", "and")
    if not whole and summed and not (listed and line.reading.tokens[items[0].token + 1].tag == "ADJ"):
        whole = items.pop(0)
    if len(items) + bool(whole) < 2 or len(items) > 12 or any(item.number.value.denominator > 1 for item in items):
        return None
    sizes: list[Expression] = [item.number for item in items]
    described = [kind_words(line, item) for item in items]
    total = whole.number if whole else fold("+", sizes)
    if whole and (rest := whole.number.value - sum(item.number.value for item in items)):
        if rest < 0:
            return None
        sizes.append(apply("-", whole.number, fold("+", sizes)))
        others = [match[0].split()[-1] for match, _ in line.find("rest/others/remaining/remainder _ be W")]
        described.append({*others, *(word.removesuffix("s") for word in others)})
    common = kind_words(line, whole) if whole else set()
    # The noun of "3 red and 4 blue pens" belongs to both.
    if not whole and len(described[-1]) > len(described[0]):
        common = {line.reading.tokens[items[-1].quantity.noun].lemma}
    kinds = {
        word: frozenset(k for k, own in enumerate(described) if word in own) for words in described for word in words
    }
    kinds = {word: cells for word, cells in kinds.items() if len(cells) < len(sizes) and word not in common}
    return Population(frozenset(range(len(sizes))), total, kinds, replaces, [*items, *filter(None, [whole])], sizes)


def find_events(terms: Terms, population: Population, draws: int, skipped: list[Given]) -> list[Event]:
    """What the question wants of each draw. Kinds side by side narrow each other, and "or" widens."""
    line = terms.line
    events: list[Event] = []
    alternatives: frozenset[int] = frozenset()
    current: frozenset[int] | None = None
    count, negated, position = 0, False, line.asks[0]
    givens: list[Given] = []
    for first, stop, cells, own in [*_mentions(terms, population, skipped), (line.asks[1], 0, frozenset(), [])]:
        between = line.words[position:first]
        joined = "or" in between or "nor" in between
        if current is not None and (
            not stop or (draws > 1 and not joined and {"and", "then", ",", "by"} & set(between))
        ):
            wanted = alternatives | current
            events.append(Event(population.cells - wanted if negated else wanted, count, givens))
            alternatives, current, count, negated, givens = frozenset(), None, 0, False, []
        negation = any(word in word_list("NOT") for word in between) or (draws == 1 and "neither" in between)
        if current is None:
            negated = negation
            numbers = [g for g in line.givens if position <= g.token < first and g.mark == "n" and g not in skipped]
            if numbers and numbers[-1].number.value.denominator == 1 and 1 <= numbers[-1].number.value <= draws:
                count, givens = int(numbers[-1].number.value), numbers[-1:]
            current = cells
        elif joined or "," in between:
            alternatives, current = alternatives | current, cells
        elif population.total == constant(1):
            negated = negated or negation  # every word of "it rains tomorrow" names the one event
        else:
            current = current - cells if negation else current & cells
        givens = givens + own
        position = stop
    if not events and line.holds("?same") and population.sizes:
        return [Event(frozenset([cell]), 0, []) for cell in sorted(population.cells)]
    return events


def _mentions(
    terms: Terms, population: Population, skipped: list[Given]
) -> list[tuple[int, int, frozenset[int], list[Given]]]:
    line = terms.line
    first, stop = line.asks
    tokens = line.reading.tokens
    if population.values is None:
        names = (
            (i, tokens[i].lemma if tokens[i].lemma in population.kinds else tokens[i].word) for i in range(first, stop)
        )
        return [
            (i, i + 1, population.kinds[name], [])
            for i, name in names
            if name in population.kinds and tokens[i].tag != "DET"
        ]
    taken = [*skipped, *terms.roles.values()]
    return [
        (c.first, c.stop, frozenset(np.flatnonzero(c.mask(population.values)).tolist()), c.givens)
        for c in find_conditions(line, first, stop)
        if not any(given in taken for given in c.givens)
    ]
