"""Workers and pipes: each does 1/T of the job in a unit of time, and the shares add up to the whole."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...algebra.expressions import Expression, Unknown, apply, constant
from ...text.reading import NONE
from ...text.units import Unit
from .comparisons import related
from .figures import Figure, ratio, rescaled
from .lexicon import mask
from .placing import Placement, Table
from .requests import Request
from .scene import NOBODY, Mention, Scene, joined, likeness
from .sheet import Sheet, added, signed_sum, times

_LAW = "the shares of the job add up"
_ONE = constant(1)


@dataclass(slots=True, eq=False)
class _Worker:
    mention: Mention
    time: Expression  # to do `output` alone
    sign: int = 1  # -1 for a drain
    output: Expression = _ONE


def work_tables(scene: Scene, figures: list[Figure], requests: list[Request]) -> list[Table]:
    measures = {figure.measure for figure in figures}
    if not measures & {"time", "flow"} or measures & {"speed", "money"} or len(figures) < 2:
        return []
    if not requests or not scene.has("teamwork alone_word drain") or scene.has("age"):
        return []
    signs = (1, -1) if scene.has("drain") and scene.has("fill") else (1,)

    def write(placement: Placement) -> Iterator[Sheet | None]:
        return (_Job(scene, placement, requests[-1]).write(sign) for sign in signs)

    return [Table("work", figures, [0] * len(figures), write, ("together",))]


class _Job:
    def __init__(self, scene: Scene, placement: Placement, request: Request) -> None:
        self.scene, self.placement, self.request = scene, placement, request
        self.sheet = Sheet("work", placement)
        units = [figure.per_unit or figure.unit for figure, _ in placement.roles if figure.has("time flow")]
        asked = request.unit if request.marks & mask("time") else None
        self.unit: Unit | None = asked or max(filter(None, units), key=lambda unit: unit.factor, default=None)
        self.workers: list[_Worker] = []
        self.size: Expression = _ONE

    def write(self, sign: int) -> Sheet | None:
        """`sign` is that of a worker whose time is not given."""
        together, comparisons = self.placement.of("together", "last"), self.placement.of("more")
        if len(together) > 1 or len(comparisons) > 2 or not self._enrol():
            return None
        known = len(self.workers)
        for figure in comparisons:
            self._compare(figure, sign, bool(together))
        if together and not self.sheet.derivation.unknowns:
            self._hire(self.request.mention, sign)
            if self.placement.of("flow"):
                self.sheet.note("a worker with no rate", -2.5)
        if not 2 <= len(self.workers) <= 4 or (sign < 0 and len(self.workers) == known):
            return None
        if sign > 0 and len(self.workers) > known and self.scene.has("fill") and self.request.marks & mask("drain"):
            self.sheet.note("drain taken as a filler", -2)
        done = [self._stint(figure, role) for figure, role in self.placement.roles if role in ("stint", "joint")]
        if together:
            if self.placement.of("last") and not done:
                return None
            crew = self._last_crew() if self.placement.of("last") else self.workers
            self._finish(self._time(together[0]), crew, done, together[0])
            self._ask_alone()
        else:
            crew = self._last_crew() if done else self.workers
            time = self.sheet.unknown("time to finish" if done else "time together", self._unit_name())
            self._finish(time, crew, done, None)
            self._ask_finish(time, bool(done))
        return self.sheet

    def _unit_name(self) -> str | None:
        return self.unit.name if self.unit else None

    def _time(self, figure: Figure) -> Expression:
        return figure.to(self.unit)

    def _enrol(self) -> bool:
        """A worker for each time alone or rate. Outputs count only where they differ, or the rates are in things."""
        outputs = self.placement.of("output")
        solo = self.placement.of("alone", "drain", "flow")
        counted = len({figure.size for figure in outputs}) > 1 or bool(self.placement.of("flow"))
        opposed = any(not figure.has("drain") for figure in solo) or self.scene.has("fill")
        spare = list(outputs)
        for figure in solo:
            sign = (
                -1
                if opposed and (figure in self.placement.of("drain") or figure.has("flow") and figure.has("drain"))
                else 1
            )
            worker = _Worker(figure.mention, self._time(figure), sign)
            if figure.measure == "flow":
                worker.output, worker.time = figure.value, constant(ratio(figure.per_unit, self.unit))
            elif counted:
                own = next((output for output in spare if output.segment == figure.segment), None)
                if own is None:
                    return False
                spare.remove(own)
                worker.output = own.value
            self.workers.append(worker)
        if counted and len(spare) != 1:
            return False
        if counted:
            self.size = spare[0].value
        else:
            self.sheet.derivation.accounted.update(index for figure in outputs for index in figure.quantities)
        for share in self.placement.of("share"):
            self.size = times(share.value, self.size)
        return True

    def _hire(self, mention: Mention, sign: int) -> _Worker:
        tokens, taken = self.scene.tokens, frozenset().union(*(worker.mention.words for worker in self.workers))
        places = [
            i for i in range(mention.first, mention.stop) if self.scene.stems[i] and self.scene.stems[i] not in taken
        ]
        name = next((i for i in places if tokens[i].tag == "NAME"), NONE)
        name = (
            next((i for i in places if tokens[i].tag in ("NOUN", "ADJ", "ORD", "COMP")), NONE) if name == NONE else name
        )
        who = self.scene.name_at(name) if name != NONE else ("the other" if self.workers else "the first")
        worker = _Worker(mention, self.sheet.unknown(f"time for {who} alone", self._unit_name()), sign)
        self.workers.append(worker)
        return worker

    def _compare(self, figure: Figure, sign: int, together: bool) -> None:
        comparison = figure.comparison
        assert comparison
        own, other = joined(comparison.inner, comparison.subject), comparison.reference
        own = Mention(comparison.subject.first, comparison.subject.stop, own.words, comparison.subject.cues)
        if not self.workers:
            reference, subject = self._hire(other, 1), self._hire(own, sign)
        else:
            common = own.words & other.words
            leanings = [likeness(w.mention, own, common) - likeness(w.mention, other, common) for w in self.workers]
            best = max(range(len(leanings)), key=lambda k: abs(leanings[k]))
            if leanings[best] > 0:
                subject, reference = self.workers[best], self._hire(other, sign)
            else:
                reference, subject = self.workers[best], self._hire(own, sign)
        by_speed = figure.has(">fast >slow efficient") and not figure.has(">longer")
        offset = times(figure.value, reference.time) if figure.measure == "percent" else self._time(figure)
        value = related(comparison, offset, reference.time, -1 if by_speed else 1)
        if figure.measure == "percent" and by_speed and comparison.sign:
            value = apply("/", reference.time, apply("+" if comparison.sign > 0 else "-", _ONE, figure.value))
        slower = by_speed != (comparison.sign > 0 if comparison.sign else figure.size > 1)
        for worker, cue in ((subject, slower), (reference, not slower)):
            cues = worker.mention.cues & ~mask("fast slow") | mask("slow" if cue else "fast")
            worker.mention = worker.mention._replace(cues=cues)
        self.sheet.equate(subject.time, value, self.scene.span(figure.segment[0], comparison.stop))

    def _rate(self, crew: list[_Worker]) -> Expression:
        rates = [w.output if w.time == _ONE else apply("/", w.output, w.time) for w in crew]
        return rates[0] if len(crew) == 1 else signed_sum((w.sign, rate) for w, rate in zip(crew, rates, strict=True))

    def _named(self, mention: Mention) -> list[_Worker]:
        """The workers whom some words name; none if they name all alike."""
        common = frozenset.intersection(*(worker.mention.words for worker in self.workers))
        scores = [likeness(worker.mention, mention, common) for worker in self.workers]
        return [worker for worker, score in zip(self.workers, scores, strict=True) if score > min(scores)]

    def _stint(self, figure: Figure, role: str) -> Expression:
        crew = self.workers if role == "joint" else self._named(figure.mention)
        if not crew:
            self.sheet.note("guessed binding", -1.5)
        return times(self._time(figure), self._rate(crew or self.workers[:1]))

    def _last_crew(self) -> list[_Worker]:
        if not self.placement.of("joint") and (self.scene.has("join") or self.request.marks & mask("together")):
            return self.workers
        leaving = self.scene.find("quit", 0, self.scene.size)
        gone = self._named(self.scene.mention(max(leaving - 3, 0), leaving + 1)) if leaving != NONE else []
        gone = gone or [w for figure in self.placement.of("stint") for w in self._named(figure.mention)]
        crew = [worker for worker in self.workers if worker not in gone] if gone else self._named(self.request.mention)
        if not crew:
            self.sheet.note("guessed binding", -2)
        return crew or self.workers[-1:]

    def _finish(self, time: Expression, crew: list[_Worker], done: list[Expression], figure: Figure | None) -> None:
        span = self.scene.span(*figure.segment) if figure else None
        if done:
            self.sheet.equate(added([*done, times(time, self._rate(crew))]), self.size, span, _LAW)
        else:
            self.sheet.equate(self._rate(crew), apply("/", self.size, time), span, _LAW)

    def _ask_finish(self, time: Unknown, staged: bool) -> None:
        if not self.request.marks & mask("time <duration"):
            self.sheet.note("guessed question", -3)
        if not staged and self.request.marks & mask("alone_word") and not self.request.marks & mask("together"):
            self.sheet.note("asks for a time alone", -3)
        if staged and self.request.marks & mask("total") and not self.request.marks & mask("rest"):
            stints = [self._time(figure) for figure in self.placement.of("stint", "joint")]
            self.sheet.ask(added([*stints, time]), "total time", self._unit_name())
        else:
            self.sheet.ask(rescaled(time, ratio(self.unit, self.request.unit)))

    def _ask_alone(self) -> None:
        open_workers = [worker for worker in self.workers if isinstance(worker.time, Unknown)]
        named = [] if self.request.marks & mask("each") else self._named(self.request.mention)
        if self.request.marks & mask("together") and not self.request.marks & mask("alone_word each"):
            self.sheet.note("asks for the time together", -2.5)
        if not self.request.marks & mask("time <duration"):
            self.sheet.note("guessed question", -3)
        chosen = [worker for worker in named if worker in open_workers] or open_workers
        for worker in sorted(chosen, key=lambda worker: (worker.mention is NOBODY, worker.mention.first)):
            self.sheet.ask(worker.time)
