"""Kinds of thing with a rate each, whose amounts add and whose totals add: tickets, coins, legs, mixtures, accounts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from ...algebra.expressions import apply, constant
from ...text.reading import NONE
from ...text.units import unit_named
from .figures import Figure, money_unit
from .kinds import Kind, implied_kind, implied_rates, tell_apart
from .ledger import Ledger, Setting, asks_ratio
from .lexicon import Implied, mask
from .placing import Placement, Table
from .requests import Request
from .scene import NOBODY, Mention, Scene, stem
from .sheet import Sheet

_MOST_KINDS = 4


class _Extra(NamedTuple):
    """Kinds that the words bring in besides those that have a number."""

    kinds: list[Kind]
    weight: float = 0.0


def tables(scene: Scene, figures: list[Figure], requests: list[Request]) -> list[Table]:
    figures = _strengths(scene, figures) if scene.has("contain") and scene.has("mix") else figures
    return [
        Table(
            setting.table,
            figures,
            _extra_marks(figures, setting, bool(implied)),
            partial(_write, scene, setting, implied, requests),
            ("mean", "count", "total"),
        )
        for setting, implied in _settings(scene, figures)
    ]


def _strengths(scene: Scene, figures: list[Figure]) -> list[Figure]:
    """ "40 pints contain 4 pints of acid" gives a strength of 4/40."""
    if sum(figure.measure == "percent" for figure in figures) != 1:
        return figures
    for k, (whole, part) in enumerate(zip(figures, figures[1:], strict=False), 1):
        held = whole.measure == part.measure == "bulk" and scene.cued(part.token - 1, "contain")
        if held and 0 < part.size < whole.size and whole.unit == part.unit:
            marks = part.marks & ~mask("bulk") | mask("percent")
            strength = replace(
                part, value=apply("/", part.value, whole.value), size=part.size / whole.size, marks=marks
            )
            strength.measure, strength.unit, strength.segment = "percent", unit_named("%"), whole.segment
            return [*figures[:k], strength, *figures[k + 1 :]]
    return figures


def _write(
    scene: Scene, setting: Setting, implied: list[tuple[int, Implied]], requests: list[Request], placement: Placement
) -> Iterator[Sheet | None]:
    facts = len(placement.roles) - len(placement.of("rate")) - len(placement.of("period"))
    stated = [_kind(figure, setting) for figure in placement.of("rate")]
    for extra in _unstated(scene, placement, setting, stated, implied):
        kinds = sorted([*stated, *extra.kinds], key=lambda kind: kind.token)
        missing = len(kinds) + [kind.rate for kind in kinds].count(None) - facts
        if 2 <= len(kinds) <= _MOST_KINDS and (
            missing == 0 or (missing > 0 and (scene.has("equal") or asks_ratio(requests)))
        ):
            means = placement.of("mean")
            tell_apart(scene, kinds, means[0].mention if means else NOBODY)
            yield Ledger(scene, setting, placement, kinds, requests).write(extra.weight)


def _settings(scene: Scene, figures: list[Figure]) -> list[tuple[Setting, list[tuple[int, Implied]]]]:
    measures = dict.fromkeys(("percent", "money", "bulk", "bare"), 0)
    for figure in figures:
        measures[figure.measure] = measures.get(figure.measure, 0) + 1
    implied = implied_rates(scene)
    coins = [pair for pair in implied if pair[1].worth == "money"]
    settings: list[tuple[Setting, list[tuple[int, Implied]]]] = []
    if measures["percent"] and (measures["money"] or scene.has("invest")) and not measures["bulk"]:
        if measures["percent"] > 1 or any(f.measure == "percent" and f.comparison for f in figures):
            settings.append((Setting("interest", "percent", money_unit(figures)), []))
    elif measures["percent"] > 1 or (measures["percent"] and scene.has("mix")):
        settings.append((Setting("mixture", "percent", None), []))
    elif (
        len(coins) > 1
        or measures["money"] + len(coins) + measures["bare"] > 2
        or (measures["money"] == 2 and len(figures) > 3)
    ):
        settings.append((Setting("price", "money", money_unit(figures)), coins))
    if not measures["money"] and not measures["percent"]:
        nouns = Counter(
            figure.key for figure in figures if figure.measure not in ("bare", "speed") and not figure.comparison
        )
        nouns.update(entry.worth[:5] for _, entry in implied if entry.worth[:5] in nouns)
        for key, count in nouns.most_common(2):
            counted = any(f.key == key and (f.unit is None or f.per or f.has("attributive")) for f in figures)
            counted = counted or (key == "bulk" and count > 2 and measures.get("count", 0) > 0 and scene.has("total"))
            counted = counted and not any(f.key == key == "time" and f.per_unit for f in figures)  # "8 hours a day"
            if counted and (count > 2 or (count == 2 and measures["bare"])):
                unit = next((figure.unit for figure in figures if figure.key == key), None)
                settings.append((Setting("price", key, unit), _unsaid(scene, figures, implied, key)))
    return settings


def _unsaid(
    scene: Scene, figures: list[Figure], implied: list[tuple[int, Implied]], key: str
) -> list[tuple[int, Implied]]:
    """In "cars with 4 wheels" the rate is not left to the word."""
    stated = {
        figure.token - 2
        for figure in figures
        if figure.key == key and scene.word(figure.token - 1) in ("with", "has", "have") and figure.size < 20
    }
    return [(i, entry) for i, entry in implied if entry.worth[:5] == key and i not in stated]


def _extra_marks(figures: list[Figure], setting: Setting, implied: bool) -> list[int]:
    """Which figures measure worth, and where each stands among them by size."""
    worthy = [figure.key == setting.worth for figure in figures]
    sizes = [
        figure.size_in(setting.unit) if is_worth and not figure.comparison and not figure.has("again") else None
        for figure, is_worth in zip(figures, worthy, strict=True)
    ]
    known = [size for size in sizes if size is not None]
    low, high = (min(known), max(known)) if known else (0, 0)
    total = high if setting.table == "price" else None
    most_money = None
    if setting.table == "interest":
        most_money = max([f.size for f in figures if f.measure in ("money", "bare") and not f.comparison], default=None)
    rows = list(zip(figures, worthy, sizes, strict=True))
    rated = {figure.segment for figure, is_worth, size in rows if is_worth and (figure.per or size != total)}
    shared = mask("alone") * implied | mask("varying") * (not known)
    if setting.table == "interest" and any(
        f.measure == "percent" and f.has("asking") and not f.has("again") for f in figures
    ):
        shared |= mask("near")
    pers = [figure.per for figure, is_worth, _ in rows if is_worth and figure.per]
    marks = []
    for figure, is_worth, size in rows:
        names = "worth" if is_worth else "paired" if figure.segment in rated else ""
        if size is not None:
            names = "worth top" if size == high else "worth middle" if size > low else names
        elif figure.size == most_money:
            names += " top"
        elif not is_worth and pers.count(figure.noun) > 1:
            names += " marked"
        marks.append(mask(names) | shared)
    return marks


def _kind(figure: Figure, setting: Setting) -> Kind:
    rate = figure.value if setting.worth == "percent" else figure.to(setting.unit)
    kind = Kind(figure.mention, figure.token, rate, figure.size_in(setting.unit), figure)
    if setting.table != "mixture" and figure.has("loss"):
        kind.size = -kind.size
    return kind


def _unstated(
    scene: Scene, placement: Placement, setting: Setting, stated: list[Kind], implied: list[tuple[int, Implied]]
) -> list[_Extra]:
    if implied:
        scale = 100 if setting.worth == "money" and setting.unit == unit_named("cent") else 1
        free = implied
        if setting.worth != "money":
            free = [(i, e) for i, e in implied if not any(k.mention.first <= i < k.mention.stop for k in stated)]
        kinds = [implied_kind(scene, i, entry, scale) for i, entry in free]
        return [_Extra(kinds), *([_Extra(kinds[:2], -2)] if len(kinds) > 2 else [])]
    if not stated and placement.of("dearer"):  # known sums at unknown rates
        sums = placement.of("amount")
        return [_Extra([Kind(f.mention, f.token, None, name=scene.reading.words(f.token, f.stop)) for f in sums])]
    extras = [_Extra([])] if len(stated) > 1 else []
    if setting.table == "mixture" and stated and len(stated) < 3:
        extras += [_Extra([kind], weight - 2 * (len(stated) - 1)) for kind, weight in _pure(scene, placement, stated)]
    if len(stated) < 3 and stated and len(placement.of("amount", "count")) > len(stated):
        loose = [f for f in placement.of("amount") if all(f.segment != r.segment for r in placement.of("rate", "mean"))]
        mention = loose[-1].mention if loose else NOBODY
        weight = -0.1 if scene.has("open_rate") else -1
        extras.append(_Extra([Kind(mention, mention.first if loose else scene.size, None, name="the rest")], weight))
    return extras


def _pure(scene: Scene, placement: Placement, stated: list[Kind]) -> list[tuple[Kind, float]]:
    """Water or the pure substance, added or taken out. Which one is added shows in whether the strength rises."""
    percents = placement.of("rate", "mean")
    solutes = {word for figure in percents for word in [w for w in scene.stems[figure.stop : figure.stop + 2] if w][:1]}
    solutes = {word for word in solutes if word not in ("solut", "mixtu", "alloy")}
    named = {i for figure in percents for i in range(figure.stop, figure.stop + 3)}
    telling = mask("pure diluent")
    places = [i for i, cues in enumerate(scene.cues) if cues & telling or scene.stems[i] in solutes]
    places = [i for i in places if i not in named or scene.cued(i, "pure")]
    diluent = next((i for i in places if scene.cued(i, "diluent") and scene.stems[i] not in solutes), NONE)
    pure = next((i + 1 for i in places if scene.cued(i, "pure") and not scene.cued(i + 1, "diluent")), NONE)
    solute = next((i for i in reversed(places) if scene.stems[i] in solutes), NONE)
    means = placement.of("mean")
    rises = means[0].size > stated[0].size if means else None
    removed = scene.has("evaporate") or (scene.has("remove") and not scene.has("replace"))
    found = []
    if diluent != NONE or scene.has("evaporate dilute"):
        strength = int(stem("water") in solutes and diluent == NONE)  # "95% water" makes water the substance
        found.append((_substance(scene, diluent, 0, -1 if removed else 1), 0.0 if pure == NONE else -0.5))
        if strength:
            return [(replace(found[0][0], rate=constant(1), size=1, fact="water counts as 100%"), 0.0)]
    if 0 <= pure < scene.size or solute != NONE:
        token = pure if 0 <= pure < scene.size else solute
        found.append((_substance(scene, token, 1, -1 if removed else 1), 0.0 if pure != NONE else -0.6))
    if not found and rises is not None and scene.has("mix"):
        found.append((_substance(scene, NONE, int(rises != removed), -1 if removed else 1), -1.5))
    return found


def _substance(scene: Scene, token: int, strength: int, sign: int) -> Kind:
    word = scene.words[token] if token != NONE else ("substance" if strength else "water")
    name = f"pure {word}" if strength and word != "water" else word
    words = frozenset((scene.stems[token], "pur")) if token != NONE else frozenset()
    mention = Mention(max(token, 0), token + 1, words - {""}, 0)
    fact = f"{name} counts as {100 * strength}%"
    return Kind(mention, max(token, 0), constant(Fraction(strength)), strength, name=name, fact=fact, sign=sign)
