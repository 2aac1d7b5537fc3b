"""The chart kernel against a plain parser that tries every split."""

import math
import random
from functools import cache

import numpy as np
import pytest

from wordprobs.kernels.jit import chart
from wordprobs.kernels.sources.relations.grammar import compile_grammar

ROWS = [
    ["N", "1/2", "(number)", ""],
    ["E", "N", "$1", ""],
    ["E", "E plus N", "(+ $1 $2)", "0.11"],
    ["E", "twice N", "(* 2 $1)", "0.07"],
    ["E", "twice E", "(* 2 $1)", "0.3"],
    ["E", "the? sum of E and E", "(+ $1 $2)", "0.02"],
    ["S", "E is E", "(equal $1 $2)", "0.05"],
    ["S", "find E", "(ask $1)", "0.13"],
]
WORDS = ["1", "2", "1", "2", "plus", "twice", "is", "find", "um", "the", "sum", "of", "and"]
GRAMMAR = compile_grammar(ROWS)
FORBIDDEN = 100.0


def parse(words: list[str], inside: float = FORBIDDEN, width: int = 3) -> list[tuple[float, np.ndarray]]:
    """Only "um" may be skipped inside a rule; any word may be between statements, at a cost of 1."""
    symbols = [symbol for word in words for symbol in (*GRAMMAR.terminals.get(word, ()), -1)]
    skips = np.array([(inside if word == "um" else FORBIDDEN, 1.0, 1.0) for word in words]).reshape(-1, 3)
    return chart.parse_chart(np.array(symbols, np.int64), skips, GRAMMAR.tables, width)


def cheapest(words: list[str]) -> float:
    @cache
    def span(element: str, first: int, stop: int) -> float:
        if not element[0].isupper():
            return 0.0 if stop == first + 1 and words[first] in element.split("/") else math.inf
        rules = [(tuple(row[1].split()), float(row[3] or 0)) for row in ROWS if row[0] == element]
        return min(cost + sequence(pattern, first, stop) for pattern, cost in rules)

    @cache
    def sequence(pattern: tuple[str, ...], first: int, stop: int) -> float:
        head, rest = pattern[0].removesuffix("?"), pattern[1:]
        if not rest:
            return span(head, first, stop)
        costs = [span(head, first, cut) + sequence(rest, cut, stop) for cut in range(first + 1, stop)]
        return min([*costs, sequence(rest, first, stop) if pattern[0].endswith("?") else math.inf])

    best = [0.0]
    for stop in range(1, len(words) + 1):
        best.append(min(best[-1] + 1, *(best[first] + span("S", first, stop) for first in range(stop))))
    return best[-1]


def meanings(rows: np.ndarray) -> list[tuple[str, int, int]]:
    return [(GRAMMAR.rules[rule].meaning, first, stop) for rule, first, stop in reversed(rows.tolist())]


def test_the_cheapest_path_costs_what_trying_every_split_finds() -> None:
    generator, parsed = random.Random(4), 0
    phrases = ["1", "twice 2", "1 plus 2", "the sum of 1 and 2", "is", "is", "find", *WORDS]
    for _ in range(400):
        words = " ".join(generator.choices(phrases, k=generator.randint(1, 8))).split()
        found = parse(words)
        assert (found[0][0] if found else len(words)) == pytest.approx(cheapest(words)), words
        parsed += bool(found)
    assert parsed > 60


def test_rules_come_back_parts_first_with_their_spans() -> None:
    _, rows = parse(["twice", "1", "is", "2"])[0]
    assert meanings(rows) == [("(number)", 1, 2), ("(* 2 $1)", 0, 2), ("(number)", 3, 4), ("(equal $1 $2)", 0, 4)]


def test_both_readings_of_an_ambiguous_phrase_are_kept_cheapest_first() -> None:
    found = parse(["find", "twice", "1", "plus", "2"])
    assert [cost for cost, _ in found[:2]] == pytest.approx([0.31, 0.54])
    assert [meanings(rows)[-2][0] for _, rows in found[:2]] == ["(+ $1 $2)", "(* 2 $1)"]


@pytest.mark.parametrize("fillers", range(chart.MOST_SKIPPED + 2))
def test_a_rule_skips_only_a_few_tokens(fillers: int) -> None:
    found = parse(["1", *["um"] * fillers, "is", "2"], inside=0.2)
    expected = [0.05 + 0.2 * fillers] if fillers <= chart.MOST_SKIPPED else []
    assert [cost for cost, _ in found[:1]] == pytest.approx(expected)


def test_no_tokens_give_no_path() -> None:
    assert parse([]) == []


def test_a_full_chart_keeps_what_was_parsed_before_it_filled(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(chart, "ROWS_A_TOKEN", 1)
    _, rows = parse(["1", "is", "2"] * 10)[0]
    assert 0 < sum(meaning.startswith("(equal") for meaning, _, _ in meanings(rows)) < 10
