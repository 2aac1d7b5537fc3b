"""Which, who, and yes or no. Each amount is looked up or asked for, and a setup then compares them."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

from ...algebra.printing import show_number
from ...text.reading import NONE, Quantity, Reading
from ...text.units import currency, unit_named
from ..decision import PROVED, Decision
from ..explanation import WorkedLine
from ..from_setup import solve_setup
from ..result import Result
from ..worked.figures import Figure
from .wording import any_of, in_words, phrases, plain_text, settled

MOST_OPTIONS = 12
_ROW = re.compile(
    r"^[| \t]*([^|\t:\n]*[^|\t:\s]) *[|\t:] *[$£€]?(\d[\d,]*(?:\.\d+)?)(%|(?: [a-z]+)?)[| \t]*$", re.MULTILINE
)
_ENOUGH = re.compile(
    r"\b(?:(?:does|do|will) \w+ have|is (?:that|this|it)) enough(?: money)?(?: (?:to buy|to pay for|for) ([^?]+))?\?"
    r"|\bcan \w+ afford ([^?]+)\?",
    re.IGNORECASE,
)
_SELLER = re.compile(
    r"\b[A-Z]\w+ [A-Z]\b|(?<=\b[Aa]t )[A-Z]\w+|^[A-Z][a-z]+(?= (?:paid|pays|bought|buys|sells|sold)\b)"
    r"|\b(?:small|medium|large|big|regular|family|jumbo)(?:[- ]size)? [a-z]+"
)
_QUESTIONS = {
    "old young": "How old is {name}?",
    "fast slow": "What is {name}'s speed?",
    "far further furthest": "How far did {name} {verb}?",
}


class Option(NamedTuple):
    name: str
    working: str  # in the grammar of equations
    line: WorkedLine
    confidence: float = PROVED


def choose(reading: Reading, decide: Callable[[str], Decision]) -> Decision | None:
    last = reading.tokens[reading.sentences[-1][0] :]
    words = {token.word for token in last}
    if (
        reading.choices
        or words.isdisjoint(("which", "who", "enough", "afford"))
        or not words.isdisjoint(("how", "not", "second", "by"))
    ):
        return None
    question = " ".join(token.word for token in last)
    if len(reading.questions) > 1 or any(token.word == "how" for token in reading.tokens):
        return None
    if re.search(any_of("bargain"), question):
        if any(token.lemma in ("earn", "job", "wage", "salary") for token in reading.tokens):
            return None  # the one who is paid wants the higher rate
        return _compared(reading, _unit_prices(reading), "min", "better buy")
    if enough := _ENOUGH.search(plain_text(reading)):
        return _has_enough(reading, enough, decide)
    ways = [way for way, name in (("max", "most"), ("min", "least")) if not words.isdisjoint(phrases()[name])]
    if len(ways) != 1 or words.isdisjoint(("which", "who")) or any(token.tag == "NUM" for token in last):
        return None
    if not words.isdisjoint(phrases()["derived"]):
        return None
    options = _rows(reading) or _people(reading, decide)
    named = [one for one in options if re.search(rf"\b{re.escape(one.name.lower())}\b", question)]
    return _compared(reading, named or options, ways[0], "answer")


def _compared(reading: Reading, options: list[Option], way: str, label: str) -> Decision | None:
    if not 1 < len(options) <= MOST_OPTIONS:
        return None
    names = [f"option_{k}" for k in range(len(options))]
    lines = [f"{name} = {one.working}" for name, one in zip(names, options, strict=True)]
    found = solve_setup("\n".join([*lines, f"? which {way}({', '.join(names)})"]), reading, False).result
    chosen = [options[int(k)].name for answer in found.answers for k in re.findall(r"\d+", answer.display)]
    hint = (
        "Find the price of one unit of each." if label == "better buy" else "Find each amount, and then compare them."
    )
    return _decided(reading, label, " and ".join(chosen), options, hint) if chosen else None


def _decided(reading: Reading, label: str, words: str, options: list[Option], hint: str) -> Decision:
    decision = settled(reading, [in_words(label, words)], [one.line for one in options], hint)
    decision.result.confidence = round(
        min(math.prod(one.confidence for one in options) / PROVED ** (len(options) - 1), PROVED), 3
    )
    return decision


def _size(quantity: Quantity) -> str:
    return f"({quantity.value * (quantity.unit.factor if quantity.unit else 1)})"


def _unit_prices(reading: Reading) -> list[Option]:
    """Where the numbers go in pairs of a price and an amount, and there are no others."""
    quantities = [one for one in reading.quantities if not one.role]
    pairs = [
        sorted(pair, key=lambda one: currency(one.unit) is None)
        for pair in zip(quantities[::2], quantities[1::2], strict=False)
    ]
    kinds = {(currency(price.unit), amount.unit and amount.unit.dimension) for price, amount in pairs}
    is_plain = all(
        price.per == NONE and "/" not in (price.unit.name if price.unit else "/") and amount.value
        for price, amount in pairs
    )
    if len(quantities) % 2 or len(kinds) != 1 or not is_plain or any(currency(amount.unit) for _, amount in pairs):
        return []
    options, unit = [], pairs[0][1].unit
    for price, amount in pairs:
        first, last = sorted((price.token, amount.token))
        clause = reading.clauses[reading.tokens[first].clause]
        name = _SELLER.search(reading.words(clause.first, clause.stop))
        is_shared = sum(clause.first <= one.token < clause.stop for one in quantities) > 2
        said = (
            name[0]
            if name and not is_shared
            else reading.text[min(price.span[0], amount.span[0]) : max(price.span[1], amount.span[1])]
        )
        working = f"{_size(price)}/{_size(amount)}"
        count = amount.value * (amount.unit.factor / unit.factor if amount.unit and unit else 1)
        paid = Figure(price.value * (price.unit.factor if price.unit else 1), "money")
        each, is_exact = Figure(paid.value / count, "", (paid.value / count * 10**4).denominator == 1).spelled()
        line = f"{paid.text} ÷ {Figure(count).text} {'=' if is_exact else '≈'} {each}"
        options.append(
            Option(
                " ".join(said.split()),
                working,
                WorkedLine(f"{said}, for one {unit.name if unit else ''}".strip(), line),
            )
        )
    return options if len({one.name for one in options}) == len(options) else []


def _rows(reading: Reading) -> list[Option]:
    """Of a table with one number a row, in one unit, which are all the amounts that there are."""
    rows = list(_ROW.finditer(reading.text))
    outside = [one for one in reading.quantities if not any(row.start() <= one.span[0] < row.end() for row in rows)]
    if len({row[3] for row in rows}) != 1 or any(not one.role and one.form != "words" for one in outside):
        return []
    words = {token.word for token in reading.tokens}
    if not words.isdisjoint(("fastest", "faster", "slowest", "slower", "oldest", "youngest")):
        return []  # the least time is the fastest, and the earliest year the oldest
    rows = [row for row in rows if not re.match(rf"{any_of('summary')}\b", row[1].lower())]
    return [Option(row[1], row[2].replace(",", ""), WorkedLine(row[1], row[2] + row[3])) for row in rows]


def _people(reading: Reading, decide: Callable[[str], Decision]) -> list[Option]:
    """ "Who read more pages?" becomes "How many pages did Ann read?", and so for each name."""
    first = reading.sentences[-1][0]
    tokens, story = reading.tokens[first:], reading.text[: reading.tokens[first].start]
    names = list(
        dict.fromkeys(
            reading.words(k, k + 1)
            for k in range(first)
            if reading.tokens[k].tag == "NAME" and reading.tokens[k].kind in ("male", "female", "person", "")
        )
    )
    rank = next(k for k, token in enumerate(tokens) if token.word in (*phrases()["most"], *phrases()["least"]))
    verb = next((token for token in reversed(tokens[:rank]) if token.tag in ("VERB", "AUX")), None)
    if tokens[0].word != "who" or verb is None or not 1 < len(names) <= 4:
        return []
    rest = [token for token in tokens[rank + 1 :] if token.tag != "PUNCT"]
    thing = rest[0].word if rest and rest[0].tag == "NOUN" else ""
    doing = "does" if verb.form == "present" else "did"
    counting, ending = (
        "many" if rest and rest[0].form == "plural" else "much",
        [one.word for one in rest[bool(thing) :]],
    )
    plain = f"How {counting} {thing} {doing} {{name}} {{verb}} {' '.join(filter(str.isalpha, ending))}?"
    fixed = (question for stems, question in _QUESTIONS.items() if tokens[rank].word.startswith(tuple(stems.split())))
    question = next(fixed, plain if tokens[rank].word in ("more", "most", "less", "least", "fewer", "fewest") else "")
    if not question or any(token.tag == "NAME" for token in rest):
        return []
    if told := _as_told(reading, names, tokens[rank].word, verb.lemma, ending):
        return told
    results = [decide(story + question.format(name=name, verb=verb.lemma)).result for name in names]
    options = [option for name, result in zip(names, results, strict=True) if (option := _option(name, result))]
    units = {
        unit.dimension if (unit := unit_named(one.answers[0].unit or "")) else None for one in results if one.answers
    }
    return options if len(options) == len(names) and len(units) == 1 else []


def _as_told(reading: Reading, names: list[str], rank: str, verb: str, ending: list[str]) -> list[Option]:
    """Where each name has a sentence with one number, and they are worded alike, nothing needs working out."""
    tokens, quantities, sentences = reading.tokens, reading.quantities, reading.sentences[:-1]
    if ending or not len(names) == len(quantities) == len(sentences) or any(one.role for one in quantities):
        return []
    frames = {
        tuple(token.lemma for token in tokens[first:stop] if token.tag not in ("NAME", "NUM"))
        for first, stop in sentences
    }
    asked = {token.lemma for token in tokens[sentences[-1][1] :] if token.tag == "NOUN"} | {verb}
    if rank.startswith(("old", "young")):
        asked.add("old")
    elif rank.startswith(("fast", "slow")):
        return []
    if len(frames) > 1 or not asked <= set(*frames):
        return []
    return [
        Option(name, _size(one), WorkedLine(name, reading.text[slice(*one.span)]))
        for name, one in zip(names, quantities, strict=True)
    ]


def _option(name: str, result: Result) -> Option | None:
    if len(result.answers) != 1 or result.answers[0].value is None:
        return None
    answer = result.answers[0]
    unit = unit_named(answer.unit or "")
    working = f"({answer.exact})*({show_number(unit.factor) if unit else 1})"
    return Option(name, working, WorkedLine(name, answer.display, answer.value), result.confidence)


def _has_enough(reading: Reading, asking: re.Match[str], decide: Callable[[str], Decision]) -> Decision | None:
    """What somebody has is set aside, and the cost of the rest is asked for. No other number may be left over."""
    tokens, text = reading.tokens, plain_text(reading)
    held = [
        one
        for one in reading.quantities
        if currency(one.unit) and one.verb != NONE and tokens[one.verb].lemma == "have"
    ]
    if len(held) != 1 or any(
        one.tag == "VERB" and one.kind in ("gain", "lose", "give") and one.lemma != "buy" for one in tokens
    ):
        return None
    own = " ".join(reading.text[slice(*held[0].span)].split())
    wanted = asking[1] or asking[2] or "them"
    question = (
        "How much do they cost in all?"
        if wanted in ("them", "it", "both", "everything")
        else f"How much does it cost to buy {wanted}?"
    )
    story = re.sub(
        rf"(?:has|have|had) (?:only )?{re.escape(own)}(?![\d.]\d)", "goes shopping", text[: asking.start()], count=1
    )
    inner = decide(story + question)
    cost = _option("Cost", inner.result)
    is_whole = inner.candidate and len(inner.candidate.setup.used() | inner.candidate.setup.accounted) == len(
        inner.reading.quantities
    )
    if cost is None or not is_whole or len(inner.reading.quantities) != len(reading.quantities) - 1:
        return None
    found = solve_setup(f"cost = {cost.working}\n? whether cost <= {_size(held[0])}", reading, False).result
    held_line = Option("", "", WorkedLine("To spend", own))
    return _decided(reading, "enough", found.answers[0].display, [cost, held_line], "Find the whole cost first.")
