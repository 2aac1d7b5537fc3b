"""Aligns unknowns to nouns, and the question to unknowns."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise, permutations
from typing import NamedTuple

from ...algebra.expressions import Equation, Expression, Unknown, apply, constant
from ...setup.structure import Asked, Variable
from ...text.reading import NONE, Question, Reading
from .adjusting import apply_rates, is_share, joined_answer
from .casts import Cast, Member, asked_cast, coherence, stock_cast, text_casts
from .labels import member_label, number_label
from .lexicon import lexicon
from .phrases import singular
from .requests import Request, read_request, unasked
from .scene import Scene, affinities
from .shapes import defined_slot, name_digits, name_fraction, name_run
from .terms import Role, find_roles

MOST_CASTS = 6
MOST_PERMUTED = 4
LEAST_MARGIN = 0.8
_BY_SIZE = {2: ("smaller", "larger"), 3: ("smallest", "middle", "largest")}


@dataclass(slots=True)
class Naming:
    unknowns: list[Variable]
    asked: list[Asked]
    score: float = 0.0
    features: list[str] = field(default_factory=list)
    origin: str = ""  # of the cast that named the unknowns
    by_name: bool = False  # whether the questions name what they ask for, as "how many of each" does not


class Alignment(NamedTuple):
    origin: str
    members: list[Member]  # by unknown
    order: list[int]  # the unknowns in the order in which the text brings them in
    margin: float  # over the next best way to pair the same members with the unknowns
    score: float


def name_answer(reading: Reading) -> Variable:
    """The label and unit of what the last question asks for."""
    request = read_request(reading, reading.questions[-1]) if reading.questions else unasked(reading)
    return request.variable(request.label)


def name_unknowns(
    reading: Reading, equations: Sequence[Equation], root: tuple[float, ...], noun_of: Mapping[int, int]
) -> list[Naming]:
    """The best naming, and a second where it is unclear what is asked.

    `noun_of` maps the place of a Number among all the equations' Numbers to the token that implies it.
    """
    return Namer(reading).name(equations, root, noun_of)


class Namer:
    """Names any number of systems for one problem, and reads its questions only once."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        questions = [question for question in reading.questions[:-1] if not _is_reported(reading, question)]
        questions += reading.questions[-1:]
        self.requests = [read_request(reading, question) for question in questions] or [unasked(reading)]
        for earlier, request in zip(self.requests, self.requests[1:], strict=False):
            vague = request.label in ("answer", "amount", "money") or request.label.startswith("amount at")
            if vague or request.elided or not (request.measure or request.head):
                # "How much at 3%?" goes on from the question before.
                request.measure, request.unit, request.thing = earlier.measure, earlier.unit, earlier.thing
                request.whole, request.signed = earlier.whole, earlier.signed

    @cached_property
    def scene(self) -> Scene:
        return Scene(self.reading)

    def name(self, equations: Sequence[Equation], root: tuple[float, ...], noun_of: Mapping[int, int]) -> list[Naming]:
        last = self.requests[-1]
        if len(root) == 1:
            run = name_run(self.reading, last, equations, root[0])
            return [Naming(*run, 0.0, ["named as a run"]) if run else self.name_one(equations, 0, root[0])]
        roles = find_roles(self.reading, equations, noun_of, len(root))
        shaped = name_digits(self.scene, last, roles, root) or name_fraction(self.scene, last, roles, root)
        if shaped:
            return [Naming(*way, -2.0 * rank, ["named as parts of a number"]) for rank, way in enumerate(shaped)]
        alignment = self._align(roles, root)
        wanted = [self._wanted(request, alignment, roles, root) for request in self.requests]
        by_name = any(wanted)
        if not by_name:
            wanted = [self._nearest(request, roles, root) for request in self.requests]
            if not all(wanted) or len({slots[0] for slots in wanted}) < len(wanted):
                wanted = [[] for _ in wanted]
        fallback = next((r for r, slots in zip(self.requests, wanted, strict=True) if slots), last)
        unknowns = []
        for slot in range(len(root)):
            request = next((r for r, slots in zip(self.requests, wanted, strict=True) if slot in slots), fallback)
            unknowns.append(self._variable(alignment.members[slot], request, [slot] in wanted))
        features = [f"named by {alignment.origin}"]
        if not (any(wanted) or last.several or last.each) and (slot := defined_slot(equations, len(root))) != NONE:
            # The others are steps on the way, so the question's unit and wholeness need not be theirs.
            unknowns = [Variable(u.label, u.unit, signed=True, span=u.span) for u in unknowns]
            unknowns[slot] = last.variable(last.label)
            return [Naming(unknowns, [_asked(unknowns, slot, last)], -0.5, [*features, "asks what is defined last"])]
        namings = self._ask(unknowns, wanted, alignment, root, features)
        namings[0].origin, namings[0].by_name = alignment.origin, by_name
        apply_rates(self.reading, roles, namings[0].unknowns, namings[0].asked)
        if last.unit == "%" and is_share(self.reading, equations, max(root)):
            for asked in (asked for naming in namings for asked in naming.asked):
                asked.expression = apply("*", constant(100), asked.expression)
            for unknown in unknowns:
                unknown.unit = None
        return namings

    def name_one(self, equations: Sequence[Equation], slot: int, value: float) -> Naming:
        """Of the one unknown that is asked for."""
        request = self.requests[-1]
        expression: Expression = Unknown(slot)
        variable = request.variable(request.label)
        if request.unit == "%" and is_share(self.reading, equations, value):
            expression, variable = apply("*", constant(100), expression), Variable(request.label, signed=True)
        naming = Naming([variable], [Asked(expression, request.label, request.unit, part=request.part)])
        if not self.reading.questions:
            naming.features.append("no question")
        elif len(self.requests) > 1 or (request.several and not request.measure.startswith(("count", "amount"))):
            naming.score, naming.features = -2.0, ["one answer where several are asked"]
        return naming

    def _align(self, roles: list[Role], root: tuple[float, ...]) -> Alignment:
        scene, size = self.scene, len(root)
        numbers = self._by_numbers(roles, size)
        if numbers and any(self._numbers_in(request, roles) for request in self.requests):
            return numbers
        stock = stock_cast(scene, size) if self.requests[-1].measure not in ("age", "count") else None
        casts = [cast for cast in (stock, asked_cast(scene, self.requests, size)) if cast]
        if not casts:
            distinct = {frozenset(m.key for m in cast.members): cast for cast in text_casts(scene, roles, size)}
            casts = list(distinct.values())[:MOST_CASTS]
        options = [self._pair(cast, roles, root) for cast in casts if size <= MOST_PERMUTED]
        best = max([*options, *filter(None, [numbers])], key=lambda option: option.score, default=None)
        return best if best and best.score > 1.6 else numbers or _by_size(root)

    def _pair(self, cast: Cast, roles: list[Role], root: tuple[float, ...]) -> Alignment:
        size = len(root)
        if cast.ranked:
            order = sorted(range(size), key=lambda slot: -root[slot])
            margin = 4.0
            bonus = 4.0
        else:
            table = affinities(self.scene, [member.key for member in cast.members], roles, root)
            anchors = {role.slot: role.token for role in reversed(roles)}
            usual = sorted(range(size), key=lambda slot: (anchors.get(slot, 0) if len(anchors) > size else 0, slot))
            scores = [(sum(row[slot] for row, slot in zip(table, p, strict=True)), p) for p in permutations(usual)]
            scores.sort(key=lambda scored: -scored[0])
            order, margin = list(scores[0][1]), scores[0][0] - scores[1][0]
            bonus = min(margin, 3.0)
        members = [member for _, member in sorted(zip(order, cast.members, strict=True))]
        named = sum(
            any(self._first_mention(member, request) != NONE for request in self.requests) for member in members
        )
        fit = 0.0 if cast.ranked else coherence(self.scene, cast.members)
        return Alignment(cast.origin, members, order, margin, cast.prior + bonus + 2.0 * named / size + fit)

    def _by_numbers(self, roles: list[Role], size: int) -> Alignment | None:
        """Each unknown named by its own rate or price."""
        tokens = self.reading.tokens
        anchors: dict[int, int] = {}
        for role in roles:
            if role.slot != NONE and tokens[role.token].quantity != NONE and not self._compares(role.token):
                anchors.setdefault(role.slot, role.token)
        if len(anchors) < size:
            return None
        members = [Member("#", anchors[slot]) for slot in range(size)]
        return Alignment("numbers", members, sorted(anchors, key=anchors.__getitem__), 4.0, 2.5)

    def _compares(self, token: int) -> bool:
        tokens = self.reading.tokens
        for step in (-1, 1):
            other = token + 2 * step
            if 0 <= other < len(tokens) and tokens[token + step].word in ("to", ":") and tokens[other].tag == "NUM":
                return True
        return self.scene.than(token) is not None and not self.reading.quantities[tokens[token].quantity].unit

    def _numbers_in(self, request: Request, roles: list[Role]) -> list[tuple[int, int]]:
        """Where the question repeats a number that multiplies one unknown, and which unknown."""
        tokens, quantities = self.reading.tokens, self.reading.quantities
        found = []
        for quantity in quantities:
            if request.first <= quantity.token < request.stop and quantity.form == "digits":
                slots = {
                    role.slot
                    for role in roles
                    if role.slot != NONE
                    and tokens[role.token].quantity != NONE
                    and quantities[tokens[role.token].quantity].value == quantity.value
                    and not self._compares(role.token)
                }
                if len(slots) == 1:
                    found.append((quantity.token, slots.pop()))
        return found

    def _first_mention(self, member: Member, request: Request) -> int:
        mentions, tokens = self.scene.mentions, self.reading.tokens
        indices = mentions.get(member.key, [])
        if "still" in member.label:
            indices = [*indices, *mentions.get("still", ())]
        for index in indices:
            if request.first <= index < request.stop:
                # "How old are the brothers?" names both, although one of them is called the brother.
                group = request.measure == "age" and request.several and tokens[index].form == "plural"
                return NONE if group else index
        return NONE

    def _wanted(self, request: Request, alignment: Alignment, roles: list[Role], root: tuple[float, ...]) -> list[int]:
        """The unknowns that a question names, in its order."""
        tokens = self.reading.tokens
        found = [(self._first_mention(member, request), slot) for slot, member in enumerate(alignment.members)]
        found = [pair for pair in found if pair[0] != NONE]
        words = [token.word for token in tokens[request.first : request.stop]]
        if len(found) == 1 and (tokens[found[0][0] - 1].word == "each" or ("of", "each") in pairwise(words)):
            found = []  # "each car" means the bus too
        if alignment.origin == "numbers":
            found = self._numbers_in(request, roles)
        prices = [(self._price(member), slot) for slot, member in enumerate(alignment.members)]
        if not found and "cheaper" in words and all(price for price, _ in prices):
            return [min(prices)[1]]
        if not found:
            for key, value in (("larger", max(root)), ("smaller", min(root))):
                if (index := self._first_mention(Member(key, NONE), request)) != NONE:
                    found.append((index, root.index(value)))
        found.sort()
        slots = [slot for _, slot in found[:1]]
        for (before, _), (index, slot) in zip(found, found[1:], strict=False):
            if slot not in slots and any(token.word in ("and", ",", "or", "&") for token in tokens[before:index]):
                slots.append(slot)
        return slots

    def _price(self, member: Member) -> float:
        index = self.reading.tokens[member.token].quantity if member.key == "#" else NONE
        return float(self.reading.quantities[index].value) if index != NONE else 0.0

    def _words(self, request: Request) -> set[str]:
        return {token.word for token in self.reading.tokens[request.first : request.stop]}

    def _nearest(self, request: Request, roles: list[Role], root: tuple[float, ...]) -> list[int]:
        """The unknown whose numbers stand closest to the question's words: "how many days did she work?"."""
        if request.several or request.each or joined_answer(request, self._words(request), root):
            return []
        scene = self.scene
        keys = [key for key in dict.fromkeys(scene.keys[request.first : request.stop]) if key]
        keys = [key for key in keys if scene.mentions[key][0] < request.first and key != singular(request.thing)]
        if not keys or request.head in lexicon().classes["bare"]:
            return []
        totals = [sum(column) for column in zip(*affinities(scene, keys, roles, root), strict=True)]
        runner_up, best = sorted(totals)[-2:]
        return [totals.index(best)] if best - runner_up > LEAST_MARGIN else []

    def _variable(self, member: Member, request: Request, alone: bool) -> Variable:
        """An unknown that has a question to itself takes that question's words, if they name it."""
        marked = member.key in lexicon().classes["ordinal"] and " " not in request.label
        mention = self._first_mention(member, request) if alone and not (member.label or marked) else NONE
        if alone and member.token == NONE and member.key in _BY_SIZE[2] and mention == NONE and request.measure:
            label = request.label
        elif member.key == "#":
            label = number_label(self.reading, member.token, request)
        elif mention != NONE and self.reading.tokens[mention].word in re.findall(r"[\w-]+", request.label.lower()):
            label = request.label
        else:
            label = member_label(self.scene, member, request)
        span = self.reading.span(member.token, member.token + 1) if member.token != NONE else None
        return request.variable(label, span)

    def _ask(
        self,
        unknowns: list[Variable],
        wanted: list[list[int]],
        alignment: Alignment,
        root: tuple[float, ...],
        features: list[str],
    ) -> list[Naming]:
        asked: list[Asked] = []
        seen: set[int] = set()
        score = 0.0
        unclear = False
        for place, (request, slots) in enumerate(zip(self.requests, wanted, strict=True)):
            words = self._words(request)
            each = request.each
            if not slots and any(wanted[place + 1 :]) and not joined_answer(request, words, root):
                continue  # "Find the numbers. Which is the smaller?"
            mixed = slots and alignment.origin == "numbers"  # "how much 5% and 9% brine should be combined"
            if len(slots) != 1 and not (each or mixed) and (joined := joined_answer(request, words, root)):
                asked.append(Asked(joined, request.label, request.unit, part=request.part))
                features.append("asks an expression")
                score -= 0.5
                continue
            if not slots:
                slots = [slot for slot in alignment.order if slot not in seen]
                if len(self.requests) == len(unknowns) and not (each or request.several):
                    slots = slots[:1]
                elif not (each or request.several):
                    unclear = True
            asked += [_asked(unknowns, slot, request) for slot in slots if slot not in seen]
            seen.update(slots)
        if alignment.margin < 0.3 and alignment.origin != "size":
            features.append("nouns paired by order")
            score -= 0.5 if len(seen) == len(unknowns) else 1.5
        if not unclear:
            return [Naming(unknowns, asked, score, features)]
        last = self.requests[-1]
        features.append("unclear what is asked")
        if alignment.origin == "size" and last.measure:
            # Nothing in the text names the others, so they are steps on the way to the last.
            steps = [*(Variable("value along the way", signed=True) for _ in unknowns[1:]), last.variable(last.label)]
            one = Naming(steps, [_asked(steps, len(steps) - 1, last)], score - 1.5, features.copy())
            return [one, Naming(unknowns, asked, score - 2.0, features)]
        first = [_asked(unknowns, alignment.order[0], last)]
        return [Naming(unknowns, asked, score - 1.5, features), Naming(unknowns, first, score - 2.0, features.copy())]


def _is_reported(reading: Reading, question: Question) -> bool:
    """ "She does not know how many there are" sets the scene for a later sentence's question."""
    tokens, reporting = reading.tokens, lexicon().classes["reporting"]
    later = tokens[reading.questions[-1].first].sentence > tokens[question.first].sentence
    return later and any(token.lemma in reporting for token in tokens[max(question.first - 1, 0) : question.first + 1])


def _asked(unknowns: list[Variable], slot: int, request: Request) -> Asked:
    return Asked(Unknown(slot), unknowns[slot].label, unknowns[slot].unit, part=request.part)


def _by_size(root: tuple[float, ...]) -> Alignment:
    order = sorted(range(len(root)), key=root.__getitem__)
    keys = _BY_SIZE.get(len(root), ("first", "second", "third", "fourth", "fifth", "sixth"))
    members = [Member(keys[min(order.index(slot), len(keys) - 1)], NONE) for slot in range(len(root))]
    return Alignment("size", members, order, 4.0, 0.0)
