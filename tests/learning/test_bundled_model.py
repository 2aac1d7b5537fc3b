"""The bundled model on model-written problems, none of which it was trained on."""

import json
import re
from pathlib import Path
from random import Random

import pytest

import wordprobs
from wordprobs.kernels.io.labelled import read_labelled
from wordprobs.kernels.learn.evaluation import evaluate
from wordprobs.kernels.learn.spoiling import with_question_of, without_a_sentence
from wordprobs.kernels.text import read

# Scaling by k touches the numbers in braces.
STORIES = [
    ("{A} had {0} {things}. {A} gave {1} {things} to {B}. How many {things} does {A} have left?", (47, 19)),
    ("{A} has {0} {things}. {B} has {1} more {things} than {A}. How many {things} do they have together?", (23, 14)),
    ("{A} and {B} have {0} {things} in all. {A} has {1} fewer than {B}. How many {things} does each have?", (94, 18)),
    ("{A} packs {0} {things} equally into 7 boxes. How many {things} go in each box?", (91,)),
    ("{A} is 3 times as old as {B}. The sum of their ages is {0}. How old is {B}?", (16,)),
    (
        "{A} sold {0} {things}, small ones at $4 each and large ones at $9 each, for ${1}. How many large ones?",
        (31, 184),
    ),
    ("{A} drives {0} miles in 4 hours. How far does {A} drive in 7 hours at the same speed?", (172,)),
]
PEOPLE = ["Ida", "Omar", "Lena", "Ravi", "Noor", "Hugo", "Thandiwe", "Mateo", "Yuki", "Oksana"]
THINGS = ["plums", "badges", "shells", "kites", "mugs", "candles", "spoons"]


def told(story, numbers, random, scale=1):
    first, second = random.sample(PEOPLE, 2)
    return story.format(*(scale * number for number in numbers), A=first, B=second, things=random.choice(THINGS))


def skeleton(result, numbers, scale=1):
    """The equations with letters named in order, and each scaled number as it was before."""
    names = {unknown.name: f"u{k}" for k, unknown in enumerate(result.unknowns)}
    names.update({str(scale * number): str(number) for number in numbers})
    return [re.sub(r"[\w.]+", lambda word: names.get(word[0], word[0]), equation) for equation in result.equations]


def test_the_tin_of_coins():
    result = wordprobs.solve(
        "A tin holds 45 coins, all nickels and dimes, worth 3.15 dollars. How many of each are there?"
    )
    assert (result.status, [(one.label, one.value) for one in result.answers]) == (
        "solved",
        [("nickels", 27), ("dimes", 18)],
    )


@pytest.mark.parametrize(("story", "numbers"), STORIES)
def test_renaming_and_scaling_leave_the_equations_alone(story, numbers):
    random = Random(0)
    first = wordprobs.solve(told(story, numbers, random))
    assert first.equations
    for scale in (1, 1, 1, 2, 3, 5, 10):
        again = wordprobs.solve(told(story, numbers, random, scale))
        assert skeleton(again, numbers, scale) == skeleton(first, numbers)


def test_a_problem_that_has_lost_a_sentence_or_its_question_is_not_called_solved():
    readings = [read(told(*STORIES[k], Random(k))) for k in (0, 1, 2, 4, 6)]
    spoiled = [
        without_a_sentence(one, set(range(len(one.quantities))), choice) for one in readings for choice in (0, 1)
    ]
    spoiled += [with_question_of(one, other) for one in readings for other in readings]
    statuses = [wordprobs.solve(text).status for text in set(spoiled) - {None}]
    assert len(statuses) > 15 and statuses.count("solved") <= len(statuses) / 10


def test_other_readings_are_listed_without_changing_the_result():
    text = told(*STORIES[2], Random(0))
    plain, listed = wordprobs.solve(text), wordprobs.solve(text, top=4)
    chances = [one.probability for one in listed.alternatives]
    assert (listed.answers, listed.confidence) == (plain.answers, plain.confidence)
    assert listed.alternatives[0].answers == plain.answers and len(chances) > 1
    assert chances == sorted(chances, reverse=True) and sum(chances) <= 1.002


@pytest.mark.parametrize(("name", "least"), [("paper", 11), ("paper-unsolved", 4), ("typed", 24), ("unanswerable", 8)])
def test_the_shared_cases(shared, name, least):
    report = evaluate(read_labelled(shared / "cases" / f"{name}.jsonl"), wordprobs.Solver())
    assert len(report.marks) - len(report.misses) >= least


def test_the_papers_kinds_of_problem_in_other_words():
    report = evaluate(read_labelled(Path(__file__).with_name("retold.jsonl")), wordprobs.Solver())
    assert len(report.marks) == 12 and len(report.misses) <= 2


def test_evaluate_scores_unanswerable_copies_by_how_they_were_made(tmp_path, capsys):
    rows = [{"text": told(*STORIES[k], Random(k)), "answers": [answer]} for k, answer in ((0, 28), (1, 60), (4, 4))]
    (tmp_path / "rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    assert wordprobs.main(["evaluate", str(tmp_path / "rows.jsonl"), "--spoil", "--json"]) == 0
    kinds = json.loads(capsys.readouterr().out)["by_kind"]
    assert kinds["a sentence deleted"]["problems"] == 3 and "another problem's question" in kinds
