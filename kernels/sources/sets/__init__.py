"""Problems about collections: averages, divisors, sequences, chances, counting, ratios of counts and clocks."""

from .propose import propose

__all__ = ["propose"]
