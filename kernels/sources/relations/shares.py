"""A whole that is shared out in fractions: "1/3 is in the mud, 1/4 of the rest in the water, and 10 m are left."

The text is cut into pieces, one for each number and each "the rest". One amount fixes the whole: it is the whole, what
is left, or a part that its words name.
"""

from typing import NamedTuple

from ...algebra.expressions import Equation, Expression, Number, Unknown, constant
from ...algebra.numeric import evaluate, solve_numeric
from ...setup.structure import Asked, Setup, Variable
from ...text.reading import Question, Reading
from .direct import DirectReader
from .mentions import key
from .scene import HUNDRED, Unreadable, combine, fold
from .search import NAME

MOST_NUMBERS = 7
WHOLE = Unknown(0)
_CONTENT = ("NOUN", "NAME", "VERB", "ADJ")
_CUTS = (",", "and", "but", "while", "if", ";", "then")


class Piece(NamedTuple):
    at: int  # the token of its number, or of "rest"
    first: int
    stop: int
    words: frozenset[str]


def is_share(reading: Reading, index: int) -> bool:
    quantity, tokens = reading.quantities[index], reading.tokens
    if tokens[quantity.token].kind == "percent":
        return 0 < quantity.value < 100
    return 0 < quantity.value < 1 and quantity.unit is None and quantity.form == "fraction"


def as_number(reading: Reading, index: int) -> Number:
    """25% is 1/4."""
    quantity = reading.quantities[index]
    return Number(quantity.value / (100 if reading.tokens[quantity.token].kind == "percent" else 1), index)


def propose_shares(reading: Reading) -> list[Setup]:
    """For a text with one question."""
    if len(reading.quantities) > MOST_NUMBERS:
        return []
    shares = [index for index in range(len(reading.quantities)) if is_share(reading, index)]
    try:
        return [_Sharing(reading, shares).derive(reading.questions[0])] if shares else []
    except Unreadable:
        return []


class _Sharing(DirectReader):
    def __init__(self, reading: Reading, shares: list[int]) -> None:
        super().__init__(reading, "shares", 0.3)
        self.shares = shares
        self.parts: list[tuple[frozenset[str], Expression]] = []
        self.rest: Expression = WHOLE
        self.rest_words: frozenset[str] = frozenset()
        self.equations: list[Equation] = []
        self.of_stop = {index: self._object_stop(reading.quantities[index].token) for index in shares}
        first = reading.quantities[shares[0]].token
        self.whole_words = self._words(first + 1, self.of_stop[shares[0]])
        # What comes before the first share is said of all the parts, unless each has a subject of its own.
        subjects = {reading.quantities[index].owner for index in shares} - {-1}
        several = len({self.tokens[owner].lemma for owner in subjects}) > 1
        verb = reading.quantities[shares[0]].verb
        self.setting = self._words(
            0, min(subjects) if several else verb if len(shares) == 1 and 0 <= verb < first else first
        )

    def _object_stop(self, at: int) -> int:
        """The end of "of his money" or "of what was left" after a share; or just after the share, if it has none."""
        tokens, stop = self.tokens, at + 1
        if stop == len(tokens) or tokens[stop].word not in ("of", "the", "his", "her", "their", "its"):
            return stop
        if self._says(stop, stop + 2, "what"):
            return next(
                (k + 1 for k in range(stop, min(stop + 6, len(tokens))) if self._says(k, k + 1, "leftover")), stop
            )
        stop += 1
        while stop < len(tokens) and (tokens[stop].tag in ("DET", "POSS", "ADJ") or self._says(stop, stop + 1, "rest")):
            stop += 1
        while stop < len(tokens) and (tokens[stop].tag in ("NOUN", "POSS") or tokens[stop].word in ("them", "it")):
            stop += 1
        relative = tokens[stop : stop + 3]  # "of the cakes that are ordered"
        if [token.tag for token in relative[1:]] == ["AUX", "VERB"] and self._says(stop, stop + 1, "wh"):
            stop += 0 if self._says(stop, stop + 3, "leftover") else 3
        return stop

    def _says(self, first: int, stop: int, word_class: str) -> bool:
        return not self.classes[word_class].isdisjoint([token.word for token in self.tokens[first:stop]])

    def _words(self, first: int, stop: int) -> frozenset[str]:
        empty = self.classes["unshared"]
        return frozenset(
            key(t)
            for t in self.tokens[first:stop]
            if t.tag in _CONTENT and t.lemma not in empty and t.kind != "measure"
        )

    def _pieces(self, question: Question) -> list[Piece]:
        tokens = self.tokens
        governed = {
            k for index, stop in self.of_stop.items() for k in range(self.reading.quantities[index].token, stop)
        }
        anchors = [q.token for q in self.reading.quantities if not q.role and tokens[q.token].word != "one"]
        if any(question.first <= at < question.stop for at in anchors):
            raise Unreadable
        rests = [k for k, token in enumerate(tokens) if token.word in self.classes["rest"] and k not in governed]
        pieces = [self._piece(at, anchors, question) for at in anchors]
        for at in rests:
            if not question.first <= at < question.stop and not any(p.first <= at < p.stop for p in pieces):
                pieces.append(self._piece(at, anchors, question))
        return sorted(pieces)

    def _piece(self, at: int, anchors: list[int], question: Question) -> Piece:
        tokens = self.tokens
        low, high = self.reading.sentences[tokens[at].sentence]
        low = max(low, question.stop) if question.stop <= at else low
        high = min(high, question.first) if question.first > at else high
        first, stop = at, at + 1
        while first > low and tokens[first - 1].word not in _CUTS and first - 1 not in anchors:
            first -= 1
        is_last = not any(at < k < high and (k in anchors or self._says(k, k + 1, "rest")) for k in range(high))
        while (
            stop < high
            and (tokens[stop].word not in _CUTS or (is_last and tokens[stop].word == "and"))
            and stop not in anchors
        ):
            stop += 1
        return Piece(at, first, stop, self._words(first, stop))

    def derive(self, question: Question) -> Setup:
        pieces = self._pieces(question)
        amounts = [
            p for p in pieces if self.tokens[p.at].quantity >= 0 and self.tokens[p.at].quantity not in self.shares
        ]
        leftovers = [p for p in pieces if self.tokens[p.at].quantity >= 0 and self._is_leftover(p, pieces)]
        given = leftovers[-1] if leftovers else self._anchor(amounts, pieces)
        base: Expression = WHOLE
        for piece in pieces:
            index = self.tokens[piece.at].quantity
            if index < 0:
                self.rest_words |= piece.words
            elif index in self.shares and piece is not given:
                if self.of_stop[index] > piece.at + 1:
                    base = self._base(piece, index)
                if self.parts and self.tokens[self.reading.sentences[self.tokens[piece.at].sentence][0]].word in (
                    "of",
                    "from",
                ):
                    self._doubt("share of something else", 1.5)  # "Of those who went, a third are boys"
                self._take(piece, combine("*", as_number(self.reading, index), base), "-")
            elif piece is not given:
                self._take_amount(piece, index, pieces)
        if given is not None:
            self._state(given, bool(leftovers), pieces)
        units = {self.reading.quantities[self.tokens[p.at].quantity].unit for p in amounts} - {None}
        if len(units) > 1 or (question.unit and question.unit.name != "%" and question.unit not in units):
            raise Unreadable
        unit = next((unit.name for unit in units if unit), None)
        return self._answer(question, unit, given is not None and not leftovers and self.equations[0].left == WHOLE)

    def _is_leftover(self, piece: Piece, pieces: list[Piece]) -> bool:
        index = self.tokens[piece.at].quantity
        if piece is pieces[0]:
            return False
        if index in self.shares:  # "she had 3/5 of her money left"
            return self._says(self.of_stop[index], min(self.of_stop[index] + 1, piece.stop), "leftover") and any(
                t.lemma in ("have", "be") for t in self.tokens[piece.first : piece.at]
            )
        return self._says(piece.first, piece.stop, "leftover")

    def _anchor(self, amounts: list[Piece], pieces: list[Piece]) -> Piece | None:
        """With nothing said to be left, the amount that fixes the whole opens the text or closes it."""
        return None if not amounts else amounts[0] if amounts[0] is pieces[0] else amounts[-1]

    def _base(self, piece: Piece, index: int) -> Expression:
        stop = self.of_stop[index]
        if self._says(piece.at, stop, "leftover") or (
            self._says(stop, stop + 1, "wh") and self._says(stop, stop + 4, "leftover")
        ):
            return self.rest
        if self.parts and self.tokens[stop - 1].word in ("it", "them"):
            self._doubt("share of it", 0.7)
        words = self._words(piece.at + 1, self.of_stop[index]) - self.whole_words
        if (words and self.whole_words) or self._says(piece.at, piece.at + 3, "pointing"):
            self._doubt("share of something else", 1.5)
        return WHOLE

    def _take(self, piece: Piece, value: Expression, sign: str) -> None:
        self.parts.append((piece.words, value))
        self.rest = combine(sign, self.rest, value)

    def _take_amount(self, piece: Piece, index: int, pieces: list[Piece]) -> None:
        verb = self.reading.quantities[index].verb
        kind = self.tokens[verb].kind if verb >= 0 else ""
        is_taken = kind in ("spend", "give", "lose", "consume", "sell", "cost", "leave")
        self._doubt("fixed part", 0.1 if is_taken else 1.2 if piece is pieces[0] else 0.6)
        self._take(piece, as_number(self.reading, index), "+" if kind == "receive" else "-")

    def _part_named(self, words: frozenset[str]) -> Expression | None:
        """The parts, or the rest, that have words of their own among these."""
        options = [*self.parts, (self.rest_words, self.rest)]
        shared = self.whole_words | self.setting
        owns = [own.difference(shared, *(other for other, _ in options if other is not own)) for own, _ in options]
        named = [k for k, own in enumerate(owns) if own & words]
        if not named:
            return None
        if len(named) > 1:
            self._doubt("several parts", 0.4)
        if strange := words.difference(shared, *(options[k][0] for k in named)):
            self._doubt("part matches loosely", 0.4 * len(strange))
        return fold("+", [options[k][1] for k in named])

    def _is_opposite(self, first: int, stop: int, noun: int) -> bool:
        """Whether it is the other of two kinds: "girls" after "40% are boys", or "did not pass"."""
        if len(self.parts) != 1 or noun < 0:
            return False
        pair = {self.tokens[noun].word, *(token.word for token in self.tokens)} & self.classes["one_of_two"]
        return (
            self.tokens[noun].word in pair
            and len(pair) > 1
            and key(self.tokens[noun]) not in self.parts[0][0] | self.whole_words
        )

    def _meant(self, first: int, stop: int, noun: int) -> Expression | None:
        part = self._part_named(self._words(first, stop))
        if any(token.tag == "NEG" for token in self.tokens[first:stop]):
            if part is None or sum(token.tag == "NEG" for token in self.tokens) > 1:
                raise Unreadable
            return combine("-", WHOLE, part)
        return self.rest if self._is_opposite(first, stop, noun) else part

    def _state(self, piece: Piece, is_left: bool, pieces: list[Piece]) -> None:
        index = self.tokens[piece.at].quantity
        number = as_number(self.reading, index)
        value = combine("*", number, WHOLE) if index in self.shares else number
        if is_left:
            self.rest_words |= piece.words
            side: Expression | None = self.rest
        elif piece is pieces[0]:
            side = WHOLE
            if len(self.parts) == 1 and self._says(
                piece.stop, min(piece.stop + 2, pieces[1].at), "naming"
            ):  # "25 CDs, which is a fifth of"
                side = self.parts[0][1]
            elif self.whole_words and not self.whole_words & piece.words:
                self._doubt("whole is guessed", 0.2 if self.reading.quantities[index].unit else 0.9)
        else:
            side = self._meant(piece.first, piece.stop, self.reading.quantities[index].noun)
        if side is None:
            side = WHOLE
            strange = piece.words - self.whole_words - self.setting
            self._doubt(
                "whole is guessed", 0.2 if piece.words & self.whole_words and not strange else 0.5 + 0.4 * len(strange)
            )
        self.equations.append(Equation(side, value, self.reading.span(piece.first, piece.stop)))

    def _answer(self, question: Question, unit: str | None, is_whole_given: bool) -> Setup:
        first, stop = question.first, question.stop
        target = question.targets[0] if question.targets else -1
        wanted = self._meant(first, stop, target)
        asks_whole = question.kind == "what" and target >= 0 and key(self.tokens[target]) in self.whole_words
        if self._says(first, stop, "start") or (
            asks_whole and not is_whole_given and not self._says(first, stop, "leftover")
        ):
            wanted = WHOLE if not is_whole_given else None
        elif self._says(first, stop, "leftover"):
            wanted = self.rest
        elif wanted is None or wanted == next((equation.left for equation in self.equations), None):
            wanted = WHOLE if not is_whole_given and self.equations else None
            if not self._words(first, stop) & self.whole_words and not self._says(first, stop, "together"):
                self._doubt("question matches loosely", 0.9)
        if wanted is None or (self.equations and wanted == self.equations[0].left):
            raise Unreadable
        if self.rest not in (wanted, *(equation.left for equation in self.equations)):
            self._doubt("rest is unused", 0.4)
        if self.of_stop[self.shares[0]] == self.reading.quantities[self.shares[0]].token + 1:
            self._doubt("share of nothing named", 0.5)
        noun = next((t.word for t in self.tokens if t.tag == "NOUN" and key(t) in self.whole_words), "amount")
        unknowns = [Variable(f"total {noun}", unit, whole=unit is None and bool(self.equations) and noun.endswith("s"))]
        label = self.tokens[target].word if target >= 0 else "amount"
        asked = Asked(wanted, unknowns[0].label if wanted == WHOLE else label, unit)
        if self._says(first, stop, "proportion"):
            is_percent = not self._says(first, stop, "fraction")
            share = combine("/", wanted, WHOLE)
            asked = (
                Asked(combine("*", share, HUNDRED), "percent", "%")
                if is_percent
                else Asked(share, "fraction", form="fraction")
            )
            self.equations = self.equations or [Equation(WHOLE, constant(1), origin="the whole")]
        if not self.equations or (wanted == WHOLE and asked.expression != WHOLE):
            raise Unreadable
        roots = solve_numeric(self.equations, 1)
        if len(roots) != 1 or not (evaluate(wanted, roots[0]) > 0 and evaluate(self.rest, roots[0]) > -1e-9):
            raise Unreadable
        if is_whole_given and "fixed part" in self.features:
            self._doubt("a story", 0.6)
        return Setup(NAME, self.equations, unknowns, [asked], -self.cost, self.features, roots=roots)
