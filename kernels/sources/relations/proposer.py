"""Decides which scenes a text might be, and searches each."""

from ...text.reading import Reading
from ...text.units import DIMENSIONS
from ..derivation import Derivation
from .ages import AgeScene
from .digits import DIGIT_OPERATORS, FRACTION_OPERATORS, DigitScene, FractionScene
from .grammar import word_classes
from .models import propose_model
from .numbers import NumberScene
from .parsing import Parse
from .scene import Scene
from .search import SceneMaker, search
from .shares import propose_shares
from .things import ThingScene

MONEY = DIMENSIONS.index("money")
MOST_TOKENS = 200
MOST_DERIVATIONS = 6
SURE = -1.5  # a derivation that scores this well leaves no need to try other scenes


def propose(reading: Reading) -> list[Derivation]:
    if not reading.quantities or len(reading.tokens) > MOST_TOKENS:
        return []
    words = {token.word for token in reading.tokens}
    is_model = "=" in words and (_count_nouns(reading) > 2 or _defines_function(reading))
    derivations = propose_model(reading) if is_model else []
    if derivations and derivations[0].score > SURE:
        return derivations
    derivations += propose_shares(reading, words)
    if not derivations or derivations[0].score <= -1:
        derivations += _search_scenes(reading, words)
    if "=" in words and not is_model and all(derivation.score <= SURE for derivation in derivations):
        derivations += propose_model(reading)
    return sorted(derivations, key=lambda derivation: -derivation.score)[:MOST_DERIVATIONS]


def _defines_function(reading: Reading) -> bool:
    tags = "".join(
        "x" if token.tag == "LETTER" else token.word if token.tag == "SYM" else " " for token in reading.tokens
    )
    return " x(x)=" in " " + tags


def _count_nouns(reading: Reading) -> int:
    return sum([token.tag in ("NOUN", "NAME") and token.kind != "math" for token in reading.tokens])


def _search_scenes(reading: Reading, words: set[str]) -> list[Derivation]:
    classes, nouns = word_classes(), _count_nouns(reading)
    of_numbers = nouns <= 2 or (not classes["number_cue"].isdisjoint(words) and _has_bare_number(reading))
    compares = (
        not classes["thing_cue"].isdisjoint(words)
        or any(q.form == "fraction" for q in reading.quantities)
        or "or every" in reading.text
    )
    of_things = nouns > 0 and compares and classes["other_trade"].isdisjoint(words) and not _is_priced(reading, words)
    of_ages = not classes["age"].isdisjoint(words) and "$" not in reading.text
    scenes: list[tuple[str, SceneMaker, bool]]
    scenes = [("ages", AgeScene, of_ages), ("numbers", _number_scene, of_numbers), ("things", ThingScene, of_things)]
    if not (of_ages or of_numbers or of_things):
        return []
    derivations = []
    for name, make_scene, is_cued in scenes:
        if is_cued:
            found, is_solved = search(reading, name, make_scene)
            derivations += found
            if is_solved and max(derivation.score for derivation in found) > SURE:
                break
    return derivations


def _has_bare_number(reading: Reading) -> bool:
    """In "the number of boys" the word is no cue."""
    tokens, cues = reading.tokens, word_classes()["number_cue"]
    return any(
        token.word in cues
        and not (
            token.lemma == "number"
            and [t.word for t in tokens[k + 1 : k + 2]] == ["of"]
            and "digits" not in reading.text
        )
        for k, token in enumerate(tokens)
    )


def _is_priced(reading: Reading, words: set[str]) -> bool:
    """Whether things have values or rates, so that their total is no plain sum. That is the work of `rates`."""
    money = sum([quantity.unit is not None and quantity.unit.dimension[MONEY] > 0 for quantity in reading.quantities])
    if not word_classes()["coin"].isdisjoint(words):
        return money > 0 or any(q.form == "digits" and q.value.denominator > 1 for q in reading.quantities)
    compared = "than" in words or "as" in words
    return money > 2 and compared and any(t.word in ("many", "number") for t in reading.tokens)


def _number_scene(reading: Reading, parse: Parse, decisions: tuple[int, ...]) -> Scene:
    operators = {term.operator for term in parse.terms}
    if operators & DIGIT_OPERATORS:
        return DigitScene(reading, parse, decisions)
    return (FractionScene if operators & FRACTION_OPERATORS else NumberScene)(reading, parse, decisions)
