"""One placement of the figures in a table of kinds, written as equations."""

from typing import NamedTuple

from ...algebra.expressions import Expression, Operation, Unknown, apply, constant
from ...text.reading import NONE, Span
from ...text.units import Unit, unit_named
from .comparisons import related
from .figures import Figure, ratio, rescaled
from .kinds import Kind, closest, compared_rows, name_of, pointed
from .lexicon import mask
from .placing import Placement, options
from .requests import Request
from .scene import Scene
from .sheet import Sheet, added, signed_sum, times

_LAW = {
    "price": "rate × amount = total, and the totals add",
    "mixture": "strength × amount = pure substance, which is conserved",
    "interest": "rate × principal = interest, and the interest adds",
}


class Setting(NamedTuple):
    table: str  # price, mixture or interest
    worth: str  # the key of the figures that are rates
    unit: Unit | None  # of the totals


def _unmarked(kind: Kind) -> bool:
    return kind.figure is not None and not kind.figure.has("money per attributive apiece tally")


def asks_ratio(requests: list[Request]) -> bool:
    return any(request.marks & mask("<ratio") for request in requests)


class Ledger:
    def __init__(
        self, scene: Scene, setting: Setting, placement: Placement, kinds: list[Kind], requests: list[Request]
    ) -> None:
        self.scene, self.setting, self.placement, self.kinds, self.requests = scene, setting, placement, kinds, requests
        self.sheet = Sheet(setting.table, placement)
        self.mean = next(iter(placement.of("mean")), None)
        self.count = next(iter(placement.of("count")), None)
        self.given: dict[int, Figure] = {}
        self.unit = self._amount_unit()
        self.amounts: list[Expression] = []
        self.rates: list[Expression] = []
        self.names: list[str] = []

    def write(self, weight: float) -> Sheet | None:
        self.sheet.setup.score += weight
        if not self._place_amounts():
            return None
        self._check_mean()
        if self.setting.table == "interest" and not self.scene.has("invest"):
            self.sheet.note("nothing is invested", -2)
        if self.setting.table == "price" and all(map(_unmarked, self.kinds)):
            self.sheet.note("no figure is marked as a rate", -0.5 if self.count else -2.5)
        self._open_cells()
        if self.count:
            self.sheet.equate(self._all_amounts(), self._amount(self.count), self._span(self.count), "the amounts add")
        for figure, role in self.placement.roles:
            if role in ("more", "dearer", "richer"):
                self._compare(figure, role)
            elif role == "share":
                row, lead = closest(self.kinds, figure.mention)
                self.sheet.note("share of the whole", 0 if lead > 0 else -2)
                whole = self._amount(self.count) if self.count else self._all_amounts()
                self.sheet.equate(self.amounts[row], times(figure.value, whole), self._span(figure))
            elif role == "gap":
                low, *_, high = sorted(range(len(self.kinds)), key=lambda row: self.kinds[row].size)
                gap = apply("-", self._total(high), self._total(low))
                self.sheet.note("the higher rate earns more", 0 if self.scene.has("equal") else -1.5)
                self.sheet.equate(gap, figure.to(self.setting.unit), self._span(figure))
            elif role == "subtotal":
                row, lead = closest(self.kinds, figure.mention)
                self.sheet.note("row total", 0 if lead > 0 else -2)
                self.sheet.equate(self._total(row), figure.to(self.setting.unit), self._span(figure))
        self._add_totals()
        if self.sheet.open == 1 and len(self.kinds) == 2 and asks_ratio(self.requests) and self.mean:
            self._ask_ratio()
            return self.sheet
        self._add_unsaid()
        if self.sheet.open:
            return None
        for request in self.requests:
            self._ask(request)
        if not self.sheet.setup.asked:
            self.sheet.note("guessed question", -1.5 if not self.requests else -3)
            self._ask_cells([*self.amounts, *self.rates])
        return self.sheet

    def _amount_unit(self) -> Unit | None:
        if self.setting.table == "interest":
            return self.setting.unit or unit_named("dollar")
        units = [figure.per_unit for figure in self.placement.of("rate", "mean")]
        units += [request.unit for request in self.requests if request.marks & mask("bulk")]
        units += [figure.unit for figure in self.placement.of("amount", "count", "more")]
        return next((unit for unit in units if unit), None)

    def _amount(self, figure: Figure) -> Expression:
        return figure.to(self.unit)

    def _span(self, figure: Figure) -> Span:
        return self.scene.span(figure.segment[0], figure.comparison.stop if figure.comparison else figure.segment[1])

    def _place_amounts(self) -> bool:
        """An amount belongs to the rate in its segment, or failing that to the kind that its words name."""
        for figure in self.placement.of("amount"):
            beside = [r for r, kind in enumerate(self.kinds) if kind.figure and kind.figure.segment == figure.segment]
            beside = beside or [r for r, kind in enumerate(self.kinds) if kind.token == figure.token]
            own = self.scene.mention(figure.token + 1, min(figure.stop + 3, figure.segment[1]))
            named = pointed(self.scene, self.kinds, own._replace(cues=own.cues & mask("dear cheap")))[:1]
            at = self.kinds[named[0]].token if named else self.scene.size  # as for "the rest", which has no word
            quoted = at < self.scene.size and self.scene.stems[at] in own.words
            if not beside and not quoted and self.mean and self.mean.segment == figure.segment:
                if self.count:
                    return False
                self.count = figure
                continue
            if named and not self.kinds[named[0]].figure:
                beside = named
            rows = [row for row in beside or named or self._rows_near(figure) if row not in self.given]
            if not rows:
                return False
            self.given[rows[0]] = figure
        listed = [
            kind for kind in self.kinds if self.count and 0 <= kind.token - self.count.stop < 4 and not kind.figure
        ]
        if self.count and len(listed) == 1 and listed[0].token == self.count.stop:
            self.sheet.note("the whole is named as one kind", -2)  # "12 quarters"
        if self.count and self.scene.word(self.count.stop) == "of" and not self.scene.has("replace"):
            own = self.scene.mention(self.count.stop, min(self.count.stop + 4, self.count.segment[1]))
            if (
                not own.cues & mask("mixture")
                and not self.count.has("<total <making")
                and len(pointed(self.scene, self.kinds, own._replace(cues=0))) == 1
            ):
                self.sheet.note("the whole is named as one kind", -1)
        if self.count and self.mean and self.count.segment != self.mean.segment and not self.scene.has("replace"):
            adding = any(
                request.marks & mask("adding") and not request.marks & mask("each") for request in self.requests
            )
            if adding and not self.count.has("total mixture result"):
                self.sheet.note("the whole is not called so", -1.2)
        if self.scene.has("replace") and self.setting.table == "mixture" and not self.count and len(self.given) == 1:
            self.count = self.given.popitem()[1]  # what is drained and replaced leaves the whole as it was
            self.sheet.note("drain and replace")
        return True

    def _rows_near(self, figure: Figure) -> list[int]:
        row, lead = closest(self.kinds, figure.mention)
        sentence = self.scene.tokens[figure.token].sentence
        told = [r for r, k in enumerate(self.kinds) if k.figure and self.scene.tokens[k.token].sentence == sentence]
        if len(told) == 1 and lead <= 0:
            row, lead = told[0], 1
        if lead > 0:
            self.sheet.note("amount placed by its words", -0.3)
            return [row]
        self.sheet.note("guessed binding", -1)
        return sorted(range(len(self.kinds)), key=lambda row: abs(self.kinds[row].token - figure.token))

    def _check_mean(self) -> None:
        sizes = [kind.size for kind in self.kinds]
        if self.mean and all(kind.rate is not None and kind.sign > 0 for kind in self.kinds):
            size = self.mean.size_in(self.setting.unit)
            if not min(sizes) < size < max(sizes):
                self.sheet.note("mean outside the rates", -1)

    def _open_cells(self) -> None:
        asked = frozenset().union(*(request.mention.words for request in self.requests))
        unit = self.unit.name if self.unit else None
        for row, kind in enumerate(self.kinds):
            name = self._name(kind, asked)
            self.names.append(name)
            if row in self.given:
                self.amounts.append(self._amount(self.given[row]))
            else:
                whole = self.unit is None and self.setting.table == "price" and not self.mean
                self.amounts.append(self.sheet.unknown(name, unit, whole))
            self.rates.append(kind.rate if kind.rate is not None else self._open_rate(f"rate of {name}"))
            if kind.fact:
                self.sheet.fact(kind.fact)

    def _open_rate(self, label: str) -> Expression:
        if self.setting.worth == "percent":
            return apply("/", self.sheet.unknown(label, "%"), constant(100))
        return self.sheet.unknown(label, self.setting.unit.name if self.setting.unit else None)

    def _name(self, kind: Kind, asked: frozenset[str]) -> str:
        written = self.scene.reading.words(kind.token, kind.figure.stop) if kind.figure else ""
        if self.setting.table == "interest" and written:
            return f"amount at {written}"
        if self.setting.table == "mixture" and kind.figure and not kind.figure.has("attributive"):
            name = name_of(self.scene, kind, asked) if kind.keywords & asked - {self.scene.stems[kind.token]} else ""
            return name or f"amount at {written}"
        return name_of(self.scene, kind, asked) or f"{'amount' if self.unit else 'number'} at {written}"

    def _total(self, row: int) -> Expression:
        total = times(self.rates[row], self.amounts[row])
        for period in self.placement.of("period")[:1]:
            total = apply("*", total, period.to(unit_named("year")))
        return total

    def _all_amounts(self) -> Expression:
        return signed_sum((kind.sign, amount) for kind, amount in zip(self.kinds, self.amounts, strict=True))

    def _all_totals(self) -> Expression:
        rows = [row for row, kind in enumerate(self.kinds) if kind.figure or kind.size or kind.rate is None]
        return signed_sum((-1 if self.kinds[r].size < 0 else self.kinds[r].sign, self._total(r)) for r in rows)

    def _compare(self, figure: Figure, role: str) -> None:
        assert figure.comparison
        subject, references, sure = compared_rows(self.scene, self.kinds, figure.comparison)
        if not sure:
            self.sheet.note("guessed binding", -1.2)
        cells = self.amounts if role == "more" else [self._total(row) for row in range(len(self.kinds))]
        offset = self._amount(figure) if role == "more" else figure.to(self.setting.unit)
        if role == "dearer":
            cells = self.rates
        reference = added(cells[row] for row in references)
        self.sheet.equate(cells[subject], related(figure.comparison, offset, reference), self._span(figure))

    def _add_totals(self) -> None:
        law = _LAW[self.setting.table]
        for figure in self.placement.of("total"):
            total = figure.to(self.setting.unit)
            lost = self.setting.table == "interest" and figure.has("<loss >loss")
            self.sheet.equate(self._all_totals(), apply("neg", total) if lost else total, self._span(figure), law)
        if self.mean:
            rate = self.mean.value if self.setting.worth == "percent" else self.mean.to(self.setting.unit)
            whole = self._amount(self.count) if self.count else self._all_amounts()
            self.sheet.equate(self._all_totals(), times(rate, whole), self._span(self.mean), law)

    def _add_unsaid(self) -> None:
        """Relations with no number: "the same number of each", "both accounts earn the same interest"."""
        token = self.scene.find("equal", 0, self.scene.size) if self.sheet.open > 0 else NONE
        if token == NONE:
            return
        first, stop = self.scene.sentence(token)
        rows = pointed(self.scene, self.kinds, self.scene.mention(*self.scene.segment(token)))
        if len(rows) < 2:
            rows = pointed(self.scene, self.kinds, self.scene.mention(first, stop))
        if len(rows) < 2 or self.sheet.open > 1:
            rows = list(range(len(self.kinds)))
        counted = self.scene.cued(token, "equal_amount") or not self.scene.cues_in(first, stop) & mask("yield")
        cells = self.amounts if counted else [self._total(row) for row in range(len(self.kinds))]
        said = self.scene.cued(token, "equal_amount") or self.scene.word(token + 1).startswith(("amount", "part"))
        self.sheet.note(
            "equal amounts" if counted else "equal totals", -0.4 * (1 if said else self.sheet.open + counted)
        )
        for a, b in list(zip(rows, rows[1:], strict=False))[: self.sheet.open]:
            self.sheet.equate(cells[a], cells[b], self.scene.span(first, stop))

    def _ask(self, request: Request) -> None:
        marks = request.marks | mask("worth") * self._is_worth(request)
        marks |= mask("money") if self.setting.table == "interest" else 0
        for weight, column in options(f"{self.setting.table}-question", marks):
            asked = len(self.sheet.setup.asked)
            {"amount": self._ask_amounts, "total": self._ask_totals, "rate": self._ask_rate}[column](request)
            if len(self.sheet.setup.asked) > asked:
                self.sheet.note(f"asks {column}", weight)
                return

    def _is_worth(self, request: Request) -> bool:
        """Whether it asks for what the totals measure."""
        measured = request.unit and self.setting.worth in ("length", "time", "bulk") and request.unit != self.unit
        return request.noun == self.setting.worth or bool(measured and request.marks & mask(self.setting.worth))

    def _ask_ratio(self) -> None:
        """Only the ratio of two amounts is fixed, so the second is taken as 1."""
        self.sheet.equate(self.amounts[1], constant(1), origin="only the ratio matters, so one amount is taken as 1")
        self.sheet.answer(apply("/", *self.amounts), f"{self.names[0]} to {self.names[1]}", None, "ratio")

    def _asked_rows(self, request: Request) -> list[int]:
        """In "how much A must be mixed with B" only A is asked for."""
        first, stop = request.mention.first, request.mention.stop
        cut = self.scene.find("purpose", first + 2, stop)
        stop = stop if cut == NONE else cut
        if self.scene.cues_in(first, stop) & mask("each"):
            return []
        cut = self.scene.find("admixture", first + 2, stop)
        rows = pointed(self.scene, self.kinds, self.scene.mention(first, cut)) if cut != NONE else []
        return rows or pointed(self.scene, self.kinds, self.scene.mention(first, stop))

    def _ask_amounts(self, request: Request) -> None:
        named = self._asked_rows(request)
        rows = [row for row in named if isinstance(self.amounts[row], Unknown)]
        words = self.scene.words[request.mention.first : request.mention.stop]
        numbered = any(request.mention.first <= f.token < request.mention.stop for f in self.given.values())
        if len(named) > len(rows) and "and" in words and not numbered:
            self.sheet.note("asks for what is given", -1)
        each = bool(request.marks & mask("each"))
        if not self.count and not each and (self._names_whole(request) or (not rows and self._asks_whole(request))):
            self.sheet.ask(
                self._all_amounts(), "total amount", self.unit.name if self.unit else None, "the amounts add"
            )
            return
        if self.scene.has("replace") and self.setting.table == "mixture" and not each:
            original = min(range(len(self.kinds)), key=lambda row: self._distance_to_count(row))
            rows = [row for row in range(len(self.kinds)) if row != original]
        if not rows and not each and len(self.kinds) == 2 and self.kinds[1].size < 0 < self.kinds[0].size:
            rows = [int(bool(request.marks & mask("negated loss")))]  # "how many did she get right?"
        cells = [self.amounts[row] for row in rows] or [a for a in self.amounts if isinstance(a, Unknown)]
        if each and len(cells) == 1 and not rows:
            self.sheet.note("each is asked for, but one is open", -1.2)
        if not rows and len(cells) > 1 and not each:
            self.sheet.note("guessed question", -1)
        self._ask_cells(cells)

    def _names_whole(self, request: Request) -> bool:
        """ "What is her capital?" after "a third of her capital", or "how much is in the fund altogether?"."""
        first, stop = request.mention.first, request.mention.stop
        if self.setting.table != "interest" or any(word[:1] == "#" for word in self.scene.stems[first:stop]):
            return False
        shared = {word for f in self.placement.of("share") for word in self.scene.stems[f.stop : f.stop + 3]}
        nouns = {self.scene.stems[i] for i in range(first, stop) if self.scene.tokens[i].tag == "NOUN"} - {""}
        return bool(request.marks & mask("altogether")) or bool(nouns and nouns <= shared)

    def _asks_whole(self, request: Request) -> bool:
        first, stop = request.mention.first, request.mention.stop
        cut = self.scene.find("purpose admixture", first + 2, stop)
        blend = self.scene.find("mixture", first, stop if cut == NONE else cut)
        named = blend != NONE and self.scene.tokens[blend].tag != "VERB" and not self.scene.has("replace")
        named = named or (self.setting.table == "interest" and bool(self.placement.of("share")))
        return named or bool(request.marks & mask("<total altogether weigh_now"))

    def _distance_to_count(self, row: int) -> int:
        kind = self.kinds[row]
        return abs(kind.token - (self.count.token if self.count else 0)) if kind.figure else self.scene.size

    def _ask_cells(self, cells: list[Expression]) -> None:
        for cell in cells:
            if isinstance(cell, Unknown):
                self.sheet.ask(cell)

    def _ask_totals(self, request: Request) -> None:
        unit = self.setting.unit if self.setting.table != "mixture" else self.unit
        factor = ratio(unit, request.unit)
        name = (request.unit if factor != 1 and request.unit else unit or Unit("", (), factor)).name or None
        noun = {"interest": "interest", "mixture": "pure substance"}.get(self.setting.table, "value")
        if request.marks & mask("leftover up down"):
            self.sheet.note("asks for more than a total", -3)
        rows = self._asked_rows(request)
        each, known = request.marks & mask("each"), self.placement.of("total")
        if (rows and (len(rows) < len(self.kinds) or known)) or (each and known):
            for row in rows or range(len(self.kinds)):
                self.sheet.ask(rescaled(self._total(row), factor), f"{noun} of {self.names[row]}", name)
        elif not known:
            self.sheet.ask(rescaled(self._all_totals(), factor), f"total {noun}", name, _LAW[self.setting.table])

    def _ask_rate(self, request: Request) -> None:
        cells = [rate.operands[0] if isinstance(rate, Operation) else rate for rate in self.rates]
        rows = [row for row, cell in enumerate(cells) if isinstance(cell, Unknown)]
        self._ask_cells([cells[row] for row in [row for row in self._asked_rows(request) if row in rows] or rows])
        if not self.mean and not rows:
            if self.count:
                self.sheet.note("a whole with no strength", -1)
            rate = self._open_rate({"mixture": "strength of the mixture"}.get(self.setting.table, "average rate"))
            self.sheet.equate(self._all_totals(), times(rate, self._all_amounts()), origin=_LAW[self.setting.table])
            self.sheet.ask(Unknown(len(self.sheet.setup.unknowns) - 1))
