"""Join the chunks of each clause by typed arcs, so that every sentence is one tree."""

from itertools import pairwise

from .clauses import RELATIVES
from .lexicon import word_classes
from .reading import NONE, Chunk, Clause, Reading, Token

_TO_THE_NOUN = frozenset(["of", "per", "between", "than"])
_PEOPLE = frozenset(["person", "male", "female", "group", "speaker", "hearer", "animal"])
_GIVING = frozenset(["give", "sell", "spend", "cost", "take", "gain", "make", "put", "ask", "receive"])
_DATES = frozenset(["time", "day", "month"])


class _Linker:
    """Links one clause. `governor` is the verb that the next phrase would depend on."""

    def __init__(self, reading: Reading, clause: Clause) -> None:
        self.tokens, self.chunks, self.clause = reading.tokens, reading.chunks, clause
        self.governor = NONE
        self.nouns: list[int] = []  # heads of the noun phrases so far
        self.free: list[int] = []  # those before the main verb that hang from nothing yet
        self.link = NONE  # a preposition, conjunction or sign that awaits its phrase
        self.object = NONE

    def run(self) -> None:
        tokens, chunks, clause = self.tokens, self.chunks, self.clause
        i, stop = clause.first, clause.stop
        while i < stop:
            token = tokens[i]
            if token.chunk == NONE:
                if token.tag == "PREP" or token.word == "/":
                    self._preposition(i, token)
                elif token.tag == "CONJ" or token.tag == "SYM" or token.word == ",":
                    self.link = i
                i += 1
                continue
            chunk = chunks[token.chunk]
            if chunk.kind == "noun":
                self._noun(chunk)
            else:
                self._verb(chunk.head)
            i = chunk.stop
        if clause.verb == NONE and self.free:
            clause.subject = self.free[0]

    def _attach(self, i: int, head: int, arc: str) -> None:
        token = self.tokens[i]
        token.head, token.arc = head, arc

    def _preposition(self, i: int, token: Token) -> None:
        last = self.nouns[-1] if self.nouns else NONE
        if token.word in _TO_THE_NOUN or token.tag == "SYM":
            to_noun = last > self.governor
        else:
            to_noun = self.governor == NONE and last != NONE and self.tokens[i - 1].chunk == self.tokens[last].chunk
        token.head, token.arc = last if to_noun else self.governor, "preposition"
        self.link = i

    def _verb(self, i: int) -> None:
        self.link = self.object = NONE
        if i == self.clause.verb:
            self._take_subject()
        elif self.tokens[i].tag == "AUX":
            return
        elif self.nouns and self.tokens[self.chunks[self.tokens[i].chunk].first - 1].tag != "PREP":
            self._attach(i, self.nouns[-1], "modifier")
        self.governor = i

    def _take_subject(self) -> None:
        """The subject is the last free phrase; a question's fronted phrase before it is the object."""
        tokens, clause = self.tokens, self.clause
        free = self.free
        if len(free) > 1:
            free = [i for i in free if not self._is_aside(i)] or free
        if not free:
            return
        # In "Ann, a baker, sold" the last phrase only describes the one before.
        described = len(free) > 1 and tokens[self.chunks[tokens[clause.verb].chunk].first - 1].word == ","
        clause.subject = free[-2] if described else free[-1]
        self._attach(clause.subject, clause.verb, "subject")
        fronted = free[0]
        if fronted != clause.subject and tokens[self.chunks[tokens[fronted].chunk].first].tag == "WH":
            self._attach(fronted, clause.verb, "object")
            clause.object = fronted

    def _is_aside(self, head: int) -> bool:
        """ "last week", a lone "each" or "long" are neither subjects nor objects."""
        token = self.tokens[head]
        first = self.tokens[self.chunks[token.chunk].first]
        if first.tag == "WH":
            return False
        if token.kind in _DATES and token.tag == "NOUN":
            return token.kind != "time" or first.word in ("last", "next", "this", "that", "each", "every", "one", "a")
        return (token.tag == "DET" and token.kind in ("each", "all")) or (token.tag == "ADJ" and first is token)

    def _noun(self, chunk: Chunk) -> None:
        tokens, head, link = self.tokens, chunk.head, self.link
        self.link = NONE
        last = self.nouns[-1] if self.nouns else NONE
        adjacent = last != NONE and tokens[chunk.first - 1].chunk == tokens[last].chunk
        if adjacent and tokens[chunk.first].word == "'s":
            self._take_place_of(last, head, "owner")
        elif adjacent and self._scales(last, chunk):
            self._take_place_of(last, head, "number")
        elif (
            adjacent and chunk.first == head and tokens[head].tag == "NUM" and _is_numbered(tokens[last], tokens[head])
        ):
            self._attach(head, last, "modifier")
            return
        elif link != NONE and tokens[link].arc == "preposition":
            self._attach(head, link, "object")
        elif link != NONE and last > self.governor and (partner := self._partner(chunk, link)) != NONE:
            self._attach(head, partner, "conjunction")
            self._attach(link, head, "other")
        elif self.governor == NONE or (self.governor != self.clause.verb and self._opens_main_clause(chunk, link)):
            self.free.append(head)
        elif self._is_aside(head) and (adjacent or tokens[head].tag == "NOUN"):
            self._attach(head, last if adjacent else self.governor, "modifier")
        else:
            self._complement(head, adjacent)
        self.nouns.append(head)

    def _opens_main_clause(self, chunk: Chunk, link: int) -> bool:
        """After "Driving at 50 mph," comes the subject."""
        return (
            chunk.head < self.clause.verb
            and (not self.free or link != NONE)
            and (link != NONE or self.chunks[self.tokens[self.clause.verb].chunk].first == chunk.stop)
        )

    def _scales(self, last: int, chunk: Chunk) -> bool:
        """ "twice | a number", "3 times | his age", "half | the class"."""
        token = self.tokens[last]
        if token.word == "times":
            return self.tokens[chunk.head].kind != "time" or self.tokens[chunk.first].kind == "definite"
        return (
            token.tag == "NUM"
            and not token.kind
            and not token.word[-1].isdigit()
            and (token.word in ("twice", "double", "triple", "thrice") or "half" in token.word)
            and (token.word != "twice" or self.tokens[chunk.head].kind != "time")
        )

    def _take_place_of(self, old: int, new: int, arc: str) -> None:
        """The phrase at `old` turns out only to modify the one at `new`, as "Ann" does in "Ann's age"."""
        token = self.tokens[old]
        self._attach(new, token.head, token.arc)
        self._attach(old, new, arc)
        self.nouns.pop()
        if self.free and self.free[-1] == old:
            self.free[-1] = new
        if self.object == old:
            self.object = new
        if self.clause.object == old:
            self.clause.object = new
        if self.clause.subject == old:
            self.clause.subject = new

    def _number_kind(self, head: int) -> str | None:
        chunk = self.chunks[self.tokens[head].chunk]
        for token in self.tokens[chunk.first : chunk.stop]:
            if token.tag == "NUM":
                return token.kind
        return None

    def _partner(self, chunk: Chunk, link: int) -> int:
        """The earlier phrase that this one is joined to: in "$5 on pens and $3 on ink", the one most like it."""
        tokens = self.tokens
        earlier = [i for i in self.nouns[-6:] if i > self.governor]
        if tokens[link].word == "," and self.governor == NONE and not self._lists_subjects(chunk):
            return NONE
        kind, head = self._number_kind(chunk.head), tokens[chunk.head]
        if kind is not None:
            alike = [i for i in earlier if self._number_kind(i) == kind]
            alike = [i for i in alike if tokens[i].arc != "object" or tokens[i].head == self.governor] or alike
        elif chunk.stop < self.clause.stop and tokens[chunk.stop].word == "of":
            alike = [i for i in earlier if tokens[i + 1].word == "of"]
            alike = [i for i in alike if tokens[i].kind == head.kind] or alike
        else:
            alike = [i for i in earlier if tokens[i].kind == head.kind and tokens[i].tag == head.tag]
        return (alike or earlier)[-1]

    def _lists_subjects(self, chunk: Chunk) -> bool:
        """Whether a comma before the verb is that of "Ann, Bo and Cy", and not that of "Two days ago, Ann"."""
        if not self.free or self.tokens[self.free[-1]].kind in _DATES:
            return False
        end = self.clause.verb if self.clause.verb > chunk.stop else self.clause.stop
        return any(token.tag == "CONJ" or token.word == "," for token in self.tokens[chunk.stop : end - 1])

    def _complement(self, head: int, adjacent: bool) -> None:
        tokens, clause, governor = self.tokens, self.clause, self.governor
        main = governor == clause.verb
        if self.object == NONE:
            if main and tokens[governor].lemma == "be" and self._inverted(head):
                clause.object, clause.subject = clause.subject, head
                tokens[clause.object].arc = "object"
                self._attach(head, governor, "subject")
                self.object = clause.object
                return
        elif adjacent and self.object == self.nouns[-1] and self._receives(self.object, head):
            tokens[self.object].arc = "recipient"
        else:
            self._attach(head, self.nouns[-1] if adjacent else governor, "modifier" if adjacent else "other")
            return
        self._attach(head, governor, "object")
        if main and clause.object in (NONE, self.object):
            clause.object = head
        self.object = head

    def _inverted(self, head: int) -> bool:
        """In "what is the sum" and "how old is Ann" the subject follows; not so in "how many are sheep"."""
        subject = self.clause.subject
        if subject == NONE or self.clause.object != NONE:
            return False
        chunk = self.chunks[self.tokens[subject].chunk]
        asks = self.tokens[chunk.first].tag == "WH" and self.tokens[chunk.first].word not in RELATIVES
        return asks and (
            self.tokens[head].word == "there"
            or self.tokens[subject].tag in ("WH", "ADJ", "COMP", "ADV")
            and self.tokens[subject].word != "many"
        )

    def _receives(self, first: int, second: int) -> bool:
        token = self.tokens[first]
        person = token.tag in ("NAME", "PRON") or token.kind in _PEOPLE
        giving = self.tokens[self.governor].kind in _GIVING
        return person and giving and (self._number_kind(first) is None or self._number_kind(second) is not None)


def _is_numbered(noun: Token, number: Token) -> bool:
    """ "the year 1985", "plan 2"."""
    return noun.tag == "NOUN" and noun.form != "plural" and not number.kind and noun.lemma in word_classes("labels")


def link_sentence(reading: Reading, clauses: list[Clause]) -> None:
    tokens = reading.tokens
    for clause in clauses:
        _Linker(reading, clause).run()
    main = clauses[0]
    if len(clauses) > 1:
        main = next((c for c in clauses if c.verb != NONE and tokens[c.first].tag != "SUB"), main)
    root = _top(tokens, main)
    for k, clause in enumerate(clauses):
        top = _top(tokens, clause)
        for token in tokens[clause.first : clause.stop]:
            if token.head == NONE:
                token.head = top
        if clause is not main:
            joined = tokens[clause.first].tag == "CONJ"
            tokens[top].head, tokens[top].arc = root, "conjunction" if joined else "other"
        if k or clause.verb == NONE:
            _fill_gaps(reading, clause, clauses[max(0, k - 2) : k])
    for clause, after in pairwise(clauses) if len(clauses) > 1 else ():
        # "how many boys | and how many girls came"
        if clause.verb == NONE or (clause.verb < clause.first and tokens[clause.first].tag == "WH"):
            clause.verb, clause.tense = after.verb, after.tense
    tokens[root].head, tokens[root].arc = NONE, "root"


def _top(tokens: list[Token], clause: Clause) -> int:
    if clause.first <= clause.verb < clause.stop:
        return clause.verb
    if clause.first <= clause.subject < clause.stop:
        return clause.subject
    return next((i for i in range(clause.first, clause.stop) if tokens[i].head == NONE), clause.first)


def _fill_gaps(reading: Reading, clause: Clause, earlier: list[Clause]) -> None:
    """Supply a subject or verb that is left out, or that "who" or "that" stands for."""
    tokens = reading.tokens
    opening = tokens[clause.first]
    if not earlier:
        if clause.verb == NONE and opening.clause and opening.tag in ("CONJ", "NUM", "WH"):
            before = reading.clauses[opening.clause - 1]
            clause.verb, clause.tense = before.verb, before.tense
        return
    before = earlier[-1]
    if opening.word in RELATIVES:
        last = clause.first - 1 - (tokens[clause.first - 1].tag == "PUNCT")
        if last >= 0 and tokens[last].chunk != NONE and tokens[last].tag != "VERB":
            opening.referent = reading.chunks[tokens[last].chunk].head
            if clause.subject in (NONE, clause.first):
                clause.subject = opening.referent
            elif clause.object == NONE:
                clause.object = opening.referent
    if clause.verb == NONE:
        clause.verb, clause.tense = before.verb, before.tense
    elif clause.subject == NONE and tokens[clause.verb].kind != "ask" and tokens[clause.verb].word != "find":
        outer = earlier[-2] if len(earlier) > 1 and tokens[before.first].word in (*RELATIVES, "whose") else before
        clause.subject = outer.subject
        if outer.verb == NONE:
            outer.verb, outer.tense = clause.verb, clause.tense
