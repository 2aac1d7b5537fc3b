"""What the lines of a worked solution are called."""

from itertools import takewhile

from ...algebra.expressions import Equation, Expression, Number
from ...setup.structure import Variable
from ...text.lexicon import likely_tag, senses
from ...text.reading import Reading
from ...text.units import plural
from ..explain import span_of

MOST_QUOTED = 12  # words
_EMPTY = ("", "answer", "number", "result", "value")
_PERSONS = ("person", "male", "female")


def is_telling(label: str) -> bool:
    return len(label) > 1 and label not in _EMPTY


def in_words(reading: Reading, label: str) -> str:
    """ "sam cards" is "Sam's cards"."""
    tokens = reading.tokens
    names = {token.word: reading.words(k, k + 1) for k, token in enumerate(tokens) if token.tag == "NAME"}
    words = label.replace("_", " ").split()
    is_owner = words[:1] and (
        words[0] in names or any(t.word == words[0] and t.kind in _PERSONS and t.form != "plural" for t in tokens)
    )
    owns = is_owner and words[1:] and words[1] not in names and likely_tag(words[1]) in ("NOUN", "ADJ")
    is_counted = any(
        a.word == words[0] and b.word == words[1] for a, b in zip(tokens, tokens[1:], strict=False) if owns
    )
    spelt = [names.get(word, word) for word in words]
    return " ".join([spelt[0] + "'s" * bool(owns and not is_counted), *spelt[1:]]) if spelt else ""


def heading(reading: Reading, label: str) -> str:
    said = in_words(reading, label) if is_telling(label) else ""
    return said[:1].upper() + said[1:]


def quoted(reading: Reading, equation: Equation) -> str:
    """The words that it stands for."""
    span = span_of(equation, reading)
    return f"“{' '.join(reading.text[span[0] : _past_pair(reading, span[1])].split()).rstrip(' .')}”" if span else ""


def _past_pair(reading: Reading, end: int) -> int:
    """To stop at "has $4 in dimes", before "and quarters", would say what is false."""
    rest = [token for token in reading.tokens if token.start >= end]
    if not rest or rest[0].word != "and":
        return end
    phrase = list(takewhile(lambda token: token.tag in ("NOUN", "ADJ", "NAME"), rest[1:]))
    is_subject = any(token.tag in ("VERB", "AUX") for token in rest[1 + len(phrase) :][:1])
    return phrase[-1].end if phrase and not is_subject else end


def source_of(reading: Reading, own: list[Expression]) -> str:
    """For a step with no name: the words that give its `own` numbers, if they stand in one sentence."""
    numbers = [one for one in own if isinstance(one, Number) and 0 <= one.quantity < len(reading.quantities)]
    sentences = {reading.tokens[reading.quantities[one.quantity].token].sentence for one in numbers}
    if len(sentences) != 1 or len(reading.sentences) < 3:
        return ""
    words = quoted(reading, Equation(numbers[0], numbers[-1]))
    return words * (len(words.split()) <= MOST_QUOTED)


def meaning(reading: Reading, variable: Variable) -> str:
    """What follows "Let x be"."""
    label = in_words(reading, variable.fuller or variable.label)
    if len(label) < 2:
        return ""
    first, noun = label.split()[0], senses(label.split()[-1].lower()).get("NOUN")
    is_count = noun and noun.form == "plural" and not variable.unit and "number" not in label
    if is_count and not first.endswith("'s"):
        return f"the number of {label}"
    said = (
        label
        if first[0].isupper() or first in ("the", "his", "her", "their", "my", "your", "our", "its", "a", "one")
        else f"the {label}"
    )
    units = plural(variable.unit) if variable.unit and variable.unit != "%" else ""
    return f"{said} in {units}" if units and units not in label else said
