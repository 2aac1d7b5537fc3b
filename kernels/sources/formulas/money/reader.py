"""Gives each number and question a role, and has the engine chain the formulas that join them."""

from functools import cache, lru_cache

from ....tables import read_table
from ....text.reading import Reading
from ...derivation import Derivation
from ..chaining import STEP, Plan, chains
from ..engine import realize
from ..phrases import Phrases
from ..table import Formula, library
from .cues import cast_votes
from .doubts import doubts
from .roles import Casting, castings, roles_by_topic, sorts_by_role
from .shares import vote_on_shares
from .slots import Slot, Stream, stream_of
from .tidy import tidied
from .values import bind

_MOST_SLOTS = 14
_MOST_DERIVATIONS = 3
_REGRET = 0.55  # score lost for each vote that a casting gives up
_WINDOW = 2.0  # how far below the best derivation others are still looked for
_LEAST_SCORE = -5.5
_METHODS = ("simple", "compound", "continuous")


@cache
def _gates() -> dict[str, set[str]]:
    gates: dict[str, set[str]] = {}
    for topic, lemmas in read_table("formulas/money/topics.txt", 2):
        for lemma in lemmas.split():
            gates.setdefault(lemma, set()).add(topic)
    return gates


def read_money(reading: Reading, phrases: Phrases) -> list[Derivation]:
    gates = _gates()
    keys = [token.lemma for token in reading.tokens if token.lemma in gates] + ["%"] * ("@%" in phrases)
    if not keys or not 0 < len(reading.quantities) <= _MOST_SLOTS:
        return []
    stream = stream_of(reading)
    if len(stream.slots) > _MOST_SLOTS:
        return []
    found: list[Derivation] = []
    for topic in roles_by_topic():
        if any(topic in gates[key] for key in keys):
            _read_topic(reading, stream, topic, found)
    found.sort(key=lambda derivation: -derivation.score)
    return found[:_MOST_DERIVATIONS]


def _read_topic(reading: Reading, stream: Stream, topic: str, found: list[Derivation]) -> None:
    signs, covered = cast_votes(stream, topic, sorts_by_role(topic))
    if "topic" not in signs:
        return
    if topic == "percent":
        signs.update(vote_on_shares(reading, stream))
    slots = sorted(stream.slots.values(), key=lambda slot: slot.question is None)
    seen: set[object] = set()
    for casting in castings(slots, roles_by_topic()[topic]):
        for method, lead in _methods(signs) if topic == "time value" else [("", 0.0)]:
            cost = _REGRET * (casting.regret + lead) + max(0.0, 2 - signs["topic"])
            if -cost < max([_LEAST_SCORE, *(derivation.score - _WINDOW for derivation in found)]):
                continue
            if derivation := _derive(reading, stream, topic, slots, casting, {*signs} - {*_METHODS} | {method}, seen):
                met = doubts(reading, stream, topic, list(zip(slots, casting.roles, strict=True)), signs, derivation)
                derivation.features += met
                derivation.score -= cost + sum(met.values())
                if derivation.score > _LEAST_SCORE:
                    found.append(derivation)


def _methods(signs: dict[str, float]) -> list[tuple[str, float]]:
    """The ways of reckoning interest that are worth trying, and how many votes each lacks."""
    votes = {method: signs.get(method, -9.0 if method == "continuous" else 0.0) for method in _METHODS}
    best = max(votes.values())
    ranked = sorted(_METHODS, key=lambda method: -votes[method])
    return [(method, best - votes[method]) for method in ranked if best - votes[method] < 3]


@lru_cache(maxsize=2048)
def _plan(topic: str, flags: frozenset[str], known: int, wanted: tuple[int, ...]) -> tuple[list[Formula], list[Plan]]:
    formulas = [formula for formula in library().topics[topic].formulas if formula.condition.holds(flags)]
    return formulas, chains(formulas, known, wanted)


def _derive(
    reading: Reading, stream: Stream, name: str, slots: list[Slot], casting: Casting, flags: set[str], seen: set[object]
) -> Derivation | None:
    topic, roles = library().topics[name], roles_by_topic()[name]
    cast = [(slot, role) for slot, role in zip(slots, casting.roles, strict=True) if role]
    flags.update(*(roles[role].flags for _, role in cast))
    if all(slot.sort == "percent" or slot.open for slot in slots):
        flags.add("percents")
    binding = bind(topic, roles, cast, flags)
    if binding is None:
        return None
    known = sum(topic.terms[symbol].bit for symbol in binding.values)
    wanted = tuple(topic.terms[want.symbol].bit for want in binding.wants)
    formulas, plans = _plan(name, frozenset(flags), known, wanted)
    key = (tuple(binding.values.items()), wanted, flags.intersection(_METHODS).pop() if flags & {*_METHODS} else "")
    if not plans or key in seen:
        return None
    seen.add(key)
    binding.accounted |= stream.accounted
    derivation = realize(reading, binding, formulas, plans[0], flags)
    if derivation:
        derivation.equations = [e._replace(left=tidied(e.left), right=tidied(e.right)) for e in derivation.equations]
        derivation.score += STEP * derivation.features.count("formula:default")
    return derivation
