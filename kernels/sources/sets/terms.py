"""The terms that a rule's equation can name: numbers by their roles, and what is worked out from the rest."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce

from ...algebra.expressions import Expression, Number, apply, constant
from .patterns import Given, Line

MOST_ITEMS = 60
MOST_FACTORS = 20


@dataclass(slots=True)
class Terms:
    line: Line
    roles: dict[str, Given] = field(default_factory=dict)
    items: list[Given] = field(default_factory=list)  # the numbers that have no role
    accounted: set[int] = field(default_factory=set)
    values: dict[str, Expression] = field(default_factory=dict)
    covers: dict[str, list[Given]] = field(default_factory=dict)  # numbers that a term rests on but does not show

    def define(self, name: str, value: Expression, covers: Iterable[Given] = ()) -> None:
        self.values[name] = value
        self.covers[name] = list(covers)

    def whole(self, role: str) -> int:
        """The role's value if it is a counting number, and otherwise 0."""
        given = self.roles.get(role)
        return (
            int(given.number.value) if given and given.number.value.denominator == 1 and given.number.value > 0 else 0
        )


def fold(operator: str, operands: Sequence[Expression]) -> Expression:
    return reduce(lambda left, right: apply(operator, left, right), operands)


def falling(top: Number, factors: int) -> Expression:
    """8 * 7 * 6."""
    return fold("*", [top, *(constant(top.value - k) for k in range(1, factors))])


def list_terms(terms: Terms) -> None:
    """Statistics of the items, which are first brought to one unit."""
    items = terms.items
    if not 0 < len(items) <= MOST_ITEMS:
        return
    if _counts_the_rest(terms):
        terms.accounted.add(items.pop(0).number.quantity)
    numbers = _in_one_unit(terms)
    ordered = [number for _, number in sorted(numbers, key=lambda pair: pair[0])]
    written = [number for _, number in numbers]
    terms.define("sum", fold("+", written))
    terms.define("n", constant(len(items)))
    if len(items) == 1:
        terms.define("only", written[0])
        return
    if len(items) == 2:
        terms.define("former", written[0])
        terms.define("latter", written[1])
        if (named := _named_item(terms)) is not None:
            terms.define("named", written[named])
    terms.define("product", fold("*", written))
    terms.define("mean_of_items", apply("/", terms.values["sum"], terms.values["n"]))
    terms.define("least", ordered[0], items)
    terms.define("most", ordered[-1], items)
    half = len(items) // 2
    middle = ordered[half] if len(items) % 2 else apply("/", fold("+", ordered[half - 1 : half + 1]), constant(2))
    terms.define("median", middle, items)
    (value, times), *others = Counter(value for value, _ in numbers).most_common(2)
    if times > 1 and (not others or others[0][1] < times):
        terms.define("mode", next(number for own, number in numbers if own == value), items)
    if all(value > 0 and value.denominator == 1 for value, _ in numbers):
        terms.define("gcf", fold("gcd", written))
        terms.define("multiple", fold("lcm", written))
    elif all(value > 0 for value, _ in numbers):
        terms.define("denominator", fold("lcm", [constant(value.denominator) for value, _ in numbers]), items)


def _named_item(terms: Terms) -> int | None:
    """Which of two pack sizes "packs of plates" means: the one that first follows the word."""
    line = terms.line
    for match, _ in line.find("packs/packages/boxes/bags of W"):
        word = match[0].split()[-1]
        place = line.words.index(word) if word in line.words else len(line.words)
        if word.isalpha() and word in line.words[line.asks[0] :] and place < line.asks[0]:
            own = [k for k, item in enumerate(terms.items) if place == item.token + 1]
            return next(iter(own or [k for k, item in enumerate(terms.items) if place < item.token]), None)
    return None


def _counts_the_rest(terms: Terms) -> bool:
    """The "five" of "five seedlings are 12, 15, 9, 14 and 10 cm tall" is no item."""
    first, *rest = terms.items
    tokens = terms.line.reading.tokens
    if len(rest) < 2 or first.number.value not in (len(rest), len(rest) + ("mean" in terms.roles)):
        return False
    if first.mark not in "nd" or first.quantity.noun <= first.token or tokens[first.quantity.noun].form != "plural":
        return False
    apart = tokens[first.token].clause != tokens[rest[0].token].clause or first.quantity.form != rest[0].quantity.form
    unlike = rest[0].quantity.unit != first.quantity.unit
    return unlike or (apart and rest[1].token - rest[0].token <= 3)


def _in_one_unit(terms: Terms) -> list[tuple[Fraction, Expression]]:
    """In the question's unit if it fits, or else the smallest that any item has."""
    reading = terms.line.reading
    units = [item.quantity.unit for item in terms.items]
    known = [unit for unit in units if unit]
    if not known or len(known) < len(units) or len({unit.dimension for unit in known}) > 1:
        return [(item.number.value, item.number) for item in terms.items]
    asked = [q.unit for q in reading.questions if q.unit and q.unit.dimension == known[0].dimension]
    target = asked[0] if asked else min(known, key=lambda unit: unit.factor)
    scales = [unit.factor / target.factor for unit in known]
    return [
        (item.number.value * scale, item.number if scale == 1 else apply("*", item.number, constant(scale)))
        for item, scale in zip(terms.items, scales, strict=True)
    ]


def weighted_terms(terms: Terms) -> None:
    """Items that come in pairs, each a weight and a value in either order."""
    items = terms.items
    if len(items) % 2 or not 4 <= len(items) <= MOST_ITEMS:
        return
    tokens = terms.line.reading.tokens
    evens, odds = items[::2], items[1::2]

    def counts_things(given: Given) -> bool:
        following = tokens[given.token + 1 : given.token + 2]
        return given.mark == "n" and any(
            token.tag in ("NOUN", "ADJ", "VERB") or token.word == "of" for token in following
        )

    for weights, values in ((evens, odds), (odds, evens)):
        shares = all(w.mark == "p" for w in weights) and sum(w.number.value for w in weights) == 100
        differ = not any(map(counts_things, values)) and values[0].mark != weights[0].mark
        if (
            shares
            or (all(map(counts_things, weights)) and not any(map(counts_things, values)))
            or (differ and len({w.mark for w in weights}) == 1 and values[0].mark == "u" and weights[0].mark != "p")
        ):
            products: list[Expression] = [apply("*", w.number, v.number) for w, v in zip(weights, values, strict=True)]
            terms.define("weighted", fold("+", products))
            terms.define("weights", fold("+", [weight.number for weight in weights]))
            return


def counting_terms(terms: Terms) -> None:
    """Ways to take `taken` things from `pool`, which is the only item if no number has that role."""
    if "pool" not in terms.roles and len(terms.items) == 1:
        terms.roles["pool"] = terms.items[0]
        terms.define("pool", terms.items[0].number)
    if not terms.roles and len(terms.items) == 2:
        terms.roles["taken"], terms.roles["pool"] = sorted(terms.items, key=lambda item: item.number.value)
    pool, taken = terms.whole("pool"), terms.whole("taken")
    if 1 < pool <= MOST_FACTORS:
        terms.define("orders", falling(terms.roles["pool"].number, pool))
    if 0 < taken <= min(pool, MOST_FACTORS):
        arrangements = falling(terms.roles["pool"].number, taken)
        terms.define("arrangements", arrangements, [terms.roles["taken"]])
        terms.define("selections", apply("/", arrangements, falling(terms.roles["taken"].number, taken)))
    for match, _ in terms.line.find("word (\"/') W"):
        letters = match[0].split()[-1]
        if 1 < len(letters) <= MOST_FACTORS:
            repeats = [falling(constant(times), times) for times in Counter(letters).values() if times > 1]
            orders = falling(constant(len(letters)), len(letters))
            terms.define("anagrams", apply("/", orders, fold("*", repeats)) if repeats else orders)


def clock_terms(terms: Terms) -> None:
    """Clock times and durations in hours, and `per_hour`, how many of the unit asked for make an hour."""
    reading, givens = terms.line.reading, terms.line.givens
    clocks = [given for given in givens if given.mark == "c"]
    if len(clocks) == 1:
        terms.define("clock", clocks[0].number)
    elif len(clocks) == 2:
        start, end = sorted(clocks, key=lambda clock: clock is terms.roles.get("end"))
        elapsed: Expression = apply("-", end.number, start.number)
        behind = start.number.value - end.number.value
        if behind > 0:  # past noon where the text has no "p.m.", and otherwise past midnight
            marked = "m" in reading.text[slice(*end.quantity.span)].lower()
            elapsed = apply("+", elapsed, constant(24 if marked or behind >= 12 else 12))
        terms.define("elapsed", elapsed)
        if -behind % 12 < 1:  # less than an hour is told in minutes
            terms.define("minutes", apply("*", elapsed, constant(60)))
    hours: list[Expression] = []
    for given in givens:
        if given.mark == "d" and (unit := given.quantity.unit):
            per_hour = 3600 / unit.factor
            hours.append(given.number if per_hour == 1 else apply("/", given.number, constant(per_hour)))
    if hours:
        terms.define("duration", fold("+", hours))
    if terms.line.holds("?minutes"):
        terms.define("per_hour", constant(60))


def ratio_terms(terms: Terms) -> None:
    """The two counts that "the ratio of cats to dogs" names; a side that names no count is the total."""
    line = terms.line
    first, stop = line.asks
    words = line.words[first:stop]
    if "ratio" not in words or "to" not in words[words.index("ratio") :]:
        return
    start = first + words.index("ratio")
    middle = line.words.index("to", start)
    sides = [_named_count(terms, range(start + 1, middle), range(middle + 1, stop))]
    sides.append(_named_count(terms, range(middle + 1, stop), range(start + 1, middle)))
    if sides[0] and sides[1] and sides[0] != sides[1]:
        others = [item for item in terms.items if item.mark == "n"]
        terms.define("antecedent", sides[0], others)
        terms.define("consequent", sides[1])


def _named_count(terms: Terms, side: range, other: range) -> Expression | None:
    line = terms.line
    tokens = line.reading.tokens
    numbers = {item.token: number for item, (_, number) in zip(terms.items, _in_one_unit(terms), strict=True)}
    if own := [item for item in terms.items if item.token in side]:
        return numbers[own[0].token]
    lemmas = {tokens[i].lemma for i in side if tokens[i].tag in ("NOUN", "ADJ", "NAME", "VERB")}
    lemmas -= {tokens[i].lemma for i in other}
    named = [item for item in terms.items if lemmas & kind_words(line, item)]
    whole = terms.roles.get("whole")
    if any(line.words[i] in ("total", "all") for i in side) or (
        whole and lemmas & kind_words(line, whole) and not named
    ):
        return whole.number if whole else terms.values.get("sum")
    if len(named) == 1:
        return numbers[named[0].token]
    return apply("-", whole.number, terms.values["sum"]) if whole and not named and "sum" in terms.values else None


def kind_words(line: Line, given: Given) -> set[str]:
    """The words that say what a number counts: "4 red pens", "4 of them are red"."""
    tokens = line.reading.tokens
    words: set[str] = set()
    for token in tokens[given.token + 1 : given.token + 7]:
        if token.tag in ("NOUN", "ADJ", "NAME") or (token.tag == "VERB" and not words):
            words.add(token.lemma)
        elif token.tag in ("NUM", "CONJ", "PUNCT", "SUB") or (token.tag == "PREP" and token.word != "of"):
            break
    return words
