"""The proposer for arithmetic stories."""

import random
import re
from pathlib import Path

import numpy as np
import pytest

from wordprobs.kernels.learn.story_costs import Example, fit
from wordprobs.kernels.setup.structure import Setup
from wordprobs.kernels.sources.outcome import settle
from wordprobs.kernels.sources.stories import propose
from wordprobs.kernels.text import read

LINES = Path(__file__).with_name("stories_problems.txt").read_text(encoding="utf-8").splitlines()
PROBLEMS = [line.split(" | ") for line in LINES if not line.startswith("#")]
ORCHARD = "Rosa had 40 plums and 15 figs. She gave 12 plums to Ivan. Then she picked 7 more plums. "


def best(text: str) -> Setup:
    return propose(read(text))[0]


@pytest.mark.parametrize(("text", "answer"), PROBLEMS)
def test_the_best_setup_is_right(text: str, answer: str) -> None:
    assert settle(best(text)).answers == pytest.approx([float(answer)])


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("How many plums does Rosa have now?", 35),
        ("How many more plums did she give than she picked?", 5),
        ("How many fruits does she have now?", 50),
    ],
)
def test_the_question_decides_the_answer(question: str, answer: int) -> None:
    assert settle(best(ORCHARD + question)).answers == (answer,)


def test_other_names_things_and_numbers_give_the_same_equation() -> None:
    text = ORCHARD + "How many plums does Rosa have now?"
    renamed = text.replace("Rosa", "Helen").replace("Ivan", "Mark").replace("plums", "shells").replace("figs", "stones")
    assert best(renamed).equations[0][:2] == best(text).equations[0][:2]
    assert settle(best(re.sub(r"\d+", lambda number: number[0] + "0", text))).answers == (350,)


@pytest.mark.parametrize(
    ("text", "label", "unit"),
    [
        ("A pole is 90 cm tall. Ida cuts off 15 cm. How tall is it now?", "height", "centimeter"),
        ("A choir has 30 singers. 18 are women. How many are men?", "men", None),
        ("Ida paid for a $6 mug with a $10 bill. How much change did she get?", "change", "dollar"),
        ("Al swam 18 meters. Bo swam 6 meters. How many times as far as Bo did Al swim?", "times as many", None),
    ],
)
def test_the_answer_is_named(text: str, label: str, unit: str | None) -> None:
    asked = best(text).asked[0]
    assert (asked.label, asked.unit) == (label, unit)


def test_each_lettered_part_is_answered() -> None:
    found = best(
        "A shop had 80 kites. It sold 23 on Monday and 31 on Friday. (a) How many did it sell? (b) How many are left?"
    )
    assert settle(found).answers == (54, 26)
    assert [asked.part for asked in found.asked] == ["a", "b"]


def test_amounts_keep_in_step() -> None:
    text = "For every 2 laps Al swims, Kay swims 5. Al swam 8 laps. How many more laps did Kay swim than Al?"
    assert settle(best(text)).answers == (12,)


def test_a_story_told_from_its_end_gets_an_equation() -> None:
    found = best("Ida spent a third of her money and has $18 left. How much did she have at first?")
    assert settle(found).answers == pytest.approx([27])


def test_a_conversion_is_reported() -> None:
    assert best("Gus runs 2 miles a day. How many miles does he run in 3 weeks?").facts == ["1 week = 7 days"]


@pytest.mark.parametrize(
    "text",
    [
        "Rosa gave 12 plums to Ivan. How many plums does she have left?",
        "Rosa had 40 plums. She ate 12. How many kilometers did the bus travel?",
        "Each crate holds 8 melons. How many melons are there in all?",
        "Al can mow a lawn in 3 hours and Bo can mow it in 6 hours. How long will it take them together?",
        "A hall sold 90 tickets for $620. Adults paid $8 and children paid $5. How many of each were sold?",
        "Rosa had 40 plums and Ivan had 12. How many more eggs will fit?",
        "Rosa had 40 plums and Ivan had 12. How many fewer cards does Chris have?",
        "A crate holds 8 melons and there are 48 melons. How many bulbs does she plant?",
        "A plot has 27 roses and 18 lilacs, in rows of one kind. What is the longest row of equal length?",
        "A rug is 4 feet wide and 6 feet long. What is its area?",
        "In 4 years Al will be twice as old as Bo, who is 5. How old is Al?",
    ],
)
def test_a_story_with_a_hole_or_of_another_kind_earns_no_trust(text: str) -> None:
    assert all(setup.score < -1 for setup in propose(read(text)))


def test_a_plain_story_is_trusted() -> None:
    assert best("Rosa had 40 plums. She ate 12 of them. How many plums does she have left?").score > -1


def test_scrambled_stories_raise_nothing() -> None:
    chance = random.Random(0)
    for (text, _), (other, _) in zip(PROBLEMS, reversed(PROBLEMS), strict=True):
        words = text.split()
        words[chance.randrange(len(words))] = chance.choice([*other.split(), "0"])
        del words[chance.randrange(len(words))]
        for setup in propose(read(" ".join(words))):
            settle(setup)


def test_the_fit_charges_a_doubt_and_never_rewards_one() -> None:
    found = [(["bad"], True)] * 30 + [(["lucky"], False)] * 30 + [([], wrong) for wrong in (True, False)] * 30
    costs = fit([Example(*example) for example in found])
    assert costs["bad"] > 1 and 0 <= costs["lucky"] < 0.1 and np.isfinite(costs["bias"])


@pytest.mark.parametrize(
    "text",
    [
        "A loan of $900 earns $45 interest in a year. How much is owed after 3 years?",
        "A train 120 m long crosses a bridge in 9 seconds at 20 m a second. How long is the bridge?",
        "A coat costs $80. It is cut by 10% and then by 20%. How much does it cost?",
    ],
)
def test_texts_for_other_sources_are_turned_away(text: str) -> None:
    assert propose(read(text)) == []


def test_a_number_about_another_owner_costs_little() -> None:
    text = "Al ran 19 laps. Bo ran 6 more laps than Al. Cy ran 4 fewer laps than Bo. How many laps did Bo run?"
    assert settle(best(text)).answers == (25,) and best(text).score > -1


def test_mending_tags_leaves_the_shared_reading_alone() -> None:
    text = "Class 2A ran 540 m. Class 2B ran 215 m. How many more meters did Class 2A run?"
    reading = read(text)
    assert propose(reading) and reading == read(text)


@pytest.mark.parametrize(
    "text",
    [
        "Oil costs $3.25 a quart. What",
        "A mason needed to buy 200 If the tiles come in packs of 9, how many packages equally. he need to buy?",
    ],
)
def test_a_broken_question_earns_no_trust(text: str) -> None:
    assert all(setup.score < -1 for setup in propose(read(text)))
