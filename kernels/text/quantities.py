"""Say of each number what it counts, in what unit, for each of what, and under which verb."""

from .lexicon import word_classes
from .phrases import AMOUNTS, distributes, each_phrase, first_of, of_phrase, phrase_at, stop_of, thing, word_at
from .reading import NONE, Quantity, Reading, Token
from .referents import stands_for
from .units import unit_at

_HOLDERS = frozenset(["container", "portion", "group"])
_MEASURES = frozenset(["measure", "time", "money", "coin"])
_RATE_WORDS = frozenset(["a", "an", "/", "to"])  # all that mark a rate, but for those like "each" and "daily"
_NOUNS = ("NOUN", "NAME", "LETTER")


def describe_quantities(reading: Reading, words: list[str]) -> None:
    tokens, quantities = reading.tokens, reading.quantities
    kinds = {token.kind for token in tokens}
    has_each = "each" in kinds or "period" in kinds
    for k, quantity in enumerate(quantities):
        i = quantity.token
        stop = _set_unit(reading, quantity, words)
        clause = reading.clauses[tokens[i].clause]
        quantity.verb = _governing_verb(tokens, i, clause.verb)
        quantity.owner = stands_for(tokens, clause.subject)
        if quantity.form == "clock":
            if tokens[i].word.isalpha() and not _tells_time(reading, words):
                quantity.role = "date"  # "by noon 40 cars had left"
            continue
        quantity.noun = _stated_noun(reading, quantity, stop)
        if not quantity.unit and (quantity.noun == NONE or tokens[quantity.noun].form != "plural"):
            quantity.role = _role(tokens, i)
            if quantity.role:
                quantity.noun = NONE
                continue
        if quantity.noun == NONE and not tokens[i].kind and _counts(reading, quantity):
            quantity.noun = _omitted_noun(reading, quantity, quantities[:k])
        quantity.of = _described(reading, quantity, stop)
        limit = quantities[k + 1].token if k + 1 < len(quantities) else len(tokens)
        # "It takes 6 minutes to make each pot" goes on into the next clause.
        if clause.stop < limit and tokens[clause.stop].word != "to":
            limit = clause.stop
        if has_each or not _RATE_WORDS.isdisjoint(words[i + 1 : limit]):
            quantity.per = _per(reading, quantity, stop, limit, quantities[:k])
        else:
            quantity.per = thing(reading, _holder_before(reading, i))


def _tells_time(reading: Reading, words: list[str]) -> bool:
    clocks = sum(quantity.form == "clock" for quantity in reading.quantities)
    return clocks > 1 or not {"time", "when", "long", "hour", "hours", "minutes"}.isdisjoint(words)


def _role(tokens: list[Token], i: int) -> str:
    word, before = tokens[i].word, tokens[i - 1]
    if not i or not word.isdigit():
        return ""
    if before.tag in ("NOUN", "NAME", "AUX") and before.word in word_classes("labels") and before.word != "number":
        return word_classes("labels")[before.word] if tokens[i].arc == "modifier" or before.kind == "month" else ""
    if len(word) == 4 and "1800" <= word < "2100":
        if before.word in ("in", "since", "during", "until", "year"):
            return "date"
        if before.word in ("by", "from", "to", "between", "and", "of", ",", "for"):
            dated = (t for t in tokens[max(0, i - 40) : i + 40] if t is not tokens[i])
            return (
                "date"
                if any(t.kind == "month" or (len(t.word) == 4 and "1900" <= t.word < "2050") for t in dated)
                else ""
            )
    return ""


def _counts(reading: Reading, quantity: Quantity) -> bool:
    """A bare price counts nothing, and a bare factor only in "twice as many"."""
    i = quantity.token
    if quantity.verb != NONE and quantity.verb < i and reading.tokens[quantity.verb].kind == "cost":
        return False
    factor = quantity.form == "multiplier" or word_at(reading, i + 1) == "times"
    return not factor or "many" in (word_at(reading, i + 2), word_at(reading, i + 3))


def _set_unit(reading: Reading, quantity: Quantity, words: list[str]) -> int:
    """Gives the stop of the number with its unit."""
    tokens = reading.tokens
    i = quantity.token + 1
    if quantity.form in ("clock", "multiplier") or i == len(words):
        return i
    if quantity.unit:
        return i + (words[i] in ("dollar", "dollars"))
    start = i
    if words[i] in {"more", "fewer", "less", "extra", "additional", "full", "whole"}:
        start += 1
    elif quantity.form == "fraction":  # "half an hour", "3/4 of a mile"
        start += words[start] == "of"
        start = start + 1 if word_at(reading, start) in ("a", "an") else i
    if start == len(words) or not (found := unit_at(words, start)):
        return i
    token, stop = tokens[start], start + found[1]
    if token.tag == "ORD" or (token.tag == "PREP" and phrase_at(reading, stop) != NONE):
        return i
    if token.tag == "LETTER" and found[1] == 1 and _in_formula(reading, quantity.token, stop):
        return i
    quantity.unit = found[0]
    return stop


def _in_formula(reading: Reading, number: int, stop: int) -> bool:
    """The "m" of "3m + 2" is no metre."""
    signs = ("+", "-", "=", "^")
    return word_at(reading, stop) in signs or word_at(reading, number - 1) in ("+", "-")


def _governing_verb(tokens: list[Token], i: int, main: int) -> int:
    clause = tokens[i].clause
    for _ in range(12):
        i = tokens[i].head
        if i == NONE or tokens[i].clause != clause:
            break
        if tokens[i].tag == "VERB":
            return i
    return main


def _stated_noun(reading: Reading, quantity: Quantity, stop: int) -> int:
    tokens, i = reading.tokens, quantity.token
    if stop > i + 1:
        noun = i + 1
        while noun < stop - 1 and tokens[noun].tag not in _NOUNS:
            noun += 1
        return noun
    chunk = reading.chunks[tokens[i].chunk]
    if chunk.head > i:
        if tokens[i + 1].word == "times":
            return _scaled(reading, i + 2, i + 1)
        after = tokens[i + 1]
        if i + 1 < chunk.head and after.form != "plural" and tokens[chunk.head].form != "plural" and quantity.value > 1:
            return i + 1 if after.tag == "NOUN" and not tokens[i].kind else chunk.head  # "a 300 page book"
        if after.word == "digit":
            return i + 1
        return thing(reading, chunk.head) if tokens[chunk.head].tag == "PRON" else chunk.head
    if tokens[i].kind == "money":
        return NONE
    if quantity.form in ("multiplier", "fraction") or tokens[i].kind:
        scaled = _scaled(reading, chunk.stop, NONE)
        if scaled != NONE:
            return scaled
    clause = reading.clauses[tokens[i].clause]
    linked = clause.subject == i and clause.object > i and tokens[clause.verb].lemma == "be"
    if linked and tokens[clause.object].form == "plural" and quantity.value.denominator == 1 and not tokens[i].kind:
        bare = first_of(reading, clause.object) == clause.verb + 1 and tokens[clause.verb + 1].tag != "NUM"
        return clause.object if bare else NONE  # "12 of them are forks"
    whole = thing(reading, of_phrase(reading, i))
    return whole if whole != NONE and tokens[whole].tag in _NOUNS else NONE


def _scaled(reading: Reading, i: int, otherwise: int) -> int:
    """What follows a factor at i: "as many pears", "more pears", "the number of pears", "her age"."""
    tokens = reading.tokens
    compares = word_at(reading, i) == "as"
    head = phrase_at(reading, i + compares)
    if head == NONE:
        return otherwise
    if (
        tokens[head].kind == "time"
        and tokens[i].kind in ("article", "each")
        and (otherwise != NONE or tokens[i - 1].word == "twice")
    ):
        return otherwise  # "3 times a week"
    head = thing(reading, head)
    return head if tokens[head].tag in _NOUNS else NONE


def _omitted_noun(reading: Reading, quantity: Quantity, earlier: list[Quantity]) -> int:
    tokens, i = reading.tokens, quantity.token
    stop = stop_of(reading, i)
    clause = reading.clauses[tokens[i].clause]
    if word_at(reading, stop) in ("and", "or", "to", ",", "-") and (shared := _shared_noun(reading, i, stop)) != NONE:
        return shared
    before = first_of(reading, i) - 1
    after_of = before and word_at(reading, before) == "of"
    if (
        after_of
        and tokens[before - 1].kind in ("attribute", "math", "time")
        and tokens[before - 1].lemma not in AMOUNTS
    ):
        return before - 1  # "a score of 80"
    if after_of and tokens[before - 1].kind in _HOLDERS:
        nearby = range(before - 2, max(-1, before - 40), -1)  # "pens in packs of 6"
        return next((j for j in nearby if tokens[j].form == "plural" and tokens[j].kind not in _HOLDERS), NONE)
    subject = thing(reading, clause.subject)
    if subject != NONE and tokens[subject].tag in _NOUNS and clause.verb != NONE and clause.verb < i:
        abstract = tokens[subject].kind in ("math", "attribute") or tokens[clause.subject].lemma in AMOUNTS
        if abstract or (tokens[clause.verb].kind in ("be", "increase", "decrease") and tokens[subject].tag != "NAME"):
            return subject
    if (
        tokens[i].arc == "conjunction"
        and (partner := tokens[tokens[i].head]).tag == "NOUN"
        and partner.form == "plural"
    ):
        return tokens[i].head
    return counted_before(reading, i, earlier)


def _shared_noun(reading: Reading, i: int, stop: int) -> int:
    """ "3 red and 4 blue marbles" and "2 or 3 days" name the noun once."""
    tokens = reading.tokens
    for _ in range(6):
        while word_at(reading, stop) in ("and", "or", "to", ",", "-"):
            stop += 1
        if stop >= len(tokens) or tokens[stop].tag != "NUM" or tokens[stop].clause != tokens[i].clause:
            break
        head = phrase_at(reading, stop)
        if tokens[head].tag == "NOUN":
            return head if tokens[head].word != "times" else NONE
        stop = stop_of(reading, stop)
    return NONE


def counted_before(reading: Reading, i: int, earlier: list[Quantity]) -> int:
    """The noun that a bare number or "how many" at i is likeliest to count."""
    tokens = reading.tokens
    verb = reading.clauses[tokens[i].clause].verb
    best, best_score = NONE, -99
    for age, quantity in enumerate(reversed(earlier[-6:])):
        if quantity.noun == NONE or tokens[quantity.token].kind or tokens[quantity.noun].word == "times":
            continue
        head = tokens[reading.chunks[tokens[quantity.token].chunk].head]
        oblique = tokens[head.head].tag == "PREP" and tokens[head.head].word != "of"
        same_verb = NONE not in (verb, quantity.verb) and tokens[verb].lemma == tokens[quantity.verb].lemma
        score = (
            2 * same_verb
            - age
            - 3 * oblique
            - 3 * (tokens[quantity.noun].kind == "time")
            - 2 * (head.arc == "recipient")
        )
        if score > best_score:
            best, best_score = quantity.noun, score
    if best_score > -3:
        return best
    nearby = range(i - 1, max(-1, i - 60), -1)
    return next((j for j in nearby if tokens[j].form == "plural" and tokens[j].kind != "time"), best)


def _described(reading: Reading, quantity: Quantity, stop: int) -> int:
    tokens, i = reading.tokens, quantity.token
    head = reading.chunks[tokens[i].chunk].head
    if head >= stop and (quantity.unit or head != quantity.noun) and tokens[head].word != "times":
        return head  # "a 500 gram bag", "a $5 bill"
    whole = thing(reading, of_phrase(reading, max(head, stop - 1)))
    if whole != NONE:
        return whole
    if not quantity.unit:
        return NONE
    money = tokens[i].kind == "money" or (quantity.noun != NONE and tokens[quantity.noun].kind == "money")
    after = stop + (word_at(reading, stop) in ("each", "more", "apiece"))
    if money and word_at(reading, after) in ("for", "on") and (item := phrase_at(reading, after + 1)) != NONE:
        return thing(reading, item)
    before = first_of(reading, i) - 1
    links = ("of", "worth", "for", "at") if money else ("of", "worth")
    if before > 0 and tokens[before - 1].tag in ("NOUN", "PRON") and tokens[before].word in links:
        return stands_for(tokens, before - 1)
    if quantity.verb != NONE and tokens[quantity.verb].kind in ("be", "cost") and quantity.verb < i:
        verb = tokens[quantity.verb]
        return verb.head if verb.arc == "modifier" else thing(reading, reading.clauses[tokens[i].clause].subject)
    return NONE


def _per(reading: Reading, quantity: Quantity, stop: int, limit: int, earlier: list[Quantity]) -> int:
    tokens, i = reading.tokens, quantity.token
    found = _per_after(reading, quantity, stop, limit)
    if found == NONE:
        found = _per_before(reading, quantity, earlier)
    if found == NONE:
        return NONE
    if tokens[found].kind != "each" or of_phrase(reading, found) != NONE:
        return thing(reading, found)
    # A lone "each" looks back: "3 pens at $2 each", "pens cost $2 each".
    sentence = tokens[i].sentence
    for other in reversed(earlier[-4:]):
        if tokens[other.token].sentence == sentence and other.noun != NONE and other.per == NONE:
            counted = not tokens[other.token].kind and (
                tokens[other.noun].kind != "time" or other.verb == quantity.verb
            )
            if counted and (other.noun != quantity.noun or quantity.noun < i):
                return other.noun
    plurals = (j for j in range(i - 1, max(-1, i - 40), -1) if tokens[stands_for(tokens, j)].form == "plural")
    each = next((j for j in plurals if quantity.noun == NONE or tokens[j].lemma != tokens[quantity.noun].lemma), found)
    return stands_for(tokens, each)


def _per_after(reading: Reading, quantity: Quantity, stop: int, limit: int) -> int:
    tokens, i = reading.tokens, quantity.token
    past_verb = False
    for j in range(i + 1, min(limit, i + 14)):
        token = tokens[j]
        if token.kind == "each" or (token.kind == "period" and tokens[j - 1].lemma != "compound"):
            if token.word == "every" and j + 1 == limit < len(tokens):
                return phrase_at(reading, limit)
            # "20 lines fit on each page" is a rate, but "3 boys each have ..." speaks of what follows.
            if (
                not past_verb
                or token.word == "per"
                or tokens[j - 1].tag == "PREP"
                or limit == reading.clauses[token.clause].stop
            ):
                follows = j + 1 < len(tokens) and tokens[j + 1].tag == "VERB" and token.word == "each"
                return NONE if follows else each_phrase(reading, j, j + 1)
        elif token.kind == "article":
            if j + 1 < stop and tokens[j - 1].tag == "NOUN":
                return j + 1  # the unit has taken in the "a day" of "5 miles a day"
            if j >= stop and (per := _per_article(reading, quantity, j)) != NONE:
                return per
        elif token.word == "/":
            if j + 1 < limit and tokens[j + 1].tag in _NOUNS and (quantity.unit or j > i + 1):
                return j + 1
        elif token.kind == "measure":
            if j > stop + 1 and tokens[j - 1].word == "the" and tokens[j - 2].word == "to":
                return j  # "30 miles to the gallon"
        elif token.tag == "CONJ" or token.tag == "PUNCT":
            break
        elif token.tag == "VERB":
            past_verb = True
    return NONE


def _per_article(reading: Reading, quantity: Quantity, article: int) -> int:
    """The rate in "$2 a box", "5 miles a day", "9 books in a day" and "4 at a time"."""
    tokens, i = reading.tokens, quantity.token
    before, head = tokens[article - 1], phrase_at(reading, article)
    if before.word in ("in", "at", "for"):
        return head if tokens[head].kind == "time" and head == article + 1 else NONE
    if before.tag not in ("NOUN", "NUM", "COMP") or (article == i + 1 and quantity.form == "fraction"):
        return NONE
    priced = tokens[i].kind == "money" or (quantity.noun != NONE and tokens[quantity.noun].kind == "money")
    return head if priced or tokens[head].kind in _MEASURES else NONE


def _per_before(reading: Reading, quantity: Quantity, earlier: list[Quantity]) -> int:
    tokens, i = reading.tokens, quantity.token
    clause = reading.clauses[tokens[i].clause]
    first = first_of(reading, i)
    if tokens[first].kind == "each" or (
        first > 1 and tokens[first - 1].word == "of" and tokens[first - 2].kind == "each"
    ):
        return NONE
    before = earlier[-1] if earlier else None
    # An "each" that follows an earlier number of the clause is that number's.
    start = clause.first
    if before and before.token >= start and before.per > before.token:
        start = before.per + 1
    found = each_phrase(reading, max(start, first - 25), first)
    if found != NONE and (
        tokens[found].kind != "each"
        or not before
        or before.token < start
        or before.per == NONE
        or before.per < before.token
    ):
        return found
    if clause.subject < clause.first and distributes(reading, clause.subject):
        return clause.subject
    return _holder_before(reading, i)


def _holder_before(reading: Reading, i: int) -> int:
    tokens, first = reading.tokens, first_of(reading, i)
    if first > 1 and tokens[first - 1].word == "of" and tokens[first].tag == "NUM":
        holder = tokens[first - 2]
        if holder.kind in _HOLDERS and holder.tag == "NOUN" and not tokens[i].kind:
            return first - 2  # "7 rows of 9 cans"
    return NONE
