"""Decides which scenes a text might be, and searches each. A scene's code is imported when a text first needs it."""

from functools import cache

from ...setup.structure import Setup
from ...text.phrases import word_at
from ...text.reading import NONE, Quantity, Reading
from ...text.units import DIMENSIONS
from .grammar import word_classes
from .search import SceneMaker, search

MONEY, TIME = DIMENSIONS.index("money"), DIMENSIONS.index("time")
MOST_TOKENS = 200
MOST_SETUPS = 6
SURE = -1.5  # a setup that scores this well leaves no need to try other scenes


def propose(reading: Reading) -> list[Setup]:
    if not reading.quantities or len(reading.tokens) > MOST_TOKENS:
        return []
    words = {token.word for token in reading.tokens}
    is_model = "=" in words and (_has_nouns(reading, 3) or _defines_function(reading))
    setups = _given_formula(reading) if is_model else []
    if setups and setups[0].score > SURE:
        return setups
    setups += _portions(reading, words) or _levels(reading, words) or _shares(reading, words)
    if not setups or setups[0].score <= -1:
        setups += _search_scenes(reading, words)
    if "=" in words and not is_model and all(setup.score <= SURE for setup in setups):
        setups += _given_formula(reading)
    return sorted(setups, key=lambda setup: -setup.score)[:MOST_SETUPS] if setups else []


def _given_formula(reading: Reading) -> list[Setup]:
    from .models import propose_model

    return propose_model(reading)


def _portions(reading: Reading, words: set[str]) -> list[Setup]:
    classes = word_classes()
    if classes["ratio_cue"].isdisjoint(words) or not classes["no_portion"].isdisjoint(words):
        return []
    from .portions import propose_portions

    return propose_portions(reading)


def _levels(reading: Reading, words: set[str]) -> list[Setup]:
    classes = word_classes()
    if classes["level"].isdisjoint(words) or not classes["no_level"].isdisjoint(words) or len(reading.questions) != 1:
        return []
    from .levels import propose_levels

    return propose_levels(reading)


def _shares(reading: Reading, words: set[str]) -> list[Setup]:
    is_plain = word_classes()["no_share"].isdisjoint(words)
    has_margin = not word_classes()["margin_cue"].isdisjoint(words)
    if len(reading.questions) != 1 or not (is_plain or has_margin):
        return []
    if not [q for q in reading.quantities if q.form == "fraction" or reading.tokens[q.token].kind == "percent"]:
        return []
    from .margins import propose_margin
    from .shares import propose_shares

    return (propose_margin(reading) if has_margin else []) or (propose_shares(reading) if is_plain else [])


def _defines_function(reading: Reading) -> bool:
    tags = "".join(
        "x" if token.tag == "LETTER" else token.word if token.tag == "SYM" else " " for token in reading.tokens
    )
    return " x(x)=" in " " + tags


def _has_nouns(reading: Reading, wanted: int) -> bool:
    """Whether it has that many, besides those of mathematics."""
    for token in reading.tokens:
        if (token.tag == "NOUN" or token.tag == "NAME") and token.kind != "math":
            wanted -= 1
            if not wanted:
                return True
    return False


def _search_scenes(reading: Reading, words: set[str]) -> list[Setup]:
    setups = []
    for name, is_cued in (("ages", _is_of_ages), ("numbers", _is_of_numbers), ("things", _is_of_things)):
        if is_cued(reading, words):
            found, is_solved = search(reading, name, _scene_maker(name))
            setups += found
            if is_solved and max([setup.score for setup in found]) > SURE:
                break
    return setups


@cache
def _scene_maker(name: str) -> SceneMaker:
    if name == "ages":
        from .ages import AgeScene

        return AgeScene
    if name == "numbers":
        from .digits import number_scene

        return number_scene
    from .things import ThingScene

    return ThingScene


def _is_of_ages(reading: Reading, words: set[str]) -> bool:
    return not word_classes()["age"].isdisjoint(words) and "$" not in reading.text


def _is_of_numbers(reading: Reading, words: set[str]) -> bool:
    """In "the number of boys" the word is no cue."""
    cues = word_classes()["number_cue"]
    if "divided" in words and any(word_at(reading, k) == "remainder" for q in reading.questions for k in q.targets):
        return False  # the grammar would take it for the result of the division
    if not cues.isdisjoint(words):
        tokens = reading.tokens
        for k in [k for k, token in enumerate(tokens, 1) if token.word in cues]:
            if tokens[k - 1].lemma != "number" or k == len(tokens) or tokens[k].word != "of" or "digits" in words:
                return True
    return not _has_nouns(reading, 3)


def _is_of_things(reading: Reading, words: set[str]) -> bool:
    return (
        _compares(reading, words)
        and word_classes()["other_trade"].isdisjoint(words)
        and not _has_rates(reading)
        and not _is_priced(reading, words)
        and _has_nouns(reading, 1)
    )


def _compares(reading: Reading, words: set[str]) -> bool:
    cues = word_classes()["thing_cue"] & words
    if cues and (cues != {"than"} or _states_than(reading)):
        return True
    if "or every" in reading.text:
        return True
    if ("below" in words or "above" in words) and any(_is_percent_off(reading, q) for q in reading.quantities):
        return True
    return any(q.form == "fraction" or (not q.unit and _is_decimal_factor(reading, q)) for q in reading.quantities)


def _is_percent_off(reading: Reading, quantity: Quantity) -> bool:
    i = quantity.token
    return reading.tokens[i].kind == "percent" and word_at(reading, i + 1) in ("below", "above")


def _is_decimal_factor(reading: Reading, quantity: Quantity) -> bool:
    """ "0.6 of the men", "1.5 as many"."""
    i = quantity.token
    return "." in word_at(reading, i) and word_at(reading, i + 1) in ("of", "as") and word_at(reading, i + 2) != "a"


def _states_than(reading: Reading) -> bool:
    """The "than" of "how many more has Ann than Bo?" gives no equation."""
    asking = [reading.tokens[question.first : question.stop] for question in reading.questions]
    asked = [token.word for tokens in asking if all(token.quantity == NONE for token in tokens) for token in tokens]
    return [token.word for token in reading.tokens].count("than") > asked.count("than")


def _has_rates(reading: Reading) -> bool:
    """Whether the numbers are of kinds that must be multiplied, which is the work of `rates`."""
    dimensions = {q.unit.dimension for q in reading.quantities if q.unit and any(q.unit.dimension)}
    if len(dimensions) > 2 or (len(dimensions) == 2 and any(dimension[TIME] < 0 for dimension in dimensions)):
        return True
    return len([q for q in reading.quantities if q.per != NONE]) > 1 and "ratio" not in reading.text


def _is_priced(reading: Reading, words: set[str]) -> bool:
    """Whether things have values, so that their total is no plain sum."""
    money = sum([quantity.unit is not None and quantity.unit.dimension[MONEY] > 0 for quantity in reading.quantities])
    if not word_classes()["coin"].isdisjoint(words):
        return money > 0 or any(q.form == "digits" and q.value.denominator > 1 for q in reading.quantities)
    return money > 2 and ("than" in words or "as" in words) and ("many" in words or "number" in words)
