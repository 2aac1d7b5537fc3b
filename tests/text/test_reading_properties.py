"""Whatever the text, reading either refuses it or gives a well-formed Reading."""

import random

import pytest

from wordprobs.kernels.errors import InputError
from wordprobs.kernels.text import part_texts, read
from wordprobs.kernels.text.reading import ARCS, NONE, TAGS, Reading

VOCABULARY = r"""
a an the each every one ones two twenty hundred dozen million half third quarter quarters twice point past noon
mp3 and or but of per than as to in at for if when that which who whose how many much what find is are was has
have did will not can cost left gave sold buying added he she her it they them its there Ann Bo's isn't it's '
's more times x n e k m km miles number sum boxes year 0 1 2 3 12 007 250 1998 1,000 2,40 .5 3.25 9:30 am p.m.
th $ % € ¢ Rs. ½ ² ° - − + * / ^ = ( ) , . ? ! : ; _ " (a) (b) (c) A. B. C. \frac{1}{2} \frac \sqrt{ { } \\
please help thanks nubmer nearest round answer İ ß ٣ π 中 ­ -LRB- given
"""
PIECES = VOCABULARY.split()


def random_text(rng: random.Random) -> str:
    gaps = [" "] * 8 + ["", "", "-", "\n", "-\n"]
    return "".join(rng.choice(PIECES) + rng.choice(gaps) for _ in range(rng.choice([1, 2, 3, 5, 8, 15, 40])))


def check_offsets(reading: Reading) -> None:
    end = 0
    for token in reading.tokens:
        assert end <= token.start <= token.end <= len(reading.text)
        end = token.end
    for k, quantity in enumerate(reading.quantities):
        token = reading.tokens[quantity.token]
        assert (token.tag, token.quantity, (token.start, token.end)) == ("NUM", k, quantity.span)


def check_structure(reading: Reading) -> None:
    tokens = reading.tokens
    assert [i for first, stop in reading.sentences for i in range(first, stop)] == list(range(len(tokens)))
    assert [i for clause in reading.clauses for i in range(clause.first, clause.stop)] == list(range(len(tokens)))
    for token in tokens:
        assert token.tag in TAGS and token.arc in ARCS and token.word and token.lemma
        top = token
        for _ in tokens:
            top = top if top.head == NONE else tokens[top.head]
        assert (top.arc, top.head, top.sentence) == ("root", NONE, token.sentence)
    links = [i for q in reading.quantities for i in (q.noun, q.per, q.of, q.verb, q.owner)]
    assert all(NONE <= i < len(tokens) for i in links)
    for question in reading.questions:
        assert 0 <= question.first < question.stop <= len(tokens)
        assert all(0 <= i < len(tokens) for i in question.targets)


def check(text: str) -> None:
    try:
        reading = read(text)
    except InputError as error:
        assert error.reason in ("empty", "number_too_large")
        return
    check_offsets(reading)
    check_structure(reading)
    assert len(part_texts(reading)) == len(reading.parts)


@pytest.mark.parametrize("seed", range(3))
def test_jumbled_words(seed: int) -> None:
    rng = random.Random(seed)
    for _ in range(700):
        check(random_text(rng))


def test_arbitrary_characters() -> None:
    rng = random.Random(0)
    for _ in range(700):
        check("".join(chr(rng.randrange(rng.choice([128, 128, 0x300, 0x2200, 0x11000]))) for _ in range(20)))


def test_plain_words_keep_their_offsets() -> None:
    rng = random.Random(0)
    for _ in range(100):
        chosen = rng.choices(["Ann", "sold", "the", "pears", "to", "Bo"], k=12)
        text = "".join(word + rng.choice([" ", "  ", "\n", "\t", "\u00a0"]) for word in chosen)
        assert [text[token.start : token.end] for token in read(text).tokens] == chosen
