"""Group a sentence's tokens into noun phrases and verb groups, and hang each token from its chunk's head."""

from .reading import Chunk, Reading, Token

_STARTS_NOUN = frozenset(["DET", "POSS", "NUM", "ORD", "ADJ", "COMP", "NOUN", "NAME", "LETTER", "PRON", "WH"])
_ENDS_NOUN = frozenset(["VERB", "AUX", "PREP", "CONJ", "SUB", "WH", "NEG", "SYM", "PUNCT"])
_NOMINALS = frozenset(["NOUN", "NAME", "LETTER"])
_PLURAL_MODIFIERS = frozenset(["sales", "tens", "units", "ones", "hundreds", "savings", "sports", "arts", "goods"])
_DATING = frozenset(["last", "next", "first", "one"])
_MEASURES = frozenset(["measure", "time", "money", "coin"])
_INSIDE_VERB = frozenset(["ADV", "NEG"])
_CONTINUES_VERB = _INSIDE_VERB | {"VERB", "AUX"}
_TAKES_INFINITIVE = frozenset([
    "have", "go", "be", "decide", "try", "like", "manage", "start", "begin", "love", "continue", "forget", "get",
    "agree", "choose", "suppose",
])  # fmt: skip


def find_chunks(reading: Reading, first: int, stop: int) -> None:
    tokens, chunks = reading.tokens, reading.chunks
    i, index = first, len(chunks)
    while i < stop:
        token = tokens[i]
        tag, end = token.tag, i + 1
        if tag in _STARTS_NOUN:
            if end < stop and tokens[end].tag not in _ENDS_NOUN and tag != "PRON":
                end = _noun_stop(tokens, i, stop)
            kind = "noun"
        elif tag == "VERB" or tag == "AUX":
            kind, end = "verb", _verb_stop(tokens, i, stop)
        else:
            i = end
            continue
        head = end - 1
        if head == i:
            token.chunk = index
        else:
            if kind == "noun" and tokens[head].tag != "NOUN":
                head = _noun_head(tokens, i, end)
            top = tokens[head]
            for token in tokens[i:end]:
                token.chunk = index
                if token is not top:
                    token.head = head
                    token.arc = "number" if token.tag == "NUM" else "owner" if token.tag == "POSS" else "modifier"
        chunks.append(Chunk(kind, i, end, head))
        i, index = end, index + 1


def _noun_stop(tokens: list[Token], first: int, stop: int) -> int:
    last, i = tokens[first], first + 1
    while i < stop:
        token = tokens[i]
        if token.tag in _ENDS_NOUN:
            break
        if last.tag in _NOMINALS:
            joins = _continues_noun(tokens, first, i, stop)
        elif token.tag == "NOUN" and last.tag != "WH" and last.tag != "PRON":
            joins = token.kind != "day" or last.tag != "NUM"
        else:
            joins = _continues_modifier(last, token, tokens[i + 1] if i + 1 < stop else token)
        if not joins:
            break
        last, i = token, i + 1
    return i


def _continues_modifier(last: Token, token: Token, after: Token) -> bool:
    tag = token.tag
    if last.tag == "PRON":
        return False
    if last.tag == "WH":
        if last.word == "how":
            return tag in ("ADJ", "ADV", "COMP")
        return (
            last.word in ("what", "which", "whose")
            and tag in ("NOUN", "ADJ", "NUM", "ORD", "COMP")
            or token.kind == "one"
        )
    if tag == "ADJ" or tag == "ORD":
        if token.word == "worth" or (token.word in _DATING and after.kind in ("time", "day") and last.tag != "DET"):
            return last.tag == "POSS"
        return True
    if tag == "NUM":
        return (
            last.tag not in ("NUM", "COMP")
            or (last.tag == "NUM" and last.kind == "" and after.tag == "NOUN")
            or (last.tag == "COMP" and last.kind != "more" and last.kind != "less")
        )
    if tag == "DET" or tag == "POSS":
        return last.kind == "all" and token.word != "'s"
    if tag == "NAME":
        return last.tag in ("DET", "POSS", "ADJ") and last.kind not in ("amount", "each") or after.tag == "NOUN"
    if tag == "ADV":
        return after.tag == "ADJ" and last.tag in ("DET", "NUM")
    return tag == "COMP" or tag == "LETTER" or (tag == "PRON" and token.kind in ("one", "other"))


def _continues_noun(tokens: list[Token], first: int, i: int, stop: int) -> bool:
    last, token = tokens[i - 1], tokens[i]
    tag = token.tag
    if tag == "NOUN":
        if last.tag == "NAME":
            return tokens[first].tag != "NAME" or token.kind in ("place", "group")
        if last.form == "plural":
            return last.word in _PLURAL_MODIFIERS or (
                last.kind in _MEASURES and token.kind != "day" and tokens[first].tag == "DET" and last.word != "times"
            )
        return token.kind != "day" and (last.tag != "LETTER" or i - 1 > first)
    if tag == "NAME":
        if last.tag == "NAME":  # "In Texas Ann has" holds two names, "Mary Ann" and "Ann Smith" one
            return bool(last.kind) or not token.kind
        return last.kind in ("male", "female") or last.lemma == "friend"
    if tag == "LETTER":
        return last.tag == "NOUN" and last.form != "plural" and not (i + 1 < stop and tokens[i + 1].word == "=")
    if tag == "ADJ" and i + 1 < stop:  # "a 5 mile long road"
        return (
            (last.kind in _MEASURES or last.word == "digit")
            and last.form != "plural"
            and tokens[i + 1].tag in ("NOUN", "ADJ")
            and token.word not in _DATING
        )
    return False


def _noun_head(tokens: list[Token], first: int, stop: int) -> int:
    last = stop - 1
    if last > first:
        if tokens[last].tag == "LETTER" and tokens[last - 1].tag == "NOUN":
            return last - 1
        if tokens[last].tag in ("ADJ", "COMP"):
            # "5 more" and "3 red" stand for what is counted, so the number heads them.
            return next((j for j in range(last - 1, first - 1, -1) if tokens[j].tag == "NUM"), last)
    return last


def _verb_stop(tokens: list[Token], first: int, stop: int) -> int:
    """ "will not be sold" and "wants to buy" are each one group."""
    last = first
    if first + 1 == stop or (
        tokens[first + 1].tag not in _CONTINUES_VERB and tokens[first + 1].word not in ("to", "able", "each")
    ):
        return first + 1
    while True:
        i = last + 1
        while i < stop and (tokens[i].tag in _INSIDE_VERB or (tokens[i].word == "each" and tokens[last].tag == "AUX")):
            i += 1
        if i == stop:
            return last + 1
        token, verb = tokens[i], tokens[last]
        i += token.word == "able"
        if (
            verb.tag == "AUX"
            and token.tag in ("AUX", "VERB")
            or verb.lemma == "get"
            and token.tag == "VERB"
            and token.form in ("past", "participle")
            or verb.kind in ("start", "finish", "be")
            and token.tag == "VERB"
            and token.form == "ing"
        ):
            last = i
        elif (
            i + 1 < stop
            and tokens[i].word == "to"
            and tokens[i + 1].tag in ("VERB", "AUX")
            and (verb.kind == "need" or verb.lemma in _TAKES_INFINITIVE or verb.word == "used")
            and (verb.form != "past" or verb.lemma not in ("need", "require", "use") or last == first)
        ):
            last = i + 1
        else:
            return last + 1
