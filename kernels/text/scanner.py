"""Cut cleaned text into words, digits and signs. Numbers of several pieces are joined later, in numbers.py."""

import re
import unicodedata
from functools import cache, lru_cache

from ..tables import read_table
from .lexicon import known_senses, word_classes
from .number_words import number_words
from .reading import Token

DIGITS = "digits"
"""The tag of a run of digits until numbers.py has read it."""

_MARKED = "marked"  # a plain word and the comma or stop after it
_DECIMAL = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_PIECE = re.compile(
    r"""
    (?P<fraction>[⁰¹²³⁴-⁹]+/[₀-₉]+)
  | (?P<power>[⁺⁻]?[⁰¹²³⁴-⁹ⁿ]+)
  | (?P<dotted>[a-z](?=\ ?\.)(?:(?:\.[a-z]){1,4}\.(?![a-z])|(?:(?<=[ap])\ ?\.\ ?m|(?<=p)\ ?\.\ ?a
        |(?<=[hlg])\ ?\.\ ?c\ ?\.\ ?[fmd]|(?<=[sc])\ \.\ [ip](?=\ \.))\b(?:\ ?\.)?))
  | (?P<word>(?:mp[34]|co2|h2o)(?![0-9])s?\b|[^\W\d_](?:[^\W\d_⁰¹²³⁴-⁹ⁿ]|[\u0300-\u036f])*)
    (?P<joined>(?:(?:-(?:[ \t]*\r?\n\s*)?|'|\xad\s*)[^\W\d_⁰¹²³⁴-⁹ⁿ]+)+)?
  | (?P<digits>[0-9]{1,3}(?:\.[0-9]{3})+,[0-9]{1,2}(?![0-9])|[1-9][0-9]{0,2}(?:\.[0-9]{3}){2,}(?![0-9])
        |[0-9]+(?:,[0-9]+)*(?:\.[0-9]+)?|(?<![a-z0-9.)])\.[0-9]+)
  | (?P<clitic>'(?:s|re|ve|ll|d|m)\b|(?<=[a-z]\ )'\ s\b|(?<=[a-z]s)'(?=\ [a-z0-9]))
  | (?P<stop>[.?!]+)
  | (?P<mark>[,;:])
  | (?P<sign><=|>=|!=|\*\*|[-+*/^=<>()\[\]{}|%$€£¥₹₱₦₩₽₺₪฿₫¢°√π≤≥≠±&@\#¼-¾⅐-⅞℃℉㎎-㎦]|_+|(?<=[0-9])['"])
    """,
    re.VERBOSE,
)
_BREAK = re.compile(r"(-[ \t]*\r?\n\s*|\xad\s*|-)")
_SIGNS = {"**": "^", "[": "(", "]": ")", "{": "(", "}": ")", "≤": "<=", "≥": ">=", "≠": "!="}
_METRIC = frozenset(["m", "cm", "km", "g", "kg", "n", "l", "rad", "s", "min", "h"])
_BEFORE_ITS = frozenset(["times", "twice", "of", "than", "find", "is", "to", "by", "from", "half"])
_BEFORE_A_FACTORIAL = frozenset(["is", "of", "in", "by", "find", "evaluate", "calculate", "compute", "simplify"])
_TAKES_IS = frozenset(["what", "that", "it", "he", "she", "there", "here", "who", "how", "where"])


@cache
def _spellings() -> dict[str, list[str]]:
    return {typed: meant.split() for typed, meant in read_table("text/spellings.txt", 2)}


def scan(lower: str) -> list[Token]:
    """Words are left without a tag."""
    tokens: list[Token] = []
    add, find = tokens.append, lower.find
    end = done = 0
    # Most of a text is plain words between spaces, and those need no regular expression.
    for run in lower.split():
        start = find(run, end)
        end = start + len(run)
        tag = _plain_tag(run)
        if start < done:
            done = _scan_run(tokens, lower, done, end)
        elif tag == "" or (tag == "LETTER" and lower[end + 1 : end + 2] != "."):
            add(Token(run, start, end))
        elif run == ".":
            _add_stop(tokens, run, start, end)
        elif tag == DIGITS or tag == "PUNCT":
            add(Token(run, start, end, run, tag))
        elif tag == _MARKED:
            add(Token(run[:-1], start, end - 1))
            _add_stop(tokens, run[-1], end - 1, end)
        else:
            done = _scan_run(tokens, lower, start, end)
    if "⁻" in lower or "^-" in lower:
        tokens = _divide_by_units(tokens)
    return _join_spaced_hyphens(tokens) if " - " in lower else tokens


def _divide_by_units(tokens: list[Token]) -> list[Token]:
    """ "5 m s^-2" becomes "5 m/s^2", and "3 ms^-1" becomes "3 m/s"."""
    done: list[Token] = []
    for token in tokens:
        done.append(token)
        if len(done) < 5 or token.word not in ("1", "2", "3") or (done[-3].word, done[-2].word) != ("^", "-"):
            continue
        before, unit, caret = done[-5:-2]
        if before.tag == DIGITS and unit.word in ("ms", "kmh"):
            cut = unit.end - 1
            above, unit = [Token(unit.word[:-1], unit.start, cut)], Token(unit.word[-1], cut, unit.end)
        elif before.word in _METRIC and unit.word in _METRIC:
            above = []
        else:
            continue
        slash = Token("/", unit.start, unit.start, "/", "SYM")
        done[-4:] = [*above, slash, unit, *([] if token.word == "1" else [caret, token])]
    return done


def _join_spaced_hyphens(tokens: list[Token]) -> list[Token]:
    """ "t - shirts" is one word if the lexicon has it."""
    joined: list[Token] = []
    for token in tokens:
        if len(joined) > 1 and joined[-1].word == "-" and known_senses(word := f"{joined[-2].word}-{token.word}"):
            joined[-2:] = [Token(word, joined[-2].start, token.end)]
        else:
            joined.append(token)
    return joined


@lru_cache(maxsize=20_000)
def _plain_tag(run: str) -> str | None:
    """None if the run needs the regular expression. A single letter may yet begin a spaced "a . m ."."""
    if run in (".", ",", "?"):
        return "PUNCT"
    if not run.isascii() or run in _spellings():
        return None
    if run.isalpha():
        return "" if len(run) > 1 else "LETTER"
    if run[-1] in ".,?" and run[:-1].isalpha() and _plain_tag(run[:-1]) == "":
        return _MARKED
    return DIGITS if _DECIMAL.fullmatch(run) else None


def _scan_run(tokens: list[Token], lower: str, position: int, stop: int) -> int:
    """Add the pieces that start before `stop`, and give the end of the last, which may lie beyond it."""
    while position < stop:
        match = _PIECE.match(lower, position)
        if not match:
            position += 1
            continue
        piece, group = match[0], match.lastgroup
        start, position = position, match.end()
        if group == "digits":
            tokens.append(Token(piece, start, position, piece, DIGITS))
        elif group == "power" or group == "fraction":
            _add_raised(tokens, piece, start, group == "power")
        elif group == "mark":
            tokens.append(Token(piece, start, position, piece, "PUNCT"))
        elif group == "stop":
            _add_stop(tokens, piece, start, position)
        elif group == "dotted":
            _add_word(tokens, piece.replace(".", "").replace(" ", ""), start, position)
            tokens[-1].kind = "short"
        elif piece == "'" and lower[position : position + 1].isdigit() and group == "sign":
            tokens.append(Token("feet", start, position))  # 5'4"
        elif piece == '"' and len(tokens) > 1 and tokens[-2].word == "feet":
            tokens.append(Token("inches", start, position))
        elif group == "sign" and piece not in _spellings():
            _add_sign(tokens, piece, start, position)
        elif group == "joined":
            _add_joined(tokens, piece, start)
        else:
            _add_word(tokens, piece.replace(" ", ""), start, position)
    return position


def _add_raised(tokens: list[Token], piece: str, start: int, is_power: bool) -> None:
    """ "⁻¹²" gives the tokens of "^-12", and "¹/₂" those of "1/2"."""
    if is_power:
        tokens.append(Token("^", start, start, "^", "SYM"))
    for part in re.finditer(r"[0-9]+|[^+]", unicodedata.normalize("NFKC", piece).replace("−", "-")):
        word = part[0]
        tag = DIGITS if word.isdigit() else "" if word.isalpha() else "SYM"
        tokens.append(Token(word, start + part.start(), start + part.end(), word if tag else "", tag))


def _add_stop(tokens: list[Token], piece: str, start: int, end: int) -> None:
    last = tokens[-1] if tokens else None
    kind = word_classes("abbreviations").get(last.word) if last and piece == "." and not last.kind else None
    # The corpora space every stop, so "5 hrs . how" ends a sentence where "5 hrs. of work" does not.
    if last and kind and (kind == "title" or last.end == start):
        last.end, last.kind = end, kind
        return
    if last and piece == "!" and last.tag == DIGITS and last.end == start and _in_formula(tokens):
        tokens.append(Token("!", start, end, "!", "SYM"))
        return
    word = piece if len(piece) == 1 else "?" if "?" in piece else "..." if piece.startswith("...") else piece[0]
    tokens.append(Token(word, start, end, word, "PUNCT"))


def _in_formula(tokens: list[Token]) -> bool:
    """The "!" of "find 8!/6!" is a factorial, and that of "she has 8!" is not."""
    return len(tokens) == 1 or tokens[-2].tag == "SYM" or tokens[-2].word in _BEFORE_A_FACTORIAL


def _add_sign(tokens: list[Token], piece: str, start: int, end: int) -> None:
    if piece in "℃℉" or "㎎" <= piece <= "㎦":  # a whole unit in one character
        parts: list[Token] = []
        spelled = unicodedata.normalize("NFKC", piece).lower().replace("2", "²").replace("3", "³")
        _scan_run(parts, spelled, 0, len(spelled))
        tokens += [Token(part.word, start, start, part.lemma, part.tag) for part in parts]
        tokens[-1].end = end
        return
    word = "_" if piece[0] == "_" else _SIGNS.get(piece, piece)
    tokens.append(Token(word, start, end, word, "SYM"))


def _add_word(tokens: list[Token], word: str, start: int, end: int) -> None:
    word = word if word.isascii() else min(word, unicodedata.normalize("NFC", word), key=len)
    if word == "'s" and len(tokens) > 1 and tokens[-1].word == "it" and tokens[-2].word in _BEFORE_ITS:
        tokens[-1].word, tokens[-1].end = "its", end
    elif word in ("'", "'s"):
        tokens.append(Token("is" if tokens and tokens[-1].word in _TAKES_IS else "'s", start, end))
    elif meant := _spellings().get(word):
        tokens += tokens_over(meant, start, end)
    elif word.isalpha() and "π" not in word or (word.isascii() and word.isalnum()) or "-" in word or "'" in word:
        tokens.append(Token(word, start, end))
    else:
        _add_mixed(tokens, word, start)


def tokens_over(words: list[str], start: int, end: int) -> list[Token]:
    """Words that are read in place of a stretch of the text, and share it."""
    cuts = [start + (end - start) * k // len(words) for k in range(len(words) + 1)]
    return [Token(word, cuts[k], cuts[k + 1]) for k, word in enumerate(words)]


def _add_mixed(tokens: list[Token], word: str, start: int) -> None:
    """Python counts "½" and "π" as word characters, so "x½" and "πr" arrive whole."""
    for match in re.finditer(r"[a-z]+|.", word):
        piece, first, end = match[0], start + match.start(), start + match.end()
        if piece.isalpha() and piece != "π":
            tokens.append(Token(piece, first, end))
        else:
            _add_sign(tokens, piece, first, end)


def _add_joined(tokens: list[Token], piece: str, start: int) -> None:
    """A word with an apostrophe, a hyphen or a PDF's line break in it."""
    end = start + len(piece)
    if piece in _spellings():
        _add_word(tokens, piece, start, end)
        return
    stem, _, tail = piece.rpartition("'")
    clitic = "n't" if piece.endswith("n't") else f"'{tail}"
    if stem and (clitic == "'s" or clitic in _spellings()):
        cut = end - len(clitic)
        if cut > start:
            _add_hyphened(tokens, piece[: -len(clitic)], start)
        _add_word(tokens, clitic, cut, end)
    else:
        _add_hyphened(tokens, piece, start)


def _add_hyphened(tokens: list[Token], piece: str, start: int) -> None:
    pieces = _BREAK.split(piece)
    parts, end = pieces[::2], start + len(piece)
    closed, hyphened = "".join(parts), "-".join(parts)
    wrapped = any(gap != "-" for gap in pieces[1::2])
    if len(parts) == 1 or known_senses(closed) or closed in number_words():
        _add_word(tokens, closed, start, end)
    elif known_senses(hyphened):
        tokens.append(Token(hyphened, start, end))
    elif any(part in number_words() for part in parts) or all(len(part) == 1 for part in parts) or "per" in parts:
        for k, part in enumerate(pieces):
            if k % 2 == 0:
                _add_word(tokens, part, start, start + len(part))
            elif len(pieces[k - 1]) == len(pieces[k + 1]) == 1:
                _add_sign(tokens, "-", start, start + 1)
            start += len(part)
    else:
        tokens.append(Token(closed if wrapped and not all(map(known_senses, parts)) else hyphened, start, end))
