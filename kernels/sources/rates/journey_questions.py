"""Which cells of a written journey its questions ask for."""

from ...algebra.expressions import Expression, Unknown, apply
from ...text.reading import NONE
from ...text.units import Unit, unit_named
from .figures import Figure, rescaled, split_unit
from .journey import LAW, MEASURE, Journey, is_scale_free
from .lexicon import mask
from .placing import options
from .requests import Request, parts
from .scene import NOBODY, Mention, likeness
from .sheet import Sheet


class JourneyQuestions:
    def __init__(self, trip: Journey) -> None:
        self.trip, self.scene, self.sheet = trip, trip.scene, trip.sheet

    def ask(self, requests: list[Request], start: Figure | None) -> Sheet:
        """`start` is the first clock time."""
        for request in requests:
            self._ask_parts(request, start)
        if not self.sheet.setup.asked:
            self.sheet.note("guessed question", -3 if requests else -1.5)
            for slot in range(len(self.sheet.setup.unknowns)):
                self.sheet.ask(Unknown(slot))
        return self.sheet

    def _ask_parts(self, whole: Request, start: Figure | None) -> None:
        pieces = parts(self.scene, whole)
        menus = [options("motion-question", piece.marks) for piece in pieces]
        if menus[0] and menus[0][0][1] != "speed" and not any(p.marks & mask("<head") for p in pieces[1:]):
            pieces, menus = [whole], menus[:1]  # "how long until the bus and the car meet"
        latest = next((menu for menu in menus if menu), ())
        for piece, menu in zip(pieces, menus, strict=True):
            latest = menu or latest
            for weight, column in latest:
                if self._ask(piece, column, start, len(pieces) > 1):
                    self.sheet.note(f"asks {column}", weight)
                    break

    def _ask(self, request: Request, column: str, start: Figure | None, several: bool) -> bool:
        if column == "clock":
            return start is not None and self._ask_clock(start)
        if (column, 0) not in self.trip.cells or (is_scale_free(self.trip.entries) and not self._measured(column)):
            return False
        above, below = split_unit(request.unit if request.marks & mask(MEASURE[column]) else self._usual(column))
        factor = 1 / self.trip.units.factor(column, above, below)
        unit = (
            self.trip.units.name(column)
            if factor == 1 or above is None
            else above.name + (f"/{below.name}" if below else "")
        )
        targets = self._targets(request, column, several)
        for value, label in targets:
            self.sheet.ask(rescaled(value, factor), label, unit, LAW)
        return bool(targets)

    def _measured(self, column: str) -> bool:
        return any(e.column == column and e.figure.unit and e.figure.measure != "percent" for e in self.trip.entries)

    def _usual(self, column: str) -> Unit | None:
        """A time is answered in the unit in which all the problem's times are given."""
        units = {
            entry.figure.unit for entry in self.trip.entries if entry.column == "time" and entry.role != "lead"
        } - {None}
        lengths = [entry.figure.unit for entry in self.trip.entries if entry.column == "distance"]
        if column == "time" and not units and lengths and all(unit and unit.factor < 10 for unit in lengths):
            return unit_named("second") if self.trip.units.time == unit_named("hour") else None  # metres at km/h
        return units.pop() if column == "time" and len(units) == 1 else None

    def _ask_clock(self, start: Figure) -> bool:
        if ("time", 0) not in self.trip.cells:
            return False
        together = len(self.trip.rows) == 2 and (self.scene.has("opposite chase") or "time" in self.trip.shared)
        elapsed = self.trip.cells["time", 1 - self._later()] if together else self.trip.total("time")
        if self.trip.units.time:
            elapsed = rescaled(elapsed, self.trip.units.time.factor / 3600)
        self.sheet.answer(apply("+", start.value, elapsed), "time of day", None, "clock")
        return True

    def _later(self) -> int:
        """The row that sets out second."""
        for entry in self.trip.entries:
            if entry.role == "lead" and entry.figure.comparison:
                return entry.row if entry.figure.comparison.sign > 0 else 1 - entry.row
        return 1

    def _given(self, column: str, row: int) -> bool:
        own = [entry for entry in self.trip.entries if entry.column == column and entry.role in ("row", "both")]
        return any(entry.role == "both" or entry.row == row or column in self.trip.shared for entry in own)

    def _targets(self, request: Request, column: str, several: bool) -> list[tuple[Expression, str]]:
        averaged = (
            request.marks & mask("mean") and request.marks & mask("total round") and ("time", 0) in self.trip.cells
        )
        if column == "speed" and self.trip.windy and not averaged:
            return self._wind_targets(request, several)
        marks = request.marks | mask("alone") * any(e.role == "sum" and e.column == column for e in self.trip.entries)
        rows = [row for row in self.trip.rows if not self._given(column, row)]
        scope = "row" if len(self.trip.rows) == 1 else next((s for _, s in options(f"motion-{column}", marks)), "row")
        whole = not any(entry.role == "mean" for entry in self.trip.entries)
        whole = whole and bool(marks & mask("total round") or not rows or not marks & mask("former latter"))
        if scope == "mean" and ("time", 0) in self.trip.cells and whole:
            return [(apply("/", self.trip.total("distance"), self.trip.total("time")), "average speed")]
        if "speed" in self.trip.shared and column == "time" and marks & mask("already") and rows:
            return [(self.trip.cells[column, self.trip.rows[-1]], "time still needed")]
        if scope == "gap" and len(self.trip.rows) == 2:
            return [(self.trip.gap(column), f"difference in {column}")]
        if column == "distance" and self.trip.square() and not marks & mask("total each"):
            return [(apply("sqrt", self.trip.squares()), "distance apart")]
        if scope == "sum" or (not rows and len(self.trip.rows) > 1 and column != "speed"):
            return [(self.trip.total(column), f"total {column}")]
        if column in self.trip.shared:
            rows = rows[:1]
        elif len(rows) > 1 and (scope != "each" or several):
            rows = self._named_rows(request, column, rows)
        return [(self.trip.cells[column, row], self.trip.label(column, row)) for row in rows]

    def _named_rows(self, request: Request, column: str, rows: list[int]) -> list[int]:
        first, stop = request.mention.first, request.mention.stop
        chased = self.scene.find("chase opposite until", first + 2, stop)
        mention = self.scene.mention(first, stop if chased == NONE else chased)
        if len(rows) == 2 and mention.cues & mask("fast slow") and not self.scene.cued(first + 1, "fast"):
            return [self.trip.faster() if mention.cues & mask("fast") else 1 - self.trip.faster()]
        changed = next((e for e in self.trip.entries if e.role == "more" and e.column == "speed"), None)
        if changed and changed.figure.comparison and len(rows) == 2:
            # "had she gone faster ...": the trip asked about is the real one, unless the question supposes too
            supposed = changed.figure.comparison.reference is NOBODY and self.scene.has("supposed")
            if request.marks & mask("usual") or (supposed and not request.marks & mask("latter supposed raise lower")):
                return [1 - changed.row]
        led = column == "time" and any(entry.role == "lead" for entry in self.trip.entries)
        if led and request.marks & mask("apart") and not request.marks & mask("former"):
            return [self._later()]
        mention = mention._replace(cues=mention.cues & ~mask("fast slow"))
        scores = [likeness(self.trip.mentions[row], mention, self.trip.common) for row in rows]
        if len(rows) == 2 and scores[0] == scores[1]:  # a mover named in the lead and in the question, not by speed
            scores = [likeness(self.trip.mentions[row], mention) + self._leads(row, mention) for row in rows]
        if len(rows) == 2 and mention.cues & mask("former latter") and scores[0] == scores[1]:
            return [rows[bool(mention.cues & mask("latter"))]]
        if max(scores) > min(scores):
            return [rows[scores.index(max(scores))]]
        if led:
            return [self._later()]
        self.sheet.note("guessed question", -0.7)
        return rows

    def _leads(self, row: int, mention: Mention) -> bool:
        """Whether the words name the subject of a comparison that belongs to this row."""
        sides = [entry.figure.comparison for entry in self.trip.entries if entry.row == row]
        return any(side and (side.subject.words - side.reference.words) & mention.words for side in sides)

    def _wind_targets(self, request: Request, several: bool) -> list[tuple[Expression, str]]:
        roles = [role for _, role in options("motion-medium", request.marks)]
        if roles and roles[0] in ("helped", "hindered"):
            row = int(roles[0] == "hindered")
            return [(self.trip.cells["speed", row], self.trip.label("speed", row))]
        open_roles = [role for role in self.trip.medium if isinstance(self.trip.medium[role], Unknown)]
        chosen = open_roles if roles[:1] == ["each"] else [role for role in roles if role in open_roles][:1]
        return [(self.trip.medium[role], "") for role in chosen]
