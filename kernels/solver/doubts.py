"""Signs that a problem cannot be answered as it stands. Calibration learns how much each one matters."""

from collections.abc import Iterator

from ..sources.naming.dimensions import POWERS
from ..sources.naming.lexicon import lexicon
from ..text.lexicon import known_senses
from ..text.reading import NONE, Question, Reading, Token
from ..text.units import unit_named

STEM = 5
"""Words that share this many first letters are taken for one: "invested" and "investment"."""

_ABSTRACT = frozenset(["math", "attribute", "measure", "time", "money"])
_CONTENT = frozenset(["NOUN", "NAME", "VERB", "ADJ"])
_SHARING = frozenset(["than", "as", "twice", "ratio", "each", "share", "split", "divide", "among", "between"])
_MONEY = POWERS["money"]


def doubts(reading: Reading) -> list[str]:
    """General features, never the problem's own words."""
    found = [*_of_statements(reading), *_of_vocabulary(reading)]
    if not reading.questions:
        return found if asks(reading) else ["no question", *found]
    question = reading.questions[-1]
    tokens = reading.tokens
    start = min(reading.questions[0].first, question.first)
    told = [*tokens[:start], *tokens[question.stop :]]
    # A problem of one sentence describes what it asks for in the asking.
    if any(token.tag == "NUM" for token in told):
        foreign = list(_of_question(reading, question, told))
        found += [*foreign, *(f"{count} signs of a foreign question" for count in (2, 3) if len(foreign) >= count)]
    return found


def asks(reading: Reading) -> bool:
    """Whether there is a question, or the whole text is an order such as "Increase 240 by 35%"."""
    ordered = len(reading.sentences) == 1 and reading.tokens[0].word in lexicon().classes["command"]
    return ordered or bool(reading.questions)


def cannot_be_answered(reading: Reading) -> bool:
    """Beyond doubt: a total is all that is told of two shares, or things are counted in a text that has only ages."""
    if len(reading.questions) != 1:
        return False
    question, tokens = reading.questions[0], reading.tokens
    asking, told = tokens[question.first : question.stop], [*tokens[: question.first], *tokens[question.stop :]]
    if len(reading.quantities) == 1:
        return _asks_for_a_share(asking, told)
    if question.kind != "how many" or not question.targets or any(token.tag == "NUM" for token in asking):
        return False
    target = tokens[question.targets[0]]
    if target.tag != "NOUN" or target.kind in _ABSTRACT or target.lemma in lexicon().classes["general"]:
        return False
    nouns = [token for token in told if token.tag == "NOUN"]
    aged = any(token.lemma in lexicon().classes["of age"] for token in told)
    return aged and all(token.kind in ("math", "attribute", "time") and token.lemma != target.lemma for token in nouns)


def _stem(token: Token) -> str:
    return lexicon().aliases.get(token.lemma, token.lemma)[:STEM]


def _of_question(reading: Reading, question: Question, told: list[Token]) -> Iterator[str]:
    """What a question from another problem would show."""
    tokens, general = reading.tokens, lexicon().classes["general"]
    stems = {_stem(token) for token in told if token.tag in _CONTENT}
    asking = tokens[question.first : question.stop]
    nouns = [t for t in asking if t.tag == "NOUN" and t.kind not in _ABSTRACT and t.lemma not in general]
    names = [token for token in asking if token.tag == "NAME"]
    new_nouns = [token for token in nouns if _stem(token) not in stems]
    new_names = [token for token in names if _stem(token) not in stems]
    if new_names:
        yield "asks about a stranger" if len(new_names) == len(names) else "asks about one stranger of several"
    if new_nouns:
        yield "asks only about new things" if len(new_nouns) == len(nouns) else "asks about some new thing"
    if (nouns or names) and len(new_nouns) + len(new_names) == len(nouns) + len(names):
        yield "question shares nothing with the story"
    if question.targets:
        yield from _of_target(reading, question, tokens[question.targets[0]], stems)
    verb = tokens[question.verb] if question.verb != NONE and question.kind != "what" else None
    if verb and verb.kind not in ("be", "have", "ask", "need", "remain", "leave") and _stem(verb) not in stems:
        yield "asks about a new action"
    if _lacks_dimension(reading, question, told):
        yield "asks for a kind of measure that is not given"
    if _asks_for_a_share(asking, told):
        yield "asks for each one's share, and nothing says how they share"
    persons = any(token.tag == "NAME" or token.kind in ("person", "male", "female") for token in told)
    if not persons and any(token.tag in ("PRON", "POSS") and token.kind in ("male", "female") for token in asking):
        yield "asks about a pronoun with no person"


def _asks_for_a_share(asking: list[Token], told: list[Token]) -> bool:
    """ "How many does each have?" of two named people, who neither share equally nor are compared."""
    if all(token.word != "each" for token in asking) or sum(token.tag == "NAME" for token in told) < 2:
        return False
    words = [*told, *(token for token in asking if token.word != "each")]
    return not any(token.kind == "equal" or token.lemma in _SHARING for token in words)


def _of_target(reading: Reading, question: Question, target: Token, stems: set[str]) -> Iterator[str]:
    if target.tag != "NOUN" or target.lemma in lexicon().classes["general"]:
        if target.lemma == "number" and question.of == NONE and stems.isdisjoint(("numbe", "integ", "digit")):
            yield "asks for a number never described"
        return
    if target.kind in _ABSTRACT or question.kind not in ("how many", "how much"):
        return
    tokens, stem = reading.tokens, _stem(target)
    if stem not in stems:
        yield "counts a thing never described"
    elif all(i == NONE or _stem(tokens[i]) != stem for q in reading.quantities for i in (q.noun, q.per, q.of)):
        yield "counts a thing that has no number"


def _lacks_dimension(reading: Reading, question: Question, told: list[Token]) -> bool:
    """ "How old is the captain?" in a text with no ages, or "how far" in one with no lengths."""
    words, tokens = lexicon(), reading.tokens
    asking = tokens[question.first : question.stop]
    measure = words.adjectives.get(question.kind.removeprefix("how "))
    if question.kind == "how much":
        measure = next((words.verbs[t.lemma] for t in asking if t.tag == "VERB" and t.lemma in words.verbs), None)
        measure = words.nouns["money"] if any(token.word == "money" for token in asking) else measure
    elif question.kind == "what" and question.targets:
        measure = words.nouns.get(tokens[question.targets[0]].lemma)
    if measure and measure.dimensions == ("age",):
        return not any(t.lemma in words.classes["of age"] or t.lemma == "year" for t in told)
    wanted = (
        [question.unit.dimension] if question.unit else [POWERS.get(d) for d in measure.dimensions] if measure else []
    )
    if not wanted or None in wanted:
        return False
    given = [quantity.unit.dimension for quantity in reading.quantities if quantity.unit]
    given += [unit.dimension for t in told if t.kind in ("time", "measure") and (unit := unit_named(t.word))]
    given += [_MONEY for token in told if token.kind in ("coin", "money", "cost", "spend")]
    given += [POWERS["time"] for quantity in reading.quantities if quantity.form == "clock"]
    given += [POWERS[name] for token in told if (name := token.lemma) in ("temperature", "angle")]
    present = {axis for dimension in given for axis, power in enumerate(dimension) if power}
    return not any(all(axis in present for axis, power in enumerate(want or ()) if power) for want in wanted)


def _of_statements(reading: Reading) -> Iterator[str]:
    """What the loss of a sentence would show."""
    tokens, classes = reading.tokens, lexicon().classes
    counted = [quantity for quantity in reading.quantities if not quantity.role]
    if len(counted) == 1:
        yield "only one number"
        if not classes["later"].isdisjoint([token.word for token in tokens]):
            yield "a later state with no earlier one"
    opening = tokens[: reading.sentences[0][1]]
    for token in opening:
        if token.tag == "NAME" or token.kind == "person":
            break
        if token.tag in ("PRON", "POSS") and token.kind in ("male", "female"):
            yield "opens with a pronoun"
            break
    if opening[0].word in classes["sequel"] or any(
        token.word in ("also", "rest", "remaining") for token in opening[:8]
    ):
        yield "opens in the middle"
    if _has_unnumbered_base(reading):
        yield "compares with something that has no number"
    numbered = {tokens[q.noun].lemma for q in counted if q.noun != NONE}
    asked = {tokens[i].lemma for question in reading.questions for i in (*question.targets, question.per) if i != NONE}
    eaches = {tokens[q.per].lemma for q in counted if q.per != NONE and tokens[q.per].kind not in _ABSTRACT}
    if eaches - numbered - asked:
        yield "a rate for things that are not counted"
    owners = {tokens[q.token].sentence for q in counted}
    heard = {token.lemma for token in tokens if token.tag == "NAME" and token.sentence in owners}
    if heard and any(token.tag == "NAME" and token.lemma not in heard for token in tokens):
        yield "a person with no number"
    if len(owners) == 1 and len(reading.sentences) > 1 and len(counted) > 1:
        yield "all numbers in one sentence"


def _has_unnumbered_base(reading: Reading) -> bool:
    """Whether the only clause with a number compares, so that nothing fixes the scale."""
    tokens = reading.tokens
    clauses = {tokens[quantity.token].clause for quantity in reading.quantities if not quantity.role}
    comparing = {token.clause for token in tokens if token.word in ("than", "as", "twice")}
    bare = lexicon().classes["bare"]
    if len(clauses) != 1 or not clauses <= comparing or any(token.lemma in bare for token in tokens):
        return False
    return not any(token.word == "and" and token.clause in clauses for token in tokens)


def _of_vocabulary(reading: Reading) -> Iterator[str]:
    words = {token.word for token in reading.tokens if token.tag in ("NOUN", "VERB", "ADJ")}
    unknown = sum(not known_senses(word) and not unit_named(word) for word in words)
    if unknown:
        yield "one unknown word" if unknown == 1 else "a few unknown words" if unknown < 4 else "many unknown words"
    if any(note.startswith("Read") for note in reading.notes):
        yield "text was repaired"
    tokens = reading.tokens
    has_story = any(
        token.tag in ("NOUN", "NAME") and token.kind != "math" and token.word not in lexicon().classes["written"]
        for token in tokens
    )
    if not has_story and any(token.word in ("=", "<", ">", "<=", ">=") for token in tokens):
        yield "all written out"  # which leaves little to misread
