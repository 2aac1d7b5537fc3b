"""A container that is some fraction full, and is then filled or drawn from: "2/5 full; 18 liters more fill it."

The text is a row of levels and amounts. What the container holds is followed along it, in terms of the capacity.
"""

from fractions import Fraction
from typing import NamedTuple

from ...algebra.expressions import Equation, Expression, Number, Unknown, constant
from ...algebra.numeric import evaluate, solve_numeric
from ...setup.structure import Asked, Setup, Variable
from ...text.reading import NONE, Reading
from .direct import DirectReader
from .mentions import key
from .scene import HUNDRED, Unreadable, combine
from .search import NAME
from .shares import as_number, is_share

CAPACITY = Unknown(0)
MOST_NUMBERS = 5
_CUTS = (",", "and", "but", "if", "when", "until", "then", ";", "so")


class Event(NamedTuple):
    at: int
    kind: str  # level, capacity, content, in, out or change, which is either
    value: Expression


def propose_levels(reading: Reading) -> list[Setup]:
    """For a text with one question."""
    if len(reading.quantities) > MOST_NUMBERS:
        return []
    try:
        return [_Container(reading).derive()]
    except Unreadable:
        return []


class _Container(DirectReader):
    def __init__(self, reading: Reading) -> None:
        super().__init__(reading, "levels", 0.2)
        self.question = reading.questions[0]
        self.amounts = [k for k, q in enumerate(reading.quantities) if not q.role and not is_share(reading, k)]
        units = [reading.quantities[k].unit for k in self.amounts]
        if not units or len({unit and unit.dimension for unit in units}) > 1:
            raise Unreadable
        self.unit = self.question.unit if self.question.unit and self.question.unit.name != "%" else units[0]
        if (self.unit and self.unit.dimension) != (units[0] and units[0].dimension):
            raise Unreadable

    def _says(self, first: int, stop: int, word_class: str) -> bool:
        return self._has(self.tokens[max(first, 0) : stop], word_class)

    def _asks(self, word_class: str) -> bool:
        return self._says(self.question.first, self.question.stop, word_class)

    def _stretch(self, at: int) -> tuple[int, int]:
        low, high = self.reading.sentences[self.tokens[at].sentence]
        first, stop = at, at + 1
        while first > low and self.tokens[first].word not in _CUTS and self.tokens[first - 1].quantity == NONE:
            first -= 1
        while stop < high and self.tokens[stop].word not in _CUTS and stop != self.question.first:
            stop += 1
        return first, stop

    def _events(self) -> list[Event]:
        tokens, events = self.tokens, []
        for at, token in enumerate(tokens):
            if token.quantity in self.amounts:
                events.append(self._amount(at))
            elif token.quantity != NONE and not self.reading.quantities[token.quantity].role:
                events.append(self._level(at))
            elif self._says(at, at + 1, "brim") and self._is_bare_level(at):
                events.append(Event(at, "level", constant(0) if token.lemma == "empty" else CAPACITY))
        return events

    def _is_bare_level(self, at: int) -> bool:
        """ "It is full" and "to fill it", but not "2/3 full", "fills 2/3 of it" or "holds 9 liters when full"."""
        near = self.tokens[max(at - 4, 0) : at + 4]
        shares = [t for t in near if t.quantity != NONE and t.quantity not in self.amounts]
        if any(t.clause == self.tokens[at].clause or t is self.tokens[at - 1] for t in shares):
            return False
        is_asked = self.question.first <= at < self.question.stop
        return not is_asked and all(token.word != "when" for token in self.tokens[max(at - 3, 0) : at])

    def _level(self, at: int) -> Event:
        part = combine("*", as_number(self.reading, self.tokens[at].quantity), CAPACITY)
        first, _ = self._stretch(at)
        if self._says(at + 1, at + 2, "level") or (self._says(at + 1, at + 5, "level") and self._is_of_whole(at)):
            is_empty = any(token.word == "empty" for token in self.tokens[at + 1 : at + 5])
            return Event(at, "level", combine("-", CAPACITY, part) if is_empty else part)
        if self._says(first, at, "level") and self._says(at + 1, at + 4, "capacity"):  # "filled to 3/4 of its capacity"
            return Event(at, "level", part)
        raise Unreadable

    def _is_of_whole(self, at: int) -> bool:
        """ "2/3 of the tank is full"."""
        return self.tokens[at + 1].word == "of" and all(t.tag != "PUNCT" for t in self.tokens[at + 1 : at + 4])

    def _amount(self, at: int) -> Event:
        index = self.tokens[at].quantity
        quantity = self.reading.quantities[index]
        if quantity.form == "multiplier" or quantity.per != NONE or quantity.value <= 0:
            raise Unreadable
        value: Expression = Number(quantity.value, index)
        if quantity.unit and self.unit and quantity.unit != self.unit:
            value = combine("*", value, constant(Fraction(quantity.unit.factor / self.unit.factor)))
        first, stop = self._stretch(at)
        before = self.tokens[at - 1].tag if at else ""
        sized = before == "DET" and any(t.tag == "NOUN" and t.kind != "measure" for t in self.tokens[at + 1 : at + 3])
        if sized or (self._says(first, at, "capacity") and not self._says(first, at, "level")):
            return Event(at, "capacity", value)
        for kind in ("out", "in"):
            if self._says(first, stop, f"pour_{kind}"):
                return Event(at, kind, value)
        if at > 2 and self.tokens[at - 1].word == "with" and self._says(at - 3, at - 1, "level"):
            return Event(at, "content", value)
        if self._says(first, stop, "holds"):
            low, high = self.reading.sentences[self.tokens[at].sentence]
            partly = any(t.word == "when" for t in self.tokens[low:high]) and any(
                t.quantity != NONE and t.quantity not in self.amounts for t in self.tokens[low:high]
            )
            return Event(at, "content" if partly or not self._says(first, stop, "can_hold") else "capacity", value)
        self._doubt("amount is guessed", 0.6)
        return Event(at, "change", value)

    def derive(self) -> Setup:
        events = self._events()
        levels = [event for event in events if event.kind == "level"]
        if not any(event.value not in (CAPACITY, constant(0)) for event in levels) or len(levels) > 2:
            raise Unreadable
        if len({key(token) for token in self.tokens if token.kind == "container"}) > 1:
            self._doubt("several containers", 1.2)
        equations = [self._equation(CAPACITY, e.value, e) for e in events if e.kind == "capacity"]
        moves = [event for event in events if event.kind in ("in", "out", "change")]
        start = now = levels[0].value
        for event in events:
            if event.kind == "content":
                nearest = min(levels, key=lambda level: abs(level.at - event.at))
                equations.append(self._equation(nearest.value, event.value, event))
        for move in moves:
            now = combine(self._sign(move, levels), now, move.value)
        if len(levels) == 2:
            equations += [self._equation(now, levels[1].value, levels[1])] if moves else []
            now = levels[1].value
        if len(equations) != 1:
            raise Unreadable
        asked = self._ask(start, now, bool(moves))
        if asked.expression == equations[0].left:
            raise Unreadable
        unit = self.unit.name if self.unit else None
        unknowns = [Variable("capacity", unit)]
        roots = solve_numeric(equations, 1)
        if len(roots) == 1 and roots[0][0] > 0 and not -1e-9 < evaluate(now, roots[0]) < roots[0][0] + 1e-9:
            raise Unreadable  # it overflows, or runs dry
        return Setup(NAME, equations, unknowns, [asked], -self.cost, self.features)

    def _equation(self, left: Expression, right: Expression, event: Event) -> Equation:
        return Equation(left, right, self.reading.span(*self.reading.sentences[self.tokens[event.at].sentence]))

    def _sign(self, move: Event, levels: list[Event]) -> str:
        if move.kind != "change":
            return "+" if move.kind == "in" else "-"
        if len(levels) < 2:
            raise Unreadable
        return "+" if _rises(levels[0].value, levels[1].value) else "-"

    def _ask(self, start: Expression, now: Expression, has_moves: bool) -> Asked:
        first, stop = self.question.first, self.question.stop
        unit = self.unit.name if self.unit else None
        told = {key(token) for token in (*self.tokens[:first], *self.tokens[stop:])}
        for token in self.tokens[first:stop]:
            is_new = key(token) not in told and token.lemma not in self.classes["level_plain"]
            if token.tag in ("NOUN", "NAME") and token.kind != "measure" and is_new:
                self._doubt("new word in question", 1.2)
        if self._says(first, first + 3, "proportion"):
            share = combine("/", combine("-", CAPACITY, now) if self._asks("room") else now, CAPACITY)
            if self._asks("fraction"):
                return Asked(share, "fraction", form="fraction")
            return Asked(combine("*", share, HUNDRED), "percent", "%")
        is_full = any(token.word == "full" for token in self.tokens[first:]) and not self._asks("room")
        if self._asks("room"):
            return Asked(combine("-", CAPACITY, now), "room left", unit)
        if self._asks("start"):
            return Asked(start, "amount at first", unit)
        if is_full or self._asks("capacity") or (self._asks("can_hold") and not self._asks("leftover")):
            return Asked(CAPACITY, "capacity", unit)
        if self._asks("pour_in") or self._asks("pour_out"):
            if has_moves or start == now:
                raise Unreadable
            return Asked(combine("-", *((now, start) if _rises(start, now) else (start, now))), "change", unit)
        if start != now and not self._asks("leftover"):
            self._doubt("question matches loosely", 1)
        return Asked(now, "amount held", unit)


def _rises(before: Expression, after: Expression) -> bool:
    return evaluate(after, (1.0,)) > evaluate(before, (1.0,))
