"""Two cases of one law: proportions, direct, inverse and joint variation, and a line through two points."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from ...algebra.expressions import Expression, apply, constant
from ...text.reading import NONE
from ...text.units import Unit
from .figures import Figure, ratio, rescaled
from .lexicon import mask
from .placing import Placement, Table, best_role
from .requests import Request
from .samples import share_of_whole
from .scene import Mention, Scene, stem
from .sheet import Sheet, times

_POWERS = (("root", Fraction(1, 2)), ("square", Fraction(2)), ("cube", Fraction(3)))
_MEASURED = {"money": "cost", "time": "time", "length": "distance", "speed": "speed"}


class _Value(NamedTuple):
    value: Expression
    unit: Unit | None
    figure: Figure


class _Term(NamedTuple):
    """A quantity named in a statement of variation, with its power; the subject's is 0."""

    mention: Mention
    power: Fraction


def tables(scene: Scene, figures: list[Figure], requests: list[Request]) -> list[Table]:
    if not requests or not 2 <= len(figures) <= 8 or any(figure.comparison for figure in figures):
        return []
    if (
        len(figures) > 4
        and not scene.has("vary linear fee crew proportion lasting")
        and not any(f.has("year") for f in figures)
    ):
        return []
    return [Table("proportion", figures, [0] * len(figures), partial(_write, scene, _terms(scene), requests))]


def _write(scene: Scene, terms: list[_Term], requests: list[Request], placement: Placement) -> Iterator[Sheet | None]:
    figures = placement.of("value")
    if len(figures) == 3 and not terms and (sheet := share_of_whole(scene, placement, requests[-1])):
        yield sheet
        return
    columns = _columns(scene, figures, terms)
    shape = sorted(len(values) for values in columns.values())
    if shape[:1] == [1] and set(shape[1:]) == {2}:
        yield _vary(scene, Sheet("proportion", placement), columns, terms, requests[-1])
    elif shape in ([2, 3], [2, 2]):
        yield _line(scene, Sheet("line", placement), columns, requests)
    elif shape == [1, 1] and terms and requests[-1].marks & mask("constant"):
        yield _constant(Sheet("variation constant", placement), columns, terms)


def _terms(scene: Scene) -> list[_Term]:
    """ "y varies directly as x and inversely as the square of z" gives y, x and z."""
    verb = scene.find("vary", 0, scene.size)
    if verb == NONE:
        return []
    first, stop = scene.sentence(verb)
    stop = next(
        (i for i in range(verb + 1, stop) if scene.tokens[i].quantity != NONE or scene.cued(i, "condition")), stop
    )
    if stop < scene.size and scene.tokens[stop].quantity != NONE:  # "... as q and p = 6"
        stop = max(scene.segment(stop)[0], verb + 1) if scene.segment(stop)[0] > verb else stop
    subject = scene.mention(max(first, scene.segment(verb)[0]), verb)
    sign = -1 if scene.find("inverse", max(verb - 2, 0), verb) != NONE else 1
    terms = [_Term(subject, Fraction(0))]
    cuts = [verb, *(i for i in range(verb, stop) if scene.words[i] == "and"), stop]
    for a, b in zip(cuts, cuts[1:], strict=False):
        mention = scene.mention(a, b)
        sign = -1 if mention.cues & mask("inverse") else 1 if mention.cues & mask("direct") else sign
        terms.append(_Term(mention, sign * next((p for cue, p in _POWERS if mention.cues & mask(cue)), Fraction(1))))
    return terms


def _letter(scene: Scene, figure: Figure) -> str:
    i = figure.token - 2
    named = scene.word(i + 1) in ("=", "is", "equals") and len(scene.word(i)) == 1 and scene.word(i).isalpha()
    return scene.words[i] if named else ""


def _column(scene: Scene, figure: Figure) -> str:
    letter = _letter(scene, figure)
    if letter:
        return letter
    if figure.measure == "length" and scene.has("vary"):  # "2 inches wide", "a depth of 4 inches"
        places = (figure.stop, figure.token - 2)
        for side in ("width", "depth", "height", "radius"):
            if any(scene.cued(i, side) for i in places):
                return side
    if scene.has("shadow"):
        near = scene.find("shadow", max(figure.token - 6, figure.segment[0]), figure.stop + 2)
        tall = figure.has(">tall") or (near < figure.token and scene.find("tall", near, figure.token) != NONE)
        return "shadow" if near != NONE and not tall else "height"
    return figure.unit.name if figure.unit else figure.noun


def _columns(scene: Scene, figures: list[Figure], terms: list[_Term]) -> dict[str, list[_Value]]:
    """The figures by what they measure. "5 mg per pound" gives 5 mg and 1 pound."""
    columns: dict[str, list[_Value]] = defaultdict(list)
    rates = [figure for figure in figures if figure.per]
    for figure in figures:
        compound = figure.per_unit and (terms or len(figures) > 2) and (len(rates) > 1 or terms or figure.has("time"))
        key = _column(scene, figure) + (f"/{figure.per}" if compound else "")
        columns[key].append(_Value(figure.value, figure.unit, figure))
    if len(figures) == 2 and len(rates) == 1 and not terms:
        rate = rates[0]
        below = _Value(constant(1), rate.per_unit, rate)
        columns[rate.per_unit.name if rate.per_unit else rate.per].append(below)
    if len(columns) == 1 and len(figures) == 3:
        return _by_substance(scene, figures)
    singles = [key for key, values in columns.items() if len(values) == 1]
    if len(singles) == 3:
        _merge_convertible(columns, singles)
    return {key: sorted(values, key=lambda value: value.figure.token) for key, values in columns.items()}


def _by_substance(scene: Scene, figures: list[Figure]) -> dict[str, list[_Value]]:
    """ "2 cups of flour to 3 cups of milk": one unit, so the words after it decide."""
    columns: dict[str, list[_Value]] = defaultdict(list)
    for figure in figures:
        after = range(figure.stop, min(figure.stop + 3, figure.segment[1]))
        words = [scene.stems[i] or scene.words[i] for i in after if _names_a_measure(scene, i)]
        columns[words[0] if words else ""].append(_Value(figure.value, figure.unit, figure))
    return _by_wording(scene, figures) if "" in columns or len(columns) != 2 else columns


def _names_a_measure(scene: Scene, i: int) -> bool:
    return scene.tokens[i].quantity == NONE and (bool(scene.stems[i]) or scene.cued(i, "longer"))


def _by_wording(scene: Scene, figures: list[Figure]) -> dict[str, list[_Value]]:
    """ "A house worth $90,000 ... a house worth $70,000": the third figure is worded like one of the first two."""
    if not scene.has("proportion vary"):
        return {}
    before = [[token.lemma for token in scene.tokens[max(f.token - 2, 0) : f.token]] for f in figures]
    alike = [k for k in (0, 1) if before[k] == before[2]] or [k for k in (0, 1) if before[k][-1:] == before[2][-1:]]
    if len(alike) != 1:
        return {}
    values = [_Value(figure.value, figure.unit, figure) for figure in figures]
    return {"given": [values[alike[0]], values[2]], "sought": [values[1 - alike[0]]]}


def _merge_convertible(columns: dict[str, list[_Value]], singles: list[str]) -> None:
    """Minutes and hours are one column; of three units of one dimension, the two that are nearest in size."""
    pairs = []
    for k, a in enumerate(singles):
        for b in singles[:k]:
            one, two = columns[a][0].unit, columns[b][0].unit
            if one and two and one.dimension == two.dimension and any(one.dimension):
                pairs.append((max(ratio(one, two), ratio(two, one)), a, b))
    if pairs:
        _, a, b = min(pairs)
        columns[b] += columns.pop(a)


def _term_of(scene: Scene, terms: list[_Term], key: str, values: list[_Value]) -> int:
    """Which term a column is: by letter, by the words beside its figures, or by what its unit measures."""
    scores = []
    for term in terms:
        words = scene.words[term.mention.first : term.mention.stop]
        score = 3.0 * (key in words or stem(key) in term.mention.words)
        for value in values:
            figure = value.figure
            near = scene.mention(max(figure.token - 4, figure.segment[0]), min(figure.stop + 2, scene.size))
            score += 0.5 * len(near.words & term.mention.words)
        named = best_role("dimension", values[0].figure.marks)
        scores.append(score + 2 * bool(named and term.mention.cues & mask(named)))
    return scores.index(max(scores)) if scores.count(max(scores)) == 1 else NONE


def _powers(
    scene: Scene, columns: dict[str, list[_Value]], terms: list[_Term], sheet: Sheet
) -> dict[str, Fraction] | None:
    """For each column, its power in the stated law, or else in a product that is the same in both cases."""
    if not terms:
        return _implied_powers(scene, columns, sheet)
    if len(terms) != len(columns):
        return None
    chosen = {key: _term_of(scene, terms, key, values) for key, values in columns.items()}
    taken = [term for term in chosen.values() if term != NONE]
    if len(set(taken)) < len(taken):
        chosen, taken = dict.fromkeys(chosen, NONE), []
    free = [k for k in range(len(terms)) if k not in taken]
    if len(free) > 1 and any(abs(term.power) != 1 for term in terms[1:]) or len(free) > 2:
        sheet.note("guessed binding", -1)
    for key in sorted(chosen, key=lambda key: len(columns[key])):
        chosen[key] = free.pop(0) if chosen[key] == NONE else chosen[key]
    sheet.note("stated variation")
    return {key: terms[k].power for key, k in chosen.items()}


def _implied_powers(scene: Scene, columns: dict[str, list[_Value]], sheet: Sheet) -> dict[str, Fraction] | None:
    """What is made grows with the workers and with the time; with nothing made, more workers take less time."""
    roles = {key: best_role("effort", values[0].figure.marks) for key, values in columns.items()}
    first = next(iter(columns))
    if len(columns) == 3 and "crew" not in roles.values() and columns[first][0].figure.measure == "count":
        roles[first] = "crew"  # "5 cats eat 10 pounds in 4 days": the doers come first
    efforts = [key for key, role in roles.items() if role]
    inverse = len(set(roles.values()) - {""}) > 1 and "time" in roles.values()
    if len(columns) == 2 and not inverse:
        return dict(zip(columns, (Fraction(1), Fraction(-1)), strict=True))
    if not inverse or len(columns) - len(efforts) > 1 or (len(columns) > 2 and "crew" not in roles.values()):
        return None
    if len(columns) == 2 and "crew" in roles.values() and not scene.has("lasting"):  # "7 people ride in 5 minutes"
        return dict(zip(columns, (Fraction(1), Fraction(-1)), strict=True))
    sheet.note("inverse proportion", -0.3)
    return {key: Fraction(1 if role else -1) for key, role in roles.items()}


def _raised(value: Expression, power: Fraction) -> Expression:
    if power == Fraction(1, 2):
        return apply("sqrt", value)
    return value if power == 1 else apply("^", value, constant(power))


def _case(values: dict[str, Expression], powers: dict[str, Fraction], factor: Expression | None = None) -> Expression:
    above: Expression = factor or constant(1)
    below: Expression = constant(1)
    for key, value in values.items():
        if powers[key] > 0:
            above = times(above, _raised(value, powers[key]))
        else:
            below = times(below, _raised(value, -powers[key]))
    return above if below == constant(1) else apply("/", above, below)


def _apart(scene: Scene, a: Figure, b: Figure) -> int:
    first, last = sorted((a.token, b.token))
    sentences = scene.tokens[last].sentence - scene.tokens[first].sentence
    return (
        40 * sentences
        + 20 * (a.has("asking") != b.has("asking"))
        + 6 * sum(scene.opens[first + 1 : last + 1])
        + 12 * (scene.find("beside", first, last) != NONE)
        + last
        - first
    )


def _vary(
    scene: Scene, sheet: Sheet, columns: dict[str, list[_Value]], terms: list[_Term], request: Request
) -> Sheet | None:
    powers = _powers(scene, columns, terms, sheet)
    if powers is None:
        return None
    sought = next(key for key, values in columns.items() if len(values) == 1)
    lone = columns[sought][0]
    subject = next((key for key, power in powers.items() if not power), None)
    if not terms:
        powers = {key: power * powers[sought] for key, power in powers.items()}
        sheet.note(*_fit(scene, request, sought, lone, columns))
    unit = request.unit if ratio(lone.unit, request.unit) != 1 else lone.unit
    below = lone.figure.per_unit if "/" in sought else None
    label = sought if len(sought) == 1 or sought in ("height", "shadow") else _label(scene, request, lone.figure)
    name = unit and unit.name + (f"/{below.name}" if below else "")
    known = {sought: rescaled(lone.value, ratio(lone.unit, unit))}
    wanted: dict[str, Expression] = {sought: sheet.unknown(label, name, signed=len(sought) == 1)}
    for key, values in columns.items():
        if key != sought:
            old, new = sorted(values, key=lambda value: _apart(scene, lone.figure, value.figure))
            if not terms and old.figure is not lone.figure:
                _check_cases(scene, sheet, lone.figure, old.figure, new.figure)
            known[key], wanted[key] = old.value, rescaled(new.value, ratio(new.unit, old.unit))
    if subject is None:
        sheet.equate(_case(wanted, powers), _case(known, powers), origin="the ratio is the same in both cases")
    else:
        k = sheet.unknown("constant of variation", signed=True)
        for case in (known, wanted):
            law = _case({key: value for key, value in case.items() if key != subject}, powers, k)
            sheet.equate(case[subject], law, origin="the law of variation")
    sheet.ask(wanted[sought])
    return sheet


def _check_cases(scene: Scene, sheet: Sheet, lone: Figure, old: Figure, new: Figure) -> None:
    """A proportion tells one whole case and then half of another; a story of things gained and lost does not."""
    lone_in, old_in, new_in = (scene.tokens[figure.token].sentence for figure in (lone, old, new))
    told = scene.has("proportion")
    if lone_in != old_in and (old_in == new_in or not told):
        sheet.note("the known case is not told in one sentence", -2.5 if old_in == new_in else -1)
    if lone.measure == "time" and lone.per_unit:  # hours a day are a column of their own
        return
    if lone.per and not old.per and lone.per == old.noun and old.size != 1:
        sheet.note("a rate taken as a total", -2.5)
    if any(f.unit is None and f.size < 1 and scene.word(f.token + 1) in ("of", "as") for f in (lone, old, new)):
        sheet.note("a share taken as an amount", -2.5)
    if lone.key == old.key and not told:
        sheet.note("both columns measure one thing", -1 if lone.unit else -2)
    if not told and not any(scene.tokens[q.first].sentence == new_in for q in scene.reading.questions):
        sheet.note("the new case is not in the question", -0.7)


def _label(scene: Scene, request: Request, figure: Figure) -> str:
    """What "how many" counts, the noun after "what is", or else what the column measures."""
    if request.label or (request.marks & mask("<much <duration <far <speed_word") and figure.measure in _MEASURED):
        return request.label or _MEASURED[figure.measure]
    nouns = (i for i in range(request.mention.first, request.mention.stop) if scene.tokens[i].tag == "NOUN")
    return next(map(scene.name_at, nouns), "amount")


def _fit(
    scene: Scene, request: Request, sought: str, lone: _Value, columns: dict[str, list[_Value]]
) -> tuple[str, float]:
    """Three numbers make a proportion only if the question asks for the column that lacks one."""
    if (
        request.marks & mask("surplus")
        or scene.has("fee age")
        or (request.marks & mask("at_most") and lone.value == constant(1))
    ):
        return "more than a proportion", -3.5
    if request.marks & mask("<strength") and lone.figure.measure != "percent":
        return "asks another column", -5
    figure = lone.figure
    same = request.unit and lone.unit and (request.unit.dimension == lone.unit.dimension or request.unit.name == sought)
    named = request.noun and request.noun in (stem(sought), sought, figure.noun if lone.unit is figure.unit else "")
    measure = best_role("measure-question", request.marks)
    if sought != figure.noun and sought in request.mention.words and figure.measure == "count":
        return "asks the open column", -0.9
    if figure.has(">tall >longer") and request.marks & mask("<tall <extent <duration") and figure.has("length"):
        return "asks the open column", -0.2 if scene.has("proportion") else -0.7
    if request.noun and not same and any(stem(key) == request.noun for key in columns if key != sought):
        return "asks another column", -5
    if same or named or measure == figure.measure or sought in ("height", "shadow"):
        return "asks the open column", -0.2 if scene.has("proportion") else -0.7
    return "guessed question", -1.5 if not measure and not request.noun else -3.5


def _constant(sheet: Sheet, columns: dict[str, list[_Value]], terms: list[_Term]) -> Sheet | None:
    first, second = (values[0] for values in columns.values())
    if len(terms) != 2:
        return None
    if next(iter(columns)) in terms[1].mention.words:
        first, second = second, first
    k = sheet.unknown("constant of variation", signed=True)
    power = terms[1].power
    sheet.equate(first.value, apply("*" if power > 0 else "/", k, _raised(second.value, abs(power))))
    sheet.ask(k)
    return sheet


def _line(scene: Scene, sheet: Sheet, columns: dict[str, list[_Value]], requests: list[Request]) -> Sheet | None:
    """Two points fix y = start + rate × x. The x is the time, or else what is not money."""
    xs, ys = sorted(columns.values(), key=lambda v: (not v[0].figure.has("year time"), v[0].figure.has("money")))
    tokens = sorted((value.figure.token, values is xs) for values in (xs, ys) for value in values[:2])
    if tokens[0][1] == tokens[1][1] and not scene.has("respectively"):
        return None
    if scene.has("curved") or not (scene.has("linear fee") or xs[0].figure.has("year")):
        return None
    sheet.note("two points", 0 if scene.has("linear") else -1)
    if any(len({value.figure.per for value in values[:2]}) > 1 for values in (xs, ys)) or xs[-1].figure.has("again"):
        sheet.note("guessed binding", -3)
    unit = ys[0].unit.name if ys[0].unit else None
    dated = xs[0].figure.has("year")
    start = sheet.unknown("starting value" if not scene.has("fee") else "fixed part", unit, signed=True)
    rate = sheet.unknown("rate of change", unit, signed=True)

    def height(x: Expression) -> Expression:
        return apply("+", start, times(rate, apply("-", x, xs[0].value) if dated else x))

    def scaled(value: _Value, first: _Value) -> Expression:
        return rescaled(value.value, ratio(value.unit, first.unit))

    for x, y in zip(xs[:2], ys[:2], strict=True):
        sheet.equate(height(scaled(x, xs[0])), scaled(y, ys[0]), scene.span(*y.figure.segment))
    if len(xs) == 3:
        sheet.ask(height(scaled(xs[2], xs[0])), _label(scene, requests[-1], ys[0].figure), unit)
    elif len(ys) == 3:
        when = sheet.unknown("year" if dated else requests[-1].label or "amount", xs[0].unit and xs[0].unit.name)
        sheet.equate(height(when), scaled(ys[2], ys[0]), scene.span(*ys[2].figure.segment))
        sheet.ask(when)
    else:
        for request in requests:
            for cell, cues in ((start, "fee"), (rate, "by rate_word")):
                if request.marks & mask(cues):
                    sheet.ask(cell)
    return sheet
