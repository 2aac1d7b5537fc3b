"""The proposer for averages, divisors, sequences, chances and counting."""

from pathlib import Path

import pytest

from wordprobs.kernels.sources.outcome import settle
from wordprobs.kernels.sources.sets import propose
from wordprobs.kernels.sources.sets.patterns import pattern
from wordprobs.kernels.tables import read_table
from wordprobs.kernels.text import read

LINES = Path(__file__).with_name("sets_problems.txt").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize(("text", "answers"), [line.split(" | ") for line in LINES if not line.startswith("#")])
def test_the_best_setup_is_right(text: str, answers: str) -> None:
    assert settle(propose(read(text))[0]).answers == pytest.approx([float(a) for a in answers.split()], rel=1e-5)


@pytest.mark.parametrize(
    "text",
    [
        "A van averaged 40 mph for 3 hours and used 6 gallons. How far did it go?",
        "What does 3 feet 4 inches mean?",
        "The mean of x + 1, x + 5 and x + 9 is 20. Find x.",
        "Uma has $84 for 7 days. What is the maximum she can spend on each day if she spends the same amount?",
        "Pens cost $2, pads cost $3 and ink costs $9. How many different things can Vic buy with $14?",
        "A bag holds 5 red beads and 3 blue beads. How old is the owner?",
    ],
)
def test_a_cue_word_alone_earns_no_trust(text: str) -> None:
    assert all(setup.score < -1 for setup in propose(read(text)))


def test_items_are_brought_to_one_unit() -> None:
    best = propose(read("Three ropes are 2 m, 150 cm and 250 cm long. Find their mean length."))[0]
    assert (settle(best).answers, best.asked[0].unit) == ((200,), "centimeter")


def test_every_pattern_compiles_and_fills_its_roles() -> None:
    for _, roles, source in read_table("sets/roles.txt", 3):
        assert pattern(source.lstrip("?<")).groups >= len(roles.split())
