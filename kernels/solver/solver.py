"""The Solver: from text to Result."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..errors import InputError
from ..model.file import BUNDLED, Model, load_model
from ..sources.registry import proposers_of
from ..text import part_texts, read
from ..text.reading import Reading
from .decision import Decision, decide
from .parts import join_parts
from .result import Result

MIN_CONFIDENCE = 0.85


class Solver:
    """Solves problems with one model. It is safe across threads, survives fork, and pickles."""

    def __init__(
        self,
        model: "str | os.PathLike[str] | Model | None" = None,
        *,
        min_confidence: float | None = None,
        sources: Iterable[str] | None = None,
    ) -> None:
        """`sources` narrows the model to some of templates, composition and formulas."""
        self.min_confidence = MIN_CONFIDENCE if min_confidence is None else min_confidence
        if not 0 <= self.min_confidence <= 1:
            raise InputError(f"min_confidence must be from 0 to 1, not {min_confidence}")
        self._is_bundled = model is None and sources is None
        self.model = model if isinstance(model, Model) else load_model(BUNDLED if model is None else model)
        if sources is not None:
            proposers = tuple(name for name in proposers_of(sources) if name in self.model.proposers)
            if not proposers:
                raise InputError("the model was trained with none of those sources")
            self.model = replace(self.model, proposers=proposers)

    def solve(
        self, text: str, *, id: str = "1", top: int = 0, explain: bool = False, expect: str | None = None
    ) -> Result:
        """Bad text gives a Result whose status is "error"."""
        try:
            reading = read(text)
            parts = {name: self._decide(read(part), 0, False) for name, part in part_texts(reading)}
            result = join_parts(reading, parts, explain) if parts else self._decide(reading, top, explain).result
        except InputError as error:
            result = Result(status="error", reason=error.reason, message=str(error))
        result.id = id
        if expect is not None:
            from .check import verdict

            result.verdict = verdict(result, expect)
        return result

    def solve_many(self, texts: Iterable[str]) -> Iterator[Result]:
        """In order, taking each text only when its result is wanted."""
        for ordinal, text in enumerate(texts, 1):
            yield self.solve(text, id=str(ordinal))

    def __getstate__(self) -> dict[str, object]:
        """The bundled model is on every worker already, and a pool sends its function again with each task."""
        return {**vars(self), "model": None} if self._is_bundled else vars(self)

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, model=state["model"] or load_model(BUNDLED))

    def _decide(self, reading: Reading, top: int, explain: bool) -> Decision:
        return decide(reading, self.model, self.min_confidence, top, explain)
