"""Units that a result took one way though they have two sizes, and currencies that it must not take for one."""

from functools import cache

from ..setup.structure import Setup
from ..tables import read_table
from ..text.phrases import word_at
from ..text.reading import Reading
from ..text.units import currency, same_currency, unit_named

_COUNTRIES = frozenset(["us", "usa", "american", "imperial", "uk", "british", "short", "metric"])
_SWAPPING = frozenset(["exchange", "change", "convert", "swap", "trade"])
_EXCHANGING = frozenset(["exchange", "rate", "worth", "equal", "equivalent", "=", "per", "buy", "be", "for", "/"])


@cache
def _assumptions() -> dict[str, str]:
    return {unit: assumption for units, assumption in read_table("assumed.txt", 2) for unit in units.split(", ")}


def assumed_measures(reading: Reading, setup: Setup) -> list[str]:
    table = _assumptions()
    asked = (unit_named(asked.unit) for asked in setup.asked if asked.unit)
    names = {part for unit in (*reading.units(), *asked) if unit for part in unit.name.split("/")}
    if names.isdisjoint(table) or any(token.word in _COUNTRIES for token in reading.tokens):
        return []
    brought = [number.value for number in setup.numbers() if number.quantity < 0]
    found = []
    for name in sorted(names & table.keys()):
        own = unit_named(name)
        others = [unit_named(other) for other in names if table.get(other) != table[name]]
        for other in others:
            # A volume may also come from lengths, and "ounces" of milk are fluid.
            kin = (
                own
                and other
                and (
                    other.dimension == own.dimension or own.dimension[0] and other.dimension[0] or other.name == "ounce"
                )
            )
            if kin and any(value not in (1, 2, 100) for value in brought):
                found.append(table[name])
    return list(dict.fromkeys(found))[:1]


def unrelated_currencies(reading: Reading) -> list[str]:
    """Two currencies of the text, if it gives no rate between them."""
    money = sorted((unit for unit in reading.units() if currency(unit)), key=lambda unit: unit.name)
    pairs = [(one, other) for one in money for other in money if not same_currency(one, other)]
    if not pairs or any(_states_rate(reading, first, stop) for first, stop in reading.sentences):
        return []
    return [str(currency(unit)) for unit in pairs[0]]


def _states_rate(reading: Reading, first: int, stop: int) -> bool:
    """ "€1 = $1.10", "a euro buys 90 rupees", "the exchange rate is 1.1"."""
    tokens = reading.tokens
    quantities = [quantity for quantity in reading.quantities if first <= quantity.token < stop]
    lemmas = [token.lemma for token in tokens[first:stop]]
    if "rate" in lemmas and ("exchange" in lemmas or "conversion" in lemmas) and quantities:
        return True
    sums = {quantity.token: quantity.unit for quantity in quantities if currency(quantity.unit)}
    for at in range(first + 1, stop):
        if tokens[at - 1].word in ("a", "an", "one", "each", "per", "/", "the") and currency(
            unit := unit_named(tokens[at].word)
        ):
            sums[at] = unit
    places = sorted(sums)
    for at, later in zip(places, places[1:], strict=False):
        between = {token.lemma for token in tokens[at + 1 : later]}
        if word_at(reading, later + 1) in ("more", "less"):
            continue
        joined = later - at <= 7 and not _EXCHANGING.isdisjoint(between) and between.isdisjoint(("and", "or", ","))
        joined = joined or not _SWAPPING.isdisjoint(lemmas) and {at, later} <= {one.token for one in quantities}
        if joined and not same_currency(sums[at], sums[later]):
            return True
    return any(unit.name.count("/") == 1 and not any(unit.dimension) for unit in reading.units())
