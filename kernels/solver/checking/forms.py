"""Compare answers that are no number: expressions, equations, inequalities, and words."""

import math
import re
from collections.abc import Sequence

from ...algebra.expressions import Expression, Number, Operation, apply, leaves, terms_of
from ...algebra.numeric import evaluate
from ...algebra.working import slots_of
from ...errors import InputError
from ...jit.postfix import trial_value
from ...text.reading import Reading
from ..forms.days import MONTHS, WEEKDAYS
from ..forms.wording import RELATION, phrases, plain_text
from ..forms.written import LABELS, MOST_LETTERS, tree_of
from ..result import Answer, Verdict

RELATIONS = ("equation", "inequality", "solution")
IN_WORDS = ("answer", "better buy", "enough", "day", "date", "slope", "gradient", "x-intercept", "y-intercept")
_NAMED = ("no solution", "all real numbers", "yes", "no")
_IDLE = frozenset(phrases()["filler"])
_INTERVAL = re.compile(r"([(\[]) ?([^,()\[\]]+), ?([^,()\[\]]+?) ?([)\]])")


def is_another_form(answer: Answer) -> bool:
    return (
        answer.value is None
        and answer.label in ("expression", *LABELS.values(), *RELATIONS, *IN_WORDS)
        and not (answer.label in IN_WORDS and re.search(r"[*^/+]", answer.exact or ""))
    )


def compare_form(answer: Answer, expected: str, problem: Reading) -> Verdict:
    ours = answer.exact or ""
    theirs = plain_text(Reading(expected, [], [], [], [], [], [])).strip(" .")
    theirs = re.sub(r"(?i)^(?:the )?answer(?: is|:) ?", "", theirs)
    if answer.label in IN_WORDS or ours in _NAMED or _named(theirs):
        return _of_words(ours, theirs, problem)
    try:
        if answer.label == "solution":
            return _of_sets(ours, theirs)
        return _of_relations(ours, theirs, problem) if answer.label in RELATIONS else _of_expressions(answer, theirs)
    except InputError:
        return "cannot_tell"


def _named(text: str) -> str:
    opening = re.split(r"[,.;!]", text.lower())[0].strip()
    return next((name for name in _NAMED if opening in phrases()[name]), "")


def _words(text: str) -> list[str]:
    """Days and months in full, and 4th as 4."""
    full = {name[:size].lower(): name.lower() for name in (*WEEKDAYS, *MONTHS) for size in (3, 4, 5)}
    found = re.findall(r"[a-z]+|\d+(?:\.\d+)?", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", text.lower()))
    return [full.get(word, word) for word in found]


def _of_words(ours: str, theirs: str, problem: Reading) -> Verdict:
    if ours in _NAMED:
        if named := _named(theirs):
            return "agrees" if named == ours else "differs"
        is_value = ours in _NAMED[:2] and re.fullmatch(r"(?:[a-z] ?= ?)?-?[\d./]+", theirs)
        return "differs" if is_value else "cannot_tell"
    if re.search(r"\d[/.-]\d", theirs) and any(month in ours for month in MONTHS):
        return "cannot_tell"  # 4/10 is in April or in October
    own, said, told = _words(ours), _words(theirs), _words(problem.text)
    said = [
        word
        for k, word in enumerate(said)
        if word not in _IDLE or (word == "a" and (len(said) == 1 or said[k - 1] in own))
    ]
    telling = {word for word in own if told.count(word) <= 1} or set(own)
    asking = set(filter(str.isalpha, _words(problem.words(*problem.sentences[-1]))))
    others = set(said) - set(own) - (asking - {word for word in asking if told.count(word) > 1 and word not in own})
    if not telling.isdisjoint(said) and not others:
        is_whole = len(own) > 3 or " and " not in ours and not any(word in map(str.lower, MONTHS) for word in own)
        return "agrees" if is_whole or telling <= set(said) else "cannot_tell"
    is_known = all(word in told or word.capitalize() in (*WEEKDAYS, *MONTHS) or word.isdecimal() for word in others)
    is_same_month = any(word.capitalize() in MONTHS for word in own)
    return "differs" if others and is_known and (telling.isdisjoint(said) or is_same_month) else "cannot_tell"


def _trials(count: int) -> list[list[float]]:
    return [[trial_value(k + 20 * attempt) for k in range(count)] for attempt in range(6)]


def _of_expressions(answer: Answer, theirs: str) -> Verdict:
    names: list[str] = []
    own = tree_of(answer.exact or "", names)
    count = len(names)
    other = tree_of(theirs.rpartition("=")[2], names)
    if len(names) > count:
        if answer.label != "expression" or names != ["x", names[-1]] or 0 in slots_of(other):
            return "cannot_tell"
        other = tree_of(theirs.rpartition("=")[2], [names[1]])  # "a number" may have any letter
    pairs = [(evaluate(own, trial), evaluate(other, trial)) for trial in _trials(len(names))]
    if not all(math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-12) for a, b in pairs if math.isfinite(a + b)):
        return "differs"
    if answer.label == LABELS["factor"]:
        is_whole = _factors(other) >= _factors(own) and not _has_common_factor(other)
        return "agrees" if is_whole else "close" if _factors(other) > 1 else "differs"
    is_finished = _terms(other) == _terms(own) and (_terms(own) > 1 or _letters(other) <= _letters(own))
    return "agrees" if is_finished or answer.label == "expression" else "differs"


def _terms(tree: Expression) -> int:
    return len(list(terms_of(tree)))


def _letters(tree: Expression) -> int:
    return sum(not isinstance(leaf, Number) for leaf in leaves(tree))


def _has_common_factor(tree: Expression) -> bool:
    """Whether the coefficients in some bracket share a factor, or are not whole."""
    if not isinstance(tree, Operation):
        return False
    if tree.operator not in ("+", "-"):
        return any(map(_has_common_factor, tree.operands))
    sizes = [evaluate(term, [1.0] * MOST_LETTERS) for term in terms_of(tree)]
    return not all(size.is_integer() for size in sizes) or math.gcd(*map(int, sizes)) > 1


def _factors(tree: Expression) -> float:
    if isinstance(tree, Operation) and tree.operator in ("*", "neg"):
        return sum(map(_factors, tree.operands))
    if isinstance(tree, Operation) and tree.operator == "^" and isinstance(tree.operands[1], Number):
        return _factors(tree.operands[0]) * float(tree.operands[1].value)
    return float(not isinstance(tree, Number) or abs(tree.value) != 1)


def _gaps(text: str, names: list[str]) -> list[tuple[Expression, str]]:
    """Each comparison as its left side less its right, and its sign."""
    pieces = RELATION.split(text)
    sides = [tree_of(side, names) for side in pieces[::2]]
    if len(sides) < 2:
        raise InputError("it compares nothing")
    return [(apply("-", a, b), sign) for a, b, sign in zip(sides, sides[1:], pieces[1::2], strict=False)]


def _of_relations(ours: str, theirs: str, problem: Reading) -> Verdict:
    """The same, if one side less the other is a multiple of ours. A letter that only we chose may be any."""
    names, their_names = list[str](), list[str]()
    (own, sign), found = _gaps(ours, names)[0], _gaps(re.sub(r"^([A-Za-z])\([a-z]\) ?=", r"\1 =", theirs), their_names)
    if not their_names:
        return "cannot_tell"
    fixed = f"{problem.text} x y" if re.search(r"\bline\b", problem.text) else problem.text
    chosen = [name for name in names if name not in their_names and not re.search(rf"\b{name}\b", fixed)]
    if set(their_names) <= {"x", "y"} and fixed != problem.text:
        names += [name for name in their_names if name not in names]
    new = [name for name in their_names if name not in names]
    if len(found) > 1 or len(new) > min(len(chosen), 1):
        return "cannot_tell"
    (other, their_sign), places = found[0], [names.index(chosen[0] if name in new else name) for name in their_names]
    ratios = [
        evaluate(other, [trial[k] for k in places]) / (evaluate(own, trial) or math.nan)
        for trial in _trials(len(names))
    ]
    if not ratios[0] or not all(math.isclose(ratio, ratios[0], rel_tol=1e-9) for ratio in ratios):
        return "differs"
    return (
        "agrees" if their_sign == (sign if ratios[0] > 0 else sign.translate(str.maketrans("<>", "><"))) else "differs"
    )


def _of_sets(ours: str, theirs: str) -> Verdict:
    """They are tried at each number that either names, and on both sides of it."""
    letter = re.findall(r"(?<![a-z])[a-z](?![a-z])", ours)[0]

    def spelled(interval: re.Match[str]) -> str:
        low = "" if "inf" in interval[2] or "∞" in interval[2] else f"{interval[2]} <{'=' * (interval[1] == '[')} "
        return (
            low
            + letter
            + ("" if "inf" in interval[3] or "∞" in interval[3] else f" <{'=' * (interval[4] == ']')} {interval[3]}")
        )

    texts = (ours, re.sub(r"∪|\bU\b", " or ", _INTERVAL.sub(spelled, theirs)))
    names = [letter]
    cases = [
        [[gap for part in case.split(" and ") for gap in _gaps(part, names)] for case in text.split(" or ")]
        for text in texts
    ]
    if len(names) > 1:
        return "cannot_tell"
    edges = [
        -evaluate(gap, (0.0,)) / (evaluate(gap, (1.0,)) - evaluate(gap, (0.0,)) or 1)
        for own in cases
        for case in own
        for gap, _ in case
    ]
    points = [edge + step for edge in edges for step in (-1e-3, 0, 1e-3)]
    return "agrees" if all(_is_in(cases[0], point) == _is_in(cases[1], point) for point in points) else "differs"


def _is_in(cases: Sequence[Sequence[tuple[Expression, str]]], point: float) -> bool:
    def holds(gap: float, sign: str) -> bool:
        return "=" in sign if abs(gap) < 1e-9 else (">" if gap > 0 else "<") in sign

    return any(all(holds(evaluate(gap, (point,)), sign) for gap, sign in case) for case in cases)
