"""What one question asks for: its label, its unit, and whether it wants one thing or several."""

from dataclasses import dataclass
from itertools import pairwise

from ...setup.structure import Variable
from ...text.reading import NONE, Question, Reading, Span, Token
from ...text.units import unit_at, unit_named
from .dimensions import POWERS, own_unit
from .lexicon import Measure, lexicon
from .phrases import NOMINAL, is_plural, is_unit, phrase_stop, plural, quote, singular

MOST_LABEL_TOKENS = 9
SECONDS_A_DAY = 86_400
_STUFF = ("stuff",)
_PERSONAL = {"i": "my", "you": "your", "he": "his", "she": "her", "we": "our", "they": "their"}


@dataclass(slots=True)
class Request:
    first: int  # the question's tokens, up to any condition
    stop: int
    label: str = "answer"
    unit: str | None = None
    measure: str = ""  # "speed", "age", "amount invested"; "count" for how many, "amount" for how much of a stuff
    thing: str = ""  # the noun asked about, without its modifiers: "tickets", "number"
    several: bool = False  # "the numbers", "their ages"
    part: str | None = None
    head: str = ""  # the lemma that heads the phrase asked for: "sum" in "the sum of their ages"
    each: bool = False  # "of each", "both"
    whole: bool = False
    whole_bound: bool = False  # whether a limit on it is rounded to a whole number, as one on days is
    signed: bool = True
    elided: bool = False  # "how many are left" has no noun of its own
    reliable: bool = True  # whether the label is a whole phrase, as "9 times" of "what is 9 times 7" is not

    def variable(self, label: str, span: Span | None = None) -> Variable:
        return Variable(label, self.unit, self.whole, self.signed, span=span)


def read_request(reading: Reading, question: Question) -> Request:
    tokens = reading.tokens
    conditions = lexicon().classes["condition"]
    start = _after_opener(tokens, question)
    stop = next((i for i in range(start + 1, question.stop) if tokens[i].word in conditions), question.stop)
    request = Request(question.first, stop, part=question.part)
    how = tokens[start - 1].word if start >= 2 and tokens[start - 2].word == "how" else ""
    if how in ("many", "much"):
        _read_how_many(reading, question, request, start, how)
    elif how in lexicon().adjectives:
        _read_how_adjective(reading, request, start, how)
    elif question.kind == "when":
        request.label = request.measure = "time"
        request.unit = own_unit(reading, ("time",))
    else:
        _read_what(reading, question, request, start)
    if request.label == "answer" and not request.measure and not request.several:
        request.several = question.kind == "what" and tokens[stop - 1].lemma in lexicon().classes["task"]
    if question.unit:
        request.unit = question.unit.name
    request.each = any(token.word in lexicon().classes["each"] for token in tokens[question.first : stop])
    _bound(reading, request)
    return request


def unasked(reading: Reading) -> Request:
    """A text that breaks off before its question wants all its unknowns."""
    end, classes = len(reading.tokens), lexicon().classes
    request = Request(end, end, several=True)
    lemmas = [token.lemma for token in reading.tokens]
    if not classes["of age"].isdisjoint(lemmas):
        request.label, request.measure, request.unit = "age", "age", "year"
    elif thing := next((lemma for lemma in lemmas if lemma in classes["bare"]), ""):
        request.label = request.thing = thing
    return request


def _bound(reading: Reading, request: Request) -> None:
    """Things that are counted are whole, unless the text itself cuts them up; nothing that is measured is negative."""
    classes, tokens = lexicon().classes, reading.tokens
    words = {token.lemma for token in tokens[request.first : request.stop]}
    if request.measure == "count" and request.unit is None:
        cut = any(
            q.value.denominator > 1 and not q.unit and tokens[q.token].tag == "NUM" and not _is_share(tokens, q.token)
            for q in reading.quantities
        )
        request.whole = not cut and words.isdisjoint(classes["divisible"])
    else:
        request.whole = request.head in ("integer", "digit")
    unit = unit_named(request.unit or "")
    is_days = unit is not None and unit.dimension == POWERS["time"] and unit.factor >= SECONDS_A_DAY
    request.whole_bound = request.whole or is_days or not words.isdisjoint(classes["undivided"])
    measured = bool(request.measure) and singular(request.thing) not in classes["bare"]
    negatives = any(quantity.value < 0 for quantity in reading.quantities)
    request.signed = not measured or negatives or not classes["signed"].isdisjoint((request.head, request.measure))


def _is_share(tokens: list[Token], index: int) -> bool:
    """ "2/3 of the pupils" leaves the pupils whole, as "2/3 of a pie" does not."""
    return index + 2 < len(tokens) and tokens[index + 1].word == "of" and tokens[index + 2].kind != "article"


def _after_opener(tokens: list[Token], question: Question) -> int:
    """The first token after "how many", "what" or "find"."""
    last = question.stop - 1
    for index in range(question.first, last):
        if tokens[index].word == "how" and tokens[index + 1].tag not in ("AUX", "PRON"):
            return index + 2
        if tokens[index].word in ("what", "which", "find"):
            return index + 1
    return question.first + (tokens[question.first].tag == "VERB")


def _read_how_many(reading: Reading, question: Question, request: Request, start: int, how: str) -> None:
    tokens, stop = reading.tokens, request.stop
    degree = ""
    if start < stop and tokens[start].tag == "COMP" and not _modifies(tokens, start, stop):
        degree, start = tokens[start].word, start + 1
    unit = unit_at([token.word for token in tokens[start : min(start + 5, stop)]], 0) if start < stop else None
    if how == "many" and unit and not (start + unit[1] < stop and tokens[start + unit[1]].tag == "NOUN"):
        request.unit, start = unit[0].name, start + unit[1]
        _read_amount(reading, request, start, unit[0].dimension)
        return
    start += start < stop and tokens[start].word == "of"
    end = phrase_stop(tokens, start, stop)
    linked = tokens[start - 1].word == "of" and end + 1 < stop and tokens[end].word in ("are", "were")
    if linked and tokens[end + 1].tag == "NOUN":  # "how many of the animals are sheep"
        start, end = end + 1, phrase_stop(tokens, end + 1, stop)
    if end > start + 1 and tokens[end - 1].word in ("need", "needs", "total"):
        end -= 1
    if end > start and tokens[end - 1].word != "money":
        request.thing = tokens[end - 1].word
        request.label = quote(reading, start, _with_of(tokens, end, stop))
        if tokens[end - 1].lemma in lexicon().classes["sort"]:
            request.thing = _sorted_thing(reading, end, stop)
        if tokens[end - 1].tag == "ADJ" and end < stop and tokens[end].word == "ones":
            request.thing = _counted(reading, question)
            request.label += " " + request.thing
    if how == "many":
        request.measure = "count"
        if end == start or request.thing in ("total", "more"):
            request.label = request.thing = _counted(reading, question)
            request.elided = all(token.word != request.thing for token in tokens[start:stop])
        request.label = _with_owner(reading, request, degree, end)
    else:
        _read_how_much(reading, question, request, end, degree)


def _sorted_thing(reading: Reading, end: int, stop: int) -> str:
    """ "each type of ticket" is about tickets, and a bare "each type" about whatever was counted first."""
    tokens = reading.tokens
    last = _with_of(tokens, end, stop)
    if last > end:
        return plural(tokens[last - 1].word)
    nouns = (tokens[quantity.noun] for quantity in reading.quantities if quantity.noun != NONE and not quantity.unit)
    sorts = lexicon().classes["sort"]
    return next((noun.word for noun in nouns if is_plural(noun) and noun.lemma not in sorts), tokens[end - 1].word)


def _modifies(tokens: list[Token], index: int, stop: int) -> bool:
    """ "how many larger boxes" has no comparison in it, as "how many more boxes" has."""
    return tokens[index].word not in ("more", "less", "fewer") and index + 1 < stop and tokens[index + 1].tag == "NOUN"


def _read_amount(reading: Reading, request: Request, start: int, dimension: tuple[int, ...]) -> None:
    """ "how many pounds of tea" is labelled tea, and "how many miles" distance."""
    tokens, stop = reading.tokens, request.stop
    length, mass, time, money = dimension[:4]
    request.measure = "amount"
    if start + 1 < stop and tokens[start].word == "of" and (end := phrase_stop(tokens, start + 1, stop)) > start + 1:
        request.label, request.thing = quote(reading, start + 1, _with_of(tokens, end, stop)), tokens[end - 1].word
    elif start < stop and (measure := lexicon().adjectives.get(tokens[start].word)) and not (time and length):
        request.label = request.measure = "length" if length and measure.label == "time" else measure.label
    elif money or mass or length == 3 or not (length or time):
        verbs = lexicon().verbs
        measure = next((verbs[t.lemma] for t in tokens[start:stop] if t.tag == "VERB" and t.lemma in verbs), None)
        request.label = measure.label if measure else "amount"
    elif time and length:
        request.label = request.measure = "speed"
    else:
        request.measure = "time" if time else "area" if length == 2 else "distance"
        ago = start < stop and tokens[start].word == "ago"
        request.label = f"{tokens[start - 1].word} ago" if ago else request.measure


def _read_how_much(reading: Reading, question: Question, request: Request, end: int, degree: str) -> None:
    words, tokens = lexicon(), reading.tokens
    verbs = (i for i in range(end, request.stop) if tokens[i].lemma in words.verbs and tokens[i].tag != "NAME")
    verb = next((i for i in verbs if tokens[i - 1].word not in ("the", "total")), NONE)
    measure = words.verbs[tokens[verb].lemma] if verb != NONE else Measure("amount", ("any",))
    request.measure = measure.label
    if request.thing:
        partial = any(token.tag == "NUM" for token in tokens[question.first : end])  # "how much of the 80% base"
        named = None if partial else words.nouns.get(tokens[end - 1].lemma)
        paid = tokens[end - 1].kind == "money" or measure.dimensions == ("money",)
        measure = named or Measure("amount", ("money",) if paid else _STUFF)
        request.measure = measure.label
        request.label = f"{degree} {request.label}".strip()
    elif degree:
        request.label = "difference"
        if verb == NONE and degree in words.adjectives:
            measure = words.adjectives[degree]
            request.label += f" in {measure.label}" * (len(measure.dimensions) == 1)
    else:
        subject = _subject(reading, end, request.stop if verb == NONE else verb)
        if verb == NONE and subject and _only_links(tokens, end, request.stop):
            measure = words.nouns.get(tokens[subject[1] - 1].lemma) or Measure("cost", ("money",))
            if any(t.lemma in words.nouns for t in tokens[slice(*subject)]):
                request.label, request.unit = quote(reading, *subject), own_unit(reading, measure.dimensions)
                request.measure = measure.label
                return
            priced = own_unit(reading, ("money",)) and measure.label == "cost"
            request.measure = measure.label if priced else "amount"
            request.label = ("cost of " if priced else "") + _described(reading, *subject)
        elif measure.label.startswith("amount"):
            request.label = _amount_label(reading, request, measure.label, end)
        elif subject and measure.label == "price" and _is_person(tokens[subject[1] - 1]):
            request.label = "amount"  # "how much must the agent sell"
        else:
            request.label = of_subject(reading, measure.label, subject)
    request.unit = own_unit(reading, measure.dimensions)


def _is_person(token: Token) -> bool:
    return token.tag in ("NAME", "PRON") or token.kind in ("person", "male", "female", "group", "place")


def _only_links(tokens: list[Token], first: int, stop: int) -> bool:
    """ "how much is a pen" has no verb but "is"."""
    return (
        first < stop and tokens[first].lemma == "be" and all(token.tag != "VERB" for token in tokens[first + 1 : stop])
    )


def _amount_label(reading: Reading, request: Request, label: str, start: int) -> str:
    tokens = reading.tokens
    for index in range(start, request.stop):
        if tokens[index].word in ("left", "remain", "remains", "remaining"):
            return "amount left"
        if tokens[index].word == "at" and index + 1 < request.stop and tokens[index + 1].tag == "NUM":
            return "amount " + quote(reading, index, index + 2)
    return "money" if label == "amount" and own_unit(reading, ("money",)) else label


def _read_how_adjective(reading: Reading, request: Request, start: int, how: str) -> None:
    tokens = reading.tokens
    measure = lexicon().adjectives[how]
    subject = _subject(reading, start, request.stop)
    linked = _only_links(tokens, start, request.stop) or tokens[request.stop - 1].word == "be"
    if how == "long" and subject and linked and own_unit(reading, ("length",)):
        measure = Measure("length", ("length",))
    request.measure = request.label = measure.label
    request.unit = own_unit(reading, measure.dimensions)
    if subject and measure.label not in ("time", "distance", "probability"):
        request.label = of_subject(reading, measure.label, subject)
    if subject:
        head = tokens[subject[1] - 1]
        request.thing = head.word if head.tag != "PRON" else ""
        counted = (
            any(token.word == "of" for token in tokens[subject[0] : subject[1]]) and tokens[subject[0]].word == "a"
        )
        request.several = (is_plural(head) and not counted) or head.word in ("they", "we")


def _read_what(reading: Reading, question: Question, request: Request, start: int) -> None:
    tokens, stop = reading.tokens, request.stop
    helped = start < stop and tokens[start].tag == "AUX" and tokens[start].lemma != "be"
    while start < stop and (tokens[start].tag in ("AUX", "WH") or tokens[start].lemma in ("for", "out", "be")):
        start += 1
    end = phrase_stop(tokens, start, stop)
    if helped and end < stop and tokens[end].tag == "VERB" and tokens[end].lemma != "be":
        # In "what did she pay" the phrase is the subject, and the verb says what is asked.
        if tokens[end].lemma in lexicon().verbs:
            _read_how_much(reading, question, request, start, "")
        elif tokens[end].lemma in lexicon().nouns:
            request.label = tokens[end].lemma
        return
    if end == start and question.targets:
        start = question.targets[0]
        end = start + 1
    if end == start or tokens[end - 1].tag in ("PRON", "NUM") or tokens[end - 1].lemma in lexicon().classes["task"]:
        request.several = any(token.word in ("they", "them") for token in tokens[request.first : stop])
        return
    head = tokens[end - 1]
    request.thing, request.several, request.head = head.word, is_plural(head), head.lemma
    request.several = request.several or (head.lemma == "age" and tokens[start].word in ("our", "their"))
    last = _with_of(tokens, end, stop)
    measure = lexicon().nouns.get(head.lemma)
    if head.lemma == "number" and last > end and is_plural(tokens[last - 1]):
        _read_how_many(reading, question, request, end + 1, "many")
        return
    if tokens[start].word == "the" and start + 2 < end and tokens[start + 1].tag == "NUM" and request.several:
        start += 2
    joins = last < stop and (tokens[last].tag in ("CONJ", "SYM") or tokens[last].word in ("to", ",", "and"))
    if (
        joins
        and last > end
        and (head.lemma in lexicon().classes["combining"] or head.lemma in ("ratio", "value", "amount"))
        or (head.tag not in NOMINAL and not (head.tag in ("COMP", "ORD") and last > end))
        or tokens[start].tag == "NUM"
        or head.word == "times"
        or head.lemma in ("percent", "percentage")
        and tokens[last - 1].tag == "NUM"
    ):
        request.reliable = False
    start += tokens[start].word == "its" and start + 1 < last
    called = last < stop and tokens[last].word == "(" and tokens[last].start == head.end  # "sqrt(144)"
    request.label = "answer" if called else quote(reading, start, last)
    if measure:
        request.measure, request.unit = measure.label, own_unit(reading, measure.dimensions)
        if measure.label == "rate" and request.unit and request.unit == own_unit(reading, ("speed",)):
            request.measure = "speed"
        if last > end:
            request.thing = tokens[last - 1].word
            request.several = request.several or tokens[end + 1].word in ("each", "both")
            stuff = tokens[last - 1].kind != "money" and tokens[last - 1].lemma not in lexicon().nouns
            if measure.label == "amount" and stuff and (unit := own_unit(reading, _STUFF)):
                request.unit = unit
    elif head.lemma in lexicon().classes["combining"] and last > end:
        request.thing = tokens[last - 1].word
        if measure := lexicon().nouns.get(tokens[last - 1].lemma):
            request.measure, request.unit = measure.label, own_unit(reading, measure.dimensions)
    elif head.lemma not in lexicon().classes["bare"]:
        request.unit = _unit_beside(reading, head.lemma)


def _unit_beside(reading: Reading, lemma: str) -> str | None:
    """The unit of the numbers in a clause that has the same noun."""
    tokens = reading.tokens
    clauses = {token.clause for token in tokens if token.lemma == lemma}
    units = (q.unit.name for q in reading.quantities if q.unit and tokens[q.token].clause in clauses)
    return next((name for name in units if name != "%"), None)


def _with_of(tokens: list[Token], end: int, stop: int) -> int:
    """Takes in "of the current" after "speed"."""
    limit = min(stop, end + MOST_LABEL_TOKENS)
    while end + 1 < limit and tokens[end].word == "of" and (further := phrase_stop(tokens, end + 1, limit)) > end + 1:
        if tokens[further - 1].tag == "NUM" and further < stop and tokens[further].tag in ("CONJ", "PUNCT", "SYM"):
            break  # "the sum of 4, 5 and 6" is not "the sum of 4"
        following = tokens[min(further, stop - 1)]
        given = tokens[further - 1].lemma in lexicon().nouns and following.tag == "NUM"
        if given or (tokens[further - 1].tag == "NUM" and following.word == "such"):
            break  # "a circle of radius 3 cm", "the length of 8 such planks"
        end = further
    return end


def _subject(reading: Reading, first: int, stop: int) -> tuple[int, int] | None:
    """The phrase after the question's auxiliary."""
    tokens = reading.tokens
    while first < stop and (tokens[first].tag == "AUX" or tokens[first].lemma == "be"):
        first += 1
    if first < stop and tokens[first].word in _PERSONAL:
        referent = tokens[first].referent
        return (referent, referent + 1) if referent != NONE and tokens[referent].tag == "NAME" else (first, first + 1)
    end = phrase_stop(tokens, first, stop)
    return (first, _with_of(tokens, end, stop)) if end > first else None


def _described(reading: Reading, first: int, stop: int) -> str:
    opener = reading.tokens[first]
    return (opener.word + " " if opener.tag == "DET" and first + 1 < stop else "") + quote(reading, first, stop)


def of_subject(reading: Reading, measure: str, subject: tuple[int, int] | None) -> str:
    """ "Ana's age", "his speed", "height of the tree"."""
    if not subject:
        return measure
    first, stop = subject
    head = reading.tokens[stop - 1]
    if head.word in _PERSONAL:
        return f"{_PERSONAL[head.word]} {measure}"
    owns = head.tag == "NAME" and measure not in ("cost", "price") or head.lemma in lexicon().classes["kin"]
    if owns and not is_plural(head):
        return f"{quote(reading, first, stop)}'s {measure}"
    return f"{measure} of {_described(reading, first, stop)}"


def _counted(reading: Reading, question: Question) -> str:
    """The noun that "how many are left" leaves out."""
    tokens = reading.tokens
    for index in range(question.first, question.stop - 1):
        if tokens[index].lemma == "be" and tokens[index + 1].tag in ("NOUN", "ADJ"):  # "how many are quarters"
            end = phrase_stop(tokens, index + 1, question.stop)
            if is_plural(tokens[end - 1]):
                return quote(reading, index + 1, end)
    nouns = [*question.targets, *(quantity.noun for quantity in reading.quantities if not quantity.unit)]
    nouns = [noun for noun in nouns if noun != NONE and tokens[noun].tag in NOMINAL and not is_unit(tokens[noun])]
    return next((tokens[noun].word for noun in nouns if is_plural(tokens[noun])), "number")


def _with_owner(reading: Reading, request: Request, degree: str, end: int) -> str:
    if degree:
        return f"{degree} {request.label}"
    rest = reading.tokens[end : request.stop]
    if _asks_what_is_left(rest):
        return f"{request.label} left"
    return f"{request.label} at first" if _asks_of_the_outset(rest) else request.label


def _asks_of_the_outset(rest: list[Token]) -> bool:
    outset = lexicon().classes["outset"]
    if any(token.tag == "VERB" and token.lemma not in ("be", "have", *outset) for token in rest):
        return False
    return any(
        token.lemma in outset or (before.word, token.word) == ("at", "first") for before, token in pairwise(rest)
    )


def _asks_what_is_left(rest: list[Token]) -> bool:
    """Not so in "how many guests left", or in "how many must she eat to have 6 left"."""
    for index, token in enumerate(rest):
        if token.lemma == "remain" or token.word == "remaining":
            return True
        if token.word == "left":
            return any(earlier.lemma in ("be", "have") for earlier in rest[:index])
        if token.tag == "NUM" or (token.tag == "VERB" and token.lemma not in ("be", "have")):
            break
    return False
