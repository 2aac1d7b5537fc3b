"""Purchases with known amounts and unknown prices: "3 pens and 2 pads cost $9; 1 pen and 4 pads cost $13"."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import permutations

from ...algebra.expressions import Expression, Number, Unknown, apply, constant
from ...text.reading import NONE
from ...text.units import Unit
from .comparisons import related
from .figures import Figure, money_unit, ratio, rescaled, split_unit
from .kinds import Kind, compared_rows, pointed
from .lexicon import mask
from .placing import Placement, Table
from .requests import Request
from .scene import Mention, Scene, likeness, stem
from .sheet import Sheet, added, times

_MOST_KINDS = 3
_NEEDED = ("total", "amount")
_ARTICLES = ("a", "an", "one")


@dataclass(slots=True)
class _Item:
    amount: Expression
    token: int
    mention: Mention  # the words after the amount
    unit: Unit | None = None
    kind: int = NONE
    noun: str = ""


@dataclass(slots=True)
class _Basket:
    items: list[_Item] = field(default_factory=list)
    total: Figure | None = None


def tables(scene: Scene, figures: list[Figure], requests: list[Request]) -> list[Table]:
    worth = _worth(figures) if len(figures) > 2 and "and" in scene.words else None
    if worth is None or "percent" in [figure.measure for figure in figures]:
        return []
    extra = [mask("worth") * (figure.key == worth) for figure in figures]
    if sum([not marks and not f.comparison for f, marks in zip(figures, extra, strict=True)]) < 2 - (
        "a" in scene.words
    ):
        return []
    return [Table("purchase", figures, extra, lambda placement: [_write(scene, placement, requests)], (), _NEEDED)]


def _worth(figures: list[Figure]) -> str | None:
    """What the totals measure: money, or else what the largest figure does."""
    if any(figure.measure == "money" for figure in figures):
        return "money"
    if any(figure.measure in ("percent", "speed", "clock") for figure in figures):
        return None
    key = max(figures, key=lambda figure: figure.size).key
    keys = Counter(figure.key for figure in figures)
    if keys["length"] > 1 and keys["time"] > 3:
        return "length"
    return key if 1 < keys[key] < len(figures) - 1 else None


def _item(
    scene: Scene, amount: Expression, token: int, stop: int, unit: Unit | None = None, placed: bool = False
) -> _Item:
    """`placed`: the kinds differ by where they are, as in "80 seats on the floor and 20 in the gallery"."""
    passed = ("of", "in", "on", "at", "between") if placed else ("of",)
    end = stop
    while end < min(stop + 6, scene.size) and not scene.opens[end]:
        word = scene.tokens[end]
        if end > stop and (word.tag in ("VERB", "AUX", "PUNCT") or (word.tag == "PREP" and word.word not in passed)):
            break
        if word.quantity != NONE and end > stop:
            break
        end += 1
    mention = scene.mention(stop, end)
    if not mention.words:  # "swam for 45 minutes": the words come first
        mention = scene.mention(max(scene.segment(token)[0], token - 5), token)
    return _Item(amount, token, mention, unit)


def _items(scene: Scene, placement: Placement) -> list[_Item]:
    """The counted things, and those with "a" that are listed beside one."""
    amounts = placement.of("amount")
    placed = any(scene.word(figure.stop) in ("in", "on") and not figure.unit for figure in amounts)
    items = [_item(scene, f.value, f.token, f.stop, f.unit, placed) for f in amounts]
    for item, figure in zip(items, amounts, strict=True):
        item.noun = figure.noun
    if len(items) == 2 and len(placement.of("total")) == 1 and _told_apart_by_context(scene, items, amounts):
        for item, figure in zip(items, amounts, strict=True):
            item.mention = figure.mention._replace(words=frozenset(w for w in figure.mention.words if w[0] != "#"))
        return items
    if len({item.unit.dimension if item.unit else None for item in items}) > 1 and all(item.unit for item in items):
        for item in items:  # "3 days and 200 miles": the units are the kinds
            assert item.unit
            item.mention = Mention(item.token + 1, item.token + 2, frozenset((stem(item.unit.name),)), 0)
    for i, word in enumerate(scene.words[:-1]):
        if word in _ARTICLES and scene.tokens[i].quantity == NONE and scene.tokens[i + 1].quantity == NONE:
            single = _item(scene, constant(1), i, i + 1)
            governed = scene.tokens[i - 1].tag == "PREP" and all(single.mention.words != b.mention.words for b in items)
            beside = any(
                _listed(scene, b, single) or (_listed(scene, single, b) and not (governed and i < 2)) for b in items
            )
            if single.mention.words and beside:
                items.append(single)
    return sorted(items, key=lambda item: item.token)


def _told_apart_by_context(scene: Scene, items: list[_Item], amounts: list[Figure]) -> bool:
    """ "23 books on Monday ... on Friday 35 books": the words after the amounts are the same, or there are none."""
    if amounts[0].key != amounts[1].key or amounts[0].segment == amounts[1].segment:
        return False
    a, b = (item.mention.words if item.mention.first > item.token else frozenset() for item in items)
    return (a <= b or b <= a) and not any(scene.word(figure.token - 1) in ("than", "as") for figure in amounts)


def _listed(scene: Scene, a: _Item, b: _Item) -> bool:
    between = scene.words[max(a.mention.stop, a.token + 1) : b.token]
    return a.token < b.token and 0 < len(between) <= 2 and between[-1] in ("and", ",", "plus", "with")


def _baskets(scene: Scene, items: list[_Item], totals: list[Figure]) -> list[_Basket]:
    """A basket ends at a total, at the end of a sentence, or where a kind comes round again."""
    baskets: list[_Basket] = []
    for k, item in enumerate(items):
        last = items[k - 1]
        parted = not k or (
            scene.tokens[last.token].sentence != scene.tokens[item.token].sentence
            or any(last.token < total.token < item.token for total in totals)
            or any(other.mention.words == item.mention.words for other in baskets[-1].items)
            or scene.find("balance", last.token, item.token) != NONE
        )
        if parted:
            baskets.append(_Basket())
        baskets[-1].items.append(item)
    return baskets


def _name_kinds(scene: Scene, baskets: list[_Basket], sheet: Sheet) -> list[Kind] | None:
    fullest = max(baskets, key=lambda basket: len(basket.items)).items
    if len(fullest) == 1:
        fullest = list({basket.items[0].mention.words: basket.items[0] for basket in reversed(baskets)}.values())[::-1]
    if not 2 <= len(fullest) <= _MOST_KINDS:
        return None
    kinds = [Kind(item.mention, item.token, None) for item in fullest]
    for kind in kinds:
        kind.keywords = kind.mention.words.difference(*(other.mention.words for other in kinds if other is not kind))
        if (
            len(kind.keywords) > 1 and len({item.noun for item in fullest}) == 1
        ):  # the noun that a later item leaves out
            kind.keywords -= {fullest[0].noun}
        named = [i for i in range(kind.mention.first, kind.mention.stop) if scene.stems[i] in kind.keywords]
        if not kind.keywords:
            return None
        named.sort(key=lambda i: scene.tokens[i].tag in ("VERB", "ADV"))
        kind.name = scene.name_at(named[0] if named else kind.mention.first)
    mentions = [kind.distinctly() for kind in kinds]
    for basket in baskets:
        fits = [[likeness(mention, item.mention) for mention in mentions] for item in basket.items]
        orders = permutations(range(len(kinds)), len(basket.items))
        order = max(orders, key=lambda rows: sum([fits[k][row] for k, row in enumerate(rows)]))
        for item, fit, row in zip(basket.items, fits, order, strict=True):
            item.kind = row
            if fit[row] <= 0:
                sheet.note("guessed binding", -0.8)
    return kinds


def _write(scene: Scene, placement: Placement, requests: list[Request]) -> Sheet | None:
    totals = placement.of("total")
    facts = len(placement.of("total", "price", "prices", "dearer")) + scene.has("balance")
    if facts < 2 and not scene.has("either_way"):
        return None
    items = (
        _items(scene, placement)
        if totals and facts <= _MOST_KINDS + 1 and len(totals) <= len(placement.of("amount"))
        else []
    )
    if len(items) < max(2, len(totals)):
        return None
    sheet = Sheet("purchase", placement)
    sides = [(f.segment[0], f.comparison.stop) for f in placement.of("dearer") if f.comparison]
    compared = [item for item in items if any(first <= item.token < stop for first, stop in sides)]
    items = [item for item in items if item not in compared]
    if len(items) < 2:
        return None
    baskets = _baskets(scene, items, totals)
    kinds = _name_kinds(scene, baskets, sheet)
    if kinds is None:
        return None
    unit = money_unit(totals) or totals[0].unit
    units = [next((item.unit for item in items if item.kind == row and item.unit), None) for row in range(len(kinds))]
    asked_per = next((split_unit(request.unit)[1] for request in requests if request.unit), None)
    units = [asked_per if ratio(own, asked_per) != 1 else own for own in units]
    for item in items:
        item.amount = rescaled(item.amount, ratio(item.unit, units[item.kind]))
    prices = _prices(scene, placement, kinds, unit, units, sheet)
    wanted = [b for b in baskets if any(r.mention.first <= b.items[0].token < r.mention.stop for r in requests)]
    wanted = [basket for basket in wanted if not any(total.token > basket.items[0].token for total in totals)]
    bought = [basket for basket in baskets if basket not in wanted]
    if len(totals) > 1 and all(len(basket.items) == 1 for basket in bought):
        sheet.note("purchases that share nothing", -2.5)
    if not bought or not _equate_baskets(scene, bought, totals, prices, unit, sheet):
        return None
    for figure in placement.of("prices"):
        sheet.equate(added(prices), figure.to(unit), scene.span(*figure.segment))
    for figure in placement.of("dearer"):
        assert figure.comparison
        subject, references, sure = compared_rows(scene, kinds, figure.comparison)
        own = next((item.amount for item in compared if item.token < figure.token), constant(1))
        other = next((item.amount for item in compared if item.token > figure.token), constant(1))
        value = related(figure.comparison, figure.to(unit), times(other, added(prices[row] for row in references)))
        sheet.equate(times(own, prices[subject]), value, scene.span(figure.segment[0], figure.comparison.stop))
        sheet.note("compared prices", 0 if sure else -1.5)
    _ask(scene, requests, wanted, kinds, prices, unit, sheet)
    return sheet


def _prices(
    scene: Scene, placement: Placement, kinds: list[Kind], unit: Unit | None, units: list[Unit | None], sheet: Sheet
) -> list[Expression]:
    given = {
        row: figure.to(unit) for figure in placement.of("price") for row in pointed(scene, kinds, figure.mention)[-1:]
    }
    if len(given) < len(placement.of("price")):
        sheet.note("skipped number", -3)
    paid = any(figure.measure == "money" for figure, _ in placement.roles)
    prices = []
    for row, (kind, below) in enumerate(zip(kinds, units, strict=True)):
        name = f"{unit.name}/{below.name}" if unit and below and not paid else unit.name if unit else None
        label = f"{'price' if paid else 'rate'} of {kind.name}" + (f" per {below.name}" if below and paid else "")
        prices.append(given.get(row) or sheet.unknown(label, name))
    return prices


def _cost(basket: _Basket, prices: list[Expression]) -> Expression:
    return added(times(item.amount, prices[item.kind]) for item in basket.items)


def _equate_baskets(
    scene: Scene,
    baskets: list[_Basket],
    totals: list[Figure],
    prices: list[Expression],
    unit: Unit | None,
    sheet: Sheet,
) -> bool:
    for a, b in zip(baskets, baskets[1:], strict=False):
        between = (a.items[-1].token, b.items[0].token)
        if len(baskets) == len(totals) + 2 and scene.find("balance", *between) != NONE:
            sheet.equate(_cost(a, prices), _cost(b, prices), scene.span(a.items[0].token, b.items[-1].mention.stop))
            baskets = [basket for basket in baskets if basket is not a and basket is not b]
    lacking = len(totals) == 1 and len(baskets) == sheet.open == 2 and not sheet.setup.equations
    if lacking and any(len(basket.items) > 1 for basket in baskets):
        totals = totals * 2
        sheet.note("one total for both purchases", -1.5)
    if len(totals) == 1 and all(len(basket.items) == 1 for basket in baskets):
        baskets = [_Basket([basket.items[0] for basket in baskets])]
    if len(baskets) != len(totals):
        return False
    for basket, total in zip(baskets, totals, strict=True):
        first, stop = min(basket.items[0].token, total.token), max(basket.items[-1].mention.stop, total.stop)
        value = total.to(unit)
        if total.has("leftover") and total is not totals[0]:
            value = apply("-", totals[0].to(unit), value)
        sheet.equate(_cost(basket, prices), value, scene.span(first, stop), "rate × amount = total, and the totals add")
    return True


def _ask(
    scene: Scene,
    requests: list[Request],
    wanted: list[_Basket],
    kinds: list[Kind],
    prices: list[Expression],
    unit: Unit | None,
    sheet: Sheet,
) -> None:
    for basket in wanted:
        singles = all(isinstance(item.amount, Number) and item.amount.value == 1 for item in basket.items)
        if singles and not any(request.marks & mask("total") for request in requests):
            sheet.setup.accounted.update(i.amount.quantity for i in basket.items if isinstance(i.amount, Number))
            sheet.setup.accounted.discard(NONE)
        else:
            sheet.ask(_cost(basket, prices), "total", unit.name if unit else None)
    for request in [] if sheet.setup.asked else requests:
        if (
            request.marks & mask("<many")
            and not request.marks & mask("each by")
            and request.noun in kinds[0].mention.words
        ):
            sheet.note("asks for an amount", -3)
        rows = pointed(scene, kinds, request.mention)
        listed = "and" in scene.words[request.mention.first : request.mention.stop] and len(rows) < 2
        if not rows or listed or (request.marks & mask("plural") and request.marks & mask("each")):
            rows = list(range(len(kinds)))
        for row in rows:
            if isinstance(prices[row], Unknown):
                sheet.ask(prices[row])
    if not requests:
        sheet.note("guessed question", -1.5)
        for price in prices:
            if isinstance(price, Unknown):
                sheet.ask(price)
