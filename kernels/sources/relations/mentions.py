"""What a phrase says about a quantity: whose it is, what it counts, and where or when."""

from dataclasses import dataclass, field
from functools import cache, lru_cache

from ...text.reading import Reading, Token
from .grammar import word_classes
from .references import ORDINALS

WHO, WHAT, WHERE, MEASURE, VERB = "who", "what", "where", "measure", "verb"
KIND = "+"  # the role WHAT + KIND holds the modifiers of WHAT: "red" for "red apples"
PEOPLE = frozenset(("person", "male", "female"))
DATES = frozenset(("day", "month"))
SIZES = frozenset(("small", "large"))
LOOSE = frozenset(("first", "second"))  # these tell two things apart without saying which is the larger
_ADJOINING = ("before", "after")  # in "the year before" it tells which year
NOTHING: frozenset[str] = frozenset()


@dataclass(slots=True, eq=False)
class Mention:
    roles: dict[str, frozenset[str]] = field(default_factory=dict)
    marks: set[str] = field(default_factory=set)  # total, each, plural, they, named, rest, male, female, period
    label: str = ""
    span: tuple[int, int] | None = None
    count: int = 0  # "the 3 people"
    pronoun: Token | None = None
    own: frozenset[str] | None = None  # its words before it took any from the other side of its statement

    def add(self, role: str, *words: str) -> None:
        if words:
            self.roles[role] = self.roles[role].union(words) if role in self.roles else frozenset(words)

    def bag(self) -> frozenset[str]:
        return NOTHING.union(*self.roles.values())

    def fill(self, other: "Mention") -> None:
        """Takes from another mention the roles of which this one says nothing."""
        own = dict(self.roles)
        for role, words in other.roles.items():
            head = role.removesuffix(KIND)
            if role not in own and (head == role or head not in own):
                self.roles[role] = words

    def merge(self, other: "Mention") -> None:
        for role, words in other.roles.items():
            self.roles[role] = self.roles[role] | words if role in self.roles else words
        self.marks |= other.marks
        self.count = self.count or other.count

    def copy(self) -> "Mention":
        return Mention(dict(self.roles), set(self.marks), self.label, self.span, own=self.own)


@cache
def _synonyms() -> dict[str, str]:
    classes = word_classes()
    names = (*ORDINALS, *SIZES, "middle", "last", "price")
    synonyms = {word.lstrip("~"): name for name in names for word in classes[name]}
    return synonyms | {"one": "first", "other": "second", "another": "second"}


def key(token: Token) -> str:
    """One spelling for "hikers", "hiking" and "hike", and for "longer" and "larger"."""
    return _key(token.word, token.lemma, token.tag)


@lru_cache(maxsize=4096)
def _key(word: str, lemma: str, tag: str) -> str:
    if tag in ("NAME", "LETTER", "NUM"):
        return word.removesuffix("s").removesuffix("e") or word
    known = _synonyms().get(word) or _synonyms().get(lemma)
    if known:
        return known
    return lemma[:-2] if len(lemma) > 4 and lemma.endswith("er") else lemma.removesuffix("s").removesuffix("e")


def _runs(tokens: list[Token]) -> list[tuple[str, list[Token]]]:
    """The noun phrases and verbs, each with the word that leads to it ("of", "in") or leaves it ("'s")."""
    runs: list[tuple[str, list[Token]]] = [("", [])]
    for token in tokens:
        link, run = runs[-1]
        if token.word in ("'s", "'"):
            runs[-1:] = [("'s", run), (link, [])]
        elif token is tokens[-1] and token.word in _ADJOINING and run and run[-1].kind == "time":
            run.append(token)
        elif token.tag == "PREP" or token.word == "to":
            runs.append((link if token.word == "of" and link else token.word, []))
        elif token.tag in ("VERB", "AUX") and not (run and run[-1].tag in ("DET", "POSS")):
            runs += [("verb", [token]), ("", [])]
        elif token.tag in ("CONJ", "PUNCT", "SUB", "WH"):
            runs.append((link, []))
        elif run and run[-1].tag in ("NOUN", "NAME", "PRON") and _opens_phrase(run[-1], token):
            runs.append(("", [token]))
        else:
            run.append(token)
    return [(link, run) for link, run in runs if run]


def _opens_phrase(before: Token, token: Token) -> bool:
    if token.tag == "NAME":
        return before.tag != "NAME" and before.kind not in PEOPLE and before.form == "plural"
    return token.tag in ("DET", "PRON", "POSS", "ADV") or token.word in ("last", "next")


def read_mention(reading: Reading, first: int, stop: int, role: str = WHAT) -> Mention:
    """`role` is that of a plain noun in the phrase: WHO if the phrase is the subject of a verb."""
    mention = Mention()
    runs = _runs(reading.tokens[first:stop])
    for place, (link, run) in enumerate(runs):
        next_link, next_run = runs[place + 1] if place + 1 < len(runs) else ("", [])
        if link == "verb":
            if run[0].tag == "VERB" and run[0].lemma not in ("be", "have", "do"):
                mention.roles[VERB] = frozenset((key(run[0]),))
        elif link == "'s":
            if not any(token.kind in PEOPLE and token.form != "plural" for token in next_run):  # "Ann's brother"
                _read_run(reading, mention, run, WHO)
                mention.marks.add("owner")
                if role == WHO and next_run and WHO in mention.roles:  # "Ann's garden has": one garden among others
                    mention.add(WHO + KIND, *mention.roles.pop(WHO))
        elif link in ("", "of", "by"):
            subject = link == "by" or (next_link == "verb" and place > 0 and not link)
            _read_run(reading, mention, run, WHO if subject else role)
        else:
            _read_run(reading, mention, run, WHERE)
    return mention


@cache
def _marks() -> dict[str, str]:
    classes = word_classes()
    marks = {word: mark for mark, name in (("total", "together"), ("rest", "rest")) for word in classes[name]}
    return marks | {"all": "total", "each": "each"} | dict.fromkeys(classes["plural_pronoun"] - {"both"}, "they")


def marks_of(tokens: list[Token]) -> set[str]:
    marks = _marks()
    return {marks[token.word] for token in tokens if token.word in marks}


def _read_run(reading: Reading, mention: Mention, run: list[Token], role: str) -> None:
    classes, marks = word_classes(), _marks()
    names: list[Token] = []
    nouns: list[Token] = []
    modifiers: list[Token] = []
    is_named = False
    for token in run:
        is_named = is_named or token.tag == "ORD" or token.kind in DATES
        if token.word in marks:
            if token.tag != "POSS" or role != WHERE:
                mention.marks.add(marks[token.word])
        elif (
            token.word in ("other", "another")
            or token.word in _ADJOINING
            or (token.word == "one" and token is run[0])
            or token.word in ("double", "triple")
        ):
            modifiers.append(token)
        elif token.tag in ("PRON", "POSS"):
            relative = any(other.tag == "NOUN" and other.kind in PEOPLE and other.form != "plural" for other in run)
            if not relative and role != WHERE and token.kind not in ("one", "there"):
                mention.pronoun = token
        elif (
            token.tag == "NUM" and not nouns and not names and role != WHERE + KIND and (len(run) > 1 or role != WHERE)
        ):
            if not mention.roles.get(role + KIND):  # "the larger of two boxes" is one box
                mention.count = int(reading.quantities[token.quantity].value)
        elif token.word == "this" and run[-1].kind == "time":
            modifiers.append(token)
        elif token.word in classes["empty"] or (token.word == "old" and token is run[-1] and nouns):
            continue
        elif token.tag in ("NAME", "LETTER", "NUM"):
            names.append(token)
        elif token.word in classes["shade"]:  # "an orange", but "more orange than yellow"
            (nouns if token is run[-1] and run[0].tag == "DET" else modifiers).append(token)
        elif token.word in ("square", "cubic") and run[-1].kind == "measure":
            continue
        elif token.tag == "NOUN" or token.word in classes["days"]:
            nouns.append(token)
        elif token.tag in ("ADJ", "COMP", "ORD", "VERB"):
            modifiers.append(token)
    if names or is_named:
        mention.marks.add("named")
    for token in names + nouns if role != WHERE else ():
        if token.kind == "male" or token.kind == "female":
            mention.marks.add(token.kind)
    if names or nouns or modifiers:
        _place_words(mention, names, _without_measures(mention, nouns, bool(modifiers), role), modifiers, role)


def _without_measures(mention: Mention, nouns: list[Token], modified: bool, role: str) -> list[Token]:
    """Units say nothing of which quantity it is, and "price" or "length" has a role of its own."""
    classes = word_classes()
    while nouns:
        noun = nouns[-1]
        if noun.kind == "time" and (modified or role == WHERE):
            mention.marks.add("period")
            break
        if noun.kind == "attribute" or noun.word in classes["measure"] or key(noun) == "price":
            mention.add(MEASURE, key(noun))
            if noun.word in classes["measures"]:
                mention.marks.add("plural")
        elif noun.kind not in ("measure", "time"):
            break
        nouns = nouns[:-1]
    return nouns


def _place_words(mention: Mention, names: list[Token], nouns: list[Token], modifiers: list[Token], role: str) -> None:
    head = nouns[-1] if nouns else names[-1] if names else None
    if head is not None:
        plural = head.form == "plural"
        if plural:
            mention.marks.add("plural")
        if head.kind in DATES or head.kind == "time" or head.tag == "ADV":
            role = WHERE
        elif role == WHAT and not plural and (names or (head.kind in PEOPLE and head.word not in ("male", "female"))):
            role = WHO
        if names and (not nouns or head.kind in PEOPLE) and not plural:  # "his sister Laura" is either word
            mention.add(role, *map(key, names[-1:] + nouns[-1:]))
            mention.add(role + KIND, *(key(name) for name in names[:-1] if name.word not in word_classes()["title"]))
            return
        mention.add(role, key(head))
    if describing := names + nouns[:-1] + modifiers:
        mention.add(role + KIND, *map(key, describing))
