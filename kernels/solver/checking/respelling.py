"""The many ways to type an answer's signs, relations and shorthand, each turned into one."""

import re

from ...text.cleaning import plain
from ...text.number_words import number_words

_CARDINALS = "|".join(word for word, entry in number_words().items() if entry.kind == "cardinal")
_AMOUNT = rf"(?= ?[-$£€]{{0,2}}\.?\d| (?:minus |negative )?(?:{_CARDINALS})\b)"
_RESPELLINGS = (
    (r"(\d[\d,.]*[ °a-z]{0,20}?) below (?:zero|0)\b", r"-\1"),
    (r"\ban? (hour|minute|day|week|year|foot|dollar) and (?=\d)", r"1 \1 and "),
    (r"= ?[a-z]{2,3} ?=", "="),  # A = lw = 36
    (r"(?<=\d:\d\d):00\b", ""),
    (r"(?<=\d) over (?=\d+\W*$)", "/"),
    (r"([$£€])-(?=\d)", r"-\1"),
    (r"(?<=\d)(?:\.\.\.|/-| (?:square |cubic |sq\.? )?units\b)", ""),
    (r"^([^'\"]*\d) ?\"", r"\1 inches"),
    (r"(?<=[a-z]{3})/(?=[a-z]{3})", " per "),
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
    (rf"\b(?:at most|(?<!goes )(?<!went )up to|not? more than|(?:less|smaller) than or equal to){_AMOUNT}", "<="),
    (rf"\b(?:(?:more|greater|larger|bigger) than|(?<!left )over|above){_AMOUNT}", ">"),
    (rf"\b(?:(?:less|fewer|smaller) than|under|below){_AMOUNT}", "<"),
    (rf"\bnot(?: equal(?: to)?)?{_AMOUNT}|!=|=/=|<>", "≠"),
    (r"(\d[\d,.]*(?: [a-z]+)?) or (?:more|greater|above)\b", r">= \1"),
    (r"(\d[\d,.]*(?: [a-z]+)?) or (?:less|fewer|below)\b", r"<= \1"),
    (r",? ?(?:\(|\b)(?:(?:rounded|correct) )?to (?:the nearest \w+|\w+ (?:d\.?p|s\.?f|decimal places?)\b\.?)\)?", ""),
    (r"\(\d (?:d\.?p|s\.?f)\.?\)", ""),
    (r"(?<=\d),? ?(?:with )?(?:a )?(?:remainder|rem|r)(?: of)? ?(?=\d)", " remainder "),
    (r"^\W*one\b(?= ?$| [a-z]+\W*$)(?! (?:half|third|quarter|\w+th|hundred|thousand|\w+illion|dozen))", "1"),
)
ACCOUNTANTS_MINUS = re.compile(r"\(([$£€]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?%?)\)|([$£€]?[\d,.]+)-")
"""A spreadsheet may write -5 as (5) or 5-."""
_THOUSANDS_POINT = re.compile(r"(?<![\d.,$£])([1-9]\d{0,2})\.(\d{3})(?![\d.,])")
_THOUSANDS_COMMA = re.compile(r"(?<![\d,])[1-9]\d{0,2},\d{3}(?!\d)")
_DASH = re.compile(
    r"(?<![\w'’])(?<![0-9] )(?!(?:is|are|was|be|to|of|equals|get|got|and|or|by|than|at|pi)\b)([a-z]{2,}|\([a-d]\))"
    r"(?:\s*:?\s*(?:[-–—]+|->|→)\s+|:?[-–—])(?=[$£€]?[0-9])|^[ \t]*[-–—*•][ \t]+(?=[a-z$£€*])|^\* +",
    re.IGNORECASE | re.MULTILINE,
)
_OPENING_DASH = re.compile(r"\A[-–—] +(?=\d)")
_LONE_PAIR = re.compile(r"\D*\d+,\d+\D*")
_DECIMAL_COMMA = re.compile(r"(?<![\d,.$£])(\d{1,3}(?:[. \xa0\u202f]\d{3})+|\d+),(\d+)(?![,.]?\d)")


def with_decimal_points(text: str) -> str:
    """For a cell of a spreadsheet that writes decimal commas: "1.234,5" is 1234.5."""
    return _DECIMAL_COMMA.sub(lambda match: re.sub(r"\D", "", match[1]) + "." + match[2], text)


def without_dashes(text: str) -> str:
    """The dash of "Ann - 12" and "Total-36" is a colon, and that of "- $36" a bullet."""
    return _DASH.sub(lambda match: f"{match[1]}: " if match[1] else "", text)


def readings(text: str, decimal_comma: bool, is_list: bool) -> list[str]:
    """The ways to take an answer's commas, points, dashes and brackets, the likeliest first.

    `decimal_comma`: it is from a file that has them. `is_list`: several values are wanted, so "27,18" may be two.
    """
    if marked := ACCOUNTANTS_MINUS.fullmatch(text):
        size = marked[1] or marked[2]
        return [*readings(f"-{size}", decimal_comma, False), size]
    typed, text = text, without_dashes(text)
    pointed, grouped = with_decimal_points(text), _THOUSANDS_POINT.sub(r"\1\2", text)
    if is_list and _LONE_PAIR.fullmatch(text):
        is_decimal = False
    else:
        is_decimal = decimal_comma or not (is_list or _THOUSANDS_COMMA.search(text))
    return list(
        dict.fromkeys([pointed if is_decimal else text, text, pointed, grouped, typed, _OPENING_DASH.sub("", text)])
    )


def respelled(text: str) -> str:
    text = plain(text)
    for pattern, plainer in _RESPELLINGS:
        text = re.sub(pattern, plainer, text, flags=re.IGNORECASE)
    return text
