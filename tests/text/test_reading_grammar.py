"""Tags, clauses, arcs, pronouns and questions."""

import pytest

from wordprobs.kernels.text import path, read
from wordprobs.kernels.text.reading import NONE, Reading


def word(reading: Reading, i: int) -> str:
    return "-" if i == NONE else reading.tokens[i].word


def test_tags_follow_context() -> None:
    reading = read("Each can costs $2 and Bill can pack her 3 packs.")
    assert " ".join(token.tag for token in reading.tokens) == "DET NOUN VERB NUM CONJ NAME AUX VERB POSS NUM NOUN PUNCT"


def test_lemmas_and_kinds() -> None:
    tokens = read("The children gave away fewer loaves").tokens
    assert [(t.lemma, t.kind) for t in tokens[1:3] + tokens[4:]] == [
        ("child", "person"),
        ("give", "give"),
        ("fewer", "less"),
        ("loaf", "portion"),
    ]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Dr. Wu ran 3 mi. in 0.5 hr. How fast was she?", 2),
        ("ann has 3 pens she buys 2 how many has she", 2),
        ("He has 3.Find the rest", 2),
        ("It left at 9 a.m. and came at 11 a.m. What was its speed?", 2),
    ],
)
def test_sentences(text: str, count: int) -> None:
    assert len(read(text).sentences) == count


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann had 5 figs and ate 2.", ["ann had figs past", "ann ate 2 past"]),
        ("If Bo sells 3 hats, how many will he have?", ["bo sells hats present", "he have many future"]),
        ("2 pens and 3 pads cost $5 and 4 pens and 1 pad cost $7.", ["pens cost 5 present", "pens cost 7 present"]),
        ("A number increased by 4 is 9.", ["number is 9 present"]),
        ("Two days ago, Ann's aunt wanted to buy a hat.", ["aunt buy hat past"]),
    ],
)
def test_clauses(text: str, expected: list[str]) -> None:
    reading = read(text)
    found = [" ".join([*(word(reading, i) for i in (c.subject, c.verb, c.object)), c.tense]) for c in reading.clauses]
    assert found == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("There are 6 jars in each box.", "jars box -"),
        ("Each of the boxes holds 6 jars.", "jars boxes -"),
        ("She bought 3 pens at $2 each.", "- pens pens"),
        ("He walks 5 miles a day.", "miles day -"),
        ("It takes 6 minutes to glaze each pot.", "minutes pot -"),
        ("Add 3 cups of flour.", "cups - flour"),
        ("She bought a hat for $4.", "- - hat"),
        ("It is a 500 gram bag.", "gram - bag"),
        ("There are 7 rows of 9 cans.", "cans rows -"),
    ],
)
def test_noun_per_and_of(text: str, expected: str) -> None:
    reading = read(text)
    last = reading.quantities[-1]
    assert " ".join(word(reading, i) for i in (last.noun, last.per, last.of)) == expected


def test_pronouns_agree() -> None:
    reading = read("Tom gave Sara 4 plums. She ate 2 of them and thanked him.")
    assert [word(reading, t.referent) for t in reading.tokens if t.tag == "PRON"] == ["sara", "plums", "tom"]
    assert word(reading, reading.quantities[1].owner) == "sara"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("How many cats and dogs are there if 3 leave?", ("How many cats and dogs are there", "cats dogs", None)),
        ("Ann had 4 figs. How many are left?", ("How many are left", "figs", None)),
        ("Find the length and the width, in feet.", ("Find the length and the width, in feet", "length width", "foot")),
        ("How many more hours must he work?", ("How many more hours must he work", "hours", "hour")),
        ("12 is what percent of 60?", ("12 is what percent of 60", "percent", "%")),
        ("it goes 5 km in 2 hours . the speed is ?", ("the speed is", "speed", None)),
        ("How do I find the area of it?", ("find the area of it", "area", None)),
    ],
)
def test_questions(text: str, expected: tuple[str, str, str | None]) -> None:
    reading = read(text)
    (question,) = reading.questions
    targets = " ".join(word(reading, i) for i in question.targets)
    assert (text[slice(*question.span)], targets, question.unit and question.unit.name) == expected


def test_path() -> None:
    reading = read("Ann put 3 figs in a bowl. She left.")
    found = path(reading, 2, 6)
    assert found is not None
    assert [word(reading, i) for i in found.tokens] == ["3", "figs", "put", "in", "bowl"]
    assert (found.arcs, found.top) == (["number", "object", "preposition", "object"], 2)
    assert path(reading, 2, 8) is None


@pytest.mark.parametrize(
    ("text", "chosen", "tag"),
    [
        ("How many poems did Sam transcribe?", "transcribe", "VERB"),
        ("Five seeds did not germinate.", "germinate", "VERB"),
        ("He sold 5 vans in May.", "may", "NOUN"),
        ("He may sell 5 vans.", "may", "AUX"),
        ("It is 40 feet lower than Mount Rainier.", "rainier", "NAME"),
        ("A fig costs $2 while an orange costs $3.", "orange", "NOUN"),
        ("She has 9 t - shirts.", "t-shirts", "NOUN"),
    ],
)
def test_context_settles_a_doubtful_tag(text: str, chosen: str, tag: str) -> None:
    assert next(token.tag for token in read(text).tokens if token.word == chosen) == tag


def test_a_fragment_repeats_the_question_before_it() -> None:
    stem = "Ida lends $900, part at 3% and the rest at 5%. How much is lent at 3%? "
    assert [question.kind for question in read(stem + "At 5%?").questions] == ["how much", "how much"]
    assert len(read(stem + "Any ideas?").questions) == 1
