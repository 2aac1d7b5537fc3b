"""The many ways to type an answer's signs, relations and shorthand, each turned into one."""

import re

from ...text.cleaning import plain
from ...text.number_words import number_words

_CARDINALS = "|".join(word for word, entry in number_words().items() if entry.kind == "cardinal")
_AMOUNT = rf"(?= ?[-$£€]{{0,2}}\.?\d| (?:minus |negative )?(?:{_CARDINALS})\b)"
_RESPELLINGS = (
    (r"\+ ?/ ?-|\+-|plus or minus", "±"),
    (r"(?<=[\w)π%]) ?[≈~]", " = "),
    (r"\b([a-z])(?:_\{?[12]\}?|[12₁₂])(?= ?=)", r"\1"),
    (r"(= ?-?[\d./]+) +(?=(?![hmsgl])[a-z] ?=)", r"\1, "),
    (r"=(?=[^=,;]*\d ?[a-z]+\)? ?[*/])[^=,;]*=", "="),  # a step of working that has units in it
    (r"(?<=[\d ])(k?m) ?([hs])(?:⁻¹|\^\(?-1\)?)", r"\1/\2"),
    (r"[(\[]\d+ (?:marks?|points?)[)\]]", ""),
    (r"(?<=\d) (?=e[-+]?\d)", ""),
    (r"(?<=\d) ?[x*] ?(?=10\^)", " * "),
    (r"(?<![\d./])(\d+)-(\d+/\d+)(?![\d/])", r"\1 \2"),
    (r"(\d) ?h(?:rs?|ours?)? ?(\d\d?) ?(?:m\b|(?=$|[.,;]))", r"\1 hours \2 minutes"),
    (r"(\d)p\b", r"\1 pence"),
    (r"(?<=[\d /])([cdkm]?m|in|ft|yd|mi|s)([23])\b", r"\1^\2"),
    (r"(?<=\d) ?\* ?(?=[a-z]{2})(?!pi|sqrt)", " "),
    (r"\b(?:US|AU|CA|NZ)\$", "$"),
    (r"\b(sq|cu|ft|in|min|hrs?|lbs?|oz|mi|yd|approx|rem|Rs)\.(?!\d)", r"\1 "),
    (r"\{ ?[a-z] ?[|:]([^{}]*)\}", r"\1"),
    (r"(?:∈ ?)?\( ?- ?(?:∞|inf\w*) ?,([^,]*)\)", r"< \1"),
    (r"(?:∈ ?)?\( ?- ?(?:∞|inf\w*) ?,([^,]*)\]", r"<= \1"),
    (r"(?:∈ ?)?\(([^,(]*), ?\+?(?:∞|inf\w*) ?\)", r"> \1"),
    (r"(?:∈ ?)?\[([^,\[]*), ?\+?(?:∞|inf\w*) ?\)", r">= \1"),
    (r"∈(?= ?\{)", "="),
    (rf"\b(?:at least|not? (?:less|fewer) than|(?:greater|more) than or equal to){_AMOUNT}", ">="),
    (rf"\b(?:at most|up to|not? more than|(?:less|smaller) than or equal to){_AMOUNT}", "<="),
    (rf"\b(?:(?:more|greater|larger|bigger) than|(?<!left )over|above){_AMOUNT}", ">"),
    (rf"\b(?:(?:less|fewer|smaller) than|under|below){_AMOUNT}", "<"),
    (rf"\bnot(?: equal(?: to)?)?{_AMOUNT}|!=|=/=|<>", "≠"),
    (r"(\d[\d,.]*(?: [a-z]+)?) or (?:more|greater|above)\b", r">= \1"),
    (r"(\d[\d,.]*(?: [a-z]+)?) or (?:less|fewer|below)\b", r"<= \1"),
    (r"(\d[\d,.]*[ °a-z]{0,20}?) below zero\b", r"-\1"),
    (r",? ?(?:\(|\b)(?:(?:rounded|correct) )?to (?:the nearest \w+|\w+ (?:d\.?p|s\.?f|decimal places?)\b\.?)\)?", ""),
    (r"\(\d (?:d\.?p|s\.?f)\.?\)", ""),
    (r"(?<=\d),? ?(?:with )?(?:a )?(?:remainder|rem|r)(?: of)? ?(?=\d)", " remainder "),
    (r"^\W*one\b(?= ?$| [a-z]+\W*$)(?! (?:half|third|quarter|\w+th|hundred|thousand|\w+illion|dozen))", "1"),
)
ACCOUNTANTS_MINUS = re.compile(r"\(([$£€]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?%?)\)|([$£€]?[\d,.]+)-")
"""A spreadsheet may write -5 as (5) or 5-."""
_THOUSANDS_POINT = re.compile(r"(?<![\d.,$£])([1-9]\d{0,2})\.(\d{3})(?![\d.,])")
_THOUSANDS_COMMA = re.compile(r"(?<![\d,])[1-9]\d{0,2},\d{3}(?!\d)")
_LONE_PAIR = re.compile(r"\D*\d+,\d+\D*")
_DECIMAL_COMMA = re.compile(r"(?<![\d,.$£])(\d{1,3}(?:[. \xa0\u202f]\d{3})+|\d+),(\d+)(?![,.]?\d)")


def with_decimal_points(text: str) -> str:
    """For a cell of a spreadsheet that writes decimal commas: "1.234,5" is 1234.5."""
    return _DECIMAL_COMMA.sub(lambda match: re.sub(r"\D", "", match[1]) + "." + match[2], text)


def readings(text: str, decimal_comma: bool, is_list: bool) -> list[str]:
    """The ways to take an answer's commas, points and brackets, the likeliest first.

    `decimal_comma`: it is from a file that has them. `is_list`: several values are wanted, so "27,18" may be two.
    """
    if marked := ACCOUNTANTS_MINUS.fullmatch(text):
        size = marked[1] or marked[2]
        return [*readings(f"-{size}", decimal_comma, False), size]
    pointed, grouped = with_decimal_points(text), _THOUSANDS_POINT.sub(r"\1\2", text)
    if is_list and _LONE_PAIR.fullmatch(text):
        is_decimal = False
    else:
        is_decimal = decimal_comma or not (is_list or _THOUSANDS_COMMA.search(text))
    return list(dict.fromkeys([pointed if is_decimal else text, text, pointed, grouped]))


def respelled(text: str) -> str:
    text = plain(text)
    for pattern, plainer in _RESPELLINGS:
        text = re.sub(pattern, plainer, text, flags=re.IGNORECASE)
    return text
