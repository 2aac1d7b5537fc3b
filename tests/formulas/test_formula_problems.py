"""Each row of the problem files beside this one is solved by the best setup that the formulas propose."""

from pathlib import Path

import pytest

from wordprobs.kernels.sources.formulas import propose
from wordprobs.kernels.sources.outcome import settle
from wordprobs.kernels.text import read

ROWS = [
    [cell.strip() for cell in line.split("|")]
    for path in sorted(Path(__file__).parent.glob("*.txt"))
    for line in path.read_text(encoding="utf-8").splitlines()
    if not line.startswith("#")
]


@pytest.mark.parametrize(("answers", "unit", "text"), ROWS, ids=[row[2][:60] for row in ROWS])
def test_the_best_setup_has_the_answer_in_its_unit(answers, unit, text):
    best = propose(read(text))[0]
    assert sorted(settle(best).answers) == pytest.approx(sorted(map(float, answers.split())), rel=0.004)
    assert best.asked[0].unit == (unit or None)
    assert best.score > -1.5
