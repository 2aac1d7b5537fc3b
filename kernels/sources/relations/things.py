"""Problems about things in the world: quantities that are compared and totalled."""

from ...algebra.expressions import Expression, Number, leaves
from ...setup.structure import Variable
from ...text.units import Unit
from .binding import Binding
from .frames import Frames, key_of, walk
from .labels import label_atoms
from .mentions import MEASURE, WHAT, Mention
from .parsing import Term
from .scene import Scene, Unreadable, Values, combine, constant, fold


def _asks_age(words: list[str]) -> bool:
    """Not so for "how much did the old car cost?"."""
    return "age" in words or "ages" in words or ("old" in words and words[words.index("old") - 1] in ("how", "years"))


class ThingScene(Scene):
    """A mention stands for one or more atoms, each an unknown. In arithmetic, several stand for their total."""

    def run(self) -> None:
        self.features.add("things")
        self.frames = Frames(self.reading, self.parse)
        if not any(frame.compares for frame in self.frames.frames):
            raise Unreadable
        self.binding = Binding(self.frames.frames, self.choose, self.doubt)
        self.unit = self._common_unit()
        self.atoms = self._make_atoms()
        self.present = list(self.atoms)  # as changes have left them
        self.supposed: int | None = None  # the sentence of the last change, if that was only supposed
        for statement in self.frames.idle:
            counts = [self.reading.quantities[index].value for index in self.quantities(statement)]
            self.doubt("idle statement", 1.5 if any(count != len(self.atoms) for count in counts) else 0.0)
        for frame in sorted(self.frames.frames, key=lambda frame: frame.asks):
            self.frame, self.statement = frame, frame.statement
            if self.supposed is not None and not frame.asks:
                self._end_supposition(self.supposed)
            if self.frame.dropped:
                self.accounted.update(self.quantities(self.statement) if self.frame.amount == len(self.atoms) else ())
            else:
                self.values(self.statement)
        words = [token.word for token in self.reading.tokens]
        if any(_asks_age(words[question.first : question.stop]) for question in self.reading.questions):
            self.doubt("ages as things", 1.0)
        if not self.asked:
            self.doubt("no question", 1.5 if self.reading.questions else 0.5)
            for atom in self.atoms:
                self.ask(atom, "")
        self._check_asked()
        if any(word in words and self.reading.tokens[words.index(word)].quantity < 0 for word in ("dozen", "dozens")):
            self.doubt("asks for something else", 1.5)
        if self.present == self.atoms and not self.classes["change"].isdisjoint(words):
            self.doubt("something changes", 1.0)

    def _end_supposition(self, sentence: int) -> None:
        """What "if Ann gives Bo 5" changes is forgotten at the next sentence, unless that goes on from it."""
        tokens = self.reading.tokens
        if tokens[self.statement.first].sentence > sentence:
            first, stop = self.reading.sentences[tokens[self.statement.first].sentence]
            words = {token.word for token in tokens[first:stop]}
            if words.isdisjoint(
                ("then", "now", "after") if "if" in words else ("then", "now", "after", "will", "would")
            ):
                self.present, self.supposed = list(self.atoms), None

    def _check_asked(self) -> None:
        """A length is not answered by a count, and a question's nouns are not to be passed over."""
        has_length = self.unit is not None and any(self.unit.dimension[:3:2])  # or a time
        for question in self.reading.questions:
            words = {token.word for token in self.reading.tokens[question.first : question.stop]}
            if (
                words & {"long", "far", "tall", "length"}
                and not has_length
                and "length" not in self.binding.atoms.roles_of
            ):
                self.doubt("asks for something else", 0.8)
            if self.unit and question.kind == "how many" and not question.unit and self._is_new(question.targets):
                self.doubt("asks for something else", 2.5)
        read = set[int]().union(*[range(statement.first, statement.stop) for statement in self.parse.statements])
        for question in self.reading.questions:
            passed = [self.reading.tokens[k] for k in range(question.first, question.stop) if k not in read]
            if any(
                token.tag in ("NOUN", "NAME")
                and token.word not in self.classes["filler"]
                and token.kind not in ("measure", "money")
                for token in passed
            ):
                self.doubt("question is partly read", 0.3)

    def _is_new(self, targets: list[int]) -> bool:
        """Whether what is counted is a thing that the text names nowhere else."""
        lemmas = [token.lemma for token in self.reading.tokens]
        tokens = [self.reading.tokens[k] for k in targets]
        return any(
            t.tag == "NOUN" and t.kind not in ("measure", "time", "money") and lemmas.count(t.lemma) == 1
            for t in tokens
        )

    def _check_money(self, mentions: list[Mention]) -> None:
        """ "How much money" is not answered by a count of coins."""
        if self.unit is None and any("price" in mention.roles.get(MEASURE, ()) for mention in mentions):
            self.doubt("asks for something else", 0.0 if "price" in self.binding.atoms.roles_of else 1.5)

    def _common_unit(self) -> Unit | None:
        """That of the question if it has one that fits, or else that of the first measurement."""
        numbers = [index for term in self.parse.terms if term.operator == "number" for index in self.quantities(term)]
        units = [unit for index in numbers if (unit := self.reading.quantities[index].unit) and unit.name != "%"]
        asked = [question.unit for question in self.reading.questions if question.unit and question.unit.name != "%"]
        if asked and units and asked[0].dimension == units[0].dimension:
            return asked[0]
        if (
            asked
            and (units or any(asked[0].dimension))
            and not any(t.lemma == asked[0].name for t in self.reading.tokens[: self.reading.questions[0].first])
        ):
            self.doubt("asks for something else", 1.5 if units else 0.8)
        return units[0] if units else None

    def _make_atoms(self) -> Values:
        atoms: Values = []
        counted = self.unit is None and all(
            q.value.denominator == 1 or q.form == "fraction" for q in self.reading.quantities
        )
        for atom, label in zip(self.binding.atoms, label_atoms(self.reading, self.binding.atoms), strict=True):
            whole = counted and "plural" in atom.marks and WHAT in atom.roles
            atoms.append(self.new_unknown(Variable(label, self.unit and self.unit.name, whole, span=atom.span)))
        for place, largest in self.binding.extremes:
            self.orders += [(atoms[place], other) if largest else (other, atoms[place]) for other in atoms]
        return atoms

    # Values

    def numeral(self, index: int) -> Expression:
        number, unit = super().numeral(index), self.reading.quantities[index].unit
        if unit is None or self.unit is None or unit.name in (self.unit.name, "%"):
            return number
        if unit.dimension != self.unit.dimension:
            self.doubt("mixed units", 1.0)
            return number
        self.facts.append(f"1 {unit.name} = {unit.factor / self.unit.factor} {self.unit.name}")
        if unit.factor < self.unit.factor:
            return combine("/", number, Number(self.unit.factor / unit.factor))
        return combine("*", number, Number(unit.factor / self.unit.factor))

    def read_compound(self, term: Term, large: Term, small: Term) -> Values:
        """ "1 hour and 30 minutes"."""
        units = [self.reading.quantities[self.quantities(part)[0]].unit for part in (large, small)]
        if not (
            units[0] and units[1] and units[0].dimension == units[1].dimension and units[0].factor > units[1].factor
        ):
            raise Unreadable
        return [combine("+", self.value(large), self.value(small))]

    def operand(self, term: Term | str) -> Values:
        return [fold("+", self.values(term))]

    def _places(self, term: Term) -> list[int]:
        mention = self.frames.mentions.get(key_of(term))
        if mention not in self.binding.places:
            raise Unreadable
        return self.binding.places[mention]

    def read_thing(self, term: Term) -> Values:
        if term.operator == "thing":
            self.accounted.update(self.quantities(term))
        return [self.present[place] for place in self._places(term)]

    read_prior = read_latest = read_thing

    def read_all(self, term: Term) -> Values:
        return self.present

    def read_about(self, term: Term, words: Term | None, what: Term) -> Values:
        values = self.values(what)
        if words and self.words(words)[0] == "of" and isinstance(values[0], Number) and 0 < values[0].value < 1:
            raise Unreadable  # "0.4 of the line" is a share, and counts nothing
        return values

    def read_totalled(self, term: Term, what: Term) -> Values:
        return self.values(what)

    def read_quotient(self, term: Term, parts: Term) -> Values:
        if any(self.reading.quantities[index].unit for index in self.quantities(parts)) and not self.says(
            term, "quotient"
        ):
            raise Unreadable  # "leaves $900 to 3 children" is no ratio
        return super().read_quotient(term, parts)

    def read_times_more(self, term: Term, factor: Term, base: Term) -> Values:
        """People write "3 times more" for 3 times as many, and "a third more" for four thirds as many."""
        scale, value = self.value(factor), self.operand(base)[0]
        if self.is_percent(scale) or (isinstance(scale, Number) and scale.value < 1):
            return [combine("+", value, combine("*", scale, value))]
        if self.choose(0, 0.9):
            scale = combine("+", scale, constant("1"))
        return [combine("*", scale, value)]

    def shifted(self, operator: str, base: Expression, step: Expression) -> Expression:
        if isinstance(step, Number) and step.quantity >= 0:
            quantity = self.reading.quantities[step.quantity]
            if quantity.form == "fraction" and quantity.unit is None and 0 < step.value < 1:
                step = combine("*", step, base)  # "a third fewer"
                return combine(operator, base, step)
        return super().shifted(operator, base, step)

    # Statements

    def read_placed(self, term: Term, where: Term, what: Term) -> Values:
        return self.values(what)

    def _state(self, left: Values, amount: Term) -> Values:
        if any(part.operator == "wanted" for part in walk(amount)):
            return left
        self._check_amount(amount)
        if self.frame.changes:
            self._change(self.frame.left[0], self.frame.sign, amount)
        else:
            self.equate(fold("+", list(dict.fromkeys(left))), self.operand(amount)[0])
        return []

    def _check_amount(self, amount: Term) -> None:
        """A fraction with no unit is a fraction of something, which this reading has missed."""
        if all(term.operator in ("about", "words", "number", "totalled") for term in walk(amount)):
            quantity = self.reading.quantities[self.quantities(amount)[0]]
            if self._in_percent(self.quantities(amount)[0]) or (
                quantity.value < 1 and quantity.form == "fraction" and quantity.unit is None
            ):
                self.doubt("bare fraction", 2.0)

    def equate(self, left: Expression, right: Expression, origin: str = "") -> None:
        if left in self.atoms and any(leaf == left for leaf in leaves(right)):
            raise Unreadable
        if isinstance(left, Number) and left.value == 1:  # "one piece is"
            raise Unreadable
        super().equate(left, right, origin)

    def _change(self, mention: Mention, sign: str, amount: Term) -> None:
        places = self.binding.places[mention]
        if len(places) != 1:
            raise Unreadable
        self.present[places[0]] = combine(sign, self.present[places[0]], self.operand(amount)[0])
        tokens = self.reading.tokens
        sentence = tokens[self.statement.first].sentence
        opening = tokens[self.reading.sentences[sentence][0] : self.statement.first + 1]
        self.supposed = sentence if any(token.word == "if" for token in opening) else None
        self.doubt("change", 0.0 if self.statement.operator == "transfer" else 0.2)

    def read_adjust(self, term: Term, subject: Term, amount: Term, sign: str) -> Values:
        """ "If Max had $15 more"."""
        self._change(self.frame.left[0], sign, amount)
        return []

    def read_transfer(self, term: Term, giver: Term, taker: Term, amount: Term) -> Values:
        if len(self.frame.left) != 2 or self.frame.right:
            raise Unreadable
        for mention, sign in zip(self.frame.left, "-+", strict=True):
            self._change(mention, sign, amount)
        return []

    def read_proportion(self, term: Term, parts: Term, ratio: Term) -> Values:
        if parts.operator not in ("thing", "all"):
            return super().read_proportion(term, parts, ratio)
        if parts.operator == "thing" and "to" in self.words(parts):  # "boys to girls" is no single phrase
            raise Unreadable
        self.accounted.update(self.quantities(parts) if parts.operator == "thing" else ())
        places = [place for mention in self.frame.left for place in self.binding.places[mention]]
        return self.share_out([self.present[place] for place in places], self.values(ratio))

    def read_fact(self, term: Term, subject: Term, verb: Term, amount: Term, where: Term | None = None) -> Values:
        return self._state(self.values(subject), amount)

    def read_there(self, term: Term, amount: Term, where: Term | None = None) -> Values:
        return self._state(self.read_thing(term), amount)

    def read_also(self, term: Term, verb: Term | None, amount: Term, where: Term | None) -> Values:
        return self.read_there(term, amount)

    def read_each(self, term: Term, subject: Term, verb: Term, amount: Term, where: Term | None = None) -> Values:
        for value in self.values(subject):
            self._state([value], amount)
        return []

    def read_alike(self, term: Term, subject: Term, *_: Term | None) -> Values:
        return self.read_same(term, subject)

    def read_gap(self, term: Term, fact: Term) -> Values:
        """ "How many more has Ana than Ben": the difference between the sides of a fact."""
        if fact.operator == "there":
            return [combine("-", fold("+", self.read_thing(fact)), self.operand(fact.arguments[0])[0])]
        return [combine("-", self.operand(fact.arguments[0])[0], self.operand(fact.arguments[2])[0])]

    def read_parts(self, term: Term, group: Term) -> Values:
        self.accounted.update(self.quantities(group))
        return []

    def read_ask(self, term: Term, what: Term, form: str = "") -> Values:
        words = {token.word for token in self.reading.tokens[term.first :]}
        wants_present = not words.isdisjoint(self.classes["change"]) or "will" in words
        latest = self.present
        if latest != self.atoms and not wants_present:
            supposed = any(token.word == "if" for token in self.reading.tokens)
            if supposed or not words.isdisjoint(self.classes["start"]) or self.choose(0.3, 0.3) == 0:
                self.present = self.atoms
        values, self.present = list(dict.fromkeys(self.values(what))), latest
        self._check_money(self.frame.left)
        label = self.reading.words(what.first, what.stop).removeprefix("the ")
        if len(values) > 1 and self._wants_total(what):
            values, label = [fold("+", values)], "total"
        for value in values:
            if form == "%":
                self.ask(combine("*", value, constant("100")), "percent", "%")
            else:
                self.ask(value, label, None if form or not self.unit else self.unit.name, form)
        return []

    def _wants_total(self, what: Term) -> bool:
        mentions, marks = self.frame.left, self.frame.marks
        if "each" in marks:
            return False
        listed = len(mentions) > 1 or any(len(mention.roles.get(WHAT, ())) > 1 for mention in mentions)
        plural = self.says(what, "measures") or any(mention.count for mention in mentions)
        plural = plural or (
            what.operator == "thing" and "plural" in marks and "total" not in marks and not self.says(what, "amount")
        )
        # "How many boys and girls are there?" wants both if their total has been given.
        for frame in self.frames.frames:
            stated = sum(len(self.binding.places.get(mention, ())) for mention in frame.left)
            if stated == len(self.atoms) and frame.states and not (frame.compares or frame.dropped):
                self.doubt("asks for all", 0.0 if listed or plural or "they" in marks else 1.0)
                return False
        if "total" in marks:
            return True
        if what.operator == "list" or self.says(what, "measures"):
            return False
        return not (listed and self.choose(0, 0.01))
