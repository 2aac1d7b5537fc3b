"""Find each request in the text, and what it asks for."""

from .phrases import each_phrase, first_of, of_phrase, phrase_at, thing, word_at
from .quantities import counted_before
from .reading import NONE, Clause, Question, Reading, Token
from .referents import stands_for
from .unit_lookup import unit_at, unit_named
from .units import Unit

_COMMANDS = frozenset(["find", "solve", "give", "write", "work", "guess"])
_BEFORE_A_COMMAND = frozenset([",", "then", "and", ":", ";", "please", "now", "so", ")", "also", "hence", "you"])
_CONDITIONS = frozenset(["if", "given", "assuming", "suppose", "provided", "knowing"])
_PERCENTS = frozenset(["percent", "percentage", "%"])
_UNFINISHED = frozenset(["is", "are", "be", "was", "were", "by", "to", "in", "=", "equals", "of", "_", "at", "for"])


def find_questions(reading: Reading, words: list[str]) -> None:
    for first, stop in reading.sentences:
        starts = _starts(reading.tokens, first, stop)
        for start, limit in zip(starts, [*starts[1:], stop], strict=False):
            _add(reading, words, start, limit)
    if not reading.questions:
        _add_unfinished(reading, words)
    if reading.parts:
        _divide_among_parts(reading, words)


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
            before = tokens[i - 1] if i > first else None
            if token.word not in ("how", "what"):
                lead = tokens[i - 2] if before and before.tag == "PREP" and i - 1 > first else before
                fronted = (
                    lead is None
                    or (lead.tag == "PREP" and i - 1 == first)
                    or (lead.word in (",", "and", "then") and tokens[stop - 1].word == "?" and token.referent == NONE)
                )
                if not fronted or token.word == "whose":
                    continue
            if _asks_for_a_method(tokens, i, stop):
                continue
            if before and before.tag == "PREP" and i + 1 < stop and tokens[i + 1].tag in ("PRON", "NAME"):
                continue  # "50% over what she paid"
            if starts and tokens[starts[-1]].tag == "VERB" and i - starts[-1] <= 2:
                starts.pop()  # "find how many"
            starts.append(i)
        elif token.tag == "VERB" and token.form == "base" and (token.kind == "ask" or token.word in _COMMANDS):
            if _asks_for_a_method(tokens, i - 2, stop) or _asks_for_a_method(tokens, i - 3, stop):
                starts.append(i)
                continue
            commands = i == first or tokens[i - 1].word in _BEFORE_A_COMMAND
            if token.word in ("find", "calculate", "determine") and not commands:
                commands = (
                    tokens[i - 1].tag in ("NUM", "NOUN", "LETTER") and i + 1 < stop and tokens[i + 1].tag != "NUM"
                )
                commands = commands and not starts
            elif i > first and (token.word in ("give", "write", "work") or tokens[i - 1].word == "you"):
                commands = commands and token.word in ("find", "calculate", "determine") and tokens[i - 2].tag == "AUX"
            if commands:
                starts.append(i)
    return starts


def _asks_for_a_method(tokens: list[Token], i: int, stop: int) -> bool:
    """In "how do I find the area" and "how to find the area" the request starts at "find"."""
    if i < 0 or tokens[i].word != "how" or i + 3 >= stop:
        return False
    verb = tokens[i + 2] if tokens[i + 1].word == "to" else tokens[i + 3] if tokens[i + 1].tag == "AUX" else tokens[i]
    return verb.kind == "ask" or verb.word in _COMMANDS


def _stop(tokens: list[Token], start: int, limit: int) -> int:
    """Conditions are cut off: "if ..." always, and other dependent clauses when they hold a number."""
    stop = limit
    for i in range(start + 1, limit):
        token = tokens[i]
        if token.word in _CONDITIONS and (
            token.word != "given"
            or tokens[i - 1].tag in ("PUNCT", "NOUN", "LETTER")
            and i + 1 < limit
            and tokens[i + 1].tag != "PREP"
        ):
            stop = i
            break
        if (
            (token.tag == "SUB" or token.word == "whose")
            and token.word != "that"
            or (token.word == "that" and tokens[i - 1].word in ("such", "so"))
        ):
            if any(later.tag == "NUM" for later in tokens[i:limit]):
                stop = i
                break
    while stop > start + 1 and (tokens[stop - 1].tag in ("PUNCT", "CONJ") or tokens[stop - 1].word in ("such", "then")):
        stop -= 1
    return stop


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
    if clause.subject not in (NONE, head) and (
        question.kind != "how much" or verb.kind == "be" or verb.lemma == "cost"
    ):
        if tokens[clause.subject].word != "there" and verb.lemma != "take":
            return _joined(reading, clause.subject, question.stop)
    if clause.object not in (NONE, head) and verb.kind == "be":
        return _joined(reading, clause.object, question.stop)
    return []


def _unit(reading: Reading, words: list[str], question: Question) -> Unit | None:
    tokens = reading.tokens
    first, stop = reading.sentences[tokens[question.first].sentence]
    converts = tokens[question.first].kind == "ask"
    for i in range(question.stop - 2, question.first - 1, -1):
        if words[i] == "in" or (converts and words[i] in ("to", "into")):
            if unit := _bare_unit(reading, words, i + 1):
                return unit
    for i in range(question.first, question.stop - 1):
        if words[i] == "many" or (words[i] == "number" and words[i + 1] == "of"):
            j = i + 1
            while j < question.stop - 1 and (
                words[j] in ("of", "more", "fewer", "less", "total") or tokens[j].tag == "ADJ" and not unit_at(words, j)
            ):
                j += 1
            if tokens[j].tag != "PREP" and (found := unit_at(words, j)):
                return found[0]
        if words[i + 1] in _PERCENTS and (
            i + 1 in question.targets or words[i] in ("what", "the", "a", "many", "much") or tokens[i].tag == "NOUN"
        ):
            return unit_named("%")
    # "In minutes, how long ...", "... if it is full, in litres?", "Give your answer in feet."
    outside = [first, stop - 3, stop - 2] + [
        i + 1 for i in range(question.stop, len(words) - 2) if words[i] == "answer"
    ]
    for i in outside:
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
