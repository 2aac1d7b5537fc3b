"""A figure before and after a change: "if the length is increased by 10%, by what percent does the area grow?"

The topic is doubled, so that A2 = l2*w2 stands beside A = l*w, and each change becomes a stated relation.
"""

from fractions import Fraction
from typing import NamedTuple

from ...algebra.expressions import Equation, Expression, Number, Operation, apply, constant
from ...algebra.numeric import evaluate
from ...text.reading import Reading
from ...text.units import unit_named
from .cues import Hit, Request
from .engine import variable
from .givens import Given
from .phrases import Phrases
from .statements import Statement
from .table import SYMBOL, Cue, Term, Topic, has_any, library

_FACTORS = {"doubled": Fraction(2), "tripled": Fraction(3), "quadrupled": Fraction(4), "halved": Fraction(1, 2)}
_RESULTS = (("up", "increase", "%"), ("down", "decrease", "%"), ("by", "factor", ""), ("count", "number", ""))
_joined: dict[tuple[str, str], Topic] = {}


class Change(NamedTuple):
    """What takes the place of a topic's own reading."""

    topic: Topic
    hits: list[Hit]
    statements: list[Statement]
    asked: list[Request]


def joined(one: Topic, other: Topic) -> Topic:
    """One topic for two figures, or for one before and after. The symbols of the second end in 2."""
    if (key := (one.name, other.name)) not in _joined:
        shift, terms = len(one.terms), dict(one.terms)
        for symbol, term in other.terms.items():
            label = f"new {term.label}" if one is other else f"{term.label} of the {other.name}"
            terms[symbol + "2"] = term._replace(symbol=symbol + "2", label=label, bit=term.bit << shift)
        for symbol, label, unit in _RESULTS:
            terms[symbol] = Term(symbol, label, unit_named(unit), 9, False, 1 << len(terms))
        later = [
            formula._replace(
                text=SYMBOL.sub(r"\g<0>2", formula.text),
                bits=tuple(bit << shift for bit in formula.bits),
                mask=formula.mask << shift,
            )
            for formula in other.formulas
        ]
        name = "changed figure" if one is other else "two figures"
        _joined[key] = Topic(name, one.condition, False, one.cost, terms, one.formulas + later)
    return _joined[key]


def find_change(
    reading: Reading, topic: Topic, phrases: Phrases, hits: list[Hit], givens: list[Given], asked: list[Request]
) -> Change | None:
    if not topic.free or not has_any(phrases, "changing") or not asked[0].options:
        return None
    statements = _statements(reading, phrases, hits, givens)
    if not statements:
        return None
    question, target = reading.questions[0], asked[0].options[0][1][0]
    words = {token.lemma for token in reading.tokens[question.first : question.stop]}
    changed = {statement.symbol for statement in statements}
    start = statements[0].first
    hits = [
        hit._replace(cue=Cue(hit.cue.mark, tuple(symbol + "2" for symbol in hit.cue.symbols)))
        if hit.first > start and reading.tokens[hit.first - 1].word != "original" else hit
        for hit in hits
    ]  # fmt: skip
    is_relative = all(s.offset is None for s in statements) and all(
        any(g in s.givens for s in statements) for g in givens
    )
    if len(topic.free) > 1 and not changed.isdisjoint(topic.free):
        same = (symbol for symbol in topic.free if symbol not in changed)
        statements += [_implied(s + "2", variable(s), "unchanged") for s in same if not (is_relative and s == target)]
    if is_relative:
        statements += [_implied(symbol, constant(1), "any size will do") for symbol in topic.free]
        ratio, hundred = apply("/", variable(target + "2"), variable(target)), constant(100)
        symbol, value = "by", ratio
        if (
            not words & {"time", "times", "factor", "ratio"}
            and any(given.unit for given in givens)
            or words & {"percent", "percentage", "%"}
        ):
            falls = _falls(words, statements)
            symbol = "down" if falls else "up"
            value = apply("*", hundred, apply("-", *((constant(1), ratio) if falls else (ratio, constant(1)))))
        statements.append(_implied(symbol, value, "relative change"))
        asked = [Request([(0.1, (symbol,))], None, None)]
    elif words & {"new", "resulting", "become"} and "original" not in words:
        asked = [r._replace(options=[(c, tuple(s + "2" for s in symbols)) for c, symbols in r.options]) for r in asked]
    return Change(joined(topic, topic), hits, statements, asked)


def _falls(words: set[str], statements: list[Statement]) -> bool:
    """By the question's verb, or else by the product of the changes."""
    classes = library().classes
    rises, falls = (not words.isdisjoint(classes[name]) for name in ("growing", "shrinking"))
    if rises != falls:
        return falls
    product = 1.0
    for statement in statements:
        if statement.givens and isinstance(right := statement.equation.right, Operation):
            product *= evaluate(right.operands[1], ())
    return product < 1


def _implied(symbol: str, value: Expression, origin: str) -> Statement:
    return Statement(Equation(variable(symbol), value, None, origin), (), None, symbol, 0, 0)


def _statements(reading: Reading, phrases: Phrases, hits: list[Hit], givens: list[Given]) -> list[Statement]:
    classes, tokens, found, floor = library().classes, reading.tokens, list[Statement](), 0
    verbs = sorted({(*at, phrase) for phrase in phrases.keys() & classes["changing"] for at in phrases[phrase]})
    for given in givens:  # "lost 20% of its length and 10% of its width" says the verb once
        earlier = [verb for verb in verbs if verb[0] < given.first]
        if (
            earlier
            and tokens[given.first - 1].word == "and"
            and given.stop < len(tokens)
            and tokens[given.stop].word in ("of", "in")
        ):
            verbs.append((given.first - 1, given.first, earlier[-1][2]))
    for first, stop, verb in sorted(verbs):
        start = max(floor, reading.sentences[tokens[first].sentence][0], first - 12)
        names = [hit for hit in hits if not hit.cue.mark and start <= hit.first < first]
        amounts = [
            given for given in givens if stop <= given.first <= stop + 2 and tokens[given.first - 1].word == "by"
        ]
        if not amounts and verb not in _FACTORS and verb not in classes["unchanged"]:
            amounts = [g for g in givens if g.unit and g.unit.name == "%" and (g.stop == first or g.first == stop)]
            names = [hit for hit in hits if not hit.cue.mark and stop <= hit.first <= stop + 4][:1] or names
            amounts = amounts or [
                g
                for g in givens
                if names
                and names[0].first >= stop
                and 0 < g.first - names[0].stop <= 6
                and tokens[g.first - 1].word == "by"
            ]
            if not amounts:
                continue
        if verb in classes["keeping"]:
            names = [hit for hit in hits if not hit.cue.mark and stop <= hit.first <= stop + 3][:1]
        if first < floor or not names:
            continue
        subjects = _subjects(reading, names)
        if amounts and len(subjects) == 2 and "respectively" in phrases:
            amounts += [given for given in givens if given.first == amounts[0].stop + 1]
        floor = max(stop, names[-1].stop, *(given.stop for given in amounts))
        begin = min(first, names[0].first if len(subjects) > 1 else names[-1].first)
        for place, symbol in enumerate(subjects):
            amount = amounts[min(place, len(amounts) - 1)] if amounts else None
            value, offset = _after(variable(symbol), verb, amount)
            equation = Equation(variable(symbol + "2"), value, reading.span(begin, floor))
            found.append(Statement(equation, (amount,) if amount else (), offset, symbol, begin, floor))
    return list({statement.symbol: statement for statement in reversed(found)}.values())[::-1]


def _subjects(reading: Reading, names: list[Hit]) -> list[str]:
    """The last name, with any joined to it by "and"; "each side" of a rectangle is both."""
    last = [hit for hit in names if hit.first == names[-1].first]
    symbols = list(dict.fromkeys(symbol for hit in last for symbol in hit.cue.symbols))
    earlier = [hit for hit in names if hit.first < last[0].first]
    if earlier and [
        t.word for t in reading.tokens[earlier[-1].stop : last[0].first] if t.tag not in ("DET", "POSS")
    ] == ["and"]:
        symbols.insert(0, earlier[-1].cue.symbols[0])
    return symbols


def _after(before: Expression, verb: str, amount: Given | None) -> tuple[Expression, Given | None]:
    """The new value, and the amount if it is a measurement."""
    if amount is None:
        return (apply("*", before, Number(_FACTORS[verb])) if verb in _FACTORS else before), None
    sign = "-" if verb in library().classes["shrinking"] else "+"
    if amount.unit and amount.unit.name == "%":
        return apply("*", before, apply(sign, constant(1), apply("/", amount.value, constant(100)))), None
    return apply(sign, before, amount.value), amount
