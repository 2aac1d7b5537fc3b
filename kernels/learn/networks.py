"""From examples to a trained network: which templates and features it has, and what each example asks of it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..jit.beam import MOST_SLOTS
from ..jit.encoder import FIXED_ROWS
from ..jit.hashing import look_up
from ..jit.tape import Ints
from ..jit.templates import Limits
from ..model.features import FEATURE_TEMPLATES, FeatureSet
from ..model.network import LIMITS, Network, key_table
from ..model.templates import Template, compile_inventory
from .answers_only import derivations_reaching
from .examples import Example
from .fitting import Target, all_rates, first_weights, fit
from .induction import Form, Match, alignments, induce
from .recipe import treatment

MOST_FEATURES = 60_000
MOST_TEMPLATES = 700


@dataclass(frozen=True)
class Settings:
    """The last four are for experiments."""

    templates: bool = True
    steps: bool = True
    without: frozenset[str] = frozenset()
    epochs: int | None = None
    seed: int = 0
    merge: bool = True
    guard: bool = True
    limits: Limits = LIMITS
    given: tuple[Form, ...] = ()  # templates to have even though no row is labelled with them

    def features(self) -> FeatureSet:
        return FeatureSet([template for template in FEATURE_TEMPLATES if template.group not in self.without])

    def passes(self, rows: int) -> int:
        return self.epochs or (30 if rows < 3000 else 12)


def train_network(examples: Sequence[Example], settings: Settings, progress: Callable[[str], None]) -> Network:
    rng = np.random.default_rng(settings.seed)
    matches = _induce(examples, settings) if settings.templates else {}
    templates = sorted(dict.fromkeys(match.template for match in matches.values()), key=lambda template: -template.seen)
    rows = {key: FIXED_ROWS + k for k, key in enumerate(common_keys(examples, MOST_FEATURES).tolist())}
    network = assemble(templates, rows, settings)
    network.weights[:] = first_weights(len(rows), rng)
    targets = make_targets(examples, network, templates, matches, settings)
    progress(f"{len(targets)} rows, {len(templates)} templates, {len(rows)} features and signatures")
    if targets:
        fit(network, targets, all_rates(len(network.weights)), settings.passes(len(targets)), rng, progress)
    return network


def assemble(templates: Sequence[Template], rows: dict[int, int], settings: Settings) -> Network:
    """A network whose weights are all zero. The templates' signatures are added to `rows`."""
    inventory = compile_inventory(templates, lambda key: rows.setdefault(key, FIXED_ROWS + len(rows)))
    return Network(
        np.zeros_like(first_weights(len(rows), np.random.default_rng(0))),
        np.array(list(rows), np.int32),
        settings.features(),
        settings.without,
        inventory,
        np.array([template.seen for template in templates], np.int32),
        np.array([template.lesson for template in templates], np.int32),
        settings.limits,
    )


def common_keys(examples: Sequence[Example], most: int) -> Ints:
    """The features that the most rows have. One that a single row has could only be learned by heart."""
    own = [np.unique(example.keys) for example in examples]
    weights = np.repeat([treatment(example.problem.corpus).share for example in examples], [len(keys) for keys in own])
    keys, which, counts = np.unique(np.concatenate([*own, np.empty(0, np.int32)]), return_inverse=True, return_counts=True)
    best = np.argsort(-np.bincount(which, weights) * (counts > 1), kind="stable")[:most]
    return keys[best[counts[best] > 1]]


def make_targets(
    examples: Sequence[Example], network: Network, templates: Sequence[Template], matches: dict[Form, Match], settings: Settings
) -> list[Target]:
    numbers = {template: t for t, template in enumerate(templates)}
    table, targets = key_table(network.keys), []
    for example in examples:
        valid, weight, treated = None, 1.0, treatment(example.problem.corpus)
        if example.form in matches and treated.templates:
            match = matches[example.form]
            ways = alignments(match, example.filled, example.values[:-2])
            entries = [(numbers[match.template], *way, *[-1] * (MOST_SLOTS - len(way))) for way in ways]
            valid = np.array(entries, np.int32) if entries else None
        elif example.form is None and example.program is None and treated.templates:
            valid, weight = derivations_reaching(example, network.inventory, settings.guard)
        program = example.program if settings.steps else None
        if valid is not None or program is not None:
            rows = example.keys.copy()
            look_up(table, rows)
            offsets = np.concatenate([[0], np.cumsum(rows >= 0)])[example.offsets].astype(np.int32)
            targets.append(Target(rows[rows >= 0], offsets, example.values, valid, program, weight, treated.share))
    return targets


def _induce(examples: Sequence[Example], settings: Settings) -> dict[Form, Match]:
    forms = Counter(example.form for example in examples if example.form and treatment(example.problem.corpus).templates)
    forms.update(settings.given)
    for least in range(1, 10):  # a large corpus has thousands that are seen once, and those are seldom right again
        if sum(count >= least for count in forms.values()) <= MOST_TEMPLATES:
            break
    return induce(forms, least, merge=settings.merge)
