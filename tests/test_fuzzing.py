"""No mutation of a problem or an answer meets a bug, or takes memory or time in proportion to a number."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps need Linux")


@pytest.mark.parametrize(("seed", "count"), [(0, 400), pytest.param(1, 6000, marks=pytest.mark.slow)])
def test_mutated_problems(seed, count):
    script = Path(__file__).with_name("fuzzing.py")
    run = subprocess.run([sys.executable, script, str(seed), str(count)], capture_output=True, encoding="utf-8")
    assert run.stdout == f"tried {count}\n", run.stderr
