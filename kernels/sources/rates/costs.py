"""A fixed part plus a rate for each unit: bills, budgets, salary and commission, profit, and two plans that match."""

from dataclasses import replace
from typing import NamedTuple

from ...algebra.expressions import Expression, apply, constant
from ...algebra.numeric import evaluate
from ...text.units import Unit, unit_named
from .figures import Figure, money_unit, ratio, rescaled
from .lexicon import mask
from .placing import Placement, Table, best_role
from .requests import Request
from .scene import Scene, stem
from .sheet import Sheet, added, signed_sum, times

_LAW = "total = fixed part + rate × amount"
_WIDEST = 400


class _Unit(NamedTuple):
    """What the totals are measured in, and the figures' key for it."""

    key: str
    unit: Unit | None

    @property
    def name(self) -> str | None:
        return self.unit.name if self.unit else None


def tables(scene: Scene, figures: list[Figure], requests: list[Request]) -> list[Table]:
    if not requests or not 2 <= len(figures) <= 9 or scene.has("blend") or any(f.comparison for f in figures):
        return []
    if scene.has("at_most at_least") and requests[-1].noun:
        figures = _with_rate(scene, figures, requests[-1].noun)
    worth = _worth(scene, figures)
    if worth is None:
        return []

    def write(placement: Placement) -> list[Sheet | None]:
        return [_Bill(scene, placement, worth, requests[-1]).write()] if len(placement.of("rate")) <= 2 else []

    return [Table("cost", figures, _extra_marks(figures, worth, requests[-1]), write, ("goal",), ("rate/priced/goal",))]


def _with_rate(scene: Scene, figures: list[Figure], noun: str) -> list[Figure]:
    """Under a limit, the measure of what is counted is a rate without saying so: "60-pound boxes", "tickets are $8"."""
    measures = [figure for figure in figures if figure.unit and not figure.has("percent again") and figure.noun != noun]
    if any(figure.per == noun for figure in figures) or not scene.has("limited"):
        return figures
    named = [f for f in measures if not f.per and noun in scene.stems[f.stop : f.stop + 2] and f.has("attributive")]
    named = named or [f for f in measures if not f.per and noun in scene.stems[f.segment[0] : f.token]]
    rate = min(named, key=lambda figure: figure.size_in(named[0].unit), default=None)
    return [replace(f, per=noun, marks=f.marks | mask("per")) if f is rate else f for f in figures]


def _key(figure: Figure) -> str:
    return "length" if figure.measure == "speed" else figure.key


def _worth(scene: Scene, figures: list[Figure]) -> _Unit | None:
    if sum(figure.measure == "money" for figure in figures) > 1:
        return _Unit("money", money_unit(figures))
    flows = [figure for figure in figures if figure.measure == "flow" and not figure.unit]
    if len(flows) == 1 and scene.has("grow dwindle"):  # "a town of 9,000 grows by 200 people a year"
        for figure in figures:
            if figure.measure in ("count", "bare") and scene.tokens[min(figure.stop, scene.size - 1)].form != "plural":
                figure.measure, figure.noun = "count", flows[0].noun
    enough = 2 if scene.has("at_most at_least dwindle") else 3
    for figure in figures:
        moving = figure.measure == "speed" and scene.has("move")
        if figure.per and not moving and sum(_key(other) == _key(figure) for other in figures) >= enough:
            return _Unit(_key(figure), figure.unit)
    return None


def _counts(amount: Figure, rate: Figure) -> bool:
    """Whether a figure says how many there are of what a rate is for."""
    if rate.measure == "percent":
        return amount.measure == "money"
    if amount.unit and rate.per_unit:
        top, bottom = ratio(amount.unit, rate.per_unit).as_integer_ratio()
        near = 1 / _WIDEST <= top / bottom <= _WIDEST  # a monthly fee is not paid by the minute
        return near and amount.unit.dimension == rate.per_unit.dimension
    return bool(rate.per) and amount.noun == rate.per


def _extra_marks(figures: list[Figure], worth: _Unit, request: Request) -> list[int]:
    """A rate is "varying" if the question counts its unit, and "paired" if a figure does."""
    sizes = [figure.size_in(worth.unit) for figure in figures if _key(figure) == worth.key]
    rates = [figure for figure in figures if _key(figure) == worth.key and figure.per]
    varying = [
        rate
        for rate in rates
        if rate.per == request.noun
        or (rate.per_unit and request.unit and rate.per_unit.dimension == request.unit.dimension and not request.noun)
        or (rate.per_unit and request.marks & mask("<duration") and rate.per_unit.dimension[2])
        or (rate.per_unit and request.marks & mask("<far") and rate.per_unit.dimension[0])
        or (not request.noun and rate.per in request.mention.words)
    ]
    varying = [] if any(figure.measure == "percent" for figure in figures) else varying
    counted = sum(any(_counts(other, rate) and not other.per for other in figures) for rate in rates)
    timeless = [rate for rate in rates if not (rate.per_unit and rate.per_unit.dimension[2])]
    if not varying and not counted and len(timeless) < len(rates):  # a monthly fee beside a price for each call
        varying = timeless
    marks = []
    for figure in figures:
        names = (
            ["alone"] * bool(varying)
            + ["middle"] * (counted > 1)
            + ["near"] * any(other.measure == "percent" for other in figures)
        )
        if _key(figure) == worth.key:
            names.append("worth")
            names += ["top"] * (figure.size_in(worth.unit) == max(sizes))
            names += ["varying"] * any(figure is rate for rate in varying)
            names += ["paired"] * any(_counts(other, figure) and not other.per for other in figures)
        else:
            names += ["paired"] * any(_counts(figure, rate) for rate in rates)
        marks.append(mask(" ".join(names)))
    return marks


def _counts_the_total(rate: Figure, request: Request) -> bool:
    """Whether "how many" counts what stands above the rate's line: hours, where the rate is in hours a day."""
    return request.noun not in ("", rate.per) and request.noun == (stem(rate.unit.name) if rate.unit else rate.noun)


class _Bill:
    def __init__(self, scene: Scene, placement: Placement, worth: _Unit, request: Request) -> None:
        self.scene, self.placement, self.worth, self.request = scene, placement, worth, request
        self.sheet = Sheet("cost", placement)
        self.rates, self.goals = placement.of("rate"), placement.of("goal")
        self.amounts = list(placement.of("amount"))
        self.fixed: list[tuple[Figure, Expression]] = [(f, f.to(worth.unit)) for f in placement.of("fixed")]

    def write(self) -> Sheet | None:
        if not self._multiply_out() or len(self.amounts) > 1:
            return None
        if not self.rates:
            return self._find_rate() if self.goals else self._add_up()
        column = best_role("cost-question", self.request.marks | mask("near") * (self.rates[0].measure == "percent"))
        if self.amounts:
            return self._given_amount(column)
        if column != "amount" and not (len(self.rates) == 2 and not self.goals):
            self.sheet.note("guessed question", -3)
        self._check_reading()
        amount = self._open_amount()
        profit = (
            self.scene.has("profit") and len(self.rates) == 2 and self._flow(self.rates[0]) != self._flow(self.rates[1])
        )
        if not (
            self._match_plans(amount)
            if len(self.rates) == 2 and not self.goals and not profit
            else self._balance(amount)
        ):
            return None
        self._ask_amount(amount)
        return self.sheet

    def _check_reading(self) -> None:
        noun, rate = self.request.noun, self.rates[0]
        named = any(other.per in self.request.mention.words | {noun} for other in self.rates)
        alike = rate.per_unit and self.request.unit and rate.per_unit.dimension == self.request.unit.dimension
        if noun and rate.per and not named and not alike:
            plans = len(self.rates) == 2 and rate.per == self.rates[1].per and not rate.per_unit
            self.sheet.note("the question counts something else", -0.2 if plans else -2)
        if self.fixed and self.worth.key != "money" and not self.scene.has("fee dwindle grow match at_most at_least"):
            self.sheet.note("no sign of a fixed part", -2.5)
        if self.scene.has("profit") and len(self.rates) == 1 and self._flow(rate) < 0:
            self.sheet.note("a profit with no income", -1.5)

    def _multiply_out(self) -> bool:
        """A price whose amount is given, such as $60 a night for 3 nights, is one more fixed part."""
        for figure in self.placement.of("priced"):
            fitting = [other for other in self.amounts if _counts(other, figure)]
            amount = min(fitting, key=lambda other: self._distance(other, figure), default=None)
            if amount is None:
                return False
            if any(rate.per == figure.per for rate in self.rates):
                self.sheet.note("one unit at two prices", -2)
            self.amounts.remove(amount)
            self.fixed.append((figure, times(figure.to(self.worth.unit), amount.to(figure.per_unit))))
        return True

    def _amount_unit(self) -> Unit | None:
        return self.worth.unit if self.rates[0].measure == "percent" else self.rates[0].per_unit

    def _open_amount(self) -> Expression:
        unit = self._amount_unit()
        label = "sales" if self.rates[0].measure == "percent" else self.request.label or "amount"
        return self.sheet.unknown(
            label if label != "amount" or not unit else f"number of {unit.name}s", unit and unit.name
        )

    def _flow(self, figure: Figure) -> int:
        """1 for money that comes in, -1 for money that goes out, 0 where the words do not say."""
        first = self.scene.sentence(figure.token)[0]
        for i in (*range(figure.stop, min(figure.stop + 3, figure.segment[1])), *range(figure.token, first - 1, -1)):
            if self.scene.cued(i, "income") != self.scene.cued(i, "expense"):
                return 1 if self.scene.cued(i, "income") else -1
        return 0

    def _varying(self, rate: Figure, amount: Expression) -> Expression:
        value = rate.value if rate.measure == "percent" else rate.to(self.worth.unit)
        for allowance in self.placement.of("allowance"):
            if len(self.rates) == 1 or self._same_plan(allowance, rate):
                amount = apply("-", amount, allowance.to(self._amount_unit()))
        first = self.scene.find("first", 0, self.scene.size - 1)
        if first >= 0 and stem(self.scene.tokens[first + 1].lemma) == rate.per and rate.has("additional"):
            amount = apply("-", amount, constant(1))
        return times(value, rescaled(amount, ratio(self._amount_unit(), rate.per_unit)))

    def _same_plan(self, figure: Figure, rate: Figure) -> bool:
        return rate is min(self.rates, key=lambda other: self._distance(figure, other))

    def _distance(self, a: Figure, b: Figure) -> int:
        first, last = sorted((a.token, b.token))
        sentences = self.scene.tokens[last].sentence - self.scene.tokens[first].sentence
        turned = self.scene.find("contrast", first, last) >= 0
        return 30 * sentences + 15 * turned + last - first

    def _sign(self, rate: Figure) -> int:
        """What is spent comes off a stock, but adds up towards a budget."""
        if len(self.rates) == 1 and self.fixed and (self.goals or len(self.fixed) > 1):
            stock = max((figure for figure, _ in self.fixed), key=self._size)
            if not self.goals and stock.has(">rebate <rebate"):
                return 1
            if self.goals and self._size(self.goals[0]) > sum(evaluate(value, ()) for _, value in self.fixed):
                return 1
            if self.goals and self.goals[0].has("reserve") and self._flow(rate) <= 0:
                return -1
        return -1 if rate.has("dwindle") and not rate.has("grow") else 1

    def _size(self, figure: Figure) -> float:
        return figure.size_in(self.worth.unit)

    def _match_plans(self, amount: Expression) -> bool:
        """Each fixed part goes with a rate: in order where there are two, else with the nearer."""
        if not self.fixed:
            return False
        plans: list[list[tuple[int, Expression]]] = [[], []]
        for k, (figure, value) in enumerate(self.fixed):
            plans[k if len(self.fixed) == 2 else int(self._same_plan(figure, self.rates[1]))].append((1, value))
        sides = [
            signed_sum([*plan, (self._sign(rate), self._varying(rate, amount))])
            for plan, rate in zip(plans, self.rates, strict=True)
        ]
        self.sheet.note("two plans", 0 if self.scene.has("match") else -2.5)
        self.sheet.equate(sides[0], sides[1], origin="the two totals are equal")
        return True

    def _left_side(self, amount: Expression, goal: list[tuple[int, Expression]] | None) -> Expression:
        """A fixed part that flows against the rate is taken off it, or is the goal where there is no other."""
        trading = self.scene.has("profit need")
        flows = [self._flow(rate) for rate in self.rates]
        way = 1 if trading and (self.scene.has("profit") or -1 not in flows) else 0
        if len(self.rates) == 2 and way and flows[0] != flows[1]:
            signs = [1 if rate.size == max(r.size for r in self.rates) else -1 for rate in self.rates]
        else:
            signs = [self._sign(rate) if not way else 1 for rate in self.rates]
        terms = [(sign, self._varying(rate, amount)) for sign, rate in zip(signs, self.rates, strict=True)]
        fixed = []
        for figure, value in self.fixed:
            against = way and (self._flow(figure) < 0 or self.scene.has("profit")) or figure.has(">rebate <rebate")
            if against and goal is not None and not self.goals:
                goal.append((1, value))
            else:
                fixed.append((-1 if against else 1, value))
        return signed_sum([*fixed, *terms])

    def _balance(self, amount: Expression) -> bool:
        goal = [(1, figure.to(self.worth.unit)) for figure in self.goals]
        left = self._left_side(amount, goal)
        if not goal and not (self.fixed and self._sign(self.rates[0]) < 0):
            return False
        if _counts_the_total(self.rates[0], self.request):
            self.sheet.note("the question counts something else", -2)
        if len(self.rates) == 2 and not self.scene.has("profit"):
            self.sheet.note("two rates for one amount", -2)
        if len(self.rates) == 1 and not self.goals and self.request.marks & mask("equal"):
            self.sheet.note("only one of two plans", -2)
        if not self.fixed:
            self.sheet.note("no fixed part", -0.2 - 1.5 * self.scene.has("profit") * (len(self.rates) == 1))
        span = self.scene.span(*self.goals[0].segment) if self.goals else None
        self.sheet.equate(left, added(value for _, value in goal) if goal else constant(0), span, _LAW)
        return True

    def _given_amount(self, column: str) -> Sheet | None:
        if len(self.rates) > 1 and not self.scene.has("profit"):
            return None
        if self.rates[0].per and not _counts(self.amounts[0], self.rates[0]):
            self.sheet.note("guessed binding", -1.5)
        if column == "amount":
            self.sheet.note("guessed question", -3)
        goals = self.goals
        total = self._left_side(self.amounts[0].to(self._amount_unit()), None)
        if goals and not self.fixed:
            fixed = self.sheet.unknown("fixed part", self.worth.name)
            self.sheet.equate(apply("+", fixed, total), goals[0].to(self.worth.unit), origin=_LAW)
            self.sheet.note("asks the fixed part", 0 if column == "fixed" else -2.5)
            self.sheet.ask(fixed)
        elif self.fixed and not goals:
            if not self.scene.has("fee dwindle commission profit"):
                self.sheet.note("no sign of a fixed part", -1.5)
            left = self._sign(self.rates[0]) < 0 and self.request.marks & mask("undone")
            plain = column == "total" and not self.request.marks & mask("surplus")
            self.sheet.note("asks total", -0.3 if plain or left else -2.5)
            self.sheet.ask(total, "total", self.worth.name, _LAW)
        return self.sheet

    def _add_up(self) -> Sheet | None:
        if self.amounts or not self.placement.of("priced") or self.request.marks & mask("by surplus"):
            return None
        self.sheet.note("asks total", -0.3 if best_role("cost-question", self.request.marks) == "total" else -3)
        if self.placement.of("fixed") and not self.scene.has("fee"):
            self.sheet.note("no sign of a fixed part", -1.5)
        self.sheet.ask(added(value for _, value in self.fixed), "total", self.worth.name, _LAW)
        return self.sheet

    def _find_rate(self) -> Sheet | None:
        if not (self.amounts and self.goals and self.fixed):
            return None
        rate = self.sheet.unknown("rate", self.worth.name)
        left = added([*(value for _, value in self.fixed), times(self.amounts[0].value, rate)])
        self.sheet.equate(left, self.goals[0].to(self.worth.unit), self.scene.span(*self.goals[0].segment), _LAW)
        self.sheet.note("asks rate", -0.5 if self.request.marks & mask("each by periodic rate_word") else -3)
        self.sheet.ask(rate)
        return self.sheet

    def _ask_amount(self, amount: Expression) -> None:
        """Whole things are rounded down within a budget and up towards a goal."""
        variable, unit = self.sheet.setup.unknowns[0], self._amount_unit()
        plans = len(self.rates) == 2 and not self.goals and not self.scene.has("profit")
        marks = self.request.marks | mask("paired") * plans | mask("varying") * (self._sign(self.rates[0]) < 0)
        edge = self.goals[0].marks if self.goals else 0
        marks |= mask("top") * bool(edge & mask("<ceiling")) | mask("middle") * bool(edge & mask("<floor"))
        form = best_role("cost-bound", marks).replace("exact", "")
        counted = unit is None or self.scene.has("whole_number")
        whole = counted or (unit and (unit.dimension[2] == 1 and unit.factor >= 86400 or unit == unit_named("mile")))
        if form and whole and self.rates[0].measure != "percent":
            strict = (edge & mask("<strictly") and not edge & mask("<inclusive")) or (
                plans and not marks & mask("equal")
            )
            if strict and (counted or marks & mask("fewest greatest")):
                inner, step = ("ceil", "-") if form == "at most" else ("floor", "+")
                amount = apply(step, apply(inner, amount), constant(1))
            else:
                amount = apply("floor" if form == "at most" else "ceil", amount)
        factor = ratio(unit, self.request.unit) if self.rates[0].measure != "percent" else 1
        name = self.request.unit.name if factor != 1 and self.request.unit else variable.unit
        self.sheet.answer(rescaled(amount, ratio(unit, self.request.unit)), variable.label, name, form)
