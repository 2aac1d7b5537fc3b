"""Collects each statement's mentions, and completes each from the rest of its statement.

In "Ana has 3 more stamps than Ben" the left side is Ana's stamps, and "Ben" takes the stamps from it.
"""

from dataclasses import dataclass, field
from fractions import Fraction

from ...text.reading import Reading
from .grammar import word_classes
from .mentions import KIND, MEASURE, NOTHING, VERB, WHAT, WHERE, WHO, Mention, key, marks_of, read_mention
from .parsing import Parse, Term
from .references import RANKS
from .scene import Unreadable

Key = tuple[str, int, int]
"""A Term's operator and place, which no other Term of a parse shares."""
POINTERS = ("prior", "latest")
_MENTIONING = frozenset(("thing", *POINTERS))
WITH_VERB = ("fact", "each", "alike")
WITHOUT_SUBJECT = ("there", "also")
CORES = frozenset((*WITH_VERB, *WITHOUT_SUBJECT, "equal", "bound", "transfer", "adjust"))
_SIGNS = dict.fromkeys(("gain", "receive", "arrive", "put"), "+")
_SIGNS |= dict.fromkeys(("lose", "spend", "give", "consume", "sell", "leave"), "-")


def key_of(term: Term) -> Key:
    return term.operator, term.first, term.stop


def walk(term: Term) -> list[Term]:
    """The term and all within it, each before its arguments."""
    terms: list[Term] = []
    waiting = [term]
    while waiting:
        if type(top := waiting.pop()) is Term:
            terms.append(top)
            waiting += top.arguments[::-1]
    return terms


@dataclass(slots=True)
class Frame:
    """The mentions of one statement."""

    statement: Term
    asks: bool
    left: list[Mention] = field(default_factory=list)
    right: list[Mention] = field(default_factory=list)
    subject: Mention | None = None  # with its verb, for "and 5 pears" to take over
    compares: bool = False  # it sets one quantity against another, which shows that each is a single thing
    marks: set[str] = field(default_factory=set)  # of a question
    states: int = 0  # how many equations it gives
    shares: int = 0  # the terms of its ratio
    amount: Fraction | None = None  # the plain number that it gives
    fits_unit: bool = True  # that number is in the same kind of unit as the problem's others
    sign: str = ""  # + or -, if its verb is one of getting or losing
    between_comparisons: bool = False
    opening: bool = False  # it comes before every comparison
    changes: bool = False  # it changes a quantity and does not state one
    dropped: bool = False  # it has no bearing on the rest


class Frames:
    def __init__(self, reading: Reading, parse: Parse) -> None:
        self.reading, self.memo = reading, parse.memo
        self.mentions: dict[Key, Mention] = {}
        self.frames: list[Frame] = []
        self.idle: list[Term] = []
        for statement in parse.statements:
            if self._is_idle(statement):
                self.idle.append(statement)
            else:
                self.frames.append(self._frame(statement))
        comparing = [k for k, frame in enumerate(self.frames) if frame.compares or frame.statement.operator == "alike"]
        for frame in self.frames[comparing[0] + 1 : comparing[-1]] if comparing else ():
            frame.between_comparisons = True
        for frame in self.frames[: comparing[0]] if comparing else ():
            frame.opening = True

    def _is_idle(self, statement: Term) -> bool:
        """ "Ann met her two sisters" has the shape of an equation between things, but says nothing of one."""
        core = statement
        while core.operator in ("placed", "totalled"):
            core = core.arguments[-1]
        if core.operator not in CORES or core.operator in ("alike", "transfer", "adjust"):
            return False
        amount = core.arguments[2 if core.operator in WITH_VERB else 0 if core.operator == "there" else 1]
        plain = ("thing", "list", "words", "totalled", *POINTERS, core.operator)
        if any(term.operator not in plain for term in walk(core if core.operator == "equal" else amount)):
            return False
        return word_classes()["equality"].isdisjoint(t.word for t in self.reading.tokens[core.first : core.stop])

    def _read(self, term: Term, role: str = WHAT) -> Mention:
        place = term.first, term.stop, role
        if place not in self.memo:
            mention = self.memo[place] = read_mention(self.reading, *place)
            start, end = mention.span = self.reading.span(term.first, term.stop)
            mention.label = " ".join(self.reading.text[start:end].split())
        known: Mention = self.memo[place]
        return Mention(dict(known.roles), set(known.marks), known.label, known.span, known.count, known.pronoun)

    def _frame(self, statement: Term) -> Frame:
        frame, terms = Frame(statement, statement.operator == "ask"), walk(statement)
        shared = self._details(terms)
        core = next((term for term in terms if term.operator in CORES), None)
        if core is None:
            self._read_left(frame, terms, shared, WHAT)
        elif core.operator == "transfer":
            self._read_left(frame, walk(core.arguments[0]) + walk(core.arguments[1]), shared, WHO)
        elif core.operator in WITHOUT_SUBJECT:
            self._read_without_subject(frame, core, shared)
        else:
            self._read_left(
                frame, walk(core.arguments[0]), shared, WHAT if core.operator in ("equal", "bound") else WHO
            )
        for term in terms:
            if term.operator in _MENTIONING and key_of(term) not in self.mentions:
                self._read_right(frame, term)
        if frame.asks:
            self._read_question(frame)
        elif statement.operator != "parts":
            self._classify(frame, terms)
        return frame

    def _classify(self, frame: Frame, terms: list[Term]) -> None:
        operators = {term.operator for term in terms}
        ratio = next(t.arguments[1] for t in terms if t.operator == "proportion") if "proportion" in operators else None
        numbers = [term for term in (walk(ratio) if ratio else terms) if term.operator == "number"]
        frame.states = len(frame.left) if "each" in operators else 1
        if ratio is not None:
            frame.shares = max(len(numbers), 2)
            frame.states = frame.shares - 1
            listing = next((earlier for earlier in reversed(self.frames) if len(earlier.left) == frame.shares), None)
            if len(frame.left) < 2 and listing is not None:  # "Amy and Bo share 56 sweets in the ratio 3:4"
                frame.left = listing.left
            elif not frame.left:
                frame.left = [Mention()]
        if "transfer" in operators or "adjust" in operators:
            frame.changes = True
            return
        worked = not operators.isdisjoint(("*", "/", "raise", "lower", "difference", "alike", "proportion", "-"))
        frame.compares = bool(frame.right) or (worked and (len(frame.left) > 1 or "equal" in operators or bool(ratio)))
        tokens = self.reading.tokens[frame.statement.first : frame.statement.stop]
        if len(numbers) == 1 and not frame.compares:
            quantity = self.reading.quantities[self.reading.tokens[numbers[0].first].quantity]
            frame.amount = None if quantity.unit else quantity.value
            frame.fits_unit = (
                sum((other.unit is None) == (quantity.unit is None) for other in self.reading.quantities) > 1
            )
            frame.sign = next((_SIGNS[t.kind] for t in tokens if t.tag == "VERB" and t.kind in _SIGNS), "")

    def _details(self, terms: list[Term]) -> Mention:
        """What a statement says of its left side besides the subject."""
        shared = Mention()
        for term in terms:
            if term.operator == "words":
                detail = self._read(term)
                shared.merge(detail)
                is_phrase = self.reading.tokens[term.first].tag not in ("VERB", "AUX", "PREP")
                if not shared.label and is_phrase and detail.roles.keys() & {WHAT, WHAT + KIND}:
                    shared.label = detail.label
            elif term.operator == "totalled":
                shared.marks.add("total")
        return shared

    def _read_left(self, frame: Frame, terms: list[Term], shared: Mention, role: str) -> None:
        for term in terms:
            if term.operator in POINTERS:
                pointed = self._pointed_at(term)
                mention = pointed.copy() if shared.roles else pointed
                mention.roles |= shared.roles
            elif term.operator == "thing":
                mention = self._read(term, role)
                self._resolve_pronoun(mention, None)
                frame.subject = mention.copy()
                frame.subject.add(VERB, *shared.roles.get(VERB, ()))
                mention.merge(shared)
                if role == WHO and shared.label:
                    mention.label = f"{shared.label} ({mention.label})"
            else:
                continue
            self.mentions[key_of(term)] = mention
            frame.left.append(mention)
        for mention in frame.left:
            if len(frame.left) > 1:
                mention.marks.discard("total")  # "Ann and Bob together": the total is that of the list
            if WHAT not in mention.roles and WHAT + KIND in mention.roles:  # "the red and blue balls"
                mention.add(WHAT, *frame.left[-1].roles.get(WHAT, ()))

    def _read_without_subject(self, frame: Frame, core: Term, shared: Mention) -> None:
        if core.operator == "also":
            frame.subject = self._subject_left_out(core)
            if frame.subject is not None:
                shared.fill(frame.subject)
            if self.frames and self.frames[-1].left and WHAT not in shared.roles:
                shared.fill(self.frames[-1].left[0])  # "5 miles on Monday and 3 on Tuesday"
        shared.span = self.reading.span(core.first, core.stop)
        self.mentions[key_of(core)] = shared
        frame.left.append(shared)

    def _subject_left_out(self, core: Term) -> Mention | None:
        """That of the last statement, unless words that were passed over have brought in another."""
        tokens = self.reading.tokens
        subject = self.reading.clauses[tokens[core.stop - 1].clause].subject
        since = self.frames[-1].statement.stop if self.frames else 0
        if since <= subject < core.first and tokens[subject].chunk >= 0:
            chunk = self.reading.chunks[tokens[subject].chunk]
            mention = self._read(Term("thing", (), chunk.first, chunk.stop), WHO)
            self._resolve_pronoun(mention, None)
            return mention
        return self.frames[-1].subject if self.frames else None

    def _pointed_at(self, term: Term) -> Mention:
        before, token = self.reading.tokens[max(term.first - 1, 0)], self.reading.tokens[term.first]
        is_latest = term.operator == "latest" or (
            token.word == "that" and before.tag == "NOUN" and term.stop == term.first + 1
        )
        for frame in reversed(self.frames):
            if is_latest and frame.right:
                return frame.right[-1]
            if frame.left and frame.statement.operator != "parts":
                return frame.left[0]
        raise Unreadable

    def _resolve_pronoun(self, mention: Mention, frame: Frame | None) -> None:
        """A pronoun goes on with the last subject that it fits, unless the text has since named somebody else."""
        token = mention.pronoun
        if token is None or WHO in mention.roles:
            return
        mention.marks.update({token.kind} & {"male", "female"})
        if token.kind in ("speaker", "hearer"):
            return mention.add(WHO, token.kind)
        referent = self.reading.tokens[token.referent] if token.referent >= 0 else None
        opposite = {"male": "female", "female": "male"}.get(token.kind)
        for earlier in reversed([*self.frames, frame] if frame else self.frames):
            if referent and token.referent >= earlier.statement.stop:
                break
            for other in earlier.left + earlier.right:
                if (
                    WHO in other.roles
                    and opposite not in other.marks
                    and not (earlier is frame and mention.roles.keys() <= {VERB})
                ):
                    mention.roles |= {role: words for role, words in other.roles.items() if role.startswith(WHO)}
                    return None
        if referent:
            mention.add(WHO, key(referent))
        return None

    def _read_right(self, frame: Frame, term: Term) -> None:
        if term.operator in POINTERS:
            mention = self._pointed_at(term)
            for left in frame.left:
                left.fill(mention)
        else:
            mention = self._read(term)
            self._resolve_pronoun(mention, frame)
            if frame.left:
                self._complete(mention, frame.left[0], term)
        self.mentions[key_of(term)] = mention
        frame.right.append(mention)

    def _complete(self, mention: Mention, left: Mention, term: Term) -> None:
        """Moves a noun to the role in which it contrasts with the left side, which then gives the other roles."""
        roles = mention.roles
        if "owner" in mention.marks and "owner" in left.marks and WHO + KIND in left.roles and WHO in roles:
            roles[WHO + KIND] = roles.pop(WHO)
            if roles.get(WHAT) == left.roles.get(WHO):
                roles.pop(WHAT, None)
        if (
            roles.keys() == {WHAT + KIND}
            and not any(KIND in role for role in left.roles)
            and roles[WHAT + KIND].isdisjoint(RANKS)
        ):
            roles[WHAT] = roles.pop(WHAT + KIND)  # a noun that looks like an adjective: "than the dryer"
        source = WHAT if roles.keys() & {WHAT, WHAT + KIND} else WHO
        target = self._contrasted_role(mention, left, source, term)
        if target != source and not roles.keys() & {target, target + KIND}:
            for suffix in ("", KIND):
                if source + suffix in roles:
                    roles[target + suffix] = roles.pop(source + suffix)
        if " (" in left.label and WHAT not in roles:
            mention.label = f"{left.label.split(' (')[0]} ({mention.label})"
        for role in (WHO, WHAT, WHERE):
            if role in roles and roles[role] == left.roles.get(role) and roles.keys() - {role, role + KIND, VERB}:
                mention.add(role + KIND, *(() if role + KIND in roles else left.roles.get(role + KIND, ())))
        if WHAT in roles and WHAT + KIND in roles and "plural" in mention.marks - left.marks:
            if WHAT + KIND not in left.roles and WHAT in left.roles and left.roles[WHAT] != roles[WHAT]:
                left.roles[WHAT + KIND] = left.roles.pop(WHAT)  # "more female than male members"
            if WHAT + KIND in left.roles:
                left.roles.setdefault(WHAT, roles[WHAT])
        mention.own = mention.bag()
        mention.fill(left)

    def _contrasted_role(self, mention: Mention, left: Mention, source: str, term: Term) -> str:
        head = mention.roles.get(source)
        if head is None:
            return next((role for role in (WHAT, WHO, WHERE) if role + KIND in left.roles), source)
        for other in (left, *(m for frame in self.frames for m in frame.left + frame.right)):
            for role in (WHAT, WHO, WHERE):
                if head & other.roles.get(role, NOTHING) and role in left.roles:
                    return role
        held = [role for role in (WHO, WHAT, WHERE) if role in left.roles]
        if (
            len(held) == 1
            and not mention.roles.keys() & {WHERE, MEASURE}
            and (source != WHO or "they" not in left.marks)
        ):
            return held[0]
        if source == WHO:
            return WHO if WHO in held or WHERE not in held else WHERE
        tokens = self.reading.tokens[term.first : term.stop]
        if (
            WHO in held
            and "plural" in left.marks - mention.marks
            and left.marks.isdisjoint(("named", "male", "female"))
        ):
            return WHO  # "olivine has more stones than agate"
        is_subject = tokens[-1].tag in ("VERB", "AUX") or tokens[0].tag in ("DET", "POSS")
        return WHO if is_subject and WHO in held and "named" not in left.marks or tokens[0].tag == "POSS" else WHAT

    def _read_question(self, frame: Frame) -> None:
        """ "In all" and "each" may stand anywhere in a question."""
        tokens = self.reading.tokens
        first, stop = frame.statement.first, self.reading.sentences[tokens[frame.statement.first].sentence][1]
        while first > 0 and tokens[first - 1].word in (",", "all", "total", "in", "altogether", "together"):
            first -= 1
        stop = next((k for k in range(frame.statement.stop, stop) if tokens[k].word in ("if", "how")), stop)
        marks = marks_of(tokens[first:stop]) & {"total", "each"}
        frame.marks = marks.union(*(mention.marks for mention in frame.left))
        if len(frame.left) == 1:
            frame.left[0].marks |= marks
