"""The Solver: from text to Result."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice, repeat

from ..errors import InputError
from ..model.file import BUNDLED, Model, load_model
from ..model.ranker import FINAL, UNRULED
from ..setup.notation import tidied
from ..sources.registry import SETUP, WITHOUT_RULES, proposers_of
from ..text import part_texts, read
from ..text.directions import follow_directions, inherit
from ..text.reading import Reading
from .decision import Decision, decide
from .directed import constants_needed
from .forms import answer_in_another_form
from .from_setup import solve_setup
from .hints import as_hint
from .parts import join_parts
from .result import Expected, Result, WithDecimalCommas, expected_text, failed
from .versions.varying import Version, versions_of

MIN_CONFIDENCE = 0.85
MOST_VERSIONS = 100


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
            rankers = self.model.rankers
            if set(proposers) == set(WITHOUT_RULES) and UNRULED in rankers:
                rankers = {FINAL: rankers[UNRULED]}
            self.model = replace(self.model, proposers=proposers, rankers=rankers)

    def solve(
        self,
        text: str,
        *,
        id: str = "1",
        top: int = 0,
        explain: bool = False,
        expect: Expected | None = None,
        directions: str = "",
        setup: str | None = None,
        work: str | Sequence[str] | None = None,
        hint: bool = False,
    ) -> Result:
        """Never raises: bad text, or a bug that it meets, gives a Result whose status is "error".

        A `setup` is solved in place of our reading of the text, which may then be empty. `work` is a student's, a step
        a line. With `hint`, the result has a first step in place of the answer.
        """
        try:
            if hint and explain:
                raise InputError("An explanation shows the answer that a hint holds back; ask for one of them.")
            reading, result, _ = self._solve(text, setup, directions, top, explain or hint or work is not None)
            if expect is not None:
                from .checking.check import check

                check(result, expected_text(expect), reading, isinstance(expect, WithDecimalCommas))
            if work is not None:
                from .marking.marker import lines_of, mark

                result.work = mark(lines, reading, result, hint) if (lines := lines_of(work)) else None
            result = as_hint(result) if hint else result
            result.explanation = result.explanation if explain else None
        except Exception as error:
            result = failed(error, id)
            result.verdict = None if expect is None else "cannot_tell"
        result.id = id
        return result

    def solve_many(self, texts: Iterable[str], *, expect: Iterable[Expected | None] | None = None) -> Iterator[Result]:
        """In order, taking each text, and its expected answer if there are any, only when its result is wanted."""
        if isinstance(expect, str) or not isinstance(expect, Iterable | None):
            raise InputError("expect must hold one answer for each problem, such as a list")
        return (
            self.solve(text, id=str(ordinal), expect=answer)
            for ordinal, (text, answer) in enumerate(_paired(texts, expect), 1)
        )

    def vary(
        self,
        text: str,
        versions: int = 1,
        *,
        seed: int = 0,
        id: str = "1",
        directions: str = "",
        setup: str | None = None,
    ) -> list[Version]:
        """The problem with other numbers. One that is not solved, or is bad, is copied with a message that says why."""
        if not isinstance(versions, int) or not 1 <= versions <= MOST_VERSIONS:
            raise InputError(f"versions must be from 1 to {MOST_VERSIONS}, not {versions}")
        try:
            decision = self._solve(text, setup, directions, 0, False)
            decision.result.id = id
            is_ours = not decision.candidate or decision.candidate.proposer != SETUP
            reread = partial(self.solve, directions=directions) if is_ours else None
            return list(versions_of(text, decision, versions, seed, reread))
        except Exception as error:
            return [Version(id, k + 1, text, message=failed(error, id).message) for k in range(versions)]

    def __getstate__(self) -> dict[str, object]:
        """The bundled model is on every worker already, and a pool sends its function again with each task."""
        return {**vars(self), "model": None} if self._is_bundled else vars(self)

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state, model=state["model"] or load_model(BUNDLED))

    def _solve(self, text: str, setup: str | None, directions: str, top: int, explain: bool) -> Decision:
        for name, value in (("problem", text), ("setup", "" if setup is None else setup)):
            if not isinstance(value, str):
                raise InputError(f"The {name} must be a string, not {type(value).__name__}.")
        if setup is None or text.strip():
            decision = self._read(text, directions, top, explain)
        else:
            decision = Decision(Reading("", [], [], [], [], [], []), Result())
        # Our own setup, handed back untouched, is no surer than it was.
        if setup is None or tidied(setup) == decision.result.setup:
            return decision
        return solve_setup(tidied(setup), decision.reading, explain)

    def _read(self, text: str, directions: str, top: int, explain: bool) -> Decision:
        reading = read(text)
        notes = follow_directions(reading, directions)
        if other := answer_in_another_form(
            reading, lambda own: self._decide(read(own), "", 0, False), self.min_confidence
        ):
            return other
        parts = {name: self._decide(_part(reading, part), directions, 0, False) for name, part in part_texts(reading)}
        decision = join_parts(reading, parts, explain) if parts else self._decide(reading, directions, top, explain)
        decision.result.notes += notes
        return decision

    def _decide(self, reading: Reading, directions: str, top: int, explain: bool) -> Decision:
        decision = decide(reading, self.model, self.min_confidence, top, explain)
        # "Use 3.14 for π" would be one number too many in a problem with no circle.
        if (constants := constants_needed(decision.result, directions)) and "in terms of" not in reading.text:
            return self._decide(_part(reading, f"{reading.text} {constants}"), "", top, explain)
        return decision


def _part(whole: Reading, text: str) -> Reading:
    """Another text, under the same directions."""
    reading = read(text)
    inherit(reading, whole)
    return reading


def _paired(texts: Iterable[str], expect: Iterable[Expected | None] | None) -> Iterator[tuple[str, Expected | None]]:
    answers = iter(repeat(None) if expect is None else expect)
    for text in texts:
        try:
            answer = next(answers)
        except StopIteration:
            raise InputError("there are more problems than expected answers; give None where there is none") from None
        yield text, answer
    if expect is not None and list(islice(answers, 1)):
        raise InputError("there are more expected answers than problems")
