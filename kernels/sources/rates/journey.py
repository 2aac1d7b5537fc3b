"""One placement of the figures in a table of speed, time and distance, written as equations."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ...algebra.expressions import Expression, Unknown, apply, constant
from ...algebra.numeric import evaluate
from ...text.reading import NONE, Span
from ...text.units import Unit
from .comparisons import related
from .figures import Figure, ratio, rescaled, split_unit
from .lexicon import mask
from .placing import Placement, options
from .requests import Request, parts
from .scene import NOBODY, Mention, Scene, joined, likeness
from .sheet import Sheet, added, times

_LAW = "distance = rate × time"
_MEASURE = {"speed": "speed", "time": "time", "distance": "length"}
_MEDIA = {
    medium: dict(zip(("still", "current", "helped", "hindered"), names, strict=True))
    for medium, names in {
        "water": ("speed in still water", "speed of the current", "downstream", "upstream"),
        "air": ("speed in still air", "speed of the wind", "with the wind", "against the wind"),
        "pair": ("faster speed", "slower speed", "in opposite directions", "in the same direction"),
    }.items()
}


class Entry(NamedTuple):
    figure: Figure
    column: str  # speed, time or distance
    role: str  # row, both, sum, more, lead, gap, mean, still or current
    row: int


class Units(NamedTuple):
    length: Unit | None
    time: Unit | None

    def name(self, column: str) -> str | None:
        if column == "speed":
            return f"{self.length.name}/{self.time.name}" if self.length and self.time else None
        unit = self.time if column == "time" else self.length
        return unit.name if unit else None

    def factor(self, column: str, above: Unit | None, below: Unit | None) -> Fraction:
        """What brings a measure into the table's units."""
        if column == "time":
            return ratio(above, self.time)
        return ratio(above, self.length) / ratio(below, self.time)


class Journey:
    def __init__(
        self,
        scene: Scene,
        placement: Placement,
        entries: list[Entry],
        units: Units,
        medium: str,
        common: frozenset[str],
        rows: int = 2,
    ) -> None:
        self.scene, self.entries, self.units, self.common = scene, entries, units, common
        self.windy, self.names = bool(medium), _MEDIA.get(medium, {})
        self.rows = range(rows)
        self.sheet = Sheet("motion", placement)
        self.cells: dict[tuple[str, int], Expression] = {}
        self.medium: dict[str, Expression] = {}  # the still speed and the current
        self.mentions = [self._row_mention(row) for row in self.rows]
        self.shared: set[str] = set()

    def write(
        self, weight: float, unsaid: Sequence[str], requests: list[Request], start: Figure | None
    ) -> Sheet | None:
        self.sheet.derivation.score += weight
        for entry in self.entries:
            if entry.role in ("row", "both", "each"):
                for row in (entry.row,) if entry.role == "row" else self.rows:
                    if (entry.column, row) in self.cells:
                        return None
                    self.cells[entry.column, row] = self._value(entry)
        for column in unsaid:
            self._share(column)
        if any(all((column, row) in self.cells for column in _MEASURE) for row in self.rows) and not self.windy:
            if not self.sheet.derivation.unknowns:
                return None
        self._fill_speeds()
        if any(entry.column != "speed" for entry in self.entries) or unsaid:
            self._fill_times_and_distances(unsaid)
        for entry in self.entries:
            self._relate(entry)
        if self.sheet.open:
            return None
        for request in requests:
            self._ask_parts(request, start)
        if not self.sheet.derivation.asked:
            self.sheet.note("guessed question", -3 if requests else -1.5)
            for slot in range(len(self.sheet.derivation.unknowns)):
                self.sheet.ask(Unknown(slot))
        return self.sheet

    def _row_mention(self, row: int) -> Mention:
        mention = NOBODY
        for entry in self.entries:
            comparison = entry.figure.comparison
            if entry.role == "row" and entry.row == row:
                mention = joined(mention, entry.figure.mention)
            elif comparison and entry.role in ("more", "lead"):
                side = joined(comparison.subject, comparison.inner) if entry.row == row else comparison.reference
                cues = side.cues & ~mask("fast slow")
                if entry.column == "speed":
                    faster = comparison.sign > 0 if comparison.sign else entry.figure.size > 1
                    cues |= mask("fast" if faster == (entry.row == row) else "slow")
                if entry.role == "lead" and comparison.reference is NOBODY and entry.row == row:
                    side = joined(side, entry.figure.mention)
                mention = joined(mention, side._replace(cues=cues))
        cues = mention.cues
        if self.windy:
            cues = cues & ~mask("helped hindered") | mask("hindered" if row else "helped")
        return mention._replace(cues=cues)

    def _value(self, entry: Entry) -> Expression:
        figure = entry.figure
        value = rescaled(figure.value, self.units.factor(entry.column, figure.unit, figure.per_unit))
        return apply("/", value, constant(2)) if entry.role == "each" else value

    def _span(self, figure: Figure) -> Span:
        stop = max(figure.comparison.stop, figure.stop) if figure.comparison else figure.segment[1]
        return self.scene.span(figure.segment[0], stop)

    def _share(self, column: str) -> None:
        self.sheet.note(f"same {column}")
        self.shared.add(column)
        known = self.cells.get((column, 0)) or self.cells.get((column, 1))
        if known is None and all(entry.column == "speed" for entry in self.entries):
            known = constant(1)
            self.sheet.derivation.assumptions.append(f"the {column} of each leg cancels, so it is taken as 1")
        if known is None and column != "distance":
            known = self.sheet.unknown(column, self.units.name(column))
        if known is not None:
            self.cells[column, 0] = self.cells[column, 1] = known

    def _label(self, column: str, row: int) -> str:
        if len(self.rows) == 1 or column in self.shared:
            return column
        if self.windy:
            return f"{column} {self.names['hindered' if row else 'helped']}"
        own = self.mentions[row].words.difference(*(m.words for m in self.mentions if m is not self.mentions[row]))
        places = [i for i, word in enumerate(self.scene.stems) if word in own and word[0] != "#"]
        for tags in (("NAME",), ("NOUN", "ORD", "ADJ"), ("VERB", "ADV")):
            for i in places:
                token = self.scene.tokens[i]
                if token.tag in tags and not (token.tag == "NAME" and self.scene.word(i - 1) in ("to", "from", "for")):
                    name = self.scene.name_at(i)
                    forms = {"NAME": f"{name}'s {column}", "NOUN": f"{column} of the {name}"}
                    return forms.get(token.tag, f"{column} ({name})")
        return f"{('first', 'second', 'third')[min(row, 2)]} {column}"

    def _fill_speeds(self) -> None:
        unit = self.units.name("speed")
        if not self.windy:
            for row in self.rows:
                if ("speed", row) not in self.cells and not (len(self.rows) != 2 and self._has_rest("speed", row)):
                    self.cells["speed", row] = self.sheet.unknown(self._label("speed", row), unit)
            return
        for role in ("still", "current"):
            given = next((self._value(entry) for entry in self.entries if entry.role == role), None)
            self.medium[role] = given or self.sheet.unknown(self.names[role], unit)
        for row, operator in enumerate("+-"):
            speed = apply(operator, self.medium["still"], self.medium["current"])
            if ("speed", row) in self.cells:
                self.sheet.equate(
                    speed, self.cells["speed", row], origin="the current adds one way and takes away the other"
                )
            else:
                self.cells["speed", row] = speed

    def _has_rest(self, column: str, row: int) -> bool:
        return all((other, row) in self.cells for other in ("speed", "time", "distance") if other != column)

    def _fill_times_and_distances(self, unsaid: Sequence[str]) -> None:
        equal = "distance" in unsaid and ("distance", 0) not in self.cells
        for row in self.rows:
            speed, time, distance = (self.cells.get((column, row)) for column in ("speed", "time", "distance"))
            if speed is None:
                assert time and distance
                self.cells["speed", row] = apply("/", distance, time)
            elif distance is not None and time is None:
                self.cells["time", row] = apply("/", distance, speed)
            else:
                time = self.cells["time", row] = time or self.sheet.unknown(
                    self._label("time", row), self.units.name("time")
                )
                if distance is None:
                    self.cells["distance", row] = times(speed, time)
                elif "time" in unsaid and isinstance(time, Unknown):
                    self.sheet.equate(apply("/", distance, speed), time, origin="time = distance / rate")
                else:
                    self.sheet.equate(times(speed, time), distance, origin=_LAW)
        if equal:
            self.sheet.equate(
                self.cells["distance", 0], self.cells["distance", 1], origin="both distances are the same"
            )

    def _sum(self, column: str) -> Expression:
        return added(self.cells[column, row] for row in self.rows)

    def _square(self) -> bool:
        """Whether the two rows run at right angles."""
        crossed = self.scene.has("meridian") and self.scene.has("parallel") and not self.scene.has("closing back")
        return len(self.rows) == 2 and (crossed or self.scene.has("perpendicular"))

    def _squares(self) -> Expression:
        return added(apply("^", self.cells["distance", row], constant(2)) for row in self.rows)

    def _gap(self, column: str) -> Expression:
        """The faster row's cell less the other's."""
        fast = self._faster()
        return apply("-", self.cells[column, fast], self.cells[column, 1 - fast])

    def _faster(self) -> int:
        a, b = (evaluate(self.cells["speed", row], ()) for row in (0, 1))
        return int(b > a or bool(self.mentions[1].cues & mask("fast")))

    def _relate(self, entry: Entry) -> None:
        column, comparison, span = entry.column, entry.figure.comparison, self._span(entry.figure)
        if entry.role == "sum" and column == "distance" and self._square():
            self.sheet.equate(self._squares(), apply("^", self._value(entry), constant(2)), span, "Pythagorean theorem")
        elif entry.role == "sum":
            pauses = [self._value(other) for other in self.entries if other.role == "pause" and column == "time"]
            self.sheet.equate(added([self._sum(column), *pauses]), self._value(entry), span, f"the {column}s add")
        elif entry.role == "gap":
            self.sheet.equate(self._gap(column), self._value(entry), span)
        elif entry.role == "mean":
            self.sheet.equate(self._sum("distance"), times(self._value(entry), self._sum("time")), span, _LAW)
        elif entry.role in ("more", "lead") and comparison:
            offset, other = self._value(entry), self.cells[column, 1 - entry.row]
            if entry.figure.measure == "percent":
                offset = times(offset, other)
            against = entry.role == "lead" or (column == "time" and entry.figure.has(">fast >slow"))
            self.sheet.equate(
                self.cells[column, entry.row], related(comparison, offset, other, -1 if against else 1), span
            )

    def _ask_parts(self, whole: Request, start: Figure | None) -> None:
        pieces = parts(self.scene, whole)
        menus = [options("motion-question", piece.marks) for piece in pieces]
        if menus[0] and menus[0][0][1] != "speed" and not any(menus[1:]):  # "how long until the bus and the car meet"
            pieces, menus = [whole], menus[:1]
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
        if (column, 0) not in self.cells:
            return False
        above, below = split_unit(request.unit if request.marks & mask(_MEASURE[column]) else self._usual(column))
        factor = 1 / self.units.factor(column, above, below)
        unit = (
            self.units.name(column)
            if factor == 1 or above is None
            else above.name + (f"/{below.name}" if below else "")
        )
        targets = self._targets(request, column, several)
        for value, label in targets:
            self.sheet.ask(rescaled(value, factor), label, unit, _LAW)
        return bool(targets)

    def _usual(self, column: str) -> Unit | None:
        """A time is answered in the unit in which all the problem's times are given."""
        units = {entry.figure.unit for entry in self.entries if entry.column == "time" and entry.role != "lead"}
        return units.pop() if column == "time" and len(units) == 1 else None

    def _ask_clock(self, start: Figure) -> bool:
        if ("time", 0) not in self.cells:
            return False
        together = len(self.rows) == 2 and (self.scene.has("opposite chase") or "time" in self.shared)
        elapsed = self.cells["time", 1 - self._later()] if together else self._sum("time")
        if self.units.time:
            elapsed = rescaled(elapsed, self.units.time.factor / 3600)
        self.sheet.answer(apply("+", start.value, elapsed), "time of day", None, "clock")
        return True

    def _later(self) -> int:
        """The row that sets out second."""
        for entry in self.entries:
            if entry.role == "lead" and entry.figure.comparison:
                return entry.row if entry.figure.comparison.sign > 0 else 1 - entry.row
        return 1

    def _given(self, column: str, row: int) -> bool:
        own = [entry for entry in self.entries if entry.column == column and entry.role in ("row", "both")]
        return any(entry.role == "both" or entry.row == row or column in self.shared for entry in own)

    def _targets(self, request: Request, column: str, several: bool) -> list[tuple[Expression, str]]:
        if column == "speed" and self.windy:
            return self._wind_targets(request, several)
        marks = request.marks | mask("alone") * any(e.role == "sum" and e.column == column for e in self.entries)
        rows = [row for row in self.rows if not self._given(column, row)]
        scope = "row" if len(self.rows) == 1 else next((s for _, s in options(f"motion-{column}", marks)), "row")
        if scope == "mean" and ("time", 0) in self.cells:
            return [(apply("/", self._sum("distance"), self._sum("time")), "average speed")]
        if scope == "gap" and len(self.rows) == 2:
            return [(self._gap(column), f"difference in {column}")]
        if column == "distance" and self._square() and not marks & mask("total each"):
            return [(apply("sqrt", self._squares()), "distance apart")]
        if scope == "sum" or (not rows and len(self.rows) > 1 and column != "speed"):
            return [(self._sum(column), f"total {column}")]
        if column in self.shared:
            rows = rows[:1]
        elif len(rows) > 1 and (scope != "each" or several):
            rows = self._named_rows(request, column, rows)
        return [(self.cells[column, row], self._label(column, row)) for row in rows]

    def _named_rows(self, request: Request, column: str, rows: list[int]) -> list[int]:
        first, stop = request.mention.first, request.mention.stop
        chased = self.scene.find("chase opposite until", first + 2, stop)
        mention = self.scene.mention(first, stop if chased == NONE else chased)
        if len(rows) == 2 and mention.cues & mask("fast slow") and not self.scene.cued(first + 1, "fast"):
            return [self._faster() if mention.cues & mask("fast") else 1 - self._faster()]
        mention = mention._replace(cues=mention.cues & ~mask("fast slow"))
        scores = [likeness(self.mentions[row], mention, self.common) for row in rows]
        if len(rows) == 2 and mention.cues & mask("former latter") and scores[0] == scores[1]:
            return [rows[bool(mention.cues & mask("latter"))]]
        if max(scores) > min(scores):
            return [rows[scores.index(max(scores))]]
        if column == "time" and any(entry.role == "lead" for entry in self.entries):
            return [self._later()]
        compared = [entry for entry in self.entries if entry.role == "more" and entry.column == "speed"]
        if compared and self.scene.has("supposed"):  # "had she gone faster ...": the trip asked about is the real one
            return [1 - compared[0].row]
        self.sheet.note("guessed question", -0.7)
        return rows

    def _wind_targets(self, request: Request, several: bool) -> list[tuple[Expression, str]]:
        roles = [role for _, role in options("motion-medium", request.marks)]
        if roles and roles[0] in ("helped", "hindered"):
            row = int(roles[0] == "hindered")
            return [(self.cells["speed", row], self._label("speed", row))]
        open_roles = [role for role in self.medium if isinstance(self.medium[role], Unknown)]
        chosen = open_roles if roles[:1] == ["each"] else [role for role in roles if role in open_roles][:1]
        return [(self.medium[role], "") for role in chosen]
