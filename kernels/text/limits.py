"""Limits on one problem, each far above any problem in the corpora."""

from ..errors import InputError

MAX_CHARACTERS = 20_000
MAX_NUMBERS = 200
MAX_DIGITS = 100
MAX_NESTING = 30
MAX_EXPONENT = 10_000
MAX_POWER_TOWER = 2


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"The problem has {len(text):,} characters and the limit is {MAX_CHARACTERS:,}; give one at a time.",
            "too_long",
        )
    if not text.strip():
        raise InputError("The problem is empty.", "empty")


def check_digits(count: int) -> None:
    if count > MAX_DIGITS:
        raise InputError(f"A number has more than {MAX_DIGITS} digits, which is the limit.", "number_too_large")


def check_count(numbers: int) -> None:
    if numbers > MAX_NUMBERS:
        raise InputError(f"The problem has more than {MAX_NUMBERS} numbers, which is the limit.", "too_many_numbers")
