"""Find each request in the text, and what it asks for."""

from .phrases import each_phrase, first_of, of_phrase, phrase_at, thing, word_at
from .quantities import counted_before
from .reading import NONE, Clause, Question, Reading, Token
from .referents import stands_for
from .units import Unit, unit_at, unit_named

_COMMANDS = frozenset(["find", "solve", "give", "write", "work", "guess"])
_BEFORE_A_COMMAND = frozenset([",", "then", "and", ":", ";", "please", "now", "so", ")", "also", "hence"])
_CONDITIONS = frozenset(["if", "given", "assuming", "suppose", "provided", "knowing"])
_PERCENTS = frozenset(["percent", "percentage", "%"])
_BEFORE_A_PERCENT = frozenset(["what", "the", "a", "many", "much"])
_UNFINISHED = frozenset(["is", "are", "be", "was", "were", "by", "to", "in", "=", "equals", "of", "_", "at", "for"])


def find_questions(reading: Reading, words: list[str]) -> None:
    for first, stop in reading.sentences:
        if not (starts := _starts(reading.tokens, first, stop)):
            if words[stop - 1] == "?":
                _add_echo(reading, words, first, stop)
            continue
        for start, limit in zip(starts, [*starts[1:], stop], strict=False):
            _add(reading, words, start, limit)
    if not reading.questions:
        _add_unfinished(reading, words)
    if reading.parts:
        _divide_among_parts(reading, words)


def _add_echo(reading: Reading, words: list[str], first: int, stop: int) -> None:
    """A fragment that repeats the question before it with one thing changed: "How much is at 3%? At 5%?"."""
    tokens = reading.tokens
    if not reading.questions or not 1 < stop - first < 8 or words[first - 1] != "?":
        return
    first += words[first] == "and"
    if first == stop - 1 or any(token.tag in ("VERB", "AUX") for token in tokens[first:stop]):
        return
    known = set(words[:first])
    if any(token.tag in ("NUM", "NOUN", "NAME", "ADJ") and token.word in known for token in tokens[first:stop]):
        earlier = reading.questions[-1]
        question = Question(first, stop - 1, reading.span(first, stop - 1), earlier.kind, verb=earlier.verb)
        named = tokens[first].tag != "PREP"
        _finish(
            reading, words, question, _joined(reading, phrase_at(reading, first), stop) if named else earlier.targets
        )
        question.unit = question.unit or earlier.unit


def _divide_among_parts(reading: Reading, words: list[str]) -> None:
    """A part with no question of its own continues the stem's: "Find (a) the area and (b) the perimeter"."""
    tokens, found = reading.tokens, reading.questions
    stem = [question for question in found if question.span[0] < reading.parts[0].span[0]]
    reading.questions = []
    for part in reading.parts:
        inside = [i for i, token in enumerate(tokens) if part.span[0] <= token.start < part.span[1]]
        count = len(reading.questions)
        reading.questions += [question for question in found if question.first in inside]
        if inside and len(reading.questions) == count:
            first, stop = inside[0], _stop(tokens, inside[0], inside[-1] + 1)
            question = Question(first, stop, reading.span(first, stop), stem[-1].kind if stem else "what")
            question.verb = stem[-1].verb if stem else NONE
            named = tokens[first].tag in ("DET", "POSS", "NOUN") or not stem
            _finish(
                reading,
                words,
                question,
                _joined(reading, phrase_at(reading, first), stop) if named else stem[-1].targets,
            )
        for question in reading.questions[count:]:
            question.part = part.name


def _starts(tokens: list[Token], first: int, stop: int) -> list[int]:
    starts: list[int] = []
    for i in range(first, stop):
        token = tokens[i]
        if token.tag == "WH":
            if _wh_asks(tokens, i, first, stop):
                if starts and tokens[starts[-1]].tag == "VERB" and i - starts[-1] <= 2:
                    starts.pop()  # "find how many"
                starts.append(i)
        elif token.form == "base" and _is_request(token) and _commands(tokens, i, first, stop, bool(starts)):
            starts.append(i)
    return starts


def _is_request(verb: Token) -> bool:
    return verb.kind == "ask" or verb.word in _COMMANDS


def _wh_asks(tokens: list[Token], i: int, first: int, stop: int) -> bool:
    token = tokens[i]
    after_preposition = i > first and tokens[i - 1].tag == "PREP"
    if after_preposition and i + 1 < stop and tokens[i + 1].tag in ("PRON", "NAME"):
        return False  # "50% over what she paid"
    if token.word in ("how", "what"):
        return not _asks_for_a_method(tokens, i, stop)
    lead = i - 1 - after_preposition
    if token.word == "whose" or token.referent != NONE:
        return False
    return lead < first or (tokens[lead].word in (",", "and", "then") and tokens[stop - 1].word == "?")


def _commands(tokens: list[Token], i: int, first: int, stop: int, already_asked: bool) -> bool:
    """Whether a verb such as "find" is an order to the reader, as it is not in "they find 3 shells"."""
    if i == first or _asks_for_a_method(tokens, i - 2, stop) or _asks_for_a_method(tokens, i - 3, stop):
        return True
    word, before = tokens[i].word, tokens[i - 1]
    if before.word in _BEFORE_A_COMMAND:
        return word not in ("give", "write", "work") or (word == "work" and _works_out(tokens, i, stop))
    if before.word == "to" and tokens[first].word in ("use", "using", "write", "set", "apply"):
        return word not in ("give", "write", "work") and not already_asked  # "Use the formula to find the speed"
    if word not in ("find", "calculate", "determine"):
        return False
    if before.word == "you":
        return tokens[i - 2].tag == "AUX" and not already_asked
    unpunctuated = before.tag in ("NUM", "NOUN", "LETTER") and i + 1 < stop and tokens[i + 1].tag != "NUM"
    return unpunctuated and not already_asked


def _works_out(tokens: list[Token], i: int, stop: int) -> bool:
    """ "..., work out the speed", but not "and work out at the gym"."""
    return i + 2 < stop and tokens[i + 1].word == "out" and tokens[i + 2].tag in ("DET", "POSS", "NAME")


def _asks_for_a_method(tokens: list[Token], i: int, stop: int) -> bool:
    """In "how do I find the area" and "how to find the area" the request starts at "find"."""
    if i < 0 or tokens[i].word != "how" or i + 3 >= stop:
        return False
    verb = tokens[i + 2] if tokens[i + 1].word == "to" else tokens[i + 3] if tokens[i + 1].tag == "AUX" else tokens[i]
    return _is_request(verb)


def _stop(tokens: list[Token], start: int, limit: int) -> int:
    stop = limit
    for i in range(start + 1, limit):
        token = tokens[i]
        if (token.tag == "SUB" or token.word in _CONDITIONS or token.word == "whose") and _is_condition(
            tokens, i, limit
        ):
            stop = i
            break
    while stop > start + 1 and (tokens[stop - 1].tag in ("PUNCT", "CONJ") or tokens[stop - 1].word in ("such", "then")):
        stop -= 1
    return stop


def _is_condition(tokens: list[Token], i: int, limit: int) -> bool:
    """ "if ..." always is one, and another dependent clause when it holds a number."""
    word, before = tokens[i].word, tokens[i - 1]
    if word == "given":
        return before.tag in ("PUNCT", "NOUN", "LETTER") and i + 1 < limit and tokens[i + 1].tag != "PREP"
    if word == "that" and before.word not in ("such", "so"):
        return False
    return word in _CONDITIONS or any(later.tag == "NUM" for later in tokens[i : min(limit, i + 40)])


def _add(reading: Reading, words: list[str], start: int, limit: int) -> None:
    tokens = reading.tokens
    opener, stop = tokens[start], _stop(tokens, start, limit)
    clause = reading.clauses[opener.clause]
    # "12 is 40% of what number" asks with its whole clause.
    first = start if opener.tag != "WH" else clause.first
    while tokens[first].tag in ("CONJ", "SUB") and first < start or tokens[first].word == "then":
        first += 1
    if reading.questions and first < reading.questions[-1].stop:
        first = start
    kind = "what"
    if opener.word == "how" and start + 1 < stop and tokens[start + 1].tag in ("ADJ", "ADV", "COMP"):
        kind = f"how {words[start + 1]}"
    elif opener.word in ("when", "who", "where"):
        kind = opener.word
    question = Question(first, stop, reading.span(first, stop), kind, verb=clause.verb)
    if opener.tag == "WH":
        heads = _asked_by_wh(reading, question, start, clause)
    else:
        question.verb = start
        heads = _joined(reading, phrase_at(reading, start + 1 + (word_at(reading, start + 1) in ("out", "for"))), stop)
    _finish(reading, words, question, heads)


def _finish(reading: Reading, words: list[str], question: Question, heads: list[int]) -> None:
    tokens = reading.tokens
    question.targets = [thing(reading, head) for head in heads]
    if heads:
        question.of = thing(reading, of_phrase(reading, question.targets[0]))
    question.unit = _unit(reading, words, question)
    question.per = _per(reading, question)
    for clause in reading.clauses[tokens[question.first].clause : tokens[question.stop - 1].clause + 1]:
        clause.asks = True
    reading.questions.append(question)


def _joined(reading: Reading, head: int, stop: int) -> list[int]:
    """A phrase and those joined to it by "and"."""
    if head == NONE:
        return []
    heads = [head]
    for i in range(head + 1, stop):
        if (
            reading.tokens[i].arc == "conjunction"
            and reading.tokens[i].head in heads
            and reading.tokens[i].tag != "VERB"
        ):
            heads.append(i)
    return heads


def _asked_by_wh(reading: Reading, question: Question, start: int, clause: Clause) -> list[int]:
    tokens = reading.tokens
    head = phrase_at(reading, start)
    verb = tokens[clause.verb] if clause.verb != NONE else tokens[start]
    counts = question.kind == "how many"
    if tokens[head].tag in ("NOUN", "LETTER", "NAME"):
        return _joined(reading, head, question.stop)
    if counts and verb.lemma == "be" and clause.object > clause.verb and tokens[clause.object].tag == "NOUN":
        return _joined(reading, clause.object, question.stop)  # "how many of them are sheep"
    if (whole := of_phrase(reading, head)) != NONE:
        return _joined(reading, whole, question.stop)
    if counts:
        noun = counted_before(reading, start, [q for q in reading.quantities if q.token < start])
        return [noun] if noun != NONE else []
    if (
        clause.subject not in (NONE, head)
        and (question.kind != "how much" or verb.kind == "be" or verb.lemma == "cost")
        and tokens[clause.subject].word != "there"
        and verb.lemma != "take"
    ):
        return _joined(reading, clause.subject, question.stop)
    if clause.object not in (NONE, head) and verb.kind == "be":
        return _joined(reading, clause.object, question.stop)
    return []


def _unit(reading: Reading, words: list[str], question: Question) -> Unit | None:
    tokens = reading.tokens
    converts = tokens[question.first].kind == "ask"
    counted = None
    for i in range(question.stop - 2, question.first - 1, -1):
        word = words[i]
        if word == "in" or (converts and word in ("to", "into")):
            if unit := _bare_unit(reading, words, i + 1):
                return unit
        elif word == "many" or (word == "number" and words[i + 1] == "of"):
            counted = _counted_unit(tokens, words, i + 1, question.stop) or counted
        if words[i + 1] in _PERCENTS and (
            word in _BEFORE_A_PERCENT or i + 1 in question.targets or tokens[i].tag == "NOUN"
        ):
            counted = unit_named("%")
    return counted or _unit_outside(reading, words, question)


def _counted_unit(tokens: list[Token], words: list[str], i: int, stop: int) -> Unit | None:
    """The unit of "how many more whole miles"."""
    while i < stop - 1 and (words[i] == "of" or (tokens[i].tag in ("ADJ", "COMP") and not unit_at(words, i))):
        i += 1
    found = unit_at(words, i) if tokens[i].tag not in ("PREP", "DET") else None
    return found[0] if found else None


def _unit_outside(reading: Reading, words: list[str], question: Question) -> Unit | None:
    """ "In minutes, how long ...", "... if it is full, in litres?", "Give your answer in feet."."""
    first, stop = reading.sentences[reading.tokens[question.first].sentence]
    places = [first, stop - 3, stop - 2]
    if "answer" in (later := words[question.stop : question.stop + 60]):
        places.append(question.stop + later.index("answer") + 1)
    for i in places:
        if 0 <= i < len(words) - 1 and words[i] == "in" and (unit := _bare_unit(reading, words, i + 1)):
            return unit
    return None


def _bare_unit(reading: Reading, words: list[str], i: int) -> Unit | None:
    if words[i] in _PERCENTS:
        return unit_named("%")
    found = unit_at(words, i) if reading.tokens[i].tag not in ("DET", "NUM", "ORD") else None
    return found[0] if found else None


def _per(reading: Reading, question: Question) -> int:
    tokens = reading.tokens
    found = each_phrase(reading, question.first, question.stop)
    if found == NONE:
        for i in range(question.first + 1, question.stop - 1):
            if tokens[i].kind == "article" and tokens[i + 1].kind == "time" and tokens[i - 1].tag in ("NOUN", "VERB"):
                return i + 1
        return NONE
    if tokens[found].kind == "each" and of_phrase(reading, found) == NONE:
        subject = reading.clauses[tokens[found].clause].subject
        return stands_for(tokens, subject) if subject not in (NONE, *question.targets) else found
    return thing(reading, found)


def _add_unfinished(reading: Reading, words: list[str]) -> None:
    """With no word of asking, the request is a sentence that breaks off ("the speed is") or ends in "?"."""
    tokens = reading.tokens
    for first, stop in reversed(reading.sentences):
        end = stop
        while end > first + 1 and tokens[end - 1].tag == "PUNCT":
            end -= 1
        trails_off = stop == len(tokens) and end > first + 1 and words[end - 2] in ("is", "be", "are")
        if (
            words[end - 1] in _UNFINISHED
            or words[stop - 1] in ("?", ":")
            or (trails_off and tokens[end - 1].tag in ("ADJ", "ADV"))
        ):
            clause = reading.clauses[tokens[end - 1].clause]
            start = first_of(reading, clause.subject) if first <= clause.subject < clause.first else clause.first
            while start < end - 1 and (tokens[start].tag == "CONJ" or words[start] == "then"):
                start += 1
            question = Question(start, end, reading.span(start, end), "what", verb=clause.verb)
            _finish(reading, words, question, _joined(reading, clause.subject, end))
            return
