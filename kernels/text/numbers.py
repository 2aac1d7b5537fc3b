"""Join the pieces of each number, with its sign, currency or percent, into one token and one Quantity."""

import re
from fractions import Fraction
from functools import cache

from ..tables import read_table
from .digits import GROUPED, ORDINAL_ENDINGS, VULGAR, digits_value, read_digits
from .lexicon import likely_tag, senses
from .limits import check_count
from .number_words import PADDING, Found, number_word, number_words, read_point, read_words
from .ones import counts_one
from .reading import Quantity, Token
from .scales import scale_at, scales
from .scanner import DIGITS
from .units import unit_named

_COMMA_IN_DIGITS = re.compile(r",[0-9]|\.[0-9]{3}\.[0-9]")
_DECIMAL_COMMA = re.compile(r"\d+,\d{1,2}|0,\d+|\d{1,3}(?:\.\d{3})+,\d\d?")
_GROUPED_BY_POINTS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+")
_AFTER_A = ("alone", "counting", "spelled")  # scales that "a" can stand before: "a grand", "a gross of pens"
_NOT_BEFORE_A_MULTIPLIER = frozenset(["a", "the", "will", "to", "would", "each", "per", "many"])


@cache
def _signs() -> dict[str, tuple[str, str]]:
    return {sign: (unit, side) for sign, unit, side in read_table("text/signs.txt", 3)}


@cache
def _starters() -> frozenset[str]:
    return VULGAR.union(number_words(), (word for word, scale in scales().items() if scale.place in _AFTER_A))


def fold_numbers(pieces: list[Token], lower: str, notes: list[str]) -> tuple[list[Token], list[Quantity]]:
    if _COMMA_IN_DIGITS.search(lower):
        pieces = _read_commas(pieces, notes)
    words = [piece.word for piece in pieces] + [""] * PADDING
    starters = _starters()
    tokens: list[Token] = []
    quantities: list[Quantity] = []
    done = 0
    for i, piece in enumerate(pieces):
        if (piece.tag != DIGITS and piece.word not in starters) or i < done:
            continue
        found: Found | None
        if words[i + 1] in ("past", "to") and (found := _spoken_clock(words, i)):
            i -= i > done and words[i - 1] == "a"
        elif i > done and words[i - 1] == "point" and (found := read_point(words, i - 1)):
            i -= 1
        elif pieces[i].tag == DIGITS or words[i] in VULGAR:
            if stop := _digits_that_count_nothing(pieces, words, i):
                tokens += pieces[done : i + 1]
                done = stop
                continue
            found = read_digits(pieces, words, i, notes)
        elif words[i] in scales():
            if i == done or words[i - 1] != "a" or not scale_at(pieces, words, i):
                continue
            found, i = Found(Fraction(1), i, "words"), i - 1
        elif i > done and words[i - 1] in ("a", "an") and (found := read_words(words, i - 1)):
            i -= 1
        else:
            found = _number_in_words(pieces, words, i)
        if found:
            tokens += pieces[done:i]
            if words[i - 1] == "and" and _ends_a_measure(tokens, words, i, found):
                _add_to_measure(tokens, quantities, found.value)
                done = found.stop
            else:
                done = _add_number(tokens, quantities, pieces, words, i, found, lower)
                done += words[done] == ")" and _drop_echo(tokens, quantities)
        elif pieces[i].order and (first := _tens_of_ordinal(words, i)) < i and first >= done:
            tokens += pieces[done:first]
            pieces[i].start, pieces[i].order = pieces[first].start, number_word(words[first]).value + pieces[i].order
            pieces[i].word = pieces[i].lemma = f"{words[first]}-{words[i]}"
            done = i
    check_count(len(quantities))
    return tokens + pieces[done:], quantities


def _drop_echo(tokens: list[Token], quantities: list[Quantity]) -> bool:
    """Take back the last number and its bracket, if it is the second of "twelve (12)" or "two dollars ($2)"."""
    if len(quantities) < 2 or tokens[-2].word != "(":
        return False
    first, echo = quantities[-2:]
    between = tokens[first.token + 1 : -2]
    spelled = [tokens[quantity.token].word.lstrip("-")[0].isalpha() for quantity in (first, echo)]
    if first.value != echo.value or spelled[0] == spelled[1] or len(between) > 1:
        return False
    if between and not (echo.unit and unit_named(between[0].word) == echo.unit):
        return False
    if echo.unit and not between:
        first.unit, tokens[first.token].kind = echo.unit, tokens[-1].kind
    if "digits" in (first.form, echo.form):
        first.form = "digits"
    del tokens[-2:], quantities[-1]
    return True


def _spoken_clock(words: list[str], i: int) -> Found | None:
    """ "half past three", "a quarter to 5 pm"."""
    shift = {"half past": Fraction(1, 2), "quarter past": Fraction(1, 4), "quarter to": Fraction(-1, 4)}
    minutes, word = shift.get(f"{words[i]} {words[i + 1]}"), words[i + 2]
    hour = int(word) if word.isdecimal() and len(word) < 3 else number_word(word).value
    if minutes is None or not 0 < hour <= 12 or not (word.isdecimal() or number_word(word).kind == "cardinal"):
        return None
    if words[i + 3] in ("am", "pm"):
        return Found((hour % 12 + 12 * (words[i + 3] == "pm") + minutes) % 24, i + 4, "clock")
    # "adds a quarter to 5 dimes" tells no time.
    timed = minutes > 0 or not {"at", "until", "till", "from", "is", "by"}.isdisjoint(words[max(i - 2, 0) : i])
    return Found(hour + minutes, i + 3, "clock") if timed else None


def _ends_a_measure(tokens: list[Token], words: list[str], i: int, found: Found) -> bool:
    """Whether the fraction at i is that of "two hours and a half"."""
    if found.form != "fraction" or words[i] != "a" or len(tokens) < 3 or words[found.stop] in ("as", "the"):
        return False
    unit, after = senses(tokens[-2].word).get("NOUN"), words[found.stop]
    if not unit or unit.kind not in ("time", "measure") or (after.isalpha() and likely_tag(after) == "NOUN"):
        return False
    return tokens[-3].tag == "NUM" or tokens[-3].word in ("a", "an")


def _add_to_measure(tokens: list[Token], quantities: list[Quantity], part: Fraction) -> None:
    """A token is one stretch of text, so "and a half" leaves none and only raises the value before the unit."""
    tokens.pop()
    number = tokens[-2]
    if number.tag != "NUM":
        number.lemma, number.tag, number.quantity = number.word, "NUM", len(quantities)
        quantities.append(Quantity(Fraction(1), len(tokens) - 2, (number.start, number.end), "words"))
    quantities[-1].value += part


def _tens_of_ordinal(words: list[str], i: int) -> int:
    """Where "twenty first" starts, given its last word; i for an ordinal of one word."""
    tens, units = number_word(words[i - 1]), number_word(words[i])
    compound = tens.kind == "cardinal" and tens.value >= 20 and units.kind == "ordinal" and units.value < 10
    return i - 1 if compound and words[i - 2] in ("the", "his", "her", "their", "its", "my") else i


def _read_commas(pieces: list[Token], notes: list[str]) -> list[Token]:
    """A comma between digits groups thousands, marks decimals ("2,40 euros") or divides a list ("1,2,3")."""
    result: list[Token] = []
    by_points = any(piece.word.count(".") > 1 and _GROUPED_BY_POINTS.fullmatch(piece.word) for piece in pieces)
    for i, piece in enumerate(pieces):
        word = piece.word
        if by_points and _GROUPED_BY_POINTS.fullmatch(word):  # where there is a 1.250.000, 50.000 is no decimal
            piece.word = word.replace(".", ",")
            result.append(piece)
        elif piece.tag != DIGITS or "," not in word or GROUPED.fullmatch(word):
            result.append(piece)
        elif _DECIMAL_COMMA.fullmatch(word) and ("." in word or _is_measured(pieces, i)):
            piece.word = word.replace(".", "").replace(",", ".")
            notes.append(f'Read "{word}" as {piece.word}, with a decimal comma.')
            result.append(piece)
        else:
            for part in re.finditer(r",|[^,]+", word):
                tag = "PUNCT" if part[0] == "," else DIGITS
                result.append(Token(part[0], piece.start + part.start(), piece.start + part.end(), part[0], tag))
    return result


def _is_measured(pieces: list[Token], i: int) -> bool:
    before = pieces[i - 1].word if i else ""
    after = pieces[i + 1].word if i + 1 < len(pieces) else ""
    return before in _signs() or after in _signs() or (after != "in" and unit_named(after) is not None)


def _digits_that_count_nothing(pieces: list[Token], words: list[str], i: int) -> int:
    """Mark an ordinal ("5th") or the power of a unit ("m/s^2") and give its stop; 0 for any other number."""
    piece, word = pieces[i], words[i]
    is_stone = words[i + 1] == "st" and (not word.endswith("1") or word == "11" or words[i + 3] in ("lb", "lbs"))
    if words[i + 1] in ORDINAL_ENDINGS and word.isdecimal() and not is_stone:
        piece.tag, piece.order, piece.end = "ORD", int(digits_value(word)), pieces[i + 1].end
        piece.word = piece.lemma = word + words[i + 1]
        return i + 2
    if word in ("2", "3") and i > 1:
        base = i - 2 if words[i - 1] == "^" else i - 1
        unit = words[base]
        if (base == i - 2 or pieces[base].end == piece.start) and unit.isalpha() and unit_named(unit):
            spaced = base > 0 and pieces[base - 1].end < pieces[base].start and words[base - 1] not in "+-=*("
            prose = unit == "m" and words[base - 1][:1].isdigit() and {"=", "+", "-", "*", "("}.isdisjoint(words)  # 4m²
            if len(unit) > 1 or prose or (unit in "ms" and (spaced or words[base - 1] == "/")):
                piece.tag, piece.lemma = "SYM", word
                return i + 1
    return 0


def _number_in_words(pieces: list[Token], words: list[str], i: int) -> Found | None:
    word = words[i]
    kind, value = number_word(word)
    if kind == "ordinal":
        if word != "second" or not _is_time_unit(words, i):
            pieces[i].tag, pieces[i].lemma, pieces[i].order = "ORD", word, value
        return None
    if _tens_of_ordinal(words, i + 1) == i:
        return None
    if kind == "multiplier" and word not in ("twice", "thrice") and words[i - 1] in _NOT_BEFORE_A_MULTIPLIER:
        return None
    if word == "half" and (words[i - 1] in ("first", "second", "each", "last") or words[i + 1].startswith("dollar")):
        return None
    found = read_words(words, i)
    if found and word == "one" and found.stop == i + 1 and not counts_one(words, i):
        return None
    if found and kind == "cardinal" and value <= 12 and words[found.stop] in ("am", "pm", "o'clock"):
        return Found(found.value % 12 + 12 if words[found.stop] == "pm" else found.value, found.stop + 1, "clock")
    return found


def _is_time_unit(words: list[str], i: int) -> bool:
    before, after = words[i - 1], words[i + 1]
    if before in ("per", "/", "-", "one", "every", "each") or before[:1].isdigit():
        return before != "every" or "NOUN" not in senses(after or ".") or not after.isalpha()
    return before == "a" and not after.isalpha()


def _is_negative(tokens: list[Token], start: int) -> bool:
    """Whether the last token is a minus sign that belongs to the number, and not one that subtracts or joins."""
    sign = tokens[-1]
    if sign.word == "negative":
        return len(tokens) < 2 or tokens[-2].word not in ("a", "two")
    if len(tokens) < 2:
        return sign.end == start
    before = tokens[-2]
    if before.tag in ("SYM", "PUNCT"):
        return before.word not in (")", "!", "|", "π", "_", "%", "°") and (
            sign.end == start or before.word not in ".:?"
        )
    if before.tag or len(before.word) == 1:
        return False
    tag = likely_tag(before.word)
    if tag in ("AUX", "PREP", "CONJ") or before.word in ("equals", "get", "times", "plus", "gives", "add"):
        return True
    if sign.word == "minus":
        return "VERB" in senses(before.word) and senses(before.word)["VERB"].kind == "ask"
    return sign.word == "-" and before.end < sign.start and sign.end == start and tag != "NOUN"


def _add_number(
    tokens: list[Token],
    quantities: list[Quantity],
    pieces: list[Token],
    words: list[str],
    i: int,
    found: Found,
    lower: str,
) -> int:
    """Add the number at pieces[i], taking its signs off the end of tokens, and give the stop of what it took."""
    value, stop, form = found
    signs = _signs()
    start, unit = pieces[i].start, ""
    word = words[i] if stop == i + 1 else " ".join(lower[start : pieces[stop - 1].end].split())
    if tokens and tokens[-1].word in signs and signs[tokens[-1].word][1] != "after":
        unit, start = signs[tokens[-1].word][0], tokens.pop().start
    # A power binds before a minus sign does: -4^2 is -16.
    sign = tokens[-1].word if tokens else ""
    if (sign in ("minus", "negative") or sign == "-" and words[stop] != "^") and _is_negative(tokens, start):
        value, word, start = -value, "-" + word, tokens.pop().start
    after = words[stop]
    attached = after and pieces[stop].start == pieces[stop - 1].end
    if after in scales() and (scale := scale_at(pieces, words, stop, bool(unit))):
        value, stop = value * scale, stop + 1
        if scale == 20 and words[stop] == "and" and (rest := read_words(words, stop + 1)) and rest.value < scale:
            value, stop = value + rest.value, rest.stop  # four score and seven
        after, attached = words[stop], False
    if after == "p" and attached and not unit and ("£" in lower or "=" not in lower and "cost" in lower):
        unit, stop = "pence", stop + 1
    elif after == "per" and words[stop + 1] == "cent":
        unit, stop = "%", stop + 2
    elif after in signs and signs[after][1] != "before" and not _starts_next_number(pieces, stop, signs[after][1]):
        unit, stop = signs[after][0], stop + 1
    end = pieces[stop - 1].end
    kind = "percent" if unit == "%" else "money" if unit else ""
    quantities.append(Quantity(value, len(tokens), (start, end), form, unit_named(unit) if unit else None))
    token = pieces[i]
    token.word = token.lemma = word
    token.start, token.end, token.tag, token.kind, token.quantity = start, end, "NUM", kind, len(quantities) - 1
    tokens.append(token)
    # The hyphen of "a 5-mile walk" is no minus sign.
    return stop + (words[stop] == "-" and len(words[stop + 1]) > 1 and _joins(pieces, stop))


def _starts_next_number(pieces: list[Token], i: int, side: str) -> bool:
    """In "3 $5 bills" the sign is the second number's."""
    return side == "both" and i + 1 < len(pieces) and pieces[i + 1].tag == DIGITS


def _joins(pieces: list[Token], hyphen: int) -> bool:
    after = pieces[hyphen + 1]
    if after.tag or after.word in number_words():
        return False
    return pieces[hyphen].end == after.start or "NOUN" in senses(after.word)
