"""Wording that changes the arithmetic must not be overlooked with confidence. The problems are model-written."""

import pytest

import wordprobs

CATCHES = [
    ("Ivo had 40 figs. He did not give 9 figs to Una, but he gave 5 to Eli. How many figs does Ivo have now?", 35),
    ("Raj had 25 pins. He wanted to buy 7 more pins but did not. He lost 3 pins. How many pins does he have?", 22),
    ("A baker had 50 pies. She sold all but 12. How many pies does she have left?", 12),
    ("Tia cycles 7 km to the pool and back each day. How far does she cycle in 4 days?", 56),
    ("It takes 9 minutes to bake one bun. How long does it take to bake 5 buns together?", 9),
    ("Gil has £3. He spends 65p. How much is left?", 2.35),
    ("A nib costs 25 paise. How much do 12 nibs cost in rupees?", 3),
]


@pytest.mark.parametrize(("text", "answer"), CATCHES)
def test_a_catch_is_taken_in_or_the_answer_is_unsure(text, answer):
    result = wordprobs.solve(text)
    assert result.answers[0].value == pytest.approx(answer) or (result.status == "unsure" and result.confidence <= 0.5)


def test_a_text_with_no_numbers_has_no_catch():
    result = wordprobs.solve("A die is rolled but not seen. What is the probability that it shows an even number?")
    assert result.answers[0].value == 0.5


def test_the_overlooked_words_are_named():
    result = wordprobs.solve(CATCHES[4][0])
    assert result.reason == "overlooked_words" and '"together"' in result.message


@pytest.mark.parametrize(
    "text",
    [
        "A shop had 48 cakes. It sold all but 9 of them. How many cakes did it sell?",
        "A parcel weighs 2 kg and another weighs 750 g. What is their total weight in grams?",
        "One pump fills a pool in 6 hours and another in 3 hours. How long do they take together?",
        "Leo invited 12 friends, but 3 did not come. How many friends came?",
    ],
)
def test_the_same_words_are_no_catch_once_they_are_read(text):
    assert wordprobs.solve(text).reason in (None, "low_confidence")
