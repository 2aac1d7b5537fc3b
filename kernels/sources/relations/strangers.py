"""Whether a question is about something that its problem never described."""

from ...text.reading import Reading
from .grammar import word_classes
from .mentions import key


def strangeness(reading: Reading, is_pointed: bool) -> float:
    """The cost of the question's new words. `is_pointed`: its other words pick out some of the quantities.

    A new noun may be a word for them all ("each player", "how many animals"), so only a new name is damning.
    """
    tokens, classes = reading.tokens, word_classes()
    asking = {k for question in reading.questions for k in range(question.first, question.stop)}
    nouns = [
        k for k in asking if tokens[k].tag in ("NOUN", "NAME") and tokens[k].kind not in ("math", "measure", "time")
    ]
    if not nouns:
        return 0.0
    told = {key(token) for k, token in enumerate(tokens) if k not in asking}
    is_pointed = is_pointed or any(tokens[k].form == "plural" and key(tokens[k]) in told for k in asking)
    cost = 0.0
    for k in nouns if told else ():
        token = tokens[k]
        if key(token) in told:
            continue
        if token.tag == "NAME" and not is_pointed:
            cost = max(cost, 1.5)
        elif token.word in ("age", "ages"):
            cost = max(cost, 0.0 if not classes["age"].isdisjoint(told) or "year" in told else 1.5)
        elif token.word not in classes["generic"] and key(token) != "price":
            is_each = any(before.word in ("each", "both") for before in tokens[max(k - 3, 0) : k])
            cost = max(cost, 0.2 if is_pointed else 0.45 if is_each else 0.9)
    return cost
