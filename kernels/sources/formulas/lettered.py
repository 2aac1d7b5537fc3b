"""Binds the letters of a formula given in the text to the numbers in its prose, and finds a quadratic's extreme."""

from fractions import Fraction
from functools import cache
from itertools import permutations
from typing import NamedTuple

from ...algebra.expressions import Equation, Expression, Number, Unknown, apply, constant, leaves, scaled
from ...algebra.rationals import rational_value
from ...setup.structure import Asked, Setup, Variable
from ...tables import read_table
from ...text.reading import Reading
from ...text.units import unit_at, unit_named
from ..outcome import settle
from .calculus import read_law
from .chaining import UNUSED
from .engine import PROPOSER
from .givens import Given, find_givens
from .phrases import Phrases
from .table import has_any, members
from .written import Written, find_written, substituted

MOST_LETTERS = 5


Option = tuple[list[float], Expression, Given | None]
"""How well a value fits each letter, the value, and the measurement that it comes from."""


class Meaning(NamedTuple):
    words: dict[str, float]  # that point to the letter, each with its weight
    label: str
    unit: str | None


@cache
def _conventions() -> dict[str, list[str]]:
    return {letter: words.split() for letters, words in read_table("letters.txt", 2) for letter in letters.split()}


def read_lettered(reading: Reading, phrases: Phrases) -> list[Setup]:
    written = find_written(reading)
    values = {w.letters[0]: w.equation.right for w in written if _is_value(w)}
    formulas = [w for w in written if not _is_value(w)]
    if len(formulas) != 1 or len(formulas[0].letters) > MOST_LETTERS:
        return []
    formula = formulas[0]
    if found_by_law := read_law(reading, phrases, formula):
        return found_by_law
    if not _has_story(reading, phrases, written):
        return []
    givens = [g for g in find_givens(reading) if not any(w.first <= g.first < w.stop for w in written)]
    meanings = [_meaning(reading, formula, letter) for letter in formula.letters]
    known = {slot: values[letter] for slot, letter in enumerate(formula.letters) if letter in values}
    open_slots = [slot for slot in range(len(meanings)) if slot not in known]
    asks = [_asking(reading, formula, meanings, q.first, q.stop) for q in reading.questions]
    if (
        len(open_slots) == 2
        and has_any(phrases, "extreme")
        and (found := _extreme(reading, formula, meanings, asks, known))
    ):
        found.score -= 1.0 * len(givens)
        return [found]
    if len(open_slots) == 1:  # "solve 3c = 51" repeats the numbers of the story
        return _solved(reading, formula, meanings, known, 0.3 + 0.1 * len(givens), givens)
    options: list[Option] = [(_fit(reading, given, meanings), given.value, given) for given in givens[:MOST_LETTERS]]
    options += _implied(reading, phrases, formula)
    ranked = []
    for target in open_slots:
        others = [slot for slot in open_slots if slot != target]
        for chosen in permutations(options, len(others)):
            fit = sum(option[0][slot] for option, slot in zip(chosen, others, strict=True)) + asks[-1][target]
            left = sum(all(given is not option[2] for option in chosen) for given in givens)
            ranked.append((0.5 * UNUSED * left - fit - 0.15 * (target == 0), left, target, others, chosen))
    ranked.sort(key=lambda entry: entry[0])
    setups = []
    for rank, left, _, others, chosen in ranked[:2]:
        bound = {
            slot: _plain(option[1], option[2], meanings[slot]) for option, slot in zip(chosen, others, strict=True)
        }
        margin = min(
            (abs(entry[0] - rank) for entry in ranked[:2] if entry[4] is not chosen or entry[3] is not others),
            default=1,
        )
        cost = 0.2 + 0.6 * UNUSED * left + 2 * (rank - ranked[0][0]) + 0.9 * (margin < 0.3)
        cost += has_any(phrases, "not at face value") + 1.5 * has_any(phrases, "extreme") + (len(reading.questions) > 1)
        cost += 0.9 * any(option[0][slot] <= 0 for option, slot in zip(chosen, others, strict=True))
        setups += _solved(reading, formula, meanings, known | bound, cost, [])
    return setups


def _has_story(reading: Reading, phrases: Phrases, written: list[Written]) -> bool:
    """Bare algebra, and a question about some other expression, are for the relations to read."""
    prose = [token for at, token in enumerate(reading.tokens) if not any(w.first <= at < w.stop for w in written)]
    if any(token.word in ("+", "^", "=", "*", "<", ">") for token in prose):
        return False
    return "formula" in phrases or sum(token.tag == "NOUN" and token.kind != "math" for token in prose) >= 3


def _is_value(written: Written) -> bool:
    """ "t = 3"."""
    left, right = written.equation[:2]
    return isinstance(left, Unknown) and isinstance(right, Number)


def _content(reading: Reading, first: int, stop: int) -> list[str]:
    tokens = reading.tokens[max(0, first) : stop]
    return [
        t.lemma
        for t in tokens
        if t.tag in ("NOUN", "ADJ", "NAME", "VERB") and t.lemma not in members("empty nouns") and t.lemma != "be"
    ]


def _meaning(reading: Reading, formula: Written, letter: str) -> Meaning:
    """From "the cost, C, in dollars", "where t is the time" and "after t seconds"; else from the letter's usual use."""
    tokens, words = reading.tokens, [token.word for token in reading.tokens]
    found, label, unit = dict.fromkeys(_conventions().get(letter.lower(), ()), 0.6), "", None
    for at, token in enumerate(tokens):
        if formula.first <= at < formula.stop or reading.text[token.start : token.end] != letter:
            continue
        if (
            token.tag == "DET"
            and words[at + 1 : at + 2] != [","]
            or words[at - 1] == "("
            and tokens[at - 2].tag == "LETTER"
        ):
            continue
        first, stop = at, at + 1
        is_defined = not {"is", "represents", "denotes", "stands"}.isdisjoint(words[at + 1 : at + 2])
        follows_noun = tokens[at - 1].tag == "NOUN" or words[at - 1] in (",", "(")
        while follows_noun and not is_defined and first > max(0, at - 8) and words[first - 1] not in members("breaks"):
            first -= 1
        while (
            stop < min(len(tokens), at + (10 if is_defined else 5))
            and words[stop] not in members("breaks")
            and stop != formula.first
        ):
            stop += 1
        around = [*reversed(_content(reading, first, at)), *_content(reading, at + 1, stop)]
        for place, word in enumerate(around):
            found[word] = max(found.get(word, 0), 1.2 - 0.08 * place)
        nouns = [
            t.word
            for t in (*reversed(tokens[first:at]), *tokens[at + 1 : stop])
            if t.tag == "NOUN" and t.lemma not in members("empty nouns")
        ]
        label = label or next(iter(nouns), "")
        for k in range(first + 1, stop):
            if (
                unit is None
                and k != at
                and (k == at + 1 or words[k - 1] in ("in", "of"))
                and (named := unit_at(words, k))
            ):
                unit = named[0].name
                found[unit] = 1.2
    if letter == formula.letters[0] and not label:  # "the number of handshakes among n people is H = ..."
        start = reading.sentences[tokens[formula.first].sentence][0]
        for word in _content(reading, start, formula.first)[:1]:
            found[word] = max(found.get(word, 0), 0.9)
    label = label or next(
        (t.lemma for t in tokens if t.lemma in found and t.tag == "NOUN" and not unit_at([t.word], 0)), letter
    )
    for at in (at for at, word in enumerate(words) if word == label and unit is None):
        place = next((k + 1 for k in range(at + 1, min(at + 6, len(words))) if words[k] == "in"), -1)
        unit = named[0].name if (named := unit_at(words, place)) else None
    return Meaning(found, label, unit)


def _match(meaning: Meaning, words: list[str]) -> float:
    """The earlier words count for more."""
    return max((meaning.words.get(word, 0) * 0.8**place for place, word in enumerate(words)), default=0)


def _fit(reading: Reading, given: Given, meanings: list[Meaning]) -> list[float]:
    start = reading.sentences[reading.tokens[given.first].sentence][0]
    after = [given.unit.name] if given.unit else _content(reading, given.stop, given.stop + 2)
    after += ["area"] if given.unit and given.unit.dimension[0] == 2 else []
    before = _content(reading, max(start, given.first - 6), given.first)[::-1]
    return [_match(meaning, after) + 0.8 * _match(meaning, before) for meaning in meanings]


def _asking(reading: Reading, formula: Written, meanings: list[Meaning], first: int, stop: int) -> list[float]:
    tokens = reading.tokens
    stop = next((at for at in range(first + 2, stop) if tokens[at].word in ("if", "when", "after", "that")), stop)
    words = [f"how_{tokens[at + 1].word}" for at in range(first, stop - 1) if tokens[at].word == "how"]
    words = [word for word in words if word not in ("how_many", "how_much")] + ["when"] * (tokens[first].word == "when")
    words += [word for word in _content(reading, first, stop) if word not in ("find", "maximum", "minimum", "solve")]
    named = {
        reading.text[t.start : t.end]
        for at, t in enumerate(tokens[first:stop], first)
        if not formula.first <= at < formula.stop and t.tag == "LETTER"
    }
    return [
        _match(meaning, words) + (letter in named) for letter, meaning in zip(formula.letters, meanings, strict=True)
    ]


def _implied(reading: Reading, phrases: Phrases, formula: Written) -> list[Option]:
    """Values that words give: the height on hitting the ground, the time at the start, the years since a date."""
    count = len(formula.letters)
    subject, rest = [1.0] + [-3.0] * (count - 1), [-3.0] + [1.0] * (count - 1)
    found: list[Option] = []
    if has_any(phrases, "vanishing"):
        found.append((subject, constant(0), None))
    if has_any(phrases, "at first"):
        found.append(([fit - 0.7 for fit in rest], constant(0), None))
    dates = [Number(q.value, k) for k, q in enumerate(reading.quantities) if q.role == "date" and q.value > 1000]
    if len({date.value for date in dates}) == 2:
        found.append((rest, apply("-", max(dates), min(dates)), None))
    return found


def _plain(value: Expression, given: Given | None, meaning: Meaning) -> Expression:
    """In the unit that the text gives the letter; a percent as a fraction."""
    unit = unit_named(meaning.unit) if meaning.unit else None
    if given and given.unit and (unit.dimension == given.unit.dimension if unit else given.unit.name == "%"):
        return scaled(value, given.unit.factor / (unit.factor if unit else 1))
    return value


def _solved(
    reading: Reading,
    formula: Written,
    meanings: list[Meaning],
    known: dict[int, Expression],
    cost: float,
    spare: list[Given],
) -> list[Setup]:
    slot = next(slot for slot in range(len(meanings)) if slot not in known)
    values = [known.get(k, Unknown(0)) for k in range(len(meanings))]
    left, right = (substituted(side, values) for side in formula.equation[:2])
    asked = reading.questions[-1].unit
    label, unit = meanings[slot].label, meanings[slot].unit or (asked.name if asked else None)
    unknown = Variable(label, unit, signed=True, letter=formula.letters[slot])
    setup = Setup(
        PROPOSER, [Equation(left, right, formula.equation.span)], [unknown], [Asked(Unknown(0), label, unit)], -cost,
        ["formula in the text"], accounted={index for given in spare for index in given.quantities},
    )  # fmt: skip
    return [] if settle(setup).failure else [setup]


def _extreme(
    reading: Reading, formula: Written, meanings: list[Meaning], asks: list[list[float]], known: dict[int, Expression]
) -> Setup | None:
    """y = ax^2 + bx + c is greatest or least at x = -b/(2a)."""
    left, right = formula.equation[:2]
    if not isinstance(left, Unknown) or left in leaves(right) or left.slot in known:
        return None
    y, x = left.slot, next(slot for slot in range(len(meanings)) if slot not in known and slot != left.slot)
    right = substituted(right, [known.get(slot, Unknown(0)) for slot in range(len(meanings))])
    at = [value for k in (-1, 0, 1, 7) if (value := rational_value(right, [Fraction(k)])) is not None]
    if len(at) < 4:
        return None
    a, b = (at[0] + at[2]) / 2 - at[1], (at[2] - at[0]) / 2
    if a == 0 or at[3] != 49 * a + 7 * b + at[1]:
        return None
    vertex = apply("/", Number(-b), apply("*", constant(2), Number(a)))
    equations = [Equation(Unknown(0), vertex, None, "a parabola turns at x = -b/(2a)")]
    equations.append(Equation(Unknown(1), right, formula.equation.span))
    unknowns = [Variable(meanings[k].label, meanings[k].unit, signed=True, letter=formula.letters[k]) for k in (x, y)]
    order = [int(fits[y] >= fits[x]) for fits in asks]
    if len(order) == 2 and order[0] == order[1]:
        order = [0, 1] if asks[0][x] - asks[0][y] >= asks[1][x] - asks[1][y] else [1, 0]
    question = reading.questions[0]
    if len(order) == 1 and any(token.word == "and" for token in reading.tokens[question.first : question.stop]):
        order.append(1 - order[0])
    asked = [Asked(Unknown(k), unknowns[k].label, unknowns[k].unit) for k in dict.fromkeys(order)]
    return Setup(PROPOSER, equations, unknowns, asked, -0.2, ["extreme of a quadratic"])
