"""Each number of a problem with what it measures and what it is a rate of."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from ...algebra.expressions import Expression, Number, apply, constant
from ...text.reading import NONE, Quantity
from ...text.units import Unit, unit_at, unit_named
from .lexicon import mask
from .scene import NOBODY, Mention, Scene, stem

_SAME = Fraction(1)
_RATIOS: dict[tuple[str, str], Fraction] = {}  # dividing fractions is slow
_UNIT_PARTS: dict[str, tuple[Unit | None, Unit | None, str]] = {}  # by name, since hashing a Unit is slow
_MOST_UNITS = 1000
_PARTS = {"quarter": 4, "half": 2}  # of a unit, as in "40 cents for every quarter mile"
_HUGE = 10**30
_LISTING = frozenset((",", "and", "or"))
_MEASURES: dict[tuple[int, ...], str] = {
    (0, 0, 0, 1): "money", (0, 0, 1, 0): "time", (1, 0, 0, 0): "length", (1, 0, -1, 0): "speed",
    (0, 1, 0, 0): "bulk", (3, 0, 0, 0): "bulk",
}  # fmt: skip


@dataclass(slots=True)
class Comparison:
    """subject = scale × reference + sign × offset"""

    subject: Mention
    reference: Mention
    inner: Mention = NOBODY  # "dimes" in "7 more dimes than quarters": the surest sign of the subject
    scale: Expression | None = None
    sign: int = 0  # 0 where there is no offset
    stop: int = 0


@dataclass(slots=True, eq=False)
class Figure:
    quantities: tuple[int, ...]
    token: int
    stop: int  # the token after its unit and its "per"
    value: Expression  # 25/100 for 25%
    size: float
    measure: str
    unit: Unit | None = None  # for a rate, the unit above the line
    noun: str = ""
    per: str = ""
    per_unit: Unit | None = None
    marks: int = 0
    mention: Mention = NOBODY
    segment: tuple[int, int] = (0, 0)
    comparison: Comparison | None = None

    def has(self, names: str) -> bool:
        """Whether it has any of these marks."""
        return self.marks & mask(names) != 0

    def size_in(self, unit: Unit | None) -> float:
        factor = ratio(self.unit, unit)
        return self.size if factor is _SAME else self.size * factor.numerator / factor.denominator

    def to(self, unit: Unit | None) -> Expression:
        return rescaled(self.value, ratio(self.unit, unit))

    @property
    def key(self) -> str:
        """The same for two figures that measure the same kind of thing."""
        if self.measure == "flow":
            return "bulk" if self.unit else self.noun
        return self.noun if self.measure == "count" else self.measure


def ratio(source: Unit | None, target: Unit | None) -> Fraction:
    """What turns a number of one unit into a number of the other; 1 where they do not convert."""
    if source is None or target is None or source.name == target.name or source.dimension != target.dimension:
        return _SAME
    names = source.name, target.name
    return _RATIOS.get(names) or _RATIOS.setdefault(names, source.factor / target.factor)


def rescaled(value: Expression, factor: Fraction) -> Expression:
    if factor is _SAME or factor == 1:
        return value
    if factor < 1 and (factor.numerator == 1 or factor.denominator > 1000):
        return apply("/", value, constant(1 / factor))
    return apply("*", value, constant(factor))


def measure_of(unit: Unit) -> str:
    return "percent" if unit.name == "%" else _MEASURES.get(unit.dimension[:4], "other")


def money_unit(figures: list[Figure]) -> Unit | None:
    """The largest that is used: dollars where there are cents too."""
    largest = None
    for figure in figures:
        unit = figure.unit
        if figure.measure == "money" and unit and unit is not largest and (not largest or unit.factor > largest.factor):
            largest = unit
    return largest


def split_unit(unit: Unit | None) -> tuple[Unit | None, Unit | None]:
    """The units above and below the line."""
    if unit is not None and "/" in unit.name:
        above, _, below = unit.name.partition("/")
        return unit_named(above), unit_named(below)
    if unit is not None and measure_of(unit) == "speed":
        return Unit("nautical mile", (1, 0, 0, 0, 0, 0), unit.factor * 3600), unit_named("hour")
    return unit, None


def _parts_of(unit: Unit) -> tuple[Unit | None, Unit | None, str]:
    """The units above and below the line, and what the first measures."""
    if unit.name not in _UNIT_PARTS:
        above, below = split_unit(unit)
        parts = above, below, measure_of(above) if above else "count"
        if len(_UNIT_PARTS) >= _MOST_UNITS:
            return parts
        _UNIT_PARTS[unit.name] = parts
    return _UNIT_PARTS[unit.name]


def read_figures(scene: Scene) -> list[Figure]:
    figures: list[Figure] = []
    numbered = [
        _figure(scene, index, quantity)
        for index, quantity in enumerate(scene.reading.quantities)
        if quantity.role != "label"
    ]
    if scene.has("span"):
        numbered = sorted([*numbered, *_articles(scene, numbered)], key=lambda figure: figure.token)
    for figure in numbered:
        if not figures or figure.token > figures[-1].stop + 2:
            figures.append(figure)
        elif _glosses(scene, figures[-1], figure):
            figures[-1].stop = scene.words.index(")", figure.token) + 1
            figures[-1].quantities += figure.quantities
        elif _continues(scene, figures[-1], figure):
            _absorb(figures[-1], figure)
        else:
            figures.append(figure)
    for figure, following in zip(figures[-2::-1], figures[::-1], strict=False):
        if following.unit and scene.word(figure.stop) in _LISTING:
            _share_unit(scene, figure, following)
    if scene.has("tally"):
        figures = _without_sizes(scene, figures)
    if len(figures) > 2 and 1 in [figure.size for figure in figures]:
        figures = _without_conversions(scene, figures)
    return _by_the_dozen(scene, figures) if scene.has("per_dozen") else figures


def _without_sizes(scene: Scene, figures: list[Figure]) -> list[Figure]:
    """The 6 of "$90 per six-person tray" only says which tray is meant, wherever it comes again."""
    for rate, size in pairwise(figures):
        if size.token == rate.stop + 1 and scene.word(rate.stop) == "per" and size.has("attributive") and not size.unit:
            rate.per, rate.stop = stem(scene.tokens[min(size.token + 2, scene.size - 1)].lemma), size.token + 2
            rate.marks |= mask("per")
            repeats = [f for f in figures if (f.size, f.noun) == (size.size, size.noun) and f.has("attributive")]
            scene.asides.update(index for figure in repeats for index in figure.quantities)
            return [figure for figure in figures if figure not in repeats]
    return figures


def _without_conversions(scene: Scene, figures: list[Figure]) -> list[Figure]:
    """ "There are 5280 feet in 1 mile" gives no cell of any table."""
    for pair in zip(figures, figures[1:], strict=False):
        one, other = pair if pair[0].size == 1 else pair[::-1]
        if one.size == 1 and one.unit and other.unit and pair[1].token - pair[0].stop < 5 and not other.per:
            exact = ratio(one.unit, other.unit)
            if exact != 1 and abs(other.size / exact - 1) < 0.03 and not one.per and one.measure != "money":
                scene.conversions.append((one.unit, other.value, other.unit))
                scene.asides.update(one.quantities + other.quantities)
                figures = [figure for figure in figures if figure not in pair]
    return figures


def _by_the_dozen(scene: Scene, figures: list[Figure]) -> list[Figure]:
    """Where prices are for a dozen, the dozen is the unit and no number."""
    kept: list[Figure] = []
    for figure in figures:
        if kept and scene.cued(figure.token - 1, "per_dozen") and kept[-1].stop >= figure.token - 1:
            kept[-1].per, kept[-1].stop = "dozen", figure.stop
            kept[-1].marks |= mask("per")
            kept[-1].quantities += figure.quantities
            continue
        if scene.words[figure.token].endswith(("dozen", "dozens")) and isinstance(figure.value, Number):
            figure.value, figure.size = figure.value._replace(value=figure.value.value / 12), figure.size / 12
        kept.append(figure)
    return kept


def _articles(scene: Scene, numbered: list[Figure]) -> list[Figure]:
    """ "An hour later" and "takes a day" give a time with no number. The "an hour" of a rate does not."""
    found = []
    for i in range(1, scene.size - 1):
        if scene.cues[i] & mask("span") and not any(figure.token <= i <= figure.stop + 1 for figure in numbered):
            unit = unit_named(scene.words[i + 1])
            ordinal = scene.words[i] not in ("a", "an") and not scene.has("additional")
            if unit and (
                ordinal
                or scene.word(i + 3).endswith("half")
                or scene.cued(i + 2, "up down")
                or scene.cued(i - 1, "take after")
            ):
                found.append(Figure((), i, i + 2, constant(1), 1.0, "time", unit, marks=mask("time one")))
    return found


def _share_unit(scene: Scene, figure: Figure, following: Figure) -> None:
    """In "50 and 64 miles per hour" or "$6 and $7 a pound" the last number carries the unit for both."""
    between = scene.words[figure.stop : following.token]
    if not between or not _LISTING.issuperset(between) or figure.per:
        return
    if figure.unit is None or (
        figure.unit == following.unit and scene.find("fee", figure.token - 4, figure.token) == NONE
    ):
        figure.marks = figure.marks & ~mask(f"{figure.measure} small") | following.marks & mask(
            f"{following.measure} per"
        )
        figure.measure, figure.unit, figure.per, figure.per_unit = (
            following.measure, following.unit, following.per, following.per_unit,
        )  # fmt: skip
        if following.measure == "percent" and isinstance(figure.value, Number) and figure.stop == figure.token + 1:
            written = scene.reading.quantities[figure.quantities[0]].value
            figure.value, figure.size = Number(written / 100, figure.quantities[0]), float(written) / 100


def _figure(scene: Scene, index: int, quantity: Quantity) -> Figure:
    token, value = quantity.token, quantity.value
    unit, per_unit, measure = _parts_of(quantity.unit) if quantity.unit else (None, None, "count")
    if quantity.form == "clock":
        measure = "clock"
    top, bottom = value.as_integer_ratio()
    if measure == "percent":
        bottom *= 100
        value = Fraction(top, bottom)
    size = top / bottom if abs(top) < _HUGE * bottom else float(_HUGE)
    figure = Figure((index,), token, token + 1, Number(value, index), size, measure, unit, "", "", per_unit)
    hyphen = scene.reading.text.startswith("-", scene.tokens[token].end)
    found = unit_at(scene.words, token + 1) if unit and measure != "percent" else None
    if found and (written := _parts_of(found[0]))[2] == measure:
        figure.stop += found[1]
        figure.per_unit = per_unit or written[1]
    elif unit and quantity.form == "fraction" and scene.cued(token + 1 + (scene.word(token + 1) == "of"), "by"):
        figure.stop += 2 + (scene.word(token + 1) == "of")  # "half an hour" is no rate
    if quantity.noun != NONE:
        figure.noun = stem(scene.tokens[quantity.noun].lemma)
    if measure == "count" and token + 1 < scene.size and (hyphen or _compound(scene, token)):
        figure.noun = stem(scene.tokens[token + 1].lemma)
    elif measure == "count" and (not token < quantity.noun <= token + 4 or scene.cued(token + 1, "by")):
        figure.measure = "money" if _unmarked_money(scene, figure) else "count" if figure.noun else "bare"
    _read_tally(scene, figure, quantity)
    _read_per(scene, figure, quantity)
    if (
        figure.per_unit
        and measure_of(figure.per_unit) == "time"
        and figure.measure != "money"
        and measure in ("length", "bulk", "count")
    ):
        figure.measure = "speed" if measure == "length" else "flow"
    figure.marks = mask(figure.measure) | _shape(scene, figure, quantity, hyphen)
    return figure


def _read_tally(scene: Scene, figure: Figure, quantity: Quantity) -> None:
    """What is counted, where the word after the number does not say it."""
    i = figure.token
    if figure.unit:
        if scene.word(i + 1) == "feet" and "heads" in scene.present:
            figure.measure, figure.noun, figure.unit, figure.stop = "count", "leg", None, i + 1
    elif "point" in scene.present and not i < quantity.noun <= i + 2 and scene.find("score", i - 2, i) != NONE:
        if not scene.has("average"):
            figure.measure, figure.noun = "count", "point"
    elif figure.measure == "count" and i + 2 < scene.size and scene.tokens[i + 1].quantity != NONE:
        figure.noun = "" if scene.cued(i + 2, "tally") else figure.noun  # "26 2-point questions" counts no points


def _unmarked_money(scene: Scene, figure: Figure) -> bool:
    """A price written with no sign: "cost 20", "0.19 per mile", "7.50 each"."""
    i = figure.token
    if scene.word(i + 1) in ("times", "more", "less", "fewer", "of") or scene.tokens[i].word.isalpha():
        return False
    priced = scene.find("price_word priced", i - 3, i) != NONE and scene.word(i - 1) != "of"
    priced = priced or (scene.word(i - 1) == "of" and scene.cued(i - 2, "price_word takings"))
    cents = scene.words[i][-3:-2] == "." and scene.has("money_word invest coin blend first_part")
    return cents or (priced and (i + 1 == scene.size or scene.tokens[i + 1].tag not in ("NOUN", "ADJ")))


def _read_per(scene: Scene, figure: Figure, quantity: Quantity) -> None:
    if figure.per_unit:
        figure.per = stem(figure.per_unit.name)
        return
    if quantity.per == NONE and figure.measure in ("bare", "percent") and not scene.cued(figure.stop, "by periodic"):
        return
    i = figure.stop + (figure.measure == "count" and quantity.noun == figure.stop)
    word = scene.word(i)
    if word == "to" and scene.word(i + 1) == "the" and figure.unit and (below := unit_at(scene.words, i + 2)):
        figure.per_unit, figure.per, figure.stop = below[0], stem(below[0].name), i + 2 + below[1]
        return
    if (figure.measure == "money" or word == "of") and not scene.cued(i, "by"):  # "$7 to make each lamp"
        for stop, word in enumerate(scene.words[i : i + 4], i):
            if word in {"each", "every", "per", "and", ",", ".", "plus"}:
                i = stop if scene.cued(stop, "by") and (figure.measure == "money" or word == "per") else i
                break
    i += scene.word(i) == "for" and scene.word(i + 1) in ("each", "every")
    j = i + 1 + (i + 2 < scene.size and scene.tokens[i + 1].tag == "ADJ")
    if scene.cued(i, "by") and j < scene.size and scene.tokens[j].quantity == NONE:
        if scene.words[j] in _PARTS and scene.tokens[j].quantity == NONE and unit_at(scene.words, j + 1):
            figure.value, j = apply("*", figure.value, constant(_PARTS[scene.words[j]])), j + 1
        found = unit_at(scene.words, j)
        if found or (scene.tokens[j].tag == "NOUN" and (scene.word(i) not in ("a", "an") or figure.measure == "money")):
            figure.per_unit = found[0] if found else None
            figure.per = stem(found[0].name if found else scene.tokens[j].lemma)
            figure.stop = (
                j + (found[1] if found else 0)
                if i <= figure.stop + 1 and not scene.cued(i - 1, "up down")
                else figure.stop
            )
            return
    if figure.measure == "money" and "hourly" in scene.words[max(figure.token - 4, 0) : figure.token]:
        figure.per, figure.per_unit = "hour", unit_named("hour")
    elif scene.cued(i, "periodic") or (figure.measure == "money" and scene.word(i) in ("day", "week", "month", "hour")):
        figure.per_unit = unit_named(scene.words[i].removesuffix("ly").replace("dai", "day"))
        figure.per = stem(figure.per_unit.name) if figure.per_unit else ""
    elif quantity.per != NONE and scene.tokens[quantity.per].tag == "NOUN":
        each = (
            scene.find("apiece", max(quantity.per - 2, 0), quantity.per) != NONE
            and scene.words[quantity.per - 1] != "per"
        )
        if any(token.quantity != NONE for token in scene.tokens[figure.token + 1 : quantity.per]):
            return
        if each or (figure.measure == "money" and (scene.cued(i, "apiece") or scene.word(quantity.per - 1) == "per")):
            found = unit_at(scene.words, quantity.per)
            figure.per = stem(found[0].name if found else scene.tokens[quantity.per].lemma)
            figure.per_unit = found[0] if found and measure_of(found[0]) == "money" else None


def _shape(scene: Scene, figure: Figure, quantity: Quantity, hyphen: bool) -> int:
    size, after = figure.size, figure.stop + (hyphen and figure.unit is None)
    before_noun = after < scene.size and scene.tokens[after].tag in ("NOUN", "ADJ") and bool(scene.stems[after])
    marks = mask("per") if figure.per else 0
    before_noun = before_noun or (hyphen and scene.cued(figure.token + 1, "tally") and scene.word(after) in _LISTING)
    if before_noun and (hyphen or figure.unit is not None or _compound(scene, figure.token)):
        marks |= mask("attributive")
    if size % 1:
        marks |= mask("decimal")
        if quantity.form == "fraction" and size < 1:
            marks |= mask("fraction half" if size == 0.5 and figure.unit is None else "fraction")
    elif size < 4:
        marks |= mask("one") if size == 1 else 0
        marks |= mask("small") if size > 0 and figure.unit is None and figure.measure != "clock" else 0
    elif 1900 <= size <= 2100 and figure.unit is None and scene.cued(figure.token - 1, "dating"):
        marks |= mask("year")
    for question in scene.reading.questions:
        if question.first <= figure.token < question.stop:
            marks |= mask("asking")
    return marks | mask("digits") if quantity.form == "digits" else marks


def _compound(scene: Scene, token: int) -> bool:
    """Whether a singular noun stands between the number and what is counted, as in "4 point questions"."""
    if token + 2 >= scene.size:
        return False
    return scene.cued(token + 1, "tally") and scene.words[token + 1] == scene.tokens[token + 1].lemma


def _glosses(scene: Scene, last: Figure, figure: Figure) -> bool:
    """Whether it says the same again in brackets: "30 minutes (half an hour)"."""
    bracketed = scene.word(last.stop) == "(" and figure.token == last.stop + 1 and ")" in scene.words[figure.token :]
    return bracketed and abs(figure.size_in(last.unit) - last.size) < 1e-9


def _continues(scene: Scene, last: Figure, figure: Figure) -> bool:
    """Whether the two are one measure, as in "1 hour and 45 minutes"."""
    if (
        last.measure == "time"
        and figure.size == 0.5
        and scene.words[last.stop : figure.token] in (["and"], ["and", "a"])
    ):
        figure.unit = last.unit if figure.measure != "time" else figure.unit
        return True
    touching = figure.token == last.stop or (figure.token == last.stop + 1 and scene.word(last.stop) == "and")
    return (
        touching
        and last.measure in ("time", "bulk", "length")
        and 1 < ratio(last.unit, figure.unit) <= 60
        and not figure.per
    )


def _absorb(last: Figure, figure: Figure) -> None:
    last.value = apply("+", last.value, figure.to(last.unit))
    last.size += figure.size_in(last.unit)
    last.quantities += figure.quantities
    last.stop = figure.stop
