"""A train that passes a pole, a platform or another train: relative speed × time = the lengths together."""

from functools import partial

from ...algebra.expressions import Expression, apply, constant
from ...text.reading import NONE
from ...text.units import unit_named
from .figures import Figure, ratio, rescaled, split_unit
from .journey import Units
from .lexicon import mask
from .placing import Placement, Table, best_role
from .requests import Request, parts
from .scene import Scene
from .sheet import Sheet, added, times

_LAW = "relative speed × time = the lengths together"
_LONGEST_TRAIN = 5000  # metres, with room for a tunnel


def is_crossing(scene: Scene, figures: list[Figure]) -> bool:
    """Whether a train's own length counts. Two trains 300 miles apart that pass each other are only points."""
    if not scene.has("train") or not scene.has("cross"):
        return False
    metres = [figure.size * float(figure.unit.factor) for figure in figures if figure.unit and figure.has("length")]
    if metres:
        return max(metres) <= _LONGEST_TRAIN
    return scene.has("extent") and not any(figure.unit == unit_named("hour") for figure in figures)


def tables(scene: Scene, figures: list[Figure], requests: list[Request]) -> list[Table]:
    if not requests or not is_crossing(scene, figures):
        return []
    return [Table("crossing", figures, [0] * len(figures), partial(_write, scene, requests[-1]))]


def _column(request: Request) -> str:
    if request.marks & mask("<extent") and not request.marks & mask("<duration"):
        return "distance"
    column = best_role("motion-question", request.marks)
    return "time" if column == "clock" or not column else column


def _write(scene: Scene, request: Request, placement: Placement) -> list[Sheet | None]:
    if any(len(placement.of(role)) > 2 for role in ("length", "speed", "time")):
        return []
    pieces = [piece for piece in parts(scene, request) if piece.marks & mask("<head")] or [request]
    return [_Crossing(scene, placement).write(pieces)]


class _Crossing:
    def __init__(self, scene: Scene, placement: Placement) -> None:
        self.scene, self.placement = scene, placement
        self.sheet = Sheet("crossing", placement)
        self.lengths, self.speeds, self.spans = (placement.of(role) for role in ("length", "speed", "time"))
        length = min((f.unit for f in self.lengths if f.unit), key=lambda unit: unit.factor, default=None)
        self.units = Units(length or unit_named("meter"), self.spans[0].unit if self.spans else unit_named("second"))
        self.sought: dict[str, Expression] = {}  # in the table's units

    def write(self, requests: list[Request]) -> Sheet | None:
        for request in requests:
            self.sheet.ask(self._open(_column(request), request))
        spans = [figure.to(self.units.time) for figure in self.spans]
        spans += [self.sought["time"]] if "time" in self.sought else []
        written = self._once(spans[0]) if len(spans) == 1 else len(spans) == 2 and self._twice(spans)
        return self.sheet if written else None

    def _open(self, column: str, request: Request | None = None) -> Expression:
        """An unknown in the unit in which it is asked for, or else in that of the problem's own figures."""
        asked = request.unit if request else None
        if column == "speed":
            above, below = split_unit(asked) if request and request.marks & mask("speed") else self.units
            if self.speeds and not asked:
                above, below = self.speeds[0].unit, self.speeds[0].per_unit
            unknown = self.sheet.unknown("speed of the train", Units(above, below).name("speed"))
            self.sought[column] = rescaled(unknown, self.units.factor("speed", above, below))
            return unknown
        own = self.units.time if column == "time" else self.units.length
        unit = asked if ratio(own, asked) != 1 else own
        thing = self.scene.find("fixture train", request.mention.first, request.mention.stop) if request else NONE
        label = f"length of the {self.scene.tokens[thing].lemma if thing != NONE else 'train'}"
        unknown = self.sheet.unknown("time" if column == "time" else label, unit.name if unit else None)
        self.sought[column] = rescaled(unknown, ratio(unit, own))
        return unknown

    def _relative_speed(self) -> Expression | None:
        given = sorted(self.speeds, key=lambda figure: -figure.size)
        speeds = [rescaled(f.value, self.units.factor("speed", f.unit, f.per_unit)) for f in given]
        speeds = [self.sought["speed"], *speeds] if "speed" in self.sought else speeds
        if len(speeds) != 2:
            return speeds[0] if len(speeds) == 1 else None
        if not self.scene.has("closing same_way"):
            self.sheet.note("guessed direction", -0.9)
        trains = len(self.lengths) == 2 and not self.scene.has("same_way")
        return apply("+" if self.scene.has("closing") or trains else "-", *speeds)

    def _once(self, time: Expression) -> bool:
        speed = self._relative_speed()
        lengths = [figure.to(self.units.length) for figure in self.lengths]
        lengths += [self.sought["distance"]] if "distance" in self.sought else []
        if speed is None or not 1 <= len(lengths) <= 2:
            return False
        if len(lengths) == 1 and self.scene.has("alike") and not self.scene.has("point_like"):
            lengths = [times(constant(2), lengths[0])]
        elif len(lengths) == 1 and not self.scene.has("point_like"):
            self.sheet.note("one length is missing", -2)
        lengths += [figure.to(self.units.length) for figure in self.placement.of("gap")]
        self.sheet.equate(times(speed, time), added(lengths), origin=_LAW)
        return True

    def _twice(self, spans: list[Expression]) -> bool:
        """One train at one speed passes two things. Of those with a length, the longer takes the longer time."""
        fixed = [figure for figure in self.lengths if self._is_fixture(figure)]
        own = [figure.to(self.units.length) for figure in self.lengths if figure not in fixed]
        things = [figure.to(self.units.length) for figure in sorted(fixed, key=lambda figure: figure.size)]
        if "distance" in self.sought and (own or (not things and self.speeds)):
            things.append(self.sought.pop("distance"))
        if len(own) > 1 or len(self.speeds) > 1 or not things or len(things) + self.scene.has("point_like") != 2:
            return False
        if not own and "distance" not in self.sought:
            self._open("distance")
        if not self.speeds and "speed" not in self.sought:
            self._open("speed")
        train, speed = own[0] if own else self.sought["distance"], self._relative_speed()
        if len(self.spans) == 2:
            spans = [figure.to(self.units.time) for figure in sorted(self.spans, key=lambda figure: figure.size)]
        elif self.scene.find("point_like", 0, self.spans[0].segment[1]) == NONE:
            spans.reverse()
        ways = [train] * (len(things) == 1) + [apply("+", train, thing) for thing in things]
        for way, span in zip(ways, spans, strict=True):
            self.sheet.equate(times(speed or constant(0), span), way, origin=_LAW)
        return speed is not None

    def _is_fixture(self, figure: Figure) -> bool:
        """By the nearest noun: "a 300 m platform", "a bridge of length 300 m"."""
        near = [*range(figure.stop, figure.stop + 2), *range(figure.token - 1, figure.token - 6, -1)]
        return self.scene.cued(next((i for i in near if self.scene.cued(i, "fixture train")), NONE), "fixture")
