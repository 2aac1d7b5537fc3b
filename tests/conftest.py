"""Fixtures that several test files share."""

import logging
import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared() -> Path:
    """The folder that holds corpora/ and cases/. Neither is part of the repository."""
    folder = Path(os.environ.get("WORDPROBS_SHARED", ""))
    if not (folder / "corpora").is_dir():
        pytest.skip("needs the corpora: set WORDPROBS_SHARED to the folder that holds corpora/ and cases/")
    return folder.resolve()


@pytest.fixture(scope="session")
def corpora(shared: Path) -> Path:
    return shared / "corpora"


@pytest.fixture(autouse=True)
def faults():
    """A bug that the solver contains, as an error result or a row left out, still fails the test that met it."""
    log, handler, met = logging.getLogger("wordprobs.faults"), logging.Handler(), []
    handler.emit = lambda record: record.exc_info and met.append(record.exc_info[1])
    log.setLevel(logging.DEBUG)
    log.addHandler(handler)
    yield met
    log.removeHandler(handler)
    if met:
        raise met[0]


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--slow", action="store_true", help="also run the tests that build, install or read whole corpora")


def pytest_runtest_setup(item: pytest.Item) -> None:
    if item.get_closest_marker("slow") and not item.config.getoption("--slow"):
        pytest.skip("builds, installs or reads whole corpora: add --slow")
