"""One placement of the figures in a table of speed, time and distance, written as equations."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ...algebra.expressions import Expression, Unknown, apply, constant
from ...algebra.numeric import evaluate
from ...text.reading import Span
from ...text.units import Unit
from .comparisons import related
from .figures import Figure, ratio, rescaled
from .lexicon import mask
from .placing import Placement
from .scene import NOBODY, Mention, Scene, joined
from .sheet import Sheet, added, times

LAW = "distance = rate × time"
MEASURE = {"speed": "speed", "time": "time", "distance": "length"}
_MEDIA = {
    medium: dict(zip(("still", "current", "helped", "hindered"), names, strict=True))
    for medium, names in {
        "water": ("speed in still water", "speed of the current", "downstream", "upstream"),
        "air": ("speed in still air", "speed of the wind", "with the wind", "against the wind"),
        "belt": ("speed on still ground", "speed of the walkway", "with the walkway", "against the walkway"),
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


def is_scale_free(entries: Sequence[Entry]) -> bool:
    """Whether only one column has a measure, so that the length of the trip cancels."""
    measured = {entry.column for entry in entries if entry.figure.unit and entry.figure.measure != "percent"}
    return len(measured) == 1 and "distance" not in measured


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

    def write(self, weight: float, unsaid: Sequence[str]) -> Sheet | None:
        self.sheet.setup.score += weight
        for entry in self.entries:
            if entry.role in ("row", "both", "each"):
                for row in (entry.row,) if entry.role == "row" else self.rows:
                    if (entry.column, row) in self.cells:
                        return None
                    self.cells[entry.column, row] = self._value(entry)
        for column in unsaid:
            self._share(column)
        full = any(all((column, row) in self.cells for column in MEASURE) for row in self.rows)
        if full and not self.windy and not self.sheet.setup.unknowns:
            return None
        self._fill_speeds()
        if any(entry.column != "speed" or entry.role == "mean" for entry in self.entries) or unsaid:
            self._fill_times_and_distances(unsaid)
        for entry in self.entries:
            self._relate(entry)
        if self.sheet.open == 1 and not unsaid and is_scale_free(self.entries) and ("distance", 0) in self.cells:
            self.sheet.equate(self.total("distance"), constant(1), origin="the distance cancels, so it is taken as 1")
        if self.sheet.open:
            return None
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
        if known is None and is_scale_free(self.entries):
            known = constant(1)
            self.sheet.setup.assumptions.append(f"the {column} of each leg cancels, so it is taken as 1")
        if known is None and column != "distance":
            known = self.sheet.unknown(column, self.units.name(column))
        if known is not None:
            self.cells[column, 0] = self.cells[column, 1] = known

    def label(self, column: str, row: int) -> str:
        if len(self.rows) == 1 or column in self.shared:
            return column
        if self.windy:
            return f"{column} {self.names['hindered' if row else 'helped']}"
        own = self.mentions[row].words.difference(*(m.words for m in self.mentions if m is not self.mentions[row]))
        places = [i for i, word in enumerate(self.scene.stems) if word in own and word[0] != "#"]
        subjects = {clause.subject for clause in self.scene.reading.clauses}
        for i in places:
            token = self.scene.tokens[i]
            if token.tag == "NAME" and (i in subjects or self.scene.word(i + 1) == "'s"):
                return f"{self.scene.reading.words(i, i + 1)}'s {column}"
            if token.tag in ("NOUN", "ADJ", "ORD", "LETTER") and (i in subjects or token.head in subjects):
                return f"{column} of the {self.scene.name_at(i)}"
        for i in places:
            if self.scene.cued(i, "gait"):
                return f"{column} ({self.scene.tokens[i].lemma})"
        if self.scene.has("back") and len(self.rows) == 2:
            back = [bool(mention.cues & mask("back")) for mention in self.mentions]
            return f"{column} {'back' if (back[row] if back[0] != back[1] else row) else 'out'}"
        return f"{('first', 'second', 'third')[min(row, 2)]} {column}"

    def _fill_speeds(self) -> None:
        unit = self.units.name("speed")
        if not self.windy:
            for row in self.rows:
                if ("speed", row) not in self.cells and not (len(self.rows) != 2 and self._has_rest("speed", row)):
                    self.cells["speed", row] = self.sheet.unknown(self.label("speed", row), unit)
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
                    self.label("time", row), self.units.name("time")
                )
                if distance is None:
                    self.cells["distance", row] = times(speed, time)
                elif "time" in unsaid and isinstance(time, Unknown):
                    self.sheet.equate(apply("/", distance, speed), time, origin="time = distance / rate")
                else:
                    self.sheet.equate(times(speed, time), distance, origin=LAW)
        if equal:
            self.sheet.equate(
                self.cells["distance", 0], self.cells["distance", 1], origin="both distances are the same"
            )

    def total(self, column: str) -> Expression:
        return added(self.cells[column, row] for row in self.rows)

    def square(self) -> bool:
        """Whether the two rows run at right angles."""
        crossed = self.scene.has("meridian") and self.scene.has("parallel") and not self.scene.has("closing back")
        return len(self.rows) == 2 and (crossed or self.scene.has("perpendicular"))

    def squares(self) -> Expression:
        return added(apply("^", self.cells["distance", row], constant(2)) for row in self.rows)

    def gap(self, column: str) -> Expression:
        """The faster row's cell less the other's."""
        fast = self.faster()
        return apply("-", self.cells[column, fast], self.cells[column, 1 - fast])

    def faster(self) -> int:
        a, b = (evaluate(self.cells["speed", row], ()) for row in (0, 1))
        if a == a and b == b:  # neither is NaN, as one with an unknown in it is
            return int(b > a)
        leaning = [bool(m.cues & mask("fast")) - bool(m.cues & mask("slow overtaken")) for m in self.mentions]
        if leaning[0] != leaning[1]:
            return int(leaning[1] > leaning[0])
        return int(a == a) if not self.scene.has("slow") or self.scene.has("fast") else int(b == b)

    def _relate(self, entry: Entry) -> None:
        column, comparison, span = entry.column, entry.figure.comparison, self._span(entry.figure)
        if entry.role == "sum" and column == "distance" and self.square():
            self.sheet.equate(self.squares(), apply("^", self._value(entry), constant(2)), span, "Pythagorean theorem")
        elif entry.role == "sum":
            pauses = [self._value(other) for other in self.entries if other.role == "pause" and column == "time"]
            self.sheet.equate(added([self.total(column), *pauses]), self._value(entry), span, f"the {column}s add")
        elif entry.role == "gap":
            self.sheet.equate(self.gap(column), self._value(entry), span)
        elif entry.role == "share":
            self.sheet.equate(self.cells[column, entry.row], times(entry.figure.value, self.total(column)), span)
        elif entry.role == "mean":
            self.sheet.equate(self.total("distance"), times(self._value(entry), self.total("time")), span, LAW)
        elif entry.role in ("more", "lead") and comparison:
            offset, other = self._value(entry), self.cells[column, 1 - entry.row]
            if entry.figure.measure == "percent":
                offset = times(offset, other)
            against = entry.role == "lead" or (column == "time" and entry.figure.has(">fast >slow"))
            self.sheet.equate(
                self.cells[column, entry.row], related(comparison, offset, other, -1 if against else 1), span
            )
