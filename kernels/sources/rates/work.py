"""Workers and pipes: each does 1/T of the job in a unit of time, and the shares add up to the whole."""

from collections.abc import Iterator

from ...algebra.expressions import Expression, Unknown, apply, constant
from ...text.reading import NONE
from ...text.units import Unit
from .comparisons import related
from .figures import Figure, ratio, rescaled
from .lexicon import mask
from .placing import Placement, Table
from .requests import Request
from .scene import NOBODY, Mention, Scene, joined, likeness
from .sheet import Sheet, added, times
from .workers import ONE, Worker, find_names, name_solos, named, rate_of

_LAW = "the shares of the job add up"
_MOST_WORKERS = 4


def tables(scene: Scene, figures: list[Figure], requests: list[Request]) -> list[Table]:
    if not requests or len(figures) < 2 or scene.has("age"):
        return []
    measures = {figure.measure for figure in figures}
    if not measures & {"time", "flow"} or measures & {"speed", "money"}:
        return []
    signs = (1, -1) if scene.has("drain") and scene.has("fill") else (1,)
    names = find_names(scene)

    def write(placement: Placement) -> Iterator[Sheet | None]:
        sheet = _Job(scene, placement, requests[-1], 1).write(names) if len(names) > 1 else None
        if sheet and not sheet.open:
            yield sheet
        if not sheet or sheet.open or len(signs) > 1:
            yield from (_Job(scene, placement, requests[-1], sign).write({}) for sign in signs)

    return [Table("work", figures, [0] * len(figures), write, ("last", "early"))]


class _Job:
    def __init__(self, scene: Scene, placement: Placement, request: Request, sign: int) -> None:
        """`sign` is that of a worker whose time is not given."""
        self.scene, self.placement, self.request, self.sign = scene, placement, request, sign
        self.sheet = Sheet("work", placement)
        units = [f.per_unit or f.unit for f, _ in placement.roles if f.has("time flow") and (f.per_unit or f.unit)]
        usual = max(units, key=lambda unit: (units.count(unit), unit.factor if unit else 0), default=None)
        self.unit: Unit | None = request.unit if request.marks & mask("time") else usual
        self.unit_name = self.unit.name if self.unit else None
        self.workers: list[Worker] = []
        self.size: Expression = ONE

    def write(self, names: dict[str, int]) -> Sheet | None:
        together, comparisons = self.placement.of("together"), self.placement.of("more")
        if len(comparisons) > 2 or (len(together) > 1 and not names) or not self._enrol():
            return None
        known = len(self.workers)
        if names and not self._name_workers(names):
            return None
        for figure in comparisons:
            self._compare(figure)
        if not names and self.placement.of("together", "last") and not self.sheet.setup.unknowns:
            self._hire(self.request.mention)
            if self.placement.of("flow"):
                self.sheet.note("a worker with no rate", -2.5)
        if not 2 <= len(self.workers) <= _MOST_WORKERS or (self.sign < 0 and len(self.workers) == known):
            return None
        if self.sign > 0 and len(self.workers) > known and self.scene.has("fill") and self._asks("drain"):
            self.sheet.note("drain taken as a filler", -2)
        for figure in together:
            share = apply("/", self.size, self._time(figure))
            self.sheet.equate(rate_of(self._crew(figure.mention)), share, self.scene.span(*figure.segment), _LAW)
        if self.placement.of("stint", "joint", "last", "early"):
            return self._stages()
        if not together and comparisons and not self.scene.has("efficient alone_word"):
            self.sheet.note("only a comparison", -1.5)
        if self.sheet.setup.unknowns and not self._asks_together():
            self._ask_alone()
        else:
            self._ask_together()
        return self.sheet

    def _asks(self, cues: str) -> bool:
        return bool(self.request.marks & mask(cues))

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
            drains = figure in self.placement.of("drain") or (figure.has("flow") and figure.has("drain"))
            worker = Worker(figure.mention, self._time(figure), -1 if opposed and drains else 1)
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
            self.sheet.setup.accounted.update(index for figure in outputs for index in figure.quantities)
        for share in self.placement.of("share"):
            self.size = times(share.value, self.size)
        return True

    def _name_workers(self, names: dict[str, int]) -> bool:
        """Every name is a worker. Several unknown ones are known by their rates, which keeps the equations linear."""
        owners = name_solos(self.scene, names, self.placement.of("alone", "drain", "flow"))
        if len(owners) != len(self.workers) or len(names) > _MOST_WORKERS:
            return False
        for worker, owner in zip(self.workers, owners, strict=True):
            worker.name = owner
        by_rate = len(names) - len(owners) > 1 and not self.placement.of("more")
        for name, i in names.items():
            if name not in owners:
                who = self.scene.reading.words(i, i + 1)
                worker = Worker(self.scene.mention(i, i + 1), ONE, name=name)
                if by_rate:
                    worker.output = self.sheet.unknown(f"share that {who} does in one {self.unit_name}")
                else:
                    worker.time = self.sheet.unknown(f"time for {who} alone", self.unit_name)
                self.workers.append(worker)
        self.sheet.note("named workers")
        return True

    def _hire(self, mention: Mention, sign: int = 0) -> Worker:
        tokens, stems = self.scene.tokens, self.scene.stems
        taken = frozenset().union(*(worker.mention.words for worker in self.workers))
        places = [i for i in range(mention.first, mention.stop) if stems[i] and stems[i] not in taken]
        places.sort(key=lambda i: tokens[i].tag != "NAME")
        name = next((i for i in places if tokens[i].tag in ("NAME", "NOUN", "ADJ", "ORD", "COMP")), NONE)
        who = self.scene.name_at(name) if name != NONE else ("the other" if self.workers else "the first")
        worker = Worker(mention, self.sheet.unknown(f"time for {who} alone", self.unit_name), sign or self.sign)
        self.workers.append(worker)
        return worker

    def _compared(self, own: Mention, other: Mention) -> tuple[Worker, Worker]:
        """The subject and the reference of a comparison. Those not met yet are hired."""
        called = [[w for w in self.workers if w.name in side.words] for side in (own, other)]
        if len(called[1]) == 1 and len(self.workers) > 1:
            rest = [w for w in called[0] or self.workers if w is not called[1][0]]
            if rest:
                return rest[-1], called[1][0]
        if len(called[0]) == 1 and len(self.workers) == 2:
            return called[0][0], self.workers[self.workers[0] is called[0][0]]
        if not self.workers:
            reference = self._hire(other, 1)
            return self._hire(own), reference
        common = own.words & other.words
        leanings = [likeness(w.mention, own, common) - likeness(w.mention, other, common) for w in self.workers]
        best = max(range(len(leanings)), key=lambda k: abs(leanings[k]))
        return (self.workers[best], self._hire(other)) if leanings[best] > 0 else (self._hire(own), self.workers[best])

    def _compare(self, figure: Figure) -> None:
        comparison = figure.comparison
        assert comparison
        own = comparison.subject._replace(words=joined(comparison.inner, comparison.subject).words)
        subject, reference = self._compared(own, comparison.reference)
        common = own.words & comparison.reference.words | self._verbs(own)
        for worker in (subject, reference):
            worker.mention = worker.mention._replace(words=worker.mention.words - common)
        by_speed = figure.has(">fast >slow efficient") and not figure.has(">longer")
        offset = times(figure.value, reference.time) if figure.measure == "percent" else self._time(figure)
        value = related(comparison, offset, reference.time, -1 if by_speed else 1)
        if figure.measure == "percent" and by_speed and comparison.sign:
            value = apply("/", reference.time, apply("+" if comparison.sign > 0 else "-", ONE, figure.value))
        slower = by_speed != (comparison.sign > 0 if comparison.sign else figure.size > 1)
        for worker, cue in ((subject, slower), (reference, not slower)):
            cues = worker.mention.cues & ~mask("fast slow") | mask("slow" if cue else "fast")
            worker.mention = worker.mention._replace(cues=cues)
        self.sheet.equate(subject.time, value, self.scene.span(figure.segment[0], comparison.stop))

    def _verbs(self, mention: Mention) -> set[str]:
        """What one worker is said to do the other does too."""
        return {self.scene.stems[i] for i in range(mention.first, mention.stop) if self.scene.tokens[i].tag == "VERB"}

    def _crew(self, mention: Mention) -> list[Worker]:
        """Those who work together: all, unless two or more are named."""
        called = [worker for worker in self.workers if worker.name in mention.words]
        return called if len(called) > 1 else self.workers

    def _stint(self, figure: Figure, role: str) -> Expression:
        crew = self._crew(figure.mention) if role == "joint" else named(self.workers, figure.mention)
        if not crew or (role == "stint" and len(crew) > 1 and self.scene.has("join")):
            self.sheet.note("guessed binding", -1.5 if not crew else -0.3)
            crew = self.workers[:1]
        return times(self._time(figure), rate_of(crew))

    def _leavers(self) -> list[Worker]:
        leaving = self.scene.find("quit", 0, self.scene.size)
        if leaving == NONE:
            return []
        who = self.scene.mention(max(leaving - 3, self.scene.segment(leaving)[0]), leaving + 1)
        ranks = [k for k, cue in enumerate(("first", "second", "third")) if who.cues & mask(cue)]
        return self.workers[ranks[0] : ranks[0] + 1] if ranks else named(self.workers, who)

    def _last_crew(self) -> list[Worker]:
        if not self.placement.of("joint", "early") and (self.scene.has("join") or self._asks("together")):
            return self.workers
        gone = self._leavers() or [w for f in self.placement.of("stint") for w in named(self.workers, f.mention)]
        finisher = next(iter(self.placement.of("last")), self.request).mention
        crew = [worker for worker in self.workers if worker not in gone] if gone else named(self.workers, finisher)
        if not crew:
            self.sheet.note("guessed binding", -2)
        return crew or self.workers[-1:]

    def _stages(self) -> Sheet | None:
        """A job done in turns. The untimed turn is the last, or the first if someone leaves before the end."""
        stints = [(figure, role) for figure, role in self.placement.roles if role in ("stint", "joint")]
        done = [self._stint(figure, role) for figure, role in stints]
        spent = [self._time(figure) for figure, _ in stints]
        if self._asks("portion") and not self._asks("<duration time") and done:
            left = self._asks("undone")
            self.sheet.ask(
                apply("-", ONE, added(done)) if left else added(done), "share left" if left else "share done"
            )
            return self.sheet
        for figure in self.placement.of("last", "early"):
            done.append(times(self._time(figure), rate_of(self._last_crew())))
            spent.append(self._time(figure))
        if self.placement.of("last"):
            self.sheet.equate(added(done), self.size, self.scene.span(*self.placement.of("last")[0].segment), _LAW)
            self._ask_alone()
            return self.sheet if stints else None
        early = bool(self.placement.of("early"))
        time = self.sheet.unknown("time together" if early else "time to finish", self.unit_name)
        crew = self.workers if early else self._last_crew()
        self.sheet.equate(added([*done, times(time, rate_of(crew))]), self.size, origin=_LAW)
        self._check_timed()
        if (early or self._asks("total whole_job")) and not self._asks("rest"):
            self.sheet.ask(added([*spent, time]), "total time", self.unit_name)
        else:
            self.sheet.ask(time)
        return self.sheet

    def _check_timed(self) -> None:
        if not self._asks("time <duration"):
            self.sheet.note("guessed question", -3 if self._asks("<head") else -0.8)

    def _asks_together(self) -> bool:
        crews = [self._crew(figure.mention) for figure in self.placement.of("together")]
        several = sum(worker.name in self.request.mention.words for worker in self.workers) > 1
        supposed = self.scene.cues_in(self.scene.sentence(self.request.mention.first)[0], self.request.mention.first)
        several = several or (not crews and bool(supposed & mask("joint_word")))  # "if both are open, how long ..."
        asked = (self._asks("together") or several) and not self._asks("alone_word each")
        return (asked or (not crews and self._asks("together"))) and self._crew(self.request.mention) not in crews

    def _ask_together(self) -> None:
        time = self.sheet.unknown("time together", self.unit_name)
        self.sheet.equate(rate_of(self._crew(self.request.mention)), apply("/", self.size, time), origin=_LAW)
        self._check_timed()
        if self._asks("alone_word") and not self._asks("together"):
            self.sheet.note("asks for a time alone", -3)
        if not self.scene.has("teamwork drain") and not self._asks("together"):
            self.sheet.note("nobody works together", -1.5)
        self.sheet.ask(rescaled(time, ratio(self.unit, self.request.unit)))

    def _ask_alone(self) -> None:
        open_workers = [w for w in self.workers if isinstance(w.time, Unknown) or isinstance(w.output, Unknown)]
        called = [] if self._asks("each") else named(self.workers, self.request.mention)
        if self._asks("together") and not self._asks("alone_word each"):
            self.sheet.note("asks for the time together", -2.5)
        if called and not any(worker in open_workers for worker in called) and called[0].name:
            self.sheet.note("asks for what is given", -2)
        self._check_timed()
        chosen = [worker for worker in called if worker in open_workers] or open_workers
        for worker in sorted(chosen, key=lambda worker: (worker.mention is NOBODY, worker.mention.first)):
            if isinstance(worker.time, Unknown):
                self.sheet.ask(worker.time)
            else:
                who = self.scene.reading.words(worker.mention.first, worker.mention.stop)
                self.sheet.ask(apply("/", self.size, worker.output), f"time for {who} alone", self.unit_name)
