"""One experimental condition, cross-validated."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np

from ...algebra.numeric import solve_numeric
from ...io.labelled import Problem
from ...model.file import Model
from ...model.network import Network
from ...model.ranker import FINAL, PRIOR, Ranker
from ...model.templates import Template, substitute
from ...solver.result import Answer, Result, UnknownValue
from ...solver.solver import Solver
from ...sources.operands import CONSTANTS, find_operands
from ...sources.templates import likely_solutions
from ...text import read
from ..evaluation import folds_of
from ..examples import NO_TUTORS, Example, prepare_all
from ..induction import Form, Match, alignments, fingerprint, induce
from ..networks import Settings, train_network
from ..scoring import is_right
from ..token_fitting import THREADS

BASE = Settings()

Supervision = Callable[[list[Example], Settings], tuple[list[Example], Settings]]
"""Takes away some of what a fold's labels say."""


def all_equations(examples: list[Example], settings: Settings) -> tuple[list[Example], Settings]:
    return examples, settings


def answers_with_templates(examples: list[Example], settings: Settings) -> tuple[list[Example], Settings]:
    return [_answer_only(one) for one in examples], replace(
        settings, given=tuple(one.form for one in examples if one.form)
    )


def five_equations(with_answers: bool) -> Supervision:
    """The first row of each of the five commonest templates keeps its equations."""

    def supervise(examples: list[Example], settings: Settings) -> tuple[list[Example], Settings]:
        prints = [fingerprint(one.form) if one.form else None for one in examples]
        commonest = Counter(filter(None, prints)).most_common(5)
        return _keeping(examples, {prints.index(template) for template, _ in commonest}, with_answers), settings

    return supervise


def some_equations(share: float, with_answers: bool) -> Supervision:
    def supervise(examples: list[Example], settings: Settings) -> tuple[list[Example], Settings]:
        chosen = np.random.default_rng(settings.seed).permutation(len(examples))[: max(round(share * len(examples)), 1)]
        return _keeping(examples, set(chosen.tolist()), with_answers), settings

    return supervise


def _keeping(examples: list[Example], kept: set[int], with_answers: bool) -> list[Example]:
    return [one if k in kept else _answer_only(one) for k, one in enumerate(examples) if with_answers or k in kept]


def _answer_only(example: Example) -> Example:
    return replace(example, form=None, filled=[], label=None)


def examples_of(problems: Sequence[Problem], settings: Settings = BASE) -> list[Example]:
    return prepare_all(problems, settings.needs(), NO_TUTORS, lambda message: None)


def network_for(
    problems: Sequence[Problem], settings: Settings = BASE, supervise: Supervision = all_equations
) -> Network:
    return train_network(*supervise(examples_of(problems, settings), settings), lambda message: None)


def count_right(network: Network, problems: Sequence[Problem], with_nouns: bool = True) -> int:
    """The network's own order of candidates decides: no ranker is fitted."""
    if with_nouns:
        solver = Solver(Model(network, {FINAL: Ranker(PRIOR)}, ("templates",), 0))
        return sum(is_right(problem, solver.solve(problem.text)) for problem in problems)
    views = ((problem, network.view(read(problem.text))) for problem in problems)
    found = ((problem, likely_solutions(network, view)) for problem, view in views if view)
    return sum(_root_is_right(problem, solutions[0][2]) for problem, solutions in found if solutions)


def accuracy(
    problems: Sequence[Problem],
    settings: Settings = BASE,
    supervise: Supervision = all_equations,
    with_nouns: bool = True,
) -> float:
    def one_fold(fold: tuple[list[Problem], list[Problem]]) -> int:
        return count_right(network_for(fold[0], settings, supervise), fold[1], with_nouns)

    with ThreadPoolExecutor(THREADS) as threads:
        return sum(threads.map(one_fold, folds_of(problems))) / len(problems)


def count_templates(problems: Sequence[Problem], merge: bool) -> int:
    forms = Counter(one.form for one in examples_of(problems) if one.form)
    return len({match.template for match in induce(forms, 1, merge=merge).values()})


def baseline(problems: Sequence[Problem], knows_template: bool) -> float:
    """The commonest template, or the right one, with its slots filled in the commonest order of the text."""
    right = 0
    for rest, held in folds_of(problems):
        trained, tested = examples_of(rest), examples_of(held)
        matches = induce(Counter(one.form for one in (*trained, *tested) if one.form), 1)
        usual = Counter(way for one in trained for way in _ways(one, matches))
        commonest = Counter(template for template, _ in usual.elements()).most_common(1)[0][0]
        for one in tested:
            template = matches[one.form].template if knows_template and one.form in matches else commonest
            operands = find_operands(read(one.problem.text))[: -len(CONSTANTS)]
            fitting = (way for (own, way), _ in usual.most_common() if own == template and max(way) < len(operands))
            if way := next(fitting, None):
                equations = substitute(template.equations, [operands[k].number() for k in way].__getitem__)
                right += any(_root_is_right(one.problem, root) for root in solve_numeric(equations, template.unknowns))
    return right / len(problems)


def _ways(example: Example, matches: dict[Form, Match]) -> list[tuple[Template, tuple[int, ...]]]:
    if example.form not in matches:
        return []
    match = matches[example.form]
    return [(match.template, way) for way in alignments(match, example.filled, example.values[: -len(CONSTANTS)])[:1]]


def _root_is_right(problem: Problem, root: Sequence[float]) -> bool:
    """With no nouns, every unknown has to be given as an answer."""
    values = [round(value, 9) for value in root]
    answers, unknowns = [Answer("", v, None) for v in values], [UnknownValue("", "", v, None) for v in values]
    return is_right(problem, Result(answers=answers, unknowns=unknowns))
