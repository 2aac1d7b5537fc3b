"""Choose each word's tag from those that the lexicon allows, left to right, by its neighbours."""

from .lexicon import Sense, Senses, as_modifier, known_senses, likely_tag, senses, settled_sense
from .reading import Token

_END = Token("", 0, 0, "", "PUNCT")
_MARGIN = [_END] * 16
_MODIFIERS = frozenset(["DET", "POSS", "ADJ", "NUM", "ORD"])
_NOMINALS = frozenset(["NOUN", "NAME", "PRON", "LETTER"])
_OPENS_OBJECT = frozenset(["DET", "POSS", "NUM", "PRON", "NAME"])
_OPENS_CLAUSE = frozenset(["CONJ", "SUB", "WH", "PUNCT"])
_SHAPES_CLAUSE = _OPENS_CLAUSE | {"VERB", "AUX"}
_OPEN_CLASSES = frozenset(["NOUN", "ADJ", "VERB", "COMP"])
_AFTER_A_NAME = frozenset(["VERB", "AUX", "CONJ", "POSS"])
_OPERATORS = frozenset("+-*/^=<>")
_SUBJECTS = frozenset(["i", "you", "he", "she", "it", "we", "they", "who", "there"])
_MONTHS_AND_NAMES = frozenset(["may", "april", "june", "august"])
_TITLES = frozenset(["mr", "mrs", "ms", "miss", "dr"])
_GIVING = frozenset(["give", "take", "cost", "spend", "gain", "sell"])
SAME_IN_THE_PAST = frozenset(["cost", "put", "cut", "read", "split", "set", "hit", "spread", "let", "quit", "fit"])


class _Tagger:
    """`has_verb`, `awaits_verb` (after "did" or "will") and `asking` describe the clause so far."""

    def __init__(self, tokens: list[Token], text: str, cased: bool) -> None:
        # The margin answers every look past the end, and by wrapping round every look before the start.
        self.tokens, self.text, self.cased = tokens + _MARGIN, text, cased
        self.has_verb = self.awaits_verb = self.asking = False

    def run(self, sentence: list[Token]) -> None:
        text, cased = self.text, self.cased
        for i, token in enumerate(sentence):
            tag = token.tag
            if not tag:
                sense = settled_sense(token.word)
                if sense is None or (sense[0] in _OPEN_CLASSES and cased and text[token.start] < "a"):
                    sense = self._choose(i, token)
                tag, token.lemma, token.kind, token.form = sense
                token.tag = tag
            if tag not in _SHAPES_CLAUSE:
                continue
            if tag == "VERB":
                if token.form != "ing":
                    self.has_verb, self.awaits_verb = True, False
            elif tag == "AUX":
                self.has_verb = True
                self.awaits_verb = token.kind not in ("be", "have")
            else:
                self.has_verb = False
                self.asking = tag == "WH" or (self.asking and tag == "CONJ")

    def _likely(self, i: int) -> str:
        token = self.tokens[i]
        return token.tag or likely_tag(token.word)

    def _verb(self, i: int) -> Sense | None:
        """The sense that a word not yet tagged would have as a verb."""
        token = self.tokens[i]
        named = self.cased and self.text[token.start] < "a"
        return None if token.tag or named else senses(token.word).get("VERB")

    def _before(self, i: int) -> Token:
        """The token before i, adverbs apart."""
        j = i - 1
        while self.tokens[j].tag in {"ADV", "NEG"} and j > i - 4:
            j -= 1
        return self.tokens[j]

    def _choose(self, i: int, token: Token) -> Sense:
        word = token.word
        options = senses(word)
        if len(word) == 1:
            if word not in "ai" or self._is_letter(i):
                return Sense("LETTER", word, "", "")
            return options[likely_tag(word)]
        if self.cased and self.text[token.start].isupper() and (name := self._name(i, options)):
            return name
        if word in _MONTHS_AND_NAMES and self._is_month(i):
            return Sense("NOUN", word, "month", "")
        first = likely_tag(word)
        if first in _OPEN_CLASSES:
            return self._open_class(i, options)
        return options.get(self._closed_class(i, options, first)) or options[first]

    def _name(self, i: int, options: Senses) -> Sense | None:
        word, before = self.tokens[i].word, self.tokens[i - 1]
        if word in _MONTHS_AND_NAMES and self._is_month(i):
            return None
        opens = before.tag == "PUNCT" and before.word != ","
        if "NAME" in options and (not opens or len(options) == 1 or self._likely(i + 1) in _AFTER_A_NAME):
            return options["NAME"]
        first = next(iter(options.values()))
        if not opens and first.tag in ("VERB", "COMP") and before.word not in ("how", ",", "to"):
            named = self.cased and self.text[self.tokens[i + 1].start].isupper() and self.tokens[i + 1].word
            if before.tag == "NAME" or (named and before.tag in ("PREP", "SUB", "CONJ", "VERB")):
                return Sense("NAME", word, "", "")  # "than Mount Rainier"
        if first.tag not in ("NOUN", "VERB", "ADJ", "ADV") or first.kind in ("day", "month"):
            return None
        if before.word in _TITLES or (before.tag == "NAME" and not known_senses(word)):
            return Sense("NAME", word, before.kind if before.kind in ("male", "female") else "", "")
        if known_senses(word):
            # "Hunter has", "than Sandy": a common word, but with a capital and nothing before it that a noun needs.
            after = self._verb(i + 1) if self._likely(i + 1) in ("VERB", "AUX") else None
            alone = not opens and before.tag in ("PREP", "CONJ", "SUB", "AUX") and self._likely(i + 1) != "NOUN"
            acts = first.tag != "NOUN" and first.tag != "ADV" and opens and after and after.form in ("past", "present")
            if opens and first.tag == "VERB" and first.form != "base":
                return None  # "Colored copies cost"
            return (
                Sense("NAME", word, "", "") if (alone and first.form != "plural" and not first.kind) or acts else None
            )
        if before.tag == "NUM" or before.word in ("many", "more"):
            return None
        if first.form == "plural" and (
            before.tag in _MODIFIERS or (opens and self.tokens[i + 1].word in ("are", "cost"))
        ):
            return None
        if opens and first.tag != "NOUN" and self._likely(i + 1) not in _AFTER_A_NAME:
            return None
        return Sense("NAME", word, "", "")

    def _is_month(self, i: int) -> bool:
        before = self.tokens[i - 1].word
        return before in ("in", "during", "since", "until", "last", "next") or (
            before == "of" and self.tokens[i - 2].lemma in ("month", "end", "start", "beginning", "day", "week")
        )

    def _is_letter(self, i: int) -> bool:
        """For "a" and "I", which are also words."""
        token, before, after = self.tokens[i], self.tokens[i - 1], self.tokens[i + 1]
        if after.word in _OPERATORS or (before.tag == "NUM" and before.end == token.start):
            return True
        if token.word == "i":
            return False
        if self.cased and self.text[token.start] == "A" and before.tag != "PUNCT":
            return True
        if after.word == "can":
            return self._verb(i + 2) is not None and self.tokens[i + 2].word not in ("holds", "costs", "is", "has")
        likely = self._likely(i + 1)
        if likely == "NOUN" or likely == "VERB":
            verb = self._verb(i + 1)
            return verb is not None and verb.form == "present" and self._likely(i + 2) not in ("NOUN", "VERB", "AUX")
        if likely in ("AUX", "CONJ", "PUNCT", "PREP", "POSS", "DET"):
            return after.word not in ("down", "per", "one", "no", "through")
        return after.word in (")", "alone")

    def _closed_class(self, i: int, options: Senses, first: str) -> str:
        before, word = self.tokens[i - 1], self.tokens[i].word
        if first == "AUX":
            if "VERB" in options:
                return "AUX" if self._helps(i, options["AUX"].lemma) else "VERB"
            after = self._verb(i + 1)
            leads = (after and after.form == "base") or (self.asking and not self.has_verb and before.tag != "DET")
            noun = before.tag in _MODIFIERS or before.tag == "PREP" or self.tokens[i + 1].word == "of"
            return "NOUN" if noun and not leads else "AUX"
        if word == "her":
            return "POSS" if self._owns(i) else "PRON"
        if first == "PREP" and "SUB" in options:
            clause = self.tokens[i + 1].word in _SUBJECTS or (
                word != "as" and self._likely(i + 1) != "WH" and self._clause_follows(i)
            )
            return "SUB" if clause else "PREP"
        if "WH" in options and "SUB" in options:
            return "WH" if self._likely(i + 1) == "AUX" else "SUB"
        if word == "that":
            sense = senses(self.tokens[i + 1].word or ".").get("NOUN")
            determines = before.tag not in ("NOUN", "VERB") or (sense and sense.kind in ("time", "math"))
            return "DET" if determines and self._likely(i + 1) in ("NOUN", "ADJ") and before.word != "such" else "SUB"
        if word == "one":
            alone = before.tag in ("DET", "ADJ", "COMP", "ORD", "WH") or self._likely(i + 1) not in ("NOUN", "ADJ")
            verb = self._verb(i + 1)
            return "PRON" if alone or (verb and verb.form in ("present", "past")) else "DET"
        if "VERB" in options and before.word in _SUBJECTS and first != "PREP":
            return "VERB"
        if before.tag in ("DET", "POSS") or (before.tag == "NUM" and first != "PREP"):
            return "ADJ" if "ADJ" in options else "NOUN"
        modifies = self._likely(i + 1) in ("NOUN", "ADJ") and (first != "PREP" or before.tag in ("ADJ", "NUM"))
        return "ADJ" if "ADJ" in options and modifies else first

    def _owns(self, i: int) -> bool:
        """So "her" does in "her 3 cats", but not in "gave her 3 cats"."""
        likely, before = self._likely(i + 1), self.tokens[i - 1]
        if likely == "NUM" or self.tokens[i + 1].word == "more":
            return before.tag != "VERB" or before.kind not in _GIVING
        return likely in ("NOUN", "ADJ", "ORD", "COMP", "NAME") or (likely == "VERB" and before.tag == "PREP")

    def _helps(self, i: int, lemma: str) -> bool:
        """Whether be, have or do has a main verb after it."""
        tokens = self.tokens
        inverted = self.asking and not self.has_verb
        if lemma == "do":
            if self.awaits_verb or tokens[i - 1].word == "to" or tokens[i].word in ("done", "doing"):
                return False
            if tokens[i + 1].word == "not" or (inverted and tokens[i + 1].word in _SUBJECTS and self._verb(i + 2)):
                return True
            later = any((verb := self._verb(j)) and verb.form == "base" for j in range(i + 2, i + 14))
            later = later or (inverted and self._is_unlisted_verb(i + 2))
            return later and (inverted or tokens[i - 1].tag == "PUNCT")
        j = i + 1
        while j < i + 4 and (self._likely(j) in ("ADV", "NEG") or tokens[j].word in ("each", "all", "both")):
            j += 1
        if inverted:
            j = self._past_subject(j, lemma)
        verb = self._verb(j)
        if verb is None or self._likely(j) == "ADJ":
            return False
        if lemma == "have":
            completes = verb.form in ("past", "participle") or (verb.lemma in SAME_IN_THE_PAST and verb.form == "base")
            return completes and not (self.awaits_verb and verb.lemma == "leave")
        return verb.form in ("past", "participle", "ing") or (verb.lemma in SAME_IN_THE_PAST and verb.form == "base")

    def _past_subject(self, i: int, lemma: str) -> int:
        """Where the verb is in "how many has the boy sold" and "how fast is the car going"; else i."""
        j = i
        while j < i + 5 and self._likely(j) in ("DET", "POSS", "ADJ", "ORD", "COMP", "NOUN", "NAME", "PRON"):
            j += 1
        verb = self._verb(j)
        simple = j == i + 1 and self._likely(i) in ("PRON", "NAME")
        return j if verb and (simple or lemma == "have" or verb.form == "ing") else i

    def _clause_follows(self, i: int) -> bool:
        for j in range(i + 2, i + 7):
            likely = self._likely(j)
            if likely == "AUX" or likely == "VERB":
                return True
            if likely in ("PUNCT", "WH", "CONJ", "PRON") or (likely == "PREP" and self.tokens[j].word != "of"):
                return False
            if likely in ("NAME", "DET") and self._likely(j - 1) == "NOUN":
                return False
        return False

    def _open_class(self, i: int, options: Senses) -> Sense:
        verb = options.get("VERB")
        adjective, noun = options.get("ADJ") or options.get("COMP"), options.get("NOUN")
        if not verb and self._must_be_verb(i):
            return Sense("VERB", self.tokens[i].word, "", "base")
        if verb and self._is_verb(i, verb, noun or adjective):
            return verb
        if adjective and noun:
            if noun.lemma == "total" and self.tokens[i - 1].tag in ("VERB", "NOUN") and self._likely(i + 1) == "PUNCT":
                return Sense("ADV", "total", "total", "")
            if self.awaits_verb and self._verb(i + 1) and self._likely(i + 2) == "PUNCT":
                return noun
            if self.tokens[i + 1].word in ("costs", "weighs") and self._likely(i + 2) == "NUM":
                return noun  # "an orange costs $3"
            leads = self._likely(i + 1) in ("NOUN", "ADJ") or self.tokens[i + 1].word.endswith("ly")
            modifies = (
                leads
                or (self.tokens[i + 1].tag == "NUM" and adjective.kind != "")
                or self.tokens[i + 1].word in ("than", "one", "ones")
            )
            return adjective if modifies or self._before(i).lemma == "be" or self.tokens[i - 1].word == "how" else noun
        word, before = self.tokens[i].word, self.tokens[i - 1]
        if (word == "home" and before.tag in ("VERB", "ADV")) or (word == "order" and before.word == "in"):
            return Sense("ADV", word, "", "")
        return adjective or noun or as_modifier(word, options["VERB"])

    def _is_unlisted_verb(self, i: int) -> bool:
        """The last word of "did Sam memorize" and of "did not sprout"."""
        token, before = self.tokens[i], self.tokens[i - 1]
        if token.tag or not token.word.isalpha() or self.text[token.start] < "a" and self.cased:
            return False
        if known_senses(token.word) or token.word.endswith(("s", "ing", "ly")):
            return False
        capital = self.cased and before.word and self.text[before.start].isupper()
        return before.word in _SUBJECTS or before.word == "not" or bool(capital) or self._likely(i - 1) == "NAME"

    def _must_be_verb(self, i: int) -> bool:
        """For a word not listed as one: "they reforest 3 acres", "can laminate a page"."""
        before = self.tokens[i - 1]
        if self.awaits_verb and self._is_unlisted_verb(i) and not self._base_verb_ahead(i):
            return True
        leads = before.word in ("i", "we", "they", "to") or (
            before.tag == "AUX" and self.awaits_verb and not self.asking
        )
        return leads and self._likely(i + 1) in ("DET", "POSS", "NUM") and not known_senses(self.tokens[i].word)

    def _is_verb(self, i: int, verb: Sense, other: Sense | None) -> bool:
        before, after, form = self._before(i), self._likely(i + 1), verb.form
        tag = before.tag
        if other and after == "DET" and self.tokens[i + 1].word == "a" and self._is_letter(i + 1):
            after = "LETTER"  # "model A"
        if tag == "PUNCT" and verb.lemma == "work" and self.tokens[i + 1].word == "out":
            return True
        if tag == "AUX":
            if not self.awaits_verb:
                return form != "present"
            return form == "base" and not (other and self.asking and self._base_verb_ahead(i))
        if before.word in _SUBJECTS and (not self.has_verb or self.awaits_verb or before.word not in ("it", "you")):
            return True
        if before.word == "to" and form == "base":
            return after in _OPENS_OBJECT or not other or other.kind not in ("place", "time", "group")
        if tag == "VERB" and verb.kind == "cost" and after == "NUM" and before.kind != "cost":
            return True  # "the pens he uses cost $2"
        if tag == "NOUN" and form == "present" and self.tokens[i + 1].word == "cost" and self._likely(i + 2) == "NUM":
            return False  # "the carnival rides cost 3 tickets"
        if tag in _NOMINALS:
            if not other:
                heads = before.tag == "NOUN" and form in ("base", "present") and not self.has_verb
                return not (heads and (self.tokens[i + 1].word in ("'s", "is", "are", "was", "were", "has")))
            return self._is_verb_after_noun(i, verb, before, after)
        if tag in ("DET", "POSS"):
            if before.kind in ("each", "all", "some") or before.word in ("this", "that", "these", "those"):
                stands_alone = after in _OPENS_OBJECT or (self.awaits_verb and not self._base_verb_ahead(i))
                return stands_alone or (not other and (after != "NOUN" or form == "present"))
            return False
        if tag == "VERB" and form == "ing" and before.kind in ("spend", "start", "finish") and not other:
            return True
        if tag == "PREP" or tag == "VERB":
            return (
                after in _OPENS_OBJECT and (form == "ing" or not other) or (not other and after not in ("NOUN", "ADJ"))
            )
        if tag in ("ADJ", "NUM", "ORD", "COMP"):
            if before.word == "many" and form in ("past", "participle") and self.tokens[i + 1].word.endswith("s"):
                return False  # "how many colored copies"
            if before.word == "many" and form == "present" and after in ("AUX", "VERB"):
                return False  # "how many handles must be sold"
            if not other:
                counted = tag == "NUM" and form == "present" and after not in _OPENS_OBJECT and not before.kind
                return after != "NOUN" and (form != "ing" or after != "ADJ") and not counted
            if self.awaits_verb and form == "base" and after == "PUNCT":
                return True  # "how much does the larger cost?"
            stands_alone = self.tokens[i - 2].word == "the" and form == "present" and after in ("NUM", "DET")
            return stands_alone and not self.has_verb or (tag == "NUM" and after == "NUM" and verb.kind == "cost")
        if (verb.kind == "need" and self.tokens[i + 1].word == "to") or (before.word == ")" and not self.has_verb):
            return True
        if before.word in ("that", "which") and self.tokens[i - 2].tag == "NOUN" and not self._finite_verb_ahead(i):
            return True
        return after in _OPENS_OBJECT or (
            not other and (form == "base" or after != "NOUN" or tag in ("CONJ", "SUB", "WH") or self._resumes(i))
        )

    def _resumes(self, i: int) -> bool:
        """Whether a comma closes an aside about the subject: "Ann, a baker, sold bread"."""
        return self.tokens[i - 1].word == "," and i < 12 and all(token.tag != "VERB" for token in self.tokens[:i])

    def _base_verb_ahead(self, i: int) -> bool:
        for j in range(i + 1, i + 8):
            verb = self._verb(j)
            if verb and verb.form == "base" and (j == i + 1 or self._likely(j) in ("VERB", "AUX")):
                return self.tokens[j - 1].word != "to"
            if self._likely(j) in ("PUNCT", "SUB", "WH", "PRON") or self.tokens[j].word in ("to", "than"):
                break
        return False

    def _finite_verb_ahead(self, i: int) -> bool:
        """Whether the clause has a surer verb to come: so "stop" is none in "at the bus stop 5 boys got on"."""
        for j in range(i + 1, i + 9):
            likely = self._likely(j)
            if likely == "AUX":
                return True
            if likely == "VERB":
                verb = self._verb(j)
                return verb is not None and verb.form != "ing" and self.tokens[j - 1].word != "to"
            if likely in _OPENS_CLAUSE:
                break
        return False

    def _is_verb_after_noun(self, i: int, verb: Sense, before: Token, after: str) -> bool:
        form = verb.form
        if form in ("past", "participle"):
            return True
        if form == "ing":
            return after not in ("NOUN", "AUX", "VERB", "PUNCT")
        if self.awaits_verb:
            return form == "base" and not self._base_verb_ahead(i)
        if after in ("AUX", "VERB") or self.tokens[i + 1].word in ("of", "'s"):
            return before.tag == "NAME" and after == "VERB"
        if self.has_verb:
            priced = after == "NUM" and self.tokens[i + 1].kind == "money"
            return (priced and verb.kind == "cost") or (before.tag == "NAME" and after in _OPENS_OBJECT)
        if before.tag != "NOUN":
            return True
        if after == "PUNCT" and before.form != "plural":
            return False
        agrees = (form == "base") == (before.form == "plural") or verb.lemma in SAME_IN_THE_PAST
        if agrees and (after in _OPENS_OBJECT or before.form == "plural"):
            return True
        return (agrees or after in _OPENS_OBJECT) and not self._finite_verb_ahead(i)


def tag_sentence(tokens: list[Token], text: str, cased: bool) -> None:
    """`cased` says whether capitals mean anything in this text."""
    _Tagger(tokens, text, cased).run(tokens)
