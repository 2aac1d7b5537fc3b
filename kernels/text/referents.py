"""Find what each pronoun stands for: the nearest earlier phrase that agrees with it, subjects first."""

from .reading import NONE, Reading, Token

_GENDERS = ("male", "female")
_NOT_THINGS = frozenset(["person", "male", "female", "time", "day", "month"])
_OBJECT_FORMS = frozenset(["him", "her", "them"])
_REACH = 30
"""How many noun phrases back a pronoun may look."""


def stands_for(tokens: list[Token], i: int) -> int:
    """The token itself, unless it is a pronoun whose referent is known."""
    return i if i == NONE or tokens[i].referent == NONE else tokens[i].referent


def find_referents(reading: Reading) -> None:
    tokens = reading.tokens
    mentions: list[int] = []
    genders: dict[str, str] = {}  # of names that the lexicon lacks, once a pronoun has shown it
    for chunk in reading.chunks:
        if chunk.kind != "noun":
            continue
        head = tokens[chunk.head]
        if tokens[chunk.first].tag == "POSS" and chunk.first != chunk.head:
            _resolve(reading, chunk.first, mentions, genders)
        if head.tag == "NOUN" or head.tag == "NAME" or head.tag == "LETTER":
            mentions.append(chunk.head)
        elif head.tag == "PRON" or head.tag == "POSS" or head.word in ("these", "those"):
            _resolve(reading, chunk.head, mentions, genders)
            # A text that opens with "He" has only that word for him.
            if head.referent != NONE or head.word in ("he", "she", "they"):
                mentions.append(chunk.head)


def _resolve(reading: Reading, i: int, mentions: list[int], genders: dict[str, str]) -> None:
    tokens = reading.tokens
    token = tokens[i]
    recent = mentions[: -_REACH - 1 : -1]
    if token.kind in _GENDERS:
        token.referent = _person(reading, token, recent, genders)
    elif token.kind == "group" or token.tag == "DET":
        token.referent = _several(reading, i, recent)
    elif token.kind == "thing":
        verb = reading.clauses[token.clause].verb
        if token.arc == "subject" and tokens[verb].lemma == "take":
            return  # "it takes 3 hours"
        token.referent = _thing(tokens, token, recent)
    elif token.kind in ("one", "other") and tokens[min(i + 1, len(tokens) - 1)].word != "another":
        token.referent = _one_of(tokens, i, recent)
    elif token.word == "'s" and i:
        token.referent = i - 1


def _first(tokens: list[Token], candidates: list[int]) -> int:
    """The latest subject, or owner of a subject, among the candidates; or else the latest of them."""
    for i in candidates:
        token = tokens[i]
        if token.arc == "subject" or (token.arc == "owner" and tokens[token.head].arc == "subject"):
            return stands_for(tokens, i)
    return stands_for(tokens, candidates[0]) if candidates else NONE


def _person(reading: Reading, pronoun: Token, recent: list[int], genders: dict[str, str]) -> int:
    tokens = reading.tokens
    subject = stands_for(tokens, reading.clauses[pronoun.clause].subject)
    other = tokens[subject].word if pronoun.tag == "PRON" and pronoun.word in _OBJECT_FORMS and subject != NONE else ""
    names, nouns = [], []
    for i in recent:
        token = tokens[stands_for(tokens, i)]
        if token.word == other or token.form == "plural":
            continue
        if token.tag == "NAME":
            gender = token.kind or genders.get(token.word)
            acts = token.arc in ("subject", "owner", "recipient") or tokens[token.head].word == "than"
            if gender == pronoun.kind or (gender is None and acts):
                names.append(i)
            elif gender is None:  # it may well be a place
                nouns.append(i)
        elif token.tag == "PRON":
            names += [i] * (token.kind == pronoun.kind)
        elif token.kind in (pronoun.kind, "person") or genders.get(token.word) == pronoun.kind:
            nouns.append(i)
    found = _first(tokens, names or nouns)
    if found == NONE:
        singular = [i for i in recent if tokens[i].tag == "NOUN" and not tokens[i].form and tokens[i].word != other]
        return _first(tokens, [i for i in singular if tokens[i].arc == "subject" and tokens[i].kind in ("", "animal")])
    genders[tokens[found].word] = pronoun.kind
    return found


def _is_plural(tokens: list[Token], i: int) -> bool:
    token = tokens[stands_for(tokens, i)]
    return token.form == "plural" and token.kind != "time"


def _several(reading: Reading, i: int, recent: list[int]) -> int:
    tokens = reading.tokens
    pronoun = tokens[i]
    plurals = [j for j in recent if _is_plural(tokens, j)]
    if pronoun.word in ("them", "these", "those"):
        subject = reading.clauses[pronoun.clause].subject
        partitive = tokens[i - 1].word == "of"
        plurals = [j for j in plurals if j != subject and (partitive or tokens[j].kind != "measure")]
        direct = [j for j in plurals if tokens[tokens[j].head].tag != "PREP" or tokens[tokens[j].head].word == "of"]
        return stands_for(tokens, (direct or plurals or [NONE])[0])
    pairs = [
        tokens[j].head
        for j in recent
        if tokens[j].arc == "conjunction" and (tokens[j].tag == "NAME" or tokens[tokens[j].head].arc == "subject")
    ]
    groups = [j for j in recent if j in plurals or j in pairs or tokens[stands_for(tokens, j)].kind == "group"]
    subjects = [j for j in groups if tokens[j].arc == "subject"]
    groups = [j for j in groups if tokens[j].kind != "measure"]
    verb = reading.clauses[pronoun.clause].verb
    acts = pronoun.word == "they" and verb != NONE and tokens[verb].kind not in ("be", "cost")
    if acts and not subjects:
        if len({tokens[j].word for j in recent if tokens[j].tag == "NAME" and tokens[j].arc == "subject"}) > 1:
            return NONE  # all of them, which no one token says
        # "A shop had 9 pens. They sold 4" and "Ann has 3 and Tom has 4. How many do they have" do not mean the pens.
        people = [j for j in groups if tokens[j].kind in ("person", "male", "female", "group", "animal")]
        actors = [
            j for j in recent if tokens[j].arc == "subject" and tokens[j].kind not in ("time", "measure", "thing")
        ]
        return _first(tokens, actors or people or groups)
    return _first(tokens, subjects or groups)


def _thing(tokens: list[Token], pronoun: Token, recent: list[int]) -> int:
    things = []
    for i in recent:
        token = tokens[stands_for(tokens, i)]
        if token.tag == "NOUN" and token.form != "plural" and token.kind not in _NOT_THINGS:
            things.append(i)
    if pronoun.arc == "object":
        things = [i for i in things if tokens[i].clause != pronoun.clause]
        direct = [i for i in things if tokens[tokens[i].head].tag != "PREP" or tokens[tokens[i].head].word == "of"]
        return stands_for(tokens, (direct or things or [NONE])[0])
    return _first(tokens, things)


def _one_of(tokens: list[Token], i: int, recent: list[int]) -> int:
    nouns = [j for j in recent if tokens[j].tag == "NOUN" and tokens[j].kind not in ("time", "measure", "money")]
    counted = [j for j in nouns if tokens[j].form == "plural" or tokens[j - 1].tag == "NUM"]
    return (counted or nouns or [NONE])[0]
