"""What stands round a problem, slips of typing, and the limits."""

import pytest

from wordprobs.kernels.errors import InputError
from wordprobs.kernels.text import part_texts, read

PROBLEM = "A crate holds 8 melons. How many do 3 crates hold?"


def words(text: str) -> list[str]:
    return [token.word for token in read(text).tokens]


@pytest.mark.parametrize(
    "text",
    [
        f"7. {PROBLEM}",
        f"(14) {PROBLEM}",
        f"Question 3: {PROBLEM}",
        f"Q5. {PROBLEM}",
        f"Hi guys, I am stuck on question 4! {PROBLEM} Thanks in advance",
        f"plz help me {PROBLEM}",
        f"{PROBLEM} It is due at 9 tomorrow. 10 points for best answer, thanks!",
        f"{PROBLEM} (a) 11 (b) 24 (c) 38",
        f"{PROBLEM} (Round to the nearest tenth.)",
        PROBLEM.upper(),
        PROBLEM.replace("melons", "mel-\nons").replace(" do", "\ndo"),
    ],
)
def test_surroundings_leave_no_tokens(text: str) -> None:
    assert words(text) == words(PROBLEM)


@pytest.mark.parametrize(
    "text",
    [
        "Ann asked 3 friends to help.",
        "I have 5 homework problems.",
        "Bo will help for 2 hours.",
        "4.5 is half of what?",
    ],
)
def test_a_problem_is_not_taken_for_chatter(text: str) -> None:
    reading = read(text)
    assert (reading.tokens[0].start, reading.tokens[-1].end) == (0, len(text))


def test_choices() -> None:
    reading = read(f"{PROBLEM}\nA. $1,100\nB. 2 1/2 melons\nC. -3\nD. none of these")
    assert [(c.name, c.text, str(c.value)) for c in reading.choices] == [
        ("A", "$1,100", "1100"),
        ("B", "2 1/2 melons", "5/2"),
        ("C", "-3", "-3"),
        ("D", "none of these", "None"),
    ]


def test_letters_that_name_things_are_no_choices() -> None:
    reading = read("pipe a . fills it in 3 hours and so does b . how long do a and b take with c . ?")
    assert not reading.choices and not reading.parts


@pytest.mark.parametrize(
    "text",
    [
        "A rug is 3 m by 4 m. (a) What is its area? (b) What is its perimeter?",
        "A rug is 3 m by 4 m. Find (a) the area and (b) the perimeter.",
    ],
)
def test_parts(text: str) -> None:
    reading = read(text)
    assert [(q.part, reading.tokens[q.targets[0]].word) for q in reading.questions] == [
        ("a", "area"),
        ("b", "perimeter"),
    ]
    name, second = part_texts(reading)[1]
    assert name == "b" and "area" not in second and second.index("perimeter") == text.index("perimeter")


@pytest.mark.parametrize(
    ("instruction", "places", "figures"),
    [
        ("Round to the nearest cent.", 2, None),
        ("Give your answer correct to three decimal places.", 3, None),
        ("Round your answer to the nearest whole number.", 0, None),
        ("Answer to the nearest hundred.", -2, None),
        ("Round to 2 significant figures.", None, 2),
        ("They go to the nearest town.", None, None),
    ],
)
def test_rounding(instruction: str, places: int | None, figures: int | None) -> None:
    reading = read(f"{PROBLEM} {instruction}")
    assert (reading.places, reading.figures, len(reading.quantities)) == (places, figures, 2)


@pytest.mark.parametrize(
    ("text", "typed", "meant"),
    [
        ("Find the nubmer.", "nubmer", "number"),
        ("He has fiften hats.", "fiften", "fifteen"),
        ("She has 3 carrots and eats 2 carots.", "carots", "carrots"),
        ("It is 4 more then 9.", "then", "than"),
        ("their sum is 12 n their product is 35", "n", "and"),
    ],
)
def test_typos_are_repaired_and_noted(text: str, typed: str, meant: str) -> None:
    reading = read(text)
    assert meant in words(text)
    assert reading.notes == [f'Read "{typed}" as "{meant}".']


@pytest.mark.parametrize(
    "text",
    [
        "The otter ate 3 scones by the fort.",
        "Tims has 4 plugs and Prise has 2 plums.",
        "She got 2 more then he left.",
        "A number n is 4.",
    ],
)
def test_real_words_and_names_are_left_alone(text: str) -> None:
    assert read(text).notes == []


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "empty"),
        ("~~~", "empty"),
        ("a" * 1_000_000, "too_long"),
        ("1, " * 5000, "too_many_numbers"),
        ("9" * 5000, "number_too_large"),
        ("What is 9^9^9^9?", "number_too_large"),
        ("What is 9^(9^9)?", "number_too_large"),
        ("What is 2**99999999?", "number_too_large"),
        ("(" * 100 + "1" + ")" * 100, "too_deep"),
    ],
    ids=lambda value: value[:16],
)
def test_limits(text: str, reason: str) -> None:
    with pytest.raises(InputError) as error:
        read(text)
    assert error.value.reason == reason


def test_ordinary_powers_are_within_the_limits() -> None:
    assert len(read("What is (3^13)(4^13) + 2^3^2?").quantities) == 7
