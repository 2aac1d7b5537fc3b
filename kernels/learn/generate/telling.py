"""From a planned story to English: order, joined clauses, pronouns and the place of the question."""

import re
from random import Random

from .phrases import Cast
from .worlds import Story, World

_NUMBER_WORDS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2))
_UP_TO_NUMBER = re.compile(r"(\D+ )(\$?\d.*)")


def _clauses(world: World, story: Story, cast: Cast, random: Random) -> list[str]:
    clauses = []
    for name, fact in world.facts.items():
        if name in story.stated:
            clauses.append(cast.phrase(fact.pattern, "say", fact.slots).replace("#", story.stated[name]))
        elif name in story.vague and fact.can("link"):
            clauses.append(cast.phrase(fact.pattern, "link", fact.slots))
        elif name in story.vague and fact.can("some") and (name != story.asked or random.random() < 0.85):
            clauses.append(cast.phrase(fact.pattern, "some", fact.slots))
    if not world.ordered and random.random() < 0.5:
        random.shuffle(clauses)
    for fact in world.facts.values():
        if fact.can("open") and random.random() < 0.4:
            return [cast.phrase(fact.pattern, "open", fact.slots) + ".", *clauses]
    return clauses


def _compares(clause: str) -> bool:
    return " than " in clause or " as " in clause


def _merge(first: str, second: str, random: Random) -> str | None:
    """One sentence of two clauses, without the words that the second repeats."""
    if (
        first.endswith(".")
        or " while " in first
        or "," in first + second
        or "." in re.sub(r"\d\.\d", "", first + second)
    ):
        return None
    left, right = _UP_TO_NUMBER.match(first), _UP_TO_NUMBER.match(second)
    if left and right and left[1] == right[1] and _compares(first) == _compares(second) and random.random() < 0.8:
        return f"{first.replace(' and ', ', ')} and {right[2]}"
    if " and " in first + second or second.startswith(("then", "later", "now", "so")):
        return None
    subject, rest = second.split(" ", 1)
    if subject.istitle() and first.startswith(subject + " ") and random.random() < 0.3:
        return f"{first} and {rest}"
    return f"{first} {random.choice(('and', 'and', 'and', 'while'))} {second}" if random.random() < 0.15 else None


def _sentences(clauses: list[str], question: str, random: Random) -> list[str]:
    merged = clauses[:1]
    for clause in clauses[1:]:
        both = _merge(merged[-1], clause, random)
        merged[-1:] = [both] if both else [merged[-1], clause]
    statements = [clause.rstrip(".") + "." for clause in merged]
    last, chance = merged[-1], random.random()
    if chance > 0.4 or "." in re.sub(r"\d\.\d", "", last) or last.startswith(("then", "later", "so", "but")):
        return [*statements, question + "?"]
    if chance < 0.3:
        return [*statements[:-1], f"if {last}{random.choice((',', ',', ''))} {question}?"]
    return [*statements[:-1], f"{question} if {last}?"]


def _with_pronouns(text: str, people: dict[str, str], random: Random) -> str:
    """A name that is a subject may become a pronoun when its bearer is the only he or she so far."""
    named: list[str] = []

    def mention(match: re.Match[str]) -> str:
        name = match[2]
        rivals = [other for other in named if other != name and people[other] == people[name]]
        clear = name in named and not rivals and " and " + name not in text
        named.append(name)
        return match[1] + people[name] if clear and match[1] and not match[3] and random.random() < 0.65 else match[0]

    openers = r"(?:[.,]|\b(?:if|did|does|will|can|would|then|now|later|and|so|that|what|originally|must)) "
    return re.sub(rf"({openers}|)\b({'|'.join(people)})\b(')?", mention, text) if people else text


def tell(world: World, story: Story, random: Random) -> str:
    cast = Cast(random.choice(world.themes), random)
    clauses = _clauses(world, story, cast, random)
    asked = world.facts[story.asked]
    return narrate(clauses, cast.phrase(asked.pattern, "ask", asked.slots), cast, random)


def narrate(clauses: list[str], question: str, cast: Cast, random: Random) -> str:
    text = " ".join(_sentences(clauses, question, random))
    text = re.sub(r"\ba (?=[aeio]|hour)", "an ", _with_pronouns(text, cast.people(), random)).replace(" ,", ",")
    if random.random() < 0.12:
        text = re.sub(r"(?<![$\d.])\d+(?= )", lambda match: _NUMBER_WORDS.get(int(match[0]), match[0]), text)
    return re.sub(r"(?:^|(?<=\. ))[a-z]", lambda match: match[0].upper(), text)
