"""Writing an expression, an equation or an inequality.

The proposers read numbers, so each letter of the text is given one, and is put back in the setup that they find.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace

from ...algebra.expressions import Equation, Expression, Letter, Number, Operation, Unknown, is_linear, with_numbers
from ...algebra.numeric import evaluate
from ...algebra.parser import parse_expression
from ...algebra.printing import show
from ...algebra.working import slots_of
from ...errors import InputError
from ...setup.structure import Setup
from ...sources.outcome import settle
from ...text import read
from ...text.reading import Reading
from ..answers import build_result
from ..bounds import relation_of
from ..decision import Decision
from ..explanation import WorkedLine
from ..notation import letters_for
from ..reasons import reason_for
from ..result import Answer, Result
from .wording import SIGNS, any_of, formula, plain_text, settled

STAND_INS = (37, 23, 19, 43, 29, 17, 13)
_KINDS = ("expression", "equation", "inequality", "formula", "function", "rule")
_IN_TERMS = r",? in terms of [a-z](?: and [a-z])?"
_APPOSITION = re.compile(
    r"(?:,? \(?|, )([A-Za-z])\)?,?(?= (?:in|of|after|for|if|when|that|at|to|as|he|she|they|you)\b|[.?]|$)"
)


def write_in_letters(reading: Reading, decide: Callable[[str], Decision]) -> Decision | None:
    if not any(token.word in _KINDS for token in reading.tokens):
        return None
    text = plain_text(reading)
    kinds = "|".join(_KINDS)
    asked = rf"\b{any_of('writing')} (?:(?:in)?to |as )?(?:an?|the) (?:algebraic |linear |variable )?({kinds})"
    request = re.search(rf"{asked}(?:{_IN_TERMS},?)?(?: {any_of('joining')}\b)?:?", text, re.IGNORECASE)
    if not request or "=" in text or re.search(r"\b(?:solve|evaluate|and find)\b", text, re.IGNORECASE):
        return None
    if re.search(r"\b(?:of|for) (?:the|a) (?:\w+ )?line\b", text):
        return _not_found(reading)
    kind, story, rest = request[1].lower(), text[: request.start()], text[request.end() :].strip()
    rest = re.sub(rf"{_IN_TERMS}|^(?:this|the) (?:situation|problem|story|sentence|phrase)\W*", "", rest)
    is_sentence = re.search(r"\b(?:is|are|equals)\b", rest) and not story.strip()
    subject = None if is_sentence or kind == "expression" else _APPOSITION.search(rest)
    rest = rest[: subject.start()] + rest[subject.end() :] if subject else rest
    asking = rest.rstrip(" .?")
    question = (
        f"{asking}. Find the number."
        if is_sentence
        else f"{asking}?"
        if asking.startswith("how ")
        else f"What is {asking}?" * bool(asking)
    )
    problem = f"{story} {question}".strip()
    numbered, letters = (problem, {}) if is_sentence else _with_numbers(problem)
    inner = decide(numbered)
    answer = _in_letters(inner, letters, subject and subject[1], kind) if letters else _as_relation(inner, kind)
    if answer is None:
        return _not_found(reading)
    hint = "Try it with a number in place of each letter, and notice what you do to that number."
    decision = settled(
        reading,
        [answer],
        [WorkedLine("", answer.display)],
        hint if letters else "Choose a letter for what is not known.",
    )
    own, result = inner.result, decision.result
    result.status, result.confidence, result.reason, result.message = (
        own.status,
        own.confidence,
        own.reason,
        own.message,
    )
    return decision


def _not_found(reading: Reading) -> Decision:
    reason = reason_for("no_derivation")
    return Decision(reading, Result(reason=reason.code, message=reason.message))


def _with_numbers(text: str) -> tuple[str, dict[int, str]]:
    """And the letter that each new number stands for. "A number" with no letter is x."""
    text = re.sub(r"\b(?:an?|the|some) (?:unknown )?number,? ([a-z])\b(?<![ai]),?", r"\1", text)
    text = re.sub(r"\b(?:an?|the|some|that) (?:unknown |same )?number\b(?! of)", "x", text)
    reading = read(text)
    spare = iter([one for one in STAND_INS if all(one != quantity.value for quantity in reading.quantities)])
    numbers: dict[str, int] = {}
    for start, end in sorted(_letters(reading), reverse=True):
        number = numbers.setdefault(text[start:end], 0) or next(spare, 0)
        numbers[text[start:end]], text = number, f"{text[:start]}{number}{text[end:]}"
    return text, {number: letter for letter, number in numbers.items() if number}


def _letters(reading: Reading) -> Iterator[tuple[int, int]]:
    for token in reading.tokens:
        is_single = len(token.word) == 1 and token.word.isalpha() and token.word not in "ai"
        if (
            is_single
            and reading.text[token.start].islower()
            and not reading.text[token.start - 1 : token.start].isalnum()
        ):
            yield token.start, token.end


def _in_letters(inner: Decision, letters: dict[int, str], subject: str | None, kind: str) -> Answer | None:
    if (
        inner.candidate is None
        or not inner.candidate.setup.equations
        or len(inner.result.answers) != 1
        or kind == "inequality"
    ):
        return None
    setup, quantities = inner.candidate.setup, inner.reading.quantities
    if not letters.keys() <= {quantities[index].value for index in setup.used()}:
        return None

    def lettered(number: Number) -> Expression:
        stated = quantities[number.quantity].value if number.quantity >= 0 else 0
        if stated not in letters:
            return number
        letter = Letter(letters[int(stated)])
        return letter if number.value == stated else Operation("*", (Number(number.value / stated), letter))

    sides = [Equation(with_numbers(one.left, lettered), with_numbers(one.right, lettered)) for one in setup.equations]
    asked = [replace(one, expression=with_numbers(one.expression, lettered)) for one in setup.asked]
    found = _formula_for(inner.reading, replace(setup, equations=sides, asked=asked, roots=None, interims=[]))
    names: list[str] = []
    try:
        tree = parse_expression(found, names)
    except InputError:
        return None
    if kind == "expression":
        return formula("expression", [tree], names)
    names.append(subject or next(letter for letter in "yzwv" if letter not in names))
    return formula("equation", [Unknown(len(names) - 1), tree], names)


def _formula_for(reading: Reading, setup: Setup) -> str:
    """As the words build it, where one line does; otherwise as solving leaves it."""
    first = setup.equations[0]
    if len(setup.equations) == 1 and first.left == setup.asked[0].expression and not slots_of(first.right):
        return show(first.right, ())
    answers = build_result(reading, setup, settle(setup)).answers
    return answers[0].exact or "" if answers else ""


def _as_relation(inner: Decision, kind: str) -> Answer | None:
    """The one equation of a problem that has one unknown. An inequality points as its answer's bound does."""
    setup = inner.candidate.setup if inner.candidate else None
    if setup is None or len(setup.equations) != 1 or len(setup.unknowns) != 1 or not inner.result.answers:
        return None
    (left, right), names = setup.equations[0][:2], letters_for(setup.unknowns, set())
    if kind == "expression":
        return formula("expression", [right], names) if not slots_of(right) and left == Unknown(0) else None
    sign = relation_of(inner.result.answers[0].display)[0]
    if (kind == "inequality") != (sign != "=") or (sign != "=" and not (is_linear(left) and is_linear(right))):
        return None
    gap = Operation("-", (left, right))
    is_turned = evaluate(gap, (2.0,)) < evaluate(gap, (1.0,))
    sign = sign.translate(str.maketrans("<>", "><")) if is_turned else sign
    answer = formula(kind if sign != "=" else "equation", [left, right], names, sign)
    return replace(answer, display=answer.display.replace(sign, SIGNS.get(sign, sign)))
