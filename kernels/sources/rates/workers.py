"""The workers of a job, and which of them some words name."""

from dataclasses import dataclass

from ...algebra.expressions import Expression, apply, constant
from .figures import Figure
from .scene import Mention, Scene, likeness
from .sheet import signed_sum

ONE = constant(1)
_PLACING = frozenset(("in", "at", "to", "on", "from", "of"))


@dataclass(slots=True, eq=False)
class Worker:
    mention: Mention
    time: Expression  # to do `output` alone
    sign: int = 1  # -1 for a drain
    output: Expression = ONE
    name: str = ""  # the stem of a proper name or a letter


def rate_of(crew: list[Worker]) -> Expression:
    rates = [worker.output if worker.time == ONE else apply("/", worker.output, worker.time) for worker in crew]
    return rates[0] if len(crew) == 1 else signed_sum((w.sign, rate) for w, rate in zip(crew, rates, strict=True))


def find_names(scene: Scene) -> dict[str, int]:
    """The first token of each name or letter that may be a worker's. "Mary Lee" is one name, and "in Ohio" none."""
    names: dict[str, int] = {}
    for i, token in enumerate(scene.tokens):
        lettered = len(token.word) == 1 and token.word.isalpha() and token.tag != "PRON"
        proper = token.tag == "NAME" and not (i and scene.tokens[i - 1].tag == "NAME")
        if (lettered or proper) and scene.stems[i] and scene.word(i - 1) not in _PLACING:
            names.setdefault(scene.stems[i], i)
    return names


def name_solos(scene: Scene, names: dict[str, int], solos: list[Figure]) -> list[str]:
    """Whose each time alone is: the last name before it, or in a list the name of the same rank. Empty on failure."""
    owners: list[str] = []
    for figure in solos:
        start = scene.sentence(figure.token)[0]
        listed = [other for other in solos if scene.sentence(other.token)[0] == start]
        before = list(dict.fromkeys(word for word in scene.stems[start : listed[0].token] if word in names))
        if len(listed) == len(before) > 1:
            owners.append(before[listed.index(figure)])
            continue
        places = [i for i in range(figure.mention.first, figure.mention.stop) if scene.stems[i] in names]
        if len({scene.stems[i] for i in places}) != 1:
            return []
        owners.append(scene.stems[places[0]])
    return owners if len(set(owners)) == len(owners) else []


def named(workers: list[Worker], mention: Mention) -> list[Worker]:
    """The workers whom some words name; none if they fit all alike and use no names."""
    called = [worker for worker in workers if worker.name in mention.words]
    if called:
        return called
    common = frozenset.intersection(*(worker.mention.words for worker in workers))
    scores = [likeness(worker.mention, mention, common) for worker in workers]
    return [worker for worker, score in zip(workers, scores, strict=True) if score > min(scores)]
