"""Unanswerable problems made from answerable ones, to teach and to test the chance that no candidate is right."""

from collections.abc import Set

from ..text.reading import Reading

_VAGUE = ("some", "several", "a few", "many", "a number of", "some")


def without_a_sentence(reading: Reading, needed: Set[int], choice: int) -> str | None:
    """The text less one statement that holds one of the `needed` quantities."""
    asking = {reading.tokens[question.first].sentence for question in reading.questions}
    sentences = sorted({reading.tokens[reading.quantities[index].token].sentence for index in needed} - asking)
    if not sentences or not asking:
        return None
    start, end = reading.span(*reading.sentences[sentences[choice % len(sentences)]])
    return reading.text[:start] + reading.text[end:].lstrip(" .")


def with_a_vague_number(reading: Reading, needed: Set[int], choice: int) -> str | None:
    """The text with a word such as "some" for one of the `needed` quantities."""
    quantities = [reading.quantities[index] for index in sorted(needed)]
    plain = [one for one in quantities if one.form == "digits" and reading.text[slice(*one.span)].isdigit()]
    if not plain:
        return None
    start, end = plain[choice % len(plain)].span
    return f"{reading.text[:start]}{_VAGUE[choice // len(plain) % len(_VAGUE)]}{reading.text[end:]}"


def with_question_of(reading: Reading, other: Reading) -> str | None:
    """The statements of one problem and the question of another, unless the question could belong to both."""
    ours, theirs = _split(reading), _split(other)
    if not ours or not theirs:
        return None
    asked = {token.lemma for token in other.tokens[other.sentences[-1][0] :] if token.tag in ("NOUN", "NAME")}
    return f"{ours[0]} {theirs[1]}" if asked and asked.isdisjoint(token.lemma for token in reading.tokens) else None


def _split(reading: Reading) -> tuple[str, str] | None:
    first = reading.sentences[-1][0]
    if not first or not reading.questions or reading.questions[0].first < first:
        return None
    if any(quantity.token >= first for quantity in reading.quantities):
        return None
    start = reading.tokens[first].start
    return reading.text[:start].rstrip(), reading.text[start:]
