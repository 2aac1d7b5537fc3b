"""Choose each word's tag from those that the lexicon allows, left to right, by its neighbours."""

from .lexicon import Sense, Senses, known_senses, senses
from .reading import Token

_END = Token("", 0, 0, "", "PUNCT")
_MODIFIERS = frozenset(["DET", "POSS", "ADJ", "NUM", "ORD"])
_NOMINALS = frozenset(["NOUN", "NAME", "PRON", "LETTER"])
_OPENS_OBJECT = frozenset(["DET", "POSS", "NUM", "PRON", "NAME"])
_OPENS_CLAUSE = frozenset(["CONJ", "SUB", "WH", "PUNCT"])
_OPERATORS = frozenset("+-*/^=<>")
_SUBJECTS = frozenset(["i", "you", "he", "she", "it", "we", "they", "who", "there"])


class _Tagger:
    """Tags one sentence. `has_verb` and `awaits_verb` describe the clause so far."""

    def __init__(self, tokens: list[Token], text: str, cased: bool) -> None:
        self.tokens, self.text, self.cased = tokens, text, cased
        self.has_verb = False
        self.awaits_verb = False  # after "did" or "will"

    def run(self) -> None:
        tokens = self.tokens
        for i, token in enumerate(tokens):
            if not token.tag:
                options = senses(token.word)
                if len(token.word) == 1 or (self.cased and self.text[token.start].isupper()):
                    sense = self._letter_or_name(i, options) or self._choose(i, options)
                elif len(options) == 1:
                    (sense,) = options.values()
                else:
                    sense = self._choose(i, options)
                token.tag, token.lemma, token.kind, token.form = sense
            tag = token.tag
            if tag == "VERB":
                self.has_verb = self.has_verb or token.form != "ing"
                self.awaits_verb = False
            elif tag == "AUX":
                self.has_verb = True
                self.awaits_verb = token.kind not in ("be", "have")
            elif tag in _OPENS_CLAUSE:
                self.has_verb = False

    def _at(self, i: int) -> Token:
        return self.tokens[i] if 0 <= i < len(self.tokens) else _END

    def _options(self, i: int) -> Senses:
        token = self._at(i)
        return {token.tag: Sense(token.tag, "", "", "")} if token.tag else senses(token.word)

    def _likely(self, i: int) -> str:
        token = self._at(i)
        return token.tag or next(iter(senses(token.word)))

    def _before(self, i: int) -> Token:
        """The token before i, adverbs apart."""
        i -= 1
        for _ in range(3):
            if self._at(i).tag not in ("ADV", "NEG"):
                break
            i -= 1
        return self._at(i)

    def _letter_or_name(self, i: int, options: Senses) -> Sense | None:
        word = self.tokens[i].word
        if len(word) == 1:
            return Sense("LETTER", word, "", "") if word not in "ai" or self._is_letter(i) else None
        if "NAME" in options and (i or len(options) == 1 or self._likely(i + 1) in ("VERB", "AUX", "CONJ", "POSS")):
            asks = "AUX" in options and not i and self._likely(i + 1) not in ("VERB", "AUX", "CONJ", "POSS")
            return None if asks else options["NAME"]
        first = next(iter(options.values()))
        if first.tag not in ("NOUN", "VERB", "ADJ", "ADV") or first.kind in ("day", "month"):
            return None
        before = self._at(i - 1)
        if before.tag == "NAME" and (before.lemma in ("mr", "mrs", "ms", "miss", "dr") or not known_senses(word)):
            return Sense("NAME", word, before.kind, "")
        if known_senses(word) or before.tag == "NUM" or before.word in ("many", "more"):
            return None
        if first.form == "plural" and (before.tag in _MODIFIERS or (not i and self._at(1).word in ("are", "cost"))):
            return None
        if not i and first.tag != "NOUN" and self._likely(1) not in ("VERB", "AUX", "CONJ", "POSS"):
            return None
        return Sense("NAME", word, "", "")

    def _is_letter(self, i: int) -> bool:
        """For "a" and "I", which are also words."""
        token, before, after = self.tokens[i], self._at(i - 1), self._at(i + 1)
        if after.word in _OPERATORS or (before.tag == "NUM" and before.end == token.start):
            return True
        if token.word == "i":
            return False
        if i and self.cased and self.text[token.start] == "A" and before.tag != "PUNCT":
            return True
        likely = self._likely(i + 1)
        if likely == "VERB":
            return self._options(i + 1)["VERB"].form == "present"
        if after.word == "can":
            return self._at(i + 2).word != "of" and "VERB" in self._options(i + 2)
        return (
            likely in ("AUX", "CONJ", "PUNCT", "PREP", "POSS", "DET")
            and after.word not in ("down", "per")
            or (after.word in (")", "alone"))
        )

    def _choose(self, i: int, options: Senses) -> Sense:
        first = next(iter(options))
        if first in ("NOUN", "ADJ", "VERB", "COMP"):
            return self._open_class(i, options)
        return options.get(self._closed_class(i, options, first)) or options[first]

    def _closed_class(self, i: int, options: Senses, first: str) -> str:
        before, word = self._at(i - 1), self.tokens[i].word
        if first == "AUX":
            if "VERB" in options:
                return "AUX" if self._helps(i, options["AUX"].lemma) else "VERB"
            if "NOUN" in options and before.tag in (*_MODIFIERS, "PREP") and "VERB" not in self._options(i + 1):
                return "NOUN"
            return "AUX"
        if word == "her":
            return "POSS" if self._owns(i) else "PRON"
        if first == "PREP" and "SUB" in options:
            return "SUB" if self._clause_follows(i) and (word != "as" or self._at(i + 1).word in _SUBJECTS) else "PREP"
        if "WH" in options and "SUB" in options:
            return "WH" if self._likely(i + 1) == "AUX" else "SUB"
        if word == "that":
            after = self._options(i + 1)
            determines = before.tag not in ("NOUN", "VERB") or (after.get("NOUN") and after["NOUN"].kind == "time")
            return "DET" if determines and self._likely(i + 1) in ("NOUN", "ADJ") else "SUB"
        if word == "one":
            alone = before.tag in ("DET", "ADJ", "COMP", "ORD", "WH") or self._likely(i + 1) not in ("NOUN", "ADJ")
            return "PRON" if alone or self._verb_follows_subject(i + 1) else "DET"
        if "VERB" in options and before.word in (*_SUBJECTS, "to", "is", "are", "was", "were", "be"):
            return "VERB"
        if before.tag in ("DET", "POSS") or (before.tag == "NUM" and first != "PREP"):
            return "ADJ" if "ADJ" in options else "NOUN"
        return "ADJ" if "ADJ" in options and self._likely(i + 1) == "NOUN" else first

    def _verb_follows_subject(self, i: int) -> bool:
        verb = self._options(i).get("VERB")
        return verb is not None and verb.form == "present"

    def _owns(self, i: int) -> bool:
        """ "her" in "her 3 cats", but not in "gave her 3 cats"."""
        likely, before = self._likely(i + 1), self._at(i - 1)
        if likely == "NUM" or self._at(i + 1).word == "more":
            return before.tag != "VERB" or (before.kind not in ("give", "take", "cost", "spend", "gain", "put", "sell"))
        return likely in ("NOUN", "ADJ", "ORD", "COMP", "NAME") or (likely == "VERB" and before.tag == "PREP")

    def _helps(self, i: int, lemma: str) -> bool:
        """Whether be, have or do has a main verb after it."""
        before = self._before(i)
        if lemma == "do":
            if self.awaits_verb or before.word == "to" or self.tokens[i].form in ("participle", "ing"):
                return False
            return (
                self._at(i + 1).word == "not"
                or any(
                    "VERB" in self._options(j) and self._options(j)["VERB"].form == "base" for j in range(i + 2, i + 14)
                )
                and (not i or self._likely(i + 1) != "NUM" or self._asked(i))
            )
        j = i + 1
        while j < i + 4 and (self._likely(j) in ("ADV", "NEG") or self._at(j).word in ("each", "all", "both")):
            j += 1
        if self._asked(i) and not self.awaits_verb and self._likely(j) in ("PRON", "NAME"):
            j += 1
        verb = self._options(j).get("VERB")
        if verb is None or self._likely(j) == "ADJ":
            return False
        if lemma == "have":
            return verb.form in ("past", "participle") and not (self.awaits_verb and verb.lemma == "leave")
        return verb.form in ("past", "participle", "ing") or verb.lemma in ("cut", "put", "split", "set", "read", "hit")

    def _asked(self, i: int) -> bool:
        return any(token.tag == "WH" for token in self.tokens[max(0, i - 8) : i])

    def _clause_follows(self, i: int) -> bool:
        if self._at(i + 1).word in _SUBJECTS:
            return True
        for j in range(i + 2, i + 7):
            likely = self._likely(j)
            if likely in ("AUX", "VERB"):
                return self._at(i + 1).tag != "NUM" or self._at(j - 1).word not in _SUBJECTS
            if likely in ("PUNCT", "WH", "PREP", "CONJ", "PRON"):
                return False
        return False

    def _open_class(self, i: int, options: Senses) -> Sense:
        verb = options.get("VERB")
        if verb and self._is_verb(i, verb, options):
            return verb
        adjective, noun = options.get("ADJ") or options.get("COMP"), options.get("NOUN")
        if adjective and noun:
            after = self._options(i + 1)
            modifies = self._likely(i + 1) in ("NOUN", "ADJ") or self._at(i + 1).word in ("than", "one", "ones")
            predicate = self._before(i).lemma == "be" and "NUM" not in after
            return adjective if modifies or predicate else noun
        return adjective or noun or next(iter(options.values()))

    def _is_verb(self, i: int, verb: Sense, options: Senses) -> bool:
        before, after = self._before(i), self._likely(i + 1)
        form, noun = verb.form, options.get("NOUN")
        if before.tag == "AUX":
            return form == "base" and after != "VERB" if self.awaits_verb else form != "present"
        if before.word in _SUBJECTS and (not self.has_verb or self.awaits_verb or before.word not in ("it", "you")):
            return True
        if before.word == "to":
            return form == "base" and (after in _OPENS_OBJECT or not noun or noun.kind not in ("place", "time"))
        if before.kind == "each" and before.tag == "DET":
            return self._at(i - 2).tag in _NOMINALS and after in _OPENS_OBJECT or form == "past"
        if before.tag in ("DET", "POSS", "PREP", "VERB"):
            return form == "ing" and before.tag in ("PREP", "VERB") and after in _OPENS_OBJECT
        if before.tag in ("ADJ", "NUM", "ORD", "COMP"):
            stands_alone = self._at(i - 2).word == "the" and form == "present" and after in ("NUM", "DET")
            return stands_alone or (form == "past" and not noun and after != "NOUN")
        if before.tag in _NOMINALS:
            return self._is_verb_after_noun(i, verb, before, after)
        if after in _OPENS_OBJECT:
            return True
        return form in ("past", "ing") and after not in ("AUX", "NOUN") and not noun

    def _is_verb_after_noun(self, i: int, verb: Sense, before: Token, after: str) -> bool:
        form = verb.form
        if form in ("past", "participle"):
            return True
        if form == "ing":
            return after not in ("NOUN", "AUX", "VERB", "PUNCT")
        if self.awaits_verb:
            later = self._options(i + 1).get("VERB")
            return form == "base" and not (later and later.form == "base")
        if self.has_verb and self._at(i + 1).tag != "NUM" or after in ("AUX", "VERB") or self._at(i + 1).word == "of":
            return verb.lemma == "consist"
        if before.tag == "NAME" or (form == "base") == (before.form == "plural"):
            return after != "PUNCT" or before.tag == "NAME"
        return after == "NUM" and not self.has_verb


def tag_sentence(tokens: list[Token], text: str, cased: bool) -> None:
    _Tagger(tokens, text, cased).run()
