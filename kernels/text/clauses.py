"""Divide a sentence into clauses, one round each main verb."""

from .reading import NONE, Clause, Reading, Token
from .tagging import SAME_IN_THE_PAST

_SUBJECT_PRONOUNS = frozenset(["i", "he", "she", "we", "they", "there", "you", "it"])
_PAIRING = frozenset(["between", "sum", "difference", "product", "quotient", "ratio", "average", "both"])
_STRONG_JOINS = frozenset([";", "but", "so", ":", "then"])
_DIVIDING = frozenset(["VERB", "AUX", "CONJ", "PUNCT", "ADV", "SUB", "WH"])
RELATIVES = frozenset(["that", "which", "who", "whom"])


class _Splitter:
    def __init__(self, reading: Reading, first: int, stop: int) -> None:
        self.tokens, self.chunks, self.stop = reading.tokens, reading.chunks, stop
        self.clause = Clause(first, stop, self.tokens[first].sentence)
        self.clauses = [self.clause]
        self.joins: list[int] = []  # commas and conjunctions since the last verb

    def run(self) -> list[Clause]:
        tokens, chunks = self.tokens, self.chunks
        for i in range(self.clause.first, self.stop):
            token = tokens[i]
            tag = token.tag
            if tag not in _DIVIDING:
                continue
            if tag == "VERB" or tag == "AUX":
                chunk = chunks[token.chunk]
                if chunk.first == i:
                    self._verb_group(i, chunk.head)
            elif tag == "CONJ" or tag == "PUNCT" or token.word == "then":
                self.joins.append(i)
                if i + 2 < self.stop and tokens[i + 1].tag == "NAME" and tokens[i + 2].tag == "NUM":
                    self._open_after_verb(i)  # "Ann has 5 and Tom 3"
            elif tag == "SUB" or (tag == "WH" and self._fronted(i)):
                self._open(self._with_lead_in(i))
        return self.clauses

    def _open(self, i: int) -> None:
        i += self.tokens[i].tag == "PUNCT"
        i -= self.tokens[i - 1].word in ("than", "as")
        if self.clause.first < i < self.stop:
            self.clause.stop = i
            self.clause = Clause(i, self.stop, self.clause.sentence)
            self.clauses.append(self.clause)
            self.joins = []

    def _open_after_verb(self, i: int) -> None:
        if self.clause.verb != NONE:
            self._open(i)

    def _open_second_amount(self) -> None:
        """In "uses 3 eggs to bake a pie and 2 eggs to bake a cake" the 2 goes with "uses"."""
        tokens = self.tokens
        if tokens[self.clause.first].word == "to" and self.joins and tokens[self.joins[-1] + 1].tag == "NUM":
            outer = self.clauses[-2].verb if len(self.clauses) > 1 else NONE
            self._open(self.joins[-1])
            self.clause.verb = outer

    def _fronted(self, i: int) -> bool:
        """Not so in "12 is 40% of what number"."""
        before = self.tokens[i - 1]
        if before.tag == "PREP":
            return self.tokens[i - 2].tag in ("PUNCT", "CONJ", "ADV") or self.tokens[i].word in RELATIVES
        return before.tag != "SYM" and (before.tag != "VERB" or before.kind != "be")

    def _with_lead_in(self, i: int) -> int:
        """The clause takes in "and", "then" or "at" before its first word."""
        while i > self.clause.first and (
            self.tokens[i - 1].tag == "CONJ"
            or self.tokens[i - 1].word in ("then", "such")
            or (self.tokens[i - 1].tag == "PREP" and self.tokens[i].tag == "WH")
        ):
            i -= 1
        return i

    def _verb_group(self, first: int, head: int) -> None:
        tokens, clause = self.tokens, self.clause
        before = tokens[first - 1] if first > clause.first else None
        if before and before.word == "to":
            if clause.verb != NONE:
                self._open_second_amount()
                self._open(first - 1)
            if self.clause.first == first - 1:
                self.clause.verb = head
            return
        if clause.verb != NONE and tokens[clause.verb].tag == "AUX":
            clause.verb, self.joins = head, []
            return
        aside = clause.verb == NONE and before and before.word == "," and first == head and tokens[head].form == "past"
        if aside and head + 1 < self.stop and tokens[head + 1].tag in ("ADV", "PREP") and tokens[head].tag == "VERB":
            return  # "What rate, compounded monthly, was charged?"
        if tokens[first].form == "ing" and (clause.verb == NONE or not self.joins or self.joins[-1] != first - 1):
            return
        if clause.verb != NONE:
            start = self._start_of_clause(first, head)
            if start == NONE:
                return
            self._open(start)
        self.clause.verb = head
        self.joins = []

    def _start_of_clause(self, first: int, head: int) -> int:
        """Where a second verb's clause starts; the present clause's own start if that verb is its true main one."""
        tokens, clause = self.tokens, self.clause
        verb, earlier = tokens[first], tokens[clause.verb]
        bare_participle = first == head and verb.form in ("past", "participle") and verb.kind not in ("be", "have")
        last = first - 1
        while tokens[last].tag in ("ADV", "NEG") and tokens[last].word != "then":
            last -= 1
        subject = tokens[last]
        named = subject.word in _SUBJECT_PRONOUNS or subject.tag == "NAME"
        unfinished = (
            len(self.clauses) > 1
            and self.clauses[-2].verb == NONE
            and tokens[clause.first].word in (*RELATIVES, "whose")
        )
        if unfinished and not (self.joins and self.joins[-1] == last and subject.tag == "CONJ") and not named:
            return first
        if self.joins and not (bare_participle and not named and self._describes(last, head)):
            return self._best_join()
        if named and tokens[last - 1].tag != "PREP" and last > clause.verb:
            return self.chunks[subject.chunk].first
        if bare_participle and (
            earlier.form != "past" or earlier.kind in ("be", "have") or self._describes(last, head)
        ):
            return NONE
        alone = self.chunks[earlier.chunk].first == clause.verb
        if alone and earlier.form in ("past", "participle") and earlier.kind not in ("be", "have"):
            return clause.first  # "the tickets sold were ...", "a number increased by 3 is ..."
        if subject.chunk == NONE or last <= clause.verb or tokens[self.chunks[subject.chunk].first - 1].tag == "VERB":
            return first if earlier.kind not in ("see", "ask", "") or last <= clause.verb else clause.verb + 1
        return self._phrase_start(last)

    def _describes(self, last: int, verb: int) -> bool:
        """Whether a past form only describes the noun before it, as in "5 pens and 3 boxes filled with clips"."""
        tokens = self.tokens
        if tokens[last].tag != "NOUN":
            return False
        after = tokens[verb + 1] if verb + 1 < self.stop else tokens[verb]
        if tokens[verb].word in ("left", "added", "increased", "decreased", "divided", "multiplied", "subtracted"):
            return after.tag not in ("DET", "NUM") and tokens[last].kind not in ("person", "male", "female")
        return not self.joins and after.tag not in ("DET", "NUM", "POSS", "PRON")

    def _phrase_start(self, last: int) -> int:
        """The start of "the sum of the numbers", given its last token."""
        tokens = self.tokens
        start = self.chunks[tokens[last].chunk].first
        while start - 2 > self.clause.verb and tokens[start - 1].word == "of" and tokens[start - 2].chunk != NONE:
            start = self.chunks[tokens[start - 2].chunk].first
        return start

    def _best_join(self) -> int:
        tokens, joins = self.tokens, self.joins
        for i in joins:
            if tokens[i].word in _STRONG_JOINS:
                return i - (tokens[i - 1].tag == "CONJ")
        commas = [i for i in joins if tokens[i].tag == "PUNCT"]
        ands = [i for i in joins if tokens[i].tag == "CONJ"]
        if not ands:
            # "..., the next day, he sold" has a phrase between its commas.
            return commas[-2] if len(commas) > 1 and tokens[commas[-2] + 1].tag == "PREP" else commas[-1]
        if commas and commas[-1] > ands[-1]:
            return ands[-1] if tokens[ands[-1] + 1].tag in ("PREP", "ADV") else commas[-1]
        if after_comma := [i for i in ands if i - 1 in commas]:
            return after_comma[-1]
        if len(joins) > 1 and self._inside_subject(joins[-2], joins[-1]):
            return joins[-2]
        return joins[-1]

    def _inside_subject(self, earlier: int, join: int) -> bool:
        tokens, clause = self.tokens, self.clause
        if tokens[join - 1].tag in ("NAME", "LETTER") and join - earlier == 2:
            return True
        if any(token.word in _PAIRING for token in tokens[earlier:join]):
            return True
        if tokens[earlier].tag == "PUNCT" and tokens[clause.first].tag == "SUB":
            return True
        # "2 pens and 3 pads cost $5 and 4 pens and 1 pad cost $7" repeats the shape of its subject.
        return any(token.word == "and" for token in tokens[clause.first + 1 : clause.verb])


def find_clauses(reading: Reading, first: int, stop: int) -> list[Clause]:
    clauses = _Splitter(reading, first, stop).run()
    tokens = reading.tokens
    for clause in clauses:
        index = len(reading.clauses)
        reading.clauses.append(clause)
        for token in tokens[clause.first : clause.stop] if index else ():
            token.clause = index
        if clause.verb == NONE:
            clause.verb = next((i for i in range(clause.first, clause.stop) if tokens[i].tag == "VERB"), NONE)
        if clause.verb != NONE and clause.verb < clause.first:
            clause.tense = reading.clauses[tokens[clause.verb].clause].tense
        elif clause.verb != NONE:
            _set_tense(reading, clause, tokens[clause.first : clause.verb + 1])
    return clauses


def _set_tense(reading: Reading, clause: Clause, to_verb: list[Token]) -> None:
    tokens = reading.tokens
    group = reading.chunks[tokens[clause.verb].chunk]
    finite = tokens[group.first]
    for token in reversed(to_verb):
        if token.tag == "AUX":
            finite = token
        elif token.tag == "NEG":
            clause.negated = True
    if clause.verb + 1 < clause.stop and tokens[clause.verb + 1].tag == "NEG":
        clause.negated = True
    earlier = reading.clauses[-2] if len(reading.clauses) > 1 else clause
    if finite.kind == "future" or finite.word == "would" or (len(to_verb) > 2 and to_verb[-3].word == "going"):
        clause.tense = "future"
    elif finite.form in ("past", "participle"):
        clause.tense = "past"
    elif finite.form == "ing" or to_verb[0].word == "to":
        clause.tense = earlier.tense
    elif finite.word in SAME_IN_THE_PAST:
        # "she put" can only be past; "they put" goes with the clause before.
        before = tokens[group.first - 1]
        clause.tense = "past" if before.tag == "NAME" or before.word in ("he", "she", "it") else earlier.tense
