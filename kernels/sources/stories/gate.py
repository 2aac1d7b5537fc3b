"""A quick look at whether a text is an arithmetic story at all."""

from ...text.reading import NONE, Question, Reading
from .events import tag_at, word_at
from .lexicon import CURRENCY, word_class
from .ratios import stated_ratio
from .story import Story

_MOST_NUMBERS = 9
_MOST_TOKENS = 130
_LONG = 80  # tokens; a longer story of several steps is read rightly about three times in a hundred
_MOST_PERCENTS = 1
_MOST_QUESTIONS = 3


def real_questions(reading: Reading) -> list[Question]:
    """Not the "how much" of "she asked how much it cost", nor "write the answer in inches"."""
    tokens = reading.tokens
    asking = [question for question in reading.questions if word_at(tokens, question.first + 2) != "answer"]
    *earlier, last = asking or reading.questions
    earlier = [question for question in earlier if tokens[question.first].word not in ("who", "which")]
    ends = [tokens[reading.sentences[tokens[question.first].sentence][1] - 1].word for question in earlier]
    return [*(question for question, end in zip(earlier, ends, strict=True) if end == "?" or question.part), last]


def _asks_for_a_system(reading: Reading, questions: list[Question]) -> bool:
    """ "How many of each", or the same question put of two things, is about unknowns that are found together."""
    tokens, last = reading.tokens, questions[-1]
    verbs = {tokens[question.verb].lemma for question in questions if question.verb != NONE}
    things = {tokens[target].lemma for question in questions for target in question.targets}
    priced = any(token.kind == "money" for token in tokens)
    if (
        len(verbs) < len(questions) > 1
        and not reading.parts
        and (len(things) > 1 or priced)
        or len(last.targets) > 1
        and last.kind == "what"
    ):
        return True
    for at in range(last.first + 1, last.stop - 1):
        if tokens[at].word == "of" and tokens[at + 1].word == "each":
            kinds = tag_at(tokens, at + 2) not in ("NOUN", "ADJ", "PREP") or tokens[at + 2].lemma in word_class(
                "transparent"
            )
            return kinds or tokens[at - 1].word in ("many", "much")
    return False


def may_be_story(reading: Reading) -> bool:
    """The cheapest tests, which turn away most algebra."""
    if not 0 < len(reading.quantities) <= _MOST_NUMBERS or len(reading.tokens) > _MOST_TOKENS or not reading.questions:
        return False
    if len(reading.tokens) > _LONG and len(reading.quantities) > 3:
        return False
    if sum(reading.tokens[quantity.token].kind == "percent" for quantity in reading.quantities) > _MOST_PERCENTS:
        return False
    clocks = [reading.tokens[quantity.token].word for quantity in reading.quantities if quantity.form == "clock"]
    if set(clocks) - {"noon", "midnight"} or any(quantity.value < 0 for quantity in reading.quantities):
        return False
    return word_class("algebra").isdisjoint([token.lemma for token in reading.tokens])


def is_story(reading: Reading) -> bool:
    tokens = reading.tokens
    questions = real_questions(reading)
    if not 0 < len(questions) <= _MOST_QUESTIONS or _asks_for_a_system(reading, questions):
        return False
    opening = reading.questions[-1].first
    if any(token.word in word_class("unasked") for token in tokens[opening : opening + 5]):
        return False
    lemmas = {token.lemma for token in tokens}
    if "ratio" in lemmas and (len(reading.quantities) != 3 or stated_ratio(reading) == NONE):
        return False
    if "train" in lemmas and not lemmas.isdisjoint(("cross", "pass")) or "average" in lemmas and "new" in lemmas:
        return False
    if "square" in lemmas and not lemmas.isdisjoint(word_class("sides")):
        return False
    aged = "age" in lemmas or lemmas >= {"old", "year"}
    if aged and any(token.word in word_class("shifting") for token in tokens):
        return False
    for at, token in enumerate(tokens):
        if token.tag == "LETTER" and tag_at(tokens, at - 1) not in ("NOUN", "NAME"):  # "jar B" is a name
            return False
        counts = word_at(tokens, at + 1) in ("of", "in", "go") or word_at(tokens, at - 1) in ("same", "equal", "total")
        if token.lemma == "number" and not counts:
            return False
    return True


def is_a_system(story: Story) -> bool:
    """Two prices, a sum of money and one count of both kinds leave two unknowns to be found together."""
    rates = [told for told in story.mentions if told.is_rate() and told.thing in CURRENCY]
    plain = [told for told in story.mentions if told.is_plain()]
    if len(rates) != 2 or len(plain) != 2 or story.asked.thing in CURRENCY:
        return False
    counts = [told for told in plain if told.thing not in CURRENCY]
    return len(counts) == 1 and (not counts[0].sort or "mixed" in counts[0].flags) and rates[0].per == rates[1].per
