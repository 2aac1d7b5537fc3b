"""Models that were trained with families of rules which the engine has since replaced."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from ..sources.registry import ENGINE, PROPOSERS, RETIRED
from .proofreader import PROOFREADER
from .ranker import FINAL, Ranker

if TYPE_CHECKING:
    from .file import Model


def _mentions(feature: str, proposers: tuple[str, ...]) -> bool:
    """ "rates: bias" is a proposer's own feature, and "steps: rates agrees" is another's about it."""
    return not set(proposers).isdisjoint(re.findall(r"(?:^|: |: the )(\w+)", feature))


def with_engine(model: "Model", bundled: Callable[[], "Model"]) -> "Model":
    """The weights of the retired rules give way to the bundled engine, and to those with which it is ranked."""
    if set(model.proposers).isdisjoint(RETIRED):
        return model
    donor = bundled()
    weights = {name: w for name, w in model.rankers[FINAL].weights.items() if not _mentions(name, RETIRED)}
    weights |= {name: w for name, w in donor.rankers[FINAL].weights.items() if _mentions(name, (ENGINE, PROOFREADER))}
    proposers = tuple(name for name in PROPOSERS if name in model.proposers or name == ENGINE)
    return replace(
        model,
        proposers=proposers,
        rankers={**model.rankers, FINAL: Ranker(weights)},
        engine=donor.engine,
        proofreader=donor.proofreader,
    )
