"""Long chains: each sentence changes what an owner has, or ties one more owner or thing to the last."""

from random import Random
from typing import NamedTuple

from .phrases import Cast
from .telling import narrate

THEMES = ("food", "toys", "toys", "school", "garden")
MOST_LINKS = 7
MOST_AMOUNT = 5000


class _Holding(NamedTuple):
    owner: str  # slots of the cast
    thing: str
    amount: int
    term: str  # its number, or its name in the setup
    needs: tuple[int, ...] = ()  # the lines that work it out


class _Chain:
    def __init__(self, random: Random) -> None:
        self.random, self.cast = random, Cast(random.choice(THEMES), random)
        self.largest = random.choice((9, 20, 20, 40, 150))
        self.clauses: list[str] = []
        self.lines: list[str] = []
        self.owners = self.things = 1
        self.is_timeless = True  # so that its sentences may come in any order
        first = self._number(3 * self.largest if random.random() < 0.5 else self.largest)
        self.held = [_Holding("who1", "box1" if random.random() < 0.25 else "thing1", first, str(first))]
        self._say("chain-has", first, "who1", self.held[0].thing)

    def _number(self, most: int) -> int:
        return self.random.randint(2, max(most, 2))

    def _say(self, pattern: str, number: int, *slots: str) -> None:
        self.clauses.append(self.cast.phrase(pattern, "say", list(slots)).replace("#", str(number)))

    def _newcomer(self) -> str:
        self.owners = min(self.owners + 1, 9)
        return f"who{self.owners}"

    def _word(self, slot: str) -> str:
        return self.cast.entry(slot[:-1], slot[-1])[0].split()[-1].lower().replace("-", "")

    def _derive(self, owner: str, thing: str, amount: int, working: str, *parts: _Holding, name: str = "") -> _Holding:
        stem = name or f"{self._word(owner)}_{self._word(thing)}"
        taken = [line.split()[0] for line in self.lines]
        name = next(
            name for name in (stem, f"{stem}_now", f"{stem}_later", f"{stem}_{len(taken)}") if name not in taken
        )
        self.lines.append(f"{name} = {working}")
        return _Holding(owner, thing, amount, name, (*(k for part in parts for k in part.needs), len(self.lines) - 1))

    def change(self, last: _Holding) -> None:
        owner, thing = last.owner, last.thing
        gains = last.amount < 4 or self.random.random() < 0.5
        by = self._number(self.largest if gains else min(self.largest, last.amount - 2))
        if self.random.random() < 0.5:
            self._say("chain-gain" if gains else "chain-lose", by, owner, thing)
        else:
            giver, taker = (self._newcomer(), owner) if gains else (owner, self._newcomer())
            self._say("chain-give", by, giver, thing, taker)
        self.is_timeless = False
        amount, working = last.amount + (by if gains else -by), f"{last.term} {'+' if gains else '-'} {by}"
        # What the owner's containers hold is no longer known.
        self.held = [
            one
            for one in self.held
            if one.owner != owner or (one is not last and one.thing.startswith("box") and not thing.startswith("box"))
        ]
        self.held.append(self._derive(owner, thing, amount, working, last))

    def compare(self, last: _Holding) -> None:
        other, thing, draw = self._newcomer(), last.thing, self.random.random()
        factors = [k for k in range(2, 13) if last.amount % k == 0 and last.amount > k]
        if draw < 0.55:
            is_more = last.amount < 4 or self.random.random() < 0.5
            by = self._number(self.largest if is_more else min(self.largest, last.amount - 2))
            pattern, amount, working = (
                "chain-more",
                last.amount + (by if is_more else -by),
                f"{'+' if is_more else '-'} {by}",
            )
        elif draw < 0.93:
            is_more = not factors or self.random.random() < 0.4
            by = self._number(12) if is_more else self.random.choice(factors)
            pattern = "chain-twice" if by == 2 and self.random.random() < 0.7 else "chain-times"
            amount, working = (last.amount * by, f"* {by}") if is_more else (last.amount // by, f"/ {by}")
        else:
            is_more, by, sign = True, self._number(min(self.largest, last.amount)), self.random.choice((1, -1))
            pattern = "chain-twice-more" if sign > 0 else "chain-twice-less"
            amount, working = 2 * last.amount + sign * by, f"* 2 {'+' if sign > 0 else '-'} {by}"
        if pattern == "chain-times" and self.random.random() < 0.3:
            pattern, working = "chain-share", f"{'/' if is_more else '*'} (1/{by})"
        self._say(pattern, by, *((other, thing, last.owner) if is_more else (last.owner, thing, other)))
        self.held.append(self._derive(other, thing, amount, f"{last.term} {working}", last))

    def rate(self, last: _Holding) -> None:
        """From containers to what they hold, or the other way."""
        factors = [k for k in range(2, 21) if last.amount % k == 0 and last.amount > k]
        fresh = self.things = self.things + 1
        if last.thing.startswith("box"):
            thing, by = f"box{fresh}" if fresh < 4 and self.random.random() < 0.3 else f"thing{fresh}", self._number(20)
            self._say("chain-each", by, last.owner, thing, last.thing)
            self.held.append(self._derive(last.owner, thing, last.amount * by, f"{last.term} * {by}", last))
        elif factors:
            box, by = f"box{fresh}", self.random.choice(factors)
            self._say(self.random.choice(("chain-each", "chain-packs")), by, last.owner, last.thing, box)
            self.held.append(self._derive(last.owner, box, last.amount // by, f"{last.term} / {by}", last))

    def distract(self, last: _Holding) -> None:
        """Another owner of the same thing, or the same owner of another."""
        if self.random.random() < 0.5:
            self._say(self.random.choice(("chain-has", "chain-gain")), self._number(self.largest), last.owner, "thing9")
        else:
            amount = self._number(self.largest)
            self.held.insert(0, _Holding(self._newcomer(), last.thing, amount, str(amount)))
            self._say("chain-has", amount, self.held[0].owner, last.thing)

    def question(self) -> tuple[str, _Holding]:
        last, draw = self.held[-1], self.random.random()
        alike = [one for one in self.held[:-1] if one.thing == last.thing and one.amount != last.amount]
        thing = self._word(last.thing)
        if alike and draw < 0.18:
            more, less = sorted((last, self.random.choice(alike)), key=lambda one: -one.amount)
            pattern, sign, name = (
                ("chain-both", "+", f"total_{thing}") if draw < 0.11 else ("chain-more", "-", f"more_{thing}")
            )
            asked = self._derive("", "", 0, f"{more.term} {sign} {less.term}", more, less, name=name)
            return self.cast.phrase(pattern, "ask", [more.owner, last.thing, less.owner]), asked
        if draw < 0.3 and len(alike) + 1 == len(self.held) == self.owners > 1 == self.things:
            asked = self._derive(
                "", "", 0, " + ".join(one.term for one in self.held), *self.held, name=f"total_{thing}"
            )
            return self.cast.phrase("chain-all", "ask", [last.thing]), asked
        asked = self.random.choice([one for one in self.held if one.needs]) if draw > 0.88 else last
        return self.cast.phrase("chain-has", "ask", [asked.owner, asked.thing]), asked


def chain(random: Random) -> tuple[str, str] | None:
    """A problem and its setup. None if the draw makes a poor one."""
    story = _Chain(random)
    for _ in range(random.randint(1, MOST_LINKS)):
        if len(story.held) > 1 and random.random() < 0.15:  # the chain goes on from an earlier link
            story.held.append(story.held.pop(random.randrange(len(story.held))))
        last = story.held[-1]
        rates = (3 if last.thing.startswith("box") else 1) * (story.things < 5)
        random.choices((story.change, story.compare, story.rate, story.distract), (3, 4, rates, 0.6))[0](last)
    if not story.held[-1].needs or max(one.amount for one in story.held) > MOST_AMOUNT:
        return None
    question, asked = story.question()
    if story.is_timeless and random.random() < 0.45:
        random.shuffle(story.clauses)
    setup = "\n".join([*(story.lines[k] for k in sorted(set(asked.needs))), f"? {asked.term}"])
    return narrate(story.clauses, question, story.cast, random), setup
