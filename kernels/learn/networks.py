"""From examples to a trained network: which templates and features it has, and what each example asks of it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..jit.beam import MOST_SLOTS
from ..jit.hashing import look_up
from ..jit.templates import SOLUTIONS, Limits
from ..model.features import FEATURE_TEMPLATES, FeatureSet
from ..model.network import LIMITS, Network
from ..model.tapes import key_table
from ..model.templates import Template, compile_inventory
from ..sources.operands import CONSTANTS
from .answers_only import arithmetic_forms, derivations_reaching
from .examples import Example, Needs
from .fitting import FEW_ROWS, Target, common_keys, first_weights, fit
from .induction import Form, Match, alignments, induce
from .recipe import treatment

MOST_FEATURES = 50_000
MOST_TEMPLATES = 700
WIDTH = 64  # which keeps a large model small
WIDE = 128  # gains two points in cross-validation on ALG514 and on draw-train


@dataclass(frozen=True)
class Settings:
    """The last four are for experiments."""

    templates: bool = True
    without: frozenset[str] = frozenset()
    epochs: int | None = None
    seed: int = 0
    merge: bool = True
    guard: bool = True
    limits: Limits = LIMITS
    given: tuple[Form, ...] = ()  # templates to have even though no row is labelled with them

    def features(self) -> FeatureSet:
        return FeatureSet([template for template in FEATURE_TEMPLATES if template.group not in self.without])

    def needs(self) -> Needs:
        return Needs(self.features(), "implied" not in self.without)

    def passes(self, rows: int) -> int:
        return self.epochs or (30 if rows < FEW_ROWS else 12)


def train_network(
    examples: Sequence[Example], settings: Settings, progress: Callable[[str], None], start: Network | None = None
) -> Network:
    """Whatever weights `start` has for the same features and signatures are where the new ones begin."""
    rng, examples = np.random.default_rng(settings.seed), [example for example in examples if len(example.keys)]
    matches = _induce(examples, settings) if settings.templates else {}
    templates = sorted(dict.fromkeys(match.template for match in matches.values()), key=lambda template: -template.seen)
    shares = [treatment(example.problem.corpus).share for example in examples]
    keys, frequencies = common_keys([np.unique(example.keys) for example in examples], shares, MOST_FEATURES)
    rows = {key: SOLUTIONS + k for k, key in enumerate(keys.tolist())}
    inventory = compile_inventory(templates, lambda key: rows.setdefault(key, SOLUTIONS + len(rows)))
    width = start.weights.shape[1] if start else WIDE if len(examples) < FEW_ROWS else WIDTH
    network = Network(
        *first_weights(len(rows), width, rng),
        np.array(list(rows), np.int32),
        start.features if start else settings.features(),
        settings.without,
        inventory,
        np.array([template.seen for template in templates], np.int32),
        np.pad(frequencies, (0, len(rows) - len(keys))),
        settings.limits,
    )
    if start:
        _, ours, theirs = np.intersect1d(network.keys, start.keys, return_indices=True)
        network.weights[:SOLUTIONS], network.matrices[:] = start.weights[:SOLUTIONS], start.matrices
        network.weights[SOLUTIONS + ours] = start.weights[SOLUTIONS + theirs]
    targets = _targets(examples, network, templates, matches, settings)
    progress(f"{len(targets)} rows, {len(templates)} templates, {len(rows)} features and signatures")
    if targets:
        fit(network, targets, settings.passes(len(targets)), rng, progress)
    return network


def _targets(
    examples: Sequence[Example],
    network: Network,
    templates: Sequence[Template],
    matches: dict[Form, Match],
    settings: Settings,
) -> list[Target]:
    numbers = {template: t for t, template in enumerate(templates)}
    table, targets = key_table(network.keys, SOLUTIONS), []
    for example in examples:
        valid = None
        if example.form in matches:
            match = matches[example.form]
            ways = alignments(match, example.filled, example.values[: -len(CONSTANTS)])
            entries = [(numbers[match.template], *way, *[-1] * (MOST_SLOTS - len(way))) for way in ways]
            valid = np.array(entries, np.int32) if entries else None
        elif not example.label:
            valid = derivations_reaching(example, network.inventory, settings.guard)
        if valid is not None:
            rows = example.keys.copy()
            look_up(table, rows)
            offsets = np.concatenate([[0], np.cumsum(rows >= 0)])[example.offsets].astype(np.int32)
            targets.append(
                Target(rows[rows >= 0], offsets, example.values, valid, treatment(example.problem.corpus).share)
            )
    return targets


def _induce(examples: Sequence[Example], settings: Settings) -> dict[Form, Match]:
    forms = Counter(example.form for example in examples if example.form)
    forms.update(settings.given or (() if forms else arithmetic_forms()))
    for least in range(1, 10):  # a large corpus has thousands that are seen once, and those are seldom right again
        if sum(count >= least for count in forms.values()) <= MOST_TEMPLATES:
            break
    return induce(forms, least, merge=settings.merge)
