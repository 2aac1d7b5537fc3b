"""Gives each number and question a role, and has the engine chain the formulas that join them."""

from functools import lru_cache

from ....algebra.expressions import Number, leaves
from ....algebra.tidying import tidied
from ....setup.structure import Setup
from ....text.reading import NONE, Reading
from ..chaining import STEP, UNUSED, Plan, chains
from ..engine import Binding, realize
from ..phrases import Phrases
from ..table import Formula, library
from .cues import cast_votes
from .doubts import doubts_of_idle, doubts_of_solution, doubts_of_text
from .gate import opened_topics
from .roles import castings, is_aside, roles_by_topic
from .shares import vote_on_shares
from .slots import Stream, stream_of
from .values import bind
from .wording import word_answers

_MOST_SLOTS = 14
_MOST_SETUPS = 3
_REGRET = 0.55  # score lost for each vote that a casting gives up
_FULL_TOPIC = 2.0
_WINDOW = 1.6  # how far below the best setup others are still looked for
_LEAST_SCORE = -4.0
_METHODS = ("simple", "compound", "continuous")


def read_money(reading: Reading, _: Phrases) -> list[Setup]:
    opened = opened_topics(reading)
    if len(reading.quantities) > _MOST_SLOTS:
        return []
    stream = stream_of(reading)
    if len(stream.slots) > _MOST_SLOTS:
        return []
    found: list[Setup] = []
    for topic in roles_by_topic():
        if topic in opened:
            _read_topic(reading, stream, topic, found)
    found.sort(key=lambda setup: -setup.score)
    for setup in found[:_MOST_SETUPS]:
        word_answers(reading, setup)
    return found[:_MOST_SETUPS]


def _read_topic(reading: Reading, stream: Stream, name: str, found: list[Setup]) -> None:
    signs = cast_votes(stream, name)
    if "topic" not in signs:
        return
    if name == "percent":
        signs.update(vote_on_shares(reading, stream))
    roles = roles_by_topic()[name]
    possible = {key: role for key, role in roles.items() if role.needs <= signs.keys()}
    slots = sorted(stream.slots.values(), key=lambda slot: slot.question is None)
    general = {sign.replace("_", " "): cost for sign, cost in signs.items() if sign.startswith("doubt")}
    if signs["topic"] < _FULL_TOPIC:
        general["topic guessed"] = _FULL_TOPIC - signs["topic"]
    shown = {*signs} - {*_METHODS}
    seen: set[object] = set()
    for casting in castings(slots, possible, name):
        cast = [(slot, role) for slot, role in zip(slots, casting.roles, strict=True) if role]
        idle = [slot for slot, role in zip(slots, casting.roles, strict=True) if not role]
        asides = {slot.quantity for slot in idle if is_aside(slot, name)}
        unused = UNUSED * sum(slot.quantity not in asides and slot.sort not in ("period", "date") for slot in idle)
        for method, lead in _methods(signs) if "compounding" in roles else [("", 0.0)]:
            floor = max([_LEAST_SCORE, *(setup.score - _WINDOW for setup in found)])
            cost = _REGRET * (casting.regret + lead) + sum(general.values())
            if -cost - unused < floor:
                continue
            flags = shown.union({method}, *(roles[role].flags for _, role in cast))
            if len(cast) > 1 and all(roles[role].sorts == {"percent"} for _, role in cast):
                flags.add("percents")
            met = doubts_of_text(reading, stream.lemmas, name, cast, flags) | doubts_of_idle(stream, cast, idle)
            if -cost - unused - sum(met.values()) < floor:
                continue
            binding = bind(library("money").topics[name], roles, cast, flags)
            if binding is None or (key := (*binding.values.items(), *binding.wants, method)) in seen:
                continue
            seen.add(key)
            binding.cost, binding.features = cost + sum(met.values()), [*general, *met]
            binding.accounted |= stream.accounted | asides
            if (setup := _derive(reading, binding, flags, floor)) and setup.score > floor:
                setup.accounted.discard(NONE)
                found.append(setup)


def _methods(signs: dict[str, float]) -> list[tuple[str, float]]:
    """The ways of reckoning interest that are worth trying, and how many votes each lacks."""
    votes = {method: signs.get(method, -9.0 if method == "continuous" else 0.0) for method in _METHODS}
    best = max(votes.values())
    ranked = sorted(_METHODS, key=lambda method: -votes[method])
    return [(method, best - votes[method]) for method in ranked if best - votes[method] < 3]


@lru_cache(maxsize=2048)
def _plan(topic: str, flags: frozenset[str], known: int, wanted: tuple[int, ...]) -> tuple[list[Formula], list[Plan]]:
    formulas = [formula for formula in library("money").topics[topic].formulas if formula.condition.holds(flags)]
    return formulas, chains(formulas, known, wanted)


def _derive(reading: Reading, binding: Binding, flags: set[str], floor: float) -> Setup | None:
    terms = binding.topic.terms
    known = sum(terms[symbol].bit for symbol in binding.values)
    wanted = tuple(terms[want.symbol].bit for want in binding.wants)
    formulas, plans = _plan(binding.topic.name, frozenset(flags), known, wanted)
    if not plans:
        return None
    if "ratio" in flags and isinstance(start := binding.values.get("principal"), Number):
        binding.accounted.add(start.quantity)  # how long $500 takes to double does not depend on the $500
    if "paid" in flags or "interest" in flags:  # the payments add up to the same at any rate
        rate = binding.values.get("rate", binding.values.get("periodic"))
        binding.accounted.update([rate.quantity] if "payment" in binding.values and isinstance(rate, Number) else [])
    left_out = (value for symbol, value in binding.values.items() if not plans[0].used & terms[symbol].bit)
    idle = binding.accounted | {NONE}
    spare = sum(any(isinstance(leaf, Number) and leaf.quantity not in idle for leaf in leaves(v)) for v in left_out)
    if -binding.cost - UNUSED * spare < floor:
        return None
    setup = realize(reading, binding, formulas, plans[0], flags)
    if setup:
        setup.equations = [e._replace(left=tidied(e.left), right=tidied(e.right)) for e in setup.equations]
        met = doubts_of_solution(binding, setup)
        setup.features += met
        setup.score += STEP * setup.features.count("formula:default") - sum(met.values())
    return setup
