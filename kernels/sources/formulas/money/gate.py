"""Which topics of money a text's words and its number of percents leave possible."""

from functools import cache

from ....tables import read_table
from ....text.reading import Reading


@cache
def _gates() -> dict[str, list[tuple[str, range]]]:
    """By lemma: the topics that it opens, and how many percents each can then use."""
    gates: dict[str, list[tuple[str, range]]] = {}
    for topic, percents, lemmas in read_table("formulas/money/topics.txt", 3):
        least, most = map(int, percents.split("-"))
        for lemma in lemmas.split():
            gates.setdefault(lemma, []).append((topic, range(least, most + 1)))
    return gates


def opened_topics(reading: Reading) -> set[str]:
    gates = _gates()
    percents = len({q.value for q in reading.quantities if q.unit and q.unit.name == "%"})
    keys = [token.lemma for token in reading.tokens if token.lemma in gates] + ["%"] * bool(percents)
    return {topic for key in keys for topic, allowed in gates[key] if percents in allowed}
