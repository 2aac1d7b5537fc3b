"""Numbers that are typed in a way with two readings. One is taken, but the result must not be called solved."""

import re
from collections.abc import Iterator

from .digits import opens_list
from .lexicon import known_senses, likely_tag
from .number_words import SPOKEN, number_word
from .reading import NONE, Quantity, Reading, Token
from .units import currency

_SPACED = re.compile(r"[0-9] [1-9][0-9]{2}")
_THREE_PLACES = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{2}0")
_MILLI_OR_MEGA = re.compile(r"(?:[0-9] ?| (?:to|in|into|many) )(ML|M[gwj]|m(?:j|w|pa|hz))\b")
_NOT_SHORTHAND = frozenset(["=", "+", "temperature", "kelvin", "kelvins", "celsius", "solution"])
_VAGUE_BEFORE = frozenset(["few", "several", "some"])
_VAGUE_AFTER = frozenset(["odd", "something", "ish", "plus"])
_LISTING = (",", "and", "or", "(", ")", ":", ";")
_IN_A_SUM = frozenset(["times", "plus", "minus", "more", "less", "divided", "multiplied", "percent", "is", "of", "to"])


def find_ambiguities(reading: Reading, words: list[str], cased: bool) -> Iterator[str]:
    """Sentences such as '"1, 200" may be one number or two'."""
    if (symbol := _MILLI_OR_MEGA.search(reading.text)) and (cased or symbol[1] != "ML"):
        yield f'"{symbol[1]}" may be a milli-unit or a mega-unit'
    quantities = reading.quantities
    for quantity, following in zip(quantities, [*quantities[1:], None], strict=False):
        at = quantity.token
        if choice := _alone(reading, words, quantity, cased):
            yield f'"{reading.words(at, at + 1)}" may be {choice}'
        elif following and following.token - at <= 2 and (choice := _paired(reading, words, quantity, following)):
            yield f'"{reading.words(at, following.token + 1)}" may be {choice}'


def _alone(reading: Reading, words: list[str], quantity: Quantity, cased: bool) -> str | None:
    at, word = quantity.token, words[quantity.token]
    if quantity.form == SPOKEN:
        return f"{float(quantity.value):.2f} or {quantity.value * 100}"
    following = reading.tokens[at + 1] if at + 1 < len(words) else Token("", 0, 0)
    typed = reading.text[following.start : following.end]
    if following.word in _VAGUE_AFTER and typed.islower() and "-" in reading.text[quantity.span[1] : following.start]:
        return "any of several amounts"
    if at and words[at - 1] in _VAGUE_BEFORE and number_word(word).kind == "scale":
        return "any of several amounts"
    is_short = typed in ("k", "K", "M") and following.start == quantity.span[1] and cased and not quantity.unit
    if typed == "mil":
        return "so many millions, or have mil as its unit"
    is_short = is_short and words.count(following.word) == len(re.findall(rf"[0-9]{typed}\b", reading.text, re.I))
    if is_short and not (at and words[at - 1] in ("a", "an")) and _NOT_SHORTHAND.isdisjoint(words):
        return f"so many {'millions' if typed == 'M' else 'thousands'}, or have {typed} as its unit"
    if " " in word and _SPACED.search(word) and " 0" not in word and _in_list(reading, words, quantity):
        return "one number or several"
    is_whole = currency(quantity.unit) not in (None, "dollar") or (not quantity.unit and following.form == "plural")
    if is_whole and _THREE_PLACES.fullmatch(word):
        return f"{float(quantity.value):g} or {quantity.value * 1000}"
    if at == 0 and len(words) > 2 and word.isdigit() and len(word) < 3 and not quantity.unit:
        headed = cased and typed.istitle() and len(typed) > 1 and following.start > quantity.span[1]
        headed = (
            headed
            and not {"NOUN", "ADJ"}.isdisjoint(known_senses(following.word))
            and "NAME" not in known_senses(following.word)
        )
        if headed and following.word not in _IN_A_SUM and following.kind != "month":
            return "a number of the problem or of the exercise"
    return None


def _in_list(reading: Reading, words: list[str], quantity: Quantity) -> bool:
    """ "the mean of 10 200 and 90", or "3 250 ml bottles"."""
    at, tokens = quantity.token, reading.tokens
    if quantity.unit:
        return at + 2 < len(tokens) and tokens[at + 2].tag == "NOUN" and tokens[at + 2].form == "plural"
    while at > 1 and words[at - 1] in (",", "and") and tokens[at - 2].quantity != NONE:
        at -= 2
    return opens_list(words, at)


def _paired(reading: Reading, words: list[str], first: Quantity, second: Quantity) -> str | None:
    """Two numbers with at most one token between them."""
    tokens, at, end = reading.tokens, first.token, second.token
    left, right = words[at], words[end]
    gap = reading.text[first.span[1] : second.span[0]]
    before, after = words[at - 1] if at else "", tokens[end + 1] if end + 1 < len(tokens) else Token("", 0, 0)
    if gap.strip() == "(" and after.word == ")" and left[0].isalpha() and right[0].isdigit():
        return "either of two numbers"
    if not (left.isdigit() and right.isdigit()) or first.role or first.form != "digits" or second.form != "digits":
        return None
    listed = (
        before in _LISTING and at > 1 and tokens[at - 2].quantity != NONE or before == "("
        or after.word in _LISTING and end + 2 < len(tokens) and tokens[end + 2].quantity != NONE
    )  # fmt: skip
    if gap == "," and not listed and not opens_list(words, at):
        return "a decimal or two numbers"
    if (
        gap == ", "
        and len(left) < 4
        and len(right) == 3
        and not listed
        and not opens_list(words, at)
        and not _ends_opening(reading, at, end)
    ):
        return "one number or two"
    is_cut_short = first.unit or (at and tokens[at - 1].tag == "PREP")
    if (
        gap == ". "
        and is_cut_short
        and not _has_verb(reading, end)
        and reading.sentences[tokens[end].sentence][0] == end
    ):
        return "a decimal or two numbers"
    if gap.strip() == "" and at == 0 and len(left) < 3 and not listed and after.quantity == NONE and not first.unit:
        return "two numbers, or the number of the exercise and one"
    counted = second.unit or (after.word.isalpha() and after.form == "plural" and likely_tag(after.word) == "NOUN")
    if gap in ("-", "–", "—") and first.value < second.value and counted and "=" not in words and before != "from":
        return "any amount between the two"
    return None


def _ends_opening(reading: Reading, at: int, end: int) -> bool:
    """The comma of "Of the 500, 200 were red" or "When Ann was 12, 300 came" divides the sentence."""
    tokens = reading.tokens
    first, stop = reading.sentences[tokens[at].sentence]
    verbs = [k for k in range(first, stop) if tokens[k].tag in ("VERB", "AUX")]
    return tokens[first].tag in ("PREP", "SUB") and any(k > end for k in verbs)


def _has_verb(reading: Reading, at: int) -> bool:
    first, stop = reading.sentences[reading.tokens[at].sentence]
    return any(token.tag in ("VERB", "AUX", "SYM") for token in reading.tokens[first:stop])
