"""Signs that a problem cannot be answered as it stands. Calibration learns how much each one matters."""

from ..text.reading import Reading

_THINGS = ("NOUN", "NAME")


def doubts(reading: Reading) -> list[str]:
    """General features, never the problem's own words."""
    if not reading.questions:
        return ["no question"]
    return []
