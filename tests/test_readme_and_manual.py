"""The README's examples run, and the manual covers every option and field."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

import wordprobs
from wordprobs.kernels.cli.arguments import build_parser

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^(?:echo ('.*') \| |.* \.venv/bin/)?wordprobs ((?:solve|vary) .*)", README, re.MULTILINE)


@pytest.mark.parametrize(("piped", "command"), EXAMPLES)
def test_each_solve_in_the_readme_succeeds(monkeypatch, piped, command):
    monkeypatch.chdir(ROOT)
    assert wordprobs.main([*shlex.split(command.partition(" > ")[0], comments=True), *shlex.split(piped)]) == 0


def test_the_first_example_prints_what_the_readme_says(capsys):
    wordprobs.main(shlex.split(EXAMPLES[0][1]))
    assert capsys.readouterr().out.startswith(re.search(r"```text\n(.*?)```", README, re.DOTALL)[1])


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_examples(page):
    text = (ROOT / page).read_text(encoding="utf-8").replace("```", "")
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert outcome.attempted and not outcome.failed


def test_the_manual_covers_every_command_and_option(capsys):
    manual = (ROOT / "docs" / "command-line.md").read_text(encoding="utf-8")
    commands = re.findall(r"^    (\w+)", build_parser("0").format_help(), re.MULTILINE)
    assert "solve" in commands
    for command in commands:
        assert wordprobs.main([command, "--help"]) == 0
        assert f"## {command}" in manual
        assert [option for option in re.findall(r"--[a-z-]{3,}", capsys.readouterr().out) if option not in manual] == []


def test_the_manual_covers_every_name_and_field():
    manual = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    assert [name for name in [*wordprobs.__all__, *wordprobs.Result().to_dict()] if f"`{name}" not in manual] == []
