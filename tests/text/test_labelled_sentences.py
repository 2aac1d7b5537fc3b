"""Each number's noun and governing verb, on sentences that the reader was not tuned on."""

from pathlib import Path

from wordprobs.kernels.text import read
from wordprobs.kernels.text.reading import NONE

LINES = Path(__file__).with_name("labelled_sentences.txt").read_text(encoding="utf-8").splitlines()
ROWS = [line.split(" | ") for line in LINES if not line.startswith("#")]


def found_in(sentence: str) -> list[str]:
    reading = read(sentence)
    return [
        " ".join("-" if i == NONE else reading.tokens[i].word for i in (quantity.noun, quantity.verb))
        for quantity in reading.quantities
    ]


def test_noun_and_verb_are_both_right_for_nine_numbers_in_ten() -> None:
    right = total = 0
    for sentence, labels in ROWS:
        expected, found = labels.split(", "), found_in(sentence)
        total += len(expected)
        if len(found) == len(expected):
            right += sum(a == b for a, b in zip(found, expected, strict=True))
    print(f"{right} of {total} numbers in {len(ROWS)} sentences")
    assert len(ROWS) == 150
    assert right >= 0.9 * total
