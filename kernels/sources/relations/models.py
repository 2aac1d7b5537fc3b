"""Stories that give their own equation: "The equation C = 0.5m + 60 models ... Find the cost of driving 40 miles."

Each way to give the story's other numbers to letters is scored by the words that a number and its letter share.
"""

from fractions import Fraction
from functools import cache
from itertools import permutations

from ...algebra.expressions import Equation, Number, Operation, Unknown, constant
from ...algebra.numeric import evaluate
from ...setup.structure import Asked, Setup, Variable
from ...tables import read_table
from ...text.reading import Quantity, Question, Reading
from ...text.units import unit_named
from ..outcome import settle
from .grammar import word_classes
from .search import NAME
from .written import CONTENT, Written, describe, find_equations

MOST_GIVENS = 5
MOST_FREE = 3
NEAR = 6  # tokens before a number that may say what it is


@cache
def _customs() -> dict[str, frozenset[str]]:
    return {letter: frozenset(words.split()) for letter, words in read_table("relations/letters.txt", 2)}


def propose_model(reading: Reading) -> list[Setup]:
    written = find_equations(reading)
    return _Model(reading, written).setups() if written else []


def _purpose(reading: Reading) -> list[Question]:
    """The request of "use the formula to find the speed"."""
    tokens = reading.tokens
    for first in range(len(tokens) - 1, 0, -1):
        if tokens[first].word in word_classes()["find"] and tokens[first - 1].word == "to":
            stop = reading.sentences[tokens[first].sentence][1]
            targets = [k for k in range(first, stop) if tokens[k].tag == "NOUN"][:1]
            return [Question(first, stop, reading.span(first, stop), "what", targets)]
    return []


def _may_be_given(reading: Reading, quantity: Quantity) -> bool:
    """Dates and labels are not, nor is the "one" of "one day"."""
    return not quantity.role and reading.tokens[quantity.token].word != "one"


class _Model:
    def __init__(self, reading: Reading, written: Written) -> None:
        self.reading, self.written, self.classes = reading, written, word_classes()
        self.words = {token.word for token in reading.tokens}
        self.phrases = [describe(reading, written, letter) for letter in written.letters]
        self.meanings = [self._lemmas(phrase) for phrase in self.phrases]
        self.measures = {t.lemma for t in reading.tokens if t.kind in ("attribute", "money", "measure", "time")}
        self.questions = reading.questions or _purpose(reading)
        self.measures.update(reading.tokens[k].lemma for question in self.questions for k in question.targets)
        self.slots = range(len(written.letters))
        left = written.equations[0].left
        self.subject = left.slot if isinstance(left, Unknown) else -1
        self.givens = [
            k for k, q in enumerate(reading.quantities) if q.token not in written.inside and _may_be_given(reading, q)
        ]
        stated = {abs(q.value) for q in reading.quantities if q.token in written.inside}
        # A story often says in words what its equation holds: "from 45 feet ... h = -16t^2 + 45".
        start = min(written.inside)
        self.restated = {
            k for k in self.givens if {abs(reading.quantities[k].value) / scale for scale in (1, 100)} & stated
            and reading.quantities[k].token < start
        }  # fmt: skip

    def _lemmas(self, places: range) -> set[str]:
        tokens = self.reading.tokens[places.start : places.stop]
        return {token.lemma for token in tokens if token.tag in CONTENT} - self.classes["vague"]

    def _fit(self, slot: int, lemmas: set[str]) -> float:
        """How well some words suit a letter, from 0 to 2."""
        letter = self.written.letters[slot]
        others = set().union(*(self.meanings[k] for k in self.slots if k != slot))
        if lemmas & self.meanings[slot] - others:
            return 2.0
        if lemmas & _customs().get(letter, frozenset()) - others:
            return 1.0
        return 0.8 * any(lemma[0] == letter for lemma in lemmas & self.measures - others)

    def _asks(self, question: Question, slot: int) -> float:
        tokens, letter = self.reading.tokens, self.written.letters[slot]
        places = [k for k in range(question.first, question.stop) if k not in self.written.inside]
        named = [tokens[k].word for k in places if tokens[k].tag == "LETTER" and tokens[k].word in self.written.letters]
        if named:
            return 3.0 * (letter in named[:1] or (letter in named and len(self.slots) == len(self.written.equations)))
        lemmas = {tokens[k].lemma for k in question.targets[:1]} | set(question.kind.split()[1:]) - {"many", "much"}
        if question.kind in ("how long", "when") or tokens[question.first].word == "when":
            lemmas = set(_customs()["t"])
        wider = self._lemmas(range(question.first, min(question.stop, question.first + NEAR + 1)))
        return max(self._fit(slot, lemmas), 0.5 * self._fit(slot, wider))

    def _gives(self, index: int, slot: int) -> float:
        tokens, quantity = self.reading.tokens, self.reading.quantities[index]
        at, letter = quantity.token, self.written.letters[slot]
        if tokens[at].kind == "percent" and not self.meanings[slot] & {"percent", "percentage", "rate"}:
            return -3.0  # it is a percent of something
        if at > 1 and tokens[at - 2].tag == "LETTER":
            name = tokens[at - 2].word
            return 3.0 * (letter == (self.written.calls.get(name) if tokens[at - 1].word == "(" else name))
        if at > 4 and tokens[at - 1].word == "=" and tokens[at - 2].word == ")":
            return 3.0 * (letter == tokens[at - 5].word)
        first = max(at - NEAR, self.reading.clauses[tokens[at].clause].first)
        stop = next((k for k in range(at + 1, min(at + 3, len(tokens))) if tokens[k].tag not in CONTENT), at + 3)
        return max(
            self._fit(slot, self._lemmas(range(at + 1, stop))), 0.8 * self._fit(slot, self._lemmas(range(first, at)))
        )

    def setups(self) -> list[Setup]:
        free = len(self.slots) - len(self.written.equations)
        if not 0 <= free <= MOST_FREE or len(self.givens) > MOST_GIVENS + len(self.restated) * 2:
            return []
        self.wanted = [[self._asks(question, slot) for slot in self.slots] for question in self.questions]
        found = [self._derive([], set(), 0.0)] if free == 0 else self._with_givens(free)
        if free == 1 and self.subject >= 0 and len(self.slots) == 2:
            found += self._at_vertex() + self._at_zero()
        found.sort(key=lambda setup: -setup.score)
        sensible = [setup for setup in found[:3] if not settle(setup).failure]
        if len(sensible) > 1 and sensible[0].score < sensible[1].score + 0.3:
            sensible[0].features.append("letters guessed")
            for setup in sensible:
                setup.score -= 0.8
        return sensible[:2]

    def _with_givens(self, free: int) -> list[Setup]:
        givens = sorted(self.givens, key=self.restated.__contains__)[:MOST_GIVENS]
        fits = {(index, slot): self._gives(index, slot) for index in givens for slot in self.slots}
        options = []
        for indices in permutations(givens, free):
            for slots in permutations(self.slots, free) if list(indices) == sorted(indices) else ():
                pairs = list(zip(indices, slots, strict=True))
                cost = sum(0.25 * max(2 - fits[pair], 0) + 1.2 * (pair[0] in self.restated) for pair in pairs)
                options.append((cost + self._question_cost(set(slots))[1], cost, pairs))
        found = []
        for _, cost, pairs in sorted(options)[:3]:
            equations = [
                Equation(Unknown(slot), self._number(index), self.reading.quantities[index].span)
                for index, slot in pairs
            ]
            found.append(self._derive(equations, {slot for _, slot in pairs}, cost))
        return found

    def _number(self, index: int) -> Number:
        return Number(self.reading.quantities[index].value, index)

    def _at_zero(self) -> list[Setup]:
        if self.classes["zero"].isdisjoint(token.word for token in self.reading.tokens[max(self.written.inside) :]):
            return []
        landing = Equation(Unknown(self.subject), constant(0), origin="nothing is left")
        return [self._derive([landing], {self.subject}, 0.2)]

    def _at_vertex(self) -> list[Setup]:
        """The greatest or least value of a quadratic. Three values give its coefficients, and a fourth tests them."""
        if self.classes["extreme"].isdisjoint(self.words):
            return []
        low, middle, high, far = (evaluate(self.written.equations[0].right, (x, x)) for x in (-1.0, 0.0, 1.0, 7.0))
        a, b = (high + low) / 2 - middle, (high - low) / 2
        if not (abs(a) > 1e-9 and abs(49 * a + 7 * b + middle - far) < 1e-7 * (1 + abs(far))):
            return []
        numbers = [Number(Fraction(value).limit_denominator(10**7)) for value in (-b, a)]
        vertex = Operation("/", (numbers[0], Operation("*", (constant(2), numbers[1]))))
        return [self._derive([Equation(Unknown(1 - self.subject), vertex, origin="vertex of a parabola")], set(), 0.0)]

    def _question_cost(self, given: set[int]) -> tuple[list[int], float]:
        """The letters asked for, and how badly they suit the questions."""
        open_slots = [slot for slot in self.slots if slot not in given]
        asked: list[int] = []
        cost = 0.0 if self.wanted else 0.5
        for fits in self.wanted:
            best = max(open_slots, key=lambda slot: (slot not in asked, fits[slot], slot == self.subject))
            named = [slot for slot in open_slots if fits[slot] == 3]
            if not any(fits) and len(self.slots) == len(self.written.equations):
                named = open_slots  # "solve the system"
            asked += [slot for slot in named or [best] if slot not in asked]
            cost += (
                0.4 * (max(fits) - fits[best])
                + 0.3 * (not named and not fits[best])
                + (0.1 if fits[best] else 0.6) * (best != self.subject)
            )
        return asked or open_slots, cost

    def _derive(self, more: list[Equation], given: set[int], cost: float) -> Setup:
        slots, question_cost = self._question_cost(given)
        unknowns = [self._variable(slot) for slot in self.slots]
        if len(slots) == len(self.questions):
            for slot, question in zip(slots, self.questions, strict=True):
                unknowns[slot].unit = question.unit.name if question.unit else unknowns[slot].unit
        asked = [Asked(Unknown(slot), unknowns[slot].label, unknowns[slot].unit) for slot in slots]
        setup = Setup(NAME, [*self.written.equations, *more], unknowns, asked, features=["given equation"])
        used = setup.used()
        unused = [index for index in self.givens if index not in used and index not in self.restated]
        setup.accounted = set(range(len(self.reading.quantities))) - used - set(unused)
        is_cued = not self.classes["formula"].isdisjoint(self.words) or bool(self.written.calls)
        # With no letter left free, the story's numbers have gone into the equation in some other form.
        cost += question_cost + (0.0 if is_cued else 0.8) + len(unused) * (1.2 if more else 0.1)
        vertex = any(equation.origin.startswith("vertex") for equation in more)
        if not vertex and not self.classes["beyond_model"].isdisjoint(self.words):
            setup.features.append("asks for something else")
            cost += 1.5
        setup.score = -cost
        return setup

    def _variable(self, slot: int) -> Variable:
        letter, tokens = self.written.letters[slot], self.reading.tokens
        places = [k for k in self.phrases[slot] if tokens[k].tag == "NOUN" and tokens[k].lemma in self.meanings[slot]]
        if not places:
            return Variable(letter, signed=True, letter=letter)
        units = [unit for k in places if (unit := unit_named(tokens[k].lemma))]
        return Variable(tokens[places[0]].word, units[0].name if units else None, signed=True, letter=letter)
