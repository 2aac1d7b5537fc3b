"""From one unit to another: hours to minutes, weeks to days, dimes to cents."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from ...text.units import plural, unit_named
from .amounts import Amount, fixed, over, times
from .lexicon import known_rates, word_class


@lru_cache(maxsize=4096)
def _size(source: str, target: str) -> Fraction | None:
    """How many of the target make one of the source. The story's own table comes first: it has 4 weeks in a month."""
    if target in word_class("convertible") and (known := known_rates().get((target, source))):
        return known
    coin = target in word_class("coins")
    if (
        source in word_class("convertible")
        and (coin or target in word_class("convertible"))
        and (source, target) in known_rates()
    ):
        return 1 / known_rates()[source, target]
    first, second = unit_named(source), unit_named(target)
    if (
        first
        and second
        and first.dimension == second.dimension
        and any(first.dimension)
        and first.factor != second.factor
        and source != "degree"
    ):
        return first.factor / second.factor
    return None


def conversion(source: str, target: str) -> Callable[[Amount], Amount] | None:
    size = _size(source, target)
    if size is None:
        return None
    if size.numerator == 1:
        divisor = fixed(1 / size).noting("conversion", f"fact: 1 {target} = {1 / size} {plural(source)}")
        return lambda amount: over(amount, divisor)
    factor = fixed(size).noting("conversion", f"fact: 1 {source} = {float(size):g} {plural(target)}")
    return lambda amount: times(amount, factor)
