"""Limits on one problem, each far above any problem in the corpora."""

from ..errors import InputError
from .reading import Reading

MAX_CHARACTERS = 20_000
MAX_NUMBERS = 200
MAX_DIGITS = 100
MAX_NESTING = 30
MAX_EXPONENT = 10_000
MAX_POWER_TOWER = 2
"""Powers of powers in a row: 2^3^2 has two."""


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


def check_formulas(reading: Reading) -> None:
    """Refuse written mathematics that would take too long to work out."""
    depth = tower = 0
    exponent = 1.0
    tokens = reading.tokens
    for i, token in enumerate(tokens):
        word = token.word
        if word == "(" or word == ")":
            depth = max(0, depth + (1 if word == "(" else -1))
            if word == "(" and tokens[i - 1].word != "^":
                tower = 0
            if depth > MAX_NESTING:
                raise InputError(f"Brackets are nested more than {MAX_NESTING} deep, which is the limit.", "too_deep")
        elif word == "^":
            tower += 1
            after = next((later for later in tokens[i + 1 : i + 4] if later.word not in "(-"), token)
            size = abs(float(reading.quantities[after.quantity].value)) if after.tag == "NUM" else 1.0
            exponent = size if tower == 1 or size > MAX_EXPONENT else exponent ** min(size, 50)
            if tower > MAX_POWER_TOWER or exponent > MAX_EXPONENT:
                raise InputError(
                    f"A power is too large: exponents go up to {MAX_EXPONENT:,}, stacked {MAX_POWER_TOWER} high.",
                    "number_too_large",
                )
        elif token.tag not in ("NUM", "LETTER"):
            tower = 0
